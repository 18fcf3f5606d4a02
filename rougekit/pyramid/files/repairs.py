"""Makes well-formed UTF-8 of the files that DUCView really writes."""

import codecs
import re

from rougekit.by_file import ByFile, value_for
from rougekit.errors import RougekitError, warn
from rougekit.files import FilePath, decoded, shown

_DECLARATION = re.compile(rb"<\?xml\s[^<>]*>")
_OTHER_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_CONTROLS = bytes(set(range(1, 32)) - set(b"\t\n\r"))
_CONTROLS_TO_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_WINDOWS_1252 = "rougekit-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_1252, _as_windows_1252)


def repaired(data: bytes, path: FilePath, encodings: ByFile) -> tuple[bytes, list[str]]:
    """The file's last document, with no XML declaration, and what had to be mended."""
    repairs, encoding = [], value_for(encodings, path)
    if encoding is None and (declared := _OTHER_ENCODING.match(data)):
        encoding = declared[1].decode()
        try:
            codecs.lookup(encoding)
        except LookupError:
            raise RougekitError(
                f"{shown(path)}, line 1: there is no encoding {encoding!r}; give --encoding"
            ) from None
    if encoding or b"\0" in data:
        text = "".join(decoded([data], path, encoding)).encode("utf-8", "replace")
    else:  # DUCView writes in the platform's encoding and declares none, so real files mix two
        data = data.removeprefix(codecs.BOM_UTF8)
        text = data if data.isascii() else data.decode("utf-8", _WINDOWS_1252).encode()
        if text != data:
            repairs.append("bytes that are not UTF-8, read as Windows-1252")
    legal = text.translate(_CONTROLS_TO_SPACES)
    if legal != text:
        repairs.append("control characters, read as spaces")
    starts = [declaration.end() for declaration in _DECLARATION.finditer(legal)] or [0]
    if len(starts) > 1:  # DUCView 1.5 appends to a file that is saved again
        repairs.append(f"{len(starts)} documents, of which the last is read")
        warn(f"{shown(path)} holds {repairs[-1]}")
    skipped_lines = b"\n" * legal.count(b"\n", 0, starts[-1])  # so that line numbers stay true
    return skipped_lines + legal[starts[-1] :], repairs
