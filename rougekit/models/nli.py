"""Natural language inference: does a premise entail a hypothesis?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rougekit.errors import RougekitError
from rougekit.models.batches import in_portions
from rougekit.models.model import Model

ENGLISH_NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL_NLI = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_CHARACTERS_AT_ONCE = 20_000_000
# How each label begins, once all but its letters are dropped
_LABEL_SETS = (
    ("entail", "neutral", "contradict"),
    ("entail", ("not", "non", "neutral", "contradict")),
    ("support", ("not", "unsupport")),
    ("consistent", ("not", "inconsistent")),
)


class NliModel(Model):
    """A classifier of three labels or two, whatever their order."""

    wider_model = MULTILINGUAL_NLI

    def __init__(self, name: str, *, precision: str = "auto", **options: Any) -> None:
        super().__init__(name, "AutoModelForSequenceClassification", precision=precision, **options)
        labels = {int(column): label for column, label in self.config.id2label.items()}
        self._columns = _label_columns(labels)
        if not self._columns:
            raise RougekitError(
                f"{name} is not an NLI model: its labels are {', '.join(labels.values())}; choose"
                " one with entailment, neutral and contradiction, or entailment and not_entailment"
            )

    def logits(self, premises: Sequence[str], hypotheses: Sequence[str]) -> NDArray[np.float64]:
        """A row for each pair: entailment, then neutral and contradiction, or the other label.

        A long premise is read in overlapping windows, and the most entailing one counts.
        """
        self._check_lengths(set(hypotheses))
        # Whole premises are tokenized again for each hypothesis, which could fill the memory.
        pairs = zip(premises, hypotheses, strict=True)
        portions = in_portions(pairs, lambda pair: len(pair[0]), _CHARACTERS_AT_ONCE)
        parts = [self._logits(*zip(*portion, strict=True)) for portion in portions]
        return np.concatenate([np.zeros((0, len(self._columns))), *parts])

    def _logits(self, premises: Sequence[str], hypotheses: Sequence[str]) -> NDArray[np.float64]:
        windows, owners = self.windows(premises, hypotheses, overlap=self.token_limit // 8)
        outputs = self.run("nli", windows, lambda network, batch: network(**batch).logits)
        best = np.zeros((len(premises), len(self._columns)))
        margins = np.full(len(premises), -np.inf)
        for owner, output in zip(owners, outputs, strict=True):
            logits = output[self._columns]
            if (margin := logits[0] - logits[1:].sum()) > margins[owner]:
                margins[owner], best[owner] = margin, logits
        return best

    def _check_lengths(self, hypotheses: set[str]) -> None:
        room = self.token_limit * 3 // 4
        for hypothesis in sorted(hypotheses):
            if len(self.tokenizer.tokenize(hypothesis, verbose=False)) > room:
                raise RougekitError(
                    f'the unit "{hypothesis[:40]}…" is longer than the {room} tokens that '
                    f"{self.source.name} can judge; split it into shorter units"
                )


def _label_columns(labels: dict[int, str]) -> list[int]:
    """In the order of the label set that they fit, or none."""
    names = {at: "".join(filter(str.isalpha, label.lower())) for at, label in labels.items()}
    for beginnings in _LABEL_SETS:
        fitting = [[at for at in names if names[at].startswith(start)] for start in beginnings]
        if len(fitting) == len(labels) and all(len(columns) == 1 for columns in fitting):
            return [column for (column,) in fitting]
    return []
