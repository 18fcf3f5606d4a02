"""How the user asked for inputs to be read, and the table that a file or a frame makes."""

import os
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple, get_args

from rougekit.by_file import ByFile, entries_of, value_for, values_for_all, values_named_for
from rougekit.errors import RougekitError, nearest
from rougekit.files import Reopenable, extension, is_path, shown
from rougekit.io.column_paths import with_paths
from rougekit.io.table import ID_NAMES, Table

TABLE_FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "arrow")
INPUT_FORMATS = ("lines", "markup", *TABLE_FORMATS)
_OTHER_EXTENSIONS = {"ndjson": "jsonl", "pq": "parquet", "feather": "arrow", "ipc": "arrow"}
_OTHER_EXTENSIONS |= dict.fromkeys(("xlsm", "xlsb", "xls", "ods"), "xlsx")
NO_COLUMN = "none"

Lists = Literal["sentences", "references", "tokens"]
Missing = Literal["zero", "skip"]


class Reading(NamedTuple):
    """The input options that say how to read, whatever is read. Use `create`."""

    id: ByFile = None
    id_pattern: str | None = None
    shared_only: bool = False
    input_format: ByFile = None
    encoding: ByFile = None
    sheet: ByFile = None
    no_header: bool = False
    # Of texts
    lists: Lists | None = None
    missing: Missing | None = None
    list_format: str | None = None
    # Of scores
    system: ByFile = None
    grades: str | Mapping[str, float | str] | None = None
    decimal: ByFile = None
    mixed_settings: bool = False

    @classmethod
    def create(cls, **options: Any) -> "Reading":
        """None is an option that was not given."""
        for name in options.keys() - cls._fields:
            raise RougekitError(f"there is no option {name!r}.{nearest(name, cls._fields)}")
        given = {name: value for name, value in options.items() if value is not None}
        reading = cls(**{name: value for name, value in given.items() if not _is_empty(value)})
        for name, choices in (("input_format", INPUT_FORMATS), ("decimal", ("point", "comma"))):
            for _, value in entries_of(getattr(reading, name)):
                _check_choice(name, value.lower(), choices)
        for name, choices in (("lists", get_args(Lists)), ("missing", get_args(Missing))):
            if (choice := getattr(reading, name)) is not None:
                _check_choice(name, choice, choices)
        return reading

    @classmethod
    def take(cls, options: dict[str, Any]) -> "Reading":
        """Remove these options from a caller's keywords."""
        return cls.create(**{name: options.pop(name, None) for name in cls._fields})

    def stated_format(self, path: str) -> str | None:
        """A table format that is given for all files leaves out folders and .txt files."""
        has_own = extension(path) == "txt" or os.path.isdir(path)
        stated = values_named_for(self.input_format, path)
        stated = stated or [
            value
            for value in values_for_all(self.input_format)
            if not (has_own and value.lower() in TABLE_FORMATS)
        ]
        return stated[-1].lower() if stated else None

    def table_format(self, path: str) -> str | None:
        """None for a file of lines, or a folder of texts."""
        if os.path.isdir(path):
            from rougekit.io.folders import shards_in

            return "arrow" if shards_in(path) else None
        kind = self.stated_format(path) or _OTHER_EXTENSIONS.get(extension(path), extension(path))
        return kind if kind in TABLE_FORMATS else None

    def stated_column(self, given: ByFile, table: Table) -> str | None:
        """The column that --id or --system names for this table, or NO_COLUMN.

        A name that is given for all tables is for those that have it.
        """
        for name in values_named_for(given, table.path):
            return name if name == NO_COLUMN else table.column(name)
        names = values_for_all(given)
        return next(iter(table.among(names)), NO_COLUMN if NO_COLUMN in names else None)

    def id_columns(self, table: Table, taken: Collection[str] = ()) -> list[str]:
        """Those that may hold the IDs, less the columns that are `taken` for other things."""
        stated = self.stated_column(self.id, table)
        if stated not in (None, NO_COLUMN):
            return [str(stated)]
        return [name for name in table.among(ID_NAMES) if name not in taken]


def _is_empty(value: object) -> bool:
    return isinstance(value, tuple) and not value


def _check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise RougekitError(
            f"--{option.replace('_', '-')} must be one of {', '.join(choices)}, not {value!r}"
        )


def open_table(
    source: Any, reading: Reading, wanted: Collection[str] = (), kind: str | None = None
) -> Table:
    """A file, the shards that a pattern matches, or a frame.

    The `wanted` names help to find a header. `kind` is for a file whose name does not say.
    """
    keys = [name for given in (reading.id, reading.system) for _, name in entries_of(given)]
    return with_paths(_opened(source, reading, [*wanted, *keys], kind), keys)


def _opened(source: Any, reading: Reading, wanted: Collection[str], kind: str | None) -> Table:
    if not is_path(source):
        from rougekit.io.frames import frame_table

        return frame_table(source, wanted)
    path = os.fspath(source)
    kind = reading.table_format(path) or kind
    if kind is None and (stated := values_for_all(reading.input_format)):
        kind = stated[-1].lower()
    if kind in ("csv", "tsv"):
        from rougekit.io.delimited import delimited_table

        is_tsv, names = kind == "tsv", [*wanted, *ID_NAMES]
        return delimited_table(Reopenable(path), reading.encoding, names, reading.no_header, is_tsv)
    if kind in ("json", "jsonl"):
        from rougekit.io.json_tables import json_lines_table, json_table

        if kind == "json":
            return json_table(path, reading.encoding, wanted)
        return json_lines_table(Reopenable(path), reading.encoding)
    if kind == "xlsx":
        from rougekit.io.workbooks import workbook_table

        sheet = value_for(reading.sheet, path)
        return workbook_table(path, sheet, [*wanted, *ID_NAMES], reading.no_header)
    if kind in ("parquet", "arrow"):
        from rougekit.io.arrow import arrow_table

        return arrow_table(path)
    raise RougekitError(
        f"{shown(path)} is no table by its name; say what it is, as in --input-format csv"
    )
