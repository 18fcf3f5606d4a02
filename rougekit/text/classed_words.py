"""The words of a sentence between one pause and the next, and their kinds."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rougekit.text.word_classes import Kind, WordClasses, folded

_PAUSES = r",;:()\[\]—–，。、；：！？（）،؛।!?…"
# A mark between digits ("1,177", "9:30") is no pause, and nor is a full stop before the end.
_WORD_OR_PAUSE = re.compile(rf"--|[{_PAUSES}]|((?:[^\s{_PAUSES}]++|(?<=\d)[,:–](?=\d))+)")
_AFTER_APOSTROPHE = re.compile("(?<=['’])(?=.)")
_QUOTES = "\"'`“”„‘’«»"
_CLITIC = re.compile(r"['’](?:s|re|ve|ll|d|m)|n['’]t", re.IGNORECASE)
_HYPHEN = "-"
_NEVER_NAMES = (Kind.DETERMINER, Kind.PRONOUN)

VERBS = (Kind.VERB, Kind.INFINITIVE, Kind.GERUND, Kind.NONFINITE)
FINITE = frozenset((Kind.VERB, Kind.INFINITIVE))  # the plural may have the infinitive's form
VERBAL = (*VERBS, Kind.ADVERB)
BEFORE_NOUNS = (Kind.DETERMINER, Kind.BINDING, Kind.PREPOSITION, Kind.GERUND)


class Word(NamedTuple):
    text: str
    kind: Kind
    size: int = 1  # where words are written without spaces, this stands for several
    is_elided: bool = False  # no space follows it, as in "l'île"


Wording = list[Word]


def count_content(words: Sequence[Word]) -> int:
    return sum(word.size for word in words if word.kind is Kind.CONTENT)


def before_comma(words: Wording) -> Wording:
    return [*words[:-1], words[-1]._replace(text=f"{words[-1].text},")]


def names_in(sentences: Iterable[str]) -> set[str]:
    """The words that are capitalized where no sentence or clause begins."""
    stretches = chain.from_iterable(map(stretches_of, sentences))
    return {word for stretch in stretches for word in stretch[1:] if word[0].isupper()}


@lru_cache(2**10)  # a text is read once for its names, and again for its phrases
def stretches_of(sentence: str) -> list[list[str]]:
    """The words between one pause and the next, without quotation marks."""
    stretches: list[list[str]] = [[]]
    for piece in _WORD_OR_PAUSE.findall(sentence.rstrip(f". \xa0{_QUOTES}")):
        if piece.isalnum():
            stretches[-1].append(piece)
        elif piece in ("", "."):
            stretches.append([])
        elif stretches[-1] and _CLITIC.fullmatch(piece):  # tokenized text has split it off
            stretches[-1][-1] += piece
        elif text := piece.strip(_QUOTES):
            stretches[-1].append(text)
    return list(filter(None, stretches))


def classified(stretch: Sequence[str], names: Container[str], classes: WordClasses) -> Wording:
    words: Wording = []
    for before, text, after in zip(["", *stretch], stretch, [*stretch[1:], ""], strict=False):
        words += _looked_up(text, text in names, classes)
        kind = words[-1].kind
        if kind not in VERBAL and before != _HYPHEN and after != _HYPHEN:
            continue
        is_possessed = before.endswith(("'s", "’s"))
        has_article = (
            kind is Kind.NONFINITE and len(words) > 1 and words[-2].kind is Kind.DETERMINER
        )
        if is_possessed or has_article or _HYPHEN in (before, after):
            is_whole = len(words) == 1 or not words[-2].is_elided
            words[-1] = Word(text if is_whole else words[-1].text, Kind.CONTENT)
    return words


@lru_cache(2**16)
def _looked_up(text: str, is_capitalized: bool, classes: WordClasses) -> tuple[Word, ...]:
    """The word, after any that is elided before it."""
    first, *rest = _AFTER_APOSTROPHE.split(text, maxsplit=1)
    elided = []
    if rest and (kind := classes.kinds.get(folded(first))):
        elided, text = [Word(first.lower(), kind, is_elided=True)], rest[0]
    kind = classes.kind_of(folded(text))
    is_name = is_capitalized and len(text) > 1 and (text.isupper() or kind not in _NEVER_NAMES)
    is_german_noun = classes.is_verb_second and text[0].isupper() and kind in VERBS
    if is_name or is_german_noun:
        kind = Kind.CONTENT
    keeps_case = kind is Kind.CONTENT or (text.isupper() and text != "A")
    return *elided, Word(text if keeps_case else text.lower(), kind)
