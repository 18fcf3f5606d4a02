"""Turns each text into a set of numbered items, so that clipped matches become an intersection.

An item is an n-gram together with how often the text has had it before: the first "the", the
second "the". Two texts then share as many items as ROUGE-N counts hits.
"""

from array import array

import cython

from rougekit.kernels import IntArray

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
else:
    from rougekit.kernels import Ints

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ZERO = array("i", [0])


@cython.final
@cython.cclass
class GramNumbers:
    """Items are numbered from 1, and an n-gram has the number of its first occurrence."""

    count = cython.declare(cython.int, visibility="readonly")  # above every number so far
    order: cython.int
    slots: Ints
    shift: cython.int
    spellings: Ints  # the tokens of the n-grams; those that overlapped in a text overlap here
    spelled: cython.int
    ends: Ints  # by n-gram: where its spelling ends
    repeats: Ints  # by item: the next occurrence of its n-gram
    latest: Ints  # by n-gram: its last item in the current text

    def __init__(self, order: int) -> None:
        self.order = order
        self.count = 1
        self.shift = 64
        self.spelled = 0
        self.slots = self.spellings = self.ends = self.repeats = self.latest = ZERO * 0

    def items(self, cells: Ints, learn: cython.bint) -> IntArray:
        """Cells with one sentence of items for each text. Unless it may `learn`, new ones are 0."""
        texts: cython.int = cells[0] - 1
        tokens: cython.int = cells[cells[texts]] - cells[cells[0]]
        self.reserve(tokens if learn else 0)
        store = ZERO * (2 * texts + 2 + tokens)
        found: Ints = store
        grams: Ints = ZERO * tokens
        text: cython.int
        at: cython.int
        with cython.nogil:
            found[0] = texts + 1
            found[texts + 1] = 2 * texts + 2
            for text in range(texts):
                start: cython.int = cells[cells[text]]
                size: cython.int = max(0, cells[cells[text + 1]] - start - self.order + 1)
                first: cython.int = found[texts + 1 + text]
                for at in range(size):
                    grams[at] = self.gram_at(cells, start + at, grams[at - 1] if at else 0, learn)
                    found[first + at] = self.next_item(grams[at], learn)
                for at in range(size):
                    self.latest[grams[at]] = 0
                found[text + 1] = texts + 2 + text
                found[texts + 2 + text] = first + size
        return store

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gram_at(
        self, cells: Ints, start: cython.int, previous: cython.int, learn: cython.bint
    ) -> cython.int:
        slot: cython.Py_ssize_t = self.slot_of(cells, start)
        at: cython.int
        if learn and not self.slots[slot]:
            overlaps: cython.bint = previous != 0 and self.ends[previous] == self.spelled
            for at in range(self.order - 1 if overlaps else 0, self.order):
                self.spellings[self.spelled] = cells[start + at]
                self.spelled += 1
            self.ends[self.count] = self.spelled
            self.slots[slot] = self.count
            self.count += 1
        return self.slots[slot]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_item(self, gram: cython.int, learn: cython.bint) -> cython.int:
        before: cython.int = self.latest[gram]
        item: cython.int = self.repeats[before] if before else gram
        if learn and not item:
            item = self.repeats[before] = self.count
            self.count += 1
        self.latest[gram] = item or before
        return item

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_of(self, tokens: Ints, start: cython.int) -> cython.Py_ssize_t:
        """The slot that has the n-gram at `start`, or else the empty one where it belongs."""
        key: cython.ulonglong = 0
        at: cython.int
        for at in range(self.order):
            key = (((key ^ key >> 32) + tokens[start + at]) * SPREAD) & ALL_BITS
        slot: cython.Py_ssize_t = key >> self.shift
        while self.slots[slot]:
            known: cython.int = self.ends[self.slots[slot]] - self.order
            at = 0
            while at < self.order and self.spellings[known + at] == tokens[start + at]:
                at += 1
            if at == self.order:
                break
            slot = (slot + 1) & (len(self.slots) - 1)
        return slot

    @cython.cfunc
    def reserve(self, tokens: cython.Py_ssize_t) -> None:
        """Each token may bring a new item. The table stays at most half full."""
        size: cython.Py_ssize_t = self.count + tokens
        self.spellings = at_least(self.spellings, self.spelled + tokens * self.order)
        self.ends = at_least(self.ends, size)
        self.repeats = at_least(self.repeats, size)
        self.latest = at_least(self.latest, size)
        if len(self.slots) >= 2 * size:
            return
        bits = int(2 * size - 1).bit_length()
        self.slots = ZERO * 2**bits
        self.shift = 64 - bits
        gram: cython.int
        for gram in range(1, self.count):
            if self.ends[gram]:
                self.slots[self.slot_of(self.spellings, self.ends[gram] - self.order)] = gram


@cython.cfunc
def at_least(values: Ints, size: cython.Py_ssize_t) -> Ints:
    if len(values) >= size:
        return values
    larger: Ints = ZERO * max(size, len(values) * 3 // 2)
    larger[: len(values)] = values
    return larger
