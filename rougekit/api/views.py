from collections.abc import Iterable
from typing import Any

from rougekit import limits
from rougekit.api.gathering import gather
from rougekit.corpus import Groups, Hypotheses
from rougekit.files import FilePath
from rougekit.views.explanation import Explanation, explanation_of
from rougekit.writing import protecting_inputs, write_text


def explain(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: Groups | None = None,
    sources: Groups | None = None,
    ids: Iterable[object] | None = None,
    example: str | int | None = None,
    only: str | Iterable[str] = (),
    **inputs: Any,
) -> Explanation:
    """One example's scores, matched words and units, as `rougekit explain` shows them.

    `example` is its ID: without `ids`, they count from 1. `only` names the systems to show. The
    other arguments are those of `report`.
    """
    inputs |= {"hypotheses": hypotheses, "references": references, "sources": sources, "ids": ids}
    evidence = gather(corpus, **inputs)
    return explanation_of(
        evidence.narrowed(example).evaluated(), [only] if isinstance(only, str) else list(only)
    )


def report(
    corpus: Any = None,
    *,
    output: FilePath,
    hypotheses: Hypotheses | None = None,
    references: Groups | None = None,
    sources: Groups | None = None,
    ids: Iterable[object] | None = None,
    title: str = "Summary evaluation",
    digits: int = 4,
    **inputs: Any,
) -> None:
    """Write the HTML file of `rougekit report`.

    Give texts as for `score`, or `scores=`, or both: `scores` is a `Scores`, a file of scores by
    example, or a list of those. The other arguments mirror the command's options: `units=`,
    `matcher=`, `labels=`, `pan=`, `columns=`, `stem=True` and so on.
    """
    from rougekit.views.report import check_size, report_chunks

    limits.check_range("digits", digits, 0, 17)
    inputs |= {"hypotheses": hypotheses, "references": references, "sources": sources, "ids": ids}
    with protecting_inputs():
        evidence = gather(corpus, **inputs)
        if evidence.corpus is not None:
            check_size(evidence.corpus)
        write_text(output, report_chunks(evidence.evaluated(), title, digits))
