"""Parquet and Arrow files, and folders that Hugging Face `datasets` saved."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from rougekit.errors import RougekitError
from rougekit.files import Reopenable, note_inputs, read_text, shown
from rougekit.io.folders import visible_entries
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted, listing

ABOUT_KEY = b"rougekit"
READ_AHEAD_BYTES = 2**20  # without it, a row group of any size is read whole


def shards_in(folder: str) -> list[str]:
    """The files of a folder that is one table. None for any other folder."""
    if os.path.isfile(os.path.join(folder, "dataset_dict.json")):
        splits = [path for path in visible_entries(folder) if os.path.isdir(path)]
        raise RougekitError(f"{folder} holds several splits; name one: {listing(splits)}")
    state = os.path.join(folder, "state.json")
    if os.path.isfile(state) and os.path.isfile(os.path.join(folder, "dataset_info.json")):
        try:
            entries = json.loads(read_text(state))["_data_files"]
            return [os.path.join(folder, entry["filename"]) for entry in entries]
        except (ValueError, KeyError, TypeError):
            raise RougekitError(f"{state} lists no data files; save the dataset again") from None
    with os.scandir(folder) as entries:
        first = next((entry.name for entry in entries if entry.name[0] not in "._"), "")
    if not first.endswith(".parquet"):
        return []
    return [path for path in visible_entries(folder) if path.endswith(".parquet")]


def arrow_table(path: str, shards: Sequence[str]) -> Table:
    """Shards follow one another. Each is Parquet, or Arrow in its file or its stream form."""
    _require_pyarrow(shown(path))
    note_inputs(shards)
    files = list(map(Reopenable, shards))
    with _reader(files[0]) as reader:
        schema = getattr(reader, "schema_arrow", None) or reader.schema

    def record_batches(names: list[str]) -> Iterator[Any]:
        for file in files:
            with _reader(file) as reader:
                if hasattr(reader, "iter_batches"):
                    yield from reader.iter_batches(ROWS_AT_ONCE, columns=names, use_threads=False)
                elif hasattr(reader, "get_batch"):
                    yield from map(reader.get_batch, range(reader.num_record_batches))
                else:
                    yield from reader

    def batches(wanted: Wanted) -> Iterator[Batch]:
        names = list(filter(wanted, schema.names))
        return batches_of_arrow(record_batches(names), names, shown(path))

    about = json.loads((schema.metadata or {}).get(ABOUT_KEY, "{}"))
    return Table(shown(path), schema.names, batches, path, about=about)


def batches_of_arrow(parts: Iterable[Any], names: list[str], origin: str) -> Iterator[Batch]:
    first = 1
    for part in parts:
        for start in range(0, part.num_rows, ROWS_AT_ONCE):
            some = part.slice(start, ROWS_AT_ONCE)
            try:
                columns = {name: some.column(name).to_pylist() for name in names}
            except (KeyError, ValueError, OverflowError) as error:
                raise RougekitError(f"{origin}, from row {first}: {error}; save it again") from None
            yield Batch(range(first, first + some.num_rows), columns)
            first += some.num_rows


@contextmanager
def _reader(path: Reopenable) -> Iterator[Any]:
    import pyarrow

    try:
        with path.open() as file:
            start = file.read(6)
            file.seek(0)
            if start.startswith(b"PAR1"):
                from pyarrow.parquet import ParquetFile

                yield ParquetFile(file, buffer_size=READ_AHEAD_BYTES, pre_buffer=False)
            else:
                yield (pyarrow.ipc.open_file if start == b"ARROW1" else pyarrow.ipc.open_stream)(
                    file
                )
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
    parts = [pyarrow.table({name: [] for name in header}, pyarrow.schema(_untyped(header)))]
    while some := [row for _, row in zip(range(64 * ROWS_AT_ONCE), rows, strict=False)]:
        columns = [pyarrow.array(cells, from_pandas=True) for cells in zip(*some, strict=True)]
        parts.append(pyarrow.table(columns, list(header)))
    table = pyarrow.concat_tables(parts, promote_options="permissive")
    content = pyarrow.BufferOutputStream()
    write_table(table.replace_schema_metadata({ABOUT_KEY: json.dumps(about)}), content)
    return bytes(content.getvalue())


def _untyped(header: Sequence[str]) -> list[tuple[str, str]]:
    return [(name, "null") for name in header]


def _require_pyarrow(subject: str) -> None:
    if find_spec("pyarrow") is None:
        raise RougekitError(
            f'{subject} needs pyarrow; run pip install ".[parquet]" in the clone of rougekit'
        )
