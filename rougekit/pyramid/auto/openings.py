"""Statements with no verb to go by: a sentence's opening, then that with each further phrase."""

from collections.abc import Callable, Iterable

from rougekit.text.classed_words import Word, Wording, count_content, stretches_of
from rougekit.text.phrases import MOST_WORDS_IN_PHRASE, WORDS_IN_STEP
from rougekit.text.word_classes import Kind

# Each statement repeats its sentence's opening, so an endless one would take quadratic time.
MOST_WORDS_IN_OPENING = 100
_CONTENT_WORDS_IN_STATEMENT = 2
# A phrase of this many is likely to be a clause, which needs no other before it.
_CONTENT_WORDS_IN_CLAUSE = 5
_WORDS_IN_STEP_UNDER_FIRST_RULES = 3


class OpeningReader:
    """Reads the sentences of one reference in a language of which only the stopwords are known."""

    guesses = 0

    def __init__(
        self, sentences: Iterable[str], count_terms: Callable[[str], int], word_rules: int
    ) -> None:
        self._count_terms = count_terms
        self._has_later_rules = word_rules > 1
        self._step = WORDS_IN_STEP if word_rules > 1 else _WORDS_IN_STEP_UNDER_FIRST_RULES
        # Basque's and Hindi's function words follow their phrase, and so often precede a pause.
        stretches = [words for sentence in sentences for words in stretches_of(sentence)]
        first = [words[0].lower() for words in stretches if not count_terms(words[0])]
        last = [words[-1] for words in stretches if not count_terms(words[-1])]
        self._words_trail = len(last) > len(first) and self._has_later_rules
        self._openers = set(first)

    def statements(self, sentence: str) -> list[Wording]:
        phrases = [phrase for words in stretches_of(sentence) for phrase in self._phrases(words)]
        return headed_statements(phrases, parts_clauses=self._has_later_rules)

    def _phrases(self, stretch: list[str]) -> list[Wording]:
        """Once a phrase says enough, it ends at the next function word."""
        phrases: list[Wording] = [[]]
        content, trails = 0, False
        for text in stretch:
            size, follows_trailing = self._count_terms(text), trails
            trails = not size and self._words_trail and text not in self._openers
            is_edge = not trails and (follows_trailing or not size)
            if (is_edge and content >= self._step) or len(phrases[-1]) >= MOST_WORDS_IN_PHRASE:
                phrases.append([])
                content = 0
            phrases[-1].append(Word(text, Kind.CONTENT if size else Kind.BINDING, size))
            content += size
        return phrases


def headed_statements(phrases: list[Wording], parts_clauses: bool = False) -> list[Wording]:
    groups: list[Wording] = []
    for phrase in phrases:
        has_room = groups and len(groups[-1]) < MOST_WORDS_IN_OPENING
        if has_room and count_content(groups[-1]) < _CONTENT_WORDS_IN_STATEMENT:
            groups[-1] = groups[-1] + phrase
        else:
            groups.append(phrase)
    if len(groups) > 1 and count_content(groups[-1]) < _CONTENT_WORDS_IN_STATEMENT:
        groups[-2:] = [groups[-2] + groups[-1]]
    has_clause = parts_clauses and any(map(_is_clause, groups[:1]))
    later = (
        group if has_clause and _is_clause(group) else groups[0] + group for group in groups[1:]
    )
    return [*groups[:1], *later]


def _is_clause(words: Wording) -> bool:
    return count_content(words) >= _CONTENT_WORDS_IN_CLAUSE
