"""Reads DUCView's .pyr and .pan files, and PyrEval's two kinds of .pyr."""

import re
from hashlib import sha256
from typing import NamedTuple

from lxml import etree

from rougekit import limits
from rougekit.by_file import ByFile
from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import FilePath, byte_chunks, shown
from rougekit.io.xml import Element, parse_xml
from rougekit.pyramid.files.reference_spans import assemble, numbered
from rougekit.pyramid.files.repairs import repaired
from rougekit.pyramid.types import Annotation, Contributor, Part, Pyramid, Unit

UNMATCHED_UID = 0
_PYREVAL_ROW = re.compile(r"\s*+SCU *\t *([0-9]{1,9}) *\t *[0-9]+ *\t(.*)", re.IGNORECASE)


def read_pyramid(
    path: FilePath, encoding: ByFile = None, header_pattern: str | None = None
) -> Pyramid:
    """Any kind of .pyr file, or the pyramid inside a .pan file.

    `header_pattern` replaces the file's own pattern for the header of each reference.
    """
    return Reader(encoding, header_pattern).read(path).pyramid


def read_annotation(
    path: FilePath, encoding: ByFile = None, header_pattern: str | None = None
) -> Annotation:
    """A .pan file, with the pyramid that it holds."""
    return Reader(encoding, header_pattern).annotation(path)


class Document(NamedTuple):
    pyramid: Pyramid
    annotation: Annotation | None
    repairs: list[str]


class Reader:
    """Each .pan file of a topic repeats its pyramid; one reader builds that only once."""

    def __init__(self, encoding: ByFile = None, header_pattern: str | None = None) -> None:
        self._encoding = encoding
        self._header_pattern = header_pattern
        self._pyramids: dict[bytes, Pyramid] = {}

    def annotation(self, path: FilePath) -> Annotation:
        annotation = self.read(path).annotation
        if annotation is None:
            raise RougekitError(
                f"{shown(path)} is a pyramid with no annotated summary; give .pan files, or match"
                " summaries to it with rougekit pyramid auto"
            )
        return annotation

    def read(self, path: FilePath) -> Document:
        """What the file holds, whatever its name."""
        name, content = shown(path), b"".join(byte_chunks(path, limits.PYRAMID_BYTES))
        data, repairs = repaired(content, path, self._encoding)
        if not re.match(rb"\s*<", data):
            return Document(_pyreval_table(data.decode(), name), None, repairs)
        root = parse_xml(data, name)
        if root.tag == "Pyramid":
            return Document(Pyramid(numbered(_units(root, name))), None, repairs)
        if root.tag == "pyramid":
            return Document(self._pyramid(root, name), None, repairs)
        if root.tag != "peerAnnotation":
            raise RougekitError(
                f"{name} holds <{root.tag}>, not <pyramid> or <peerAnnotation>; check the path"
            )
        pyramid = self._pyramid(_child(root, "pyramid", name), name)
        annotation = _annotation(_child(root, "annotation", name), pyramid, name)
        return Document(pyramid, annotation, repairs)

    def _pyramid(self, element: Element, name: str) -> Pyramid:
        key = sha256(etree.tostring(element, encoding="utf-8")).digest()
        if key not in self._pyramids:
            pattern = self._header_pattern or element.findtext("startDocumentRegEx") or None
            units, text = _units(element, name), _text(element, name)
            self._pyramids[key] = assemble(units, text, pattern, name)
        return self._pyramids[key]


def _child(parent: Element, tag: str, name: str) -> Element:
    children = parent.findall(tag)
    if len(children) != 1:
        raise RougekitError(
            f"{name}, line {parent.sourceline}: <{parent.tag}> needs one <{tag}>, and has"
            f" {len(children)}; save the file again from DUCView"
        )
    return children[0]


def _children(parent: Element, tag: str, name: str, others: tuple[str, ...] = ()) -> list[Element]:
    """To skip an element that is misspelt would change the scores."""
    for child in parent:
        if child.tag != tag and child.tag not in others:
            raise RougekitError(
                f"{name}, line {child.sourceline}: <{child.tag}> stands where <{tag}> belongs;"
                " mend or remove it"
            )
    return list(parent.iterchildren(tag))


def _text(parent: Element, name: str) -> str:
    return "\n".join([line.text or "" for line in _child(parent, "text", name).iter("line")])


def _uid(element: Element, name: str) -> int:
    try:
        return int(element.get("uid", ""))
    except ValueError:
        raise RougekitError(
            f"{name}, line {element.sourceline}: <{element.tag}> needs a whole number as its uid;"
            " give it one"
        ) from None


def _part(element: Element) -> Part:
    get = element.get
    try:
        return Part(get("label", ""), int(get("start", "")), int(get("end", "")))
    except ValueError:
        return Part(get("label", ""), -1, -1)


def _contributors(unit: Element, name: str) -> tuple[Contributor, ...]:
    return tuple(
        Contributor(element.get("label", ""), tuple(map(_part, element)), 0, element.get("comment"))
        for element in _children(unit, "contributor", name)
    )


def _units(parent: Element, name: str) -> list[Unit]:
    units: dict[int, Unit] = {}
    for element in _children(parent, "scu", name, ("startDocumentRegEx", "text")):
        uid = _uid(element, name)
        if uid in units:
            raise RougekitError(
                f"{name}, line {element.sourceline}: a second unit has the uid {uid}; renumber it"
            )
        contributors = _contributors(element, name)
        label = element.get("label", contributors[0].label if contributors else "")
        units[uid] = Unit(uid, label, contributors, element.get("comment"))
    return list(units.values())


def _annotation(element: Element, pyramid: Pyramid, name: str) -> Annotation:
    found: dict[int, list[Contributor]] = {}
    comments = []
    for unit in _children(element, "peerscu", name, ("text", "score")):
        if len(unit):
            found.setdefault(_uid(unit, name), []).extend(_contributors(unit, name))
        if (comment := unit.get("comment")) is not None:
            comments.append((_uid(unit, name), comment))
    known = {unit.uid for unit in pyramid.units} - {UNMATCHED_UID}
    if unknown := [str(uid) for uid in found if uid not in known and uid != UNMATCHED_UID]:
        warn(f"{name}: its pyramid has no unit {some_of(unknown)}; such a match counts as none")
    matches = {uid: tuple(group) for uid, group in found.items() if uid in known}
    unmatched = tuple(
        contributor for uid, group in found.items() if uid not in known for contributor in group
    )
    return Annotation(pyramid, _text(element, name), matches, unmatched, tuple(comments))


def _pyreval_table(text: str, name: str) -> Pyramid:
    """A line for each contributor: the word SCU, the unit's number, its weight and the text."""
    groups: dict[int, list[Contributor]] = {}
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if row := _PYREVAL_ROW.fullmatch(line):
            groups.setdefault(int(row[1]), []).append(Contributor(row[2].strip()))
        elif line.strip():
            raise RougekitError(
                f"{name}, line {number}: neither XML nor PyrEval's SCU, number, weight and text"
                " with tabs between them; give a .pyr or .pan file"
            )
    if not groups:
        raise RougekitError(f"{name} is empty; check the path")
    return Pyramid(
        numbered([Unit(uid, group[0].label, tuple(group)) for uid, group in groups.items()])
    )
