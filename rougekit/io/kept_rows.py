"""Writes some of an input's lines or rows again."""

import datetime
import json
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, compress, count
from typing import Any

from rougekit.errors import RougekitError
from rougekit.files import extension, line_chunks
from rougekit.io.formats import Reading
from rougekit.io.json_tables import ONLY_COLUMN
from rougekit.io.table import Table
from rougekit.writing import Chunks

WRITTEN_ANEW = ("jsonl", "json", "parquet", "xlsx")


def rows_format(path: str, output: str | None, reading: Reading) -> str | None:
    """The format for the rows of an input, as the output's name says. None is to copy its lines."""
    own, wanted = reading.table_format(path), Reading().table_format(output or "-")
    if own in (None, "csv", "tsv", "jsonl") and wanted in (None, own):
        return None
    if own is None or wanted not in (None, *WRITTEN_ANEW):
        kinds = [extension(path) or "txt"] if own in (None, "csv", "tsv") else []
        endings = ", ".join(f".{kind}" for kind in [*kinds, *(WRITTEN_ANEW if own else ())])
        raise RougekitError(f"these rows cannot be written to {output}; end its name in {endings}")
    return wanted or ("json" if own == "json" else "jsonl")


def kept_rows(
    source: Table | str, kept: Collection[int], style: str | None, reading: Reading
) -> Chunks:
    """The rows at the `kept` positions, in the `style` that `rows_format` gave."""
    if isinstance(source, str):
        return _copied(line_chunks(source, reading.encoding), map(kept.__contains__, count()))
    if style is None:
        chunks = line_chunks(source.path or "", reading.encoding, bool(source.separator))
        return _copied(chunks, _lines_to_keep(source, kept))
    records = compress(_records(source), map(kept.__contains__, count()))
    if style in ("jsonl", "json"):
        lines = (_json(row[ONLY_COLUMN] if list(row) == [ONLY_COLUMN] else row) for row in records)
        return (
            (f"{line}\n" for line in lines)
            if style == "jsonl"
            else ["[\n", ",\n".join(lines), "\n]\n"]
        )
    rows = list(records)
    header = list(dict.fromkeys(chain.from_iterable(rows)))
    cells = ([row.get(name) for name in header] for row in rows)
    if style == "parquet":
        from rougekit.io.arrow import parquet_bytes

        return [parquet_bytes(header, cells, {})]
    from rougekit.io.workbooks import workbook_bytes

    return [workbook_bytes(header, (list(map(_excel_cell, row)) for row in cells), {})]


def _copied(chunks: Iterable[bytes], is_kept: Iterator[bool]) -> Iterator[bytes]:
    for chunk in chunks:
        lines = chunk.split(b"\n")[:-1]
        marks = [mark for _, mark in zip(lines, is_kept, strict=False)]
        yield b"\n".join([*compress(lines, marks), b""])


def _lines_to_keep(table: Table, kept: Collection[int]) -> Iterator[bool]:
    """For each line. A row has the lines up to the next, and those above the first all stay."""
    line, is_kept = 1, True
    starts = chain.from_iterable(batch.rows for batch in table.batches(lambda _: False))
    for row, start in enumerate(starts):
        yield from [is_kept] * (start - line)
        line, is_kept = start, row in kept
    while True:
        yield is_kept


def _records(table: Table) -> Iterator[dict[str, Any]]:
    for batch in table.batches(lambda _: True):
        for at in range(len(batch.rows)):
            yield {name: cells[at] for name, cells in batch.columns.items()}


def _json(value: Any) -> str:
    def as_text(other: Any) -> str:
        if isinstance(other, datetime.date | datetime.time):
            return other.isoformat()
        raise RougekitError(f"JSON cannot hold {other!r:.40}; name an --output in .parquet")

    return json.dumps(value, ensure_ascii=False, default=as_text)


def _excel_cell(value: Any) -> Any:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return value if type(value) in (str, int, float) or value is None else _json(value)
