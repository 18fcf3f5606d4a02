"""The baselines that need no reference. Each puts a source's sentences in order, the best first."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, zip_longest

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.search.extracts import BaselineSettings, Extract
from rougekit.text.batch import TokenBatch
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences, sentence_analyzer
from rougekit.text.term_matrix import Floats, TermMatrices, TermMatrix, Topics, check_sentences
from rougekit.text.vectors import Vectors, read_vectors

DAMPING = 0.85
TOPIC_SHARE = 0.3  # of the highest tf-idf, for the words of a centroid
MOST_ALIKE = 0.95  # the cosine of two sentences' word vectors, past which one repeats the other
STEPS = 10**9  # from 0 to the highest score. Within one, scores differ only by rounding.

MOST_SENTENCES = {"lsa": limits.LSA_SENTENCES}
MOST_SENTENCES |= dict.fromkeys(("textrank", "lexrank"), limits.GRAPH_SENTENCES)

Ranker = Callable[[TermMatrix], Iterable[int]]


def ranked_extracts(corpus: Corpus, settings: BaselineSettings) -> tuple[list[Extract], list[str]]:
    """And any file that they depend on, for the signature."""
    method, analysis, uses = str(settings.method), settings.analysis, []
    analyzer = sentence_analyzer(analysis, keep_terms=bool(settings.vectors))
    ranker = RANKERS.get(method)

    def tokens_of(block: SentenceBlock) -> TokenBatch:
        return analyzer.analyze_packed(block.packed, by_sentence=False)

    if settings.vectors:  # a first pass finds the words whose vectors are needed
        map_sentences(lambda block: len(tokens_of(block)), corpus, (), analysis, settings.jobs)
        vectors, _, identity = read_vectors(settings.vectors, analyzer.terms(), analysis)
        ranker, uses = partial(centroid_of_vectors, vectors), [identity]

    def work(block: SentenceBlock) -> list[Extract]:
        batch, extracts = tokens_of(block), []
        matrices = TermMatrices(batch)
        for example in range(block.start, block.stop):
            span, name = block.span(example, 0, block.width), corpus.ids[example]
            check_sentences(len(span), MOST_SENTENCES.get(method, len(span)), method, name)
            order: Iterable[int]
            if ranker is not None:
                matrix = matrices.of(span)
                order = _without_copies(ranker(matrix), batch, span) if len(matrix.entries) else ()
            elif method == "lead":
                order = _lead(block, example, batch)
            else:
                order = _shuffled(len(span), f"{settings.seed}/{name}")
            with_words = (number for number in order if batch.size(span[number]))
            extracts.append(settings.budget.filled(with_words, block.written(span)))
        return extracts

    return list(chain(*map_sentences(work, corpus, (), analysis, settings.jobs))), uses


def _lead(block: SentenceBlock, example: int, batch: TokenBatch) -> Iterator[int]:
    """Each source's first sentence, then each one's second."""
    spans = [block.span(example, column) for column in range(block.width)]
    in_turn = chain.from_iterable(zip_longest(*(filter(batch.size, span) for span in spans)))
    return (sentence - spans[0].start for sentence in in_turn if sentence is not None)


def _shuffled(count: int, seed: str) -> list[int]:
    """Only `random()` gives the same in every Python, and `shuffle` may not."""
    draw = random.Random(seed).random
    return sorted(range(count), key=lambda _: draw())


def _without_copies(order: Iterable[int], batch: TokenBatch, span: range) -> Iterator[int]:
    """Copies of a sentence have the same score, and make each other look central."""
    seen = set()
    for number in order:
        if (tokens := batch.tokens(span[number]).tobytes()) not in seen:
            seen.add(tokens)
            yield number


def textrank(matrix: TermMatrix) -> list[int]:
    """Mihalcea and Tarau: a link weighs the shared words over the logarithms of both lengths.

    One word counts as two, since its logarithm would be 0.
    """
    links = matrix.products(np.ones(len(matrix.rows)))
    logs = np.log(np.maximum(np.bincount(matrix.sentences, matrix.counts, matrix.size), 2))
    links /= np.add.outer(logs, logs)
    links.flat[:: matrix.size + 1] = 0
    return _by_score(_pagerank(links))


def lexrank(matrix: TermMatrix) -> list[int]:
    """The continuous kind of Erkan and Radev: a link weighs the cosine of two sentences' tf-idf."""
    return _by_score(_pagerank(matrix.products(_at_unit_length(matrix, matrix.tfidf()))))


def lsa(matrix: TermMatrix) -> Iterator[int]:
    """Gong and Liu: for each topic in turn, the sentence that has most of it."""
    topics, taken = Topics.of(matrix, _at_unit_length(matrix, matrix.tfidf())), set()
    for topic in range(matrix.size):
        best = next(at for at in _by_score(topics.sentence_shares(topic)) if at not in taken)
        taken.add(best)
        yield best


def centroid(matrix: TermMatrix) -> list[int]:
    """By the cosine of a sentence's tf-idf with that of the text's topic words."""
    weights = matrix.tfidf()
    products = _at_unit_length(matrix, weights) * _topic_words(matrix, weights)[matrix.rows]
    return _by_score(np.bincount(matrix.sentences, products, matrix.size).astype(np.float64))


RANKERS: dict[str, Ranker] = {one.__name__: one for one in (textrank, lexrank, lsa, centroid)}


def centroid_of_vectors(vectors: Vectors, matrix: TermMatrix) -> Iterator[int]:
    """Rossiello et al.: a sentence is the sum of its words, and the centroid of the topic words."""
    own = vectors[matrix.row_terms].astype(np.float64)
    is_known = np.count_nonzero(own, axis=1) > 0
    middle = (_topic_words(matrix, matrix.tfidf() * is_known[matrix.rows]) > 0) @ own
    sums, counts, rows = np.zeros((matrix.size, own.shape[1])), matrix.counts, matrix.rows
    bounds = np.searchsorted(matrix.sentences, range(matrix.size + 1)).tolist()
    for sentence, entries in enumerate(map(slice, bounds, bounds[1:])):
        sums[sentence] = counts[entries] @ own[rows[entries]]
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), np.finfo(float).tiny)
    taken: list[int] = []
    repeats: list[int] = []
    for number in _by_score(sums @ middle):
        if (sums[taken] @ sums[number] > MOST_ALIKE).any():
            repeats.append(number)
        else:
            taken.append(number)
            yield number
    yield from repeats


def _by_score(scores: Floats) -> list[int]:
    """The earlier sentence wins a tie."""
    steps = np.rint(scores * (-STEPS / (np.abs(scores).max() or 1)))
    order: list[int] = steps.argsort(kind="stable").tolist()
    return order


def _topic_words(matrix: TermMatrix, weights: Floats) -> Floats:
    """By row: the weight in the whole text, or 0 for a minor word."""
    totals = matrix.row_sums(weights)
    return np.where(totals > TOPIC_SHARE * totals.max(), totals, 0)


def _at_unit_length(matrix: TermMatrix, weights: Floats) -> Floats:
    scaled: Floats = weights / np.sqrt(np.bincount(matrix.sentences, weights**2))[matrix.sentences]
    return scaled


def _pagerank(links: Floats) -> Floats:
    """Solved at once, in the place of the symmetric `links`."""
    degrees = links.sum(axis=0)
    links *= -DAMPING / np.where(degrees, degrees, 1)
    links.flat[:: len(links) + 1] += 1
    return np.linalg.solve(links, np.ones(len(links))).astype(np.float64)
