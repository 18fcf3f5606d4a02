"""Which files are meant, and what the user has said about their systems and topics."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import FilePath, extension
from rougekit.io.folders import visible_entries
from rougekit.io.formats import Reading, open_table
from rougekit.io.places import named_paths
from rougekit.io.table import (
    ID_NAMES,
    SYSTEM_NAMES,
    Table,
    cells_of,
    folded,
    label_of,
    no_such_column,
)

_FILE_COLUMNS = ("file", "path")


class Listed(NamedTuple):
    path: str
    system: str | None = None
    topic: str | None = None


def list_files(
    paths: Iterable[FilePath],
    extensions: Collection[str],
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: ByFile = None,
) -> list[Listed]:
    """Each path is a file or a folder to search, perhaps as SYSTEM=PATH. No file comes twice."""
    files: dict[str, Listed] = {}
    for system, path in named_paths(paths):
        found = list(_files_under(path, extensions, set())) if os.path.isdir(path) else [path]
        if not found:
            kinds = " or ".join(f".{ending}" for ending in extensions)
            raise RougekitError(f"{path} holds no {kinds} file; check the path")
        for file in found:
            files.setdefault(os.path.abspath(file), Listed(file, system))
    listed = list(files.values())
    if manifest is not None:
        rows = _read_manifest(manifest, encoding)
        listed = [_row_of(file, rows) for file in listed] or list(rows.values())
    if not listed:
        raise RougekitError("there is nothing to read; give files, folders or --manifest")
    return listed if name_pattern is None else _named(listed, name_pattern)


def _files_under(folder: str, extensions: Collection[str], seen: set[str]) -> Iterator[str]:
    seen.add(os.path.realpath(folder))  # links may lead in a circle
    for path in visible_entries(folder):
        if not os.path.isdir(path):
            if extension(path) in extensions:
                yield path
        elif os.path.realpath(path) not in seen:
            yield from _files_under(path, extensions, seen)


def _read_manifest(source: Any, encoding: ByFile) -> dict[str, Listed]:
    wanted = [*_FILE_COLUMNS, *SYSTEM_NAMES]
    table = open_table(source, Reading(encoding=encoding), wanted, "csv")
    files, systems, topics = map(table.among, (_FILE_COLUMNS, SYSTEM_NAMES, ["topic", *ID_NAMES]))
    file = files[0] if files else table.column("file")
    if not (systems or topics):
        raise no_such_column(table.origin, "topic", table.names)
    labels = [next(iter(found), None) for found in (systems, topics)]
    names = [file, *filter(None, labels)]
    rows: dict[str, Listed] = {}
    spellings: dict[tuple[str, str], str] = {}
    for line, cells in _manifest_rows(table, names):
        place = table.place(line)
        if empty := [name for name in names if not cells[name]]:
            raise RougekitError(f"{place}: {empty[0]!r} is empty; fill it in")
        where = os.path.join(os.path.dirname(table.path or ""), cells[file].replace("\\", "/"))
        if not os.path.isfile(where):
            raise RougekitError(
                f"{place}: there is no file {where}; paths start from the manifest's folder"
            )
        spelled = (
            name and spellings.setdefault((name, folded(cells[name])), cells[name])
            for name in labels
        )
        row = Listed(where, *spelled)
        if rows.setdefault(os.path.abspath(where), row)[1:] != row[1:]:
            raise RougekitError(f"{place}: {where} is listed above under other names; remove one")
    if not rows:
        raise RougekitError(f"{table.origin} lists no file; add a row for each")
    return rows


def _manifest_rows(table: Table, names: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    for batch in table.batches(names.__contains__):
        for at, line in enumerate(batch.rows):
            if at not in batch.blank:
                yield line, {name: label_of(cells_of(batch, name)[at]) for name in names}


def _row_of(file: Listed, rows: dict[str, Listed]) -> Listed:
    row = rows.get(os.path.abspath(file.path))
    if row is None:
        raise RougekitError(f"{file.path} is not in the manifest; add a row for it")
    return Listed(file.path, file.system or row.system, row.topic)


def _named(files: list[Listed], name_pattern: str) -> list[Listed]:
    """The pattern sees a file's name, or its whole path if the pattern has a slash."""
    try:
        pattern = re.compile(name_pattern)
    except (re.error, OverflowError) as error:
        raise RougekitError(f"--name-pattern is not a regular expression: {error}") from None
    for group in pattern.groupindex.keys() - {"system", "topic"}:
        raise RougekitError(f"--name-pattern has a group {group!r}; name it system or topic")
    named = []
    for file in files:
        path = os.path.abspath(file.path).replace(os.sep, "/")
        match = pattern.search(path if "/" in name_pattern else os.path.basename(path))
        if match is None and "system" in pattern.groupindex:
            raise RougekitError(f"{file.path} does not fit --name-pattern; widen the pattern")
        found = match and (match.groupdict() or {"topic": match[1 if pattern.groups else 0]})
        system, topic = map((found or {}).get, ("system", "topic"))
        named.append(Listed(file.path, file.system or system or None, file.topic or topic or None))
    if named == files and not any(file.topic for file in files):
        raise RougekitError(f"--name-pattern finds nothing in {files[0].path}; mend the pattern")
    return named
