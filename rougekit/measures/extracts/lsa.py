"""The two LSA similarities of Steinberger and Ježek."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.measures.contract import HIGHER, Computed, Family, Measure
from rougekit.measures.references import RULES_OVER_SCORES, over_references
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences, sentence_analyzer
from rougekit.text.term_matrix import TermMatrices, TermMatrix, Topics, check_sentences

COLUMNS = ("lsa.topic", "lsa.terms")


@dataclass(frozen=True, kw_only=True)
class Lsa(Family):
    """Whether a summary has the main topic and the significant terms of its source or reference."""

    names = ("lsa",)

    against: Literal["source", "ref"] | None = option(
        None, "Where there are both. By default the sources."
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        needs = {"source": "sources", "ref": "references", None: "sources or references"}
        chosen = [name.lower()] if name.lower() in COLUMNS else COLUMNS
        rules = (*RULES_OVER_SCORES, "pool")
        return [Measure("lsa", {one: HIGHER}, (needs[self.against],), rules) for one in chosen]

    @property
    def needs_sentences(self) -> bool:
        return True

    def compute(self, corpus: Corpus) -> Computed:
        """An example's sources are one text, as are its references under the rule `pool`."""
        has_sources = self.measures[0].parts_in(corpus) == ["sources"]
        corpus = corpus._replace(references=()) if has_sources else corpus._replace(sources=())
        compared, rule = len(corpus.sources or corpus.references), self.rule(self.measures[0])
        targets = [(at, 1) for at in range(compared)]
        if has_sources or rule == "pool":
            targets = [(0, compared)]
        analyzer = sentence_analyzer(self.analysis)

        def work(block: SentenceBlock) -> Floats:
            matrices = TermMatrices(analyzer.analyze_packed(block.packed, by_sentence=False))

            def matrix(example: int, column: int, columns: int = 1) -> TermMatrix:
                span = block.span(example, column, columns)
                check_sentences(len(span), limits.LSA_SENTENCES, "lsa", corpus.ids[example])
                return matrices.of(span)

            found = []
            for example in range(block.start, block.stop):
                summaries = [matrix(example, column) for column in range(compared, block.width)]
                scores = [_similarities(matrix(example, *target), summaries) for target in targets]
                found.append(over_references(np.stack(scores), rule))
            return np.stack(found, axis=1)

        texts = [*corpus.references, *corpus.systems.values()]
        values = np.concatenate(map_sentences(work, corpus, texts, self.analysis, self.jobs), 1)
        return Computed(values[:, :, [COLUMNS.index(column) for column in self.columns]])


def _similarities(target: TermMatrix, summaries: Sequence[TermMatrix]) -> Floats:
    """[summary, column]. A target with no words gives no score."""
    if not len(target.entries):
        return np.full((len(summaries), len(COLUMNS)), np.nan)
    topics, words = Topics.of(target, target.counts), target.counts.sum()
    main_topic, terms = topics.main_topic(), target.row_terms
    by_term = np.argsort(terms)
    scores = np.zeros((len(summaries), len(COLUMNS)))
    for at, summary in enumerate(summaries):
        rows = by_term[np.searchsorted(terms, summary.row_terms, sorter=by_term) % len(terms)]
        is_shared = terms[rows] == summary.row_terms
        if is_shared.any():
            own = Topics.of(summary, summary.counts * is_shared[summary.rows])
            kept = math.ceil(len(np.unique(target.sentences)) * summary.counts.sum() / words)
            scores[at, 0] = _cosine(own.main_topic(), main_topic, rows)
            scores[at, 1] = _cosine(own.term_lengths(kept), topics.term_lengths(kept), rows)
    return scores


def _cosine(own: Floats, target: Floats, rows: NDArray[np.intp]) -> float:
    """`rows` are the places of the first vector's entries in the second."""
    return min(1.0, abs(float(own @ target[rows])) / math.sqrt((own @ own) * (target @ target)))
