"""One score for each pair of two tiles of prepared texts: a part of a ROUGE measure, or chrF."""

import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from rougekit.errors import warn
from rougekit.kernels.all_pairs import LcsMatrix, count_shared_items
from rougekit.kernels.combine import score_all_pairs
from rougekit.kernels.items import GramNumbers
from rougekit.measures.chrf import (
    LETTER_ORDERS,
    WORD_ORDERS,
    Chrf,
    chrf_of,
    letter_batch,
    word_batch,
)
from rougekit.measures.rouge.engine import Kernels
from rougekit.measures.rouge.family import Rouge
from rougekit.measures.rouge.names import PARTS
from rougekit.packed import END, Column, pack_range
from rougekit.parallel import available_cores, run_all
from rougekit.resampling import Floats
from rougekit.text.analyzer import Analyzer
from rougekit.text.batch import TokenBatch, joined
from rougekit.text.blocks import BLOCK_BYTES
from rougekit.text.plain import as_written
from rougekit.text.tokenizers import ASCII_TOKENIZERS

Tool = TypeVar("Tool")
NameText = Callable[[int], str]

TILE_TEXTS = 256  # the scores of two such tiles stay in a core's cache
SLOW_TILE_TEXTS = 64  # where each pair is counted by itself, so that threads can share a group


class Spares(Generic[Tool]):
    """Scratch space for any thread. One that Ctrl-C has left in disorder is not used again."""

    def __init__(self, make: Callable[[], Tool]) -> None:
        self._make = make
        self._idle: list[Tool] = []

    @contextmanager
    def borrowed(self) -> Iterator[Tool]:
        try:
            tool = self._idle.pop()
        except IndexError:
            tool = self._make()
        yield tool
        self._idle.append(tool)


_LCS_MATRICES = Spares(LcsMatrix)  # for all calls: making one takes as long as a small matrix


class Tile(NamedTuple):
    """The `texts[start:stop]`, prepared."""

    texts: Column
    start: int
    stop: int
    tokens: TokenBatch
    words: TokenBatch | None = None
    """For chrF++, whose tokens are letters"""

    @property
    def size(self) -> int:
        return self.stop - self.start


class PairCounts(NamedTuple):
    hits: Floats  # [hypothesis, reference]
    in_reference: Floats  # [1, reference]
    in_summary: Floats  # [hypothesis, 1]

    def mirrored(self) -> "PairCounts":
        return PairCounts(self.hits.T, self.in_summary.T, self.in_reference.T)


class PairMetric:
    """It may be shared by threads."""

    has_symmetric_counts = True
    tile_texts = TILE_TEXTS
    fewest_tokens = 1  # that a text needs for a score above 0

    def __init__(self, family: Rouge | Chrf, name: str) -> None:
        self.family, self.name, self.jobs = family, name, family.jobs or available_cores()

    def prepare(self, packed: bytes, name_text: NameText) -> tuple[TokenBatch, TokenBatch | None]:
        raise NotImplementedError

    def counts(self, hypotheses: Tile, references: Tile) -> list[PairCounts]:
        """For each order of n-grams that the score rests on."""
        raise NotImplementedError

    def scores_of(self, counts: list[PairCounts]) -> Floats:
        raise NotImplementedError

    def scores(self, hypotheses: Tile, references: Tile) -> Floats:
        return self.scores_of(self.counts(hypotheses, references))

    def tiles(
        self, texts: Column, role: str, first: int = 0, jobs: int | None = None
    ) -> list[Tile]:
        """Those of the texts from `first` on. Messages call each a `role`, and count from 1."""

        def tile_of(packed: bytes, start: int) -> Tile:
            tokens, words = self.prepare(packed, lambda text: f"{role} {start + text + 1:,}")
            return Tile(texts, start, start + len(tokens), tokens, words)

        def tiles_from(start: int) -> list[Tile]:
            packed, at = pack_range(texts, start, min(len(texts), start + step)), 0
            tiles: list[Tile] = []
            while at < len(packed):
                end = packed.find(END, at + BLOCK_BYTES) + 1 or len(packed)
                tiles.append(tile_of(packed[at:end], tiles[-1].stop if tiles else start))
                at = end
            return tiles

        step = self.tile_texts
        found = run_all(tiles_from, range(first, len(texts), step), jobs or self.jobs, "reading")
        return [tile for tiles in found for tile in tiles]

    def count_short(self, tiles: list[Tile]) -> int:
        """The texts that score 0 even with themselves."""
        if self.fewest_tokens == 1:
            return sum(tile.tokens.empty_texts for tile in tiles)
        return sum(int((sizes_in(tile.tokens.cells) < self.fewest_tokens).sum()) for tile in tiles)

    def note_short(self, count: int) -> None:
        lack = "no words" if self.fewest_tokens == 1 else f"fewer than {self.fewest_tokens} words"
        message = f"texts with {lack}, which score 0 with any other: {count:,}"
        if self.family.analysis.tokenizer in ASCII_TOKENIZERS:
            message += ". This preset sees only a-z and 0-9; for others add --tokenizer unicode"
        if count:
            warn(message)


class RougeMetric(PairMetric):
    def __init__(self, family: Rouge, part: str) -> None:
        self.rules, self.part = family.rules, PARTS.index(part)
        (self.measure,) = self.rules.measures
        super().__init__(family, f"{self.measure.name}.{part}")
        self.has_symmetric_counts = not self.rules.need_sentences
        self.is_by_items = self.measure.kind == "N" and not self.rules.distinct
        self.is_by_lcs = self.measure.kind == "L"
        self.tile_texts = TILE_TEXTS if self.is_by_items or self.is_by_lcs else SLOW_TILE_TEXTS
        self.fewest_tokens = {"N": self.measure.size, "S": 2}.get(self.measure.kind, 1)
        self._analyzer = Analyzer(family.analysis)
        self._kernels = Spares(lambda: Kernels(self.rules))

    def prepare(self, packed: bytes, name_text: NameText) -> tuple[TokenBatch, None]:
        tokens = self._analyzer.analyze_packed(packed, self.rules.need_sentences)
        with self._kernels.borrowed() as kernels:
            kernels.check(tokens, name_text)
        for batch in filter(None, [tokens, tokens.uncut]):
            batch.packed = b""  # or a search would hold each text twice
        return tokens, None

    def counts(self, hypotheses: Tile, references: Tile) -> list[PairCounts]:
        rows, columns = hypotheses.tokens, references.tokens
        if self.is_by_items:
            return [_shared_grams(rows, columns, self.measure.size)]
        if self.is_by_lcs:
            return [self._common_subsequences(rows, columns)]
        with (
            self._kernels.borrowed() as kernels
        ):  # as one example, with many systems and references
            kernels.run(joined([rows, columns]), 1, len(rows), len(columns), str)
            counts = np.array(kernels.counts).reshape(len(rows), len(columns), 3)
        return [PairCounts(counts[:, :, 0], counts[:1, :, 1], counts[:, :1, 2])]

    def _common_subsequences(self, rows: TokenBatch, columns: TokenBatch) -> PairCounts:
        hits, sizes = np.zeros((len(rows), len(columns))), sizes_in(columns.cells)
        by_length = array("i", sizes.argsort().tolist())
        terms = max(rows.terms, columns.terms)
        with _LCS_MATRICES.borrowed() as kernel:
            kernel.count(rows.cells, columns.cells, by_length, rows is columns, terms, flat(hits))
        return PairCounts(hits, sizes[None], sizes_in(rows.cells)[:, None])

    def scores_of(self, counts: list[PairCounts]) -> Floats:
        scores, rules = np.empty(counts[0].hits.shape), self.rules
        how = self.part, self.measure.weight, rules.rouge155, rules.alpha, rules.damping
        hits, in_reference, in_summary = map(flat, counts[0])
        score_all_pairs(hits, in_reference, in_summary, *how, flat(scores))
        return scores


class ChrfMetric(PairMetric):
    def __init__(self, family: Chrf) -> None:
        super().__init__(family, family.columns[0])
        self._word_numbers: dict[str, int] = {}
        self._lock = threading.Lock()

    def prepare(self, packed: bytes, name_text: NameText) -> tuple[TokenBatch, TokenBatch | None]:
        words = [(text or "").split() for text in as_written(packed, self.family.analysis)]
        letters = letter_batch(words, name_text)
        with self._lock:
            return letters, word_batch(words, self._word_numbers) if self.name == "chrf++" else None

    def counts(self, hypotheses: Tile, references: Tile) -> list[PairCounts]:
        sides = [(hypotheses.tokens, references.tokens, LETTER_ORDERS)]
        if hypotheses.words and references.words:
            sides.append((hypotheses.words, references.words, WORD_ORDERS[self.name]))
        return [
            _shared_grams(rows, columns, order + 1)
            for rows, columns, orders in sides
            for order in range(orders)
        ]

    def scores_of(self, counts: list[PairCounts]) -> Floats:
        return chrf_of(counts)


def _shared_grams(rows: TokenBatch, columns: TokenBatch, order: int) -> PairCounts:
    numbers = GramNumbers(order)
    of_columns = numbers.items(columns.cells, True)
    of_rows = of_columns if rows is columns else numbers.items(rows.cells, False)
    hits = np.zeros((len(rows), len(columns)))
    count_shared_items(of_rows, of_columns, rows is columns, numbers.count, flat(hits))
    return PairCounts(hits, sizes_in(of_columns)[None], sizes_in(of_rows)[:, None])


def sizes_in(cells: "array[int]") -> Floats:
    """The number of tokens in each text."""
    values = np.frombuffer(cells, np.intc)
    starts = values[values[: values[0]]]
    return np.subtract(starts[1:], starts[:-1], dtype=float)


def flat(values: Any) -> Any:
    """As a kernel takes it. For an array that is contiguous, this is a view."""
    return np.ascontiguousarray(values).reshape(-1).data
