"""The options of all that compares content words: stems, with no stopwords."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rougekit.models.options import ModelOptions
from rougekit.options import option
from rougekit.settings import Settings
from rougekit.text.languages import find_language, stemmer_of
from rougekit.text.stemmers import ENGLISH

# SMART's list, the usual one for English, also drops words such as "second", "new" and "three".
ENGLISH_FUNCTION_WORDS = "snowball"
ENGLISH_STEMMER = "english"


@dataclass(frozen=True, kw_only=True)
class ContentSettings(ModelOptions, Settings):
    check_claims: bool = option(
        True, "A sentence that denies a unit, or gives another number, does not match it."
    )

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Whichever of a stemmer and a stop list the language has."""
        language = find_language(given.get("lang") or "en")
        usual: dict[str, Any] = {"stem": stemmer_of(language) is not None}
        usual["stopwords"] = bool(language.stopwords)
        if given.get("stopwords", usual["stopwords"]) and language.stopwords == "en":
            usual["stoplist"] = ENGLISH_FUNCTION_WORDS
        if given.get("stem", usual["stem"]) and language.stemmer in (ENGLISH, "rouge155"):
            usual["stemmer"] = ENGLISH_STEMMER
        return usual

    @property
    def needs_sentences(self) -> bool:
        return True

    def english_rules(self) -> str | None:
        return "matching content units"
