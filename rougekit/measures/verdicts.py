"""Verdicts on units, claims or questions in one form, which `explain` and `report` draw.

A family hands them back as `Computed.details`: anything that has `Judged.verdicts_on`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rougekit.io.output import Result
from rougekit.io.sheets import Cell, Sheet
from rougekit.scores import Scores


class Verdict(NamedTuple):
    """Whether a text states one unit. `sentence` is its nearest to the unit, if any is."""

    unit: str
    weight: float
    support: float
    present: bool
    sentence: str | None
    note: str = ""
    """What else a reader should know, such as a name that the source lacks"""


class VerdictWords(NamedTuple):
    """What the views call the things that are judged, and the two verdicts."""

    items: str = "Units"
    passed: str = "present"
    failed: str = "absent"
    has_weights: bool = True


class Verdicts(NamedTuple):
    """One judge's verdicts on one summary, the heaviest units first."""

    judge: str
    units: list[Verdict]
    words: VerdictWords = VerdictWords()


class Judged(NamedTuple):
    """The details of a measure that judges units."""

    verdicts_on: Callable[[str, int], list[Verdicts]]
    """From a system's name and an example's position"""


def by_weight(judge: str, units: Iterable[Verdict]) -> list[Verdicts]:
    ranked = sorted(units, key=lambda unit: -unit.weight)
    return [Verdicts(judge, ranked)] if ranked else []


@dataclass(frozen=True, repr=False)
class VerdictTable(Result):
    """Every verdict behind some scores, with a row for each."""

    scored: Scores
    judges: Sequence[Judged]

    def scores(self) -> Scores:
        return self.scored

    def verdicts(self, system: str, example: int) -> list[Verdict]:
        """Those of all the measures on one summary. `example` counts from 0."""
        self.scored.system_index(system)
        return [unit for verdicts in self._on(system, example) for unit in verdicts.units]

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        rows: Iterator[list[Cell]] = (
            [system, name, verdicts.judge, *verdict_cells(unit), unit.note]
            for example, name in enumerate(self.scored.examples)
            for system in self.scored.systems
            for verdicts in self._on(system, example)
            for unit in verdicts.units
        )
        header = ["system", "example", "judge", *VERDICT_HEADER, "note"]
        return Sheet(header, rows, (), self.scored.signature, self.scored.matching)

    def _on(self, system: str, example: int) -> list[Verdicts]:
        return [found for judge in self.judges for found in judge.verdicts_on(system, example)]


VERDICT_HEADER = ("weight", "support", "present", "unit", "sentence")


def verdict_cells(verdict: Verdict) -> list[Cell]:
    weight = int(verdict.weight) if verdict.weight % 1 == 0 else verdict.weight
    return [weight, verdict.support, int(verdict.present), verdict.unit, verdict.sentence]
