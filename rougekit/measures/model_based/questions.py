"""Questions made from English sentences by rule, and how alike two answers are."""

import re
import string
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from rougekit.text.classed_words import Word
from rougekit.text.phrases import classed_phrases
from rougekit.text.word_classes import Kind, read_word_classes

_PUNCTUATION = str.maketrans("", "", string.punctuation + "‘’“”")
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


def questions_on(sentence: str, names: Container[str]) -> Iterator[tuple[str, str]]:
    """For each noun phrase, the sentence with "what" in its place, and that phrase."""
    words: list[str] = []
    answers: list[slice] = []
    for phrase in classed_phrases(sentence, names, read_word_classes("en")):
        words += [","] if words and phrase.after_pause else []
        words += (word.text for word in phrase.link)
        answers += _noun_phrases(phrase.body, len(words))
        words += (word.text for word in phrase.body)
    for answer in answers:
        asked = " ".join([*words[: answer.start], "what", *words[answer.stop :]])
        yield f"{asked[0].upper()}{asked[1:].replace(' ,', ',')}?", " ".join(words[answer])


def _noun_phrases(words: Sequence[Word], offset: int) -> Iterator[slice]:
    """Runs of nouns, adjectives and numbers, each with the determiner before it."""
    start = 0
    for kind, run in groupby(word.kind for word in words):
        stop = start + len(list(run))
        if kind is Kind.CONTENT:
            has_determiner = start > 0 and words[start - 1].kind is Kind.DETERMINER
            yield slice(offset + start - has_determiner, offset + stop)
        start = stop


def exact_match(answer: str, expected: str) -> bool:
    """As in SQuAD: case, punctuation and articles do not count."""
    return _tokens(answer) == _tokens(expected)


def token_f1(answer: str, expected: str) -> float:
    one, other = Counter(_tokens(answer)), Counter(_tokens(expected))
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def _tokens(answer: str) -> list[str]:
    return _ARTICLES.sub(" ", answer.lower().translate(_PUNCTUATION)).split()
