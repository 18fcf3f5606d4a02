"""Paths into the nested cells of a table, such as `choices.0.text` or `answers.*.text`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from rougekit.errors import RougekitError
from rougekit.io.table import Batch, Table, Wanted, find_name, fits_pattern, no_such_column, plain

_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_LIST_START = r"""\[\s*(["'{\[\]]|None\b|null\b|nan\b)"""
_ARRAY = rf"\[(?:(?:{_STRING}|None|nan)[,\s]*+)++\]"

# A string, or else what numpy writes around and between the mappings in an array
_NUMPY_MARKS = rf"({_STRING})|(?<=\}})(\s+)(?=\{{)|array(?=\()|,\s*dtype=[^)]*"


class ColumnPath:
    """A step is a key, a position from 0 or from -1, `*` for every entry, or a pattern: `ref*`."""

    def __init__(self, path: str, table: Table) -> None:
        self.path, self._table = path, table
        self._steps = [path] if table.find(path) is not None else path.split(".")
        self._is_found = False
        # Where the path last broke off: the place, the step and the keys that were there
        self._break: tuple[str, str, Sequence[str]] = table.origin, self._steps[0], table.names

    def starts_at(self, name: str) -> bool:
        """Whether the path may lead through this column."""
        if "*" in self._steps[0] and fits_pattern(name, self._steps[0]):
            return True
        return f"{plain(self.path)}.".startswith(f"{plain(name)}.")

    def select(self, batch: Batch) -> dict[str, Sequence[Any]]:
        """Each row's value or None, by the keys that the wildcards stood for."""
        found: dict[str, Any] = {}
        for key, name, steps in self._next(batch.columns, self._steps, self._table.origin):
            if not steps:
                found[key], self._is_found = batch.columns[name], True
                continue
            for at, cell in enumerate(batch.columns[name]):
                for keys, value in self._walk(cell, steps, batch.rows[at]):
                    whole = f"{key}.{keys}".strip(".")
                    if whole not in found:
                        found[whole] = [None] * len(batch.rows)
                    found[whole][at] = value
        return found if found or "*" in self.path else {"": [None] * len(batch.rows)}

    def check_found(self) -> None:
        """A path that some rows lack is a gap, and one that all lack is a mistake."""
        if not self._is_found:
            place, step, keys = self._break
            if keys:
                raise no_such_column(place, step, keys)
            raise RougekitError(f"{place} has no column {self.path!r}: it ends before {step!r}")

    def _walk(self, value: Any, steps: list[str], row: int) -> Iterator[tuple[str, Any]]:
        if not steps:
            self._is_found = True
            yield "", value
            return
        value = structure_in(value)
        if isinstance(value, list):
            first = -len(value) if steps[0].startswith("-") else 0
            value = {str(position): item for position, item in enumerate(value, first)}
        if not isinstance(value, dict):
            if value is not None and not self._is_found:
                self._break = self._table.place(row), steps[0], ()
            return
        branches = list(self._next(value, steps, self._table.place(row)))
        if not branches and not self._is_found:
            self._break = self._table.place(row), steps[0], list(value)
        for key, name, rest in branches:
            for keys, found in self._walk(value[name], rest, row):
                yield f"{key}.{keys}".strip("."), found

    @staticmethod
    def _next(
        entries: dict[str, Any], steps: list[str], place: str
    ) -> Iterator[tuple[str, str, list[str]]]:
        """Each entry that the path goes on in: its wildcard's key, its name, and the steps left."""
        if steps[0] in entries:
            yield "", steps[0], steps[1:]
        elif "*" in steps[0]:
            yield from ((key, key, steps[1:]) for key in entries if fits_pattern(key, steps[0]))
        else:
            for taken in range(1, len(steps) + 1):  # a key may hold dots itself
                if (name := find_name(".".join(steps[:taken]), entries, place)) is not None:
                    yield "", name, steps[taken:]
                    return


def with_paths(table: Table, paths: Iterable[str]) -> Table:
    """With a column of its own for each path into a nested column, such as `meta.id`."""
    nested = [
        ColumnPath(path, table)
        for path in dict.fromkeys(paths)
        if "*" not in path and table.find(path) is None and table.find(path.partition(".")[0])
    ]

    def batches(wanted: Wanted) -> Iterator[Batch]:
        chosen = [path for path in nested if wanted(path.path)]
        for batch in table.batches(lambda name: wanted(name) or leads_through(chosen, name)):
            columns = {name: cells for name, cells in batch.columns.items() if wanted(name)}
            columns |= {path.path: path.select(batch)[""] for path in chosen}
            yield batch._replace(columns=columns)

    names = [*table.names, *(path.path for path in nested)]
    return table._replace(names=names, batches=batches) if nested else table


def leads_through(paths: Iterable[ColumnPath], column: str) -> bool:
    return any(path.starts_at(column) for path in paths)


def structure_in(cell: Any) -> Any:
    """A cell, or the list or mapping that JSON, pandas or numpy wrote into it."""
    if not isinstance(cell, str) or cell[:1] + cell[-1:] not in ("[]", "{}"):
        return cell
    if cell[0] == "[" and not re.match(_LIST_START, cell):
        return cell
    import ast
    import json

    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        # numpy puts no commas between strings, so Python would join them.
        if re.fullmatch(_ARRAY, cell):
            items = re.findall(f"{_STRING}|None|nan", cell)
            return [None if item == "nan" else ast.literal_eval(item) for item in items]
        literal = re.sub(_NUMPY_MARKS, lambda mark: mark[1] or ("," if mark[2] else ""), cell)
        return json.loads(json.dumps(ast.literal_eval(literal)))
    return cell
