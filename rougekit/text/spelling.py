"""Which spellings count as the same word."""

import re
from functools import cache
from itertools import groupby
from unicodedata import combining, is_normalized, normalize

APOSTROPHES = "'’‘ʼ＇׳"
# Soft hyphen, joiners, direction marks, variation selectors, BOM
INVISIBLE = "\xad\u034f\u061c\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"

_UNIFIED = str.maketrans({**dict.fromkeys(APOSTROPHES, "'"), **dict.fromkeys(INVISIBLE)})
_UNIFIED |= str.maketrans({"İ": "i", "״": '"'})
# Ligatures, Arabic presentation forms, full and half widths. NFKC on all text would break Thai.
_COMPATIBILITY_FORMS = "\ufb00-\uffef"
_UNUSUAL = f"[{''.join(map(chr, _UNIFIED))}{_COMPATIBILITY_FORMS}]"

# Marks that writers may leave out. Arabic's hamza and madda make other letters, so they stay.
_OPTIONAL_MARKS = (
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew points and cantillation
    "\u0640\u064b-\u0652\u0656-\u065f\u0670"  # tatweel and Arabic vowels
    "\u0610-\u061a\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08d3-\u08e1\u08e3-\u08ff"  # Quranic
    "\u0711\u0730-\u074a]"  # Syriac vowels
    # Stress on a Cyrillic vowel. Letters such as й, ѝ and ѓ are composed by then.
    "|(?<=[аеёиоуыэюяєіїѐѝр])[\u0300\u0301\u030f\u0311]+"
    "|(?<=i)\u0307"  # what is left of a decomposed İ
)
_NEAR_MARKS = "[\u0300-\u0311\u0591-\u08ff]"
_WASLA = "\u0671", "\u0627"

_DIGITS = dict(zip("۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩", strict=True))
_PERSIAN = {"ي": "ی", "ى": "ی", "ك": "ک"} | {old: new for new, old in _DIGITS.items()}
_ARABIC = {"ی": "ي", "ک": "ك"} | _DIGITS
_VARIANT_LETTERS: dict[str | None, dict[str, str]] = {
    None: _ARABIC,
    "ar": _ARABIC,
    "fa": _PERSIAN | {"ۀ": "ه", "\u0654": ""},  # the hamza of the ezafe
    "ur": _PERSIAN,
    "ro": dict(zip("şţŞŢ", "șțȘȚ", strict=True)),
    "ru": dict(zip("ёЁѐѝ", "еЕеи", strict=True)),
}

# Stop lists are often written without the marks that running text has, or with older letters.
_ARABIC_MARKS = "".join(map(chr, range(0x64B, 0x653))) + "\u0640\u0670"
_HEBREW_POINTS = "".join(map(chr, range(0x5B0, 0x5BE))) + "\u05c1\u05c2"
LOOSE_LETTERS = str.maketrans("άέήίόύώёşţیکآأإ", "αεηιουωеșțيكااا", _ARABIC_MARKS + _HEBREW_POINTS)

LONG_RUN = 200  # of marks

_compiled = cache(re.compile)  # on first use, which English may never come to


def variant_letters(language: str | None, word_rules: int) -> dict[str, str]:
    """The letters that a language's writers, or their keyboards, put for others."""
    return _VARIANT_LETTERS.get(language, {}) if word_rules > 1 else {}


def composed(text: str) -> str:
    """NFC. Python's own takes quadratic time to put a long run of marks in order."""
    if len(text) > LONG_RUN:
        if is_normalized("NFC", text):  # this gives up at the first mark that is out of order
            return text
        text = re.sub(rf"(?<![^\w\s])[^\w\s]{{{LONG_RUN},}}", _in_canonical_order, text)
    return normalize("NFC", text)


def _in_canonical_order(run: re.Match[str]) -> str:
    parts = "".join(normalize("NFD", character) for character in run[0])
    stretches = groupby(parts, key=lambda character: combining(character) > 0)
    return "".join("".join(sorted(stretch, key=combining)) for _, stretch in stretches)


def normalized(text: str, letters: dict[int, str]) -> str:
    """Compose, apply a language's own `letters`, fold case, and drop the optional marks."""
    if text.isascii() or text.replace("’", "").isascii():
        return text.translate(letters).replace("’", "'").casefold()
    if (
        not _changeable(*letters).search(text)
        and is_normalized("NFC", text)
        and text == text.casefold()
    ):
        return text  # as most words of scripts without case are, and in a third of the time
    text = _folded(_without_compatibility_forms(text), letters)
    if not _compiled(_NEAR_MARKS).search(
        text
    ):  # spares other scripts the time to compile the pattern
        return text
    bare, count = re.subn(_OPTIONAL_MARKS, "", text.replace(*_WASLA))
    return composed(bare) if count else bare


@cache
def _changeable(*letters: int) -> re.Pattern[str]:
    own = re.escape("".join(map(chr, letters)))
    return re.compile(f"[{own}{_UNUSUAL[1:-1]}{_NEAR_MARKS[1:-1]}]")


def normalized_with_marks(text: str, letters: dict[int, str]) -> str:
    """As under the first word rules: the optional marks stay."""
    return _folded(text, letters)


def _folded(text: str, letters: dict[int, str]) -> str:
    text = composed(text)
    if letters:
        text = text.translate(letters)
    if _compiled(_UNUSUAL).search(text):
        text = _without_compatibility_forms(text).translate(_UNIFIED)
    return composed(text.casefold())


def _without_compatibility_forms(text: str) -> str:
    if not _compiled(_UNUSUAL).search(text):
        return text
    return re.sub(f"[{_COMPATIBILITY_FORMS}]", lambda form: normalize("NFKC", form[0]), text)
