"""Content units with their weights and labels, joined to the examples of a corpus."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rougekit.corpus import Corpus, Numbering, StandIn
from rougekit.errors import RougekitError, warn
from rougekit.files import extension, is_path, shown
from rougekit.inputs.text_tables import sound_keys
from rougekit.io.column_paths import ColumnPath, structure_in
from rougekit.io.folders import visible_files
from rougekit.io.formats import NO_COLUMN, Reading, open_table
from rougekit.io.join import LACKING, Side, join, matching_note
from rougekit.io.places import Place, matches, split_column, split_name, system_names, two_systems
from rougekit.io.table import Batch, Table, Wanted, cells_of, is_frame, label_of, listing
from rougekit.pyramid.files.lite import checked_numbers, number_lines, unit_lines, units_in
from rougekit.pyramid.types import LiteUnits, Pyramid

USUAL_NAMES = {"unit": ("units", "scus"), "weight": ("weights",), "label": ("labels",)}


class _Rows(NamedTuple):
    """A list of units, weights or labels for each row of one input."""

    side: Side
    rows: Sequence[Any]
    lines: Sequence[int]
    unit: str = "line"

    def place(self, row: int) -> str:
        return f"{self.side.origin}, {self.unit} {self.lines[row]}"


def with_units(
    corpus: Corpus | None, reading: Reading, units: Any, weights: Any = None, labels: Any = None
) -> Corpus:
    """Each is a file of lines, TABLE:COLUMN, a frame, or a list with a row for each example.

    `units` may also be pyramids or their files, and `labels` several files or a dict by system.
    Without a corpus, the labels' systems make one that has no texts.
    """
    if units is None or (isinstance(units, list | tuple) and not units):
        if corpus is None or weights is not None or labels is not None:
            raise RougekitError(
                "--weights and --labels go with a file of units; give that with --units"
            )
        return corpus
    given = _unit_rows(units, corpus, reading)
    if weights is not None and isinstance(given.rows[0], Pyramid):
        raise RougekitError("--weights goes with a file of units; give that with --units")
    weighted = [] if weights is None else [_rows(weights, "weight", corpus, reading)]
    labelled = _labels_by_system(labels, corpus, reading) if labels is not None else {}
    inputs = [given, *weighted, *labelled.values()]
    texts = [] if corpus is None else [_side_of(corpus, given.side)]
    joined = join([*texts, *(one.side for one in inputs)], reading.shared_only)
    needed = joined.rows[: len(texts) + 1 + len(weighted)]
    kept = [at for at, rows in enumerate(zip(*needed, strict=True)) if LACKING not in rows]
    unit_rows, *other_rows = ([rows[at] for at in kept] for rows in joined.rows[len(texts) :])
    examples = [given.rows[row] for row in unit_rows]
    sizes = [
        len(example.units if isinstance(example, Pyramid) else example.texts)
        for example in examples
    ]

    def numbers(one: _Rows, rows: list[int], kind: str) -> list[Any]:
        cells = [None if row == LACKING else one.rows[row] for row in rows]
        return checked_numbers(cells, sizes, kind, lambda at: one.place(rows[at]))

    if weighted:
        found = numbers(weighted[0], other_rows.pop(0), "weight")
        examples = [
            LiteUnits(example.texts, row) for example, row in zip(examples, found, strict=True)
        ]
    by_system = {
        name: numbers(labelled[name], rows, "label")
        for name, rows in zip(labelled, other_rows, strict=True)
    }
    ids = joined.ids if len(kept) == len(joined.ids) else [joined.ids[at] for at in kept]
    note = matching_note(joined.how, {"no units or no summary": len(joined.ids) - len(kept)})
    if corpus is None:
        return Corpus(ids, {}, units=examples, labels=by_system, matching=note)
    if len(by_system) == len(corpus.systems) == 1:
        by_system = dict(zip(corpus.systems, by_system.values(), strict=True))
    rows = [joined.rows[0][at] for at in kept]
    corpus = corpus.at(range(len(rows)) if rows == list(range(len(rows))) else rows)
    if corpus.matching and not corpus.matching.startswith(note):
        note = f"{corpus.matching} {note.replace('Examples', 'Units', 1)}"
    return corpus._replace(
        ids=ids, units=examples, labels=by_system, matching=max(note, corpus.matching, key=len)
    )


def with_pyramids(corpus: Corpus, reading: Reading, pyramids: Any) -> Corpus:
    """One for all examples or one for each, as `Pyramid`s, files or a folder."""
    is_one = (
        is_path(pyramids) or isinstance(pyramids, Pyramid) or not isinstance(pyramids, Iterable)
    )
    listed = [] if pyramids is None else [pyramids] if is_one else list(pyramids)
    are_files = all(
        extension(path) in ("pyr", "pan") or os.path.isdir(path) for path in filter(is_path, listed)
    )
    if not are_files or not all(is_path(one) or isinstance(one, Pyramid) for one in listed):
        raise RougekitError("give a Pyramid or a .pyr file for all examples, or one for each")
    return with_units(corpus, reading, listed[0] if len(listed) == 1 else listed)


def _side_of(corpus: Corpus, units: Side) -> Side:
    size = len(corpus.ids)
    if not isinstance(corpus.ids, Numbering) or not units.is_ordered:
        return Side("the corpus", size, {"example": corpus.ids})
    columns = [*corpus.systems.values(), *corpus.references, *corpus.sources]
    doubtful = [row for row in (*units.blank, *range(units.size, size)) if row < size]
    blank = [row for row in doubtful if not any((texts[row] or "").strip() for texts in columns)]
    return Side("the corpus", size, blank=blank if corpus.paths else ())


def _unit_rows(units: Any, corpus: Corpus | None, reading: Reading) -> _Rows:
    paths = [units] if is_path(units) else units if type(units) in (list, tuple) else ()
    if paths and all(map(is_path, paths)):
        are_pyramids = all(
            extension(path) in ("pyr", "pan")
            or (os.path.isdir(path) and not reading.table_format(os.fspath(path)))
            for path in paths
        )
        if are_pyramids and corpus is not None:
            return _pyramid_rows(paths, corpus, reading)
        if len(paths) > 1:
            raise RougekitError(
                "give one file of units, a .pyr file for each example, or in Python a list of"
                " statements for each example"
            )
        units = paths[0]
    if isinstance(units, Pyramid) and corpus is not None:
        units = [units] * len(corpus.ids)
    found = _rows(units, "unit", corpus, reading)
    for row, cells in enumerate(found.rows):
        if not (
            isinstance(cells, LiteUnits | Pyramid) or all(isinstance(text, str) for text in cells)
        ):
            raise RougekitError(f"{found.place(row)}: each example needs a list of statements")
    rows = [
        cells if isinstance(cells, LiteUnits | Pyramid) else LiteUnits.unweighted(cells)
        for cells in found.rows
    ]
    return found._replace(rows=rows)


def _pyramid_rows(paths: Sequence[Any], corpus: Corpus, reading: Reading) -> _Rows:
    from rougekit.pyramid.files.folders import pyramids_by_example  # lxml is slow to import

    ids, pyramids = pyramids_by_example(paths, corpus.ids, reading.encoding)
    keys = {} if ids is None else {"file name": ids}
    side = Side("the pyramids", len(pyramids), keys, is_ordered=ids is None)
    return _Rows(side, pyramids, range(1, len(pyramids) + 1))


def _labels_by_system(labels: Any, corpus: Corpus | None, reading: Reading) -> dict[str, _Rows]:
    listed = labels if isinstance(labels, list | tuple) else [labels]
    if isinstance(labels, dict):
        places = [Place(source, None, str(name)) for name, source in labels.items()]
    elif listed and all(map(is_path, listed)):
        places = list(
            dict.fromkeys(place for path in listed for place in _label_places(os.fspath(path)))
        )
    else:
        places = [Place(labels, None, StandIn("system"))]
    found: dict[str, _Rows] = {}
    for (source, column, _), name in zip(places, system_names(places), strict=True):
        if name in found:
            raise two_systems(name, source)
        found[name] = _rows(f"{source}:{column}" if column else source, "label", corpus, reading)
    return found


def _label_places(argument: str) -> Iterator[Place]:
    name, where = split_name(argument)
    pattern, column = split_column(where)
    for path in matches(pattern):
        files = visible_files(path) if os.path.isdir(path) and not column else [path]
        if not files:
            raise RougekitError(f"{path} holds no file; check the path")
        labels = [file for file in files if extension(file) in ("label", "labels")]
        yield from (Place(file, column, name) for file in labels or files)


def _rows(source: Any, kind: str, corpus: Corpus | None, reading: Reading) -> _Rows:
    if not is_path(source):
        if is_frame(source):
            return _table_rows(source, None, kind, reading)
        rows: list[Any] = [
            row if isinstance(row, LiteUnits | Pyramid) else _listed(row, kind)
            for row in _listed(source, kind)
        ]
        return _in_order(f"{kind}s=", rows, blank=[], unit="row")
    path, column = split_column(os.fspath(source))
    if column is None and corpus is not None and path in corpus.fields and not os.path.exists(path):
        rows = [_cell_list(cell, kind) for cell in corpus.fields[path]]
        return _in_order(f"the column {path!r}", rows, blank=[], unit="row")
    if column is not None or reading.table_format(path) not in (None, "csv", "tsv"):
        return _table_rows(path, column, kind, reading)
    rows = (
        unit_lines(path, reading.encoding)
        if kind == "unit"
        else number_lines(path, reading.encoding)
    )
    if not any(rows):
        raise RougekitError(f"{shown(path)} is empty; it needs a line of {kind}s for each example")
    if kind == "unit" and max(map(len, rows)) == 1:
        _check_not_csv(path, rows)
    blank = [row for row, cells in enumerate(rows) if not cells]
    if corpus is None and kind == "unit":  # an example with no units keeps its number
        last = max(row for row, cells in enumerate(rows) if cells)
        rows, blank = rows[: last + 1], []
    return _in_order(shown(path), rows, blank)


def _check_not_csv(path: str, rows: list[list[str]]) -> None:
    if any(re.search(r"[,;][^\s\d]", text) for row in rows for text in row):
        warn(
            f"{shown(path)} has no tabs, so each line is one unit; if it is a CSV file, save it"
            f" with tabs between the units, or name their columns, as in '{path}:unit*'"
        )


def _in_order(origin: str, rows: list[Any], blank: list[int], unit: str = "line") -> _Rows:
    if not rows:
        raise RougekitError(f"{origin} is empty; it needs a row for each example")
    lines = range(1, len(rows) + 1)

    def batches(_: Wanted) -> Iterator[Batch]:
        yield Batch(lines, {"1": rows}, blank)

    table = Table(origin, ["1"], batches, unit=unit)
    return _Rows(Side(origin, len(rows), {}, blank, table), rows, lines, unit)


def _table_rows(source: Any, column: str | None, kind: str, reading: Reading) -> _Rows:
    table = open_table(source, reading, [column] if column else USUAL_NAMES[kind])
    others = [name for name in table.names if name and name not in reading.id_columns(table)]
    usual = [column] if column else others if len(others) == 1 else table.among(USUAL_NAMES[kind])
    if len(usual) != 1:
        raise RougekitError(
            f"say which column of {table.origin} holds the {kind}s, as in FILE:COLUMN. Its columns:"
            f" {listing(others)}"
        )
    path = ColumnPath(usual[0], table)
    in_use = list(filter(path.starts_at, table.names))
    labels: dict[str, list[str]] = {name: [] for name in reading.id_columns(table, in_use)}
    rows: list[list[Any]] = []
    lines: list[int] = []
    blank: list[int] = []
    for batch in table.batches(lambda name: name in labels or path.starts_at(name)):
        found = list(path.select(batch).values()) or [[None] * len(batch.rows)]
        blank += (len(rows) + at for at in batch.blank)
        rows += (
            [item for cell in row for item in _cell_list(cell, kind)]
            for row in zip(*found, strict=True)
        )
        lines += batch.rows
        for name in labels:
            labels[name] += map(label_of, cells_of(batch, name))
    path.check_found()
    stated = reading.stated_column(reading.id, table)
    keys = sound_keys(table, labels, blank, lines, stated) if stated != NO_COLUMN else {}
    side = Side(table.origin, len(rows), keys, blank, table, in_use, stated is not None)
    return _Rows(side, rows, lines, table.unit)


def _cell_list(cell: Any, kind: str) -> list[Any]:
    cell = structure_in(cell)
    if isinstance(cell, str):
        return units_in(cell) if kind == "unit" else cell.strip("[]").replace(", ", " ").split()
    return [] if cell is None else cell if isinstance(cell, list) else [cell]


def _listed(values: Any, kind: str) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, str | Mapping):
        raise RougekitError(f"{kind}s= needs a list for each example, not {values!r:.40}")
    return list(values)
