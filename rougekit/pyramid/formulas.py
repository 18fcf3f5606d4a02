"""The scores of the pyramid method, from weights and counts alone."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add, mul
from typing import Literal, NamedTuple

from rougekit.pyramid.types import Weighting

Rounding = Literal["up", "down", "nearest", "exact"]
Mean = Literal["harmonic", "arithmetic"]
Preset = Literal["duc", "ducview", "pyreval"]


class ScoringRules(NamedTuple):
    """The choices on which implementations differ."""

    weighting: Weighting = "references"
    rounding: Rounding = "up"  # of the mean number of units in a reference
    cap: bool = False  # the modified score at 1
    mean: Mean = "harmonic"  # that makes the comprehensive score


DEFAULT_RULES = ScoringRules()
PRESETS: dict[Preset | None, ScoringRules] = {
    "duc": ScoringRules("contributors", "nearest", False, "harmonic"),
    "ducview": ScoringRules("contributors", "down", True, "harmonic"),
    "pyreval": ScoringRules("contributors", "down", True, "arithmetic"),
}


class PyramidScore(NamedTuple):
    raw: float
    original: float
    modified: float
    comprehensive: float


def best_total(weights: Sequence[int], size: float) -> float:
    """The most that a summary of `size` units can weigh. A fraction takes that much of a unit."""
    ranked, whole = sorted(weights, reverse=True), int(size)
    return sum(ranked[:whole]) + (size - whole) * sum(ranked[whole : whole + 1])


def mean_size(weights: Sequence[int], references: int, rounding: Rounding = "up") -> float:
    """The mean number of units in a reference."""
    size = sum(weights) / references if references else 0.0
    nearest = math.floor(size + 0.5)  # NIST takes a half up, and round() would take it to even
    sizes = {"up": math.ceil(size), "down": math.floor(size), "nearest": nearest, "exact": size}
    return sizes[rounding]


def pyramid_score(
    weights: Sequence[int],
    references: int,
    raw: float,
    size: float,
    rules: ScoringRules = DEFAULT_RULES,
) -> PyramidScore:
    """Score a summary of `size` units whose distinct matches weigh `raw`.

    `weights` are those of all the pyramid's units. A summary with no units scores 0.
    """
    original = _ratio(raw, best_total(weights, size))
    modified = _ratio(raw, best_total(weights, mean_size(weights, references, rules.rounding)))
    if rules.cap:
        modified = min(modified, 1.0)
    if rules.mean == "harmonic":
        comprehensive = _ratio(2 * original * modified, original + modified)
    else:
        comprehensive = (original + modified) / 2
    return PyramidScore(raw, original, modified, comprehensive)


def lite_score(weights: Sequence[float], presence: Sequence[float]) -> float:
    """The share of the units' weight that is present. NaN where there are no units."""
    # From Python 3.12 on, `sum` rounds otherwise, and the last digit would depend on the version.
    total = reduce(add, weights, 0.0)
    return reduce(add, map(mul, weights, presence), 0.0) / total if total else math.nan


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
