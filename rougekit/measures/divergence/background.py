"""How common each word is: in a file, or else in the corpus's own sources or references."""

import math
import threading
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.measures.divergence.counts import BagKernels, BlockCounts, Numbers
from rougekit.measures.divergence.word_tables import WordTable
from rougekit.packed import Column
from rougekit.resampling import Floats
from rougekit.text.analyzer import Analyzer
from rougekit.text.blocks import Block, map_blocks


class ByTerm(NamedTuple):
    """A value for each term number. The last serves for all higher ones."""

    values: Floats = np.zeros(1)

    def of(self, terms: Numbers) -> Floats:
        return self.values.take(terms, mode="clip")


class Background(NamedTuple):
    idf: ByTerm = ByTerm()
    counts: ByTerm = ByTerm()
    tokens: float = 0.0
    holds_targets: bool = False  # then a target's own words must be taken off the counts


def corpus_background(
    corpus: Corpus, compared: Sequence[Column], analyzer: Analyzer, jobs: int | None
) -> Background:
    """A text that serves several examples counts once."""
    systems = len(corpus.systems)
    seen: set[bytes] = set()
    lock, kernels = threading.Lock(), BagKernels()
    tallies = np.zeros((2, 1))  # documents and tokens, by term

    def survey(block: Block) -> None:
        nonlocal tallies
        batch, examples = block.batch, block.stop - block.start
        words = BlockCounts(block, systems, False, kernels).words
        texts = range(systems * examples, len(batch))
        prints = [blake2b(batch.tokens(text), digest_size=16).digest() for text in texts]
        fresh = np.zeros(len(texts), bool)
        with lock:
            for at, fingerprint in enumerate(prints):
                fresh[at] = fingerprint not in seen and batch.size(texts[at]) > 0
                if fresh[at]:
                    seen.add(fingerprint)
            if tallies.shape[1] <= batch.terms:
                tallies = np.pad(tallies, ((0, 0), (0, 2 * batch.terms)))
            rows = words.of_targets(fresh.reshape(-1, examples))
            terms = words.terms[rows]
            np.add.at(tallies[0], terms, 1.0)
            np.add.at(tallies[1], terms, words.in_target[rows])

    map_blocks(survey, corpus, compared, analyzer, False, jobs)
    return Background(_idf(tallies[0], len(seen)), ByTerm(tallies[1]), tallies[1].sum(), True)


def idf_of_frequencies(table: WordTable, analyzer: Analyzer) -> ByTerm:
    """Of the words that share a stem, the most frequent counts: they may share documents too."""
    terms, numbers = _analyzed(table, analyzer)
    frequencies = np.zeros(terms.max(initial=0) + 2)
    np.maximum.at(frequencies, terms, numbers)
    return _idf(frequencies, table.documents)


def idf_as_given(table: WordTable, analyzer: Analyzer) -> ByTerm:
    """The table's words are terms as they stand. Any other is taken to be in one document."""
    terms = analyzer.numbers(table.words)
    values = np.full(max(terms) + 2, math.log(table.documents))
    values[terms] = table.numbers
    return ByTerm(values)


def word_counts(table: WordTable, analyzer: Analyzer, only_stem: bool) -> tuple[ByTerm, float]:
    """The counts by term, and their sum."""
    if only_stem:
        terms = np.array(analyzer.numbers(table.words, stem=True), np.int32)
        numbers = np.array(table.numbers)
    else:
        terms, numbers = _analyzed(table, analyzer)
    counts = np.bincount(terms, numbers, terms.max(initial=0) + 2).astype(float)
    return ByTerm(counts), math.fsum(numbers)


def _idf(frequencies: Floats, documents: int) -> ByTerm:
    """Never 0, so that a corpus of one document has weights too."""
    return ByTerm(np.log((1 + documents) / (1 + frequencies)) + 1)


def _analyzed(table: WordTable, analyzer: Analyzer) -> tuple[Numbers, Floats]:
    """Each term of the table's words, with the number of its word."""
    cells = np.frombuffer(analyzer.analyze(table.words, by_sentence=False).cells, np.int32)
    starts = cells[cells[: cells[0]]]
    return cells[starts[0] : starts[-1]], np.repeat(table.numbers, np.diff(starts))
