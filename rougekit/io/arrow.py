"""Parquet and Arrow files, and folders that Hugging Face `datasets` saved."""

import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import islice
from typing import Any

from rougekit.errors import RougekitError
from rougekit.files import Reopenable, is_compressed, note_inputs, read_bytes, shown
from rougekit.io.folders import natural_order, shards_in
from rougekit.io.places import matches
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted

ABOUT_KEY = b"rougekit"
READ_AHEAD_BYTES = 2**20  # without it, a row group of any size is read whole


def arrow_table(path: str) -> Table:
    """A file, or the shards of a folder or a pattern: Parquet, or Arrow as a file or a stream."""
    _require_pyarrow(shown(path))
    import pyarrow

    shards = shards_in(path) if os.path.isdir(path) else sorted(matches(path), key=natural_order)
    note_inputs(shards)
    files = list(map(Reopenable, shards))
    with _reader(files[0]) as reader:
        schema = reader.schema_arrow if hasattr(reader, "schema_arrow") else reader.schema
        titles, notes = schema.names, schema.metadata or {}

    def record_batches(names: list[str]) -> Iterator[Any]:
        for file in files:
            with _reader(file) as reader:
                if hasattr(reader, "iter_batches"):
                    yield from reader.iter_batches(ROWS_AT_ONCE, columns=names, use_threads=False)
                elif hasattr(reader, "get_batch"):
                    yield from map(reader.get_batch, range(reader.num_record_batches))
                else:
                    yield from reader
        pyarrow.default_memory_pool().release_unused()  # or it keeps some 50 MB while we score

    def batches(wanted: Wanted) -> Iterator[Batch]:
        names = list(filter(wanted, titles))
        return batches_of_arrow(record_batches(names), names, shown(path))

    about = {}
    with suppress(KeyError, ValueError, TypeError):  # someone else's file
        about = dict(json.loads(notes[ABOUT_KEY]))
    return Table(shown(path), titles, batches, path, about=about)


def batches_of_arrow(parts: Iterable[Any], names: list[str], origin: str) -> Iterator[Batch]:
    first = 1
    for part in parts:
        for start in range(0, part.num_rows, ROWS_AT_ONCE):
            some = part.slice(start, ROWS_AT_ONCE)
            try:
                some.select(names).validate(full=True)  # or a damaged file may crash the process
                columns = {name: some.column(name).to_pylist() for name in names}
            except (KeyError, ValueError, OverflowError) as error:
                raise RougekitError(f"{origin}, from row {first}: {error}; save it again") from None
            yield Batch(range(first, first + some.num_rows), columns)
            first += some.num_rows


@contextmanager
def _reader(path: Reopenable) -> Iterator[Any]:
    import pyarrow

    try:
        with path.open() as stored:
            # pandas compresses inside the file, whatever it is called.
            is_gzipped = stored.read(2) == b"\x1f\x8b" and is_compressed(path)
            file = io.BytesIO(read_bytes(path)) if is_gzipped else stored
            file.seek(0)
            start = file.read(6)
            file.seek(0)
            if start.startswith(b"PAR1"):
                from pyarrow.parquet import ParquetFile

                yield ParquetFile(file, buffer_size=READ_AHEAD_BYTES, pre_buffer=False)
            elif start == b"ARROW1":
                yield pyarrow.ipc.open_file(file)
            else:
                yield pyarrow.ipc.open_stream(file)
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise RougekitError(
            f"cannot read {shown(path)} as Parquet or Arrow: {cause}; save it again"
        ) from None


def parquet_bytes(
    header: Sequence[str], rows: Iterable[Sequence[Any]], about: Mapping[str, Any]
) -> bytes:
    _require_pyarrow("a Parquet file")
    import pyarrow
    from pyarrow.parquet import write_table

    rows = iter(rows)
    parts = [pyarrow.table([pyarrow.nulls(0)] * len(header), list(header))]
    try:
        while some := list(islice(rows, 64 * ROWS_AT_ONCE)):
            columns = [pyarrow.array(cells, from_pandas=True) for cells in zip(*some, strict=True)]
            parts.append(pyarrow.table(columns, list(header)))
        table = pyarrow.concat_tables(parts, promote_options="permissive")
    except (pyarrow.ArrowException, UnicodeError) as error:
        raise RougekitError(f"Parquet cannot hold the result: {error}; write .csv") from None
    content = pyarrow.BufferOutputStream()
    write_table(table.replace_schema_metadata({ABOUT_KEY: json.dumps(about)}), content)
    return bytes(content.getvalue())


def _require_pyarrow(subject: str) -> None:
    if find_spec("pyarrow") is None:
        raise RougekitError(
            f'{subject} needs pyarrow; run pip install ".[parquet]" in the clone of rougekit'
        )
