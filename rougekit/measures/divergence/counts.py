"""What the kernels find in a block, as arrays for the formulas.

The *target* is what a summary is compared with: one source or reference, or several pooled. A
value for each pair of summary and target has the shape [target, system, example].
"""

import math
import threading
from array import array
from collections.abc import Callable, Collection
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.kernels import IntArray
from rougekit.kernels.bags import BagCounter
from rougekit.kernels.fragments import FragmentFinder
from rougekit.resampling import Floats
from rougekit.text.blocks import Block

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]
RowNumbers = NDArray[np.intp]
Shape = tuple[int, int, int]
Value = TypeVar("Value")


class Lazy(Generic[Value]):
    """As `cached_property`, which in Python 3.11 makes all threads wait for one lock."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type) -> Value:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


class BagKernels(threading.local):
    """Each thread has its own. An n-gram is left out if all its terms are `idle`."""

    def __init__(self, idle: Collection[int] = ()) -> None:
        flags = array("i", [0]) * (max(idle, default=-1) + 1)
        for term in idle:
            flags[term] = 1
        self.counter = BagCounter(flags)
        self.finder = FragmentFinder()


class Rows:
    """Counts in the summary and in the target, each row belonging to one pair."""

    def __init__(self, cells: IntArray, shape: Shape) -> None:
        pairs, in_summary, in_target, self._last = np.frombuffer(cells, np.int32).reshape(-1, 4).T
        self._pairs = pairs.astype(np.intp)
        self._shape = shape
        self.in_summary: Floats = in_summary.astype(float)
        self.in_target: Floats = in_target.astype(float)

    def by_row(self, values: Floats) -> Floats:
        """Give each row the value of its pair."""
        if values.shape != self._shape:
            values = np.broadcast_to(values, self._shape)
        return values.take(self._pairs)

    def _sums(self, pairs: RowNumbers, values: Floats | Mask) -> Floats:
        sums = np.bincount(pairs, values, math.prod(self._shape))
        return sums.reshape(self._shape).astype(float, copy=False)


class Bags(Rows):
    """All items of either text. Items with the same two counts share a row."""

    def total(self, values: Floats | Mask) -> Floats:
        """Sum over the items of each pair."""
        return self._sums(self._pairs, values * self._repeats)

    @Lazy
    def _repeats(self) -> Floats:
        return self._last.astype(float)

    @Lazy
    def summary_size(self) -> Floats:
        return self.total(self.in_summary)

    @Lazy
    def target_size(self) -> Floats:
        return self.total(self.in_target)

    @Lazy
    def summary_types(self) -> Floats:
        return self.total(self.in_summary > 0)

    @Lazy
    def target_types(self) -> Floats:
        return self.total(self.in_target > 0)

    @Lazy
    def shared_types(self) -> Floats:
        return self.total(self.in_summary * self.in_target > 0)

    @Lazy
    def summary_share(self) -> Floats:
        return self.in_summary / self.by_row(np.maximum(self.summary_size, 1))

    @Lazy
    def target_share(self) -> Floats:
        return self.in_target / self.by_row(np.maximum(self.target_size, 1))


class Words(Rows):
    """A row for each word of a summary and, apart from those, for each word of a target."""

    @property
    def terms(self) -> Numbers:
        return self._last

    def over_summary(self, values: Floats | Mask) -> Floats:
        rows = self._summary_rows
        return self._sums(self._pairs[rows], values[rows])[:, :-1]

    def over_target(self, values: Floats | Mask) -> Floats:
        return self._sums(self._pairs, values)[:, -1:]

    def of_targets(self, chosen: Mask) -> Mask:
        """Which rows are those of the targets that are `chosen` in [target, example]."""
        flags = np.zeros(self._shape, bool)
        flags[:, -1] = chosen
        return flags.reshape(-1)[self._pairs]

    @Lazy
    def _summary_rows(self) -> RowNumbers:
        return np.flatnonzero(self.in_summary)


class Fragments(NamedTuple):
    lengths: Floats
    squares: Floats


def ratio(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    quotients = np.full(np.broadcast(above, below).shape, otherwise)
    np.divide(above, below, out=quotients, where=below != 0)
    return quotients


def text_sizes(block: Block) -> tuple[Numbers, Mask]:
    """The tokens of each text and whether it is there at all, as [column, example]."""
    cells = np.frombuffer(block.batch.cells, np.int32)
    sentences = cells[: cells[0]]
    tokens = cells[sentences]
    shape = -1, block.stop - block.start
    return (tokens[1:] - tokens[:-1]).reshape(shape), (sentences[1:] > sentences[:-1]).reshape(
        shape
    )


class BlockCounts:
    """Runs each kernel on a block at most once, when a formula first asks for its result."""

    def __init__(self, block: Block, systems: int, pooled: bool, kernels: BagKernels) -> None:
        self._batch = block.batch
        self._kernels = kernels
        self.memo: dict[object, Any] = {}
        self._bags: dict[tuple[int, int], Bags] = {}
        sizes = text_sizes(block)[0]
        columns, examples = sizes.shape
        starts = range(systems, columns)
        groups = [(systems, columns)] if pooled else [(start, start + 1) for start in starts]
        self._groups = array("i", [bound for group in groups for bound in group])
        self._shape = len(groups), systems, examples
        self._most_tokens = int(sizes.sum(axis=0).max())
        by_target = sizes[systems:].reshape(len(groups), -1, examples)
        self.summary_tokens: Floats = sizes[None, :systems].astype(float)
        self.target_tokens: Floats = by_target.sum(axis=1, keepdims=True, dtype=float)
        self.target_texts: Floats = (by_target > 0).sum(axis=1, keepdims=True, dtype=float)

    def bags(self, order: int, window: int = 0) -> Bags:
        """Of n-grams or, with a window, of the edges between them."""
        if (order, window) not in self._bags:
            rows = self._counter(order, window).rows_of(self._groups, False)
            self._bags[order, window] = Bags(rows, self._shape)
        return self._bags[order, window]

    @Lazy
    def words(self) -> Words:
        targets, systems, examples = self._shape
        rows = self._counter(1, 0).rows_of(self._groups, True)
        return Words(rows, (targets, systems + 1, examples))

    @Lazy
    def fragments(self) -> Fragments:
        if (self.summary_tokens * self.target_tokens).max() > limits.FRAGMENT_WORD_PAIRS:
            raise RougekitError(
                "its summary's words times those of its source pass the limit of"
                f" {limits.FRAGMENT_WORD_PAIRS:,} for fragments; split it, or leave out extractive"
            )
        _, systems, examples = self._shape
        batch, finder = self._batch, self._kernels.finder
        sums = finder.find(batch.cells, batch.terms, examples, systems, self._groups)
        found = np.frombuffer(sums, np.int64).reshape(*self._shape, 2).astype(float)
        return Fragments(found[..., 0], found[..., 1])

    def _counter(self, order: int, window: int) -> BagCounter:
        if self._most_tokens * max(1, window) > limits.EXAMPLE_ITEMS:
            raise RougekitError(
                f"its texts together pass the limit of {limits.EXAMPLE_ITEMS:,} words or graph"
                " edges; split it, or score fewer systems at once"
            )
        _, systems, examples = self._shape
        batch, counter = self._batch, self._kernels.counter
        sizes = batch.terms, examples, systems, self._most_tokens
        counter.prepare(batch.cells, *sizes, order, window)
        return counter
