"""Bootstrap draws. Each resample has a seed of its own, so threads can share them out freely."""

from array import array

import cython

from rougekit.kernels import DoubleArray

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Doubles = cython.typedef(cython.double[::1])
    Bytes = cython.typedef(cython.uchar[::1])
else:
    from rougekit.kernels import Bytes, Doubles, Ints

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
LOW_48 = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFF)
LOW_32 = cython.declare(cython.ulonglong, 0xFFFFFFFF)
DRAND48_FACTOR = cython.declare(cython.ulonglong, 0x5DEECE66D)
SPLITMIX_STEP = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
SPLITMIX_FIRST = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
SPLITMIX_SECOND = cython.declare(cython.ulonglong, 0x94D049BB133111EB)


def drand48_sums(
    rows: Doubles, size: cython.Py_ssize_t, first: cython.int, last: cython.int
) -> DoubleArray:
    """Sum `size` rows drawn as ROUGE-1.5.5 draws them, for each resample in `first:last`."""
    width: cython.Py_ssize_t = len(rows) // size
    store = array("d", [0]) * ((last - first) * width)
    sums: Doubles = store
    drawn: Ints = array("i", [0]) * size
    resample: cython.Py_ssize_t
    draw: cython.Py_ssize_t
    column: cython.Py_ssize_t
    with cython.nogil:
        for resample in range(first, last):
            state: cython.ulonglong = resample << 16 | 0x330E
            for draw in range(size):
                state = (state * DRAND48_FACTOR + 0xB) & LOW_48
                unit: cython.double = cython.cast(cython.longlong, state) / 281474976710656.0
                drawn[draw] = cython.cast(cython.int, unit * size)
            out: cython.Py_ssize_t = (resample - first) * width
            # Four rows at a time saves loads and stores; the order of additions is unchanged.
            for draw in range(0, size - 3, 4):
                a: cython.Py_ssize_t = drawn[draw] * width
                b: cython.Py_ssize_t = drawn[draw + 1] * width
                c: cython.Py_ssize_t = drawn[draw + 2] * width
                d: cython.Py_ssize_t = drawn[draw + 3] * width
                for column in range(width):
                    partial: cython.double = sums[out + column] + rows[a + column]
                    partial = partial + rows[b + column] + rows[c + column]
                    sums[out + column] = partial + rows[d + column]
            for draw in range(size - size % 4, size):
                for column in range(width):
                    sums[out + column] += rows[drawn[draw] * width + column]
    return store


def sorted_column(
    rows: Doubles, column: cython.Py_ssize_t, width: cython.Py_ssize_t, divisor: cython.double
) -> DoubleArray:
    """Each value is divided. Five times as fast as `sorted`: it merges from both ends at once,
    and has no branch to mispredict."""
    count: cython.Py_ssize_t = len(rows) // width
    size: cython.Py_ssize_t = 1 << int(count - 1).bit_length()
    store = array("d", [float("inf")]) * (2 * size)
    values: Doubles = store
    source: cython.Py_ssize_t = 0  # the half that the last pass wrote
    run: cython.Py_ssize_t = 1
    pair: cython.Py_ssize_t
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(count):
            values[at] = rows[at * width + column] / divisor
        while run < size:
            for pair in range(size // (2 * run)):
                out: cython.Py_ssize_t = size - source + 2 * run * pair
                left: cython.Py_ssize_t = source + 2 * run * pair
                right: cython.Py_ssize_t = left + run
                last_left: cython.Py_ssize_t = right - 1
                last_right: cython.Py_ssize_t = right + run - 1
                for at in range(run):
                    is_right: cython.bint = values[right] < values[left]
                    values[out + at] = min(values[left], values[right])
                    left, right = left + 1 - is_right, right + is_right
                    is_left: cython.bint = values[last_right] < values[last_left]
                    values[out + 2 * run - 1 - at] = max(values[last_left], values[last_right])
                    last_left, last_right = last_left - is_left, last_right - 1 + is_left
            source, run = size - source, 2 * run
    return store[source : source + count]


def running_sum(values: Doubles) -> float:
    """From the first to the last. From Python 3.12 on, `sum` compensates for rounding."""
    total: cython.double = 0
    at: cython.Py_ssize_t
    for at in range(len(values)):
        total += values[at]
    return total


def tally_draws(
    tallies: Bytes, size: cython.ulonglong, seed: cython.ulonglong, first: cython.ulonglong
) -> None:
    """Count how often each of `size` items is drawn: a zeroed row a resample, from `first` on."""
    row: cython.ulonglong
    pair: cython.ulonglong
    with cython.nogil:
        for row in range(len(tallies) // size):
            state: cython.ulonglong = mixed(mixed(seed) ^ (first + row))
            for pair in range((size + 1) // 2):
                state = (state + SPLITMIX_STEP) & ALL_BITS
                bits: cython.ulonglong = mixed(state)
                tallies[row * size + ((bits >> 32) * size >> 32)] += 1
                tallies[row * size + ((bits & LOW_32) * size >> 32)] += 2 * pair + 1 < size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mixed(bits: cython.ulonglong) -> cython.ulonglong:
    """The output function of SplitMix64."""
    bits = ((bits ^ bits >> 30) * SPLITMIX_FIRST) & ALL_BITS
    bits = ((bits ^ bits >> 27) * SPLITMIX_SECOND) & ALL_BITS
    return bits ^ bits >> 31
