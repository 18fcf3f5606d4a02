"""An input as the join sees it, and the pass over a table that finds that out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rougekit.errors import RougekitError
from rougekit.files import advice
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.table import Batch, Table, Wanted, cells_of, check_size, labels_of

LACKING = -1
LONGEST_ID = 200  # characters; a longer cell is a text


class Side(NamedTuple):
    origin: str
    size: int
    keys: Mapping[str, Sequence[str]] = {}
    """Each column that could hold its IDs, the likeliest first. None has an ID twice."""
    blank: Collection[int] = ()
    """The rows with nothing in them"""
    table: Table | None = None
    """Its columns are searched for evidence of the rows' order, less those `in_use`"""
    in_use: Collection[str] = ()
    is_stated: bool = False
    """The user has named its ID column, or said that it has none"""
    is_ordered: bool = True
    """A folder has no order of its own"""
    rows: Sequence[int] | None = None
    """The table's first row for each of its own, unless they are the same"""

    def filled(self) -> Sequence[int]:
        blank = set(self.blank)
        return [row for row in range(self.size) if row not in blank] if blank else range(self.size)

    def id_advice(self, column: str) -> str:
        return advice("--id", self.table.path if self.table else None, column)


def counts_rows(labels: Sequence[str]) -> bool:
    """Whether these are just 0, 1, 2… or 1, 2, 3…"""
    start = 0 if labels and labels[0] == "0" else 1
    return all(label == str(number) for number, label in enumerate(labels, start))


def _count_distinct(labels: list[str]) -> int:
    return len(dict.fromkeys(filter(None, labels)))  # a set would take twice the memory


class TablePass:
    """Reads a table once for its caller, and keeps each row's labels, blankness and line."""

    def __init__(
        self, table: Table, reading: Reading, in_use: Collection[str], labels: Collection[str] = ()
    ) -> None:
        """It keeps the `labels`, and the columns that may hold IDs unless they are `in_use`."""
        self.table, self.in_use = table, in_use
        self.stated = reading.stated_column(reading.id, table)
        self.ids = reading.id_columns(table, [*in_use, *labels])
        self.labels: dict[str, list[str]] = {name: [] for name in [*labels, *self.ids]}
        self.blank: list[int] = []
        self.size = 0
        self._lines: list[Sequence[int]] = []
        self._optional = [] if labels else [name for name in self.ids if name != self.stated]

    def batches(self, wanted: Wanted) -> Iterator[Batch]:
        """While the caller has a batch, `size` counts the rows before it."""
        for batch in self.table.batches(lambda name: name in self.labels or wanted(name)):
            yield batch
            for name in list(self.labels):
                labels = labels_of(cells_of(batch, name))
                self.labels[name] += labels
                if name in self._optional and max(map(len, labels)) > LONGEST_ID:
                    del self.labels[name]
                    self.ids.remove(name)
            self.blank += (self.size + at for at in batch.blank)
            self._lines.append(batch.rows)
            self.size += len(batch.rows)
            check_size(self.size, self.table.origin)

    def place(self, row: int) -> str:
        return self.table.place(next(islice(chain.from_iterable(self._lines), row, None)))

    def side(self) -> Side:
        """Where each row is an example, so that an ID column must give each its own value."""
        filled = self.size - len(self.blank)
        columns = {} if self.stated == NO_COLUMN else {name: self.labels[name] for name in self.ids}
        keys = {name: ids for name, ids in columns.items() if _count_distinct(ids) == filled}
        if self.stated in columns and not keys:
            seen, blank = {""}, set(self.blank)
            for row, name in enumerate(columns[self.stated]):
                if name in seen and row not in blank:
                    cause = f"the ID {name!r} comes twice" if name else "the ID is empty"
                    raise RougekitError(f"{self.place(row)}: {cause}; give each row its own")
                seen.add(name)
        table, is_stated = self.table, self.stated is not None
        return Side(table.origin, self.size, keys, self.blank, table, self.in_use, is_stated)
