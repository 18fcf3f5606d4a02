"""One set of inputs: its texts, read once; its scores, computed once; and people's scores."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.experiment.jobs import OFF, ON, Job
from rougekit.experiment.paths import Paths
from rougekit.experiment.sections import keywords, texts
from rougekit.inputs.arguments import with_pyramid_inputs
from rougekit.inputs.corpora import read
from rougekit.inputs.merging import columns_like, merged
from rougekit.inputs.saved_scores import read_score_inputs
from rougekit.inputs.score_tables import ScoreInput
from rougekit.io.formats import Reading
from rougekit.io.table import find_name, label_of, no_such_column
from rougekit.measures.evaluation import Evaluated, evaluate
from rougekit.scores import Scores, check_size
from rougekit.search.baselines import Baselines
from rougekit.yamlfile import Fields

ROLES = ("hyp", "ref", "source")
INPUT_FILES = ("input", "config")
BY_FILE = ("id", "input-format", "encoding", "sheet", "system", "decimal")
SWITCHES = ("no-header", "shared-only")
TABLE_KEYS = ("id", "input-format", "encoding", "sheet", *SWITCHES)
READING_KEYS = (*TABLE_KEYS, "list-format", "id-pattern", "lists", "missing")
INPUT_KEYS = (*ROLES, *INPUT_FILES, *READING_KEYS, "baselines")
HUMAN_KEYS = ("file", *TABLE_KEYS, "system", "grades", "decimal")


def is_on(fields: Fields, key: str) -> bool:
    word = (fields.text(key) or "no").lower()
    if word not in ON + OFF:
        raise RougekitError(f"{fields.place(key)}: {key} must be true or false, not {word!r}")
    return word in ON


def _reading(fields: Fields, paths: Paths) -> Reading:
    options: dict[str, Any] = {}
    for key in fields.keys() - {*ROLES, *INPUT_FILES, "file", "baselines"}:
        if key in BY_FILE:
            options[key] = paths.by_file(fields, key)
        else:
            options[key] = (
                is_on(fields, key)
                if key in SWITCHES
                else fields[key]
                if key == "grades"
                else fields.text(key)
            )
    with fields.at():
        return Reading.create(**keywords(options))


def _common_options(jobs: Sequence[Job]) -> dict[str, Any]:
    """Those on which all measures that take them agree, so that each scores the same baselines."""
    given = {name: value for job in jobs for name, value in job.request.options.items()}
    return {
        name: value
        for name, value in given.items()
        if all(
            job.request.options.get(name) == value
            for job in jobs
            if any(name in family.declared() for family in job.request.families)
        )
    }


class Dataset:
    def __init__(self, inputs: Fields, human: Fields, jobs: Sequence[Job], paths: Paths) -> None:
        self.jobs = jobs
        self._inputs, self._human = inputs, human
        self._places: dict[str, Any] = {key: paths.table(inputs, key) for key in INPUT_FILES}
        self._places |= {key: paths.files(inputs, key, self._places["input"]) for key in ROLES}
        self.reading, self.human_reading = _reading(inputs, paths), _reading(human, paths)
        self._has_texts = any(key in inputs for key in (*ROLES, *INPUT_FILES))
        if not self._has_texts and not all(
            job.inputs["pan"] or job.inputs["labels"] or "manifest" in job.inputs for job in jobs
        ):
            raise RougekitError(f"{inputs.place()}: name the texts under inputs, as hyp and ref")
        with inputs.at("baselines"):
            self._baselines = Baselines.named(texts(inputs, "baselines"), _common_options(jobs))
        self._human_files = paths.files(human, "file")
        self._measured: dict[int, Evaluated] = {}

    @cached_property
    def corpus(self) -> Corpus | None:
        needs = [
            need
            for job in self.jobs
            for need in job.request.roles([name for name, given in job.inputs.items() if given])
        ]
        if not self._has_texts:
            return None
        with self._inputs.at():
            corpus = read(
                **self._places,
                **self.reading._asdict(),
                needs=[*needs, *self._baselines.roles],
                with_systems=None if self._baselines.settings else True,
            )
            return self._baselines.added_to(corpus)

    def measured(self, numbers: Iterable[int]) -> list[Evaluated]:
        """Jobs that analyse text alike run together, so tokens are made once and kept briefly."""
        numbers = list(numbers)
        alike: dict[object, list[int]] = {}
        for number in numbers:
            if number not in self._measured:
                analysis = self.jobs[number].request.families[0].analysis
                alike.setdefault(analysis, []).append(number)
        for group in alike.values():
            corpus = self.corpus and self.corpus._replace(memo={} if len(group) > 1 else None)
            for number in group:
                job = self.jobs[number]
                with job.origin.at():
                    found = self._measured[number] = self._evaluated(job, corpus)
                    columns = sum(len(one.scores.columns) for one in self._measured.values())
                    check_size(len(found.scores.systems), len(found.scores.examples), columns)
        return [self._measured[number] for number in numbers]

    @cached_property
    def scores(self) -> Scores:
        return self.scores_of(range(len(self.jobs)))

    def scores_of(self, numbers: Sequence[int], with_variant: bool = True) -> Scores:
        """Side by side, as VARIANT/LABEL/COLUMN."""
        parts: list[ScoreInput] = []
        taken: set[str] = set()
        for number, found in zip(numbers, self.measured(numbers), strict=True):
            job = self.jobs[number]
            scores = prefixed(prefixed(found.scores, job.label), job.variant * with_variant)
            for column in sorted(taken.intersection(scores.columns)):
                raise RougekitError(
                    f"{job.origin.place()}: two measures give {column}; give one of them a label"
                )
            taken.update(scores.columns)
            parts.append(ScoreInput(f"the measure at {job.origin.place()}", scores))
        scores = merged(parts, self.reading._replace(id=None))
        scores = scores if self.corpus is None else replace(scores, matching=self.corpus.matching)
        if scores.pooling is None and any(part.scores.pooling for part in parts):
            raise RougekitError(
                "a corpus score, such as chrf, needs the same examples for every measure"
            )
        return scores

    def jobs_giving(self, columns: Collection[str]) -> list[int]:
        numbers = range(len(self.jobs))
        return [
            at for at in numbers if any(name in columns for name in self.scores_of([at]).columns)
        ]

    def with_human(self, scores: Scores, gold: Sequence[str]) -> list[ScoreInput]:
        """The scores, then people's: from their own files, or from beside the texts."""
        parts, reading = [ScoreInput("the measures", scores)], self.human_reading
        if self._human_files:
            with self._human.at():
                return parts + read_score_inputs(self._human_files, reading, needs=gold)
        lacking = [name for name in gold if not columns_like(name, scores)]
        if not lacking or self._places["input"] is None:
            return parts
        reading = self.reading._replace(grades=reading.grades, decimal=reading.decimal)
        return parts + read_score_inputs([self._places["input"]], reading, (), lacking, True)

    def groups(self, column: str) -> dict[str, str]:
        """Each example's value in a column of the inputs."""
        corpus = self.corpus
        if corpus is None or not corpus.fields:
            raise RougekitError("holding out by a column needs a table: give inputs an input")
        if (name := find_name(column, corpus.fields, "the input")) is None:
            raise no_such_column("the input", column, list(corpus.fields))
        return dict(zip(corpus.ids, map(label_of, corpus.fields[name]), strict=True))

    def _evaluated(self, job: Job, corpus: Corpus | None) -> Evaluated:
        if [asked.name for asked in job.request.asked] == [
            "pyramid.manual"
        ]:  # annotations may be of other systems too
            corpus = None
        pattern = job.request.option("header_pattern")
        return evaluate(
            with_pyramid_inputs(corpus, self.reading, pattern, **job.inputs) or Corpus([], {}),
            job.request,
        )


def prefixed(scores: Scores, prefix: str) -> Scores:
    if not prefix:
        return scores
    return replace(
        scores,
        columns=[f"{prefix}/{name}" for name in scores.columns],
        lower_is_better=frozenset(f"{prefix}/{name}" for name in scores.lower_is_better),
        descriptive=frozenset(f"{prefix}/{name}" for name in scores.descriptive),
    )
