"""Short statements from the phrases of a sentence.

A clause gives its core (subject, verb, first complement), and the core again with each further
phrase. A clause with no subject, or a pronoun for one, borrows an earlier subject.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from rougekit.pyramid.auto.openings import MOST_WORDS_IN_OPENING, headed_statements
from rougekit.text.classed_words import VERBAL, Word, Wording, count_content
from rougekit.text.phrases import Phrase, classed_phrases, steps_of
from rougekit.text.word_classes import Kind, WordClasses

_NO_SUBJECT = ""
_INFINITIVES = (Kind.INFINITIVE, Kind.NONFINITE)
# Chained verbs ("tried to learn to swim") extend a core only so far, to keep statements short.
_MOST_WORDS_IN_CORE = 12


@dataclass
class _Clause:
    subject: Wording
    predicate: Wording
    subject_phrases: list[Phrase] = field(default_factory=list)
    predicate_phrases: list[Phrase] = field(default_factory=list)
    closing: Wording = field(default_factory=list)  # the verbs right after the predicate


class ClauseReader:
    """Reads the sentences of one reference in order, remembering whom they are about."""

    def __init__(self, names: Container[str], classes: WordClasses) -> None:
        self._names = names
        self._classes = classes
        self._copula = [Word(text, Kind.VERB) for text in classes.copula]
        self._singular = classes.singular_pronouns + [_NO_SUBJECT] * classes.carries_subject
        self._referents: dict[str, Wording] = {
            pronoun: [] for pronoun in self._singular + classes.plural_pronouns
        }
        self._has_name = False
        self.guesses = 0  # subjects borrowed and verbs not found, so far

    def statements(self, sentence: str) -> list[Wording]:
        phrases = classed_phrases(sentence, self._names, self._classes)
        verbs = [at for at, phrase in enumerate(phrases) if phrase.verb is not None]
        if not verbs:
            self.guesses += 1
            return headed_statements([phrase.words for phrase in phrases])
        main, asides = self._main_clause(phrases[: verbs[0]], phrases[verbs[0]])
        main.closing = phrases[verbs[0]].closing
        clauses = [main]
        for at in range(verbs[0] + 1, len(phrases)):
            if phrases[at].verb is not None:
                clauses.append(self._later_clause(phrases[at], phrases[at - 1], clauses[-1]))
                clauses[-1].closing = phrases[at].closing
            else:
                clauses[-1].predicate_phrases.append(phrases[at])
        steps = _in_one_step if self._classes.has_fixed_phrases else steps_of
        return asides + [words for clause in clauses for words in _clause_statements(clause, steps)]

    def _main_clause(self, before: list[Phrase], phrase: Phrase) -> tuple[_Clause, list[Wording]]:
        """The first clause, and a statement for each apposition to its subject."""
        nouns, predicate = _split_at_verb(phrase)
        if nouns:
            before = [*before, Phrase(phrase.after_pause, phrase.link, nouns)]
        stretches = _group_by_pause(before)
        # Openers such as "However," and "On Monday," come before the subject.
        starts = [at for at, (first, *_) in enumerate(stretches) if _can_be_subject(first)]
        if not starts:
            return _Clause(self._resolve(_join(before)[-MOST_WORDS_IN_OPENING:]), predicate), []
        last_is_subject = nouns and starts[-1] == len(stretches) - 1 and not stretches[-1][0].link
        head, *modifiers = stretches.pop(starts[-1] if last_is_subject else starts[0])
        clause = _Clause(self._resolve(head.body), predicate, modifiers)
        asides = []
        for stretch in stretches:
            if last_is_subject or stretch[0].link or not _can_be_subject(stretch[0]):
                clause.subject_phrases += stretch
            else:
                asides.append([*clause.subject, *self._copula, *_join(stretch)])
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
                self._referents |= dict.fromkeys(self._classes.plural_pronouns, nouns)
            elif last[0].isupper() and (len(nouns) > 1 or not self._has_name):
                self._referents |= dict.fromkeys(self._singular, nouns)
                self._has_name = True
            if self._classes.carries_subject and not self._referents[_NO_SUBJECT]:
                self._referents[_NO_SUBJECT] = nouns
        return subject


def _clause_statements(
    clause: _Clause, steps: Callable[[Wording], list[Wording]]
) -> Iterator[Wording]:
    """`steps` gives the beginnings of a subject or phrase that each make a statement."""
    core, phrases = clause.predicate, list(clause.predicate_phrases)
    closing = clause.closing or next((phrase.closing for phrase in phrases if phrase.closing), [])
    is_closed = bool(clause.closing)
    frame = _verb_group(core)  # what an item of a list shares with the item before it
    while phrases and not is_closed and _runs_on(core, phrases[0]):
        complement = phrases.pop(0)
        is_closed = bool(complement.closing)
        frame = core + complement.link + _verb_group(complement.body)
        core = core + complement.words
    subject, *longer_subjects = steps(clause.subject)
    core, *longer_cores = steps(core)
    yield from (words + core + closing for words in (subject, *longer_subjects))
    yield from (subject + words + closing for words in longer_cores)

    for phrase in clause.subject_phrases:
        if not count_content(phrase.body):
            continue
        is_other_subject = _is_list_item(phrase) and phrase.body[0].kind not in VERBAL
        opening = [] if is_other_subject else subject + _without_conjunction(phrase)
        yield from (opening + body + core + closing for body in steps(phrase.body))
    for phrase in phrases:
        if is_closed and not _is_list_item(phrase):
            core, closing = core + closing, []
        ending = phrase.closing or closing
        is_closed = is_closed or bool(phrase.closing)
        if _is_list_item(phrase):
            has_own_verb = all(word.kind in _INFINITIVES for word in frame[-1:] + phrase.body[:1])
            opening = subject + (frame[:-1] if has_own_verb else frame)
            yield from (opening + body + ending for body in steps(phrase.body))
            continue
        frame = core + _without_conjunction(phrase)
        yield from (subject + frame + body + ending for body in steps(phrase.body))
        if (verbs := _verb_group(phrase.body)) and len(core) < _MOST_WORDS_IN_CORE:
            frame, core = frame + verbs, frame + phrase.body  # later phrases modify this verb


def _in_one_step(words: Wording) -> list[Wording]:
    return [words]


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
    position = phrase.verb or 0
    return phrase.body[:position], phrase.body[position:]


def _verb_group(words: Wording) -> Wording:
    """The verbs and adverbs with which the words begin."""
    return words[: next((at for at, word in enumerate(words) if word.kind not in VERBAL), None)]


def _object_of(phrase: Phrase) -> Wording:
    """The noun phrase with which a phrase ends."""
    words = _split_at_verb(phrase)[1]
    return words[len(_verb_group(words)) :]
