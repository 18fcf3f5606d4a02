"""Baselines beside sumy's, and LSA against people: the tables of their pages in docs/."""

import gzip
import json
import warnings
from pathlib import Path

from benchmark.extracts import SUMY_CLASSES, sumy_extracts

import rougekit

DATA = Path(__file__).resolve().parents[2] / "shared/data"
REALSUMM = DATA / "realsumm"
SIMILARITIES = ["lsa", "lsa(stem,stopwords)"]
SIMILARITIES += ["lsa(against=ref)", "lsa(against=ref,stem,stopwords)", "js", "rouge1"]


def baselines() -> None:
    sources, references = (
        (REALSUMM / name).read_text(encoding="utf-8").splitlines()
        for name in ("documents.txt", "references.txt")
    )
    sentences = rougekit.baseline("lead", sources=sources).sentences
    scores = rougekit.score(
        hypotheses={f"sumy's {name}": sumy_extracts(name, sentences) for name in SUMY_CLASSES},
        references=references,
        sources=sources,
        baselines="lead,random,lexrank,textrank,lsa,centroid,oracle,oracle(exact)",
        metrics="rouge1,rouge2,rougeLsum,words",
        stem=True,
        resamples=0,
    )
    print("| Baseline | ROUGE-1 | ROUGE-2 | ROUGE-Lsum | Words |\n|---|--:|--:|--:|--:|")
    for system in scores.systems:
        means = (100 * scores.mean(f"rouge{name}.f", system) for name in ("1", "2", "Lsum"))
        cells = [*(f"{mean:.1f}" for mean in means), f"{scores.mean('words', system):.0f}"]
        print(f"| {system} | {' | '.join(cells)} |")


def similarities() -> None:
    texts = {"ref": REALSUMM / "references.txt", "source": REALSUMM / "documents.txt"}
    corpus = rougekit.read(hyp=REALSUMM / "summaries/*", **texts)  # type: ignore[arg-type]
    realsumm = rougekit.score(corpus, metrics=SIMILARITIES)
    content = rougekit.pyramid_score(units=REALSUMM / "SCUs.txt", labels=REALSUMM / "labels")

    with gzip.open(DATA / "faithfulness/summeval.jsonl.gz") as file:
        sources = {row["id"].rpartition("-")[0]: row["source"] for row in map(json.loads, file)}
    rows = list(map(json.loads, (DATA / "summeval/summeval.jsonl").read_bytes().splitlines()))
    systems = {name: [row["sys_summs"][name] for row in rows] for name in rows[0]["sys_summs"]}
    summeval = rougekit.score(
        hypotheses={name: [one["sys_summ"] for one in own] for name, own in systems.items()},
        references=[row["ref_summs"] for row in rows],
        sources=[sources[row["id"]] for row in rows],
        metrics=SIMILARITIES,
    )
    relevance = [[one["scores"]["relevance"] for one in own] for own in systems.values()]

    found = {
        "pearson": rougekit.correlate(realsumm, content, resamples=0),
        "spearman": rougekit.correlate(summeval, relevance, resamples=0),
    }
    print("| Measure | REALSumm, summary | system | SummEval, summary | system |")
    print("|---|--:|--:|--:|--:|")
    for column in realsumm.columns:
        cells = [
            f"{correlations.of(column, level, coefficient).value:.2f}"
            for coefficient, correlations in found.items()
            for level in ("summary", "system")
        ]
        print(f"| `{column}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    baselines()
    print()
    similarities()
