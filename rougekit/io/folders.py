"""The files of a folder, in the order and under the names that people expect."""

import os
import re
from collections.abc import Mapping
from typing import Any

from rougekit.errors import RougekitError
from rougekit.files import note_inputs, read_text, unreadable, without_extension
from rougekit.io.table import listing

CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_NUMBER = re.compile("([0-9]{1,18})")


def files_by_id(
    folder: str, id_pattern: str | None, known: Mapping[str, str]
) -> dict[str, list[str]]:
    """A file is an example's text, and a subfolder holds several. Some paths' IDs are `known`."""
    entries = visible_entries(folder)
    if not entries:
        raise RougekitError(f"{folder} holds no file; check the path")
    with os.scandir(folder) as scanned:
        subfolders = {entry.path for entry in scanned if entry.is_dir()}
    groups: dict[str, list[str]] = {}
    for name, path in zip(_ids(entries, subfolders, folder, id_pattern), entries, strict=True):
        files = visible_files(path) if path in subfolders else [path]
        groups.setdefault(known.get(path, name), []).extend(files)
    return {name: groups[name] for name in sorted(groups, key=natural_order)}


def shards_in(folder: str) -> list[str]:
    """The files of a folder that is one table: Parquet, or what `datasets` saved. Else none."""
    names = _visible_names(folder)
    if "dataset_dict.json" in names:
        splits = [path for path in visible_entries(folder) if os.path.isdir(path)]
        raise RougekitError(f"{folder} holds several splits; name one: {listing(splits)}")
    if "state.json" in names and "dataset_info.json" in names:
        note_inputs(visible_files(folder))
        state = os.path.join(folder, "state.json")
        try:
            import json

            entries = json.loads(read_text(state))["_data_files"]
            return [os.path.join(folder, entry["filename"]) for entry in entries]
        except (ValueError, KeyError, TypeError):
            raise RougekitError(f"{state} lists no data files; save the dataset again") from None
    shards = sorted((name for name in names if name.endswith(".parquet")), key=natural_order)
    tables = list(dict.fromkeys(re.split("[0-9]", name)[0] for name in shards))
    if len(tables) > 1:
        pattern = os.path.join(folder, tables[0].removesuffix(".parquet") + "*.parquet")
        raise RougekitError(
            f"{folder} holds several tables or splits: {listing(shards)}; name one, as in"
            f" --input {pattern!r}"
        )
    return [os.path.join(folder, name) for name in shards]


def advice_on_subfolders(folder: str) -> str:
    if visible_files(folder):
        return ""
    return f". If each subfolder is a system, give {os.path.join(folder, '*')}"


def visible_files(folder: str) -> list[str]:
    return [path for path in visible_entries(folder) if not os.path.isdir(path)]


def visible_entries(folder: str) -> list[str]:
    names = sorted(_visible_names(folder), key=natural_order)
    start = os.path.join(folder, "")
    return [start + name for name in names]


def _visible_names(folder: str) -> list[str]:
    """Less hidden files, editors' backups and the system's clutter."""
    try:
        names = os.listdir(folder)
    except OSError as error:
        raise unreadable(folder, error) from None
    return [
        name for name in names if name[0] != "." and name[-1] != "~" and name.lower() not in CLUTTER
    ]


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts: list[Any] = _NUMBER.split(name)
    parts[1::2] = map(int, parts[1::2])
    return parts, name


def _ids(paths: list[str], subfolders: set[str], folder: str, id_pattern: str | None) -> list[str]:
    if id_pattern is None:
        whole = list(map(os.path.basename, paths))
        names = [
            name if path in subfolders else without_extension(name)
            for name, path in zip(whole, paths, strict=True)
        ]
        # What looked like an extension may be all that tells the files apart.
        return names if len(set(names)) == len(names) else whole
    try:
        pattern = re.compile(id_pattern)
    except (re.error, OverflowError, TypeError) as error:
        raise RougekitError(f"--id-pattern is not a regular expression: {error}") from None
    names = []
    for path in paths:
        match = pattern.search(os.path.basename(path))
        if not match:
            raise RougekitError(
                f"{path} does not fit --id-pattern; move it or widen the pattern"
                + advice_on_subfolders(folder)
            )
        names.append(match[1 if pattern.groups else 0] or "")
    return names
