// One example: each summary beside a reference, with its scores and the units that it has.

const MARK_CLASSES = { 1: "lcs", 2: "word" };
const WORDLESS = /^[^\p{L}\p{N}\n]*$/u;
const MOST_OPEN_UNITS = 60;

function markedText({ tokens, slice, place, text }) {
  const nodes = [];
  let [at, end] = place;
  let previous = null;
  const between = (gap) => (/[\p{L}\p{N}]/u.test(gap) ? html("span", { class: "uncounted" }, gap) : gap);
  for (const [start, stop, mark] of tokens) {
    const gap = slice(at, start).replace(/\n\s+/g, "\n");
    const word = slice(start, stop);
    if (mark && mark === previous && WORDLESS.test(gap)) nodes.at(-1).append(gap + word);
    else nodes.push(between(gap), mark ? html("mark", { class: MARK_CLASSES[mark] }, word) : word);
    [at, previous] = [stop, mark];
  }
  const element = paragraph(text, [nodes, between(slice(at, end).trimEnd())]);
  element.normalize();
  while (element.firstChild?.data?.trim() === "") element.firstChild.remove();
  return element;
}

function side(title, marked) {
  const count = (test) => whole(marked.tokens.filter(([, , mark]) => test(mark)).length);
  const matched = `${count((mark) => mark)} of ${counted(marked.tokens.length, "word")} matched`;
  const facts = `${title}: ${matched}, ${count((mark) => MARK_CLASSES[mark] === "lcs")} on the LCS`;
  return html("div", {}, html("h4", {}, facts), markedText(marked));
}

function legend(measure) {
  return html(
    "p",
    { class: "legend" },
    html("span", {}, html("mark", { class: "lcs" }, "On the longest common subsequence"), note(` (${measure})`)),
    html("span", {}, html("mark", { class: "word" }, "Matched elsewhere"), note(" (rouge1 counts both)")),
    html("span", { class: "uncounted" }, "Grey words are not counted."),
    report.cut ? note(report.cut) : null,
  );
}

function unitItem({ label, support, present, sentence, remark }, passed, failed) {
  const degree = support > 0 && support < 1 ? ` ${support.toFixed(2)}` : "";
  const role = html("bdi", { class: "note role", lang: "en" }, present ? "support" : "nearest");
  return html(
    "li",
    { class: present ? "hit" : null },
    html("span", { class: "verdict" }, present ? `✓ ${passed}` : `✗ ${failed}`, degree),
    html("div", {}, paragraph(label), remark ? paragraph(remark, remark, "text remark") : null),
    sentence ? paragraph(sentence, [role, sentence], "text evidence") : null,
  );
}

function verdictsView([judge, verdicts, [items, passed, failed, hasWeights]], open) {
  const units = verdicts.map(([label, weight, support, present, sentence, remark]) => {
    return { label, weight: hasWeights ? weight : 1, support, present, sentence, remark };
  });
  const tiers = [...new Set(units.map((unit) => unit.weight))].map((weight) => ({
    title: hasWeights ? `Weight ${Number(weight.toPrecision(4))}` : items,
    members: units.filter((unit) => unit.weight === weight),
  }));
  const tally = (some) => `${some.filter((unit) => unit.present).length} of ${some.length}`;
  const brick = (unit) => html("i", { class: unit.present ? "hit" : null, title: unit.label });
  const bricks = tiers.map(({ title, members }) => [
    note(title),
    html("span", { class: "bricks", "aria-hidden": true }, members.map(brick)),
    note(tally(members)),
  ]);
  const lists = tiers.map(({ title, members }) => [
    tiers.length > 1 ? html("h4", {}, title) : null,
    html("ul", {}, members.map((unit) => unitItem(unit, passed, failed))),
  ]);
  return html(
    "div",
    { class: "pyramid" },
    html("h4", {}, `${items}, `, named(judge), `: ${tally(units)} ${passed}`),
    html("div", { class: units.length > MOST_OPEN_UNITS ? "tiers many" : "tiers" }, bricks),
    html("details", { open: open ? "" : null }, html("summary", {}, "Each verdict"), lists),
  );
}

/** Of recall, precision and F, only the part that the chosen column is; and every other measure. */
function columnsLike(column) {
  // pyramid.precision and pyramid.f are measures of their own.
  const part = (at) => report.columns[at].name.match(/(?<!pyramid)\.(recall|precision|f)$/)?.[1];
  return [...report.columns.keys()].filter((at) => !part(at) || part(at) === (part(column) ?? "f"));
}

async function exampleView(example, column, wantedReference) {
  const [texts, { sources, verdicts }] = await Promise.all([textsOf(example), notesOf(example)]);
  const columns = columnsLike(column);
  const values = await Promise.all(columns.map(columnValues));
  const references = [...(texts?.references.keys() ?? [])].filter((at) => texts.references[at] !== null);
  const reference = references.includes(wantedReference) ? wantedReference : references[0];
  const measure = report.marked.find((name) => report.columns[column].name.startsWith(`${name}.`)) ?? report.marked[0];
  const unitCount = verdicts.flat().reduce((sum, [, units]) => sum + units.length, 0);

  async function article(name, system) {
    const summary = texts?.summaries[system] ?? null;
    const scores = columns.flatMap((at, index) => {
      const value = values[index][system][example];
      const label = [named(report.columns[at].name), " ", html("b", {}, figure(value))];
      return Number.isNaN(value) ? [] : html("span", { class: at === column ? "chosen" : null }, label);
    });
    if (summary === null && !scores.length) return null;
    let sides = summary === null ? null : paragraph(summary.trim());
    if (summary !== null && references.length) {
      const [ours, theirs] = await texts.pair(system, reference, measure);
      const title = references.length > 1 ? `Reference ${reference + 1}` : "Reference";
      sides = [side("Summary", ours), side(title, theirs)];
    }
    return html(
      "article",
      {},
      html("div", { class: "heading" }, html("h3", {}, named(name)), html("p", { class: "scores" }, scores)),
      sides && html("div", { class: "sides" }, sides),
      (verdicts[system] ?? []).map((judged) => verdictsView(judged, unitCount <= MOST_OPEN_UNITS)),
    );
  }

  const sourceView = (text, at) =>
    html("details", {}, html("summary", {}, sources.length > 1 ? `Source ${at + 1}` : "Source"), paragraph(text));
  const body = [
    references.length ? legend(measure) : null,
    sources.map(sourceView),
    await Promise.all(report.systems.map(article)),
  ];
  return { body, references, reference };
}
