"""Compares each summary with each of its references token by token, a block of texts at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.measures.contract import Rule
from rougekit.measures.model_based.family import ModelFamily, check_tokens, with_progress
from rougekit.measures.references import over_references
from rougekit.models.token_vectors import Encoded, TokenEncoder, VectorComparison, Weighted
from rougekit.packed import TEXTS_AT_ONCE, Column
from rougekit.resampling import Floats
from rougekit.text.plain import PlainText

BLOCK_CHARACTERS = 200_000  # enough to fill batches with texts of one length; 100 MB of vectors

Parts = Sequence[str]
"""A text, in the parts that the model reads alone"""


class _Pair(NamedTuple):
    at: tuple[int, int, int]  # system, example, reference
    summary: Parts
    reference: Parts


class TokenPairs:
    """`counted` tells for each id whether its token has any weight.

    `references_of` gives what an example's summaries are compared with, and `role` names that.
    """

    def __init__(
        self,
        corpus: Corpus,
        encoder: TokenEncoder,
        counted: NDArray[np.bool_],
        parts_of: Callable[[str], Parts],
        references_of: Callable[[int], Sequence[Parts]],
        role: str,
    ) -> None:
        self._corpus, self._encoder = corpus, encoder
        self._parts_of, self._references_of, self._role = parts_of, references_of, role
        self.even_weights: Floats = counted.astype(np.float64)
        self.even_weights[encoder.frame] = 0
        self._empty_size = len(encoder.encode([[""]])[0].ids)

    @classmethod
    def of_references(
        cls,
        corpus: Corpus,
        settings: ModelFamily,
        encoder: TokenEncoder,
        counted: NDArray[np.bool_],
    ) -> "TokenPairs":
        """Each text is read as a whole."""
        settings.check_readable(encoder, corpus, corpus.references)
        whole = PlainText(corpus, settings.analysis).whole

        def references_of(example: int) -> list[Parts]:
            return [[whole(text)] for text in corpus.references_of(example)]

        return cls(corpus, encoder, counted, lambda text: [whole(text)], references_of, "reference")

    def idf_weights(self, columns: Iterable[Column]) -> Floats:
        """For each id, log((texts + 1) / (texts that have it + 1))."""
        texts = (self._parts_of(text) for column in columns for text in column if text is not None)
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
        rule: Rule,
    ) -> Floats:
        """[system, example, score]: NaN for an absent summary, and 0 for an empty one."""
        corpus = self._corpus
        most = len(corpus.references if self._role == "reference" else corpus.sources)
        values = np.full((len(corpus.systems), len(corpus.ids), most, width), np.nan)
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
            examples = some_of(list(empty))
            warn(f"a {self._role} has no words, so its {measure} is 0: example {examples}")
        return over_references(np.moveaxis(values, 2, 0), rule)

    def _blocks(self, measure: str) -> Iterator[list[_Pair]]:
        corpus = self._corpus
        block: list[_Pair] = []
        size = 0
        for example in with_progress(range(len(corpus.ids)), len(corpus.ids), measure):
            references = list(map(tuple, self._references_of(example)))
            size += sum(len(part) for reference in references for part in reference)
            for system, summaries in enumerate(corpus.systems.values()):
                if (text := summaries[example]) is None:
                    continue
                summary = tuple(self._parts_of(text))
                block += [
                    _Pair((system, example, at), summary, reference)
                    for at, reference in enumerate(references)
                ]
                size += sum(map(len, summary)) + len(references)
                if size > BLOCK_CHARACTERS:
                    yield block
                    block, size = [], 0
        yield block

    def _weighted(self, text: Encoded, weights: Floats, example: str) -> Weighted | None:
        check_tokens(len(text.ids), f"a text of example {example}")
        own = weights[text.ids]
        if not own.any():  # as when there is one text, all of whose tokens have an idf of 0
            own = self.even_weights[text.ids]
        has_words = own.any() and len(text.ids) > self._empty_size
        return Weighted(text, own / own.sum()) if has_words else None
