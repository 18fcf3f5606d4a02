"""The settings of `pyramid auto`."""

from dataclasses import dataclass, field
from typing import Literal

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.settings import UNSIGNED, Settings
from rougekit.text.languages import find_language, stemmer_of
from rougekit.text.stemmers import ENGLISH

# SMART's list, the usual one for English, also drops words such as "second", "new" and "three".
ENGLISH_FUNCTION_WORDS = "snowball"
ENGLISH_STEMMER = "english"


@dataclass(frozen=True, kw_only=True)
class ContentSettings(Settings):
    """For the commands that compare content words: stems, with no stopwords."""

    # Unless told otherwise, use whichever of these the language has.
    stem: bool | None = field(default=None, metadata=UNSIGNED)  # type: ignore[assignment]
    stopwords: bool | None = field(default=None, metadata=UNSIGNED)  # type: ignore[assignment]
    check_claims: bool = True
    # A matcher that has a model signs those of these that it uses.
    allow_unknown: bool = field(default=False, metadata=UNSIGNED)
    own_pooling: bool = field(default=True, metadata=UNSIGNED)

    def __post_init__(self) -> None:
        super().__post_init__()
        language = find_language(self.lang or "en")
        by_default = not self.rerun  # a signature names the stemmer and stop list that it had
        if self.stem is None:
            object.__setattr__(self, "stem", by_default and stemmer_of(language) is not None)
        if self.stopwords is None:
            object.__setattr__(self, "stopwords", by_default and bool(language.stopwords))
        if self.stopwords and not self.stoplist and language.stopwords == "en":
            object.__setattr__(self, "stoplist", ENGLISH_FUNCTION_WORDS)
        if self.stem and not self.stemmer and language.stemmer in (ENGLISH, "rouge155"):
            object.__setattr__(self, "stemmer", ENGLISH_STEMMER)


@dataclass(frozen=True, kw_only=True)
class AutoPyramidSettings(ContentSettings):
    command = "pyramid-auto"

    matcher: Literal["lexical", "embedding", "nli", "hybrid"] = "lexical"
    presence: Literal["p3c", "p2c", "l3c", "l2c"] = "p3c"
    model: str | None = None
    premise: Literal["evidence", "summary"] | None = None
    model_share: float | None = None
    precision: Literal["auto", "float32", "bfloat16"] | None = None
    device: str = field(default="auto", metadata=UNSIGNED)
    human_share: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.check_range("the human share", self.human_share or 0, 0, 1)
        limits.check_range("the model share", self.model_share or 0, 0, 1)
        if self.model_share is not None and self.matcher != "hybrid":
            raise RougekitError("only one matcher has a model share; choose --matcher hybrid")
        if self.matcher == "lexical" and (self.model or self.precision):
            raise RougekitError(
                "the lexical matcher uses no model; choose --matcher hybrid, nli or embedding"
            )
        if self.premise and not self.uses_nli:
            raise RougekitError("only an NLI model has a premise; choose --matcher hybrid or nli")

    @property
    def uses_nli(self) -> bool:
        return self.matcher in ("nli", "hybrid")

    @property
    def is_english(self) -> bool:
        return find_language(self.lang or "en").code == "en"
