"""Basic Elements. Each element becomes one token, so ROUGE-1 scores them."""

import re
from collections.abc import Callable

from rougekit.errors import RougekitError
from rougekit.io.rouge_config import BOM

NIL = b"nil"
# How many of head, modifier and relation make an element, and which triples count
MODES: dict[str, tuple[int, Callable[[bytes, bytes], bool]]] = {
    "H": (1, lambda modifier, _: modifier == NIL),
    "HM": (2, lambda modifier, _: modifier != NIL),
    "HMR": (3, lambda _, relation: relation != NIL),
    "HM1": (2, lambda *_: True),
    "HMR1": (3, lambda modifier, _: modifier != NIL),
    "HMR2": (3, lambda *_: True),
}


class Elements:
    def __init__(self, mode: str, stem: Callable[[bytes], bytes] | None) -> None:
        self._width, self._counts = MODES[mode]
        self._stem = stem
        self._numbers: dict[tuple[bytes, ...], int] = {}

    def as_tokens(self, data: bytes, path: str) -> bytes:
        """A number for each element that counts, on a line for each triple."""
        lines = []
        for number, line in enumerate(data.lower().split(b"\n"), 1):
            if not line.removeprefix(BOM).strip():
                continue
            fields = line.split(b"|")
            if len(fields) != 3 or not all(fields):
                raise RougekitError(
                    f"{path}, line {number}: {line[:60].decode(errors='replace')!r} is no Basic"
                    " Element; write HEAD|MODIFIER|RELATION"
                )
            head, modifier, relation = self._stemmed(fields[0]), self._stemmed(fields[1]), fields[2]
            element = (head, modifier, relation)[: self._width]
            token = b"%d" % self._numbers.setdefault(element, len(self._numbers))
            lines.append(token if self._counts(modifier, relation) else b" ")
        return b"\n".join(lines)

    def _stemmed(self, field: bytes) -> bytes:
        if self._stem is None or len(field) <= 3:
            return field
        return b" ".join(
            self._stem(word) if re.search(b"[a-z0-9]", word) else word for word in field.split()
        )
