"""Writes .pyr and .pan files that follow DUCView's DTD."""

import re
from collections.abc import Iterable
from itertools import count

from lxml import etree

from rougekit.files import FilePath
from rougekit.io.xml import Element
from rougekit.pyramid.files.reading import UNMATCHED_UID
from rougekit.pyramid.types import Annotation, Contributor, Part, Pyramid, Span
from rougekit.writing import sealed, write_editable

_LABEL = "label CDATA #REQUIRED"
_COMMENT = "comment CDATA #IMPLIED"
_PYRAMID_DTD = f"""\
 <!ELEMENT pyramid (startDocumentRegEx?,text,scu*)>
 <!ELEMENT startDocumentRegEx (#PCDATA)>
 <!ELEMENT text (line*)>
 <!ELEMENT line (#PCDATA)>
 <!ELEMENT scu (contributor)+>
 <!ATTLIST scu uid CDATA #REQUIRED {_LABEL} {_COMMENT}>
 <!ELEMENT contributor (part)+>
 <!ATTLIST contributor {_LABEL} {_COMMENT}>
 <!ELEMENT part EMPTY>
 <!ATTLIST part {_LABEL} start CDATA #REQUIRED end CDATA #REQUIRED>
"""
_ANNOTATION_DTD = f"""\
 <!ELEMENT peerAnnotation (pyramid,annotation)>
 <!ELEMENT annotation (text,peerscu+)>
 <!ELEMENT peerscu (contributor)*>
 <!ATTLIST peerscu uid CDATA #REQUIRED {_LABEL} {_COMMENT}>
{_PYRAMID_DTD}"""
_UNMATCHED_LABEL = "All non-matching SCUs go here"  # DUCView's own words
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_pyramid(pyramid: Pyramid, path: FilePath, force: bool = False) -> None:
    """To a .pyr file, all or nothing. One that a person made or edited is replaced by `force`."""
    write_editable([(path, pyramid_xml(pyramid))], force)


def write_annotation(annotation: Annotation, path: FilePath, force: bool = False) -> None:
    """To a .pan file, all or nothing. One that a person made or edited is replaced by `force`."""
    write_editable([(path, annotation_xml(annotation))], force)


def pyramid_xml(pyramid: Pyramid) -> list[bytes]:
    return _document(_pyramid(pyramid), _PYRAMID_DTD)


def annotation_xml(annotation: Annotation) -> list[bytes]:
    root = etree.Element("peerAnnotation")
    root.append(_pyramid(annotation.pyramid))
    peer = etree.SubElement(root, "annotation")
    _add_text(peer, annotation.text)
    comments, uids = dict(annotation.comments), _file_uids(annotation.pyramid)
    for unit in annotation.pyramid.units:
        if unit.contributors:
            label = f"({len(unit.contributors)}) {unit.label}"
            element = _add(peer, "peerscu", label, comments.get(unit.uid), uids[unit.uid])
            _add_contributors(element, annotation.matches.get(unit.uid, ()), annotation.text)
    rest = _add(peer, "peerscu", _UNMATCHED_LABEL, comments.get(UNMATCHED_UID), UNMATCHED_UID)
    _add_contributors(rest, annotation.unmatched, annotation.text)
    return _document(root, _ANNOTATION_DTD)


def _document(root: Element, dtd: str) -> list[bytes]:
    etree.indent(root, " ")
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE {root.tag} [\n{dtd}]>\n'
    return [sealed(head + etree.tostring(root, encoding="unicode") + "\n")]


def _file_uids(pyramid: Pyramid) -> dict[int, int]:
    """PyrEval counts from 0, which DUCView keeps for what matches nothing."""
    uids = {unit.uid: unit.uid for unit in pyramid.units}
    return uids | {UNMATCHED_UID: next(uid for uid in count(1) if uid not in uids)}


def _pyramid(pyramid: Pyramid) -> Element:
    if not pyramid.text:
        pyramid = _with_text(pyramid)
    root = etree.Element("pyramid")
    if pyramid.header_pattern:
        etree.SubElement(root, "startDocumentRegEx").text = _legal(pyramid.header_pattern)
    _add_text(root, pyramid.text)
    uids = _file_uids(pyramid)
    for unit in pyramid.units:
        if unit.contributors:  # the DTD allows no empty unit, and it has no weight
            element = _add(root, "scu", unit.label, unit.comment, uids[unit.uid])
            _add_contributors(element, unit.contributors, pyramid.text, pyramid)
    return root


def _with_text(pyramid: Pyramid) -> Pyramid:
    """Make up the references of a pyramid that has no text, with a line for each contributor."""
    lines: dict[int, list[str]] = {}
    ends: dict[int, int] = {}
    spans: list[Span] = []
    for unit in pyramid.units:
        for label, _, reference, _ in unit.contributors:
            start = ends.get(reference, -1) + 1
            ends[reference] = start + len(label)
            lines.setdefault(reference, []).append(label)
            spans.append((start, ends[reference]))
    texts = ["\n".join(lines.get(at, ())) for at in range(max(lines, default=-1) + 1)]
    laid_out, places = Pyramid.of_references(texts), iter(spans)

    def placed(contributor: Contributor) -> Contributor:
        parts = laid_out.contributor(contributor.reference, [next(places)]).parts
        return contributor._replace(parts=parts)

    units = [
        unit._replace(contributors=tuple(map(placed, unit.contributors))) for unit in pyramid.units
    ]
    return laid_out._replace(units=tuple(units))


def _add_text(parent: Element, text: str) -> None:
    element = etree.SubElement(parent, "text")
    for line in _legal(text).split("\n"):
        etree.SubElement(element, "line").text = line


def _add_contributors(
    unit: Element, contributors: Iterable[Contributor], text: str, pyramid: Pyramid | None = None
) -> None:
    for contributor in contributors:
        element = _add(unit, "contributor", contributor.label, contributor.comment)
        for part in contributor.parts or [_only_part(contributor, text, pyramid)]:
            _add(element, "part", part.label).attrib.update(
                {"start": str(part.start), "end": str(part.end)}
            )


def _only_part(contributor: Contributor, text: str, pyramid: Pyramid | None) -> Part:
    """The DTD wants a part. Its offset is all that tells a contributor's reference."""
    first, last = 0, len(text)
    if pyramid and pyramid.references:
        _, first, last = pyramid.references[contributor.reference]
    start = text.find(contributor.label, first, last)
    if start < 0:
        return Part(contributor.label, first, first)
    return Part(contributor.label, start, start + len(contributor.label))


def _add(
    parent: Element, tag: str, label: str, comment: str | None = None, uid: int | None = None
) -> Element:
    values = {"uid": uid, "label": label, "comment": comment}
    given = {name: _legal(str(value)) for name, value in values.items() if value is not None}
    return etree.SubElement(parent, tag, given)


def _legal(text: str) -> str:
    """A space for each character that XML cannot hold, so that offsets stay true."""
    return _NOT_XML.sub(" ", text)
