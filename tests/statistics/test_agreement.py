"""Krippendorff's alpha, against the package of that name, from each layout of ratings."""

import csv
import json

import krippendorff
import numpy as np
import pandas
import pytest
from conftest import ROOT

import rougekit
from rougekit import RougekitError
from rougekit.resampling import draw_counts

LEVELS = ["nominal", "ordinal", "interval", "ratio"]
# Krippendorff's own example, in "Computing Krippendorff's Alpha-Reliability"
RATINGS = {
    "anna": [1, 2, 3, 3, 2, 1, 4, 1, 2, None, None, None],
    "ben": [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, None, 3],
    "cleo": [None, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, None],
    "dora": [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, None],
}
WIDE = pandas.DataFrame({"id": [f"s{at}" for at in range(12)], **RATINGS})
LONG = WIDE.melt("id", var_name="annotator", value_name="fluency")


def wanted(ratings, level):
    return krippendorff.alpha(np.array(ratings, float), level_of_measurement=level)


def test_the_published_example():
    found = rougekit.agreement(RATINGS, level=LEVELS)
    assert [round(row.alpha, 3) for row in found.alphas] == [0.743, 0.815, 0.849, 0.797]
    assert found.of(level="ratio")[-3:] == (11, 4, 40)


@pytest.mark.parametrize("seed", range(20))
def test_it_equals_the_package(seed):
    draw = np.random.default_rng(seed)
    shape = draw.integers(2, 7), draw.integers(12, 40)
    ratings = draw.integers(0, 4, shape[1]) + draw.integers(0, 3, shape) * draw.choice([1, 0.37])
    ratings = np.where(draw.random(shape) < seed / 50, np.nan, ratings)
    for row in rougekit.agreement(ratings, level=LEVELS, resamples=0).alphas:
        assert row.alpha == pytest.approx(wanted(ratings, row.level), abs=1e-12)


@pytest.mark.parametrize("level", LEVELS)
def test_the_interval_is_that_of_resampled_items(level):
    items = sorted(np.sort(np.random.default_rng(1).integers(1, 6, (30, 3))).tolist())
    drawn = (np.repeat(items, counts, axis=0).T for counts in draw_counts(30, 7, 0, 60))
    bounds = np.quantile([wanted(sample, level) for sample in drawn], [0.05, 0.95])
    options = {"level": level, "resamples": 60, "seed": 7, "confidence": 90}
    found = rougekit.agreement(np.array(items[::-1]).T, **options).of()
    assert [found.low, found.high] == pytest.approx(bounds)


def layouts():
    rows = [
        {"id": at, "fluency": list(own)}
        for at, own in enumerate(zip(*RATINGS.values(), strict=True))
    ]
    nested = [
        {"marks": [{"fluency": one} for one in row["fluency"]], "refs": ["a"]} for row in rows
    ]
    by_system = LONG.assign(system=LONG.id.str[-1], id=LONG.id.str.len())
    extras = WIDE.assign(mean=WIDE.iloc[:, 1:].mean(axis=1), text="word " * 20, domain="news")
    return {
        "wide.csv": WIDE.to_csv(index=False),
        "extras.csv": extras.to_csv(na_rep="NA") + ",Total,1,2,3,4,5,,\n",
        "saved.csv": "\ufeffRound 1\r\n\r\n" + WIDE.to_csv(sep=";", decimal=",", index=False),
        "long.csv": LONG.dropna().sample(frac=1, random_state=0).to_csv(index=False),
        "systems.tsv": by_system.to_csv(sep="\t", index=False),
        "rows.csv": WIDE.set_index("id").T.to_csv(index_label="Coder"),
        "lists.jsonl": "\n".join(map(json.dumps, rows)),
        "nested.json": json.dumps(nested),
    }


@pytest.mark.parametrize("name", layouts())
def test_each_layout_gives_the_same(cli, write, name):
    found = cli("agreement", write(name, layouts()[name]), "--format=json").json()["alphas"]
    expected = [list(row[1:]) for row in rougekit.agreement(RATINGS).alphas]
    assert [list(row.values())[1:] for row in found] == expected


def test_a_file_for_each_rater_frames_and_workbooks(cli, write, tmp_path):
    expected = rougekit.agreement(RATINGS).of(level="ordinal")[1:]
    for name, own in LONG.dropna().groupby("annotator"):
        write(f"{name}.csv", own.drop(columns="annotator")[::-1].to_csv(index=False))
    WIDE.to_excel(tmp_path / "wide.xlsx")
    renamed = LONG.rename(columns={"annotator": "who", "id": "what"})
    for source, options in [
        ("*.csv", {}),
        ("wide.xlsx", {}),
        (renamed, {"rater": "who", "id": "what"}),
    ]:
        found = rougekit.agreement(source, level="ordinal", **options)
        assert found.of()[1:] == expected
        assert rougekit.agreement(source, signature=found.signature, **options).of()[1:] == expected


def test_files_without_ids_must_have_one_order(cli, write):
    rows = [f"{word * 20},{mark}\n" for mark, word in enumerate(["fog ", "ice ", "sun "])]
    files = [write(name, "".join(["text,mark\n", *rows])) for name in ("a.csv", "b.csv")]
    assert rougekit.agreement(files, level="nominal").of().alpha == 1
    write("b.csv", "".join(["text,mark\n", *reversed(rows)]))
    cli("agreement", *files).refuses("another order", "--id")
    assert rougekit.agreement(files, level="nominal", id="text").of().alpha == 1


def test_several_criteria():
    long = LONG.assign(content=LONG.fluency % 3)
    found = rougekit.agreement(long, level="interval")
    assert found.of("content").alpha == pytest.approx(wanted(WIDE.iloc[:, 1:].T % 3, "interval"))
    stacked = long.melt(["id", "annotator"], var_name="criterion")
    wide = stacked.pivot(index=["criterion", "id"], columns="annotator", values="value")
    for table in (stacked, wide.reset_index()):
        assert set(rougekit.agreement(table, level="interval").alphas) == set(found.alphas)


def test_words():
    names = dict(enumerate(["None", "yes", "No", "minor", "major"], 1))
    words = {rater: list(map(names.get, own)) for rater, own in RATINGS.items()}
    words["ben"] = [word and f" {word.upper()}" for word in words["ben"]]
    assert rougekit.agreement(words).of().alpha == rougekit.agreement(RATINGS).alphas[0].alpha
    with pytest.raises(RougekitError, match="--grades"):
        rougekit.agreement(words, level="ordinal")
    grades = {word: value for value, word in names.items()}
    assert rougekit.agreement(words, grades=grades).alphas == rougekit.agreement(RATINGS).alphas


def test_named_columns_are_raters_whatever_they_are_called(cli, write):
    write("r.csv", "expert,novice\n1,1\n2,3\n3,3\n")
    found = rougekit.agreement("r.csv:expert,novice", level="ordinal").of().alpha
    assert found == pytest.approx(wanted([[1, 2, 3], [1, 3, 3]], "ordinal"))
    batches = [write(name, "rater1,rater2\n1,1\n2,3\n") for name in ("a.csv", "b.csv")]
    cli("agreement", *batches).refuses("in one table")


def test_ratings_that_never_vary_have_no_alpha():
    found = rougekit.agreement([[3, 3], [3, 3]], level="interval")
    assert np.isnan(found.of().alpha)
    assert "no value" in str(found)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,anna,ben,length\n1,1,2,40\n2,3,3,55\n", "'r.csv:anna,ben'"),
        ("no,anna,ben\n1,1,2\n2,3,3\n3,4,2\n", "'no' is unlike"),
        ("a_form,b_form,a_sense,b_sense\n1,2,3,4\n2,2,4,1\n", "several criteria"),
        ("id,content,fluency\n1,3,4\n2,4,3\n", "several criteria"),
        ("id,rater,mark\n1,a,3\n1,b,4\n1,A,5\n", "line 4: this rater has already"),
        ("id,rater,mark\n1,a,3\n2,b,4\n", "no item has ratings by two"),
        ("id,rater,mark\n1,a,3\n,b,4\n", "line 3: 'id' is empty"),
        ("what,rater,mark\nx,a,3\nx,b,4\ny,a,1\n", "with --id"),
        ("id,r1,r2\n1,3,4\n2,2,4o\n3,1,1\n", "line 3, column 'r2': '4o' is not a number"),
        ("id,mark\n1,3\n2,4\n", "a column of ratings for each rater"),
        ("id,r1,r2\n", "holds no rating"),
    ],
)
def test_refusals(cli, write, table, message):
    write("r.csv", table)
    cli("agreement", "r.csv").refuses(message)


def test_annotators_of_one_pyramid(cli, tmp_path):
    present, draw = {"anna": [], "ben": []}, np.random.default_rng(3)
    for path in sorted((ROOT / "configs/pyramids/annotations/careful").iterdir()):
        first = rougekit.read_annotation(path)
        kept = {uid: found for uid, found in first.matches.items() if draw.random() < 0.7}
        for name, own in (("anna", first), ("ben", first._replace(matches=kept))):
            rougekit.write_annotation(own, tmp_path / name / path.name)
            present[name] += [unit.uid in own.matches for unit in own.pyramid.units]
    found = rougekit.agreement("anna", "ben").of("units")
    assert found.alpha == pytest.approx(wanted(list(present.values()), "nominal"))
    assert 0 < found.alpha < 1
    cli("agreement", ROOT / "configs/pyramids/annotations").refuses("two annotations")


def test_three_experts_with_their_own_pyramids(shared):
    with open(shared / "dbs-eval/expected-pans.tsv", encoding="utf-8") as file:
        rows = pandas.DataFrame(csv.DictReader(file, delimiter="\t"))
    found = rougekit.agreement(shared / "dbs-eval/Pans")
    for name in ("original", "modified"):
        table = rows.pivot(
            index="annotator", columns=["system", "topic"], values=f"distinct_{name}"
        )
        row = found.of(f"pyramid.{name}")
        assert (row.alpha, *row[-3:]) == (
            pytest.approx(wanted(table, "interval"), abs=1e-5),
            40,
            3,
            120,
        )
