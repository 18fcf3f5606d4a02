"""The paired bootstrap, approximate randomization and Wilcoxon's test, for many pairs at once."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.pooling import Pooling
from rougekit.resampling import Bootstrap, Counts, Floats, draw_swaps, exact_means, resampled_means
from rougekit.scores import Scores
from rougekit.stats.significance import tail_share

PairedTest = Literal["randomization", "bootstrap", "wilcoxon"]
Pair = tuple[int, int]

NUMBERS_AT_ONCE = 2**23
ROUNDING = 2.0**-48  # for each example, well above what the grid of `resampled_means` costs
SAME_SCORE = 2.0**-50  # relative: one fraction, such as an F, reached by two ways of rounding
SAME_CORPUS_SCORE = 1e-11
ENUMERATED_EXAMPLES = 13  # up to here scipy tries each swap if ranks tie, and takes 0.6 s for it


class Outcome(NamedTuple):
    first_mean: float
    second_mean: float
    difference: float
    low: float
    high: float
    p: float
    above: int
    equal: int
    below: int
    lead: float  # its sign says which is ahead; for Wilcoxon's test, by signed ranks


def paired_tests(
    scores: Scores, pairs: Sequence[Pair], test: PairedTest, bootstrap: Bootstrap, jobs: int | None
) -> list[list[Outcome]]:
    """[column][pair]"""
    systems, examples, columns = scores.values.shape
    rows = np.ascontiguousarray(scores.values.transpose(2, 0, 1)).reshape(-1, examples)
    means = scores.means.T.reshape(-1)
    wanted = [(at * systems + a, at * systems + b) for at in range(columns) for a, b in pairs]
    # Between complete rows, the difference of resampled means is the resampled difference.
    complete = ~np.isnan(rows.sum(axis=1))
    batches: list[list[Pair]] = [[]]
    series: set[int | Pair] = set()
    for pair in wanted:
        if len(series) * max(examples, bootstrap.resamples) > NUMBERS_AT_ONCE:
            batches.append([])
            series.clear()
        batches[-1].append(pair)
        series.update(pair if complete[pair[0]] and complete[pair[1]] else [pair])
    outcomes = [
        outcome
        for batch in batches
        for outcome in _Batch(rows, means, complete, batch, test, bootstrap, jobs).outcomes()
    ]
    by_column = [outcomes[at : at + len(pairs)] for at in range(0, len(outcomes), len(pairs))]
    for column, name in enumerate(scores.columns):
        if pooling := scores.is_pooled(name) and scores.at_columns([column]).pooling:
            by_column[column] = _of_corpus_scores(
                pooling, pairs, by_column[column], test, bootstrap, jobs
            )
    return by_column


def _of_corpus_scores(
    pooling: Pooling,
    pairs: Sequence[Pair],
    by_example: list[Outcome],
    test: PairedTest,
    bootstrap: Bootstrap,
    jobs: int | None,
) -> list[Outcome]:
    """For a score of summed counts, such as BLEU: the counts are resampled and swapped.

    Wins, ties and Wilcoxon's test stay those of the examples' own scores.
    """
    known = ~np.isnan(pooling.statistics).any(axis=2)

    @cache
    def drawn(system: int, examples: bytes) -> tuple[Floats, Floats, Floats]:
        """Its counts' means, those of each resample, and the part of them that each trial swaps."""
        counts = pooling.statistics[system, np.frombuffer(examples, bool)]
        means, swapped = exact_means(counts), np.empty(0)
        if test == "randomization":
            swapped = _swapped(counts, bootstrap, len(counts), jobs)
        return means[None], resampled_means(counts, means, bootstrap, jobs), swapped

    def score_over(size: int, means: Floats) -> Floats:
        return pooling.columns_of(means, np.full_like(means, size))[:, 0]

    outcomes = []
    for (first, second), outcome in zip(pairs, by_example, strict=True):
        shared = np.take(known, first, axis=0) & np.take(known, second, axis=0)
        if shared.any():
            score = partial(score_over, int(shared.sum()))
            own, other = (drawn(system, shared.tobytes()) for system in (first, second))
            means = float(score(own[0])[0]), float(score(other[0])[0])
            difference, samples = means[0] - means[1], score(own[1]) - score(other[1])
            low, high = bootstrap.bounds(samples)
            p, lead = outcome.p, outcome.lead if test == "wilcoxon" else difference
            if test == "randomization":
                moved = other[2] - own[2]
                gaps = score(own[0] + moved) - score(other[0] - moved)
                p = float(tail_share(gaps, difference, SAME_CORPUS_SCORE))
            elif test == "bootstrap" and shared.sum() > 1:
                share = tail_share(samples - difference, difference, SAME_CORPUS_SCORE)
                p = _widened(float(share), int(shared.sum()))
            outcome = Outcome(*means, difference, float(low), float(high), p, *outcome[6:9], lead)
        outcomes.append(outcome)
    return outcomes


def _swapped(values: Floats, bootstrap: Bootstrap, examples: int, jobs: int | None) -> Floats:
    """[trial, column]: the sum of the examples that a trial swaps, over the number of all."""
    if is_exhaustive(examples, bootstrap.resamples):
        bootstrap, draw = bootstrap._replace(resamples=2**examples - 1), _every_swap
    else:
        draw = draw_swaps
    return resampled_means(values, np.zeros(values.shape[1]), bootstrap, jobs, draw)


def is_exhaustive(examples: int, trials: int) -> bool:
    """Whether the trials suffice for every way to swap the examples."""
    return examples < trials.bit_length()


class _Batch:
    """Pairs that share their draws. Each is the difference of two series."""

    def __init__(
        self,
        rows: Floats,
        means: Floats,
        complete: NDArray[np.bool_],
        pairs: list[Pair],
        test: PairedTest,
        bootstrap: Bootstrap,
        jobs: int | None,
    ) -> None:
        self._rows, self._means, self._pairs = rows, means, pairs
        self._test, self._bootstrap = test, bootstrap
        examples = rows.shape[1]
        series = {(-1, -1): np.zeros(examples)}
        self._keys = []
        for a, b in pairs:
            if complete[a] and complete[b]:
                series[a, a], series[b, b] = rows[a], rows[b]
                self._keys.append(((a, a), (b, b)))
            else:
                series[a, b] = rows[a] - rows[b]
                self._keys.append(((a, b), (-1, -1)))
        values = np.array(list(series.values())).T
        zeros = np.zeros(len(series))
        self._resampled = dict(
            zip(series, resampled_means(values, zeros, bootstrap, jobs).T.copy(), strict=True)
        )
        if test == "randomization":
            swapped = _swapped(np.nan_to_num(values), bootstrap, examples, jobs)
            self._swapped = dict(zip(series, swapped.T.copy(), strict=True))

    def outcomes(self) -> list[Outcome]:
        return [
            self._outcome(pair, *keys) for pair, keys in zip(self._pairs, self._keys, strict=True)
        ]

    def _outcome(self, pair: Pair, plus: Pair, minus: Pair) -> Outcome:
        first, second = self._rows[pair[0]], self._rows[pair[1]]
        gaps = first - second
        gaps[np.abs(gaps) <= SAME_SCORE * np.abs(first)] = 0
        examples = len(gaps)
        means = self._means[list(pair)]
        if plus == pair:
            known = ~np.isnan(gaps)
            if not known.any():
                return Outcome(*[np.nan] * 6, 0, 0, 0, np.nan)  # type: ignore[call-arg,arg-type]
            first, second, gaps = first[known], second[known], gaps[known]
            means = np.array([first.mean(), second.mean()])
        lead = difference = float(means[0] - means[1])
        samples = self._resampled[plus] - self._resampled[minus]
        low, high = self._bootstrap.bounds(samples)
        above, below = int(np.count_nonzero(gaps > 0)), int(np.count_nonzero(gaps < 0))
        tolerance = ROUNDING * examples * max(np.abs(first).max(), np.abs(second).max())
        if not above + below or len(gaps) < 2:
            p = 1.0
        elif self._test == "wilcoxon":
            p, lead = _wilcoxon(gaps)
        elif self._test == "bootstrap":
            p = _widened(float(tail_share(samples - difference, difference, tolerance)), len(gaps))
        else:
            share = difference * len(gaps) / examples
            swapped = self._swapped[plus] - self._swapped[minus]
            p = float(tail_share(share - 2 * swapped, share, tolerance))
        numbers = float(means[0]), float(means[1]), difference, float(low), float(high), p
        return Outcome(*numbers, above, len(gaps) - above - below, below, lead)


def _every_swap(size: int, seed: int, first: int, resamples: int) -> Counts:
    """All ways to swap but the one that swaps nothing, which is the data."""
    numbers = np.arange(first + 1, first + 1 + resamples)
    return (numbers[:, None] >> np.arange(size) & 1).astype(np.uint8)


def _widened(p: float, examples: int) -> float:
    """The bootstrap takes the sample's spread for the true one; Student's t allows for that."""
    from scipy.special import ndtri, stdtr

    return float(2 * stdtr(examples - 1, ndtri(p / 2) * np.sqrt(1 - 1 / examples)))


def _wilcoxon(gaps: Floats) -> tuple[float, float]:
    """The p-value, and a number with the sign of the sum of signed ranks."""
    from scipy.stats import rankdata, wilcoxon

    if len(gaps) <= ENUMERATED_EXAMPLES:
        gaps = gaps[gaps != 0]
        ranks = np.copysign(rankdata(np.abs(gaps)), gaps)
        lead = float(ranks.sum())
        swaps = _every_swap(len(ranks), 0, 0, 2 ** len(ranks) - 1)
        return float(tail_share(lead - 2 * (swaps @ ranks), lead, 0)), lead
    result = wilcoxon(gaps)
    above, below = np.sort(gaps[gaps > 0]), np.sort(-gaps[gaps < 0])
    outranked = np.searchsorted(below, above).sum() + np.searchsorted(below, above, "right").sum()
    count = len(above) + len(below)
    return float(result.pvalue), len(above) * (len(above) + 1) + outranked - count * (count + 1) / 2
