"""The extractive fragments of Grusky, Naaman and Artzi (2018): runs of words that were copied."""

from array import array

import cython

from rougekit.kernels import IntArray
from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Longs = cython.typedef(cython.longlong[::1])
else:
    from rougekit.kernels import Ints, Longs


@cython.final
@cython.cclass
class FragmentFinder:
    """One thread's scratch space."""

    first_of_term: Ints  # a position in the cells, or 0
    next_same: Ints
    text_end: Ints
    steps_left: cython.longlong

    def __init__(self) -> None:
        self.first_of_term = array("i")
        self.next_same = array("i")
        self.steps_left = STEPS_BETWEEN_CHECKS

    def find(
        self,
        cells: Ints,
        terms: cython.int,
        examples: cython.int,
        systems: cython.int,
        groups: Ints,
    ) -> IntArray:
        """For each pair, the sum of its fragments' lengths and that of their squares.

        Groups and pairs are those of `bags.BagCounter`. No fragment spans two texts of a group.
        """
        if len(self.first_of_term) < terms:
            self.first_of_term = array("i", [0]) * (2 * terms)
        if len(self.next_same) < len(cells):
            self.next_same = array("i", [0]) * (2 * len(cells))
            self.text_end = array("i", [0]) * (2 * len(cells))
        store = array("q", [0]) * (len(groups) * systems * examples)
        sums: Longs = store
        group: cython.int
        example: cython.int
        column: cython.int
        with cython.nogil:
            for group in range(len(groups) // 2):
                for example in range(examples):
                    for column in range(groups[2 * group + 1] - 1, groups[2 * group] - 1, -1):
                        self.link(cells, column * examples + example)
                    for column in range(systems):
                        pair: cython.Py_ssize_t = (group * systems + column) * examples + example
                        self.cover(cells, column * examples + example, sums, 2 * pair)
                    for column in range(groups[2 * group], groups[2 * group + 1]):
                        self.unlink(cells, column * examples + example)
        return store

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
    @cython.exceptval(check=False)
    def link(self, cells: Ints, text: cython.int) -> cython.void:
        end: cython.int = cells[cells[text + 1]]
        at: cython.int
        for at in range(end - 1, cells[cells[text]] - 1, -1):
            self.next_same[at] = self.first_of_term[cells[at]]
            self.first_of_term[cells[at]] = at
            self.text_end[at] = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unlink(self, cells: Ints, text: cython.int) -> cython.void:
        at: cython.int
        for at in range(cells[cells[text]], cells[cells[text + 1]]):
            self.first_of_term[cells[at]] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def cover(
        self, cells: Ints, summary: cython.int, sums: Longs, row: cython.Py_ssize_t
    ) -> cython.int:
        at: cython.int = cells[cells[summary]]
        end: cython.int = cells[cells[summary + 1]]
        while at < end:
            longest: cython.longlong = 0
            compared: cython.longlong = 0
            match: cython.int = self.first_of_term[cells[at]]
            while match:
                most: cython.int = min(end - at, self.text_end[match] - match)
                length: cython.int = 1
                while length < most and cells[at + length] == cells[match + length]:
                    length += 1
                longest = max(longest, length)
                compared += length
                # The published procedure looks for no match that starts inside the last one.
                resume: cython.int = match + length
                while 0 < match < resume:
                    match = self.next_same[match]
            sums[row] += longest
            sums[row + 1] += longest * longest
            at += max(1, longest)
            self.pace(compared)
        return 0
