"""A vector for each token of a text, and cached comparisons of two texts by those vectors."""

from __future__ import annotations

import copy
import hashlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.models.batches import Tokens
from rougekit.models.model import Model
from rougekit.resampling import Floats

if TYPE_CHECKING:
    from torch import Tensor

# Their tokenizers read a word at the start of a text as the middle of one, unless a space leads.
_NEED_LEADING_SPACE = ("roberta", "gpt2")
_LARGEST_SHORT = 32767
_QUICK_COSINES = 250_000


class Encoded(NamedTuple):
    """A text as one window or several, and the ids of all of them in a row."""

    windows: Sequence[Tokens]
    ids: NDArray[np.int64]


class Weighted(NamedTuple):
    text: Encoded
    weights: Floats  # one for each id

    def digest(self) -> bytes:
        return hashlib.sha256(self.text.ids.tobytes() + self.weights.tobytes()).digest()


VectorComparison = Callable[[Floats, Floats, Floats], Sequence[float]]
"""From the cosines [summary token, reference token] and the weights of each side to scores."""


class TokenEncoder(Model):
    """An encoder that stops after `layer` layers: all of them, unless that is set."""

    layer: int | None = None

    @property
    def depth(self) -> int:
        return int(self.config.num_hidden_layers)

    def stop_at(self, layer: int) -> None:
        limits.check_range(f"the layer of {self.source.name}", layer, 0, self.depth)
        self.layer = layer

    @property
    def frame(self) -> list[int]:
        """The ids of [CLS] and [SEP], or of what the model has in their place."""
        ids = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return [id for id in ids if id is not None]

    def spellings(self) -> list[str]:
        """The text that each id stands for; a special token stands for none."""
        each = [[id] for id in range(len(self.tokenizer))]
        return list(self.tokenizer.batch_decode(each, skip_special_tokens=True))

    def encode(self, texts: Sequence[Sequence[str]]) -> list[Encoded]:
        """Each text comes in the parts that the model is to read alone, such as sentences."""
        space = " " * (self.config.model_type in _NEED_LEADING_SPACE)
        parts = [(at, part) for at, text in enumerate(texts) for part in text]
        windows, owners = self.windows([part and space + part for _, part in parts])
        grouped: list[list[Tokens]] = [[] for _ in texts]
        for window, owner in zip(windows, owners, strict=True):
            grouped[parts[owner][0]].append(Tokens(window.ids))
        return [
            Encoded(group, np.array([id for window in group for id in window.ids], dtype=np.int64))
            for group in grouped
        ]

    def compare(
        self, measure: str, pairs: Sequence[tuple[Weighted, Weighted]], comparison: VectorComparison
    ) -> list[Floats]:
        """The scores of each summary and reference. `measure` names `comparison` in the cache.

        Vectors take kilobytes a token, so the cache holds only the references', which the next
        system will need, and otherwise the scores.
        """
        task = f"token vectors, layer {self.depth if self.layer is None else self.layer}"
        name = f"{measure} of {task}".encode()
        keys = [hashlib.sha256(name + a.digest() + b.digest()).digest() for a, b in pairs]
        distinct = dict(zip(keys, pairs, strict=True))
        results = self._cache.read(distinct)
        if pending := {key: pair for key, pair in distinct.items() if key not in results}:
            summaries, references = zip(*pending.values(), strict=True)
            computed = {
                key: _compared(comparison, _unit(rows), _unit(columns), a.weights, b.weights)
                for (key, (a, b)), columns, rows in zip(
                    pending.items(),
                    self._vectors(task, references, store=True),
                    self._vectors(task, summaries, store=False),
                    strict=True,
                )
            }
            self._cache.write(computed)
            results |= computed
        return [results[key] for key in keys]

    def _vectors(
        self, task: str, texts: Sequence[Weighted], store: bool
    ) -> list[list[NDArray[np.int16]]]:
        windows = [window for own in texts for window in own.text.windows]
        outputs = iter(self.run(task, windows, _directions, store=store))
        return [[next(outputs) for _ in own.text.windows] for own in texts]

    def _load(self, loader: str, **options: Any) -> Any:
        if loader == self.head and self.layer is not None:
            options["config"] = copy.deepcopy(self.config)
            options["config"].num_hidden_layers = self.layer
        return super()._load(loader, **options)


def _compared(
    comparison: VectorComparison, rows: Floats, columns: Floats, *weights: Floats
) -> Floats:
    """Long texts take seconds inside a library, so another thread waits there while this one
    heeds Ctrl-C."""
    outcome: Future[Floats] = Future()

    def compare() -> None:
        try:
            outcome.set_result(np.array(comparison(rows @ columns.T, *weights)))
        except Exception as error:
            outcome.set_exception(error)

    if len(rows) * len(columns) > _QUICK_COSINES:
        threading.Thread(target=compare, daemon=True).start()
        while not outcome.done():  # one long wait would miss a signal that came just before it
            wait([outcome], timeout=0.05)
    else:
        compare()
    return outcome.result()


def _directions(network: Any, batch: dict[str, Tensor]) -> list[Tensor]:
    """In 16 bits, which halves the cache and moves a cosine by about a hundred-thousandth."""
    encoder = network.get_encoder() if network.config.is_encoder_decoder else network
    states: Tensor = encoder(**batch).last_hidden_state.float()
    states *= _LARGEST_SHORT / states.abs().amax(dim=-1, keepdim=True)
    lengths = batch["attention_mask"].sum(dim=1).tolist()
    return [row[:length] for row, length in zip(states.round().short(), lengths, strict=True)]


def _unit(windows: Sequence[NDArray[np.int16]]) -> Floats:
    vectors = np.concatenate(windows, dtype=np.float64)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors
