"""The Python functions, and Scorer in the places where training code puts it."""

import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import rougekit

PAIR = {"hypothesis": "the boats sailed", "reference": ["a boat sails", "the boat"]}


def test_scores_by_system_and_column():
    scores = rougekit.score(
        hypotheses={"good": np.array(["a b", "c"]), "bad": iter(["x", "c"])},
        references=["a b", ("c", "c d")],
        ids=[10, 20],
        metrics=["ROUGE-1"],
    )
    assert scores["good", "rouge1.recall"].tolist() == [1, 2 / 3]
    assert scores.mean("rouge1.precision", "bad") == 0.5
    assert list(scores.examples) == ["10", "20"]
    assert "references:1-2" in scores.signature
    assert pickle.loads(pickle.dumps(scores)).interval("rouge1.f", "bad") == (0, 0.8)
    with pytest.raises(rougekit.RougekitError, match="good, bad"):
        scores["rouge1.f"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hypotheses": "a b"}, "must be a list"),
        ({"hypotheses": ["a", "b"]}, "2 hypotheses of system, 1 references"),
        ({"hypotheses": {"a"}}, "must be a list, not set"),
        ({"hypotheses": [None]}, r"hypotheses\[0\] is None.*missing='zero'"),
        ({"references": [[]]}, "holds no text"),
        ({"references": [None]}, r"references\[0\] holds no text; pass a string"),
        ({"references": [3]}, r"references\[0\] is 3; pass a string"),
        ({"hypotheses": [["a", "b"]]}, "lists='tokens'"),
        ({"references": [[float("nan")]]}, "holds no text"),
        ({"hypotheses": [], "references": []}, "no hypotheses"),
        ({"metrics": ["rougeLsun"]}, "Did you mean 'rougeLsum'"),
        ({"metrics": []}, "no measure"),
        ({"stemm": True}, "Did you mean 'stem'"),
        ({"stem": "maybe"}, "true or false"),
        ({"multi_ref": "max"}, "one of pool, mean, best"),
        ({"confidence": 0.95}, "confidence must be from 1 to 100"),
        ({"word_limit": 5, "byte_limit": 5}, "not both"),
        ({"alpha": float("nan")}, "alpha"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(rougekit.RougekitError, match=message):
        rougekit.score(**{"hypotheses": ["a"], "references": ["a"], **arguments})


def test_data_frame_gives_its_rows():
    class Frame(list):
        """Iterates over its titles, as pandas's does."""

        columns = ("first", "second")

        def to_numpy(self):
            return np.array([["a", "a b"]])

    scores = rougekit.score(hypotheses=["a"], references=Frame(Frame.columns), stoplist=[])
    assert scores.mean("rouge1.recall") == 2 / 3
    assert "rouge1.f" in scores
    assert "stoplist@" not in scores.signature


def test_pickle_needs_no_file(write):
    path = write("stop.txt", "the\n")
    scorer = rougekit.Scorer(["rouge1"], stem=True, stoplist=path)
    expected = {"rouge1.recall": 0.75, "rouge1.precision": 0.75, "rouge1.f": 0.75}
    assert scorer.score_pair(**PAIR) == expected
    stored, signature = pickle.dumps(scorer), scorer.signature
    path.unlink()
    assert pickle.loads(stored).score_pair(**PAIR) == expected
    assert pickle.loads(stored).signature == signature


def score_both_ways(scorer):
    many = scorer.score(hypotheses=["a b c " * 50] * 2000, references=["a c " * 50] * 2000)
    return scorer.score_pair(**PAIR), many.interval("rouge1.f")


@pytest.mark.parametrize(
    "method", sorted({*multiprocessing.get_all_start_methods()} - {"forkserver"})
)
def test_workers(method):
    scorer = rougekit.Scorer(lang="de", stem=True)
    expected = score_both_ways(scorer)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(score_both_ways, [scorer]).get(60) == expected


def test_threads_share_a_scorer():
    scorer = rougekit.Scorer(stem=True)
    texts = [f"boats {number} sailed {number % 7}" for number in range(400)]

    def one(text):
        return scorer.score_pair(hypothesis=text, reference="boat 3 sails")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(one, texts)) == list(map(one, texts))


def test_vocabulary_starts_anew(monkeypatch):
    monkeypatch.setattr("rougekit.measures.rouge.pairs.MOST_TERMS", 3)
    scorer = rougekit.Scorer(["rouge1"])
    for number in range(5):
        assert scorer.score_pair(hypothesis=f"a {number}", reference="a b")["rouge1.f"] == 0.5


def test_every_exported_name_resolves():
    assert [name for name in rougekit.__all__ if not callable(getattr(rougekit, name))] == []
