"""Relative utility and sentence-rank correlation: measures of which sentences an extract takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.measures.contract import HIGHER, Better, Computed, Family, Measure
from rougekit.measures.extracts.chosen import SourceSentences, numbers_in
from rougekit.measures.references import RULES_OVER_SCORES, over_references
from rougekit.options import option
from rougekit.resampling import Floats
from rougekit.settings import WORD_OPTIONS
from rougekit.text.sentence_blocks import SentenceBlock, map_sentences

UTILITY: dict[str, Better] = {"utility.raw": "higher", "utility.judges": "neither"}
UTILITY |= {"utility.random": "neither", "utility.normalized": "higher"}
RANKS = "rankcorr"
RATINGS = "sentence_ratings"
ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True)
class SentenceChoice(Family):
    """Whether an extract takes the sentences that judges rate highly, or that references take."""

    names = ("utility", RANKS)
    without = WORD_OPTIONS

    numbered_from: Literal[0, 1] | None = option(
        None, "Extracts are not texts, but their sentences' numbers, counted from this."
    )
    ranked: bool = option(False, "For rankcorr: extracts list their best sentence first.")

    def measures_named(self, name: str) -> Sequence[Measure]:
        # With numbers, the ratings tell how many sentences there are.
        sources = "sources" if self.numbered_from is None else f"{RATINGS} or sources"
        if name.lower() == RANKS:
            needs = (f"{RATINGS} or references", sources)
            return [Measure(RANKS, {RANKS: HIGHER}, needs, RULES_OVER_SCORES)]
        return [Measure("utility", UTILITY, (RATINGS, sources))]

    @property
    def needs_sentences(self) -> bool:
        return True

    def compute(self, corpus: Corpus) -> Computed:
        references = () if corpus.sentence_ratings else corpus.references
        owners = [*corpus.systems, *(f"reference {at + 1}" for at in range(len(references)))]
        values = np.full((len(corpus.systems), len(corpus.ids), len(self.columns)), np.nan)
        unlike: dict[str, list[int]] = {name: [] for name in corpus.systems}

        def work(block: SentenceBlock) -> None:
            for example in range(block.start, block.stop):
                ratings = corpus.sentence_ratings[example] if corpus.sentence_ratings else None
                if ratings is not None and not ratings.size:
                    continue
                count, extracts = self._extracts(corpus, block, example, ratings, owners)
                if ratings is None:
                    ratings = self._as_ratings(extracts[len(unlike) :], count, corpus.ids[example])
                for row, name in enumerate(corpus.systems):
                    if (extract := extracts[row]) is None:
                        unlike[name].append(example)
                    elif extract:
                        values[row, example] = self._scores(ratings, extract)

        texts = [*corpus.systems.values(), *references]
        map_sentences(work, corpus, texts, self.analysis, self.jobs)
        _note_unlike(unlike, corpus)
        return Computed(values)

    def _extracts(
        self,
        corpus: Corpus,
        block: SentenceBlock,
        example: int,
        ratings: Floats | None,
        owners: Sequence[str],
    ) -> tuple[int, list[list[int] | None]]:
        """The number of the source's sentences, and those that each of the `owners` takes."""
        name, sources = corpus.ids[example], len(corpus.sources)
        sentences = block.written(block.span(example, 0, sources))
        count = len(sentences) if ratings is None else ratings.shape[1]
        if sources and len(sentences) != count:
            raise RougekitError(
                f"the source of example {name} has {len(sentences):,} sentences, but {count:,} are"
                " rated; mark the ends of its sentences with <n>, or give them as a list with"
                " --lists sentences"
            )
        spans = (block.span(example, column) for column in range(sources, block.width))
        texts = [b" ".join(block.written(span)) for span in spans]
        if self.numbered_from is None:
            return count, list(map(SourceSentences(sentences).taken_by, texts))
        return count, [
            numbers_in(text, self.numbered_from, count, f"{owner}, example {name},")
            for owner, text in zip(owners, texts, strict=True)
        ]

    def _as_ratings(self, extracts: Sequence[list[int] | None], count: int, example: str) -> Floats:
        """[reference, sentence]"""
        if None in extracts:
            raise RougekitError(
                f"a reference of example {example} is not made of its source's sentences; {RANKS}"
                " needs extracts, or --sentence-ratings"
            )
        return np.array([self._ranking(extract or [], count) for extract in extracts])

    def _ranking(self, extract: list[int], count: int) -> Floats:
        ranking = np.zeros(count)
        ranking[extract] = np.arange(len(extract), 0, -1) if self.ranked else 1
        return ranking

    def _scores(self, ratings: Floats, extract: list[int]) -> list[float]:
        scores = []
        for measure in self.measures:
            if measure.name == RANKS:
                by_judge = rank_correlations(ratings, self._ranking(extract, ratings.shape[1]))
                scores.append(float(over_references(by_judge, self.rule(measure))))
            else:
                scores += relative_utility(ratings, extract)
        return scores


def relative_utility(ratings: Floats, extract: list[int]) -> list[float]:
    """S, J, R and (S - R) / (J - R) of Radev and Tam, for ratings by [judge, sentence]."""
    ratings = ratings[ratings.any(axis=1)]  # to a judge who gives only zeros, no extract is better
    judges, size = len(ratings), len(extract)
    if not judges:
        return [np.nan] * len(UTILITY)
    favourites = np.argsort(-ratings, axis=1, kind="stable")[:, :size]
    totals = ratings[:, favourites].sum(axis=2)  # [whose ratings, whose favourites]
    best = totals.diagonal()
    raw = np.mean(ratings[:, extract].sum(axis=1) / best)
    chance = np.mean(ratings.mean(axis=1) * size / best)
    of_others = (totals / best[:, None])[~np.eye(judges, dtype=bool)]
    agreed = of_others.mean() if judges > 1 else np.nan
    normalized = (raw - chance) / (agreed - chance) if agreed > chance + ROUNDING else np.nan
    return [float(score) for score in (raw, agreed, chance, normalized)]


def rank_correlations(ratings: Floats, ranking: Floats) -> Floats:
    """Spearman's rho with each judge. It has no value where one side ties all sentences."""
    own, theirs = _centred_ranks(ranking), np.array(list(map(_centred_ranks, ratings)))
    with np.errstate(invalid="ignore"):
        correlations: Floats = theirs @ own / np.sqrt(np.square(theirs).sum(axis=1) * (own @ own))
    return correlations


def _centred_ranks(values: Floats) -> Floats:
    """Each value's count of lower ones less higher ones, which is its midrank on another scale."""
    ordered = np.sort(values)
    lower, not_higher = ordered.searchsorted(values), ordered.searchsorted(values, "right")
    return (lower + not_higher - len(values)).astype(np.float64)


def _note_unlike(unlike: dict[str, list[int]], corpus: Corpus) -> None:
    """`unlike` has, by system, the examples whose summaries are no extracts."""
    for name, examples in unlike.items():
        if examples:
            ids = some_of([corpus.ids[at] for at in sorted(examples)])
            warn(
                f"the summary by {name} is not made of its source's sentences, and so has no score"
                f" as an extract, in example {ids}. If it lists their numbers, add --numbered-from"
            )
