"""For languages such as German, where a clause's verbs stand second and last.

The finite verb of a subordinate clause moves behind its subject, so that the clause reads as a
main one. The other verbs are set aside, to end each statement that is made of the clause.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rougekit.text.classed_words import (
    BEFORE_NOUNS,
    FINITE,
    VERBAL,
    VERBS,
    Word,
    Wording,
    before_comma,
)
from rougekit.text.word_classes import Kind, WordClasses

# Each statement of a clause repeats its closing words.
_MOST_CLOSING_WORDS = 8


class Run(NamedTuple):
    """Words of one clause, with no pause between them."""

    words: Wording
    after_pause: bool = True
    closing: Sequence[Word] = ()


def reordered(stretches: list[Wording], classes: WordClasses) -> Iterator[Run]:
    is_subordinate = has_main_verb = False
    for number, stretch in enumerate(_with_whole_clauses(stretches, classes)):
        for at, run in enumerate(_parted(stretch)):
            words, closing = _split_at_closing(run, classes)
            ends_finite = bool(closing) and closing[-1].kind in FINITE
            link = _link_size(words, classes, number > 0 and not at) if ends_finite else 0
            if all(word.kind is Kind.CONJUNCTION for word in words):
                words, closing = run, []
            elif any(_is_marked_infinitive(word, classes) for word in closing):
                words, closing = _with_infinitive(words, closing)
            elif link or (is_subordinate and ends_finite and _first_verb(words) is None):
                words = _with_verb(words, link, closing.pop(), classes)
            elif is_subordinate and not has_main_verb and words[0].kind in FINITE:
                words = _with_verb(words[1:], 0, words[0], classes)  # "Wenn es schneit, fährt er"
            elif _first_verb(words) is None and (not has_main_verb or _first_verb(run) == 0):
                words, closing = run, []
            if link or _first_verb(words) is not None:
                is_subordinate = run[0].text in classes.subordinators
                has_main_verb = has_main_verb or not link
            yield Run(_with_one_verb(words), not at, closing)


def _with_whole_clauses(stretches: list[Wording], classes: WordClasses) -> list[Wording]:
    """A subordinate clause lasts until its verb, over the commas of a list."""
    joined: list[Wording] = []
    start = None
    for stretch in stretches:
        if stretch[0].text in classes.subordinators:
            start = len(joined)
        joined.append(stretch)
        if start is not None and _first_verb(stretch) is not None:
            if stretch[-1].kind in FINITE:
                listed = (word for part in joined[start:-1] for word in before_comma(part))
                joined[start:] = [[*listed, *stretch]]
            start = None
    return joined


def _parted(stretch: Wording) -> list[Wording]:
    """A clause may also end with no pause: at a verb that a conjunction follows."""
    runs = [stretch[:1]]
    for before, word in pairwise(stretch):
        if word.kind is Kind.CONJUNCTION and before.kind in VERBS and len(runs[-1]) > 2:
            runs.append([])
        elif word.kind is Kind.CONJUNCTION and (_is_adjective(before) or before.text[-1] == "-"):
            word = Word(word.text, Kind.DETERMINER)  # "eine neue und schnelle Fähre" is one phrase
        runs[-1].append(word)
    return runs


def _split_at_closing(words: Wording, classes: WordClasses) -> tuple[Wording, Wording]:
    """After the last noun come verbs, an adjective or a particle: "fährt heute nicht ab"."""
    if words[-1].kind in (Kind.PREPOSITION, Kind.DETERMINER):
        words = [*words[:-1], Word(words[-1].text, Kind.ADVERB)]
    ends_in_verb = words[-1].kind in FINITE
    start = len(words)
    for word in reversed(words[-_MOST_CLOSING_WORDS:]):
        is_last = (
            word.kind in VERBAL or _is_adjective(word) or word.text in classes.infinitive_markers
        )
        if not is_last or (word.kind in FINITE and not ends_in_verb):  # "ist gesunken"
            break
        start -= 1
    return words[:start], words[start:]


def _is_marked_infinitive(word: Word, classes: WordClasses) -> bool:
    """The marker may stand inside the verb: "anzubieten"."""
    inside = word.text[2:-3] if word.kind is Kind.INFINITIVE else ""
    return any(marker == word.text or marker in inside for marker in classes.infinitive_markers)


def _link_size(words: Wording, classes: WordClasses, after_pause: bool) -> int:
    """How many words link a clause that ends in a finite verb: none, if it is a main clause."""
    if words and words[0].text in classes.subordinators:
        return 1
    size = 2 if words and words[0].kind is Kind.PREPOSITION else 1  # "mit dem"
    if len(words) < size or _first_verb(words) is not None:
        return 0
    kind = words[size - 1].kind
    is_article = size == 2 and any(map(_is_capitalized, words[2:3]))
    is_relative = kind is Kind.DETERMINER and after_pause and not is_article
    return size if is_relative or kind is Kind.RELATIVE else 0


def _with_verb(words: Wording, link: int, verb: Word, classes: WordClasses) -> Wording:
    """With the verb after the first noun phrase, unless a relative pronoun is the subject."""
    words = [Word(word.text, Kind.CONTENT) if word.kind in FINITE else word for word in words]
    is_relative = link and words[link - 1].text not in classes.subordinators
    if is_relative:
        words[link - 1] = Word(words[link - 1].text, Kind.RELATIVE)
    place = link if is_relative and link == 1 else _end_of_noun_phrase(words, link)
    return [*words[:place], Word(verb.text, Kind.VERB), *words[place:]]


def _end_of_noun_phrase(words: Wording, start: int) -> int:
    for at in range(start, len(words)):
        following = words[at + 1 : at + 2]
        runs_on = any(word.kind is Kind.BINDING or _is_capitalized(word) for word in following)
        if words[at].kind is Kind.PRONOUN or (_is_capitalized(words[at]) and not runs_on):
            return at + 1
    return len(words)


def _with_infinitive(words: Wording, closing: Wording) -> tuple[Wording, Wording]:
    """A clause such as "um Geld für Busse zu sparen" says nothing in parts, so it is one phrase."""
    if _first_verb(words) is not None:
        return words, closing
    opening = list(takewhile(lambda word: word.kind is Kind.CONJUNCTION, words))
    first, *rest = words[len(opening) :] + closing
    bound = [
        word if word.kind is Kind.CONTENT else Word(word.text, Kind.DETERMINER) for word in rest
    ]
    return [*opening, Word(first.text, Kind.PREPOSITION), *bound], []


def _with_one_verb(words: Wording) -> Wording:
    """Until a conjunction comes, what else looks like a finite verb is an adjective."""
    verb = _first_verb(words)
    if verb is None:
        return words
    later = list(takewhile(lambda word: word.kind is not Kind.CONJUNCTION, words[verb + 1 :]))
    plain = (Word(word.text, Kind.CONTENT) if word.kind in FINITE else word for word in later)
    first = words[:verb]
    if first and first[-1].kind is Kind.DETERMINER:
        first[-1] = Word(first[-1].text, Kind.PRONOUN)
    return [*first, Word(words[verb].text, Kind.VERB), *plain, *words[verb + 1 + len(later) :]]


def _first_verb(words: Wording) -> int | None:
    """In "die geplante Fahrt" there is none, but "das ist" has no adjective's ending."""
    for at, word in enumerate(words):
        is_before_noun = at and words[at - 1].kind in BEFORE_NOUNS
        if word.kind in FINITE and not (is_before_noun and word.text.endswith(("e", "en"))):
            return at
    return None


def _is_adjective(word: Word) -> bool:
    return word.kind is Kind.CONTENT and word.text.isalpha() and word.text.islower()


def _is_capitalized(word: Word) -> bool:
    return word.text[0].isupper()
