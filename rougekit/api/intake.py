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


class GivenInputs(NamedTuple):
    """The keywords that say what to score, and how to read it."""

    texts: dict[str, Any]
    reading: Reading
    of_pyramids: dict[str, Any]
    baselines: Any

    @classmethod
    def take(cls, arguments: dict[str, Any]) -> "GivenInputs":
        """Remove them from a caller's keywords."""
        inputs = {name: arguments.pop(name, None) for name in PYRAMID_INPUTS}
        inputs = {name: value for name, value in inputs.items() if is_given(value)}
        baselines = arguments.pop("baselines", None)
        return cls(take_texts(arguments), Reading.take(arguments), inputs, baselines)

    def corpus(self, data: Any, request: Request) -> Corpus | None:
        roles, baselines = request.roles(self.of_pyramids), None
        if self.baselines:
            from rougekit.search.baselines import Baselines

            baselines = Baselines.named(self.baselines, request.options)
            roles += baselines.roles
        corpus = given_corpus(data, self.texts, self.reading, roles, None if baselines else True)
        header = request.option("header_pattern")
        corpus = with_pyramid_inputs(corpus, self.reading, header, **self.of_pyramids)
        return baselines.added_to(corpus) if baselines and corpus else corpus


def take_in(data: Any, arguments: dict[str, Any], usual: Sequence[str] = DEFAULT_METRICS) -> Intake:
    """`usual` is the measures of a command such as `divergence`, for when none is named."""
    given = GivenInputs.take(arguments)
    is_open = usual == DEFAULT_METRICS
    implied = _implied(given.of_pyramids, arguments) if is_open else {}
    request = Request.create(usual=usual, implied=implied, **arguments)
    # ROUGE is only the default, and so gives way where other measures need no references.
    may_give_way = implied and not (arguments.get("metrics") or arguments.get("signature"))
    others = request.less(DEFAULT_METRICS) if may_give_way else request
    corpus = given.corpus(data, others)
    if corpus is not None and not corpus.references:
        request = others
    for role, part in (("ref", "references"), ("source", "sources")):
        is_offered = not (is_open or given.baselines) and is_given(given.texts[role])
        if corpus and is_offered and part not in request.parts(corpus):
            warn(f"none of these measures uses --{role}; see --against, or for units --human-share")
    return Intake(corpus, request, given.reading)


def _implied(inputs: dict[str, Any], arguments: dict[str, Any]) -> dict[str, str]:
    """Measures that the inputs call for, each with the input or option that it would use."""
    implied = {}
    if "pan" in inputs:
        implied["pyramid.manual"] = "annotations"
    is_open = not (arguments.get("metrics") or arguments.get("signature"))
    if "sentence_ratings" in inputs and is_open:
        implied["utility"] = "sentence ratings"
    if "labels" in inputs:
        implied["pyramid.lite"] = "labels"
    if arguments.get("matcher") or arguments.get("presence"):
        implied["pyramid.auto"] = "presence" if arguments.get("presence") else "matcher"
    elif "units" in inputs and "labels" not in inputs:
        implied["pyramid.auto"] = "units"
    return implied
