"""The mappings of an experiment's file, with their keys and values checked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from rougekit.errors import RougekitError
from rougekit.options import Options
from rougekit.yamlfile import Fields

Chosen = TypeVar("Chosen", bound=Options)
Made = TypeVar("Made")


class Overriding(str):
    """A value that the caller set. As a path, it starts from the working directory."""


def key_of(name: str) -> str:
    return name.replace("_", "-")


def keywords(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in values.items() if value is not None}


def keys_of(settings: type[Options]) -> list[str]:
    return list(map(key_of, settings.declared()))


def section(parent: Fields, key: str, known: Iterable[str]) -> Fields:
    """The mapping under a key; an empty one if there is none."""
    return checked(parent.get(key), parent, key, known)


def sections(parent: Fields, key: str, known: Iterable[str]) -> list[Fields]:
    """The mapping under a key, or each of a list of them."""
    if key not in parent:
        return []
    return [checked(value, parent, key, known) for value in listed(parent[key]) or [None]]


def checked(value: Any, parent: Fields, key: str, known: Iterable[str] | None) -> Fields:
    """With hyphens for underscores in its keys, unless any key will do."""
    if value is None:
        return Fields(parent.path, parent.lines.get(key, parent.line))
    if not isinstance(value, Fields):
        raise RougekitError(f"{parent.place(key)}: {key} takes lines of the form 'key: value'")
    if known is None:
        return value
    fields = Fields(value.path, value.line)
    for name, inner in value.items():
        if key_of(name) in fields:
            raise RougekitError(f"{value.place(name)}: {key_of(name)} is given twice; drop one")
        fields[key_of(name)] = inner
        fields.lines[key_of(name)] = value.lines.get(name, value.line)
    fields.check_keys(known)
    return fields


def listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def texts(fields: Fields, key: str) -> list[str]:
    values = listed(fields.get(key))
    if not all(isinstance(value, str) and value for value in values):
        raise RougekitError(f"{fields.place(key)}: {key} takes a name, or a list of names")
    return values


def created(
    make: Callable[..., Made],
    values: Mapping[str, Any],
    origins: Mapping[str, Fields],
    owner: Fields,
) -> Made:
    """The settings, checked. An error names the line of the key that causes it."""

    def create(chosen: Mapping[str, Any]) -> Made:
        for key, value in chosen.items():
            if not all(isinstance(item, str) for item in listed(value)):
                raise RougekitError(f"{key} takes a value, or a plain list of values")
        return make(**keywords(chosen))

    def complaint_without(dropped: str) -> str | None:
        try:
            create({key: value for key, value in values.items() if key != dropped})
        except RougekitError as error:
            return str(error)
        return None

    try:
        return create(values)
    except RougekitError as error:
        causes = [key for key in values if complaint_without(key) != str(error)]
        causes.sort(key=lambda key: not isinstance(values[key], Overriding))
        place = origins[causes[0]].place(causes[0]) if causes else owner.place()
        raise RougekitError(f"{place}: {error}") from None


def options_in(fields: Fields, settings: type[Chosen]) -> Chosen:
    values = {key: fields[key] for key in keys_of(settings) if key in fields}
    return created(settings.create, values, dict.fromkeys(values, fields), fields)
