"""The options of building pyramids."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rougekit.errors import RougekitError
from rougekit.options import option
from rougekit.pyramid.content import ContentSettings
from rougekit.pyramid.formulas import Preset


@dataclass(frozen=True, kw_only=True)
class BuildSettings(ContentSettings):
    command = "pyramid-build"

    vectors: str | None = option(None, "A .vec file, in place of a model.", metavar="FILE")
    segments: Literal["clauses", "sentences"] = option(
        "clauses", "Also cut sentences into clauses, or keep them whole."
    )
    lexical_share: float = option(0.4, "The part of shared words in a similarity.", within=(0, 1))
    link_threshold: float = option(
        0.5, "The least similarity between two segments of a unit.", within=(0, 1)
    )
    preset: Preset | None = option(
        None, "Follow that tool's formulas; pyreval also brings --tier-limits."
    )
    tier_limits: bool = option(False, "Split units to keep each tier smaller than the one below.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model and self.vectors:
            raise RougekitError("give --model or --vectors, not both")

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().defaults(given) | {"tier_limits": given.get("preset") == "pyreval"}
