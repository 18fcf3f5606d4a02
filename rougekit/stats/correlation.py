"""Correlations and the tests between them, with the tables that show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from rougekit.errors import RougekitError
from rougekit.io.output import Result, only_row
from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.options import option
from rougekit.scores import Scores, titles_of
from rougekit.stats.correlation_tests import CorrelationTest
from rougekit.stats.groups import Coefficient
from rougekit.stats.levels import Level, Units
from rougekit.stats.significance import Decision, SignificanceSettings
from rougekit.stats.significance_cells import method_note, objects, p_cells, p_titles


@dataclass(frozen=True, kw_only=True)
class CorrelateSettings(SignificanceSettings):
    command = "correlate"

    gold: tuple[str, ...] = option((), "The people's columns; by default the last file's only one.")
    level: tuple[Level, ...] = option((), "system, summary or global; by default all.")
    coefficient: tuple[Coefficient, ...] = option(
        (), "pearson, spearman or kendall; by default all, or in a test pearson."
    )
    over: Units | None = option(
        None,
        "What is resampled (by default both) and swapped (systems at system level, else examples).",
    )
    test: CorrelationTest | None = option(None, "Test which measure agrees better with the gold.")

    def __post_init__(self) -> None:
        is_one_pearson = "summary" not in self.level and self.coefficients == ("pearson",)
        if self.test == "williams" and not is_one_pearson:
            raise RougekitError(
                "Williams's p-value holds only for Pearson's r, and not at summary level; take"
                " --test permutation, or williams-unsigned to reproduce nlpstats"
            )

    @property
    def coefficients(self) -> tuple[Coefficient, ...]:
        usual: tuple[Coefficient, ...] = ("pearson",) if self.chosen_test else get_args(Coefficient)
        return tuple(dict.fromkeys(self.coefficient)) or usual

    @property
    def named_measures(self) -> list[str]:
        return [*self.columns, *filter(None, [self.baseline])]

    @property
    def chosen_test(self) -> CorrelationTest | None:
        return self.test or ("permutation" if self.baseline else None)


class Correlation(NamedTuple):
    """`n` counts systems, examples or summaries, by level, and `skipped` constant examples."""

    gold: str
    level: Level
    coefficient: Coefficient
    column: str
    value: float
    low: float
    high: float
    n: int
    skipped: int


class Contest(NamedTuple):
    """Whether `column` follows the gold more closely than `baseline` does, whatever the signs."""

    gold: str
    level: Level
    coefficient: Coefficient
    column: str
    baseline: str
    column_value: float
    baseline_value: float
    difference: float
    p: float
    p_adjusted: float
    verdict: Decision


@dataclass(frozen=True, eq=False, repr=False)
class Correlations(Result):
    correlations: Sequence[Correlation]
    tests: Sequence[Contest]
    signature: str
    scores: Scores
    settings: CorrelateSettings
    over: Units

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return _sheet(self, style, digits)

    def document(self) -> dict[str, Any]:
        return _document(self)

    def of(
        self,
        column: str | None = None,
        level: str | None = None,
        coefficient: str | None = None,
        gold: str | None = None,
    ) -> Correlation:
        """One correlation. Name as much as tells it from the others."""
        return only_row(
            self.correlations, column=column, level=level, coefficient=coefficient, gold=gold
        )


def _sheet(result: Correlations, style: str, digits: int) -> Sheet:
    """The tests, if there are any; each names its two correlations."""
    settings = result.settings
    if style == "csv":
        found = result.tests or result.correlations
        return Sheet(found[0]._fields, found, (), result.signature, result.scores.matching)
    titles = dict(zip(result.scores.columns, titles_of(result.scores), strict=True))
    golds = list(dict.fromkeys(row.gold for row in result.correlations))
    header, rows, notes = (_contests if result.tests else _correlations)(result, titles, digits)[:3]
    if len(golds) == 1:
        header, rows = header[1:], [row[1:] for row in rows]
        notes = [f"Correlations with {golds[0]}.", *notes]
    if result.tests:
        notes = [*notes, method_note(str(settings.chosen_test), settings, "level and coefficient")]
    return Sheet(header, rows, [" ".join(notes)], result.signature, result.scores.matching)


def _document(result: Correlations) -> dict[str, Any]:
    return {
        "signature": result.signature,
        "matching": result.scores.matching,
        "better": {column: result.scores.better(column) for column in result.scores.columns},
        "correlations": objects(result.correlations),
        "tests": objects(result.tests),
    }


def _correlations(result: Correlations, titles: dict[str, str], digits: int) -> Sheet:
    settings, width = result.settings, len(result.settings.coefficients)
    skips = any(row.level == "summary" for row in result.correlations)
    rows: list[list[Cell]] = []
    for at in range(0, len(result.correlations), width):
        first, *_ = found = result.correlations[at : at + width]
        estimates = [Estimate(row.value, row.low, row.high) for row in found]
        counts = [first.n, *[first.skipped if first.level == "summary" else None] * skips]
        rows.append([first.gold, first.level, titles[first.column], *estimates, *counts])
    notes = []
    if settings.resamples != 0:
        over = "systems and examples" if result.over == "both" else result.over
        notes.append(f"{settings.confidence:g}% bootstrap intervals over {over}.")
    notes += ["A skipped example has constant scores."] * skips
    if result.scores.lower_is_better.intersection(titles):
        notes.append("↓ Lower is better, so agreement is negative.")
    header = ["gold", "level", "measure", *settings.coefficients, "n", *["skipped"] * skips]
    return Sheet(header, rows, notes)


def _contests(result: Correlations, titles: dict[str, str], digits: int) -> Sheet:
    rows: list[list[Cell]] = [
        [
            *row[:3],
            titles[row.column],
            titles[row.baseline],
            row.column_value,
            row.baseline_value,
            row.difference,
            *p_cells(row.p, row.p_adjusted, result.settings, digits),
            row.verdict,
        ]
        for row in result.tests
    ]
    header = [
        "gold",
        "level",
        "coefficient",
        "measure",
        "baseline",
        "r",
        "baseline r",
        "difference",
    ]
    note = "The difference is in strength, whatever the signs."
    return Sheet([*header, *p_titles(result.settings), "verdict"], rows, [note])
