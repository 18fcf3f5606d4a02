"""Whether one system is better than another, on the examples that both have."""

from dataclasses import replace

import numpy as np

from rougekit.errors import RougekitError, some_of, warn
from rougekit.resampling import Bootstrap
from rougekit.scores import Scores
from rougekit.stats.comparison import CompareSettings, Comparison, Difference
from rougekit.stats.paired_tests import paired_tests

USUAL_TRIALS = 10_000


def compare_systems(scores: Scores, settings: CompareSettings) -> Comparison:
    if len(scores.systems) < 2:
        raise RougekitError(f"there is only the system {scores.systems[0]}; give two or more")
    scores = scores.with_lower_better(settings.lower_is_better)
    scores = scores.select(settings.columns or _main_columns(scores))
    scores = _on_fair_examples(scores, settings.rank)
    baseline = None if settings.baseline is None else scores.system_index(settings.baseline)
    pairs = settings.pairs(len(scores.systems), baseline)
    if settings.test != "wilcoxon":
        resamples = settings.trials(USUAL_TRIALS, len(pairs))
    else:
        resamples = USUAL_TRIALS if settings.resamples is None else settings.resamples
    count = len(scores.examples)
    if (
        settings.test != "bootstrap"
        and settings.factor(len(pairs)) * 0.5 ** (count - 1) > settings.threshold
    ):
        warn(f"{count:,} examples are too few for any difference here to be significant")
    bootstrap = Bootstrap(resamples, settings.confidence, settings.seed)
    outcomes = paired_tests(scores, pairs, settings.test, bootstrap, settings.jobs)
    differences = []
    for column, found in zip(scores.columns, outcomes, strict=True):
        adjusted = settings.adjusted(np.array([outcome.p for outcome in found])).tolist()
        lower = scores.better(column) == "lower"
        for (first, second), outcome, p in zip(pairs, found, adjusted, strict=True):
            wins, losses = (
                (outcome.below, outcome.above) if lower else (outcome.above, outcome.below)
            )
            decided, ahead = p <= settings.threshold, (outcome.lead > 0) != lower
            differences.append(
                Difference(
                    column,
                    scores.systems[first],
                    scores.systems[second],
                    *outcome[:6],
                    p,
                    wins,
                    outcome.equal,
                    losses,
                    "undecided" if not decided else "better" if ahead else "worse",
                )
            )
    signature = settings.signed(scores)
    return Comparison(differences, signature, scores, settings, resamples)


def _main_columns(scores: Scores) -> list[str]:
    """F stands for its recall and precision, and rougekit's descriptive columns are left out.

    A table with no signature may be the user's own, whatever its columns are called.
    """
    sides = {
        f"{name[:-2]}.{side}"
        for name in scores.columns
        if name.endswith(".f")
        for side in ("recall", "precision")
    }
    skipped = sides | (scores.descriptive if scores.signature else set())
    main = [name for name in scores.columns if name not in skipped]
    return main or list(scores.columns)


def _on_fair_examples(scores: Scores, for_ranking: bool) -> Scores:
    """A ranking takes the examples that all systems have, and a pair those that both have."""
    shared = scores.on_shared_examples()
    if shared is scores:
        return scores
    counts = zip(scores.systems, scores.counts.max(axis=1).tolist(), strict=True)
    note = f"Examples by system: {some_of([f'{name} {count:,}' for name, count in counts], 30)}."
    if not for_ranking:
        note += " Each pair is compared on those that both have."
        return replace(scores, matching=f"{scores.matching} {note}".strip())
    kept = np.flatnonzero(~np.isnan(shared.values).all(axis=(0, 2))).tolist()
    if not kept:
        raise RougekitError(
            "no example has a score for every system, so they cannot be ranked; leave out the"
            " systems that have other examples, or compare pairs without --rank"
        )
    note += f" They are ranked on the {len(kept):,} that all have."
    return replace(shared.at(kept), matching=f"{scores.matching} {note}".strip())
