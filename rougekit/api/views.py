from collections.abc import Iterable
from typing import Any

from rougekit import limits
from rougekit.api.intake import take_in
from rougekit.corpus import Hypotheses, TextGroups
from rougekit.errors import RougekitError
from rougekit.files import FilePath
from rougekit.inputs.saved_scores import listed, read_score_inputs
from rougekit.measures.request import DEFAULT_METRICS, Request
from rougekit.measures.rouge.family import marking
from rougekit.options import split_list
from rougekit.views.evaluation import Evaluation
from rougekit.views.explaining import explanation_of
from rougekit.views.explanation import Explanation
from rougekit.writing import protecting_inputs, write_text


def explain(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: TextGroups | None = None,
    sources: TextGroups | None = None,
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
    given, request = _gathered(corpus, inputs)
    evaluation = given.of_example(example, request)
    return explanation_of(evaluation, [only] if isinstance(only, str) else list(only))


def report(
    corpus: Any = None,
    *,
    output: FilePath,
    hypotheses: Hypotheses | None = None,
    references: TextGroups | None = None,
    sources: TextGroups | None = None,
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
        given, request = _gathered(corpus, inputs)
        if given.corpus is not None:
            check_size(given.corpus)
        write_text(output, report_chunks(given.scored(request), title, digits))


def _gathered(data: Any, arguments: dict[str, Any]) -> tuple[Evaluation, Request]:
    files, columns = listed(arguments.pop("scores", None)), arguments.pop("columns", None)
    is_default = not (arguments.get("metrics") or arguments.get("signature"))
    corpus, request, reading = take_in(data, arguments)
    saved = read_score_inputs(files, reading) if files else []
    if corpus is None and not saved:
        raise RougekitError("there is nothing to show; give --hyp and --ref, --pan, or --scores")
    if corpus is not None and not corpus.systems:
        raise RougekitError("units are shown beside their summaries; give those with --hyp")
    marks = marking(request.families)
    if corpus is None or (is_default and not corpus.references):
        request = request.less(DEFAULT_METRICS)
    patterns = split_list(columns) if isinstance(columns, str) else list(columns or ())
    return Evaluation(corpus, marks, saved, [], patterns, reading), request
