"""Cutting a sentence into phrases: at punctuation, and at the words that open a phrase."""

from collections.abc import Container
from dataclasses import dataclass, field
from itertools import takewhile

from rougekit.text.classed_words import (
    BEFORE_NOUNS,
    FINITE,
    VERBS,
    Word,
    Wording,
    before_comma,
    classified,
    stretches_of,
)
from rougekit.text.verb_second import Run, reordered
from rougekit.text.word_classes import Kind, WordClasses, folded

MOST_WORDS_IN_PHRASE = 24
# Units weigh the same, so each should add about as many content words to those before it.
WORDS_IN_STEP = 2
_MEANINGFUL = (Kind.CONTENT, *VERBS)
_LINKING = (Kind.PREPOSITION, Kind.CONJUNCTION, Kind.RELATIVE)


@dataclass
class Phrase:
    """Words that belong together, after the preposition or conjunction that links them."""

    after_pause: bool
    link: Wording = field(default_factory=list)
    body: Wording = field(default_factory=list)
    verb: int | None = None
    """Where a finite verb stands in the body, with the adverbs before it"""
    closing: Wording = field(default_factory=list)
    """The verbs after the body, which end the clause and belong to all its phrases"""

    @property
    def words(self) -> Wording:
        return self.link + self.body

    def links_by(self, kind: Kind) -> bool:
        return any(word.kind is kind for word in self.link)


def classed_phrases(sentence: str, names: Container[str], classes: WordClasses) -> list[Phrase]:
    """Phrases that open at each preposition, conjunction and relative pronoun."""
    stretches = [classified(stretch, names, classes) for stretch in stretches_of(sentence)]
    runs = reordered(stretches, classes) if classes.is_verb_second else map(Run, stretches)
    phrases = []
    for words, after_pause, closing in runs:
        phrases.append(Phrase(after_pause))
        for word in words:
            links, last = word.kind in _LINKING, phrases[-1]
            if (links and last.body) or len(last.link) + len(last.body) >= MOST_WORDS_IN_PHRASE:
                phrases.append(Phrase(after_pause=False))
            (phrases[-1].link if links else phrases[-1].body).append(word)
        if not phrases[-1].body and not phrases[-1].after_pause:
            stranded = phrases.pop().link  # "the children she cares for"
            phrases[-1].body += stranded
        phrases[-1].closing += closing
    phrases = [phrase for phrase in phrases if phrase.body or phrase.closing]
    for phrase in phrases:
        if not phrase.body:
            phrase.body, phrase.closing = phrase.closing, []
        phrase.verb = _verb_position(phrase, classes)
    if classes.has_fixed_phrases:
        return phrases
    phrases = _with_whole_subjects(_with_whole_links(phrases, classes))
    # The phrases before the first verb must stay apart, for the subject to be found among them.
    first = next((at for at, phrase in enumerate(phrases) if phrase.verb is not None), len(phrases))
    for phrase in phrases[:first]:
        phrase.body, phrase.closing = phrase.body + phrase.closing, []
    return phrases[:first] + _without_scraps(phrases[first:])


def _with_whole_links(phrases: list[Phrase], classes: WordClasses) -> list[Phrase]:
    """Several words may open a clause: "en el que" is a relative, "mientras que" a conjunction."""
    joined: list[Phrase] = []
    for phrase in phrases:
        if any(_is_relative(word, classes) for word in phrase.link):
            if joined and not phrase.after_pause and _can_join_link(joined[-1]):
                last = joined.pop()
                phrase.after_pause, phrase.link = last.after_pause, last.words + phrase.link
            is_conjunction = phrase.link[0].kind is Kind.CONJUNCTION
            kind = Kind.CONJUNCTION if is_conjunction else Kind.RELATIVE
            end = max(at for at, word in enumerate(phrase.link, 1) if _is_relative(word, classes))
            phrase.link[:end] = [word._replace(kind=kind) for word in phrase.link[:end]]
        elif phrase.body[0].kind is Kind.BINDING and phrase.body[1:] and phrase.verb is None:
            phrase.link.append(phrase.body.pop(0)._replace(kind=Kind.PREPOSITION))  # "y de Oslo"
        joined.append(phrase)
    return joined


def _can_join_link(phrase: Phrase) -> bool:
    return not _size(phrase.body + phrase.closing) and len(phrase.link) < MOST_WORDS_IN_PHRASE


def _with_whole_subjects(phrases: list[Phrase]) -> list[Phrase]:
    """A later clause's subject begins where the clause does: "que los dueños en Madrid creen"."""
    joined: list[Phrase] = []
    start, has_verb = None, False
    for phrase in phrases:
        if has_verb and (phrase.after_pause or _clause_link(phrase)):
            start = len(joined)
        joined.append(phrase)
        if phrase.verb is None:
            continue
        if start is not None and phrase.verb:
            first, link = joined[start], _clause_link(joined[start])
            body = [word for part in joined[start:] for word in part.words][len(link) :]
            verb = len(body) - len(phrase.body) + phrase.verb
            is_open = not any(part.closing for part in joined[start:-1])
            if is_open and verb <= MOST_WORDS_IN_PHRASE:
                joined[start:] = [Phrase(first.after_pause, link, body, verb, phrase.closing)]
        start, has_verb = None, True
    return joined


def _without_scraps(phrases: list[Phrase]) -> list[Phrase]:
    """A phrase of one word would weigh as much as a whole clause, so it joins a neighbour."""
    joined = phrases[:1]
    for at in range(1, len(phrases)):
        last, phrase = joined[-1], phrases[at]
        # The phrase before a relative clause stays apart, to be its subject.
        ends_clause = all(map(_opens_main_clause, phrases[at + 1 : at + 2]))
        can_join = (
            phrase.verb is None and len(last.body) < MOST_WORDS_IN_PHRASE and not last.closing
        )
        if can_join and (_is_scrap(last) or (ends_clause and _is_scrap(phrase))):
            body = before_comma(last.body) if phrase.after_pause else last.body
            last.body, last.closing = body + phrase.words, phrase.closing
        else:
            joined.append(phrase)
    return joined


def _opens_main_clause(phrase: Phrase) -> bool:
    return phrase.verb is not None and not phrase.links_by(Kind.RELATIVE)


def _is_scrap(phrase: Phrase) -> bool:
    return phrase.verb is None and _size(phrase.body) < WORDS_IN_STEP


def steps_of(words: Wording) -> list[Wording]:
    """Ever longer beginnings, which end before words such as "de": the last is all the words."""
    if len(words) <= WORDS_IN_STEP + 1:
        return [words]
    ends, size = [], 0
    for at, word in enumerate(words):
        if word.kind is Kind.BINDING and size >= WORDS_IN_STEP and _can_end(words[at - 1]):
            ends.append(at)
            size = 0
        size += word.kind in _MEANINGFUL
    return [words[:end] for end in (*ends[: None if size else -1], len(words))]


def _can_end(word: Word) -> bool:
    return word.kind is Kind.CONTENT and not word.text.isdigit()  # not in "el 9 de julio"


def _size(words: Wording) -> int:
    return sum(word.kind in _MEANINGFUL for word in words)


def _clause_link(phrase: Phrase) -> Wording:
    return list(takewhile(lambda word: word.kind is not Kind.PREPOSITION, phrase.link))


def _is_relative(word: Word, classes: WordClasses) -> bool:
    return word.kind is Kind.RELATIVE or _is_subordinator(word, classes)


def _is_subordinator(word: Word, classes: WordClasses) -> bool:
    return word.text.replace("’", "'") in classes.subordinators


def _verb_position(phrase: Phrase, classes: WordClasses) -> int | None:
    kinds = [word.kind for word in phrase.body]
    if FINITE.isdisjoint(kinds):
        return None
    last_link = phrase.link[-1] if phrase.link else Word("", Kind.CONJUNCTION)
    if folded(last_link.text) in classes.infinitive_markers:
        return None
    before = Kind.CONJUNCTION if _is_subordinator(last_link, classes) else last_link.kind
    for position, kind in enumerate(kinds):
        is_plural_verb = kind is Kind.INFINITIVE and before in (Kind.CONTENT, Kind.PRONOUN)
        if is_plural_verb or (kind is Kind.VERB and before not in BEFORE_NOUNS):
            while position and kinds[position - 1] is Kind.ADVERB:
                position -= 1
            return position
        before = before if kind in (Kind.ADVERB, Kind.NONFINITE) else kind
    return None
