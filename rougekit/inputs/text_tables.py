"""Summaries, references and sources from the columns of a table, in one pass."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple

from rougekit import limits
from rougekit.corpus import check_group_size
from rougekit.errors import RougekitError
from rougekit.inputs.cells import CellReader, is_chat
from rougekit.inputs.text_files import USUAL_NAMES
from rougekit.io.column_paths import ColumnPath
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.join import LONGEST_ID, Side
from rougekit.io.table import NO_VALUE, Batch, Table, cells_of, check_size, label_of, listing
from rougekit.packed import Column, Texts, pack

Role = Literal["hyp", "ref", "source"]


class ColumnRequest(NamedTuple):
    role: Role
    column: str | None  # None asks for the usual name, or the only column


class TableTexts(NamedTuple):
    side: Side
    summaries: list[dict[str, Column]]
    """For each request of the role "hyp", by the keys that its wildcards stood for"""
    groups: dict[Role, list[Column]]
    fields: Mapping[str, Sequence[Any]]


def wanted_names(requests: Sequence[ColumnRequest]) -> list[str]:
    """The columns that the requests name, or may mean."""
    names = (
        [column, column.partition(".")[0]] if column else _usual_names(role)
        for role, column in requests
    )
    return list(chain.from_iterable(names))


def read_table_texts(
    table: Table, requests: Sequence[ColumnRequest], reading: Reading, cells: CellReader
) -> TableTexts:
    if not table.names:
        raise RougekitError(f"{table.origin} holds no example; check the path")
    paths = [ColumnPath(path, table) for path in _paths(table, requests, reading)]
    by_role = {
        role: [path for path, request in zip(paths, requests, strict=True) if request.role == role]
        for role in dict.fromkeys(request.role for request in requests)
    }
    summary_paths = by_role.pop("hyp", [])
    in_use = [name for name in table.names if any(path.starts_at(name) for path in paths)]
    labels: dict[str, list[str]] = {name: [] for name in reading.id_columns(table, in_use)}
    stated = reading.stated_column(reading.id, table)
    summaries = [_Columns() for _ in summary_paths]
    groups = {role: _Columns() for role in by_role}
    blank: list[int] = []
    places: list[int] = []
    size = 0

    def is_wanted(name: str) -> bool:
        return name in labels or any(path.starts_at(name) for path in paths)

    for batch in table.batches(is_wanted):
        for path, columns in zip(summary_paths, summaries, strict=True):
            columns.add(_summaries(batch, path, table, reading, cells), size, batch, table)
        for role, own in by_role.items():
            groups[role].add(_groups(batch, own, role, table, cells), size, batch, table)
        for name in list(labels):
            labels[name] += map(label_of, cells_of(batch, name))
            if name != stated and max(map(len, labels[name][size:])) > LONGEST_ID:
                del labels[name]
        places += batch.rows if stated else ()
        blank += (size + at for at in batch.blank)
        size += len(batch.rows)
        check_size(size, table.origin)
    for path in paths if size else ():
        path.check_found()
    keys = {} if stated == NO_COLUMN else sound_keys(table, labels, blank, places, stated)
    side = Side(table.origin, size, keys, blank, table, in_use, is_stated=stated is not None)
    return TableTexts(
        side,
        [columns.by_key for columns in summaries],
        {role: list(columns.by_key.values()) for role, columns in groups.items()},
        _UnreadColumns(table, [name for name in table.names if name and name not in in_use]),
    )


def _usual_names(role: Role) -> list[str]:
    return [f"{name}{plural}" for name in USUAL_NAMES[role] for plural in ("", "s")]


def _paths(table: Table, requests: Sequence[ColumnRequest], reading: Reading) -> list[str]:
    paths = [column or _usual_path(table, role, reading) for role, column in requests]
    scored = [path for path, (role, _) in zip(paths, requests, strict=True) if role == "hyp"]
    for path, (role, column) in zip(paths, requests, strict=True):
        if role != "hyp" and column is None and path in scored:
            raise RougekitError(f"{table.origin} holds only the summaries; give --{role} as well")
    return paths


def _usual_path(table: Table, role: Role, reading: Reading) -> str:
    ids = reading.id_columns(table)
    others = [name for name in table.names if name and name not in ids] or list(table.names)
    usual = table.among(_usual_names(role)) if len(others) > 1 else others
    if len(usual) != 1:
        raise RougekitError(
            f"say which column of {table.origin} is meant for --{role}. Its columns:"
            f" {listing(others)}"
        )
    first = next(table.batches(usual.__contains__), None) if table.typed else None
    cell = next(filter(None, cells_of(first, usual[0])), None) if first else None
    return f"{usual[0]}.*" if isinstance(cell, dict) and not is_chat([cell]) else usual[0]


def _summaries(
    batch: Batch, path: ColumnPath, table: Table, reading: Reading, cells: CellReader
) -> dict[str, Sequence[str | None]]:
    found: dict[str, Sequence[str | None]] = {}
    for key, values in path.select(batch).items():
        found[key] = texts = cells.summaries(values, path.path, batch, table)
        # Under a wildcard, a null is how a table says that a system lacks an example.
        if not (key or reading.missing) and None in texts:
            for at in sorted(
                {at for at, text in enumerate(texts) if text is None} - {*batch.blank}
            ):
                path.check_found()
                raise RougekitError(
                    f"{table.place(batch.rows[at])}: {path.path!r} is null or absent, as when a"
                    " generation has failed; score it as an empty summary with --missing zero, or"
                    " leave it out with --missing skip"
                )
    return found


def _groups(
    batch: Batch, paths: Sequence[ColumnPath], role: Role, table: Table, cells: CellReader
) -> dict[str, Sequence[str | None]]:
    """The k-th text of each row, under the key k."""
    found = [
        cells.groups(values, role, path.path, batch, table)
        for path in paths
        for values in path.select(batch).values()
    ]
    nothing = frozenset([""]) if table.typed else NO_VALUE
    rows = found[0] if len(found) == 1 else [list(chain(*row)) for row in zip(*found, strict=True)]
    if set(map(len, rows)) != {1}:
        rows = [
            [text for text in texts if len(text) > 5 or text.strip().lower() not in nothing]
            or texts[:1]
            for texts in rows
        ]
    columns = list(zip_longest(*rows))
    check_group_size(len(columns))
    return {str(at): texts for at, texts in enumerate(columns)}


def sound_keys(
    table: Table,
    labels: dict[str, list[str]],
    blank: list[int],
    lines: list[int],
    stated: str | None,
) -> dict[str, list[str]]:
    """The columns that give each row an ID of its own. One that the user `stated` must."""
    keys = {
        name: ids for name, ids in labels.items() if len({"", *ids}) - 1 == len(ids) - len(blank)
    }
    if stated is not None and stated not in keys:
        seen, skipped = {""}, set(blank)
        for row, name in enumerate(labels[stated]):
            if name in seen and row not in skipped:
                cause = f"the ID {name!r} comes twice" if name else "the ID is empty"
                raise RougekitError(f"{table.place(lines[row])}: {cause}; give each row its own")
            seen.add(name)
    return keys


class _Columns:
    """Packs texts as they come, so that none is held twice."""

    def __init__(self) -> None:
        self.by_key: dict[str, Any] = {}

    def add(
        self, found: Mapping[str, Sequence[str | None]], start: int, batch: Batch, table: Table
    ) -> None:
        for key in found:
            if key not in self.by_key:
                check_group_size(len(self.by_key) + 1)
                self.by_key[key] = Texts([pack([None]) * start])
        for key, column in self.by_key.items():
            texts = found.get(key) or [None] * len(batch.rows)
            if max(map(len, filter(None, texts)), default=0) > limits.TEXT_BYTES:
                row = batch.rows[max(range(len(texts)), key=lambda at: len(texts[at] or ""))]
                raise limits.too_large(f"{table.place(row)}: a text", limits.TEXT_BYTES, "check it")
            column.add(texts)


class _UnreadColumns(Mapping[str, Sequence[Any]]):
    def __init__(self, table: Table, names: list[str]) -> None:
        self._table, self._names = table, list(dict.fromkeys(names))

    def __getitem__(self, name: str) -> list[Any]:
        return self._table.whole([name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
