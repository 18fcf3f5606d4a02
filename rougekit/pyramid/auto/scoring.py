"""Verdicts on the units of a corpus, and the scores that they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.pyramid.auto.matchers import Case, Judgement, Matcher
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.auto.sizes import check_texts
from rougekit.pyramid.auto.units import GivenUnits, choose_units
from rougekit.pyramid.formulas import lite_score
from rougekit.pyramid.types import LiteUnits
from rougekit.scores import Scores
from rougekit.text.blocks import analyzer_for
from rougekit.text.suitability import note_reasoning

COLUMN = "pyramid.auto"
# Pairs of summary and unit that are judged together: more would only take memory.
_PAIRS_AT_ONCE = 50_000


class Verdict(NamedTuple):
    """Whether one summary states one unit. `sentence` is its nearest to the unit, if any is."""

    unit: str
    weight: float
    support: float
    present: bool
    sentence: str | None


@dataclass(frozen=True)
class Matching:
    """Each summary of a corpus against each unit of its example."""

    corpus: Corpus
    settings: AutoPyramidSettings
    units: Sequence[LiteUnits]
    judgements: Sequence[Judgement]
    signature: str

    def sentences(self, system: str, example: int) -> list[str]:
        analyzer = analyzer_for(self.corpus, self.settings.analysis)
        return analyzer.sentences(self.corpus.systems[system][example] or "")

    def verdicts(self, system: str, example: int) -> list[Verdict]:
        """One for each unit, or none if the summary is missing. `example` counts from 0."""
        if self.corpus.systems[system][example] is None:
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

    def scores(self) -> Scores:
        corpus = self.corpus
        values = np.full((len(corpus.systems), len(corpus.ids), 1), np.nan)
        counts_labels = self.settings.presence.startswith("l")
        for example, (units, judgement) in enumerate(zip(self.units, self.judgements, strict=True)):
            presence = (judgement.present if counts_labels else judgement.support).tolist()
            for row, summaries in enumerate(corpus.systems.values()):
                if summaries[example] is not None:
                    values[row, example] = lite_score(units.weights, presence[row])
        return Scores(
            systems=list(corpus.systems),
            examples=corpus.ids,
            columns=[COLUMN],
            values=values,
            signature=self.signature,
            bootstrap=self.settings.bootstrap,
            jobs=self.settings.jobs,
        )


def match_units(
    corpus: Corpus, settings: AutoPyramidSettings, given: GivenUnits | None = None
) -> Matching:
    """Look in each summary for the given units, or else for those of the references."""
    note_reasoning(corpus, settings.analysis)
    check_texts(corpus, corpus.systems.values(), settings.analysis)
    units = choose_units(corpus, given, settings)
    if empty := [name for name, it in zip(corpus.ids, units, strict=True) if not sum(it.weights)]:
        warn(f"with no units there is no score: example {some_of(empty)}")
    origin = "extracted" if given is None else "given" if settings.human_share is None else "mixed"
    matcher = Matcher(settings, extracted=origin != "given")
    matcher.check_readable(_texts(corpus, units, settings))
    signature = settings.sign(**matcher.signature_entries(), units=origin)
    judgements = [it for cases in _cases(corpus, units, settings) for it in matcher.judge(cases)]
    return Matching(corpus, settings, units, judgements, signature)


def _texts(
    corpus: Corpus, units: Sequence[LiteUnits], settings: AutoPyramidSettings
) -> Iterator[str]:
    analyzer = analyzer_for(corpus, settings.analysis._replace(find_sentences=False))
    for column in corpus.systems.values():
        yield from (" ".join(analyzer.sentences(summary)) for summary in column if summary)
    for example in units:
        yield from example.texts


def _cases(
    corpus: Corpus, units: Sequence[LiteUnits], settings: AutoPyramidSettings
) -> Iterator[list[Case]]:
    analyzer = analyzer_for(corpus, settings.analysis)
    cases, pairs = [], 0
    for example, (texts, _) in enumerate(units):
        summaries = [analyzer.sentences(it[example] or "") for it in corpus.systems.values()]
        cases.append(Case(texts, summaries))
        pairs += len(texts) * len(summaries)
        if pairs >= _PAIRS_AT_ONCE or example == len(units) - 1:
            yield cases
            cases, pairs = [], 0
