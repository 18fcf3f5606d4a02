"""The divergence family, and the command that is a short way into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rougekit.corpus import Corpus
from rougekit.measures.contract import Computed
from rougekit.measures.divergence.names import (
    MEASURES,
)
from rougekit.measures.divergence.scoring import divergence_scores
from rougekit.measures.divergence.settings import PRESETS, DivergenceSettings
from rougekit.options import split_list


@dataclass(frozen=True, kw_only=True)
class Divergence(DivergenceSettings):
    """Word distributions, novelty, compression and n-gram graphs, against sources or references."""

    names = ("divergence", *dict.fromkeys(formula.family for formula in MEASURES))

    def compute(self, corpus: Corpus) -> Computed:
        return divergence_scores(corpus, self)


def as_its_command(options: dict[str, Any]) -> tuple[dict[str, Any], Sequence[str]]:
    """The options as `rougekit divergence` means them, with `all`, and its usual measures."""
    if (metrics := options.get("metrics")) is not None:
        listed = split_list(metrics) if isinstance(metrics, str) else metrics
        metrics = ["divergence" if str(name).strip().lower() == "all" else name for name in listed]
    preset = options.get("preset") and Divergence.converted("preset", options["preset"])
    return options | {"metrics": metrics}, PRESETS[preset].metrics
