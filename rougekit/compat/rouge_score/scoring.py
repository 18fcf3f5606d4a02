"""The package's types for scores, and its bootstrap."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from rougekit.errors import RougekitError
from rougekit.resampling import Floats

DRAWS_AT_ONCE = 2**17


class Score(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


class AggregateScore(NamedTuple):
    low: Score
    mid: Score
    high: Score


class BaseScorer(ABC):
    @abstractmethod
    def score(self, target: str, prediction: str) -> dict[str, Score]: ...


class BootstrapAggregator:
    """It takes the original's draws from numpy's global generator, so a seed gives its floats."""

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if not 0 <= confidence_interval <= 1:
            raise RougekitError(f"confidence_interval is {confidence_interval}; give 0 to 1")
        if n_samples < 1:
            raise RougekitError(f"n_samples is {n_samples}; give at least 1")
        self._confidence_interval, self._n_samples = confidence_interval, n_samples
        self._scores: dict[str, list[Any]] = defaultdict(list)

    def add_scores(self, scores: Mapping[str, Any]) -> None:
        """Each is a `Score`, or another named tuple of numbers."""
        for name, score in scores.items():
            self._scores[name].append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        """For each name: the interval of the resamples' means, and as `mid` their median."""
        tail = (1 - self._confidence_interval) / 2
        percents = 100 * np.array([tail, 0.5, 1 - tail])
        results = {}
        for name, scores in self._scores.items():
            rows = np.fromiter(chain.from_iterable(scores), float).reshape(len(scores), -1)
            bounds = np.percentile(_resampled_means(rows, self._n_samples), percents, axis=0)
            results[name] = AggregateScore(*(type(scores[0])(*bound) for bound in bounds))
        return results


def _resampled_means(rows: Floats, resamples: int) -> Floats:
    step = max(1, DRAWS_AT_ONCE // len(rows))
    means = []
    for start in range(0, resamples, step):
        draws = np.random.randint(len(rows), size=(min(step, resamples - start), len(rows)))
        # Along the first axis numpy adds in order, as it does for the original.
        means.append(rows.take(draws.T, axis=0).mean(axis=0))
    return np.concatenate(means)


def fmeasure(precision: float, recall: float) -> float:
    total = precision + recall
    return 2 * precision * recall / total if total > 0 else 0.0
