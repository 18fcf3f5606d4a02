"""The scanner's character tables for a tokenizer."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rougekit.kernels.scan import ALONE, LETTER, PLAIN, SEPARATOR
from rougekit.text.spelling import LOOSE_LETTERS
from rougekit.text.tokenizers import COMMON_HAN, Tokenizer

_HANGUL_JAMO = range(0x1100, 0x1200)  # each is normal alone, but they compose


class Characters(NamedTuple):
    lowercase: bytearray
    kinds: bytearray
    classify: Callable[[int], int]


@cache
def characters(
    tokenizer: Tokenizer, letters: tuple[tuple[str, str], ...], loose: bool
) -> Characters:
    """With `loose`, the letters that stop lists spell in other ways are not plain."""
    mapping = str.maketrans(dict(letters))

    def classify(code: int) -> int:
        character = chr(code)
        kind = tokenizer.kind(character) if code else SEPARATOR  # the scanner pads with NUL
        plain = (
            kind in (LETTER, ALONE)
            and (character.isalnum() or character.isascii())
            and tokenizer.normalize(character, mapping) == character
            and not tokenizer.splits_at(character)
            and code not in _HANGUL_JAMO
            and not (loose and code in LOOSE_LETTERS)
        )
        return kind | PLAIN if plain else kind

    folds_case = tokenizer.normalize("A", {}) == "a"
    lowercase, ascii_kinds = bytearray(range(256)), bytes(map(classify, range(128)))
    for code in range(128):
        if ascii_kinds[code] == SEPARATOR and chr(code) != "\n":
            lowercase[code] = 0
        elif code not in mapping and folds_case:
            lowercase[code] = ord(chr(code).lower())
    kinds = bytearray(0x110000)
    kinds[COMMON_HAN.start : COMMON_HAN.stop] = bytes([classify(COMMON_HAN[0])]) * len(COMMON_HAN)
    for code in mapping:
        kinds[code] = 0  # to be classified when it is met
    kinds[:128] = ascii_kinds
    return Characters(lowercase, kinds, classify)
