"""Texts for the measures that read them as they are written, and make their own tokens."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from rougekit.corpus import Corpus
from rougekit.packed import ABSENT, END, approximate_bytes, pack_range
from rougekit.parallel import run_all
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer
from rougekit.text.blocks import BLOCK_BYTES
from rougekit.text.cutting import within_limit
from rougekit.text.preparation import prepared
from rougekit.text.spelling import composed

Result = TypeVar("Result")


class WrittenBlock(NamedTuple):
    """The examples `start:stop`: each system's texts, then those of each reference."""

    start: int
    stop: int
    texts: list[str | None]


def as_written(packed: bytes, analysis: Analysis) -> list[str | None]:
    """The texts less reasoning and sentence markers, and within any limit.

    Their letters stay as they are, for measures that must equal another tool's.
    """
    analysis = analysis._replace(markers=True, find_sentences=False)
    packed = prepared(packed, analysis)
    if analysis.word_limit or analysis.byte_limit:
        packed = within_limit(packed, analysis)
    parts = packed.split(END)[:-1]
    return [None if part == ABSENT else part.decode("utf-8", "ignore") for part in parts]


def map_written(
    work: Callable[[WrittenBlock], Result], corpus: Corpus, analysis: Analysis, jobs: int | None
) -> list[Result]:
    """Run `work` on blocks of texts that are `as_written`."""
    columns = [*corpus.systems.values(), *corpus.references]
    step = max(1, len(corpus.ids) * BLOCK_BYTES // max(1, sum(map(approximate_bytes, columns))))

    def run(start: int) -> Result:
        stop = min(len(corpus.ids), start + step)
        packed = b"".join(pack_range(column, start, stop) for column in columns)
        return work(WrittenBlock(start, stop, as_written(packed, analysis)))

    return run_all(run, range(0, len(corpus.ids), step), jobs, "scoring")


class PlainText:
    """Less reasoning and sentence markers, composed, and within any length limit."""

    def __init__(self, corpus: Corpus, analysis: Analysis) -> None:
        self._presplit = corpus.presplit
        uncut = analysis._replace(markers=True, word_limit=0, byte_limit=0)
        self._cutter = Analyzer(analysis._replace(markers=True, find_sentences=False))
        self._joiner = Analyzer(uncut._replace(find_sentences=False))
        finds = not (corpus.presplit or analysis.separator)
        self._splitter = Analyzer(uncut._replace(find_sentences=finds))
        cut = analysis._replace(markers=True, find_sentences=finds)
        self._cutting_splitter = Analyzer(cut)

    def whole(self, text: str) -> str:
        return self._text(text, self._cutter)

    def uncut(self, source: str) -> str:
        return self._text(source, self._joiner)

    def sentences(self, text: str) -> list[str]:
        return self._cutting_splitter.sentences(_well_formed(text))

    def source_sentences(self, source: str) -> list[str]:
        return self._splitter.sentences(_well_formed(source))

    def _text(self, text: str, analyzer: Analyzer) -> str:
        text = _well_formed(text)
        joined = " ".join(analyzer.sentences(text))
        is_untouched = joined.split() == text.split() and not self._presplit
        return text.strip() if is_untouched else joined


def _well_formed(text: str) -> str:
    """Tokenizers refuse a lone surrogate, and a cased BERT knows no word with a loose accent."""
    return composed(text.encode("utf-8", "replace").decode())
