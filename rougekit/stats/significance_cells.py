"""What the tables of tests have in common."""

from collections.abc import Iterable, Sequence
from typing import Any

from rougekit.io.sheets import Cell, Figure
from rougekit.stats.significance import SignificanceSettings

TEST_NAMES = {
    "randomization": "approximate randomization",
    "bootstrap": "paired bootstrap",
    "wilcoxon": "Wilcoxon signed-rank test",
    "permutation": "permutation test",
    "williams": "Williams test",
    "williams-unsigned": "Williams test on unsigned correlations",
}


def method_note(test: str, settings: SignificanceSettings, family: str) -> str:
    correction = f" after Holm's correction within each {family}" * (settings.correction == "holm")
    return f"Two-sided {TEST_NAMES[test]}, at the {settings.threshold:g} level{correction}."


def p_titles(settings: SignificanceSettings) -> list[str]:
    return ["p", "p (Holm)"] if settings.correction == "holm" else ["p"]


def p_cells(p: float, adjusted: float, settings: SignificanceSettings, digits: int) -> list[Cell]:
    """A p-value is never shown as 0."""
    digits = max(digits, 3)
    least = f"{10.0**-digits:.{digits}f}"
    return [
        None
        if value != value
        else Figure(f"<{least}", f"$<${least}")
        if value < float(least)
        else Figure(f"{value:.{digits}f}")
        for value in (p, adjusted)[: len(p_titles(settings))]
    ]


def objects(rows: Iterable[Any]) -> Sequence[dict[str, Any]]:
    return [row._asdict() for row in rows]
