"""`compare`, `correlate`, the reader of saved scores, and `run`."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

import rougekit as kit
from rougekit.io.output import write_result

from .data import Data
from .harness import Case, python, rougekit

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
NLPSTATS_LEVELS = {"system": "system", "summary": "input", "global": "global"}
NLPSTATS_SCRIPT = """
import csv, numpy, nlpstats.correlations as peer
def matrix(path, column):
    return numpy.array([float(row[column]) for row in csv.DictReader(open(path))]).reshape(25, -1)
x, z = matrix({scores!r}, "rouge1.recall"), matrix({human!r}, "pyramid.lite")
for level in {levels}:
    for name in {coefficients}:
        print(peer.bootstrap(x, z, level, name, "both", n_resamples=1000)[:2])
"""


def cases(data: Data) -> Iterator[Case]:
    yield from _correlate(data)
    yield from _compare(data)
    yield from _run(data)


def _correlate(data: Data) -> Iterator[Case]:
    from nlpstats.correlations import bootstrap, permutation_test

    folder = data.corpora / "realsumm"
    corpus = kit.read(sorted(folder.glob("summaries/*")), folder / "references.txt")
    scores = kit.score(corpus, stem=True)
    human = kit.pyramid_score(units=folder / "SCUs.txt", labels=folder / "labels")
    x, y = (
        scores.select([column]).values[:, :, 0] for column in ("rouge1.recall", "rouge2.recall")
    )
    z = human.values[:, :, 0]
    coefficients = ["pearson", "spearman", "kendall"]
    for (level, theirs), name in product(NLPSTATS_LEVELS.items(), coefficients):
        yield Case(
            f"Python, `correlate` on REALSumm, 1,000 resamples: {level}, {name}",
            partial(kit.correlate, x, z, level=level, coefficient=name),
            partial(bootstrap, x, z, theirs, name, "both", n_resamples=1000),
            "nlpstats",
            _intervals_agree,
            "10×",
            slow=level == "summary",
        )
    for level, theirs in NLPSTATS_LEVELS.items():
        units = "systems" if level == "system" else "inputs"
        yield Case(
            f"Python, `correlate` on REALSumm, permutation test of 1,000 trials: {level}",
            partial(kit.correlate, x, y, z, level=level, test="permutation"),
            partial(permutation_test, x, y, z, theirs, "pearson", units, n_resamples=1000),
            "nlpstats",
            slow=level == "summary",
        )
    williams = partial(kit.correlate, x, y, z, test="williams")
    yield Case("Python, `correlate` on REALSumm, Williams's test", williams)
    files = {"scores": str(data.scratch / "realsumm.csv"), "human": str(data.scratch / "lite.csv")}
    for table, path in zip((scores, human), files.values(), strict=True):
        write_result(table.per_example(), path)
    one = ("correlate", *files.values(), "--columns=rouge1.recall")
    script = partial(NLPSTATS_SCRIPT.format, **files)
    yield Case(
        "Shell, `correlate` on REALSumm: one column, system level, Pearson",
        rougekit(*one, "--level=system", "--coefficient=pearson"),
        python(script(levels=["system"], coefficients=["pearson"])),
        "nlpstats",
    )
    yield Case(
        "Shell, `correlate` on REALSumm: one column, all levels and coefficients",
        rougekit(*one),
        python(script(levels=list(NLPSTATS_LEVELS.values()), coefficients=coefficients)),
        "nlpstats",
        target="10×",
        slow=True,
    )
    yield Case("Shell, `correlate` on REALSumm: 12 columns", rougekit("correlate", *files.values()))
    for examples in (1_149, 11_490):
        pair = _made_up(data, examples, 2).transpose(2, 0, 1)
        name = f"Python, `correlate` of 25 systems on {examples:,} examples: all levels"
        yield Case(name, partial(kit.correlate, *pair), slow=examples > 10_000)


def _intervals_agree(ours: kit.Correlations, theirs: Any) -> bool:
    """Within what 1,000 different draws allow."""
    found = ours.of()
    return bool(np.allclose([found.low, found.high], theirs[:2], atol=0.04))


def _made_up(data: Data, examples: int, columns: int) -> Any:
    rng = np.random.default_rng(data.seed)
    return (rng.beta(4, 6, (1, examples, 1)) + rng.beta(4, 6, (25, examples, columns))) / 2


def _compare(data: Data) -> Iterator[Case]:
    folder = data.corpora / "realsumm"
    summaries = sorted(folder.glob("summaries/*"))
    yield Case(
        "Shell, `compare --rank` of REALSumm's 25 systems, from texts",
        rougekit("compare", *summaries, "--ref", folder / "references.txt", "--stem", "--rank"),
    )
    measures = ("rouge1", "rouge2", "rougeL", "rougeLsum")
    columns = [f"{name}.{part}" for name in measures for part in ("recall", "precision", "f")]
    systems, examples = [f"system{at}" for at in range(25)], list(map(str, range(11_490)))
    scores = kit.Scores(systems, examples, columns, _made_up(data, 11_490, 12), "")
    saved = data.scratch / "25-systems.csv"
    if not saved.exists():
        write_result(scores.per_example(), saved)
    yield Case("Python, `read_scores` of 287,250 rows of 12", partial(kit.read_scores, saved))
    for test in ("randomization", "bootstrap", "wilcoxon"):
        name = f"`compare` of 25 systems on 11,490 examples, 4 columns, 10,000 trials: {test}"
        call = partial(kit.compare, scores, test=test, resamples=10_000)
        yield Case(f"Python, {name}", call, target="10 s")
        command = rougekit("compare", saved, "--test", test, "--trials=10000")
        yield Case(f"Shell, {name}", command, target="10 s")
    grades = dict(zip(systems, (_made_up(data, 12, 1)[:, :, 0] * 10).round(), strict=True))
    call = partial(kit.compare, grades, test="wilcoxon")
    yield Case("Python, `compare` of 25 systems on 12 tied grades: wilcoxon", call)
    for count in (11_490, 114_900):
        first, second = _made_up(data, count, 1)[:2, :, 0]
        yield Case(
            f"Python, `compare` of 2 systems on {count:,} examples, 10,000 trials",
            partial(kit.compare, {"a": first, "b": second}),
            partial(_scipy_randomization, first - second) if count < 100_000 else None,
            "scipy, with no interval",
        )


def _scipy_randomization(differences: Any) -> Any:
    from scipy.stats import permutation_test

    return permutation_test((differences,), np.mean, permutation_type="samples", batch=100)


def _run(data: Data) -> Iterator[Case]:
    output = ("--output-dir", data.scratch)
    yield Case("Shell, `run configs/paper.yaml`", rougekit("run", CONFIGS / "paper.yaml", *output))
    sweep = CONFIGS / "short-answers/sweep.yaml"
    for name, title in (("beetle", "Beetle"), ("scientsbank", "SciEntsBank")):
        changes = {
            "inputs.input": data.corpora / f"short-answers/{name}-train.jsonl",
            "sweep.held-out": data.corpora / f"short-answers/{name}-test.jsonl",
            "sweep.gold": "correct",
        }
        options = [f"--set={key}={value}" for key, value in changes.items()]
        yield Case(
            f"Shell, the sweep on {title}", rougekit("run", sweep, *options, *output), target="10 s"
        )
        yield Case(f"Python, the sweep on {title}", partial(kit.run, sweep, changes, data.scratch))
