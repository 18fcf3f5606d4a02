"""Changes to an experiment's file that come from the command line or from Python."""

from collections.abc import Mapping
from typing import Any

from rougekit.errors import RougekitError
from rougekit.experiment.sections import Overriding, key_of
from rougekit.io.table import is_frame
from rougekit.yamlfile import Fields


def override(document: Fields, path: str, value: Any) -> None:
    """Set `a.b.c`, where a number picks an entry of a list. An empty value removes the key."""

    def place(steps: list[str]) -> str:
        return f"{document.path}, {'.'.join(steps)} as overridden"

    steps = path.split(".")
    here: Any = document
    for depth, step in enumerate(steps[:-1], 1):
        key = _entry(here, step, path)
        if isinstance(here, Fields) and not isinstance(here.get(key), Fields | list):
            here[key] = Fields(document.path, place(steps[:depth]))
            here.lines[key] = place(steps[:depth])
        here = here[key]
        if isinstance(here, Fields):  # what is wrong with it as a whole may not be in the file
            here.line = place(steps[:depth])
    key = _entry(here, steps[-1], path)
    if is_frame(value) or value not in (None, ""):
        here[key] = _overriding(value, document.path, place(steps))
        if isinstance(here, Fields):
            here.lines[key] = place(steps)
    elif isinstance(here, list) or key in here:
        del here[key]


def _entry(here: Any, step: str, path: str) -> Any:
    if isinstance(here, Fields):
        return next((key for key in here if key_of(key) == key_of(step)), step)
    if not isinstance(here, list) or step not in map(str, range(1, len(here) + 1)):
        raise RougekitError(
            f"cannot set {path}: in place of {step!r}, number a list's entry from 1"
        )
    return int(step) - 1


def _overriding(value: Any, file: str, place: str) -> Any:
    if is_frame(value):
        return value
    if isinstance(value, Mapping):
        fields = Fields(file, place)
        fields.update({str(key): _overriding(inner, file, place) for key, inner in value.items()})
        return fields
    if isinstance(value, list | tuple):
        return [_overriding(inner, file, place) for inner in value]
    return None if value is None else Overriding(value)
