"""Content units with their weights and labels, joined to the examples of a corpus."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from rougekit.corpus import Corpus, Numbering, StandIn
from rougekit.errors import RougekitError, warn
from rougekit.files import extension, is_path, shown
from rougekit.io.column_paths import ColumnPath, structure_in
from rougekit.io.folders import visible_files
from rougekit.io.formats import Reading, open_table
from rougekit.io.join import join, matching_note
from rougekit.io.places import Place, matches, split_column, split_name, system_names, two_systems
from rougekit.io.sides import LACKING, Side, TablePass
from rougekit.io.table import is_frame, listing, table_of
from rougekit.pyramid.files.lite import checked_numbers, number_lines, unit_lines, units_in
from rougekit.pyramid.types import LiteUnits, Pyramid

USUAL_NAMES = {"unit": ("units", "scus"), "weight": ("weights",), "label": ("labels",)}


class _Rows(NamedTuple):
    """A list of units, weights or labels for each row of one input."""

    side: Side
    rows: Sequence[Any]
    place: Callable[[int], str]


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
    texts = [] if corpus is None else [side_of(corpus, given.side)]
    joined = join([*texts, *(one.side for one in inputs)], reading.shared_only)
    needed = joined.rows[: len(texts) + 1 + len(weighted)]
    kept = [at for at, rows in enumerate(zip(*needed, strict=True)) if LACKING not in rows]
    unit_rows, *other_rows = ([rows[at] for at in kept] for rows in joined.rows[len(texts) :])
    examples = [given.rows[row] for row in unit_rows]
    sizes = [len(one.units if isinstance(one, Pyramid) else one.texts) for one in examples]

    def numbers(one: _Rows, rows: list[int], kind: str) -> list[Any]:
        cells = [None if row == LACKING else one.rows[row] for row in rows]
        return checked_numbers(cells, sizes, kind, lambda at: one.place(rows[at]))

    if weighted:
        found = zip(examples, numbers(weighted[0], other_rows.pop(0), "weight"), strict=True)
        examples = [LiteUnits(example.texts, row) for example, row in found]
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
    if corpus.matching.startswith(note):
        note = corpus.matching
    elif corpus.matching:
        note = f"{corpus.matching} {note.replace('Examples', 'Units', 1)}"
    return corpus._replace(ids=ids, units=examples, labels=by_system, matching=note)


def with_pyramids(corpus: Corpus, reading: Reading, pyramids: Any) -> Corpus:
    """One for all examples or one for each, as `Pyramid`s, files or a folder."""
    if pyramids is None:
        return corpus
    is_many = isinstance(pyramids, Iterable) and not isinstance(pyramids, str | Pyramid)
    listed = list(pyramids) if is_many else [pyramids]
    if not all(isinstance(one, Pyramid) or _holds_pyramids(one, reading) for one in listed):
        raise RougekitError("give a Pyramid or a .pyr file for all examples, or one for each")
    return with_units(corpus, reading, listed[0] if len(listed) == 1 else listed)


def _holds_pyramids(path: Any, reading: Reading) -> bool:
    if is_path(path) and os.path.isdir(path):
        return not reading.table_format(os.fspath(path))
    return is_path(path) and extension(path) in ("pyr", "pan")


def side_of(corpus: Corpus, units: Side) -> Side:
    """The corpus as it is joined with units, or with anything else that its examples have."""
    size = len(corpus.ids)
    if not isinstance(corpus.ids, Numbering) or not units.is_ordered:
        return Side("the corpus", size, {"example": corpus.ids})
    columns = [*corpus.systems.values(), *corpus.references, *corpus.sources]
    doubtful = [row for row in (*units.blank, *range(units.size, size)) if row < size]
    blank = [row for row in doubtful if not any((texts[row] or "").strip() for texts in columns)]
    # Its other columns may speak against the order of a table of units.
    is_wide = corpus.fields and units.table and len(units.table.names) > 1
    table = table_of("the corpus", corpus.fields, size) if is_wide else None
    return Side("the corpus", size, blank=blank if corpus.paths else (), table=table)


def _unit_rows(units: Any, corpus: Corpus | None, reading: Reading) -> _Rows:
    paths = [units] if is_path(units) else units if type(units) in (list, tuple) else ()
    if paths and all(map(is_path, paths)):
        if corpus is not None and all(_holds_pyramids(path, reading) for path in paths):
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
    rows = []
    for row, cells in enumerate(found.rows):
        is_ready = isinstance(cells, LiteUnits | Pyramid)
        if not (is_ready or all(map(isinstance, cells, repeat(str)))):
            raise RougekitError(f"{found.place(row)}: each example needs a list of statements")
        rows.append(cells if is_ready else LiteUnits.unweighted(cells))
    return found._replace(rows=rows)


def _pyramid_rows(paths: Sequence[Any], corpus: Corpus, reading: Reading) -> _Rows:
    from rougekit.pyramid.files.folders import pyramids_by_example  # lxml is slow to import

    ids, pyramids = pyramids_by_example(paths, corpus.ids, reading.encoding)
    keys = {} if ids is None else {"file name": ids}
    side = Side("the pyramids", len(pyramids), keys, is_ordered=ids is None)
    return _Rows(side, pyramids, lambda row: f"pyramid {row + 1}")


def _labels_by_system(labels: Any, corpus: Corpus | None, reading: Reading) -> dict[str, _Rows]:
    listed = labels if isinstance(labels, list | tuple) else [labels]
    if isinstance(labels, dict):
        places = [Place(source, None, str(name)) for name, source in labels.items()]
    elif listed and all(map(is_path, listed)):
        every = chain.from_iterable(_label_places(os.fspath(path)) for path in listed)
        places = list(dict.fromkeys(every))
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
    read_lines = unit_lines if kind == "unit" else number_lines
    rows = read_lines(path, reading.encoding)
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
    table = table_of(origin, {}, len(rows))  # as in any table, an empty row may be just a gap
    side = Side(origin, len(rows), {}, blank, table)
    return _Rows(side, rows, lambda row: f"{origin}, {unit} {row + 1}")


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
    reader = TablePass(table, reading, list(filter(path.starts_at, table.names)))
    rows: list[list[Any]] = []
    for batch in reader.batches(path.starts_at):
        columns = list(path.select(batch).values()) or [[None] * len(batch.rows)]
        for cells in zip(*columns, strict=True):
            rows.append([item for cell in cells for item in _cell_list(cell, kind)])
    if not rows:
        raise RougekitError(f"{table.origin} is empty; it needs a row for each example")
    path.check_found()
    return _Rows(reader.side(), rows, reader.place)


def _cell_list(cell: Any, kind: str) -> list[Any]:
    cell = structure_in(cell)
    if isinstance(cell, str):
        return units_in(cell) if kind == "unit" else cell.strip("[]").replace(", ", " ").split()
    return [] if cell is None else cell if isinstance(cell, list) else [cell]


def _listed(values: Any, kind: str) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, str | Mapping):
        raise RougekitError(f"{kind}s= needs a list for each example, not {values!r:.40}")
    return list(values)
