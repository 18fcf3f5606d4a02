"""How well `pyramid auto` agrees with people: the tables of docs/automatic-pyramids.md.

Model outputs are cached, so only the first run with a model is slow.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import rougekit
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.io.output import write_result
from rougekit.io.sheets import Cell, Sheet
from rougekit.pyramid.auto import overlap
from rougekit.pyramid.files.reading import read_annotation
from rougekit.pyramid.formulas import lite_score
from rougekit.resampling import Floats
from rougekit.stats.levels import Level, observed

FOLDS = 5
# The matchers' constants, with the values among which each fold chooses.
LEXICAL_GRID: dict[str, tuple[Any, ...]] = {
    "SPECIFIC_WEIGHT": (1, 2, 3),
    "REPEAT_POWER": (0, 1),
    "SENTENCE_SHARE": (0, 0.5, 1),
    "LEAST_LIKENESS": (0.4, 0.6, 1),
}
MODEL_SHARES = (0, 0.25, 0.5, 0.75, 1)


def pearson(level: Level, values: Floats, gold: Floats) -> float:
    return float(observed(level, values, gold, ["pearson"])[0][0])


def auto(corpus: rougekit.Corpus | None = None, **options: Any) -> Floats:
    """[system, example]"""
    return rougekit.pyramid_auto(corpus, **options).values[..., 0]


def rouge1_recall(corpus: rougekit.Corpus | None = None, **texts: Any) -> Floats:
    scores = rougekit.score(corpus, metrics=["rouge1"], stem=True, **texts)
    return scores.select(["rouge1.recall"]).values[..., 0]


def lexical_variants(run: Callable[[], Floats]) -> list[Floats]:
    found = []
    for values in product(*LEXICAL_GRID.values()):
        with patch.multiple(overlap, **dict(zip(LEXICAL_GRID, values, strict=True))):
            found.append(run())
    return found


def cross_validated(candidates: Sequence[Floats], gold: Floats) -> float:
    """Each document is scored by the candidate that does best on the other folds."""
    held_out = np.empty_like(gold)
    for fold in range(FOLDS):
        test = np.arange(gold.shape[1]) % FOLDS == fold
        best = max(
            candidates, key=lambda values: pearson("summary", values[:, ~test], gold[:, ~test])
        )
        held_out[:, test] = best[:, test]
    return pearson("summary", held_out, gold)


class RealSumm:
    def __init__(self, folder: Path) -> None:
        summaries = sorted((folder / "summaries").iterdir())
        self.corpus = rougekit.read(hyp=summaries, ref=folder / "references.txt")
        labels = [folder / "labels" / f"{path.stem}.label" for path in summaries]
        labelled = with_units(None, Reading(), folder / "SCUs.txt", labels=labels)
        self.units, self.labels = labelled.units or [], list(labelled.labels.values())
        self.gold = np.array([[np.mean(row) for row in system] for system in self.labels])
        self.abstractive = np.array([path.stem.startswith("abs") for path in summaries])

    def correlations(self, values: Floats) -> list[Cell]:
        return [
            pearson("summary", values, self.gold),
            pearson("summary", values[self.abstractive], self.gold[self.abstractive]),
            pearson("system", values, self.gold),
        ]

    def row(self, matcher: str, given: bool) -> list[Cell]:
        options: dict[str, Any] = {"matcher": matcher, "units": self.units if given else None}
        matching = rougekit.pyramid_match(self.corpus, **options)
        validated = agreement = None
        run = partial(auto, self.corpus, **options)
        if matcher == "lexical":
            validated = cross_validated(lexical_variants(run), self.gold)
        elif matcher == "hybrid":
            validated = cross_validated(
                [run(model_share=share) for share in MODEL_SHARES], self.gold
            )
        if given:
            labels = zip(*self.labels, strict=True)
            same = [
                judged.present == row
                for judged, row in zip(matching.judgements, labels, strict=True)
            ]
            agreement = float(np.concatenate(same, axis=1).mean())
        figures = self.correlations(matching.scores().values[..., 0])
        return ["people's" if given else "extracted", matcher, validated, *figures, agreement]

    def disagreement_on_twins(self) -> str:
        differing = [
            np.mean(np.not_equal(one_labels[example], other_labels[example]))
            for (one, one_labels), (other, other_labels) in combinations(
                zip(self.corpus.systems.values(), self.labels, strict=True), 2
            )
            for example in range(len(self.units))
            if _bag(one[example]) == _bag(other[example])
        ]
        return (
            f"In {len(differing)} pairs of summaries with the very same words,"
            f" {np.mean(differing):.1%} of people's labels differ."
        )


def _bag(text: str | None) -> list[str]:
    return sorted((text or "").lower().split())


def realsumm_table(data: Path, names: Sequence[str]) -> Sheet:
    realsumm = RealSumm(data / "realsumm")
    rows = [realsumm.row(matcher, given) for given in (True, False) for matcher in names]
    baseline = realsumm.correlations(rouge1_recall(realsumm.corpus))
    rows.append([None, "ROUGE-1 recall", None, *baseline, None])
    header = [
        "units",
        "matcher",
        "cross-validated",
        "summary",
        "abstractive",
        "system",
        "verdicts right",
    ]
    return Sheet(header, rows, [realsumm.disagreement_on_twins()])


def systems_table(data: Path, names: Sequence[str]) -> Sheet:
    """For each system, how well its labels follow its summaries from document to document."""
    realsumm = RealSumm(data / "realsumm")
    measures = [auto(realsumm.corpus, units=realsumm.units, matcher=name) for name in names]
    rows: list[list[Cell]] = [
        [system, *(pearson("global", values[[at]], realsumm.gold[[at]]) for values in measures)]
        for at, system in enumerate(realsumm.corpus.systems)
    ]
    return Sheet(["system", *names], rows)


def mixing_table(data: Path, names: Sequence[str]) -> Sheet:
    realsumm = RealSumm(data / "realsumm")
    shares = (0, 0.25, 0.5, 0.75, 1)
    rows: list[list[Cell]] = []
    for matcher in names:
        options = {"matcher": matcher, "units": realsumm.units}
        mixed = (auto(realsumm.corpus, human_share=share, **options) for share in shares)
        rows.append([matcher, *(pearson("summary", values, realsumm.gold) for values in mixed)])
    return Sheet(["human share", *map(str, shares)], rows)


def _records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _other_corpora(data: Path) -> Iterator[tuple[str, Level, dict[str, Any], Floats]]:
    records = _records(data / "summeval" / "summeval.jsonl")
    outputs = defaultdict(list)
    for record in records:
        for system, output in record["sys_summs"].items():
            outputs[system].append(output)
    texts: dict[str, Any] = {
        "hypotheses": {
            name: [output["sys_summ"] for output in own] for name, own in outputs.items()
        },
        "references": [record["ref_summ"] for record in records],
    }
    ratings = [[output["scores"]["relevance"] for output in own] for own in outputs.values()]
    yield "SummEval relevance", "summary", texts, np.array(ratings)

    records = _records(data / "short-answers" / "scientsbank-test.jsonl")[::4]
    texts = {
        "hypotheses": [record["answer"] for record in records],
        "references": [record["references"] for record in records],
    }
    grades = [[record["correct"] for record in records]]
    yield (
        "SciEntsBank correctness, every fourth answer",
        "global",
        texts,
        np.array(grades, dtype=float),
    )


def _german_row(data: Path, names: Sequence[str]) -> list[Cell]:
    """Lexical only: a model would need hours for these long summaries and large pyramids."""
    pans = [read_annotation(path) for path in sorted(data.glob("dbs-eval/Pans/*/*.pan"))]
    pyramids = [pan.pyramid for pan in pans]
    found = ([unit.uid in pan.matches for unit in pan.pyramid.units] for pan in pans)
    gold = np.array([list(map(lite_score, (pyramid.weights() for pyramid in pyramids), found))])
    texts: dict[str, Any] = {"hypotheses": [pan.text for pan in pans], "lang": "de"}
    rouge = rouge1_recall(references=[pyramid.reference_texts() for pyramid in pyramids], **texts)
    lexical = pearson("global", auto(units=pyramids, **texts), gold)
    figures = [lexical if name == "lexical" else None for name in names]
    return ["DBS-eval (German), experts' units", "global", pearson("global", rouge, gold), *figures]


def transfer_table(data: Path, names: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = []
    for name, level, texts, gold in _other_corpora(data):
        measures = [rouge1_recall(**texts), *(auto(matcher=name, **texts) for name in names)]
        rows.append([name, level, *(pearson(level, values, gold) for values in measures)])
    return Sheet(["corpus", "level", "ROUGE-1 recall", *names], [*rows, _german_row(data, names)])


TABLES = {
    "realsumm": realsumm_table,
    "systems": systems_table,
    "mixing": mixing_table,
    "transfer": transfer_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--matchers", nargs="+", default=["lexical", "embedding", "nli", "hybrid"])
    arguments = parser.parse_args()
    for name in arguments.tables:
        write_result(TABLES[name](arguments.data, arguments.matchers), style="markdown", digits=3)
        print()


if __name__ == "__main__":
    main()
