"""Lays Scores out for each output format."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rougekit.io.json_output import json_text
from rougekit.io.output import Result
from rougekit.io.sheets import ROWS_AT_ONCE, Cell, Sheet

if TYPE_CHECKING:
    from rougekit.scores import Scores

PARTS = ("recall", "precision", "f")
MOST_COLUMNS_ACROSS = 4
ARROWS = {"higher": " ↑", "lower": " ↓", "neither": ""}


class ExampleRows(Result):
    """A row for each system and example."""

    def __init__(self, scores: "Scores") -> None:
        self._scores = scores

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        scores = self._scores
        titles = scores.columns if style == "csv" else titles_of(scores)
        return _signed(scores, Sheet(["system", "example", *titles], self._rows()))

    def rendered(self, style: str = "table", digits: int = 4) -> Iterator[str]:
        return self._json() if style == "json" else super().rendered(style, digits)

    def _json(self) -> Iterator[str]:
        yield json_text(means_document(self._scores)).removesuffix("\n}") + ',\n  "examples": ['
        keys = ["system", "example", *self._scores.columns]
        for number, row in enumerate(self._rows()):
            entry = json_text(dict(zip(keys, row, strict=True)), None)
            yield f"{',' if number else ''}\n    {entry}"
        yield "\n  ]\n}\n"

    def _rows(self) -> Iterator[list[Any]]:
        scores = self._scores
        for system, values in zip(scores.systems, scores.values, strict=True):
            for start in range(0, len(values), ROWS_AT_ONCE):
                some = slice(start, start + ROWS_AT_ONCE)
                for example, row in zip(scores.examples[some], values[some].tolist(), strict=True):
                    if any(value == value for value in row):
                        yield [system, example, *row]


def titles_of(scores: "Scores") -> list[str]:
    if not _directions(scores):
        return list(scores.columns)
    return [column + ARROWS[scores.better(column)] for column in scores.columns]


def means_sheet(scores: "Scores", is_flat: bool) -> Sheet:
    """A row for each system if that fits; else one for each of its measures."""
    measures = list(dict.fromkeys(column.rpartition(".")[0] for column in scores.columns))
    titles = dict(zip(scores.columns, titles_of(scores), strict=True))
    lines: list[tuple[list[Cell], list[str]]]  # a row's labels, and its columns
    if is_flat:
        header = ["column", "mean", "low", "high"]
        lines = [([column], [column]) for column in scores.columns]
    elif list(scores.columns) == [f"{measure}.{part}" for measure in measures for part in PARTS]:
        header = ["measure", *PARTS]
        lines = [([measure], [f"{measure}.{part}" for part in PARTS]) for measure in measures]
    elif len(titles) <= MOST_COLUMNS_ACROSS:
        header, lines = list(titles.values()), [([], list(titles))]
    else:
        header, lines = ["measure", "mean"], [([titles[column]], [column]) for column in titles]
    is_even = _is_even(scores)
    rows = []
    for system in scores.systems:
        for labels, columns in lines:
            estimates = [scores.estimate(column, system) for column in columns]
            counts = sorted({scores.count(column, system) for column in columns})
            count: Cell = counts[0] if len(counts) == 1 else f"{counts[0]}-{counts[-1]}"
            cells = [*estimates[0]] if is_flat else estimates
            rows.append([system, *labels, *cells, *([] if is_even else [count])])
    total = len(scores.examples)
    pooled = [column for column in scores.columns if scores.is_pooled(column)]
    note = "Pooled over" if len(pooled) == len(scores.columns) else "Mean of"
    note += (
        f" {total:,} example{'' if total == 1 else 's'}" if is_even else f" n of {total:,} examples"
    )
    if scores.bootstrap.resamples:
        note += f", with the {scores.bootstrap.confidence:g}% bootstrap interval"
    note += ". ↑ higher is better, ↓ lower is better." if _directions(scores) else "."
    if 0 < len(pooled) < len(scores.columns):
        note += f" Pooled over them: {', '.join(pooled)}."
    return _signed(scores, Sheet(["system", *header, *([] if is_even else ["n"])], rows, [note]))


def means_document(scores: "Scores") -> dict[str, Any]:
    is_even = _is_even(scores)
    systems = {
        system: {
            column: scores.estimate(column, system)._asdict()
            | ({} if is_even else {"n": scores.count(column, system)})
            for column in scores.columns
        }
        for system in scores.systems
    }
    about = _signed(scores, Sheet((), ())).about
    return {"signature": scores.signature, "systems": systems} | about


def _is_even(scores: "Scores") -> bool:
    return bool((scores.counts == len(scores.examples)).all())


def _directions(scores: "Scores") -> dict[str, str]:
    """Nothing, if higher is better in every column."""
    better = {column: scores.better(column) for column in scores.columns}
    return {} if set(better.values()) <= {"higher"} else better


def _signed(scores: "Scores", sheet: Sheet) -> Sheet:
    return sheet._replace(
        signature=scores.signature, matching=scores.matching, better=_directions(scores)
    )
