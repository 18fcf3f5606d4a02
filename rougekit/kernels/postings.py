"""An inverted index that finds a query's best texts by ROUGE-N or ROUGE-L, exactly.

Each text is a set of items (see `items.py`), and all sets are sorted in one order, the rarest item
first. Where two texts share their second item, they can have only one hit more than either has
items left. As shares of the two texts, that bounds precision and recall, and hence the score.

A query goes through its items in that order. An item's postings list the texts that have it, by
the band of the text in which it lies, so the query reads only the bands that can still pass. A text
that it meets twice must pass three tests of rising cost: signatures, shared items, and the LCS.
"""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Longs = cython.typedef(cython.longlong[::1])
    Bits = cython.typedef(cython.ulonglong[::1])
    Bytes = cython.typedef(cython.uchar[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Bits, Bytes, Doubles, Ints, Longs

ZERO = array("i", [0])
NO_BITS = array("Q", [0])
ONE = cython.declare(cython.ulonglong, 1)
ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
TWOS = cython.declare(cython.ulonglong, 0x5555555555555555)
FOURS = cython.declare(cython.ulonglong, 0x3333333333333333)
EIGHTS = cython.declare(cython.ulonglong, 0x0F0F0F0F0F0F0F0F)
BYTE_ONES = cython.declare(cython.ulonglong, 0x0101010101010101)
STEPS = cython.declare(cython.longlong, STEPS_BETWEEN_CHECKS)

BANDS = cython.declare(cython.int, 16)
TEXT_BITS = cython.declare(cython.int, 24)  # a posting is a text's number, below its band's
SLACK = cython.declare(cython.double, 1e-4)  # more than any rounding of a score


@cython.final
@cython.cclass
class Postings:
    """The texts. Several threads may search them at once, but none while they change."""

    text_count = cython.declare(cython.int, visibility="readonly")
    posted = cython.declare(cython.int, visibility="readonly")  # the others cannot be found yet
    item_count: cython.int
    starts: Ints  # by text, in `items` and `tokens`
    items: Ints
    tokens: Ints  # for ROUGE-L
    sketches: Bits  # four for each text: its size, and a signature with a bit for each item

    frequencies: Ints  # by item, when they were last counted. They decide the order.
    postings: Ints
    used: cython.longlong
    lists: Longs  # three for each item: where its postings start and end, and their room ends
    keys: Longs

    def __init__(self) -> None:
        self.text_count = self.posted = self.item_count = self.used = 0
        self.starts = ZERO * 1
        self.items = self.tokens = self.frequencies = self.postings = ZERO * 0
        self.sketches = NO_BITS * 0
        self.lists = self.keys = array("q")

    @property
    def size(self) -> int:
        """The items of all texts"""
        return self.starts[self.text_count]

    def add(self, items: Ints, item_count: cython.int, tokens: "Ints | None") -> None:
        """Store texts from their cells of items, and for ROUGE-L those of tokens."""
        texts: cython.int = items[0] - 1
        first: cython.int = items[items[0]]
        size: cython.int = items[items[texts]] - first
        start: cython.int = self.starts[self.text_count]
        self.item_count = item_count
        self.starts = at_least(self.starts, self.text_count + texts + 1)
        self.items = at_least(self.items, start + size)
        self.items[start : start + size] = items[first : first + size]
        if tokens is not None:
            self.tokens = at_least(self.tokens, start + size)
            cells: Ints = tokens
            self.tokens[start : start + size] = cells[cells[cells[0]] : cells[cells[texts]]]
        if len(self.sketches) < 4 * len(self.starts):
            sketches: Bits = NO_BITS * (4 * len(self.starts))
            sketches[: len(self.sketches)] = self.sketches
            self.sketches = sketches
        text: cython.int
        for text in range(texts):
            end: cython.int = items[items[text + 1]]
            if len(self.keys) < end - items[items[text]]:
                self.keys = array("q", [0]) * (2 * (end - items[items[text]]))
            sketch(items, items[items[text]], end, self.sketches, 4 * self.text_count)
            self.text_count += 1
            self.starts[self.text_count] = start + end - first

    def post(self, reorder: cython.bint) -> None:
        """Make the new texts findable. To `reorder` is to count the items anew, and post all."""
        item: cython.Py_ssize_t
        at: cython.Py_ssize_t
        if reorder:
            self.frequencies = ZERO * self.item_count
            self.lists = array("q", [0]) * (3 * self.item_count)
            self.posted = self.used = 0
            for at in range(self.starts[self.text_count]):
                self.frequencies[self.items[at]] += 1
            for item in range(self.item_count):
                self.lists[3 * item] = self.lists[3 * item + 1] = self.used
                self.used += self.frequencies[item] + self.frequencies[item] // 2
                self.lists[3 * item + 2] = self.used
            self.postings = at_least(self.postings, self.used)
        self.frequencies = at_least(self.frequencies, self.item_count)
        if len(self.lists) < 3 * len(self.frequencies):
            lists: Longs = array("q", [0]) * (3 * len(self.frequencies))
            lists[: len(self.lists)] = self.lists
            self.lists = lists
        text: cython.int
        band: cython.int
        for text in range(self.posted, self.text_count):
            self.sort(self.items, self.starts[text], self.starts[text + 1], self.keys)
        for band in range(BANDS):  # in this order, hardly a posting has to move
            for text in range(self.posted, self.text_count):
                start: cython.int = self.starts[text]
                size: cython.int = self.starts[text + 1] - start
                for at in range(band_start(band, size), band_start(band + 1, size)):
                    self.insert(self.items[start + at], band, text)
        self.posted = self.text_count

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def insert(self, item: cython.Py_ssize_t, band: cython.int, text: cython.int) -> cython.int:
        """Each later band makes room by moving its first posting to its end."""
        if self.lists[3 * item + 1] == self.lists[3 * item + 2]:
            self.move_to_end(item)
        hole: cython.longlong = self.lists[3 * item + 1]
        self.lists[3 * item + 1] += 1
        while hole > self.lists[3 * item] and self.postings[hole - 1] >> TEXT_BITS > band:
            low: cython.longlong = self.lists[3 * item]
            high: cython.longlong = hole - 1
            while low < high:
                middle: cython.longlong = (low + high) // 2
                if self.postings[middle] >> TEXT_BITS < self.postings[high] >> TEXT_BITS:
                    low = middle + 1
                else:
                    high = middle
            self.postings[hole] = self.postings[low]
            hole = low
        self.postings[hole] = band << TEXT_BITS | text
        return 0

    @cython.cfunc
    def move_to_end(self, item: cython.Py_ssize_t) -> None:
        """Give an item's postings twice their room."""
        start: cython.longlong = self.lists[3 * item]
        size: cython.longlong = self.lists[3 * item + 1] - start
        if len(self.postings) < self.used + 2 * size + 1:
            self.postings = at_least(self.postings, self.used + 2 * size + 1)
        at: cython.longlong
        for at in range(size):
            self.postings[self.used + at] = self.postings[start + at]
        self.lists[3 * item] = self.used
        self.lists[3 * item + 1] = self.used + size
        self.used += 2 * size + 1
        self.lists[3 * item + 2] = self.used

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def sort(self, items: Ints, start: cython.int, end: cython.int, keys: Longs) -> cython.void:
        """Put the rarest item first, by Shell's method."""
        at: cython.Py_ssize_t
        for at in range(end - start):
            frequency: cython.longlong = self.frequencies[items[start + at]]
            keys[at] = frequency << 32 | items[start + at]
        gap: cython.Py_ssize_t = 1
        while 9 * gap < end - start:
            gap = 3 * gap + 1
        while gap:
            for at in range(gap, end - start):
                key: cython.longlong = keys[at]
                place: cython.Py_ssize_t = at
                while place >= gap and keys[place - gap] > key:
                    keys[place] = keys[place - gap]
                    place -= gap
                keys[place] = key
            gap //= 3
        for at in range(end - start):
            items[start + at] = keys[at] & 0x7FFFFFFF


@cython.final
@cython.cclass
class Searcher:
    """One thread's scratch space."""

    pool: Postings
    part: cython.int
    alpha: cython.double
    damping: cython.double
    rouge155: cython.bint
    has_order: cython.bint  # the hits are the LCS, and not all shared items

    is_in_query: Bytes  # by item
    stamps: Bytes  # by text: a byte of the last query that met it. A stale one only costs a test.
    tested_by: Longs  # by text: the last query that counted its hits
    queries: cython.longlong
    sketch: Bits
    keys: Longs
    masks: Bits  # by term
    carries: Bits
    steps: cython.longlong

    # Of the current query
    tokens: Ints
    first_token: cython.int
    size: cython.int
    floor: cython.double
    bar: cython.double  # what a text must reach, less the slack
    texts: Ints
    scores: Doubles
    first_result: cython.Py_ssize_t
    last_result: cython.Py_ssize_t

    def __init__(
        self, pool: Postings, part: int, rouge155: bool, alpha: float, damping: float
    ) -> None:
        """`part` is 0 for recall, 1 for precision and 2 for F. A query is the summary."""
        self.pool = pool
        self.part = part
        self.alpha = alpha if part == 2 else part
        self.damping = damping
        self.rouge155 = rouge155
        self.is_in_query = self.stamps = bytearray()
        self.tested_by = self.keys = array("q")
        self.masks = self.carries = NO_BITS * 0
        self.sketch = NO_BITS * 4
        self.queries = 0

    def search(
        self,
        items: Ints,
        tokens: "Ints | None",
        terms: cython.int,
        first: cython.int,
        end: cython.int,
        floor: cython.double,
        texts: Ints,
        scores: Doubles,
    ) -> int:
        """For the queries `first:end`, list the best texts that score above the `floor`.

        `texts[query, rank]` starts as -1, and `scores` as the floor. Among equals the earlier text
        is the better. The queries' items get sorted. It gives a measure of the work that it took.
        """
        top: cython.int = len(texts) // (items[0] - 1)
        self.reserve(terms, len(items))
        self.has_order = tokens is not None
        if tokens is not None:
            self.tokens = tokens
        self.texts, self.scores, self.floor, self.steps = texts, scores, floor, 0
        work: cython.longlong = 0
        query: cython.Py_ssize_t
        with cython.nogil:
            for query in range(first, end):
                self.first_result, self.last_result = query * top, query * top + top - 1
                if self.has_order:
                    self.first_token = self.tokens[self.tokens[query]]
                work += self.walk(items, items[items[query]], items[items[query + 1]])
        return work

    @cython.cfunc
    def reserve(self, terms: cython.int, size: cython.int) -> None:
        if len(self.is_in_query) < self.pool.item_count:
            self.is_in_query = bytearray(2 * self.pool.item_count)
        if len(self.stamps) < self.pool.posted:
            self.stamps = bytearray(2 * self.pool.posted)
            self.tested_by = array("q", [0]) * (2 * self.pool.posted)
        if len(self.masks) < terms:
            self.masks = NO_BITS * (2 * terms)
        if len(self.keys) < size:
            self.keys = array("q", [0]) * (2 * size)
        if len(self.carries) < len(self.pool.keys):
            self.carries = NO_BITS * len(self.pool.keys)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(self, items: Ints, start: cython.int, end: cython.int) -> cython.longlong:
        """Go through one query's postings, and give how many were read."""
        self.size = end - start
        self.bar = self.floor - SLACK
        self.queries += 1
        self.pool.sort(items, start, end, self.keys)
        sketch(items, start, end, self.sketch, 0)
        read: cython.longlong = 0
        bands: cython.int = BANDS
        at: cython.Py_ssize_t
        for at in range(start, end):
            self.is_in_query[items[at]] = 1
        for at in range(start, end):
            most: cython.int = min(end - at + 1, self.size)
            while bands and not self.may_reach_in(bands - 1, most):
                bands -= 1
            read += self.read_postings(items[at], bands, most)
        for at in range(start, end):
            self.is_in_query[items[at]] = 0
        return read

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def read_postings(
        self, item: cython.Py_ssize_t, bands: cython.int, most: cython.int
    ) -> cython.longlong:
        """Meet the texts that have the item in their first `bands`, with at `most` so many hits."""
        is_one_enough: cython.bint = self.may_reach(1, self.size, 1)
        stamp: cython.uchar = self.queries & 0xFF
        limit: cython.int = bands << TEXT_BITS
        start: cython.longlong = self.pool.lists[3 * item]
        end: cython.longlong = self.pool.lists[3 * item + 1]
        at: cython.longlong = start
        while at < end and self.pool.postings[at] < limit:
            text: cython.Py_ssize_t = self.pool.postings[at] & ((1 << TEXT_BITS) - 1)
            if self.stamps[text] == stamp or is_one_enough:
                self.test(text, most)
            self.stamps[text] = stamp
            at += 1
        self.pace(at - start)
        return at - start

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def may_reach_in(self, band: cython.int, hits: cython.double) -> cython.bint:
        """With so many hits, the best text in a band is the shortest that has room for them."""
        return self.may_reach(hits, self.size, hits * BANDS / (BANDS - band))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def may_reach(
        self, hits: cython.double, query_size: cython.double, text_size: cython.double
    ) -> cython.bint:
        return hits >= self.bar * (self.alpha * query_size + (1 - self.alpha) * text_size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def test(self, text: cython.Py_ssize_t, most: cython.int) -> cython.int:
        size: cython.int = self.pool.sketches[4 * text]
        unshared: cython.int = count_bits(
            self.pool.sketches[4 * text + 1] ^ self.sketch[1],
            self.pool.sketches[4 * text + 2] ^ self.sketch[2],
            self.pool.sketches[4 * text + 3] ^ self.sketch[3],
        )
        most = min(most, size, (self.size + size - unshared) >> 1)
        if not self.may_reach(most, self.size, size) or self.tested_by[text] == self.queries:
            return 0
        self.tested_by[text] = self.queries
        start: cython.int = self.pool.starts[text]
        hits: cython.int = 0
        at: cython.Py_ssize_t
        for at in range(start, start + size):
            hits += self.is_in_query[self.pool.items[at]]
        if self.has_order and self.may_reach(hits, self.size, size):
            hits = self.common_length(start, size)
        if self.may_reach(hits, self.size, size):
            self.rank(text, self.score(hits, size))
        return self.pace(size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def common_length(self, start: cython.int, size: cython.int) -> cython.int:
        """The LCS of the query and a text, by 64 of the query's tokens at a time."""
        length: cython.int = 0
        word: cython.int
        at: cython.Py_ssize_t
        for word in range((self.size + 63) // 64):
            first: cython.int = self.first_token + 64 * word
            width: cython.int = min(64, self.size - 64 * word)
            for at in range(width):
                self.masks[self.tokens[first + at]] |= ONE << at
            row: cython.ulonglong = ALL_BITS
            for at in range(size):
                matched: cython.ulonglong = row & self.masks[self.pool.tokens[start + at]]
                carry: cython.ulonglong = self.carries[at] if word else 0
                total: cython.ulonglong = (row + carry + matched) & ALL_BITS
                self.carries[at] = (matched | (row & (total ^ ALL_BITS))) >> 63
                row = total | (row ^ matched)
            for at in range(width):
                self.masks[self.tokens[first + at]] = 0
            length += count_bits(row ^ ALL_BITS, 0, 0)
            self.pace(size)
        return length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def score(self, hits: cython.double, size: cython.int) -> cython.double:
        """By the very operations of `combine.py`, so that a tie with the floor falls as there."""
        recall: cython.double = self.rounded(hits / size)
        precision: cython.double = self.rounded(hits / self.size)
        if self.part < 2:
            return precision if self.part else recall
        mean: cython.double = (1 - self.alpha) * precision + self.alpha * recall + self.damping
        return self.rounded(precision * recall / mean if mean else 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def rounded(self, value: cython.double) -> cython.double:
        if self.rouge155:
            with cython.gil:
                return round(value, 5)
        return value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, text: cython.int, score: cython.double) -> cython.void:
        """Put the text among the results, if it beats one."""
        at: cython.Py_ssize_t = self.last_result
        while at >= self.first_result and (
            score > self.scores[at] or (score == self.scores[at] and text < self.texts[at])
        ):
            if at < self.last_result:
                self.texts[at + 1], self.scores[at + 1] = self.texts[at], self.scores[at]
            self.texts[at], self.scores[at] = text, score
            at -= 1
        self.bar = self.scores[self.last_result] - SLACK

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def pace(self, steps: cython.longlong) -> cython.int:
        """Count work, so as to heed Ctrl-C now and then."""
        self.steps += steps
        if self.steps > STEPS:
            with cython.gil:
                self.steps = 0
                check_interrupt()
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def band_start(band: cython.int, size: cython.int) -> cython.int:
    """From here on, one more than the items left is at most (BANDS - band) / BANDS of the text."""
    return min(size, (band * size + BANDS - 1) // BANDS + 1) if band else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sketch(
    items: Ints, start: cython.int, end: cython.int, sketches: Bits, place: cython.Py_ssize_t
) -> cython.void:
    """Each bit in which two signatures differ stands for an item that only one text has."""
    sketches[place] = end - start
    sketches[place + 1] = sketches[place + 2] = sketches[place + 3] = 0
    at: cython.Py_ssize_t
    for at in range(start, end):
        bit: cython.ulonglong = (((items[at] * SPREAD) & ALL_BITS) >> 32) * 192 >> 32
        sketches[place + 1 + (bit >> 6)] |= ONE << (bit & 63)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_bits(
    first: cython.ulonglong, second: cython.ulonglong, third: cython.ulonglong
) -> cython.int:
    """Sums by 4, 8 and 64 bits; not every processor has an instruction for this."""
    fours: cython.ulonglong = by_fours(first) + by_fours(second) + by_fours(third)
    eights: cython.ulonglong = (fours & EIGHTS) + (fours >> 4 & EIGHTS)
    return ((eights * BYTE_ONES) & ALL_BITS) >> 56


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def by_fours(bits: cython.ulonglong) -> cython.ulonglong:
    bits -= bits >> 1 & TWOS
    return (bits & FOURS) + (bits >> 2 & FOURS)


@cython.cfunc
def at_least(values: Ints, size: cython.Py_ssize_t) -> Ints:
    if len(values) >= size:
        return values
    larger: Ints = ZERO * max(size, len(values) * 3 // 2)
    larger[: len(values)] = values
    return larger
