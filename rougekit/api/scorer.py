"""A scorer to keep and call often."""

import threading
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from rougekit.api.intake import GivenInputs
from rougekit.compilation import watched
from rougekit.corpus import Hypotheses, TextGroups, check_group_size, group_of
from rougekit.errors import RougekitError
from rougekit.inputs.arguments import required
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
        inputs.update(hypotheses=hypotheses, references=references, sources=sources, ids=ids)
        given = GivenInputs.take(inputs)
        Reading.create(**inputs)  # refuses any keyword that is left
        corpus = required(given.corpus(corpus, self._request))
        with self._lock:
            return evaluate(corpus, self._request).scores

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
        if self.quick is not None and reference is not None:
            references = (reference,) if isinstance(reference, str) else _checked(reference)
            return dict(zip(self.columns, self.quick(hypothesis, references)))  # noqa: B905
        scores = self.score(
            hypotheses=[hypothesis],
            references=None if reference is None else [group_of(reference, "reference")],
            sources=None if source is None else [group_of(source, "source")],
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
        quick = first.pair_scorer() if follows_rule and not others else None
        self.quick = None if quick is None else watched(quick)  # the stand-ins call it too
        # A model and its tokenizer serve one thread at a time.
        self._lock = nullcontext() if self.quick else threading.Lock()


def _checked(references: Iterable[str]) -> list[str]:
    texts = group_of(references, "reference")
    check_group_size(len(texts))
    return texts
