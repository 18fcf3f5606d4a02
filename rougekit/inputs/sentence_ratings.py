"""Judges' ratings of the sources' sentences, joined to the examples of a corpus."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rougekit.corpus import Corpus, as_list
from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import is_path
from rougekit.inputs.rating_tables import RATER_COLUMNS, RatingTable
from rougekit.inputs.units import side_of
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.join import LACKING, Side, join
from rougekit.io.places import split_column
from rougekit.io.table import find_name, is_frame
from rougekit.options import split_list
from rougekit.resampling import Floats

_ENDINGS = ("id", "number", "no", "index", "idx", "")
SENTENCE_NAMES = [f"{noun}_{end}" for end in _ENDINGS for noun in ("sentence", "sent")]
SENTENCE_NAMES += ["sno", "position"]
RATING_NAMES = ("sentence_ratings", "ratings", "rating", "utility", "utilities", "score", "scores")


def with_sentence_ratings(corpus: Corpus, reading: Reading, given: Any) -> Corpus:
    """`given` is TABLE[:COLUMNS], a frame, a column of the corpus's table, or a list by example."""
    if isinstance(given, list | tuple) and len(given) == 1 and is_path(given[0]):
        given = given[0]
    source, columns = split_column(os.fspath(given)) if is_path(given) else (given, None)
    is_bare = is_path(source) and not os.path.exists(source)
    if is_bare and (name := find_name(source, corpus.fields, "the input")):
        source = corpus.fields[name]
    if not (is_path(source) or is_frame(source)):
        entries = as_list(source, "sentence_ratings")
        source = [entry if _is_row(entry) else {"ratings": entry} for entry in entries]
    judged = _JudgedSentences(source, split_list(columns or ""), reading)
    examples = judged.by_example(is_lone=len(corpus.ids) == 1)
    side = judged.side(list(examples), corpus)
    joined = join([side_of(corpus, side), side], reading.shared_only)
    row_of, ratings = dict(zip(*joined.rows, strict=True)), list(examples.values())
    rows = [row_of.get(example, LACKING) for example in range(len(corpus.ids))]
    found = [np.empty((0, 0)) if row == LACKING else ratings[row] for row in rows]
    if unrated := [name for name, own in zip(corpus.ids, found, strict=True) if not own.size]:
        warn(f"{side.origin}: there are no ratings for example {some_of(unrated)}, and so no score")
    note = f"{corpus.matching} Sentence ratings are matched {joined.how}."
    return corpus._replace(sentence_ratings=found, matching=note.strip())


def _is_row(entry: Any) -> bool:
    """As of a table, and not a mapping from judges to their lists."""
    return isinstance(entry, dict) and any(map(np.isscalar, entry.values()))


class _JudgedSentences:
    """A row has the ratings of one sentence, or lists of them. Judges have rows or columns."""

    def __init__(self, source: Any, patterns: Sequence[str], reading: Reading) -> None:
        self._rows = rows = RatingTable(source, reading, [*patterns, *SENTENCE_NAMES])
        table = rows.table
        keys = reading.id_columns(table), table.among(RATER_COLUMNS), table.among(SENTENCE_NAMES)
        self._id, self._judge, self._sentence = (next(iter(names), None) for names in keys)
        self._goes_by_position = reading.stated_column(reading.id, table) == NO_COLUMN
        taken = [name for names in keys for name in names]
        self._columns = rows.named(patterns or table.among(RATING_NAMES)[:1], taken)
        if not self._columns:
            others = list(filter(rows.has_numbers, rows.rated(taken)))
            is_wide = not (self._judge or any(map(rows.has_lists, others)))
            self._columns = rows.raters_among(others) if is_wide else others
            if not self._columns or (len(others) > 1 and not is_wide):
                raise RougekitError(
                    f"say which columns of {table.origin} hold the sentences' ratings, as in"
                    f" FILE:COLUMN. Its columns: {rows.listing}"
                )
        self._has_lists = any(map(rows.has_lists, self._columns))
        if self._has_lists and self._sentence and not rows.has_lists(self._sentence):
            raise RougekitError(
                f"{table.origin} has a row for each sentence, but lists in its cells; give each"
                " judge a column"
            )

    def by_example(self, is_lone: bool) -> dict[str, Floats]:
        """[judge, sentence] for each."""
        rows = self._rows
        if self._id:
            names = rows.labels(self._id)
        elif self._has_lists and not self._judge:
            names = list(map(str, range(len(rows))))
        elif is_lone:
            names = [""] * len(rows)
        else:
            raise RougekitError(f"{rows.table.origin} names no examples; add a column 'id'")
        judges = rows.labels(self._judge) if self._judge else [""] * len(rows)
        groups: dict[str, dict[str, list[int]]] = {}
        for row, (name, judge) in enumerate(zip(names, judges, strict=True)):
            groups.setdefault(name, {}).setdefault(judge, []).append(row)
        in_order = list(map(str, range(len(groups))))
        if groups.keys() == set(in_order) and not self._goes_by_position:  # they count from 0
            groups = {name: groups[name] for name in in_order}
        return {name: self._of_example(list(own.values())) for name, own in groups.items()}

    def side(self, names: list[str], corpus: Corpus) -> Side:
        """Where the texts are lines, IDs that could be their numbers are those."""
        origin = self._rows.table.origin if self._rows.table.path else "the sentence ratings"
        if not self._id or self._goes_by_position:
            return Side(origin, len(names), is_stated=True)
        are_lines = all(name.isdecimal() and 0 < int(name) <= len(corpus.ids) for name in names)
        return Side(origin, len(names), {self._id: names}, is_stated=True, is_ordered=not are_lines)

    def _of_example(self, by_judge: list[list[int]]) -> Floats:
        """A judge with no rating at all has not seen this example."""
        read = self._of_lists if self._has_lists else self._of_rows
        judged = [(own[0], one) for own in by_judge for one in read(own) if not np.isnan(one).all()]
        for row, ratings in judged:
            if len(ratings) != len(judged[0][1]) or not (ratings >= 0).all():
                raise RougekitError(
                    f"{self._rows.place(row)}: each judge of this example must give each of its"
                    f" {max(len(one) for _, one in judged):,} sentences a rating of 0 or more; fill"
                    " in the gaps"
                )
        return np.array([ratings for _, ratings in judged])

    def _of_lists(self, own: list[int]) -> Iterator[Floats]:
        for row in own:
            for column in self._columns:
                cell = self._rows.columns[column][row]
                is_nested = isinstance(cell, list) and list in map(type, cell)
                for ratings in cell if is_nested else [cell]:
                    cells = ratings if isinstance(ratings, list) else [ratings]
                    yield self._rows.numbers(cells, [row] * len(cells), column)

    def _of_rows(self, own: list[int]) -> Iterator[Floats]:
        """In the order of the sentences' numbers, or else of the rows."""
        rows = self._rows
        cells = [rows.columns[self._sentence][row] for row in own] if self._sentence else []
        if cells and all(str(cell).strip().removesuffix(".0").isdecimal() for cell in cells):
            numbers, order = zip(*sorted(zip(map(float, cells), own, strict=True)), strict=True)
            own = list(order)
            for expected, (number, row) in enumerate(
                zip(numbers, own, strict=True), min(1, int(numbers[0]))
            ):
                if number != expected:
                    raise RougekitError(
                        f"{rows.place(row)}: sentence {number:g} comes where {expected} is due;"
                        " give each of an example's sentences one row, or one for each judge in a"
                        " column 'judge'"
                    )
        for column in self._columns:
            yield rows.numbers([rows.columns[column][row] for row in own], own, column)
