"""ROUGE measures as small values that parse from and print to their names."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError, nearest

ANY_GAP = 2**30
DEFAULT_WEIGHT = 1.2
PARTS = ("recall", "precision", "f")
EXAMPLES = ("rouge1", "rouge2", "rougeL", "rougeLsum", "rougeW", "rougeS*", "rougeS4", "rougeSU4")
_NAME = r"rouge[-_]?(?:(\d{1,9})|(l|lsum)|w-?(\d+(?:\.\d+)?)?|(su?)(\*|\d{1,9})?)"


class RougeMeasure(NamedTuple):
    name: str
    kind: Literal["N", "L", "Lsum", "W", "S", "SU"]
    size: int = 0  # the n of n-grams, or the most tokens between the two of a skip-bigram
    weight: float = 0.0

    @property
    def is_subsequence(self) -> bool:
        return self.kind in ("L", "Lsum", "W")

    @property
    def columns(self) -> list[str]:
        return [f"{self.name}.{part}" for part in PARTS]


@lru_cache
def parse_measure(name: str) -> RougeMeasure:
    match = re.fullmatch(_NAME, name.strip().lower(), re.ASCII)
    if not match:
        raise RougekitError(
            f"there is no measure {name!r}.{nearest(name, EXAMPLES)}"
            f" Measures are named like {', '.join(EXAMPLES)}"
        )
    order, lcs, weight, skip, gap = match.groups("")
    if order:
        limits.check_range(f"the n of {name}", int(order), 1, limits.NGRAM_ORDER)
        return RougeMeasure(f"rouge{int(order)}", "N", int(order))
    if lcs:
        return RougeMeasure("rougeL", "L") if lcs == "l" else RougeMeasure("rougeLsum", "Lsum")
    if skip:
        size = int(gap) if gap.isdigit() else ANY_GAP
        return RougeMeasure(f"rouge{skip.upper()}{gap}", "S" if skip == "s" else "SU", size)
    value = float(weight or DEFAULT_WEIGHT)
    limits.check_range(f"the weight of {name}", value, 1, limits.LCS_WEIGHTS[1])
    return RougeMeasure(f"rougeW{weight}", "W", weight=value)
