"""Verdicts on units in one form, whether a matcher, labels or annotations gave them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rougekit.pyramid.types import Annotation


class Verdict(NamedTuple):
    """Whether one summary states one unit. `sentence` is its nearest to the unit, if any is."""

    unit: str
    weight: float
    support: float
    present: bool
    sentence: str | None


class Verdicts(NamedTuple):
    """One judge's verdicts on one summary, the heaviest units first."""

    judge: str
    units: list[Verdict]


class Judged(NamedTuple):
    """The details of a measure that judges units."""

    verdicts_on: Callable[[str, int], list[Verdicts]]
    """From a system's name and an example's position"""


def by_weight(judge: str, units: Iterable[Verdict]) -> list[Verdicts]:
    ranked = sorted(units, key=lambda unit: -unit.weight)
    return [Verdicts(judge, ranked)] if ranked else []


def annotated_verdicts(judge: str, annotation: Annotation) -> list[Verdicts]:
    verdicts = []
    for unit in annotation.pyramid.units:
        labels = [words.label.strip() for words in annotation.matches.get(unit.uid, ())]
        said = " | ".join(labels) or None
        verdicts.append(
            Verdict(unit.label.strip(), unit.weight(), float(bool(labels)), bool(labels), said)
        )
    return by_weight(judge, verdicts)
