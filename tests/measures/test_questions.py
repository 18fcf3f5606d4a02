"""The parts of qaeval and qags that need no model."""

import pytest

import rougekit
from rougekit.measures.model_based.questions import exact_match, questions_on, token_f1


def test_each_noun_phrase_becomes_a_question():
    sentence = "On Monday, the old ferry carried 1,200 passengers to Port Ellen."
    assert list(questions_on(sentence, {"Monday", "Port", "Ellen"})) == [
        ("On what, the old ferry carried 1,200 passengers to Port Ellen?", "Monday"),
        ("On Monday, what carried 1,200 passengers to Port Ellen?", "the old ferry"),
        ("On Monday, the old ferry carried what to Port Ellen?", "1,200 passengers"),
        ("On Monday, the old ferry carried 1,200 passengers to what?", "Port Ellen"),
    ]


@pytest.mark.parametrize("sentence", ["", "...", "It rained.", "They were here and he was not."])
def test_no_noun_phrase_gives_no_question(sentence):
    assert not list(questions_on(sentence, ()))


@pytest.mark.parametrize(
    ("answer", "expected", "exact", "f1"),
    [
        ("Rafael Nadal", "Nadal", False, 2 / 3),
        ("The captain’s ferry.", "captain's Ferry", True, 1),
        ("7,500", "7,900", False, 0),
        ("", "fog", False, 0),
    ],
)
def test_how_alike_two_answers_are(answer, expected, exact, f1):
    assert (exact_match(answer, expected), token_f1(answer, expected)) == (exact, f1)


@pytest.mark.parametrize("metric", ["qaeval", "qags", "qags(model=any)"])
def test_another_language_is_refused(metric):
    texts = ["Die Fähre kommt heute nicht, weil der Nebel über dem Hafen liegt."] * 9
    inputs = {"hypotheses": texts, "references": texts, "sources": texts, "metrics": metric}
    with pytest.raises(rougekit.RougekitError, match="seem to be in German"):
        rougekit.score(**inputs)
    with pytest.raises(rougekit.RougekitError, match="only in English"):
        rougekit.score(**inputs, lang="de")
