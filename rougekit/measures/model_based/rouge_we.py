"""ROUGE-WE (Ng and Abrecht 2015), in the form of Peyrard's S3 that SummEval uses.

An n-gram's vector is the sum of its words'. Each n-gram of the summary, in order, takes the most
similar one that the reference has left, if it is the same or their cosine reaches the threshold.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.kernels import DoubleArray, IntArray
from rougekit.measures.contract import Computed
from rougekit.measures.model_based.family import (
    ModelFamily,
    check_tokens,
)
from rougekit.measures.rouge.engine import Recount
from rougekit.measures.rouge.family import Rouge
from rougekit.measures.rouge.names import PARTS, RougeMeasure
from rougekit.models.embeddings import ENGLISH_EMBEDDER, SentenceEmbedder, multilingual_embedder
from rougekit.options import option
from rougekit.text.batch import TokenBatch
from rougekit.text.blocks import analyzer_for, map_blocks
from rougekit.text.vectors import Vectors, normalized, read_vectors

THRESHOLD = 0.8
_ROWS_AT_ONCE = 200


class _Ngrams(NamedTuple):
    counts: Counter[tuple[int, ...]]  # in order of appearance
    directions: Vectors  # a row for each; zero if one of its words has no vector


@dataclass(frozen=True, kw_only=True)
class RougeWe(ModelFamily, Rouge):
    """ROUGE-N, in which n-grams with similar word vectors match too."""

    names = ("rougeWE1", "rougeWE2")
    without = ("stem", "stemmer")  # stems have no vectors

    preset: Literal["rouge155", "rouge-score"] | None = option(None, "Follow that tool's rules.")
    rougewe_model: str | None = option(None, "The model, for this measure alone.", metavar="MODEL")
    vectors: str | None = option(None, "A .vec file, in place of a model.", metavar="FILE")

    def counted_as(self, name: str) -> RougeMeasure:
        order = int(re.sub("[^0-9]", "", name)[:9] or 1)
        limits.check_range(f"the n of {name}", order, 1, 9)
        return RougeMeasure(f"rougeWE{order}", "N", order)

    def english_rules(self) -> str | None:
        return Rouge.english_rules(self) if self.vectors else super().english_rules()

    def check(self, corpus: Corpus) -> None:
        """Its limit is on its own tokens, which `compute` counts first."""

    def pair_scorer(self) -> None:
        return None

    def compute(self, corpus: Corpus, recount: Recount | None = None) -> Computed:
        corpus = corpus._replace(memo={})  # so that both passes number the words alike
        analyzer = analyzer_for(corpus, self.analysis)
        sizes = map_blocks(
            lambda block: block.batch.longest_text,
            corpus,
            corpus.references,
            analyzer,
            False,
            self.jobs,
        )
        check_tokens(max(sizes), "a text")
        vectors, uses = self._word_vectors(analyzer.terms(), corpus)
        orders = [measure.size for measure in self.rules.measures]
        recount = partial(_count_soft_hits, vectors, np.asarray(vectors.any(axis=1)), orders)
        return super().compute(corpus, recount)._replace(uses=uses)

    def _word_vectors(self, words: list[str], corpus: Corpus) -> tuple[Vectors, list[str]]:
        if self.vectors:
            rows, _, identity = read_vectors(self.vectors, words, self.analysis)
            return rows, [identity]
        name = self.chosen_model(ENGLISH_EMBEDDER, multilingual_embedder(self.analysis.language))
        load = partial(SentenceEmbedder, name, own_pooling=self.own_pooling, **self.loading)
        embedder = self.loaded("embedder", load)
        self.check_readable(embedder, corpus, corpus.references)
        return embedder.embed(words), embedder.uses


def _count_soft_hits(
    vectors: Vectors,
    has_vector: np.ndarray,
    orders: Sequence[int],
    batch: TokenBatch,
    examples: int,
    systems: int,
    counts: DoubleArray,
) -> None:
    hits = np.frombuffer(counts).reshape(systems, examples, -1, len(orders), len(PARTS))[..., 0]
    for example, measure in np.ndindex(examples, len(orders)):
        texts = range(example, len(batch), examples)
        ngrams = [
            _ngrams(batch.tokens(text), orders[measure], vectors, has_vector) for text in texts
        ]
        for system, summary in enumerate(ngrams[:systems]):
            hits[system, example, :, measure] = [
                _hits(summary, reference) for reference in ngrams[systems:]
            ]


def _ngrams(tokens: IntArray, order: int, vectors: Vectors, has_vector: np.ndarray) -> _Ngrams:
    counts = Counter(zip(*(tokens[start:] for start in range(order)), strict=False))
    words = np.fromiter(chain.from_iterable(counts), np.intp).reshape(-1, order).T
    sums = reduce(np.add, vectors[words])
    sums[~has_vector[words].all(axis=0)] = 0
    return _Ngrams(counts, normalized(sums))


def _hits(summary: _Ngrams, reference: _Ngrams) -> int:
    places = {ngram: column for column, ngram in enumerate(reference.counts)}
    left = list(reference.counts.values())
    hits = 0
    rows = _similar_columns(summary.directions, reference.directions) if places else ()
    for (ngram, wanted), similar in zip(summary.counts.items(), rows, strict=False):
        for column in [places[ngram], *similar] if ngram in places else similar:
            if taken := min(wanted, left[column]):
                hits += taken
                left[column] -= taken
                break
    return hits


def _similar_columns(summary: Vectors, reference: Vectors) -> Iterator[list[int]]:
    """For each n-gram of the summary, the reference's that reach the threshold, the best first."""
    for start in range(0, len(summary), _ROWS_AT_ONCE):
        cosines = summary[start : start + _ROWS_AT_ONCE] @ reference.T
        rows, columns = np.nonzero(cosines >= THRESHOLD)
        ranked = columns[np.lexsort((-cosines[rows, columns], rows))].tolist()
        bounds = rows.searchsorted(np.arange(len(cosines) + 1)).tolist()
        yield from (ranked[first:end] for first, end in pairwise(bounds))
