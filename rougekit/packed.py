"""Texts packed into one run of UTF-8 bytes, which is how readers hold them and kernels take them.

Each text ends in 0xFF, and an absent one is the single byte 0xFE. UTF-8 has neither byte.
"""

import io
import threading
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import IO, Any, overload

END = b"\xff"
ABSENT = b"\xfe"
MOST_IN_MEMORY = 64 * 2**20
TEXTS_AT_ONCE = 1024
SAMPLED_TEXTS = 64

Column = Sequence[str | None]
"""One text for each example, or None where there is none."""


def pack(texts: Iterable[str | None]) -> bytes:
    parts = _encoded(texts)
    parts.append(b"")
    return END.join(parts)


def _encoded(texts: Iterable[str | None]) -> list[bytes]:
    return [ABSENT if text is None else text.encode("utf-8", "replace") for text in texts]


def unpack(packed: bytes) -> list[str | None]:
    parts = packed.split(END)[:-1]
    return [None if part == ABSENT else part.decode("utf-8", "replace") for part in parts]


def pack_range(column: Column, start: int, stop: int) -> bytes:
    return column.packed(start, stop) if isinstance(column, Texts) else pack(column[start:stop])


def rows_of(column: Column, rows: Sequence[int], lacking: str | None = None) -> Column:
    """The texts at these positions, and `lacking` for a position below 0."""
    if rows == range(len(column)):
        return column
    if not isinstance(column, Texts):
        return [column[row] if row >= 0 else lacking for row in rows]
    gap, text_at = pack([lacking]), column.packed
    return Texts(
        b"".join(
            [text_at(row, row + 1) if row >= 0 else gap for row in rows[at : at + TEXTS_AT_ONCE]]
        )
        for at in range(0, len(rows), TEXTS_AT_ONCE)
    )


def absent_rows(column: Column) -> set[int]:
    if not column.has_absent if isinstance(column, Texts) else all(column):
        return set()
    return {row for row, text in enumerate(column) if text is None}


def approximate_bytes(column: Column) -> int:
    if isinstance(column, Texts):
        return column.size
    sample = column[:: 1 + len(column) // SAMPLED_TEXTS]
    return len(pack(sample)) * len(column) // max(1, len(sample))


class Texts(Sequence[str | None]):
    """A column that stays packed, and moves to a temporary file once it is large."""

    def __init__(self, chunks: Iterable[bytes] = ()) -> None:
        self._store: IO[bytes] = io.BytesIO()
        self._starts = array("q", [0])
        self._lock = threading.Lock()
        self.has_absent = False
        for chunk in chunks:
            self.extend(chunk)

    @property
    def size(self) -> int:
        return self._starts[-1]

    def extend(self, packed: bytes) -> None:
        self._append(packed, packed.split(END)[:-1])

    def extend_with(self, encoded: list[bytes]) -> None:
        self._append(END.join([*encoded, b""]), encoded)

    def add(self, texts: Iterable[str | None]) -> None:
        self.extend_with(_encoded(texts))

    def _append(self, packed: bytes, texts: list[bytes]) -> None:
        if isinstance(self._store, io.BytesIO) and self.size + len(packed) > MOST_IN_MEMORY:
            import tempfile
            import weakref

            held, self._store = self._store, tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._store.close)
            self._store.write(held.getbuffer())
        self._store.seek(self.size)
        self._store.write(packed)
        self.has_absent |= ABSENT in packed
        sizes = [len(text) + 1 for text in texts]
        self._starts.extend(islice(accumulate(sizes, initial=self.size), 1, None))

    def packed(self, start: int, stop: int) -> bytes:
        with self._lock:
            self._store.seek(self._starts[start])
            return self._store.read(self._starts[stop] - self._starts[start])

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, len(self), TEXTS_AT_ONCE):
            yield self.packed(start, min(len(self), start + TEXTS_AT_ONCE))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[str | None]:
        for chunk in self.chunks():
            yield from unpack(chunk)

    @overload
    def __getitem__(self, index: int) -> str | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[str | None]: ...
    def __getitem__(self, index: int | slice) -> str | list[str | None] | None:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return unpack(self.packed(chosen, chosen + 1))[0]
        return [self[position] for position in chosen]

    def __reduce__(self) -> tuple[Any, ...]:
        return Texts, (list(self.chunks()),)
