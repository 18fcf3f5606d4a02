"""Scores of a whole corpus that are not the mean of its examples' scores."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rougekit.resampling import Floats

PooledFormula = Callable[[Floats, Floats], Floats]
"""From means and their numbers of examples, both [row, statistic], to [row, column]"""


class Pooling(NamedTuple):
    """For corpus-level averages: what is averaged over examples, and how that gives the columns."""

    statistics: Floats  # [system, example, statistic]
    columns_of: PooledFormula
    plain: frozenset[int] = frozenset()  # the columns that are the mean of their examples

    def at_columns(self, chosen: list[int]) -> "Pooling | None":
        """None if those are all plain."""
        plain = frozenset(at for at, column in enumerate(chosen) if column in self.plain)
        selected = Pooling(self.statistics, partial(_selected, self.columns_of, chosen), plain)
        return selected if len(plain) < len(chosen) else None


def joined_pooling(parts: Sequence[tuple[Floats, Pooling | None]]) -> Pooling | None:
    """For values side by side. Those that have no counts to pool keep their examples' mean."""
    if all(pooling is None for _, pooling in parts):
        return None
    poolings = [pooling or Pooling(values, _plain_means) for values, pooling in parts]
    statistics = np.concatenate([pooling.statistics for pooling in poolings], axis=2)
    averaged: set[int] = set()
    start = 0
    for values, pooling in parts:
        width = values.shape[2]
        averaged |= {start + column for column in (pooling.plain if pooling else range(width))}
        start += width
    return Pooling(statistics, partial(_joined, poolings), frozenset(averaged))


def _plain_means(means: Floats, sizes: Floats) -> Floats:
    return means


def _joined(poolings: Sequence[Pooling], means: Floats, sizes: Floats) -> Floats:
    ends = np.cumsum([one.statistics.shape[2] for one in poolings[:-1]], dtype=int)
    shares = zip(poolings, np.hsplit(means, ends), np.hsplit(sizes, ends), strict=True)
    return np.hstack([one.columns_of(own, size) for one, own, size in shares])


def _selected(columns_of: PooledFormula, chosen: list[int], means: Floats, sizes: Floats) -> Floats:
    return columns_of(means, sizes)[:, chosen]
