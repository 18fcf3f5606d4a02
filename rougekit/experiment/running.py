"""Runs an experiment's steps, and writes all their files or none."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from rougekit.errors import RougekitError, RougekitWarning, warn
from rougekit.experiment.dataset import Dataset, prefixed
from rougekit.experiment.held_out import Split
from rougekit.experiment.plan import AcrossSettings, Plan, ReportSettings, ScoresSettings, Step
from rougekit.files import note_inputs
from rougekit.inputs.merging import measures_and_gold, merged
from rougekit.inputs.score_tables import ScoreInput
from rougekit.io.formats import Reading
from rougekit.io.output import Result, chosen_style, chunks_of
from rougekit.io.sheets import Sheet
from rougekit.pooling import Pooling
from rougekit.scores import Scores
from rougekit.stats.comparing import compare_systems
from rougekit.stats.comparison import CompareSettings, Comparison
from rougekit.stats.correlating import correlate_columns
from rougekit.stats.correlation import CorrelateSettings, Correlations
from rougekit.stats.sweep import Sweep, SweepSettings, judged, ranked
from rougekit.writing import Chunks, protecting_inputs, write_together


@dataclass(repr=False)
class Results(Result):
    """As a table it is its scores."""

    scores: Scores
    comparisons: list[Comparison] = field(default_factory=list)
    correlations: list[Correlations] = field(default_factory=list, repr=False)
    sweep: Sweep | None = field(default=None, repr=False)
    files: list[str] = field(default_factory=list)
    text: str = field(default="", repr=False)
    """What the command prints: the steps that name no file"""

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return self.scores.sheet(style, digits)

    def to_pandas(self) -> Any:
        return self.scores.to_pandas()


def run_plan(plan: Plan) -> Results:
    with _warning_once(), protecting_inputs():
        note_inputs(plan.sources)
        results = Results(plan.dataset.scores, files=plan.outputs)
        contents: list[tuple[str, Chunks]] = []
        for step in plan.steps:
            with step.origin.at():
                contents += zip(step.outputs, _contents(step, plan, results), strict=True)
        results.text = "\n".join(
            "".join(map(str, chunks)) for path, chunks in contents if path == "-"
        )
        write_together((path, chunks) for path, chunks in contents if path != "-")
    return results


@contextmanager
def _warning_once() -> Iterator[None]:
    """Each variant would repeat what is odd about the input."""
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RougekitWarning)
            yield
    finally:
        for message in dict.fromkeys(str(one.message) for one in caught):
            warn(message)


def _contents(step: Step, plan: Plan, results: Results) -> list[Chunks]:
    settings, digits = step.settings, step.layout.digits
    styles = [chosen_style(step.layout.format, path) for path in step.outputs]
    for path, style in zip(step.outputs, styles, strict=True):
        if path == "-" and style in ("xlsx", "parquet"):
            raise RougekitError(f"{style} cannot be printed; name a file under output")
    if isinstance(settings, ReportSettings):
        return [_report(plan, settings, digits)] * len(styles)
    if isinstance(settings, ScoresSettings):
        scores = _held_out_scores(plan) if settings.held_out else plan.dataset.scores
        scores = scores.select(settings.columns) if settings.columns else scores
        shown = scores.per_example() if settings.per_example else scores
        return [chunks_of(shown, style, digits) for style in styles]
    conclusion: Result
    if isinstance(settings, AcrossSettings):
        results.comparisons.append(conclusion := _comparison(plan, settings))
    elif isinstance(settings, SweepSettings):
        conclusion = results.sweep = _sweep(plan, settings)
    else:
        assert isinstance(settings, CorrelateSettings)
        conclusion = correlate_columns(
            *_with_gold(plan.dataset, plan.dataset.scores, settings), settings
        )
        results.correlations.append(conclusion)
    return [chunks_of(conclusion, style, digits) for style in styles]


def _held_out_scores(plan: Plan) -> Scores:
    if not isinstance(plan.held_out, Dataset):
        raise RougekitError("no other inputs are held out; name them under sweep, or drop held-out")
    return plan.held_out.scores


def _with_gold(
    dataset: Dataset, scores: Scores, settings: CorrelateSettings
) -> tuple[Scores, Scores]:
    parts = dataset.with_human(scores, settings.gold)
    if len(parts) == 1 and not settings.gold:
        raise RougekitError("say which column holds people's scores, as in gold: grade")
    shared_only = dataset.reading.shared_only or dataset.human_reading.shared_only
    reading = dataset.human_reading._replace(shared_only=shared_only)
    return measures_and_gold(parts, settings.gold, settings.named_measures, reading)


def _comparison(plan: Plan, settings: AcrossSettings) -> Comparison:
    plain = CompareSettings(
        **{one.name: getattr(settings, one.name) for one in fields(CompareSettings)}
    )
    if settings.across == "systems":
        return compare_systems(plan.dataset.scores, plain)
    if len(plan.variants) < 2:
        raise RougekitError("there are no variants to compare; add variants or a grid")
    by_variant = {}
    for name, numbers in plan.variants.items():
        varied = [number for number in numbers if plan.dataset.jobs[number].variant] or numbers
        by_variant[name] = _as_one_system(plan.dataset.scores_of(varied, with_variant=False), name)
    parts = [ScoreInput(name, scores) for name, scores in by_variant.items()]
    scores = merged(parts, Reading(mixed_settings=True))
    return compare_systems(
        replace(scores, pooling=_shared_pooling(list(by_variant.values()))), plain
    )


def _as_one_system(scores: Scores, variant: str) -> Scores:
    """With each system's columns side by side."""
    parts = []
    for at, system in enumerate(scores.systems):
        pooling = scores.pooling and scores.pooling._replace(
            statistics=scores.pooling.statistics[at : at + 1]
        )
        one = replace(scores, systems=[variant], values=scores.values[at : at + 1], pooling=pooling)
        parts.append(ScoreInput(system, prefixed(one, system * (len(scores.systems) > 1))))
    return merged(parts, Reading(mixed_settings=True))


def _shared_pooling(variants: list[Scores]) -> Pooling | None:
    """A test swaps the variants' counts, so one formula must give each one's corpus score."""
    poolings = [scores.pooling for scores in variants if scores.pooling]
    if not poolings:
        return None
    shapes = {(*one.columns, one.pooling and one.pooling.statistics.shape) for one in variants}
    if len(shapes) == 1:
        pooling = poolings[0]._replace(
            statistics=np.concatenate([one.statistics for one in poolings])
        )
        by_first = [
            replace(own, pooling=pooling._replace(statistics=one.statistics))
            for own, one in zip(variants, poolings, strict=True)
        ]
        if all(
            np.array_equal(one.means, own.means, equal_nan=True)
            for one, own in zip(by_first, variants, strict=True)
        ):
            return pooling
    raise RougekitError(
        "the variants make their corpus scores by different formulas, so no test can pair them;"
        " compare variants that differ only in how texts are read"
    )


def _sweep(plan: Plan, settings: SweepSettings) -> Sweep:
    dataset, held_out = plan.dataset, plan.held_out
    scores, gold = _with_gold(dataset, dataset.scores, settings.correlating)
    if isinstance(held_out, Split):
        gold, held_gold = held_out.parts(gold, dataset, settings.seed)
    candidates = ranked(scores, gold, settings)
    winner = candidates[0]
    if isinstance(held_out, Dataset):
        numbers = dataset.jobs_giving([winner.column, winner.gold])
        wanted = replace(settings.correlating, columns=(), gold=(winner.gold,))
        scores, held_gold = _with_gold(held_out, held_out.scores_of(numbers), wanted)
    return judged(candidates, scores, held_gold, settings)


def _report(plan: Plan, settings: ReportSettings, digits: int) -> list[str]:
    from rougekit.measures.rouge.family import marking
    from rougekit.views.evaluation import Evaluation
    from rougekit.views.report import check_size, report_chunks

    dataset = plan.dataset
    corpus = dataset.corpus and dataset.corpus._replace(memo={})
    if corpus is not None:
        check_size(corpus)
    first_variant = next(iter(plan.variants.values()))
    judges = [found for found in dataset.measured(first_variant) if found.details]
    parts = dataset.with_human(dataset.scores, ())
    marks = marking([family for job in dataset.jobs for family in job.request.families])
    evaluation = Evaluation(corpus, marks, parts, judges, settings.columns, dataset.human_reading)
    return list(report_chunks(evaluation, settings.title, digits))
