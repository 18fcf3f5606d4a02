import random

import numpy as np
import pytest
from sacrebleu.metrics import CHRF

import rougekit

WORDS = [
    "the",
    "The",
    "ferry,",
    "(late)",
    "a",
    "'s",
    "-",
    "渡轮",
    "e\u0301te\u0301",
    "𝒳",
    "\xa0",
    "on\n",
]


def texts(draw, count):
    return [" ".join(draw.choices(WORDS, k=draw.randrange(9))) for _ in range(count)]


@pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")
@pytest.mark.parametrize("seed", range(12))
def test_it_equals_sacrebleu(seed):
    draw = random.Random(seed)
    systems = {name: texts(draw, 30) for name in "ab"}
    groups = [texts(draw, draw.randint(1, 1 + seed % 3)) for _ in range(30)]
    streams = [[group[at] if at < len(group) else None for group in groups] for at in range(3)]
    scores = rougekit.score(
        hypotheses=systems, references=groups, metrics="chrf++,chrf", ties="first"
    )
    for column, oracle in (("chrf", CHRF()), ("chrf++", CHRF(word_order=2))):
        for name, summaries in systems.items():
            each = [
                oracle.sentence_score(*pair).score for pair in zip(summaries, groups, strict=True)
            ]
            np.testing.assert_allclose(100 * scores[name, column], each, atol=1e-9)
            whole = oracle.corpus_score(summaries, streams).score
            assert 100 * scores.mean(column, name) == pytest.approx(whole, abs=1e-9)


def test_tied_references_count_alike_in_either_order():
    means = [
        rougekit.score(
            hypotheses=["", "a ferry"], references=[pair, "the ferry"], metrics="chrf"
        ).mean("chrf")
        for pair in (["fog", "thick fog"], ["thick fog", "fog"])
    ]
    assert (
        means[0]
        == means[1]
        == pytest.approx(CHRF().corpus_score(["", "a ferry"], [["fog", "the ferry"]]).score / 100)
    )


def test_pooled_references_sum_their_counts():
    pooled = rougekit.score(
        hypotheses=["a ferry"], references=[["ferry", "fog"]], metrics="chrf", multi_ref="pool"
    )
    assert pooled.mean("chrf") == pytest.approx(
        CHRF().corpus_score(["a ferry"] * 2, [["ferry", "fog"]]).score / 100
    )


def test_a_huge_text_is_refused():
    with pytest.raises(rougekit.RougekitError, match="characters in a text of example 2"):
        rougekit.score(hypotheses=["a", "b" * 1_000_001], references=["a", "b"], metrics="chrf")
