"""Krippendorff's alpha, and its bootstrap over the items that were rated."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.resampling import Bootstrap, Floats, Indices, draw_counts

Scale = Literal["nominal", "ordinal", "interval", "ratio"]

CELLS_AT_ONCE = 2**17


class Coincidences:
    """The items with two or more ratings. Those with the same ratings are one kind.

    An entry says how often a kind has one value, and a kind's entries follow each other.
    """

    def __init__(self, items: Indices, values: Floats) -> None:
        """For each rating, the number of its item and its value."""
        sizes = np.bincount(items)[items]
        items, values, sizes = items[sizes > 1], values[sizes > 1], sizes[sizes > 1]
        self.scale = np.unique(values)
        keys = items * len(self.scale) + self.scale.searchsorted(values)
        parts = [(np.empty(0, np.intp),) * 3]
        for size in np.flatnonzero(np.bincount(sizes)).tolist():
            kinds, counts = _distinct_rows(np.sort(keys[sizes == size]) % len(self.scale), size)
            parts.append((kinds.reshape(-1), counts, np.full(len(kinds), size)))
        codes, self._items_of_kind, self._sizes = map(np.concatenate, zip(*parts, strict=True))
        self.items, self.ratings = int(self._items_of_kind.sum()), len(items)
        keys = np.repeat(np.arange(len(self._sizes)), self._sizes) * len(self.scale) + codes
        entries, counts = np.unique(keys, return_counts=True)
        self._kinds, self._codes = np.divmod(entries, max(1, len(self.scale)))
        self._counts, self._widths = counts.astype(np.float64), np.bincount(self._kinds)

    def alpha(self, level: Scale, bootstrap: Bootstrap) -> tuple[float, float, float]:
        """With its interval. It has no value where all ratings are the same."""
        if len(self.scale) < 2:
            return np.nan, np.nan, np.nan
        distances = _ratio_distances(self.scale) if level == "ratio" else None
        within = None if level == "ordinal" else self._within(level, self.scale, distances)
        step, samples = max(1, CELLS_AT_ONCE // max(self.items, len(self._codes))), [np.empty(0)]
        for first in range(0, bootstrap.resamples, step):
            count = min(step, bootstrap.resamples - first)
            drawn = draw_counts(self.items, bootstrap.seed, first, count)
            weights = np.add.reduceat(drawn, _starts(self._items_of_kind), 1, np.int32)
            samples.append(self._alphas(level, weights, within, distances))
        value = self._alphas(level, self._items_of_kind[None], within, distances)[0]
        low, high = bootstrap.bounds(np.concatenate(samples))
        return float(value), float(low), float(high)

    def _alphas(
        self,
        level: Scale,
        weights: NDArray[np.integer],
        within: Floats | None,
        distances: Floats | None,
    ) -> Floats:
        """For each row of `weights`, which says how many items there are of each kind."""
        rows = weights[:, self._kinds] * self._counts
        totals = np.stack([np.bincount(self._codes, row, len(self.scale)) for row in rows])
        size = totals.sum(axis=1)
        # The ordinal distance of two values is that of their midranks.
        places = totals.cumsum(axis=1) - totals / 2 if level == "ordinal" else self.scale
        if distances is not None:
            between = (totals @ distances * totals).sum(axis=1)
        elif level == "nominal":
            between = size**2 - np.square(totals).sum(axis=1)
        else:
            means = (totals * places).sum(axis=1) / size
            between = 2 * size * (totals * np.square(places - means[:, None])).sum(axis=1)
        within = self._within(level, places, None) if within is None else within
        between[np.count_nonzero(totals, axis=1) < 2] = np.nan
        alphas: Floats = 1 - (size - 1) * (weights * within).sum(axis=1) / between
        return alphas

    def _within(self, level: Scale, places: Floats, distances: Floats | None) -> Floats:
        """By kind: the distances of all pairs of its ratings, over their number less one."""

        def by_kind(entries: Floats) -> Floats:
            return np.add.reduceat(entries, _starts(self._widths), axis=-1)

        if distances is not None:
            sums = np.zeros(len(self._sizes))
            for gap in range(1, self._widths.max()):
                one = np.flatnonzero(self._kinds[gap:] == self._kinds[:-gap])
                apart = distances[self._codes[one], self._codes[one + gap]]
                pairs = 2 * self._counts[one] * self._counts[one + gap]
                sums += np.bincount(self._kinds[one], pairs * apart, len(sums))
        elif level == "nominal":
            sums = self._sizes**2 - by_kind(self._counts**2)
        else:
            own = places[..., self._codes]
            means = by_kind(self._counts * own) / self._sizes
            sums = (
                2 * self._sizes * by_kind(self._counts * np.square(own - means[..., self._kinds]))
            )
        within: Floats = sums / (self._sizes - 1)
        return within


def _distinct_rows(codes: Indices, width: int) -> tuple[Indices, Indices]:
    """With their counts. They are sorted, so that the order of a table's rows changes no draw."""
    rows = codes.reshape(-1, width)
    rows = rows[np.lexsort(rows.T[::-1].astype(np.min_scalar_type(codes.max())))]
    firsts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
    return rows[firsts], np.diff(firsts, append=len(rows))


def _starts(sizes: Indices) -> Indices:
    return np.append(0, sizes[:-1].cumsum())


def _ratio_distances(scale: Floats) -> Floats:
    if scale[0] < 0:
        raise RougekitError("ratings below 0 are on no ratio scale; take --level interval")
    if len(scale) > limits.RATIO_VALUES:
        raise RougekitError(
            f"the ratings have {len(scale):,} distinct values, and the limit at the ratio level is"
            f" {limits.RATIO_VALUES:,}; round them, or take --level interval"
        )
    sums = np.add.outer(scale, scale)
    return np.square(np.subtract.outer(scale, scale) / np.where(sums, sums, 1))
