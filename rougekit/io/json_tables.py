"""JSON and JSON Lines as tables."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, count, islice
from typing import Any

from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import Reopenable, advice, line_chunks, read_text, shown
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted, plain

ONLY_COLUMN = "1"  # of records that are bare values
Records = tuple[list[int], list[Any]]
"""Some records, after their numbers"""


def json_lines_table(path: Reopenable, encodings: ByFile) -> Table:
    def records() -> Iterator[Records]:
        numbers = count(1)
        for chunk in line_chunks(path, encodings):
            numbered = zip(chunk.decode().split("\n")[:-1], numbers, strict=False)
            lines = {number: line for line, number in numbered if line and not line.isspace()}
            if lines:
                yield list(lines), [_parsed(line, path, number) for number, line in lines.items()]

    return _table(records, shown(path), path, "line")


def json_table(path: str, encodings: ByFile, wanted: Collection[str]) -> Table:
    origin, text = shown(path), read_text(path, encodings)
    documents, at, decoder = [], 0, json.JSONDecoder()
    while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
        try:
            document, at = decoder.raw_decode(text, at)  # JSON Lines are often named .json
        except (ValueError, RecursionError) as error:
            raise _not_json(origin, getattr(error, "lineno", 1), error) from None
        documents.append(document)
    return document_table(documents[0] if len(documents) == 1 else documents, origin, wanted, path)


def document_table(
    document: Any, origin: str, wanted: Collection[str], path: str | None = None
) -> Table:
    is_ours = isinstance(document, dict) and "signature" in document
    records = _records(document, wanted)

    def some_records() -> Iterator[Records]:
        for start in range(0, len(records), ROWS_AT_ONCE):
            some = records[start : start + ROWS_AT_ONCE]
            yield list(range(start + 1, start + 1 + len(some))), some

    return _table(some_records, origin, path, "record", document if is_ours else {})


def _table(
    records: Callable[[], Iterator[Records]],
    origin: str,
    path: str | None,
    unit: str,
    about: Mapping[str, Any] | None = None,
) -> Table:
    def batches(wanted: Wanted) -> Iterator[Batch]:
        for numbers, some in records():
            rows = [row if isinstance(row, dict) else {ONLY_COLUMN: row} for row in some]
            names = filter(wanted, dict.fromkeys(chain.from_iterable(rows)))
            yield Batch(numbers, {name: [row.get(name) for row in rows] for name in names})

    names = [name for batch in islice(batches(lambda _: True), 1) for name in batch.columns]
    return Table(origin, names, batches, path, unit, about=about or {})


def _records(document: Any, wanted: Collection[str]) -> list[Any]:
    """Those of a list, of a wrapper around one, of columns, or of a mapping from IDs."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or not document:
        return [document]
    values = list(document.values())
    names = set(map(plain, wanted))
    has_columns = not names.isdisjoint(map(plain, document))
    if all(isinstance(value, dict) for value in values):
        rows = values[0].keys()
        are_columns = all(map(str.isdigit, rows)) and all(value.keys() == rows for value in values)
        if are_columns and (has_columns or "0" in rows):  # as pandas writes them, by index
            columns = document.items()
            return [{"": row} | {name: cells[row] for name, cells in columns} for row in rows]
        return [{"id": key, **fields} for key, fields in document.items()]
    lists = [value for value in values if isinstance(value, list)]
    is_wrapper = len(lists) == 1 and set(map(type, lists[0])) == {dict}
    if is_wrapper and not (has_columns and names.isdisjoint(map(plain, lists[0][0]))):
        return lists[0]
    if not has_columns and len(values) > 1 and _are_texts(values):
        return [{"id": key, ONLY_COLUMN: text} for key, text in document.items()]
    if len(lists) == len(values) and len(set(map(len, lists))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    return [document]


def _are_texts(values: Iterable[Any]) -> bool:
    lists = (value if isinstance(value, list) else [value] for value in values)
    return all(isinstance(text, str | None) for text in chain.from_iterable(lists))


def _parsed(text: str, path: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        origin = shown(path)
        if text.strip() in ("[", "{"):
            raise RougekitError(
                f"{origin}, line {line}: a record must be on one line; for other JSON, add"
                f" {advice('--input-format', path, 'json')}"
            ) from None
        raise _not_json(origin, line, error) from None


def _not_json(origin: str, line: int, error: Exception) -> RougekitError:
    cause = getattr(error, "msg", error)
    if isinstance(error, RecursionError):
        cause = "nested too deeply"
    return RougekitError(f"{origin}, line {line}: not valid JSON ({cause}); mend the file there")
