"""Compares each summary with each of its references token by token, a block of texts at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.measures.model_based.family import ModelFamily, check_tokens, with_progress
from rougekit.measures.references import over_references
from rougekit.models.token_vectors import Encoded, TokenEncoder, VectorComparison, Weighted
from rougekit.packed import TEXTS_AT_ONCE, Column
from rougekit.resampling import Floats
from rougekit.text.plain import PlainText

BLOCK_CHARACTERS = 200_000  # enough to fill batches with texts of one length; 100 MB of vectors


class _Pair(NamedTuple):
    at: tuple[int, int, int]  # system, example, reference
    summary: str
    reference: str


class TokenPairs:
    """`counted` tells for each id whether its token has any weight."""

    def __init__(
        self,
        corpus: Corpus,
        settings: ModelFamily,
        encoder: TokenEncoder,
        counted: NDArray[np.bool_],
    ) -> None:
        settings.check_readable(encoder, corpus, corpus.references)
        self._corpus, self._encoder = corpus, encoder
        self._plain = PlainText(corpus, settings.analysis).whole
        self._rule = settings.rule(settings.measures[0])
        self.even_weights: Floats = counted.astype(np.float64)
        self.even_weights[encoder.frame] = 0
        self._empty_size = len(encoder.encode([""])[0].ids)

    def idf_weights(self, columns: Iterable[Column]) -> Floats:
        """For each id, log((texts + 1) / (texts that have it + 1))."""
        texts = (self._plain(text) for column in columns for text in column if text is not None)
        having, total = np.zeros(len(self.even_weights)), 0
        while some := list(islice(texts, TEXTS_AT_ONCE)):
            total += len(some)
            for text in self._encoder.encode(some):
                having[text.ids] += 1  # once, however often an id occurs
        weights: Floats = np.log((total + 1) / (having + 1)) * self.even_weights
        return weights

    def scores(
        self,
        measure: str,
        comparison: VectorComparison,
        width: int,
        system_weights: Callable[[int], Floats],
        reference_weights: Floats,
    ) -> Floats:
        """[system, example, score]: NaN for an absent summary, and 0 for an empty one."""
        corpus = self._corpus
        shape = len(corpus.systems), len(corpus.ids), len(corpus.references), width
        values = np.full(shape, np.nan)
        empty: dict[str, None] = {}
        for block in self._blocks(measure):
            texts = list({text: None for pair in block for text in pair[1:]})
            encoded = dict(zip(texts, self._encoder.encode(texts), strict=True))
            places, weighted = [], []
            for at, summary, reference in block:
                example = corpus.ids[at[1]]
                rows = self._weighted(encoded[summary], system_weights(at[0]), example)
                columns = self._weighted(encoded[reference], reference_weights, example)
                values[at] = 0
                if columns is None:
                    empty[example] = None
                elif rows is not None:
                    places.append(at)
                    weighted.append((rows, columns))
            results = self._encoder.compare(measure, weighted, comparison)
            for at, result in zip(places, results, strict=True):
                values[at] = result
        if empty:
            warn(f"a reference has no words, so its {measure} is 0: example {some_of(list(empty))}")
        return over_references(np.moveaxis(values, 2, 0), self._rule)

    def _blocks(self, measure: str) -> Iterator[list[_Pair]]:
        corpus = self._corpus
        block: list[_Pair] = []
        size = 0
        for example in with_progress(range(len(corpus.ids)), len(corpus.ids), measure):
            references = self._texts(corpus.references, example)
            size += sum(map(len, references.values()))
            for system, summary in self._texts(corpus.systems.values(), example).items():
                block += [
                    _Pair((system, example, at), summary, text) for at, text in references.items()
                ]
                size += len(summary) + len(references)
                if size > BLOCK_CHARACTERS:
                    yield block
                    block, size = [], 0
        yield block

    def _texts(self, columns: Iterable[Column], example: int) -> dict[int, str]:
        texts = enumerate(column[example] for column in columns)
        return {at: self._plain(text) for at, text in texts if text is not None}

    def _weighted(self, text: Encoded, weights: Floats, example: str) -> Weighted | None:
        check_tokens(len(text.ids), f"a text of example {example}")
        own = weights[text.ids]
        if not own.any():  # as when there is one text, all of whose tokens have an idf of 0
            own = self.even_weights[text.ids]
        has_words = own.any() and len(text.ids) > self._empty_size
        return Weighted(text, own / own.sum()) if has_words else None
