"""Scores from people's annotations and labels."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.pyramid.formulas import PyramidScore, lite_score, pyramid_score
from rougekit.pyramid.settings import LiteSettings, PyramidSettings
from rougekit.pyramid.types import Annotation, Pyramid, as_lite_units
from rougekit.scores import Scores
from rougekit.signature import count_text, value_text

COLUMNS = tuple(f"pyramid.{name}" for name in PyramidScore._fields)
LITE_COLUMN = "pyramid.lite"
REFERENCES_SYSTEM = "references"


class Annotated(NamedTuple):
    origin: str
    system: str
    topic: str
    annotation: Annotation


def annotation_scores(summaries: Sequence[Annotated], settings: PyramidSettings) -> Scores:
    """A summary that several people annotated gets the mean of its scores."""
    found: dict[tuple[str, str], list[PyramidScore]] = {}
    for summary, score in zip(summaries, score_each(summaries, settings), strict=True):
        found.setdefault((summary.system, summary.topic), []).append(score)
    if settings.score_references:
        if any(system == REFERENCES_SYSTEM for system, _ in found):
            raise RougekitError(f"a system is already named {REFERENCES_SYSTEM!r}; rename it")
        for topic, pyramid in dict.fromkeys((it.topic, it.annotation.pyramid) for it in summaries):
            if scores := _Scorer(pyramid, settings).score_references():
                found.setdefault((REFERENCES_SYSTEM, topic), []).append(_mean(scores))
    systems = _positions(system for system, _ in found)
    topics = _positions(topic for _, topic in found)
    values = np.full((len(systems), len(topics), len(COLUMNS)), np.nan)
    for (system, topic), scores in found.items():
        values[systems[system], topics[topic]] = _mean(scores)
    if lacking := [name for name, at in systems.items() if np.isnan(values[at, :, 0]).any()]:
        warn(f"some topics have no annotation for {some_of(lacking)}; a mean is over the others")
    signature = sign(summaries, settings)
    return Scores(
        list(systems),
        list(topics),
        COLUMNS,
        values,
        signature,
        settings.bootstrap,
        jobs=settings.jobs,
    )


def sign(summaries: Sequence[Annotated], settings: PyramidSettings) -> str:
    counts = {len(it.annotation.pyramid.references) for it in summaries}
    repeats = Counter((it.system, it.topic) for it in summaries).values()
    return settings.sign(references=count_text(counts), annotations=count_text(repeats))


def score_each(summaries: Sequence[Annotated], settings: PyramidSettings) -> list[PyramidScore]:
    if unknown := [it.origin for it in summaries if not it.annotation.pyramid.references]:
        cause = f"nothing marks where the references begin in {some_of(unknown, 2)}"
        if settings.jackknife:
            raise RougekitError(f"{cause}, so none can be left out; give --header-pattern")
        if settings.reference_count is None:
            warn(
                f"{cause}, so weights count contributors and there is no modified score; give"
                " --header-pattern or --reference-count"
            )
    pyramids = {id(it.annotation.pyramid): it.annotation.pyramid for it in summaries}
    scorers = {key: _Scorer(pyramid, settings) for key, pyramid in pyramids.items()}
    return [scorers[id(it.annotation.pyramid)].score(it.annotation) for it in summaries]


class _Scorer:
    """A pyramid's weights and, for the jackknife, each reference's contributors by uid."""

    def __init__(self, pyramid: Pyramid, settings: PyramidSettings) -> None:
        self._rules = settings.rules
        self._references = len(pyramid.references) or settings.reference_count
        self._weights = {unit.uid: unit.weight(self._rules.weighting) for unit in pyramid.units}
        self._jackknife = settings.jackknife and len(pyramid.references) > 1
        self._held: list[Counter[int]] = [Counter() for _ in pyramid.references]
        for unit in pyramid.units if self._jackknife else ():
            for contributor in unit.contributors:
                self._held[contributor.reference][unit.uid] += 1

    def score(self, annotation: Annotation) -> PyramidScore:
        folds = self._held if self._jackknife else [Counter()]
        return _mean([self._score(annotation.matches, annotation.size, it) for it in folds])

    def score_references(self) -> list[PyramidScore]:
        """Each reference against the others. Its contributors are its annotation."""
        return [self._score(it, it.total(), it) for it in self._held if self._jackknife]

    def _score(self, matched: Collection[int], size: int, left_out: Counter[int]) -> PyramidScore:
        weights = self._weights | {
            uid: self._weights[uid] - (count if self._rules.weighting == "contributors" else 1)
            for uid, count in left_out.items()
        }
        raw = sum(weights.get(uid, 0) for uid in matched)
        references = (self._references or 0) - self._jackknife
        score = pyramid_score(list(weights.values()), references, raw, size, self._rules)
        return score if references else score._replace(modified=math.nan, comprehensive=math.nan)


def lite_scores(corpus: Corpus, settings: LiteSettings) -> Scores:
    """From the corpus's units and labels."""
    units = [as_lite_units(example) for example in corpus.units or ()]
    values = np.array(
        [
            [
                [math.nan if row is None else lite_score(example.weights, row)]
                for example, row in zip(units, rows, strict=True)
            ]
            for rows in corpus.labels.values()
        ]
    )
    if empty := [name for name, own in zip(corpus.ids, units, strict=True) if not any(own.weights)]:
        warn(f"example {some_of(empty)} has no unit with a weight, and so no score")
    weighted = any(len(set(example.weights)) > 1 for example in units)
    signature = settings.sign(method="lite", weighted=value_text(weighted))
    return Scores(
        list(corpus.labels),
        corpus.ids,
        [LITE_COLUMN],
        values,
        signature,
        settings.bootstrap,
        jobs=settings.jobs,
    )


def _mean(scores: Sequence[PyramidScore]) -> PyramidScore:
    return PyramidScore(*(math.fsum(column) / len(scores) for column in zip(*scores, strict=True)))


def _positions(names: Iterable[str]) -> dict[str, int]:
    return {name: at for at, name in enumerate(dict.fromkeys(names))}
