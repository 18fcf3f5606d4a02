"""A masked language model's guesses at hidden tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rougekit.models.batches import Tokens
from rougekit.models.model import Model

if TYPE_CHECKING:
    from torch import Tensor


class MaskedModel(Model):
    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, "AutoModelForMaskedLM", **options)

    def guesses(self, inputs: Sequence[Tokens]) -> list[NDArray[np.int32]]:
        """For each input, the likeliest id at each of its mask tokens."""
        return self.run("masked tokens", inputs, self._guess)

    def _guess(self, network: Any, batch: dict[str, Tensor]) -> Sequence[Tensor]:
        masks = batch["input_ids"] == self.tokenizer.mask_token_id

        # Scoring the whole vocabulary at a position costs as much as three layers, or thirteen
        # in a multilingual model, so the head sees only the masks.
        def keep_masks(_module: Any, _inputs: Any, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[masks][None]

        with network.base_model.register_forward_hook(keep_masks):
            ids = network(**batch).logits[0].argmax(dim=-1).int()
        rows: Sequence[Tensor] = ids.split(masks.sum(dim=1).tolist())
        return rows
