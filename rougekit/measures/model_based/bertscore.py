"""BERTScore (Zhang et al. 2020): each token is matched with the most similar of the other text."""

import csv
import hashlib

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.files import read_text, shown
from rougekit.measures.model_based.bertscore_layers import tuned_layer
from rougekit.measures.model_based.family import (
    MULTILINGUAL_BERT,
    Part,
    default_model,
    model_options,
)
from rougekit.measures.model_based.token_pairs import TokenPairs
from rougekit.measures.rouge.names import PARTS
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.models.coverage import (
    BEYOND_MULTILINGUAL_BERT,
    BEYOND_XLM_ROBERTA,
    LABSE,
    XLM_ROBERTA,
)
from rougekit.models.token_vectors import TokenEncoder
from rougekit.resampling import Floats
from rougekit.signature import escaped, value_text

ENGLISH_MODEL = "FacebookAI/roberta-large"
OWN_MODELS = {
    "zh": "google-bert/bert-base-chinese",
    "tr": "dbmdz/bert-base-turkish-cased",
    **dict.fromkeys(BEYOND_MULTILINGUAL_BERT, XLM_ROBERTA),
    **dict.fromkeys(BEYOND_XLM_ROBERTA, LABSE),
}


def bertscore(corpus: Corpus, settings: ScoreSettings) -> Part:
    multilingual = OWN_MODELS.get(settings.analysis.language or "", MULTILINGUAL_BERT)
    name = settings.bertscore_model or settings.model
    name = name or default_model(corpus, settings, ENGLISH_MODEL, multilingual)
    encoder = TokenEncoder(name, **model_options(settings))
    encoder.wider_model = LABSE if name == XLM_ROBERTA else XLM_ROBERTA
    layer = tuned_layer(name) if settings.layer is None else settings.layer
    if layer is None:
        layer = max(1, encoder.depth * 3 // 4)
    encoder.stop_at(layer)
    facts = {
        "bertscore-model": encoder.source.identity,
        "layer": str(layer),
        "idf": value_text(settings.idf),
        "precision": encoder.precision,
        **encoder.facts,
    }
    baseline = np.zeros(len(PARTS))
    if settings.rescale:
        baseline, facts["rescale"] = _read_baseline(settings.rescale, layer, encoder.depth)
    pairs = TokenPairs(corpus, settings, encoder, np.ones(len(encoder.tokenizer), dtype=bool))
    weights = pairs.idf_weights(corpus.references) if settings.idf else pairs.even_weights
    values = pairs.scores("bertscore", _greedy_match, len(PARTS), lambda _: weights, weights)
    rescaled = (pairs.over_references(values, best=True) - baseline) / (1 - baseline)
    return Part([f"bertscore.{part}" for part in PARTS], rescaled, facts)


def _read_baseline(path: str, layer: int, depth: int) -> tuple[Floats, str]:
    """The mean recall, precision and F of unrelated texts, and the file's name and digest."""
    text = read_text(path)
    try:
        rows = {
            int(row["LAYER"]): np.array([float(row[column]) for column in "RPF"])
            for row in csv.DictReader(text.splitlines())
        }
    except (KeyError, TypeError, ValueError, csv.Error):
        rows = {}
    if layer not in rows or not np.all(np.abs(rows[layer]) < 1):
        raise RougekitError(
            f"{shown(path)} has no baseline for layer {layer}; give a file like those in"
            " bert-score's rescale_baseline folder, with the columns LAYER,P,R,F and values below 1"
        )
    if len(rows) > 1 and max(rows) != depth:
        raise RougekitError(
            f"{shown(path)} is for a model of {max(rows)} layers, and this one has {depth};"
            " give the baseline of the same model"
        )
    digest = hashlib.sha256(rows[layer].astype("<f8").tobytes()).hexdigest()
    return rows[layer], f"{escaped(path)}@{digest[:10]}"


def _greedy_match(cosines: Floats, summary: Floats, reference: Floats) -> list[float]:
    recall, precision = cosines.max(axis=0) @ reference, cosines.max(axis=1) @ summary
    return [recall, precision, 2 * recall * precision / (recall + precision or np.inf)]
