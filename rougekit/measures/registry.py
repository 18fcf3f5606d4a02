"""Which family a measure's name belongs to. A family is imported only when it is named."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import Field
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from rougekit.errors import RougekitError, nearest
from rougekit.measures.contract import Better, Family

ENTRY_POINTS = "rougekit.measures"
_DIVERGENCES = (
    r"divergence|(js|kl|entropy|redundancy|relevance|likelihood|cosine|jaccard|euclidean|tfidf"
    r"|topic|compression|retention|extractive|novel|sentence|autosummeng|memog)-?[0-9]*(\.[a-z]+)?"
    r"|kl(inputsummary|summaryinput)|(un)?smoothedjsd|cosineallwords|percenttopictokens"
    r"|fractiontopicwords|topicwordoverlap|(unigram|multinomial)prob"
)

# A pattern for its names in lowercase, and where its class is
FAMILIES = {
    r"rouge(?![-_]?we).*": "measures.rouge.family:Rouge",
    _DIVERGENCES: "measures.divergence.family:Divergence",
    r"words|sentences": "measures.length:Length",
    r"chrf(\+\+)?": "measures.chrf:Chrf",
    r"bleu": "measures.bleu:Bleu",
    r"lsa(\.topic|\.terms)?": "measures.extracts.lsa:Lsa",
    r"utility|rankcorr": "measures.extracts.family:SentenceChoice",
    r"pyramid\.auto": "pyramid.auto.family:AutoPyramid",
    r"pyramid\.(precision|f)": "pyramid.auto.precision:ContentPrecision",
    r"faithfulness": "faithfulness.family:Faithfulness",
    r"pyramid\.annotate": "pyramid.built.annotating:AnnotatedPyramid",
    r"pyramid\.manual": "pyramid.manual:ManualPyramid",
    r"pyramid\.lite": "pyramid.manual:LitePyramid",
    r"bert[-_]?score": "measures.model_based.bertscore:BertScore",
    r"mover[-_]?score": "measures.model_based.moverscore:MoverScore",
    r"rouge[-_]?we[-_]?[0-9]*": "measures.model_based.rouge_we:RougeWe",
    r"blanc([-_]?help)?": "measures.model_based.blanc:Blanc",
    r"supert": "measures.model_based.supert:Supert",
    r"shannon": "measures.model_based.shannon:Shannon",
    r"qa[-_]?eval|qags": "measures.model_based.question_answering:QuestionAnswering",
}

_registered: dict[str, type[Family]] = {}


def register(family: type[Family]) -> type[Family]:
    """Make another package's family known by its names."""
    for name in family.names:
        if _built_in(name):
            raise RougekitError(f"rougekit has a measure named {name!r}; give yours another name")
        _registered[name.lower()] = family
    return family


def has_plugins() -> bool:
    return bool(_registered)


def find_family(name: str) -> type[Family] | None:
    if place := _built_in(name):
        return _load(place)
    if name.lower() not in _registered:
        _load_entry_points(name.lower())
    return _registered.get(name.lower())


def family_of(name: str) -> type[Family]:
    family = find_family(name)
    if family is None:
        hint = nearest(name, (name for family in all_families() for name in family.names))
        raise RougekitError(f"there is no measure {name!r}.{hint} `rougekit measures` lists them")
    return family


def all_families() -> Iterator[type[Family]]:
    yield from map(_load, FAMILIES.values())
    _load_entry_points(None)
    yield from dict.fromkeys(_registered.values())


def options_covering(names: Iterable[str]) -> dict[str, Field[Any]]:
    """Declared options, from only as many families as it takes to find these."""
    found, wanted = dict(Family.declared()), set(names)
    families = all_families()
    while wanted - found.keys() and (family := next(families, None)):
        found = family.declared() | found
    return found


def better_by_name(column: str) -> Better:
    """For files that keep only a column's name, after a variant's and with any options."""
    name = re.sub(r"^.*/|\(.*\)", "", column)
    if name.lower().startswith(("rouge", "pyramid.")):  # the usual case needs no import
        return "higher"
    with suppress(RougekitError):
        family = find_family(name) or find_family(name.partition(".")[0])
        if family is not None:
            return family.direction_of(name)
    return "higher"


@lru_cache
def _built_in(name: str) -> str | None:
    return next(
        (FAMILIES[pattern] for pattern in FAMILIES if re.fullmatch(pattern, name.lower())), None
    )


@cache
def _load(place: str) -> type[Family]:
    module, _, name = place.partition(":")
    family: type[Family] = getattr(import_module(f"rougekit.{module}"), name)
    return family


def _load_entry_points(name: str | None) -> None:
    if not _has_entry_points(tuple(sys.path)):
        return
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        if name in (None, entry.name.lower()):
            try:
                loaded = entry.load()
                register(getattr(loaded, "family", loaded))
            except Exception as error:  # whatever another package raises
                raise RougekitError(
                    f"cannot load the measure {entry.name} from {entry.value}: {error}; mend or"
                    " uninstall its package"
                ) from error


@cache
def _has_entry_points(folders: tuple[str, ...]) -> bool:
    """Importing importlib.metadata would add a tenth to the time of a run that needs none."""
    for folder in filter(os.path.isdir, folders):
        for package in (name for name in os.listdir(folder) if name.endswith("-info")):
            with suppress(OSError), open(f"{folder}/{package}/entry_points.txt", "rb") as file:
                if f"[{ENTRY_POINTS}]".encode() in file.read():
                    return True
    return False
