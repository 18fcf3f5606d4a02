"""All that `explain` and `report` show: texts, scores of any origin, and verdicts on units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.inputs.merging import aligned, combined
from rougekit.inputs.score_tables import ScoreInput
from rougekit.io.formats import Reading
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.pyramid.verdicts import Judge, Verdicts
from rougekit.scores import Scores
from rougekit.settings import Settings


@dataclass(frozen=True)
class Evaluation:
    corpus: Corpus | None
    settings: ScoreSettings
    """From `marking`"""
    parts: Sequence[ScoreInput]
    judges: Sequence[Judge]
    columns: Sequence[str]
    """Patterns for those to show; none for all"""
    reading: Reading

    @cached_property
    def scores(self) -> Scores:
        """The corpus's systems and examples come first, in its order."""
        frame = [] if self.corpus is None else [frame_of(self.corpus)]
        first, *others = aligned([*frame, *self.parts], self.reading)[0]
        scores = first.scores
        for part in others:
            scores = combined([first._replace(scores=scores), _beside(part, scores)], self.reading)
        if not scores.columns:
            raise RougekitError("there is nothing to show; give --ref, --units or --scores")
        scores = replace(scores, bootstrap=self.settings.bootstrap, jobs=self.settings.jobs)
        return scores.select(self.columns) if self.columns else scores

    @property
    def signatures(self) -> list[str]:
        return [it for it in re.split(" (?=rougekit:)", self.scores.signature) if it]

    @property
    def cut(self) -> str | None:
        words, size = self.settings.word_limit, self.settings.byte_limit
        limit = f"{words:,} words" if words else f"{size:,} bytes" if size else None
        return limit and f"Texts are cut at {limit}."

    def verdicts(self, system: str, example: str) -> list[Verdicts]:
        return [verdicts for judge in self.judges for verdicts in judge(system, example)]

    def averaged(self, column: str, system: str) -> Scores:
        """What gives a system's average: the page ranks systems, so on the examples that all have.

        Scores that pool their examples do so only unmerged.
        """
        pooled = (part for part in self._shared[1:] if column in part and system in part.systems)
        return next(pooled, self._shared[0])

    @property
    def matching(self) -> str:
        if self._shared[0] is self.scores:
            return self.scores.matching
        counts = zip(self.scores.systems, self.scores.counts.max(axis=1).tolist(), strict=True)
        return (
            f"{self.scores.matching} Examples by system:"
            f" {some_of([f'{name} {count:,}' for name, count in counts], 30)}. The means are over"
            " those that all have."
        ).strip()

    @cached_property
    def _shared(self) -> list[Scores]:
        pooled = (part.scores for part in self.parts if part.scores.pooling)
        return [scores.on_shared_examples() for scores in (self.scores, *pooled)]


def marking(settings: Settings) -> ScoreSettings:
    """The settings of the marks, which show ROUGE's hits whatever else is scored."""
    if not isinstance(settings, ScoreSettings):
        return ScoreSettings.create(**{it: getattr(settings, it) for it in Settings.option_names()})
    exact = [it for it in settings.measure_names if it not in settings.model_measures]
    return replace(settings, metrics=tuple(exact) or ScoreSettings.metrics)


def frame_of(corpus: Corpus) -> ScoreInput:
    """The corpus's systems and examples, with no scores."""
    values = np.empty((len(corpus.systems), len(corpus.ids), 0))
    scores = Scores(list(corpus.systems), list(corpus.ids), [], values, "").of(corpus)
    return ScoreInput("the corpus", scores)


def _beside(part: ScoreInput, earlier: Scores) -> ScoreInput:
    """A column that differs from an earlier one of its name must not be taken for it."""
    scores = part.scores
    differing = [
        column
        for column in scores.columns
        for system in scores.systems
        if column in earlier and system in earlier.systems
        if (np.abs(scores[system, column] - earlier[system, column]) > 0).any()
    ]
    if not differing:
        return part
    warn(
        f"{part.name} has other values of {some_of(list(dict.fromkeys(differing)))}, which are"
        " shown as '(saved)'; if the marks should explain those, give the options that they were"
        " scored with"
    )
    names = {name: f"{name} (saved)" if name in differing else name for name in scores.columns}
    renamed = replace(scores, columns=list(names.values()))
    return part._replace(
        scores=renamed.directed({names[name]: scores.better(name) for name in names})
    )
