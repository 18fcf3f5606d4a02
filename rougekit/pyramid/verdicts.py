"""Verdicts on units in one form, whether a matcher, labels or annotations gave them."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rougekit.corpus import Corpus, columns_of
from rougekit.packed import Column
from rougekit.pyramid.auto.scoring import Matching, Verdict
from rougekit.pyramid.manual import Annotated
from rougekit.pyramid.types import Annotation, LiteUnits

LEAST_PRESENT_LABEL = 0.5


class Verdicts(NamedTuple):
    """One judge's verdicts on one summary, the heaviest units first."""

    judge: str
    units: list[Verdict]


Judge = Callable[[str, str], list[Verdicts]]
"""From a system's name and an example's ID"""


def matcher_judge(matching: Matching) -> Judge:
    position = {name: at for at, name in enumerate(matching.corpus.ids)}

    def judge(system: str, example: str) -> list[Verdicts]:
        if system not in matching.corpus.systems or example not in position:
            return []
        units = matching.verdicts(system, position[example])
        return _by_weight(f"{matching.settings.matcher} matcher", units)

    return judge


def label_judge(
    ids: Sequence[str], units: Sequence[LiteUnits], labels: Mapping[str, Sequence[Sequence[float]]]
) -> Judge:
    position = {name: at for at, name in enumerate(ids)}

    def judge(system: str, example: str) -> list[Verdicts]:
        if system not in labels or example not in position or not labels[system][position[example]]:
            return []
        rows = zip(*units[position[example]], labels[system][position[example]], strict=True)
        return _by_weight(
            "labels",
            [Verdict(*row, present=row[2] >= LEAST_PRESENT_LABEL, sentence=None) for row in rows],
        )

    return judge


def annotation_judge(summaries: Sequence[Annotated]) -> Judge:
    found: dict[tuple[str, str], list[Verdicts]] = {}
    for origin, system, topic, annotation in summaries:
        verdicts = _by_weight(os.path.basename(origin), _annotation_verdicts(annotation))
        found.setdefault((system, topic), []).extend(verdicts)
    return lambda system, example: found.get((system, example), [])


def annotated_texts(summaries: Sequence[Annotated]) -> Corpus:
    """The summaries and references that annotations hold, from the first that has each."""
    texts: dict[str, dict[str, str]] = {}
    references: dict[str, list[str]] = {}
    for _, system, topic, annotation in summaries:
        texts.setdefault(system, {}).setdefault(topic, annotation.text)
        references.setdefault(topic, annotation.pyramid.reference_texts())
    systems: dict[str, Column] = {
        name: [own.get(topic) for topic in references] for name, own in texts.items()
    }
    known = references.values() if all(references.values()) else ()
    return Corpus(list(references), systems, columns_of(known))


def _annotation_verdicts(annotation: Annotation) -> list[Verdict]:
    verdicts = []
    for unit in annotation.pyramid.units:
        labels = [it.label.strip() for it in annotation.matches.get(unit.uid, ())]
        words = " | ".join(labels) or None
        verdicts.append(
            Verdict(unit.label.strip(), unit.weight(), float(bool(labels)), bool(labels), words)
        )
    return verdicts


def _by_weight(judge: str, units: list[Verdict]) -> list[Verdicts]:
    return [Verdicts(judge, sorted(units, key=lambda unit: -unit.weight))] if units else []
