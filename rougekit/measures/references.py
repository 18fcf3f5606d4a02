"""From a score against each reference to one score: the rules mean, best and jackknife."""

import numpy as np

from rougekit.measures.contract import Better, Rule
from rougekit.resampling import Floats, known_mean

RULES_OVER_SCORES: tuple[Rule, ...] = ("mean", "best", "jackknife")


def over_references(values: Floats, rule: Rule, better: Better = "higher") -> Floats:
    """The first axis is the references, with NaN for an absent one or a missing score."""
    if len(values) == 1:
        return np.asarray(values[0])
    if rule == "mean":
        return known_mean(values, axis=0)
    best = (np.fmin if better == "lower" else np.fmax).reduce
    if rule == "best":
        return np.asarray(best(values))
    folds = np.stack([best(np.delete(values, left_out, axis=0)) for left_out in range(len(values))])
    averaged = known_mean(np.where(np.isnan(values), np.nan, folds), axis=0)
    return np.where(np.isnan(averaged), best(values), averaged)
