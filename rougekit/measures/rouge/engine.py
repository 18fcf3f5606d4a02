"""Runs the ROUGE kernels over tokenized blocks. Nothing here needs numpy, which is slow to load."""

import threading
from array import array
from collections.abc import Callable
from typing import NamedTuple

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.kernels import DoubleArray
from rougekit.kernels.combine import Combiner
from rougekit.kernels.lcs import LcsCounter
from rougekit.kernels.ngrams import NgramCounter
from rougekit.measures.rouge.distinct import DAMPING, DistinctCounter
from rougekit.measures.rouge.names import RougeMeasure
from rougekit.text.analysis import Analysis
from rougekit.text.batch import TokenBatch
from rougekit.text.blocks import Block, analyzer_for, map_blocks

_ZERO = array("d", [0])

Recount = Callable[[TokenBatch, int, int, DoubleArray], None]
"""Given a block's tokens and its numbers of examples and systems, changes its pairs' counts."""


class Rules(NamedTuple):
    measures: tuple[RougeMeasure, ...]
    best: bool = False  # take the best reference instead of pooling them
    jackknife: bool = False
    mean: bool = False  # of the scores against each reference
    alpha: float = 0.5
    rouge155: bool = False  # ROUGE-1.5.5's rounding, and its own ROUGE-W and ROUGE-SU
    recount: Recount | None = None
    first_of_ties: bool = True  # as other tools do; else the references' order does not count
    distinct: bool = False  # count as the package `rouge` does, and damp F as it does

    def by_sentence(self, measure: RougeMeasure) -> bool:
        return measure.kind == "Lsum" or (measure.kind == "W" and self.rouge155)

    @property
    def damping(self) -> float:
        return DAMPING if self.distinct else 0.0

    @property
    def need_sentences(self) -> bool:
        return any(map(self.by_sentence, self.measures))


class CorpusCounts(NamedTuple):
    scores: DoubleArray
    """[system, example, measure, (recall, precision, F)], NaN for an absent summary"""
    counts: DoubleArray
    """[system, example, measure, (hits, reference count, summary count)], if asked for"""
    empty_references: list[tuple[int, int]]
    """The example and the column of each reference that has no token"""


class Kernels:
    """One thread's kernels for a set of rules."""

    def __init__(self, rules: Rules) -> None:
        measures = list(enumerate(rules.measures))
        orders = [(measure.size, at) for at, measure in measures if measure.kind == "N"]
        spared = {"S": -1, "SU": int(rules.rouge155)}
        skips = [(m.size, spared[m.kind], at) for at, m in measures if m.kind in spared]
        self._width = 3 * len(measures)
        self._counts = _ZERO * 0
        self._recount = DistinctCounter(rules.measures).recount if rules.distinct else rules.recount
        self._ngrams = NgramCounter(orders, skips, len(measures)) if orders or skips else None
        self._subsequences = [
            (LcsCounter(rules.by_sentence(m), m.weight, at, len(measures)), rules.by_sentence(m))
            for at, m in measures
            if m.is_subsequence
        ]
        self._combiner = Combiner(
            [measure.weight for measure in rules.measures],
            [measure.is_subsequence for measure in rules.measures],
            rules.best,
            rules.first_of_ties,
            rules.jackknife,
            rules.mean,
            rules.rouge155,
            rules.alpha,
            rules.damping,
        )
        weighted = any(measure.weight for measure in rules.measures)
        self._most = limits.WEIGHTED_TOKENS if weighted else limits.SUMMARY_TOKENS
        self._most_in_sentence = limits.SENTENCE_TOKENS if rules.need_sentences else self._most

    def run(
        self,
        batch: TokenBatch,
        examples: int,
        systems: int,
        references: int,
        name_text: Callable[[int], str],
    ) -> DoubleArray:
        """Give the block's scores, followed by its counts."""
        lists = batch if batch.uncut is None else batch.uncut
        if lists.longest_text > self._most or lists.longest_sentence > self._most_in_sentence:
            self.check(batch, name_text)
        cells = batch.cells
        if len(self._counts) != systems * examples * references * self._width:
            self._resize(systems * examples * references * self._width)
        if self._ngrams is not None:
            self._ngrams.count(
                cells, batch.terms, batch.longest_text, examples, systems, references
            )
        for counter, by_sentence in self._subsequences:
            texts = lists if by_sentence else batch
            counter.count(
                texts.cells,
                None if texts is batch else cells,
                lists.terms,
                texts.longest_text,
                texts.longest_sentence,
                examples,
                systems,
                references,
            )
        if self._recount is not None:
            self._recount(batch, examples, systems, self._counts)
        results = _ZERO * (2 * systems * examples * self._width)
        self._combiner.combine(cells, examples, systems, references, results)
        return results

    @property
    def counts(self) -> DoubleArray:
        """Of the last run: [pair, measure, (hits, reference count, summary count)]"""
        return self._counts

    def _resize(self, size: int) -> None:
        """The kernels keep their view of the counts, as taking one is slow beside a single pair."""
        self._counts = _ZERO * size
        for kernel in (
            self._ngrams,
            *(counter for counter, _ in self._subsequences),
            self._combiner,
        ):
            if kernel is not None:
                kernel.attach(self._counts)

    def check(self, batch: TokenBatch, name_text: Callable[[int], str]) -> None:
        """Refuse texts past the limits of these measures."""
        batch, texts = batch.uncut or batch, range(len(batch))
        if batch.longest_text > self._most:
            raise RougekitError(
                f"{name_text(max(texts, key=batch.size))} has {batch.longest_text:,} tokens, and"
                f" the limit for these measures is {self._most:,}; set a word limit, or check"
                " that the file holds one summary where one is expected"
            )
        if batch.longest_sentence > self._most_in_sentence:
            text = max(texts, key=lambda text: max(map(len, batch.sentences(text)), default=0))
            raise RougekitError(
                f"{name_text(text)} has a sentence of {batch.longest_sentence:,} tokens, and the"
                f" limit is {self._most_in_sentence:,}; mark its sentence breaks, or leave out the"
                " measures that go by sentence"
            )


def score_corpus(
    corpus: Corpus, analysis: Analysis, rules: Rules, jobs: int | None, keep_counts: bool
) -> CorpusCounts:
    systems, examples, references = len(corpus.systems), len(corpus.ids), len(corpus.references)
    width = 3 * len(rules.measures)
    scores = _ZERO * (systems * examples * width)
    counts = _ZERO * (len(scores) if keep_counts else 0)
    results = CorpusCounts(scores, counts, [])
    roles = [f"the summary by {name}" for name in corpus.systems]
    roles += [f"reference {number + 1}" for number in range(references)]
    local = threading.local()

    def work(block: Block) -> None:
        start, stop, batch = block
        size = stop - start

        def name_text(text: int) -> str:
            return f"{roles[text // size]} of example {corpus.ids[start + text % size]}"

        if not hasattr(local, "kernels"):
            local.kernels = Kernels(rules)
        found = local.kernels.run(batch, size, systems, references, name_text)
        for half, target in enumerate((scores, counts) if keep_counts else (scores,)):
            for system in range(systems):
                source = (half * systems + system) * size * width
                at = (system * examples + start) * width
                target[at : at + size * width] = found[source : source + size * width]
        results.empty_references.extend(_empty_references(block, systems))

    analyzer = analyzer_for(corpus, analysis, keep_terms=False)
    map_blocks(work, corpus, corpus.references, analyzer, rules.need_sentences, jobs)
    results.empty_references.sort()
    return results


def _empty_references(block: Block, systems: int) -> list[tuple[int, int]]:
    start, stop, batch = block
    size = stop - start
    texts = range(systems * size, len(batch)) if batch.empty_texts else ()
    empty = (text for text in texts if batch.is_present(text) and not batch.size(text))
    return [(start + text % size, text // size - systems) for text in empty]
