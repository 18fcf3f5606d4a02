"""A caller's function as the tokenizer."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, SupportsIndex

from rougekit.errors import RougekitError
from rougekit.packed import ABSENT, END

Tokenize = Callable[[str], Any]
_SPELLINGS = ("form", "surface", "text")  # where the tokens of Kiwi, fugashi and spaCy have theirs


class OwnTokenizer:
    """Holds the function so that an Analysis can be hashed, whatever the function is."""

    def __init__(self, function: Tokenize) -> None:
        self._function = function

    @property
    def name(self) -> str:
        named = self._function if hasattr(self._function, "__qualname__") else type(self._function)
        return ".".join(filter(None, [getattr(named, "__module__", None), named.__qualname__]))

    def spaced(self, packed: bytes) -> bytes:
        """Each sentence as its tokens, with spaces between them."""
        return END.join(
            text if text == ABSENT else b"\n".join(map(self._spaced_line, text.split(b"\n")))
            for text in packed.split(END)
        )

    def _spaced_line(self, line: bytes) -> bytes:
        sentence = line.decode("utf-8", "replace").strip()
        tokens = self._function(sentence) if sentence else []
        if isinstance(tokens, str):  # as from MeCab's -Owakati
            tokens = tokens.split()
        if isinstance(tokens, Mapping | Set | bytes) or not isinstance(tokens, Iterable):
            raise RougekitError(
                f"the tokenizer {self.name} gave a {type(tokens).__name__}; it must give the"
                " tokens of a string, in order"
            )
        # A token stays one even if it holds a space, as Vietnamese words do.
        spellings = ("_".join(self._spelling(token).split()) for token in tokens)
        return " ".join(spellings).encode("utf-8", "replace")

    def _spelling(self, token: object) -> str:
        if isinstance(token, str):
            return token
        if isinstance(token, SupportsIndex) and not getattr(token, "ndim", 0):
            return str(token.__index__())
        for name in _SPELLINGS:
            spelling = getattr(token, name, None)
            spelling = spelling() if callable(spelling) else spelling
            if isinstance(spelling, str):
                return spelling
        raise RougekitError(
            f"the tokenizer {self.name} gave a token of type {type(token).__name__}; make each a"
            " string or a whole number"
        )
