"""The nearest references of many hypotheses, and the texts that repeat no earlier one."""

from itertools import compress

import numpy as np

from rougekit.packed import Column, pack_range, unpack
from rougekit.parallel import run_all
from rougekit.search.finders import Finder, Found, finder_for
from rougekit.search.matrix import check_pairs
from rougekit.search.pair_metrics import PairMetric, Tile


def nearest_references(
    metric: PairMetric, hypotheses: Column, references: Column, top: int, threshold: float | None
) -> Found:
    top = min(top, len(references))
    check_pairs(len(hypotheses), top)
    finder = finder_for(metric, references, "reference")
    tiles = metric.tiles(hypotheses, "hypothesis")
    metric.note_short(metric.count_short(tiles))
    parts = run_all(lambda tile: best_for(finder, tile, top, threshold), tiles, 1, "searching")
    return _stacked(parts)


def best_for(finder: Finder, hypotheses: Tile, top: int, threshold: float | None) -> Found:
    """There must be `top` texts. With no threshold, the first that score 0 fill the open ranks."""
    found = finder.find(hypotheses, top, threshold or 0)
    if threshold is None:
        for row in np.flatnonzero(found.positions[:, -1] < 0):
            positions = found.positions[row]
            is_open = positions < 0
            positions[is_open] = np.setdiff1d(np.arange(top), positions)[: is_open.sum()]
    return found


def repetitions(metric: PairMetric, texts: Column, threshold: float) -> Found:
    """For each text, its best among those kept before it, if that is above the threshold.

    A text that has none is kept. The threads search the earlier tiles for a whole tile at once,
    and the tile's own matrix then settles its texts in their order.
    """
    kept: list[str | None] = []
    origins = np.full(len(texts) + 1, -1, np.intc)  # of the kept texts; the last is for -1
    finder = finder_for(metric, kept, "text")

    def settle(tile: Tile) -> Found:
        found = finder.find(tile, 1, threshold)
        matches, best = origins[found.positions[:, 0]], found.scores[:, 0]
        scores = metric.scores(tile, tile)
        is_better = (scores > best[:, None]) & is_earlier[: tile.size, : tile.size]
        for row in np.flatnonzero(is_better.any(axis=1)).tolist():
            rivals = np.flatnonzero(is_better[row] & (matches < 0))
            if len(rivals):
                rival = rivals[scores[row, rivals].argmax()]
                matches[row], best[row] = tile.start + rival, scores[row, rival]
        new = tile.start + np.flatnonzero(matches < 0)
        origins[len(kept) : len(kept) + len(new)] = new
        kept.extend(compress(unpack(pack_range(texts, tile.start, tile.stop)), matches < 0))
        return Found(matches[:, None], best[:, None])

    is_earlier = np.tri(metric.tile_texts, k=-1, dtype=bool)
    tiles = metric.tiles(texts, "text")
    metric.note_short(metric.count_short(tiles))
    return _stacked(run_all(settle, tiles, 1, "searching"))


def _stacked(parts: list[Found]) -> Found:
    return Found(*map(np.concatenate, zip(*parts, strict=True)))
