"""All that `explain` and `report` show: texts, scores of any origin, and verdicts on units."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, nearest, some_of, warn
from rougekit.inputs.merging import aligned, combined
from rougekit.inputs.score_tables import ScoreInput
from rougekit.io.formats import Reading
from rougekit.measures.evaluation import Evaluated, evaluate
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import Rouge
from rougekit.measures.verdicts import Verdicts
from rougekit.scores import Scores
from rougekit.signature import signatures_in


@dataclass(frozen=True)
class Evaluation:
    corpus: Corpus | None
    settings: Rouge
    """From `marking`"""
    parts: Sequence[ScoreInput]
    judges: Sequence[Evaluated]
    """Those whose details hold verdicts on units"""
    columns: Sequence[str]
    """Patterns for those to show; none for all"""
    reading: Reading

    def scored(self, request: Request) -> "Evaluation":
        """With those measures before the scores that it has."""
        if self.corpus is None or not request.families:
            return self
        corpus = self.corpus
        if corpus.memo is None:  # the marks are made on the tokens that were scored
            corpus = corpus._replace(memo={})
        found = evaluate(corpus, request)
        parts = [ScoreInput("the measures", found.scores), *self.parts]
        return replace(self, corpus=corpus, parts=parts, judges=[found] if found.details else [])

    def of_example(self, example: str | int | None, request: Request) -> "Evaluation":
        """The other examples are scored only if its scores depend on them."""
        if self.corpus is None:
            raise RougekitError("there is no text to explain; give --hyp and --ref, or --pan")
        at = _position(self.corpus.ids, example)
        is_local = all(measure.is_local for measure in request.measures)
        whole = self if is_local else self.scored(request)
        corpus = self.corpus.at([at])
        parts = (
            aligned([frame_of(self.corpus), *whole.parts], self.reading)[0][1:]
            if whole.parts
            else []
        )
        parts = [
            ScoreInput(name, replace(scores.at([at]), examples=corpus.ids))
            for name, scores, _ in parts
        ]
        narrowed = replace(whole, corpus=corpus, parts=parts)
        return narrowed.scored(request) if is_local else narrowed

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
        return signatures_in(self.scores.signature)

    @property
    def cut(self) -> str | None:
        words, size = self.settings.word_limit, self.settings.byte_limit
        limit = f"{words:,} words" if words else f"{size:,} bytes" if size else None
        return limit and f"Texts are cut at {limit}."

    def verdicts(self, system: str, example: str) -> list[Verdicts]:
        return [
            verdicts
            for judge, positions in zip(self.judges, self._positions, strict=True)
            for detail in (judge.details if example in positions else ())
            for verdicts in detail.verdicts_on(system, positions[example])
        ]

    @cached_property
    def _positions(self) -> list[dict[str, int]]:
        return [{name: at for at, name in enumerate(one.scores.examples)} for one in self.judges]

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


def _position(ids: Sequence[str], example: str | int | None) -> int:
    if example is None and len(ids) == 1:
        return 0
    if example is not None and str(example) in ids:
        return ids.index(str(example))
    known = some_of(ids)
    if example is None:
        raise RougekitError(f"there are several examples; name one with --example: {known}")
    hint = "" if str(example).isdigit() else nearest(str(example), ids)
    raise RougekitError(f"there is no example {str(example)!r}.{hint} There are: {known}")


def frame_of(corpus: Corpus) -> ScoreInput:
    """The corpus's systems and examples, with no scores."""
    values = np.empty((len(corpus.systems), len(corpus.ids), 0))
    scores = Scores(list(corpus.systems), list(corpus.ids), [], values, "")
    scores = replace(scores, matching=corpus.matching, fields=corpus.fields)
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
