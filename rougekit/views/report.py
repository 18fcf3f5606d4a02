"""Puts a report's page and data together as one HTML file."""

import html
import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from string import Template

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.packed import approximate_bytes
from rougekit.views.evaluation import Evaluation
from rougekit.views.report_data import report_parts

# They become one module, in this order.
SCRIPTS = ("data.js", "elements.js", "systems.js", "example.js", "table.js", "main.js")


def check_size(corpus: Corpus) -> None:
    summaries, references, sources = (
        sum(map(approximate_bytes, columns))
        for columns in (corpus.systems.values(), corpus.references, corpus.sources)
    )
    paired = summaries * max(1, len(corpus.references)) + references * len(corpus.systems)
    if paired + sources > limits.REPORT_BYTES:
        raise limits.too_large(
            "the report's text, counted once for each pair of summary and reference,",
            limits.REPORT_BYTES,
            "take fewer systems or examples, or give only --scores",
        )


def report_chunks(evaluation: Evaluation, title: str, digits: int) -> Iterator[str]:
    style, script = _asset("report.css"), "\n".join(map(_asset, SCRIPTS))
    fields = {"title": html.escape(title), "style": style, "script": script}
    fields |= {"style_hash": _hash(style), "script_hash": _hash(script)}
    before, after = (
        Template(half).substitute(fields) for half in _asset("report.html").split("$data")
    )
    parts = list(report_parts(evaluation, digits))  # nothing is written unless all can be
    yield before
    for name, content in parts:
        # Without a <, no name can end the element.
        text = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
        yield f'<script type="application/json" id="{name}">{text}</script>\n'
    yield after


def _asset(name: str) -> str:
    return (files("rougekit.views.page") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """For the page's content security policy, which lets nothing else run or load."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
