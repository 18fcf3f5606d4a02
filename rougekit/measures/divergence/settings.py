"""The settings of `divergence`, and its presets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.measures.divergence.names import (
    MEASURES,
    S3_MEASURES,
    SIMETRIX_MEASURES,
    Formula,
    parse_measures,
)
from rougekit.settings import Settings
from rougekit.signature import value_text
from rougekit.text.analysis import Analysis, as_it_is
from rougekit.text.languages import find_language

Role = Literal["source", "ref"]


class DivergencePreset(NamedTuple):
    offered: tuple[Formula, ...] = MEASURES
    metrics: tuple[str, ...] = ("js", "kl")
    analysis: Analysis = Analysis()
    stemmer: str | None = None  # for English, as is the stop list
    stoplist: str | None = None
    smoothing: float = 0.01
    topic_cutoff: float = 10.83  # p < 0.001


PRESETS = {
    None: DivergencePreset(),
    "simetrix": DivergencePreset(
        SIMETRIX_MEASURES,
        ("all",),
        as_it_is("rouge155"),
        stemmer="martin",
        stoplist="en",
        smoothing=0.005,
        topic_cutoff=10.0,
    ),
    "s3": DivergencePreset(
        S3_MEASURES,
        ("js2",),
        as_it_is("s3"),
        stemmer="english",
        stoplist="nltk",
    ),
}


@dataclass(frozen=True, kw_only=True)
class DivergenceSettings(Settings):
    command = "divergence"

    metrics: tuple[str, ...] | None = None
    preset: Literal["simetrix", "s3"] | None = None
    against: Role | None = None
    multi_ref: Literal["mean", "pool", "best"] = "mean"
    smoothing: float | None = None
    topic_cutoff: float | None = None
    document_frequencies: str | None = None
    idf_table: str | None = None
    word_counts: str | None = None
    graph_order: int = 3
    graph_window: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_range("smoothing", self.chosen.smoothing, *limits.SMOOTHING)
        limits.check_range("the topic cutoff", self.chosen.topic_cutoff, 0, limits.TOPIC_CUTOFF)
        limits.check_range("the graph order", self.graph_order, 1, limits.GRAPH_ORDER)
        limits.check_range("the graph window", self.graph_window, 1, limits.GRAPH_ORDER)
        if self.document_frequencies and self.idf_table:
            raise RougekitError("give document frequencies or idf values, not both")
        if not self.measures:
            raise RougekitError("no measure is asked for; name one, such as js")

    @classmethod
    def create(cls, signature: str | None = None, **options: Any) -> Self:
        """Both presets stem and drop stopwords, unless the options or a signature say otherwise."""
        settings = super().create(signature, **options)
        if settings.preset is None or signature is not None:
            return settings
        options |= {name: True for name in ("stem", "stopwords") if options.get(name) is None}
        settings = super().create(**options)
        if settings.stopwords and settings.in_english and not settings.stoplist:
            return super().create(**options | {"stoplist": settings.chosen.stoplist})
        return settings

    @cached_property
    def chosen(self) -> DivergencePreset:
        """The preset, with the options that override it."""
        given = {name: getattr(self, name) for name in ("metrics", "smoothing", "topic_cutoff")}
        overrides = {name: value for name, value in given.items() if value is not None}
        return PRESETS[self.preset]._replace(**overrides)

    @cached_property
    def measures(self) -> tuple[Formula, ...]:
        return parse_measures(self.chosen.metrics, self.chosen.offered)

    @property
    def in_english(self) -> bool:
        return find_language(self.lang or "en").code == "en"

    def role_for(self, measure: Formula) -> Role:
        """What the measure is compared with where there are both sources and references."""
        usual = self.preset == "s3" or measure.prefers_references
        return self.against or ("ref" if usual else "source")

    def base_analysis(self) -> Analysis:
        return self.chosen.analysis

    def stemmer_choice(self) -> bool | str:
        choice = super().stemmer_choice()
        return (self.chosen.stemmer or True) if choice is True and self.in_english else choice

    def entries(self) -> dict[str, str]:
        return super().entries() | {
            "metrics": value_text(self.chosen.metrics),
            "smoothing": value_text(self.chosen.smoothing),
            "topic-cutoff": value_text(self.chosen.topic_cutoff),
        }
