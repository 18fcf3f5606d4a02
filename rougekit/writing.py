"""Writes files all or nothing, and never over an input or over a person's own work."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from rougekit.errors import RougekitError
from rougekit.files import FilePath, byte_chunks, is_compressed, note_inputs, paths_read

SEAL = b"<!-- as rougekit wrote it: %s -->\n"

Chunks = Iterable[str | bytes]


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Inside, a file that has been read or written is not written over."""
    paths: list[FilePath] = []
    token = paths_read.set(paths)
    try:
        yield
    finally:
        paths_read.reset(token)
        note_inputs(paths)


def write_text(path: FilePath | None, chunks: Chunks) -> None:
    """Write UTF-8 to a file, all or nothing, or to standard output."""
    if path is not None and path != "-":
        write_together([(path, chunks)])
    elif sys.stdout is None:
        raise RougekitError("standard output is closed; name a file with --output")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(_encoded(chunks))
        sys.stdout.buffer.flush()


def write_together(files: Iterable[tuple[FilePath, Chunks]]) -> None:
    """No file takes its place until all are complete."""
    files = list(files)
    check_outputs(path for path, _ in files)
    with ExitStack() as stack:
        for path, chunks in files:
            with stack.enter_context(replacing(path)) as file:
                if is_compressed(path):
                    import gzip

                    with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:
                        compressed.writelines(_encoded(chunks))
                else:
                    file.writelines(_encoded(chunks))
    note_inputs(path for path, _ in files)


def write_editable(files: Iterable[tuple[FilePath, Chunks]], force: bool) -> None:
    """For files that people also make or correct: only rougekit's untouched ones are replaced.

    XML shows by its seal that it is untouched. Other formats have no room for one, so their hashes
    are kept beside them.
    """
    contents = {os.fspath(path): b"".join(_encoded(chunks)) for path, chunks in files}
    check_outputs(contents)
    for path, content in contents.items():
        before = _stored(path)
        is_ours = before in (b"", content) or _is_sealed(before)
        if not (force or is_ours or _digest(before) in _stored(_record_of(path)).split()):
            raise RougekitError(
                f"{path} was made or edited by a person, or by another program; name another"
                " place, or add --force to replace it"
            )
    records = [
        (_record_of(path), _digest(content))
        for path, content in contents.items()
        if not (_is_sealed(content) or _is_stream(path))
    ]
    write_together((path, [content]) for path, content in contents.items())
    for record, digest in records:
        with replacing(record) as file:
            file.write(digest)


def sealed(xml: str) -> bytes:
    """With a last line that tells whether anything has changed since."""
    content = b"".join(_encoded([xml]))
    return content + SEAL % _digest(content)


def _is_sealed(content: bytes) -> bool:
    body = content[: -len(SEAL % _digest(b""))]
    return content == body + SEAL % _digest(body)


def _digest(content: bytes) -> bytes:
    from hashlib import sha256

    return sha256(content).hexdigest()[:16].encode()


def _record_of(path: str) -> str:
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name}.rougekit")


def _stored(path: str) -> bytes:
    token = paths_read.set(None)  # looking at an output does not make it an input
    try:
        return b"".join(byte_chunks(path)) if os.path.isfile(path) else b""
    finally:
        paths_read.reset(token)


def check_outputs(paths: Iterable[FilePath]) -> None:
    """Files are told apart by the disk's own numbers, so no link or other path hides one."""
    # As in `replacing`, "a/" and "gone/../a" are the file a, though the system would refuse them.
    existing = {_identity(os.path.realpath(path)): path for path in paths if not _is_stream(path)}
    existing.pop(None, None)
    for used in (paths_read.get() or ()) if existing else ():
        if output := existing.get(_identity(used)):
            raise RougekitError(
                f"{os.fspath(output)} is a file that this command already reads or writes, so it"
                " would be lost; name another output"
            )


def _identity(path: FilePath) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = os.stat(0 if path == "-" else path)
        return status.st_dev, status.st_ino
    return None


def _is_stream(path: FilePath) -> bool:
    """A device, a pipe, or a name for a file that the shell has opened."""
    if re.fullmatch(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/[0-9]+", os.path.abspath(path)):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def _encoded(chunks: Chunks) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk.encode("utf-8", "backslashreplace") if isinstance(chunk, str) else chunk


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    partial = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        if _is_stream(path):
            with open(path, "ab") as file:
                yield file
            return
        if os.path.exists(target) and not os.access(target, os.W_OK):  # a rename would not ask
            raise RougekitError(f"{os.fspath(path)} is read-only; name another output")
        os.makedirs(folder, exist_ok=True)
        with open(partial, "xb") as file:
            yield file
        if os.path.exists(target):
            os.chmod(partial, os.stat(target).st_mode)
        os.replace(partial, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RougekitError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
    finally:
        if os.path.lexists(partial):
            os.remove(partial)
