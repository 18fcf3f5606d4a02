"""The extract that scores best against the references, by any measure."""

import warnings
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice, zip_longest
from operator import add
from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, RougekitWarning, some_of
from rougekit.kernels.lines import only_kept
from rougekit.kernels.oracle import OracleSearch
from rougekit.measures.contract import Family, Kept
from rougekit.measures.registry import family_of, find_family
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import Rouge
from rougekit.resampling import Floats
from rougekit.search.extracts import BaselineSettings, Budget, Extract, extract_of
from rougekit.text.analysis import Analysis
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences, sentence_analyzer

ROUNDING = 1e-12  # equal scores can differ by this as doubles
LONGEST_GRAM = 9  # the kernel lists the n-grams of every order up to its own
CANDIDATES_AT_ONCE = 256  # of each example in a block
_SHARED_OPTIONS = ("preset", *Family.declared())
_PRESUMM_KEEPS = bytes(chr(byte) in f"{ascii_letters}{digits} \t\xff" for byte in range(256))

Numbers = tuple[int, ...]


class Goal(NamedTuple):
    """A column to raise, or with a `sign` of -1 to lower."""

    family: Family
    column: str
    sign: int

    def as_f_score(self, references: int) -> tuple[int, float] | None:
        """The n and the alpha of a ROUGE-N that the kernel can search by."""
        family = self.family
        if type(family) is not Rouge or (counted := family.rules.measures[0]).kind != "N":
            return None
        if family.rules.distinct or counted.size > LONGEST_GRAM:
            return None
        if references > 1 and family.rule(family.measures[0]) != "pool":
            return None
        alphas = {"recall": 0.0, "precision": 1.0, "f": family.alpha}
        return counted.size, alphas[self.column.rpartition(".")[2]]


def oracle_extracts(corpus: Corpus, settings: BaselineSettings) -> tuple[list[Extract], list[str]]:
    """And what their measures use, for the signature."""
    if settings.preset == "presumm":
        if not corpus.references or max(corpus.counts_of(corpus.references)) > 1:
            raise RougekitError("PreSumm's oracle needs one reference for each example; see --ref")
        return _by_kernel(corpus, settings, [(1, 0.5), (2, 0.5)], None), []
    goals = [_goal(name, corpus, settings) for name in settings.metric]
    analyses = {goal.family.analysis for goal in goals}
    uses = [used for goal in goals for used in goal.family.uses(corpus.presplit)]
    parts = list(filter(None, (goal.as_f_score(len(corpus.references)) for goal in goals)))
    analysis = goals[0].family.analysis
    limit, budget = analysis.byte_limit or analysis.word_limit, settings.budget
    is_uncut = not limit or (
        budget.cut and budget.gap == bool(analysis.byte_limit) and budget.size <= limit
    )
    if len(parts) == len(goals) and len(analyses) == 1 and is_uncut:
        return _by_kernel(corpus, settings, parts, analysis), uses
    search = _ScoringSearch(corpus, settings, goals)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RougekitWarning)  # they would be about the candidates
        blocks = map_sentences(search.extracts, corpus, (), settings.analysis, 1)
    return list(chain(*blocks)), [*uses, *search.uses]


def _goal(text: str, corpus: Corpus, settings: BaselineSettings) -> Goal:
    """`text` is a column or a measure, with any options: rouge2.recall, rougeL(stem=yes), js."""
    name, opening, own = map(str.strip, text.partition("("))
    head, _, part = name.rpartition(".")
    measure, part = (head, part) if part.isalpha() and head and find_family(head) else (name, "")
    kind, options = family_of(measure), {}
    shared = {key: value for key, value in settings.changed().items() if key in _SHARED_OPTIONS}
    for key, value in {**settings.of_measures, **shared}.items():
        with suppress(RougekitError):  # it is for other measures
            options[key] = kind.converted(key, value)
    options["jobs"] = settings.jobs
    request = Request.create([measure + opening + own], **options)
    columns = {output.column: output.better for output in request.outputs}
    fitting = [column for column in columns if column.lower().endswith(f".{part or 'f'}".lower())]
    fitting = fitting or ([] if part else list(columns))
    if len(fitting) != 1 or columns[fitting[0]] == "neither":
        directed = [column for column, better in columns.items() if better != "neither"]
        advice = f"name one of {some_of(directed, 12)}" if directed else "name another measure"
        raise RougekitError(f"the oracle needs one column with a better direction; {advice}")
    family = replace(request.families[0], kept=Kept()).seeing(corpus)
    for one in family.measures:
        one.parts_in(corpus)
        if not one.is_local:
            raise RougekitError(f"{name} depends on the other examples, so it has no oracle")
    return Goal(family, fitting[0], 1 if columns[fitting[0]] == "higher" else -1)


def _costs(block: SentenceBlock, corpus: Corpus, budget: Budget) -> list[int]:
    """Of each sentence of the block. One that is past the budget by itself is cut to it."""
    costs = [1] * len(block.sentences)
    for example in range(block.start, block.stop) if budget.cut else ():
        for at in block.span(example, 0, len(corpus.sources)):
            start, size = budget.cut(block.sentences[at], budget.size)  # type: ignore[misc]
            costs[at] = min(size, budget.size) + budget.gap
            if size > budget.size:
                block.sentences[at] = start.rstrip()
    return costs


def _check_count(costs: Sequence[int], budget: Budget, most: int, example: str) -> None:
    if 2 ** min(len(costs), 64) > most and _has_more(tuple(costs), budget.size + budget.gap, most):
        raise RougekitError(
            f"example {example} has more than {most:,} extracts of this length, which is the exact"
            " oracle's limit for this measure; ask for shorter ones, or drop --exact"
        )


@lru_cache
def _has_more(costs: Numbers, budget: int, most: int) -> bool:
    """Whether more than so many sets of sentences fit the budget."""
    ways = [1] + [0] * min(budget, sum(costs))  # by their cost
    for cost in filter(None, costs):
        ways[cost:] = map(add, ways[cost:], ways[:])
        if sum(ways) > most:
            return True
    return False


def _by_kernel(
    corpus: Corpus,
    settings: BaselineSettings,
    parts: list[tuple[int, float]],
    analysis: Analysis | None,
) -> list[Extract]:
    """With no `analysis`, the words and the score are PreSumm's."""
    analyzer = sentence_analyzer(analysis or Analysis("verbatim"))
    budget, sources, references = settings.budget, len(corpus.sources), len(corpus.references)

    def work(block: SentenceBlock) -> list[Extract]:
        costs, examples = _costs(block, corpus, budget), range(block.start, block.stop)
        spans = [block.span(example, 0, sources) for example in examples]
        for example, span in zip(examples, spans, strict=True) if settings.exact else ():
            own = costs[span.start : span.stop]
            _check_count(own, budget, limits.ORACLE_EXTRACTS, corpus.ids[example])
        packed = block.packed if analysis else only_kept(block.packed, _PRESUMM_KEEPS)
        batch = analyzer.analyze_packed(packed, by_sentence=False)
        search = OracleSearch(
            batch.cells, batch.terms, block.firsts, sources, references, parts, not analysis
        )
        chosen = search.choose(costs, budget.size + budget.gap, settings.exact)
        return list(map(extract_of, chosen, map(block.written, spans)))

    of_references = (analysis or settings.analysis)._replace(find_sentences=False)
    blocks = map_sentences(
        work, corpus, corpus.references, settings.analysis, settings.jobs, of_references
    )
    return list(chain(*blocks))


class _Example:
    """One example's search: its candidates, and the best so far."""

    def __init__(self, number: int, sentences: list[bytes], costs: list[int], budget: int) -> None:
        self.number, self.sentences = number, sentences
        self._costs, self._budget = costs, budget
        self._usable = [at for at, sentence in enumerate(sentences) if sentence]
        self.best: Numbers = ()
        self.best_score = -np.inf

    def with_one_more(self) -> list[Numbers]:
        left = self._budget - sum(self._costs[at] for at in self.best)
        fitting = (at for at in self._usable if at not in self.best and self._costs[at] <= left)
        return [tuple(sorted([*self.best, at])) for at in fitting]

    def all_extracts(self) -> Iterator[Numbers]:
        """Smaller ones come first, and then earlier ones, so that they win ties."""
        level: list[tuple[Numbers, int]] = [((), self._budget)]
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
        costs = _costs(block, self._corpus, budget)
        for number in range(block.start, block.stop):
            span = block.span(number, 0, block.width)
            own = costs[span.start : span.stop]
            if self._settings.exact:
                _check_count(own, budget, limits.SCORED_EXTRACTS, self._corpus.ids[number])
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

    def _try(self, candidates: dict[_Example, Iterable[Numbers]]) -> None:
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

    def _scores(self, candidates: dict[_Example, list[Numbers]]) -> Floats:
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
