"""The differences between systems and their ranking, with the tables that show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rougekit.errors import RougekitError, some_of
from rougekit.io.output import Result
from rougekit.io.sheets import Cell, Estimate, Figure, Sheet
from rougekit.options import option
from rougekit.scores import Scores, titles_of
from rougekit.stats.paired_tests import PairedTest, is_exhaustive
from rougekit.stats.significance import Decision, SignificanceSettings
from rougekit.stats.significance_cells import method_note, objects, p_cells, p_titles

MARKS = {"†": r"\dagger", "‡": r"\ddagger", "§": r"\S"}
_OPPOSITE: dict[Decision, Decision] = {
    "better": "worse",
    "worse": "better",
    "undecided": "undecided",
}


@dataclass(frozen=True, kw_only=True)
class CompareSettings(SignificanceSettings):
    command = "compare"

    test: PairedTest = option("randomization", "The paired test.")
    rank: bool = option(False, "A row for each system, on the examples that all have.")
    percent: bool = option(False, "In tables, multiply scores by 100.", signed=False)


class Difference(NamedTuple):
    """`system` less `baseline`. A win is an example on which `system` is better."""

    column: str
    system: str
    baseline: str
    system_mean: float
    baseline_mean: float
    difference: float
    low: float
    high: float
    p: float
    p_adjusted: float
    wins: int
    ties: int
    losses: int
    verdict: Decision


class Standing(NamedTuple):
    """A system's place, and the places that the tests leave open to it."""

    system: str
    mean: float
    rank: int
    best_rank: int
    worst_rank: int


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    differences: Sequence[Difference]
    signature: str
    scores: Scores
    settings: CompareSettings
    resamples: int

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return _sheet(self, style, digits)

    def document(self) -> dict[str, Any]:
        return _document(self)

    def between(self, system: str, baseline: str, column: str | None = None) -> Difference:
        """The two systems' difference, in either order."""
        for name in (system, baseline):
            self.scores.system_index(name)
        column = self._column(column)
        for found in self.differences:
            if found[:3] == (column, system, baseline):
                return found
            if found[:3] == (column, baseline, system):
                return _reversed(found)
        raise RougekitError(f"{system} was not compared with {baseline}")

    def ranking(self, column: str | None = None) -> list[Standing]:
        """The best system first, by its mean on the examples that all systems have."""
        column = self._column(column)
        means = self._shared.means[:, self.scores.column_index(column)]
        merits = np.nan_to_num(
            -means if self.scores.better(column) == "lower" else means, nan=-np.inf
        )
        beaten_by, beats = (dict.fromkeys(self.scores.systems, 0) for _ in range(2))
        for found in self.differences:
            if found.column == column and found.verdict != "undecided":
                pair = found.system, found.baseline
                winner, loser = pair if found.verdict == "better" else pair[::-1]
                beats[winner] += 1
                beaten_by[loser] += 1
        standings = [
            Standing(
                name,
                mean,
                1 + int((merits > merit).sum()),
                1 + beaten_by[name],
                len(means) - beats[name],
            )
            for name, mean, merit in zip(self.scores.systems, means.tolist(), merits, strict=True)
        ]
        return sorted(standings, key=lambda standing: standing.rank)

    @cached_property
    def _shared(self) -> Scores:
        return self.scores.on_shared_examples()

    def _column(self, column: str | None) -> str:
        if column is None and len(self.scores.columns) > 1:
            raise RougekitError(
                f"there are several columns; name one of {some_of(self.scores.columns)}"
            )
        return self.scores.columns[0 if column is None else self.scores.column_index(column)]


def _reversed(found: Difference) -> Difference:
    return found._replace(
        system=found.baseline,
        baseline=found.system,
        system_mean=found.baseline_mean,
        baseline_mean=found.system_mean,
        difference=-found.difference,
        low=-found.high,
        high=-found.low,
        wins=found.losses,
        losses=found.wins,
        verdict=_OPPOSITE[found.verdict],
    )


def _sheet(comparison: Comparison, style: str, digits: int) -> Sheet:
    settings, scores = comparison.settings, comparison.scores
    if style == "csv":
        rows: list[Any] = list(comparison.differences)
        header = list(rows[0]._fields)
        if settings.rank:
            rankings = {name: comparison.ranking(name) for name in scores.columns}
            rows = [(name, *row) for name, ranking in rankings.items() for row in ranking]
            header = ["column", *rankings[scores.columns[0]][0]._fields]
        return Sheet(header, rows, (), comparison.signature, scores.matching)
    count = len(scores.examples)
    method = f"{count:,} examples. {method_note(settings.test, settings, 'column')}"
    if settings.test == "randomization" and is_exhaustive(count, comparison.resamples):
        method += " Every swap was tried."
    elif settings.test != "wilcoxon":
        method += f" {comparison.resamples:,} trials."
    table = (
        _ranking(comparison, style, digits) if settings.rank else _differences(comparison, digits)
    )
    scale = ["Scores are multiplied by 100."] * settings.percent
    notes = [*table.notes, method, *scale]
    return Sheet(table.header, table.rows, notes, comparison.signature, scores.matching)


def _document(comparison: Comparison) -> dict[str, Any]:
    scores = comparison.scores
    return {
        "signature": comparison.signature,
        "matching": scores.matching,
        "better": {column: scores.better(column) for column in scores.columns},
        "ranking": {name: objects(comparison.ranking(name)) for name in scores.columns},
        "differences": objects(comparison.differences),
    }


def _differences(comparison: Comparison, digits: int) -> Sheet:
    settings, scale = comparison.settings, 100 if comparison.settings.percent else 1
    titles = dict(zip(comparison.scores.columns, titles_of(comparison.scores), strict=True))
    rows: list[list[Cell]] = [
        [
            titles[row.column],
            row.system,
            row.baseline,
            scale * row.system_mean,
            scale * row.baseline_mean,
            Estimate(scale * row.difference, scale * row.low, scale * row.high),
            *p_cells(row.p, row.p_adjusted, settings, digits),
            Figure(f"{row.wins}/{row.ties}/{row.losses}"),
            row.verdict,
        ]
        for row in comparison.differences
    ]
    header = ["measure", "system", "baseline", "mean", "baseline mean", "difference"]
    note = f"The system less the baseline, with the {settings.confidence:g}% bootstrap interval."
    return Sheet([*header, *p_titles(settings), "win/tie/loss", "verdict"], rows, [note])


def _ranking(comparison: Comparison, style: str, digits: int) -> Sheet:
    scores, settings = comparison.scores, comparison.settings
    baseline, scale = settings.baseline, 100 if settings.percent else 1
    verdicts = {row[:3]: row.verdict for row in comparison.differences}
    cells = {}
    for column in scores.columns:
        ranking = comparison.ranking(column)
        for row in ranking:
            if baseline is not None:
                verdict = verdicts.get((column, row.system, baseline), "")
                mark = {"better": "‡", "worse": "§"}.get(verdict, "")
            else:
                pair = row.system, ranking[0].system
                verdict = verdicts.get((column, *pair)) or verdicts.get((column, *pair[::-1]), "")
                mark = "†" * (verdict == "undecided" and row.rank > 1)
            cells[row.system, column] = _marked(
                scale * row.mean, row.rank == 1, mark, style, digits
            )
    rows: list[list[Cell]] = []
    for row in comparison.ranking(scores.columns[0]):
        places = dict.fromkeys(map(str, (row.best_rank, row.worst_rank)))
        span = [Figure("–".join(places), "--".join(places))] * (baseline is None)
        rows.append(
            [row.rank, *span, row.system, *(cells[row.system, name] for name in scores.columns)]
        )
    best = "* marks the best" if style == "table" else "The best is bold"
    note = f"Ranked by {scores.columns[0]}. {best}; "
    if baseline is None:
        note += "† is not significantly worse than it. The range holds the ranks that the tests"
        note += " of all pairs leave open."
    else:
        note += f"‡ is significantly better than {baseline}, and § significantly worse."
    return Sheet(
        ["rank", *["range"] * (baseline is None), "system", *titles_of(scores)], rows, [note]
    )


def _marked(mean: float, best: bool, mark: str, style: str, digits: int) -> Figure | None:
    if mean != mean:
        return None
    text = f"{mean:z.{digits}f}"
    latex = text.replace("-", "$-$")
    latex = rf"\textbf{{{latex}}}" if best else latex
    latex += rf"\rlap{{$^{MARKS[mark]}$}}" if mark else ""
    if style == "table":
        return Figure(f"{'*' * best}{text}{mark or ' '}")
    return Figure(f"**{text}**{mark}" if best else text + mark, latex)
