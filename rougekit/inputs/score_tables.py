"""Arranges the numbers of a table by system, example and column."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.by_file import value_for
from rougekit.corpus import Numbering, StandIn
from rougekit.errors import RougekitError, some_of, warn
from rougekit.io.column_paths import ColumnPath
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.join import Side, folded
from rougekit.io.numbers import NumberParser
from rougekit.io.sheets import restored
from rougekit.io.table import (
    RATER_NAMES,
    SYSTEM_NAMES,
    Batch,
    Table,
    cells_of,
    fits_pattern,
    label_of,
    no_such_column,
)
from rougekit.measures.directions import better_by_name
from rougekit.resampling import Floats
from rougekit.scores import WHOLE_SYSTEM, Scores, unknown_values

TOTALS = ("total", "totals", "grand total", "sum", "mean", "average", "avg", "overall")
ARROWS = {"↑": "higher", "↓": "lower"}
INDEX_NAMES = ("", "Unnamed: 0", "__index_level_0__")  # as pandas saves its row labels
MEANS_HEADER = ["system", "column", "mean", "low", "high"]
MOST_DEPTH = 8

Indices = NDArray[np.intp]
Title = tuple[str | None, str]
"""A column's system, if the table has columns for each, and its name"""


class Positions(Numbering):
    """The examples of scores that came with no IDs."""


class ScoreInput(NamedTuple):
    name: str
    scores: Scores
    side: Side | None = None  # of a table, which knows more of its examples than their IDs


def read_score_table(
    table: Table,
    name: str,
    reading: Reading,
    paths: Sequence[str] = (),
    needs: Collection[str] = (),
    beside_texts: bool = False,
) -> ScoreInput:
    """The columns at the `paths`, or else all that hold numbers. Those it `needs` must.

    `beside_texts`, only those are read, and a row is an example whatever else it holds.
    """
    if list(table.names[:5]) == MEANS_HEADER or (
        "systems" in table.about and "examples" not in table.about
    ):
        raise RougekitError(f"{table.origin} holds only means; save the scores with --per-example")
    if not table.names:
        raise RougekitError(f"{table.origin} holds no score; check the path")
    system = None
    if not beside_texts:
        system = reading.stated_column(reading.system, table)
        system = system or next(iter(table.among(SYSTEM_NAMES)), None)
    system = None if system == NO_COLUMN else system
    ids = reading.id_columns(table, [*paths, *needs, system or ""])
    raters = [] if beside_texts else table.among(RATER_NAMES)
    others = [*raters, *Reading().id_columns(table, [*paths, *needs])]
    cells = _Cells(table, reading, system, ids, others, paths, needs, beside_texts)
    side, scores = _arranged(cells, table, name, reading, bool(raters))
    said = {key: str(table.about.get(key, "")) for key in ("signature", "matching")}
    scores = replace(scores, signature=said["signature"], matching=said["matching"])
    better = table.about.get("better")
    return ScoreInput(name, scores.directed(better) if isinstance(better, dict) else scores, side)


class _Cells:
    """All that one pass over a table finds: each row's labels, and its numbers by title."""

    def __init__(
        self,
        table: Table,
        reading: Reading,
        system: str | None,
        ids: list[str],
        other_keys: list[str],
        paths: Sequence[str],
        needs: Collection[str],
        only_needed: bool,
    ) -> None:
        self._table, self._needs, self._only_needed = table, needs, only_needed
        self._paths = [ColumnPath(path, table) for path in paths]
        self._parser = NumberParser(table, reading.grades, value_for(reading.decimal, table.path))
        self._refused: set[str] = set()
        self._keys = {system, *ids, *other_keys, *INDEX_NAMES}
        self.system, self.ids = system, ids
        self.labels: dict[str, list[Any]] = {name: [] for name in filter(None, [system, *ids])}
        self.lines: list[int] = []
        self.blank: list[int] = []
        self.numbers: dict[Title, list[tuple[int, Floats]]] = {}
        for batch in table.batches(self._is_wanted):
            self._add(batch)
        for path in self._paths:
            path.check_found()
        self._parser.check_marks()
        self._drop_other_things()
        self.in_use = [name for name in table.names if self._is_named(name)]

    def _is_named(self, column: str) -> bool:
        return self._is_needed(column) or any(path.starts_at(column) for path in self._paths)

    def _is_needed(self, column: str) -> bool:
        return any(fits_pattern(f".{column}", f"*.{name}") for name in self._needs)

    def _is_wanted(self, column: str) -> bool:
        if column in self._keys:
            return column in self.labels
        return self._is_named(column) if self._paths else column not in self._refused

    def _add(self, batch: Batch) -> None:
        for name, labels in self.labels.items():
            labels += cells_of(batch, name)
        others = {name: cells for name, cells in batch.columns.items() if name not in self._keys}
        columns = self._chosen if self._paths else self._discovered
        for (owner, name), cells in columns(batch._replace(columns=others)):
            if name not in self._refused and (self._is_needed(name) or not self._only_needed):
                numbers = self._parsed(name, cells, batch)
                self.numbers.setdefault((owner, name), []).append((len(self.lines), numbers))
        self.blank += (len(self.lines) + at for at in batch.blank)
        self.lines += batch.rows

    def _chosen(self, batch: Batch) -> Iterator[tuple[Title, Sequence[Any]]]:
        """Without a system column, what a wildcard matches are systems."""
        for path in self._paths:
            found = path.select(batch)
            name = next((step for step in path.path.split(".")[::-1] if "*" not in step), "score")
            if "*" not in path.path:
                yield (None, self._table.find(path.path) or path.path), found[""]
            elif self.system is None:
                yield from (((key, name), cells) for key, cells in found.items())
            elif all(map(str.isdigit, found)):  # the entries of a list: several ratings
                yield (
                    (None, name),
                    list(map(list, zip(*found.values(), strict=True))) or [None] * len(batch.rows),
                )
            else:
                yield from (((None, key), cells) for key, cells in found.items())

    def _discovered(self, batch: Batch) -> Iterator[tuple[Title, Sequence[Any]]]:
        """Without a system column, a mapping of mappings is taken to hold each system's scores."""
        for column, cells in batch.columns.items():
            if not self._table.typed or {dict, list}.isdisjoint(map(type, cells)):
                yield (None, column), cells
                continue
            rows: list[dict[Title, Any]] = []
            for row, cell in zip(batch.rows, cells, strict=True):
                place = self._table.place(row)
                inner = (
                    [value for value in cell.values() if value] if isinstance(cell, dict) else []
                )
                is_by_system = inner and all(isinstance(value, dict) for value in inner)
                if is_by_system and self.system is None:
                    found = {
                        owner: _leaves(scores or {}, "", place) for owner, scores in cell.items()
                    }
                else:
                    found = {None: {} if cell is None else _leaves(cell, column, place)}
                rows.append(
                    {
                        (owner, name): leaves[name]
                        for owner, leaves in found.items()
                        for name in leaves
                    }
                )
            for title in dict.fromkeys(chain.from_iterable(rows)):
                yield title, [row.get(title) for row in rows]

    def _parsed(self, name: str, cells: Sequence[Any], batch: Batch) -> Floats:
        try:
            return self._parser.column(
                cells, lambda at: f"{self._table.place(batch.rows[at])}, column {name!r}"
            )
        except RougekitError as error:
            if self._paths or self._is_needed(name) or "--decimal" in str(error):
                raise
            if any(title[1] == name for title in self.numbers) or self._parser.has_numbers(cells):
                warn(f"{error}. The column is left out")
            self._refused.add(name)
            return np.full(len(cells), np.nan)

    def _drop_other_things(self) -> None:
        table, found = self._table, self.numbers
        if self._only_needed and not found:
            raise no_such_column(table.origin, next(iter(self._needs)), table.names)
        known = {
            name
            for (_, name), parts in found.items()
            if any((part == part).any() for _, part in parts)
        }
        self.numbers = {title: found[title] for title in found if title[1] in known - self._refused}
        if not self.numbers:
            raise RougekitError(
                f"{table.origin} has no column of numbers; check the file, or give words their"
                " values, as in --grades correct=1,incorrect=0"
            )


def _leaves(value: Any, name: str, place: str) -> dict[str, Any]:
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
        for path, leaf in _leaves(inner, f"{name}.{key}" if name else key, place).items()
    }


class _Labels(NamedTuple):
    """A column of names: the distinct ones in order, and the number of each row's."""

    names: Sequence[str]
    numbers: Indices

    @classmethod
    def of(cls, cells: list[Any], rows: Indices, table: Table) -> "_Labels":
        cells = cells if len(rows) == len(cells) else [cells[row] for row in rows.tolist()]
        cells = cells if set(map(type, cells)) == {str} else list(map(label_of, cells))
        names: dict[str, int] = {}
        number = {
            cell: names.setdefault(
                restored(cell.strip()) if table.separator else cell.strip(), len(names)
            )
            for cell in dict.fromkeys(cells)
        }
        return cls(list(names), np.fromiter(map(number.__getitem__, cells), np.intp, len(cells)))

    def in_one_spelling(self, others: "_Labels") -> "_Labels":
        """Lead and lead, or 07 and 7, are one name, unless some of the others has both."""
        first: dict[str, int] = {}
        same = np.array([first.setdefault(folded(name), len(first)) for name in self.names])
        if len(first) == len(self.names):
            return self
        cells = np.unique(np.stack([self.numbers, others.numbers]), axis=1)
        if np.unique(np.stack([same[cells[0]], cells[1]]), axis=1).shape != cells.shape:
            return self
        starts = np.unique(same, return_index=True)[1].tolist()
        return _Labels([self.names[start] for start in starts], same[self.numbers])


def _arranged(
    cells: _Cells, table: Table, name: str, reading: Reading, has_raters: bool
) -> tuple[Side, Scores]:
    skipped = [*cells.blank, *_rows_of_totals(cells, table)]
    rows = np.delete(np.arange(len(cells.lines)), skipped)
    stated = reading.stated_column(reading.id, table)
    systems = _Labels([StandIn(name)], np.zeros(len(rows), np.intp))
    if cells.system:
        systems = _Labels.of(cells.labels[cells.system], rows, table)
    keys = {key: _Labels.of(cells.labels[key], rows, table) for key in cells.ids}
    if not keys and cells.system:
        keys = {"": _Labels([WHOLE_SYSTEM], np.zeros(len(rows), np.intp))}
    flaws = {key: _flaw(systems, keys[key], has_raters) for key in keys}
    if keys and all(flaws.values()) and (cells.system or stated not in (None, NO_COLUMN)):
        at, cause = next(filter(None, flaws.values()))
        raise RougekitError(f"{table.place(cells.lines[rows[at]])}{cause}")
    # Where systems share examples, a column that numbers the rows is no ID.
    sound = sorted((key for key in keys if not flaws[key]), key=lambda key: len(keys[key].names))
    side = Side(
        table.origin, len(cells.lines), {}, skipped, table, cells.in_use, stated is not None
    )
    if sound:
        examples = keys[sound[0]]
        alike = [key for key in sound if np.array_equal(keys[key].numbers, examples.numbers)]
        ids = {key: keys[key].names for key in alike}
        systems = systems.in_one_spelling(examples)
        if len(systems.names) > 1:
            examples = examples.in_one_spelling(systems)
            ids = ids if examples is keys[sound[0]] else {sound[0]: examples.names}
        side = side._replace(
            size=len(examples.names),
            keys={} if stated == NO_COLUMN else ids,
            blank=(),
            table=table,
            rows=rows.tolist() if len(examples.names) == len(rows) else (),
        )
    else:
        examples = _Labels(Positions(len(cells.lines)), rows)
    return side, _scores(cells, table, rows, systems, examples)


def _rows_of_totals(cells: _Cells, table: Table) -> list[int]:
    """A last row that sums up the others, or one such for each system."""
    for name, labels in cells.labels.items():
        last = next(filter(None, map(label_of, reversed(labels))), "")
        if folded(last) in TOTALS:
            rows = [row for row, label in enumerate(labels) if label_of(label) == last]
            if len(rows) < len(labels) and (len(rows) == 1 or name != cells.system):
                warn(f"{table.origin}: the row {last} is taken to sum up the others, and left out")
                return rows
    return []


def _flaw(systems: _Labels, examples: _Labels, may_repeat: bool) -> tuple[int, str] | None:
    """The first row that these labels do not tell from the others, and why."""
    for kind, labels in (("system", systems), ("example", examples)):
        if "" in labels.names:
            at = int(np.argmax(labels.numbers == labels.names.index("")))
            return at, f" names no {kind}; fill that in, or remove the row"
    pairs = systems.numbers * len(examples.names) + examples.numbers
    firsts = np.unique(pairs, return_index=True)[1]
    if may_repeat or len(firsts) == len(pairs):
        return None
    at = int(np.delete(np.arange(len(pairs)), firsts)[0])
    example = examples.names[examples.numbers[at]]
    return at, (
        f": {systems.names[systems.numbers[at]]} has a second row"
        f"{'' if example == WHOLE_SYSTEM else f' for example {example}'}; say which columns name"
        " examples and systems (--id, --system). For the mean of several ratings, add a column"
        " 'rater'"
    )


def _scores(
    cells: _Cells, table: Table, rows: Indices, systems: _Labels, examples: _Labels
) -> Scores:
    """Rows of the same system and example, as of several raters, give their mean."""
    owners = list(dict.fromkeys(owner for owner, _ in cells.numbers if owner is not None))
    names = list(dict.fromkeys(name for _, name in cells.numbers))
    values = unknown_values(len(owners or systems.names), len(examples.names), len(names))
    cell_of = systems.numbers * len(examples.names) + examples.numbers
    size = len(systems.names) * len(examples.names)
    for (owner, name), parts in cells.numbers.items():
        column = np.full(len(cells.lines), np.nan)
        for start, part in parts:
            column[start : start + len(part)] = part
        column = column[rows]
        known = ~np.isnan(column)
        with np.errstate(invalid="ignore"):
            means = np.bincount(cell_of[known], column[known], size) / np.bincount(
                cell_of[known], minlength=size
            )
        whose = slice(None) if owner is None else owners.index(owner)
        values[whose, :, names.index(name)] = (
            means.reshape(len(systems.names), -1).squeeze(0)
            if owners
            else means.reshape(values.shape[:2])
        )
    titles = _short_names(list(map(restored, names)) if table.separator else names, table)
    return scores_of_columns(owners or systems.names, examples.names, titles, values)


def scores_of_columns(
    systems: Sequence[str], examples: Sequence[str], titles: Sequence[str], values: Floats
) -> Scores:
    """An arrow at a title's end says which way is better, and else the column's name does."""
    better = {_bare(title): ARROWS.get(title[-1:]) or better_by_name(title) for title in titles}
    return Scores(systems, examples, list(better), values, "").directed(better)


def _bare(title: str) -> str:
    return title.rstrip("↑↓ ")


def _short_names(paths: list[str], table: Table) -> list[str]:
    """Drop the first step of nested names such as scores.fluency, where it says nothing."""
    if list(table.names) == paths == ["1"]:
        return ["score"]
    names = [path.removeprefix("scores.").removeprefix("ratings.") for path in paths]
    names = names if len(set(names)) == len(names) else paths
    if twice := [name for name, count in Counter(map(_bare, names)).items() if count > 1]:
        raise RougekitError(f"{table.origin} has two columns named {some_of(twice)}; rename one")
    return names
