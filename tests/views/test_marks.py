"""The marks of `explain` and `report` agree with the scores, and stand on the right words."""

import random
from collections import Counter

import pytest
from rouge_score import rouge_scorer

import rougekit
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import marking
from rougekit.text.analyzer import Analyzer

PIECES = [
    *("the", "The", "cats", "cat", "running", "runs", "of", "l'homme", "it’s", "don't", "42"),
    *("Straße", "İzmir", "ΟΔΟΣ", "café", "cafe\u0301", "ﬁnd", "ｆｕｌｌ", "м'яч", "a\xadb", "ſ"),
    *("ספריית", "צה״ל", "العبّارة", "पानी", "河", "四百棵", "树。", "すし", "ฉันกินข้าว", "한국어"),
    *(".", ",", "\n", "<n>", "—", "'", "\u0301", "\u200d", "😀", "\x1b", "\u212a"),
]
SETTINGS = [
    {},
    {"lang": "en", "stem": True, "stopwords": True},
    {"lang": "fr", "stopwords": True},
    {"lang": "tr", "stem": True},
    {"tokenizer": "icu"},
    {"tokenizer": "character"},
    {"tokenizer": "whitespace"},
    {"preset": "rouge-score", "stem": True},
    {"preset": "rouge155", "stopwords": True},
    {"preset": "rouge155", "tokenizer": "unicode", "byte_limit": 40},
    {"word_limit": 9},
    {"byte_limit": 50},
]


def mixed_text(rng):
    pieces = rng.choices(PIECES, k=rng.choice([0, 3, 20, 120]))
    return "".join(piece + rng.choice(["", " ", " ", " "]) for piece in pieces)


def pair_of(hypothesis, reference, **options):
    explanation = rougekit.explain(hypotheses=[hypothesis], references=[reference], **options)
    summary = explanation.systems["system"]
    return summary.pairs[0], summary.scores, explanation.lcs_measure


@pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")
@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_marks_add_up_to_the_scores(options):
    rng = random.Random(1)
    for lcs in ["rougeL", "rougeLsum"] * 10:
        texts = mixed_text(rng), mixed_text(rng)
        pair, _, measure = pair_of(*texts, metrics=[lcs], **options)
        scores = rougekit.Scorer(["rouge1", measure], **options).score_pair(
            hypothesis=texts[0], reference=texts[1]
        )
        for side, part in (pair.summary, "precision"), (pair.reference, "recall"):
            size = len(side.tokens)
            assert len(side.words("lcs", "word")) == round(scores[f"rouge1.{part}"] * size)
            assert len(side.words("lcs")) == round(scores[f"{measure}.{part}"] * size)
            bounds = [at for token in side.tokens for at in token[:2]]
            assert bounds == sorted(bounds)


@pytest.mark.parametrize("options", SETTINGS[:9], ids=str)
def test_a_span_holds_its_token(options):
    rng = random.Random(2)
    analyzer = Analyzer(marking(Request.create(**options).families).analysis)
    texts = [" ".join(rng.choices(PIECES, k=30)) for _ in range(10)]
    batch = analyzer.analyze([*texts, None, ""])
    spans = analyzer.spans(batch)
    terms = [term for text in range(len(batch)) for term in batch.tokens(text)]
    for start, end, term in zip(spans[::2], spans[1::2], terms, strict=True):
        if start < end:  # else it shares its characters with the token before
            assert term in analyzer.analyze([batch.packed[start:end].decode()]).tokens(0)


def test_marks_agree_with_rouge_score():
    rng = random.Random(3)
    oracle = rouge_scorer.RougeScorer(["rouge1", "rougeL"])
    for _ in range(40):
        summary, reference = (
            " ".join(rng.choices("abcdefg\n", k=rng.randint(5, 150))) for _ in range(2)
        )
        expected = oracle.score(reference, summary)
        pair, _, _ = pair_of(summary, reference, preset="rouge-score")
        size = len(reference.split())
        assert pair.summary.words("lcs") == pair.reference.words("lcs")
        assert len(pair.summary.words("lcs")) == round(expected["rougeL"].recall * size)
        common = Counter(summary.split()) & Counter(reference.split())
        assert Counter(pair.summary.words("lcs", "word")) == common
        assert Counter(pair.reference.words("lcs", "word")) == common


def test_the_union_lcs_of_lins_paper():
    pair, _, _ = pair_of("w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5", metrics=["rougeLsum"])
    assert pair.reference.words("lcs") == ["w1", "w2", "w3", "w5"]
    assert pair.summary.words("lcs") == ["w2", "w1", "w3", "w5"]  # w1 lies on the longer LCS


def test_words_are_found_inside_a_piece():
    pair, _, _ = pair_of("L’Homme ฉันกินข้าว", "homme ข้าว", lang="fr", stopwords=True)
    assert pair.summary.words("lcs") == ["Homme", "ข้าว"]
    assert pair.summary.words(None) == ["ฉัน", "กิน"]


def test_a_phrase_stays_together():
    explanation = rougekit.explain(hypotheses=["sat on the"], references=["sat on the mat by the"])
    assert "[sat on the] mat by the" in str(explanation)
