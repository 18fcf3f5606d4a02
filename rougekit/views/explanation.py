"""Why one example scores as it does: as plain data, and as lines for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from rougekit.errors import printable
from rougekit.io.sheets import Cell, Sheet, render_sheet
from rougekit.measures.rouge.names import PARTS
from rougekit.measures.verdicts import Verdicts

Mark = Literal["lcs", "word"] | None
_RESET = "\x1b[0m"
# The LCS is underlined too, for readers who do not tell the colours apart.
_COLORS = {"lcs": "1;4;32", "word": "1;33", "uncounted": "2", "title": "1", "present": "32"}
_COLORS |= {"note": "31"}
_BRACKETS = {"lcs": "[]", "word": "{}"}
_LETTER = re.compile(r"[^\W_]")


class Token(NamedTuple):
    start: int
    end: int
    mark: Mark


class MarkedText(NamedTuple):
    """A text as it is scored, with a line for each sentence. The tokens index its characters."""

    text: str
    tokens: list[Token]

    def words(self, *marks: Mark) -> list[str]:
        """The words with one of these marks, as they are written."""
        return [self.text[start:end] for start, end, mark in self.tokens if mark in marks]


class MarkedPair(NamedTuple):
    number: int
    """The reference's, from 1"""
    summary: MarkedText
    reference: MarkedText


class ExplainedSummary(NamedTuple):
    text: str
    scores: dict[str, float]
    pairs: list[MarkedPair]
    verdicts: list[Verdicts]


class Explanation(NamedTuple):
    example: str
    systems: dict[str, ExplainedSummary]
    lcs_measure: str
    """Its hits are the tokens marked "lcs". Those and the ones marked "word" are ROUGE-1's."""
    cut: str | None
    """A sentence that states the length limit, if there is one"""
    signatures: list[str]

    def __str__(self) -> str:
        return self.text()

    def text(self, color: bool = False, digits: int = 4) -> str:
        """What `rougekit explain` prints."""
        return "\n".join(_lines(self, color, digits))


def _lines(explanation: Explanation, color: bool, digits: int) -> Iterator[str]:
    """Without colour, brackets stand for the marks."""

    def styled(text: str, style: str | None) -> str:
        text = printable(text)
        if color and style:
            return f"\x1b[{_COLORS[style]}m{text}{_RESET}"
        return text.join(_BRACKETS[style]) if style in _BRACKETS else text

    def text_lines(title: str, marked: MarkedText) -> Iterator[str]:
        matched, on_lcs = len(marked.words("lcs", "word")), len(marked.words("lcs"))
        yield f"  {title}: {matched} of {len(marked.tokens)} words matched, {on_lcs} on the LCS"
        runs = (styled(line, style) if line != "\n" else line for line, style in _runs(marked))
        yield from (f"    {line.strip()}" for line in "".join(runs).split("\n") if line.strip())

    def verdict_lines(verdicts: Verdicts) -> Iterator[str]:
        items, passed, failed, has_weights = verdicts.words
        tally = f"{sum(unit.present for unit in verdicts.units)} of {len(verdicts.units)} {passed}"
        yield f"  {items}, {printable(verdicts.judge)}: {tally}"
        margin, width = " " * (6 if has_weights else 4), max(len(passed), len(failed))
        below = margin + " " * (width + len(" 0.00  "))
        for weight, tier in groupby(verdicts.units, lambda unit: unit.weight):
            if has_weights:
                yield f"    Weight {weight:g}"
            for unit in tier:
                word = (passed if unit.present else failed).ljust(width)
                verdict = styled(word, "present" if unit.present else None)
                yield f"{margin}{verdict} {unit.support:.2f}  {printable(unit.unit)}"
                if unit.note:
                    yield below + styled(unit.note, "note")
                if unit.sentence:
                    role = "support" if unit.present else "nearest"
                    yield below + styled(f"{role}: {unit.sentence}", "uncounted")

    yield styled(f"Example {explanation.example}", "title")
    if any(summary.pairs for summary in explanation.systems.values()):
        yield (
            f"{styled('On the longest common subsequence', 'lcs')} ({explanation.lcs_measure}),"
            f" {styled('matched elsewhere', 'word')}; rouge1 counts both."
        )
        yield from filter(None, [explanation.cut])
    for system, summary in explanation.systems.items():
        yield from ["", styled(system, "title")]
        yield from (f"  {line}" for line in _score_lines(summary, digits))
        if not summary.pairs:
            yield from ["", *(f"  {printable(line)}" for line in summary.text.split("\n"))]
        for pair in summary.pairs:
            yield ""
            yield from text_lines("Summary", pair.summary)
            number = f" {pair.number}" if len(summary.pairs) > 1 else ""
            yield from text_lines(f"Reference{number}", pair.reference)
        for verdicts in summary.verdicts:
            yield from ["", *verdict_lines(verdicts)]
    yield from ["", *(f"signature: {printable(signature)}" for signature in explanation.signatures)]


def _runs(marked: MarkedText) -> Iterator[tuple[str, str | None]]:
    """Stretches of one style, and each line feed by itself. A mark goes on over punctuation."""
    stretches: list[tuple[int, Mark | str]] = []
    at, previous = 0, None
    for start, end, mark in [*marked.tokens, (len(marked.text), 0, None)]:
        gap = marked.text[at:start]
        uncounted = _LETTER.search(gap)
        if not mark or mark != previous or uncounted or "\n" in gap:
            stretches += [(at, "uncounted" if uncounted else None), (start, mark)]
        at, previous = end, mark
    for (start, style), (end, _) in pairwise([*stretches, (len(marked.text), None)]):
        yield from ((piece, style) for piece in re.split("(\n)", marked.text[start:end]) if piece)


def _score_lines(summary: ExplainedSummary, digits: int) -> Iterator[str]:
    scores = dict(summary.scores)
    measures = dict.fromkeys(column.rpartition(".")[0] for column in scores)
    complete = [name for name in measures if all(f"{name}.{part}" in scores for part in PARTS)]
    triples: list[list[Cell]] = [
        [name, *(scores.pop(f"{name}.{part}") for part in PARTS)] for name in complete
    ]
    for table in (
        Sheet(["measure", *PARTS], triples),
        Sheet(["measure", "score"], [*scores.items()]),
    ):
        if table.rows:
            yield from "".join(render_sheet(table, "table", digits)).splitlines()
