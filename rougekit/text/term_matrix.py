"""A text as a sparse matrix of terms by sentences, and its latent semantic analysis (LSA)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.errors import RougekitError
from rougekit.kernels.matrix import EntryFinder, column_products, row_forms
from rougekit.text.batch import TokenBatch

Floats = NDArray[np.float64]
TermNumbers = NDArray[np.intc]

FIELDS = 5  # of an entry, as the kernel lists them
ROUNDING = 1e-9  # of the largest strength: a smaller difference is none


class TermMatrix(NamedTuple):
    """An entry for each term of each sentence. Rows are in the order of their first entries."""

    entries: TermNumbers
    size: int
    """The number of sentences"""

    @property
    def terms(self) -> TermNumbers:
        return self.entries[0::FIELDS]

    @property
    def rows(self) -> TermNumbers:
        return self.entries[1::FIELDS]

    @property
    def sentences(self) -> TermNumbers:
        return self.entries[2::FIELDS]

    @property
    def counts(self) -> Floats:
        return self.entries[3::FIELDS].astype(np.float64)

    @property
    def row_terms(self) -> TermNumbers:
        """The term of each row."""
        terms: TermNumbers = self.terms[self.entries[4::FIELDS] < 0]
        return terms

    def tfidf(self) -> Floats:
        """With sentences as documents. It is above 0 even for a term that all of them have."""
        rarity: Floats = np.log((1 + self.size) / np.bincount(self.rows))
        return self.counts * rarity[self.rows]

    def products(self, weights: Floats) -> Floats:
        """[sentence, sentence]: the dot products of the columns, with these weights as entries."""
        found = column_products(_buffer(self.entries), _buffer(weights), self.size)
        return np.frombuffer(found).reshape(self.size, self.size)

    def row_sums(self, weights: Floats, by_sentence: Floats | None = None) -> Floats:
        scaled = weights if by_sentence is None else weights * by_sentence[self.sentences]
        return np.bincount(self.rows, scaled).astype(np.float64)


class TermMatrices:
    """For a batch in which each sentence is a text."""

    def __init__(self, batch: TokenBatch) -> None:
        self._finder = EntryFinder(batch.cells, batch.terms)

    def of(self, sentences: range) -> TermMatrix:
        store, count = self._finder.entries(sentences.start, sentences.stop)
        return TermMatrix(np.frombuffer(store, np.intc, FIELDS * count), len(sentences))


class Topics(NamedTuple):
    """A matrix with its weights as UΣVᵀ, the strongest topic first. U is never built."""

    matrix: TermMatrix
    weights: Floats
    strengths: Floats
    """Σ², with no noise below zero"""
    sentences: Floats
    """V: [sentence, topic]"""

    @classmethod
    def of(cls, matrix: TermMatrix, weights: Floats) -> "Topics":
        strengths, vectors = np.linalg.eigh(matrix.products(weights))
        return cls(matrix, weights, np.maximum(strengths[::-1], 0), vectors[:, ::-1])

    def with_ties(self, count: int) -> int:
        """So many topics, and any that are as strong as the last: no order among those is right."""
        least = self.strengths[min(count, len(self.strengths)) - 1] - ROUNDING * self.strengths[0]
        return int(np.count_nonzero(self.strengths >= least))

    def main_topic(self) -> Floats:
        """By row: the first column of U, at any length. Of tied topics, each sentence has a say."""
        tied = self.sentences[:, : self.with_ties(1)]
        return self.matrix.row_sums(self.weights, tied @ tied.sum(axis=0))

    def term_lengths(self, count: int) -> Floats:
        """By row: its length in the first columns of UΣ², which is the matrix times VΣ."""
        count = self.with_ties(count)
        scaled = self.sentences[:, :count] * np.sqrt(self.strengths[:count])
        square, rows = (scaled @ scaled.T).reshape(-1), int(self.matrix.rows.max()) + 1
        entries, weights = _buffer(self.matrix.entries), _buffer(self.weights)
        forms = row_forms(entries, weights, _buffer(square), self.matrix.size, rows)
        # The root would make rounding noise visible.
        squares = np.frombuffer(forms)
        return np.sqrt(np.where(squares > squares.max() * 1e-14, squares, 0))

    def sentence_shares(self, topic: int) -> Floats:
        """By sentence: its share of one topic, with any that are tied with it."""
        are_tied = abs(self.strengths - self.strengths[topic]) <= ROUNDING * self.strengths[0]
        shares: Floats = np.square(self.sentences[:, are_tied]).sum(axis=1)
        return shares


def check_sentences(count: int, most: int, name: str, example: str) -> None:
    if count > most:
        raise RougekitError(
            f"a text of example {example} has {count:,} sentences, and the limit for {name} is"
            f" {most:,}; divide it into several examples"
        )


def _buffer(values: NDArray[Any]) -> Any:
    """Interpreted kernels then get Python's own numbers."""
    return values.data
