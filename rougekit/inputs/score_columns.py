"""Finds the columns of numbers in a table, however deep they lie."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from rougekit.by_file import value_for
from rougekit.errors import RougekitError, warn
from rougekit.io.column_paths import ColumnPath, leads_through
from rougekit.io.formats import Reading
from rougekit.io.numbers import NumberParser
from rougekit.io.sides import TablePass
from rougekit.io.table import Batch, Table, fits_pattern, no_such_column
from rougekit.resampling import Floats

MOST_DEPTH = 8

Title = tuple[str | None, str]
"""A column's system, if the table has columns for each, and its name"""
Titled = Iterator[tuple[Title, Sequence[Any]]]


class NumberColumns:
    """The columns at the `paths`, or else all that hold numbers. Those it `needs` must."""

    def __init__(
        self,
        table: Table,
        reading: Reading,
        paths: Sequence[str],
        needs: Collection[str],
        only_needed: bool,
    ) -> None:
        self._table, self._needs, self._only_needed = table, needs, only_needed
        self._paths = [ColumnPath(path, table) for path in paths]
        self._parser = NumberParser(table, reading.grades, value_for(reading.decimal, table.path))
        self._parts: dict[Title, list[tuple[int, Floats]]] = {}  # each after its first row
        self._refused: set[str] = set()

    def is_named(self, column: str) -> bool:
        return self._is_needed(column) or leads_through(self._paths, column)

    def read(
        self, rows: TablePass, keys: Collection[str], has_systems: bool
    ) -> dict[Title, Floats]:
        """The `keys` hold no scores. Unless one `has_systems`, nested columns may name those."""

        def is_wanted(column: str) -> bool:
            is_open = self.is_named(column) if self._paths else column not in self._refused
            return is_open and column not in keys

        find = self._chosen if self._paths else self._discovered
        for batch in rows.batches(is_wanted):
            columns = {name: cells for name, cells in batch.columns.items() if name not in keys}
            for title, cells in find(batch._replace(columns=columns), has_systems):
                if title[1] not in keys:
                    self._add(title, cells, rows.size, batch)
        for path in self._paths:
            path.check_found()
        self._parser.check_marks()
        return self._whole(rows.size)

    def _is_needed(self, column: str) -> bool:
        return any(fits_pattern(f".{column}", f"*.{name}") for name in self._needs)

    def _chosen(self, batch: Batch, has_systems: bool) -> Titled:
        for path in self._paths:
            found = path.select(batch)
            name = next((step for step in path.path.split(".")[::-1] if "*" not in step), "score")
            if "*" not in path.path:
                yield (None, self._table.find(path.path) or path.path), found[""]
            elif not has_systems:
                yield from (((key, name), cells) for key, cells in found.items())
            elif found and all(map(str.isdigit, found)):  # the entries of a list: several ratings
                yield (None, name), list(map(list, zip(*found.values(), strict=True)))
            else:
                yield from (((None, key), cells) for key, cells in found.items())

    def _discovered(self, batch: Batch, has_systems: bool) -> Titled:
        for column, cells in batch.columns.items():
            if not self._table.typed or {dict, list}.isdisjoint(map(type, cells)):
                yield (None, column), cells
                continue
            rows = [
                _titled_leaves(cell, column, has_systems, self._table.place(row))
                for row, cell in zip(batch.rows, cells, strict=True)
            ]
            for title in dict.fromkeys(chain.from_iterable(rows)):
                yield title, [row.get(title) for row in rows]

    def _add(self, title: Title, cells: Sequence[Any], start: int, batch: Batch) -> None:
        name = title[1]
        if name in self._refused or (self._only_needed and not self._is_needed(name)):
            return
        try:
            numbers = self._parser.column(
                cells, lambda at: f"{self._table.place(batch.rows[at])}, column {name!r}"
            )
        except RougekitError as error:
            if self._paths or self._is_needed(name) or "--decimal" in str(error):
                raise
            if any(known == name for _, known in self._parts) or self._parser.has_numbers(cells):
                warn(f"{error}. The column is left out")
            self._refused.add(name)
        else:
            self._parts.setdefault(title, []).append((start, numbers))

    def _whole(self, size: int) -> dict[Title, Floats]:
        table, columns = self._table, {}
        if self._only_needed and not self._parts:
            raise no_such_column(table.origin, next(iter(self._needs)), table.names)
        for title in list(self._parts):
            columns[title] = column = np.full(size, np.nan)
            for start, part in self._parts.pop(title):
                column[start : start + len(part)] = part
        known = {name for (_, name), column in columns.items() if not np.isnan(column).all()}
        known -= self._refused
        if not known:
            raise RougekitError(
                f"{table.origin} has no column of numbers; check the file, or give words their"
                " values, as in --grades correct=1,incorrect=0"
            )
        return {title: column for title, column in columns.items() if title[1] in known}


def _titled_leaves(cell: Any, column: str, has_systems: bool, place: str) -> dict[Title, Any]:
    """Without a system column, a mapping of mappings is taken to hold each system's scores."""
    inner = list(filter(None, cell.values())) if isinstance(cell, dict) else []
    if inner and not has_systems and all(isinstance(value, dict) for value in inner):
        return {
            (system, name): leaf
            for system, scores in cell.items()
            for name, leaf in leaves(scores or {}, "", place).items()
        }
    found = {} if cell is None else leaves(cell, column, place)
    return {(None, name): leaf for name, leaf in found.items()}


def leaves(value: Any, name: str, place: str) -> dict[str, Any]:
    """Each value under its dotted path. A list of mappings holds several ratings of each."""
    if name.count(".") > MOST_DEPTH:
        raise RougekitError(f"{place}: nested too deeply; name the column, as in FILE:COLUMN")
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        value = {key: [item.get(key) for item in value] for key in dict.fromkeys(chain(*value))}
    if not isinstance(value, dict):
        return {name: value}
    return {
        path: leaf
        for key, inner in value.items()
        for path, leaf in leaves(inner, f"{name}.{key}" if name else key, place).items()
    }
