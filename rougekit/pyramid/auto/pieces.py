"""Cuts a text into the pieces from which its numbers and denials are read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import regex

from rougekit.text.spelling import normalized
from rougekit.text.tokenizers import dictionary_words

Meaning = TypeVar("Meaning")

_ONE_BY_ONE = r"\p{Han}\p{Hiragana}\p{Katakana}"
_UNSPACED = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_PIECE = regex.compile(
    r"(?V1)\d{1,3}(?:(?:[ \xa0\u202f]| , )\d{3})+(?:[.,]\d+)?(?!\d)"  # 1 200,5; tokenized 1 , 200
    r"|\d+(?:[.,٫٬]\d+)*"
    rf"|[{_ONE_BY_ONE}]|[[\p{{L}}\p{{M}}]--[{_ONE_BY_ONE}]]+"
    r"|[\p{Terminal_Punctuation}()（）—–]"
)


def pieces_of(text: str) -> list[str]:
    """Words in lower case, numbers in digits, and the marks that end a clause."""
    pieces = _PIECE.findall(normalized(text, {}))
    if text.isascii() or not _UNSPACED.search(text):
        return pieces
    return [word for piece in pieces for word in _words_in(piece)]


def is_word(piece: str) -> bool:
    return piece[0].isalpha() or piece[0] == "〇"


def _words_in(piece: str) -> list[str]:
    return dictionary_words(piece) if is_word(piece) and _UNSPACED.match(piece) else [piece]


class Phrasebook(Generic[Meaning]):
    """Finds phrases among pieces, whether they are written as one word or as several."""

    def __init__(self, phrases: Iterable[tuple[str, Meaning]]) -> None:
        self.meanings: Mapping[str, Meaning] = {
            "".join(pieces_of(phrase)): meaning for phrase, meaning in phrases
        }
        self.beginnings = {key[:end] for key in self.meanings for end in range(1, len(key) + 1)}

    def may_begin_with(self, token: str) -> bool:
        """Where words have no spaces, a token is often only the start of one."""
        return token in self.meanings or (token[0] >= "\u0e00" and token in self.beginnings)

    def longest_at(self, pieces: Sequence[str], start: int) -> tuple[Meaning, int] | None:
        """The meaning of the longest phrase that begins here, and where that ends."""
        found, joined = None, ""
        for at in range(start, len(pieces)):
            joined += pieces[at]
            if joined not in self.beginnings:
                break
            if joined in self.meanings:
                found = self.meanings[joined], at + 1
        return found
