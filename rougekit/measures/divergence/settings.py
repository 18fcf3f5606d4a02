"""The options, presets and measures of the divergence family."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.measures.contract import Better, Family, Measure, Rule
from rougekit.measures.divergence.names import (
    MEASURES,
    S3_MEASURES,
    SIMETRIX_MEASURES,
    Formula,
    Trait,
    parse_measures,
)
from rougekit.options import option
from rougekit.text.analysis import Analysis, as_it_is
from rougekit.text.languages import find_language


class DivergencePreset(NamedTuple):
    offered: tuple[Formula, ...] = MEASURES
    metrics: tuple[str, ...] = ("js", "kl")
    analysis: Analysis = Analysis()
    stemmer: str | None = None  # for English, as is the stop list
    stoplist: str | None = None
    options: Mapping[str, float] = {}


PRESETS = {
    None: DivergencePreset(),
    "simetrix": DivergencePreset(
        SIMETRIX_MEASURES,
        ("divergence",),
        as_it_is("rouge155"),
        stemmer="martin",
        stoplist="en",
        options={"smoothing": 0.005, "topic_cutoff": 10.0},
    ),
    "s3": DivergencePreset(
        S3_MEASURES,
        ("js2",),
        as_it_is("s3"),
        stemmer="english",
        stoplist="nltk",
    ),
}


@dataclass(frozen=True, kw_only=True)
class DivergenceSettings(Family):
    preset: Literal["simetrix", "s3"] | None = option(None, "Give that tool's scores.")
    against: Literal["source", "ref"] | None = option(
        None, "Where there are both. By default sentence and the graphs take ref, the rest source."
    )
    smoothing: float = option(0.01, "Of kl, relevance and likelihood.", within=limits.SMOOTHING)
    topic_cutoff: float = option(
        10.83, "The least G² of a topic word.", within=(0, limits.TOPIC_CUTOFF), metavar="G2"
    )
    document_frequencies: str | None = option(
        None,
        "For tfidf: the number of documents, then lines of a word and how many have it.",
        metavar="FILE",
    )
    idf_table: str | None = option(
        None,
        "For tfidf: the number of documents, then lines of a term and its idf.",
        metavar="FILE",
    )
    word_counts: str | None = option(
        None, "For topic: lines of a word and its count.", metavar="FILE"
    )
    graph_order: int = option(3, "Characters in a graph's n-grams.", within=(1, limits.GRAPH_ORDER))
    graph_window: int = option(
        3, "How far apart n-grams are joined.", within=(1, limits.GRAPH_ORDER)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.document_frequencies and self.idf_table:
            raise RougekitError("give document frequencies or idf values, not both")

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        if given.get("preset") is None:
            return {}
        preset = PRESETS[given["preset"]]
        usual = {"stem": True, "stopwords": True, "keep_reasoning": True, **preset.options}
        is_english = find_language(given.get("lang") or "en").code == "en"
        return usual | (
            {"stoplist": preset.stoplist} if is_english and given.get("stopwords", True) else {}
        )

    @classmethod
    def direction_of(cls, column: str) -> Better:
        """An n-gram order makes no difference."""
        name = re.sub(r"(?<=[a-z])[0-9]+(?=\.|$)", "", column.lower())
        formulas = (*MEASURES, *SIMETRIX_MEASURES)
        return next((one.better for one in formulas if one.column.lower() == name), "higher")

    def measures_named(self, name: str) -> Sequence[Measure]:
        return list(map(self.measure_of, _formulas_named((name,), self.preset)))

    def measure_of(self, formula: Formula) -> Measure:
        prefers_references = self.preset == "s3" or formula.prefers_references
        need = "references or sources" if prefers_references else "sources or references"
        need = {"source": "sources", "ref": "references", None: need}[self.against]
        rules: list[Rule] = ["pool"] if Trait.MERGED in formula.traits else ["mean"]
        if Trait.LETTERS not in formula.traits:
            rules.append("pool")
        if formula.better != "neither" and Trait.MERGED not in formula.traits:
            rules += ["best", "jackknife"]
        lacks_idf = Trait.IDF in formula.traits and not (
            self.idf_table or self.document_frequencies
        )
        return Measure(
            formula.family,
            {formula.column: formula.better},
            () if Trait.ALONE in formula.traits else (need,),
            tuple(rules),
            is_local=not (lacks_idf or (Trait.TOPIC in formula.traits and not self.word_counts)),
        )

    @cached_property
    def formulas(self) -> tuple[Formula, ...]:
        return _formulas_named(self.metrics, self.preset)

    @property
    def needs_sentences(self) -> bool:
        return any(Trait.SENTENCES in formula.traits for formula in self.formulas)

    def base_analysis(self) -> Analysis:
        return PRESETS[self.preset].analysis

    def stemmer_choice(self) -> bool | str:
        choice = super().stemmer_choice()
        return (
            (PRESETS[self.preset].stemmer or True) if choice is True and self.is_english else choice
        )


@lru_cache  # reading the names would take a sixth of a call for one summary
def _formulas_named(names: tuple[str, ...], preset: str | None) -> tuple[Formula, ...]:
    return parse_measures(names, PRESETS[preset].offered)
