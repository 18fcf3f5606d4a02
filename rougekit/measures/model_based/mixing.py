"""Any mix of ROUGE and model-based measures as one `Scores`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.model_based.bertscore import bertscore
from rougekit.measures.model_based.blanc import blanc
from rougekit.measures.model_based.family import Part, check_lengths
from rougekit.measures.model_based.moverscore import moverscore
from rougekit.measures.model_based.rouge_we import rouge_we
from rougekit.measures.rouge.names import SOFT_ROUGE, parse_measure
from rougekit.measures.rouge.scoring import rouge_scores
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.scores import Scores, joined_pooling
from rougekit.signature import count_text

_MEASURES = {"bertscore": bertscore, "moverscore": moverscore, "blanc": blanc}


def mixed_scores(corpus: Corpus, settings: ScoreSettings) -> Scores:
    names, by_model = settings.measure_names, settings.model_measures
    facts = _input_facts(corpus, settings)
    if _MEASURES.keys() & by_model:
        check_lengths(corpus, settings)
    unchecked = replace(settings, rerun=())  # a signature is checked against the whole
    parts = []
    if exact := tuple(name for name in names if name not in by_model):
        scores = rouge_scores(corpus, replace(unchecked, metrics=exact))
        parts.append(Part(scores.columns, scores.values, {}, scores.pooling))
    if soft := [name for name in by_model if name not in _MEASURES]:
        orders = [int(name.removeprefix(SOFT_ROUGE)) for name in soft]
        parts.append(rouge_we(corpus, unchecked, orders))
    parts += [_MEASURES[name](corpus, unchecked) for name in by_model if name in _MEASURES]
    for part in parts:
        facts |= part.facts
    return Scores(
        systems=list(corpus.systems),
        examples=corpus.ids,
        columns=[column for part in parts for column in part.columns],
        values=np.concatenate([part.values for part in parts], axis=2),
        signature=settings.sign(**facts),
        bootstrap=settings.bootstrap,
        pooling=joined_pooling([(part.values, part.pooling) for part in parts]),
        jobs=settings.jobs,
    ).select(column for name in names for column in _columns(name, by_model))


def _columns(name: str, by_model: Sequence[str]) -> list[str]:
    return [name] if name in by_model else parse_measure(name).columns


def _input_facts(corpus: Corpus, settings: ScoreSettings) -> dict[str, str]:
    """Also refuses a corpus that lacks what a measure needs, before any model has run."""
    examples = range(len(corpus.ids))
    facts = {}
    if compared := [name for name in settings.measure_names if name != "blanc"]:
        if not corpus.references:
            raise RougekitError(
                f"{compared[0]} needs references; give them with --ref, or references="
            )
        facts["references"] = count_text({len(corpus.references_of(it)) for it in examples})
    if "blanc" in settings.measure_names and not corpus.sources:
        raise RougekitError(
            "blanc needs the source documents; give them with --source, or sources="
        )
    facts |= settings.sentence_facts(corpus.presplit)
    return facts
