"""Correlate the scores of built pyramids with those of DBS-eval's experts.

    python scripts/evaluate_built_pyramids.py ../shared/data/dbs-eval [OPTION=VALUE ...]

The options are those of `rougekit.pyramid_annotate`, such as vectors=cc.de.300.vec. There are 40
summaries: four systems on ten topics. The scores of the three experts are averaged.
"""

import csv
import sys
from pathlib import Path
from typing import Any

import numpy as np

import rougekit
from rougekit.resampling import Floats

SCORES = {"quality": "original", "coverage": "modified", "comprehensive": "comprehensive"}


def pearson(ours: Floats, theirs: Floats) -> str:
    """Over all summaries, and after each topic's mean is taken away. Both are [system, topic]."""
    within = (values - values.mean(axis=0) for values in (ours, theirs))
    both = (np.corrcoef(a.ravel(), b.ravel())[0, 1] for a, b in ((ours, theirs), within))
    return "{:.3f} ({:.3f})".format(*both)


def main(folder: Path, options: dict[str, Any]) -> None:
    with (folder / "expected-pans.tsv").open(encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: int(row["topic"]))
    experts: dict[str, dict[str, list[rougekit.Annotation]]] = {}
    for row in sorted(rows, key=lambda row: row["system"]):
        annotation = rougekit.read_annotation(folder / row["file"])
        experts.setdefault(row["annotator"], {}).setdefault(row["system"], []).append(annotation)
    pyramids = [[pan.pyramid for pan in systems["MZ"]] for systems in experts.values()]
    hypotheses = {name: [pan.text for pan in topics] for name, topics in experts["1"].items()}
    references = [pyramid.reference_texts() for pyramid in pyramids[0]]

    def annotated(**given: Any) -> Floats:
        found = rougekit.pyramid_annotate(hypotheses=hypotheses, lang="de", **given, **options)
        return found.scores().select(f"pyramid.{name}" for name in SCORES).values

    by_hand = [f"pyramid.{name}" for name in SCORES.values()]
    manual = np.mean(
        [rougekit.pyramid_score(pans).select(by_hand).values for pans in experts.values()], 0
    )
    built = annotated(references=references)
    matched = np.mean([annotated(pyramids=own) for own in pyramids], axis=0)
    rouge = rougekit.score(hypotheses=hypotheses, references=references, metrics=["rouge1"])
    table = {
        "Built pyramids | the experts' pyramids, matched automatically": (built, matched),
        "Built pyramids | the experts' annotations": (built, manual),
        "The experts' pyramids, matched automatically | the experts' annotations": (
            matched,
            manual,
        ),
        "ROUGE-1 recall | the experts' annotations": (rouge.values[..., [0] * 3], manual),
        "ROUGE-1 F | the experts' annotations": (rouge.values[..., [2] * 3], manual),
    }
    print("| Scores from | Against | Quality | Coverage | Comprehensive |\n|---|---|--:|--:|--:|")
    for name, (ours, theirs) in table.items():
        cells = (pearson(ours[..., at], theirs[..., at]) for at in range(len(SCORES)))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), dict(option.partition("=")[::2] for option in sys.argv[2:]))
