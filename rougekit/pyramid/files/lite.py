"""LitePyramid's files: a line for each example, with tabs between its units, labels or weights."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from rougekit import limits
from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import FilePath, lines_of, read_text
from rougekit.io.delimited import unquoted
from rougekit.io.sheets import defused, restored

_LABELS = {"0": 0.0, "1": 1.0, "false": 0.0, "true": 1.0, "no": 0.0, "yes": 1.0}
_REMEMBERED_CELLS = 1_000  # a file has few distinct numbers, and parsing them is most of its time


def unit_lines(path: FilePath, encodings: ByFile = None) -> list[list[str]]:
    """An empty line is an example with no units."""
    return list(map(units_in, lines_of(path, encodings)))


def units_in(line: str) -> list[str]:
    cells = line.split("\t")
    if '"' in line or "'" in line:
        cells = [restored(unquoted(cell).strip()) if cell[:1] in "\"' " else cell for cell in cells]
    return list(filter(None, map(str.strip, cells)))


def number_lines(path: FilePath, encodings: ByFile = None) -> list[list[str]]:
    text = read_text(path, encodings)
    # Beside tabs or semicolons, a comma is a decimal comma.
    separator = next((mark for mark in "\t;" if mark in text), ",")
    lines = text.removesuffix("\n").replace('"', "").replace(separator, " ").split("\n")
    return list(map(str.split, lines))


def units_text(units: Iterable[Iterable[str]]) -> Iterator[str]:
    """Each example's statements. White space within one becomes a single space."""

    def cell(unit: str) -> str:
        text = defused(" ".join(unit.split()))
        return '"{}"'.format(text.replace('"', '""')) if text.startswith('"') else text

    return ("\t".join(map(cell, row)) + "\n" for row in units)


def checked_numbers(
    rows: Sequence[Sequence[object] | None],
    sizes: Sequence[int],
    kind: str,
    place: Callable[[int], str],
) -> list[list[float] | None]:
    """A "label" or a "weight" for each of a row's units, whose number `sizes` gives."""
    known: dict[object, float] = dict(_LABELS.items()) if kind == "label" else {}
    checked: list[list[float] | None] = []
    for at, (cells, size) in enumerate(zip(rows, sizes, strict=True)):
        if cells is not None and len(cells) != size:
            raise RougekitError(
                f"{place(at)}: {len(cells)} {kind}s for {size} units; in both files, put a tab"
                " between each two"
            )
        try:
            checked.append(None if cells is None else [known[cell] for cell in cells])
        except (KeyError, TypeError):
            numbers = [_number(str(cell), kind, place(at)) for cell in cells or ()]
            checked.append(numbers)
            if len(known) < _REMEMBERED_CELLS:
                known.update(zip(cells or (), numbers, strict=True))
    return checked


def _number(cell: str, kind: str, place: str) -> float:
    if kind == "label" and cell.lower() in _LABELS:
        return _LABELS[cell.lower()]
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", cell):
        raise RougekitError(f"{place}: {cell!r} could be two numbers; write it without the comma")
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        number = math.nan
    most = 1 if kind == "label" else limits.UNIT_WEIGHT
    if not 0 <= number <= most:
        raise RougekitError(
            f"{place}: a {kind} must be from 0 to {most:,}, not {cell[:40]!r}; mend it"
        )
    return number
