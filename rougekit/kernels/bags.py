"""Counts the items of summaries beside those of the texts that they are compared with.

An item is an n-gram, a whole sentence, or an edge between two n-grams that stand near each other.
Items are visited as they first occur in an example, so no result depends on the terms' numbers.
"""

from array import array

import cython

from rougekit.kernels import IntArray
from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Longs = cython.typedef(cython.longlong[::1])
else:
    from rougekit.kernels import Ints, Longs

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
HASH_STEPS = cython.declare(cython.longlong, 16)  # a look-up in a large table misses the cache
ZERO = array("i", [0])

WHOLE_SENTENCES = 0
"""In place of an n-gram's order"""


@cython.final
@cython.cclass
class ItemNumbers:
    """Numbers distinct keys from 0."""

    keys: Longs
    slots: Ints
    count: cython.int
    shift: cython.int
    mask: cython.Py_ssize_t

    def __init__(self, most: int) -> None:
        self.keys = array("q", [0]) * (most + 1)
        self.slots = ZERO * (2 << (most + most // 2).bit_length())

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self, most: cython.Py_ssize_t) -> cython.void:
        size: cython.Py_ssize_t = 2
        self.shift = 63
        while size < 3 * most:
            size *= 2
            self.shift -= 1
        self.mask = size - 1
        self.count = 0
        slot: cython.Py_ssize_t
        for slot in range(size):
            self.slots[slot] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def number(self, first: cython.longlong, second: cython.int) -> cython.int:
        key: cython.longlong = first << 32 | second
        bits: cython.ulonglong = key
        slot: cython.Py_ssize_t = ((bits * SPREAD) & ALL_BITS) >> self.shift
        while self.slots[slot]:
            if self.keys[self.slots[slot] - 1] == key:
                return self.slots[slot] - 1
            slot = (slot + 1) & self.mask
        self.keys[self.count] = key
        self.count += 1
        self.slots[slot] = self.count
        return self.count - 1


@cython.final
@cython.cclass
class BagCounter:
    """One thread's scratch space. A bag is a text's distinct items, with their counts.

    The summaries are compared with `groups` of columns, each a start and a stop, whose bags are
    pooled. A pair is numbered `(group * systems + system) * examples + example`.
    """

    cells: Ints
    examples: cython.int
    systems: cython.int
    columns: cython.int
    order: cython.int
    window: cython.int
    idle: Ints

    numbering: ItemNumbers
    grams: Ints
    gram_starts: Ints
    items: Ints
    counts: Ints
    bag_starts: Ints
    size: cython.int
    place_of_item: Ints  # 1 + where the item last stood in `items`

    pooled: Ints
    pooled_items: Ints
    pooled_size: cython.int
    tier_of_count: Ints  # the pooled items that have one count form a tier; tier 0 has count 0
    tier_counts: Ints
    tier_sizes: Ints
    tier_once: Ints
    tier_taken: Ints
    tiers: cython.int

    rows: Ints
    row_store: IntArray
    used: cython.Py_ssize_t
    steps_left: cython.longlong

    def __init__(self, idle: IntArray) -> None:
        """An n-gram is left out if `idle` is set for each of its terms."""
        self.idle = idle
        self.items = ZERO * 0
        self.pooled = ZERO * 0
        self.row_store = ZERO * 4096
        self.rows = self.row_store
        self.steps_left = STEPS_BETWEEN_CHECKS

    def prepare(
        self,
        cells: IntArray,
        terms: int,
        examples: int,
        systems: int,
        most_tokens: int,
        order: int,
        window: int,
    ) -> None:
        """`most_tokens` are in one example's texts together. With a `window`, items are edges."""
        self.cells = cells
        self.examples = examples
        self.systems = systems
        self.columns = (cells[0] - 1) // examples
        self.order = order
        self.window = window
        self.gram_starts = ZERO * (self.columns + 1)
        self.bag_starts = ZERO * (self.columns + 1)
        most = most_tokens * max(1, window) + 2
        if len(self.items) < most:
            self.reserve(most + most // 8)
        if len(self.pooled) < max(terms, most):
            self.pooled = ZERO * max(2 * terms, len(self.items))
            self.place_of_item = ZERO * len(self.pooled)

    def reserve(self, most: int) -> None:
        self.numbering = ItemNumbers(most)
        self.grams = ZERO * most
        self.items = ZERO * most
        self.counts = ZERO * most
        self.pooled_items = ZERO * most
        self.tier_of_count = ZERO * most
        most_tiers = int((2 * most) ** 0.5) + 2
        self.tier_counts = ZERO * most_tiers
        self.tier_sizes = ZERO * most_tiers
        self.tier_once = ZERO * most_tiers
        self.tier_taken = ZERO * most_tiers

    def rows_of(self, groups: Ints, by_term: cython.bint) -> IntArray:
        """Rows of four: a pair, a count in the summary, one in the group, and how many items so.

        `by_term`, which is for single words, the last is the word's term. A pair then has only the
        summary's words, and those of the group stand under one more system.
        """
        systems: cython.int = self.systems + by_term
        example: cython.int
        group: cython.int
        system: cython.int
        self.used = 0
        with cython.nogil:
            for example in range(self.examples):
                self.fill_bags(example)
                for group in range(len(groups) // 2):
                    self.pool(groups[2 * group], groups[2 * group + 1])
                    for system in range(systems):
                        pair: cython.int = (group * systems + system) * self.examples + example
                        if by_term:
                            self.write_terms(pair, system)
                        else:
                            self.write_tiers(pair, system)
                    self.drain()
                    self.pace(self.pooled_size + self.bag_starts[self.systems])
        return self.row_store[: self.used]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def pace(self, steps: cython.longlong) -> cython.int:
        """Count work, so as to heed Ctrl-C now and then."""
        self.steps_left -= steps
        if self.steps_left < 0:
            with cython.gil:
                self.steps_left = STEPS_BETWEEN_CHECKS
                check_interrupt()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def fill_bags(self, example: cython.int) -> cython.int:
        column: cython.int
        tokens: cython.int = 0
        for column in range(self.columns):
            text: cython.int = column * self.examples + example
            tokens += self.cells[self.cells[text + 1]] - self.cells[self.cells[text]]
            self.gram_starts[column + 1] = tokens
        length: cython.int
        for length in range(self.order):
            self.numbering.clear(tokens if length else 0)
            for column in range(self.columns):
                self.lengthen(column, column * self.examples + example, length)
            self.pace(HASH_STEPS * tokens)
        self.numbering.clear(tokens * self.window if self.order else tokens)
        self.size = 0
        for column in range(self.columns):
            if self.window:
                self.add_edges(column)
            elif self.order:
                self.add_grams(column, column * self.examples + example)
            else:
                self.add_sentences(column, column * self.examples + example)
            self.bag_starts[column + 1] = self.size
        at: cython.Py_ssize_t
        for at in range(self.size):
            self.place_of_item[self.items[at]] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lengthen(self, column: cython.int, text: cython.int, length: cython.int) -> cython.void:
        """A term numbers itself. A longer n-gram is a shorter one and a term."""
        start: cython.Py_ssize_t = self.gram_starts[column]
        stop: cython.Py_ssize_t = self.gram_starts[column + 1] - length
        offset: cython.Py_ssize_t = self.cells[self.cells[text]] - start + length
        at: cython.Py_ssize_t
        if length == 0:
            for at in range(start, stop):
                self.grams[at] = self.cells[at + offset]
        else:
            for at in range(start, stop):
                self.grams[at] = self.numbering.number(self.grams[at], self.cells[at + offset])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_grams(self, column: cython.int, text: cython.int) -> cython.void:
        start: cython.Py_ssize_t = self.gram_starts[column]
        stop: cython.Py_ssize_t = self.gram_starts[column + 1] - self.order + 1
        if len(self.idle):
            stop = self.drop_idle(start, text)
        first: cython.int = self.size
        size: cython.int = first
        at: cython.Py_ssize_t
        for at in range(start, stop):
            size = self.add(self.grams[at], first, size)
        self.size = size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_idle(self, start: cython.Py_ssize_t, text: cython.int) -> cython.Py_ssize_t:
        """Close up the text's other n-grams, and give their end."""
        first_token: cython.int = self.cells[self.cells[text]]
        stop: cython.Py_ssize_t = start
        idle_run: cython.int = 0
        at: cython.int
        for at in range(self.cells[self.cells[text + 1]] - first_token):
            term: cython.int = self.cells[first_token + at]
            idle_run = idle_run + 1 if term < len(self.idle) and self.idle[term] else 0
            if at >= self.order - 1 and idle_run < self.order:
                self.grams[stop] = self.grams[start + at + 1 - self.order]
                stop += 1
        return stop

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def add_edges(self, column: cython.int) -> cython.int:
        start: cython.Py_ssize_t = self.gram_starts[column]
        window: cython.int = self.window
        first: cython.int = self.size
        size: cython.int = first
        at: cython.Py_ssize_t
        before: cython.Py_ssize_t
        for at in range(start, self.gram_starts[column + 1] - self.order + 1):
            one: cython.int = self.grams[at]
            for before in range(max(start, at - window), at):
                other: cython.int = self.grams[before]
                edge: cython.int = self.numbering.number(min(one, other), max(one, other))
                size = self.add(edge, first, size)
            if not at & 0xFFF:
                self.pace(HASH_STEPS * 0x1000 * window)
        self.size = size
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_sentences(self, column: cython.int, text: cython.int) -> cython.void:
        sentence: cython.int
        at: cython.int
        for sentence in range(self.cells[text], self.cells[text + 1]):
            so_far: cython.int = -1
            for at in range(self.cells[sentence], self.cells[sentence + 1]):
                so_far = self.numbering.number(so_far + 1, self.cells[at])
            if so_far >= 0:
                self.size = self.add(so_far, self.bag_starts[column], self.size)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, item: cython.int, first: cython.int, size: cython.int) -> cython.int:
        """Add to the bag `first:size`, and give its new end. A branch would be mispredicted."""
        place: cython.int = self.place_of_item[item]
        new: cython.int = place <= first
        place += (size + 1 - place) & -new
        self.items[size] = item
        self.counts[size] = 0
        self.counts[place - 1] += 1
        self.place_of_item[item] = place
        return size + new

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def copies(self, item: cython.int) -> cython.int:
        """An edge runs both ways, and so counts twice, unless it joins an n-gram to itself."""
        if not self.window:
            return 1
        key: cython.longlong = self.numbering.keys[item]
        return 1 + (key >> 32 != key & 0x7FFFFFFF)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pool(self, start: cython.int, stop: cython.int) -> cython.void:
        size: cython.int = 0
        at: cython.Py_ssize_t
        for at in range(self.bag_starts[start], self.bag_starts[stop]):
            item: cython.int = self.items[at]
            self.pooled_items[size] = item
            size += self.pooled[item] == 0
            self.pooled[item] += self.counts[at]
        self.pooled_size = size
        self.tiers = 1
        for at in range(size):
            count: cython.int = self.pooled[self.pooled_items[at]]
            if not self.tier_of_count[count]:
                self.tier_of_count[count] = self.tiers
                self.tier_counts[self.tiers] = count
                self.tier_sizes[self.tiers] = 0
                self.tiers += 1
            self.tier_sizes[self.tier_of_count[count]] += self.copies(self.pooled_items[at])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drain(self) -> cython.void:
        at: cython.Py_ssize_t
        for at in range(self.pooled_size):
            self.pooled[self.pooled_items[at]] = 0
        for at in range(self.tiers):
            self.tier_of_count[self.tier_counts[at]] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_tiers(self, pair: cython.int, system: cython.int) -> cython.void:
        """Takes time for the summary's items and the group's tiers, not for the group's items."""
        at: cython.Py_ssize_t
        tier: cython.int
        for at in range(self.bag_starts[system], self.bag_starts[system + 1]):
            count: cython.int = self.pooled[self.items[at]]
            copies: cython.int = self.copies(self.items[at])
            tier = self.tier_of_count[count]
            if self.counts[at] == 1:
                self.tier_once[tier] += copies
            else:
                self.tier_taken[tier] += copies
                self.write(pair, self.counts[at], count, copies)
        for tier in range(self.tiers):
            once: cython.int = self.tier_once[tier]
            left: cython.int = self.tier_sizes[tier] - self.tier_taken[tier] - once
            if once:
                self.write(pair, 1, self.tier_counts[tier], once)
            if left > 0:
                self.write(pair, 0, self.tier_counts[tier], left)
            self.tier_once[tier] = self.tier_taken[tier] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_terms(self, pair: cython.int, system: cython.int) -> cython.void:
        at: cython.Py_ssize_t
        item: cython.int
        if system < self.systems:
            for at in range(self.bag_starts[system], self.bag_starts[system + 1]):
                item = self.items[at]
                self.write(pair, self.counts[at], self.pooled[item], item)
        else:
            for at in range(self.pooled_size):
                item = self.pooled_items[at]
                self.write(pair, 0, self.pooled[item], item)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def write(
        self, pair: cython.int, in_summary: cython.int, in_group: cython.int, last: cython.int
    ) -> cython.void:
        at: cython.Py_ssize_t = self.used
        if at == len(self.rows):
            with cython.gil:
                self.row_store = self.row_store * 2
                self.rows = self.row_store
        self.rows[at] = pair
        self.rows[at + 1] = in_summary
        self.rows[at + 2] = in_group
        self.rows[at + 3] = last
        self.used = at + 4
