"""Reads scores by example: rougekit's own, and people's ratings and grades."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rougekit.errors import RougekitError
from rougekit.files import base_name, is_path
from rougekit.inputs.merging import merged
from rougekit.inputs.score_tables import ScoreInput, read_score_table
from rougekit.io.formats import Reading, open_table
from rougekit.io.join import check_stated_columns
from rougekit.io.places import Place, matches, split_column, split_name
from rougekit.io.table import RATER_NAMES, SYSTEM_NAMES, Table
from rougekit.scores import Scores


def read_scores(path: Any, columns: str | Iterable[str] = (), **options: Any) -> Scores:
    """Read a table of scores, from a file or a frame, or merge a list of them.

    `columns`, or "FILE:COLUMN", says which to read; otherwise every column of numbers is read.
    `id=` and `system=` name the columns that say whose score a row holds. `grades=` gives words
    their values: `{"correct": 1, "incorrect": 0}`. The other keywords are those of `read`.
    """
    reading = Reading.create(**options)
    wanted = columns.split(",") if isinstance(columns, str) else columns
    wanted = list(map(str, wanted if isinstance(wanted, Iterable) else [wanted]))
    return merged(read_score_inputs(listed(path), reading, wanted), reading)


def listed(given: Any) -> list[Any]:
    """One source or several. A frame can be iterated over too, so that does not tell."""
    is_many = isinstance(given, list | tuple) or hasattr(given, "__next__")
    return list(given) if is_many else [] if given is None else [given]


def read_score_inputs(
    sources: Sequence[Any],
    reading: Reading,
    columns: Sequence[str] = (),
    needs: Collection[str] = (),
    beside_texts: bool = False,
) -> list[ScoreInput]:
    """Each source is Scores, a frame, or [NAME=]FILE[:COLUMN,…], where FILE may be a pattern."""
    if not sources:
        raise RougekitError("there are no scores; give a file of them, saved with --per-example")
    places = [place for source in sources for place in _places(source)]
    paths = [
        place.source if is_path(place.source) else f"input{number}"
        for number, place in enumerate(places, 1)
    ]
    stems = [place.name or base_name(path) for place, path in zip(places, paths, strict=True)]
    names = stems if len(set(stems)) == len(stems) else paths
    inputs, tables = [], []
    for (source, column, system), name in zip(places, names, strict=True):
        if isinstance(source, Scores):
            inputs.append(ScoreInput(name, source))
            continue
        wanted = list(filter(None, map(str.strip, column.split(",") if column else columns)))
        try:
            titles = [*wanted, *needs, *SYSTEM_NAMES, *RATER_NAMES]
            table = open_table(source, reading, titles, "csv")
            found = read_score_table(table, name, reading, wanted, needs, beside_texts)
        except RougekitError as error:
            if not is_path(source) or reading.table_format(source) or not os.path.isfile(source):
                raise
            raise RougekitError(f"{error}. It was read as scores; summaries need --ref") from None
        tables.append(table)
        inputs.append(_named(found, system, table))
    for given in (reading.id, reading.system):
        check_stated_columns(tables, given)
    return inputs


def _places(source: Any) -> list[Place]:
    if not is_path(source):
        return [Place(source)]
    name, where = split_name(os.fspath(source))
    pattern, column = split_column(where)
    return [Place(path, column, name) for path in matches(pattern)]


def _named(found: ScoreInput, system: str | None, table: Table) -> ScoreInput:
    if system is None:
        return found
    if len(found.scores.systems) > 1:
        raise RougekitError(f"{table.origin} has several systems, so it cannot be named {system}")
    return found._replace(scores=replace(found.scores, systems=[system]))
