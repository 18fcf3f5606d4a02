"""Summaries, references and sources from the columns of a table, in one pass."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from rougekit import limits
from rougekit.corpus import check_group_size
from rougekit.errors import RougekitError, warn
from rougekit.inputs.cells import TEXT_KEYS, CellReader, are_plain, is_chat
from rougekit.io.column_paths import ColumnPath, leads_through
from rougekit.io.formats import Reading
from rougekit.io.sides import Side, TablePass
from rougekit.io.table import NO_VALUE, TEXT_NAMES, Batch, Role, Table, listing
from rougekit.packed import Column, Texts, pack

LONGEST_TITLE = 5  # words
NO_SUMMARY = NO_VALUE - {"none"}  # which can be an answer


ColumnRequest = tuple[Role, str | None]
"""With no column, it asks for the one with a usual name, or the only one"""


class TableTexts(NamedTuple):
    side: Side
    summaries: list[dict[str, Column]]
    """For each request of the role "hyp", by the keys that its wildcards stood for"""
    groups: dict[Role, list[Column]]
    fields: Mapping[str, Sequence[Any]]


def wanted_names(requests: Sequence[ColumnRequest]) -> list[str]:
    """The columns that the requests name, or may mean."""
    names = []
    for role, column in requests:
        names += [column, column.partition(".")[0]] if column else _usual_names(role)
    return names


def chosen_requests(
    table: Table, requests: Sequence[ColumnRequest], choices: Sequence[Sequence[str]]
) -> list[ColumnRequest]:
    """Of each choice of roles, only the first that the table has a usual name for."""
    present = [role for role, _ in requests if table.among(_usual_names(role))]
    chosen = {next((role for role in choice if role in present), choice[0]) for choice in choices}
    return [(role, column) for role, column in requests if role in ("hyp", *chosen)]


def read_table_texts(
    table: Table, requests: Sequence[ColumnRequest], reading: Reading, cells: CellReader
) -> TableTexts:
    if not table.names:
        raise RougekitError(f"{table.origin} holds no example; check the path")
    paths = [ColumnPath(path, table) for path in _paths(table, requests, reading)]
    by_role: dict[Role, list[ColumnPath]] = {}
    for path, (role, _) in zip(paths, requests, strict=True):
        by_role.setdefault(role, []).append(path)
    summary_paths = by_role.pop("hyp", [])
    in_use = [name for name in table.names if leads_through(paths, name)]
    summaries = [_Columns() for _ in summary_paths]
    groups = {role: _Columns() for role in by_role}
    rows = TablePass(table, reading, in_use)
    for batch in rows.batches(lambda name: leads_through(paths, name)):
        for path, columns in zip(summary_paths, summaries, strict=True):
            columns.add(_summaries(batch, path, table, reading, cells), rows.size, batch, table)
        for role, own in by_role.items():
            groups[role].add(_groups(batch, own, role, table, cells), rows.size, batch, table)
    for path in paths if rows.size else ():
        path.check_found()
    return TableTexts(
        rows.side(),
        [columns.by_key for columns in summaries],
        {role: list(columns.by_key.values()) for role, columns in groups.items()},
        _UnreadColumns(table, [name for name in table.names if name and name not in in_use]),
    )


def _usual_names(role: Role) -> list[str]:
    return [f"{name}{plural}" for name in TEXT_NAMES[role] for plural in ("", "s")]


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
    name = usual[0]
    if not table.typed and len(name.split()) > LONGEST_TITLE:
        warn(
            f"{table.origin}: {name[:40]!r} is taken for its header; if that is the first text, add"
            " --no-header"
        )
    cells = table.first_cells(usual).get(name, ()) if table.typed else ()
    cell = next(filter(None, cells), None)
    # Beside "text", other keys say something about that text, and are no rivals to it.
    has_several = isinstance(cell, dict) and cell.keys().isdisjoint(TEXT_KEYS)
    return f"{name}.*" if has_several and not is_chat([cell]) else name


def _summaries(
    batch: Batch, path: ColumnPath, table: Table, reading: Reading, cells: CellReader
) -> dict[str, Sequence[str | None]]:
    found: dict[str, Sequence[str | None]] = {}
    for key, values in path.select(batch).items():
        if reading.missing == "skip" and not table.typed:  # such a table has no null of its own
            values = [None if _says(NO_SUMMARY, value) else value for value in values]
        found[key] = texts = cells.summaries(values, path.path, batch, table)
        # Under a wildcard, a null is how a table says that a system lacks an example.
        if key or reading.missing or None not in texts:
            continue
        for at, text in enumerate(texts):
            if text is None and at not in batch.blank:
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
    chosen = [(path.path, values) for path in paths for values in path.select(batch).values()]
    if len(chosen) == 1 and are_plain(chosen[0][1], table):
        return {"0": chosen[0][1]}
    found = [cells.groups(values, role, path, batch, table) for path, values in chosen]
    nothing = frozenset([""]) if table.typed else NO_VALUE
    rows = [list(chain(*row)) for row in zip(*found, strict=True)]
    rows = [[text for text in row if not _says(nothing, text)] or row[:1] for row in rows]
    columns = list(zip_longest(*rows))
    check_group_size(len(columns))
    return {str(at): texts for at, texts in enumerate(columns)}


def _says(words: frozenset[str], cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) < 8 and cell.strip().lower() in words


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
