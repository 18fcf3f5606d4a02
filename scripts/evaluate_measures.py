"""How well each measure agrees with people, and what it costs: the table of docs/choosing.md.

Each run starts with an empty cache, so that its time is all of the measure's work.
"""

import argparse
import os
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from evaluate_auto_pyramids import RealSumm
from evaluate_faithfulness import auc, records, sample, with_interval

import rougekit
from rougekit.corpus import corpus_of
from rougekit.io.output import write_result
from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.resampling import Floats

SEED = 0
BASELINES = {"references": "rouge1.recall", "sources": "rouge2.precision"}


Agreement = Callable[[Floats], Estimate]
"""From a measure's values, as [system, example], to their agreement with people's scores"""


class Rated(NamedTuple):
    corpus: rougekit.Corpus
    agreements: dict[str, Agreement]


def realsumm(data: Path, count: int) -> Rated:
    whole = RealSumm(data / "realsumm")
    return by_summary(whole.corpus, {"content units": whole.gold}, count)


def summeval(data: Path, count: int) -> Rated:
    systems = defaultdict(list)
    for row in records(data / "faithfulness/summeval.jsonl.gz"):
        systems[row["system"]].append(row)
    sources = [row["source"] for row in next(iter(systems.values()))]
    summaries = {name: [row["summary"] for row in own] for name, own in systems.items()}
    gold = {
        name: np.array([[row["scores"][name] for row in own] for own in systems.values()])
        for name in ("relevance", "consistency")
    }
    return by_summary(corpus_of(summaries, sources=sources), gold, count)


def by_summary(corpus: rougekit.Corpus, gold: dict[str, Floats], count: int) -> Rated:
    """The first articles of one fixed shuffle, each with all its summaries."""
    total = len(corpus.ids)
    examples = sorted(random.Random(SEED).sample(range(total), total)[:count])
    agreements: dict[str, Agreement] = {
        f"Pearson with {name}": partial(pearson, gold[name][:, examples]) for name in gold
    }
    return Rated(corpus.at(examples), agreements)


def pearson(gold: Floats, values: Floats) -> Estimate:
    options: dict[str, Any] = {"level": "summary", "coefficient": "pearson", "over": "examples"}
    found = rougekit.correlate({"measure": values}, gold, **options).correlations[0]
    return Estimate(found.value, found.low, found.high)


def frank(part: str, data: Path, count: int) -> Rated:
    """The same sample of the test split as for `faithfulness`."""
    listed = records(data / f"faithfulness/frank_{part}.jsonl.gz")
    chosen = sample([row for row in listed if row["split"] == "test"], count)
    by_source = defaultdict(list)
    for at, row in enumerate(chosen):
        by_source[row["source"]].append(at)

    def area(values: Floats) -> Estimate:
        groups = list(by_source.values())
        return with_interval(lambda some: auc(values[0, some], [chosen[at] for at in some]), groups)

    summaries, sources = ([row[key] for row in chosen] for key in ("summary", "source"))
    return Rated(corpus_of(summaries, sources=sources), {"AUC for wholly sound": area})


def rows(metric: str, name: str, rated: Rated, kept: str | None) -> Iterator[list[Cell]]:
    """`metric` may end in / and the column to take, which is else its first."""
    corpus, (measure, _, column) = rated.corpus, metric.partition("/")
    scorer = rougekit.Scorer([measure], jobs=1)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ROUGEKIT_CACHE"] = kept or cache
        text = "The ferry to the island stopped at noon because of fog."
        scorer.score(hypotheses=[text], references=[text], sources=[text])  # loads the models
        start = time.process_time()
        scores = scorer.score(corpus)
        seconds = time.process_time() - start
    scores = scores.select([column]) if column else scores
    role = "references" if corpus.references else "sources"
    against = corpus._replace(references=getattr(corpus, role))
    baseline = rougekit.score(against, metrics="rouge1,rouge2", stem=True).select([BASELINES[role]])
    size = f"{len(corpus.ids)} × {len(corpus.systems)}"
    cost = 100 * seconds / (len(corpus.ids) * len(corpus.systems))
    for figure, agreement in rated.agreements.items():
        found = (agreement(one.values[..., 0]) for one in (scores, baseline))
        yield [metric, name, size, figure, *found, f"{float(f'{cost:.2g}'):g}"]


CORPORA: dict[str, Callable[[Path, int], Rated]] = {
    "realsumm": realsumm,
    "summeval": summeval,
    "frank-cnndm": partial(frank, "cnndm"),
    "frank-xsum": partial(frank, "xsum"),
}
RUNS = """
    rouge1(stem)/rouge1.recall:realsumm:100 rouge2(stem)/rouge2.recall:realsumm:100
    rouge1(stem)/rouge1.f:realsumm:100 chrf:realsumm:100 bleu:realsumm:100
    lsa(stem,stopwords)/lsa.terms:realsumm:100 pyramid.auto:realsumm:100
    pyramid.auto(matcher=hybrid):realsumm:20 bertscore/bertscore.recall:realsumm:20
    moverscore:realsumm:20 rougeWE1/rougeWE1.recall:realsumm:100 qaeval:realsumm:100
    js:summeval:100 supert:summeval:100 shannon:summeval:20 blanc:summeval:8
    faithfulness:summeval:100 faithfulness(matcher=hybrid):summeval:20
    qags:frank-cnndm:150 qags:frank-xsum:300
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    parser.add_argument(
        "runs", nargs="*", default=RUNS.split(), help="MEASURE[/COLUMN]:CORPUS:EXAMPLES"
    )
    parser.add_argument("--cache", help="keep model outputs here; a second run is then no timing")
    arguments = parser.parse_args()
    found: list[list[Cell]] = []
    for metric, name, count in (run.split(":") for run in arguments.runs):
        found += rows(metric, name, CORPORA[name](arguments.data, int(count)), arguments.cache)
    header = ["measure", "corpus", "examples × systems", "figure", "value", "ROUGE"]
    write_result(Sheet([*header, "CPU seconds for 100"], found), style="markdown", digits=2)


if __name__ == "__main__":
    main()
