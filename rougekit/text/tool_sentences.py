"""Sentences as the packages `rouge` and `rouge-chinese` find them, and so their words too."""

import re
from collections.abc import Callable

from rougekit.packed import pack, unpack

BLANK = "␣"  # both count a sentence of only spaces as a word
NUL = "␀"  # to them it is a letter, and to the scanner a space

# Each ending with the characters before which it ends nothing, in the order that they are tried
_CHINESE_ENDINGS = {"[。！？?]": "”’", r"\.{6}": "”’", "……": "”’", "[。！？?][”’]": "，。！？?"}


def _at_chinese_stops(text: str) -> list[str]:
    for ending, exceptions in _CHINESE_ENDINGS.items():
        text = re.sub(f"({ending})([^{exceptions}])", "\\1\n\\2", text)
    return text.rstrip().split("\n")


_CUTTERS: dict[str, Callable[[str], list[str]]] = {
    "rouge": lambda text: text.split("."),
    "rouge-chinese": _at_chinese_stops,
}


def sentences_by(tool: str, text: str) -> list[str]:
    parts = _CUTTERS[tool](text.replace("\0", NUL))
    return [part.replace("\n", " ").strip() or BLANK for part in parts if part]


def with_breaks_by(tool: str, packed: bytes) -> bytes:
    return pack(text and "\n".join(sentences_by(tool, text)) for text in unpack(packed))
