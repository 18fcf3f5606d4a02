"""Makes the explanation of one example from its scores, marks and verdicts."""

from itertools import pairwise

from rougekit.errors import RougekitError
from rougekit.kernels.marks import LCS, WORD
from rougekit.measures.rouge.marks import MarkedBlock, map_marks, marked_measures
from rougekit.views.evaluation import Evaluation
from rougekit.views.explanation import (
    ExplainedSummary,
    Explanation,
    Mark,
    MarkedPair,
    MarkedText,
    Token,
)

_MARKS: dict[int, Mark] = {0: None, LCS: "lcs", WORD: "word"}


def explanation_of(evaluation: Evaluation, only: list[str]) -> Explanation:
    """The evaluation's corpus has only the one example."""
    corpus, settings, scores = evaluation.corpus, evaluation.settings, evaluation.scores
    assert corpus is not None
    measure = marked_measures(settings)[0]
    (block,) = map_marks(lambda block: block, corpus, settings)
    references = [at for at, column in enumerate(corpus.references) if column[0] is not None]
    systems = {}
    for name in only or corpus.systems:
        at = scores.system_index(name)
        if name not in corpus.systems or (text := corpus.systems[name][0]) is None:
            if only:
                raise RougekitError(f"{name} has no summary of example {corpus.ids[0]}")
            continue
        values = zip(scores.columns, scores.values[at, 0].tolist(), strict=True)
        systems[name] = ExplainedSummary(
            text,
            {column: value for column, value in values if value == value},
            [
                _pair(block, measure, at, reference, len(corpus.references))
                for reference in references
            ],
            evaluation.verdicts(name, corpus.ids[0]),
        )
    return Explanation(corpus.ids[0], systems, measure, evaluation.cut, evaluation.signatures)


def _pair(
    block: MarkedBlock, measure: str, system: int, reference: int, references: int
) -> MarkedPair:
    side = 2 * (system * references + reference)
    reference_text = len(block.first_tokens) - 1 - references + reference
    return MarkedPair(
        reference + 1,
        _marked_text(block, measure, system, side),
        _marked_text(block, measure, reference_text, side + 1),
    )


def _marked_text(block: MarkedBlock, measure: str, text: int, side: int) -> MarkedText:
    first, last = block.text_starts[text : text + 2].tolist()
    spans = block.spans[2 * block.first_tokens[text] : 2 * block.first_tokens[text + 1]].tolist()
    written, places = "", []
    for start, end in pairwise([first, *spans, last - 1]):
        written += block.packed[start:end].decode("utf-8", "replace")
        places.append(len(written))
    marks = block.marks[measure][block.first_marks[side] : block.first_marks[side + 1]]
    tokens = [
        Token(places[2 * at], places[2 * at + 1], _MARKS[mark]) for at, mark in enumerate(marks)
    ]
    return MarkedText(written, tokens)
