"""chrF and chrF++ (Popović 2015, 2017), equal to sacrebleu's defaults on a scale of 0 to 1."""

import string
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from typing import Literal

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.kernels import IntArray
from rougekit.kernels.ngrams import NgramCounter
from rougekit.measures.contract import Computed, Family, Measure
from rougekit.options import option
from rougekit.pooling import Pooling
from rougekit.resampling import Floats
from rougekit.settings import WORD_OPTIONS
from rougekit.text.batch import TokenBatch
from rougekit.text.plain import WrittenBlock, map_written

LETTER_ORDERS = 6
WORD_ORDERS = {"chrf": 0, "chrf++": 2}
RECALL_WEIGHT = 4  # β²
MOST_CHARACTERS = 1_000_000  # the kernel takes 200 bytes for each


@dataclass(frozen=True, kw_only=True)
class Chrf(Family):
    """An F score of character n-grams; chrf++ adds words and word pairs. It sums over a corpus."""

    names = tuple(WORD_ORDERS)
    without = WORD_OPTIONS

    ties: Literal["shortest", "first"] = option(
        "shortest", "Which of several best references counts. sacrebleu takes the first."
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure(name.lower(), {name.lower(): "higher"}, ("references",), ("best", "pool"))]

    def compute(self, corpus: Corpus) -> Computed:
        blocks = map_written(partial(self._counts, corpus), corpus, self.analysis, self.jobs)
        counts = np.concatenate(blocks, axis=1)
        orders = [LETTER_ORDERS + WORD_ORDERS[column] for column in self.columns]
        formula = partial(_scores, orders)
        return Computed(formula(counts, counts), pooling=Pooling(counts, formula))

    def _counts(self, corpus: Corpus, block: WrittenBlock) -> Floats:
        """[system, example, count]: for each column in turn, those of each of its orders."""
        shape = len(corpus.systems), block.stop - block.start, len(corpus.references)
        words = [(text or "").split() for text in block.texts]
        letters = letter_batch(
            words, lambda text: f"a text of example {corpus.ids[block.start + text % shape[1]]}"
        )
        counts = _matches(letters, LETTER_ORDERS, shape)
        if "chrf++" in self.columns:
            of_words = _matches(word_batch(words, {}), WORD_ORDERS["chrf++"], shape)
            counts = np.concatenate([counts, of_words], axis=3)
        references = block.texts[shape[0] * shape[1] :]
        is_absent = np.array([text is None for text in references]).reshape(shape[:0:-1]).T
        by_column = (
            counts[..., : 3 * (LETTER_ORDERS + WORD_ORDERS[name])] for name in self.columns
        )
        return np.concatenate(
            [self._of_all_references(own, is_absent) for own in by_column], axis=2
        )

    def _of_all_references(self, counts: Floats, is_absent: np.ndarray) -> Floats:
        if counts.shape[2] == 1 or self.rule(self.measures[0]) == "pool":
            return np.asarray(counts.sum(axis=2))
        ranks = [np.where(is_absent, 1, -_f_score(counts))]
        if self.ties == "shortest":  # so that the references' order makes no difference
            ranks += [*np.moveaxis(counts[..., 1::3], 3, 0), *np.moveaxis(counts[..., ::3], 3, 0)]
        best = np.lexsort(ranks[::-1])[..., :1, None]
        return np.take_along_axis(counts, best, axis=2)[:, :, 0]


def letter_batch(words: list[list[str]], name_text: Callable[[int], str]) -> TokenBatch:
    """From each text's words, its characters as tokens."""
    letters = list(map("".join, words))
    sizes = list(map(len, letters))
    place = name_text(int(np.argmax(sizes)))
    limits.check_range(f"the number of characters in {place}", max(sizes), 0, MOST_CHARACTERS)
    return _batch(array("i", "".join(letters).encode("utf-32-le")), sizes)


def word_batch(words: list[list[str]], numbers: dict[str, int]) -> TokenBatch:
    """The tokens of chrF++. New ones are added to `numbers`."""
    texts = [[numbers.setdefault(word, len(numbers)) for word in _parted(text)] for text in words]
    return _batch(array("i", chain(*texts)), list(map(len, texts)))


def _batch(tokens: IntArray, sizes: list[int]) -> TokenBatch:
    """Each text is one sentence."""
    start = len(sizes) + 1
    cells = array("i", [*range(start, 2 * start), *accumulate(sizes, initial=2 * start)]) + tokens
    terms = 1 + int(np.frombuffer(tokens, np.intc).max(initial=0))
    return TokenBatch(b"", cells, max(sizes), max(sizes), sizes.count(0), terms)


def _parted(words: list[str]) -> Iterable[str]:
    """One mark is taken from a word's end, or else from its start."""
    for word in words:
        if len(word) > 1 and word[-1] in string.punctuation:
            yield from (word[:-1], word[-1])
        elif len(word) > 1 and word[0] in string.punctuation:
            yield from (word[0], word[1:])
        else:
            yield word


def _matches(batch: TokenBatch, orders: int, shape: tuple[int, int, int]) -> Floats:
    """[system, example, reference, count]: for each order, hits and the two sides' n-grams."""
    systems, examples, references = shape
    found = array("d", [0]) * (systems * examples * references * orders * 3)
    counter = NgramCounter([(order + 1, order) for order in range(orders)], [], orders)
    counter.attach(found)
    counter.count(batch.cells, batch.terms, batch.longest_text, examples, systems, references)
    counts = np.frombuffer(found).reshape(*shape, -1)
    counts[..., 2::3] *= counts[..., 1::3] > 0  # an order that the reference lacks does not count
    return counts


def chrf_of(by_order: Iterable[Iterable[Floats]]) -> Floats:
    """F of the mean precision and recall, over the orders that both sides have.

    Each order has its hits, the reference's n-grams and the summary's.
    """
    recall = precision = orders = np.zeros(())
    for hits, in_reference, in_summary in by_order:
        recall = recall + hits / np.where(in_reference > 0, in_reference, 1)
        precision = precision + hits / np.where(in_summary > 0, in_summary, 1)
        orders = orders + ((in_reference > 0) & (in_summary > 0))
    recall, precision = recall / np.maximum(orders, 1), precision / np.maximum(orders, 1)
    weighted = RECALL_WEIGHT * precision + recall
    return (1 + RECALL_WEIGHT) * precision * recall / np.where(weighted > 0, weighted, 1)


def _f_score(counts: Floats) -> Floats:
    return chrf_of(np.moveaxis(counts, -1, 0).reshape(-1, 3, *counts.shape[:-1]))


def _scores(orders: list[int], counts: Floats, sizes: Floats) -> Floats:
    by_column = np.split(counts, 3 * np.cumsum(orders[:-1], dtype=int), axis=-1)
    return np.stack(list(map(_f_score, by_column)), axis=-1)
