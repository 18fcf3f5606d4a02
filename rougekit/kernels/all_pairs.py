"""The hits of each text of one list, the rows, with each text of another, the columns.

Both kinds are symmetric, so a list with itself takes half the work.
"""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Bits = cython.typedef(cython.ulonglong[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Bits, Doubles, Ints

ZERO = array("i", [0])
NO_BITS = array("Q", [0])
ONE = cython.declare(cython.ulonglong, 1)
ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
TWOS = cython.declare(cython.ulonglong, 0x5555555555555555)
FOURS = cython.declare(cython.ulonglong, 0x3333333333333333)
EIGHTS = cython.declare(cython.ulonglong, 0x0F0F0F0F0F0F0F0F)
STEPS = cython.declare(cython.longlong, STEPS_BETWEEN_CHECKS)


def count_shared_items(
    rows: Ints, columns: Ints, are_same: cython.bint, items: cython.int, hits: Doubles
) -> None:
    """Fill the zeroed `hits[row, column]` from cells of items, whose numbers are below `items`."""
    height: cython.int = rows[0] - 1
    width: cython.int = columns[0] - 1
    starts: Ints = ZERO * (items + 1)
    ends: Ints = ZERO * items
    holders: Ints = ZERO * len(columns)  # by item, the columns that have it
    listed: cython.int = 0
    row: cython.Py_ssize_t
    at: cython.Py_ssize_t
    holder: cython.Py_ssize_t
    with cython.nogil:
        for at in range(columns[columns[0]], columns[columns[width]]):
            starts[columns[at] + 1] += 1
        for at in range(items):
            ends[at] = starts[at]
            starts[at + 1] += starts[at]
        for row in range(height):
            while listed < (row + 1 if are_same else width):
                for at in range(columns[columns[listed]], columns[columns[listed + 1]]):
                    holders[ends[columns[at]]] = listed
                    ends[columns[at]] += 1
                listed += 1
            for at in range(rows[rows[row]], rows[rows[row + 1]]):
                for holder in range(starts[rows[at]], ends[rows[at]]):
                    hits[row * width + holders[holder]] += 1
            for at in range(row if are_same else 0):
                hits[at * width + row] = hits[row * width + at]


@cython.final
@cython.cclass
class LcsMatrix:
    """One thread's scratch space for the bit-parallel LCS of one row with 16 columns at once.

    The columns lie side by side in lanes, so the innermost loop has no branch and the compiler
    turns it into vector instructions. A word holds 63 tokens of a column, and then its carry.
    """

    slot_of_term: Ints  # where the term's masks start, or 0 if no lane has it
    masks: Bits  # by slot and lane: where the lane's current 63 tokens have the term
    carries: Bits  # by token of the rows and lane

    def __init__(self) -> None:
        self.slot_of_term = ZERO * 0
        self.masks = NO_BITS * (16 * (16 * 63 + 1))
        self.carries = NO_BITS * 0

    def count(
        self,
        rows: Ints,
        columns: Ints,
        by_length: Ints,
        are_same: cython.bint,
        terms: cython.int,
        hits: Doubles,
    ) -> None:
        """Fill the zeroed `hits[row, column]`. `by_length` has the columns, the shortest first."""
        height: cython.int = rows[0] - 1
        width: cython.int = len(by_length)
        if len(self.slot_of_term) < terms:
            self.slot_of_term = ZERO * (2 * terms)
        if (
            width
            and size_of(columns, by_length[width - 1]) > 63
            and len(self.carries) < 16 * len(rows)
        ):
            self.carries = NO_BITS * (16 * len(rows))
        steps: cython.longlong = 0
        first: cython.int
        word: cython.int
        at: cython.int
        lane: cython.int
        lengths: Ints = ZERO * 16
        with cython.nogil:
            for first in range(0, width, 16):
                lanes: cython.int = min(16, width - first)
                words: cython.int = (size_of(columns, by_length[first + lanes - 1]) + 62) // 63
                for word in range(words):
                    self.set_masks(columns, by_length, first, lanes, word, ONE)
                    for at in range(first if are_same else 0, height):
                        row: cython.Py_ssize_t = by_length[at] if are_same else at
                        if words == 1:  # each of these calls is compiled for its own case
                            self.run(rows, row, False, False, lengths)
                        elif word == words - 1:
                            self.run(rows, row, True, False, lengths)
                        else:
                            self.run(rows, row, word > 0, True, lengths)
                        for lane in range(lanes):
                            column: cython.Py_ssize_t = by_length[first + lane]
                            hits[row * width + column] += lengths[lane]
                            if are_same and at >= first + lanes:
                                hits[column * width + row] += lengths[lane]
                    self.set_masks(columns, by_length, first, lanes, word, 0)
                    steps += 16 * len(rows)
                    if steps > STEPS:
                        steps = 0
                        with cython.gil:
                            check_interrupt()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def set_masks(
        self,
        columns: Ints,
        by_length: Ints,
        first: cython.int,
        lanes: cython.int,
        word: cython.int,
        on: cython.ulonglong,
    ) -> cython.void:
        used: cython.int = 0
        lane: cython.int
        bit: cython.int
        at: cython.int
        for lane in range(lanes):
            column: cython.int = by_length[first + lane]
            start: cython.int = columns[columns[column]] + 63 * word
            for bit in range(min(63, size_of(columns, column) - 63 * word)):
                term: cython.int = columns[start + bit]
                if not on:
                    self.slot_of_term[term] = 0
                    continue
                if not self.slot_of_term[term]:
                    used += 16
                    self.slot_of_term[term] = used
                    for at in range(used, used + 16):
                        self.masks[at] = 0
                self.masks[self.slot_of_term[term] + lane] |= ONE << bit

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def run(
        self,
        rows: Ints,
        row: cython.Py_ssize_t,
        takes_carries: cython.bint,
        leaves_carries: cython.bint,
        lengths: Ints,
    ) -> cython.void:
        """Set `lengths` to how much of each lane's LCS lies in the current word."""
        state = cython.declare(cython.ulonglong[16])  # type: ignore[misc, valid-type]
        low_bits: cython.ulonglong = ALL_BITS >> 1
        lane: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for lane in range(16):
            state[lane] = low_bits
        for at in range(rows[rows[row]], rows[rows[row + 1]]):
            slot: cython.Py_ssize_t = self.slot_of_term[rows[at]]
            for lane in range(16):
                matched: cython.ulonglong = state[lane] & self.masks[slot + lane]
                total: cython.ulonglong = state[lane] + matched
                if takes_carries:
                    total += self.carries[16 * at + lane]
                state[lane] = total | (state[lane] ^ matched)
                if leaves_carries:
                    self.carries[16 * at + lane] = total >> 63
                    state[lane] &= low_bits
        for lane in range(16):
            lengths[lane] = count_bits(~state[lane] & low_bits)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def size_of(cells: Ints, text: cython.int) -> cython.int:
    return cells[cells[text + 1]] - cells[cells[text]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_bits(bits: cython.ulonglong) -> cython.int:
    """Sums by 2, 4 and 8 bits; not every processor has an instruction for this."""
    bits -= bits >> 1 & TWOS
    bits = (bits & FOURS) + (bits >> 2 & FOURS)
    bits = (bits + (bits >> 4)) & EIGHTS
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F
