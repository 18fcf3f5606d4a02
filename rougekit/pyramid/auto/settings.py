"""The options of the matchers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from rougekit.errors import RougekitError
from rougekit.measures.contract import Family
from rougekit.options import option
from rougekit.pyramid.content import ContentSettings

if TYPE_CHECKING:
    from rougekit.models.model import Model
    from rougekit.models.nli import NliModel


@dataclass(frozen=True, kw_only=True)
class JudgeSettings(ContentSettings, Family):
    """Of all that judges statements against a text: content units, and a summary's claims."""

    matcher: Literal["lexical", "embedding", "nli", "hybrid"] = option(
        "lexical", "What judges a unit. lexical needs no model; hybrid agrees best with people."
    )
    model_share: float | None = option(
        None,
        "The model's part in hybrid: by default 0.5, or 0.25 with extracted units.",
        within=(0, 1),
    )
    precision: Literal["auto", "float32", "bfloat16"] = option(
        "auto", "With auto, an NLI model runs in bfloat16 on a CPU that has instructions for it."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model_share is not None and self.matcher != "hybrid":
            raise RougekitError("only one matcher has a model share; choose --matcher hybrid")
        if self.matcher == "lexical" and (self.model or self.precision != "auto"):
            raise RougekitError(
                "the lexical matcher uses no model; choose --matcher hybrid, nli or embedding"
            )

    @classmethod
    def takes(cls, name: str, options: Mapping[str, Any]) -> bool:
        has_model = str(options.get("matcher", "lexical")).lower() != "lexical"
        return super().takes(name, options) and (has_model or name not in ("model", "precision"))

    @property
    def uses_nli(self) -> bool:
        return self.matcher in ("nli", "hybrid")

    def share_of_model(self, extracted: bool = False) -> float:
        """In a support. The rough grammar of `extracted` units misleads a model more than words."""
        if self.matcher != "hybrid":
            return float(self.matcher != "lexical")
        return (0.25 if extracted else 0.5) if self.model_share is None else self.model_share

    def nli_model(self) -> "NliModel":
        from rougekit.models.nli import ENGLISH_NLI, MULTILINGUAL_NLI, NliModel

        return NliModel(
            self.model or (ENGLISH_NLI if self.is_english else MULTILINGUAL_NLI),
            device=self.device,
            precision=self.precision,
            allow_unknown=self.allow_unknown,
        )

    def settled(self, model: "Model") -> dict[str, str]:
        """The precision that this machine chose, which a rerun must keep."""
        return {"precision": model.precision} if self.precision == "auto" else {}


@dataclass(frozen=True, kw_only=True)
class MatcherSettings(JudgeSettings):
    presence: Literal["p3c", "p2c", "l3c", "l2c"] = option(
        "p3c", "Count a unit by its support (p) or as 0 or 1 (l), over 3 or 2 NLI classes."
    )
    premise: Literal["evidence", "summary"] = option(
        "evidence", "An NLI model reads the sentences that have the unit's words, or all."
    )
    reference_order: Literal["sorted", "given"] = option(
        "sorted", "Of the references that units are taken from. A word counts less when it returns."
    )
    human_share: float | None = option(
        None, "Use --units for this share of --ref's sentences, the most doubtful.", within=(0, 1)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.premise != "evidence" and not self.uses_nli:
            raise RougekitError("only an NLI model has a premise; choose --matcher hybrid or nli")
