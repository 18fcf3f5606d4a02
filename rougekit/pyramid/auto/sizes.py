"""Refuses texts and units that are too long, before any work is done on them."""

from collections.abc import Iterable, Sequence

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.packed import Column
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer


def check_texts(corpus: Corpus, columns: Iterable[Column], analysis: Analysis) -> None:
    counter = _counter(analysis)
    for column in columns:
        for example, text in zip(corpus.ids, column, strict=True):
            if size := _size_over(limits.SUMMARY_TOKENS, text or "", counter):
                raise RougekitError(
                    f"a text of example {example} has {size:,} tokens, and the limit is"
                    f" {limits.SUMMARY_TOKENS:,}; set a word limit, or check that the file holds"
                    " one summary where one is expected"
                )


def check_units(ids: Sequence[str], units: Iterable[Sequence[str]], analysis: Analysis) -> None:
    counter = _counter(analysis._replace(word_limit=0, byte_limit=0))
    for example, texts in zip(ids, units, strict=True):
        for text in texts:
            if size := _size_over(limits.UNIT_TOKENS, text, counter):
                raise RougekitError(
                    f"a unit of example {example} has {size:,} tokens, and the limit is"
                    f" {limits.UNIT_TOKENS:,}; split it, or give a whole text with --ref"
                )
        if size := _size_over(limits.SUMMARY_TOKENS, " ".join(texts), counter):
            raise RougekitError(
                f"the units of example {example} have {size:,} tokens, and the limit is"
                f" {limits.SUMMARY_TOKENS:,}; check that each example has its own line"
            )


def _counter(analysis: Analysis) -> Analyzer:
    return Analyzer(analysis._replace(stopwords=frozenset(), stemmer=None), keep_terms=False)


def _size_over(limit: int, text: str, counter: Analyzer) -> int | None:
    if len(text) <= limit:  # a token takes a character at least
        return None
    size = counter.analyze([text], by_sentence=False).size(0)
    return size if size > limit else None
