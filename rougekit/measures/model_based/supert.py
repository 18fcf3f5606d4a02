"""SUPERT (Gao et al. 2020): BERTScore's F against the first sentences of each source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.contract import Computed, Measure
from rougekit.measures.model_based.bertscore import greedy_match
from rougekit.measures.model_based.family import ModelFamily
from rougekit.measures.model_based.token_pairs import TokenPairs
from rougekit.models.coverage import LABSE
from rougekit.models.embeddings import ENGLISH_EMBEDDER, multilingual_embedder
from rougekit.models.token_vectors import TokenEncoder
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.text.analyzer import Analyzer
from rougekit.text.languages import find_language
from rougekit.text.plain import PlainText


@dataclass(frozen=True, kw_only=True)
class Supert(ModelFamily):
    """How well a summary's words match those of its sources' first sentences, by a model."""

    names = ("supert",)
    without = ("stem", "stemmer", "tokenizer", "own_pooling", "multi_ref")

    supert_model: str | None = option(None, "The model, for this measure alone.", metavar="MODEL")
    supert_sentences: int = option(
        15, "How many of a source's first sentences count.", within=(1, limits.COMPARED_TOKENS)
    )

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"stopwords": bool(find_language(given.get("lang") or "en").stopwords)}

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure("supert", {"supert": "higher"}, ("sources",))]

    @property
    def needs_sentences(self) -> bool:
        return True

    def compute(self, corpus: Corpus) -> Computed:
        encoder, counted = self.loaded("encoder", self._encoder)
        self.check_readable(encoder, corpus, corpus.sources)
        plain = PlainText(corpus, self.analysis)
        openings = partial(self._openings, corpus, plain, encoder)
        pairs = TokenPairs(corpus, encoder, counted, plain.sentences, openings, "source")
        weights = pairs.even_weights
        values = pairs.scores("supert", _match_of_counted, 1, lambda _: weights, weights, "mean")
        return Computed(values, encoder.uses)

    def _encoder(self) -> tuple[TokenEncoder, NDArray[np.bool_]]:
        """With the tokens that count: those that spell a word, or part of one, but no stopword."""
        name = self.chosen_model(ENGLISH_EMBEDDER, multilingual_embedder(self.analysis.language))
        encoder = TokenEncoder(name, **self.loading)
        encoder.wider_model = LABSE
        words = Analyzer(self.analysis, keep_terms=False).analyze(encoder.spellings(), False)
        return encoder, np.array([words.size(id) > 0 for id in range(len(words))])

    def _openings(
        self, corpus: Corpus, plain: PlainText, encoder: TokenEncoder, example: int
    ) -> list[list[str]]:
        sources = list(map(plain.source_sentences, corpus.sources_of(example)))
        openings = [source[: self.supert_sentences] for source in sources if source]
        if sum(map(len, sources)) < self.supert_sentences:
            openings = [[sentence for source in sources for sentence in source]]
        for opening in openings:
            if (
                sum(map(len, opening)) > limits.COMPARED_CHARACTERS  # too long even to tokenize
                or len(encoder.encode([opening])[0].ids) > limits.COMPARED_TOKENS
            ):
                raise RougekitError(
                    f"the first sentences of a source of example {corpus.ids[example]} pass the"
                    f" limit of {limits.COMPARED_TOKENS:,} tokens; put <n> between its sentences,"
                    " or lower --supert-sentences"
                )
        return openings


def _match_of_counted(cosines: Floats, summary: Floats, source: Floats) -> list[float]:
    rows, columns = summary > 0, source > 0
    return greedy_match(cosines[np.ix_(rows, columns)], summary[rows], source[columns])[2:]
