"""Cuts sentences into segments that could each be a content unit, with no parser."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.pyramid.built.settings import BuildSettings
from rougekit.pyramid.types import Span
from rougekit.text.analyzer import Analyzer

SHORTEST_CLAUSE = 5  # words
_PAUSE = r"[,;:،؛](?=\s)|[，；：、—]|\s[–-]+(?=\s)"
_ENGLISH_LINK = r"\s(?=(?:and|but|while|whereas|because|although|after|when|which|who)\s)"


class Segment(NamedTuple):
    """A sentence can be cut in several ways. The segments of one `cut` cover it."""

    sentence: int
    cut: int  # 0 is the whole sentence, and the highest is the finest
    span: Span
    text: str


class Segmented(NamedTuple):
    text: str  # a sentence on each line
    segments: list[Segment]


def check_size(segments: int, place: str) -> None:
    if segments > limits.SEGMENTS:
        raise RougekitError(
            f"{place} has too many segments, as the limit is {limits.SEGMENTS:,};"
            " set a word limit, or check that each file holds what is expected"
        )


class Segmenter:
    def __init__(self, settings: BuildSettings, presplit: bool) -> None:
        finds = settings.analysis.find_sentences and not presplit
        self._splitter = Analyzer(settings.analysis._replace(find_sentences=finds))
        plain = settings.analysis._replace(stopwords=frozenset(), word_limit=0, byte_limit=0)
        self._counter = Analyzer(plain)
        self._whole = settings.segments == "sentences"
        is_english = settings.analysis.language in (None, "en")
        self._breaks = re.compile(_PAUSE + f"|{_ENGLISH_LINK}" * is_english)

    def segmented(self, text: str) -> Segmented:
        """Sentences with no word have no segment."""
        sentences = list(self._sentences(text))
        return Segmented("\n".join(sentences), list(self._segments(sentences)))

    def check(self, texts: Sequence[str], place: str) -> None:
        """Refuse texts with too many segments together, without finding them all."""
        if sum(map(len, texts)) > limits.SEGMENTS:  # a segment takes a character at least
            segments = self._segments(chain.from_iterable(map(self._sentences, texts)))
            check_size(len(list(islice(segments, limits.SEGMENTS + 1))), place)

    def _sentences(self, text: str) -> Iterator[str]:
        return (" ".join(sentence.split()) for sentence in self._splitter.sentences(text))

    def _segments(self, sentences: Iterable[str]) -> Iterator[Segment]:
        offset = 0
        for number, sentence in enumerate(sentences):
            for cut, bounds in enumerate(self._cuts(sentence)):
                for start, end in pairwise(bounds):
                    words = sentence[start:end].strip()
                    start = offset + sentence.index(words, start)
                    yield Segment(number, cut, (start, start + len(words)), words)
            offset += len(sentence) + 1

    def _cuts(self, sentence: str) -> Iterator[Sequence[int]]:
        """The sentence whole; of three clauses or more, in pairs from each end; then each alone."""
        ends = [*(match.end() for match in self._breaks.finditer(sentence)), len(sentence)]
        parts = [sentence[start:end] for start, end in pairwise([0, *ends])]
        batch = self._counter.analyze(parts, by_sentence=False)
        sizes = list(map(batch.size, range(len(parts))))
        if not any(sizes):
            return
        yield 0, len(sentence)
        inner, since, left = [], 0, sum(sizes)
        for end, size in zip(ends, sizes, strict=True):
            since, left = since + size, left - size
            if min(since, left) >= SHORTEST_CLAUSE and not self._whole:
                inner.append(end)
                since = 0
        for kept in dict.fromkeys(map(tuple, (inner[1::2], inner[::2], inner))):
            if kept:
                yield 0, *kept, len(sentence)
