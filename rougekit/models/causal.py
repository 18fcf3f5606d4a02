"""A left-to-right language model's probabilities of given tokens."""

from __future__ import annotations

import copy
import hashlib
import inspect
from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rougekit.errors import RougekitError
from rougekit.models.batches import Tokens
from rougekit.models.model import Model

if TYPE_CHECKING:
    from torch import Tensor


class CausalModel(Model):
    # One text's sentences differ so much in length that larger batches would be half padding.
    # On a GPU, the limit is the memory for each token's score over the whole vocabulary.
    cpu_batch_tokens, gpu_batch_tokens = 192, 2048

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, "AutoModelForCausalLM", **options)

    @cached_property
    def _start(self) -> int:
        for id in (self.tokenizer.bos_token_id, self.tokenizer.eos_token_id):
            if id is not None:
                return int(id)
        raise self._unfit()

    def log_probabilities(
        self, prompt: Sequence[int], texts: Sequence[Sequence[int]]
    ) -> list[NDArray[np.float32]]:
        """Of each token but the first of each text, which alone follows a start token and `prompt`.

        The prompt is read once for all of them. A text needs two tokens.
        """
        opening = [self._start, *prompt]
        task = f"language model: following {hashlib.sha256(repr(opening).encode()).hexdigest()}"
        memory = cache(partial(self._memory_of, opening))
        inputs = [Tokens(text) for text in texts]
        return self.run(task, inputs, lambda network, batch: _following(network, memory(), **batch))

    def _memory_of(self, opening: list[int]) -> Any:
        """Each layer's keys and values."""
        import torch

        ids = torch.tensor([opening], device=self.device)
        memory = self.network.base_model(ids, use_cache=True).get(_memory_name(self.network))
        if memory is None:  # as with RoBERTa, which would see the tokens that it is to predict
            raise self._unfit()
        return memory

    def _unfit(self) -> RougekitError:
        return RougekitError(
            f"{self.source.name} is not a transformer that reads from left to right; choose one"
            " such as openai-community/gpt2"
        )


def _following(
    network: Any, memory: Any, input_ids: Tensor, attention_mask: Tensor
) -> Sequence[Tensor]:
    is_followed = attention_mask[:, 1:].bool()
    earlier = {_memory_name(network): _repeated(memory, len(input_ids))}
    # The head costs as much as five of GPT-2's layers, so it sees no padding. The other layers
    # need no mask, since padding comes last.
    head = network.get_output_embeddings()
    with head.register_forward_pre_hook(lambda _, states: states[0][is_followed][None]):
        output = network(input_ids[:, :-1], **earlier)
    of_all = output.logits[0].float().log_softmax(dim=-1)
    found = of_all.gather(1, input_ids[:, 1:][is_followed][:, None])[:, 0]
    rows: Sequence[Tensor] = found.split(is_followed.sum(dim=1).tolist())
    return rows


def _memory_name(network: Any) -> str:
    """transformers 5 renamed it, and a network ignores a keyword that it does not know."""
    is_renamed = "cache" in inspect.signature(network.forward).parameters
    return "cache" if is_renamed else "past_key_values"


def _repeated(memory: Any, rows: int) -> Any:
    """A model adds to the memory that it is given, unless that is tuples, as in transformers 4."""
    if isinstance(memory, tuple):
        return tuple(tuple(part.expand(rows, -1, -1, -1) for part in layer) for layer in memory)
    memory = copy.deepcopy(memory)
    memory.batch_repeat_interleave(rows)
    return memory
