"""The package's tokens, as strings. Scoring calls this only if a program has changed it."""

import re
from typing import Protocol

from rougekit.compat.scorers import as_text

NON_ALPHANUM_PATTERN, SPACES_PATTERN, VALID_TOKEN_PATTERN = "[^a-z0-9]+", r"\s+", "^[a-z0-9]+$"
NON_ALPHANUM_RE, SPACES_RE, VALID_TOKEN_RE = map(
    re.compile, (NON_ALPHANUM_PATTERN, SPACES_PATTERN, VALID_TOKEN_PATTERN)
)


class Stemmer(Protocol):
    def stem(self, word: str) -> str: ...


def tokenize(text: str | bytes, stemmer: Stemmer | None) -> list[str]:
    words = SPACES_RE.split(NON_ALPHANUM_RE.sub(" ", as_text(text).lower()))
    stems = (as_text(stemmer.stem(word)) if stemmer and len(word) > 3 else word for word in words)
    return list(filter(VALID_TOKEN_RE.match, stems))
