"""Texts that are paired with nothing: one list of them, or groups of candidates."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rougekit.corpus import Numbering, ids_at
from rougekit.errors import RougekitError
from rougekit.files import Reopenable, shown
from rougekit.inputs.cells import CellReader, is_chat
from rougekit.inputs.corpora import read
from rougekit.inputs.text_files import read_folder, read_lines
from rougekit.inputs.text_tables import ColumnRequest, read_table_texts, wanted_names
from rougekit.io.column_paths import ColumnPath, leads_through, structure_in
from rougekit.io.formats import Reading, open_table
from rougekit.io.places import matches, split_column
from rougekit.io.sides import Side, TablePass
from rougekit.io.table import Table, labels_of, listing
from rougekit.packed import Column, Texts, absent_rows, pack_range, rows_of

USUAL_NAMES = ("text", "candidates")


class TextList(NamedTuple):
    texts: Column
    ids: Sequence[str]
    rows: Sequence[int]
    """Where each text lies among the input's rows, some of which may have none"""
    source: Table | str
    """The table, the file of lines or the folder"""
    fields: Mapping[str, Sequence[Any]] = {}


class CandidateGroups(NamedTuple):
    candidates: Sequence[Column]
    ids: Sequence[str]


def read_text_list(place: str, reading: Reading) -> TextList:
    """A file of lines, a folder or TABLE:COLUMN. A blank line is a text; an empty row is not."""
    path, column = split_column(place)
    source: Table | str = path
    fields: Mapping[str, Sequence[Any]] = {}
    if column or reading.table_format(path):
        source, column = _table_and_column(path, column, reading)
        requests: list[ColumnRequest] = [("hyp", column)]
        side, (by_key,), _, fields = read_table_texts(
            source, requests, reading, CellReader(reading.lists)
        )
        if len(by_key) > 1:
            raise RougekitError(f"{place} gives {len(by_key):,} texts for a row; name one column")
        texts, rows = next(iter(by_key.values()), []), side.filled()
    elif os.path.isdir(path):
        side, (texts,), _ = read_folder(path, reading, True, {})
        rows = range(side.size)
    else:
        source = Reopenable(path)
        side, (texts,), _ = read_lines(source, reading)
        rows = range(side.size)
    if absent := absent_rows(texts):
        texts = rows_of(texts, [-1 if row in absent else row for row in range(len(texts))], "")
        rows = rows if reading.missing == "zero" else [row for row in rows if row not in absent]
    if not rows:
        raise RougekitError(f"{side.origin} holds no text; check the path")
    return TextList(rows_of(texts, rows), ids_at(_ids_of(side), rows), rows, source, fields)


def read_text_lists(places: Sequence[str], reading: Reading) -> tuple[Column, Sequence[str]]:
    """The texts of several inputs in turn, with IDs that then name their files too."""
    named = [
        (path, read_text_list(f"{path}:{column}" if column else path, reading))
        for pattern, column in map(split_column, places)
        for path in matches(pattern)
    ]
    if len(named) == 1:
        return named[0][1].texts, named[0][1].ids
    texts = Texts(pack_range(one.texts, 0, len(one.texts)) for _, one in named)
    return texts, [f"{path}:{name}" for path, one in named for name in one.ids]


def read_groups(
    places: Sequence[str], reading: Reading, size: int | None, by: str | None
) -> CandidateGroups:
    """Each example's candidates: one from each input, a row's list, or several rows."""
    path, column = split_column(places[0])
    is_one = len(places) == 1 and (
        len(matches(path)) == 1 or reading.table_format(path) == "parquet"
    )
    if (size or by) and not (is_one and not (size and by)):
        raise RougekitError(
            "--group-size and --group-by each take one input; give only one of them"
        )
    if size or by:
        listed = read_text_list(places[0], reading)
        groups = _by_column(listed, by) if by else _in_runs(listed, size or 1, shown(path))
    elif is_one and (column or reading.table_format(path)):
        groups = _of_rows(*_table_and_column(path, column, reading), reading)
    else:
        for place in places if not reading.lists else ():
            _check_one_in_a_row(place, reading)
        corpus = read(hyp=places, needs=None, **reading._asdict())
        groups = CandidateGroups(list(zip(*corpus.systems.values(), strict=True)), corpus.ids)
    if max(map(len, groups.candidates), default=0) < 2:
        raise RougekitError(
            f"{shown(path)} gives no example more than one candidate; name several files or a"
            " column of lists, or add --group-size N or --group-by COLUMN"
        )
    return groups


def _table_and_column(path: str, column: str | None, reading: Reading) -> tuple[Table, str]:
    table = open_table(path, reading, wanted_names([("hyp", column)]) if column else USUAL_NAMES)
    if not table.names:
        raise RougekitError(f"{table.origin} holds no text; check the path")
    if column is None:
        others = [name for name in table.names if name and name not in reading.id_columns(table)]
        likely = table.among(USUAL_NAMES) or others
        if len(likely) != 1:
            raise RougekitError(
                f"say which column of {table.origin} holds the texts, as in {path}:COLUMN. Its"
                f" columns: {listing(table.names)}"
            )
        column = likely[0]
    return table, column


def _check_one_in_a_row(place: str, reading: Reading) -> None:
    """Beside other inputs, a list of candidates would be read as one candidate's sentences."""
    pattern, column = split_column(place)
    for path in filter(os.path.isfile, matches(pattern)):
        if column or reading.table_format(path):
            table = open_table(path, reading, wanted_names([("hyp", column)]))
            paths = [ColumnPath(name, table) for name in ([column] if column else table.names)]
            for batch in islice(table.batches(partial(leads_through, paths)), 1):
                cells = (
                    cell for one in paths for row in one.select(batch).values() for cell in row
                )
                if any(len(_items(cell, table)) > 1 for cell in cells):
                    raise RougekitError(
                        f"{path} has lists, but several inputs each give one candidate for an"
                        " example; give one such table at a time, or add --lists sentences"
                    )


def _ids_of(side: Side) -> Sequence[str]:
    return next(iter(side.keys.values()), Numbering(side.size))


def _in_runs(listed: TextList, size: int, origin: str) -> CandidateGroups:
    texts = list(listed.texts)
    if len(texts) % size or listed.rows != range(len(texts)):
        raise RougekitError(
            f"{origin} has {len(texts):,} texts, which do not make whole groups of {size:,} in"
            " a row; check it for lost or empty rows"
        )
    groups = [texts[start : start + size] for start in range(0, len(texts), size)]
    return CandidateGroups(groups, Numbering(len(groups)))


def _by_column(listed: TextList, by: str) -> CandidateGroups:
    table = listed.source
    if not isinstance(table, Table):
        raise RougekitError(f"--group-by needs a table, and {shown(table)} is none")
    name = table.column(by)
    labels = labels_of(table.whole([name])[name])
    groups: dict[str, list[str | None]] = {}
    for row, text in zip(listed.rows, listed.texts, strict=True):
        if not labels[row]:
            raise RougekitError(f"{table.origin}: row {row + 1:,} has no {name!r}; fill it in")
        groups.setdefault(labels[row], []).append(text)
    return CandidateGroups(list(groups.values()), list(groups))


def _of_rows(table: Table, column: str, reading: Reading) -> CandidateGroups:
    """The items of a list in each row, or what a path with a wildcard leads to."""
    path, cells = ColumnPath(column, table), CellReader(reading.lists)
    rows = TablePass(table, reading, [name for name in table.names if path.starts_at(name)])
    groups: dict[int, list[str | None]] = {}
    for batch in rows.batches(path.starts_at):
        selected = path.select(batch).values()
        for at, line in enumerate(batch.rows):
            place = table.place(line)
            items = [item for values in selected for item in _items(values[at], table)]
            found = [
                [item] if type(item) is str else cells.texts(item, "hyp", column, place)
                for item in items
            ]
            if at in batch.blank:
                continue
            if not any(found):
                path.check_found()
                raise RougekitError(f"{place}: {column!r} has no candidate; remove the row")
            groups[rows.size + at] = [texts[0] if texts else None for texts in found]
    return CandidateGroups(list(groups.values()), ids_at(_ids_of(rows.side()), list(groups)))


def _items(cell: Any, table: Table) -> list[Any]:
    value = cell if table.typed else structure_in(cell)
    if isinstance(value, list) and not is_chat(value):
        return value
    return [cell if isinstance(value, dict) else value]
