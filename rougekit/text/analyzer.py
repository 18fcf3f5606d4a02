"""Applies an Analysis to texts."""

import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, islice

from rougekit.kernels import IntArray
from rougekit.kernels.scan import Scanner
from rougekit.packed import pack
from rougekit.text.analysis import Analysis, as_it_is
from rougekit.text.batch import TokenBatch
from rougekit.text.characters import characters
from rougekit.text.cutting import within_limit
from rougekit.text.preparation import prepared
from rougekit.text.spelling import APOSTROPHES, LOOSE_LETTERS
from rougekit.text.stemmers import make_stemmer
from rougekit.text.tokenizers import (
    WHOLE_WORDS,
    cut_into_characters,
    is_token_alone,
    tokenizer_named,
)

_ONE_APOSTROPHE = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


class Analyzer:
    """Numbers the terms of all the texts that it is given, on any number of threads.

    With several threads the numbers depend on timing, so no result may depend on their order.
    """

    def __init__(self, analysis: Analysis, keep_terms: bool = True) -> None:
        """Without `keep_terms` it is quicker, but a number means something only in its batch."""
        self.analysis = analysis
        self.vocabulary: dict[bytes, int] = {}
        self._tokenizer = tokenizer_named(analysis.tokenizer, analysis.word_rules)
        self._letters = str.maketrans(dict(analysis.letters))
        self._limited = bool(analysis.word_limit or analysis.byte_limit)
        # ROUGE-1.5.5 compares stopwords byte by byte.
        exact = analysis.rouge155 and analysis.tokenizer == "rouge155"
        self._loose = bool(analysis.stopwords) and not exact
        self._stopwords = analysis.stopwords
        if self._loose:
            entries = (self._tokenizer.normalize(word, self._letters) for word in self._stopwords)
            self._stopwords = frozenset(entry.translate(LOOSE_LETTERS) for entry in entries)
        self._plain_stopwords = self._stopwords  # for the scanner, which sees only tokens
        self._by_whole_words = _lists_whole_words(analysis, self._stopwords)
        if self._by_whole_words:
            self._tokenizer = WHOLE_WORDS
            self._plain_stopwords = frozenset(
                word for word in self._stopwords if not is_token_alone(word[:1])
            )
        self._stem = (
            make_stemmer(analysis.stemmer, analysis.exceptions) if analysis.stemmer else None
        )
        self._known_places = lru_cache(2**16)(self._places)
        self._keeps_terms = bool(keep_terms or self._stem or self._stopwords or self._limited)
        self._lock = threading.Lock()
        self._local = threading.local()

    def analyze(self, texts: Iterable[str | None], by_sentence: bool = True) -> TokenBatch:
        return self.analyze_packed(pack(texts), by_sentence)

    def analyze_packed(self, packed: bytes, by_sentence: bool = True) -> TokenBatch:
        """Finding sentences costs more than all the rest, so ask `by_sentence` only if needed."""
        # A caller's tokenizer always gets sentences, or its tokens would depend on the measures.
        is_needed = by_sentence or self._limited or self.analysis.own_tokenizer is not None
        packed = prepared(packed, self.analysis, is_needed)
        if not self._limited:
            return self._scan(packed)
        batch = self._scan(within_limit(packed, self.analysis))
        if by_sentence and self.analysis.rouge155 and self.analysis.byte_limit:
            batch.uncut = self._scan(within_limit(packed, self.analysis, running_total=False))
        return batch

    def for_this_thread(self, by_sentence: bool) -> Callable[[bytes], TokenBatch]:
        """`analyze_packed`, less the checks that would take a tenth of the time for one pair."""
        if self.analysis._replace(stemmer=None) != as_it_is(self.analysis.tokenizer):
            return lambda packed: self.analyze_packed(packed, by_sentence)
        scan = self._scanner().scan
        return lambda packed: TokenBatch(packed, *scan(packed))

    def terms(self, start: int = 0) -> list[str]:
        """Each term so far in the order of their numbers, from number `start` on."""
        latest = islice(reversed(self.vocabulary), len(self.vocabulary) - start)
        return [term.decode("utf-8", "replace") for term in latest][::-1]

    def numbers(self, words: Iterable[str], stem: bool = False) -> list[int]:
        """The term numbers of words as they stand, or of their stems."""
        terms = (word.encode("utf-8", "replace") for word in words)
        with self._lock:
            stems = map(self._stem, terms) if stem and self._stem else terms
            return [self.vocabulary.setdefault(term, len(self.vocabulary)) for term in stems]

    def sentences(self, text: str) -> list[str]:
        """The sentences of a text as it is written, without markers and within the limit."""
        packed = prepared(pack([text]), self.analysis)
        if self._limited:
            packed = within_limit(packed, self.analysis)
        lines = packed[:-1].decode("utf-8", "ignore").split("\n")
        return [line.strip() for line in lines if line.strip()]

    def spans(self, batch: TokenBatch) -> IntArray:
        """The start and end in `batch.packed` of each token. No two tokens overlap."""
        return self._scanner().locate(batch.packed, self._known_places)

    def _places(self, piece: bytes, tokens: int) -> list[int]:
        places: list[int] = []
        end = 0
        written = piece.decode("utf-8", "surrogateescape")
        same_length = written.translate(_ONE_APOSTROPHE)
        sizes = (len(character.encode("utf-8", "surrogateescape")) for character in written)
        offsets = list(accumulate(sizes, initial=0))
        for word in filter(None, self._tokenizer.split([same_length])[0]):
            start = same_length.index(word, end)
            end = start + len(word)
            found = self._words([piece[offsets[start] : offsets[end]]])[0]
            if any(token.decode() not in self._plain_stopwords for token in found):
                for part in cut_into_characters(word) if self._by_whole_words else [word]:
                    start = same_length.index(part, start) + len(part)
                    places += offsets[start - len(part)], offsets[start]
        if len(places) == 2 * tokens:
            return places
        return [0] + [len(piece)] * (2 * tokens - 1)  # only the normalized piece falls into words

    def _scan(self, packed: bytes) -> TokenBatch:
        if self.analysis.own_tokenizer is not None:
            with self._lock:  # it may not be safe for threads
                packed = self.analysis.own_tokenizer.spaced(packed)
        cells, longest, longest_sentence, empty, terms = self._scanner().scan(packed)
        return TokenBatch(packed, cells, longest, longest_sentence, empty, terms)

    def _scanner(self) -> Scanner:
        try:
            scanner: Scanner = self._local.scanner
        except AttributeError:
            scanner = self._local.scanner = Scanner(
                *characters(self._tokenizer, self.analysis.letters, self._loose),
                self._words,
                frozenset(
                    word.encode("utf-8", "surrogateescape") for word in self._plain_stopwords
                ),
                self._stem,
                self.vocabulary if self._keeps_terms else None,
                self._lock,
            )
        return scanner

    def _words(self, pieces: list[bytes]) -> list[list[bytes]]:
        normalize, letters = self._tokenizer.normalize, self._letters
        texts = [normalize(piece.decode("utf-8", "replace"), letters) for piece in pieces]
        found = self._tokenizer.split(texts)
        assert len(found) == len(pieces)
        if self._loose:
            found = list(map(self._without_stopwords, texts, found))
        return [list(map(str.encode, filter(None, words))) for words in found]

    def _without_stopwords(self, piece: str, words: list[str]) -> list[str]:
        if self._is_stopword(piece):  # entries such as "don't" match before they are split
            return []
        words = [word for word in words if word and not self._is_stopword(word)]
        if self._by_whole_words:
            return [token for word in words for token in cut_into_characters(word)]
        return words

    def _is_stopword(self, word: str) -> bool:
        return word.translate(LOOSE_LETTERS) in self._stopwords


def _lists_whole_words(analysis: Analysis, stopwords: frozenset[str]) -> bool:
    """Whether the stop list has Chinese, Japanese or Korean words of several tokens."""
    if analysis.tokenizer != "unicode" or analysis.word_rules == 1:
        return False
    return any(
        len(word) > 1 and not word.isascii() and is_token_alone(word[0]) for word in stopwords
    )
