"""Picks the column that agrees best with the gold, and judges it on examples it has not seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.io.output import Result
from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.options import option
from rougekit.scores import Scores
from rougekit.settings import Sampling
from rougekit.signature import escaped
from rougekit.stats.correlating import correlate_columns
from rougekit.stats.correlation import CorrelateSettings, Correlation
from rougekit.stats.groups import Coefficient
from rougekit.stats.levels import Level
from rougekit.stats.significance_cells import objects


@dataclass(frozen=True, kw_only=True)
class SweepSettings(Sampling):
    command = "sweep"

    gold: str | None = option(None, "The people's column.")
    columns: tuple[str, ...] = option((), "The candidates.")
    lower_is_better: tuple[str, ...] = option((), "Such columns, among those not rougekit's own.")
    level: Level = option("global", "Of the correlation.")
    coefficient: Coefficient = option("kendall", "Of the correlation.")
    top: int = option(10, "How many candidates a table shows.", within=(1, limits.SCORES))

    @property
    def correlating(self) -> CorrelateSettings:
        same = {
            name: getattr(self, name)
            for name in ("columns", "lower_is_better", *Sampling.declared())
        }
        gold = (self.gold,) if self.gold else ()
        return CorrelateSettings(
            gold=gold, level=(self.level,), coefficient=(self.coefficient,), **same
        )


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    candidates: Sequence[Correlation]
    """On the examples that choose, the best first"""
    held_out: Correlation
    signature: str
    settings: SweepSettings

    @property
    def winner(self) -> str:
        return self.held_out.column

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        settings, held_out, count = self.settings, self.held_out, len(self.candidates)
        estimate = Estimate(held_out.value, held_out.low, held_out.high)
        header = ["rank", "variant", "measure", settings.coefficient, "held-out"]
        shown = self.candidates[: settings.top]
        judged_cells: list[Cell] = [estimate]
        if style == "csv":
            header = ["rank", "variant", "column", settings.coefficient, "held_out", "low", "high"]
            shown, judged_cells = self.candidates, [*estimate]
        rows: list[list[Cell]] = [
            [
                rank,
                *one.column.rpartition("/")[::2],
                one.value,
                *(cell if rank == 1 else None for cell in judged_cells),
            ]
            for rank, one in enumerate(shown, 1)
        ]
        note = (
            f"The best {len(rows):,} of {count:,} candidates, by {settings.level}-level correlation"
            f" with {held_out.gold} (n = {self.candidates[0].n:,}). Only the winner is judged on"
            f" the held-out examples (n = {held_out.n:,})"
        )
        if settings.resamples:
            note += f", with the {settings.confidence:g}% bootstrap interval"
        return Sheet(header, rows, [f"{note}."], self.signature)

    def document(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "held_out": self.held_out._asdict(),
            "candidates": objects(self.candidates),
        }


def ranked(scores: Scores, gold: Scores, settings: SweepSettings) -> list[Correlation]:
    """Where lower is better, the most negative correlation is the best."""
    if len(gold.columns) > 1:
        raise RougekitError(f"a sweep has one gold column; name one, as in gold: {gold.columns[0]}")
    found = correlate_columns(scores, gold, replace(settings.correlating, gold=(), resamples=0))
    reverse = gold.better(gold.columns[0]) == "lower" or gold.columns[0] in settings.lower_is_better

    def merit(candidate: Correlation) -> float:
        better = found.scores.better(candidate.column)
        signed = -candidate.value if (better == "lower") != reverse else candidate.value
        return -math.inf if math.isnan(signed) else abs(signed) if better == "neither" else signed

    candidates = sorted(found.correlations, key=merit, reverse=True)
    if math.isnan(candidates[0].value):
        raise RougekitError(
            f"no measure can be ranked: {gold.columns[0]} or the scores are constant"
        )
    return candidates


def judged(
    candidates: list[Correlation], scores: Scores, gold: Scores, settings: SweepSettings
) -> Sweep:
    """`scores` and `gold` are those held out."""
    winner = candidates[0]
    only = replace(
        settings.correlating, gold=(winner.gold,), columns=(winner.column,), lower_is_better=()
    )
    (held_out,) = correlate_columns(scores, gold, only).correlations
    return Sweep(
        candidates,
        held_out,
        f"{settings.sign(gold=escaped(winner.gold))} {scores.signature}",
        settings,
    )
