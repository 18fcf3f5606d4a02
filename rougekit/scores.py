"""The result of every scoring command, with the tables that show it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.corpus import OtherColumns, ids_at
from rougekit.errors import RougekitError, nearest, some_of
from rougekit.io.json_output import json_text
from rougekit.io.output import Result
from rougekit.io.sheets import ROWS_AT_ONCE, Cell, Estimate, Sheet
from rougekit.io.table import plain
from rougekit.pooling import Pooling
from rougekit.resampling import Bootstrap, Floats, exact_means, resampled_means

WHOLE_SYSTEM = "(all)"
"""The one example of a table that has a score for each system, and none for its examples."""
PARTS = ("recall", "precision", "f")
MOST_COLUMNS_ACROSS = 4
ARROWS = {"higher": " ↑", "lower": " ↓", "neither": ""}


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    """`values[system, example, column]`, with NaN where a score is missing.

    `scores["rouge1.f"]` is one value for each example. Where there are several systems, name one:
    `scores["bart", "rouge1.f"]`, `scores.mean("rouge1.f", "bart")`.
    """

    systems: Sequence[str]
    examples: Sequence[str]
    columns: Sequence[str]
    values: Floats
    signature: str
    bootstrap: Bootstrap = field(default=Bootstrap())
    lower_is_better: frozenset[str] = frozenset()
    descriptive: frozenset[str] = frozenset()  # better neither way
    pooling: Pooling | None = None
    jobs: int | None = None
    matching: str = ""  # how the examples of the inputs were paired
    fields: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # their other columns

    def __getitem__(self, key: str | tuple[str, str]) -> Floats:
        system, column = (None, key) if isinstance(key, str) else key
        return self.values[self.system_index(system), :, self.column_index(column)]

    def __contains__(self, column: object) -> bool:
        return column in self.columns

    def mean(self, column: str, system: str | None = None) -> float:
        return float(self.means[self.system_index(system), self.column_index(column)])

    def interval(self, column: str, system: str | None = None) -> tuple[float, float]:
        return self.estimate(column, system)[1:]

    def estimate(self, column: str, system: str | None = None) -> Estimate:
        at = self.system_index(system), self.column_index(column)
        return Estimate(*(float(part[at]) for part in (self.means, *self._bounds)))

    def count(self, column: str, system: str | None = None) -> int:
        """How many examples have a score."""
        return int(self.counts[self.system_index(system), self.column_index(column)])

    def per_example(self) -> Result:
        """The table of `--per-example`."""
        return ExampleRows(self)

    def to_pandas(self) -> Any:
        """A row for each system and example, as with `--per-example`. It needs pandas."""
        return self.per_example().to_pandas()

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return _means_sheet(self, is_flat=style == "csv")

    def document(self) -> dict[str, Any]:
        return _means_document(self)

    def directed(self, better: Mapping[str, str]) -> "Scores":
        """With these columns better in these ways."""
        ways = {name: better.get(name) or self.better(name) for name in self.columns}
        lower, neither = (
            frozenset(name for name in ways if ways[name] == way) for way in ("lower", "neither")
        )
        return replace(self, lower_is_better=lower, descriptive=neither)

    def with_lower_better(self, patterns: Iterable[str]) -> "Scores":
        return self.directed(dict.fromkeys(self.select(patterns).columns, "lower"))

    def at(self, examples: Sequence[int]) -> "Scores":
        """Only the examples at these positions. One below 0 has no scores."""
        if examples == range(len(self.examples)):
            return self
        chosen = np.asarray(examples, np.intp)

        def taken(values: Floats) -> Floats:
            return np.where((chosen >= 0)[:, None], values[:, chosen], np.nan)

        return replace(
            self,
            examples=ids_at(self.examples, examples),
            values=taken(self.values),
            pooling=self.pooling
            and self.pooling._replace(statistics=taken(self.pooling.statistics)),
            fields=OtherColumns([(self.fields, examples)]),
        )

    def on_shared_examples(self) -> "Scores":
        """In each column, only the scores of the examples that all its systems have."""
        unknown = np.isnan(self.values)
        lacking = np.asarray((unknown & ~unknown.all(axis=1, keepdims=True)).any(axis=0))
        if not (lacking & ~unknown).any():
            return self
        pooling = self.pooling and self.pooling._replace(
            statistics=np.where(lacking.any(axis=1, keepdims=True), np.nan, self.pooling.statistics)
        )
        return replace(self, values=np.where(lacking, np.nan, self.values), pooling=pooling)

    def is_pooled(self, column: str) -> bool:
        """Whether a system's score comes from summed counts, not from its examples' scores."""
        return self.pooling is not None and self.column_index(column) not in self.pooling.plain

    def better(self, column: str) -> str:
        """ "higher", "lower" or "neither"."""
        if column in self.descriptive:
            return "neither"
        return "lower" if column in self.lower_is_better else "higher"

    def select(self, patterns: Iterable[str]) -> "Scores":
        """Only the named columns. A * stands for anything, and "rouge1" for "rouge1.*"."""
        names = list(dict.fromkeys(name for given in patterns for name in self._matching(given)))
        return self.at_columns([self.columns.index(name) for name in names])

    def at_columns(self, chosen: list[int]) -> "Scores":
        if chosen == list(range(len(self.columns))):
            return self
        pooling = self.pooling and self.pooling.at_columns(chosen)
        names = [self.columns[column] for column in chosen]
        return replace(self, columns=names, values=self.values[:, :, chosen], pooling=pooling)

    def system_index(self, system: str | None) -> int:
        if system is None and len(self.systems) > 1:
            raise RougekitError(f"there are several systems; name one of {some_of(self.systems)}")
        return 0 if system is None else _index("system", system, self.systems)

    def column_index(self, column: str) -> int:
        return _index("column", column, self.columns)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """[system, column]"""
        return np.array([(rows == rows).sum(axis=0) for rows in self.values])

    @cached_property
    def means(self) -> Floats:
        """[system, column]"""
        return self._columns_of(self._statistic_means)

    @cached_property
    def _statistic_means(self) -> Floats:
        return np.array([exact_means(rows) for rows in self._statistics])

    @cached_property
    def _bounds(self) -> tuple[Floats, Floats]:
        systems, examples, width = self._statistics.shape
        side_by_side = self._statistics.transpose(1, 0, 2).reshape(examples, systems * width)
        means = self._statistic_means.reshape(-1)
        samples = resampled_means(side_by_side, means, self.bootstrap, self.jobs)
        # Rounding must not take a bound past the scores themselves, as to -1e-17.
        lowest, highest = np.fmin.reduce(side_by_side), np.fmax.reduce(side_by_side)
        for extreme in (lowest, highest):
            samples = np.where(
                abs(samples - extreme) <= 1e-9 * (highest - lowest), extreme, samples
            )
        columns = self._columns_of(samples.reshape(-1, width))
        return self.bootstrap.bounds(columns.reshape(len(samples), systems, len(self.columns)))

    @property
    def _statistics(self) -> Floats:
        return self.values if self.pooling is None else self.pooling.statistics

    def _columns_of(self, means: Floats) -> Floats:
        """The rows go through the systems in turn."""
        if self.pooling is None:
            return means
        sizes = (~np.isnan(self.pooling.statistics)).sum(axis=1, dtype=float)
        return self.pooling.columns_of(means, np.resize(sizes, means.shape))

    def _matching(self, pattern: str) -> list[str]:
        if pattern in self.columns:
            return [pattern]
        found = [name for name in self.columns if name.startswith(f"{pattern}.")]
        # An experiment puts the name of a variant and a slash before each column's.
        for globs in ([pattern], [f"*/{pattern}", f"*/{pattern}.*"]):
            found = found or [
                name for name in self.columns if any(map(partial(fnmatchcase, name), globs))
            ]
        found = found or [name for name in self.columns if plain(name) == plain(pattern)]
        return found or [self.columns[self.column_index(pattern)]]


def check_size(systems: int, examples: int, columns: int) -> None:
    if systems * examples * columns > limits.SCORES:
        raise RougekitError(
            f"{systems:,} systems, {examples:,} examples and {columns:,} columns are more than the"
            f" limit of {limits.SCORES:,} scores; check the system and ID columns, or take fewer"
        )


def unknown_values(systems: int, examples: int, columns: int) -> Floats:
    check_size(systems, examples, columns)
    return np.full((systems, examples, columns), np.nan)


def _index(kind: str, name: str, names: Sequence[str]) -> int:
    if name not in names:
        hint = nearest(name, names) or f" There are: {some_of(names, 12)}"
        raise RougekitError(f"there is no {kind} {name!r}.{hint}")
    return names.index(name)


class ExampleRows(Result):
    """A row for each system and example."""

    def __init__(self, scores: Scores) -> None:
        self._scores = scores

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        scores = self._scores
        titles = scores.columns if style == "csv" else titles_of(scores)
        return _signed(scores, Sheet(["system", "example", *titles], self._rows()))

    def rendered(self, style: str = "table", digits: int = 4) -> Iterator[str]:
        return self._json() if style == "json" else super().rendered(style, digits)

    def _json(self) -> Iterator[str]:
        yield json_text(_means_document(self._scores)).removesuffix("\n}") + ',\n  "examples": ['
        keys = ["system", "example", *self._scores.columns]
        for number, row in enumerate(self._rows()):
            entry = json_text(dict(zip(keys, row, strict=True)), None)
            yield f"{',' if number else ''}\n    {entry}"
        yield "\n  ]\n}\n"

    def _rows(self) -> Iterator[list[Any]]:
        scores = self._scores
        for system, values in zip(scores.systems, scores.values, strict=True):
            for start in range(0, len(values), ROWS_AT_ONCE):
                some = slice(start, start + ROWS_AT_ONCE)
                for example, row in zip(scores.examples[some], values[some].tolist(), strict=True):
                    if any(value == value for value in row):
                        yield [system, example, *row]


def titles_of(scores: Scores) -> list[str]:
    if not _directions(scores):
        return list(scores.columns)
    return [column + ARROWS[scores.better(column)] for column in scores.columns]


def _means_sheet(scores: Scores, is_flat: bool) -> Sheet:
    """A row for each system if that fits; else one for each of its measures."""
    measures = list(dict.fromkeys(column.rpartition(".")[0] for column in scores.columns))
    titles = dict(zip(scores.columns, titles_of(scores), strict=True))
    lines: list[tuple[list[Cell], list[str]]]  # a row's labels, and its columns
    if is_flat:
        header = ["column", "mean", "low", "high"]
        lines = [([column], [column]) for column in scores.columns]
    elif list(scores.columns) == [f"{measure}.{part}" for measure in measures for part in PARTS]:
        header = ["measure", *PARTS]
        lines = [([measure], [f"{measure}.{part}" for part in PARTS]) for measure in measures]
    elif len(titles) <= MOST_COLUMNS_ACROSS:
        header, lines = list(titles.values()), [([], list(titles))]
    else:
        header, lines = ["measure", "mean"], [([titles[column]], [column]) for column in titles]
    is_even = _is_even(scores)
    rows = []
    for system in scores.systems:
        for labels, columns in lines:
            estimates = [scores.estimate(column, system) for column in columns]
            counts = sorted({scores.count(column, system) for column in columns})
            count: Cell = counts[0] if len(counts) == 1 else f"{counts[0]}-{counts[-1]}"
            cells = [*estimates[0]] if is_flat else estimates
            rows.append([system, *labels, *cells, *([] if is_even else [count])])
    total = len(scores.examples)
    pooled = [column for column in scores.columns if scores.is_pooled(column)]
    note = "Pooled over" if len(pooled) == len(scores.columns) else "Mean of"
    note += (
        f" {total:,} example{'' if total == 1 else 's'}" if is_even else f" n of {total:,} examples"
    )
    if scores.bootstrap.resamples:
        note += f", with the {scores.bootstrap.confidence:g}% bootstrap interval"
    note += ". ↑ higher is better, ↓ lower is better." if _directions(scores) else "."
    if 0 < len(pooled) < len(scores.columns):
        note += f" Pooled over them: {', '.join(pooled)}."
    return _signed(scores, Sheet(["system", *header, *([] if is_even else ["n"])], rows, [note]))


def _means_document(scores: Scores) -> dict[str, Any]:
    is_even = _is_even(scores)
    systems = {
        system: {
            column: scores.estimate(column, system)._asdict()
            | ({} if is_even else {"n": scores.count(column, system)})
            for column in scores.columns
        }
        for system in scores.systems
    }
    about = _signed(scores, Sheet((), ())).about
    return {"signature": scores.signature, "systems": systems} | about


def _is_even(scores: Scores) -> bool:
    return bool((scores.counts == len(scores.examples)).all())


def _directions(scores: Scores) -> dict[str, str]:
    """Nothing, if higher is better in every column."""
    better = {column: scores.better(column) for column in scores.columns}
    return {} if set(better.values()) <= {"higher"} else better


def _signed(scores: Scores, sheet: Sheet) -> Sheet:
    return sheet._replace(
        signature=scores.signature, matching=scores.matching, better=_directions(scores)
    )
