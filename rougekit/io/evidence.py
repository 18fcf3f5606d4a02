"""Looks in the other columns of tables for signs that rows which were paired do not belong so."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from rougekit.errors import RougekitError
from rougekit.io.column_paths import with_paths
from rougekit.io.sides import LACKING, LONGEST_ID, Side, counts_rows
from rougekit.io.table import ID_NAMES, Table, folded, labels_of, plain

SAMPLED_CELLS = 100
FEWEST_NUMBERS = 8  # short columns of counts or grades often share most of their values by chance
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+(e-?[0-9]+)?")
_USUAL_NAMES = frozenset(map(plain, ID_NAMES))


def weigh_evidence(sides: Sequence[Side], rows: Sequence[Sequence[int]], escape: str) -> set[str]:
    """Stop if a column speaks against pairing these `rows`. Give the columns of IDs that agree.

    `escape` is the option with which the user insists.
    """
    clues = [_clues(side, own, sides) for side, own in zip(sides, rows, strict=True)]
    agreeing: set[str] = set()
    for one, two in combinations(range(len(sides)), 2):
        pairs = list(product(clues[one], clues[two]))
        settled = {clue for pair in pairs if pair[0].agrees(pair[1]) for clue in pair}
        agreeing |= {clue.name for clue in settled if clue.tells_rows}
        for first, second in pairs:
            if settled.isdisjoint((first, second)) and first.contradicts(second):
                raise _out_of_order([first, second], second.side, escape)
        if sides[one].keys and sides[two].keys:
            continue
        for own, other in ((one, two), (two, one)):
            for clue in clues[own]:
                if clue not in settled and clue.is_shuffled_numbering():
                    raise _out_of_order([clue], sides[other], escape)
    return agreeing


class _Clue:
    """A column that may tell which example a row holds. A row that the side lacks has None."""

    def __init__(self, side: Side, name: str, cells: Sequence[Any], rows: Sequence[int]) -> None:
        labels = [
            folded(label) if len(label) <= LONGEST_ID else f"#{hash(label)}"
            for label in labels_of(cells)
        ]
        self.side, self.name = side, name
        self.paired = [None if row == LACKING else labels[row] for row in rows]
        self.labels = [label for label in self.paired if label is not None]
        self.distinct = set(self.labels) - {""}
        self.is_usual = name in side.keys or plain(name) in _USUAL_NAMES
        # An ID column with a slip in it still tells the order.
        least = len(self.labels) // 2 + 1 if self.is_usual else len(self.labels)
        self.tells_rows = len(self.distinct) >= max(2, least)

    def agrees(self, other: "_Clue") -> bool:
        pairs = zip(self.paired, other.paired, strict=True)
        return all(own == theirs for own, theirs in pairs if own and theirs)

    def contradicts(self, other: "_Clue") -> bool:
        """Whether two columns that do not agree are one column in two orders."""
        are_usual = self.is_usual and other.is_usual
        are_numbers = all(map(str.isdigit, self.distinct))
        is_namesake = plain(self.name) == plain(other.name)
        if not (self.tells_rows and other.tells_rows):
            is_same = are_usual or (is_namesake and not are_numbers)
            return is_same and Counter(self.labels) == Counter(other.labels)
        are_positions = counts_rows(self.labels) or counts_rows(other.labels)
        if are_usual and not are_positions:
            return True
        shared = self.distinct & other.distinct
        pairs = zip(self.paired, other.paired, strict=True)
        if not any(own != theirs and own in shared for own, theirs in pairs):
            return False
        fewest = min(len(self.distinct), len(other.distinct))
        if are_numbers and (are_positions or not is_namesake or len(shared) < FEWEST_NUMBERS):
            return len(shared) == fewest
        return 2 * len(shared) >= fewest

    def is_shuffled_numbering(self) -> bool:
        """As are 2, 0, 1 and request-3, request-1, request-2."""
        if not self.tells_rows:
            return False
        prefix = self.labels[0].rstrip("0123456789")
        numbers = [folded(label.removeprefix(prefix)) for label in self.labels]
        ordered = sorted(numbers, key=lambda number: (len(number), number))
        return numbers != ordered and counts_rows(ordered)


def _clues(side: Side, rows: Sequence[int], sides: Sequence[Side]) -> list[_Clue]:
    columns: dict[str, Sequence[Any]] = dict(side.keys)
    if side.table:
        others = [other.table for other in sides if other.table and other is not side]
        elsewhere = {plain(name) for other in others for name in other.names}
        unused = set(side.table.names) - {*side.in_use, *side.keys}
        for name, cells in _telling_columns(side.table, unused, elsewhere).items():
            columns[name] = cells if side.rows is None else [cells[row] for row in side.rows]
    return [_Clue(side, name, cells, rows) for name, cells in columns.items()]


def _telling_columns(table: Table, unused: set[str], elsewhere: set[str]) -> dict[str, list[Any]]:
    """With the fields of nested columns. A text or a fraction tells only if others have it too."""
    names = {name for name in unused if table.names.count(name) == 1 or not name}
    if not names:
        return {}
    first = table.first_cells(names)
    nested = {name: cells[0] for name, cells in first.items() if isinstance(cells[0], dict)}
    if fields := [f"{name}.{key}" for name, cell in nested.items() for key in cell]:
        table = with_paths(table, fields)
        first = table.first_cells({*names, *fields})
    telling = []
    for name, cells in first.items():
        labels = list(filter(None, labels_of(cells[:SAMPLED_CELLS])))
        may_be_ids = not any(
            len(label) > LONGEST_ID or _FRACTION.fullmatch(folded(label)) for label in labels
        )
        if labels and (may_be_ids or plain(name.partition(".")[0]) in elsewhere):
            telling.append(name)
    return table.whole(telling)


def _out_of_order(clues: Sequence[_Clue], other: Side, escape: str) -> RougekitError:
    """There is one clue, or one for each side."""
    named = [clue for clue in clues if clue.name]
    flawed = next((clue for clue in clues if len(clue.distinct) < len(clue.labels)), None)
    options = [
        clue.side.id_advice(clue.name) for clue in named if [clue.name] != list(clue.side.keys)
    ]
    if flawed:
        slip = next(name for name, count in Counter(flawed.labels).items() if count > 1 or not name)
        flaw = f"{slip!r} twice" if slip else "an empty ID"
        remedy = f"{flawed.side.origin} has {flaw}, so give each row an ID of its own"
    elif len(named) == 2 and options:
        remedy = f"join them on it with {' '.join(dict.fromkeys(options))}"
    else:
        remedy = "sort the rows by it"
    column = f"the column {clues[0].name!r}" if clues[0].name else "the index"
    against = repr(clues[1].name) if clues[1:] and clues[1].name else "the order"
    return RougekitError(
        f"{column} of {clues[0].side.origin} disagrees with {against} of {other.origin}, so their"
        f" rows seem to be in different orders; {remedy}. If the order is right, add {escape}"
    )
