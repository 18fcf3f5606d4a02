"""The settings of `score`, and its presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.measures.rouge.engine import Rules
from rougekit.measures.rouge.names import model_measure, parse_measure
from rougekit.settings import UNSIGNED, Settings
from rougekit.text.analysis import PERL_TEXT, Analysis, as_it_is
from rougekit.text.languages import find_language

PRESET_ANALYSES = {
    None: Analysis(),
    "rouge155": PERL_TEXT,
    "rouge-score": as_it_is("rouge-score"),
}


@dataclass(frozen=True, kw_only=True)
class ScoreSettings(Settings):
    command = "score"

    metrics: tuple[str, ...] = ("rouge1", "rouge2", "rougeL", "rougeLsum")
    preset: Literal["rouge155", "rouge-score"] | None = None
    multi_ref: Literal["pool", "best", "jackknife", "jackknife-pool"] | None = None
    ties: Literal["recall", "first"] | None = None
    average: Literal["example", "corpus"] = "example"
    alpha: float = 0.5

    # A model-based measure signs those of these that it uses.
    model: str | None = field(default=None, metadata=UNSIGNED)
    bertscore_model: str | None = field(default=None, metadata=UNSIGNED)
    moverscore_model: str | None = field(default=None, metadata=UNSIGNED)
    rougewe_model: str | None = field(default=None, metadata=UNSIGNED)
    blanc_model: str | None = field(default=None, metadata=UNSIGNED)
    vectors: str | None = field(default=None, metadata=UNSIGNED)
    layer: int | None = field(default=None, metadata=UNSIGNED)
    idf: bool = field(default=False, metadata=UNSIGNED)
    rescale: str | None = field(default=None, metadata=UNSIGNED)
    moverscore_form: Literal["linear", "inverse"] = field(default="linear", metadata=UNSIGNED)
    allow_unknown: bool = field(default=False, metadata=UNSIGNED)
    own_pooling: bool = field(default=True, metadata=UNSIGNED)
    blanc_gap: int = field(default=2, metadata=UNSIGNED)
    blanc_sentences: Literal["rougekit", "nltk"] = field(default="rougekit", metadata=UNSIGNED)
    device: str = field(default="auto", metadata=UNSIGNED)
    precision: Literal["float32", "bfloat16"] = field(default="float32", metadata=UNSIGNED)

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_range("alpha", self.alpha, 0, 1)
        if not self.metrics:
            raise RougekitError("no measure is asked for; name one, such as rouge1")
        limits.check_range("the gap of blanc", self.blanc_gap, 1, limits.BLANC_GAP)

    @classmethod
    def _overrides(cls, given: Mapping[str, Any], key: str) -> bool:
        is_of_model = key.endswith("-model") or key in ("layer", "vectors", "rescale")
        return super()._overrides(given, key) or (is_of_model and "model" in given)

    @property
    def measure_names(self) -> list[str]:
        """The metrics in their usual spelling, each once."""
        return list(
            dict.fromkeys(model_measure(it) or parse_measure(it).name for it in self.metrics)
        )

    @property
    def model_measures(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(model_measure, self.metrics))))

    @property
    def needs(self) -> Literal["ref", "source"]:
        """What to look for in a table whose columns are not named."""
        return "source" if set(map(model_measure, self.metrics)) == {"blanc"} else "ref"

    def base_analysis(self) -> Analysis:
        return PRESET_ANALYSES[self.preset]

    def stemmer_choice(self) -> bool | str:
        choice = super().stemmer_choice()
        if choice is True and self.preset == "rouge-score":
            return "nltk" if find_language(self.lang or "en").code == "en" else True
        return choice

    @property
    def reference_rule(self) -> str:
        return self.multi_ref or ("best" if self.preset == "rouge-score" else "pool")

    @property
    def tie_rule(self) -> str:
        return self.ties or ("first" if self.preset else "recall")

    @cached_property
    def rules(self) -> Rules:
        if self.model_measures:
            raise RougekitError(
                f"{self.model_measures[0]} needs a model, and only ROUGE is computed here;"
                " use rougekit.score() or the score command for it"
            )
        return Rules(
            tuple(dict.fromkeys(map(parse_measure, self.metrics))),
            best=self.reference_rule in ("best", "jackknife"),
            jackknife=self.reference_rule.startswith("jackknife"),
            alpha=self.alpha,
            rouge155=self.preset == "rouge155",
            first_of_ties=self.tie_rule == "first",
        )

    def entries(self) -> dict[str, str]:
        return super().entries() | {"multi-ref": self.reference_rule, "ties": self.tie_rule}
