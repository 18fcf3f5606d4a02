"""CSV and TSV as people save them: any usual separator, a title above the header, empty rows."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, repeat
from typing import NamedTuple

from rougekit import limits
from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import Reopenable, line_chunks, shown
from rougekit.io.grids import SAMPLE_ROWS, Header, Row, find_header, names_and_start, positions_of
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted

SEPARATORS = ",\t;|"


def delimited_table(
    path: Reopenable, encodings: ByFile, wanted: Collection[str], no_header: bool, has_tabs: bool
) -> Table:
    """The `wanted` names help to find the header. `has_tabs` if the file is called TSV."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
    origin = shown(path)
    sample = list(islice(_Lines(line_chunks(path, encodings, True)), SAMPLE_ROWS))
    first = next(filter(str.strip, sample), "").strip()
    separators = SEPARATORS
    if first.strip('"').lower() in [f"sep={mark}" for mark in SEPARATORS]:  # Excel's
        separators, sample[0] = first.strip('"')[-1], "\n"
    elif has_tabs and (no_header or "\t" in "".join(sample) or not set(first) & set(SEPARATORS)):
        separators = "\t"
    layouts = [_layout(sample, separator, wanted) for separator in separators]
    _, separator, header, rows = max(layouts, key=lambda layout: layout.merit)
    names, start = names_and_start(header, rows, origin, no_header)

    def batches(chosen: Wanted) -> Iterator[Batch]:
        reader = _Reader(_Lines(line_chunks(path, encodings, True)), separator, origin)
        return reader.batches(start, names, positions_of(names, chosen, origin))

    return Table(origin, names, batches, path, "line", typed=False, separator=separator)


def unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"')
    return cell


class _Layout(NamedTuple):
    merit: tuple[int, ...]
    separator: str
    header: Header | None
    rows: list[Row]


def _layout(sample: list[str], separator: str, wanted: Collection[str]) -> _Layout:
    """How well the start of a file reads with this separator."""
    reader = _Reader(_Lines(["".join(sample).encode()]), separator, "", strict=False)
    rows: list[Row] = []
    with suppress(RougekitError):  # the sample may end inside a cell
        while reader.lines.waiting():
            rows.append(reader.row(width=None))
    header = find_header(rows, wanted)
    if header is None:
        return _Layout((), separator, None, rows)
    width = len(header.cells)
    fitting = sum(line >= header.line and len(cells) == width for line, cells in rows)
    # A title above rows with no header is less likely than one column with decimal commas.
    is_likely = not (header.is_data and "".join(sample[: header.line - 1]).strip())
    merit = header.wanted, is_likely, (width > 1) * fitting, -header.line
    return _Layout(merit, separator, header, rows)


class _Lines(Iterator[str]):
    """A file's lines, which can be put back."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._waiting: deque[str] = deque()
        self.number = 0

    def waiting(self) -> deque[str]:
        """The next lines, without their ends. There are none only at the end of the file."""
        if not self._waiting:
            self._waiting.extend(next(self._chunks, b"").decode().split("\n")[:-1])
        return self._waiting

    def __next__(self) -> str:
        if not self.waiting():
            raise StopIteration
        self.number += 1
        return self._waiting.popleft() + "\n"

    def put_back(self, lines: list[str]) -> None:
        self._waiting.extendleft(line[:-1] for line in reversed(lines))
        self.number -= len(lines)


class _Reader:
    def __init__(self, lines: _Lines, separator: str, origin: str, strict: bool = True) -> None:
        self.lines, self._separator, self._origin = lines, separator, origin
        self._csv = csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)
        self._quotes_nothing = False

    def batches(self, start: int, names: list[str], positions: dict[str, int]) -> Iterator[Batch]:
        while self.lines.number < start - 1:
            next(self.lines)
        while waiting := self.lines.waiting():
            yield self._plain_batch(waiting, names, positions) or self._batch(names, positions)

    def _plain_batch(
        self, waiting: deque[str], names: list[str], positions: dict[str, int]
    ) -> Batch | None:
        """Several times faster, where no line has a quotation mark or may be no row at all."""
        separator, width = self._separator, len(names)
        text = separator.join(waiting)
        if '"' in text or set(map(str.count, waiting, repeat(separator))) != {width - 1}:
            return None
        cells = text.split(separator)
        firsts = set(map(str.strip, cells[::width]))
        has_spaces = " " in text and f"{separator} " in text  # the first search is far quicker
        if has_spaces or "" in firsts or names[0] in firsts:
            return None
        rows = range(self.lines.number + 1, self.lines.number + 1 + len(waiting))
        self.lines.number += len(waiting)
        waiting.clear()
        return Batch(rows, {name: cells[at::width] for name, at in positions.items()})

    def _batch(self, names: list[str], positions: dict[str, int]) -> Batch:
        width = len(names)
        lines: list[int] = []
        rows: list[list[str]] = []
        blank = []
        for _ in range(min(ROWS_AT_ONCE, len(self.lines.waiting()))):
            if not (waiting := self.lines.waiting()):
                break
            is_empty_text = width == 1 and waiting[0] == '""'
            line, cells = self.row(width)
            # Files that were joined end to end repeat their header.
            is_header = cells == names and width > 1 and names[-1] != str(width)
            if is_header or not (is_empty_text or any(map(str.strip, cells))):
                blank.append(len(rows))
                cells = [""] * width
            lines.append(line)
            rows.append(cells if len(cells) == width else self._fitted(cells, width, line))
        columns = {name: [row[at] for row in rows] for name, at in positions.items()}
        return Batch(lines, dict(columns), blank)

    def row(self, width: int | None) -> tuple[int, list[str]]:
        line = self.lines.number + 1
        if self._separator == "\t":
            return line, self._tab_cells(width)
        try:
            return line, next(self._csv)
        except csv.Error as error:
            raise RougekitError(
                f"{self._origin}, line {line}: {error}; put a cell that has quotation marks in"
                " quotation marks, and double those inside it"
            ) from None

    def _tab_cells(self, width: int | None) -> list[str]:
        """Many TSV files quote nothing, so a quotation mark there need not open a quoted cell."""
        taken = [next(self.lines)]
        cells = taken[0][:-1].split("\t")
        if '"' not in taken[0]:
            return cells
        is_open = any(cell[:1] == '"' and cell.count('"') % 2 for cell in cells)
        is_whole = len(cells) == width
        if is_open and not (is_whole and self._quotes_nothing):
            with suppress(csv.Error):
                quoted = next(csv.reader(self._taking(taken), delimiter="\t", strict=True))
                if width in (None, len(quoted)) or (not is_whole and len(quoted) < (width or 0)):
                    self._check_not_rows(taken, width)
                    return quoted
            self.lines.put_back(taken[1:])
        self._quotes_nothing |= any('"' in cell and unquoted(cell) == cell for cell in cells)
        return list(map(unquoted, cells))

    def _taking(self, taken: list[str]) -> Iterator[str]:
        yield taken[0]
        for line in self.lines:
            taken.append(line)
            yield line

    def _check_not_rows(self, taken: list[str], width: int | None) -> None:
        if len(taken) > 2 and {line.count("\t") + 1 for line in taken} == {width} != {1}:
            raise RougekitError(
                f"{self._origin}, line {self.lines.number - len(taken) + 1}: {len(taken):,} lines"
                " from here could be rows, or one cell in quotation marks; save the table as CSV"
                " or JSON Lines"
            )

    def _fitted(self, cells: list[str], width: int, line: int) -> list[str]:
        if any(map(str.strip, cells[width:])):
            raise RougekitError(
                f"{self._origin}, line {line}: {len(cells)} cells under a header of {width}; put"
                f" the cells that hold {self._separator!r} in quotation marks"
            )
        if len(cells) == 1:
            raise RougekitError(
                f"{self._origin}, line {line}: one cell under a header of {width}; remove the"
                " line, or put the cell that it continues in quotation marks"
            )
        return (cells + [""] * width)[:width]
