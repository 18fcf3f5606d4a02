"""Clipped matches of n-grams and skip-bigrams, for each pair of a block."""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Longs = cython.typedef(cython.longlong[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Doubles, Ints, Longs

# What a sweep does with the tally of each word in reach
ADD = cython.declare(cython.int, 0)
TAKE = cython.declare(cython.int, 1)
CLEAR = cython.declare(cython.int, 2)

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


@cython.final
@cython.cclass
class NgramCounter:
    """One thread's scratch space. Positions run through the peer and on through the model."""

    counts: Doubles
    orders: Ints
    skips: Ints
    stride: cython.int
    peer_size: cython.int
    size: cython.int
    number_of_term: Ints
    words: Ints  # 0 for a word that only one side has, else 1 + its first position
    grams: Ints  # for the n-gram at each position: a number, or 0 if it cannot be shared
    live: Ints
    next_same: Ints
    first_in_model: Ints
    tally: Longs
    keys: Longs
    slots: Ints
    steps_left: cython.longlong

    def __init__(
        self, orders: list[tuple[int, int]], skips: list[tuple[int, int, int]], measures: int
    ) -> None:
        """`orders` holds (n, measure); `skips` holds (gap, spared, measure).

        A skip measure adds the unigrams of all but the last `spared` tokens, or none if that is
        negative. Each `measure` is a place among the `measures` of a pair's counts.
        """
        self.orders = array("i", [value for entry in sorted(orders) for value in entry])
        self.skips = array("i", [value for entry in sorted(skips) for value in entry])
        self.stride = 3 * measures
        self.number_of_term = array("i")
        self.words = array("i")
        self.steps_left = STEPS_BETWEEN_CHECKS

    def attach(self, counts: Doubles) -> None:
        self.counts = counts

    def count(
        self,
        cells: Ints,
        terms: cython.int,
        longest: cython.int,
        examples: cython.int,
        systems: cython.int,
        references: cython.int,
    ) -> None:
        """Write hits, model count and peer count into `counts[pair, measure]`."""
        counts: Doubles = self.counts
        self.reserve(terms, 2 * longest + 2)
        passes: cython.longlong = 4 + (self.orders[len(self.orders) - 2] if len(self.orders) else 0)
        pair: cython.Py_ssize_t
        with cython.nogil:
            for pair in range(systems * examples * references):
                peer: cython.int = pair // references
                model: cython.int = (systems + pair % references) * examples + peer % examples
                self.number(cells, peer, model)
                self.count_ngrams(counts, pair * self.stride)
                if len(self.skips):
                    self.count_skips(counts, pair * self.stride)
                self.pace(self.size * passes)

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
    def reserve(self, terms: cython.int, size: cython.int) -> None:
        if len(self.number_of_term) < terms:
            self.number_of_term = array("i", [0]) * (2 * terms)
        if len(self.words) < size:
            zeros = array("i", [0]) * (2 * size)
            self.words = zeros * 1
            self.grams = zeros * 1
            self.live = zeros * 1
            self.next_same = zeros * 1
            self.first_in_model = zeros * 1
            self.slots = zeros * 16
            self.tally = array("q", zeros)
            self.keys = array("q", zeros)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def number(self, cells: Ints, peer: cython.int, model: cython.int) -> cython.void:
        peer_start: cython.int = cells[cells[peer]]
        model_start: cython.int = cells[cells[model]]
        peer_size: cython.int = cells[cells[peer + 1]] - peer_start
        model_size: cython.int = cells[cells[model + 1]] - model_start
        self.peer_size = peer_size
        self.size = peer_size + model_size
        at: cython.Py_ssize_t
        for at in range(peer_size - 1, -1, -1):
            self.number_of_term[cells[peer_start + at]] = at + 1
            self.live[at + 1] = 0
        for at in range(model_size):
            word: cython.int = self.number_of_term[cells[model_start + at]]
            self.words[peer_size + at] = word
            self.live[word] = word
        for at in range(peer_size):
            self.words[at] = self.live[self.number_of_term[cells[peer_start + at]]]
        for at in range(peer_size):
            self.number_of_term[cells[peer_start + at]] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clipped(self, items: Ints, spared: cython.int) -> cython.int:
        """Match the two sides' items one to one, leaving out the last `spared` of each."""
        hits: cython.int = 0
        at: cython.Py_ssize_t
        for at in range(self.peer_size - spared):
            self.tally[items[at]] += 1
        self.tally[0] = 0
        for at in range(self.peer_size, self.size - spared):
            hits += self.tally[items[at]] > 0
            self.tally[items[at]] -= 1
        for at in range(self.peer_size + 1):
            self.tally[at] = 0
        return hits

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_ngrams(self, counts: Doubles, row: cython.Py_ssize_t) -> cython.void:
        order: cython.int = 1
        entry: cython.int
        at: cython.Py_ssize_t
        for at in range(self.size):
            self.grams[at] = self.words[at]
        for entry in range(len(self.orders) // 2):
            while order < self.orders[2 * entry]:
                self.lengthen(order)
                order += 1
            at = row + 3 * self.orders[2 * entry + 1]
            counts[at] = self.clipped(self.grams, order - 1)
            counts[at + 1] = max(0, self.size - self.peer_size - order + 1)
            counts[at + 2] = max(0, self.peer_size - order + 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lengthen(self, order: cython.int) -> cython.void:
        """Join each gram with the next: only two shared grams can make a shared one."""
        in_peer: cython.int = self.join(0, self.peer_size - order, 1)
        count: cython.int = self.join(self.peer_size, self.size - order, in_peer)
        bits: cython.int = 4
        while 1 << bits < 16 * in_peer:  # so sparse that the probing below hardly ever loops
            bits += 1
        at: cython.Py_ssize_t
        for at in range(1, count):
            key: cython.ulonglong = self.keys[at]
            slot: cython.Py_ssize_t = ((key * SPREAD) & ALL_BITS) >> (64 - bits)
            self.keys[0] = key  # entry 0 stands for an empty slot
            while self.keys[self.slots[slot]] != self.keys[at]:
                slot = (slot + 1) & ((1 << bits) - 1)
            known: cython.int = self.slots[slot]
            known |= at * ((known == 0) & (at < in_peer))
            self.slots[slot] = self.grams[self.live[at]] = known
            self.live[at] = slot
        for at in range(1, in_peer):
            self.slots[self.live[at]] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def join(self, start: cython.int, end: cython.int, count: cython.Py_ssize_t) -> cython.int:
        """List the joined grams of one side after the `count` entries so far."""
        at: cython.Py_ssize_t
        for at in range(start, end):
            first: cython.longlong = self.grams[at]
            second: cython.int = self.grams[at + 1]
            self.live[count] = at
            self.keys[count] = first << 32 | second
            self.grams[at] = 0
            count += (first != 0) & (second != 0)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def count_skips(self, counts: Doubles, row: cython.Py_ssize_t) -> cython.int:
        model_size: cython.int = self.size - self.peer_size
        self.link(0, self.peer_size)
        self.link(self.peer_size, self.size)
        hits: cython.longlong = 0
        entry: cython.int
        for entry in range(len(self.skips) // 3):
            reach: cython.int = min(self.skips[3 * entry], self.size) + 1
            if entry == 0 or self.skips[3 * entry] != self.skips[3 * entry - 3]:
                hits = self.skip_hits(reach)
            at: cython.Py_ssize_t = row + 3 * self.skips[3 * entry + 2]
            counts[at] = hits
            counts[at + 1] = pairs_within(model_size, reach)
            counts[at + 2] = pairs_within(self.peer_size, reach)
            spared: cython.int = self.skips[3 * entry + 1]
            if spared >= 0:
                counts[at] += self.clipped(self.words, spared)
                counts[at + 1] += max(0, model_size - spared)
                counts[at + 2] += max(0, self.peer_size - spared)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def link(self, start: cython.int, end: cython.int) -> cython.void:
        """Chain the positions of each word on one side. The model is linked last."""
        at: cython.Py_ssize_t
        for at in range(self.peer_size + 1):
            self.first_in_model[at] = end
        for at in range(end - 1, start - 1, -1):
            self.next_same[at] = self.first_in_model[self.words[at]]
            self.first_in_model[self.words[at]] = at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def skip_hits(self, reach: cython.int) -> cython.longlong:
        """For each shared word, match the words that follow it in the peer and in the model."""
        hits: cython.longlong = 0
        first: cython.int
        for first in range(self.peer_size):
            if self.words[first] == first + 1:
                self.sweep(first, self.peer_size, reach, ADD)
                self.tally[0] = 0
                hits += self.sweep(self.first_in_model[first + 1], self.size, reach, TAKE)
                self.sweep(first, self.peer_size, reach, CLEAR)
                self.pace(min(self.size, 64 * reach))
        return hits

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sweep(
        self, first: cython.int, end: cython.int, reach: cython.int, action: cython.int
    ) -> cython.longlong:
        """Visit each position once, knowing how many occurrences of one word have it in reach."""
        taken: cython.longlong = 0
        in_reach: cython.longlong = 1
        entering: cython.int = self.next_same[first]
        leaving: cython.int = first
        start: cython.int = first + 1
        at: cython.Py_ssize_t
        while start < end:
            stop: cython.int = min(entering + 1, leaving + reach + 1, end)
            for at in range(start, stop if in_reach else start):
                if action == ADD:
                    self.tally[self.words[at]] += in_reach
                elif action == TAKE:
                    matched: cython.longlong = min(self.tally[self.words[at]], in_reach)
                    self.tally[self.words[at]] -= matched
                    taken += matched
                else:
                    self.tally[self.words[at]] = 0
            start = stop
            if stop == end:
                break
            if stop == entering + 1:
                in_reach += 1
                entering = self.next_same[entering]
            else:
                in_reach -= 1
                leaving = self.next_same[leaving]
        return taken


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pairs_within(size: cython.longlong, reach: cython.longlong) -> cython.longlong:
    reach = min(reach, max(0, size - 1))
    return reach * size - reach * (reach + 1) // 2
