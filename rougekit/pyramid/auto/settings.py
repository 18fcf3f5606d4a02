"""The options of automatic pyramid scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rougekit.errors import RougekitError
from rougekit.measures.contract import Family
from rougekit.options import option
from rougekit.pyramid.content import ContentSettings


@dataclass(frozen=True, kw_only=True)
class MatcherSettings(ContentSettings, Family):
    matcher: Literal["lexical", "embedding", "nli", "hybrid"] = option(
        "lexical", "What judges a unit. lexical needs no model; hybrid agrees best with people."
    )
    presence: Literal["p3c", "p2c", "l3c", "l2c"] = option(
        "p3c", "Count a unit by its support (p) or as 0 or 1 (l), over 3 or 2 NLI classes."
    )
    premise: Literal["evidence", "summary"] = option(
        "evidence", "An NLI model reads the sentences that have the unit's words, or all."
    )
    model_share: float | None = option(
        None,
        "The model's part in hybrid: by default 0.5, or 0.25 with extracted units.",
        within=(0, 1),
    )
    precision: Literal["auto", "float32", "bfloat16"] = option(
        "auto", "With auto, an NLI model runs in bfloat16 on a CPU that has instructions for it."
    )
    reference_order: Literal["sorted", "given"] = option(
        "sorted", "Of the references that units are taken from. A word counts less when it returns."
    )
    human_share: float | None = option(
        None, "Use --units for this share of --ref's sentences, the most doubtful.", within=(0, 1)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model_share is not None and self.matcher != "hybrid":
            raise RougekitError("only one matcher has a model share; choose --matcher hybrid")
        if self.matcher == "lexical" and (self.model or self.precision != "auto"):
            raise RougekitError(
                "the lexical matcher uses no model; choose --matcher hybrid, nli or embedding"
            )
        if self.premise != "evidence" and not self.uses_nli:
            raise RougekitError("only an NLI model has a premise; choose --matcher hybrid or nli")

    @classmethod
    def takes(cls, name: str, options: Mapping[str, Any]) -> bool:
        has_model = str(options.get("matcher", "lexical")).lower() != "lexical"
        return super().takes(name, options) and (has_model or name not in ("model", "precision"))

    @property
    def uses_nli(self) -> bool:
        return self.matcher in ("nli", "hybrid")
