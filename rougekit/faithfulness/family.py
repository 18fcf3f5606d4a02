"""The measure `faithfulness`: how far the source supports each claim of a summary."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.faithfulness.faults import FaultFinder, Faults, SourceWords
from rougekit.measures.contract import Better, Computed, Measure
from rougekit.measures.evidence import (
    Compared,
    ComparedExample,
    Comparer,
    states_nothing,
    with_context,
)
from rougekit.measures.verdicts import Judged, Verdict, Verdicts, VerdictWords
from rougekit.options import option
from rougekit.packed import approximate_bytes
from rougekit.parallel import run_all
from rougekit.pyramid.auto.matchers import THRESHOLD, entailment
from rougekit.pyramid.auto.settings import JudgeSettings
from rougekit.text.blocks import BLOCK_BYTES
from rougekit.text.stemmers import PREFIX

if TYPE_CHECKING:
    from rougekit.models.nli import NliModel

COLUMNS: dict[str, Better] = {
    "faithfulness": "higher",
    "faithfulness.weakest": "higher",
    "faithfulness.unsupported": "lower",
}
# The part of a claim's support above the threshold that it has only as far as it is a copy
_EARNED_BY_COPYING = 0.75
_FAULT_FACTOR = 0.5
_WORDS = VerdictWords("Claims", "supported", "doubtful", has_weights=False)


class Checked(NamedTuple):
    """A claim, with its support."""

    compared: Compared
    support: float
    faults: Faults
    example: ComparedExample

    @property
    def text(self) -> str:
        return self.example.sentences.text(self.compared.sentence)

    @property
    def evidence(self) -> str:
        return " ".join(map(self.example.sentences.text, sorted(self.compared.evidence)))

    @property
    def premise(self) -> str:
        places = with_context(self.compared, self.example)
        return " ".join(filter(None, map(self.example.sentences.text, places)))


@dataclass(frozen=True, kw_only=True)
class Faithfulness(JudgeSettings):
    """How far the source supports a summary's claims, and which of them it does not."""

    names = ("faithfulness",)

    matcher: Literal["lexical", "nli", "hybrid"] = option(
        "lexical", "What judges a claim. lexical needs no model; hybrid agrees best with people."
    )

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Without any stemmer, each inflected word would look new."""
        usual = super().defaults(given)
        if usual["stem"]:
            return usual
        return usual | {"stem": True, "stemmer": PREFIX if given.get("stem", True) else None}

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure("faithfulness", COLUMNS, ("sources",))]

    def english_rules(self) -> str | None:
        return "faithfulness"

    def compute(self, corpus: Corpus) -> Computed:
        model = self.loaded("nli", self.nli_model) if self.uses_nli else None
        judge = _Judge(corpus, self, model)
        # Most of the work needs the GIL, and a model has threads of its own.
        blocks = run_all(judge.values, range(0, len(corpus.ids), judge.step), 1, "checking")
        values = np.concatenate(blocks).transpose(1, 0, 2)
        if empty := list(compress(corpus.ids, np.isnan(values[..., 0]).T.all(1).flat)):
            warn(f"with no source there is no faithfulness: example {some_of(empty)}")
        uses, settled = (model.uses, self.settled(model)) if model else ([], {})
        return Computed(values, uses, settled=settled, details=Judged(judge.verdicts_on))


class _Judge:
    """Works a block of examples at a time. For verdicts it does so again, to save memory."""

    def __init__(self, corpus: Corpus, settings: Faithfulness, model: "NliModel | None") -> None:
        size = sum(map(approximate_bytes, [*corpus.systems.values(), *corpus.sources]))
        self.step = max(1, len(corpus.ids) * BLOCK_BYTES * (8 if model else 1) // max(1, size))
        self._corpus, self._settings, self._model = corpus, settings, model
        self._comparer = Comparer(corpus, settings.analysis)
        self._finder = FaultFinder(settings.analysis, self._comparer.words, settings.check_claims)
        self._entailed: dict[int, list[float]] = {}  # by block
        self._block = lru_cache(4)(self._judged)
        self._lock = threading.Lock()

    def values(self, start: int) -> list[list[tuple[float, float, float]]]:
        """[example, system, column]"""
        return [list(map(_columns, summaries)) for summaries in self._block(start)]

    def verdicts_on(self, system: str, example: int) -> list[Verdicts]:
        if system not in self._corpus.systems:
            return []
        with self._lock:
            summaries = self._block(example - example % self.step)[example % self.step]
        verdicts = [
            Verdict(
                claim.text,
                1,
                claim.support,
                claim.support >= THRESHOLD,
                claim.evidence or None,
                str(claim.faults),
            )
            for claim in summaries[list(self._corpus.systems).index(system)] or ()
        ]
        judge = f"faithfulness by the {self._settings.matcher} matcher"
        return [Verdicts(judge, verdicts, _WORDS)] if verdicts else []

    def _judged(self, start: int) -> list[list[list[Checked] | None]]:
        """[example, system]: the claims, or None if there is no source."""
        stop = min(len(self._corpus.ids), start + self.step)
        block: list[list[list[Checked] | None]] = []
        for example in self._comparer.compared(start, stop):
            source = self._finder.source_of(example)
            block.append(
                [
                    list(self._checked(sentences, source)) if example.source else None
                    for sentences in example.summaries
                ]
            )
        if self._model is not None:
            lists = [claims for summaries in block for claims in summaries if claims]
            if start not in self._entailed:
                self._entailed[start] = _entailed(
                    self._model, [one for own in lists for one in own]
                )
            entailed = iter(self._entailed[start])
            for claims in lists:
                claims[:] = [self._mixed(claim, next(entailed)) for claim in claims]
        return block

    def _checked(self, sentences: list[Compared], source: SourceWords) -> Iterator[Checked]:
        for claim in sentences:
            _, content_words, found, copied, _ = claim
            if not content_words:
                continue
            faults = self._finder.faults(claim, source)
            count = len(faults.lacking) + faults.miscounted + faults.denied
            shortfall = _EARNED_BY_COPYING * (1 - copied) * max(0, found - THRESHOLD)
            support = 1.0 if copied == 1 else found - shortfall
            checked = Checked(claim, support * _FAULT_FACTOR**count, faults, source.example)
            if faults.lacking or not states_nothing(checked.text, content_words):
                yield checked

    def _mixed(self, claim: Checked, entailed: float) -> Checked:
        share = self._settings.share_of_model()
        return claim._replace(support=share * entailed + (1 - share) * claim.support)


def _entailed(model: "NliModel", claims: Sequence[Checked]) -> list[float]:
    premises, texts = [claim.premise for claim in claims], [claim.text for claim in claims]
    model.check_readable(dict.fromkeys([*texts, *premises]))
    support: list[float] = entailment(model.logits(premises, texts), "p3c")[0].tolist()
    return support


def _columns(claims: list[Checked] | None) -> tuple[float, float, float]:
    if claims is None:
        return np.nan, np.nan, np.nan
    supports = [claim.support for claim in claims] or [0.0]
    doubtful = sum(support < THRESHOLD for support in supports)
    return sum(supports) / len(supports), min(supports), doubtful / len(supports)
