"""From the language options that users give to an Analysis."""

import unicodedata
from collections.abc import Callable, Iterable
from operator import attrgetter

from rougekit.errors import RougekitError
from rougekit.signature import escaped
from rougekit.text.analysis import Analysis
from rougekit.text.languages import (
    Language,
    all_languages,
    find_language,
    read_stop_list,
    stemmer_of,
)
from rougekit.text.own_tokenizer import OwnTokenizer, Tokenize
from rougekit.text.spelling import variant_letters
from rougekit.text.stemmers import ENGLISH, check_stemmer, stemmer_version
from rougekit.text.tokenizers import ASCII_TOKENIZERS, check_tokenizer
from rougekit.version import library_version

GIVEN = "given"
"""In a signature, for what was passed in Python and has no name by which to find it again."""


def with_language(
    base: Analysis,
    lang: str | None,
    tokenizer: str | Tokenize | None,
    stem: bool | str,
    stopwords: bool | str | Iterable[str],
) -> Analysis:
    """True takes the language's own stemmer or stop list, and English's if there is no language."""
    language = find_language(lang or "en", base.word_rules)
    code = language.code if lang else None
    if callable(tokenizer):
        base, tokenizer = base._replace(own_tokenizer=OwnTokenizer(tokenizer)), "whitespace"
    tokenizer = tokenizer or (language.tokenizer if lang else base.tokenizer)
    check_tokenizer(tokenizer)
    variants = variant_letters(code, base.word_rules)
    if stem is True and base.rouge155 and language.stemmer == ENGLISH:
        stem = "rouge155"
    elif stem is True:
        stem = stemmer_of(language) or _lacking(language, "stemmer", stemmer_of)
    elif stem:
        check_stemmer(stem)
    if stopwords is True:
        stopwords = language.stopwords or _lacking(language, "stop list", attrgetter("stopwords"))
    return base._replace(
        tokenizer=tokenizer,
        language=code,
        letters=tuple(sorted({**variants, **language.letters}.items())),
        stemmer=stem or None,
        stopwords=read_stop_list(stopwords) if stopwords else frozenset(),
    )


def _lacking(language: Language, part: str, has_part: Callable[[Language], object]) -> str:
    others = ", ".join(other.code for other in all_languages() if has_part(other))
    raise RougekitError(f"there is no {part} for {language.name}. Languages with one: {others}")


def digest(words: Iterable[str]) -> str:
    """A short name for a set of words, whatever their order."""
    from hashlib import sha256

    return sha256("\n".join(sorted(words)).encode("utf-8", "replace")).hexdigest()[:10]


def describe_tokenizer(analysis: Analysis) -> str:
    """The tokenizer's name, and after an @ the versions of Unicode and of ICU's dictionaries."""
    if analysis.own_tokenizer is not None:
        return f"{GIVEN}@{escaped(analysis.own_tokenizer.name)}"
    if analysis.tokenizer in ASCII_TOKENIZERS:
        return analysis.tokenizer
    uses_icu = analysis.tokenizer in ("unicode", "icu")
    versions = [unicodedata.unidata_version]
    if uses_icu:
        versions.append(library_version("icu4py"))
    if analysis.word_rules > 1 and (uses_icu or analysis.tokenizer == "character"):
        versions.append(library_version("regex"))  # it knows the characters that Python does not
    return f"{analysis.tokenizer}@{','.join(versions)}"


def describe_stemmer(analysis: Analysis) -> str | None:
    """The stemmer's name, and after an @ what else decides its stems."""
    if analysis.stemmer is None:
        return None
    version = stemmer_version(analysis.stemmer)
    if analysis.exceptions is not None:
        version += "-" + digest(f"{word!r}{base!r}" for word, base in analysis.exceptions)
    return f"{analysis.stemmer}@{version}"
