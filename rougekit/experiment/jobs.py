"""Crosses the measures with the variants and the grid. Each distinct pairing is one job."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.experiment.commands import COMMANDS, Command, command_for
from rougekit.experiment.paths import Paths
from rougekit.experiment.sections import (
    Overriding,
    checked,
    created,
    keys_of,
    keywords,
    listed,
    section,
)
from rougekit.settings import Sampling
from rougekit.signature import NONE
from rougekit.yamlfile import Fields

SETTING_KEYS = list(dict.fromkeys(key for it in COMMANDS.values() for key in keys_of(it.settings)))
SWITCHES = {"stem": "stemmer", "stopwords": "stoplist"}
ON, OFF = ("yes", "true", "on"), ("no", "false", "off")


class Job(NamedTuple):
    variant: str  # only the part of its name that bears on this measure
    label: str
    command: Command
    settings: Sampling
    arguments: dict[str, Any]
    origin: Fields


class Choice(NamedTuple):
    """A named variant, or one value of the grid."""

    name: str
    values: Fields
    keys: set[str]  # those of all its alternatives


class _Measure(NamedTuple):
    command: Command
    fields: Fields
    arguments: dict[str, Any]

    def takes(self, keys: Any) -> set[str]:
        """Its own settings stand, whatever the variants say."""
        return {*keys} & {*keys_of(self.command.settings)} - {*self.fields}


def plan_jobs(document: Fields, paths: Paths) -> tuple[list[Job], dict[str, list[int]]]:
    """The jobs, and by number those of each variant."""
    measures = list(_measures(document, paths))
    shared = section(document, "settings", SETTING_KEYS)
    axes = _axes(document)
    for fields in (shared, *(part.values for axis in axes for part in axis)):
        for key in fields:
            if not any(measure.takes([key]) for measure in measures):
                raise RougekitError(
                    f"{fields.place(key)}: {key} would change nothing, as no measure here leaves"
                    " it open; drop it"
                )
    jobs: list[Job] = []
    numbers: dict[tuple[int, str], int] = {}
    variants: dict[str, list[int]] = {}
    for parts in product(*axes):
        members = variants.setdefault("+".join(part.name for part in parts), [])
        for at, measure in enumerate(measures):
            bearing = [part for part in parts if measure.takes(part.keys)]
            name = "+".join(part.name for part in bearing)
            if (at, name) not in numbers:
                numbers[at, name] = len(jobs)
                jobs.append(_job(name, measure, shared, bearing, paths))
            members.append(numbers[at, name])
    return jobs, variants


def _measures(document: Fields, paths: Paths) -> Iterator[_Measure]:
    for entry in listed(document.get("measures")) or ["score"]:
        group = checked(None if isinstance(entry, str) else entry, document, "measures", None)
        if isinstance(entry, str):
            group[entry] = None
        if not group:
            raise RougekitError(f"{group.place()}: name a measure, such as score")
        group.check_keys(COMMANDS)
        for name, value in group.items():
            command = command_for(name, value)
            known = [*keys_of(command.settings), *command.lists, *command.files, *command.texts]
            fields = section(group, name, [*known, "label"])
            arguments: dict[str, Any] = {key: paths.files(fields, key) for key in command.lists}
            arguments |= {key: fields.text(key) for key in command.texts}
            arguments |= {key: paths.file(it) for key in command.files if (it := fields.text(key))}
            yield _Measure(command, fields, keywords(arguments))


def _axes(document: Fields) -> list[list[Choice]]:
    named = checked(document.get("variants"), document, "variants", None)
    variants = {_checked_name(name, named): section(named, name, SETTING_KEYS) for name in named}
    keys = {key for fields in variants.values() for key in fields}
    axes = [[Choice(name, fields, keys) for name, fields in variants.items()]] if variants else []
    grid = section(document, "grid", SETTING_KEYS)
    for key, values in grid.items():
        if isinstance(values, str):
            values = (
                [Overriding(it) for it in values.split(",")]
                if isinstance(values, Overriding)
                else [values]
            )
        if not isinstance(values, list) or not values or key in keys:
            raise RougekitError(
                f"{grid.place(key)}: {key} takes a list of values, and no variant may set it"
            )
        parts = {}
        for value in values:
            fields = checked(None, grid, key, None)
            fields[key] = None if value == NONE else value
            name = _value_name(key, fields[key])
            parts[name] = Choice(name, fields, {key})
        if len(parts) < len(values):
            raise RougekitError(f"{grid.place(key)}: two values of {key} are alike; drop one")
        axes.append(list(parts.values()))
    with document.at("grid" if grid else "variants"):
        limits.check_range("the number of variants", math.prod(map(len, axes)), 1, limits.VARIANTS)
    return axes


def _value_name(key: str, value: Any) -> str:
    text = "&".join(map(str, listed(value))).replace(",", "&").replace("/", "_") or NONE
    return key if text.lower() in ON else f"no-{key}" if text.lower() in OFF else f"{key}={text}"


def _checked_name(name: str, fields: Fields) -> str:
    if not name or {*name} & {*",/*"}:
        raise RougekitError(f"{fields.place(name)}: a name must have no comma, slash or star")
    return name


def _job(name: str, measure: _Measure, shared: Fields, parts: list[Choice], paths: Paths) -> Job:
    known = keys_of(measure.command.settings)
    origins = {key: shared for key in shared if key in known}
    origins |= {key: measure.fields for key in measure.fields if key in known}
    varied = {key: part.values for part in parts for key in measure.takes(part.values)}
    origins |= varied
    # Naming a stemmer turns stemming on, but a variant that turns it off must have none.
    for switch, choice in SWITCHES.items():
        outranks = switch in varied or (switch in measure.fields and origins.get(choice) is shared)
        if outranks and str(origins[switch][switch]).lower() in OFF:
            origins.pop(choice, None)
    values = {key: paths.setting(key, fields[key]) for key, fields in origins.items()}
    settings = created(measure.command.settings, values, origins, measure.fields)
    label = measure.fields.text("label")
    label = _checked_name(label, measure.fields) if label else ""
    return Job(name, label, measure.command, settings, measure.arguments, measure.fields)
