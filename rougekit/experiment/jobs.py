"""Crosses the measures with the variants and the grid. Each distinct pairing is one job."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError, nearest, warn
from rougekit.experiment.paths import Paths
from rougekit.experiment.sections import (
    Overriding,
    checked,
    created,
    key_of,
    keys_of,
    listed,
    section,
    texts,
)
from rougekit.measures.registry import all_families, find_family, options_covering
from rougekit.measures.request import DEFAULT_METRICS, Request, parse_metrics
from rougekit.options import split_list
from rougekit.settings import SWITCHES
from rougekit.yamlfile import Fields

ON, OFF = ("yes", "true", "on"), ("no", "false", "off")
NONE = "none"
# The keys under `measures` that are commands, with what they compute unless `metrics` says
COMMANDS = {
    "score": DEFAULT_METRICS,
    "divergence": ("js",),
    "pyramid auto": ("pyramid.auto",),
    "pyramid score": ("pyramid.manual",),
}
PYRAMID_KEYS = ("units", "weights", "labels", "annotations", "manifest", "name-pattern")
INPUT_KEYS = (*PYRAMID_KEYS, "sentence-ratings")


class Job(NamedTuple):
    variant: str  # only the part of its name that bears on this measure
    label: str
    request: Request
    inputs: dict[str, Any]  # for `with_pyramid_inputs`
    origin: Fields


class Choice(NamedTuple):
    """A named variant, or one value of the grid."""

    name: str
    values: Fields
    keys: set[str]  # those of all its alternatives


class _Entry(NamedTuple):
    """One under `measures`."""

    name: str
    usual: Sequence[str]
    fields: Fields
    inputs: dict[str, Any]
    keys: set[str]  # the options of its measures

    def takes(self, keys: Any) -> set[str]:
        """Its own settings stand, whatever the variants say."""
        return {*keys} & self.keys - {*self.fields}

    def request(self, **options: Any) -> Request:
        usual = self.usual
        if self.name == "divergence":
            from rougekit.measures.divergence.family import as_its_command

            options, usual = as_its_command(options)
        request = Request.create(usual=usual, **options)
        for family in request.families:
            family.uses()  # finds the language and the stop list
        return request


def plan_jobs(document: Fields, paths: Paths) -> tuple[list[Job], dict[str, list[int]]]:
    """The jobs, and by number those of each variant."""
    shared, axes = _options(document, "settings"), _axes(document)
    general = [shared, *(part.values for axis in axes for part in axis)]
    entries = list(_entries(document, general, paths))
    for fields in general:
        for key in fields:
            if not any(entry.takes([key]) for entry in entries):
                _note_idle(key, fields, entries)
    jobs: list[Job] = []
    numbers: dict[tuple[int, str], int] = {}
    variants: dict[str, list[int]] = {}
    for parts in product(*axes):
        members = variants.setdefault("+".join(part.name for part in parts), [])
        for at, entry in enumerate(entries):
            bearing = [part for part in parts if entry.takes(part.keys)]
            name = "+".join(part.name for part in bearing)
            if (at, name) not in numbers:
                numbers[at, name] = len(jobs)
                jobs.append(_job(name, entry, shared, bearing, paths))
            members.append(numbers[at, name])
    return jobs, variants


def _options(parent: Fields, key: str, also: Sequence[str] = ()) -> Fields:
    """A section whose keys are the options of any measures."""
    names = {name.replace("-", "_") for name in checked(parent.get(key), parent, key, None)}
    known = options_covering(names - {"metrics", *(name.replace("-", "_") for name in also)})
    return section(parent, key, ["metrics", *map(key_of, known), *also])


def _note_idle(key: str, fields: Fields, entries: Sequence[_Entry]) -> None:
    message = f"{fields.place(key)}: {key} would change nothing, as no measure here leaves it open"
    message += "; drop it"
    # Files of version 1 may give `score` a model's options with no model measure.
    is_of_model = any(one.needs_model and key in keys_of(one) for one in all_families())
    if not (is_of_model and any(one.name == "score" and key not in one.fields for one in entries)):
        raise RougekitError(message)
    warn(message)


def _entries(document: Fields, general: Sequence[Fields], paths: Paths) -> Iterator[_Entry]:
    for item in listed(document.get("measures")) or ["score"]:
        group = checked(None if isinstance(item, str) else item, document, "measures", None)
        if isinstance(item, str):
            group[item] = None
        if not group:
            raise RougekitError(f"{group.place()}: name a measure, such as rouge1")
        for name in group:
            if name not in COMMANDS and not find_family(name.partition("(")[0]):
                hint = nearest(
                    name, [*COMMANDS, *(name for one in all_families() for name in one.names)]
                )
                hint = hint or f" Known keys: {', '.join(COMMANDS)}, and any measure's name"
                raise RougekitError(f"{group.place(name)}: unknown key {name!r}.{hint}")
            yield _entry(name, _options(group, name, [*INPUT_KEYS, "label"]), general, paths)


def _entry(name: str, fields: Fields, general: Sequence[Fields], paths: Paths) -> _Entry:
    inputs: dict[str, Any] = {key: paths.files(fields, key) for key in ("units", "labels")}
    inputs |= {
        key: paths.file(path) for key in ("weights", "manifest") if (path := fields.text(key))
    }
    inputs |= {
        "pan": paths.files(fields, "annotations"),
        "name_pattern": fields.text("name-pattern"),
    }
    for ratings in texts(fields, "sentence-ratings")[-1:]:
        is_column = "." not in ratings and "/" not in ratings
        inputs["sentence_ratings"] = ratings if is_column else paths.file(ratings)
    usual = COMMANDS.get(name, (name,))
    if name == "pyramid score" and (inputs["units"] or inputs["labels"]):
        usual = ("pyramid.lite",)
    with fields.at():
        families = {asked.family for asked in parse_metrics(usual)}
    takes_metrics = name in ("score", "divergence")
    if name == "score":
        for named in (
            one["metrics"]
            for one in ([fields] if "metrics" in fields else general)
            if one.get("metrics")
        ):
            with suppress(RougekitError):  # it is reported with its line when the job is made
                families |= {asked.family for asked in parse_metrics(named)}
    keys = {key for family in families for key in keys_of(family)}
    keys = (
        keys | {"metrics"} if takes_metrics else keys - {"multi-ref"} if name in COMMANDS else keys
    )
    if name != "score":
        fields.check_keys([*sorted(keys), *INPUT_KEYS, "label"])
    return _Entry(name, usual, fields, inputs, keys)


def _axes(document: Fields) -> list[list[Choice]]:
    named = checked(document.get("variants"), document, "variants", None)
    variants = {_checked_name(name, named): _options(named, name) for name in named}
    keys = {key for fields in variants.values() for key in fields}
    axes = [[Choice(name, fields, keys) for name, fields in variants.items()]] if variants else []
    grid = _options(document, "grid")
    for key, values in grid.items():
        if isinstance(values, str):
            values = (
                list(map(Overriding, split_list(values)))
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


def _job(name: str, entry: _Entry, shared: Fields, parts: list[Choice], paths: Paths) -> Job:
    origins = {key: shared for key in shared if key in entry.keys}
    origins |= {key: entry.fields for key in entry.fields if key not in (*INPUT_KEYS, "label")}
    varied = {key: part.values for part in parts for key in entry.takes(part.values)}
    origins |= varied
    # Naming a stemmer turns stemming on, but a variant that turns it off must have none.
    for switch, choice in SWITCHES.items():
        outranks = switch in varied or (switch in entry.fields and origins.get(choice) is shared)
        if outranks and str(origins[switch][switch]).lower() in OFF:
            origins.pop(choice, None)
    values = {key: paths.setting(key, fields[key]) for key, fields in origins.items()}
    request = created(entry.request, values, origins, entry.fields)
    label = entry.fields.text("label")
    label = _checked_name(label, entry.fields) if label else ""
    return Job(name, label, request, entry.inputs, entry.fields)
