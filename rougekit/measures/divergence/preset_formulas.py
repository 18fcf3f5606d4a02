"""The measures as SIMetrix and S3 compute them, with their logarithms and their faults."""

import math

from rougekit.measures.divergence import formulas
from rougekit.measures.divergence.counts import Mask, ratio
from rougekit.measures.divergence.formulas import Operands, known, once
from rougekit.resampling import Floats

NATS_PER_BIT = math.log(2)
DIGITS_PER_BIT = math.log10(2)
BINS_PER_TYPE = 1.5


def natural_js(case: Operands) -> Floats:
    bags = case.bags
    bits = formulas.jensen_shannon(bags, bags.summary_share, bags.target_share)
    return known(bits * NATS_PER_BIT, bags.target_size)


@once
def _smoothed(case: Operands) -> tuple[Floats, Floats]:
    """The target's shares and the summary's. They need not add up to 1."""
    bags, extra = case.bags, case.given.smoothing
    room = extra * BINS_PER_TYPE * bags.target_types
    return (
        ratio(bags.in_target + extra, bags.by_row(bags.target_size + room)),
        ratio(bags.in_summary + extra, bags.by_row(bags.summary_size + room)),
    )


def kl_input_summary(case: Operands) -> Floats:
    bits = formulas.relative_entropy(case.bags, *_smoothed(case))
    return known(bits * NATS_PER_BIT, case.bags.target_size)


def kl_summary_input(case: Operands) -> Floats:
    bits = formulas.relative_entropy(case.bags, *_smoothed(case)[::-1])
    return known(bits * NATS_PER_BIT, case.bags.target_size)


def smoothed_js(case: Operands) -> Floats:
    bits = formulas.jensen_shannon(case.bags, *_smoothed(case))
    return known(bits * NATS_PER_BIT, case.bags.target_size)


@once
def _topic_words(case: Operands) -> Mask:
    """The statistic has base 10, and a word that is unusually rare qualifies too."""
    statistic = formulas.topic_statistic(case)[0] / math.log(10)
    return (statistic > case.given.topic_cutoff) & (case.words.in_target > 0)


def percent_topic_tokens(case: Operands) -> Floats:
    tokens = case.words.over_summary(case.words.in_summary * _topic_words(case))
    return known(ratio(tokens, case.evidence.summary_tokens), case.evidence.target_tokens)


def fraction_topic_words(case: Operands) -> Floats:
    words, topical = case.words, _topic_words(case)
    values = ratio(words.over_summary(topical), words.over_target(topical))
    return known(values, case.evidence.target_tokens)


def topic_word_overlap(case: Operands) -> Floats:
    return formulas.tfidf_cosine_within(case, _topic_words(case))


def unigram_probability(case: Operands) -> Floats:
    bags = case.bags
    bits = bags.total(bags.in_summary * formulas.log_or_zero(bags.target_share))
    return known(bits * DIGITS_PER_BIT, bags.target_size)


def multinomial_probability(case: Operands) -> Floats:
    bags = case.bags
    alike = bags.total(formulas.log_factorials(bags.in_summary))
    orders = formulas.log_factorials(bags.summary_size) - alike
    return unigram_probability(case) + orders * DIGITS_PER_BIT
