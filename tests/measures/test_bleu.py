import random

import numpy as np
import pytest
import sacrebleu
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

import rougekit

WORDS = ["the", "The", "ferry,", "(late)", "a", "3.5", "fog"]


def texts(draw, count, longest=12):
    return [" ".join(draw.choices(WORDS, k=draw.randrange(1, longest))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(12))
def test_it_equals_sacrebleu(seed):
    """The smallest corpora have no 4-gram in common, and so are smoothed."""
    draw, count = random.Random(seed), 1 + seed**2
    summaries, streams = texts(draw, count), [texts(draw, count) for _ in range(1 + seed % 3)]
    groups = list(map(list, zip(*streams, strict=True)))
    scores = rougekit.score(hypotheses=summaries, references=groups, metrics="bleu")
    each = [sacrebleu.sentence_bleu(*pair).score for pair in zip(summaries, groups, strict=True)]
    np.testing.assert_allclose(100 * scores["bleu"], each, atol=1e-9)
    assert 100 * scores.mean("bleu") == pytest.approx(
        sacrebleu.corpus_bleu(summaries, streams).score
    )


def test_the_paired_test_is_of_the_corpus_score():
    draw = random.Random(5)
    references, first, second = (texts(draw, 60, 30) for _ in range(3))
    first[:2] = references[:2]
    ours = rougekit.compare(
        hypotheses={"a": first, "b": second}, references=references, metrics="bleu"
    ).between("a", "b", "bleu")
    systems = [("b", second), ("a", first)]
    _, theirs = PairedTest(systems, {"BLEU": BLEU(references=[references])}, None, "ar", 10_000)()
    base, other = theirs["BLEU"]
    assert 100 * ours.difference == pytest.approx(other.score - base.score)
    assert ours.p == pytest.approx(other.p_value, abs=0.025)


def test_text_without_spaces_needs_its_language():
    given = {
        "hypotheses": ["渡轮今天晚点了"],
        "references": ["渡轮今天又晚点了"],
        "metrics": "bleu",
    }
    with pytest.raises(rougekit.RougekitError, match="--lang"):
        rougekit.score(**given)
    wanted = BLEU(trg_lang="zh").corpus_score(given["hypotheses"], [given["references"]]).score
    assert 100 * rougekit.score(**given, lang="zh").mean("bleu") == pytest.approx(wanted)
    assert rougekit.score(**given, bleu_tokenizer="13a").mean("bleu") == 0


def test_it_cannot_follow_another_rule_for_references():
    with pytest.raises(rougekit.RougekitError, match="bleu cannot follow --multi-ref best"):
        rougekit.score(
            hypotheses=["a"], references=[["a", "b"]], metrics="rouge1,bleu", multi_ref="best"
        )
