"""Sentence embeddings from an encoder, pooled as sentence-transformers pools them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rougekit.models.coverage import KNOWN_TO_MINILM, LABSE
from rougekit.models.model import Model
from rougekit.models.pooling import SentencePooling

if TYPE_CHECKING:
    from torch import Tensor

    from rougekit.models.pooling import Mode

ENGLISH_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def multilingual_embedder(language: str | None) -> str:
    return MULTILINGUAL_EMBEDDER if (language or "en") in KNOWN_TO_MINILM else LABSE


class SentenceEmbedder(Model):
    """An encoder that gives each text one vector."""

    def __init__(self, name: str, *, own_pooling: bool = True, **options: Any) -> None:
        super().__init__(name, **options)
        self.wider_model = LABSE if name == MULTILINGUAL_EMBEDDER else MULTILINGUAL_EMBEDDER
        self._own_pooling = own_pooling
        self._pooling = (
            SentencePooling.of(self.source) if own_pooling else SentencePooling.basic(self.source)
        )
        self._settings = self.source.config("sentence_bert_config.json") or {}

    @property
    def uses(self) -> list[str]:
        return [*super().uses, f"pooling@{self._pooling.name}"]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Vectors of length one, a row for each text. A long text is the mean of its windows.

        A text that the model cannot read gets zeros, or it would match every other such text.
        """
        if self._own_pooling and self._settings.get("do_lower_case"):
            texts = [text.lower() for text in texts]
        limit = min(self.token_limit, self._settings.get("max_seq_length") or self.token_limit)
        windows, owners = self.windows(texts, limit=limit)
        outputs = self.run(f"{self._pooling.name} embedding", windows, self._pooled)
        width = len(outputs[0]) if outputs else self.config.hidden_size
        vectors = np.zeros((len(texts), width), dtype=np.float32)
        for owner, window, output in zip(owners, windows, outputs, strict=True):
            vectors[owner] += len(window.ids) * output
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors[[at for at, _, _ in self.unreadable(texts)]] = 0
        return vectors

    @cached_property
    def _pooler(self) -> Mode:
        return self._pooling.pooler(self.source)

    def _pooled(self, network: Any, batch: dict[str, Tensor]) -> Tensor:
        states: Tensor = network(**batch).last_hidden_state.float()
        return self._pooler(states, batch["attention_mask"].unsqueeze(-1))
