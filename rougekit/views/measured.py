"""A measure's scores together with its verdicts on units, for the views and for experiments."""

from collections.abc import Sequence
from typing import NamedTuple

from rougekit.corpus import Corpus
from rougekit.pyramid.auto.scoring import match_units
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.manual import Annotated, annotation_scores, lite_scores
from rougekit.pyramid.settings import LiteSettings, PyramidSettings
from rougekit.pyramid.types import as_lite_units
from rougekit.pyramid.verdicts import Judge, annotation_judge, label_judge, matcher_judge
from rougekit.scores import Scores


class Measured(NamedTuple):
    scores: Scores
    judge: Judge | None = None


def by_matcher(corpus: Corpus, settings: AutoPyramidSettings) -> Measured:
    matching = match_units(corpus, settings, corpus.units)
    return Measured(matching.scores(), matcher_judge(matching))


def by_annotations(summaries: Sequence[Annotated], settings: PyramidSettings) -> Measured:
    return Measured(annotation_scores(summaries, settings), annotation_judge(summaries))


def by_labels(corpus: Corpus, settings: LiteSettings) -> Measured:
    units = list(map(as_lite_units, corpus.units or ()))
    return Measured(lite_scores(corpus, settings), label_judge(corpus.ids, units, corpus.labels))
