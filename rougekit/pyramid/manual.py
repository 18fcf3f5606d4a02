"""Scores from people's annotations and labels."""

import math
import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.measures.contract import HIGHER, Computed, Family, Measure
from rougekit.measures.verdicts import Judged, Verdict, Verdicts, by_weight
from rougekit.options import option
from rougekit.pyramid.formulas import (
    PRESETS,
    Mean,
    Preset,
    PyramidScore,
    Rounding,
    ScoringRules,
    lite_score,
    pyramid_score,
)
from rougekit.pyramid.types import Annotated, Annotation, Pyramid, Weighting, as_lite_units
from rougekit.pyramid.verdicts import annotated_verdicts
from rougekit.settings import Sampling
from rougekit.signature import count_text

COLUMNS = tuple(f"pyramid.{name}" for name in PyramidScore._fields)
REFERENCES_SYSTEM = "references"
LEAST_PRESENT_LABEL = 0.5
TEXT_OPTIONS = tuple(Family.declared().keys() - Sampling.declared().keys())


class ScoredAnnotations(NamedTuple):
    corpus: Corpus
    files: list[tuple[Annotated, PyramidScore]]

    def verdicts_on(self, system: str, example: int) -> list[Verdicts]:
        annotated = (
            self.corpus.annotations[system][example] if system in self.corpus.annotations else ()
        )
        judged = ((os.path.basename(one.origin), one.annotation) for one in annotated)
        return [verdicts for judge in judged for verdicts in annotated_verdicts(*judge)]


@dataclass(frozen=True, kw_only=True)
class ManualPyramid(Family):
    """The pyramid scores of summaries in which people have marked content units."""

    names = ("pyramid.manual",)
    facts = ("references", "annotations")
    without = TEXT_OPTIONS

    preset: Preset | None = option(None, "Follow that tool's rules.")
    weighting: Weighting = option("references", "What a unit's weight counts.")
    rounding: Rounding = option("up", "Of the mean number of units in a reference.")
    cap: bool = option(False, "Keep the modified score from exceeding 1.")
    mean: Mean = option("harmonic", "The mean that makes the comprehensive score.")
    jackknife: bool = option(False, "Leave out each reference in turn, and average.")
    score_references: bool = option(False, "With --jackknife, score the references as a system.")
    header_pattern: str | None = option(
        None,
        "Begins each reference in a pyramid's text, if the file does not say.",
        metavar="REGEX",
    )
    reference_count: int | None = option(
        None,
        "The number of references, if a file does not mark them.",
        within=(1, limits.REFERENCES),
    )

    def __post_init__(self) -> None:
        if self.score_references and not self.jackknife:
            raise RougekitError("references and systems compare only with --jackknife; add it")

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return PRESETS[given["preset"]]._asdict() if given.get("preset") else {}

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure(self.names[0], dict.fromkeys(COLUMNS, HIGHER), ("annotations",))]

    def compute(self, corpus: Corpus) -> Computed:
        """A summary that several people annotated gets the mean of its scores."""
        summaries = [one for _, _, one in _annotated(corpus)]
        self._check_references(summaries)
        pyramids = {id(one.annotation.pyramid): one.annotation.pyramid for one in summaries}
        scorers = {key: _PyramidScorer(pyramid, self) for key, pyramid in pyramids.items()}
        found: dict[tuple[str, int], list[PyramidScore]] = {}
        files, systems = [], list(corpus.annotations)
        for system, example, one in _annotated(corpus):
            files.append((one, scorers[id(one.annotation.pyramid)].score(one.annotation)))
            found.setdefault((system, example), []).append(files[-1][1])
        repeats = count_text(set(map(len, found.values())))
        if self.score_references:
            if REFERENCES_SYSTEM in systems:
                raise RougekitError(f"a system is already named {REFERENCES_SYSTEM!r}; rename it")
            own = ((example, one.annotation.pyramid) for _, example, one in _annotated(corpus))
            for example, pyramid in dict.fromkeys(own):
                if scores := _PyramidScorer(pyramid, self).score_references():
                    found.setdefault((REFERENCES_SYSTEM, example), []).append(_mean(scores))
            systems = list(dict.fromkeys(system for system, _ in found))
        values = np.full((len(systems), len(corpus.ids), len(COLUMNS)), np.nan)
        for (system, example), scores in found.items():
            values[systems.index(system), example] = _mean(scores)
        if lacking := [
            name for name, rows in zip(systems, values, strict=True) if np.isnan(rows[:, 0]).any()
        ]:
            warn(
                f"some topics have no annotation for {some_of(lacking)}; a mean is over the others"
            )
        counts = {len(pyramid.references) for pyramid in pyramids.values()}
        facts = {"references": count_text(counts), "annotations": repeats}
        return Computed(
            values, facts=facts, details=ScoredAnnotations(corpus, files), systems=systems
        )

    def _check_references(self, summaries: Sequence[Annotated]) -> None:
        if unknown := [one.origin for one in summaries if not one.annotation.pyramid.references]:
            cause = f"nothing marks where the references begin in {some_of(unknown, 2)}"
            if self.jackknife:
                raise RougekitError(f"{cause}, so none can be left out; give --header-pattern")
            if self.reference_count is None:
                warn(
                    f"{cause}, so weights count contributors and there is no modified score; give"
                    " --header-pattern or --reference-count"
                )


def _annotated(corpus: Corpus) -> Iterator[tuple[str, int, Annotated]]:
    for system, examples in corpus.annotations.items():
        for example, annotations in enumerate(examples):
            yield from ((system, example, one) for one in annotations)


class _PyramidScorer:
    """A pyramid's weights and, for the jackknife, each reference's contributors by uid."""

    def __init__(self, pyramid: Pyramid, settings: ManualPyramid) -> None:
        self._rules = ScoringRules(
            settings.weighting, settings.rounding, settings.cap, settings.mean
        )
        self._references = len(pyramid.references) or settings.reference_count
        self._weights = {unit.uid: unit.weight(self._rules.weighting) for unit in pyramid.units}
        self._jackknife = settings.jackknife and len(pyramid.references) > 1
        self._held: list[Counter[int]] = [Counter() for _ in pyramid.references]
        for unit in pyramid.units if self._jackknife else ():
            for contributor in unit.contributors:
                self._held[contributor.reference][unit.uid] += 1

    def score(self, annotation: Annotation) -> PyramidScore:
        folds = self._held if self._jackknife else [Counter()]
        return _mean([self._score(annotation.matches, annotation.size, fold) for fold in folds])

    def score_references(self) -> list[PyramidScore]:
        """Each reference against the others. Its contributors are its annotation."""
        return [self._score(held, held.total(), held) for held in self._held if self._jackknife]

    def _score(self, matched: Collection[int], size: int, left_out: Counter[int]) -> PyramidScore:
        weights = self._weights | {
            uid: self._weights[uid] - (count if self._rules.weighting == "contributors" else 1)
            for uid, count in left_out.items()
        }
        raw = sum(weights.get(uid, 0) for uid in matched)
        references = (self._references or 0) - self._jackknife
        score = pyramid_score(list(weights.values()), references, raw, size, self._rules)
        return score if references else score._replace(modified=math.nan, comprehensive=math.nan)


def _mean(scores: Sequence[PyramidScore]) -> PyramidScore:
    return PyramidScore(*(math.fsum(column) / len(scores) for column in zip(*scores, strict=True)))


@dataclass(frozen=True, kw_only=True)
class LitePyramid(Family):
    """The weighted share of content units that people found in a summary."""

    names = ("pyramid.lite",)
    facts = ("weighted",)
    without = TEXT_OPTIONS

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure(self.names[0], {self.names[0]: "higher"}, ("units", "labels"))]

    def compute(self, corpus: Corpus) -> Computed:
        units = list(map(as_lite_units, corpus.units or ()))
        values = [
            [
                [math.nan if row is None else lite_score(example.weights, row)]
                for example, row in zip(units, rows, strict=True)
            ]
            for rows in corpus.labels.values()
        ]
        if empty := [
            name for name, own in zip(corpus.ids, units, strict=True) if not any(own.weights)
        ]:
            warn(f"example {some_of(empty)} has no unit with a weight, and so no score")
        facts = {"weighted": "yes"} if any(len(set(own.weights)) > 1 for own in units) else {}
        details = Judged(partial(_label_verdicts, corpus))
        return Computed(np.array(values), facts=facts, details=details, systems=list(corpus.labels))


def _label_verdicts(corpus: Corpus, system: str, example: int) -> list[Verdicts]:
    labels = corpus.labels[system][example] if system in corpus.labels else None
    if not (labels and corpus.units):
        return []
    rows = zip(*as_lite_units(corpus.units[example]), labels, strict=True)
    return by_weight("labels", (Verdict(*row, row[2] >= LEAST_PRESENT_LABEL, None) for row in rows))
