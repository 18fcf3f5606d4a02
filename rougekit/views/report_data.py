"""The data of a report, in parts that its page unpacks one at a time. page/data.js reads them."""

import json
import math
import zlib
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rougekit.measures.rouge.marks import MarkedBlock, map_marks, marked_measures
from rougekit.parallel import run_all
from rougekit.views.evaluation import Evaluation

NOTES_AT_ONCE = 32  # examples
COMPRESSION = 4  # zlib's default makes text 4% smaller, in over twice the time


def report_parts(evaluation: Evaluation, digits: int) -> Iterator[tuple[str, Any]]:
    """Each part's ID, and its content for JSON."""
    corpus, settings, scores = evaluation.corpus, evaluation.settings, evaluation.scores
    blocks = [] if corpus is None else map_marks(_packed_block, corpus, settings)
    has_notes = evaluation.judges or (corpus is not None and corpus.sources)
    noted = len(scores.examples) if has_notes else 0
    headlines = (not name.endswith((".recall", ".precision")) for name in scores.columns)
    overview = {
        "systems": list(scores.systems),
        "examples": list(scores.examples),
        "columns": [_column(evaluation, name) for name in scores.columns],
        "column": int(np.argmax(list(headlines))),
        "confidence": settings.confidence,
        "digits": digits,
        "language": settings.analysis.language,
        "cut": evaluation.cut,
        "matching": evaluation.matching,
        "signatures": evaluation.signatures,
        "summaries": 0 if corpus is None else len(corpus.systems),
        "references": 0 if corpus is None else len(corpus.references),
        "marked": marked_measures(settings),
        "blocks": [0, *(stop for stop, _, _ in blocks)],
        "noted": noted,
        "notesAtOnce": NOTES_AT_ONCE,
    }
    yield "report", overview
    columns = list(scores.values.transpose(2, 0, 1))
    for number, column in enumerate(run_all(_packed, columns, settings.jobs, "packing")):
        yield f"column-{number}", column
    for number, (_, texts, marks) in enumerate(blocks):
        yield f"texts-{number}", texts
        yield f"marks-{number}", marks
    starts = range(0, noted, NOTES_AT_ONCE)
    notes = run_all(partial(_packed_notes, evaluation), starts, settings.jobs, "packing")
    for number, some in enumerate(notes):
        yield f"notes-{number}", some


def _column(evaluation: Evaluation, name: str) -> dict[str, Any]:
    averaged = {system: evaluation.averaged(name, system) for system in evaluation.scores.systems}
    estimates = [scores.estimate(name, system) for system, scores in averaged.items()]
    return {
        "name": name,
        "better": evaluation.scores.better(name),
        "pooled": any(scores.is_pooled(name) for scores in averaged.values()),
        "estimates": [
            [value if math.isfinite(value) else None for value in row] for row in estimates
        ],
    }


def _packed_block(block: MarkedBlock) -> tuple[int, list[str], dict[str, Any]]:
    marks = {
        "spans": _packed_steps(block.spans),
        "firstTokens": _packed_steps(block.first_tokens),
        "firstMarks": _packed_steps(block.first_marks),
        "marks": {name: _packed_bytes(marks) for name, marks in block.marks.items()},
    }
    return block.stop, _packed_bytes(block.packed), marks


def _packed_notes(evaluation: Evaluation, start: int) -> list[str]:
    corpus, scores = evaluation.corpus, evaluation.scores
    notes = [
        {
            "sources": corpus.sources_of(at) if corpus and at < len(corpus.ids) else [],
            "verdicts": [evaluation.verdicts(system, example) for system in scores.systems],
        }
        for at, example in enumerate(scores.examples[start : start + NOTES_AT_ONCE], start)
    ]
    return _packed_bytes(json.dumps(notes, ensure_ascii=False).encode("utf-8", "replace"))


def _packed_steps(totals: NDArray[np.intc]) -> list[str]:
    steps = np.diff(totals, prepend=0)
    return _packed(steps.astype(np.min_scalar_type(steps.max(initial=0))))


def _packed_bytes(data: bytes | bytearray) -> list[str]:
    return _packed(np.frombuffer(data, np.uint8))


def _packed(values: NDArray[Any]) -> list[str]:
    little_endian = np.ascontiguousarray(values, values.dtype.newbyteorder("<"))
    return [values.dtype.name, b64encode(zlib.compress(little_endian.data, COMPRESSION)).decode()]
