"""Verdicts as the annotation that a person would have made in DUCView."""

from itertools import accumulate

from rougekit.errors import RougekitError
from rougekit.pyramid.auto.family import Matching
from rougekit.pyramid.types import Annotation, Contributor, LiteUnits, Pyramid, Unit

_MOST_WEIGHT = 1_000


def pyramid_of(units: LiteUnits) -> Pyramid:
    """A pyramid in which each unit has as many contributors as it weighs."""
    for weight in units.weights:
        if weight != int(weight) or not 1 <= weight <= _MOST_WEIGHT:
            raise RougekitError(
                f"a pyramid cannot hold the weight {weight};"
                f" use whole numbers from 1 to {_MOST_WEIGHT:,}"
            )
    return Pyramid(
        tuple(
            Unit(uid, text, tuple(Contributor(text, reference=at) for at in range(int(weight))))
            for uid, (text, weight) in enumerate(zip(*units, strict=True), 1)
        )
    )


def annotation_of(matching: Matching, system: str, example: int, pyramid: Pyramid) -> Annotation:
    """A sentence contributes to each unit that it supports, or else matches nothing.

    `pyramid` has the example's units, in their order.
    """
    sentences = matching.sentences(system, example)
    text = "\n".join(sentences)
    starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
    spans = {
        sentence: (start, start + len(sentence))
        for sentence, start in zip(sentences, starts, strict=False)
    }
    verdicts = matching.verdicts(system, example)
    matches: dict[int, tuple[Contributor, ...]] = {
        unit.uid: (Contributor.of_spans(text, [spans.get(verdict.sentence or "", (0, len(text)))]),)
        for unit, verdict in zip(pyramid.units, verdicts, strict=True)
        if verdict.present
    }
    used = {verdict.sentence for verdict in verdicts if verdict.present}
    unmatched = (
        Contributor.of_spans(text, [span])
        for sentence, span in spans.items()
        if sentence not in used
    )
    return Annotation(pyramid, text, matches, tuple(unmatched))
