"""Reads a sheet of an Excel or OpenDocument workbook, and writes Excel's."""

import io
import json
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.files import advice, read_bytes, shown
from rougekit.io.grids import SAMPLE_ROWS, find_header, is_blank, names_and_start, positions_of
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted, find_name, listing

ABOUT_SHEET = "rougekit"
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 2**20, 2**14, 2**15 - 1  # Excel's own limits


def workbook_table(path: str, sheet: str | None, wanted: Collection[str], no_header: bool) -> Table:
    sheets = _sheets(path, sheet)
    notes = sheets.pop(ABOUT_SHEET, []) if len(sheets) > 1 else []
    headers = {
        name: find_header(list(enumerate(cells[:SAMPLE_ROWS])), wanted)
        for name, cells in sheets.items()
    }
    fitting = {name: sheets[name] for name, header in headers.items() if header and header.wanted}
    sheets = fitting or sheets  # a sheet of remarks has none of the wanted columns
    if len(sheets) > 1:
        raise RougekitError(
            f"{shown(path)} has the sheets {listing(list(sheets))}; name one, as in"
            f" {advice('--sheet', path, next(iter(sheets)))}"
        )
    cells = next(iter(sheets.values()), [])
    filled = [at for at, column in enumerate(zip(*cells, strict=True)) if set(column) != {""}]
    rows = [(line, [row[at] for at in filled]) for line, row in enumerate(cells, 1)]
    origin, sample = shown(path), rows[:SAMPLE_ROWS]
    names, start = names_and_start(find_header(sample, wanted), sample, origin, no_header)

    def batches(chosen: Wanted) -> Iterator[Batch]:
        positions = positions_of(names, chosen, origin)
        for first in range(max(0, start - 1), len(rows), ROWS_AT_ONCE):
            lines, some = zip(*rows[first : first + ROWS_AT_ONCE], strict=True)
            blank = [at for at, row in enumerate(some) if is_blank(row)]
            yield Batch(
                lines, {name: [row[at] for row in some] for name, at in positions.items()}, blank
            )

    about = {}
    with suppress(ValueError, TypeError):  # someone else's sheet of that name
        about = {key: json.loads(value) for key, value in notes}
    return Table(origin, names, batches, path, typed=False, about=about)


def _sheets(path: str, chosen: str | None) -> dict[str, list[list[Any]]]:
    """The chosen sheet, or else each visible one that has a cell."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO(read_bytes(path))
    with suppress(zipfile.BadZipFile, NotImplementedError), zipfile.ZipFile(content) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise limits.too_large(f"{path}, unpacked,", limits.WORKBOOK_BYTES, "save it as CSV")
    content.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(content)
        visible = SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        if chosen is not None:
            if (name := find_name(chosen, book.sheet_names, shown(path))) is None:
                raise RougekitError(
                    f"{shown(path)} has no sheet {chosen!r}. Its sheets: {listing(names)}"
                )
            names = [name, ABOUT_SHEET] if ABOUT_SHEET in names else [name]
        sheets = {name: _cells(book, name) for name in names}
    except (CalamineError, OSError) as error:
        raise RougekitError(
            f"cannot read {shown(path)} as a workbook: {error}; save it again, or as CSV"
        ) from None
    return {name: cells for name, cells in sheets.items() if cells or name == chosen}


def _cells(book: Any, name: str) -> list[list[Any]]:
    """A cell that is merged with those below it belongs to each of their rows."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    cells: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in merged:
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells


def workbook_bytes(
    header: Sequence[str], rows: Iterable[Sequence[Any]], about: Mapping[str, Any]
) -> bytes:
    """Text is written as text, so no cell becomes a formula or a link."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(content, options) as book:
        results = book.add_worksheet("results")
        results.freeze_panes(1, 0)
        for line, row in enumerate(chain([header], rows)):
            longest = max(len(cell) if isinstance(cell, str) else 0 for cell in row)
            if line >= MOST_ROWS or len(row) > MOST_COLUMNS or longest > LONGEST_CELL:
                raise RougekitError("the result is too large for Excel; write .csv or .parquet")
            for at, cell in enumerate(row):
                if isinstance(cell, str):
                    results.write_string(line, at, cell.encode("utf-8", "replace").decode())
                elif cell is not None and cell == cell:
                    results.write_number(line, at, cell)
        if about:
            notes = book.add_worksheet(ABOUT_SHEET)
            for line, (key, value) in enumerate(about.items()):
                notes.write_row(line, 0, [key, json.dumps(value, ensure_ascii=False)])
    return content.getvalue()
