"""Rows and cells of results, and how each output format writes them."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple
from unicodedata import combining, east_asian_width

from rougekit.errors import printable
from rougekit.io.json_output import json_text

ROWS_AT_ONCE = 2000
_FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9.]+")
_MARKDOWN = {ord(character): f"\\{character}" for character in "\\`*_[]<>|&~$"}
_LATEX = {ord(character): f"\\{character}" for character in "&%$#_{}"} | str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\ it would open an argument, and so would a star
        "*": "{*}",
        "↑": r"$\uparrow$",
        "↓": r"$\downarrow$",
    }
)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class Figure(NamedTuple):
    """A number that is already formatted, such as a p-value: aligned right and never escaped."""

    text: str
    latex: str | None = None


Cell = str | int | float | Estimate | Figure | None


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    notes: Sequence[str] = ()
    signature: str | None = None
    matching: str = ""
    """How the examples of the inputs were paired"""
    better: Mapping[str, str] = {}
    """Which way each column is better, for the formats that can keep it"""

    @property
    def remarks(self) -> list[str]:
        return [*self.notes, *filter(None, [self.matching])]

    @property
    def footer(self) -> list[str]:
        return [*self.remarks, *([f"signature: {self.signature}"] if self.signature else [])]

    @property
    def about(self) -> dict[str, Any]:
        entries = {"signature": self.signature, "matching": self.matching, "better": self.better}
        return {key: value for key, value in entries.items() if value}


def render_sheet(sheet: Sheet, style: str, digits: int = 4) -> Iterator[str]:
    """`style` is a format of text, or "html". CSV and JSON keep every digit, and have no notes."""
    if style == "csv":
        return _csv(sheet)
    if style == "json":
        rows = [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows]
        return iter([json_text(rows), "\n"])
    writers = {"table": _aligned, "markdown": _markdown, "latex": _latex, "html": _html}
    return writers[style](sheet, digits)


def defused(text: str) -> str:
    """Keep a spreadsheet from running a cell as a formula. `restored` undoes this."""
    return f"'{text}" if _FORMULA_START.match(text) and not _NUMBER.fullmatch(text) else text


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA_START.match(cell) else cell


def _csv(sheet: Sheet) -> Iterator[str]:
    import csv

    rows = chain([sheet.header], sheet.rows)
    while some := list(islice(rows, ROWS_AT_ONCE)):
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows(
            [
                defused(cell) if isinstance(cell, str) else cell if cell == cell else None
                for cell in row
            ]
            for row in some
        )
        yield buffer.getvalue()


def _text(cell: Cell, digits: int) -> str:
    if isinstance(cell, str):
        return printable(cell)
    if isinstance(cell, Figure):
        return cell.text
    if isinstance(cell, Estimate):
        mean, low, high = (_text(part, digits) for part in cell)
        return f"{mean} [{low}, {high}]" if cell.low == cell.low else mean
    if cell is None or cell != cell:
        return "-"
    return f"{cell:z.{digits}f}" if isinstance(cell, float) else str(cell)


def _start(sheet: Sheet) -> tuple[list[Sequence[Cell]], Iterator[Sequence[Cell]], list[bool]]:
    """The first rows, the others, and which columns hold numbers. Long tables stream."""
    rows = iter(sheet.rows)
    first = list(islice(rows, ROWS_AT_ONCE))
    columns = range(len(sheet.header))
    return first, rows, [not any(isinstance(row[at], str) for row in first) for at in columns]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if combining(sign) else 2 if east_asian_width(sign) in "WF" else 1 for sign in text
    )


def _aligned(sheet: Sheet, digits: int) -> Iterator[str]:
    first, rest, numeric = _start(sheet)
    top = [[_text(cell, digits) for cell in row] for row in [sheet.header, *first]]
    widths = [max(map(_width, column)) for column in zip(*top, strict=True)]
    for row in chain(top, ([_text(cell, digits) for cell in row] for row in rest)):
        gaps = [" " * (width - _width(text)) for text, width in zip(row, widths, strict=True)]
        cells = zip(row, gaps, numeric, strict=True)
        yield (
            "  ".join(gap + text if right else text + gap for text, gap, right in cells).rstrip()
            + "\n"
        )
    yield "".join(f"{printable(line)}\n" for line in ["", *sheet.footer] if sheet.footer)


def _markdown(sheet: Sheet, digits: int) -> Iterator[str]:
    def cell_text(cell: Cell) -> str:
        text = _text(cell, digits)
        return text.translate(_MARKDOWN) if isinstance(cell, str) else text

    first, rest, numeric = _start(sheet)
    yield f"| {' | '.join(map(cell_text, sheet.header))} |\n"
    yield f"|{'|'.join('---:' if right else '---' for right in numeric)}|\n"
    for row in chain(first, rest):
        yield f"| {' | '.join(map(cell_text, row))} |\n"
    for note in sheet.remarks:
        yield f"\n{cell_text(note)}\n"
    if sheet.signature:
        yield f"\nSignature: `{sheet.signature.replace('`', '%60')}`\n"


def _latex(sheet: Sheet, digits: int) -> Iterator[str]:
    def cell_text(cell: Cell) -> str:
        if isinstance(cell, str):
            return _text(cell, digits).translate(_LATEX)
        if isinstance(cell, Figure):
            return cell.latex or cell.text
        return re.sub(r"-(?=[0-9])", "$-$", _text(cell, digits))

    first, rest, numeric = _start(sheet)
    yield "% Needs \\usepackage{booktabs}\n"
    for note in sheet.footer:
        yield f"% {_text(note, digits)}\n"
    alignment = "".join("r" if right else "l" for right in numeric)
    yield f"\\begin{{tabular}}{{{alignment}}}\n\\toprule\n"
    yield " & ".join(map(cell_text, sheet.header)) + " \\\\\n\\midrule\n"
    for row in chain(first, rest):
        yield " & ".join(map(cell_text, row)) + " \\\\\n"
    yield "\\bottomrule\n\\end{tabular}\n"


def _html(sheet: Sheet, digits: int) -> Iterator[str]:
    """For a notebook, which shows only the start of a long sheet."""
    from html import escape

    first, rest, _ = _start(sheet)
    # Jupyter would set what stands between dollar signs as a formula.
    yield '<div class="tex2jax_ignore mathjax_ignore"><table>'
    for tag, rows in (("th", [sheet.header]), ("td", first)):
        for row in rows:
            cells = (f"<{tag}>{escape(_text(cell, digits))}</{tag}>" for cell in row)
            yield f"<tr>{''.join(cells)}</tr>"
    yield "</table>"
    cut = [] if next(rest, None) is None else [f"Only the first {len(first):,} rows are shown."]
    yield from (f"<p><small>{escape(line)}</small></p>" for line in [*cut, *sheet.footer])
    yield "</div>"
