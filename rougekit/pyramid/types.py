"""Pyramids, and summaries annotated against them. A unit is a summary content unit (SCU)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Weighting = Literal["references", "contributors"]
Span = tuple[int, int]


class Part(NamedTuple):
    """A stretch of text. In real files the offsets are often wrong; the label is not."""

    label: str
    start: int
    end: int

    def lies_in(self, text: str) -> bool:
        """Whether the offsets are right. DUCView leaves line breaks out of a label."""
        label, start, end = self
        if start < 0 or end - start > 2 * len(label):
            return False
        return label in (found := text[start:end], found.replace("\n", ""))


class Contributor(NamedTuple):
    """The words with which one text expresses a unit."""

    label: str
    parts: tuple[Part, ...] = ()
    reference: int = 0  # its position among a pyramid's references
    comment: str | None = None

    @classmethod
    def of_spans(cls, text: str, spans: Iterable[Span], reference: int = 0) -> "Contributor":
        parts = tuple(Part(text[start:end].replace("\n", ""), start, end) for start, end in spans)
        return cls("...".join(part.label for part in parts), parts, reference)


class Unit(NamedTuple):
    uid: int
    label: str
    contributors: tuple[Contributor, ...]
    comment: str | None = None

    def weight(self, weighting: Weighting = "references") -> int:
        if weighting == "contributors":
            return len(self.contributors)
        return len({contributor.reference for contributor in self.contributors})


class Reference(NamedTuple):
    """Where one reference lies in a pyramid's text, less its header."""

    name: str
    start: int
    end: int


class Pyramid(NamedTuple):
    """`text` holds all references, and the contributors' parts index it.

    Where a file does not tell its references apart, `references` is empty and the contributors of
    each unit are numbered from 0, as if each came from another reference.
    """

    units: tuple[Unit, ...]
    text: str = ""
    references: tuple[Reference, ...] = ()
    header_pattern: str | None = None  # DUCView's startDocumentRegEx

    @classmethod
    def of_references(cls, texts: Sequence[str], names: Sequence[str] = ()) -> "Pyramid":
        """With no units yet: make them with `contributor`, and add them with `_replace`."""
        longest_rule = max(map(len, re.findall("-+", "\n".join([*texts, *names]))), default=0)
        rule = "-" * max(10, longest_rule + 1)  # so that no text holds a header
        whole, references = "", []
        for given, text in zip(names or range(1, len(texts) + 1), texts, strict=True):
            name = " ".join(str(given).split())
            whole += "\n" * bool(whole) + f"{rule}\n{name}\n{rule}\n"
            references.append(Reference(name, len(whole), len(whole) + len(text)))
            whole += text
        return cls((), whole, tuple(references), rf"{rule}\n[^\n]*\n{rule}\n")

    def contributor(self, reference: int, spans: Iterable[Span]) -> Contributor:
        """The spans count from the start of that reference's own text."""
        offset = self.references[reference].start
        shifted = [(offset + start, offset + end) for start, end in spans]
        return Contributor.of_spans(self.text, shifted, reference)

    def reference_texts(self) -> list[str]:
        return [self.text[reference.start : reference.end] for reference in self.references]

    @property
    def reference_count(self) -> int:
        """Where the references are unknown, the fewest that there can have been."""
        return len(self.references) or max(self.weights(), default=0)

    def weights(self, weighting: Weighting = "references") -> list[int]:
        return [unit.weight(weighting) for unit in self.units]

    def tiers(self, weighting: Weighting = "references") -> dict[int, list[Unit]]:
        """The units by weight, the heaviest tier first."""
        tiers: dict[int, list[Unit]] = {}
        for unit in self.units:
            tiers.setdefault(unit.weight(weighting), []).append(unit)
        return dict(sorted(tiers.items(), reverse=True))


class Annotation(NamedTuple):
    """A summary, and the units found in it. The contributors' parts index the summary's `text`."""

    pyramid: Pyramid
    text: str
    matches: dict[int, tuple[Contributor, ...]]
    """By uid, for the units that the summary expresses. A second contributor is a repeat."""
    unmatched: tuple[Contributor, ...] = ()
    """What the summary says and the pyramid does not"""
    comments: tuple[tuple[int, str], ...] = ()
    """The annotator's remarks on units, by uid"""

    @property
    def size(self) -> int:
        """The number of the summary's units, with repeats and those that match nothing."""
        return sum(map(len, self.matches.values())) + len(self.unmatched)


class Annotated(NamedTuple):
    origin: str
    system: str
    topic: str
    annotation: Annotation


class LiteUnits(NamedTuple):
    """One example's units in the LitePyramid method: plain statements, each with a weight."""

    texts: Sequence[str]
    weights: Sequence[float]

    @classmethod
    def unweighted(cls, texts: Sequence[str]) -> "LiteUnits":
        return cls(texts, [1] * len(texts))


def as_lite_units(given: LiteUnits | Pyramid) -> LiteUnits:
    if isinstance(given, LiteUnits):
        return given
    return LiteUnits([unit.label.strip() for unit in given.units], given.weights())
