"""Exact searches for the best references of each hypothesis, in a list that may grow."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.kernels.items import GramNumbers
from rougekit.kernels.postings import Postings, Searcher
from rougekit.packed import Column, rows_of
from rougekit.parallel import run_all
from rougekit.resampling import Floats
from rougekit.search.pair_metrics import PairMetric, RougeMetric, Spares, Tile, flat

TextPositions = NDArray[np.intc]

TASKS_PER_JOB = 4
READS_PER_REORDER = 50  # of each posting, on average; so reordering is a small part of the work
ROUNDING = 1e-4  # more than any score can exceed its bound by
SPARE_CANDIDATES = (15, 1000)  # beyond those that are asked for, in the first try and the second


class Found(NamedTuple):
    """[hypothesis, rank], the best first. A rank that nothing fills has -1, and the floor."""

    positions: TextPositions
    scores: Floats

    @classmethod
    def nothing(cls, hypotheses: int, top: int, floor: float) -> "Found":
        return cls(
            np.full((hypotheses, top), -1, np.intc), np.full((hypotheses, top), float(floor))
        )

    def merged(self, positions: TextPositions, scores: Floats) -> "Found":
        """With any better ones of these references, which must come later and in their order."""
        every = np.hstack([self.positions, np.broadcast_to(positions, scores.shape)])
        scores = np.hstack([self.scores, scores])
        best = np.argsort(-scores, axis=1, kind="stable")[:, : self.scores.shape[1]]
        return Found(np.take_along_axis(every, best, 1), np.take_along_axis(scores, best, 1))


class Scan:
    """For any metric: it scores every pair, a tile at a time."""

    def __init__(self, metric: PairMetric, texts: Column, role: str) -> None:
        """The `texts` may grow between searches. Messages call each a `role`."""
        self._metric, self._texts, self._role = metric, texts, role
        self._tiles: list[Tile] = []

    def find(self, hypotheses: Tile, top: int, floor: float) -> Found:
        """For each hypothesis, the `top` texts among those that score above the `floor`."""
        if self._prepared() < len(self._texts):
            del self._tiles[-1:]  # so that texts that come one by one still make whole tiles
            self._tiles += self._metric.tiles(self._texts, self._role, self._prepared())
        nothing = Found.nothing(hypotheses.size, top, floor)

        def best_in(share: range) -> Found:
            found = nothing
            for tile in self._tiles[share.start : share.stop]:
                scores = self._metric.scores(hypotheses, tile)
                better = np.flatnonzero((scores > found.scores[:, -1:]).any(axis=0))
                found = found.merged(tile.start + better.astype(np.intc), scores[:, better])
            return found

        jobs = self._metric.jobs
        parts = run_all(best_in, _shares(len(self._tiles), jobs), jobs, "searching")
        return reduce(lambda found, part: found.merged(*part), parts, nothing)

    def _prepared(self) -> int:
        return self._tiles[-1].stop if self._tiles else 0


class InvertedIndex:
    """For ROUGE-N and ROUGE-L. With ROUGE-Lsum or ROUGE-W, it searches by ROUGE-1."""

    def __init__(self, metric: RougeMetric, texts: Column, role: str) -> None:
        self._metric, self._texts, self._role = metric, texts, role
        self._numbers = GramNumbers(metric.measure.size or 1)
        self._postings = Postings()
        rules = metric.rules
        how = self._postings, metric.part, rules.rouge155, rules.alpha, rules.damping
        self._searchers = Spares(lambda: Searcher(*how))
        self._terms = 0
        self._reads = self._ordered_texts = 0  # since the items were last put in order, and then

    def find(self, hypotheses: Tile, top: int, floor: float) -> Found:
        found = Found.nothing(hypotheses.size, top, floor)
        if not self._texts:
            return found
        if self._postings.posted < len(self._texts):
            self._catch_up()
        items = self._numbers.items(hypotheses.tokens.cells, False)
        tokens = hypotheses.tokens.cells if self._metric.is_by_lcs else None
        terms, results = max(self._terms, hypotheses.tokens.terms), list(map(flat, found))

        def search(share: range) -> int:
            with self._searchers.borrowed() as searcher:
                return searcher.search(
                    items, tokens, terms, share.start, share.stop, floor, *results
                )

        jobs = self._metric.jobs
        self._reads += sum(run_all(search, _shares(hypotheses.size, jobs), jobs, "searching"))
        return found

    def _catch_up(self) -> None:
        postings = self._postings
        for tile in self._metric.tiles(self._texts, self._role, postings.text_count):
            cells = tile.tokens.cells
            if postings.size + len(cells) > limits.INDEXED_TOKENS:
                raise RougekitError(
                    f"an index holds at most {limits.INDEXED_TOKENS:,} tokens; split the texts"
                )
            self._terms = max(self._terms, tile.tokens.terms)
            items = self._numbers.items(cells, True)
            postings.add(items, self._numbers.count, cells if self._metric.is_by_lcs else None)
        # A word that came after the last count passes for rare. If it is not, searches slow down.
        is_slow = self._reads > READS_PER_REORDER * postings.size
        reorders = is_slow or postings.text_count >= 2 * self._ordered_texts
        postings.post(reorders)
        if reorders:
            self._reads, self._ordered_texts = 0, postings.text_count


class BoundedScan:
    """ROUGE-Lsum and ROUGE-W are at most ROUGE-1, so only the best by that need to be scored."""

    def __init__(self, metric: RougeMetric, texts: Column, role: str) -> None:
        self._metric, self._texts, self._role = metric, texts, role
        self._by_words = InvertedIndex(metric, texts, role)
        self._scan = Scan(metric, texts, role)

    def find(self, hypotheses: Tile, top: int, floor: float) -> Found:
        found = Found.nothing(hypotheses.size, top, floor)
        bounds = self._by_words.find(hypotheses, 1, floor - ROUNDING)
        for row in np.flatnonzero(bounds.positions >= 0).tolist():
            (tile,) = self._metric.tiles([hypotheses.texts[hypotheses.start + row]], self._role)
            found.positions[row], found.scores[row] = self._find_for_one(tile, top, floor)
        return found

    def _find_for_one(self, hypothesis: Tile, top: int, floor: float) -> Found:
        found = nothing = Found.nothing(1, top, floor)
        for spare in SPARE_CANDIDATES:
            bounds = self._by_words.find(hypothesis, top + spare, found.scores[0, -1] - ROUNDING)
            candidates = np.sort(bounds.positions[bounds.positions >= 0])
            tiles = self._metric.tiles(rows_of(self._texts, candidates.tolist()), self._role)
            scores = np.hstack([self._metric.scores(hypothesis, tile) for tile in tiles])
            found = nothing.merged(candidates, scores)
            if (
                len(candidates) < top + spare
                or found.scores[0, -1] > bounds.scores[0, -1] + ROUNDING
            ):
                return found
        return self._scan.find(hypothesis, top, floor)


Finder = Scan | InvertedIndex | BoundedScan


def finder_for(metric: PairMetric, texts: Column, role: str) -> Finder:
    if isinstance(metric, RougeMetric):
        if metric.is_by_items or metric.is_by_lcs:
            return InvertedIndex(metric, texts, role)
        if metric.measure.is_subsequence and not metric.rules.distinct:
            return BoundedScan(metric, texts, role)
    return Scan(metric, texts, role)


def _shares(count: int, jobs: int) -> list[range]:
    step = max(1, -(-count // (TASKS_PER_JOB * jobs)))
    return [range(start, min(count, start + step)) for start in range(0, count, step)]
