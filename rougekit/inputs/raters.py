"""Who gave which item which rating, from tables in the layouts that people use."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rougekit.by_file import values_for_all, values_named_for
from rougekit.errors import RougekitError, some_of
from rougekit.files import is_path
from rougekit.inputs.rating_tables import RATER_COLUMNS, RatingTable, categories, names_a_rater
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.places import matches, split_column
from rougekit.io.table import ID_NAMES, SYSTEM_NAMES, folded, labels_of, plain
from rougekit.options import split_list
from rougekit.resampling import Indices
from rougekit.stats.agreement import Ratings

_NOUNS = ("unit", "sentence", "segment", "question", "summary", "pair", "task", "hit", "subject")
ITEM_NAMES = [*ID_NAMES, *_NOUNS, *(f"{noun}_id" for noun in _NOUNS)]
CRITERION_NAMES = ("criterion", "aspect", "dimension")
ONLY_CRITERION = "ratings"


class _Cells(NamedTuple):
    """Some ratings of one column, each with its row, its item and its rater."""

    criterion: str
    table: RatingTable
    column: str
    cells: Sequence[Any]
    rows: Sequence[int]
    items: Sequence[Any]
    raters: Sequence[Any]


def read_ratings(
    sources: Sequence[Any],
    reading: Reading,
    columns: Sequence[str],
    rater: str | None,
    are_codes: bool,
) -> tuple[list[Ratings], list[str]]:
    """Each criterion's ratings, and notes on how they were read.

    A source is TABLE[:COLUMNS] or a frame. If ratings `are_codes`, numbers and words may mix.
    """
    places = [place for source in sources for place in _places(source, columns)]
    layouts = [_RatersLayout(source, patterns, reading, rater) for source, patterns in places]
    found: dict[str, list[_Cells]] = {}
    if len(layouts) > 1:
        _check_alike(layouts)
    for number, layout in enumerate(layouts):
        for cells in layout.ratings(number if len(layouts) > 1 else None):
            for part in layout.by_criterion(cells):
                found.setdefault(plain(part.criterion), []).append(part)
    criteria = [_ratings(parts, bool(reading.grades), are_codes) for parts in found.values()]
    return criteria, list(dict.fromkeys(note for layout in layouts for note in layout.notes))


def _places(source: Any, columns: Sequence[str]) -> list[tuple[Any, Sequence[str]]]:
    if not is_path(source):
        return [(source, columns)]
    pattern, own = split_column(os.fspath(source))
    return [(path, split_list(own) if own else columns) for path in matches(pattern)]


class _RatersLayout:
    """What the columns of one table stand for."""

    def __init__(self, source: Any, patterns: Sequence[str], reading: Reading, rater: str | None):
        self.rows = rows = RatingTable(source, reading, [*patterns, *ITEM_NAMES, rater or "rater"])
        table = rows.table
        named = set(map(plain, patterns))  # these hold ratings, whatever they are called
        raters = [name for name in table.among(RATER_COLUMNS) if plain(name) not in named]
        raters = [table.column(rater)] if rater else raters
        ids = values_named_for(reading.id, table.path) or values_for_all(reading.id)
        usual = [name for name in table.among(ITEM_NAMES) if plain(name) not in named]
        system = reading.stated_column(reading.system, table)
        systems = [system] if system else table.among(SYSTEM_NAMES)[:1]
        self.rater = next(iter(raters), None)
        keys = (name for name in [*(ids or usual), *systems] if name != NO_COLUMN)
        self.keys = [name for name in dict.fromkeys(map(table.column, keys)) if name != self.rater]
        self.criterion = next(iter(table.among(CRITERION_NAMES)), None)
        taken = [*self.keys, *usual, *raters, *table.among([*SYSTEM_NAMES, *CRITERION_NAMES])]
        self.is_named = bool(patterns)
        self.columns = rows.named(patterns, taken) if patterns else rows.rated(taken)
        self.notes: list[str] = []

    def ratings(self, file: int | None) -> Iterator[_Cells]:
        """`file` is the table's number, if there are several."""
        rows, columns, everything = self.rows, self.columns, range(len(self.rows))
        lists = [name for name in columns if rows.has_lists(name)]
        lists = lists if self.is_named else list(filter(rows.has_numbers, lists))
        if self.rater and not (self.keys or self.criterion) and self._has_a_row_for_each_rater():
            self.notes.append("Each row is a rater, and each other column an item.")
            for name in columns:
                yield self._cells(ONLY_CRITERION, name, [name] * len(rows), rows.labels(self.rater))
        elif columns and (self.rater or (file is not None and not lists)):
            if not self.rater and sum(map(names_a_rater, columns)) > 1:
                raise RougekitError(
                    f"{rows.table.origin} has several raters, but of several files each is one"
                    " rater's; put their rows in one table"
                )
            items = self._items()
            raters = _spelled_alike(rows.labels(self.rater)) if self.rater else [file] * len(rows)
            self.notes += [] if self.rater else ["Each file is a rater."]
            self.notes.append(f"Items are told apart by {' and '.join(self.keys) or 'position'}.")
            yield from (self._cells(name, name, items, raters) for name in columns)
        elif lists:
            yield from (self._listed(name, file) for name in lists)
        else:
            columns = columns if self.is_named else rows.raters_among(columns)
            if len(columns) < 2:
                raise RougekitError(
                    f"{rows.table.origin} needs a column of ratings for each rater, or one that"
                    f" says who rated (--rater). Its columns: {rows.listing}"
                )
            self.notes.append(f"The raters are the columns {some_of(columns, 12)}.")
            for name in columns:
                yield self._cells(ONLY_CRITERION, name, everything, [name] * len(rows))

    def by_criterion(self, found: _Cells) -> Iterator[_Cells]:
        """Where a column says which criterion a row rates."""
        if self.criterion is None:
            yield found
            return
        names = self.rows.labels(self.criterion)
        positions: dict[str, list[int]] = {}
        for at, row in enumerate(found.rows):
            positions.setdefault(names[row], []).append(at)
        is_only = len(self.columns) == 1 or found.criterion == ONLY_CRITERION
        for name, own in positions.items():
            title = name if is_only else f"{name}/{found.criterion}"
            yield _Cells(title, *found[1:3], *([part[at] for at in own] for part in found[3:]))

    def _has_a_row_for_each_rater(self) -> bool:
        return len(set(self.rows.labels(self.rater or ""))) == len(self.rows)

    def _items(self) -> Sequence[Any]:
        if not self.keys and self.rater:
            raise RougekitError(
                f"say which columns of {self.rows.table.origin} tell what was rated, with --id. Its"
                f" columns: {self.rows.listing}"
            )
        items = zip(*(_spelled_alike(self.rows.labels(key)) for key in self.keys), strict=True)
        return list(items) or range(len(self.rows))

    def _cells(
        self, criterion: str, column: str, items: Sequence[Any], raters: Sequence[Any]
    ) -> _Cells:
        rows = self.rows
        if rows.has_lists(column):
            raise RougekitError(
                f"{rows.table.origin}: {column!r} holds lists, where one rating is expected; name"
                " the columns of ratings, as in FILE:COLUMN"
            )
        return _Cells(
            criterion, rows, column, rows.columns[column], range(len(rows)), items, raters
        )

    def _listed(self, column: str, file: int | None) -> _Cells:
        """A cell has all ratings of its row's item."""
        lists = [cell if isinstance(cell, list) else [cell] for cell in self.rows.columns[column]]
        rows = [row for row, cells in enumerate(lists) for _ in cells]
        raters = [position for cells in lists for position in range(len(cells))]
        cells = [cell for cells in lists for cell in cells]
        return _Cells(column, self.rows, column, cells, rows, [(file, row) for row in rows], raters)


def _spelled_alike(labels: list[str]) -> list[str]:
    spellings = {label: folded(label) for label in set(labels)}
    return list(map(spellings.__getitem__, labels))


def _check_alike(layouts: Sequence[_RatersLayout]) -> None:
    first = layouts[0]
    for other in layouts[1:]:
        one, two = first.rows.table.origin, other.rows.table.origin
        if list(map(plain, first.keys)) != list(map(plain, other.keys)):
            raise RougekitError(
                f"{one} and {two} name their items by different columns; name those alike, or say"
                " which with --id"
            )
        if not first.keys and not _have_one_order(first, other):
            raise RougekitError(
                f"{one} and {two} have other rows, or another order of them, and there are no IDs"
                " to match them by; name a column of those with --id"
            )


def _have_one_order(first: _RatersLayout, other: _RatersLayout) -> bool:
    """As far as their sizes, and the texts beside their ratings, can tell."""
    shared = first.rows.columns.keys() & other.rows.columns.keys() - {*first.columns, ""}
    texts = ([labels_of(one.rows.columns[name]) for one in (first, other)] for name in shared)
    is_shuffled = any(one != two and sorted(one) == sorted(two) for one, two in texts)
    return len(first.rows) == len(other.rows) and not is_shuffled


def _ratings(parts: Sequence[_Cells], has_grades: bool, are_codes: bool) -> Ratings:
    tests = [part.table.has_numbers(part.column) for part in parts if part.table.words(part.column)]
    are_words = not (has_grades or any(tests))
    try:
        if not are_words:
            values = np.concatenate(
                [one.table.numbers(one.cells, one.rows, one.column) for one in parts]
            )
    except RougekitError:
        if has_grades or not are_codes:
            raise
        are_words = True
    if are_words:
        words = [word for part in parts for word in categories(part.cells)]
        codes = {word: code for code, word in enumerate(sorted(set(words)))} | {"": np.nan}
        values = np.array(list(map(codes.__getitem__, words)), np.float64)
    items = _numbered([item for part in parts for item in part.items])
    raters = _numbered([rater for part in parts for rater in part.raters])
    rated = np.flatnonzero(~np.isnan(values))
    pairs = items[rated] * (raters.max() + 1) + raters[rated]
    if len(firsts := np.unique(pairs, return_index=True)[1]) < len(pairs):
        places = [(part.table, row) for part in parts for row in part.rows]
        table, row = places[np.delete(rated, firsts)[0]]
        raise RougekitError(
            f"{table.place(row)}: this rater has already rated this item; remove one row, or name"
            " each column that tells items apart, as in --id document --id position"
        )
    found = Ratings(parts[0].criterion, items, values, len(np.unique(raters[rated])))
    return found._replace(levels=["nominal"], are_words=True) if are_words else found


def _numbered(labels: Sequence[Any]) -> Indices:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return np.fromiter(map(numbers.__getitem__, labels), np.intp, len(labels))
