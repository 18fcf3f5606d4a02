"""Short statements from the phrases of a sentence.

A clause gives its core (subject, verb, first complement), and the core again with each further
phrase. A clause with no subject, or a pronoun for one, borrows an earlier subject.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from rougekit.text.phrases import (
    VERBAL,
    Kind,
    Phrase,
    Word,
    count_content,
    english_phrases,
)

Wording = list[Word]

_NO_SUBJECT = ""
_IS = Word("is", Kind.VERB)
_CONTENT_WORDS_IN_STATEMENT = 2
# Chained verbs ("tried to learn to swim") extend a core only so far, to keep statements short.
_MOST_WORDS_IN_CORE = 12
# Each statement repeats its sentence's opening, so an endless one would take quadratic time.
_MOST_WORDS_IN_OPENING = 100


@dataclass
class _Clause:
    subject: Wording
    predicate: Wording
    subject_phrases: list[Phrase] = field(default_factory=list)
    predicate_phrases: list[Phrase] = field(default_factory=list)


class ClauseReader:
    """Reads the English sentences of one reference in order, remembering whom they are about."""

    def __init__(self, names: Container[str]) -> None:
        self._names = names
        self._referents: dict[str, Wording] = {"he": [], "she": [], "they": [], _NO_SUBJECT: []}
        self.guesses = 0  # subjects borrowed and verbs not found, so far

    def statements(self, sentence: str) -> list[Wording]:
        phrases = english_phrases(sentence, self._names)
        verbs = [at for at, phrase in enumerate(phrases) if phrase.verb_position() is not None]
        if not verbs:
            self.guesses += 1
            return headed_statements(phrases)
        main, asides = self._main_clause(phrases[: verbs[0]], phrases[verbs[0]])
        clauses = [main]
        for at in range(verbs[0] + 1, len(phrases)):
            if phrases[at].verb_position() is not None:
                clauses.append(self._later_clause(phrases[at], phrases[at - 1], clauses[-1]))
            else:
                clauses[-1].predicate_phrases.append(phrases[at])
        return asides + [words for clause in clauses for words in _clause_statements(clause)]

    def _main_clause(self, before: list[Phrase], phrase: Phrase) -> tuple[_Clause, list[Wording]]:
        """The first clause, and a statement for each apposition to its subject."""
        nouns, predicate = _split_at_verb(phrase)
        if nouns:
            before = [*before, Phrase(phrase.after_pause, phrase.link, nouns)]
        stretches = _group_by_pause(before)
        # Openers such as "However," and "On Monday," come before the subject.
        starts = [at for at, (first, *_) in enumerate(stretches) if _can_be_subject(first)]
        if not starts:
            return _Clause(self._resolve(_join(before)[-_MOST_WORDS_IN_OPENING:]), predicate), []
        last_is_subject = nouns and starts[-1] == len(stretches) - 1 and not stretches[-1][0].link
        head, *modifiers = stretches.pop(starts[-1] if last_is_subject else starts[0])
        clause = _Clause(self._resolve(head.body), predicate, modifiers)
        asides = []
        for stretch in stretches:
            if last_is_subject or stretch[0].link or not _can_be_subject(stretch[0]):
                clause.subject_phrases += stretch
            else:
                asides.append([*clause.subject, _IS, *_join(stretch)])
        return clause, asides

    def _later_clause(self, phrase: Phrase, previous: Phrase, current: _Clause) -> _Clause:
        subject, predicate = _split_at_verb(phrase)
        if subject:
            return _Clause(self._resolve(subject), predicate)
        self.guesses += 1
        is_relative = phrase.links_by(Kind.RELATIVE) or phrase.links_by(Kind.PREPOSITION)
        antecedent = _object_of(previous) if is_relative else []
        return _Clause(antecedent or current.subject, predicate)

    def _resolve(self, subject: Wording) -> Wording:
        """A pronoun stays if nothing fits it: a wrong name would be worse."""
        pronoun = " ".join(word.text for word in subject)
        if pronoun in self._referents:
            self.guesses += 1
            return self._referents[pronoun] or subject
        nouns = list(dropwhile(lambda word: word.kind is Kind.ADVERB, subject))
        if count_content(nouns):
            last = nouns[-1].text
            if last.endswith("s") and (last.islower() or len(nouns) == 1):
                self._referents["they"] = nouns
            elif last[0].isupper() and (len(nouns) > 1 or not self._referents["he"]):
                self._referents |= dict.fromkeys(("he", "she", _NO_SUBJECT), nouns)
            self._referents[_NO_SUBJECT] = self._referents[_NO_SUBJECT] or nouns
        return subject


def headed_statements(phrases: list[Phrase]) -> list[Wording]:
    """With no verb to go by: the sentence's opening, then the opening with each further phrase."""
    groups: list[Wording] = []
    for phrase in phrases:
        has_room = groups and len(groups[-1]) < _MOST_WORDS_IN_OPENING
        if has_room and count_content(groups[-1]) < _CONTENT_WORDS_IN_STATEMENT:
            groups[-1] += phrase.words
        else:
            groups.append(phrase.words)
    if len(groups) > 1 and count_content(groups[-1]) < _CONTENT_WORDS_IN_STATEMENT:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups[:1] + [groups[0] + group for group in groups[1:]]


def _clause_statements(clause: _Clause) -> Iterator[Wording]:
    subject, core, phrases = clause.subject, clause.predicate, list(clause.predicate_phrases)
    frame = _verb_group(core)  # what an item of a list shares with the item before it
    while phrases and _runs_on(core, phrases[0]):
        complement = phrases.pop(0)
        frame = core + complement.link + _verb_group(complement.body)
        core = core + complement.words
    yield subject + core

    for phrase in clause.subject_phrases:
        if not count_content(phrase.body):
            continue
        if _is_list_item(phrase) and phrase.body[0].kind not in VERBAL:
            yield phrase.body + core
        else:
            yield subject + _without_conjunction(phrase) + phrase.body + core
    for phrase in phrases:
        if _is_list_item(phrase):
            has_own_verb = all(
                word.kind is Kind.INFINITIVE for word in frame[-1:] + phrase.body[:1]
            )
            yield subject + (frame[:-1] if has_own_verb else frame) + phrase.body
            continue
        frame = core + _without_conjunction(phrase)
        yield subject + frame + phrase.body
        if (verbs := _verb_group(phrase.body)) and len(core) < _MOST_WORDS_IN_CORE:
            frame, core = frame + verbs, frame + phrase.body  # later phrases modify this verb


def _runs_on(core: Wording, phrase: Phrase) -> bool:
    """Whether a predicate that ends in a verb needs this phrase to say something."""
    is_complement = phrase.links_by(Kind.PREPOSITION) and not phrase.after_pause
    return is_complement and core[-1].kind in VERBAL and len(core) < _MOST_WORDS_IN_CORE


def _is_list_item(phrase: Phrase) -> bool:
    return not _without_conjunction(phrase)


def _without_conjunction(phrase: Phrase) -> Wording:
    return [word for word in phrase.link if word.kind is not Kind.CONJUNCTION]


def _can_be_subject(phrase: Phrase) -> bool:
    only_adverbs = all(word.kind is Kind.ADVERB for word in phrase.body)
    return not only_adverbs and not phrase.links_by(Kind.PREPOSITION)


def _group_by_pause(phrases: list[Phrase]) -> list[list[Phrase]]:
    stretches: list[list[Phrase]] = []
    for phrase in phrases:
        if phrase.after_pause or not stretches:
            stretches.append([])
        stretches[-1].append(phrase)
    return stretches


def _join(phrases: list[Phrase]) -> Wording:
    return [word for phrase in phrases for word in phrase.words]


def _split_at_verb(phrase: Phrase) -> tuple[Wording, Wording]:
    position = phrase.verb_position() or 0
    return phrase.body[:position], phrase.body[position:]


def _verb_group(words: Wording) -> Wording:
    """The verbs and adverbs with which the words begin."""
    return words[: next((at for at, word in enumerate(words) if word.kind not in VERBAL), None)]


def _object_of(phrase: Phrase) -> Wording:
    """The noun phrase with which a phrase ends."""
    words = _split_at_verb(phrase)[1]
    return words[len(_verb_group(words)) :]
