"""A pyramid's shape, and what in it or in an annotation deserves a look."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rougekit.pyramid.formulas import mean_size
from rougekit.pyramid.types import Annotation, Contributor, Pyramid, Weighting


class Description(NamedTuple):
    file: str
    topic: str
    references: int | None
    """None where the file does not tell them apart"""
    units: int
    tiers: dict[int, int]
    """The number of units by weight"""
    mean_weight: float | None
    mean_size: float | None
    """The mean number of units in a reference"""
    oddities: list[str]


def describe(
    file: str, topic: str, pyramid: Pyramid, weighting: Weighting, oddities: Iterable[str] = ()
) -> Description:
    weights = [weight for weight in pyramid.weights(weighting) if weight]
    references = len(pyramid.references)
    return Description(
        file,
        topic,
        references or None,
        len(weights),
        {weight: len(units) for weight, units in pyramid.tiers(weighting).items() if weight},
        sum(weights) / len(weights) if weights else None,
        mean_size(weights, references, "exact") if references else None,
        [*_pyramid_oddities(pyramid), *oddities],
    )


def annotation_oddities(annotation: Annotation) -> Iterator[str]:
    groups = [*annotation.matches.values(), annotation.unmatched]
    misplaced = _misplaced(
        (contributor for group in groups for contributor in group), annotation.text
    )
    yield from _counted("wrong offsets in the summary", misplaced)
    repeated = [uid for uid, group in annotation.matches.items() if len(group) > 1]
    yield from _units("matched more than once", repeated)
    if not annotation.size:
        yield "nothing is annotated in the summary"


def _pyramid_oddities(pyramid: Pyramid) -> Iterator[str]:
    units = pyramid.units
    contributors = [contributor for unit in units for contributor in unit.contributors]
    if not pyramid.references:
        yield "nothing marks where the references begin, so weights count contributors"
    used = {contributor.reference for contributor in contributors}
    unused = [reference.name for at, reference in enumerate(pyramid.references) if at not in used]
    yield from (f"no contributor comes from reference {name}" for name in unused)
    doubled = [unit.uid for unit in units if unit.weight() < len(unit.contributors)]
    yield from _units("several contributors from one reference", doubled)
    starts = [reference.start for reference in pyramid.references[1:]]
    split = [
        unit.uid
        for unit in units
        if any(
            len({bisect_right(starts, part.start) for part in contributor.parts}) > 1
            for contributor in unit.contributors
            if len(contributor.parts) > 1
        )
    ]
    yield from _units("a contributor with parts in two references", split)
    yield from _units("no contributor", [unit.uid for unit in units if not unit.contributors])
    yield from _counted("wrong offsets in the pyramid", _misplaced(contributors, pyramid.text))


def _misplaced(contributors: Iterable[Contributor], text: str) -> int:
    return sum(not part.lies_in(text) for contributor in contributors for part in contributor.parts)


def _counted(oddity: str, parts: int) -> list[str]:
    return [f"{oddity}: {parts:,} part{'s' * (parts > 1)}"] if parts else []


def _units(oddity: str, uids: list[int]) -> list[str]:
    listing = ", ".join(map(str, sorted(uids)))
    return [f"{oddity}: unit{'s' * (len(uids) > 1)} {listing}"] if uids else []
