"""MoverScore (Zhao et al. 2019): 1 less the cost of moving a summary's words onto a reference's."""

import string

import numpy as np

from rougekit.corpus import Corpus
from rougekit.measures.model_based.family import (
    CONTINUATION,
    Part,
    default_model,
    model_options,
    wordpieces,
)
from rougekit.measures.model_based.token_pairs import TokenPairs
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.models.coverage import BEYOND_MULTILINGUAL_BERT, LABSE
from rougekit.models.extra import require_models_extra
from rougekit.models.token_vectors import Comparison, TokenEncoder
from rougekit.resampling import Floats
from rougekit.text.analyzer import Analyzer

ENGLISH_MODEL = "distilbert/distilbert-base-uncased"
MULTILINGUAL_MODEL = "distilbert/distilbert-base-multilingual-cased"
_MOST_PIVOTS = 2**31 - 1  # the solver's own limit would stop long texts short of the optimum


def moverscore(corpus: Corpus, settings: ScoreSettings) -> Part:
    require_models_extra("ot")
    name = settings.moverscore_model or settings.model
    is_beyond = settings.analysis.language in BEYOND_MULTILINGUAL_BERT
    multilingual = LABSE if is_beyond else MULTILINGUAL_MODEL
    name = name or default_model(corpus, settings, ENGLISH_MODEL, multilingual)
    encoder = TokenEncoder(name, **model_options(settings))
    encoder.wider_model = LABSE
    pieces = wordpieces(encoder, "MoverScore")
    dropped = set(string.punctuation) | _stopwords_among(pieces, settings)
    counted = np.array([not (it in dropped or it.startswith(CONTINUATION)) for it in pieces])
    pairs = TokenPairs(corpus, settings, encoder, counted)
    systems = [pairs.idf_weights([column]) for column in corpus.systems.values()]
    references = pairs.idf_weights(corpus.references)
    measure, comparison = _FORMS[settings.moverscore_form]
    values = pairs.scores(measure, comparison, 1, systems.__getitem__, references)
    best = settings.reference_rule in ("best", "jackknife")
    facts = {
        "moverscore-model": encoder.source.identity,
        "moverscore-form": settings.moverscore_form,
        "precision": encoder.precision,
        **encoder.facts,
    }
    return Part(["moverscore"], pairs.over_references(values, best), facts)


def _stopwords_among(pieces: list[str], settings: ScoreSettings) -> set[str]:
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
_FORMS: dict[str, tuple[str, Comparison]] = {
    "linear": ("moverscore", lambda *pair: [1 - _cost(*pair)]),
    "inverse": ("inverse moverscore", lambda *pair: [1 / (1 + _cost(*pair))]),
}
