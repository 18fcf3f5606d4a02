"""A table of people's ratings, in which each rater's own are kept apart."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from rougekit.by_file import value_for
from rougekit.errors import RougekitError, warn
from rougekit.inputs.score_columns import leaves
from rougekit.inputs.score_tables import INDEX_NAMES, TOTALS
from rougekit.io.column_paths import structure_in
from rougekit.io.formats import Reading, open_table
from rougekit.io.numbers import NumberParser
from rougekit.io.table import (
    NO_VALUE,
    RATER_NAMES,
    SYSTEM_NAMES,
    cells_of,
    check_size,
    fits_pattern,
    labels_of,
    listing,
    no_such_column,
    plain,
)
from rougekit.resampling import Floats

RATER_COLUMNS = [*RATER_NAMES, "coder", "coder_id", "observer", "reviewer", "labeler", "expert"]
SUMMING_UP = (*TOTALS, "median", "majority", "consensus", "gold", "std", "sd")
CRITERIA: tuple[str, ...] = (
    "fluency",
    "coherence",
    "consistency",
    "relevance",
    "content",
    "grammar",
    "quality",
)
CRITERIA += ("faithfulness", "factuality", "informativeness", "readability", "adequacy", "accuracy")
NO_RATING = (NO_VALUE - {"none"}) | {"-", "–"}  # "none" can be a category
LONGEST_CATEGORY = 50  # characters; a column with a longer cell holds texts
_NUMBER = re.compile(r"[-+\u2212]?[0-9.,]*[0-9](e[-+]?[0-9]+)? ?%?")
_NUMBERED = re.compile(r"(.*?)([0-9]+|(?<![a-z])[a-z])")


class RatingTable:
    """Its filled rows, in memory. A nested cell gives columns such as `scores.fluency`."""

    def __init__(self, source: Any, reading: Reading, wanted: Collection[str] = ()) -> None:
        titles = [*wanted, *RATER_COLUMNS, *SYSTEM_NAMES]
        self.table = table = open_table(source, reading, titles, "csv")
        self._parser = NumberParser(table, reading.grades, value_for(reading.decimal, table.path))
        self._lines: list[int] = []
        self._words: dict[str, set[str]] = {}
        self.columns: dict[str, list[Any]] = {name: [] for name in table.names}
        for batch in table.batches(lambda _: True):
            kept = [at for at in range(len(batch.rows)) if at not in batch.blank]
            for name in {**self.columns, **batch.columns}:
                cells = cells_of(batch, name)
                own = self.columns.setdefault(name, [None] * len(self))
                own += [cells[at] for at in kept] if batch.blank else cells
            self._lines += [batch.rows[at] for at in kept]
            check_size(len(self), table.origin)
        if not (self._lines and self.columns):
            raise RougekitError(f"{table.origin} holds no rating; check the path")
        self._drop_total()
        for name in list(self.columns):
            self._unfold(name)

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def listing(self) -> str:
        return listing(list(filter(None, self.columns)))

    def place(self, row: int) -> str:
        return self.table.place(self._lines[row])

    def labels(self, column: str) -> list[str]:
        """Of a column that says who rated, or what."""
        labels = labels_of(self.columns[column])
        if "" in labels:
            raise RougekitError(
                f"{self.place(labels.index(''))}: {column!r} is empty; fill that in, or remove the"
                " row"
            )
        return labels

    def named(self, patterns: Sequence[str], keys: Collection[str]) -> list[str]:
        """The columns with these names, or inside them. A pattern leaves out the `keys`."""
        found: list[str] = []
        for pattern in patterns:
            ways = (pattern, f"{pattern}.*", f"*.{pattern}")
            names = [name for name in self.columns if name not in (*keys, *INDEX_NAMES)]
            fitting = ([name for name in names if fits_pattern(name, way)] for way in ways)
            if not (own := next(filter(None, fitting), None)):
                raise no_such_column(self.table.origin, pattern, names)
            found += own
        return list(dict.fromkeys(found))

    def rated(self, keys: Collection[str]) -> list[str]:
        """The columns that could hold ratings: all but the `keys`, texts and empty ones."""
        found = {
            name: self.words(name) for name in self.columns if name not in (*keys, *INDEX_NAMES)
        }
        return [
            name for name in found if 0 < max(map(len, found[name]), default=0) <= LONGEST_CATEGORY
        ]

    def has_lists(self, column: str) -> bool:
        return list in map(type, self.columns[column])

    def words(self, column: str) -> set[str]:
        """Its distinct ratings, as categories."""
        if column not in self._words:
            cells = self.columns[column]
            self._words[column] = set(
                categories(_items(cells) if self.has_lists(column) else cells)
            )
        return self._words[column] - {""}

    def has_numbers(self, column: str) -> bool:
        """Rather than words. One slip of the hand does not change that."""
        words = self.words(column)
        return 2 * sum(map(bool, map(_NUMBER.fullmatch, words))) >= len(words)

    def numbers(self, cells: Sequence[Any], rows: Sequence[int], column: str) -> Floats:
        """NaN for a missing rating."""
        found = self._parser.column(cells, lambda at: f"{self.place(rows[at])}, column {column!r}")
        self._parser.check_marks()
        return found

    def column_numbers(self, column: str) -> Floats:
        return self.numbers(self.columns[column], range(len(self)), column)

    def raters_among(self, columns: Sequence[str]) -> list[str]:
        """Where each rater has a column. It stops where one could as well hold something else."""
        columns = [name for name in columns if plain(name) not in SUMMING_UP]
        titled = list(filter(names_a_rater, columns))
        numeric = list(filter(self.has_numbers, titled if len(titled) > 1 else columns))
        raters = numeric if len(numeric) > 1 else titled if len(titled) > 1 else columns
        criteria = {word for name in raters for word in CRITERIA if word in plain(name)}
        if len(criteria) > 1 or _is_grid(raters):
            raise self._doubt("its columns seem to hold several criteria", ["A", "B"])
        if len(raters) > 1 and not _is_series(raters):
            for name in raters:
                others = [other for other in raters if other != name]
                if self._is_unlike(name, others):
                    raise self._doubt(f"{name!r} is unlike the other columns", others)
        return raters

    def _is_unlike(self, column: str, others: Sequence[str]) -> bool:
        """Whether it counts rows, or is mostly off the others' scale."""
        if not all(map(self.has_numbers, [column, *others])):
            own = self.words(column)
            return 2 * len(own.difference(*map(self.words, others))) > len(own)
        values = self.column_numbers(column)
        theirs = np.concatenate(list(map(self.column_numbers, others)))
        outside = (values < np.nanmin(theirs)) | (values > np.nanmax(theirs))
        counts_up = all(after in (before + 1, values[0]) for before, after in pairwise(values))
        is_counter = counts_up and len(set(values)) > 2
        return bool(is_counter or 2 * outside.sum() > np.count_nonzero(~np.isnan(values)))

    def _doubt(self, cause: str, likely: Sequence[str]) -> RougekitError:
        names = ",".join(likely)
        advice = f"'{self.table.path}:{names}'" if self.table.path else f"columns={names!r}"
        return RougekitError(
            f"{self.table.origin}: {cause}; name the raters' columns, as in {advice}. Its columns:"
            f" {self.listing}"
        )

    def _drop_total(self) -> None:
        """People write the word in the first column, which pandas puts after its index."""
        names = list(self.columns)
        firsts = [categories(self.columns[name]) for name in names[: 1 + (names[0] in INDEX_NAMES)]]
        if any(words[-1] in TOTALS and words.count(words[-1]) == 1 for words in firsts):
            warn(f"{self.place(-1)} is taken to sum up the others, and left out")
            for cells in (self._lines, *self.columns.values()):
                cells.pop()

    def _unfold(self, column: str) -> None:
        """A list of mappings gives a list for each of their keys."""
        cells = self.columns[column]
        if not self.table.typed and any(str(cell)[:1] in ("[", "{") for cell in set(cells)):
            cells = self.columns[column] = list(map(_structure, cells))
        if dict in map(type, _items(cells) if self.has_lists(column) else cells):
            rows = [leaves(cell, column, self.place(row)) for row, cell in enumerate(cells)]
            del self.columns[column]
            for name in dict.fromkeys(name for row in rows for name in row):
                self.columns[name] = [row.get(name) for row in rows]


def names_a_rater(column: str) -> bool:
    return any(word in plain(column) for word in RATER_COLUMNS)


def categories(cells: Sequence[Any]) -> list[str]:
    """Without regard to case or spaces, and empty where there is no rating."""
    labels = labels_of(cells)
    words = {label: " ".join(label.casefold().split()) for label in set(labels)}
    words = {label: "" if word in NO_RATING else word for label, word in words.items()}
    return list(map(words.__getitem__, labels))


def _items(cells: Sequence[Any]) -> list[Any]:
    return [item for cell in cells for item in (_items(cell) if type(cell) is list else [cell])]


def _structure(cell: Any) -> Any:
    """Unlike a text in brackets, a list of numbers is a list here, with or without commas."""
    if isinstance(cell, str) and re.fullmatch(r"\[[-0-9., ]*\]", cell):
        return cell.strip("[]").replace(",", " ").split()
    return structure_in(cell)


def _is_series(names: Sequence[str]) -> bool:
    """As are r1 and r2, or "Judge A" and "Judge B"."""
    stems = {match and match[1] for match in map(_NUMBERED.fullmatch, map(str.lower, names))}
    return len(stems) == 1 and None not in stems


def _is_grid(names: Sequence[str]) -> bool:
    """As are anna_fluency, ben_fluency, anna_content and ben_content."""
    parted = [re.findall(r"[^\W\d_]+|\d+", name.lower()) for name in names]
    for cut in range(1, min(map(len, parted), default=0)):
        starts = {tuple(words[:cut]) for words in parted}
        ends = {tuple(words[cut:]) for words in parted}
        if min(len(starts), len(ends)) > 1 and len(starts) * len(ends) == len(names):
            return True
    return False
