"""A scorer to keep and call often."""

import threading
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from rougekit.corpus import Hypotheses, TextGroups, check_group_size, group_of
from rougekit.errors import RougekitError
from rougekit.inputs.arguments import (
    PYRAMID_INPUTS,
    given_corpus,
    required,
    take_texts,
    with_pyramid_inputs,
)
from rougekit.io.formats import Reading
from rougekit.measures.contract import Kept
from rougekit.measures.evaluation import evaluate
from rougekit.measures.request import Metrics, Request
from rougekit.scores import Scores


class Scorer:
    """Any measures with fixed options, which are those of `rougekit.score`. Models load once.

    A scorer can be shared by threads, inherited by a fork, and pickled. The pickle holds the stop
    list itself, so a worker on another machine needs no file.
    """

    def __init__(self, metrics: Metrics | None = None, **options: Any) -> None:
        request = Request.create(metrics, **options)
        families = [replace(family, kept=Kept()) for family in request.families]
        self.__setstate__(request._replace(families=families))

    def score(
        self,
        corpus: Any = None,
        *,
        hypotheses: Hypotheses | None = None,
        references: TextGroups | None = None,
        sources: TextGroups | None = None,
        ids: Iterable[object] | None = None,
        **inputs: Any,
    ) -> Scores:
        """Score many examples, on all cores. It takes inputs as `rougekit.score` does."""
        lists = {"hypotheses": hypotheses, "references": references, "sources": sources, "ids": ids}
        texts, request = take_texts(inputs) | lists, self._request
        units = {name: inputs.pop(name) for name in PYRAMID_INPUTS if name in inputs}
        reading = Reading.create(**inputs)
        corpus = required(given_corpus(corpus, texts, reading, request.roles("units" in units)))
        corpus = with_pyramid_inputs(corpus, reading, request.option("header_pattern"), **units)
        with self._lock:
            return evaluate(corpus, request).scores

    def score_pair(
        self,
        *,
        hypothesis: str,
        reference: str | Iterable[str] | None = None,
        source: str | Iterable[str] | None = None,
    ) -> dict[str, float]:
        """One summary's scores by column, against one text or several."""
        if not isinstance(hypothesis, str):
            raise RougekitError(f"hypothesis must be a string, not {type(hypothesis).__name__}")
        if self._quick is not None and isinstance(reference, str):
            return self._quick(hypothesis, (reference,))
        references = None if reference is None else group_of(reference, "reference")
        if self._quick is not None and references:
            check_group_size(len(references))
            return self._quick(hypothesis, references)
        sources = None if source is None else [group_of(source, "source")]
        scores = self.score(
            hypotheses=[hypothesis], references=references and [references], sources=sources
        )
        return dict(zip(scores.columns, scores.values[0, 0].tolist(), strict=True))

    def __getstate__(self) -> Request:
        return self._request

    def __setstate__(self, request: Request) -> None:
        self._request = request
        self.columns = [output.title for output in request.outputs]
        # This reads the word lists now, and checks a signature that was given.
        uses = [used for family in request.families for used in family.uses()]
        self.signature = request.sign(uses=uses)
        first, *others = request.families
        follows_rule = all(first.multi_ref in (None, *one.rules) for one in first.measures)
        self._quick = first.pair_scorer() if follows_rule and not others else None
        # A model and its tokenizer serve one thread at a time.
        self._lock = nullcontext() if self._quick else threading.Lock()
