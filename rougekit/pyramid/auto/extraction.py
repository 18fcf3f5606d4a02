"""Content units from references, and which of them most need a person."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.pyramid.auto.clauses import ClauseReader
from rougekit.pyramid.auto.layout import PlainSentence, plain_sentences
from rougekit.pyramid.auto.openings import OpeningReader
from rougekit.pyramid.auto.overlap import Lexicon, overlaps
from rougekit.pyramid.auto.settings import MatcherSettings
from rougekit.pyramid.auto.sizes import check_texts
from rougekit.text.blocks import analyzer_for
from rougekit.text.classed_words import Wording, names_in
from rougekit.text.languages import find_language
from rougekit.text.options import digest
from rougekit.text.tokenizers import HAN_AND_KANA
from rougekit.text.word_classes import WordClasses, has_word_classes, read_word_classes

# A guessed subject or a missing verb is as doubtful as this many more words.
_WORDS_PER_GUESS = 5
_HAN_OR_KANA = re.compile(f"[{HAN_AND_KANA}]")
_SPACE_IN_UNSPACED_TEXT = re.compile(f" (?<=[{HAN_AND_KANA}] )(?=[{HAN_AND_KANA}])")


class Sentence(NamedTuple):
    """A reference sentence with its units. The higher `doubt` is, the likelier they are wrong."""

    example: int
    text: str
    units: list[str]
    doubt: int


def extract_sentences(
    corpus: Corpus, settings: MatcherSettings, english_layout: bool = False
) -> list[Sentence]:
    """Each sentence of each reference, with the units that it states.

    Headings and the marks of lists are left out, but in English only with `english_layout`.
    """
    check_texts(corpus, corpus.references, settings.analysis)
    analyzer = analyzer_for(corpus, settings.analysis)
    extractor = _Extractor(settings, english_layout)
    sentences: list[Sentence] = []
    for example in range(len(corpus.ids)):
        references = corpus.references_of(example)
        for reference in sorted(references) if settings.reference_order == "sorted" else references:
            sentences += extractor.read(example, analyzer.sentences(reference))
    return sentences


def extraction_uses(settings: MatcherSettings) -> list[str]:
    """What decides the units beside the settings' own libraries and lists, for a signature."""
    classes = _word_classes(settings)
    if classes is None:
        return []
    # Their order counts, since a later line overrides an earlier one.
    lines = (" ".join([name, *sorted(words)]) for name, words in classes.rows)
    return ["word-classes@" + digest(["\n".join(lines)])]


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


def _word_classes(settings: MatcherSettings) -> WordClasses | None:
    if settings.word_rules == 1:
        return read_word_classes("en") if settings.is_english else None
    language = find_language(settings.lang or "en")
    if language.word_classes is not None:
        return read_word_classes(language.word_classes) if language.word_classes else None
    return read_word_classes(language.code) if has_word_classes(language.code) else None


class _Extractor:
    def __init__(self, settings: MatcherSettings, english_layout: bool) -> None:
        self._word_rules = settings.word_rules
        self._reads_layout = settings.word_rules > 1 and (english_layout or not settings.is_english)
        self._classes = _word_classes(settings)
        self._lexicon = Lexicon(settings.analysis)
        self._count_terms = lru_cache(2**16)(lambda text: self._sizes([text])[0])

    def read(self, example: int, texts: list[str]) -> Iterator[Sentence]:
        """The sentences of one reference."""
        if self._reads_layout:
            sentences = list(plain_sentences(texts, self._count_terms))
        else:
            sentences = [PlainSentence(text, text) for text in texts]
        texts = [sentence.text for sentence in sentences]
        reader = (
            ClauseReader(names_in(texts), self._classes)
            if self._classes
            else OpeningReader(texts, self._count_terms, self._word_rules)
        )
        for (written, text, label), size in zip(sentences, self._sizes(texts), strict=True):
            earlier_guesses = reader.guesses
            statements = filter(self._has_terms, reader.statements(text))
            units = list(dict.fromkeys(map(_written, statements)))
            if label and self._count_terms(label):  # it may be a name, so it must not be lost
                units[:1] = [f"{label}: {units[0] if units else text}"]
            doubt = size + _WORDS_PER_GUESS * (reader.guesses - earlier_guesses)
            yield Sentence(example, written, units, doubt)

    def _has_terms(self, words: Wording) -> bool:
        return any(self._count_terms(word.text) for word in words)

    def _sizes(self, texts: list[str]) -> list[int]:
        """Most Chinese and Japanese words have two characters, each of which is a term."""
        found = self._lexicon.terms(texts)
        if self._word_rules == 1:
            return list(map(len, found))
        return [
            len(terms) - len(list(filter(_HAN_OR_KANA.fullmatch, terms))) // 2 for terms in found
        ]


def _written(words: Wording) -> str:
    text = "".join([word.text if word.is_elided else f"{word.text} " for word in words]).rstrip(" ")
    if _HAN_OR_KANA.search(text):
        text = _SPACE_IN_UNSPACED_TEXT.sub("，", text)
    return text[:1].upper() + text[1:] + ("。" if _HAN_OR_KANA.match(text[-1:]) else ".")
