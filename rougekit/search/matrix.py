"""The scores of all pairs, and the candidate that agrees best with the others."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

import numpy as np

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.packed import Column
from rougekit.parallel import run_all
from rougekit.resampling import Floats
from rougekit.search.pair_metrics import PairMetric, Tile


def all_pairs(metric: PairMetric, hypotheses: Column, references: Column) -> Floats:
    """[hypothesis, reference]"""
    check_pairs(len(hypotheses), len(references))
    rows = metric.tiles(hypotheses, "hypothesis")
    are_same = hypotheses == references
    columns = rows if are_same else metric.tiles(references, "reference")
    metric.note_short(metric.count_short(rows if are_same else rows + columns))
    return _matrix(metric, rows, columns, metric.jobs)


def expected_scores(metric: PairMetric, groups: Sequence[Column]) -> list[Floats]:
    """For each group, each candidate's mean score against all the group's, itself included."""
    check_pairs(*[max(map(len, groups))] * 2)
    jobs_of_each = max(1, metric.jobs // max(1, len(groups) // 2))  # if there are few groups

    def means(number: int) -> tuple[Floats, int]:
        tiles = metric.tiles(groups[number], f"group {number + 1:,}, candidate", jobs=jobs_of_each)
        scores = _matrix(metric, tiles, tiles, jobs_of_each)
        return scores.mean(axis=1), metric.count_short(tiles)

    found = run_all(means, range(len(groups)), metric.jobs, "scoring")
    metric.note_short(sum(short for _, short in found))
    return [scores for scores, _ in found]


def check_pairs(hypotheses: int, references: int) -> None:
    if hypotheses * references > limits.SCORES:
        raise RougekitError(
            f"{hypotheses:,} by {references:,} are more than the limit of {limits.SCORES:,} scores;"
            " take fewer at once. `nearest` and `dedupe` search lists of any length"
        )


def _matrix(metric: PairMetric, rows: list[Tile], columns: list[Tile], jobs: int) -> Floats:
    if len(rows) == len(columns) == 1:
        return metric.scores(rows[0], columns[0])
    scores = np.empty([tiles[-1].stop if tiles else 0 for tiles in (rows, columns)])
    is_mirrored = rows is columns and metric.has_symmetric_counts

    def fill(pair: tuple[Tile, Tile]) -> None:
        down, across = (slice(tile.start, tile.stop) for tile in pair)
        counts = metric.counts(*pair)
        scores[down, across] = metric.scores_of(counts)
        if is_mirrored and down != across:
            scores[across, down] = metric.scores_of([order.mirrored() for order in counts])

    pairs = combinations_with_replacement(rows, 2) if is_mirrored else product(rows, columns)
    run_all(fill, list(pairs), jobs, "scoring")
    return scores
