"""Verdicts on the units of a corpus, and the scores that they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.io.output import Result
from rougekit.io.sheets import Cell, Sheet
from rougekit.measures.contract import Computed, Measure
from rougekit.measures.verdicts import VERDICT_HEADER, Verdict, Verdicts, by_weight, verdict_cells
from rougekit.pyramid.auto.extraction import extraction_uses
from rougekit.pyramid.auto.matchers import Case, Judgement, Matcher
from rougekit.pyramid.auto.settings import MatcherSettings
from rougekit.pyramid.auto.sizes import check_texts
from rougekit.pyramid.auto.units import choose_units
from rougekit.pyramid.formulas import lite_score
from rougekit.pyramid.types import LiteUnits
from rougekit.scores import Scores
from rougekit.text.blocks import analyzer_for

# Pairs of summary and unit that are judged together: more would only take memory.
_PAIRS_AT_ONCE = 50_000


@dataclass(frozen=True, repr=False)
class Matching(Result):
    """Each summary of a corpus against each unit of its example. As a table it is the verdicts."""

    corpus: Corpus
    settings: MatcherSettings
    units: Sequence[LiteUnits]
    judgements: Sequence[Judgement]
    scored: Scores | None = None

    def scores(self) -> Scores:
        assert self.scored is not None
        return self.scored

    @property
    def signature(self) -> str:
        return self.scores().signature

    def sentences(self, system: str, example: int) -> list[str]:
        analyzer = analyzer_for(self.corpus, self.settings.analysis)
        return analyzer.sentences(self.corpus.systems[system][example] or "")

    def verdicts(self, system: str, example: int) -> list[Verdict]:
        """One for each unit, or none if the summary is missing. `example` counts from 0."""
        if system not in self.corpus.systems or self.corpus.systems[system][example] is None:
            return []
        row = list(self.corpus.systems).index(system)
        sentences = self.sentences(system, example)
        columns = (array[row].tolist() for array in self.judgements[example])
        return [
            Verdict(unit, weight, support, present, sentences[at] if at >= 0 else None)
            for unit, weight, support, present, at in zip(
                *self.units[example], *columns, strict=True
            )
        ]

    def verdicts_on(self, system: str, example: int) -> list[Verdicts]:
        return by_weight(f"{self.settings.matcher} matcher", self.verdicts(system, example))

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        rows: Iterator[list[Cell]] = (
            [system, name, *verdict_cells(verdict)]
            for system in self.corpus.systems
            for example, name in enumerate(self.corpus.ids)
            for verdict in self.verdicts(system, example)
        )
        header = ["system", "example", *VERDICT_HEADER]
        return Sheet(header, rows, (), self.signature, self.corpus.matching)


@dataclass(frozen=True, kw_only=True)
class AutoPyramid(MatcherSettings):
    """The share of content units, given or from the references, that a summary states."""

    names: ClassVar[tuple[str, ...]] = ("pyramid.auto",)
    inputs = ("units",)
    facts = (*MatcherSettings.facts, "units")

    def measures_named(self, name: str) -> Sequence[Measure]:
        is_mixed = self.human_share is not None
        needs = ("units", "references") if is_mixed else ("units or references",)
        return [Measure("pyramid.auto", {"pyramid.auto": "higher"}, needs, ("pool",), not is_mixed)]

    def check(self, corpus: Corpus) -> None:
        check_texts(corpus, corpus.systems.values(), self.analysis)

    def compute(self, corpus: Corpus) -> Computed:
        units = choose_units(corpus, self)
        if empty := [
            name for name, own in zip(corpus.ids, units, strict=True) if not sum(own.weights)
        ]:
            warn(f"with no units there is no score: example {some_of(empty)}")
        origin = (
            "extracted" if not corpus.units else "given" if self.human_share is None else "mixed"
        )
        matcher = self.loaded(origin, partial(Matcher, self, extracted=origin != "given"))
        matcher.check_readable(_texts(corpus, units, self))
        judgements = [one for cases in _cases(corpus, units, self) for one in matcher.judge(cases)]
        values = np.empty((len(corpus.systems), len(corpus.ids), 1))
        for example, (own, judgement) in enumerate(zip(units, judgements, strict=True)):
            presence = judgement.present if self.presence.startswith("l") else judgement.support
            values[:, example, 0] = [lite_score(own.weights, row) for row in presence.tolist()]
        matching = Matching(corpus, self, units, judgements)
        uses = [*matcher.uses, *(extraction_uses(self) if origin != "given" else ())]
        return Computed(values, uses, {"units": origin}, matcher.settled, details=matching)


def _texts(corpus: Corpus, units: Sequence[LiteUnits], settings: MatcherSettings) -> Iterator[str]:
    analyzer = analyzer_for(corpus, settings.analysis._replace(find_sentences=False))
    for column in corpus.systems.values():
        yield from (" ".join(analyzer.sentences(summary)) for summary in column if summary)
    for example in units:
        yield from example.texts


def _cases(
    corpus: Corpus, units: Sequence[LiteUnits], settings: MatcherSettings
) -> Iterator[list[Case]]:
    analyzer = analyzer_for(corpus, settings.analysis)
    cases, pairs = [], 0
    for example, (texts, _) in enumerate(units):
        summaries = [
            analyzer.sentences(column[example] or "") for column in corpus.systems.values()
        ]
        cases.append(Case(texts, summaries))
        pairs += len(texts) * len(summaries)
        if pairs >= _PAIRS_AT_ONCE or example == len(units) - 1:
            yield cases
            cases, pairs = [], 0
