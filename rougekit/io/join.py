"""Pairs the rows of several inputs, be they texts, scores, ratings or units. Nothing else does.

Inputs with IDs are joined on them. An input with none goes by position, unless its table holds
evidence that the rows are in another order.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from rougekit.by_file import ByFile, values_for_all
from rougekit.corpus import Numbering, ids_at
from rougekit.errors import RougekitError, some_of
from rougekit.io.formats import NO_COLUMN
from rougekit.io.sides import LACKING as LACKING
from rougekit.io.sides import Side as Side
from rougekit.io.sides import counts_rows
from rougekit.io.table import Table, folded, plain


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
        rows = sides[0].filled()
        return Joined(ids_at(columns[0], rows), [rows], "")
    ids, all_rows = _by_id(sides, columns, shared_only, kind)
    guessed = [
        side.id_advice(name)
        for side, name in zip(sides, names, strict=True)
        if side.table and not side.is_stated
    ]
    if guessed and all(map(counts_rows, columns)):  # such IDs are no more than positions
        _check_order(sides, all_rows, " ".join(dict.fromkeys(guessed)))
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


def _check_order(sides: Sequence[Side], rows: list[Sequence[int]], escape: str) -> set[str]:
    has_columns = any(side.keys or (side.table and side.table.names) for side in sides)
    is_waived = any(side.is_stated and not side.keys for side in sides)
    if len(sides) < 2 or is_waived or not has_columns:
        return set()
    from rougekit.io.evidence import weigh_evidence

    return weigh_evidence(sides, rows, escape)


def _key_name(side: Side, keyed: Sequence[Side]) -> str:
    """Of several columns that could be its IDs, the one that meets the other sides'."""
    if len(side.keys) == 1:
        return next(iter(side.keys))
    others = [entry for other in keyed if other is not side for entry in other.keys.items()]
    pairings: dict[str, list[int | None]] = {}
    for namesakes_only in (True, False):
        for (name, ids), (other_name, other_ids) in product(side.keys.items(), others):
            if name in pairings or (namesakes_only and plain(name) != plain(other_name)):
                continue
            row_of = {folded(other): row for row, other in enumerate(other_ids) if other}
            if not row_of.keys().isdisjoint(map(folded, ids)):
                pairings[name] = list(map(row_of.get, map(folded, ids)))
        if pairings:
            break
    first = next(iter(pairings or side.keys))
    for rival, pairing in pairings.items():
        if pairing != pairings[first]:
            raise RougekitError(
                f"{side.origin} has IDs in both {first!r} and {rival!r}, which pair its rows"
                f" differently; name the right one, as in {side.id_advice(rival)}"
            )
    return first


def _by_id(
    sides: Sequence[Side], columns: Sequence[Sequence[str]], shared_only: bool, kind: str
) -> tuple[Sequence[str], list[Sequence[int]]]:
    first = list(columns[0])
    if not any(side.blank for side in sides) and all(first == list(ids) for ids in columns[1:]):
        return columns[0], [range(len(first))] * len(sides)
    filled = [side.filled() for side in sides]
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
    rows = _positions(sides)
    if keyed:
        own_rows = [own for side, own in zip(sides, rows, strict=True) if side.keys]
        ids = ids_at(columns[0], own_rows[0])
        for side, column, own in zip(keyed[1:], columns[1:], own_rows[1:], strict=True):
            if list(map(folded, ids_at(column, own))) != list(map(folded, ids)):
                raise RougekitError(
                    f"{keyed[0].origin} and {side.origin} list different IDs, and {bare.origin}"
                    " has none to match by; give it IDs, or put all in one order. If the order is"
                    " right, add --id none"
                )
    else:
        # Lines keep their numbers, so that people can find them.
        ids = ids_at(Numbering(sides[0].size), range(len(rows[0])) if sides[0].table else rows[0])
    key_columns = _check_order(sides, rows, "--id none")
    return Joined(ids, rows, "by position" if len(sides) > 1 else "", key_columns)


def _positions(sides: Sequence[Side]) -> list[Sequence[int]]:
    """A row that is blank on every side is no example, nor is one past the end of the others.

    An empty row of a table may also only part its groups, if it has other columns or IDs.
    """
    every: list[Sequence[int]] = [range(side.size) for side in sides]
    wide = [side for side in sides if side.table and len(side.table.names) > 1]
    if len(sides) == 1 and not wide:
        return [range(_extent(sides[0], every[0]))] if sides[0].table else every
    filled = [side.filled() if side.table else range(side.size) for side in sides]
    as_examples = _lined_up(sides, every)
    as_gaps = None if filled == every else _lined_up(sides, filled)
    if as_examples and as_gaps and list(map(list, as_examples)) != list(map(list, as_gaps)):
        for side in wide:
            if side.blank:
                raise RougekitError(
                    f"{side.origin} has an empty row, which could be an example or just a gap;"
                    " remove the rows that are no examples, or add a column 'id'"
                )
    if rows := as_examples or as_gaps:
        return rows
    sizes = list(map(_extent, sides, filled))
    short = min(range(len(sides)), key=lambda at: len(filled[at]))
    remedy = "give each a line or row for each example, or name their ID columns with --id"
    if len(sides) > 3 and not any(side.table for side in sides):
        remedy += ". If each file is one example's text, give their folders instead"
    raise RougekitError(
        f"{sides[sizes.index(max(sizes))].origin} has {max(sizes):,} examples but"
        f" {sides[short].origin} has {len(filled[short]):,}, and there are no IDs to match them"
        f" by; {remedy}"
    )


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
