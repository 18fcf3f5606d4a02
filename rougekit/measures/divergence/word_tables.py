"""Reads files with a word and a number on each line."""

import math
import re
from typing import NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError, warn
from rougekit.files import read_text, shown
from rougekit.signature import escaped
from rougekit.text.options import digest

MOST_HEADINGS = 10
SAMPLE_LINES = 100
# A word may hold a separator if it is quoted or white space follows it, but "the;60 000" is none.
_WORD = r'(?P<word>"[^"]*+"|[^\s,;|]++|(?!\S*?[^\s0-9][,;|][0-9])\S++)'
_NUMBER = '(?P<quote>"?)(?P<number>[-+]?[.0-9][-+.,0-9eE]*)(?P=quote)'
_APART = r"(?P<separator>[\s,;|]++|\s++)"
_WORD_FIRST = re.compile(_WORD + _APART + _NUMBER)
_NUMBER_FIRST = re.compile(_NUMBER.replace(",", "") + _APART + _WORD)  # as from `uniq -c`
_DOCUMENTS = re.compile(r'"?([1-9][0-9]{0,14})(?:\.0)?"?')
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(\1[0-9]{3})*")


class WordTable(NamedTuple):
    words: list[str]
    numbers: list[float]
    documents: int
    entry: str
    """For the signature"""


def read_word_table(path: str, whole: bool, with_documents: bool) -> WordTable:
    """The numbers may have to be `whole`. The number of documents stands alone above the words."""
    name, text = shown(path), read_text(path)
    limits.check_range(f"the number of lines in {name}", text.count("\n"), 0, limits.TABLE_WORDS)
    words: list[str] = []
    numbers: list[float] = []
    headings: list[int] = []
    documents = 0
    lines = text.split("\n")
    layout = _layout(lines)
    for number, written in enumerate(lines, 1):
        line = written.strip()
        bare = line.strip(" \t,;|")  # less empty columns, unless that takes the word away
        if not bare:
            continue
        try:
            entry = layout.fullmatch(bare) or layout.fullmatch(line)
            if entry and with_documents and not documents:
                raise RougekitError("the number of documents is missing; put it alone on line 1")
            if entry:
                words.append(entry["word"].strip('"'))
                numbers.append(_number(entry, whole, documents))
            elif with_documents and not documents and (found := _DOCUMENTS.fullmatch(bare)):
                documents = int(found[1])
            elif words or len(headings) == MOST_HEADINGS:
                raise RougekitError(f"{line[:40]!r} is not a word and a number; mend the line")
            else:
                headings.append(number)
        except RougekitError as error:
            raise RougekitError(f"{name}, line {number}: {error}") from None
    if not words:
        raise RougekitError(f"{name} has no line with just a word and a number; give two columns")
    if words[-1].lower() in ("total", "sum") and numbers[-1] == sum(numbers[:-1]) > 0:
        del words[-1], numbers[-1]
    if headings:
        warn(f"{name}: line {', '.join(map(str, headings))} is taken for a heading")
    content = digest([repr((documents, words, numbers))])
    return WordTable(words, numbers, documents, f"{escaped(path)}@{content}")


def _layout(lines: list[str]) -> re.Pattern[str]:
    sample = [line.strip() for line in lines[:: len(lines) // SAMPLE_LINES + 1]]
    return max(
        _WORD_FIRST, _NUMBER_FIRST, key=lambda layout: sum(map(bool, map(layout.fullmatch, sample)))
    )


def _number(entry: re.Match[str], whole: bool, documents: int) -> float:
    text = written = entry["number"]
    if "," in text or whole:
        grouped = whole and _THOUSANDS.fullmatch(text)
        two_cells = "," in entry["separator"] and "," in text and not entry["quote"]
        if two_cells or (grouped and not grouped[2] and text.endswith("000")):
            raise RougekitError(f"{text[:40]!r} can be read in two ways; write one plain number")
        text = text.replace(grouped[1], "") if grouped else text.replace(",", ".")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    most = documents if whole and documents else limits.TABLE_NUMBER
    if not 0 <= value <= most or (whole and not value.is_integer()):
        kind = "whole number" if whole else "number"
        raise RougekitError(f"{written[:40]!r} is no {kind} from 0 to {most:,}; mend it")
    return value
