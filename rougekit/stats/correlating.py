"""How well measures agree with people's scores, and whether one agrees better than another."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

import numpy as np

from rougekit.errors import RougekitError, some_of, warn
from rougekit.resampling import Bootstrap, Floats
from rougekit.scores import WHOLE_SYSTEM, Scores
from rougekit.signature import value_text
from rougekit.stats.correlation import Contest, CorrelateSettings, Correlation, Correlations
from rougekit.stats.correlation_tests import CorrelationTest, tested
from rougekit.stats.levels import Level, Resampling, Units, bootstrapped, observed

USUAL_RESAMPLES = 1000
FEWEST_SYSTEMS = 3  # two always correlate perfectly


def correlate_columns(scores: Scores, gold: Scores, settings: CorrelateSettings) -> Correlations:
    """`scores` and `gold` have the same systems and examples."""
    scores = scores.with_lower_better(set(settings.lower_is_better) - set(gold.columns))
    baseline = [name for name in scores.columns if name == settings.baseline]
    scores = scores.select([*(settings.columns or scores.columns), *baseline])
    levels = chosen_levels(scores, gold, settings)
    over = settings.over or ("both" if len(scores.systems) >= FEWEST_SYSTEMS else "examples")
    pairs = _pairs(scores, settings) if settings.chosen_test else []
    resamples = USUAL_RESAMPLES if settings.resamples is None else settings.resamples
    if settings.chosen_test == "permutation":
        resamples = settings.trials(USUAL_RESAMPLES, len(pairs))
    bootstrap = Bootstrap(resamples, settings.confidence, settings.seed)
    golds = dict(zip(gold.columns, gold.values.transpose(2, 0, 1), strict=True))
    correlations = [
        found
        for (name, z), level, at in product(golds.items(), levels, range(len(scores.columns)))
        for found in _correlations(
            name, level, scores.columns[at], scores.values[:, :, at], z, over, bootstrap, settings
        )
    ]
    undefined = list(dict.fromkeys(one.column for one in correlations if np.isnan(one.value)))
    if undefined:
        warn(f"{some_of(undefined)} or the gold is constant, so some correlations are undefined")
    test = settings.chosen_test
    tests = list(_contests(test, scores, golds, levels, pairs, bootstrap, settings)) if test else []
    signature = settings.signed(scores, gold=value_text(gold.columns))
    return Correlations(correlations, tests, signature, scores, settings, over)


def chosen_levels(scores: Scores, gold: Scores, settings: CorrelateSettings) -> list[Level]:
    possible: list[Level] = list(get_args(Level))
    if scores.examples[0] == WHOLE_SYSTEM or gold.examples[0] == WHOLE_SYSTEM:
        possible, cause = ["system"], "one input has a score for each system, and none by example"
    if len(scores.systems) < FEWEST_SYSTEMS:
        possible = [level for level in possible if level == "global"]
        cause = f"that needs {FEWEST_SYSTEMS} systems, and there is only {some_of(scores.systems)}"
    for level in settings.level or possible or ["system"]:
        if level not in possible:
            remedy = f"take --level {possible[0]}" if possible else "add systems"
            raise RougekitError(f"there is no correlation at {level} level: {cause}; {remedy}")
    if settings.test != "williams":
        return list(dict.fromkeys(settings.level)) or possible
    levels = list(dict.fromkeys(settings.level)) or possible[:1]
    if "global" in levels and len(scores.systems) > 1:
        warn(
            "Williams's test takes summaries of one example for independent, so at global level"
            " its p is often too small; take --test permutation"
        )
    return levels


def where_all_known(*matrices: Floats) -> list[Floats]:
    unknown = np.isnan(matrices).any(axis=0)
    return [np.where(unknown, np.nan, matrix) for matrix in matrices]


def _correlations(
    gold: str,
    level: Level,
    column: str,
    x: Floats,
    z: Floats,
    over: Units,
    bootstrap: Bootstrap,
    settings: CorrelateSettings,
) -> Iterator[Correlation]:
    x, z = where_all_known(x, z)
    coefficients = settings.coefficients
    values, count, skipped = observed(level, x, z, coefficients)
    samples = np.empty((0, len(values)))
    if bootstrap.resamples and not np.isnan(values).all():
        samples = bootstrapped(
            level, x, z, coefficients, Resampling(over, bootstrap, settings.jobs)
        )
    estimates = np.transpose([values, *bootstrap.bounds(samples)]).tolist()
    for coefficient, (value, low, high) in zip(coefficients, estimates, strict=True):
        yield Correlation(gold, level, coefficient, column, value, low, high, count, skipped)


def _pairs(scores: Scores, settings: CorrelateSettings) -> list[tuple[int, int]]:
    baseline = None if settings.baseline is None else scores.column_index(settings.baseline)
    pairs = settings.pairs(len(scores.columns), baseline)
    if not pairs:
        raise RougekitError(f"a test needs two measures, and there is only {scores.columns[0]}")
    return pairs


def _contests(
    test: CorrelationTest,
    scores: Scores,
    golds: dict[str, Floats],
    levels: list[Level],
    pairs: list[tuple[int, int]],
    bootstrap: Bootstrap,
    settings: CorrelateSettings,
) -> Iterator[Contest]:
    for (gold, z), level, coefficient in product(golds.items(), levels, settings.coefficients):
        # Swapping examples would mix the measures within each system's mean, and so hide how
        # much systems vary: the test would find differences that are not there.
        units = settings.over or ("systems" if level == "system" else "examples")
        plan = Resampling(units, bootstrap, settings.jobs)
        found = []
        for a, b in pairs:
            x, y, known = where_all_known(scores.values[:, :, a], scores.values[:, :, b], z)
            found.append(tested(test, level, coefficient, x, y, known, plan))
        adjusted = settings.adjusted(np.array([p for _, _, p in found])).tolist()
        for pair, (ours, theirs, p), p_adjusted in zip(pairs, found, adjusted, strict=True):
            names = scores.columns[pair[0]], scores.columns[pair[1]]
            difference, decided = abs(ours) - abs(theirs), p_adjusted <= settings.threshold
            yield Contest(
                gold,
                level,
                coefficient,
                *names,
                ours,
                theirs,
                difference,
                p,
                p_adjusted,
                "undecided" if not decided else "better" if difference > 0 else "worse",
            )
