"""Reads files. "-" is standard input, and a name in .gz is compressed."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import IO

from rougekit import limits
from rougekit.by_file import ByFile, value_for
from rougekit.by_file import FilePath as FilePath
from rougekit.errors import RougekitError

CHUNK_BYTES = 2**16  # for more, malloc would map fresh pages for each read
FIRST_READ = 2**13
READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
CAN_PREAD = hasattr(os, "pread")
ONLY_UTF8 = ("utf-8",)  # for the files that --encoding does not reach, such as word lists

paths_read: ContextVar[list[FilePath] | None] = ContextVar("paths_read", default=None)
"""The inputs of the running command, which it must not write over"""


def note_inputs(paths: Iterable[FilePath]) -> None:
    if (known := paths_read.get()) is not None:
        known.extend(paths)


class Reopenable(str):
    """The name of a file that is read more than once. A pipe is copied to a temporary file."""

    def __init__(self, path: str) -> None:
        self._location = os.path.abspath(path)
        if path == "-" or not os.path.isfile(path):
            import tempfile

            self._copy = tempfile.NamedTemporaryFile()  # noqa: SIM115
            with _opened(path) as stream:
                self._copy.writelines(_within(_chunks(stream), path, limits.FILE_BYTES))
            self._copy.flush()
            self._location = self._copy.name
        self._version = self._current_version()

    def open(self) -> IO[bytes]:
        if self._current_version() != self._version:
            raise RougekitError(f"{self} has changed since it was read; read it again")
        return open(self._location, "rb")

    def _current_version(self) -> tuple[int, int]:
        status = os.stat(self._location)
        return status.st_size, status.st_mtime_ns


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def shown(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def is_compressed(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def extension(path: FilePath) -> str:
    """In lowercase, without the dot, and looking past .gz."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1][1:]


def base_name(path: FilePath) -> str:
    """The file's name less its extension."""
    name = os.path.basename(os.path.abspath(path))
    return name if os.path.isdir(path) else without_extension(name)


def without_extension(name: str) -> str:
    return os.path.splitext(name[:-3] if is_compressed(name) else name)[0]


def unreadable(path: FilePath, error: Exception) -> RougekitError:
    cause = getattr(error, "strerror", None) or str(error)
    remedy = "check the path" if isinstance(error, FileNotFoundError) else "check the file"
    return RougekitError(f"cannot read {shown(path)}: {cause}; {remedy}")


def byte_chunks(path: FilePath, limit: int = limits.FILE_BYTES) -> Iterator[bytes]:
    with _opened(path) as stored:
        if path != "-" and os.fstat(stored.fileno()).st_size > limit:
            raise limits.too_large(shown(path), limit, "split it")
        chunks = _inflated(stored, path) if is_compressed(path) else _chunks(stored)
        yield from _within(chunks, path, limit)


@contextmanager
def _opened(path: FilePath) -> Iterator[IO[bytes]]:
    if "\0" in os.fspath(path):
        raise RougekitError(f"{path!r} cannot be a file's name; check the path")
    note_inputs([path])
    try:
        if isinstance(path, Reopenable):
            with path.open() as file:
                yield file
        elif path == "-" and sys.stdin is None:
            raise RougekitError("standard input is closed; name a file in place of -")
        else:
            with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
                yield file
    except (OSError, EOFError) as error:
        raise unreadable(path, error) from None


def _within(chunks: Iterable[bytes], path: FilePath, limit: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limit:
            raise limits.too_large(shown(path), limit, "split it")
        yield chunk


def read_bytes(path: FilePath) -> bytes:
    if path == "-" or is_compressed(path) or isinstance(path, Reopenable):
        return b"".join(byte_chunks(path, limits.WHOLE_FILE_BYTES))
    note_inputs([path])
    try:
        content = stored_bytes(path, limits.WHOLE_FILE_BYTES)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if content is None:
        raise limits.too_large(shown(path), limits.WHOLE_FILE_BYTES, "split it")
    return content


def stored_bytes(path: FilePath, limit: int) -> bytes | None:
    """None past the limit. For thousands of files, `open` would take longer than their scoring."""
    descriptor = os.open(path, READ_ONLY)
    try:
        if CAN_PREAD:
            try:  # a pipe refuses this; from anything else, a short read is the whole
                start = os.pread(descriptor, FIRST_READ, 0)
                if len(start) < FIRST_READ:
                    return start
            except OSError:
                pass
        parts, size = [], os.fstat(descriptor).st_size
        read = size if size > limit else 0
        while read <= limit and (part := os.read(descriptor, max(size - read, CHUNK_BYTES))):
            parts.append(part)
            read += len(part)
        return b"".join(parts) if read <= limit else None
    finally:
        os.close(descriptor)


def decoded(chunks: Iterable[bytes], path: FilePath, encodings: ByFile) -> Iterator[str]:
    """A file's text with its line ends as they are, and no byte order mark."""
    encoding = value_for(encodings, path) or "utf-8"
    decoder = _decoder_of(encoding)()
    line, is_first = 1, True

    def refusal(found: str, likely: str) -> RougekitError:
        remedy = "save the file as UTF-8"
        if encodings is not ONLY_UTF8:
            remedy += f", or name its encoding, as in {advice('--encoding', path, likely)}"
        return RougekitError(
            f"{shown(path)}, line {line}: {found} is not {encoding.upper()} text; {remedy}"
        )

    try:
        for chunk in chunks:
            if is_first and chunk.startswith(codecs.BOM_UTF8):  # the file names its own encoding
                encoding, decoder = "utf-8", codecs.getincrementaldecoder("utf-8")()
            text = decoder.decode(chunk)
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise refusal("a NUL character", "utf-16-le")
            yield text.removeprefix("\ufeff") if is_first else text
            line, is_first = line + text.count("\n"), False
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        likely = "utf-16" if error.object.startswith((b"\xff\xfe", b"\xfe\xff")) else "cp1252"
        raise refusal(f"byte 0x{error.object[error.start]:02X}", likely) from None
    except UnicodeError as error:
        raise refusal(str(error), "utf-16-le") from None


@cache
def _decoder_of(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # it refuses codecs such as rot13
    except (LookupError, ValueError):
        raise RougekitError(
            f"there is no text encoding {encoding!r}; try cp1252 or utf-16"
        ) from None
    return codecs.getincrementaldecoder(encoding)


def advice(option: str, path: FilePath | None, value: str) -> str:
    """An option for one file, as it is typed in a shell."""
    from shlex import quote

    return f"{option} {quote(value if path is None else f'{os.fspath(path)}={value}')}"


def read_text(path: FilePath, encodings: ByFile = ONLY_UTF8) -> str:
    """A whole file, with a line feed for each kind of line end."""
    data = read_bytes(path)
    if not encodings and data.isascii() and 0 not in data:  # a folder may have thousands of files
        text = data.decode()
    else:
        text = "".join(decoded([data], path, encodings))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_chunks(
    path: FilePath, encodings: ByFile = ONLY_UTF8, has_quoted_lines: bool = False
) -> Iterator[bytes]:
    """Runs of whole lines in UTF-8, each line ending in a line feed.

    As for `wc -l`, a stray carriage return ends no line, unless the file has no other line ends.
    Where cells may hold line feeds, the first line's end decides instead.
    """
    rest, ending = b"", b""
    for chunk in _utf8_chunks(path, encodings):
        rest += chunk
        if not ending:
            first_line, line_feed, _ = rest.partition(b"\n")
            has_return = b"\r" in first_line[:-1]
            ending = b"\r" if has_return and (has_quoted_lines or not line_feed) else line_feed
        cut = rest.rfind(ending or b"\n") + 1
        if cut:
            yield _with_line_feeds(rest[:cut], ending)
            rest = rest[cut:]
        if len(rest) > limits.TEXT_BYTES:
            raise limits.too_large(
                f"a line of {shown(path)}", limits.TEXT_BYTES, "check its format"
            )
    if rest:
        yield rest.removesuffix(b"\r") + b"\n"


def _utf8_chunks(path: FilePath, encodings: ByFile) -> Iterator[bytes]:
    """UTF-8 is decoded only to check it: encoding it again would take longer than the rest."""
    waiting: list[bytes] = []
    is_utf8 = value_for(encodings, path) in (None, "utf-8")

    def kept() -> Iterator[bytes]:
        for number, chunk in enumerate(byte_chunks(path)):
            waiting.append(chunk if number else chunk.removeprefix(codecs.BOM_UTF8))
            yield chunk

    for text in decoded(kept(), path, encodings):
        chunk = waiting.pop()
        yield chunk if is_utf8 else text.encode("utf-8", "replace")


def _with_line_feeds(lines: bytes, ending: bytes) -> bytes:
    return lines.replace(b"\r\n", b"\n").replace(ending, b"\n") if b"\r" in lines else lines


def lines_of(path: FilePath, encodings: ByFile = ONLY_UTF8) -> Iterator[str]:
    for chunk in line_chunks(path, encodings):
        yield from chunk.decode().split("\n")[:-1]


def _chunks(file: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK_BYTES), b"")


def _inflated(stored: IO[bytes], path: FilePath) -> Iterator[bytes]:
    import gzip
    import zlib

    def chunks() -> Iterator[bytes]:
        try:
            yield from _chunks(gzip.GzipFile(fileobj=stored))
        except zlib.error as error:
            raise unreadable(path, error) from None

    for count, chunk in enumerate(chunks()):
        size = count * CHUNK_BYTES
        if size > limits.ANY_EXPANSION_BYTES and size > limits.EXPANSION * stored.tell():
            raise RougekitError(
                f"{shown(path)} expands more than {limits.EXPANSION} times, which text does not;"
                " if that is right, decompress it first"
            )
        yield chunk
