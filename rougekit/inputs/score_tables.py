"""Arranges the numbers of a table by system, example and column."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Numbering, StandIn
from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import advice
from rougekit.inputs.score_columns import NumberColumns, Title
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.sheets import restored
from rougekit.io.sides import Side, TablePass
from rougekit.io.table import ID_NAMES, RATER_NAMES, SYSTEM_NAMES, Table, folded, labels_of
from rougekit.measures.registry import better_by_name
from rougekit.resampling import Floats, Indices
from rougekit.scores import WHOLE_SYSTEM, Scores, unknown_values

TOTALS = ("total", "totals", "grand total", "sum", "mean", "average", "avg", "overall")
ARROWS = {"↑": "higher", "↓": "lower"}
INDEX_NAMES = ("", "Unnamed: 0", "__index_level_0__")  # as pandas saves its row labels
MEANS_HEADER = ["system", "column", "mean", "low", "high"]


class Positions(Numbering):
    """The examples of scores that came with no IDs."""


class ScoreInput(NamedTuple):
    name: str
    scores: Scores
    side: Side | None = None  # of a table, which knows more of its examples than their IDs


def read_score_table(
    table: Table,
    name: str,
    reading: Reading,
    paths: Sequence[str] = (),
    needs: Collection[str] = (),
    beside_texts: bool = False,
) -> ScoreInput:
    """The columns at the `paths`, or else all that hold numbers. Those it `needs` must.

    `beside_texts`, only those are read, and a row is an example whatever else it holds.
    """
    has_only_means = "systems" in table.about and "examples" not in table.about
    if has_only_means or list(table.names[:5]) == MEANS_HEADER:
        raise RougekitError(f"{table.origin} holds only means; save the scores with --per-example")
    if not table.names:
        raise RougekitError(f"{table.origin} holds no score; check the path")
    system = None if beside_texts else _system_column(table, reading)
    raters = [] if beside_texts else table.among(RATER_NAMES)
    finder = NumberColumns(table, reading, paths, needs, beside_texts)
    named = list(filter(finder.is_named, table.names))
    rows = TablePass(table, reading, [*paths, *needs], [system] if system else [])
    other_ids = [key for key in table.among(ID_NAMES) if key not in (*paths, *needs)]
    columns = finder.read(rows, {*rows.labels, *other_ids, *raters, *INDEX_NAMES}, bool(system))

    skipped = [*rows.blank, *_rows_of_totals(rows, system, columns, beside_texts)]
    kept = np.delete(np.arange(rows.size), skipped)
    systems = _Labels.of(rows, system, kept) if system else _Labels.same(StandIn(name), kept)
    keys = _sound_keys(rows, kept, systems, bool(system), bool(raters))
    in_use = [*named, *raters, *filter(None, [system]), *_surely_scores(columns)]
    side = Side(table.origin, rows.size, {}, skipped, table, in_use, rows.stated is not None)
    examples = _Labels(Positions(rows.size), kept)
    if keys:
        key, examples = next(iter(keys.items()))
        systems = systems.in_one_spelling(examples)
        if len(systems.names) > 1 and (one := examples.in_one_spelling(systems)) is not examples:
            examples, keys = one, {key: one}
        ids = {} if rows.stated == NO_COLUMN else {key: keys[key].names for key in keys}
        firsts = kept[np.unique(examples.numbers, return_index=True)[1]].tolist()
        side = side._replace(size=len(examples.names), keys=ids, blank=(), rows=firsts)

    scores = replace(
        _arranged(columns, table, kept, systems, examples),
        signature=str(table.about.get("signature", "")),
        matching=str(table.about.get("matching", "")),
    )
    better = table.about.get("better")
    return ScoreInput(name, scores.directed(better) if isinstance(better, dict) else scores, side)


def _system_column(table: Table, reading: Reading) -> str | None:
    stated = reading.stated_column(reading.system, table)
    return None if stated == NO_COLUMN else stated or next(iter(table.among(SYSTEM_NAMES)), None)


def _surely_scores(columns: Mapping[Title, Floats]) -> list[str]:
    """Whole numbers could also be IDs under some other name, unless they are all there is."""
    names = [name for (_, name), column in columns.items() if (np.floor(column) < column).any()]
    names = [name for _, name in columns] if len(columns) == 1 else names
    return [*names, *(name.partition(".")[0] for name in names)]


class _Labels(NamedTuple):
    """A column of names: the distinct ones in order, and the number of each row's."""

    names: Sequence[str]
    numbers: Indices

    @classmethod
    def of(cls, rows: TablePass, column: str, kept: Indices) -> "_Labels":
        labels = rows.labels[column]
        labels = labels if len(kept) == len(labels) else [labels[row] for row in kept.tolist()]
        names: dict[str, int] = {}
        number = {
            label: names.setdefault(restored(label) if rows.table.separator else label, len(names))
            for label in dict.fromkeys(labels)
        }
        return cls(list(names), np.fromiter(map(number.__getitem__, labels), np.intp, len(labels)))

    @classmethod
    def same(cls, name: str, kept: Indices) -> "_Labels":
        return cls([name], np.zeros(len(kept), np.intp))

    def in_one_spelling(self, others: "_Labels") -> "_Labels":
        """Lead and lead, or 07 and 7, are one name, unless some of the others has both."""
        first: dict[str, int] = {}
        same = np.array([first.setdefault(folded(name), len(first)) for name in self.names])
        if len(first) == len(self.names):
            return self
        cells = np.unique(np.stack([self.numbers, others.numbers]), axis=1)
        if np.unique(np.stack([same[cells[0]], cells[1]]), axis=1).shape != cells.shape:
            return self
        starts = np.unique(same, return_index=True)[1].tolist()
        return _Labels([self.names[start] for start in starts], same[self.numbers])


def _rows_of_totals(
    rows: TablePass, system: str | None, columns: Collection[Title], beside_texts: bool
) -> list[int]:
    """A last row that sums up the others, or one such for each system."""
    table, labelled = rows.table, rows.labels
    # With no IDs, people write the word in the first column.
    if not (labelled or beside_texts or table.typed or (None, table.names[0]) in columns):
        labelled = {name: labels_of(cells) for name, cells in table.whole(table.names[:1]).items()}
    for name, labels in labelled.items():
        last = next(filter(None, reversed(labels)), "")
        if folded(last) in TOTALS:
            totals = [row for row, label in enumerate(labels) if label == last]
            is_for_each_system = system and name != system
            if len(totals) < len(labels) and (len(totals) == 1 or is_for_each_system):
                warn(f"{table.origin}: the row {last} is taken to sum up the others, and left out")
                return totals
    return []


def _sound_keys(
    rows: TablePass, kept: Indices, systems: _Labels, has_systems: bool, has_raters: bool
) -> dict[str, _Labels]:
    """The columns that tell the examples apart, all in the same way. None if rows must do that."""
    keys = {key: _Labels.of(rows, key, kept) for key in rows.ids}
    if has_systems and not keys:
        keys = {"system": _Labels.same(WHOLE_SYSTEM, kept)}
    flaws = {key: flaw for key in keys if (flaw := _flaw(systems, keys[key], has_raters))}
    sound = [key for key in keys if key not in flaws]
    if not sound:
        for key, (at, cause) in flaws.items():
            # A column that only happens to have such a name repeats itself; a real one has gaps.
            filled = list(filter(None, rows.labels.get(key, ())))
            has_gaps = 0 < len(filled) == len(set(filled)) and rows.stated is None
            if has_systems or has_gaps or key == rows.stated:
                raise RougekitError(f"{rows.place(int(kept[at]))}{cause}")
        return {}
    # Where systems share examples, a column that numbers the rows is no ID.
    best = min(sound, key=lambda key: len(keys[key].names))
    alike = [key for key in sound if np.array_equal(keys[key].numbers, keys[best].numbers)]
    if has_raters and alike != sound:
        options = (advice("--id", rows.table.path, key) for key in sound)
        raise RougekitError(
            f"{rows.table.origin} has raters, and several columns that could say what they rated;"
            f" name the right one, with {' or '.join(options)}"
        )
    return {key: keys[key] for key in alike}


def _flaw(systems: _Labels, examples: _Labels, may_repeat: bool) -> tuple[int, str] | None:
    """The first row that these labels do not tell from the others, and why."""
    for kind, labels in (("system", systems), ("example", examples)):
        if "" in labels.names:
            at = int(np.argmax(labels.numbers == labels.names.index("")))
            return at, f" names no {kind}; fill that in, or remove the row"
    pairs = systems.numbers * len(examples.names) + examples.numbers
    firsts = np.unique(pairs, return_index=True)[1]
    if may_repeat or len(firsts) == len(pairs):
        return None
    at = int(np.delete(np.arange(len(pairs)), firsts)[0])
    system, example = systems.names[systems.numbers[at]], examples.names[examples.numbers[at]]
    which = "" if example == WHOLE_SYSTEM else f" for example {example}"
    return at, (
        f": {system} has a second row{which}; say which columns name examples and systems (--id,"
        " --system). For the mean of several ratings, add a column 'rater'"
    )


def _arranged(
    columns: Mapping[Title, Floats],
    table: Table,
    kept: Indices,
    systems: _Labels,
    examples: _Labels,
) -> Scores:
    """Rows of the same system and example, as of several raters, give their mean."""
    owners = list(dict.fromkeys(owner for owner, _ in columns if owner is not None))
    names = list(dict.fromkeys(name for _, name in columns))
    values = unknown_values(len(owners or systems.names), len(examples.names), len(names))
    cell_of = systems.numbers * len(examples.names) + examples.numbers
    size = len(systems.names) * len(examples.names)
    for (owner, name), column in columns.items():
        numbers = column[kept]
        known = ~np.isnan(numbers)
        sums = np.bincount(cell_of, np.where(known, numbers, 0), size)
        with np.errstate(invalid="ignore"):
            means = sums / np.bincount(cell_of, known, size)
        whose = slice(None) if owner is None else [owners.index(owner)]
        values[whose, :, names.index(name)] = means.reshape(len(systems.names), -1)
    titles = _short_names(list(map(restored, names)) if table.separator else names, table)
    return scores_of_columns(owners or systems.names, examples.names, titles, values)


def scores_of_columns(
    systems: Sequence[str], examples: Sequence[str], titles: Sequence[str], values: Floats
) -> Scores:
    """An arrow at a title's end says which way is better, and else the column's name does."""
    better = {_bare(title): ARROWS.get(title[-1:]) or better_by_name(title) for title in titles}
    return Scores(systems, examples, list(better), values, "").directed(better)


def _bare(title: str) -> str:
    return title.rstrip("↑↓ ")


def _short_names(paths: list[str], table: Table) -> list[str]:
    """Drop the first step of nested names such as scores.fluency, where it says nothing."""
    if list(table.names) == paths == ["1"]:
        return ["score"]
    names = [path.removeprefix("scores.").removeprefix("ratings.") for path in paths]
    names = names if len(set(names)) == len(names) else paths
    if twice := [name for name, count in Counter(map(_bare, names)).items() if count > 1]:
        raise RougekitError(f"{table.origin} has two columns named {some_of(twice)}; rename one")
    return names
