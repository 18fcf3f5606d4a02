"""The sentences of a text that has headings, lists and labels, without those marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

# A heading or label with more content words than this says something of its own.
_MOST_TERMS_IN_HEADING = 3
_BULLET = re.compile(r"(?:(?:[-*+–—>]|#{1,6})\s+|[•·・▪◦●]\s*)+")
_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.|\(?(?:\d{1,2}|[a-z])\))(?:\s+|$)|\d{1,2}[、．]")
_ORDINAL = re.compile(r"\d\.")
_EMPHASIS = re.compile(r"\*{2,}|__|(?<!\S)\*(?=\S)|(?<=\S)\*(?!\w)|[¿¡]")
_MARKED_HEADING = re.compile(r"#{1,6}\s.*|(\*\*|__)[^*_]*[^*_.!。！]\1")
_LABEL = re.compile(r"([^:：,，;]{1,60})(?::(?!\d|//)|：)\s*")


class PlainSentence(NamedTuple):
    written: str
    text: str
    label: str = ""
    """Such as "When" or a speaker's name, before a colon"""


def plain_sentences(
    sentences: Sequence[str], count_terms: Callable[[str], int]
) -> Iterator[PlainSentence]:
    """All but the numbers of lists, and the short headings that something follows."""
    whole = _with_ordinals_joined(sentences)
    has_list = sum(1 for sentence in whole if _NUMBER.match(sentence)) > 1
    for number, written in enumerate(whole, 1):
        text = _without_marks(written, has_list)
        label = _LABEL.match(text)
        is_heading = text.endswith((":", "：")) or _MARKED_HEADING.fullmatch(written)
        if label and text[label.end() :] and count_terms(label[1]) <= _MOST_TERMS_IN_HEADING:
            yield PlainSentence(written, text[label.end() :], label[1].strip())
        elif is_heading and number < len(whole) and count_terms(text) <= _MOST_TERMS_IN_HEADING:
            continue
        elif text:
            yield PlainSentence(written, text)


def _with_ordinals_joined(sentences: Sequence[str]) -> list[str]:
    """The dot in Basque's "92. minutuan" is taken for a full stop, and 92 for a list's number."""
    groups: list[list[str]] = []
    for sentence in sentences:
        if groups and sentence[0].islower() and _ORDINAL.fullmatch(groups[-1][-1][-2:]):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return list(map(" ".join, groups))


def _without_marks(sentence: str, has_list: bool) -> str:
    text = _EMPHASIS.sub("", sentence).replace("|", ",").strip(", ")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    number = _NUMBER.match(text)
    is_ordinal = number and "." in number[0] and text[number.end() :][:1].islower()
    return text[number.end() :] if number and (has_list or not is_ordinal) else text
