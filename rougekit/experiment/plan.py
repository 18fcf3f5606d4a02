"""Reads and checks a whole experiment before anything is computed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rougekit.errors import RougekitError
from rougekit.experiment.dataset import HUMAN_KEYS, INPUT_KEYS, Dataset
from rougekit.experiment.held_out import KEY, Split, plan_held_out
from rougekit.experiment.jobs import plan_jobs
from rougekit.experiment.overrides import override
from rougekit.experiment.paths import Paths
from rougekit.experiment.sections import (
    keys_of,
    options_in,
    section,
    sections,
    texts,
)
from rougekit.files import FilePath
from rougekit.io.output import Style
from rougekit.options import Options, option
from rougekit.settings import Sampling
from rougekit.stats.comparison import CompareSettings
from rougekit.stats.correlation import CorrelateSettings
from rougekit.stats.sweep import SweepSettings
from rougekit.yamlfile import Fields, read_yaml

VERSION = "1"


@dataclass(frozen=True, kw_only=True)
class Layout(Options):
    format: Style | None = option(None, "By default, as the output's extension says.")
    digits: int = option(4, "Decimals in tables.", within=(0, 17))


@dataclass(frozen=True, kw_only=True)
class ScoresSettings(Options):
    columns: tuple[str, ...] = option((), "Only these.")
    per_example: bool = option(False, "A row for each system and example.")
    held_out: bool = option(False, "The scores of the sweep's other inputs.")


@dataclass(frozen=True, kw_only=True)
class AcrossSettings(CompareSettings):
    across: Literal["systems", "variants"] = option("systems", "What is compared.")


@dataclass(frozen=True, kw_only=True)
class ReportSettings(Options):
    columns: tuple[str, ...] = option((), "Only these.")
    title: str = option("Summary evaluation", "Of the page.")


STEPS: dict[str, type[Options]] = {
    "scores": ScoresSettings,
    "compare": AcrossSettings,
    "correlate": CorrelateSettings,
    "sweep": SweepSettings,
    "report": ReportSettings,
}
TOP_KEYS = ("version", "inputs", "human", "settings", "measures", "variants", "grid", *STEPS)


class Step(NamedTuple):
    settings: Options
    layout: Layout
    outputs: list[str]
    origin: Fields


class Plan(NamedTuple):
    dataset: Dataset
    held_out: Split | Dataset | None
    variants: dict[str, list[int]]
    steps: list[Step]
    sources: list[str]

    @property
    def inputs(self) -> list[str]:
        """With the files in folders, since a folder's date stays when one of those is edited."""
        return [found for path in self.sources for found in _with_contents(path)]

    @property
    def outputs(self) -> list[str]:
        return [path for step in self.steps for path in step.outputs if path != "-"]


def _with_contents(path: str) -> list[str]:
    inside = (
        os.path.join(at, name) for at, _, names in os.walk(path) for name in names if name[0] != "."
    )
    return [path, *sorted(inside)]


def read_plan(path: FilePath, overrides: Mapping[str, Any], output_folder: FilePath | None) -> Plan:
    document = read_yaml(path)
    for key, value in overrides.items():
        override(document, key, value)
    version = document.text("version")
    if version not in (VERSION, None):
        raise RougekitError(
            f"{document.place('version')}: this release reads version {VERSION} of the format, not"
            f" {version!r}; upgrade rougekit"
        )
    document.check_keys(TOP_KEYS)
    if version is None:
        raise RougekitError(f"{document.place()}: begin an experiment with 'version: {VERSION}'")
    paths = Paths(path, output_folder)
    jobs, variants = plan_jobs(document, paths)
    inputs, human = section(document, "inputs", INPUT_KEYS), section(document, "human", HUMAN_KEYS)
    dataset = Dataset(inputs, human, jobs, paths)
    if not document.keys() & STEPS:
        document["scores"] = None
    steps = [step for key in document if key in STEPS for step in _steps(document, key, paths)]
    sweeps = [step.origin for step in steps if isinstance(step.settings, SweepSettings)]
    if len(sweeps) > 1:
        raise RougekitError(f"{sweeps[1].place()}: an experiment has one sweep; drop this one")
    held_out = plan_held_out(sweeps[0], inputs, human, dataset, paths) if sweeps else None
    _check_outputs(steps, paths)
    return Plan(dataset, held_out, variants, steps, list(paths.inputs))


def _steps(document: Fields, key: str, paths: Paths) -> list[Step]:
    known = [*keys_of(STEPS[key]), "digits", "output"]
    known += {"sweep": ["format", KEY], "report": []}.get(key, ["format"])
    shared = document.get("settings") or {}
    steps = []
    for fields in sections(document, key, known):
        # The number of resamples is not handed down: a test needs more than an interval does.
        fields.update(
            {
                name: shared[name]
                for name in keys_of(Sampling)
                if name in shared and name in known and name not in fields and name != "resamples"
            }
        )
        outputs = list(map(paths.output, texts(fields, "output")))
        if key == "report" and not outputs:
            raise RougekitError(f"{fields.place()}: name the report's file, as in output: a.html")
        settings, layout = options_in(fields, STEPS[key]), options_in(fields, Layout)
        steps.append(Step(settings, layout, outputs or ["-"], fields))
    return steps


def _check_outputs(steps: list[Step], paths: Paths) -> None:
    taken = {os.path.realpath(path): "is an input" for path in paths.inputs}
    patterns = list(map(os.path.abspath, paths.patterns))
    for step in steps:
        for path in (output for output in step.outputs if output != "-"):
            real = os.path.realpath(path)
            use = taken.get(real)
            if os.path.dirname(real) in taken or any(map(Path(path).absolute().match, patterns)):
                use = use or "would be an input of the next run"
            if use:
                raise RougekitError(f"{step.origin.place('output')}: {path} {use}; choose another")
            taken[real] = "is another step's output"
