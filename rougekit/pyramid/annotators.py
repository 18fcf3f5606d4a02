"""Several people's annotations of the same summaries, as ratings for `agreement`."""

from collections.abc import Sequence

import numpy as np

from rougekit.errors import RougekitError
from rougekit.pyramid.files.near_copies import SAME_SUMMARY, kinds_of
from rougekit.pyramid.formulas import PyramidScore
from rougekit.pyramid.types import Annotated, Annotation
from rougekit.stats.agreement import Ratings

Scored = tuple[Annotated, PyramidScore]


def ratings_in(files: Sequence[Scored]) -> tuple[list[Ratings], list[str]]:
    """Whether each unit is present, and each summary's scores; then notes on those."""
    summaries = [own for own in _by_summary(files) if len(own) > 1]
    if not summaries:
        raise RougekitError(
            "no summary has two annotations; give each annotator's files, and if need be say which"
            " is which with --name-pattern or --manifest"
        )
    raters = max(map(len, summaries))
    items = np.repeat(np.arange(len(summaries)), list(map(len, summaries)))
    scores = np.array([score for own in summaries for _, score in own])
    found = [
        Ratings(f"pyramid.{name}", items, values, raters, ["interval"])
        for name, values in zip(PyramidScore._fields, scores.T, strict=True)
        if name in ("original", "modified")
    ]
    sharing = [_by_pyramid([one.annotation for one, _ in own]) for own in summaries]
    if not any(sharing):
        return found, ["Each annotator has a pyramid of their own, so only scores are compared."]
    note = (
        "Under units, an item is a unit that is present in a summary or not. Annotators share a"
        f" pyramid in {sum(map(bool, sharing)):,} of the {len(sharing):,} summaries."
    )
    return [_presence([group for groups in sharing for group in groups]), *found], [note]


def _by_summary(files: Sequence[Scored]) -> list[list[Scored]]:
    """If all systems have the same summaries, they are really the annotators' folders."""
    by_topic: dict[str, list[Scored]] = {}
    by_summary: dict[tuple[str, str], list[Scored]] = {}
    for file in files:
        by_topic.setdefault(file[0].topic, []).append(file)
        by_summary.setdefault((file[0].system, file[0].topic), []).append(file)
    texts = ([one.annotation.text for one, _ in own] for own in by_topic.values())
    are_copies = not any(any(kinds_of(own, SAME_SUMMARY)) for own in texts)
    return list((by_topic if are_copies else by_summary).values())


def _by_pyramid(annotations: Sequence[Annotation]) -> list[list[Annotation]]:
    """Each two or more that have the same units."""
    groups: dict[frozenset[tuple[int, str]], list[Annotation]] = {}
    for one in annotations:
        units = frozenset((unit.uid, unit.label.strip()) for unit in one.pyramid.units)
        groups.setdefault(units, []).append(one)
    return [group for group in groups.values() if len(group) > 1]


def _presence(groups: Sequence[Sequence[Annotation]]) -> Ratings:
    units = [
        [unit.uid in one.matches for one in group]
        for group in groups
        for unit in group[0].pyramid.units
    ]
    items = np.repeat(np.arange(len(units)), list(map(len, units)))
    values = np.array([found for unit in units for found in unit], np.float64)
    return Ratings("units", items, values, max(map(len, groups)), ["nominal"])
