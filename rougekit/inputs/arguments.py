"""The corpus that a Python caller means: one that was read, files, a frame, or lists of texts."""

from collections.abc import Iterable, Mapping
from typing import Any

from rougekit.corpus import Corpus, as_list, corpus_of
from rougekit.errors import RougekitError
from rougekit.files import note_inputs
from rougekit.inputs.cells import CellReader, is_chat
from rougekit.inputs.corpora import read, with_empty_summaries
from rougekit.io.formats import Reading

PLACES = ("hyp", "ref", "source", "input", "config")
LISTS = ("hypotheses", "references", "sources", "ids")
_OF_UNITS = ("units", "weights", "labels", "pyramids")
PYRAMID_INPUTS = (*_OF_UNITS, "pan", "manifest", "name_pattern", "sentence_ratings")


def take_texts(options: dict[str, Any], **lists: Any) -> dict[str, Any]:
    """Remove the keywords that give texts from a caller's options."""
    return {name: options.pop(name, None) for name in (*PLACES, *LISTS)} | lists


def given_corpus(
    data: Any,
    texts: dict[str, Any],
    reading: Reading,
    needs: str | Iterable[str] | None = "ref",
    with_systems: bool | None = True,
) -> Corpus | None:
    """None if there are no `texts`. `needs` and `with_systems` are those of `read`."""
    places: dict[str, Any] = {name: value for name in PLACES if is_given(value := texts.get(name))}
    lists = {name: value for name in LISTS if (value := texts.get(name)) is not None}
    if lists and (places or data is not None):
        raise RougekitError(
            "give the texts in one way: as a corpus or a table, or as lists with hypotheses="
        )
    if lists:
        return _of_lists(lists, reading, with_systems)
    if isinstance(data, Corpus) and not places:
        note_inputs(data.paths)
        return data
    if isinstance(data, Corpus) or (
        isinstance(data, list | tuple) and not any(isinstance(row, dict) for row in data)
    ):
        raise RougekitError("give a corpus from rougekit.read(), or texts by name: hypotheses=")
    if data is not None:
        places["input"] = data
    return (
        read(**places, needs=needs, with_systems=with_systems, **reading._asdict())
        if places
        else None
    )


def required(corpus: Corpus | None) -> Corpus:
    if corpus is None:
        raise RougekitError(
            "there is nothing to score; give --hyp FILE or --input TABLE, or in Python hypotheses="
        )
    return corpus


def with_pyramid_inputs(
    corpus: Corpus | None, reading: Reading, header_pattern: str | None = None, **given: Any
) -> Any:
    """The corpus with any of the PYRAMID_INPUTS. People's annotations or labels can make one."""
    given = {name: value for name, value in given.items() if is_given(value)}
    if corpus is not None and "sentence_ratings" in given:
        from rougekit.inputs.sentence_ratings import with_sentence_ratings

        corpus = with_sentence_ratings(corpus, reading, given["sentence_ratings"])
    if given.keys() & {"pan", "manifest"}:
        from rougekit.inputs.annotations import with_annotations  # lxml is slow to import

        naming = {"manifest": given.get("manifest"), "header_pattern": header_pattern}
        # One part of a file's name is the ID, in a folder of texts as in one of annotations.
        naming["name_pattern"] = given.get("name_pattern", reading.id_pattern)
        corpus = with_annotations(corpus, reading, given.get("pan", ()), **naming)
    if given.keys() & _OF_UNITS and (corpus or "labels" in given):
        from rougekit.inputs.units import with_pyramids, with_units

        if corpus is not None and "pyramids" in given:
            return with_pyramids(corpus, reading, given["pyramids"])
        return with_units(corpus, reading, *map(given.get, ("units", "weights", "labels")))
    return corpus


def is_given(value: Any) -> bool:
    return value is not None and not (isinstance(value, tuple | list) and not value)


def _of_lists(lists: dict[str, Any], reading: Reading, with_systems: bool | None) -> Corpus:
    given = lists.get("hypotheses", None if with_systems else {})
    if given is None:
        raise RougekitError("hypotheses= is missing")
    _check_indices([*(given.values() if isinstance(given, Mapping) else [given]), *lists.values()])
    cells = CellReader(reading.lists or "references")

    def summary(value: Any, place: str) -> Any:
        if isinstance(value, list | tuple) and not (reading.lists or is_chat(list(value))):
            raise RougekitError(
                f"{place} is a list; pass a string, or say what it holds: lists='sentences' or"
                " lists='tokens'"
            )
        texts = cells.texts(value, "hyp", "hypotheses", place) if _is_structured(value) else [value]
        if not (texts or reading.missing):
            raise RougekitError(
                f"{place} is {value!r:.40}, as when a generation has failed; pass a string, or"
                " missing='zero' to score it as empty, or missing='skip' to leave it out"
            )
        return texts[0] if texts else None

    def summaries(values: Any) -> list[Any]:
        texts = as_list(values, "hypotheses")
        if set(map(type, texts)) <= {str}:
            return texts
        return [summary(_plain(text), f"hypotheses[{at}]") for at, text in enumerate(texts)]

    def groups(name: str, role: str) -> list[Any] | None:
        entries = as_list(lists[name], name) if name in lists else None
        if entries is None or set(map(type, entries)) <= {str}:
            return entries
        return [
            cells.texts(entry, role, name, f"{name}[{at}]") if _is_structured(entry) else entry
            for at, entry in enumerate(map(_plain, entries))
        ]

    named = (
        {name: summaries(texts) for name, texts in given.items()}
        if isinstance(given, Mapping)
        else summaries(given)
    )
    corpus = corpus_of(
        named,
        groups("references", "ref"),
        groups("sources", "source"),
        lists.get("ids"),
        bool(with_systems),
    )
    corpus = corpus._replace(
        tokenized=reading.lists == "tokens", sources_presplit=cells.has_source_sentences
    )
    return with_empty_summaries(corpus) if reading.missing == "zero" else corpus


def _plain(value: Any) -> Any:
    """Arrays, tensors and tuples as lists."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _is_structured(value: Any) -> bool:
    return (
        isinstance(value, list | dict | None) or type(value).__name__ == "NAType" or value != value
    )


def _check_indices(columns: list[Any]) -> None:
    """Lists go by position, but pandas columns bring an index that may speak against that."""
    indices = [list(map(str, column.index)) for column in columns if hasattr(type(column), "iloc")]
    for index in indices[1:]:
        if index != indices[0] and sorted(index) == sorted(indices[0]):
            raise RougekitError(
                "the pandas columns have the same index in different orders; align them, as with"
                " references.loc[hypotheses.index], or pass lists if their order is right"
            )
