"""Tables that are already in memory: pandas, polars, pyarrow and `datasets`. None is imported."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rougekit.errors import RougekitError
from rougekit.io.arrow import batches_of_arrow
from rougekit.io.grids import positions_of
from rougekit.io.json_tables import document_table
from rougekit.io.table import ROWS_AT_ONCE, Batch, Table, Wanted, is_frame


def frame_table(frame: Any, wanted: Collection[str]) -> Table:
    """Also takes a list of dicts, or a dict of lists."""
    kind = type(frame).__name__
    origin = f"the {kind}"
    if isinstance(frame, Mapping) and is_frame(frame):
        raise RougekitError(f"a {kind} holds several splits; pass one, as in data['test']")
    if hasattr(type(frame), "collect") or hasattr(type(frame), "compute"):
        raise RougekitError(f"this {kind} is lazy; pass what its collect() or compute() gives")
    if hasattr(type(frame), "iloc") and is_frame(frame):
        return _pandas_table(frame, origin)
    if hasattr(type(frame), "iter_slices"):
        return _polars_table(frame, origin)
    if hasattr(type(frame), "column_names") and hasattr(type(frame), "num_rows"):
        return _arrow_table(frame, origin)
    if isinstance(frame, dict | list):
        if isinstance(frame, dict) and any(hasattr(cells, "iloc") for cells in frame.values()):
            raise RougekitError(
                "pandas columns may differ in order; pass pandas.DataFrame(columns)"
            )
        return document_table(_plain(frame), origin, wanted)
    raise RougekitError(
        f"{kind} is no table; pass a path, a pandas, polars or pyarrow table,"
        " or a Dataset. A column is given by its name, and texts with hypotheses= and references="
    )


def _plain_cells(column: Any) -> list[Any]:
    """A pandas column as Python's own values, with None for each way to say that one is missing."""
    cells = column.astype(object).where(column.notna(), None).tolist()
    return cells if set(map(type, cells)) <= {str, int, float} else list(map(_plain, cells))


def _plain(cell: Any) -> Any:
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple):
        return list(map(_plain, cell))
    if isinstance(cell, dict):
        return {str(key): _plain(value) for key, value in cell.items()}
    return cell


def _pandas_table(frame: Any, origin: str) -> Table:
    """The index is a column too, with no name unless it has one."""
    levels = {at: name for at, name in enumerate(frame.index.names) if name not in frame.columns}
    names = ["" if name is None else str(name) for name in levels.values()]
    names += map(str, frame.columns)
    columns = [frame.index.get_level_values(at).to_series() for at in levels]
    columns += [frame.iloc[:, at].copy() for at in range(frame.shape[1])]
    size = len(frame)

    def batches(wanted: Wanted) -> Iterator[Batch]:
        positions = positions_of(names, wanted, origin)
        for start in range(0, size, 8 * ROWS_AT_ONCE):
            rows = range(size)[start : start + 8 * ROWS_AT_ONCE]
            parts = {name: columns[at].iloc[start : rows.stop] for name, at in positions.items()}
            yield Batch(rows, {name: _plain_cells(part) for name, part in parts.items()})

    return Table(origin, names, batches)


def _polars_table(frame: Any, origin: str) -> Table:
    def batches(wanted: Wanted) -> Iterator[Batch]:
        names = list(filter(wanted, frame.columns))
        for number, some in enumerate(frame.iter_slices(ROWS_AT_ONCE)):
            rows = range(number * ROWS_AT_ONCE, number * ROWS_AT_ONCE + len(some))
            yield Batch(rows, {name: some[name].to_list() for name in names})

    return Table(origin, frame.columns, batches)


def _arrow_table(frame: Any, origin: str) -> Table:
    def batches(wanted: Wanted) -> Iterator[Batch]:
        is_dataset = hasattr(frame, "with_format")  # which may have been shuffled or filtered
        parts = frame.with_format("arrow").iter(ROWS_AT_ONCE) if is_dataset else [frame]
        return batches_of_arrow(parts, list(filter(wanted, frame.column_names)), origin)

    return Table(origin, frame.column_names, batches)
