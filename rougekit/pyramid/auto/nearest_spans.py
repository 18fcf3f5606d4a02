"""How near in meaning a summary's sentences come to each unit, by sentence embeddings."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rougekit.resampling import Floats

_WORDS_IN_SPAN = 8  # about the length of a unit
# The part of the units' mean vector that is taken from each, to leave what sets it apart.
_SHARED_TOPIC = 0.8


def spans(sentence: str) -> list[str]:
    """The sentence and overlapping parts of it, as the rest of a long one would drown a unit."""
    words, step = sentence.split(), _WORDS_IN_SPAN // 2
    starts = range(0, len(words) - step, step)
    return [sentence, *(" ".join(words[start : start + _WORDS_IN_SPAN]) for start in starts)]


def nearness(
    units: Sequence[str],
    summaries: Sequence[Sequence[str]],
    vectors: Mapping[str, NDArray[np.float32]],
) -> tuple[Floats, NDArray[np.intp]]:
    """[summary, unit]: the nearest span, where the unit's own words give 1, and its sentence."""
    support = np.zeros((len(summaries), len(units)))
    best = np.full(support.shape, -1, dtype=np.intp)
    if units:
        plain = np.array([vectors[unit] for unit in units], dtype=float)
        distinct = plain - _SHARED_TOPIC * plain.mean(axis=0)
        distinct /= (distinct * plain).sum(axis=1, keepdims=True)
        for row, sentences in enumerate(summaries):
            for at, sentence in enumerate(sentences):
                parts = np.array([vectors[span] for span in spans(sentence)])
                near = (parts @ distinct.T).max(axis=0)
                best[row, near.round(9) > support[row].round(9)] = at  # so that ties are ties
                support[row] = np.maximum(support[row], near)
    return support, best
