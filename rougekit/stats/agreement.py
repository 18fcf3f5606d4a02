"""How well people agree with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rougekit.errors import RougekitError
from rougekit.io.output import Result, only_row
from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.options import option
from rougekit.resampling import Floats, Indices
from rougekit.settings import Sampling
from rougekit.stats.alpha import Coincidences, Scale

LEVELS_OF_NUMBERS: tuple[Scale, ...] = ("nominal", "ordinal", "interval")


@dataclass(frozen=True, kw_only=True)
class AgreementSettings(Sampling):
    command = "agreement"
    without = ("jobs",)

    level: tuple[Scale, ...] = option(
        (), "nominal, ordinal, interval or ratio; by default the first three, or for words nominal."
    )


class Ratings(NamedTuple):
    """Of one criterion. For each rating: the number of its item, and its value or NaN."""

    column: str
    items: Indices
    values: Floats
    raters: int
    levels: Sequence[Scale] = LEVELS_OF_NUMBERS
    """The usual ones"""
    are_words: bool = False
    """Then the values only tell them apart"""


class Alpha(NamedTuple):
    """`items` counts those with two or more ratings, and `ratings` counts theirs."""

    column: str
    level: Scale
    alpha: float
    low: float
    high: float
    items: int
    raters: int
    ratings: int


@dataclass(frozen=True, eq=False, repr=False)
class Agreement(Result):
    alphas: Sequence[Alpha]
    notes: Sequence[str]
    signature: str

    def of(self, column: str | None = None, level: str | None = None) -> Alpha:
        """One alpha. Name as much as tells it from the others."""
        return only_row(self.alphas, column=column, level=level)

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        if style == "csv":
            return Sheet(Alpha._fields, self.alphas, (), self.signature)
        rows: list[list[Cell]] = [[*row[:2], Estimate(*row[2:5]), *row[5:]] for row in self.alphas]
        header = [name for name in Alpha._fields if name not in ("low", "high")]
        return Sheet(header, rows, [" ".join(self.notes)], self.signature)

    def document(self) -> dict[str, Any]:
        alphas = [row._asdict() for row in self.alphas]
        return {"signature": self.signature, "notes": self.notes, "alphas": alphas}


def agreement_of(
    criteria: Sequence[Ratings], notes: Sequence[str], settings: AgreementSettings
) -> Agreement:
    alphas = []
    for criterion in criteria:
        is_rated = ~np.isnan(criterion.values)
        found = Coincidences(criterion.items[is_rated], criterion.values[is_rated])
        for level in dict.fromkeys(settings.level or criterion.levels):
            if criterion.are_words and level != "nominal":
                raise RougekitError(
                    f"{criterion.column!r} holds words, which have no {level} scale; give them"
                    " values, as in --grades bad=0,fair=1,good=2"
                )
            estimate = found.alpha(level, settings.bootstrap)
            counts = found.items, criterion.raters, found.ratings
            alphas.append(Alpha(criterion.column, level, *estimate, *counts))
    if not any(row.items for row in alphas):
        raise RougekitError(
            "no item has ratings by two people; name the columns that say what was rated with --id,"
            " and the one that says who rated with --rater"
        )
    method = "Krippendorff's alpha"
    if settings.resamples:
        method += f", with {settings.confidence:g}% bootstrap intervals over items"
    notes = [f"{method}.", *notes]
    if any(row.items and np.isnan(row.alpha) for row in alphas):
        notes.append("Where all ratings are the same, it has no value.")
    return Agreement(alphas, notes, settings.sign())
