import math
import pickle
import subprocess
import sys

import pytest

import rougekit
from rougekit import RougekitError

TEXTS = {
    "hypotheses": {"a": ["<think>Hm.</think>one two", "three"], "b": ["", "four five six"]},
    "references": [["one", "one two three"], "four"],
}


@rougekit.measure(needs="reference", better={"gap": "lower", "size": "higher"}, version="2")
def sizes(summary, reference, scale=1.0):
    size = len(summary.split())
    return {"gap": scale * abs(size - len(reference.split())), "size": size}


def test_columns_options_and_references():
    scores = rougekit.score(**TEXTS, metrics=["sizes(scale=2)"], multi_ref="best")
    assert scores["a", "sizes.size"].tolist() == [2, 1]
    assert scores["b", "sizes.gap"].tolist() == [2, 4]
    assert rougekit.score(**TEXTS, metrics=sizes)["b", "sizes.gap"].tolist() == [2, 2]
    assert "sizes(scale=2)" in scores.signature
    assert scores.signature.endswith("uses:sizes@2")


def test_batches_and_missing_scores():
    batches = []

    @rougekit.measure(needs=(), batch=3)
    def letters(summaries, lang=None):
        batches.append((len(summaries), lang))
        return [len(summary) or None for summary in summaries]

    scores = rougekit.score(**TEXTS, metrics=[letters], lang="de", keep_reasoning=True)
    assert batches == [(3, "de"), (1, "de")]
    assert (scores.count("letters", "b"), scores.mean("letters", "b")) == (1, 13)


def test_it_gets_tests_and_correlations():
    texts = {
        "hypotheses": {"a": ["x"] * 8, "b": [" x" * (2 + at) for at in range(8)]},
        "references": ["x"] * 8,
    }
    assert rougekit.compare(**texts, metrics=[sizes]).between("a", "b", "sizes.gap").p == 2 / 2**8
    scores = rougekit.score(**texts, metrics=[sizes])
    found = rougekit.correlate(
        scores, 3 * scores.values[..., 1], columns="sizes.size", level="global"
    )
    assert found.to_pandas()["value"].tolist() == pytest.approx([1, 1, 1])


def test_a_scorer_with_it_is_pickled():
    scorer = pickle.loads(pickle.dumps(rougekit.Scorer([sizes], scale=3)))
    assert scorer.score_pair(hypothesis="a b", reference="a") == {"sizes.gap": 3, "sizes.size": 2}


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda summary, references: "good", {}, "example 1: it gave 'good'"),
        (lambda summary, references: math.inf, {}, "give a number"),
        (lambda summary, references: 1 / 0, {}, "example 1: it raised ZeroDivisionError"),
        (lambda summaries, references: [1], {"batch": True}, "1 results for 4 summaries"),
        (lambda summary, references, other: 1, {}, "give other a default"),
        (lambda summary, units: 1, {"needs": "unit"}, "needs= takes"),
        (lambda summary, references: 1, {"name": "js"}, "another name"),
    ],
)
def test_a_faulty_one_gets_a_message(function, options, message):
    with pytest.raises(RougekitError, match=message):
        rougekit.score(
            **TEXTS, metrics=[rougekit.measure(function, **{"name": "faulty"} | options)]
        )


def test_what_a_plugin_writes_to_an_open_file_is_not_lost(write, tmp_path):
    write("p-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: p\nVersion: 1\n")
    write("p-1.dist-info/entry_points.txt", "[rougekit.measures]\nlogged = plugin:logged\n")
    write("texts.txt", "a\nb\n")
    write(
        "plugin.py",
        "import rougekit\nLOG = open('log', 'w')\n@rougekit.measure(needs='references')\n"
        "def logged(hypothesis, references):\n    return LOG.write(hypothesis)\n",
    )
    arguments = ["score", "--hyp=texts.txt", "--ref=texts.txt", "--metrics=logged"]
    subprocess.run([sys.executable, "-m", "rougekit", *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == "ab"
