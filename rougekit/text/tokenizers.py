"""Tokenizers: which characters make the scanner's pieces, and which words a piece holds."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from typing import NamedTuple
from unicodedata import category

from rougekit.errors import RougekitError, nearest
from rougekit.kernels.scan import ALONE, JOINER, LETTER, MARK, SEPARATOR
from rougekit.text.spelling import APOSTROPHES, INVISIBLE, normalized, normalized_with_marks

COMMON_HAN = range(0x4E00, 0xA000)
HAN_AND_KANA = "\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9d"
RARE_HAN = "\U00020000-\U0003ffff"
HAN_AND_KANA += RARE_HAN
# Thai, Lao, Burmese and Khmer put no space between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"

# The same, less their digits
_UNSPACED_RUN = (
    "([\u0e00-\u0e4f\u0e80-\u0ecf\u0edc-\u0edf"
    "\u1000-\u103f\u1050-\u108f\u109a-\u109f\u1780-\u17df]+)"
)
_HALF_WIDTH_VOICING = "\uff9e\uff9f"
# In Cyrillic and Hebrew an apostrophe is part of the word. Elsewhere it parts two: l'homme, it's.
_APOSTROPHE_BREAK = "(?<![\u0400-\u05ff])'|'(?![\u0400-\u05ff])"

Category = Callable[[str], str]


class Tokenizer(NamedTuple):
    kind: Callable[[str], int]
    """The scanner's kind for a character."""
    normalize: Callable[[str, dict[int, str]], str]
    split: Callable[[list[str]], list[list[str]]]
    """The words of each normalized piece. Some may be empty."""
    splits_at: Callable[[str], bool]
    """Whether a character in a piece calls for `split`."""


def is_han_or_kana(character: str) -> bool:
    # Compiling a class with these ranges takes milliseconds, which a short run would notice.
    ranges = zip(HAN_AND_KANA[::3], HAN_AND_KANA[2::3], strict=True)
    return character >= HAN_AND_KANA[0] and any(low <= character <= high for low, high in ranges)


def is_unspaced(character: str) -> bool:
    ranges = zip(UNSPACED[::3], UNSPACED[2::3], strict=True)
    return character >= UNSPACED[0] and any(low <= character <= high for low, high in ranges)


def dictionary_words(text: str) -> list[str]:
    """Cut a text wherever ICU sees a word boundary. The parts add up to the text."""
    return list(_word_breaker()(text, ""))


@cache
def _word_breaker() -> Callable[[str, str], Iterable[str]]:
    from icu4py.breakers import WordBreaker

    return WordBreaker


def is_hangul(character: str) -> bool:
    """A Korean syllable, or the jamo that begins a decomposed one."""
    return "\uac00" <= character <= "\ud7a3" or "\u1100" <= character <= "\u115f"


def is_token_alone(character: str) -> bool:
    return is_han_or_kana(character) or is_hangul(character)


def newest_category(character: str) -> str:
    """The first letter of the general category, also for characters newer than this Python."""
    general = category(character)
    if general != "Cn":
        return general[0]
    if RARE_HAN[0] <= character <= RARE_HAN[2]:  # these planes are kept for Han characters
        return "L"
    import regex

    return next((major for major in "LMN" if regex.match(rf"\p{{{major}}}", character)), "C")


def _word_kind(character: str, category: Category = newest_category) -> int:
    if character in APOSTROPHES or character == "״":
        return JOINER
    general = category(character)
    if general[0] == "M" or character in INVISIBLE or character in _HALF_WIDTH_VOICING:
        return MARK
    return LETTER if general[0] in "LN" else SEPARATOR


def _ends_syllable(character: str) -> bool:
    return "\u1160" <= character <= "\u11ff"


def _unicode_kind(character: str) -> int:
    if _ends_syllable(character):
        return MARK
    kind = _word_kind(character)
    return ALONE if kind == LETTER and is_token_alone(character) else kind


def _first_unicode_kind(character: str) -> int:
    kind = _word_kind(character, category)
    return ALONE if kind == LETTER and is_han_or_kana(character) else kind


def _character_kind(character: str, category: Category = newest_category) -> int:
    kind = MARK if _ends_syllable(character) else _word_kind(character, category)
    return {LETTER: ALONE, JOINER: SEPARATOR}.get(kind, kind)


def _words_of_each(texts: list[str]) -> list[str]:
    """With NUL around each of their `dictionary_words`. Starting ICU takes longer than a phrase."""
    return "\0".join(["", *dictionary_words("\n".join(texts)), ""]).split("\n") if texts else []


def _unicode_words(pieces: list[str]) -> list[list[str]]:
    text = "\n".join(pieces)
    if text.isascii():
        return [piece.split("'") for piece in pieces]
    # ICU would keep digits and Latin letters in one word with the run that they touch.
    parts = re.split(_UNSPACED_RUN, re.sub(_APOSTROPHE_BREAK, "\0", text) if "'" in text else text)
    parts[1::2] = _words_of_each(parts[1::2])
    return [piece.split("\0") for piece in "".join(parts).split("\n")]


def _icu_words(pieces: list[str]) -> list[list[str]]:
    found = _unicode_words(pieces)
    wide = [at for at, piece in enumerate(pieces) if max(piece, default="") >= HAN_AND_KANA[0]]
    cut = iter(_words_of_each([word for at in wide for word in found[at]]))
    for at in wide:
        found[at] = "".join(islice(cut, len(found[at]))).split("\0")
    return found


def _ascii_kind(character: str) -> int:
    return LETTER if character.isascii() and character.isalnum() else SEPARATOR


def _rouge_score_kind(character: str) -> int:
    # It lowercases before it drops non-ASCII, which makes letters of İ and the Kelvin sign.
    return LETTER if character in "\u0130\u212a" else _ascii_kind(character)


def _regex_word_kind(character: str) -> int:
    return LETTER if character.isalnum() or character == "_" else SEPARATOR


def _spaced_kind(character: str) -> int:
    return SEPARATOR if character.isspace() else LETTER


def _lowercased(text: str, _: dict[int, str]) -> str:
    return text.lower()


def _ascii_words(pieces: list[str]) -> list[list[str]]:
    return [re.findall("[a-z0-9]+", piece) for piece in pieces]


def _whole(pieces: list[str]) -> list[list[str]]:
    return [[piece] for piece in pieces]


def _never(_: str) -> bool:
    return False


TOKENIZERS = {
    "unicode": Tokenizer(_unicode_kind, normalized, _unicode_words, is_unspaced),
    "icu": Tokenizer(
        _word_kind, normalized, _icu_words, lambda c: is_unspaced(c) or is_han_or_kana(c)
    ),
    "character": Tokenizer(_character_kind, normalized, _whole, _never),
    "whitespace": Tokenizer(_spaced_kind, normalized, _whole, _never),
    "verbatim": Tokenizer(_spaced_kind, lambda text, _: text, _whole, _never),
    "rouge155": Tokenizer(_ascii_kind, _lowercased, _ascii_words, _never),
    "rouge-score": Tokenizer(_rouge_score_kind, _lowercased, _ascii_words, _never),
    "s3": Tokenizer(_regex_word_kind, _lowercased, _whole, _never),
}
ASCII_TOKENIZERS = ("rouge155", "rouge-score")
EXACT_TOKENIZERS = (*ASCII_TOKENIZERS, "s3", "verbatim")
"""Those of other tools, which no word rules change."""

_FIRST_KINDS: dict[str, Callable[[str], int]] = {
    "unicode": _first_unicode_kind,
    "icu": partial(_word_kind, category=category),
    "character": partial(_character_kind, category=category),
}

WHOLE_WORDS = TOKENIZERS["icu"]._replace(
    splits_at=lambda character: is_unspaced(character) or is_token_alone(character)
)
"""Finds the words that "unicode" cuts into characters, so that a stop list can match them."""


@cache
def tokenizer_named(name: str, word_rules: int) -> Tokenizer:
    tokenizer = TOKENIZERS[name]
    if word_rules > 1 or name in EXACT_TOKENIZERS:
        return tokenizer
    kind = _FIRST_KINDS.get(name, tokenizer.kind)
    return tokenizer._replace(kind=kind, normalize=normalized_with_marks)


def cut_into_characters(word: str) -> list[str]:
    """The tokens that "unicode" makes of one of `WHOLE_WORDS`."""
    if max(word) < "\u1100":
        return [word]
    tokens: list[str] = []
    last = ALONE
    for character in word:
        kind = _known_unicode_kind(character)
        if tokens and (kind == MARK or ALONE not in (kind, last)):
            tokens[-1] += character
        elif kind != JOINER:
            tokens.append(character)
            last = kind
    return tokens


_known_unicode_kind = cache(_unicode_kind)


def check_tokenizer(name: str) -> None:
    if name not in TOKENIZERS:
        raise RougekitError(
            f"there is no tokenizer {name!r}.{nearest(name, TOKENIZERS)}"
            f" Known: {', '.join(TOKENIZERS)}"
        )
