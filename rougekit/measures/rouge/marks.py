"""Which tokens of each summary and reference ROUGE-1 and the LCS count as hits."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.kernels.lcs import LcsCounter
from rougekit.kernels.marks import complete_marks
from rougekit.measures.rouge.family import Rouge
from rougekit.packed import END
from rougekit.text.analyzer import Analyzer
from rougekit.text.blocks import Block, analyzer_for, map_blocks

Result = TypeVar("Result")
Ints = NDArray[np.intc]


class MarkedBlock(NamedTuple):
    """The texts and pairs of examples `start:stop`, numbered as `rougekit.kernels` describes."""

    start: int
    stop: int
    packed: bytes
    spans: Ints
    """The start and end in `packed` of each token"""
    first_tokens: Ints
    """For each text, and for the end"""
    first_marks: Ints
    """For each pair's summary, then for its reference; and for the end"""
    marks: dict[str, bytearray]
    """For each LCS measure, a mark of `kernels.marks` or 0 for each token of each pair"""

    @property
    def text_starts(self) -> NDArray[np.intp]:
        """In `packed`, for each text and for the end."""
        return np.append(0, np.flatnonzero(np.frombuffer(self.packed, np.uint8) == END[0]) + 1)


def marked_measures(settings: Rouge) -> list[str]:
    """The plain LCS measures that were asked for, or else rougeL."""
    # Under a byte limit, ROUGE-1.5.5 takes its LCS from text that it scores in no other way.
    kinds = ("L",) if settings.rules.rouge155 and settings.byte_limit else ("L", "Lsum")
    return [one.name for one in settings.rules.measures if one.kind in kinds] or ["rougeL"]


def map_marks(
    work: Callable[[MarkedBlock], Result], corpus: Corpus, settings: Rouge
) -> list[Result]:
    analyzer = analyzer_for(corpus, settings.seeing(corpus).analysis)
    measures = marked_measures(settings)

    def mark(block: Block) -> Result:
        return work(_marked(block, corpus, analyzer, measures))

    return map_blocks(mark, corpus, corpus.references, analyzer, True, settings.jobs)


def _marked(block: Block, corpus: Corpus, analyzer: Analyzer, measures: list[str]) -> MarkedBlock:
    start, stop, batch = block
    cells = np.frombuffer(batch.cells, np.intc)
    token_cells = cells[cells[: len(batch) + 1]]
    sizes = np.diff(token_cells)
    if batch.longest_text > limits.MARKED_TOKENS:
        raise RougekitError(
            f"a text of example {corpus.ids[start + int(sizes.argmax()) % (stop - start)]} has"
            f" {batch.longest_text:,} tokens, and at most {limits.MARKED_TOKENS:,} can be marked;"
            " set a word limit"
        )
    pairs = _pairs(stop - start, len(corpus.systems), len(corpus.references))
    first_marks = np.cumsum(np.append([0], sizes[pairs]), dtype=np.intc)
    marks = {name: bytearray(int(first_marks[-1])) for name in measures}
    for name, found in marks.items():
        texts = cells if name == "rougeLsum" else _as_single_sentences(cells, token_cells)
        longest = batch.longest_sentence if name == "rougeLsum" else batch.longest_text
        LcsCounter(True, 0, 0, 1).positions(texts.data, batch.terms, longest, pairs.data, found)  # type: ignore[arg-type]
        complete_marks(batch.cells, batch.terms, pairs.data, found)  # type: ignore[arg-type]
    spans = np.frombuffer(analyzer.spans(batch), np.intc)
    first_tokens = token_cells - token_cells[0]
    return MarkedBlock(start, stop, batch.packed, spans, first_tokens, first_marks, marks)


def _pairs(examples: int, systems: int, references: int) -> Ints:
    summaries = np.arange(systems * examples).repeat(references)
    columns = np.tile(np.arange(references) + systems, systems * examples)
    pairs = np.column_stack([summaries, columns * examples + summaries % examples])
    return pairs.astype(np.intc).ravel()


def _as_single_sentences(cells: Ints, token_cells: Ints) -> Ints:
    size = len(token_cells)
    header = np.arange(size, 2 * size), token_cells - token_cells[0] + 2 * size
    return np.concatenate([*header, cells[token_cells[0] : token_cells[-1]]], dtype=np.intc)
