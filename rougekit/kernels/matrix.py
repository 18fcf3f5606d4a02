"""A text's sparse matrix of terms by sentences, and the products of its columns.

The matrix is a list of entries in the order of their sentences. Rows are numbered as their terms
first occur, so that no sum depends on the terms' own numbers.
"""

from array import array

import cython

from rougekit.kernels import DoubleArray, IntArray
from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Doubles, Ints

# The fields of an entry. EARLIER is the last entry of the same row before it, or -1.
TERM = cython.declare(cython.int, 0)
ROW = cython.declare(cython.int, 1)
SENTENCE = cython.declare(cython.int, 2)
COUNT = cython.declare(cython.int, 3)
EARLIER = cython.declare(cython.int, 4)
FIELDS = cython.declare(cython.int, 5)
MOST_STEPS = cython.declare(cython.longlong, STEPS_BETWEEN_CHECKS)


@cython.final
@cython.cclass
class EntryFinder:
    """For cells in which each sentence is a text."""

    cells: Ints
    latest: Ints  # by term: 1 + its last entry so far

    def __init__(self, cells: Ints, terms: cython.int) -> None:
        self.cells = cells
        self.latest = array("i", [0]) * terms

    def entries(self, first: cython.int, stop: cython.int) -> tuple[IntArray, int]:
        """The entries of the sentences `first:stop` with spare room after them, and their count."""
        cells: Ints = self.cells
        store = array("i", [0]) * (FIELDS * (cells[cells[stop]] - cells[cells[first]]))
        found: Ints = store
        count: cython.int = 0
        rows: cython.int = 0
        sentence: cython.int
        at: cython.Py_ssize_t
        for sentence in range(stop - first):
            own: cython.int = count  # the sentence's first entry
            for at in range(cells[cells[first + sentence]], cells[cells[first + sentence + 1]]):
                earlier: cython.int = self.latest[cells[at]] - 1
                if earlier >= own:
                    found[FIELDS * earlier + COUNT] += 1
                    continue
                found[FIELDS * count + TERM] = cells[at]
                found[FIELDS * count + ROW] = rows
                found[FIELDS * count + ROW] = found[
                    FIELDS * (count if earlier < 0 else earlier) + ROW
                ]
                found[FIELDS * count + SENTENCE] = sentence
                found[FIELDS * count + COUNT] = 1
                found[FIELDS * count + EARLIER] = earlier
                rows += earlier < 0
                count += 1
                self.latest[cells[at]] = count
        for at in range(count):
            self.latest[found[FIELDS * at + TERM]] = 0
        return store, count


def column_products(entries: Ints, weights: Doubles, size: cython.Py_ssize_t) -> DoubleArray:
    """[sentence, sentence] for a matrix that has these `weights` in its entries' places."""
    store = array("d", [0]) * (size * size)
    products: Doubles = store
    steps: cython.longlong = 0
    entry: cython.Py_ssize_t
    for entry in range(len(weights)):
        line: cython.Py_ssize_t = size * entries[FIELDS * entry + SENTENCE]
        other: cython.Py_ssize_t = entry
        while other >= 0:
            products[line + entries[FIELDS * other + SENTENCE]] += weights[entry] * weights[other]
            other = entries[FIELDS * other + EARLIER]
            steps += 1
        if steps > MOST_STEPS:
            steps = 0
            check_interrupt()
    for line in range(size):
        for other in range(line):
            products[size * other + line] = products[size * line + other]
    return store


def row_forms(
    entries: Ints, weights: Doubles, square: Doubles, size: cython.Py_ssize_t, rows: cython.int
) -> DoubleArray:
    """For each row r of the matrix, r·S·r, where S is a symmetric `square` of sentences."""
    store = array("d", [0]) * rows
    forms: Doubles = store
    steps: cython.longlong = 0
    entry: cython.Py_ssize_t
    for entry in range(len(weights)):
        sentence: cython.Py_ssize_t = entries[FIELDS * entry + SENTENCE]
        total: cython.double = weights[entry] * square[size * sentence + sentence]
        other: cython.Py_ssize_t = entries[FIELDS * entry + EARLIER]
        while other >= 0:
            total += (
                2 * weights[other] * square[size * sentence + entries[FIELDS * other + SENTENCE]]
            )
            other = entries[FIELDS * other + EARLIER]
            steps += 1
        forms[entries[FIELDS * entry + ROW]] += weights[entry] * total
        if steps > MOST_STEPS:
            steps = 0
            check_interrupt()
    return store
