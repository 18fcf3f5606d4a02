"""Everything that decides which tokens a text becomes, as plain data."""

from typing import NamedTuple

from rougekit.text.own_tokenizer import OwnTokenizer
from rougekit.text.wordlists import Exceptions


class Analysis(NamedTuple):
    tokenizer: str = "unicode"
    language: str | None = None
    letters: tuple[tuple[str, str], ...] = ()  # replaced before case is folded
    stopwords: frozenset[str] = frozenset()
    stemmer: str | None = None
    exceptions: Exceptions | None = None  # in place of the built-in WordNet table
    markers: bool = True  # <t>, </t>, <n> and <q> end sentences
    separator: str | None = None  # ends sentences, as a line feed always does
    find_sentences: bool = True  # in the texts that have no marker
    word_limit: int = 0
    byte_limit: int = 0
    rouge155: bool = False  # limits and stop lists work byte by byte, with ROUGE-1.5.5's quirks
    drop_reasoning: bool = True  # and control tokens
    word_rules: int = 2  # 1 keeps optional marks, Korean words whole, and Python's own Unicode
    own_tokenizer: OwnTokenizer | None = None  # puts spaces between tokens, for "whitespace"
    sentence_tool: str | None = None  # the package whose sentence ends count, and no others


def as_it_is(tokenizer: str) -> Analysis:
    """Text as other tools take it: nothing is left out, and only line feeds end sentences."""
    return Analysis(tokenizer, markers=False, find_sentences=False, drop_reasoning=False)


PERL_TEXT = as_it_is("rouge155")._replace(rouge155=True)
