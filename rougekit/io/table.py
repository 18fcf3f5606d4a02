"""A table of any format: named columns that come in batches of rows."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from rougekit import limits
from rougekit.errors import RougekitError, nearest, some_of

ROWS_AT_ONCE = 1024

# The usual names of the columns that say whose text or score a row holds, the likeliest first
ID_NAMES = ["id", "example", "example_id", "instance_id", "sample_id", "custom_id", "doc_id"]
ID_NAMES += ["document_id", "article_id", "topic_id", "item_id", "doc", "topic", "item"]
SYSTEM_NAMES = ["system", "system_id", "system_name", "sys", "model", "model_id", "model_name"]
SYSTEM_NAMES += ["summarizer", "summarizer_id", "peer", "peer_id"]
RATER_NAMES = ["rater", "annotator", "judge", "worker", "grader", "assessor"]
RATER_NAMES += [f"{name}_id" for name in RATER_NAMES]
TEXT_NAMES = {
    "hyp": ("systems", "hypothesis", "hyp", "prediction", "pred", "candidate", "answer"),
    "ref": ("reference", "ref", "target", "gold", "highlights"),
    "source": ("source", "document", "article"),
}
# How spreadsheets, R and pandas write a cell that has no value
NO_VALUE = frozenset(["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"])

Role = Literal["hyp", "ref", "source"]
Wanted = Callable[[str], bool]
"""Tells by its name whether a column is to be read"""


class Batch(NamedTuple):
    rows: Sequence[int]
    """The number of each row's line or record, for messages"""
    columns: dict[str, Sequence[Any]]
    """JSON may lack a column in some batches"""
    blank: Collection[int] = ()
    """The positions of the rows with nothing in them"""


class Table(NamedTuple):
    origin: str
    """What messages call it"""
    names: Sequence[str]
    batches: Callable[[Wanted], Iterator[Batch]]
    """Reads the table from its start, each time that it is called"""
    path: str | None = None
    unit: str = "row"
    typed: bool = True
    """False where people type the cells, so that a string may be a number, a list or nothing"""
    separator: str = ""
    about: Mapping[str, Any] = {}
    """What rougekit saved beside its scores, such as their signature"""

    def place(self, row: int) -> str:
        return f"{self.origin}, {self.unit} {row}"

    def find(self, wanted: str) -> str | None:
        return find_name(wanted, self.names, self.origin)

    def column(self, wanted: str) -> str:
        name = self.find(wanted)
        if name is None:
            raise no_such_column(self.origin, wanted, self.names)
        return name

    def among(self, usual: Iterable[str]) -> list[str]:
        """The columns that have one of these names, in their order."""
        return [name for wanted in usual if (name := self.find(wanted)) is not None]

    def first_cells(self, names: Collection[str]) -> Mapping[str, Sequence[Any]]:
        return next((batch.columns for batch in self.batches(names.__contains__)), {})

    def whole(self, names: Collection[str]) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {name: [] for name in names}
        for batch in self.batches(columns.__contains__) if names else ():
            for name, cells in columns.items():
                cells += cells_of(batch, name)
        return columns


def table_of(origin: str, columns: Mapping[str, Sequence[Any]], size: int) -> Table:
    def batches(wanted: Wanted) -> Iterator[Batch]:
        yield Batch(range(size), {name: columns[name] for name in columns if wanted(name)})

    return Table(origin, list(columns), batches)


def is_frame(value: object) -> bool:
    """Whether it is a table of pandas, polars, pyarrow or `datasets`."""
    return any(hasattr(type(value), name) for name in ("columns", "column_names"))


def cells_of(batch: Batch, name: str) -> Sequence[Any]:
    return batch.columns[name] if name in batch.columns else [None] * len(batch.rows)


def plain(name: str) -> str:
    """A name less what people do not notice: "Doc ID", "doc_id" and "docId" are one."""
    return "".join(name.casefold().replace("-", " ").replace("_", " ").split())


def find_name(wanted: str, names: Iterable[str], place: str) -> str | None:
    """The one rule for names. Spelling matters only where it tells two columns apart."""
    names, loose = list(names), plain(wanted)
    found = [name for name in names if name == wanted]
    found = found or [name for name in names if plain(name) == loose]
    if len(found) > 1:
        raise RougekitError(f"{place} has two columns named {wanted!r}; rename one")
    return found[0] if found else None


def fits_pattern(name: str, pattern: str) -> bool:
    """The same rule, with * for any run of characters."""
    from fnmatch import fnmatchcase

    return fnmatchcase(plain(name), plain(pattern))


def no_such_column(place: str, wanted: str, known: Sequence[str]) -> RougekitError:
    return RougekitError(
        f"{place} has no column {wanted!r}.{nearest(wanted, known)} Its columns: {listing(known)}"
    )


def listing(names: Sequence[str]) -> str:
    return some_of([repr(name[:40]) for name in names], 15)


def label_of(cell: Any) -> str:
    """A cell as the name of an example or a system. Empty if it can be none."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or isinstance(cell, list | dict) or cell != cell:
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def labels_of(cells: Sequence[Any]) -> list[str]:
    try:
        return list(map(str.strip, cells))
    except TypeError:
        return list(map(label_of, cells))


def folded(name: str) -> str:
    """An ID less what retyping or a spreadsheet changes: letter case, and 07 or 7.0 for 7."""
    name = normalize("NFKC", name).casefold()
    digits = name.removesuffix(".0")
    return digits.lstrip("0") or "0" if digits.isdigit() else name


def check_size(examples: int, place: str) -> None:
    if examples > limits.EXAMPLES:
        raise RougekitError(f"{place}: more than {limits.EXAMPLES:,} examples; split the input")
