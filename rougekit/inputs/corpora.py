"""From the input options that every command shares to a Corpus."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rougekit.corpus import Corpus, OtherColumns, StandIn, check_group_size
from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import FilePath, base_name, decoded, is_path, paths_read, shown
from rougekit.inputs.cells import CellReader
from rougekit.inputs.text_files import annotated_topics, read_folder, read_lines
from rougekit.io.formats import Reading, open_table
from rougekit.io.join import LACKING, Side, check_stated_columns, join, matching_note
from rougekit.io.places import Place, matches, split_column, split_name, system_names, two_systems
from rougekit.io.table import Role, is_frame
from rougekit.packed import Column, absent_rows, rows_of
from rougekit.writing import protecting_inputs

NOUNS = {"hyp": "summary", "ref": "reference", "source": "source"}


class _Input(NamedTuple):
    """What one file, folder or frame gives."""

    side: Side
    systems: dict[int, dict[str, Column]]  # by the number of their place among the summaries'
    groups: dict[Role, list[Column]]
    fields: Mapping[str, Sequence[Any]] = {}
    presplit: bool = False


def read(
    hyp: Any = (),
    ref: Any = (),
    source: Any = (),
    *,
    input: Any = None,
    config: FilePath | None = None,
    needs: str | Iterable[str] | None = "ref",
    with_systems: bool | None = True,
    **options: Any,
) -> Corpus:
    """Read files and frames as the commands do. The keywords mirror their input options.

    Each of `hyp`, `ref` and `source` is a file of lines, a folder, "TABLE:COLUMN" or a frame, or
    with `input` just a column; or a list of those. For each role that it `needs` and that has no
    column, one of `input` with a usual name serves. A need may be a choice: "source or ref".
    Unless it is `with_systems`, it needs no summaries; with None, it takes any that `input` has.
    """
    reading = Reading.create(**options)
    table = os.fspath(input) if is_path(input) else input
    given: dict[Role, Any] = {"hyp": hyp, "ref": ref, "source": source}
    if with_systems is False:  # the first input gives the examples their order
        given = {"hyp": hyp, "source": source, "ref": ref}
    places = {role: _places(role, given[role], table) for role in given}
    if config is not None and (any(places.values()) or table is not None):
        raise RougekitError("a ROUGE config names its own files; give no other input with it")
    choices: list[list[str]] = []
    may_lack_systems = with_systems is None and not places["hyp"]
    if table is not None:
        if with_systems is not False and not places["hyp"]:
            places["hyp"] = [Place(table)]
        if not (places["ref"] or places["source"]):
            needs = [needs] if isinstance(needs, str) else needs or ()
            choices = [need.split(" or ") for need in needs]
            needed = {role for choice in choices for role in choice}
            places |= {role: [Place(table)] for role in given if role in needed}
    elif config is None and not (places["hyp"] if with_systems else any(places.values())):
        several = sum(map(len, places.values())) > 1
        hint = ". An option takes all the files that follow it" if several else ""
        raise RougekitError(f"there is nothing to score; give --hyp FILE, or --input TABLE{hint}")
    with protecting_inputs():
        if config is not None:
            corpus = _read_config(os.fspath(config), reading)
        else:
            cells = CellReader(reading.lists)
            inputs = _inputs(places, table, choices, reading, cells, may_lack_systems)
            summaries = places["hyp"] if any(one.systems for one in inputs) else []
            corpus = _joined(inputs, summaries, reading)
            corpus = corpus._replace(sources_presplit=cells.has_source_sentences)
        return corpus._replace(paths=list(paths_read.get() or ()))


def _places(role: Role, given: Any, table: Any) -> list[Place]:
    if isinstance(given, Mapping) and not is_frame(given):
        named = list(given.items())
    else:
        is_one = is_path(given) or is_frame(given) or hasattr(given, "shape")
        is_many = isinstance(given, Iterable) and not is_one
        named = [(None, where) for where in (given if is_many else [given]) if where is not None]
    places = []
    for name, where in named:
        if not is_path(where):
            places.append(Place(where, None, name))
            continue
        where = os.fspath(where)
        if role == "hyp" and name is None:
            name, where = split_name(where)
        path, column = split_column(where)
        # Beside a table, a bare word is its column even if a file happens to have that name.
        is_named_like_file = os.sep in path or "." in path
        is_file = path == "-" or (is_named_like_file and (os.path.exists(path) or glob.glob(path)))
        is_of_table = path == table if column and is_path(table) else not is_file
        if table is not None and is_of_table:
            places.append(Place(table, column if column and is_path(table) else where, name))
        else:
            places += [Place(found, column, name) for found in matches(path)]
    return places


def _inputs(
    places: dict[Role, list[Place]],
    table: Any,
    choices: list[list[str]],
    reading: Reading,
    cells: CellReader,
    may_lack_systems: bool,
) -> list[_Input]:
    """Each table is read once, however many of its columns are asked for."""
    by_source: dict[object, list[tuple[Role, int, Place]]] = {}
    for role, own in places.items():
        for number, place in enumerate(own):
            key = place.source if is_path(place.source) else id(place.source)
            by_source.setdefault(key, []).append((role, number, place))
    inputs = []
    topics = {} if reading.id_pattern else annotated_topics(list(by_source), reading)
    for uses in by_source.values():
        source = uses[0][2].source
        requests = [(role, place.column) for role, _, place in uses]
        numbers = [number for role, number, _ in uses if role == "hyp"]
        has_columns = source is table or any(column for _, column in requests)
        if has_columns or not is_path(source) or reading.table_format(source):
            from rougekit.inputs.text_tables import chosen_requests, read_table_texts, wanted_names

            opened = open_table(source, reading, wanted_names(requests))
            if may_lack_systems and not opened.among(wanted_names([("hyp", None)])):
                requests, numbers = [request for request in requests if request[0] != "hyp"], []
            requests = chosen_requests(opened, requests, choices) if choices else requests
            side, systems, groups, fields = read_table_texts(opened, requests, reading, cells)
            inputs.append(_Input(side, dict(zip(numbers, systems, strict=True)), groups, fields))
        else:
            inputs += _file_inputs(source, [role for role, _ in requests], numbers, topics, reading)
    return inputs


def _file_inputs(
    path: str, roles: list[Role], numbers: list[int], topics: Mapping[str, str], reading: Reading
) -> Iterator[_Input]:
    """Annotations give other texts as summaries than as references, so a folder may give two."""
    lines = None if os.path.isdir(path) else read_lines(path, reading)
    if numbers:
        side, columns, presplit = lines or read_folder(path, reading, True, topics)
        yield _Input(side, {number: {"": columns[0]} for number in numbers}, {}, {}, presplit)
    if others := [role for role in roles if role != "hyp"]:
        side, columns, presplit = lines or read_folder(path, reading, False, topics)
        groups: dict[Role, list[Column]] = {role: columns * others.count(role) for role in others}
        yield _Input(side, {}, groups, {}, presplit)


def _joined(inputs: Sequence[_Input], summaries: Sequence[Place], reading: Reading) -> Corpus:
    sides = [one.side for one in inputs]
    check_stated_columns([side.table for side in sides], reading.id)
    for side in sides:
        if side.size == len(side.blank) and (side.table or not side.size):
            raise RougekitError(f"{side.origin} holds no example; check the path")
    are_lone_lines = all(side.size == 1 and not (side.keys or side.is_stated) for side in sides)
    if are_lone_lines and 2 < len(summaries) <= len(sides) / 2:
        raise RougekitError(
            f"these would be {len(summaries):,} systems on one example. If each file is one"
            " example's text, give their folders instead; if there is one example, add --id none"
        )
    joined = join(sides, reading.shared_only)
    if not joined.ids:
        raise RougekitError(f"{sides[0].origin} holds no example; check the path")
    names, systems = system_names(summaries), {}
    groups: dict[Role, list[Column]] = {"ref": [], "source": []}
    paired = list(zip(inputs, joined.rows, strict=True))
    for one, rows in paired:
        for role, columns in one.groups.items():
            groups[role] += [rows_of(column, rows) for column in columns]
    for number, place in enumerate(summaries):
        one, rows = next(pair for pair in paired if number in pair[0].systems)
        for key, column in one.systems[number].items():
            is_unnamed = not (place.name or is_path(place.source) or place.column)
            name = key or (StandIn(names[number]) if is_unnamed else names[number])
            if name in systems:
                raise two_systems(name, one.side.origin)
            systems[name] = rows_of(column, rows)
    check_group_size(max(map(len, groups.values())))
    corpus = Corpus(
        joined.ids,
        systems,
        groups["ref"],
        groups["source"],
        presplit=all(one.presplit for one in inputs),
        tokenized=reading.lists == "tokens",
        fields=OtherColumns([(one.fields, rows) for one, rows in paired]),
    )
    return _complete(corpus, inputs, joined.rows, joined.how, reading)


def _complete(
    corpus: Corpus, inputs: Sequence[_Input], rows: list[Sequence[int]], how: str, reading: Reading
) -> Corpus:
    """Only the examples that have all their parts, with a note on the others."""
    left_out: dict[str, set[int]] = {}
    everything = range(len(corpus.ids))
    for role, columns in (("ref", corpus.references), ("source", corpus.sources)):
        givers = [at for at, one in enumerate(inputs) if role in one.groups]
        if not givers:
            continue
        bare = set.intersection(*map(absent_rows, columns)) if columns else set(everything)
        rowless = {at for at in bare if all(rows[one][at] == LACKING for one in givers)}
        left_out[NOUNS[role]] = rowless
        if empty := sorted(bare - rowless):
            names = some_of([corpus.ids[at] for at in empty])
            raise RougekitError(
                f"{inputs[givers[0]].side.origin}: example {names} has no {NOUNS[role]}; add one,"
                " or remove the row"
            )
    dropped: set[int] = set().union(*left_out.values())
    gaps = [absent_rows(column) - dropped for column in corpus.systems.values()]
    if gaps and reading.missing != "zero":
        left_out["summary"] = set.intersection(*gaps)
        for name, absent in zip(corpus.systems, gaps, strict=True):
            if not reading.missing and (own := sorted(absent - left_out["summary"])):
                examples = some_of([corpus.ids[at] for at in own])
                warn(f"{name} has no summary for example {examples}, so its mean leaves that out")
        dropped |= left_out["summary"]
    if len(dropped) == len(everything):
        raise RougekitError("no example has both a summary and the texts to score it against")
    note = matching_note(how, {f"no {noun}": len(found) for noun, found in left_out.items()})
    kept = [at for at in everything if at not in dropped] if dropped else everything
    corpus = corpus.at(kept)._replace(matching=note)
    return with_empty_summaries(corpus) if reading.missing == "zero" else corpus


def with_empty_summaries(corpus: Corpus) -> Corpus:
    """With an empty summary for each one that is missing."""
    systems, count = dict(corpus.systems), 0
    for name, column in corpus.systems.items():
        if absent := absent_rows(column):
            rows = [LACKING if row in absent else row for row in range(len(column))]
            systems[name], count = rows_of(column, rows, lacking=""), count + len(absent)
    note = f"{corpus.matching} Missing summaries, scored as empty: {count:,}.".strip()
    return corpus._replace(systems=systems, matching=note) if count else corpus


def _read_config(path: str, reading: Reading) -> Corpus:
    from rougekit.io.rouge_config import checked_format, read_list, read_xml
    from rougekit.io.rouge_summaries import SummaryFiles

    if reading.list_format is None:
        evaluations = read_xml(path)
    else:
        evaluations = read_list(path, checked_format(reading.list_format), base_name(path))
    if any(evaluation.format == "SIMPLE" for evaluation in evaluations):
        raise RougekitError(f"{path} names Basic Elements, not texts; score them with rougekit -3")

    def as_utf8(data: bytes, summary: str) -> bytes:
        text = "".join(decoded([data], summary, reading.encoding))
        return text.replace("\r\n", "\n").replace("\r", "\n").encode("utf-8", "replace")

    peers = sorted({peer for evaluation in evaluations for peer in evaluation.peers})
    if not peers:
        raise RougekitError(f"{path} names no peer; add <P ID=…> elements in <PEERS>")
    return SummaryFiles(shown(path), as_utf8, whole_sentences=True).corpus(evaluations, peers)
