"""Token sequences, and their grouping into batches with little padding."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

Key = TypeVar("Key")

# A tokenizer cannot be interrupted, and takes a hundred times the memory of its text.
_CHARACTERS_AT_ONCE = 200_000


class Tokens(NamedTuple):
    """One input of a network, special tokens included. `types` are its segment ids, if any."""

    ids: Sequence[int]
    types: Sequence[int] = ()

    def digest(self, task: str) -> bytes:
        """A cache key. It hashes ids, not text, as tokenizers change between library versions."""
        numbers = np.array([len(self.ids), *self.ids, *self.types], dtype="<i4")
        return hashlib.sha256(task.encode() + b"\0" + numbers.tobytes()).digest()


def length_sorted_batches(inputs: Mapping[Key, Tokens], budget: int) -> Iterator[list[Key]]:
    """Batches of at most `budget` tokens once padded (or of one input).

    The longest come first, so that a lack of memory shows at once.
    """
    order = sorted(inputs, key=lambda key: -len(inputs[key].ids))
    start = 0
    while start < len(order):
        size = max(1, budget // len(inputs[order[start]].ids))
        yield order[start : start + size]
        start += size


def in_portions(
    keys: Iterable[Key], characters: Callable[[Key], int], most: int = _CHARACTERS_AT_ONCE
) -> Iterator[list[Key]]:
    """About `most` characters at a time: by default, as many as a tokenizer should be given."""
    portion, size = [], 0
    for key in keys:
        portion.append(key)
        size += characters(key) + 1
        if size >= most:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion
