"""`pyramid auto` with the lexical matcher, and the formulas that need no model."""

import csv
import io
import math
import subprocess
import sys

import numpy as np
import pytest

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.pyramid.auto.matchers import entailment
from rougekit.pyramid.files.reading import read_annotation

SUMMARY = "Snow fell overnight. The ferry is late."
UNITS = ["The ferry is late.", "Buses stopped.", "Snow fell."]


def supports(summary, units, **options):
    matching = rougekit.pyramid_match(hypotheses=[summary], units=[units], **options)
    return [verdict.support for verdict in matching.verdicts("system", 0)]


@pytest.fixture
def files(write):
    write("a.txt", f"{SUMMARY}\nTea is hot.\n")
    write("units.txt", "\t".join(UNITS) + "\nTea is hot.\tCoffee costs more.\n")
    return "pyramid", "auto", "--hyp", "a.txt", "--units", "units.txt"


def mean_of(outcome):
    return outcome.json()["systems"]["a"]["pyramid.auto"]["mean"]


def test_each_unit_has_a_verdict_and_a_sentence():
    matching = rougekit.pyramid_match(hypotheses=[SUMMARY], units=[UNITS])
    assert [(it.present, it.sentence) for it in matching.verdicts("system", 0)] == [
        (True, "The ferry is late."),
        (False, None),
        (True, "Snow fell overnight."),
    ]
    assert matching.scores()["pyramid.auto"] == pytest.approx([2 / 3])


def test_weights_count():
    scores = rougekit.pyramid_auto(hypotheses=[SUMMARY], units=[UNITS], weights=[[4, 3, 1]])
    assert scores["pyramid.auto"] == pytest.approx([5 / 8])


def test_a_word_that_units_share_counts_less():
    assert supports("The ferry.", ["ferry sank", "ferry burned"]) == pytest.approx([1 / 3, 1 / 5])


def test_words_in_one_sentence_count_more_than_scattered_ones():
    assert supports("The ferry left. A raft sank.", ["ferry sank"]) == pytest.approx([0.75])


def test_names_and_numbers_count_double():
    assert supports("Oslo", ["left Oslo"]) == pytest.approx([2 / 3])
    assert supports("It cost £23million.", ["paid 23"]) == pytest.approx([2 / 3])


def test_similar_spellings_match_in_part_but_similar_numbers_do_not():
    assert 0.4 < supports("Quantas", ["Qantas"])[0] < 1
    assert supports("20150", ["20151"]) == [0]


def test_labels_count_a_unit_as_all_or_nothing():
    texts = {"hypotheses": ["big red"], "units": [["big red ferry"]]}
    assert rougekit.pyramid_auto(**texts).mean("pyramid.auto") == pytest.approx(2 / 3)
    assert rougekit.pyramid_auto(**texts, presence="l3c").mean("pyramid.auto") == 1


@pytest.mark.parametrize("summary", ["", ".", "the of"])
def test_a_summary_that_says_nothing_scores_zero(summary):
    assert supports(summary, UNITS) == [0, 0, 0]


def test_a_word_limit_cuts_summaries_and_not_units():
    assert supports("ferry sank today", ["ferry sank today"], word_limit=2) == pytest.approx(
        [2 / 3]
    )


@pytest.mark.parametrize(
    ("lang", "summary", "units"),
    [
        ("de", "Die Fähren kamen spät.", ["Eine Fähre kam spät", "Es schneit"]),
        ("zh", "渡轮今天晚点。", ["渡轮晚点", "下雪"]),
        ("sw", "Feri imechelewa.", ["feri imechelewa", "mvua"]),
        ("hi", "नाव देर से आई।", ["नाव देर से आई", "बर्फ"]),
    ],
)
def test_any_language_works_with_what_it_has(lang, summary, units):
    stated, absent = supports(summary, units, lang=lang)
    assert stated > 0.6
    assert absent == 0


def test_stemming_that_is_asked_for_must_exist():
    with pytest.raises(RougekitError, match="no stemmer for Swahili"):
        supports("feri", ["feri"], lang="sw", stem=True)


@pytest.mark.parametrize("options", [{}, {"stem": False, "stopwords": False}, {"lang": "de"}])
def test_a_signature_repeats_the_run(options):
    texts = {"hypotheses": ["The ferries were sailing."], "units": [["A ferry sailed"]]}
    first = rougekit.pyramid_auto(**texts, **options)
    again = rougekit.pyramid_auto(**texts, signature=first.signature)
    assert (again.signature, again.values) == (first.signature, first.values)


def test_an_example_without_units_has_no_score():
    with pytest.warns(RougekitWarning, match="example 2"):
        scores = rougekit.pyramid_auto(hypotheses=[SUMMARY, "x"], units=[UNITS, []])
    assert math.isnan(scores["pyramid.auto"][1])
    assert scores.mean("pyramid.auto") == pytest.approx(2 / 3)


def test_a_missing_summary_has_no_score():
    corpus = rougekit.Corpus(["1", "2"], {"a": [SUMMARY, None]})
    matching = rougekit.pyramid_match(corpus, units=[UNITS, UNITS])
    assert matching.verdicts("a", 1) == []
    assert math.isnan(matching.scores()["pyramid.auto"][1])


@pytest.mark.parametrize(
    ("presence", "probability", "label"),
    [
        ("p3c", math.exp(1) / (math.exp(1) + math.exp(2) + math.exp(-3)), False),
        ("p2c", 1 / (1 + math.exp(-2)), True),
    ],
)
def test_presence_follows_lite2pyramid(presence, probability, label):
    assert entailment(np.array([1.0, 2.0, -3.0]), presence) == (pytest.approx(probability), label)


def test_the_command_scores_and_shows_verdicts(cli, files):
    assert mean_of(cli(*files, "--format", "json")) == pytest.approx((2 / 3 + 1 / 2) / 2)
    rows = list(csv.DictReader(io.StringIO(cli(*files, "--verdicts", "--format", "csv").out)))
    assert [row["present"] for row in rows] == ["1", "0", "1", "1", "0"]
    assert rows[2]["sentence"] == "Snow fell overnight."


def test_annotations_hold_the_verdicts_and_serve_as_units(cli, files, write, tmp_path):
    write("weights.txt", "3\t2\t1\n1\t1\n")
    first = cli(*files, "--weights", "weights.txt", "--save-pan", "out", "--format", "json")
    annotation = read_annotation(tmp_path / "out/a/1.pan")
    assert annotation.pyramid.weights() == [3, 2, 1]
    assert {uid: found[0].label for uid, found in annotation.matches.items()} == {
        1: "The ferry is late.",
        3: "Snow fell overnight.",
    }
    pyramids = "--units", "out/a/1.pan", "--units", "out/a/2.pan"
    assert mean_of(cli(*files[:4], *pyramids, "--format", "json")) == mean_of(first)
    by_hand = cli("pyramid", "score", "out", "--format", "json").json()
    assert by_hand["systems"]["a"]["pyramid.raw"]["mean"] == (4 + 1) / 2


def test_names_in_the_data_stay_inside_the_annotation_folder(cli, write, tmp_path):
    write("t.jsonl", '{"id": "../../x", "hyp": "Snow fell.", "ref": "Snow fell."}\n')
    outcome = cli("pyramid", "auto", "--input", "t.jsonl", "--hyp", "..=hyp", "--save-pan", "o/p")
    assert outcome.status == 0, outcome.err
    assert [path.parents[1] for path in tmp_path.rglob("*.pan")] == [tmp_path / "o/p"]


@pytest.mark.parametrize(
    ("arguments", "fragments"),
    [
        ((), ["--units", "--ref"]),
        (("--units", "short.txt"), ["short.txt has 1,", "2 examples"]),
        (("--units", "units.txt", "--model", "x"), ["uses no model"]),
        (("--units", "units.txt", "--human-share", "0.5"), ["needs references"]),
        (("--ref", "a.txt", "--human-share", "50"), ["from 0 to 1"]),
        (("--ref", "a.txt", "--weights", "short.txt"), ["--weights"]),
        (("--units", "units.txt", "--weights", "half.txt", "--save-pan", "out"), ["0.5"]),
    ],
)
def test_bad_input_is_refused(cli, files, write, tmp_path, arguments, fragments):
    write("short.txt", "One unit.\n")
    write("half.txt", "1\t1\t1\n1\t0.5\n")
    cli(*files[:4], *arguments).refuses(*fragments)
    assert not (tmp_path / "out").exists()


def test_units_saved_as_csv_bring_a_warning(cli, files, write):
    assert "warning" not in cli(*files).err
    write("units.txt", "Snow fell.;Buses stopped.\nTea is hot.\n")
    assert "units.txt has no tabs" in cli(*files).err


def test_a_missing_extra_is_explained(cli, files, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    cli(*files, "--matcher", "nli").refuses('pip install ".[models]"')


def test_the_lexical_matcher_imports_no_model_library():
    code = (
        "import sys, rougekit; rougekit.pyramid_auto(hypotheses=['a b'], references=['b c']);"
        "sys.exit('torch' in sys.modules or 'transformers' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_lexical_matcher_agrees_with_people_on_realsumm(shared):
    folder = shared / "realsumm"
    units = folder / "SCUs.txt"
    scores = rougekit.pyramid_auto(
        rougekit.read(hyp=sorted((folder / "summaries").iterdir())), units=units
    )
    people = rougekit.pyramid_score(units=units, labels=folder / "labels")
    gold = np.array([people[name, "pyramid.lite"] for name in scores.systems])
    by_example = zip(scores.values[..., 0].T, gold.T, strict=True)
    assert np.mean([np.corrcoef(ours, theirs)[0, 1] for ours, theirs in by_example]) >= 0.57
