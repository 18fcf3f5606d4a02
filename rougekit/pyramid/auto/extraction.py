"""Content units from references, and which of them most need a person."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.pyramid.auto.clauses import ClauseReader, headed_statements
from rougekit.pyramid.auto.overlap import Lexicon, overlaps
from rougekit.pyramid.auto.settings import MatcherSettings
from rougekit.pyramid.auto.sizes import check_texts
from rougekit.text.blocks import analyzer_for
from rougekit.text.phrases import Word, names_in, plain_phrases
from rougekit.text.tokenizers import HAN_AND_KANA, is_han_or_kana

# A guessed subject or a missing verb is as doubtful as this many more words.
_WORDS_PER_GUESS = 5
_SPACE_IN_UNSPACED_TEXT = re.compile(f"(?<=[{HAN_AND_KANA}]) (?=[{HAN_AND_KANA}])")


class Sentence(NamedTuple):
    """A reference sentence with its units. The higher `doubt` is, the likelier they are wrong."""

    example: int
    text: str
    units: list[str]
    doubt: int


def extract_sentences(corpus: Corpus, settings: MatcherSettings) -> list[Sentence]:
    """Each sentence of each reference, with the units that it states."""
    check_texts(corpus, corpus.references, settings.analysis)
    analyzer = analyzer_for(corpus, settings.analysis)
    lexicon = Lexicon(settings.analysis)

    @lru_cache(2**16)
    def count_terms(text: str) -> int:
        terms = lexicon.terms([text])[0]
        # Most words have two such characters. Else a heading would pass for a whole statement.
        characters = sum(map(is_han_or_kana, terms)) if settings.word_rules > 1 else 0
        return len(terms) - characters // 2

    sentences = []
    for example in range(len(corpus.ids)):
        references = corpus.references_of(example)
        for reference in sorted(references) if settings.reference_order == "sorted" else references:
            texts = analyzer.sentences(reference)
            reader = ClauseReader(names_in(texts)) if settings.is_english else None
            for text in texts:
                statements, guesses = _statements(text, reader, count_terms)
                units = list(filter(count_terms, dict.fromkeys(map(_written, statements))))
                doubt = count_terms(text) + _WORDS_PER_GUESS * guesses
                sentences.append(Sentence(example, text, units, doubt))
    return sentences


def most_doubtful_first(sentences: Sequence[Sentence]) -> list[int]:
    """The sentences' positions, in the order in which a person should look at them."""
    return sorted(range(len(sentences)), key=lambda at: -sentences[at].doubt)


def with_human_units(
    sentences: Sequence[Sentence],
    human_units: Sequence[Sequence[str]],
    settings: MatcherSettings,
) -> list[Sentence]:
    """Lite2.x: people's units replace those of the most doubtful share of the sentences.

    A person's unit belongs to the sentence that has most of its words. A sentence for which
    people wrote none keeps its own.
    """
    lexicon = Lexicon(settings.analysis)
    positions: list[list[int]] = [[] for _ in human_units]
    for at, sentence in enumerate(sentences):
        positions[sentence.example].append(at)
    written: list[list[str]] = [[] for _ in sentences]
    for units, own in zip(human_units, positions, strict=True):
        if units and own:
            runs = overlaps(lexicon, units, [[sentences[at].text] for at in own])
            nearest = np.concatenate([run.coverage().argmax(axis=0) for run in runs])
            for unit, best in zip(units, nearest, strict=True):
                written[own[best]].append(unit)
    mixed = list(sentences)
    count = round((settings.human_share or 0) * len(sentences))
    for at in most_doubtful_first(sentences)[:count]:
        mixed[at] = mixed[at]._replace(units=written[at] or mixed[at].units)
    return mixed


def _statements(
    text: str, reader: ClauseReader | None, count_terms: Callable[[str], int]
) -> tuple[list[list[Word]], int]:
    if reader is None:
        return headed_statements(plain_phrases(text, count_terms)), 0
    before = reader.guesses
    return reader.statements(text), reader.guesses - before


def _written(words: Sequence[Word]) -> str:
    text = _SPACE_IN_UNSPACED_TEXT.sub("，", " ".join(word.text for word in words))
    return text[:1].upper() + text[1:] + ("。" if is_han_or_kana(text[-1:]) else ".")
