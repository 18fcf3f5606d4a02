"""Tokenized texts."""

from array import array
from collections.abc import Sequence

from rougekit.kernels import IntArray


class TokenBatch:
    """Texts as term numbers, in the layout of `cells` that `rougekit.kernels` describes."""

    __slots__ = (
        "cells",
        "empty_texts",
        "longest_sentence",
        "longest_text",
        "packed",
        "terms",
        "uncut",
    )

    def __init__(
        self,
        packed: bytes,
        cells: IntArray,
        longest_text: int,
        longest_sentence: int,
        empty_texts: int,
        terms: int,
    ) -> None:
        self.packed = packed  # as scanned: without markers, and within the limit
        self.cells = cells
        self.longest_text = longest_text
        self.longest_sentence = longest_sentence
        self.empty_texts = empty_texts
        self.terms = terms  # above every term number in the batch
        # Under a byte limit, ROUGE-1.5.5 takes its LCS from sentence lists that it cuts less.
        self.uncut: TokenBatch | None = None

    def __len__(self) -> int:
        return self.cells[0] - 1

    def is_present(self, text: int) -> bool:
        return self.cells[text + 1] > self.cells[text]

    def size(self, text: int) -> int:
        return self.cells[self.cells[text + 1]] - self.cells[self.cells[text]]

    def tokens(self, text: int) -> IntArray:
        return self.cells[self.cells[self.cells[text]] : self.cells[self.cells[text + 1]]]

    def sentences(self, text: int) -> list[IntArray]:
        """The text's sentences that have a token."""
        cells = self.cells
        sentences = (cells[cells[at] : cells[at + 1]] for at in range(cells[text], cells[text + 1]))
        return [sentence for sentence in sentences if sentence]


def joined(batches: Sequence[TokenBatch]) -> TokenBatch:
    """The texts of each in turn. All must come from one analyzer that keeps its terms."""
    import numpy as np

    if len(batches) == 1:
        return batches[0]
    sentence_counts, token_counts, tokens = [], [], []
    for batch in batches:
        cells = np.frombuffer(batch.cells, np.intc)
        sentences = cells[: cells[0]]
        starts = cells[sentences[0] : sentences[-1] + 1]
        sentence_counts.append(np.diff(sentences))
        token_counts.append(np.diff(starts))
        tokens.append(cells[starts[0] : starts[-1]])
    first_sentence = sum(map(len, sentence_counts)) + 1
    first_token = first_sentence + sum(map(len, token_counts)) + 1
    parts = [
        np.cumsum(np.concatenate([[first_sentence], *sentence_counts])),
        np.cumsum(np.concatenate([[first_token], *token_counts])),
        *tokens,
    ]
    whole = TokenBatch(
        b"".join(batch.packed for batch in batches),
        array("i", np.concatenate(parts, dtype=np.intc).tobytes()),
        max(batch.longest_text for batch in batches),
        max(batch.longest_sentence for batch in batches),
        sum(batch.empty_texts for batch in batches),
        max(batch.terms for batch in batches),
    )
    if any(batch.uncut for batch in batches):
        whole.uncut = joined([batch.uncut or batch for batch in batches])
    return whole
