"""The oracle of any measure, which scores each candidate extract in full."""

import warnings
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, zip_longest

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitWarning
from rougekit.resampling import Floats
from rougekit.search.extracts import BaselineSettings, Extract, extract_of
from rougekit.search.oracle_goals import Goal
from rougekit.search.oracle_lengths import check_count, costs_in
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences

ROUNDING = 1e-12  # equal scores can differ by this as doubles
CANDIDATES_AT_ONCE = 256  # of each example in a block

Choice = tuple[int, ...]


def best_candidates(
    corpus: Corpus, settings: BaselineSettings, goals: Sequence[Goal]
) -> tuple[list[Extract], list[str]]:
    """And the models or files that the measures used."""
    search = _ScoringSearch(corpus, settings, goals)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RougekitWarning)  # they would be about the candidates
        blocks = map_sentences(search.extracts, corpus, (), settings.analysis, 1)
    return list(chain(*blocks)), list(search.uses)


class _Example:
    """One example's search: its candidates, and the best so far."""

    def __init__(self, number: int, sentences: list[bytes], costs: list[int], budget: int) -> None:
        self.number, self.sentences = number, sentences
        self._costs, self._budget = costs, budget
        self._usable = [at for at, sentence in enumerate(sentences) if sentence]
        self.best: Choice = ()
        self.best_score = -np.inf

    def with_one_more(self) -> list[Choice]:
        left = self._budget - sum(self._costs[at] for at in self.best)
        fitting = (at for at in self._usable if at not in self.best and self._costs[at] <= left)
        return [tuple(sorted([*self.best, at])) for at in fitting]

    def all_extracts(self) -> Iterator[Choice]:
        """Smaller ones come first, and then earlier ones, so that they win ties."""
        level: list[tuple[Choice, int]] = [((), self._budget)]
        cheapest = min(self._costs, default=0)
        while level:
            level = [
                ((*taken, at), left - self._costs[at])
                for taken, left in level
                if left >= cheapest
                for at in self._usable[bisect(self._usable, taken[-1]) if taken else 0 :]
                if self._costs[at] <= left
            ]
            yield from (taken for taken, _ in level)


class _ScoringSearch:
    """Scores each candidate in full. They stand in as systems, so references are read seldom."""

    def __init__(self, corpus: Corpus, settings: BaselineSettings, goals: Sequence[Goal]) -> None:
        self._corpus, self._settings, self._goals = corpus, settings, goals
        self.uses: dict[str, None] = {}

    def extracts(self, block: SentenceBlock) -> list[Extract]:
        budget, examples = self._settings.budget, []
        costs = costs_in(block, self._corpus, budget)
        for number in range(block.start, block.stop):
            span = block.span(number, 0, block.width)
            own = costs[span.start : span.stop]
            if self._settings.exact:
                check_count(own, budget, limits.SCORED_EXTRACTS, self._corpus.ids[number])
            examples.append(_Example(number, block.written(span), own, budget.size + budget.gap))
        self._try({example: [()] for example in examples})
        if self._settings.exact:
            for example in examples:
                self._try({example: example.all_extracts()})
        else:
            for size in count():
                if not (growing := [one for one in examples if len(one.best) == size]):
                    break
                self._try({example: example.with_one_more() for example in growing})
        return [extract_of(list(example.best), example.sentences) for example in examples]

    def _try(self, candidates: dict[_Example, Iterable[Choice]]) -> None:
        waiting = {example: iter(own) for example, own in candidates.items()}
        while some := {
            example: found
            for example, own in waiting.items()
            if (found := list(islice(own, CANDIDATES_AT_ONCE)))
        }:
            for (example, own), scores in zip(some.items(), self._scores(some).T, strict=True):
                for numbers, score in zip(own, scores.tolist(), strict=False):
                    if score > example.best_score + ROUNDING:
                        example.best, example.best_score = numbers, score

    def _scores(self, candidates: dict[_Example, list[Choice]]) -> Floats:
        """[candidate, example]"""
        texts = [
            [b"\n".join([example.sentences[at] for at in numbers]).decode() for numbers in own]
            for example, own in candidates.items()
        ]
        systems = {f"candidate {at + 1}": list(row) for at, row in enumerate(zip_longest(*texts))}
        corpus = self._corpus.at([example.number for example in candidates])
        corpus = corpus._replace(systems=systems, memo=None)  # type: ignore[arg-type]
        total = np.zeros((len(systems), len(texts)))
        for family, column, sign in self._goals:
            family.check(corpus)
            computed = family.compute(corpus)
            total += sign * computed.values[:, :, family.columns.index(column)]
            self.uses |= dict.fromkeys(computed.uses)
        return total
