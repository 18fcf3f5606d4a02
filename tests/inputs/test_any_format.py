"""One random corpus in every format, shuffled and disguised: the clean result, or a stop."""

import csv
import gzip
import io
import json
import pickle
import random
import warnings

import numpy as np
import pytest

import rougekit

pandas = pytest.importorskip("pandas")
pyarrow = pytest.importorskip("pyarrow")
polars = pytest.importorskip("polars")
datasets = pytest.importorskip("datasets")
datasets.disable_progress_bars()

WORDS = ["ferry", "late", "fog,", "snow;", '"bus"', "Fähre", "oak", "7", "tea", "a\tb", "c\nd"]
USUAL = ["id", "ID", "doc_id", "Doc ID", "example", "custom_id", "exampleId"]
UNUSUAL = ["key", "nr", "story", "uid"]
FILES = ["csv", "tsv", "csv.gz", "jsonl", "json", "xlsx", "parquet", "arrow", "dataset"]
FRAMES = {
    "pandas": pandas.DataFrame,
    "polars": polars.DataFrame,
    "pyarrow": pyarrow.Table.from_pylist,
    "datasets": datasets.Dataset.from_list,
}


def delimited(rng, rows, ending):
    separator = "\t" if ending == "tsv" else rng.choice(",;\t|")
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    if separator == ";" and rng.random() < 0.5:
        table = [
            [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row]
            for row in table
        ]
    if rng.random() < 0.3:
        table.insert(rng.randrange(1, len(table) + 1), rng.choice([[], [""] * len(table[0])]))
    if rng.random() < 0.3:
        table[:0] = [["Results of spring"], []]
    buffer = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(buffer, delimiter=separator, quoting=quoting).writerows(table)
    return buffer.getvalue().encode(rng.choice(["utf-8", "utf-8-sig"]))


def stored(rng, rows, stem, kind):
    if kind in FRAMES:
        return FRAMES[kind](rows)
    path = stem.with_name(f"{stem.name}.{kind}")
    if kind == "dataset":
        datasets.Dataset.from_list(rows).save_to_disk(path)
    elif kind == "xlsx":
        pandas.DataFrame(rows).to_excel(
            path, index=False, startrow=rng.choice([0, 2]), startcol=rng.choice([0, 1])
        )
    elif kind == "parquet":
        pandas.DataFrame(rows).to_parquet(path, row_group_size=5)
    elif kind == "arrow":
        pandas.DataFrame(rows).to_feather(path)
    elif kind == "jsonl":
        path.write_text("".join(json.dumps(row) + rng.choice(["\n", "\r\n\n"]) for row in rows))
    elif kind == "json":
        path.write_text(json.dumps(rng.choice([rows, {"data": rows}])))
    else:
        content = delimited(rng, rows, kind)
        path.write_bytes(gzip.compress(content) if kind.endswith("gz") else content)
    return path


class Study:
    def __init__(self, seed, folder):
        self.rng = rng = random.Random(seed)
        self.folder, self.is_usual = folder, True
        size = rng.randint(6, 14)
        self.ids = rng.choice(
            [
                range(1, size + 1),
                range(size),
                rng.sample(range(999), size),
                [f"d{n}" for n in range(size)],
            ]
        )
        self.texts = {
            name: [" ".join(rng.choices(WORDS, k=rng.randint(3, 9))) for _ in range(size)]
            for name in ("a", "b", "reference")
        }
        self.numbers = {
            name: [round(rng.random(), 4) for _ in range(size)] for name in ("a", "b", "gold")
        }

    def table(self, name, column, values):
        rng = self.rng
        key = rng.choice(USUAL if rng.random() < 0.7 else UNUSUAL)
        self.is_usual &= key in USUAL
        spell = (
            rng.choice([lambda number: number, str, "{:03}".format]) if self.ids[0] != "d0" else str
        )
        rows = [
            {key: spell(one), column: value} for one, value in zip(self.ids, values, strict=True)
        ]
        if rng.random() < 0.3:
            rows = [{"domain": rng.choice(["news", "law"]), **row} for row in rows]
        if rng.random() < 0.8:
            rng.shuffle(rows)
        return stored(rng, rows, self.folder / name, rng.choice([*FILES, *FRAMES]))


def clean_or_stopped(study, compute, clean):
    try:
        with warnings.catch_warnings(action="ignore"):
            found = compute()
    except rougekit.RougekitError as error:
        assert not study.is_usual, error
        assert "--id" in str(error)
    else:
        assert found == pytest.approx(clean, abs=1e-12)


@pytest.mark.parametrize("seed", range(120))
def test_the_clean_result_or_a_stop(seed, tmp_path):
    study = Study(seed, tmp_path)
    texts, numbers = study.texts, study.numbers
    systems = {name: texts[name] for name in "ab"}
    clean = rougekit.score(hypotheses=systems, references=texts["reference"], ids=study.ids)
    hyp = {name: study.table(name, "prediction", texts[name]) for name in "ab"}
    ref = study.table("ref", "reference", texts["reference"])
    clean_or_stopped(study, lambda: rougekit.score(hyp=hyp, ref=ref).means, clean.means)

    study.is_usual = True
    rivals = [study.table(f"scores-{name}", "f", numbers[name]) for name in "ab"]
    gaps = np.subtract(numbers["a"], numbers["b"])

    def compared():
        (found,) = rougekit.compare(*rivals, resamples=99).differences
        return [found.difference, found.wins, found.losses]

    clean_or_stopped(study, compared, [gaps.mean(), (gaps > 0).sum(), (gaps < 0).sum()])

    study.is_usual = True
    measure, gold = (
        study.table("m", "f", numbers["a"]),
        study.table("gold", "grade", numbers["gold"]),
    )
    clean_or_stopped(
        study,
        lambda: (
            rougekit.correlate(measure, gold, gold="grade", resamples=0)
            .of("f", "global", "pearson")
            .value
        ),
        np.corrcoef(numbers["a"], numbers["gold"])[0, 1],
    )


ROWS = [
    {"id": "x", "prediction": "a b", "references": ["a b", "a c"], "domain": "news", "grade": 2},
    {"id": "y", "prediction": "c", "references": ["d"], "domain": "law", "grade": 0},
    {"id": "z", "prediction": "e f", "references": ["e f"], "domain": "law", "grade": 3},
]


@pytest.mark.parametrize("kind", ["jsonl", "json", "parquet", "arrow", "dataset", *FRAMES])
def test_a_table_keeps_its_other_columns(kind, tmp_path):
    table = stored(random.Random(0), ROWS, tmp_path / "t", kind)
    scores = rougekit.score(table, hyp="prediction", ref="references", metrics=["rouge1"])
    assert scores.to_pandas().to_dict("list") == {
        "system": ["prediction"] * 3,
        "example": ["x", "y", "z"],
        **{f"rouge1.{part}": [0.75, 0, 1] for part in ("recall", "precision", "f")},
    }
    assert scores.fields["domain"] == ["news", "law", "law"]
    assert pickle.loads(pickle.dumps(scores)).fields["grade"] == [2, 0, 3]
    assert (
        rougekit.correlate(scores, table, gold="grade").of("rouge1.f", "global", "kendall").value
        == 1
    )


@pytest.mark.parametrize("ending", ["xlsx", "parquet", "parquet.gz"])
def test_scores_are_written_and_read_back(cli, write, ending):
    write("=h.txt", "a b\nc\n"), write("r.txt", "a\nc d\n")
    texts = "--hyp", "./=h.txt", "--ref=r.txt"
    assert cli("divergence", *texts, "--per-example", "-o", f"s.{ending}").status == 0
    found, expected = (
        rougekit.read_scores(f"s.{ending}"),
        rougekit.divergence(hyp="./=h.txt", ref="r.txt"),
    )
    assert (list(found.systems), found.signature) == (["=h"], expected.signature)
    assert found.lower_is_better == expected.lower_is_better
    np.testing.assert_allclose(found.values, expected.values, rtol=1e-15)
    assert cli("convert", *texts, "-o", "t.parquet").status == 0
    assert (rougekit.divergence("t.parquet", against="ref").values == expected.values).all()


def test_a_sheet_is_named_where_there_are_several(cli):
    with pandas.ExcelWriter("book.xlsx") as book:
        for name, text in (("Week 1", "x"), ("Week 2", "a")):
            frame = pandas.DataFrame({"answer": [text], "reference": ["a"]})
            frame.to_excel(book, sheet_name=name, index=False, startrow=2)
            book.sheets[name].write(0, 0, "Answers of class 3")
        book.book.add_worksheet("Read me").write(0, 0, "Two weeks of answers")
    cli("score", "--input=book.xlsx").refuses("'Week 2'; name", "--sheet 'book.xlsx=Week 1'")
    assert rougekit.score("book.xlsx", sheet="book.xlsx=week 2").mean("rouge1.f") == 1
    cli("score", "--input=book.xlsx", "--sheet=Week 3").refuses("no sheet 'Week 3'")


def test_shards_and_splits(cli):
    for number, row in enumerate(ROWS):
        pandas.DataFrame([row]).to_parquet(f"test-{number}.parquet")
    assert list(rougekit.read(input="test-*.parquet").ids) == ["x", "y", "z"]
    datasets.DatasetDict(test=datasets.Dataset.from_list(ROWS)).save_to_disk("saved")
    cli("score", "--input=saved").refuses("saved/test")
    cli("score", "--input=saved/test", "-o", "saved/test/dataset_info.json").refuses("be lost")
    assert list(rougekit.read("saved/test:prediction", "saved/test:references").ids) == [
        "x",
        "y",
        "z",
    ]


def test_shards_follow_their_numbers_and_take_options(cli, write):
    for number in range(12):
        pandas.DataFrame({"nr": [f"k{number}"], "t": [number]}).to_parquet(f"part-{number}.parquet")
    shards = {"input": "part-*.parquet", "hyp": "t"}
    lines = write("r.txt", "".join(f"{number}\n" for number in range(12)))
    assert rougekit.score(**shards, ref=lines).mean("rouge1.f") == 1
    write("r.csv", "nr,t\n" + "".join(f"k{number},{number}\n" for number in range(11, -1, -1)))
    ids = ["part-*.parquet=nr", "r.csv=nr"]
    assert rougekit.score(**shards, ref="r.csv:t", id=ids).mean("rouge1.f") == 1


def test_a_folder_of_splits_is_not_one_table(cli, write):
    write("data/README.md", "Two splits")
    pandas.DataFrame(ROWS[:1]).to_parquet("data/test-00000-of-00001.parquet")
    assert list(rougekit.read(input="data").ids) == ["x"]
    pandas.DataFrame(ROWS[1:]).to_parquet("data/train-00000-of-00001.parquet")
    cli("score", "--input=data").refuses("--input 'data/test-*.parquet'")
    assert list(rougekit.read(input="data/test-*.parquet").ids) == ["x"]


@pytest.mark.filterwarnings("error")
def test_a_merged_cell_belongs_to_each_of_its_rows(cli):
    frame = pandas.DataFrame({"system": [*"aabb"], "id": [1, 2, 1, 2], "f": [1, 2, 3, 4]})
    frame.set_index(["system", "id"]).to_excel("merged.xlsx")
    assert rougekit.read_scores("merged.xlsx").values[:, :, 0].tolist() == [[1, 2], [3, 4]]


def test_the_index_in_json_from_pandas_tells_the_order(cli):
    frame = pandas.DataFrame(ROWS)
    frame[["prediction"]].iloc[[2, 0, 1]].to_json("h.json")
    frame[["references"]].to_json("r.json")
    cli("score", "--hyp=h.json", "--ref=r.json").refuses("the index of h.json")


@pytest.mark.parametrize(
    "table",
    [
        pandas.DataFrame(ROWS).set_index([[1, 1, 2], [1, 2, 1]]),
        {name: np.array([row[name] for row in ROWS], object) for name in ROWS[0]},
        [{**row, 7: "x", "references": tuple(row["references"])} for row in ROWS],
    ],
    ids=["two unnamed levels", "arrays", "tuples"],
)
def test_unusual_frames(table):
    assert rougekit.score(table)["rouge1.f"].tolist() == [0.75, 0, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"missing": "ZERO"}, "one of zero, skip"),
        ({"id": pandas.Series(["x", "y", "z"])}, "no column"),
        ({"hyp": pandas.Series(["a", "b", "c"])}, "hypotheses="),
    ],
)
def test_a_wrong_option_is_our_error(options, message):
    with pytest.raises(rougekit.RougekitError, match=message):
        rougekit.score(pandas.DataFrame(ROWS), **options)


def test_every_result_is_a_table():
    frame = pandas.DataFrame(ROWS).assign(other="a <b>")
    scores = rougekit.score(frame, hyp=["prediction", "other"], ref="references")
    with warnings.catch_warnings(action="ignore"):
        results = [
            scores,
            rougekit.compare(scores),
            rougekit.correlate(scores, scores.values[:, :, 0]),
        ]
    for result in results:
        assert str(result) == repr(result) == rougekit.tabulate(result).rstrip("\n")
        assert "<table>" in result._repr_html_()
        assert len(result.to_pandas()) > 0
    named = rougekit.score(hypotheses={"<b>": ["a"]}, references=["a"])
    assert "&lt;b&gt;" in named._repr_html_()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (polars.DataFrame(ROWS).lazy(), "collect"),
        (datasets.DatasetDict(test=datasets.Dataset.from_list(ROWS)), "several splits"),
        (3, "pass a path, a pandas"),
        (dict(pandas.DataFrame(ROWS).items()), "pandas.DataFrame"),
        (pandas.DataFrame(ROWS).assign(prediction=[None, "a", "b"]), "--missing zero"),
    ],
)
def test_a_wrong_type_says_what_to_pass(table, message):
    with pytest.raises(rougekit.RougekitError, match=message):
        rougekit.score(table)


def test_pandas_columns_in_different_orders_stop():
    frame = pandas.DataFrame(ROWS)
    with pytest.raises(rougekit.RougekitError, match="different orders"):
        rougekit.score(hypotheses=frame.prediction[::-1], references=frame.references)
    with pytest.raises(rougekit.RougekitError, match="the index"):
        rougekit.score(hyp=frame[["prediction"]].iloc[[2, 0, 1]], ref=frame[["references"]])


def test_an_experiment_takes_a_frame(write):
    experiment = write("e.yaml", "version: 1\ncorrelate: {gold: grade, columns: rouge1.f}\n")
    results = rougekit.run(experiment, {"inputs.input": pandas.DataFrame(ROWS)})
    assert results.correlations[0].of(coefficient="kendall").value == 1
