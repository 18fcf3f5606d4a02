"""Finds the sentence breaks of packed texts that need no knowledge of the language."""

from collections.abc import Callable

import cython

if cython.compiled:
    Data = cython.typedef(cython.const[cython.uchar][::1])
else:
    from rougekit.kernels import Data

LONG_WORD = cython.declare(cython.int, 5)  # so many small letters are hardly ever an abbreviation
# Ends, the stops . ! ?, and the first bytes of wide stops and of the scripts from Greek to Khmer,
# which have stops of their own
NOTABLE = cython.declare(
    bytes,
    bytes(
        byte in (0xFF, 10, 46, 33, 63, 0xE3, 0xEF) or 0xCD <= byte <= 0xE1 for byte in range(256)
    ),
)


def split_sentences(packed: bytes, skipped: bytes, split: Callable[[bytes], bytes]) -> bytes:
    """Put a line feed at each certain break, and have `split` see to the stretches in doubt.

    `skipped` says for each text, as far as it goes, whether to leave it as it is.
    """
    data: Data = packed
    size: cython.Py_ssize_t = len(data)
    parts: list[bytes] = []
    copied: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t = 0
    text: cython.Py_ssize_t = 0
    while start < size:
        if text < len(skipped) and skipped[text]:
            start = packed.index(0xFF, start) + 1
            text += 1
            continue
        end: cython.Py_ssize_t
        doubtful: cython.bint
        end, doubtful = stretch(data, start)
        if doubtful:
            parts += [packed[copied:start], split(packed[start:end])]
            copied = end
        if data[end] == 0xFF or data[end] == 10:
            text += data[end] == 0xFF
            end += 1
        else:
            parts += [packed[copied:end], b"\n"]
            copied = end
        start = end
    return b"".join([*parts, packed[copied:]])


@cython.cfunc
def stretch(data: Data, at: cython.Py_ssize_t) -> tuple[cython.Py_ssize_t, cython.bint]:
    """Where the next certain break is, and whether there may be another before it."""
    start: cython.Py_ssize_t = at
    doubtful: cython.bint = False
    while True:
        while not NOTABLE[data[at]]:
            at += 1
        byte: cython.uchar = data[at]
        if byte == 0xFF or byte == 10:
            return at, doubtful
        if is_wide_stop(triple(data, at)):
            while is_wide_stop(triple(data, at)) or is_closer(triple(data, at)):
                at += 3
            return at, doubtful
        at += 1
        following: cython.uchar = data[at]
        if byte >= 0x80:
            doubtful |= byte <= 0xE1
        elif 0xE4 <= following <= 0xE9 or ends_plainly(data, start, at - 1):  # 0xE4: Han
            return at, doubtful
        else:
            doubtful |= not (48 <= following <= 57 or following == 0xFF or following == 10)


@cython.cfunc
@cython.exceptval(check=False)
def ends_plainly(data: Data, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> cython.bint:
    """Whether a stop stands alone between words, or between a long word and a capital."""
    if stop - start < LONG_WORD or data[stop + 1] != 32:
        return False
    if data[stop - 1] == 32:
        return 97 <= data[stop + 2] | 32 <= 122 and 97 <= data[stop - 2] <= 122
    at: cython.Py_ssize_t
    for at in range(stop - LONG_WORD, stop):
        if not 97 <= data[at] <= 122:
            return False
    return 65 <= data[stop + 2] <= 90


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def triple(data: Data, at: cython.Py_ssize_t) -> cython.int:
    return data[at] << 16 | data[at + 1] << 8 | data[at + 2] if at + 2 < len(data) else 0


@cython.cfunc
@cython.exceptval(check=False)
def is_wide_stop(utf8: cython.int) -> cython.bint:
    return utf8 in (0xE38082, 0xEFBC81, 0xEFBC9F, 0xEFBDA1, 0xE19F94)  # 。！？｡ and Khmer's ។


@cython.cfunc
@cython.exceptval(check=False)
def is_closer(utf8: cython.int) -> cython.bint:
    return utf8 in (0xE2809D, 0xE28099, 0xE3808D, 0xE3808F, 0xEFBC89)  # ”’」』）
