"""Looks for what is rare in packed texts, so as to spare ordinary text the slower steps."""

import cython

if cython.compiled:
    from cython.cimports.libc.string import memchr, memcpy


def has_any(data: bytes, wanted: bytes) -> bool:
    """Whether `data` has one of these bytes."""
    byte: cython.uchar
    for byte in wanted:  # noqa: SIM110 (a generator would not be compiled to a plain loop)
        if find(data, byte, 0) >= 0:
            return True
    return False


def has_tags(data: bytes) -> bool:
    """Whether a '<' begins a tag that is no sentence marker, or a '[' has three capitals next."""
    last: cython.Py_ssize_t = len(data) - 4  # the shortest tag, and the end of its text
    at: cython.Py_ssize_t = find(data, 60, 0)
    while 0 <= at <= last:
        following: cython.uchar = data[at + 1]  # a letter, / or a bar, which may be a wide one
        may_be_tag: cython.bint = 65 <= following <= 124 or following in (47, 0xEF)
        if may_be_tag and not marker_width(data, at):
            return True
        at = find(data, 60, at + 1)
    at = find(data, 91, 0)
    while 0 <= at < last:
        at += 1 + (data[at + 1] == 47)
        if 65 <= data[at] <= 90 and 65 <= data[at + 1] <= 90 and 65 <= data[at + 2] <= 90:
            return True
        at = find(data, 91, at)
    return False


def texts_with_tags(texts: list[object]) -> list[str]:
    """Encodes only those that have a bracket."""
    found: list[str] = []
    for entry in texts:
        text: str = entry if type(entry) is str else str(entry or "")  # or a subclass, or None
        has_bracket: cython.bint = "<" in text or "[" in text
        if has_bracket and has_tags(text.encode("utf-8", "replace") + b"\xff"):
            found.append(text)
    return found


def without_markers(data: bytes) -> tuple[bytes, bytes]:
    """Put line feeds for <t>, </t>, <n> and <q>. Also say which texts had any."""
    if not data.endswith(b"\xff"):
        raise ValueError("packed texts must end in 0xFF")
    out: bytearray = bytearray(len(data))
    marked: bytearray = bytearray()
    copied: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = 0
    text_end: cython.Py_ssize_t = -1
    at: cython.Py_ssize_t = find(data, 60, 0)
    while at >= 0:
        width: cython.int = marker_width(data, at)
        if width:
            while text_end < at:
                text_end = find(data, 0xFF, text_end + 1)
                marked.append(0)
            marked[len(marked) - 1] = 1
            size = copy(data, copied, at, out, size)
            out[size] = 10
            size += 1
            copied = at + width
        at = find(data, 60, at + 1)
    size = copy(data, copied, len(data), out, size)
    while (text_end := find(data, 0xFF, text_end + 1)) >= 0:
        marked.append(0)
    del out[size:]
    return bytes(out), bytes(marked)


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
def marker_width(data: bytes, at: cython.Py_ssize_t) -> cython.int:
    """The length of the sentence marker that this '<' begins, or 0."""
    if at + 3 >= len(data):
        return 0
    letter: cython.uchar = data[at + 1]
    if data[at + 2] == 62 and (letter == 116 or letter == 110 or letter == 113):
        return 3
    return 4 if letter == 47 and data[at + 2] == 116 and data[at + 3] == 62 else 0


@cython.cfunc
@cython.inline
def copy(
    data: bytes,
    start: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
    out: bytearray,
    size: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Add `data[start:stop]` to the `size` bytes of `out`, and give its new size."""
    if cython.compiled:
        source: cython.p_const_char = data
        target: cython.p_char = out
        memcpy(target + size, source + start, stop - start)
    else:
        out[size : size + stop - start] = data[start:stop]
    return size + stop - start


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
