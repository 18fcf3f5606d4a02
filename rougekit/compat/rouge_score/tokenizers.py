"""Tokenizers as objects, for `RougeScorer(tokenizer=...)`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache

from rougekit.compat.rouge_score import tokenize
from rougekit.text.stemmers import make_stemmer


class Tokenizer(ABC):
    @abstractmethod
    def tokenize(self, text: str) -> Sequence[Hashable]: ...


class NltkPorter:
    @staticmethod
    @lru_cache(2**16)
    def stem(word: str) -> str:
        return make_stemmer("nltk")(word.encode()).decode()


class DefaultTokenizer(Tokenizer):
    """Runs of a-z and 0-9, after lowercasing."""

    def __init__(self, use_stemmer: bool = False) -> None:
        self._stemmer = NltkPorter() if use_stemmer else None

    def tokenize(self, text: str) -> list[str]:
        return tokenize.tokenize(text, self._stemmer)
