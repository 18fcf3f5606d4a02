import json
import random
import warnings

import numpy as np
import pytest

import rougekit
from rougekit import RougekitError, RougekitWarning, read_scores
from rougekit.io.output import write_result

NAN = np.nan
HUMAN = "system,example,fluency\na,1,1.5\na,2,2\nb,1,\nb,2,4\n"


def assert_holds(scores, systems, examples, columns, values):
    assert (list(scores.systems), list(scores.examples)) == (systems, examples)
    assert list(scores.columns) == columns
    np.testing.assert_array_equal(scores.values, np.reshape(values, scores.values.shape))


@pytest.mark.parametrize("name", ["s.csv", "s.json", "s.csv.gz"])
@pytest.mark.parametrize("systems", [["a", "b"], ["=SUM(A1)", 'x,"y"'], ["-1+1", "'@é"]])
def test_saved_scores_come_back_exactly(tmp_path, name, systems):
    values = np.random.default_rng(0).random((2, 3, 2))
    values[0, 1, 0] = values[1, 2, 1] = NAN
    saved = rougekit.Scores(systems, ["007", "=x", "z"], ["rouge1.f", "+c"], values, "rougekit:0")
    write_result(saved.per_example(), tmp_path / name)
    found = read_scores(tmp_path / name)
    assert_holds(found, systems, ["007", "=x", "z"], ["rouge1.f", "+c"], values)
    assert found.signature == ("rougekit:0" if name == "s.json" else "")


@pytest.mark.parametrize("name", ["s.csv", "s.json"])
@pytest.mark.parametrize("options", [{"metrics": "all,js2,kl3,novel2"}, {"preset": "simetrix"}])
def test_directions_survive_saving(tmp_path, name, options):
    texts = {"hypotheses": ["cats chase red mice."], "sources": ["old cats chase red mice daily."]}
    with warnings.catch_warnings(action="ignore"):
        scores = rougekit.divergence(**texts, **options)
    write_result(scores.per_example(), tmp_path / name)
    found = read_scores(tmp_path / name)
    assert found.lower_is_better
    assert [found.better(it) for it in found.columns] == [scores.better(it) for it in found.columns]


def test_an_arrow_or_a_variant_keeps_the_direction(write):
    found = read_scores(write("s.csv", "id,errors ↓,full/js,rouge1.f\nx,1,2,3\n"))
    assert found.lower_is_better == {"errors", "full/js"}


@pytest.mark.parametrize(
    "text",
    [
        HUMAN,
        "\ufeff" + HUMAN.replace("\n", "\r\n"),
        HUMAN.replace(",", ";").replace(".", ","),
        HUMAN.replace(",", "\t"),
        "Ratings, spring\n\n" + HUMAN.replace("b,1,", ",,\nb,1,n/a"),
        HUMAN.replace("system,example", "Model,Doc ID"),
        HUMAN.replace("1.5", "150%"),
        HUMAN.replace("a,2", "A,2"),
    ],
)
def test_sheets_as_people_save_them(write, text):
    found = read_scores(write("h.csv", text))
    assert_holds(found, ["a", "b"], ["1", "2"], ["fluency"], [1.5, 2, NAN, 4])


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


NESTED = lines(
    {"id": "x", "by": {"a": {"text": "t", "scores": {"q": 1}}, "b": {"scores": {"q": 2}}}},
    {"id": "y", "by": {"b": {"text": "t", "scores": {"q": 4}}, "a": {"scores": {"q": 3}}}},
)
RATED = lines(
    *(
        {"id": example, "model_id": system, "experts": [{"q": mean - 1}, {"q": mean + 1}]}
        for system, example, mean in zip("abab", "xxyy", [1, 2, 3, 4], strict=True)
    )
)
RATERS = "system,id,rater,q\na,x,1,0\na,x,2,2\nb,x,1,2\na,y,1,3\nb,y,1,4\nb,y,2,\n"


@pytest.mark.parametrize(
    ("name", "text", "path", "column"),
    [
        ("h.jsonl", NESTED, "", "q"),
        ("h.jsonl", NESTED, ":by.*.scores.q", "q"),
        ("h.jsonl", RATED, "", "experts.q"),
        ("h.jsonl", RATED, ":experts.*.q", "q"),
        ("h.csv", RATERS, "", "q"),
        ("h.csv", "id,a,b\nx,1,2\ny,3,4\n", ":*", "score"),
    ],
)
def test_other_shapes(write, name, text, path, column):
    found = read_scores(f"{write(name, text)}{path}")
    assert_holds(found, ["a", "b"], ["x", "y"], [column], [1, 3, 2, 4])


def test_grades_in_words_and_rows_without_ids(write):
    sheet = write("class.csv", "answer;grade\n12;Correct\nno idea;wrong\nhalf;0,5\n")
    with pytest.warns(RougekitWarning, match="line 3, column 'answer'"):
        found = read_scores(sheet, grades="correct=1,wrong=0")
    assert_holds(found, ["class"], ["1", "2", "3"], ["grade"], [1, 0, 0.5])


def test_a_total_is_no_example(write):
    with pytest.warns(RougekitWarning, match="Total"):
        found = read_scores(write("s.csv", "id,f\nx,1\ny,2\nTotal,3\n"))
    assert_holds(found, ["s"], ["x", "y"], ["f"], [1, 2])
    with pytest.warns(RougekitWarning, match="Total"):
        found = read_scores(write("s.csv", HUMAN + "Total,6,7.5\n"))
    assert_holds(found, ["a", "b"], ["1", "2"], ["fluency"], [1.5, 2, NAN, 4])


def test_rows_without_ids_must_be_as_many(write):
    with pytest.raises(RougekitError, match="no IDs to match them by"):
        read_scores([write("a.csv", "f\n1\n2\n3\n"), write("b.csv", "f\n1\n3\n")])


def test_files_of_one_system_each_are_rivals(write):
    files = [write(f"{name}.csv", f"system,example,f\nsystem,1,{name}\n") for name in "12"]
    assert_holds(read_scores(files), ["1", "2"], ["1"], ["f"], [1, 2])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.csv", HUMAN + "a,2,3\n", "line 6: a has a second row for example 2"),
        ("s.csv", HUMAN + ",,3\n", "line 6 names no system"),
        ("s.csv:fluency", HUMAN + "c,1,good\n", "line 6, column 'fluency': 'good' is not a num"),
        ("s.csv:fluency", HUMAN + "c,1,inf\n", "not finite"),
        ("s.csv:fluency", HUMAN + "c,1,1e200\n", "too large"),
        ("s.csv:fluncy", HUMAN, "Did you mean 'fluency'"),
        ("s.csv", HUMAN + "c,1,0,5\n", "line 6: 4 cells"),
        ("s.csv", "system,column,mean,low,high\na,f,1,0,2\n", "--per-example"),
        ("s.json", '{"signature": "", "systems": {}}', "--per-example"),
        ("s.csv", "id,text\n1,words\n", "no column of numbers"),
        ("s.jsonl", "", "holds no score"),
    ],
)
def test_bad_tables(write, tmp_path, name, text, message):
    write(name.partition(":")[0], text)
    with pytest.raises(RougekitError, match=message):
        read_scores(tmp_path / name)


def test_fuzzed_tables_give_scores_or_our_error(write, rounds=400):
    rng = random.Random(rounds)
    pieces = [*',;\t"\n{}[]:*.%', "null", "true", "1e999", "nan", "system", "id", "↓", "9" * 400]
    samples = [("h.csv", HUMAN), ("h.csv", RATERS), ("h.jsonl", NESTED), ("h.json", RATED)]
    read = 0
    for _ in range(rounds):
        name, text = rng.choice(samples)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.randrange(6) :]
        column = rng.choice(["", "", ":q", ":*", ":by.*.scores", ":experts.*.q"])
        with warnings.catch_warnings(action="error"):
            warnings.simplefilter("ignore", RougekitWarning)
            try:
                scores = read_scores(f"{write(name, text)}{column}")
            except RougekitError:
                continue
        read += 1
        assert scores.values.shape == tuple(
            map(len, (scores.systems, scores.examples, scores.columns))
        )
    assert read
