"""Tokenizes a corpus a block of examples at a time, so that memory does not grow with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.packed import Column, approximate_bytes, pack_range
from rougekit.parallel import run_all
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer
from rougekit.text.batch import TokenBatch, joined

Result = TypeVar("Result")

BLOCK_BYTES = 112 * 2**10  # smaller ones pass the GIL too often; from 128 KiB, malloc maps pages
MOST_BLOCK_BYTES = 2**29  # the kernels count in 32 bits


class Block(NamedTuple):
    """The examples `start:stop`: each system's texts, then those of each compared column."""

    start: int
    stop: int
    batch: TokenBatch


def analyzer_for(corpus: Corpus, analysis: Analysis, keep_terms: bool = True) -> Analyzer:
    if corpus.presplit:
        analysis = analysis._replace(find_sentences=False)
    if corpus.memo is None:
        return Analyzer(analysis, keep_terms)
    if analysis not in corpus.memo:
        corpus.memo[analysis] = Analyzer(analysis)
    analyzer: Analyzer = corpus.memo[analysis]
    return analyzer


def map_blocks(
    work: Callable[[Block], Result],
    corpus: Corpus,
    compared: Sequence[Column],
    analyzer: Analyzer,
    by_sentence: bool,
    jobs: int | None,
    scale: int = 1,
) -> list[Result]:
    """Run `work` on each block, on several threads. `compared` is the references or the sources.

    `scale` enlarges the blocks, except those of a memo, which all measures share.
    """
    columns = [*corpus.systems.values(), *compared]
    examples, memo = len(corpus.ids), corpus.memo
    everything = [*corpus.systems.values(), *corpus.references, *corpus.sources]
    size = sum(map(approximate_bytes, columns if memo is None else everything))
    step = max(1, examples * BLOCK_BYTES * (scale if memo is None else 1) // max(1, size))

    def tokenize(start: int, stop: int, group: Sequence[Column]) -> TokenBatch:
        packed = b"".join([pack_range(column, start, stop) for column in group])
        if len(packed) > MOST_BLOCK_BYTES:
            place = f"the text around example {corpus.ids[start]}"
            raise limits.too_large(place, MOST_BLOCK_BYTES, "score fewer systems at once")
        return analyzer.analyze_packed(packed, by_sentence)

    def remembered(start: int, stop: int, group: Sequence[Column]) -> TokenBatch:
        assert memo is not None
        key = analyzer, tuple(map(id, group)), start, stop
        batch: TokenBatch | None
        had_sentences, batch, _ = memo.get(key, (False, None, None))
        if batch is None or (by_sentence and not had_sentences):
            batch = tokenize(start, stop, group)
            memo[key] = by_sentence, batch, group  # kept, so that the columns' ids stay theirs
        return batch

    def run(start: int) -> Result:
        stop = min(examples, start + step)
        if memo is None:
            return work(Block(start, stop, tokenize(start, stop, columns)))
        groups = filter(None, [list(corpus.systems.values()), compared])
        return work(
            Block(start, stop, joined([remembered(start, stop, group) for group in groups]))
        )

    return run_all(run, range(0, examples, step), jobs, "scoring")
