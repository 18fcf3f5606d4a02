"""A metric for Hugging Face `evaluate`, which copies this file and imports the copy."""

from typing import Any

import datasets
import evaluate

import rougekit
from rougekit.compat.training import headline_columns

USAGE = """
Takes `predictions` and `references`, and gives each measure's F, from 0 to 1.
`rouge_types`, `use_aggregator`, `use_stemmer` and `tokenizer` are as in evaluate's ROUGE.
Other keywords, such as `lang` and `preset`, are those of `rougekit.score`.
"""


class Rougekit(evaluate.Metric):  # type: ignore[misc]
    def _info(self) -> Any:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="ROUGE in any language, and rougekit's other measures.",
            citation="",
            inputs_description=USAGE,
            features=[
                datasets.Features({"predictions": text, "references": references})
                for references in (datasets.Sequence(text), text)
            ],
        )

    def _compute(
        self,
        predictions: list[str],
        references: list[str] | list[list[str]],
        rouge_types: list[str] | None = None,
        use_aggregator: bool = True,
        use_stemmer: bool | None = None,
        **options: Any,
    ) -> dict[str, Any]:
        options = {"metrics": rouge_types, "stem": use_stemmer} | options
        scores = rougekit.score(hypotheses=predictions, references=references, **options)
        return {
            name: scores.mean(column) if use_aggregator else scores[column].tolist()
            for name, column in headline_columns(scores.columns).items()
        }
