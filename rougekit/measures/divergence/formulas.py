"""The measures. Logarithms have base 2.

Each measure with a direction gives its worst value to a summary that shares nothing with the
target, empty or not. That decides the smoothing, and which values are divided by the length.
"""

import math
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar

import numpy as np

from rougekit.kernels.bags import WHOLE_SENTENCES
from rougekit.measures.divergence.background import Background
from rougekit.measures.divergence.counts import Bags, BlockCounts, Mask, Words, ratio
from rougekit.resampling import Floats

Result = TypeVar("Result")


class Parameters(NamedTuple):
    smoothing: float
    topic_cutoff: float
    graph_order: int
    graph_window: int
    background: Background


class Operands(NamedTuple):
    """What a formula is applied to."""

    evidence: BlockCounts
    order: int
    given: Parameters

    @property
    def bags(self) -> Bags:
        return self.evidence.bags(self.order)

    @property
    def words(self) -> Words:
        return self.evidence.words


def once(step: Callable[[Operands], Result]) -> Callable[[Operands], Result]:
    """For a step that several formulas share."""

    @wraps(step)
    def remembered(case: Operands) -> Result:
        key, memo = (step, case.order), case.evidence.memo
        if key not in memo:
            memo[key] = step(case)
        result: Result = memo[key]
        return result

    return remembered


def log_or_zero(values: Floats) -> Floats:
    return np.log2(np.where(values > 0, values, 1))


def log_factorials(counts: Floats) -> Floats:
    table = np.cumsum(log_or_zero(np.arange(counts.max(initial=0) + 1)))
    return table[counts.astype(np.intp)]


def relative_entropy(bags: Bags, shares: Floats, others: Floats) -> Floats:
    return bags.total(shares * log_or_zero(ratio(shares, others)))


def jensen_shannon(bags: Bags, shares: Floats, others: Floats) -> Floats:
    mean = (shares + others) / 2
    return (relative_entropy(bags, shares, mean) + relative_entropy(bags, others, mean)) / 2


def known(values: Floats, target_size: Floats) -> Floats:
    """Nothing can be said against a target that is empty."""
    return np.where(target_size > 0, values, np.nan)


def _divergence(bags: Bags, values: Floats, worst: float) -> Floats:
    return known(np.where(bags.shared_types > 0, values.clip(0, worst), worst), bags.target_size)


def js(case: Operands) -> Floats:
    bags = case.bags
    return _divergence(bags, jensen_shannon(bags, bags.summary_share, bags.target_share), 1)


def _skew(case: Operands, shares: Floats, others: Floats) -> Floats:
    """Lee's skew divergence. Adding to the counts would make an empty summary look uniform."""
    weight = case.given.smoothing
    values = relative_entropy(case.bags, shares, others + weight * (shares - others))
    return _divergence(case.bags, values, -math.log2(weight))


def kl_forward(case: Operands) -> Floats:
    return _skew(case, case.bags.target_share, case.bags.summary_share)


def kl_reverse(case: Operands) -> Floats:
    return _skew(case, case.bags.summary_share, case.bags.target_share)


def entropy(case: Operands) -> Floats:
    shares = case.bags.summary_share
    return case.bags.total(shares * log_or_zero(ratio(np.ones(1), shares)))


def redundancy(case: Operands) -> Floats:
    """The entropy if nothing were repeated, less the entropy."""
    bags = case.bags
    return bags.total(bags.summary_share * log_or_zero(bags.in_summary))


@once
def relevance(case: Operands) -> Floats:
    """Whatever the target lacks is one more outcome, with a count of 0."""
    bags, extra = case.bags, case.given.smoothing
    unseen = np.log2(extra / (bags.target_size + extra * (bags.target_types + 1)))
    gain = bags.total(bags.summary_share * np.log2(1 + bags.in_target / extra))
    return known(unseen + gain, bags.target_size)


def multinomial_likelihood(case: Operands) -> Floats:
    bags = case.bags
    seen = np.where(bags.in_target > 0, bags.in_summary, 0)
    unseen = bags.summary_size - bags.total(seen)
    alike = bags.total(log_factorials(seen)) + log_factorials(unseen)
    return relevance(case) + ratio(log_factorials(bags.summary_size) - alike, bags.summary_size)


def _cosine(product: Floats, summary_square: Floats, target_square: Floats) -> Floats:
    return np.minimum(ratio(product, np.sqrt(summary_square * target_square)), 1)


def _unit_distance(cosines: Floats) -> Floats:
    return np.sqrt(2 - 2 * cosines)


@once
def cosine(case: Operands) -> Floats:
    bags = case.bags
    summary, target = bags.in_summary, bags.in_target
    squares = bags.total(summary * summary), bags.total(target * target)
    return known(_cosine(bags.total(summary * target), *squares), bags.target_size)


def euclidean(case: Operands) -> Floats:
    return _unit_distance(cosine(case))


def jaccard(case: Operands) -> Floats:
    bags = case.bags
    either = bags.summary_types + bags.target_types - bags.shared_types
    return known(ratio(bags.shared_types, either), bags.target_size)


@once
def _tfidf(case: Operands) -> tuple[Floats, Floats]:
    weights = case.given.background.idf.of(case.words.terms)
    return case.words.in_summary * weights, case.words.in_target * weights


def tfidf_cosine_within(case: Operands, kept_of_target: Mask | bool) -> Floats:
    words = case.words
    summary, target = _tfidf(case)
    target = target * kept_of_target
    squares = words.over_summary(summary * summary), words.over_target(target * target)
    values = _cosine(words.over_summary(summary * target), *squares)
    return known(values, case.evidence.target_tokens)


@once
def tfidf_cosine(case: Operands) -> Floats:
    return tfidf_cosine_within(case, True)


def tfidf_euclidean(case: Operands) -> Floats:
    return _unit_distance(tfidf_cosine(case))


def tfidf_jaccard(case: Operands) -> Floats:
    words = case.words
    summary, target = _tfidf(case)
    least = np.minimum(summary, target)
    most = words.over_summary(summary - least) + words.over_target(target)
    return known(np.minimum(ratio(words.over_summary(least), most), 1), case.evidence.target_tokens)


def topic_statistic(case: Operands) -> tuple[Floats, Mask]:
    """Dunning's G² for each row's word in the target, and whether it is more frequent there."""
    words, background = case.words, case.given.background
    count, size = words.in_target, words.by_row(case.evidence.target_tokens)
    other, other_size = background.counts.of(words.terms), np.full(1, background.tokens)
    if background.holds_targets:
        other = np.maximum(other - count, 0)
        other_size = np.maximum(other_size - size, other)

    def likelihood(hits: Floats, trials: Floats) -> Floats:
        rate = ratio(hits, trials)
        return hits * log_or_zero(rate) + (trials - hits) * log_or_zero(1 - rate)

    apart = likelihood(count, size) + likelihood(other, other_size)
    statistic = 2 * math.log(2) * (apart - likelihood(count + other, size + other_size))
    return statistic, count * other_size > other * size


@once
def _topic_words(case: Operands) -> Mask:
    statistic, more_frequent = topic_statistic(case)
    return more_frequent & (statistic > case.given.topic_cutoff)


def topic_coverage(case: Operands) -> Floats:
    topical = _topic_words(case)
    return ratio(case.words.over_summary(topical), case.words.over_target(topical), np.nan)


def topic_density(case: Operands) -> Floats:
    words, topical = case.words, _topic_words(case)
    values = ratio(words.over_summary(words.in_summary * topical), case.evidence.summary_tokens)
    return known(values, words.over_target(topical))


def compression_ratio(case: Operands) -> Floats:
    return ratio(case.evidence.summary_tokens, case.evidence.target_tokens, np.nan)


def compression_factor(case: Operands) -> Floats:
    summary, target = case.evidence.summary_tokens, case.evidence.target_tokens
    return known(ratio(target, summary, np.nan), target)


def retention(case: Operands) -> Floats:
    return ratio(case.bags.shared_types, case.bags.target_types, np.nan)


def novel(case: Operands) -> Floats:
    bags = case.bags
    values = ratio(bags.summary_types - bags.shared_types, bags.summary_types, np.nan)
    return known(values, bags.target_size)


def extractive_coverage(case: Operands) -> Floats:
    found = case.evidence
    return known(ratio(found.fragments.lengths, found.summary_tokens), found.target_tokens)


def extractive_density(case: Operands) -> Floats:
    found = case.evidence
    return known(ratio(found.fragments.squares, found.summary_tokens), found.target_tokens)


def _sentence_share(case: Operands, weight_of_precision: float) -> Floats:
    bags = case.evidence.bags(WHOLE_SENTENCES)
    hits = bags.total(np.minimum(bags.in_summary, bags.in_target))
    size = weight_of_precision * bags.summary_size + (1 - weight_of_precision) * bags.target_size
    return known(ratio(hits, size), bags.target_size)


def sentence_recall(case: Operands) -> Floats:
    return _sentence_share(case, 0)


def sentence_precision(case: Operands) -> Floats:
    return _sentence_share(case, 1)


def sentence_f(case: Operands) -> Floats:
    return _sentence_share(case, 0.5)


@once
def graph_similarity(case: Operands) -> Floats:
    """Giannakopoulos's value similarity. An edge of pooled texts has its mean weight in them."""
    bags = case.evidence.bags(case.given.graph_order, case.given.graph_window)
    summary, target = bags.in_summary * bags.by_row(case.evidence.target_texts), bags.in_target
    alike = bags.total(ratio(np.minimum(summary, target), np.maximum(summary, target)))
    edges = np.maximum(bags.summary_types, bags.target_types)
    return known(ratio(alike, edges), bags.target_size)
