"""What all tests share: their settings, p-values from random trials, and Holm's correction."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from rougekit import limits
from rougekit.errors import RougekitError, warn
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.scores import Scores
from rougekit.settings import Sampling
from rougekit.signature import signatures_in

Decision = Literal["better", "worse", "undecided"]

TRIALS_FOR_EACH_PAIR = 100


@dataclass(frozen=True, kw_only=True)
class SignificanceSettings(Sampling):
    columns: tuple[str, ...] = option((), "The measures, such as rouge2.recall or '*.f'.")
    lower_is_better: tuple[str, ...] = option((), "Such columns, among those not rougekit's own.")
    baseline: str | None = option(
        None, "Test each against this one, not all pairs.", metavar="NAME"
    )
    correction: Literal["holm", "none"] = option("holm", "For testing many pairs.")
    resamples: int | None = option(  # type: ignore[assignment]
        None,
        "Draws or trials. By default compare has 10,000 and correlate 1,000, or 100 for each pair.",
        within=(0, limits.RESAMPLES),
    )

    @classmethod
    def create(cls, signature: str | None = None, **options: Any) -> Self:
        return super().create(signature and next(iter(signatures_in(signature)), ""), **options)

    def signed(self, scores: Scores, **facts: str) -> str:
        """A result's signature is its own, then those of its scores."""
        return f"{self.sign(**facts)} {scores.signature}".strip()

    @property
    def threshold(self) -> float:
        """The largest p-value that is significant."""
        return round(100 - self.confidence, 10) / 100

    def pairs(self, count: int, baseline: int | None) -> list[tuple[int, int]]:
        """Each of `count` things with the baseline, or else with each later one."""
        total = count * (count - 1) // 2 if baseline is None else count - 1
        if total > limits.PAIRS:
            remedy = "name a baseline" if baseline is None else "take fewer"
            raise RougekitError(
                f"{count:,} rivals make more than the limit of {limits.PAIRS:,} pairs; {remedy}"
            )
        if baseline is not None:
            return [(at, baseline) for at in range(count) if at != baseline]
        return [(first, second) for first in range(count) for second in range(first + 1, count)]

    def factor(self, pairs: int) -> int:
        """What the correction multiplies the least p-value by."""
        return pairs if self.correction == "holm" else 1

    def trials(self, usual: int, pairs: int) -> int:
        """No p-value is under 1 / (trials + 1), so more pairs need more trials."""
        factor = self.factor(pairs)
        trials = self.resamples
        if trials is None:
            trials = min(max(usual, TRIALS_FOR_EACH_PAIR * factor), limits.RESAMPLES)
        if not trials:
            raise RougekitError("this test needs resamples; give more than 0, or take another")
        if factor / (trials + 1) > self.threshold:
            warn(
                f"with {trials:,} resamples, none of {pairs:,} pairs can be significant; take more"
                " resamples, name a baseline, or take a test that needs none"
            )
        return trials

    def adjusted(self, p_values: Floats) -> Floats:
        return holm(p_values) if self.correction == "holm" else p_values


def holm(p_values: Floats) -> Floats:
    """Holm's step-down adjustment. A test that could not be made, NaN, does not count."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = p_values.copy()
    steps = p_values[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.minimum(np.maximum.accumulate(steps), 1)
    return adjusted


def tail_share(samples: Floats, observed: Floats | float, tolerance: Floats | float) -> Floats:
    """The two-sided p-value along the first axis. The data count as one more trial."""
    extreme = np.count_nonzero(np.abs(samples) >= np.abs(observed) - tolerance, axis=0)
    shares = (1 + extreme) / (1 + np.count_nonzero(~np.isnan(samples), axis=0))
    return np.where(np.isnan(observed), np.nan, shares)
