"""ROUGE-WE (Ng and Abrecht 2015), in the form of Peyrard's S3 that SummEval uses.

An n-gram's vector is the sum of its words'. Each n-gram of the summary, in order, takes the most
similar one that the reference has left, if it is the same or their cosine reaches the threshold.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.kernels import DoubleArray, IntArray
from rougekit.measures.model_based.family import (
    Part,
    check_readable,
    check_tokens,
    default_model,
    model_options,
)
from rougekit.measures.rouge.names import PARTS
from rougekit.measures.rouge.scoring import rouge_scores
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.models.embeddings import ENGLISH_EMBEDDER, SentenceEmbedder, multilingual_embedder
from rougekit.text.batch import TokenBatch
from rougekit.text.blocks import analyzer_for, map_blocks
from rougekit.text.vectors import Vectors, normalized, read_vectors

THRESHOLD = 0.8
_SAME = 2.0  # above any cosine
_ROWS_AT_ONCE = 1_000


class _Ngrams(NamedTuple):
    counts: Counter[tuple[int, ...]]  # in order of appearance
    directions: Vectors  # a row for each; zero if one of its words has no vector


def rouge_we(corpus: Corpus, settings: ScoreSettings, orders: Sequence[int]) -> Part:
    # All is as in ROUGE-N but the hits. Stems are left out, as they have no vectors.
    exact = tuple(f"rouge{order}" for order in orders)
    settings = replace(settings, metrics=exact, stem=False, stemmer=None)
    corpus = corpus._replace(memo={})  # so that both passes number the words alike
    analyzer = analyzer_for(corpus, settings.analysis)
    sizes = map_blocks(
        lambda it: it.batch.longest_text, corpus, corpus.references, analyzer, False, settings.jobs
    )
    check_tokens(max(sizes), "a text")
    vectors, facts = _word_vectors(analyzer.terms(), corpus, settings)
    scores = rouge_scores(corpus, settings, partial(_count_soft_hits, vectors, orders))
    columns = [f"rougeWE{order}.{part}" for order in orders for part in PARTS]
    return Part(columns, scores.values, facts, scores.pooling)


def _word_vectors(
    words: list[str], corpus: Corpus, settings: ScoreSettings
) -> tuple[Vectors, dict[str, str]]:
    if settings.vectors:
        rows, _, identity = read_vectors(settings.vectors, words, settings.analysis)
        return rows, {"vectors": identity}
    name = settings.rougewe_model or settings.model
    multilingual = multilingual_embedder(settings.analysis.language)
    name = name or default_model(corpus, settings, ENGLISH_EMBEDDER, multilingual)
    embedder = SentenceEmbedder(name, own_pooling=settings.own_pooling, **model_options(settings))
    check_readable(embedder, corpus, corpus.references, settings)
    facts = {"rougewe-model": embedder.source.identity, "precision": embedder.precision}
    return embedder.embed(words), facts | embedder.facts


def _count_soft_hits(
    vectors: Vectors,
    orders: Sequence[int],
    batch: TokenBatch,
    examples: int,
    systems: int,
    counts: DoubleArray,
) -> None:
    hits = np.frombuffer(counts).reshape(systems, examples, -1, len(orders), len(PARTS))[..., 0]
    for example, measure in np.ndindex(examples, len(orders)):
        texts = range(example, len(batch), examples)
        ngrams = [_ngrams(batch.tokens(text), orders[measure], vectors) for text in texts]
        for system, summary in enumerate(ngrams[:systems]):
            hits[system, example, :, measure] = [_hits(summary, it) for it in ngrams[systems:]]


def _ngrams(tokens: IntArray, order: int, vectors: Vectors) -> _Ngrams:
    counts = Counter(zip(*(tokens[start:] for start in range(order)), strict=False))
    words = vectors[np.array(list(counts), dtype=np.intp).reshape(-1, order)]
    sums = words.sum(axis=1) * np.all(words.any(axis=2), axis=1, keepdims=True)
    return _Ngrams(counts, normalized(sums))


def _hits(summary: _Ngrams, reference: _Ngrams) -> int:
    places = {ngram: column for column, ngram in enumerate(reference.counts)}
    left = np.array(list(reference.counts.values()))
    hits = 0
    rows = _cosine_rows(summary.directions, reference.directions) if places else ()
    for (ngram, wanted), cosines in zip(summary.counts.items(), rows, strict=False):
        if ngram in places:
            cosines[places[ngram]] = _SAME
        cosines *= left > 0
        best = cosines.argmax()
        if cosines[best] >= THRESHOLD:
            taken = min(wanted, int(left[best]))
            hits += taken
            left[best] -= taken
    return hits


def _cosine_rows(summary: Vectors, reference: Vectors) -> Iterator[Vectors]:
    for start in range(0, len(summary), _ROWS_AT_ONCE):
        yield from summary[start : start + _ROWS_AT_ONCE] @ reference.T
