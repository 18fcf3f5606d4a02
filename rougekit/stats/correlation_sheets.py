"""Correlations, and the tests between them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.score_sheets import titles_of
from rougekit.stats.significance_cells import method_note, objects, p_cells, p_titles

if TYPE_CHECKING:
    from rougekit.stats.correlation import Correlations


def correlation_sheet(result: Correlations, style: str, digits: int) -> Sheet:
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


def correlation_document(result: Correlations) -> dict[str, Any]:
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
            *p_cells(row, result.settings, digits),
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
