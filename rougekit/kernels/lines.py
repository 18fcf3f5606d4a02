"""Cuts packed texts into their lines."""

import cython

if cython.compiled:
    from cython.cimports.libc.string import memchr

    Bytes = cython.typedef(cython.uchar[::1])
    Data = cython.typedef(cython.const[cython.uchar][::1])
else:
    from rougekit.kernels import Bytes, Data


def trimmed_lines(columns: list[bytes], keeps_blank: cython.bint) -> tuple[list[bytes], list[int]]:
    """The lines of each column's first text, then of each one's second, and so on.

    With them comes the number of each text's first line, and last the number of all. An absent text
    has no line, and an empty one has one.
    """
    lines: list[bytes] = []
    firsts: list[int] = [0]
    starts: list[int] = [0] * len(columns)
    column: cython.Py_ssize_t
    while starts[0] < len(columns[0]):
        for column in range(len(columns)):
            starts[column] = add_text(columns[column], starts[column], keeps_blank, lines)
            firsts.append(len(lines))
    return lines, firsts


def only_kept(packed: Data, is_kept: Data) -> bytes:
    """Like `bytes.translate` with bytes to delete, but without the GIL or a branch."""
    store = bytearray(len(packed))
    out: Bytes = store
    size: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    with cython.nogil:
        for at in range(len(packed)):
            byte: cython.uchar = packed[at]
            out[size] = byte
            size += is_kept[byte]
    return bytes(memoryview(store)[:size])


@cython.cfunc
def add_text(
    packed: bytes, start: cython.Py_ssize_t, keeps_blank: cython.bint, lines: list[bytes]
) -> cython.Py_ssize_t:
    """Add the lines of the text at `start`, and give the start of the next."""
    text_end: cython.Py_ssize_t = next_of(packed, 0xFF, start, len(packed))
    if packed[start] == 0xFE:
        return text_end + 1
    before: cython.Py_ssize_t = len(lines)
    while start <= text_end:
        end: cython.Py_ssize_t = next_of(packed, 10, start, text_end)
        line: bytes = trimmed(packed, start, end)
        if line or keeps_blank or (end == text_end and len(lines) == before):
            lines.append(line)
        start = end + 1
    return start


@cython.cfunc
def trimmed(packed: bytes, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> bytes:
    while start < end and packed[start] <= 32:
        start += 1
    while start < end and packed[end - 1] <= 32:
        end -= 1
    line: bytes = packed[start:end]
    if line and (packed[start] >= 0x80 or packed[end - 1] >= 0x80):  # perhaps a wide space
        return line.decode("utf-8", "ignore").strip().encode()
    return line


@cython.cfunc
@cython.inline
def next_of(
    packed: bytes, byte: cython.uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Its position, or else `end`."""
    if cython.compiled:
        first: cython.p_const_char = packed
        found: cython.p_const_char = cython.cast(
            cython.p_const_char, memchr(first + start, byte, end - start)
        )
        return found - first if found else end
    else:  # noqa: RET505 (Cython drops this branch only if it is one)
        at = packed.find(byte, start, end)
        return end if at < 0 else at
