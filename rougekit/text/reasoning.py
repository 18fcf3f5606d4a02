"""Takes a model's reasoning blocks and control tokens out of its output."""

import re
from functools import cache
from typing import NamedTuple

from rougekit.kernels.peek import has_tags
from rougekit.packed import END

_BLOCK_NAME = "(?:seed:)?(?:think|thinking|thought|reasoning)"
_OPENING = rf"""
    <{_BLOCK_NAME}> | \[THINK\] | <\|(?:begin_of_thought|START_THINKING)\|>
    | <\|channel\|>analysis | <\|channel>thought
"""
_CLOSING = rf"""
    </{_BLOCK_NAME}> | \[/THINK\] | <\|(?:end_of_thought|END_THINKING)\|>
    | <\|channel\|>final | <channel\|>
"""
_ROLE = "(?:assistant|model|user|system)"
# <unk> and <mask> are not here: each stands for a word.
_CONTROL = rf"""
    (?:<\|im_start\|>|<start_of_turn>){_ROLE}(?=\s|<|\Z)
    | <\|start\|>{_ROLE}(?=<) | <\|start_header_id\|>{_ROLE}<\|end_header_id\|>
    | <\|[\w:./-]{{1,40}}\|> | <｜[^\s<>]{{1,60}}｜>
    | </?(?:s|answer)> | <(?:pad|bos|eos|sos|sep|cls|(?:start|end)_of_turn|extra_id_[0-9]{{1,3}})>
    | <(?:PAD|BOS|EOS|SOS)> | \[(?:PAD|CLS|SEP|BOS|EOS|/?INST)\]
"""


class Dropped(NamedTuple):
    blocks: int = 0
    unclosed: int = 0  # of those
    tokens: int = 0

    def plus(self, other: "Dropped") -> "Dropped":
        return Dropped(*map(sum, zip(self, other, strict=True)))

    def note(self) -> str:
        counts = {"reasoning block": self.blocks, "control token": self.tokens}
        listed = " and ".join(
            f"{count:,} {noun}{'' if count == 1 else 's'}"
            for noun, count in counts.items()
            if count
        )
        note = f"left out {listed}"
        if self.unclosed:
            note += f"; {self.unclosed:,} of the blocks never closed, and so ran to the text's end"
        return note + "; --keep-reasoning scores the texts as they are"


NOTHING = Dropped()


def without_reasoning(packed: bytes) -> tuple[bytes, Dropped]:
    texts, dropped = packed.split(END), NOTHING
    for index, text in enumerate(texts):
        if has_tags(text + END):
            texts[index], counts = _answer(text)
            dropped = dropped.plus(counts)
    return END.join(texts), dropped


def _answer(text: bytes) -> tuple[bytes, Dropped]:
    kept: list[bytes] = []
    blocks = tokens = start = 0
    is_inside = False
    for tag in _tags().finditer(text):
        if tag.lastgroup == "closing":
            if not is_inside and not blocks:  # the prompt opened the block
                kept, tokens = [], 0
                blocks += 1
            elif not is_inside:
                kept.append(text[start : tag.start()])
                tokens += 1
            is_inside = False
        elif not is_inside:
            kept.append(text[start : tag.start()])
            is_inside = tag.lastgroup == "opening"
            blocks += is_inside
            tokens += not is_inside
        start = tag.end()
    if not is_inside:
        kept.append(text[start:])
    return b" ".join(kept), Dropped(blocks, int(is_inside), tokens)


@cache
def _tags() -> re.Pattern[bytes]:
    tags = f"(?P<opening>{_OPENING}) | (?P<closing>{_CLOSING}) | {_CONTROL}"
    return re.compile(rf"(?=[<\[])(?:{tags})".encode(), re.VERBOSE)
