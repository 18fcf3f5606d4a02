"""The differences between systems, and their ranking."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rougekit.io.sheets import Cell, Estimate, Figure, Sheet
from rougekit.score_sheets import titles_of
from rougekit.stats.paired_tests import is_exhaustive
from rougekit.stats.significance_cells import method_note, objects, p_cells, p_titles

if TYPE_CHECKING:
    from rougekit.stats.comparison import Comparison

MARKS = {"†": r"\dagger", "‡": r"\ddagger", "§": r"\S"}


def comparison_sheet(comparison: Comparison, style: str, digits: int) -> Sheet:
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


def comparison_document(comparison: Comparison) -> dict[str, Any]:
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
            *p_cells(row, settings, digits),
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
