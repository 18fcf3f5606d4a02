"""Means and their seeded bootstrap."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.kernels.resample import tally_draws
from rougekit.parallel import run_all

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Counts = NDArray[np.uint8]
Draw = Callable[[int, int, int, int], Counts]

RESAMPLES_AT_ONCE = 32
EXAMPLES_AT_ONCE = 2048
SPLITTER = 2**27 + 1  # Veltkamp's: it parts a double into halves, whose products are exact


class Bootstrap(NamedTuple):
    resamples: int = 1000
    confidence: float = 95.0
    seed: int = 0

    def check(self) -> None:
        limits.check_range("resamples", self.resamples, 0, limits.RESAMPLES)
        limits.check_range("confidence, in percent,", self.confidence, 1, 100)
        limits.check_range("the seed", self.seed, 0, 2**63 - 1)

    def bounds(self, samples: Floats) -> tuple[Floats, Floats]:
        """The percentile interval along the first axis, over the samples that are not NaN."""
        if not len(samples):
            unknown = np.full(samples.shape[1:], np.nan)
            return unknown, unknown
        # np.quantile would import numpy.ma, which takes longer than the whole bootstrap.
        ordered = np.sort(samples, axis=0)
        last = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0) - 1, 0)

        def quantile(share: float) -> Floats:
            position = np.expand_dims(last * share, 0)
            below = np.take_along_axis(ordered, np.floor(position).astype(int), axis=0)
            above = np.take_along_axis(ordered, np.ceil(position).astype(int), axis=0)
            between: Floats = (below + (above - below) * (position % 1))[0]
            return between

        tail = (100 - self.confidence) / 200
        return quantile(tail), quantile(1 - tail)


def known_mean(values: Floats, axis: int) -> Floats:
    """The mean of a few values, less NaN. Sorted, so that their order changes no digit."""
    counts = np.count_nonzero(~np.isnan(values), axis=axis)
    means: Floats = np.nansum(np.sort(values, axis), axis) / np.where(counts, counts, np.nan)
    return means


def exact_means(values: Floats) -> Floats:
    """The mean of each column of [example, column], leaving out NaN, whatever the rows' order."""
    coarse = _exact_grid(np.fmax.reduce(abs(values), initial=0), len(values))
    fine = _exact_grid(coarse, len(values))
    high, low, counts = np.zeros((3, values.shape[1]))
    for start in range(0, len(values), EXAMPLES_AT_ONCE):
        rows = values[start : start + EXAMPLES_AT_ONCE]
        known = ~np.isnan(rows)
        counts += known.sum(axis=0)
        rows = np.where(known, rows, 0)
        rounded = np.rint(rows / coarse) * coarse
        high += rounded.sum(axis=0)
        low += np.rint((rows - rounded) / fine).sum(axis=0) * fine
    with np.errstate(invalid="ignore"):
        # What the rounded quotient leaves over makes the mean of equal values exact.
        rough = (high + low) / counts
        head = rough * SPLITTER - (rough * SPLITTER - rough)
        means: Floats = rough + (high - head * counts + low - (rough - head) * counts) / counts
    return means


def _exact_grid(largest: Floats, count: int) -> Floats:
    """A step so coarse that any sum of `count` of its multiples up to `largest` is exact."""
    grid: Floats = np.ldexp(1.0, np.maximum(np.frexp(largest * count)[1] - 52, -1074))
    return grid


def draw_counts(size: int, seed: int, first: int, resamples: int) -> Counts:
    """[resample, item]: how often each item is drawn, in the resamples from number `first` on."""
    tallies = np.zeros((resamples, size), np.uint8)
    tally_draws(tallies.reshape(-1).data, size, seed, first)  # type: ignore[arg-type]
    return tallies


def draw_swaps(size: int, seed: int, first: int, resamples: int) -> Counts:
    """Likewise, 0 or 1 at even odds. Unlike numpy's distributions, PCG64's bits never change."""
    words = (size + 63) // 64
    bits = np.random.PCG64([seed, first]).random_raw((resamples, words))
    return np.unpackbits(bits.astype("<u8").view(np.uint8), axis=1, count=size)


def resampled_means(
    values: Floats,
    means: Floats,
    bootstrap: Bootstrap,
    jobs: int | None = None,
    draw: Draw = draw_counts,
) -> Floats:
    """[resample, column] for [example, column] and its `means`. All columns share each draw.

    Another `draw` gives other weights. Where no value is missing, their sum counts as `examples`.
    """
    examples = len(values)
    missing = np.isnan(values)
    present = ~missing if missing.any() else None
    # On this grid every partial sum is exact, so no result depends on how BLAS adds.
    deviations = values - means
    deviations[missing] = 0
    largest = np.maximum(deviations.max(axis=0), -deviations.min(axis=0))
    grid = _exact_grid(largest, examples)
    deviations /= grid
    np.rint(deviations, out=deviations)
    step = RESAMPLES_AT_ONCE * max(1, EXAMPLES_AT_ONCE // examples)

    def resample(first: int) -> Floats:
        tallies = draw(examples, bootstrap.seed, first, min(step, bootstrap.resamples - first))
        sums = np.zeros((len(tallies), values.shape[1]))
        drawn = np.full_like(sums, examples if present is None else 0)
        for start in range(0, examples, EXAMPLES_AT_ONCE):
            rows = slice(start, start + EXAMPLES_AT_ONCE)
            weights = tallies[:, rows].astype(np.float64)
            sums += weights @ deviations[rows]
            if present is not None:
                drawn += weights @ present[rows]
        with np.errstate(invalid="ignore"):
            resampled: Floats = means + sums * grid / drawn
        return resampled

    starts = range(0, bootstrap.resamples, step)
    parts = run_all(resample, starts, jobs if examples > 1000 else 1, "resampling")
    return np.concatenate(parts) if parts else np.empty((0, values.shape[1]))
