"""How much of each unit's wording a summary has, and in which sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from rougekit.resampling import Floats
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer

# Names and numbers weigh more, because a paraphrase keeps them.
SPECIFIC_WEIGHT = 2.0
# The power of a word's appearances so far by which its weight is divided.
REPEAT_POWER = 1.0
# The part of the coverage that must be found within one sentence.
SENTENCE_SHARE = 0.5
# Words whose letter trigrams agree less than this do not match at all.
LEAST_LIKENESS = 0.4
# A further sentence joins the evidence if it adds more than this much of a word.
_LEAST_GAIN = 0.6
# The most numbers in one table. An example with more is taken a few units at a time.
CELLS_AT_ONCE = 2**21

_BETWEEN_DIGIT_AND_LETTER = re.compile(r"(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")


class Lexicon:
    """Turns sentences and units, which are already split and cut to any limit, into terms."""

    def __init__(self, analysis: Analysis) -> None:
        self._analyzer = Analyzer(analysis._replace(word_limit=0, byte_limit=0))
        self._spellings: list[str] = []

    def terms(self, texts: Iterable[str]) -> list[list[str]]:
        parted = [_BETWEEN_DIGIT_AND_LETTER.sub(" ", text) for text in texts]  # "£23million"
        batch = self._analyzer.analyze(parted, by_sentence=False)
        self._spellings += self._analyzer.terms(len(self._spellings))
        return [[self._spellings[term] for term in batch.tokens(at)] for at in range(len(parted))]


class Overlap:
    """Some units of one example against its summaries."""

    def __init__(self, shares: Floats, matches: Sequence[Floats]) -> None:
        self._shares = shares  # [unit, word]
        self._matches = matches  # for each summary, [sentence, word]
        self._tables = [table @ shares.T for table in matches]  # [sentence, unit]

    def __len__(self) -> int:
        return len(self._shares)

    def coverage(self) -> Floats:
        """[summary, unit]: the share of a unit in the whole summary and in its best sentence."""
        rows = [
            (1 - SENTENCE_SHARE) * self._shares @ matches.max(axis=0, initial=0)
            + SENTENCE_SHARE * table.max(axis=0, initial=0)
            for matches, table in zip(self._matches, self._tables, strict=True)
        ]
        coverage: Floats = np.clip(np.array(rows), 0, 1)
        return coverage

    def best_sentences(self) -> NDArray[np.intp]:
        """[summary, unit]: the sentence with the greatest share, or -1."""
        return np.array(list(map(best_rows, self._tables)))

    def evidence(self, summary: int, unit: int) -> list[int]:
        """The fewest sentences, chosen greedily, that hold the unit's words."""
        matches = self._matches[summary][:, self._shares[unit] > 0]
        covered = np.zeros(matches.shape[1])
        chosen: list[int] = []
        while len(matches):
            gains = np.maximum(matches - covered, 0).sum(axis=1).round(9)  # so that ties are ties
            best = int(gains.argmax())
            if gains[best] <= (_LEAST_GAIN if chosen else 0):
                break
            chosen.append(best)
            covered = np.maximum(covered, matches[best])
        return chosen


def best_rows(table: NDArray[np.floating]) -> NDArray[np.intp]:
    """For each column, the first row with its greatest value, or -1 if none is positive."""
    rows: NDArray[np.intp] = np.vstack([np.zeros(table.shape[1]), table.round(9)]).argmax(axis=0)
    return rows - 1


def overlaps(
    lexicon: Lexicon, units: Sequence[str], summaries: Sequence[Sequence[str]]
) -> Iterator[Overlap]:
    """All the units in their order, against summaries that are lists of sentences."""
    sentences = _Sentences(lexicon.terms(sentence for summary in summaries for sentence in summary))
    ends = np.cumsum([len(summary) for summary in summaries])
    for vocabulary, shares in _word_shares(lexicon, units, sentences.count):
        yield Overlap(shares, np.split(sentences.best_likeness(vocabulary), ends[:-1]))


def _word_shares(
    lexicon: Lexicon, units: Sequence[str], sentences: int
) -> Iterator[tuple[list[str], Floats]]:
    """For each run of units, its words and the share that each has in each unit.

    What sets a unit apart counts most: a word's weight is divided by the number of units that hold
    it, and again by the number so far, because a word that returns is background.
    """
    terms = [list(dict.fromkeys(words)) for words in lexicon.terms(units)]
    capitalized = (word for unit in units for word in unit.split()[1:] if word[0].isupper())
    names = set(lexicon.terms([" ".join(capitalized)])[0])
    holders = Counter(word for words in terms for word in words)
    earlier: Counter[str] = Counter()
    for run in _runs(terms, sentences):
        columns = _numbered(run)
        holds = _incidence(run, columns)
        weights = [SPECIFIC_WEIGHT if word in names or word.isdigit() else 1.0 for word in columns]
        so_far = holds.cumsum(axis=0) + [earlier[word] for word in columns]
        repeats = np.maximum(so_far, 1) ** REPEAT_POWER
        shares = holds * weights / [holders[word] for word in columns] / repeats
        totals = shares.sum(axis=1, keepdims=True)
        earlier.update(word for words in run for word in words)
        yield list(columns), shares / np.where(totals > 0, totals, 1)


def _runs(units: list[list[str]], sentences: int) -> Iterator[list[list[str]]]:
    run: list[list[str]] = []
    vocabulary: set[str] = set()
    for words in units:
        vocabulary.update(words)
        if run and (len(vocabulary) + len(run)) * (sentences + len(run)) > CELLS_AT_ONCE:
            yield run
            run, vocabulary = [], set(words)
        run.append(words)
    yield run


class _Sentences:
    """Finds the sentences that have a word, or one that is spelled much like it."""

    def __init__(self, sentences: list[list[str]]) -> None:
        self.count = len(sentences)
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, terms in enumerate(sentences):
            for term in set(terms):
                self._rows[term].append(row)
        self._terms: dict[str, list[str]] = defaultdict(list)
        for term in self._rows:
            for trigram in trigrams(term):
                self._terms[trigram].append(term)

    def best_likeness(self, vocabulary: list[str]) -> Floats:
        """[sentence, word]: the Dice coefficient with the sentence's most similar word."""
        best = np.zeros((self.count, len(vocabulary)))
        for column, word in enumerate(vocabulary):
            for likeness, term in sorted(self._alike(word)):
                best[self._rows[term], column] = likeness
        return best

    def _alike(self, word: str) -> Iterator[tuple[float, str]]:
        parts = trigrams(word)
        shared = Counter(chain.from_iterable(self._terms.get(part, ()) for part in parts))
        fewest = LEAST_LIKENESS * len(parts) / 2
        for term, common in shared.items():
            if common >= fewest:
                likeness = 2 * common / (len(parts) + len(trigrams(term)))
                if likeness >= LEAST_LIKENESS:
                    yield likeness, term


@lru_cache(maxsize=2**16)
def trigrams(term: str) -> frozenset[str]:
    padded = f" {term} "
    if term.isdigit():  # 2014 is not nearly 2015
        return frozenset([padded])
    return frozenset(padded[start : start + 3] for start in range(len(term)))


def _numbered(groups: Iterable[Iterable[str]]) -> dict[str, int]:
    distinct = dict.fromkeys(item for group in groups for item in group)
    return {item: number for number, item in enumerate(distinct)}


def _incidence(groups: Sequence[Iterable[str]], columns: dict[str, int]) -> Floats:
    table = np.zeros((len(groups), len(columns)))
    for row, group in enumerate(groups):
        table[row, [columns[item] for item in group]] = 1
    return table
