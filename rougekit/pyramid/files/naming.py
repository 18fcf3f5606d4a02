"""Works out each file's system and topic.

Real file names follow no one rule, so the content decides: files with the same references have
one topic, and a system has one summary for a topic, however many people annotated it.
"""

import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from rougekit.errors import RougekitError, warn
from rougekit.files import base_name
from rougekit.pyramid.files.listing import Listed
from rougekit.pyramid.files.near_copies import SAME_REFERENCES, SAME_SUMMARY, kinds_of
from rougekit.pyramid.files.reading import Document
from rougekit.pyramid.types import Annotation, Pyramid

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Names = list[tuple[str, str]]
"""Each file's system and topic"""

# Layouts are patterns for the end of a path, less the extension.
# DUC 2006 puts the annotator first.
_DUC = r"(?:[^/.]+\.)?(?P<topic>D[0-9]+[^/.]*)\.M\.[0-9]+\.[^/.]+\.(?P<system>[^/.]+)[^/]*"
_DUC_PYRAMID = r"(?:[^/.]+\.)?(?P<topic>D[0-9]{3,4}(?:-[A-Z])?)(?P<system>)(?:[-_.][^/]*)?"
_LAYOUTS = (
    r"(?P<topic>[^/]+)/(?P<system>[^/]+)/[^/]+",
    r"(?P<system>[^/]+)/(?P<topic>[^/]+)/[^/]+",
    r"(?P<system>[^/]+)/[^/]+/(?P<topic>[^/]+)",
    r"(?P<topic>[^/.]+)\.(?P<system>[^/]+)",
    r"(?P<topic>[^/]+)/(?P<system>[^/]+)",
    r"(?P<system>[^/]+)\.(?P<topic>[^/.]+)",
    r"(?P<topic>[^/_]+)_(?P<system>[^/]+)",
    r"(?P<system>[^/]+)_(?P<topic>[^/_]+)",
    r"(?P<topic>[^/-]+)-(?P<system>[^/]+)",
    r"(?P<system>[^/]+)-(?P<topic>[^/-]+)",
)
_REMEDY = "say which is which with --name-pattern or --manifest"


def name_annotations(files: Sequence[Listed], annotations: Sequence[Annotation]) -> Names:
    names, doubt = _name_annotations(files, annotations)
    if doubt:
        warn(doubt)
    return names


def name_topics(files: Sequence[Listed], documents: Sequence[Document]) -> list[str]:
    """The topic of each .pyr or .pan file. Give all the files that are to be matched at once.

    An annotation has the topic that `name_annotations` gives it, and a pyramid that of the
    annotations with its references.
    """
    kinds = _topic_kinds(document.pyramid for document in documents)
    annotated = {at: found for at, (_, found, _) in enumerate(documents) if found is not None}
    topics: dict[int, str] = {}
    if annotated:
        with suppress(RougekitError):  # the topics may be plain even where the systems are not
            names, _ = _name_annotations([files[at] for at in annotated], [*annotated.values()])
            topics = {at: topic for at, (_, topic) in zip(annotated, names, strict=True)}
    named_kinds = _grouped((kinds[at] for at in topics), topics.values())
    only_topic = {kind: group[0] for kind, group in named_kinds.items() if len(set(group)) == 1}
    for at, file in enumerate(files):
        if at not in topics and kinds[at] in only_topic:
            topics[at] = file.topic or only_topic[kinds[at]]
    if rest := [at for at in range(len(files)) if at not in topics]:
        own = _name_pyramids([files[at] for at in rest], [kinds[at] for at in rest])
        topics.update(zip(rest, own, strict=True))
    return [topics[at] for at in range(len(files))]


def _name_annotations(
    files: Sequence[Listed], annotations: Sequence[Annotation]
) -> tuple[Names, str | None]:
    """The names, and what is doubtful about them."""
    kinds = _topic_kinds(annotation.pyramid for annotation in annotations)
    summaries = [annotation.text for annotation in annotations]
    systems = [file.system or _folder(file.path) for file in files]
    topics = _topics(files, kinds)
    by_folder = list(zip(systems, topics, strict=True))
    clashes = _clashes(by_folder, summaries)
    candidates: Iterable[tuple[Names, str | None]]
    if any(file.topic for file in files):
        candidates = [(by_folder, None)]
    elif _folders_fit(by_folder, kinds, clashes) and not _laid_out(files, _DUC):
        candidates = []  # the folders are the systems, and a file has gone astray
    else:
        candidates = _candidates(files, by_folder, kinds)
    for names, doubt in candidates:
        if not _clashes(names, summaries):
            if names is by_folder and len(set(systems)) == 1 and len(set(names)) < len(names):
                doubt = _doubt_on_merging(files, systems[0])
            return names, doubt
    for first, second in clashes:
        system, topic = by_folder[first]
        raise RougekitError(
            f"{files[first].path} and {files[second].path} hold different summaries, but both seem"
            f" to be system {system!r} on topic {topic!r}; {_REMEDY}"
        )
    raise RougekitError(f"the names of the files do not tell their topics apart; {_REMEDY}")


def _name_pyramids(files: Sequence[Listed], kinds: list[int]) -> list[str]:
    topics = _topics(files, kinds)
    if any(file.topic for file in files):
        return topics
    duc = [topic for _, topic in _laid_out(files, _DUC_PYRAMID) or ()]
    if duc and len(set(zip(duc, kinds, strict=True))) == len(set(duc)):
        return duc
    if _one_to_one(topics, kinds):
        return topics
    folders = [_folder(file.path) for file in files]
    return folders if _one_to_one(folders, kinds) else [file.path for file in files]


def _doubt_on_merging(files: Sequence[Listed], system: str) -> str | None:
    """In a lone folder, these could also be two systems that wrote much the same."""
    if any(file.system for file in files):
        return None
    return (
        f"files with much the same summary count as annotations of one system, {system!r};"
        f" if they are not, {_REMEDY}"
    )


def _folders_fit(by_folder: Names, kinds: list[int], clashes: list[tuple[int, int]]) -> bool:
    """Whether a folder for each system explains all files but a few."""
    is_few = 0 < 3 * len(clashes) < len(set(by_folder))
    return is_few and _one_to_one((topic for _, topic in by_folder), kinds)


def _candidates(
    files: Sequence[Listed], by_folder: Names, kinds: list[int]
) -> Iterator[tuple[Names, str | None]]:
    """The layouts in which the topics agree with the references, likeliest first, with doubts."""
    if duc := _laid_out(files, _DUC):
        yield duc, None
    if _one_to_one((topic for _, topic in by_folder), kinds):
        yield by_folder, None
    laid_out = filter(None, (_laid_out(files, layout) for layout in _LAYOUTS))
    fitting = [names for names in laid_out if _one_to_one((topic for _, topic in names), kinds)]
    for names in sorted(fitting, key=lambda names: len({system for system, _ in names})):
        yield names, None
    # One pyramid may serve several topics, if each system's folder holds the same file names.
    names = [
        (system, base_name(file.path)) for (system, _), file in zip(by_folder, files, strict=True)
    ]
    holders = _grouped((topic for _, topic in names), (system for system, _ in names))
    is_grid = all(len(set(systems)) > 1 for systems in holders.values())
    if is_grid and len(set(zip((topic for _, topic in names), kinds, strict=True))) == len(holders):
        yield names, "some topics have the same references; each folder is taken as a system"


def _laid_out(files: Sequence[Listed], layout: str) -> Names | None:
    names, levels = [], layout.replace("[^/", "").count("/") + 1
    for file in files:
        path = os.path.abspath(file.path)
        end = [_folder(os.path.dirname(path)), _folder(path), base_name(path)]
        match = re.fullmatch(layout, "/".join(end[-levels:]))
        if match is None:
            return None
        names.append((file.system or match["system"], match["topic"]))
    return names


def _topics(files: Sequence[Listed], kinds: list[int]) -> list[str]:
    """A file with no stated topic takes that of the others with its references."""
    groups = _grouped(kinds, files)
    names = {kind: _topic_name(group, "_- ") for kind, group in groups.items()}
    if len(set(names.values())) < len(names):  # what looked like an extension tells them apart
        names = {kind: _topic_name(group, "_- .") for kind, group in groups.items()}
    if any(file.topic for file in files):
        for group in groups.values():
            stated = {file.topic for file in group}
            if None in stated and len(stated) != 2:
                path = next(file.path for file in group if not file.topic)
                raise RougekitError(f"{path} does not fit --name-pattern; widen the pattern")
    return [file.topic or names[kind] for file, kind in zip(files, kinds, strict=True)]


def _topic_name(group: list[Listed], separators: str) -> str:
    """The longest beginning, in whole words, that most of the files' names have."""
    for file in group:
        if file.topic:
            return file.topic
    stems = [base_name(file.path) for file in group]
    if "." not in separators:
        stems = [stem.partition(".")[0] or stem for stem in stems]
    counts = Counter(
        stem[: word.end()]
        for stem in stems
        for word in re.finditer(f"[^{re.escape(separators)}]+", stem)
    )
    common = [name for name, count in counts.items() if 2 * count > len(stems)]
    return max(common, key=len, default=stems[0])


def _topic_kinds(pyramids: Iterable[Pyramid]) -> list[int]:
    texts = (pyramid.text or " ".join(unit.label for unit in pyramid.units) for pyramid in pyramids)
    return kinds_of(texts, SAME_REFERENCES)


def _one_to_one(topics: Iterable[str], kinds: list[int]) -> bool:
    pairs = set(zip(topics, kinds, strict=True))
    return len(pairs) == len(set(kinds)) == len({topic for topic, _ in pairs})


def _clashes(names: Names, summaries: Sequence[str]) -> list[tuple[int, int]]:
    """Two files, for each system and topic that has different summaries."""
    clashes = []
    for group in _grouped(names, range(len(names))).values():
        texts = [summaries[at] for at in group]
        if len(set(texts)) > 1 and 1 in (kinds := kinds_of(texts, SAME_SUMMARY)):
            clashes.append((group[0], group[kinds.index(1)]))
    return clashes


def _grouped(keys: Iterable[Key], values: Iterable[Value]) -> dict[Key, list[Value]]:
    groups: dict[Key, list[Value]] = {}
    for key, value in zip(keys, values, strict=True):
        groups.setdefault(key, []).append(value)
    return groups


def _folder(path: str) -> str:
    return os.path.basename(os.path.dirname(os.path.abspath(path))) or "system"
