"""DUCView's files hold all references as one text. This finds each, and its contributors."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.pyramid.types import Contributor, Part, Pyramid, Reference, Span, Unit

if TYPE_CHECKING:
    from regex import Pattern

# DUC's name between two lines of hyphens, and DUCView's name in angle brackets.
_USUAL_HEADER = re.compile(
    r"^ *+-{3,}+\s*+(?:D[0-9]++[\w-]*+\.M\.[\w.]++|<[^<>\n]++>)\s*+-{3,}+ *+$", re.MULTILINE
)
_SEPARATOR = re.compile(r"^[^\S\n]*+/{5,}+[^\S\n]*+$", re.MULTILINE)  # DBS-eval's
NEARBY = 1_000  # characters around a wrong offset in which its label is looked for


def assemble(units: Sequence[Unit], text: str, header_pattern: str | None, place: str) -> Pyramid:
    """The pyramid of these units, with each contributor given to its reference."""
    starts = _starts(
        [contributor for unit in units for contributor in unit.contributors], text, place
    )
    first_used = min((start for start in starts if start >= 0), default=len(text))
    references = _find_references(text, header_pattern, first_used, place)
    if not references and any(len(unit.contributors) > 1 for unit in units):
        return Pyramid(numbered(units), text, (), header_pattern)
    references = references or (Reference("1", 0, len(text)),)
    ends = [reference.end + 1 for reference in references[:-1]]
    owners = (bisect_right(ends, start) for start in starts)
    placed = tuple(
        Unit(
            uid,
            label,
            tuple([_owned(contributor, next(owners)) for contributor in contributors]),
            comment,
        )
        for uid, label, contributors, comment in units
    )
    return Pyramid(placed, text, references, header_pattern)


def numbered(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """As if each of a unit's contributors came from another reference."""
    return tuple(
        unit._replace(
            contributors=tuple(
                _owned(contributor, at) for at, contributor in enumerate(unit.contributors)
            )
        )
        for unit in units
    )


def _owned(contributor: Contributor, reference: int) -> Contributor:
    return Contributor(contributor.label, contributor.parts, reference, contributor.comment)


def _starts(contributors: Sequence[Contributor], text: str, place: str) -> list[int]:
    """Where each really starts: at its offset, or else where its label is. -1 if unknown."""
    parts = [
        contributor.parts[0] if contributor.parts else Part(contributor.label, -1, -1)
        for contributor in contributors
    ]
    lost = sum(not 0 <= part.start < len(text) for part in parts)
    if lost * len(text) > limits.LABEL_SEARCH_CHARACTERS:
        raise RougekitError(
            f"{place}: {lost:,} contributors have no offset inside the text, which is too many to"
            " look for; mend the offsets"
        )
    return [_start(part, text) for part in parts]


def _start(part: Part, text: str) -> int:
    label, start, _ = part
    if not 0 <= start < len(text):
        return text.find(label) if start < len(text) else text.rfind(label)
    if part.lies_in(text):
        return start
    before = text.rfind(label, max(start - NEARBY, 0), start + len(label))
    after = text.find(label, start, start + NEARBY + len(label))
    found = [at for at in (before, after) if at >= 0]
    return min(found, key=lambda at: abs(at - start), default=start)


def _find_references(
    text: str, header_pattern: str | None, first_used: int, place: str
) -> tuple[Reference, ...]:
    """Each begins at a header, or they lie between separators. Nothing, if there is neither."""
    marks = _matches(header_pattern, text, place) if header_pattern else []
    marks = marks or [match.span() for match in _USUAL_HEADER.finditer(text)]
    marks = marks or [match.span() for match in _SEPARATOR.finditer(text)]
    separated = all(_SEPARATOR.fullmatch(text[start:end].strip()) for start, end in marks)
    # What precedes the first header is no reference, unless a contributor comes from it.
    if marks and (separated or first_used < marks[0][0]):
        marks.insert(0, (0, 0))
    if len(marks) > limits.REFERENCES:
        raise RougekitError(
            f"{place} seems to hold {len(marks):,} references, and the limit is"
            f" {limits.REFERENCES:,}; mend the pattern of their headers"
        )
    ends = [*(start for start, _ in marks[1:]), len(text)]
    references: list[Reference] = []
    for (header, start), end in zip(marks, ends, strict=False):
        body = text[start:end]
        if body.strip() or not separated:
            name = text[header:start].strip("-<>/ \t\n") or str(len(references) + 1)
            start += len(body) - len(body.lstrip("\n"))
            references.append(Reference(name, start, start + len(body.strip("\n"))))
    return tuple(references)


def _matches(pattern: str, text: str, place: str) -> list[Span]:
    try:
        found = _compiled(pattern).finditer(text, timeout=limits.HEADER_PATTERN_SECONDS)
        return [match.span() for match in found if match[0].strip()]
    except (ValueError, TimeoutError) as error:
        raise RougekitError(
            f"{place}: cannot use the header pattern {pattern[:60]!r}: {error}; mend"
            " startDocumentRegEx, or give --header-pattern"
        ) from None


@lru_cache(maxsize=16)
def _compiled(pattern: str) -> "Pattern[str]":
    import regex  # unlike re, it reads Java's \p{Alpha}, and can give up on a slow pattern

    # Compiling unrolls counted repeats, and they may be nested.
    repeats = math.prod(int(count[:9]) or 1 for count in re.findall(r"\{\s*([0-9]+)", pattern))
    if len(pattern) > limits.HEADER_PATTERN_LENGTH or repeats > limits.HEADER_PATTERN_REPEATS:
        raise ValueError("it is too large")
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(error) from None
