"""Lays out groups of paired scores for the correlation kernel."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from rougekit.kernels.correlation import Correlator
from rougekit.resampling import Counts, Floats, Indices

Coefficient = Literal["pearson", "spearman", "kendall"]


class Groups:
    """The pairs of [group, pair] that are known, each with the row and column of its weights."""

    def __init__(self, x: Floats, z: Floats, rows: Indices, columns: Indices) -> None:
        groups, self._most = x.shape
        by_z = np.argsort(z, axis=1)
        ordered = np.take_along_axis(z, by_z, axis=1)
        steps = np.zeros(x.shape, np.intc)
        np.cumsum(ordered[:, 1:] > ordered[:, :-1], axis=1, out=steps[:, 1:])
        z_levels = np.empty_like(steps)
        np.put_along_axis(z_levels, by_z, steps, axis=1)
        order = np.argsort(x, axis=1, kind="stable") + np.arange(groups)[:, None] * self._most
        order = order[~np.isnan(x.reshape(-1)[order])]
        starts = np.searchsorted(order // self._most, np.arange(groups + 1))

        def arranged(numbers: NDArray[np.integer]) -> memoryview:
            return memoryview(np.broadcast_to(numbers, x.shape).reshape(-1)[order].astype(np.intc))

        self._pairs = (
            starts.astype(np.intc).data,
            near_one(x.reshape(-1)[order]).data,
            near_one(z.reshape(-1)[order]).data,
            arranged(z_levels),
            (steps[:, -1] + 1).data,
        )
        self._indices = arranged(rows), arranged(columns)
        self._groups = groups

    def correlations(
        self,
        coefficients: Sequence[Coefficient],
        row_weights: Counts,
        column_weights: Counts,
        exclusive: bool = False,
    ) -> Floats:
        """[resample, group, coefficient] for weights [resample, row] and [resample, column]."""
        codes = np.array([get_args(Coefficient).index(name) for name in coefficients], np.intc)
        results = np.empty((len(row_weights), self._groups, len(codes)))
        weights = (
            np.ascontiguousarray(weights).reshape(-1).data
            for weights in (row_weights, column_weights)
        )
        arguments = (
            *self._indices,
            *weights,
            len(results),
            exclusive,
            codes.data,
            results.reshape(-1).data,
        )
        Correlator(*self._pairs, self._most).correlate(*arguments)  # type: ignore[arg-type]
        return results


def near_one(values: Floats) -> Floats:
    """Scaled without rounding, so that no sum of squares overflows or vanishes."""
    scaled: Floats = np.ldexp(values, -np.frexp(np.nanmax(np.abs(values), initial=0))[1])
    return scaled
