"""Options that can differ from file to file, as in `--encoding old.txt=cp1252`."""

import os
from collections.abc import Iterable, Mapping

from rougekit.errors import RougekitError

FilePath = str | os.PathLike[str]
ByFile = str | Iterable[str] | Mapping[str, str] | None
"""VALUE for all files, FILE=VALUE for one, a list of those, or a mapping from files"""


def entries_of(given: ByFile) -> list[tuple[str | None, str]]:
    """Each value, after the file, folder or pattern that it is for; None stands for all files."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        return [(str(path), str(value)) for path, value in given.items()]
    words = given if isinstance(given, list | tuple) else [given]
    parted = (str(word).rpartition("=") for word in words)
    return [(path or None, value) for path, _, value in parted]


def values_named_for(given: ByFile, path: FilePath | None) -> list[str]:
    entries = entries_of(given) if path is not None else []
    return [value for named, value in entries if named and _covers(named, value, path or "")]


def values_for_all(given: ByFile) -> list[str]:
    return [value for named, value in entries_of(given) if named is None]


def value_for(given: ByFile, path: FilePath | None) -> str | None:
    """What was said of this file, or else of all."""
    if not given:
        return None
    values = values_named_for(given, path) or values_for_all(given)
    return values[-1] if values else None


def _covers(named: str, value: str, path: FilePath) -> bool:
    from glob import glob

    if "-" in (named, path) or named == path:  # the path may be a pattern for shards
        return named == path
    found = [named] if os.path.exists(named) else glob(named)
    if not found:
        raise RougekitError(f"{named}={value} names a file that is not there; check the path")
    whole = os.path.join(os.path.realpath(path), "")
    return any(whole.startswith(os.path.join(os.path.realpath(one), "")) for one in found)
