"""Quick looks at packed texts, which spare ordinary text the slower steps."""

import cython

if cython.compiled:
    from cython.cimports.libc.string import memchr


def has_any(data: bytes, wanted: bytes) -> bool:
    """Whether `data` has one of these bytes."""
    byte: cython.uchar
    for byte in wanted:  # noqa: SIM110 (a generator would not be compiled to a plain loop)
        if find(data, byte, 0) >= 0:
            return True
    return False


def has_tags(data: bytes) -> bool:
    """Whether there is a '<' that begins no sentence marker, or a '[' before three capitals."""
    last: cython.Py_ssize_t = len(data) - 4  # the shortest tag, and the end of its text
    at: cython.Py_ssize_t = find(data, 60, 0)
    while 0 <= at <= last:
        letter: cython.uchar = data[at + 1]
        if letter == 47:
            if data[at + 2] != 116 or data[at + 3] != 62:
                return True
        elif data[at + 2] != 62 or (letter != 110 and letter != 113 and letter != 116):
            return True
        at = find(data, 60, at + 1)
    at = find(data, 91, 0)
    while 0 <= at < last:
        at += 1 + (data[at + 1] == 47)
        if 65 <= data[at] <= 90 and 65 <= data[at + 1] <= 90 and 65 <= data[at + 2] <= 90:
            return True
        at = find(data, 91, at)
    return False


def count_letters(data: bytes) -> tuple[int, int]:
    """How many ASCII letters there are, and how many bytes outside ASCII, less the texts' ends."""
    letters: cython.int = 0
    wide: cython.int = 0
    byte: cython.uchar
    for byte in data:
        letters += (97 <= byte | 32) & (byte | 32 <= 122)  # noqa: SIM300
        wide += (byte >= 0x80) & (byte < 0xFE)
    return letters, wide


@cython.cfunc
@cython.inline
def find(data: bytes, byte: cython.uchar, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    if cython.compiled:
        start: cython.p_const_char = data
        found: cython.p_const_char = cython.cast(
            cython.p_const_char, memchr(start + at, byte, len(data) - at)
        )
        return found - start if found else -1
    else:  # noqa: RET505 (Cython drops this branch only if it is one)
        return data.find(byte, at)
