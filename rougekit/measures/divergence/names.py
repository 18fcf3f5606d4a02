"""The measures by name, with what each needs and which way is better."""

import re
from collections.abc import Callable, Iterable
from enum import Flag, auto
from typing import Literal, NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError, nearest
from rougekit.measures.divergence import formulas, preset_formulas
from rougekit.resampling import Floats


class Trait(Flag):
    NONE = 0
    NGRAMS = auto()  # a number after its name is the order
    ALONE = auto()  # needs only the summary
    IDF = auto()
    TOPIC = auto()
    SENTENCES = auto()
    LETTERS = auto()
    MERGED = auto()  # of the measures over letters, the one that pools its targets


class Formula(NamedTuple):
    column: str
    formula: Callable[[formulas.Operands], Floats]
    better: Literal["higher", "lower", "neither"]
    traits: Trait = Trait.NONE
    order: int = 1

    @property
    def family(self) -> str:
        return self.column.partition(".")[0]

    @property
    def prefers_references(self) -> bool:
        return bool(self.traits & (Trait.SENTENCES | Trait.LETTERS))


MEASURES = (
    Formula("js", formulas.js, "lower", Trait.NGRAMS),
    Formula("kl.forward", formulas.kl_forward, "lower", Trait.NGRAMS),
    Formula("kl.reverse", formulas.kl_reverse, "lower", Trait.NGRAMS),
    Formula("entropy", formulas.entropy, "neither", Trait.NGRAMS | Trait.ALONE),
    Formula("redundancy", formulas.redundancy, "neither", Trait.NGRAMS | Trait.ALONE),
    Formula("relevance", formulas.relevance, "higher", Trait.NGRAMS),
    Formula("likelihood.unigram", formulas.relevance, "higher"),
    Formula("likelihood.multinomial", formulas.multinomial_likelihood, "higher"),
    Formula("cosine", formulas.cosine, "higher", Trait.NGRAMS),
    Formula("jaccard", formulas.jaccard, "higher", Trait.NGRAMS),
    Formula("euclidean", formulas.euclidean, "lower", Trait.NGRAMS),
    Formula("tfidf.cosine", formulas.tfidf_cosine, "higher", Trait.IDF),
    Formula("tfidf.jaccard", formulas.tfidf_jaccard, "higher", Trait.IDF),
    Formula("tfidf.euclidean", formulas.tfidf_euclidean, "lower", Trait.IDF),
    Formula("topic.coverage", formulas.topic_coverage, "higher", Trait.TOPIC),
    Formula("topic.density", formulas.topic_density, "higher", Trait.TOPIC),
    Formula("compression.ratio", formulas.compression_ratio, "neither"),
    Formula("compression.factor", formulas.compression_factor, "neither"),
    Formula("retention", formulas.retention, "higher", Trait.NGRAMS),
    Formula("extractive.coverage", formulas.extractive_coverage, "neither"),
    Formula("extractive.density", formulas.extractive_density, "neither"),
    Formula("novel", formulas.novel, "neither", Trait.NGRAMS),
    Formula("sentence.recall", formulas.sentence_recall, "higher", Trait.SENTENCES),
    Formula("sentence.precision", formulas.sentence_precision, "higher", Trait.SENTENCES),
    Formula("sentence.f", formulas.sentence_f, "higher", Trait.SENTENCES),
    Formula("autosummeng", formulas.graph_similarity, "higher", Trait.LETTERS),
    Formula("memog", formulas.graph_similarity, "higher", Trait.LETTERS | Trait.MERGED),
)
SIMETRIX_MEASURES = (
    Formula("KLInputSummary", preset_formulas.kl_input_summary, "lower"),
    Formula("KLSummaryInput", preset_formulas.kl_summary_input, "lower"),
    Formula("unsmoothedJSD", preset_formulas.natural_js, "lower"),
    Formula("smoothedJSD", preset_formulas.smoothed_js, "lower"),
    Formula("cosineAllWords", formulas.tfidf_cosine, "higher", Trait.IDF),
    Formula("percentTopicTokens", preset_formulas.percent_topic_tokens, "higher", Trait.TOPIC),
    Formula("fractionTopicWords", preset_formulas.fraction_topic_words, "higher", Trait.TOPIC),
    Formula(
        "topicWordOverlap", preset_formulas.topic_word_overlap, "higher", Trait.TOPIC | Trait.IDF
    ),
    Formula("unigramProb", preset_formulas.unigram_probability, "higher"),
    Formula("multinomialProb", preset_formulas.multinomial_probability, "higher"),
)
S3_MEASURES = (Formula("js", preset_formulas.natural_js, "lower", Trait.NGRAMS),)


def parse_measures(names: Iterable[str], offered: tuple[Formula, ...]) -> tuple[Formula, ...]:
    """A name is a column, a family of columns such as "kl", or "divergence" for all; "kl2" is over
    bigrams."""
    return tuple(dict.fromkeys(measure for name in names for measure in _parse(name, offered)))


def _parse(name: str, offered: tuple[Formula, ...]) -> Iterable[Formula]:
    if name.lower() == "divergence":
        return offered
    match = re.fullmatch(r"([a-z]+)-?([0-9]{0,9})(\.[a-z]+)?", name.lower())
    family, digits, part = match.groups("") if match else ("", "", "")
    found = [
        formula
        for formula in offered
        if family + part in (formula.family.lower(), formula.column.lower())
    ]
    if not found:
        families = dict.fromkeys(formula.family for formula in offered)
        hint = nearest(name, [*families, *(formula.column for formula in offered)])
        raise RougekitError(f"there is no measure {name!r}.{hint} Known: {', '.join(families)}")
    if not digits:
        return found
    if Trait.NGRAMS not in found[0].traits:
        raise RougekitError(f"{found[0].family} has no n-gram order; leave the number off {name}")
    order = int(digits)
    limits.check_range(f"the order of {name}", order, 1, limits.NGRAM_ORDER)
    return [
        formula._replace(column=formula.column.replace(family, f"{family}{order}", 1), order=order)
        for formula in found
    ]
