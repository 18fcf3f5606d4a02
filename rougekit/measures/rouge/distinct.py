"""The counts of the package `rouge`, to which a text is a set: what it repeats counts once."""

from array import array
from collections.abc import Sequence
from itertools import compress

from rougekit.kernels import DoubleArray
from rougekit.kernels.lcs import LcsCounter
from rougekit.measures.rouge.names import RougeMeasure
from rougekit.text.batch import TokenBatch

DAMPING = 1e-8 / 2  # it adds 1e-8 to P + R, and the kernel divides by their mean


class DistinctCounter:
    """One thread's recount of the n-grams, and of the LCS where that goes by sentence."""

    def __init__(self, measures: Sequence[RougeMeasure]) -> None:
        self._orders = [(3 * at, one.size) for at, one in enumerate(measures) if one.kind == "N"]
        self._unions = [3 * at for at, one in enumerate(measures) if one.kind == "Lsum"]
        self._width = 3 * len(measures)
        self._subsequences = LcsCounter(True, 0, 0, 1)

    def recount(self, batch: TokenBatch, examples: int, systems: int, counts: DoubleArray) -> None:
        texts = [batch.tokens(text).tolist() for text in range(len(batch))]
        summaries = range(systems * examples)
        pairs = [
            (summary, reference)
            for summary in summaries
            for reference in range(len(summaries) + summary % examples, len(texts), examples)
        ]
        for row, (summary, reference) in zip(
            range(0, len(counts), self._width), pairs, strict=True
        ):
            ours, theirs = texts[summary], texts[reference]
            for at, order in self._orders:
                found, wanted = _ngrams(ours, order), _ngrams(theirs, order)
                _write(counts, row + at, len(found & wanted), len(wanted), len(found))
            if self._unions:
                # With the sides swapped, the kernel takes the package's way between equal paths.
                marks, swapped = (
                    bytearray(len(theirs) + len(ours)),
                    array("i", [reference, summary]),
                )
                self._subsequences.positions(
                    batch.cells, batch.terms, batch.longest_sentence, swapped, marks
                )
                hits = len(set(compress(ours, marks[len(theirs) :])))
                for at in self._unions:
                    _write(counts, row + at, hits, len(set(theirs)), len(set(ours)))


def _ngrams(tokens: list[int], order: int) -> set[object]:
    if order == 1:
        return set(tokens)
    return set(zip(*[tokens[start:] for start in range(order)], strict=False))


def _write(counts: DoubleArray, at: int, hits: int, in_reference: int, in_summary: int) -> None:
    counts[at], counts[at + 1], counts[at + 2] = hits, in_reference, in_summary
