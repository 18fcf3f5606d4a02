"""Turns cells into scores: numbers as people write them, grades in words, lists of ratings."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.files import advice
from rougekit.io.column_paths import structure_in
from rougekit.io.sheets import restored
from rougekit.io.table import NO_VALUE, Table
from rougekit.resampling import Floats

TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
MARKS = {"point": ".", "comma": ","}
_NUMBER_LIKE = re.compile(r"[-+\u2212]?(inf(inity)?|[0-9.,]*[0-9](e[-+]?[0-9]+)? ?%?)")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})+(?:[{other}][0-9]+)?")
    for mark, other in (".,", ",.")
}
# In a column's cells, each after a line feed: a mark that can only be decimal, and one in doubt
_CLEAR = {
    mark: re.compile(
        rf"\n[-+]?(?:(?:0|[0-9]{{4,}})?[{mark}][0-9]|[0-9]+[{mark}](?![0-9]{{3}}\b)[0-9])"
    )
    for mark in ".,"
}
_DOUBTFUL = {
    mark: re.compile(rf"\n([-+]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}})%?\n") for mark in ".,"
}

Grades = str | Mapping[str, float | str] | None
Placing = Callable[[int], str]
"""From a cell's position to its place in the file"""


class NumberParser:
    """One for each table, as 950,5 in one cell bears on what 1.200 means in another."""

    def __init__(self, table: Table, grades: Grades = None, decimal: str | None = None) -> None:
        """`grades` is a mapping, or as in "correct=1,incorrect=0"."""
        if isinstance(grades, str):
            grades = dict(pair.rpartition("=")[::2] for pair in grades.split(","))
        if not isinstance(grades, Mapping | None) or not all(map(_word, grades or ())):
            raise RougekitError("give each grade a value, as in correct=1,partial=0.5,incorrect=0")
        self._table, self._has_grades = table, bool(grades)
        self._mark = MARKS[decimal.lower()] if decimal else None
        self._clear: set[str] = set()
        self._doubts: dict[str, tuple[str, str]] = {}
        self._scale = dict(TRUTH)
        for word, value in (grades or {}).items():
            self._scale[_word(word)] = self._number(value, f"the grade {word!r}")

    def column(self, cells: Sequence[Any], place: Placing) -> Floats:
        """NaN for a missing score."""
        numbers, has_commas = None, False
        if not (self._has_grades or self._mark):
            with suppress(ValueError, TypeError, OverflowError):  # some cell needs a closer look
                has_commas = bool(self._table.separator) and "," in "".join(cells[:64])
                numbers = _quickly(
                    [cell.replace(",", ".") for cell in cells] if has_commas else cells
                )
        if numbers is None or (np.abs(numbers) > limits.LARGEST_SCORE).any():
            numbers = np.array([self._number(cell, place(at)) for at, cell in enumerate(cells)])
        elif "." in self._clear and not has_commas and self._table.separator != ";":
            return numbers  # points are decimal here
        if self._mark is None and (not self._table.typed or str in map(type, cells)):
            self._survey(cells, place)
        return numbers

    def check_marks(self) -> None:
        """Once all is read. A mark before three digits may part decimals or thousands."""
        usual = "" if self._table.separator == ";" else "."
        for mark, (cell, place) in self._doubts.items():
            if self._clear != {mark} and (self._clear or mark != usual):
                options = (advice("--decimal", self._table.path, name) for name in MARKS)
                raise RougekitError(
                    f"{place}: {cell!r} could be {cell.replace(mark, '')} or"
                    f" {float(cell.replace(mark, '.')):g}; say which mark parts decimals, with"
                    f" {' or '.join(options)}"
                )

    def has_numbers(self, cells: Sequence[Any]) -> bool:
        """Whether a column that cannot be read was meant as scores, and not as text."""
        words = [_word(cell) for cell in cells if cell is not None and str(cell).strip()]
        numbers = [word in self._scale or bool(_NUMBER_LIKE.fullmatch(word)) for word in words]
        return any(numbers) and (numbers[0] or 2 * sum(numbers) >= len(numbers))

    def _survey(self, cells: Sequence[Any], place: Placing) -> None:
        written = [cell.strip() if isinstance(cell, str) else "" for cell in cells]
        text = "\n".join(["", *written, ""])
        for mark in filter(text.__contains__, ".,"):
            if mark not in self._clear and _CLEAR[mark].search(text):
                self._clear.add(mark)
            if mark not in self._doubts and (found := _DOUBTFUL[mark].search(text)):
                self._doubts[mark] = found[1], place(text.count("\n", 0, found.start()))

    def _number(self, cell: Any, place: str) -> float:
        if cell is None:  # which is not the grade "none"
            return math.nan
        cell = structure_in(cell)
        if isinstance(cell, str) and re.fullmatch(r"\[[-0-9., ]+\]", cell):
            cell = re.split("[, ]+", cell.strip("[ ]"))
        if isinstance(cell, list) and not any(isinstance(item, list) for item in cell):
            numbers = (self._number(item, place) for item in cell)
            ratings = [number for number in numbers if not math.isnan(number)]
            return math.fsum(ratings) / len(ratings) if ratings else math.nan
        if isinstance(cell, list | dict):
            raise RougekitError(f"{place} holds more than a number; go further, as in COLUMN.*.KEY")
        word = _word(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
        if word in self._scale:
            return self._scale[word]
        if word in NO_VALUE or word in ("-", "–"):
            return math.nan
        text = word.replace("\u2212", "-").removesuffix("%").strip()
        text = self._with_point(text, place) if isinstance(cell, str) else text
        try:
            number = float(text)
        except ValueError:
            hint = ", or give words their values (--grades)" if text[:1].isalpha() else ""
            raise RougekitError(
                f"{place}: {str(cell)[:40]!r} is not a number; mend it or leave it empty{hint}"
            ) from None
        if abs(number) > limits.LARGEST_SCORE:
            cause = "is not finite" if math.isinf(number) else "is too large for a score"
            raise RougekitError(f"{place}: {str(cell)[:40]!r} {cause}; mend it or leave it empty")
        return number / 100 if word.endswith("%") else number

    def _with_point(self, text: str, place: str) -> str:
        for mark, pattern in _GROUPED.items():
            is_clear = sum(map(text.count, ".,")) > 1
            if (is_clear or self._mark not in (None, mark)) and pattern.fullmatch(text):
                return text.replace(mark, "").replace(",", ".")
        if self._mark and re.fullmatch(rf"[-+]?[0-9]*[{'.,'.replace(self._mark, '')}][0-9]+", text):
            raise RougekitError(
                f"{place}: {text!r} has another decimal mark than --decimal says; mend it, or say"
                " which file the option is for, as in --decimal FILE=comma"
            )
        return text.replace(",", ".")


def _quickly(cells: Sequence[Any]) -> Floats:
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells))
    except (ValueError, TypeError):
        known = (math.nan if cell is None or cell == "" else float(cell) for cell in cells)
        return np.fromiter(known, np.float64, len(cells))


def _word(cell: object) -> str:
    return " ".join(restored(str(cell)).casefold().split())
