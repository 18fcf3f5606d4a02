"""BERTScore (Zhang et al. 2020): each token is matched with the most similar of the other text."""

import csv
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.files import read_text, shown
from rougekit.measures.contract import HIGHER, Computed, Measure, Rule
from rougekit.measures.model_based.bertscore_layers import tuned_layer
from rougekit.measures.model_based.family import (
    MULTILINGUAL_BERT,
    ModelFamily,
)
from rougekit.measures.model_based.token_pairs import TokenPairs
from rougekit.measures.rouge.names import PARTS
from rougekit.models.coverage import (
    BEYOND_MULTILINGUAL_BERT,
    BEYOND_XLM_ROBERTA,
    LABSE,
    XLM_ROBERTA,
)
from rougekit.models.token_vectors import TokenEncoder
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.signature import escaped

ENGLISH_MODEL = "FacebookAI/roberta-large"
OWN_MODELS = {
    "zh": "google-bert/bert-base-chinese",
    "tr": "dbmdz/bert-base-turkish-cased",
    **dict.fromkeys(BEYOND_MULTILINGUAL_BERT, XLM_ROBERTA),
    **dict.fromkeys(BEYOND_XLM_ROBERTA, LABSE),
}


@dataclass(frozen=True, kw_only=True)
class BertScore(ModelFamily):
    """Each token's likeness to its nearest in the other text, by a model's vectors."""

    names = ("bertscore",)

    bertscore_model: str | None = option(
        None, "The model, for this measure alone.", metavar="MODEL"
    )
    layer: int | None = option(None, "The model's layer; by default the one that bert-score uses.")
    idf: bool = option(False, "Weigh tokens by their rarity in the references.")
    rescale: str | None = option(
        None, "Rescale by the baseline in one of bert-score's files.", metavar="FILE"
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        columns = dict.fromkeys((f"bertscore.{part}" for part in PARTS), HIGHER)
        rules: tuple[Rule, ...] = ("best", "mean", "jackknife")
        return [Measure("bertscore", columns, ("references",), rules, not self.idf)]

    def compute(self, corpus: Corpus) -> Computed:
        encoder, layer = self.loaded("encoder", self._encoder)
        uses, baseline = [*encoder.uses, f"layer@{layer}"], np.zeros(len(PARTS))
        if self.rescale:
            baseline, identity = _read_baseline(self.rescale, layer, encoder.depth)
            uses.append(identity)
        counted = np.ones(len(encoder.tokenizer), dtype=bool)
        pairs = TokenPairs.of_references(corpus, self, encoder, counted)
        weights = pairs.idf_weights(corpus.references) if self.idf else pairs.even_weights
        rule = self.rule(self.measures[0])
        values = pairs.scores(
            "bertscore", greedy_match, len(PARTS), lambda _: weights, weights, rule
        )
        return Computed((values - baseline) / (1 - baseline), uses)

    def _encoder(self) -> tuple[TokenEncoder, int]:
        multilingual = OWN_MODELS.get(self.analysis.language or "", MULTILINGUAL_BERT)
        name = self.chosen_model(ENGLISH_MODEL, multilingual)
        encoder = TokenEncoder(name, **self.loading)
        encoder.wider_model = LABSE if name == XLM_ROBERTA else XLM_ROBERTA
        layer = tuned_layer(name) if self.layer is None else self.layer
        if layer is None:
            layer = max(1, encoder.depth * 3 // 4)
        encoder.stop_at(layer)
        return encoder, layer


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


def greedy_match(cosines: Floats, summary: Floats, reference: Floats) -> list[float]:
    recall, precision = cosines.max(axis=0) @ reference, cosines.max(axis=1) @ summary
    return [recall, precision, 2 * recall * precision / (recall + precision or np.inf)]
