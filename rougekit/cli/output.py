"""Writes scores as the output options say."""

from typing import Any

from rougekit.io.output import write_result
from rougekit.scores import Scores


def write_scores(
    scores: Scores, per_example: bool = False, columns: str | None = None, **output: Any
) -> None:
    if columns:
        scores = scores.select(map(str.strip, columns.split(",")))
    write_result(scores.per_example() if per_example else scores, **output)
