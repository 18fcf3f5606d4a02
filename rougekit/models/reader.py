"""Extractive question answering: which words of a text answer a question, if any do?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rougekit.errors import RougekitError
from rougekit.models.batches import Tokens, in_portions
from rougekit.models.model import Model

if TYPE_CHECKING:
    from torch import Tensor

_LONGEST_ANSWER = 30  # tokens


class ReaderModel(Model):
    """A model trained on SQuAD 2 or its like, which points at its first token for "no answer"."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, "AutoModelForQuestionAnswering", **options)
        if not self.tokenizer.is_fast:
            raise RougekitError(
                f"the tokenizer of {name} cannot tell where a token stands in a text; choose a"
                " model that has a tokenizer.json"
            )

    def answers(self, pairs: Sequence[tuple[str, str]]) -> list[str]:
        """For each question and text the likeliest span, or "" if no answer is at least as likely.

        A long text is read in overlapping windows, and the surest one counts. A question that
        would fill half of a window gets no answer.
        """
        found = dict.fromkeys(pairs, "")
        questions = {question for question, _ in found}
        too_long = {text for text in questions if len(self.ids(text)) > self.token_limit // 2}
        to_read = [
            (question, text) for question, text in found if text and question not in too_long
        ]
        for portion in in_portions(to_read, lambda pair: sum(map(len, pair))):
            margins = dict.fromkeys(portion, 0.0)
            for pair, margin, answer in self._best_in_each_window(portion):
                if margin > margins[pair]:
                    margins[pair], found[pair] = margin, answer
        return [found[pair] for pair in pairs]

    def _best_in_each_window(
        self, pairs: list[tuple[str, str]]
    ) -> Iterator[tuple[tuple[str, str], float, str]]:
        encoded = self.tokenizer(
            [question for question, _ in pairs],
            [text for _, text in pairs],
            truncation="only_second",
            max_length=self.token_limit,
            stride=self.token_limit // 8,
            return_overflowing_tokens=True,
            return_attention_mask=False,
        )
        ids = encoded["input_ids"]
        windows = list(map(Tokens, ids, encoded.get("token_type_ids") or [()] * len(ids)))
        outputs = self.run("answers", windows, _starts_and_ends)
        owners = encoded["overflow_to_sample_mapping"]
        for window, logits, owner in zip(encoded.encodings, outputs, owners, strict=True):
            places = [at for at, part in enumerate(window.sequence_ids) if part == 1]
            if places:
                first, last, score = _best_span(logits[places])
                start, end = window.offsets[places[first]][0], window.offsets[places[last]][1]
                yield pairs[owner], score - logits[0].sum(), pairs[owner][1][start:end].strip()


def _starts_and_ends(network: Any, batch: dict[str, Tensor]) -> list[Tensor]:
    import torch

    output = network(**batch)
    logits = torch.stack([output.start_logits, output.end_logits], dim=-1)
    lengths = batch["attention_mask"].sum(dim=1).tolist()
    return [row[:length] for row, length in zip(logits, lengths, strict=True)]


def _best_span(logits: NDArray[np.float32]) -> tuple[int, int, float]:
    scores = logits[:, :1] + logits[:, 1]
    is_span = np.triu(np.tri(len(logits), k=_LONGEST_ANSWER - 1, dtype=bool))
    first, last = divmod(int(np.where(is_span, scores, -np.inf).argmax()), len(logits))
    return first, last, float(scores[first, last])
