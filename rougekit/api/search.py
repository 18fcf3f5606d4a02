"""All pairs, the consensus of candidates, and searches for texts that are alike."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import as_list
from rougekit.errors import RougekitError
from rougekit.io.sheets import Cell
from rougekit.packed import Column, Texts
from rougekit.resampling import Floats
from rougekit.search.finders import Finder, Found, finder_for
from rougekit.search.findings import Consensus, Duplicates, Neighbours
from rougekit.search.matrix import all_pairs, expected_scores
from rougekit.search.metric_options import (
    DedupeOptions,
    MetricOptions,
    NearestOptions,
    Search,
    search_of,
)
from rougekit.search.neighbours import best_for, nearest_references, repetitions
from rougekit.search.pair_metrics import PairMetric


def pairwise(
    *,
    hypotheses: Iterable[str],
    references: Iterable[str] | None = None,
    metric: str | None = None,
    **options: Any,
) -> Floats:
    """The score of each hypothesis against each reference, as an array [hypothesis, reference].

    With no `references`, the hypotheses are scored against themselves. `metric` is "rougeL.f" by
    default. The other keywords are those of `rougekit.score` for words, presets and threads.
    """
    search = search_of(MetricOptions, {"metric": metric, **options})
    rows = _texts(hypotheses, "hypotheses")
    columns = rows if references is None else _texts(references, "references")
    return all_pairs(search.metric_for(rows, columns), rows, columns)


def consensus(
    candidates: Iterable[Iterable[str | None]],
    *,
    ids: Iterable[Cell] | None = None,
    metric: str | None = None,
    **options: Any,
) -> Consensus:
    """For each group of candidates, the one with the best mean score against the whole group.

    That is the choice of minimum Bayes risk decoding. A None in a group is passed over.
    """
    search = search_of(MetricOptions, {"metric": metric, **options})
    groups = [
        _texts(group, f"candidates[{number}]", may_lack=True)
        for number, group in enumerate(as_list(candidates, "candidates"))
    ]
    present = [[text for text in group if text is not None] for group in groups]
    if not (groups and all(present)):
        place = f"candidates[{present.index([])}]" if groups else "candidates"
        raise RougekitError(f"{place} holds no text; give a list of texts for each example")
    scorer = search.metric_for([text for group in present for text in group])
    scores = expected_scores(scorer, present)
    for number, group in enumerate(groups):
        if len(group) > len(scores[number]):
            spread = np.full(len(group), np.nan)
            spread[[text is not None for text in group]] = scores[number]
            scores[number] = spread
    return Consensus(scorer.name, search.sign(scorer), groups, _ids(ids, groups), scores)


def dedupe(
    texts: Iterable[str] | Column,
    *,
    ids: Iterable[Cell] | None = None,
    metric: str | None = None,
    threshold: float | None = None,
    **options: Any,
) -> Duplicates:
    """Keep each text that scores no more than the `threshold`, 0.7, with any kept before it."""
    search = search_of(DedupeOptions, {"metric": metric, "threshold": threshold, **options})
    column = _some_texts(texts, "texts")
    names, scorer = _ids(ids, column), search.metric_for(column)
    matches, scores = _with_gaps(repetitions(scorer, column, search.options.threshold))
    return Duplicates(scorer.name, search.sign(scorer), column, names, matches[:, 0], scores[:, 0])


def nearest(
    *,
    hypotheses: Iterable[str] | Column,
    references: Iterable[str] | Column,
    ids: Iterable[Cell] | None = None,
    reference_ids: Iterable[Cell] | None = None,
    metric: str | None = None,
    top: int | None = None,
    threshold: float | None = None,
    **options: Any,
) -> Neighbours:
    """For each hypothesis, its `top` best references; with a `threshold`, only those above."""
    own = {"metric": metric, "top": top, "threshold": threshold}
    search = search_of(NearestOptions, own | options)
    texts = _some_texts(hypotheses, "hypotheses"), _some_texts(references, "references")
    names = _ids(ids, texts[0]), _ids(reference_ids, texts[1])
    scorer, floor = search.metric_for(*texts), search.options.threshold
    found = _with_gaps(nearest_references(scorer, *texts, search.options.top, floor))
    return Neighbours(scorer.name, search.sign(scorer), texts, names, floor, *found)


class Match(NamedTuple):
    position: int
    score: float
    text: str


class Index:
    """References that can be added to at any time, and searched exactly.

    Its options are those of `pairwise`. It can be shared by threads, and pickled.
    """

    _search: Search[MetricOptions]
    _ready: tuple[PairMetric, Finder] | None

    def __init__(self, texts: Iterable[str] = (), *, metric: str | None = None, **options: Any):
        self.__setstate__((search_of(MetricOptions, {"metric": metric, **options}), []))
        self.extend(texts)

    def add(self, text: str) -> None:
        self.extend([_text(text)])

    def extend(self, texts: Iterable[str]) -> None:
        new = _texts(texts, "texts")
        with self._lock:
            limits.check_range("the number of texts", len(self) + len(new), 0, limits.EXAMPLES)
            if new and self._ready is None:  # its first texts settle how words are found
                self._prepare(self._search.metric_for(new))
            for text in new:
                # The next search prepares them, and one past the limits would fail every search.
                if self._ready and len(text or "") > limits.SENTENCE_TOKENS:
                    self._ready[0].tiles([text], "new text")
            self._texts += new

    def nearest(self, text: str, top: int = 1, threshold: float | None = None) -> list[Match]:
        """The text's `top` best references; with a `threshold`, only those above."""
        top = NearestOptions.converted("top", top)
        floor = None if threshold is None else NearestOptions.converted("threshold", threshold)
        with self._lock:
            if self._ready is None:
                return []
            metric, finder = self._ready
            tiles = metric.tiles([_text(text)], "hypothesis")
            metric.note_short(metric.count_short(tiles))
            found = best_for(finder, tiles[0], min(top, len(self)), floor)
        ranks = zip(found.positions[0].tolist(), found.scores[0].tolist(), strict=True)
        return [Match(at, score, self[at]) for at, score in ranks if at >= 0]

    def add_if_new(self, text: str, threshold: float = 0.7) -> bool:
        """Add the text unless it scores above the threshold with any here. Say if it was added."""
        with self._lock:
            is_new = not self.nearest(
                text, threshold=DedupeOptions.converted("threshold", threshold)
            )
            if is_new:
                self.add(text)
        return is_new

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, position: int) -> str:
        return self._texts[position] or ""

    def _prepare(self, metric: PairMetric) -> None:
        self._search = self._search._replace(family=metric.family)
        self._ready = metric, finder_for(metric, self._texts, "text")

    def __getstate__(self) -> tuple[Any, ...]:
        return self._search, self._texts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._search = state[0]
        self._texts: list[str | None] = list(state[1])
        self._lock = threading.RLock()
        self._ready = None
        if self._texts:
            self._prepare(self._search.metric())


def _text(text: str) -> str:
    if not isinstance(text, str):
        raise RougekitError(f"a text must be a string, not {type(text).__name__}")
    return text


def _texts(values: Iterable[Any], role: str, may_lack: bool = False) -> Column:
    if isinstance(values, Texts) and not values.has_absent:
        return values
    texts = as_list(values, role)
    if set(map(type, texts)) - {str}:
        for at, text in enumerate(texts):
            if not (isinstance(text, str) or (may_lack and text is None)):
                raise RougekitError(f"{role}[{at}] must be a string, not {type(text).__name__}")
    return texts


def _some_texts(values: Iterable[Any], role: str) -> Column:
    texts = _texts(values, role)
    limits.check_range(f"the number of {role}", len(texts), 1, limits.EXAMPLES)
    return texts


def _ids(ids: Iterable[Cell] | None, texts: Sequence[Any]) -> Sequence[Cell]:
    """By default the positions, from 0."""
    if ids is None:
        return range(len(texts))
    names = ids if isinstance(ids, Sequence) and not isinstance(ids, str) else as_list(ids, "ids")
    if len(names) != len(texts):
        raise RougekitError(
            f"there are {len(names):,} IDs for {len(texts):,} entries; give one each"
        )
    return names


def _with_gaps(found: Found) -> Found:
    return found._replace(scores=np.where(found.positions < 0, np.nan, found.scores))
