"""What transformers' trainers and TRL call. Neither library is imported here."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rougekit.api.scorer import Scorer
from rougekit.errors import RougekitError, nearest
from rougekit.inputs.cells import CellReader
from rougekit.measures.request import Metrics

IGNORED_ID = -100  # in labels, and where a trainer pads batches to one length


def headline_columns(columns: Sequence[str]) -> dict[str, str]:
    """By the name to report it under: F for a measure that has one, and each column of the rest."""
    with_f = {column.removesuffix(".f") for column in columns if column.endswith(".f")}
    lesser = {f"{name}.{part}" for name in with_f for part in ("recall", "precision")}
    return {column.removesuffix(".f"): column for column in columns if column not in lesser}


class ComputeMetrics:
    """A `compute_metrics` for `Seq2SeqTrainer`. The options are those of `rougekit.score`.

    `decoder` is the model's tokenizer, so that `tokenizer=` remains the option of that name.
    """

    def __init__(self, decoder: Any, /, metrics: Metrics | None = None, **options: Any) -> None:
        self.scorer = Scorer(metrics, **options)
        self._decoder = decoder

    def __call__(self, prediction: Any) -> dict[str, float]:
        generated, labels, *_ = prediction
        inputs = getattr(prediction, "inputs", None)
        scores = self.scorer.score(
            hypotheses=self._texts(generated[0] if isinstance(generated, tuple) else generated),
            references=self._texts(labels),
            sources=None if inputs is None else self._texts(inputs),
        )
        columns = headline_columns(scores.columns)
        return {name: scores.mean(column) for name, column in columns.items()}

    def _texts(self, rows: Any) -> list[str]:
        arrays = [np.asarray(row) for row in rows]
        if any(ids.ndim != 1 or (ids.size and ids.dtype.kind not in "iu") for ids in arrays):
            raise RougekitError(
                "the trainer gave logits where token IDs are needed; use Seq2SeqTrainer with"
                " predict_with_generate=True"
            )
        kept = [ids[ids != IGNORED_ID].tolist() for ids in arrays]
        texts: list[str] = self._decoder.batch_decode(kept, skip_special_tokens=True)
        return texts


class Reward:
    """A reward function for TRL: one score, such as "rougeL.f", for each completion.

    `reference` and `source` name columns of the data set. The options are those of
    `rougekit.score`. An example with None in such a column gets None, which TRL leaves out.
    Where lower is better, as with a divergence, the reward is the negative score.
    """

    def __init__(
        self,
        metric: str = "rougeL.f",
        *,
        reference: str | None = "reference",
        source: str | None = None,
        **options: Any,
    ) -> None:
        measure, _, part = metric.rpartition(".")
        is_part = (
            part in ("recall", "precision", "f") and measure != "pyramid"
        )  # whose parts are measures
        self.scorer = Scorer(measure if is_part else metric, **options)
        columns = self.scorer.columns
        self._column = metric if metric in columns else _only_headline(metric, columns)
        self._inputs = {"references": reference, "sources": source}
        self.__name__ = self._column  # TRL logs it

    def __call__(
        self, prompts: Any = None, completions: Sequence[Any] = (), **columns: Any
    ) -> list[float | None]:
        columns["prompt"] = prompts  # TRL passes that column under this other name
        inputs = {part: _groups(columns, part, name) for part, name in self._inputs.items() if name}
        answers = [_texts(completion, "hyp", "completions") for completion in completions]
        summaries = [answer[0] if answer else "" for answer in answers]  # a tool call has no text
        if any(len(groups) != len(summaries) for groups in inputs.values()):
            raise RougekitError("each column must have one entry for each completion")
        rows = [row for row in range(len(summaries)) if all(one[row] for one in inputs.values())]
        chosen = {part: [groups[row] for row in rows] for part, groups in inputs.items()}
        values = self._scores([summaries[row] for row in rows], chosen) if rows else []
        return list(map(dict(zip(rows, values, strict=True)).get, range(len(summaries))))

    def _scores(self, summaries: list[str], inputs: dict[str, Any]) -> list[float]:
        if self.scorer.quick is None or "references" not in inputs:
            scores = self.scorer.score(hypotheses=summaries, **inputs)
            sign = -1 if scores.better(self._column) == "lower" else 1
            return [sign * value for value in scores[self._column].tolist()]
        # One at a time, so that no reward depends on the language of the rest of its batch
        pairs = zip(summaries, inputs["references"], strict=True)
        score = self.scorer.score_pair
        return [score(hypothesis=ours, reference=theirs)[self._column] for ours, theirs in pairs]


def _only_headline(metric: str, columns: Sequence[str]) -> str:
    first, *others = headline_columns(columns).values()
    if others:
        raise RougekitError(f"{metric} gives several scores; name one of {', '.join(columns)}")
    return first


def _groups(columns: dict[str, Any], part: str, name: str) -> list[list[str]]:
    if columns.get(name) is None:
        raise RougekitError(
            f"the data set has no column {name!r}.{nearest(name, columns)} Name the right one with"
            " reference= or source=, or None if the measure needs none"
        )
    return [_texts(cell, "source" if part == "sources" else "ref", name) for cell in columns[name]]


def _texts(cell: Any, role: str, column: str) -> list[str]:
    return [cell] if type(cell) is str else CellReader(None).texts(cell, role, column, "a batch")
