"""ROUGE-1.5.5's averages. Ties at the fifth decimal are common, so every order here is Perl's."""

from array import array
from typing import NamedTuple

from rougekit.kernels import DoubleArray
from rougekit.kernels.combine import scores_of_totals
from rougekit.kernels.resample import drand48_sums, running_sum, sorted_column
from rougekit.legacy.flags import Flags
from rougekit.parallel import run_all

DRAWS_IN_A_TASK = 250_000


class Average(NamedTuple):
    mean: float
    low: float
    high: float


def bootstrap_averages(rows: DoubleArray, size: int, flags: Flags) -> list[Average]:
    """One for each column of `size` rows, which hold scores or, under -t 1, counts."""
    step = max(1, DRAWS_IN_A_TASK // size)

    def resample(first: int) -> DoubleArray:
        return drand48_sums(rows, size, first, min(flags.resamples, first + step))

    sums = array("d")
    for part in run_all(resample, range(0, flags.resamples, step), flags.jobs, "resampling"):
        sums += part
    width = len(rows) // size
    if flags.counting == 1:
        sums, size = scores_of_totals(sums, [0.0], flags.alpha), 1
    return [_average(sorted_column(sums, at, width, size), flags.confidence) for at in range(width)]


def _average(ordered: DoubleArray, confidence: float) -> Average:
    count = len(ordered)
    tail = count * ((100 - confidence) / 2.0) / 100
    upper = int(count - tail - 1)
    fraction = count - tail - 1 - upper
    padded = ordered + array("d", [0, 0])
    low, high = (padded[at] + (padded[at + 1] - padded[at]) * fraction for at in (int(tail), upper))
    return Average(running_sum(ordered) / count, low, high)
