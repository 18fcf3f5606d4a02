"""qaeval and qags with their default model, and the reader against transformers' own code."""

import random

import numpy as np
import pytest
from test_model_measures import TINY_BERT, needs_transformers_4

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.measures.model_based.question_answering import ENGLISH_MODEL
from rougekit.measures.model_based.questions import exact_match, token_f1
from rougekit.models.model import Model
from rougekit.models.reader import ReaderModel

pytestmark = pytest.mark.models

FERRY = "The ferry carried 40 passengers to Oban."
OAKS = "Volunteers planted oaks along the river."


@pytest.fixture(autouse=True)
def shared_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ROUGEKIT_CACHE", str(tmp_path_factory.getbasetemp() / "answers"))


def test_answers_are_compared_as_in_squad():
    needs_transformers_4()
    from transformers.data.metrics.squad_metrics import compute_exact, compute_f1

    rng = random.Random(0)
    words = ["The", "a", "an", "fog", "Fog,", "ferry's", "ferrys", "3.5", "£3", "-", "the-end"]
    for _ in range(500):
        answer = " ".join(rng.choices(words, k=rng.randrange(4)))
        expected = " ".join(["fog", *rng.choices(words, k=rng.randrange(3))])
        assert token_f1(answer, expected) == pytest.approx(compute_f1(expected, answer))
        assert exact_match(answer, expected) == compute_exact(expected, answer)


@pytest.mark.filterwarnings("ignore:__array__:DeprecationWarning")
def test_the_reader_answers_as_the_pipeline_of_transformers_does():
    needs_transformers_4()
    from transformers import pipeline

    ask = pipeline("question-answering", ENGLISH_MODEL, handle_impossible_answer=True)
    questions = ["Who planted oaks?", "The ferry carried what to Oban?", "Who won the cup?"]
    pairs = [(question, text) for question in questions for text in (FERRY, f"{FERRY} {OAKS}")]
    expected = [ask(question=question, context=text)["answer"] for question, text in pairs]
    assert {"", "Volunteers", "40 passengers"} == set(expected)
    assert ReaderModel(ENGLISH_MODEL).answers(pairs) == expected


def test_the_reader_finds_an_answer_past_its_first_window():
    text = "It rained and then it rained again. " * 70 + OAKS
    pairs = [("Who planted oaks?", text), ("Who planted oaks?", ""), ("😀 " * 300, OAKS)]
    assert ReaderModel(ENGLISH_MODEL).answers(pairs) == ["Volunteers", "", ""]


@pytest.mark.filterwarnings("ignore:a summary gives no question")
def test_the_two_measures_are_one_in_two_directions():
    both = f"{FERRY} {OAKS}"
    scores = rougekit.score(
        hypotheses=[FERRY, both, both, ""],
        references=[both, FERRY, both, both],
        sources=[both, FERRY, both, both],
        metrics="qaeval,qags",
    )
    halves = [[0.5, 1], [1, 0.5], [1, 1], [0, 0]]  # each sentence gives three questions
    np.testing.assert_array_equal(scores.values[0], np.repeat(halves, 3, axis=1))


@pytest.mark.parametrize(("rule", "expected"), [(None, 0.5), ("best", 1)])
@pytest.mark.filterwarnings("ignore:a reference gives no question")
def test_each_reference_counts_alone_unless_it_gives_no_question(rule, expected):
    references = [["It rained.", FERRY, f"{OAKS} {OAKS.replace('oaks', 'elms')}"]]
    scores = rougekit.score(
        hypotheses=[FERRY], references=references, metrics="qaeval", multi_ref=rule
    )
    assert scores.mean("qaeval") == expected


def test_a_source_of_any_length_is_read_only_where_it_bears_on_the_summary(monkeypatch):
    read, run = [], Model.run
    monkeypatch.setattr(Model, "run", lambda *given: read.extend(given[2]) or run(*given))
    source = " ".join([*[OAKS] * 5000, FERRY, *[OAKS] * 5000])
    summary = "Here is a summary:\n1. " + FERRY.replace("Oban", "Mull")
    table = rougekit.verdicts(hypotheses=[summary], sources=[source], metrics="qags")
    last = table.verdicts("system", 0)[-1]
    assert last.unit == "The ferry carried 40 passengers to what? → Mull"
    assert (last.present, last.note, last.sentence) == (False, 'the source answers "Oban"', FERRY)
    assert len(table.verdicts("system", 0)) == 3
    assert sum(len(tokens.ids) for tokens in read) < 200


def test_texts_that_give_no_question_and_empty_sources():
    texts = ["It rained.", FERRY, FERRY], [FERRY, "", FERRY]
    with pytest.warns(RougekitWarning) as warned:
        scores = rougekit.score(
            hypotheses=texts[0], references=texts[1], sources=texts[1], metrics="qags,qaeval"
        )
    np.testing.assert_array_equal(scores["qags"], [0, np.nan, 1])
    np.testing.assert_array_equal(scores["qaeval"], [0, np.nan, 1])
    assert [str(warning.message) for warning in warned] == [
        "a summary gives no question, so its qags is 0: example 1",
        "with no source there is no qags: example 2",
        "a reference gives no question, so qaeval skips it: example 2",
    ]


def test_a_model_that_was_not_trained_to_answer_is_refused():
    with pytest.raises(RougekitError, match="trained for this task"):
        rougekit.score(hypotheses=[FERRY], sources=[FERRY], metrics="qags", qa_model=TINY_BERT)
