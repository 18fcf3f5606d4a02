"""Blocks of examples whose texts are cut into sentences, for work that picks or weighs those."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.kernels.lines import trimmed_lines
from rougekit.packed import END, Column, approximate_bytes, pack, pack_range
from rougekit.parallel import run_all
from rougekit.text import blocks
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer
from rougekit.text.cutting import within_limit
from rougekit.text.preparation import prepared

Result = TypeVar("Result")

SAMPLED_EXAMPLES = 50
SENTENCES_IN_AN_ENTRY = 1.5  # on average; a list with fewer is one of sentences, not of documents


class SentenceBlock(NamedTuple):
    """The examples `start:stop`. Each has `width` texts, which follow each other."""

    start: int
    stop: int
    width: int
    sentences: list[bytes]
    firsts: list[int]
    """The number of each text's first sentence, and then of all sentences"""

    def span(self, example: int, column: int, columns: int = 1) -> range:
        """The sentences of so many neighbouring columns of the corpus's `example`."""
        text = (example - self.start) * self.width + column
        return range(self.firsts[text], self.firsts[text + columns])

    def written(self, span: range) -> list[bytes]:
        return self.sentences[span.start : span.stop]

    @property
    def packed(self) -> bytes:
        """With each sentence as a text."""
        return END.join([*self.sentences, b""])


def sentence_analyzer(analysis: Analysis, keep_terms: bool = False) -> Analyzer:
    """For `SentenceBlock.packed`, which needs no preparing any more."""
    finished = analysis._replace(markers=False, separator=None, find_sentences=False)
    return Analyzer(finished._replace(drop_reasoning=False, word_limit=0, byte_limit=0), keep_terms)


def map_sentences(
    work: Callable[[SentenceBlock], Result],
    corpus: Corpus,
    summaries: Sequence[Column],
    analysis: Analysis,
    jobs: int | None,
    of_summaries: Analysis | None = None,
) -> list[Result]:
    """An example's texts are its sources, and then the `summaries` within any length limit."""
    columns = [*corpus.sources, *summaries]
    size = sum(map(approximate_bytes, columns))
    step = max(1, len(corpus.ids) * blocks.BLOCK_BYTES // max(1, size))
    of_sources = analysis._replace(word_limit=0, byte_limit=0)
    of_summaries = of_summaries or analysis
    are_sentences = not corpus.sources_presplit and _are_sentences(corpus, of_sources)
    if corpus.presplit or corpus.sources_presplit or are_sentences:
        of_sources = of_sources._replace(find_sentences=False)
    if corpus.presplit:
        of_summaries = of_summaries._replace(find_sentences=False)
    analyses = [of_sources] * len(corpus.sources) + [of_summaries] * len(summaries)

    def run(start: int) -> Result:
        stop = min(len(corpus.ids), start + step)
        parts = list(map(_as_lines, (pack_range(one, start, stop) for one in columns), analyses))
        for at in range(len(corpus.sources)) if are_sentences else ():
            parts[at] = parts[at].replace(b"\n", b" ")
        if sum(map(len, parts)) > blocks.MOST_BLOCK_BYTES:
            place = f"the text around example {corpus.ids[start]}"
            raise limits.too_large(place, blocks.MOST_BLOCK_BYTES, "give fewer texts at once")
        # In a list of sentences a blank one counts too, or their numbers would not be the user's.
        sentences, firsts = trimmed_lines(parts, corpus.sources_presplit)
        return work(SentenceBlock(start, stop, len(columns), sentences, firsts))

    return run_all(run, range(0, len(corpus.ids), step), jobs, "sentences")


def _are_sentences(corpus: Corpus, analysis: Analysis) -> bool:
    """Whether several sources are really the sentences of one, which must keep their numbers."""
    if len(corpus.sources) < 2:
        return False
    examples = range(0, len(corpus.ids), 1 + len(corpus.ids) // SAMPLED_EXAMPLES)
    sample = [source for example in examples for source in corpus.sources_of(example)]
    sentences = trimmed_lines([prepared(pack(sample), analysis)], False)[0]
    return len(sentences) < SENTENCES_IN_AN_ENTRY * len(sample)


def _as_lines(packed: bytes, analysis: Analysis) -> bytes:
    packed = prepared(packed, analysis)
    return within_limit(packed, analysis) if analysis.word_limit or analysis.byte_limit else packed
