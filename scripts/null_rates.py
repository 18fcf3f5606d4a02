"""Print how often each significance test rejects a true null, as docs/statistics.md shows it."""

import warnings
from itertools import product

import numpy as np

import rougekit
from rougekit.resampling import Floats

TRIALS = 2000
SYSTEMS, EXAMPLES = 25, 40
COEFFICIENTS = ("pearson", "spearman", "kendall")


def system_rate(test: str, examples: int) -> float:
    """Two equal systems with skewed scores, on examples of varying difficulty."""
    rng = np.random.default_rng(1)
    values = rng.beta(2, 5, (1, examples, TRIALS)) + rng.beta(2, 5, (2, examples, TRIALS))
    ids, columns = (list(map(str, range(count))) for count in (examples, TRIALS))
    scores = rougekit.Scores(["a", "b"], ids, columns, values, "")
    found = rougekit.compare(scores, test=test, resamples=1999).differences
    return sum(outcome.p <= 0.05 for outcome in found) / TRIALS


def measure_rate(test: str, level: str, coefficient: str, by_example: float = 0) -> float:
    """Two equally good measures. At system level, each also has its favourite systems."""
    rng = np.random.default_rng(1)

    def noise() -> Floats:
        by_system = rng.normal(0, 0.5 * (level == "system"), (SYSTEMS, 1))
        values = by_system + rng.normal(size=(SYSTEMS, EXAMPLES))
        return values + rng.normal(0, by_example, EXAMPLES) if by_example else values

    options = {"level": level, "coefficient": coefficient, "test": test}
    rejected = 0
    for seed in range(TRIALS):
        gold = noise()
        first, second = gold + noise(), 3 * (gold + noise())
        resamples = 199 if test == "permutation" else 0
        result = rougekit.correlate(first, second, gold, seed=seed, resamples=resamples, **options)
        rejected += result.tests[0].p <= 0.05
    return rejected / TRIALS


def main() -> None:
    print("| Test | Rejected |\n|---|---|")
    for test in ("randomization", "bootstrap", "wilcoxon"):
        rates = (f"{system_rate(test, count):.1%} with {count} examples" for count in (20, 100))
        print(f"| `{test}` | {', '.join(rates)} |", flush=True)
    print("\n| Test | System | Summary | Global | Global, examples differ |\n|---|--:|--:|--:|--:|")
    warnings.simplefilter("ignore", rougekit.RougekitWarning)
    for test, coefficient in product(
        ("permutation", "williams", "williams-unsigned"), COEFFICIENTS
    ):
        cells = []
        for level, by_example in (("system", 0), ("summary", 0), ("global", 0), ("global", 0.5)):
            try:
                cells.append(f"{measure_rate(test, level, coefficient, by_example):.1%}")
            except rougekit.RougekitError:
                cells.append("refused")
        if set(cells) != {"refused"}:
            print(f"| `{test}`, {coefficient.title()} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
