"""Word and byte limits, applied to raw sentences before tokens are made."""

import re
from collections.abc import Callable
from functools import partial

from rougekit.packed import ABSENT, END
from rougekit.text.analysis import Analysis
from rougekit.text.tokenizers import HAN_AND_KANA, RARE_HAN, UNSPACED, dictionary_words

Cut = Callable[[bytes, int], tuple[bytes, int]]
"""Gives at most so much of a sentence, and the size of the whole sentence."""


def within_limit(packed: bytes, analysis: Analysis, running_total: bool = True) -> bytes:
    """Cut each text. Without a `running_total`, only a sentence that reaches the limit ends it."""
    cut = cutter(analysis)
    limit = analysis.word_limit or analysis.byte_limit
    texts = packed.split(END)
    for index, text in enumerate(texts):
        if text == ABSENT:
            continue
        kept, left = [], limit
        for sentence in text.split(b"\n"):
            start, size = cut(sentence, left)
            kept.append(start)
            if size >= left:
                break
            left -= size if running_total else 0
        texts[index] = b"\n".join(kept)
    return END.join(texts)


def cutter(analysis: Analysis) -> Cut:
    """By words if the analysis has a word limit, and else by bytes."""
    if not analysis.word_limit:
        return _perl_bytes if analysis.rouge155 else _bytes
    if analysis.rouge155 and analysis.tokenizer == "rouge155":
        return _perl_words
    # Python may not know the newest Han characters for letters.
    letters = "" if analysis.word_rules == 1 else RARE_HAN
    return partial(_perl_words_in_any_script if analysis.rouge155 else _words, letters)


def _perl_bytes(sentence: bytes, most: int) -> tuple[bytes, int]:
    return sentence[:most], len(sentence)


def _perl_words(sentence: bytes, most: int) -> tuple[bytes, int]:
    fields = sentence.split()
    if fields and sentence[:1].isspace():
        fields.insert(0, b"")
    return b" ".join(fields[:most]), len(fields)


def _perl_words_in_any_script(letters: str, sentence: bytes, most: int) -> tuple[bytes, int]:
    return _perl_words(sentence, most) if sentence.isascii() else _words(letters, sentence, most)


def _bytes(sentence: bytes, most: int) -> tuple[bytes, int]:
    sentence = sentence.strip()
    return sentence[:most].decode("utf-8", "ignore").encode(), len(sentence)


def _words(letters: str, sentence: bytes, most: int) -> tuple[bytes, int]:
    """Count what stands between spaces, and each word or character of scripts that use none."""
    if sentence.isascii():
        return _perl_words(sentence.strip(), most)
    text = sentence.decode("utf-8", "replace")
    unspaced = HAN_AND_KANA + UNSPACED
    word = f"([{UNSPACED}]+)|[{HAN_AND_KANA}][^\\w\\s{letters}]*|[^\\s{unspaced}]+"
    ends = []
    for match in re.finditer(word, text):
        end = match.start()
        for part in dictionary_words(match[0]) if match[1] else [match[0]]:
            end += len(part)
            ends.append(end)
    return (text[: ends[most - 1]].encode() if len(ends) > most else sentence), len(ends)
