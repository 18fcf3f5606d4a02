"""A measure's correlation with gold scores at one level: as observed, resampled and permuted.

Both are [system, example], with NaN in the same cells.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from rougekit.parallel import run_all
from rougekit.resampling import (
    Bootstrap,
    Counts,
    Draw,
    Floats,
    draw_counts,
    draw_swaps,
    exact_means,
    resampled_means,
)
from rougekit.stats.groups import Coefficient, Groups, near_one

Level = Literal["system", "summary", "global"]
Units = Literal["both", "systems", "examples"]

WEIGHTS_AT_ONCE = 2**18
FEWEST_AT_ONCE = 16  # resamples, so that the kernel's buffers are worth making
SYSTEM_DRAWS = 2**40  # the number of the systems' first draw, far from the examples' draws


class Resampling(NamedTuple):
    units: Units
    bootstrap: Bootstrap
    jobs: int | None = None

    def counts(self, shape: tuple[int, ...], first: int, count: int) -> list[Counts]:
        """[resample, system] and [resample, example]. What the units leave out is taken once."""
        return self._drawn(draw_counts, shape, first, count, 1)

    def swaps(self, shape: tuple[int, ...], first: int, count: int) -> list[Counts]:
        return self._drawn(draw_swaps, shape, first, count, 0)

    def in_parts(self, work: Callable[[int, int], Floats], size: int) -> Floats:
        """`work` takes the first resample and their number; one has `size` weights."""
        step, total = max(FEWEST_AT_ONCE, WEIGHTS_AT_ONCE // size), self.bootstrap.resamples

        def part(first: int) -> Floats:
            return work(first, min(step, total - first))

        return np.concatenate(run_all(part, range(0, total, step), self.jobs, "resampling"))

    def _drawn(
        self, draw: Draw, shape: tuple[int, ...], first: int, count: int, undrawn: int
    ) -> list[Counts]:
        offsets = {"systems": SYSTEM_DRAWS, "examples": 0}
        return [
            draw(size, self.bootstrap.seed, offset + first, count)
            if self.units in ("both", name)
            else np.full((count, size), undrawn, np.uint8)
            for (name, offset), size in zip(offsets.items(), shape, strict=True)
        ]


def observed(
    level: Level, x: Floats, z: Floats, coefficients: Sequence[Coefficient]
) -> tuple[Floats, int, int]:
    """Each coefficient, how many things it is taken over, and how many examples were constant."""
    if level == "system":
        x, z = _system_means(x), _system_means(z)
    systems, examples = (np.ones((1, size), np.uint8) for size in x.shape)
    found = _grouped(level, x, z).correlations(coefficients, systems, examples)
    if level != "summary":
        return found[0, 0], int(np.count_nonzero(~np.isnan(x))), 0
    used = int(np.count_nonzero(~np.isnan(found[0, :, 0])))
    scored = int(np.count_nonzero(~np.isnan(x).all(axis=0)))
    return _mean_of_groups(found)[0], used, scored - used


def bootstrapped(
    level: Level, x: Floats, z: Floats, coefficients: Sequence[Coefficient], plan: Resampling
) -> Floats:
    """[resample, coefficient]"""
    if level == "system":
        both = np.concatenate([x, z]).T
        means = exact_means(both)
        if plan.units == "systems":
            resampled = np.broadcast_to(means, (plan.bootstrap.resamples, len(means)))
        else:
            resampled = resampled_means(both, means, plan.bootstrap, plan.jobs)
        weights = plan.counts((len(x), 1), 0, len(resampled))[0]
        return _by_resample(resampled[:, : len(x)], resampled[:, len(x) :], weights, coefficients)
    groups = _grouped(level, x, z)

    def resample(first: int, count: int) -> Floats:
        systems, examples = plan.counts(x.shape, first, count)
        found = groups.correlations(coefficients, systems, examples)
        return _mean_of_groups(found, examples) if level == "summary" else found[:, 0]

    return plan.in_parts(resample, x.size)


def permuted(
    level: Level,
    x: Floats,
    y: Floats,
    z: Floats,
    coefficients: Sequence[Coefficient],
    plan: Resampling,
) -> Floats:
    """[trial, coefficient]: x's correlation less y's, once they swap some systems or examples."""
    if level == "system" and plan.units == "systems":
        x, y, z = map(_system_means, (x, y, z))
    x, y = _standardized(x), _standardized(y)
    if level == "system":
        return _permuted_means(x, y, z, coefficients, plan)
    # Both measures' scores stand side by side, and a trial's weights pick one of each two.
    groups = _grouped(level, np.concatenate([x, y]), np.concatenate([z, z]))

    def trial(first: int, count: int) -> Floats:
        systems, examples = plan.swaps(x.shape, first, count)
        picked = np.hstack([1 - systems, systems])
        sides = [
            groups.correlations(coefficients, swapped, examples, True)
            for swapped in (picked, 1 - picked)
        ]
        return _mean_of_groups(sides[0]) - _mean_of_groups(sides[1])

    if level == "global" or plan.units != "examples":
        return plan.in_parts(trial, 2 * x.size)
    # Swapping a whole example only swaps its two correlations.
    sides = np.repeat(np.eye(2, dtype=np.uint8), len(x), axis=1)
    both = groups.correlations(coefficients, sides, np.ones((2, x.shape[1]), np.uint8))
    both = both.reshape(1, -1, len(coefficients))

    def quick_trial(first: int, count: int) -> Floats:
        swaps = plan.swaps(x.shape, first, count)[1]
        picked = np.hstack([1 - swaps, swaps])
        return _mean_of_groups(both, picked) - _mean_of_groups(both, 1 - picked)

    return plan.in_parts(quick_trial, 2 * x.shape[1])


def _permuted_means(
    x: Floats, y: Floats, z: Floats, coefficients: Sequence[Coefficient], plan: Resampling
) -> Floats:
    x_means, y_means, z_means = (exact_means(side.T) for side in (x, y, z))
    shares = np.nan_to_num(y - x) / np.maximum(np.count_nonzero(~np.isnan(x), axis=1), 1)[:, None]

    def trial(first: int, count: int) -> Floats:
        systems, examples = plan.swaps(x.shape, first, count)
        moved = examples @ shares.T
        sides = np.array([x_means + moved, y_means - moved])
        gold = np.broadcast_to(z_means, moved.shape)
        ours, theirs = (
            _by_resample(side, gold, np.ones_like(systems), coefficients)
            for side in np.where(systems, sides[::-1], sides)
        )
        return ours - theirs

    return plan.in_parts(trial, sum(x.shape))


def _system_means(values: Floats) -> Floats:
    return exact_means(values.T)[:, None]


def _standardized(values: Floats) -> Floats:
    values = near_one(values)
    known = values[~np.isnan(values)]
    standardized: Floats = (values - known.mean()) / known.std()
    return standardized


def _grouped(level: Level, x: Floats, z: Floats) -> Groups:
    systems, examples = np.divmod(np.arange(x.size).reshape(x.shape), x.shape[1])
    if level == "summary":
        return Groups(x.T.copy(), z.T.copy(), systems.T, examples.T)
    flat = 1, x.size
    return Groups(x.reshape(flat), z.reshape(flat), systems.reshape(flat), examples.reshape(flat))


def _by_resample(
    x: Floats, z: Floats, weights: Counts, coefficients: Sequence[Coefficient]
) -> Floats:
    """[resample, coefficient] for [resample, system]: here each resample has its own values."""
    groups = Groups(x.copy(), z.copy(), np.arange(x.size).reshape(x.shape), np.zeros(1, np.intp))
    found = groups.correlations(coefficients, weights.reshape(1, -1), np.ones((1, 1), np.uint8))
    return found.reshape(len(x), -1)


def _mean_of_groups(found: Floats, weights: Counts | None = None) -> Floats:
    known = ~np.isnan(found)
    shares = known if weights is None else known * weights[:, :, None]
    with np.errstate(invalid="ignore"):
        means: Floats = (np.where(known, found, 0) * shares).sum(axis=1) / shares.sum(axis=1)
    return means
