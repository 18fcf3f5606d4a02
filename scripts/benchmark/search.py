"""All pairs, `consensus`, `dedupe` and `nearest`. The peers' tokenizing is counted."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import fastchrf
import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from rouge_score_rs.rouge_scorer import RougeScorer

import rougekit as kit

from .data import Data
from .harness import Case, python, rougekit

# With each word as a character, the normalized Indel similarity is ROUGE-L's F.
WORDS_AS_CHARACTERS = """
import re, sys, numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
def read(path, codes={}):
    lines = open(path, encoding="utf-8").read().split("\\n")[:-1]
    words = (re.findall("[a-z0-9]+", line.lower()) for line in lines)
    return lines, ["".join([codes.setdefault(w, chr(len(codes))) for w in text]) for text in words]
"""
HALF_MATRIX = f"""{WORDS_AS_CHARACTERS}
lines, texts = read("texts.txt")
is_kept = np.zeros(len(texts), bool)
for start in range(0, len(texts), 1000):
    scores = cdist(texts[start : start + 1000], texts[: start + 1000], workers=-1,
                   scorer=Indel.normalized_similarity, score_cutoff=0.7)
    for at, row in enumerate(scores, start):
        is_kept[at] = not (is_kept[:at] & (row[:at] > 0.70001)).any()
print(is_kept.sum())
"""
WHOLE_MATRIX = f"""{WORDS_AS_CHARACTERS}
(_, test), (_, train) = read("test.txt"), read("train.txt")
for start in range(0, len(test), 1000):
    some = test[start : start + 1000]
    scores = cdist(some, train, workers=-1, scorer=Indel.normalized_similarity)
    print(*scores.max(axis=1), sep="\\n")
"""


def cases(data: Data) -> Iterator[Case]:
    yield from _matrix_cases(data)
    yield from _search_cases(data)


def _matrix_cases(data: Data) -> Iterator[Case]:
    lines = (data.workload("candidates") / "groups.jsonl").read_text("utf-8").splitlines()
    groups = [json.loads(line)["candidates"] for line in lines]
    peers: dict[str, tuple[str, Callable[[list[str]], Any], str]] = {
        "rougeL.f": ("rapidfuzz", _by_rapidfuzz, "3×"),
        "rouge1.f": ("rouge-score-rs", partial(_by_rust, "rouge1"), "30×"),
        "rouge2.f": ("rouge-score-rs", partial(_by_rust, "rouge2"), "30×"),
        "chrf": (
            "fastchrf",
            lambda texts: np.array(fastchrf.pairwise_chrf([texts], [texts])[0]) / 100,
            "30×",
        ),
    }
    for metric, (peer_name, peer, target) in peers.items():
        options: dict[str, Any] = {
            "metric": metric,
            "preset": None if metric == "chrf" else "rouge-score",
        }
        yield Case(
            f"`pairwise` of each group of `candidates`, `{metric}`",
            partial(_each, partial(_our_matrix, options), groups),
            partial(_each, peer, groups),
            peer_name,
            partial(np.allclose, atol=1e-5),
            target,
            slow=peer_name != "rapidfuzz",
        )
    yield Case(
        "`consensus` of `candidates`, `rougeL.f`",
        lambda: kit.consensus(groups, preset="rouge-score").scores,
        lambda: [_by_rapidfuzz(texts).mean(axis=1) for texts in groups],
        "rapidfuzz",
        partial(np.allclose, atol=1e-5),
        "3×",
    )
    for metric in ("chrf", "rougeLsum.f"):
        command = rougekit(
            "consensus", "groups.jsonl", "--metric", metric, folder=data.workload("candidates")
        )
        yield Case(f"Shell, `consensus` of `candidates`, `{metric}`", command)


def _our_matrix(options: dict[str, Any], texts: list[str]) -> Any:
    return kit.pairwise(hypotheses=texts, **options)


def _each(matrix: Callable[[list[str]], Any], groups: list[list[str]]) -> list[Any]:
    return list(map(matrix, groups))


def _by_rapidfuzz(texts: list[str]) -> Any:
    codes: dict[str, str] = {}
    words = (re.findall("[a-z0-9]+", text.lower()) for text in texts)
    coded = ["".join([codes.setdefault(word, chr(len(codes))) for word in text]) for text in words]
    return cdist(coded, coded, scorer=Indel.normalized_similarity, workers=-1)


def _by_rust(measure: str, texts: list[str]) -> Any:
    hypotheses = [text for text in texts for _ in texts]
    results = RougeScorer([measure]).score_batch(texts * len(texts), hypotheses)
    return np.reshape([result[measure].fmeasure for result in results], (len(texts), -1))


def _search_cases(data: Data) -> Iterator[Case]:
    pool = data.workload("pool")
    # A score that is 0.7 on paper may be just above it as a double, so both sides allow for that.
    dedupe = "dedupe", "texts.txt", "--preset=rouge-score", "--threshold=0.70001"
    yield Case(
        "Shell, `dedupe` of `pool` at 0.7",
        rougekit(*dedupe, folder=pool),
        python(HALF_MATRIX, pool),
        "rapidfuzz, half matrix",
        lambda ours, theirs: ours.count(b"\n") == int(theirs),
        "10×",
    )
    for metric in ("rouge2.f", "rougeLsum.f"):
        command = rougekit("dedupe", "texts.txt", "--metric", metric, folder=pool)
        yield Case(f"Shell, `dedupe` of `pool` at 0.7, `{metric}`", command)
    texts = data.lines("pool", "texts")
    data.file("test.txt", texts[-5000:])
    data.file("train.txt", texts[:-5000])
    sides = "--hyp=test.txt", "--ref=train.txt", "--preset=rouge-score"
    yield Case(
        "Shell, `nearest` of 5,000 of `pool` in the rest",
        rougekit("nearest", *sides, "--format=json", folder=data.scratch),
        python(WHOLE_MATRIX, data.scratch),
        "rapidfuzz",
        lambda ours, theirs: bool(
            np.allclose(
                [row["rougeL.f"] for row in json.loads(ours)["rows"]],
                list(map(float, theirs.split())),
            )
        ),
    )
    yield Case(
        "`Index.add_if_new`, each text of `pool`",
        lambda: list(map(kit.Index().add_if_new, texts)),
        calls=len(texts),
    )
    yield Case(
        "Shell, `dedupe` of a million texts, `pool` × 20",
        rougekit("dedupe", "texts.txt", folder=data.workload("pool", 20)),
        target="2 GB",
        slow=True,
    )
