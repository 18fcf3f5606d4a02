"""MoverScore (Zhao et al. 2019): 1 less the cost of moving a summary's words onto a reference's."""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from rougekit.corpus import Corpus
from rougekit.measures.contract import HIGHER, Computed, Measure
from rougekit.measures.model_based.family import (
    CONTINUATION,
    ModelFamily,
    wordpieces,
)
from rougekit.measures.model_based.token_pairs import TokenPairs
from rougekit.measures.references import RULES_OVER_SCORES
from rougekit.models.coverage import BEYOND_MULTILINGUAL_BERT, LABSE
from rougekit.models.extra import require_models_extra
from rougekit.models.token_vectors import TokenEncoder, VectorComparison
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.text.analyzer import Analyzer

ENGLISH_MODEL = "distilbert/distilbert-base-uncased"
MULTILINGUAL_MODEL = "distilbert/distilbert-base-multilingual-cased"
_MOST_PIVOTS = 2**31 - 1  # the solver's own limit would stop long texts short of the optimum


@dataclass(frozen=True, kw_only=True)
class MoverScore(ModelFamily):
    """1 less the cost of moving a summary's words onto a reference's, by a model's vectors."""

    names = ("moverscore",)
    without = ("stem", "stemmer", "tokenizer", "own_pooling")

    moverscore_model: str | None = option(
        None, "The model, for this measure alone.", metavar="MODEL"
    )
    moverscore_form: Literal["linear", "inverse"] = option(
        "linear", "1 - cost, or 1 / (1 + cost) as in MoverScore's later code."
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        columns, needs = dict.fromkeys(self.names, HIGHER), ("references",)
        return [Measure("moverscore", columns, needs, RULES_OVER_SCORES, is_local=False)]

    def compute(self, corpus: Corpus) -> Computed:
        require_models_extra("ot")
        is_beyond = self.analysis.language in BEYOND_MULTILINGUAL_BERT
        name = self.chosen_model(ENGLISH_MODEL, LABSE if is_beyond else MULTILINGUAL_MODEL)
        encoder = self.loaded("encoder", partial(TokenEncoder, name, **self.loading))
        encoder.wider_model = LABSE
        pieces = wordpieces(encoder, "MoverScore")
        dropped = set(string.punctuation) | _stopwords_among(pieces, self)
        counted = np.array(
            [not (piece in dropped or piece.startswith(CONTINUATION)) for piece in pieces]
        )
        pairs = TokenPairs.of_references(corpus, self, encoder, counted)
        systems = [pairs.idf_weights([column]) for column in corpus.systems.values()]
        references = pairs.idf_weights(corpus.references)
        measure, comparison = _FORMS[self.moverscore_form]
        rule = self.rule(self.measures[0])
        values = pairs.scores(measure, comparison, 1, systems.__getitem__, references, rule)
        return Computed(values, encoder.uses)


def _stopwords_among(pieces: list[str], settings: ModelFamily) -> set[str]:
    if not settings.analysis.stopwords:
        return set()
    words = list(filter(str.isalpha, pieces))
    batch = Analyzer(settings.analysis).analyze(words, by_sentence=False)
    return {word for at, word in enumerate(words) if not batch.size(at)}


def _cost(cosines: Floats, summary: Floats, reference: Floats) -> float:
    from ot import emd2

    rows, columns = summary > 0, reference > 0
    distances = np.sqrt(np.maximum(0, 2 - 2 * cosines[np.ix_(rows, columns)]))
    return float(emd2(summary[rows], reference[columns], distances, numItermax=_MOST_PIVOTS))


# Each has its own name in the cache.
_FORMS: dict[str, tuple[str, VectorComparison]] = {
    "linear": ("moverscore", lambda *pair: [1 - _cost(*pair)]),
    "inverse": ("inverse moverscore", lambda *pair: [1 / (1 + _cost(*pair))]),
}
