"""Puts each sentence of packed texts on a line of its own."""

import re
from collections.abc import Callable
from functools import cache, partial

from rougekit.kernels.breaks import split_sentences
from rougekit.kernels.peek import without_markers
from rougekit.text.analysis import Analysis

LONGEST_STRETCH = 20_000  # characters; with many quotation marks, the splitter's time is quadratic
WIDE_SPACE = "[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
SCRIPTS = [("\u0370", "\u03ff", "el"), ("\u0400", "\u052f", "ru"), ("\u0530", "\u058f", "hy")]


def with_breaks(packed: bytes, analysis: Analysis, needed: bool = True) -> bytes:
    """Unless breaks are `needed`, only make sure that markers do not become words."""
    marked = b""
    if analysis.markers and b"<" in packed:
        packed, marked = without_markers(packed)
    if not (needed and analysis.find_sentences) or (marked and all(marked)):
        return packed
    return split_sentences(packed, marked, partial(_split_by_language, analysis.language))


@cache
def _segmenter() -> Callable[[str, str], list[str]]:
    from sentencex import segment

    return segment  # type: ignore[no-any-return]


def _segment(language: str, text: str) -> list[str]:
    try:
        return _segmenter()(language, text)
    except BaseException as error:  # a Rust panic is no Exception, and its class has no module
        if type(error).__name__ != "PanicException":
            raise
        return [text]


def _script_language(text: str) -> str:
    """Whose abbreviations and stops suit the script that the text starts in."""
    first = next(filter(str.isalpha, text), "")
    return next((code for low, high, code in SCRIPTS if low <= first <= high), "en")


def _split_by_language(language: str | None, line: bytes) -> bytes:
    text = line.decode("utf-8", "replace")
    if not line.isascii():
        text = re.sub(WIDE_SPACE, " ", text)  # sentencex 1.0 panics at some of them
        language = language or _script_language(text)
    segment = partial(_segment, language or "en")
    parts = []
    start = 0
    while len(text) - start > LONGEST_STRETCH:
        stretch = text[start : start + LONGEST_STRETCH]
        *whole, last = [part for part in segment(stretch) if part.strip()] or [""]
        # The last sentence may go on, so it starts the next stretch, unless it is the only one.
        parts.append("\n".join([*whole, ""]) if whole else stretch)
        start += stretch.rindex(last) if whole else len(stretch)
    return "".join([*parts, "\n".join(segment(text[start:]))]).encode()
