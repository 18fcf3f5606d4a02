"""From a caller's keywords, which are also a command's options, to a corpus and a request."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rougekit.corpus import Corpus
from rougekit.errors import warn
from rougekit.inputs.arguments import (
    PYRAMID_INPUTS,
    given_corpus,
    is_given,
    required,
    take_texts,
    with_pyramid_inputs,
)
from rougekit.io.formats import Reading
from rougekit.measures.evaluation import Evaluated, evaluate
from rougekit.measures.request import DEFAULT_METRICS, Request


class Intake(NamedTuple):
    corpus: Corpus | None
    request: Request
    reading: Reading

    def evaluated(self) -> Evaluated:
        return evaluate(required(self.corpus), self.request)


def take_in(data: Any, arguments: dict[str, Any], usual: Sequence[str] = DEFAULT_METRICS) -> Intake:
    """`usual` is the measures of a command such as `divergence`, for when none is named."""
    texts, reading = take_texts(arguments), Reading.take(arguments)
    inputs = {name: arguments.pop(name, None) for name in PYRAMID_INPUTS}
    inputs = {name: value for name, value in inputs.items() if is_given(value)}
    is_open = usual == DEFAULT_METRICS
    implied = _implied(inputs, arguments) if is_open else {}
    request = Request.create(usual=usual, implied=implied, **arguments)
    # ROUGE is only the default, and so gives way where other measures need no references.
    may_give_way = implied and not (arguments.get("metrics") or arguments.get("signature"))
    others = request.less(DEFAULT_METRICS) if may_give_way else request
    corpus = given_corpus(
        data, texts, reading, others.roles(not inputs.keys().isdisjoint({"units", "pyramids"}))
    )
    corpus = with_pyramid_inputs(corpus, reading, request.option("header_pattern"), **inputs)
    if corpus is not None and not corpus.references:
        request = others
    for role, part in (("ref", "references"), ("source", "sources")):
        if corpus and not is_open and is_given(texts[role]) and part not in request.parts(corpus):
            warn(f"none of these measures uses --{role}; see --against, or for units --human-share")
    return Intake(corpus, request, reading)


def _implied(inputs: dict[str, Any], arguments: dict[str, Any]) -> dict[str, str]:
    """Measures that the inputs call for, each with the part that it would be there to use."""
    implied = {}
    if "pan" in inputs:
        implied["pyramid.manual"] = "annotations"
    if "labels" in inputs:
        implied["pyramid.lite"] = "labels"
    if arguments.get("matcher") or arguments.get("presence"):
        implied["pyramid.auto"] = "a matcher"
    elif "units" in inputs and "labels" not in inputs:
        implied["pyramid.auto"] = "units"
    return implied
