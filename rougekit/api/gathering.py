"""Reads the inputs that `explain` and `report` share. A reader is imported only if needed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rougekit.api.autopyramid import Units, Weights
from rougekit.errors import RougekitError
from rougekit.files import FilePath
from rougekit.inputs.arguments import given_corpus, take_texts
from rougekit.inputs.saved_scores import listed, read_score_inputs
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.io.places import Places
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.settings import PyramidSettings
from rougekit.pyramid.verdicts import annotated_texts
from rougekit.scores import Scores
from rougekit.settings import Settings
from rougekit.views.evidence import Evidence

_MATCHER_OPTIONS = set(AutoPyramidSettings.option_names()) - set(Settings.option_names())
# These keep the matcher's own defaults, which are not ROUGE's.
_WORD_OPTIONS = ("stem", "stemmer", "stopwords", "stoplist")


def gather(
    data: Any,
    *,
    scores: Scores | FilePath | Iterable[Scores | FilePath] | None = None,
    units: Units | Places | None = None,
    weights: Weights | None = None,
    labels: Any = None,
    pan: Any = None,
    name_pattern: str | None = None,
    manifest: FilePath | None = None,
    header_pattern: str | None = None,
    columns: str | Iterable[str] | None = None,
    **options: Any,
) -> Evidence:
    """`labels` and `pan` are as `pyramid_score` takes its labels and annotations."""
    texts, reading = take_texts(options), Reading.take(options)
    matcher = _matcher_options(options)
    settings = ScoreSettings.create(**options)
    corpus = given_corpus(data, texts, reading, settings.needs if units is None else None)
    patterns = columns.split(",") if isinstance(columns, str) else columns or ()
    evidence = Evidence(corpus, settings, columns=[it.strip() for it in patterns])
    if pan:
        from rougekit.api.pyramid import given_annotations

        annotated = given_annotations(pan, header_pattern, manifest, name_pattern, reading.encoding)
        evidence = replace(
            evidence,
            corpus=corpus or annotated_texts(annotated),
            annotated=annotated,
            annotation_settings=PyramidSettings.create(header_pattern=header_pattern),
        )
    if matcher or any(given is not None for given in (units, weights, labels)):
        if evidence.corpus is None:
            raise RougekitError("units are shown beside their summaries; give those with --hyp")
        evidence = replace(
            evidence, corpus=with_units(evidence.corpus, reading, units, weights, labels)
        )
    if matcher or (units is not None and labels is None):
        shared = {name: getattr(settings, name) for name in Settings.option_names()}
        shared |= {name: options.get(name) for name in _WORD_OPTIONS}
        evidence = replace(evidence, matcher=AutoPyramidSettings.create(**shared, **matcher))
    saved = read_score_inputs(listed(scores), reading) if listed(scores) else []
    if evidence.corpus is None and not saved:
        raise RougekitError("there is nothing to show; give --hyp and --ref, --pan, or --scores")
    return replace(evidence, saved=saved, reading=reading)


def _matcher_options(options: dict[str, Any]) -> dict[str, Any]:
    """Take them out of `options`. Those for any model go to a model measure, if there is one."""
    given = {it: value for it in _MATCHER_OPTIONS if (value := options.pop(it, None)) is not None}
    if ScoreSettings.create(
        options.get("signature"), metrics=options.get("metrics")
    ).model_measures:
        common = given.keys() & ScoreSettings.option_names()
        if "matcher" not in given:
            options |= {name: given.pop(name) for name in common}
        else:  # then --model is the matcher's, and --bertscore-model and its kin name the others
            options |= {name: given.get(name) for name in common - {"model", "precision"}}
    return given
