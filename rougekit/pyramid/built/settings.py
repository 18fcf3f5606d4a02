"""The settings of `pyramid build` and `pyramid annotate`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.pyramid.auto.settings import ContentSettings
from rougekit.pyramid.formulas import DEFAULT_RULES, PRESETS, Preset, ScoringRules
from rougekit.settings import UNSIGNED


@dataclass(frozen=True, kw_only=True)
class BuildSettings(ContentSettings):
    command = "pyramid-build"

    model: str | None = None
    vectors: str | None = None
    device: str = field(default="auto", metadata=UNSIGNED)
    segments: Literal["clauses", "sentences"] = "clauses"
    lexical_share: float = 0.4
    link_threshold: float = 0.5
    preset: Preset | None = None
    tier_limits: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_range("the lexical share", self.lexical_share, 0, 1)
        limits.check_range("the link threshold", self.link_threshold, 0, 1)
        if self.model and self.vectors:
            raise RougekitError("give --model or --vectors, not both")
        if self.tier_limits is None:
            object.__setattr__(self, "tier_limits", self.preset == "pyreval")

    @classmethod
    def _overrides(cls, given: Mapping[str, Any], key: str) -> bool:
        return super()._overrides(given, key) or (key == "tier-limits" and "preset" in given)


@dataclass(frozen=True, kw_only=True)
class AnnotateSettings(BuildSettings):
    command = "pyramid-annotate"

    threshold: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_range("the threshold", self.threshold, 0, 1)

    @property
    def rules(self) -> ScoringRules:
        return PRESETS[self.preset] if self.preset else DEFAULT_RULES
