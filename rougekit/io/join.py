"""Pairs the rows of several inputs, be they texts, scores, ratings or units. Nothing else does.

Inputs with IDs are joined on them. An input with none goes by position, unless its table holds
evidence that the rows are in another order.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple
from unicodedata import normalize

from rougekit.by_file import ByFile, values_for_all
from rougekit.corpus import Numbering, ids_at
from rougekit.errors import RougekitError, some_of
from rougekit.files import advice
from rougekit.io.formats import NO_COLUMN
from rougekit.io.table import ID_NAMES, Table, label_of, plain

LACKING = -1
LONGEST_ID = 200  # characters; a longer cell is a text
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+(e-?[0-9]+)?")
_USUAL_NAMES = frozenset(map(plain, ID_NAMES))


class Side(NamedTuple):
    """One input, as far as the join needs to know it."""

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
    """Its rows in the table, if not all of them; none if several of those make one of its own"""


class Joined(NamedTuple):
    ids: Sequence[str]
    """Those of the first side, then those that only others have"""
    rows: list[Sequence[int]]
    """For each side, the row of each ID, or LACKING"""
    how: str
    """As in "by position"; empty for a single side"""
    key_columns: Collection[str] = ()
    """Columns of other names that proved to hold IDs"""


def join(sides: Sequence[Side], shared_only: bool = False, kind: str = "example") -> Joined:
    """One side must have all the IDs that the others have, unless only the shared are wanted."""
    keyed = [side for side in sides if side.keys]
    names = [_key_name(side, keyed) for side in keyed]
    columns = [side.keys[name] for side, name in zip(keyed, names, strict=True)]
    if len(keyed) < len(sides):
        return _by_position(sides, keyed, columns)
    if len(sides) == 1:
        rows = _filled(sides[0])
        return Joined(ids_at(columns[0], rows), [rows], "")
    guessed = [side for side in sides if side.table and side.rows != () and not side.is_stated]
    if guessed and all(map(_counts_rows, columns)):  # such IDs are no more than positions
        _weigh_evidence(sides)
    ids, all_rows = _by_id(sides, columns, shared_only, kind)
    return Joined(ids, all_rows, f"by {' = '.join(dict.fromkeys(names))}")


def matching_note(how: str, left_out: Mapping[str, int]) -> str:
    """For a result. `left_out` counts examples by what is wrong with them."""
    note = f"Examples are matched {how}." if how else ""
    reasons = [f"{count:,} with {reason}" for reason, count in left_out.items() if count]
    return f"{note} Left out: {', '.join(reasons)}.".strip() if reasons else note


def check_stated_columns(tables: Sequence[Table | None], given: ByFile) -> None:
    """A column that is named for all tables must be in one of them."""
    present = [table for table in tables if table]
    for name in values_for_all(given) if present else ():
        if name != NO_COLUMN and not any(table.find(name) for table in present):
            present[-1].column(name)


def folded(name: str) -> str:
    """An ID less what retyping or a spreadsheet changes: letter case, and 07 or 7.0 for 7."""
    name = normalize("NFKC", name).casefold()
    digits = name.removesuffix(".0")
    return digits.lstrip("0") or "0" if digits.isdigit() else name


def _filled(side: Side) -> Sequence[int]:
    blank = set(side.blank)
    return [row for row in range(side.size) if row not in blank] if blank else range(side.size)


def _key_name(side: Side, keyed: Sequence[Side]) -> str:
    """Of several columns that could be its IDs, the one that meets the other sides'."""
    others = [entry for other in keyed if other is not side for entry in other.keys.items()]
    if len(side.keys) == 1 or not others:
        return next(iter(side.keys))
    pairings: dict[str, list[int | None]] = {}
    for same_name_only in (True, False):
        for (name, ids), (other_name, other_ids) in product(side.keys.items(), others):
            if name not in pairings and (plain(name) == plain(other_name) or not same_name_only):
                row_of = {
                    folded(other_id): row for row, other_id in enumerate(other_ids) if other_id
                }
                if any(folded(own_id) in row_of for own_id in ids):
                    pairings[name] = [row_of.get(folded(own_id)) for own_id in ids]
        if pairings:
            break
    first, *rivals = pairings or side.keys
    for rival in rivals if pairings else ():
        if pairings[rival] != pairings[first]:
            raise RougekitError(
                f"{side.origin} has IDs in both {first!r} and {rival!r}, which pair its rows"
                f" differently; name the right one, as in {_id_advice(side, rival)}"
            )
    return first


def _by_id(
    sides: Sequence[Side], columns: Sequence[Sequence[str]], shared_only: bool, kind: str
) -> tuple[Sequence[str], list[Sequence[int]]]:
    first = list(columns[0])
    if not any(side.blank for side in sides) and all(first == list(ids) for ids in columns[1:]):
        return columns[0], [range(len(first))] * len(sides)
    filled = [_filled(side) for side in sides]
    maps = [{ids[row]: row for row in rows} for ids, rows in zip(columns, filled, strict=True)]
    if len(set().union(*maps)) > max(map(len, maps)):
        loose = [{folded(name): row for name, row in row_of.items()} for row_of in maps]
        maps = loose if list(map(len, loose)) == list(map(len, maps)) else maps
    spellings: dict[str, str] = {}
    for ids, row_of in zip(columns, maps, strict=True):
        spellings |= {key: ids[row] for key, row in row_of.items() if key not in spellings}
    keys = list(spellings)
    if shared_only:
        keys = [key for key in keys if all(key in row_of for row_of in maps)]
    if not keys or len(keys) > max(map(len, maps)):
        raise _mismatch(sides, maps, spellings, kind)
    rows: list[Sequence[int]] = [[row_of.get(key, LACKING) for key in keys] for row_of in maps]
    return [spellings[key] for key in keys], rows


def _mismatch(
    sides: Sequence[Side], maps: Sequence[dict[str, int]], spellings: dict[str, str], kind: str
) -> RougekitError:
    largest = max(range(len(sides)), key=lambda at: len(maps[at]))
    other = max(range(len(sides)), key=lambda at: len(maps[at].keys() - maps[largest].keys()))
    one, two = sorted([largest, other])
    if one == two:
        return RougekitError(f"the inputs share no {kind}; leave out --shared-only")
    own = [
        some_of([spellings[key] for key in maps[has] if key not in maps[lacks]], 3)
        for has, lacks in ((one, two), (two, one))
    ]
    cause = (
        f"{sides[one].origin} has the {kind} {own[0]}, which {sides[two].origin} lacks, and that"
        f" has {own[1]}, which the first lacks"
    )
    if not maps[one].keys().isdisjoint(maps[two]):
        remedy = f"if both name their {kind}s alike, take those that they share with --shared-only"
    elif kind == "system":
        remedy = "name them alike, as with NAME=FILE, or name their column with --system"
    elif all(side.is_ordered for side in sides):
        remedy = "name the ID columns with --id, or pair the rows by position with --id none"
    else:
        remedy = _pattern_advice(maps)
    return RougekitError(f"{cause}; {remedy}")


def _pattern_advice(maps: Sequence[Collection[str]]) -> str:
    """Propose a pattern only if it gives every side the same IDs, and the first each once."""
    for pattern in map(re.compile, ("^[0-9]+", "^[^.]+", "[0-9]+")):
        first, *others = (
            {match and match[0] for match in map(pattern.search, ids)} for ids in maps
        )
        if len(first) == len(maps[0]) and None not in first and all(ids == first for ids in others):
            return f"match them by a part of their names: --id-pattern '{pattern.pattern}' fits"
    return "say which part of a file's name is the ID, with --id-pattern"


def _by_position(
    sides: Sequence[Side], keyed: Sequence[Side], columns: Sequence[Sequence[str]]
) -> Joined:
    bare = next(side for side in sides if not side.keys)
    for side in sides:
        if not side.is_ordered:
            raise RougekitError(
                f"the files of {side.origin} are matched by name, but {bare.origin} has no IDs;"
                " give folders for both, or a table with an ID column. If each file has a line for"
                f" each example, give {side.origin.rstrip('/')}/*"
            )
    key_columns = _weigh_evidence(sides)
    rows = _positions(sides)
    if keyed:
        own_rows = [own for side, own in zip(sides, rows, strict=True) if side.keys]
        ids = ids_at(columns[0], own_rows[0])
        for side, column, own in zip(keyed[1:], columns[1:], own_rows[1:], strict=True):
            if list(map(folded, ids_at(column, own))) != list(map(folded, ids)):
                raise RougekitError(
                    f"{keyed[0].origin} and {side.origin} list different IDs, and {bare.origin}"
                    " has none to match by; give it IDs, or put all in one order"
                )
    else:
        # Lines keep their numbers, so that people can find them.
        ids = ids_at(Numbering(sides[0].size), range(len(rows[0])) if sides[0].table else rows[0])
    return Joined(ids, rows, "by position" if len(sides) > 1 else "", key_columns)


def _positions(sides: Sequence[Side]) -> list[Sequence[int]]:
    """A row that is blank on every side is no example, nor is one past the end of the others.

    An empty row of a table may also only part its groups, if it has other columns or IDs.
    """
    every: list[Sequence[int]] = [range(side.size) for side in sides]
    if len(sides) == 1 and not (sides[0].table and len(sides[0].table.names) > 1):
        return [range(_extent(sides[0], every[0])) if sides[0].table else every[0]]
    filled = [_filled(side) if side.table else range(side.size) for side in sides]
    with_empty = _lined_up(sides, every)
    without_empty = None if filled == every else _lined_up(sides, filled)
    if (
        with_empty
        and without_empty
        and list(map(list, with_empty)) != list(map(list, without_empty))
    ):
        for side in sides:
            if side.blank and side.table and len(side.table.names) > 1:
                raise RougekitError(
                    f"{side.origin} has an empty row, which could be an example or just a gap;"
                    " remove the rows that are no examples, or add a column 'id'"
                )
    rows = with_empty or without_empty
    if rows is None:
        sizes = [_extent(side, own) for side, own in zip(sides, filled, strict=True)]
        short = min(range(len(sides)), key=lambda at: len(filled[at]))
        long = sizes.index(max(sizes))
        raise RougekitError(
            f"{sides[long].origin} has {sizes[long]:,} examples but {sides[short].origin} has"
            f" {len(filled[short]):,}, and there are no IDs to match them by; give each a line or"
            " row for each example, or name their ID columns with --id"
            + ". If each file is one example's text, give their folders instead"
            * (len(sides) > 3 and not any(side.table for side in sides))
        )
    return rows


def _extent(side: Side, rows: Sequence[int]) -> int:
    """How many rows there are up to the last one that is not blank."""
    blank, extent = set(side.blank), len(rows)
    while extent and rows[extent - 1] in blank:
        extent -= 1
    return extent


def _lined_up(sides: Sequence[Side], rows: list[Sequence[int]]) -> list[Sequence[int]] | None:
    size = max(map(_extent, sides, rows))
    if min(map(len, rows)) < size:
        return None
    empty = set(range(size)) if all(side.blank for side in sides) else set()
    for side, own in zip(sides, rows, strict=True):
        blank = set(side.blank)
        empty = {at for at in empty if own[at] in blank}
    if not empty:
        return [own[:size] for own in rows]
    return [[own[at] for at in range(size) if at not in empty] for own in rows]


class _Clue:
    """A column that may tell the order of a side's rows."""

    def __init__(self, side: Side, name: str, labels: list[str]) -> None:
        self.side, self.name, self.labels = side, name, labels
        self.distinct = set(labels) - {""}
        self.is_usual = name in side.keys or plain(name) in _USUAL_NAMES
        self.is_numeric = all(label.isdigit() for label in self.distinct)
        # An ID column with a slip in it still tells the order.
        least = len(labels) // 2 + 1 if self.is_usual else len(labels)
        self.tells_rows = len(self.distinct) >= max(2, least)

    def contradicts(self, other: "_Clue") -> bool:
        if not (self.tells_rows and other.tells_rows):
            is_same = plain(self.name) == plain(other.name) and (
                self.is_usual or not self.is_numeric
            )
            return is_same and Counter(self.labels) == Counter(other.labels)
        if (
            self.is_usual
            and other.is_usual
            and not any(map(_counts_rows, (self.labels, other.labels)))
        ):
            return True
        shared, fewest = (
            self.distinct & other.distinct,
            min(len(self.distinct), len(other.distinct)),
        )
        # Counts and ranks often share some values by chance.
        return len(shared) >= (fewest if self.is_numeric else fewest // 2 + 1)


def _weigh_evidence(sides: Sequence[Side]) -> set[str]:
    """Stop if two columns hold the same IDs in different orders. Give those that agree."""
    if len(sides) < 2 or any(side.is_stated and not side.keys for side in sides):
        return set()
    clues = [_clues(side, sides) for side in sides]
    agreeing: set[str] = set()
    for one, two in combinations(range(len(sides)), 2):
        pairs = list(product(clues[one], clues[two]))
        same = {clue for pair in pairs if pair[0].labels == pair[1].labels for clue in pair}
        agreeing |= {clue.name for clue in same if clue.tells_rows}
        for first, second in pairs:
            if first not in same and second not in same and first.contradicts(second):
                raise _out_of_order(first, second.side, second)
        for own, other in ((one, two), (two, one)):
            for clue in clues[own] if not (sides[own].keys and sides[other].keys) else ():
                is_shuffled = clue.is_numeric and clue.tells_rows and not _counts_rows(clue.labels)
                if (
                    clue not in same
                    and is_shuffled
                    and _counts_rows(sorted(clue.labels, key=_value))
                ):
                    raise _out_of_order(clue, sides[other], None)
    return agreeing


def _clues(side: Side, sides: Sequence[Side]) -> list[_Clue]:
    columns: dict[str, Sequence[object]] = dict(side.keys)
    rows = _filled(side)
    if (table := side.table) and side.rows != ():
        others = [other.table for other in sides if other.table and other.table is not table]
        elsewhere = {plain(name) for other in others for name in other.names}
        counts = Counter(table.names)
        names = {name for name in counts if counts[name] == 1 or not name}
        names -= {*side.in_use, *side.keys}
        first = next(table.batches(names.__contains__)).columns if names and len(counts) > 1 else {}
        wanted = [name for name in first if _may_tell(first[name], plain(name) in elsewhere)]
        for name, cells in table.whole(wanted).items():
            columns[name] = cells if side.rows is None else [cells[row] for row in side.rows]
    return [
        _Clue(side, name, [_short(label_of(cells[row])) for row in rows])
        for name, cells in columns.items()
    ]


def _may_tell(cells: Sequence[object], is_shared: bool) -> bool:
    """A text tells the order only if the other table has it too, and a fraction never does."""
    labels = list(filter(None, map(label_of, islice(cells, 100))))
    if any(_FRACTION.fullmatch(folded(label)) for label in labels):
        return False
    return bool(labels) and (is_shared or max(map(len, labels)) <= LONGEST_ID)


def _short(label: str) -> str:
    return folded(label) if len(label) <= LONGEST_ID else f"#{hash(label)}"


def _value(label: str) -> tuple[int, str]:
    return len(label), label


def _counts_rows(labels: Sequence[str]) -> bool:
    """Whether these are just 0, 1, 2… or 1, 2, 3…"""
    start = 0 if labels and labels[0] == "0" else 1
    return all(label == str(number) for number, label in enumerate(labels, start))


def _out_of_order(clue: _Clue, other: Side, other_clue: _Clue | None) -> RougekitError:
    column = f"the column {clue.name!r}" if clue.name else "the index"
    clues = [clue, *([other_clue] if other_clue else [])]
    repeating = [one for one in clues if len(one.distinct) < len(one.labels)]
    if repeating:
        counts = Counter(repeating[0].labels)
        slip = next(label for label in counts if counts[label] > 1 or not label)
        remedy = (
            f"{repeating[0].side.origin} has {repr(slip) + ' twice' if slip else 'an empty ID'}"
        )
        remedy += ", so give each row an ID of its own"
    elif other_clue and clue.name and other_clue.name:
        options = (_id_advice(one.side, one.name) for one in clues if one.name not in one.side.keys)
        remedy = f"join them on it with {' '.join(dict.fromkeys(options))}"
    else:
        remedy = "sort the rows by it"
    against = f"{other_clue.name!r} of " if other_clue and other_clue.name else "the order of "
    return RougekitError(
        f"{column} of {clue.side.origin} disagrees with {against}{other.origin}, so their rows"
        f" seem to be in different orders; {remedy}. If the order is right, add --id none"
    )


def _id_advice(side: Side, column: str) -> str:
    return advice("--id", side.table.path if side.table else None, column)
