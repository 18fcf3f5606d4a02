"""Which of its source's sentences an extract has taken, from its text or from their numbers."""

import re
from collections.abc import Sequence
from string import punctuation, whitespace
from unicodedata import normalize

from rougekit.errors import RougekitError

_NO_LETTERS = (punctuation + whitespace).encode()


class SourceSentences:
    """Only letters and digits count, since extracts are often tokenized or in lowercase."""

    def __init__(self, sentences: Sequence[bytes]) -> None:
        self._numbers: dict[str, list[int]] = {}
        for number, sentence in enumerate(sentences):
            self._numbers.setdefault(_letters(sentence), []).append(number)
        self._spellings = sorted(filter(None, self._numbers), key=len)

    def taken_by(self, extract: bytes) -> list[int] | None:
        """In the extract's order. None if it has any other text."""
        spellings = self._parts_of(_letters(extract))
        if spellings is None:
            return None
        copies = {spelling: iter(self._numbers[spelling]) for spelling in spellings}
        numbers = (next(copies[spelling], None) for spelling in spellings)
        return [number for number in numbers if number is not None]

    def _parts_of(self, text: str) -> list[str] | None:
        """Its own sentence breaks play no part. Of several ways, the longest sentences win."""
        ways: dict[int, list[str]] = {0: []}  # to each position that whole sentences reach
        waiting = [0]
        while waiting and len(text) not in ways:
            start = waiting.pop()
            for spelling in self._spellings:
                end = start + len(spelling)
                if text.startswith(spelling, start) and end not in ways:
                    ways[end] = [*ways[start], spelling]
                    waiting.append(end)
        if len(text) in ways:
            return ways[len(text)]
        for start in sorted(ways, reverse=True):  # a length limit may have cut the last sentence
            rest = text[start:]
            for spelling in self._spellings:
                if spelling.startswith(rest):
                    return (
                        [*ways[start], spelling] if 2 * len(rest) > len(spelling) else ways[start]
                    )
        return None


def _letters(text: bytes) -> str:
    if text.isascii():
        return text.translate(None, _NO_LETTERS).decode().lower()
    return re.sub(r"[\W_]+", "", normalize("NFKC", text.decode("utf-8", "ignore")).casefold())


def numbers_in(extract: bytes, first: int, count: int, place: str) -> list[int]:
    """From 0, for an extract that counts the `count` sentences of its source from `first`."""
    words = re.findall(r"[^\s,;\[\]{}]+", extract.decode("utf-8", "replace"))
    for word in words:
        if not (re.fullmatch("[0-9]{1,9}", word) and first <= int(word) < first + count):
            raise RougekitError(
                f"{place} has {word[:20]!r}, but its sentences have the numbers {first} to"
                f" {first + count - 1}; mend it, or check --numbered-from"
            )
    return list(dict.fromkeys(int(word) - first for word in words))
