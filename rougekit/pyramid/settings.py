"""The settings of `pyramid score`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.pyramid.formulas import DEFAULT_RULES, PRESETS, Mean, Preset, Rounding, ScoringRules
from rougekit.pyramid.types import Weighting
from rougekit.settings import Sampling
from rougekit.signature import value_text


@dataclass(frozen=True, kw_only=True)
class LiteSettings(Sampling):
    command = "pyramid score"


@dataclass(frozen=True, kw_only=True)
class PyramidSettings(LiteSettings):
    preset: Preset | None = None
    weighting: Weighting | None = None
    rounding: Rounding | None = None
    cap: bool | None = None
    mean: Mean | None = None
    jackknife: bool = False
    score_references: bool = False
    header_pattern: str | None = None
    reference_count: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reference_count is not None:
            limits.check_range("the reference count", self.reference_count, 1, limits.REFERENCES)
        if self.score_references and not self.jackknife:
            raise RougekitError("references and systems compare only with --jackknife; add it")

    @classmethod
    def _overrides(cls, given: Mapping[str, Any], key: str) -> bool:
        return super()._overrides(given, key) or (key in ScoringRules._fields and "preset" in given)

    @cached_property
    def rules(self) -> ScoringRules:
        given = {
            name: it for name in ScoringRules._fields if (it := getattr(self, name)) is not None
        }
        return (PRESETS[self.preset] if self.preset else DEFAULT_RULES)._replace(**given)

    def entries(self) -> dict[str, str]:
        rules = {name: value_text(value) for name, value in self.rules._asdict().items()}
        return super().entries() | rules
