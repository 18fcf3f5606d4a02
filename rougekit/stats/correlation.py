"""How well measures agree with people's scores, and whether one agrees better than another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, get_args

import numpy as np

from rougekit.errors import RougekitError, some_of, warn
from rougekit.io.output import Result
from rougekit.io.sheets import Sheet
from rougekit.options import option
from rougekit.resampling import Bootstrap, Floats
from rougekit.scores import WHOLE_SYSTEM, Scores
from rougekit.signature import value_text
from rougekit.stats.correlation_sheets import correlation_document, correlation_sheet
from rougekit.stats.correlation_tests import CorrelationTest, tested
from rougekit.stats.groups import Coefficient
from rougekit.stats.levels import Level, Resampling, Units, bootstrapped, observed
from rougekit.stats.significance import Decision, SignificanceSettings

USUAL_RESAMPLES = 1000
FEWEST_SYSTEMS = 3  # two always correlate perfectly


@dataclass(frozen=True, kw_only=True)
class CorrelateSettings(SignificanceSettings):
    command = "correlate"

    gold: tuple[str, ...] = option((), "The people's columns; by default the last file's only one.")
    level: tuple[Level, ...] = option((), "system, summary or global; by default all.")
    coefficient: tuple[Coefficient, ...] = option(
        (), "pearson, spearman or kendall; by default all, or in a test pearson."
    )
    over: Units | None = option(
        None,
        "What is resampled (by default both) and swapped (systems at system level, else examples).",
    )
    test: CorrelationTest | None = option(None, "Test which measure agrees better with the gold.")

    def __post_init__(self) -> None:
        is_one_pearson = "summary" not in self.level and self.coefficients == ("pearson",)
        if self.test == "williams" and not is_one_pearson:
            raise RougekitError(
                "Williams's p-value holds only for Pearson's r, and not at summary level; take"
                " --test permutation, or williams-unsigned to reproduce nlpstats"
            )

    @property
    def coefficients(self) -> tuple[Coefficient, ...]:
        usual: tuple[Coefficient, ...] = ("pearson",) if self.chosen_test else get_args(Coefficient)
        return tuple(dict.fromkeys(self.coefficient)) or usual

    @property
    def named_measures(self) -> list[str]:
        return [*self.columns, *filter(None, [self.baseline])]

    @property
    def chosen_test(self) -> CorrelationTest | None:
        return self.test or ("permutation" if self.baseline else None)


class Correlation(NamedTuple):
    """`n` counts systems, examples or summaries, by level, and `skipped` constant examples."""

    gold: str
    level: Level
    coefficient: Coefficient
    column: str
    value: float
    low: float
    high: float
    n: int
    skipped: int


class Contest(NamedTuple):
    """Whether `column` follows the gold more closely than `baseline` does, whatever the signs."""

    gold: str
    level: Level
    coefficient: Coefficient
    column: str
    baseline: str
    column_value: float
    baseline_value: float
    difference: float
    p: float
    p_adjusted: float
    verdict: Decision


@dataclass(frozen=True, eq=False, repr=False)
class Correlations(Result):
    correlations: Sequence[Correlation]
    tests: Sequence[Contest]
    signature: str
    scores: Scores
    settings: CorrelateSettings
    over: Units

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return correlation_sheet(self, style, digits)

    def document(self) -> dict[str, Any]:
        return correlation_document(self)

    def of(
        self,
        column: str | None = None,
        level: str | None = None,
        coefficient: str | None = None,
        gold: str | None = None,
    ) -> Correlation:
        """One correlation. Name as much as tells it from the others."""
        wanted = {"column": column, "level": level, "coefficient": coefficient, "gold": gold}
        found = list(self.correlations)
        for key, value in wanted.items():
            known = list(dict.fromkeys(getattr(one, key) for one in found))
            if value not in known and (value is not None or len(known) > 1):
                raise RougekitError(f"the {key} must be one of {some_of(known, 12)}")
            found = [one for one in found if value in (None, getattr(one, key))]
        return found[0]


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
