"""From the language options that users give to an Analysis."""

import unicodedata
from collections.abc import Callable, Iterable
from operator import attrgetter

from rougekit.errors import RougekitError
from rougekit.signature import STOP_LIST, escaped
from rougekit.text.analysis import Analysis
from rougekit.text.languages import (
    Language,
    all_languages,
    find_language,
    is_built_in,
    read_stop_list,
    stemmer_of,
)
from rougekit.text.own_tokenizer import OwnTokenizer, Tokenize
from rougekit.text.spelling import variant_letters
from rougekit.text.stemmers import ENGLISH, PORTER_DIALECTS, PREFIX, check_stemmer, stemmer_library
from rougekit.text.tokenizers import ASCII_TOKENIZERS, check_tokenizer
from rougekit.version import library_version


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


def used_by(analysis: Analysis, by_word: bool, by_sentence: bool) -> list[str]:
    """The libraries and word lists that decide its tokens, as a signature names them."""
    uses = []
    if analysis.own_tokenizer is not None:
        uses.append(f"tokenizer@{escaped(analysis.own_tokenizer.name, ',')}")
    elif by_word and analysis.tokenizer not in ASCII_TOKENIZERS:
        uses.append(f"unicode-{unicodedata.unidata_version}")
        if analysis.tokenizer in ("unicode", "icu"):
            uses.append(library_version("icu4py"))
        if analysis.word_rules > 1 and analysis.tokenizer in ("unicode", "icu", "character"):
            uses.append(library_version("regex"))  # it knows the characters that Python does not
    if by_sentence:
        uses.append(library_version("sentencex"))
    if analysis.stemmer and analysis.stemmer not in (PREFIX, *PORTER_DIALECTS):
        uses.append(stemmer_library(analysis.stemmer))
    if analysis.exceptions is not None:
        uses.append(f"wordnet@{digest(f'{word!r}{base!r}' for word, base in analysis.exceptions)}")
    if analysis.letters and analysis.language and not is_built_in(analysis.language):
        uses.append(f"letters@{digest(map(''.join, analysis.letters))}")
    return [*uses, STOP_LIST + digest(analysis.stopwords)] if analysis.stopwords else uses
