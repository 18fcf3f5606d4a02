"""The examples to be scored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import zip_longest
from typing import Any, NamedTuple, overload

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.packed import Column, absent_rows, rows_of

Hypotheses = Iterable[str] | Mapping[str, Iterable[str]]
"""One system's summaries, or those of several by name."""
TextGroups = Iterable[str | Iterable[str]]
"""For each example, one text or several."""


class Corpus(NamedTuple):
    """Columns of equal length. The k-th column of `references` holds each example's k-th."""

    ids: Sequence[str]
    systems: dict[str, Column]
    references: Sequence[Column] = ()
    sources: Sequence[Column] = ()
    presplit: bool = False  # each line of a text is known to be one sentence
    memo: dict[Any, Any] | None = None  # if given, tokens are kept here for the next measure
    tokenized: bool = False  # the texts were given as tokens, and have a space between each two
    units: Sequence[Any] | None = None  # for each example, its LiteUnits or its Pyramid
    labels: Mapping[str, Sequence[Any]] = {}  # by system: for each example, people's labels
    annotations: Mapping[str, Sequence[Any]] = {}  # likewise, people's annotations
    fields: Mapping[str, Sequence[Any]] = {}  # the inputs' other columns, such as a domain
    matching: str = ""  # how the inputs' rows were paired, in a sentence or two
    paths: Sequence[Any] = ()  # the files that it came from, which no output may replace
    sources_presplit: bool = False  # they came as lists of sentences, which are now their lines
    sentence_ratings: Sequence[Any] = ()  # for each example, an array [judge, source's sentence]

    def at(self, examples: Sequence[int]) -> "Corpus":
        """Only the examples at these positions."""
        if examples == range(len(self.ids)):
            return self
        return self._replace(
            ids=ids_at(self.ids, examples),
            systems={name: rows_of(texts, examples) for name, texts in self.systems.items()},
            references=[rows_of(texts, examples) for texts in self.references],
            sources=[rows_of(texts, examples) for texts in self.sources],
            memo=None if self.memo is None else {},
            units=self.units and [self.units[example] for example in examples],
            labels={name: [rows[at] for at in examples] for name, rows in self.labels.items()},
            annotations={
                name: [rows[at] for at in examples] for name, rows in self.annotations.items()
            },
            fields=OtherColumns([(self.fields, examples)]),
            sentence_ratings=self.sentence_ratings
            and [self.sentence_ratings[at] for at in examples],
        )

    def counts_of(self, columns: Sequence[Column]) -> set[int]:
        """The numbers of references, or of sources, that its examples have."""
        gaps = Counter(example for column in columns for example in absent_rows(column))
        whole = [len(columns)] if len(gaps) < len(self.ids) else []
        return {*whole, *(len(columns) - count for count in gaps.values())}

    def references_of(self, example: int) -> list[str]:
        return _present(self.references, example)

    def sources_of(self, example: int) -> list[str]:
        return _present(self.sources, example)


def _present(columns: Sequence[Column], example: int) -> list[str]:
    return [text for column in columns if (text := column[example]) is not None]


class OtherColumns(Mapping[str, Sequence[Any]]):
    """Columns by name, each read only when it is asked for. A row below 0 has no value."""

    def __init__(self, parts: Sequence[tuple[Mapping[str, Sequence[Any]], Sequence[int]]]) -> None:
        self._parts = {name: part for part in reversed(parts) for name in part[0]}
        self._names = list(dict.fromkeys(name for columns, _ in parts for name in columns))

    def __getitem__(self, name: str) -> list[Any]:
        columns, rows = self._parts[name]
        cells = columns[name]
        return [cells[row] if row >= 0 else None for row in rows]

    def __contains__(self, name: object) -> bool:
        return name in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (list(self.items()),)


class StandIn(str):
    """A system's name that nobody chose, so that it gives way to one that the data states."""


class Numbering(Sequence[str]):
    """The IDs "1", "2"… without a string in memory for each."""

    def __init__(self, count: int) -> None:
        self._numbers = range(1, count + 1)

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        chosen = self._numbers[index]
        return str(chosen) if isinstance(chosen, int) else list(map(str, chosen))


def ids_at(ids: Sequence[str], rows: Sequence[int]) -> Sequence[str]:
    if isinstance(ids, Numbering) and rows == range(len(rows)):
        return type(ids)(len(rows))
    return ids if rows == range(len(ids)) else [ids[row] for row in rows]


def corpus_of(
    hypotheses: Hypotheses,
    references: TextGroups | None = None,
    sources: TextGroups | None = None,
    ids: Iterable[object] | None = None,
    needs_systems: bool = True,
) -> Corpus:
    """The corpus that a Python caller gave as lists of texts."""
    named = hypotheses if isinstance(hypotheses, Mapping) else {StandIn("system"): hypotheses}
    systems: dict[str, Column] = {
        name if isinstance(name, str) else str(name): _strings(texts, "hypotheses")
        for name, texts in named.items()
    }
    reference_columns = _group_columns(references, "references")
    source_columns = _group_columns(sources, "sources")
    names = None if ids is None else [str(name) for name in ids]
    sizes = {f"hypotheses of {name}": len(texts) for name, texts in systems.items()}
    groups = {"references": reference_columns, "sources": source_columns}
    sizes |= {role: len(columns[0]) for role, columns in groups.items() if columns}
    sizes |= {} if names is None else {"ids": len(names)}
    if len(set(sizes.values())) > 1:
        counts = ", ".join(f"{size:,} {name}" for name, size in sizes.items())
        raise RougekitError(f"each example needs one entry in each list, but there are {counts}")
    if (needs_systems and not systems) or not any(sizes.values()):
        raise RougekitError(f"there are no {'hypotheses to score' if needs_systems else 'texts'}")
    if names is not None and len(set(names)) < len(names):
        raise RougekitError("ids= holds an ID twice")
    return Corpus(
        names or Numbering(max(sizes.values())), systems, reference_columns, source_columns
    )


def columns_of(groups: Iterable[Sequence[str]]) -> list[Column]:
    """Turn each example's texts into columns, with None where an example has fewer."""
    rows = list(groups)
    check_group_size(max(map(len, rows), default=0))
    return list(zip_longest(*rows))


def check_group_size(count: int) -> None:
    limits.check_range(
        "the number of an example's references or sources", count, 0, limits.REFERENCES
    )


def as_list(values: Iterable[Any], role: str) -> list[Any]:
    if hasattr(values, "columns") and hasattr(values, "to_numpy"):  # it would give its titles
        return [row[0] if len(row) == 1 else row for row in values.to_numpy().tolist()]
    for method in ("to_pylist", "to_list"):  # iterating would give the library's own scalars
        if hasattr(type(values), method):
            return list(getattr(values, method)())
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise RougekitError(
            f"{role} must be a list, not {type(values).__name__}; pass an entry for each example"
        )
    return list(values)


def _strings(values: Iterable[Any], role: str) -> list[str]:
    texts = as_list(values, role)
    if set(map(type, texts)) - {str}:
        for index, text in enumerate(texts):
            if not isinstance(text, str) and (text is not None or role != "hypotheses"):
                raise RougekitError(f"{role}[{index}] must be a string, not {type(text).__name__}")
    return texts


def _group_columns(groups: TextGroups | None, role: str) -> list[Column]:
    if groups is None:
        return []
    entries = as_list(groups, role)
    if set(map(type, entries)) <= {str}:
        return [entries]
    return columns_of(group_of(entry, f"{role}[{index}]") for index, entry in enumerate(entries))


def group_of(entry: str | Iterable[str], role: str) -> list[str]:
    if not isinstance(entry, Iterable):
        raise RougekitError(f"{role} is {entry!r:.40}; pass a string, or a list of strings")
    texts = [entry] if isinstance(entry, str) else _strings(entry, role)
    if not texts:
        raise RougekitError(
            f"{role} holds no text; pass a string or a list of strings, or drop the example"
        )
    return texts
