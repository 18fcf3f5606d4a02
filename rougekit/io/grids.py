"""What CSV files and workbooks share: a header to be found among rows of cells."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from rougekit.errors import RougekitError
from rougekit.io.table import Wanted, labels_of, plain

SAMPLE_ROWS = 50
_NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")

Row = tuple[int, Sequence[Any]]
"""The line on which a row starts, and its cells"""


class Header(NamedTuple):
    line: int
    cells: list[str]
    wanted: int
    """How many of the wanted names it has"""
    is_data: bool
    """It has a number above each column of numbers, so the table may have no header"""


def find_header(sample: Sequence[Row], wanted: Collection[str]) -> Header | None:
    """The first row with the most wanted names, or else the first that is as full as most rows."""
    rows = [(line, labels_of(cells)) for line, cells in sample if not is_blank(cells)]
    if not rows:
        return None
    names = set(map(plain, wanted))
    widths = [len(cells) for _, cells in rows]
    usual = max(widths, key=lambda width: (widths.count(width), width))

    filled = {line: list(filter(None, cells)) for line, cells in rows}

    def merit(row: Row) -> tuple[int, bool]:
        line, cells = row
        has_index = not cells[0]  # pandas gives its index no title
        is_full = len(cells) >= usual and len(filled[line]) >= min(2, usual - has_index)
        found = len(names.intersection(map(plain, filled[line])))
        # One such word in the midst of rows like its own is data, as "answer" or "model" can be.
        above = [len(filled.get(line - back, ())) >= len(filled[line]) for back in (1, 2)]
        is_inside = above[0] and (above[1] or any(map(_NUMBER.fullmatch, cells)))
        return 0 if is_inside and found == 1 else found, is_full

    line, cells = max(rows, key=merit)
    body = [below for number, below in rows if number > line]
    columns = zip(cells, *body, strict=False)
    tops = [top for top, *below in columns if any(below) and all(map(_is_number_or_empty, below))]
    found = merit((line, cells))[0]
    is_data = not found and bool(tops) and all(map(_NUMBER.fullmatch, tops))
    return Header(line, cells, found, is_data)


def names_and_start(
    header: Header | None, sample: Sequence[Row], origin: str, no_header: bool
) -> tuple[list[str], int]:
    """The columns' names, and the line on which the rows start."""
    if header is None:
        raise RougekitError(f"{origin} is empty; it needs a header and a row for each example")
    if no_header:
        first = next(cells for _, cells in sample if not is_blank(cells))
        return [str(number) for number in range(1, max(len(first), len(header.cells)) + 1)], 0
    if not header.is_data:
        return header.cells, header.line + 1
    below = [cells[0] for line, cells in sample if line > header.line and not is_blank(cells)]
    may_be_pandas = header.cells == ["0"] and all("." in str(cell) for cell in below)
    if len(header.cells) > 1 or may_be_pandas:
        raise RougekitError(
            f"{origin}, line {header.line}: these numbers could be a header or the first row; put"
            " the names of the columns on top, or add --no-header if it is the first row"
        )
    return ["1"], header.line


def positions_of(names: Sequence[str], wanted: Wanted, origin: str) -> dict[str, int]:
    positions: dict[str, int] = {}
    for at, name in enumerate(names):
        if wanted(name) and positions.setdefault(name, at) != at and name:
            raise RougekitError(f"{origin} has two columns named {name!r}; rename one")
    return positions


def is_blank(cells: Sequence[Any]) -> bool:
    return not any(str(cell).strip() for cell in cells)


def _is_number_or_empty(cell: str) -> bool:
    return not cell or _NUMBER.fullmatch(cell) is not None
