"""Lays out pyramid scores by topic or by file, and descriptions of pyramids."""

from collections.abc import Sequence
from statistics import fmean

from rougekit.io.output import FLAT_STYLES, Result
from rougekit.io.sheets import Cell, Sheet
from rougekit.pyramid.description import Description
from rougekit.pyramid.formulas import PyramidScore
from rougekit.pyramid.manual import COLUMNS
from rougekit.pyramid.types import Annotated
from rougekit.resampling import exact_means
from rougekit.scores import Scores


def scores_by_topic(scores: Scores) -> Sheet:
    rows: list[list[Cell]] = [
        [topic, *exact_means(scores.values[:, at]).tolist()]
        for at, topic in enumerate(scores.examples)
    ]
    return Sheet(["example", *scores.columns], rows, ["Mean over the systems."], scores.signature)


def scores_by_file(files: Sequence[tuple[Annotated, PyramidScore]], signature: str) -> Sheet:
    rows: list[list[Cell]] = []
    for (*names, annotation), score in files:
        matched, unmatched = len(annotation.matches), len(annotation.unmatched)
        rows.append([*names, matched, annotation.size - matched - unmatched, unmatched, *score])
    header = ["file", "system", "example", "matched", "repeats", "unmatched", *COLUMNS]
    return Sheet(header, rows, (), signature)


class Descriptions(Result, list[Description]):
    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return _by_file(self, oddities_below=style not in FLAT_STYLES)

    def document(self) -> list[dict[str, object]]:
        return _objects(self)


def _by_file(descriptions: Sequence[Description], oddities_below: bool) -> Sheet:
    """Oddities make a wide column, so a table for people has them as notes."""
    weights = _weights(descriptions)
    header = ["file", "example", *_shape_titles(weights)]
    rows: list[list[Cell]] = [
        [shape.file, shape.topic, *_shape(shape, weights)] for shape in descriptions
    ]
    if oddities_below:
        notes = [f"{shape.file}: {oddity}" for shape in descriptions for oddity in shape.oddities]
        return Sheet(header, rows, notes or ["No oddities found."])
    for row, description in zip(rows, descriptions, strict=True):
        row.append("; ".join(description.oddities))
    return Sheet([*header, "oddities"], rows)


def _objects(descriptions: Sequence[Description]) -> list[dict[str, object]]:
    """For JSON, where a topic has the name that it has in every table."""
    keys = ["example" if name == "topic" else name for name in Description._fields]
    return [dict(zip(keys, shape, strict=True)) for shape in descriptions]


def descriptions_by_topic(descriptions: Sequence[Description]) -> Sheet:
    weights = _weights(descriptions)
    shapes: dict[str, list[list[float | None]]] = {}
    for description in descriptions:
        shapes.setdefault(description.topic, []).append(_shape(description, weights))
    rows: list[list[Cell]] = [
        [topic, len(group), *map(_known_mean, zip(*group, strict=True))]
        for topic, group in shapes.items()
    ]
    return Sheet(
        ["example", "files", *_shape_titles(weights)], rows, ["Mean over a topic's files."]
    )


def _weights(descriptions: Sequence[Description]) -> list[int]:
    return sorted({weight for shape in descriptions for weight in shape.tiers}, reverse=True)


def _shape_titles(weights: list[int]) -> list[str]:
    return [
        "references",
        "units",
        *(f"w{weight}" for weight in weights),
        "mean_weight",
        "mean_size",
    ]


def _shape(description: Description, weights: list[int]) -> list[float | None]:
    _, _, references, units, tiers, mean_weight, mean_size, _ = description
    return [
        references,
        units,
        *(tiers.get(weight, 0) for weight in weights),
        mean_weight,
        mean_size,
    ]


def _known_mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
