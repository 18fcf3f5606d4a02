"""People's annotations, joined to the examples of a corpus or making one of their own texts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rougekit.corpus import Corpus, StandIn, columns_of
from rougekit.errors import RougekitError
from rougekit.files import FilePath, is_path
from rougekit.io.formats import Reading
from rougekit.io.join import LACKING, Side, join
from rougekit.packed import Column
from rougekit.pyramid.files.inputs import read_annotated
from rougekit.pyramid.types import Annotated, Annotation


def with_annotations(corpus: Corpus | None, reading: Reading, given: Any, **naming: Any) -> Corpus:
    """.pan files and folders, or `Annotation`s: a list, or a dict of lists by system."""
    summaries = _in_memory(given) or read_annotated(
        paths_of(given), **naming, encoding=reading.encoding
    )
    topics = list(dict.fromkeys(one.topic for one in summaries))
    by_system: dict[str, dict[str, list[Annotated]]] = {}
    for one in summaries:
        by_system.setdefault(one.system, {}).setdefault(one.topic, []).append(one)
    if corpus is None:
        corpus = _texts(summaries, by_system, topics)
    sides = [_side("the corpus", corpus.ids), _side("the annotations", topics)]
    own_rows, their_rows = join(sides, reading.shared_only).rows
    pairs = [
        (own, theirs) for own, theirs in zip(own_rows, their_rows, strict=True) if own != LACKING
    ]
    names = list(corpus.systems) if len(corpus.systems) == len(by_system) == 1 else None
    if names is None:
        sides = [
            _side("the corpus", list(corpus.systems)),
            _side("the annotations", list(by_system)),
        ]
        joined = join(sides, reading.shared_only, "system")
        named = {row: name for name, row in zip(joined.ids, joined.rows[1], strict=True)}
        names = [named.get(row, "") for row in range(len(by_system))]
    annotations = {
        name: [own.get(topics[theirs], []) if theirs != LACKING else [] for _, theirs in pairs]
        for name, own in zip(names, by_system.values(), strict=True)
        if name
    }
    return corpus.at([own for own, _ in pairs])._replace(annotations=annotations)


def paths_of(given: Any) -> list[FilePath]:
    if isinstance(given, Mapping):
        return [f"{name}={path}" for name, paths in given.items() for path in paths_of(paths)]
    paths = list(given) if isinstance(given, Iterable) and not is_path(given) else [given]
    for path in paths:
        if not is_path(path):
            raise RougekitError(f"a path is needed here, not a {type(path).__name__}")
    return paths


def _side(origin: str, names: Sequence[str]) -> Side:
    return Side(origin, len(names), {"name": names}, is_stated=True, is_ordered=False)


def _texts(
    summaries: Sequence[Annotated],
    by_system: Mapping[str, Mapping[str, list[Annotated]]],
    topics: list[str],
) -> Corpus:
    """The summaries and references that annotations hold, from the first that has each."""
    pyramids = {one.topic: one.annotation.pyramid for one in reversed(summaries)}
    references = [pyramids[topic].reference_texts() for topic in topics]
    systems: dict[str, Column] = {
        name: [own[topic][0].annotation.text if topic in own else None for topic in topics]
        for name, own in by_system.items()
    }
    return Corpus(topics, systems, columns_of(references if all(references) else ()))


def _in_memory(given: Any) -> list[Annotated]:
    """Nothing, unless `given` holds only annotations."""
    systems = given if isinstance(given, Mapping) else {StandIn("system"): given}
    summaries = []
    for system, group in systems.items():
        group = [group] if isinstance(group, Annotation) else group
        if not isinstance(group, Sequence) or not all(isinstance(one, Annotation) for one in group):
            return []
        name = system if isinstance(system, str) else str(system)
        for number, annotation in enumerate(group, 1):
            summaries.append(Annotated(f"example {number}", name, str(number), annotation))
    return summaries
