"""Matches the segments of a summary with a pyramid's units, one to one."""

from collections.abc import Sequence

import numpy as np

from rougekit.pyramid.built.segments import Segment
from rougekit.pyramid.built.similarity import Matrix

UNMATCHED = -1


def assign(segments: Sequence[Segment], similarity: Matrix, threshold: float) -> dict[int, int]:
    """For each segment of the chosen cuts, its unit or `UNMATCHED`.

    The most similar pair is matched first, which also settles how its sentence is cut. A sentence
    that matches nothing counts with its finest cut.
    """
    rows, columns = np.nonzero((similarity >= threshold) & (similarity > 0))
    order = np.argsort(-similarity[rows, columns], kind="stable")
    cuts: dict[int, int] = {}
    units: dict[int, int] = {}
    taken = set()
    for row, unit in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        sentence, cut = segments[row][:2]
        if row not in units and unit not in taken and cuts.setdefault(sentence, cut) == cut:
            units[row] = unit
            taken.add(unit)
    cuts = {segment.sentence: segment.cut for segment in segments} | cuts
    chosen = (at for at, segment in enumerate(segments) if segment.cut == cuts[segment.sentence])
    return {at: units.get(at, UNMATCHED) for at in chosen}
