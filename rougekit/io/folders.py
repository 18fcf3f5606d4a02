"""The files of a folder, in the order and under the names that people expect."""

import os
import re
from collections.abc import Mapping

from rougekit.errors import RougekitError
from rougekit.files import unreadable, without_extension

CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


def files_by_id(
    folder: str, id_pattern: str | None, known: Mapping[str, str]
) -> dict[str, list[str]]:
    """A file is an example's text, and a subfolder holds several. Some paths' IDs are `known`."""
    entries = visible_entries(folder)
    if not entries:
        raise RougekitError(f"{folder} holds no file; check the path")
    with os.scandir(folder) as listing:
        subfolders = {entry.path for entry in listing if entry.is_dir()}
    groups: dict[str, list[str]] = {}
    for name, path in zip(_ids(entries, subfolders, folder, id_pattern), entries, strict=True):
        files = visible_files(path) if path in subfolders else [path]
        groups.setdefault(known.get(path, name), []).extend(files)
    return {name: groups[name] for name in sorted(groups, key=natural_order)}


def advice_on_subfolders(folder: str) -> str:
    if visible_files(folder):
        return ""
    return f". If each subfolder is a system, give {os.path.join(folder, '*')}"


def visible_files(folder: str) -> list[str]:
    return [path for path in visible_entries(folder) if not os.path.isdir(path)]


def visible_entries(folder: str) -> list[str]:
    """In natural order, less hidden files, editors' backups and the system's clutter."""
    try:
        names = os.listdir(folder)
    except OSError as error:
        raise unreadable(folder, error) from None
    names = [
        name for name in names if name[0] != "." and name[-1] != "~" and name.lower() not in CLUTTER
    ]
    return [os.path.join(folder, name) for name in sorted(names, key=natural_order)]


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]{1,18})", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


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
    except re.error as error:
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
