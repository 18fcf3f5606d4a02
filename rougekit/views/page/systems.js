// The systems' intervals and distributions, and the table of all means.

/** Round values that enclose low and high. */
function ticksAround(low, high) {
  if (!(low <= high)) [low, high] = [0, 1];
  const room = Math.abs(high) / 10 || 0.1;
  if (high - low <= 1e-8 * room) [low, high] = [low - room, high + room];
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * [1, 2, 5, 10, 20].find((factor) => factor * power >= (high - low) / 5);
  const first = Math.floor(low / step + 1e-9);
  const length = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

const shareOf = (ticks, value) => (value - ticks[0]) / (ticks.at(-1) - ticks[0]);
const tickText = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 12 }).format;
const percent = (share) => `${100 * share}%`;

function drawPlot(id, ticks, rows) {
  const x = (tick) => percent(shareOf(ticks, tick));
  const grid = () => ticks.map((tick) => svg("line", { class: "grid", x1: x(tick), x2: x(tick), y2: "100%" }));
  const labels = ticks.map((tick) => svg("text", { x: x(tick), y: "70%" }, tickText(tick).replace("-", "−")));
  byId(id).classList.toggle("roomy", rows.length <= 3);
  refill(
    byId(id),
    rows.map(({ system, label, shapes, end }) => [
      html("span", { class: "name" }, named(report.systems[system])),
      svg("svg", { role: "img", "aria-label": label }, grid(), shapes),
      html("span", { class: "figure" }, end),
    ]),
    html("span", { class: "name" }),
    svg("svg", { class: ticks.length > 5 ? "axis crowded" : "axis", "aria-hidden": true }, labels),
  );
}

const intervalText = ([, low, high]) => (low === null ? "" : ` [${figure(low)}, ${figure(high)}]`);

function drawIntervals(estimates, systems) {
  const known = estimates.flat().filter((value) => value !== null);
  const ticks = ticksAround(Math.min(...known), Math.max(...known));
  const x = (value) => percent(shareOf(ticks, value));
  const rows = systems.map((system) => {
    const [mean, low, high] = estimates[system];
    const shapes = [
      low === null ? null : svg("line", { class: "interval", x1: x(low), x2: x(high), y1: "50%", y2: "50%" }),
      svg("circle", { class: "mean", cx: x(mean), cy: "50%", r: 6 }),
    ];
    const interval = intervalText(estimates[system]);
    return { system, shapes, label: `Mean ${figure(mean)}${interval}`, end: [figure(mean), note(interval)] };
  });
  drawPlot("intervals", ticks, rows);
}

function drawDistributions(values, systems) {
  const sorted = systems.map((system) => values[system].filter(Number.isFinite).sort());
  const ticks = ticksAround(Math.min(...sorted.map((it) => it[0])), Math.max(...sorted.map((it) => it.at(-1))));
  const bins = (ticks.length - 1) * (report.examples.length > 500 ? 10 : 5);
  const counts = sorted.map((scores) => {
    const row = new Array(bins).fill(0);
    for (const score of scores) row[Math.min(bins - 1, Math.floor(shareOf(ticks, score) * bins + 1e-9))]++;
    return row;
  });
  const tallest = Math.max(...counts.map((row, at) => Math.max(...row) / sorted[at].length));
  const edge = (bin) => figure(ticks[0] + (bin / bins) * (ticks.at(-1) - ticks[0]));
  const rows = systems.map((system, at) => {
    const scores = sorted[at];
    const shapes = counts[at].map((count, bin) => {
      const height = Math.max(0.08, (0.85 * count) / scores.length / tallest);
      const box = { x: percent(bin / bins), width: percent(1 / bins), y: percent(0.95 - height), height: percent(height) };
      const title = svg("title", {}, `${edge(bin)} to ${edge(bin + 1)}: ${counted(count, "example")}`);
      return count ? svg("rect", { class: "bin", ...box }, title) : null;
    });
    const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
    const label = `From ${figure(scores[0])} to ${figure(scores.at(-1))}, median ${figure(median)}`;
    return { system, shapes, label, end: html("small", {}, `n = ${whole(scores.length)}`) };
  });
  drawPlot("distributions", ticks, rows);
}

/** 1 where a higher score is better, -1 where a lower one is, and otherwise 0. */
const signOf = (column) => ({ higher: 1, lower: -1, neither: 0 })[report.columns[column].better];

/** The position of the one best value, if there is one. */
function bestOf(values, sign) {
  const merits = values.map((value) => (Number.isFinite(value) ? sign * value : -Infinity));
  const best = Math.max(...merits);
  return values.length > 1 && merits.indexOf(best) === merits.lastIndexOf(best) && sign ? merits.indexOf(best) : -1;
}

function drawSystems(column, values) {
  const { name, better, estimates, pooled } = report.columns[column];
  const systems = [...report.systems.keys()].filter((system) => estimates[system][0] !== null);
  systems.sort((one, other) => signOf(column) * (estimates[other][0] - estimates[one][0]));
  const hasIntervals = estimates.some(([, low]) => low !== null);
  refill(byId("direction"), named(name), signOf(column) ? `, ${better} is better` : null);
  refill(
    byId("interval-caption"),
    pooled ? "Pooled over examples" : "Mean",
    hasIntervals ? `, with the ${report.confidence}% bootstrap interval` : null,
    report.matching ? `. ${report.matching}` : null,
  );
  drawIntervals(estimates, systems);
  drawDistributions(values, systems);
}

function drawMeans() {
  const rows = report.columns.map(({ name, estimates }, column) => {
    const best = bestOf(estimates.map(([mean]) => mean), signOf(column));
    const cells = estimates.map((estimate, system) =>
      html("td", { class: system === best ? "best" : null }, figure(estimate[0]), note(intervalText(estimate))),
    );
    return html("tr", {}, html("th", { scope: "row" }, named(name)), cells);
  });
  const titles = ["Measure", ...report.systems].map((name) => html("th", { scope: "col" }, named(name)));
  refill(byId("means"), html("thead", {}, html("tr", {}, titles)), html("tbody", {}, rows));
}
