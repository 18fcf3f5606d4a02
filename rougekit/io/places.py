"""What an argument such as NAME=runs/*.jsonl:COLUMN points to."""

import glob
import os
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rougekit.errors import RougekitError
from rougekit.files import FilePath, base_name, is_path

Places = FilePath | Iterable[FilePath]


class Place(NamedTuple):
    source: Any
    """A path, or a frame"""
    column: str | None = None
    name: str | None = None


def matches(pattern: FilePath) -> list[str]:
    """The paths that a shell would put in a pattern's place. Any other path stays as it is."""
    path = os.fspath(pattern)
    if not glob.has_magic(path) or os.path.exists(path):
        return [path]
    found = sorted(glob.glob(path))
    if not found:
        raise RougekitError(f"no file matches {path}; check the path")
    return found


def named_paths(arguments: Iterable[FilePath]) -> list[tuple[str | None, str]]:
    """Each argument is [NAME=]PATH, and the path may be a pattern."""
    named = (split_name(os.fspath(argument)) for argument in arguments)
    return [(name, path) for name, pattern in named for path in matches(pattern)]


def split_name(argument: str) -> tuple[str | None, str]:
    """Part NAME=FILE. A path such as runs/lr=0.1/out.txt stays whole."""
    name, equals, rest = argument.partition("=")
    if equals and name and os.sep not in name and not os.path.exists(split_column(argument)[0]):
        return name, rest
    return None, argument


def split_column(argument: str) -> tuple[str, str | None]:
    """Part TABLE:COLUMN."""
    if not os.path.exists(argument):
        for at, character in enumerate(argument):
            path = argument[:at]
            if character == ":" and (path == "-" or os.path.exists(path) or glob.glob(path)):
                return path, argument[at + 1 :]
    return argument, None


def system_names(places: Sequence[Place]) -> list[str]:
    """After the column or the file; where that is not enough, after the file or its folder."""

    def choices(place: Place) -> list[str]:
        path = os.fspath(place.source) if is_path(place.source) else "system"
        file = "stdin" if path == "-" else base_name(path)
        folder = os.path.basename(os.path.dirname(os.path.abspath(path)))
        whole = f"{path}:{place.column}" if place.column else path
        return [place.name or name for name in (place.column or file, file, folder, whole)]

    ways = list(zip(*map(choices, places), strict=True)) or [()]
    return list(next((names for names in ways if len(set(names)) == len(names)), ways[0]))


def two_systems(name: str, origin: str) -> RougekitError:
    return RougekitError(f"two systems are named {name!r}; name one, as in NAME={origin}")
