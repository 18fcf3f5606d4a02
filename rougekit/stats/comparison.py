"""Whether one system is better than another, on the examples that both have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rougekit.errors import RougekitError, some_of, warn
from rougekit.io.output import Result
from rougekit.io.sheets import Sheet
from rougekit.options import option
from rougekit.resampling import Bootstrap
from rougekit.scores import Scores
from rougekit.stats.comparison_sheets import comparison_document, comparison_sheet
from rougekit.stats.paired_tests import PairedTest, paired_tests
from rougekit.stats.significance import Decision, SignificanceSettings

USUAL_TRIALS = 10_000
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
        return comparison_sheet(self, style, digits)

    def document(self) -> dict[str, Any]:
        return comparison_document(self)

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


def compare_systems(scores: Scores, settings: CompareSettings) -> Comparison:
    if len(scores.systems) < 2:
        raise RougekitError(f"there is only the system {scores.systems[0]}; give two or more")
    scores = scores.with_lower_better(settings.lower_is_better)
    scores = scores.select(settings.columns or _main_columns(scores))
    scores = _on_fair_examples(scores, settings.rank)
    baseline = None if settings.baseline is None else scores.system_index(settings.baseline)
    pairs = settings.pairs(len(scores.systems), baseline)
    if settings.test != "wilcoxon":
        resamples = settings.trials(USUAL_TRIALS, len(pairs))
    else:
        resamples = USUAL_TRIALS if settings.resamples is None else settings.resamples
    count = len(scores.examples)
    if (
        settings.test != "bootstrap"
        and settings.factor(len(pairs)) * 0.5 ** (count - 1) > settings.threshold
    ):
        warn(f"{count:,} examples are too few for any difference here to be significant")
    bootstrap = Bootstrap(resamples, settings.confidence, settings.seed)
    outcomes = paired_tests(scores, pairs, settings.test, bootstrap, settings.jobs)
    differences = []
    for column, found in zip(scores.columns, outcomes, strict=True):
        adjusted = settings.adjusted(np.array([outcome.p for outcome in found])).tolist()
        lower = scores.better(column) == "lower"
        for (first, second), outcome, p in zip(pairs, found, adjusted, strict=True):
            wins, losses = (
                (outcome.below, outcome.above) if lower else (outcome.above, outcome.below)
            )
            decided, ahead = p <= settings.threshold, (outcome.lead > 0) != lower
            differences.append(
                Difference(
                    column,
                    scores.systems[first],
                    scores.systems[second],
                    *outcome[:6],
                    p,
                    wins,
                    outcome.equal,
                    losses,
                    "undecided" if not decided else "better" if ahead else "worse",
                )
            )
    signature = settings.signed(scores)
    return Comparison(differences, signature, scores, settings, resamples)


def _main_columns(scores: Scores) -> list[str]:
    """F stands for its recall and precision, and rougekit's descriptive columns are left out.

    A table with no signature may be the user's own, whatever its columns are called.
    """
    sides = {
        f"{name[:-2]}.{side}"
        for name in scores.columns
        if name.endswith(".f")
        for side in ("recall", "precision")
    }
    skipped = sides | (scores.descriptive if scores.signature else set())
    main = [name for name in scores.columns if name not in skipped]
    return main or list(scores.columns)


def _on_fair_examples(scores: Scores, for_ranking: bool) -> Scores:
    """A ranking takes the examples that all systems have, and a pair those that both have."""
    shared = scores.on_shared_examples()
    if shared is scores:
        return scores
    counts = zip(scores.systems, scores.counts.max(axis=1).tolist(), strict=True)
    note = f"Examples by system: {some_of([f'{name} {count:,}' for name, count in counts], 30)}."
    if not for_ranking:
        note += " Each pair is compared on those that both have."
        return replace(scores, matching=f"{scores.matching} {note}".strip())
    kept = np.flatnonzero(~np.isnan(shared.values).all(axis=(0, 2))).tolist()
    if not kept:
        raise RougekitError(
            "no example has a score for every system, so they cannot be ranked; leave out the"
            " systems that have other examples, or compare pairs without --rank"
        )
    note += f" They are ranked on the {len(kept):,} that all have."
    return replace(shared.at(kept), matching=f"{scores.matching} {note}".strip())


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
