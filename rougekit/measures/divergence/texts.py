"""What is done to texts before their tokens are counted."""

import re
from collections.abc import Callable

from rougekit.kernels.letters import letter_cells
from rougekit.packed import END, TEXTS_AT_ONCE, Column, Texts, pack_range
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer
from rougekit.text.batch import TokenBatch
from rougekit.text.cutting import within_limit
from rougekit.text.preparation import prepared
from rougekit.text.spelling import composed

# Matches one byte of the line, so that the search can skip to the line feeds.
_WORDLESS_LINE = re.compile(
    rb"\n[\0-\t\v- ]*+[^\n\xfe0-9A-Za-z\xff][^\n0-9A-Za-z\xff]*+(?=[\n\xff])"
)
_EMPTY_WORD = b"\n0wordless0line0"
_OTHER_SPACE = re.compile(r"[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")


class LetterAnalyzer(Analyzer):
    """Its tokens are the characters as they are written, less the sentence markers."""

    def analyze_packed(self, packed: bytes, by_sentence: bool = True) -> TokenBatch:
        packed = prepared(packed, self.analysis, by_sentence=False)
        if not packed.replace(END, b"").isascii():
            text = composed(packed.decode("utf-8", "surrogateescape"))
            text = _OTHER_SPACE.sub(" ", text)
            packed = text.encode("utf-8", "surrogateescape")
        return TokenBatch(packed, letter_cells(packed, packed.count(END)), 0, 0, 0, 0)


def cut_to_limit(column: Column, analysis: Analysis) -> Column:
    """An analyzer would cut all its texts, but sources must stay whole."""
    return _rewritten(column, lambda packed: within_limit(prepared(packed, analysis), analysis))


def with_empty_words(column: Column) -> Column:
    """To SIMetrix, a line that is not blank but has no letter or digit is the empty word."""

    def rewrite(packed: bytes) -> bytes:
        return _WORDLESS_LINE.sub(_EMPTY_WORD, b"\n" + packed.replace(END, END + b"\n")[:-1])

    return _rewritten(column, rewrite)


def _rewritten(column: Column, rewrite: Callable[[bytes], bytes]) -> Column:
    return Texts(
        rewrite(pack_range(column, start, min(len(column), start + TEXTS_AT_ONCE)))
        for start in range(0, len(column), TEXTS_AT_ONCE)
    )
