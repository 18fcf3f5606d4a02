"""Cuts summaries into sentences, and finds the sentences of the source that bear on each."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.kernels import IntArray
from rougekit.kernels.evidence import COUNTS, MOST_EVIDENCE, EvidenceFinder, Occurrences
from rougekit.packed import ABSENT, END, Column, pack_range
from rougekit.text.analysis import Analysis
from rougekit.text.cutting import within_limit
from rougekit.text.preparation import prepared
from rougekit.text.sentence_blocks import sentence_analyzer

# A longer sentence is cut into equal parts: text without stops must not reach a model whole.
LONGEST_SENTENCE = 900  # bytes
_HEADING = re.compile(r"#.*|\*\*[^*]*\*\*")
_MOST_WORDS_IN_HEADING = 2  # a longer one may be a headline
_MOSTLY_COPIED = 0.5
_WORDS_IN_CONTEXT = 120
_FARTHEST = 20  # sentences from the evidence
_LIST_MARKER = re.compile(
    rb"(?<![^\n\xff])[ \t]*(?:[-*+]|\xe2\x80[\xa2\x93\x94]|\(?[0-9]{1,2}[.)])(?![^\s\xff])"
)


class Sentences:
    """Those of some examples: for each, its summaries' and then its sources'."""

    def __init__(self, lines: Sequence[bytes], cells: IntArray) -> None:
        self._lines, self._cells = lines, cells
        self.starts: list[int] = np.take(cells, cells[: len(lines) + 1]).tolist()

    def text(self, at: int) -> str:
        return self._lines[at].decode("utf-8", "ignore").strip()

    def whole(self, places: range) -> str:
        return b"\n".join(self._lines[places.start : places.stop]).decode("utf-8", "ignore")

    def words(self, at: int) -> IntArray:
        """As `Comparer.words` numbers them."""
        return self._cells[self.starts[at] : self.starts[at + 1]]


class Compared(NamedTuple):
    """A sentence of a summary beside its source. Sentences are places in `Sentences`."""

    sentence: int
    content_words: int
    found: float
    """The share of those that the source has, by their letters, as long words are the rarer ones.
    A word that returns is found only once."""
    copied: float
    """The share of its pairs of neighbouring words that one sentence of the source has"""
    evidence: list[int]
    """The fewest sentences that hold the words found, the best first"""


class ComparedExample(NamedTuple):
    sentences: Sentences
    source: range
    """Empty if it has no word"""
    summaries: list[list[Compared]]


def states_nothing(text: str, content_words: int) -> bool:
    """A question, a lead-in such as "Here is a summary:", or a heading."""
    is_heading = content_words <= _MOST_WORDS_IN_HEADING and _HEADING.fullmatch(text)
    return bool(is_heading or text.rstrip("*_ ").endswith((":", "?", "：", "？")))


def with_context(claim: Compared, example: ComparedExample) -> list[int]:
    """The sentences that a model reads.

    A claim that is mostly copied is best judged by its evidence alone: more would hide that two
    sentences were spliced. A paraphrase also needs the source's opening, and the sentences around.
    """
    chosen, source = set(claim.evidence), example.source
    if claim.copied >= _MOSTLY_COPIED:
        return sorted(chosen)
    centres = [*claim.evidence, source.start]
    around = (at + step for far in range(1, _FARTHEST) for step in (-far, far) for at in centres)
    size = sum(len(example.sentences.words(at)) for at in chosen)
    for at in chain([source.start], around):
        if size < _WORDS_IN_CONTEXT and at in source and at not in chosen:
            chosen.add(at)
            size += len(example.sentences.words(at))
    return sorted(chosen)


class Comparer:
    def __init__(self, corpus: Corpus, analysis: Analysis) -> None:
        self._corpus = corpus
        finds_sentences = analysis.find_sentences and not corpus.presplit
        self._analysis = analysis._replace(find_sentences=finds_sentences)
        self._content = sentence_analyzer(analysis, keep_terms=True)
        self._letters = array("i")  # of each content term
        as_spelled = analysis._replace(stopwords=frozenset(), stemmer=None)
        self.words = sentence_analyzer(as_spelled, keep_terms=True)

    def compared(self, start: int, stop: int) -> Iterator[ComparedExample]:
        """The examples `start:stop`. Several sources of one example count as one."""
        systems = [
            self._of_summaries(texts, start, stop) for texts in self._corpus.systems.values()
        ]
        sources = [
            _lines(prepared(pack_range(texts, start, stop), self._analysis))
            for texts in self._corpus.sources
        ]
        examples = list(zip(*systems, *sources, strict=True))
        lines = [*chain.from_iterable(chain.from_iterable(examples))]
        packed = END.join([*lines, b""])
        words, content = (one.analyze_packed(packed, False) for one in (self.words, self._content))
        self._letters.extend(map(len, self._content.terms(len(self._letters))))
        finder = EvidenceFinder(
            Occurrences(words.cells, words.terms),
            Occurrences(content.cells, content.terms),
            self._letters[:],  # a buffer that is in use cannot grow
        )
        sentences, last = Sentences(lines, words.cells), 0
        for example, texts in enumerate(examples, start):
            *ends, last = accumulate(map(len, texts), initial=last)
            ends = ends[: len(systems) + 1]
            sizes = [sentences.starts[b] - sentences.starts[a] for a, b in pairwise([*ends, last])]
            self._check_size(example, max(sizes[:-1], default=0) * sizes[-1])
            found = _rows(finder.find(ends[0], ends[-1], last), ends[0])
            summaries = [found[a - ends[0] : b - ends[0]] for a, b in pairwise(ends)]
            yield ComparedExample(sentences, range(ends[-1], last if sizes[-1] else 0), summaries)

    def _of_summaries(self, texts: Column, start: int, stop: int) -> list[list[bytes]]:
        packed = prepared(pack_range(texts, start, stop), self._analysis)
        if self._analysis.word_limit or self._analysis.byte_limit:
            packed = within_limit(packed, self._analysis)
        # The 2 of a list's "2." is not a number that the source must have.
        return _lines(_LIST_MARKER.sub(b"", packed))

    def _check_size(self, example: int, word_pairs: int) -> None:
        if word_pairs > limits.FRAGMENT_WORD_PAIRS:
            raise RougekitError(
                f"example {self._corpus.ids[example]}: a summary's words times those of its source"
                f" pass the limit of {limits.FRAGMENT_WORD_PAIRS:,}; split the example"
            )


def _rows(table: IntArray, first: int) -> list[Compared]:
    numbers, width = table.tolist(), COUNTS + MOST_EVIDENCE + 1
    rows = []
    for sentence, at in enumerate(range(0, len(numbers), width), first):
        size, letters, found, pairs, copied = numbers[at : at + COUNTS]
        evidence = numbers[at + COUNTS : numbers.index(-1, at)]
        rows.append(Compared(sentence, size, found / (letters or 1), copied / pairs, evidence))
    return rows


def _lines(packed: bytes) -> list[list[bytes]]:
    texts = [[] if text == ABSENT else text.split(b"\n") for text in packed.split(END)[:-1]]
    for lines in texts:
        if lines and max(map(len, lines)) > LONGEST_SENTENCE:
            lines[:] = [part for line in lines for part in _in_parts(line)]
    return texts


def _in_parts(line: bytes) -> list[bytes]:
    """Cut at a space if there is one near, and else between two characters."""
    parts, start = [], 0
    while (left := len(line) - start) > LONGEST_SENTENCE:
        end = start + left // math.ceil(left / LONGEST_SENTENCE)
        end = max(line.rfind(b" ", (start + end) // 2, end), 0) or end
        while line[end] & 0xC0 == 0x80:
            end -= 1
        parts.append(line[start:end])
        start = end
    return [*parts, line[start:]]
