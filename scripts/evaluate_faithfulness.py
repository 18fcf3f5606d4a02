"""How well `faithfulness` and content precision agree with people: docs/faithfulness.md's tables.

Model outputs are cached, so only the first run with a model is slow.
"""

import argparse
import gzip
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import mannwhitneyu, spearmanr

import rougekit
from rougekit.io.output import write_result
from rougekit.io.sheets import Cell, Estimate, Sheet
from rougekit.resampling import Floats
from rougekit.stats.levels import observed

Record = dict[str, Any]
Figure = Callable[[Floats, Sequence[Record]], float]
RESAMPLES = 500
CRITERIA = {
    "Consistency": {"faithfulness": "faithfulness", "rouge2.precision": "rouge2"},
    "Relevance": {"pyramid.precision": "pyramid.precision", "rouge1.precision": "rouge1"},
    "5W1H": {"pyramid.auto": "pyramid.auto", "rouge1.recall": "rouge1"},
}


def records(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def auc(values: Floats, rows: Sequence[Record]) -> float:
    """The mean over any domains of the chance that a wholly sound summary outscores another."""
    sound = np.array([row["label"] == 1 for row in rows])
    domains = np.array([row.get("domain", "") for row in rows])
    sides = [
        (values[sound & (domains == one)], values[~sound & (domains == one)])
        for one in set(domains)
    ]
    areas = (
        mannwhitneyu(*pair).statistic / len(pair[0]) / len(pair[1])
        for pair in sides
        if all(map(len, pair))
    )
    return float(np.mean(list(areas)))


def spearman(values: Floats, rows: Sequence[Record]) -> float:
    return float(spearmanr(values, [row["label"] for row in rows]).statistic)


SETS: dict[str, Figure] = {
    "frank_cnndm": auc,
    "frank_xsum": auc,
    "summedits": auc,
    "summeval": spearman,
}


def with_interval(figure: Callable[[list[int]], float], groups: Sequence[list[int]]) -> Estimate:
    """A bootstrap over sources, each with all its summaries."""
    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    resampled = [figure([at for group in draw for at in groups[group]]) for draw in draws]
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return Estimate(figure([at for group in groups for at in group]), low, high)


def sample(rows: list[Record], size: int | None) -> list[Record]:
    """The first of one fixed shuffle, so a smaller sample lies within a larger."""
    return [rows[at] for at in sorted(np.random.default_rng(0).permutation(len(rows))[:size])]


def labelled_rows(arguments: argparse.Namespace) -> Iterator[list[Cell]]:
    for name in filter(SETS.__contains__, arguments.sets):
        rows = records(arguments.data / "faithfulness" / f"{name}.jsonl.gz")
        rows = [row for row in rows if (row.get("split", "test") != "test") == arguments.validation]
        rows = sample(rows, arguments.sample)
        by_source: dict[str, list[int]] = {}
        for at, row in enumerate(rows):
            by_source.setdefault(row["source"], []).append(at)
        sound = np.array([row["label"] == 1 for row in rows])
        for matcher in arguments.matchers if rows else ():
            values = (
                rougekit.score(
                    hypotheses=[row["summary"] for row in rows],
                    sources=[row["source"] for row in rows],
                    metrics="faithfulness",
                    matcher=matcher,
                    model=None if matcher == "lexical" else arguments.model,
                )
                .values[0]
                .round(9)
            )

            def figure(some: list[int], column: int = 0) -> float:
                return SETS[name](values[some, column], [rows[at] for at in some])  # noqa: B023

            flagged = values[:, 2] > 0
            yield [
                *(name, len(rows), matcher),
                with_interval(figure, list(by_source.values())),
                figure(list(range(len(rows))), 1),
                *(float(flagged[side].mean()) for side in (sound, ~sound)),
            ]


def basse_rows(arguments: argparse.Namespace) -> Iterator[list[Cell]]:
    for lang in (name.removeprefix("basse_") for name in arguments.sets if name not in SETS):
        articles = sample(
            records(arguments.data / "basse" / f"{lang}.jsonl.gz"), arguments.articles
        )
        ratings = records(arguments.data / "basse" / f"{lang}.ratings.jsonl.gz")
        rated = {(row["system"], row["id"]): row for row in ratings}
        systems = {
            name: [one["systems"][name] for one in articles] for name in articles[0]["systems"]
        }
        for criterion in arguments.criteria:
            gold = np.array(
                [[rated[name, one["id"]][criterion] for one in articles] for name in systems]
            )
            (column, measure), (baseline, rouge) = CRITERIA[criterion].items()
            runs = [(column, f"{measure}(matcher={matcher})") for matcher in arguments.matchers]
            runs.append((baseline, f"{rouge}(stem=yes)"))
            if arguments.bertscore:
                runs.append((f"bertscore.{baseline.partition('.')[2]}", "bertscore"))
            sources = [one["source"] for one in articles]
            given = (
                sources if criterion == "Consistency" else [one["references"] for one in articles]
            )
            for column, metric in runs:
                texts: dict[str, Any] = {"sources": sources, "references": given, "lang": lang}
                scores = rougekit.score(hypotheses=systems, metrics=metric, **texts)
                yield [
                    lang,
                    criterion,
                    metric,
                    column,
                    *correlations(scores.select([column]).values[..., 0], gold),
                ]


def correlations(values: Floats, gold: Floats) -> list[Cell]:
    def pearson(some: list[int]) -> float:
        return float(observed("summary", values[:, some], gold[:, some], ["pearson"])[0][0])

    by_summary, overall, by_system = (
        float(observed(level, values, gold, ["spearman"])[0][0])
        for level in ("summary", "global", "system")
    )
    return [
        with_interval(pearson, [[at] for at in range(gold.shape[1])]),
        by_summary,
        overall,
        by_system,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    sets = [*SETS, "basse_es", "basse_eu"]
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets)
    parser.add_argument("--matchers", nargs="+", default=["lexical"])
    parser.add_argument("--model", help="for the English sets")
    parser.add_argument("--sample", type=int, help="summaries of each English set")
    parser.add_argument(
        "--validation", action="store_true", help="the splits to choose settings on"
    )
    parser.add_argument("--articles", type=int, help="of BASSE, each with its 20 summaries")
    parser.add_argument("--criteria", nargs="+", choices=CRITERIA, default=list(CRITERIA))
    parser.add_argument("--bertscore", action="store_true", help="add it to BASSE's table")
    arguments = parser.parse_args()
    labelled = ["set", "n", "matcher", "mean", "weakest", "sound flagged", "unsound flagged"]
    rated = [
        "language",
        "criterion",
        "measure",
        "column",
        "Pearson",
        "Spearman",
        "global",
        "system",
    ]
    for header, rows in ((labelled, labelled_rows), (rated, basse_rows)):
        if found := list(rows(arguments)):
            write_result(Sheet(header, found), style="markdown", digits=3)


if __name__ == "__main__":
    main()
