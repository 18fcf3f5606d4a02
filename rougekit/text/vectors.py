"""Word vectors from a text file, as fastText, word2vec and GloVe write them."""

import codecs
import hashlib
import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.errors import RougekitError, warn
from rougekit.files import byte_chunks, shown
from rougekit.signature import escaped
from rougekit.text.analysis import Analysis
from rougekit.text.tokenizers import tokenizer_named

_HEADER = re.compile(rb"[0-9]+\s+([0-9]{1,9})")
_NUMBER = re.compile(rb"-?\.?[0-9][0-9.eE+-]*")
_LONGEST_WORD = 256  # bytes
_LARGEST = 1e15  # its square must fit 32 bits
_MANY_UNKNOWN = 0.5

NumberedLine = tuple[int, bytes]
Vectors = NDArray[np.float32]


class WordVectors(NamedTuple):
    rows: Vectors  # one for each word asked for; zero if the file lacks it
    leading: Vectors  # the file's first vectors, as many as were asked for
    identity: str  # for the signature


def read_vectors(
    path: str, words: Collection[str], analysis: Analysis, leading: int = 0
) -> WordVectors:
    """The vectors of `words`, which are tokens of that analysis. Only those are kept in memory.

    Of spellings that make the same token, such as "Haus" and "haus", the first one counts, since
    these files go by frequency.
    """
    normalize = tokenizer_named(analysis.tokenizer, analysis.word_rules).normalize
    letters = str.maketrans(dict(analysis.letters))
    wanted = {word: row for row, word in enumerate(words)}
    digest = hashlib.sha256()
    lines = _lines(path, digest.update)
    first, width = _first_vector(path, lines)
    rows = np.zeros((len(words), width), dtype=np.float32)
    head = list(islice(chain([first], lines), leading or 1))
    common = [entry for number, line in head if (entry := _vector(path, number, line, width))][
        :leading
    ]
    for number, line in chain(head, lines):
        spelling = line[:_LONGEST_WORD].split(None, 1)[0]
        word = normalize(spelling.decode("utf-8", "replace"), letters)
        if word in wanted and (vector := _vector(path, number, line, width)) is not None:
            rows[wanted.pop(word)] = vector
    if len(wanted) > _MANY_UNKNOWN * len(words):
        warn(
            f"{shown(path)} has no vector for {len(wanted):,} of the {len(words):,} words;"
            " is it for their language?"
        )
    identity = f"{escaped(path)}@{digest.hexdigest()[:10]}"
    return WordVectors(rows, np.array(common, dtype=np.float32).reshape(-1, width), identity)


def normalized(vectors: Vectors) -> Vectors:
    """Each row at length one. A row of zeros stays."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.where(lengths, lengths, 1)[:, None], dtype=np.float32)


def _lines(path: str, on_chunk: Callable[[bytes], None]) -> Iterator[NumberedLine]:
    """The lines that are not blank. They stay bytes, as most are never looked into."""
    number, rest = 0, b""
    for chunk in chain(byte_chunks(path), [b"\n"]):
        on_chunk(chunk)
        *lines, rest = (rest + chunk).split(b"\n")
        if len(rest) > limits.TEXT_BYTES:
            raise _malformed(path, number + len(lines) + 1, "a word and its vector")
        for line in lines:
            number += 1
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, line


def _first_vector(path: str, lines: Iterator[NumberedLine]) -> tuple[NumberedLine, int]:
    """It is checked even if it is not wanted, so that a file of another kind fails at once."""
    number, line = next(lines, (1, b""))
    width = len(line.split()) - 1
    if header := _HEADER.fullmatch(line):
        width = int(header[1])
        number, line = next(lines, (number + 1, b""))
    if not 2 <= width <= limits.VECTOR_SIZE or _vector(path, number, line, width) is None:
        raise _malformed(path, number, f"a word and from 2 to {limits.VECTOR_SIZE:,} numbers")
    return (number, line), width


def _vector(path: str, number: int, line: bytes, width: int) -> list[float] | None:
    """None for a phrase: GloVe has a few entries such as "at name@domain.com"."""
    fields = line.split()[1:]
    try:
        vector = list(map(float, fields[-width:]))
    except ValueError:
        vector = []
    if len(vector) == width and all(abs(value) < _LARGEST for value in vector):
        if len(fields) == width:
            return vector
        if not all(map(_NUMBER.fullmatch, fields[:-width])):
            return None
    raise _malformed(path, number, f"a word and {width:,} numbers")


def _malformed(path: str, number: int, expected: str) -> RougekitError:
    return RougekitError(
        f"{shown(path)}, line {number}: this is not {expected}; give a UTF-8 text file such as"
        " fastText's .vec (not its .bin), with spaces between the numbers and a decimal point"
    )
