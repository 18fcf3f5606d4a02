"""Reads the inputs that `explain` and `report` share. A reader is imported only if needed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rougekit.api.autopyramid import Units, Weights, given_units
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.files import FilePath, is_path
from rougekit.io.inputs import Places
from rougekit.io.pyramid.automatic import read_given_units
from rougekit.metrics.autopyramid.settings import AutoPyramidSettings
from rougekit.metrics.autopyramid.units import as_lite_units
from rougekit.metrics.pyramid.settings import PyramidSettings
from rougekit.metrics.rouge.settings import ScoreSettings
from rougekit.scores import Scores
from rougekit.settings import Settings
from rougekit.views.evidence import Evidence
from rougekit.views.verdicts import annotated_texts

_MATCHER_OPTIONS = set(AutoPyramidSettings.option_names()) - set(Settings.option_names())
# These keep the matcher's own defaults, which are not ROUGE's.
_WORD_OPTIONS = ("stem", "stemmer", "stopwords", "stoplist")


def gather(
    corpus: Corpus | None,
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
    id: str | None = None,
    system: str | None = None,
    grades: str | Mapping[str, float] | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Evidence:
    """`labels` and `pan` are as `pyramid_score` takes its labels and annotations."""
    matcher = _matcher_options(options)
    settings = ScoreSettings.create(**options)
    patterns = columns.split(",") if isinstance(columns, str) else columns or ()
    evidence = Evidence(corpus, settings, columns=[it.strip() for it in patterns])
    if pan:
        from rougekit.api.pyramid import given_annotations

        annotated = given_annotations(pan, header_pattern, manifest, name_pattern, encoding)
        evidence = replace(
            evidence,
            corpus=corpus or annotated_texts(annotated),
            annotated=annotated,
            annotation_settings=PyramidSettings.create(header_pattern=header_pattern),
        )
    if units or weights or labels or matcher:
        evidence = _with_units(evidence, units, weights, labels, encoding)
    if matcher or (units and not labels):
        shared = {name: getattr(settings, name) for name in Settings.option_names()}
        shared |= {name: options.get(name) for name in _WORD_OPTIONS}
        evidence = replace(evidence, matcher=AutoPyramidSettings.create(**shared, **matcher))
    given = _listed(scores)
    saved = [it for it in given if isinstance(it, Scores)]
    if paths := [it for it in given if not isinstance(it, Scores)]:
        if not all(map(is_path, paths)):
            raise RougekitError("scores= takes Scores and the names of files")
        from rougekit.io.saved_scores import read_scores

        saved.append(read_scores(paths, id=id, system=system, grades=grades, encoding=encoding))
    if evidence.corpus is None and not saved:
        raise RougekitError("there is nothing to show; give --hyp and --ref, --pan, or --scores")
    return replace(evidence, saved=saved)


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


def _with_units(
    evidence: Evidence, units: Any, weights: Any, labels: Any, encoding: str | None
) -> Evidence:
    if evidence.corpus is None:
        raise RougekitError("units are shown beside their summaries; give those with --hyp")
    examples, listed = len(evidence.corpus.ids), _listed(units)
    if all(map(is_path, listed)) and (weights is None or is_path(weights)):
        given = read_given_units(listed, evidence.corpus.ids, weights, encoding)
    else:
        given = given_units(listed, weights, evidence.corpus.ids)
    if given is not None and len(given) != examples:
        raise RougekitError(
            f"there are units for {len(given):,} examples, but {examples:,} examples; give each"
            " example one list of units, or one pyramid"
        )
    if not labels:
        return replace(evidence, units=given)
    if given is None:
        raise RougekitError("labels say which units a summary has; give those with --units")
    from rougekit.api.pyramid import given_labels

    found = given_labels(labels, list(map(as_lite_units, given)), encoding)
    return replace(evidence, units=given, labels=found)


def _listed(given: Any) -> list[Any]:
    if is_path(given) or isinstance(given, Mapping) or not isinstance(given, Iterable):
        return [] if given is None else [given]
    return list(given)
