"""Cutting a sentence into phrases: at punctuation, and at the words that open a phrase."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rougekit.text.wordlists import DATA

_PAUSES = r",;:()\[\]—–，。、；：！？（）،؛।!?…"
# A mark between digits ("1,177", "9:30") is no pause, and nor is a full stop before the end.
_PIECES = re.compile(rf"(?P<pause>--|[{_PAUSES}])|(?:[^\s{_PAUSES}]|(?<=\d)[,:–](?=\d))+")
_QUOTES = "\"'`“”„‘’«»"
_CLITIC = re.compile(r"['’](?:s|re|ve|ll|d|m)|n['’]t", re.IGNORECASE)
_HYPHEN = "-"
# Without word classes, a phrase ends at the first function word after this many content words.
_CONTENT_WORDS_IN_PHRASE = 3
_MOST_WORDS_IN_PHRASE = 24


class Kind(StrEnum):
    """Word classes. Outside English there are only content words and `BINDING` ones."""

    CONTENT = auto()
    BINDING = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    ADVERB = auto()
    VERB = auto()
    INFINITIVE = auto()
    GERUND = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    RELATIVE = auto()


VERBAL = (Kind.VERB, Kind.INFINITIVE, Kind.GERUND, Kind.ADVERB)
_LINKING = (Kind.PREPOSITION, Kind.CONJUNCTION, Kind.RELATIVE)
_NEVER_NAMES = (Kind.DETERMINER, Kind.PRONOUN)
# The lexicon calls these prepositions, but they bind too tightly to open a phrase.
_TIGHT_PREPOSITIONS = ("of", "than", "per", "out", "up", "off")


class Word(NamedTuple):
    text: str
    kind: Kind
    size: int = 1  # where words are written without spaces, this stands for several


@dataclass
class Phrase:
    """Words that belong together, after the preposition or conjunction that links them."""

    after_pause: bool
    link: list[Word] = field(default_factory=list)
    body: list[Word] = field(default_factory=list)

    @property
    def words(self) -> list[Word]:
        return self.link + self.body

    def links_by(self, kind: Kind) -> bool:
        return any(word.kind is kind for word in self.link)

    def verb_position(self) -> int | None:
        """Where a finite verb stands in the body, with the adverbs before it."""
        last_link = self.link[-1] if self.link else Word("", Kind.CONJUNCTION)
        if last_link.text.lower() == "to":
            return None
        kinds = [word.kind for word in self.body]
        before = Kind.CONJUNCTION if last_link.text == "that" else last_link.kind
        for position, kind in enumerate(kinds):
            is_plural_verb = kind is Kind.INFINITIVE and before in (Kind.CONTENT, Kind.PRONOUN)
            starts_noun = before in (Kind.DETERMINER, Kind.BINDING, Kind.PREPOSITION, Kind.GERUND)
            if is_plural_verb or (kind is Kind.VERB and not starts_noun):
                while position and kinds[position - 1] is Kind.ADVERB:
                    position -= 1
                return position
            before = before if kind is Kind.ADVERB else kind
        return None


def names_in(sentences: Iterable[str]) -> set[str]:
    """The words that are capitalized where no sentence or clause begins."""
    stretches = (stretch for sentence in sentences for stretch in _stretches(sentence))
    return {word for stretch in stretches for word in stretch[1:] if word[0].isupper()}


def english_phrases(sentence: str, names: Container[str]) -> list[Phrase]:
    """Phrases that open at each preposition, conjunction and relative pronoun."""
    phrases = []
    for stretch in _stretches(sentence):
        phrases.append(Phrase(after_pause=True))
        for word in _classify(stretch, names):
            links = word.kind in _LINKING
            if (links and phrases[-1].body) or len(phrases[-1].words) >= _MOST_WORDS_IN_PHRASE:
                phrases.append(Phrase(after_pause=False))
            (phrases[-1].link if links else phrases[-1].body).append(word)
        if not phrases[-1].body and not phrases[-1].after_pause:
            stranded = phrases.pop().link  # "the children she cares for"
            phrases[-1].body += stranded
    return [phrase for phrase in phrases if phrase.body]


def plain_phrases(sentence: str, count_terms: Callable[[str], int]) -> list[Phrase]:
    """Phrases in any language, which open at a function word once they say enough."""
    phrases = []
    for stretch in _stretches(sentence):
        phrases.append(Phrase(after_pause=True))
        for text in stretch:
            size = count_terms(text)
            word = Word(text, Kind.CONTENT if size else Kind.BINDING, size)
            body = phrases[-1].body
            says_enough = count_content(body) >= _CONTENT_WORDS_IN_PHRASE
            if (says_enough and word.kind is Kind.BINDING) or len(body) >= _MOST_WORDS_IN_PHRASE:
                phrases.append(Phrase(after_pause=False))
            phrases[-1].body.append(word)
    return phrases


def count_content(words: Sequence[Word]) -> int:
    return sum(word.size for word in words if word.kind is Kind.CONTENT)


def _stretches(sentence: str) -> Iterator[list[str]]:
    """The words between one pause and the next, without quotation marks."""
    stretch: list[str] = []
    for piece in _PIECES.finditer(sentence.rstrip(f". \xa0{_QUOTES}") + "…"):
        if piece["pause"] or piece[0] == ".":
            if stretch:
                yield stretch
            stretch = []
        elif stretch and _CLITIC.fullmatch(piece[0]):  # tokenized text has split it off
            stretch[-1] += piece[0]
        elif text := piece[0].strip(_QUOTES):
            stretch.append(text)


def _classify(stretch: Sequence[str], names: Container[str]) -> Iterator[Word]:
    lexicon = english_lexicon()
    for before, text, after in zip(["", *stretch], stretch, [*stretch[1:], ""], strict=False):
        lowercase = text.lower().replace("’", "'")
        kind = Kind.VERB if lowercase.endswith("n't") else lexicon.get(lowercase, Kind.CONTENT)
        is_name = text in names and (text.isupper() or kind not in _NEVER_NAMES) and len(text) > 1
        is_possessed = before.endswith(("'s", "’s")) and kind in VERBAL
        if is_name or is_possessed or _HYPHEN in (before, after):
            kind = Kind.CONTENT
        elif lowercase in _TIGHT_PREPOSITIONS:
            kind = Kind.BINDING
        keeps_case = kind is Kind.CONTENT or (text.isupper() and text != "A")
        yield Word(text if keeps_case else text.lower(), kind)


@cache
def english_lexicon() -> dict[str, Kind]:
    path = Path(DATA, "english", "word-classes.txt")
    rows = map(str.split, path.read_text(encoding="utf-8").splitlines())
    return {word: Kind(kind) for kind, *words in rows for word in words}
