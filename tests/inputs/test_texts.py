"""Every kind of input gives the same corpus, or a message that names the place."""

import csv
import gzip
import io
import json
import pickle
import sys

import pytest

import rougekit
from rougekit import packed

HYPOTHESES = ['"Late," she said; the ferry is late', "", "Fähre\tspät"]
REFERENCES = ["the ferry, too, is late", '"yes"', "die Fähre"]
ROWS = [{"prediction": a, "reference": b} for a, b in zip(HYPOTHESES, REFERENCES, strict=True)]


def contents(corpus):
    references = [corpus.references_of(at) for at in range(len(corpus.ids))]
    return {name: list(texts) for name, texts in corpus.systems.items()}, references


def delimited(delimiter, rows=ROWS, **options):
    buffer = io.StringIO()
    table = [list(rows[0]), *(row.values() for row in rows)]
    csv.writer(buffer, delimiter=delimiter, **options).writerows(table)
    return buffer.getvalue()


LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
TABLES = {
    "lines.jsonl": LINES,
    "saved.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "lines.json": LINES,
    "list.json": json.dumps(ROWS, indent=1),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}),
    "columns.json": json.dumps({"prediction": HYPOTHESES, "reference": REFERENCES}),
    "by-id.json": json.dumps(dict(zip("xyz", ROWS, strict=True))),
    "pandas.json": json.dumps(
        {key: {at: row[key] for at, row in enumerate(ROWS)} for key in ROWS[0]}
    ),
    "comma.csv": delimited(","),
    "quoted.csv": delimited(",", quoting=csv.QUOTE_ALL),
    "excel.CSV": "\ufeff" + delimited(";").replace("prediction", " Prediction "),
    "sep.csv": "sep=;\r\n" + delimited(";"),
    "titled.csv": "Results, March;\r\n;\r\n" + delimited(";") + ";\r\n\r\n",
    "mac.csv": delimited(",", lineterminator="\r"),
    "tab.tsv": delimited("\t"),
    "tab.csv": delimited("\t"),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables(write, name):
    path = write(name, TABLES[name])
    expected = {"prediction": HYPOTHESES}, [[text] for text in REFERENCES]
    assert contents(rougekit.read("prediction", "reference", input=path)) == expected
    assert contents(rougekit.read(f"{path}:prediction", f"{path}:reference")) == expected
    assert list(contents(rougekit.read(input=path))[0].values()) == [HYPOTHESES]


def test_tsv_with_bare_quotes_and_no_header(write):
    path = write("a.tsv", '"Late\tsaid "he"\nearly"\t"no\n')
    corpus = rougekit.read("1", "2", input=path, no_header=True)
    assert contents(corpus) == ({"1": ['"Late', 'early"']}, [['said "he"'], ['"no']])


@pytest.mark.parametrize("delimiter", ",\t")
def test_cells_with_line_breaks(write, delimiter):
    rows = [{"hyp": "a\nb", "ref": "c"}, {"hyp": "d", "ref": "e\nf\n\ng"}]
    corpus = rougekit.read("hyp", "ref", input=write("a.csv", delimited(delimiter, rows)))
    assert contents(corpus) == ({"hyp": ["a\nb", "d"]}, [["c"], ["e\nf\n\ng"]])


@pytest.mark.parametrize(
    "content",
    ["a\n\nb\u2028c\n", "a\n\nb\u2028c", "\ufeffa\r\n\r\nb\u2028c\r\n", "a\r\rb\u2028c\r"],
)
def test_line_files(write, content):
    corpus = rougekit.read(write("run.v1.txt", content), write("r.txt", "x\ny\rz\nw\n"))
    assert contents(corpus) == ({"run.v1": ["a", "", "b\u2028c"]}, [["x"], ["y\rz"], ["w"]])
    assert list(corpus.ids) == ["1", "2", "3"]


def test_nested_columns_and_varying_references(write):
    rows = [
        {"id": 7, "out": {"a": {"text": ["s1", "s2"]}, "b": {"text": "t"}}, "gold": [{"t": "x"}]},
        {"id": 8, "out": {"a": {"text": "u"}}, "gold": [{"t": "y"}, {"t": "z"}]},
    ]
    with pytest.warns(rougekit.RougekitWarning, match="b has no summary for example 8"):
        corpus = rougekit.read("out.*.text", "gold.*.t", input=write("a.json", json.dumps(rows)))
    assert contents(corpus) == ({"a": ["s1\ns2", "u"], "b": ["t", None]}, [["x"], ["y", "z"]])
    assert corpus.ids == ["7", "8"]
    assert rougekit.score(corpus).interval("rouge1.f", "b") == (0, 0)


def test_references_in_a_spreadsheet(write):
    path = write("a.csv", "answer,Ref 1,Ref 2\na,x,\nb,\"['y', 'z']\",w\n")
    assert contents(rougekit.read("answer", "ref*", input=path))[1] == [["x"], ["y", "z", "w"]]


@pytest.mark.parametrize("cell", ["['a b', \"it's\"]", "['a b'\n \"it's\"]", '["a b","it\'s"]'])
def test_lists_in_cells(write, cell):
    path = write("a.csv", delimited(",", [{"hyp": cell, "ref": cell}]))
    assert contents(rougekit.read("hyp", "ref", input=path, lists="references")) == (
        {"hyp": ["a b\nit's"]},
        [["a b", "it's"]],
    )


def test_tsv_is_not_split_at_commas(write):
    path = write("a.tsv", "a, b, c\tx\nd, e, f\ty\n")
    assert contents(rougekit.read("1", "2", input=path, no_header=True))[1] == [["x"], ["y"]]
    path = write("b.tsv", "text\na, b\nc, d\n")
    assert contents(rougekit.read(path, needs=None))[0] == {"b": ["a, b", "c, d"]}


@pytest.mark.parametrize("text", [",0\n0,a\n1,\n2,c\n", '0\na\n""\nc\n\n'])
def test_series_saved_by_pandas(write, text):
    assert contents(rougekit.read(f"{write('a.csv', text)}:0"))[0] == {"0": ["a", "", "c"]}


def test_json_from_ids_to_texts(write):
    hypotheses = write("h.json", '{"d2": "b", "d1": "a"}')
    references = write("r.json", '{"d1": ["x", "y"], "d2": ["z", "w"]}')
    expected = {"h": ["b", "a"]}, [["z", "w"], ["x", "y"]]
    assert contents(rougekit.read(hypotheses, references)) == expected


def test_tables_are_matched_by_id(write):
    hypotheses, references = write("h.csv", "id,t\n2,b\n1,a\n"), write("r.csv", "ID,t\n1,x\n2,y\n")
    assert contents(rougekit.read(hypotheses, references)) == ({"h": ["b", "a"]}, [["y"], ["x"]])


def test_folders(write, tmp_path):
    for name in ("sys/10.txt", "sys/9.txt", "sys/.DS_Store", "a/9.ref", "a/10/1", "a/10/2", "b/9"):
        write(name, f"{name}\n")
    corpus = rougekit.read(tmp_path / "sys", [tmp_path / "a", tmp_path / "b"])
    expected = {"sys": ["sys/9.txt", "sys/10.txt"]}, [["a/9.ref", "b/9"], ["a/10/1", "a/10/2"]]
    assert (corpus.ids, contents(corpus)) == (["9", "10"], expected)


def test_id_pattern(write, tmp_path):
    for name in ("sys/1_decoded.txt", "ref/1_A.txt", "ref/1_B.txt"):
        write(name, name)
    corpus = rougekit.read(tmp_path / "sys", tmp_path / "ref", id_pattern=r"(\d+)_")
    assert contents(corpus)[1] == [["ref/1_A.txt", "ref/1_B.txt"]]


def test_system_names(cli, write):
    for name in ("a/out.txt", "lr=1/out.txt", "r.txt"):
        write(name, "x\n")

    def names(*hypotheses):
        given = [f"--hyp={it}" for it in hypotheses]
        return list(cli("score", *given, "--ref=r.txt", "--format=json").json()["systems"])

    assert names("a/out.txt", "mine=lr=1/out.txt") == ["out", "mine"]
    assert names("a/out.txt", "lr=1/out.txt") == ["a", "lr=1"]


def test_standard_input_and_encoding(cli, write, monkeypatch):
    write("r.txt", "Fähre\n".encode("cp1252"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("fähre\n".encode("cp1252"))))
    found = cli("score", "--hyp=-", "--ref=r.txt", "--encoding=cp1252", "--format=json").json()
    assert found["systems"]["stdin"]["rouge1.f"]["mean"] == 1


@pytest.mark.parametrize("target", ["out.jsonl", "out.jsonl.gz", "folder"])
def test_convert_keeps_the_scores(cli, write, target):
    write("a&b.txt", "Snow fell overnight. Buses stopped.\n\n")
    write("r1.txt", "<t> buses stopped </t> <t> snow fell </t>\nx\n")
    write("r2.txt", "snow\ny\n")
    inputs = "--hyp=a&b.txt", "--ref=r1.txt", "--ref=r2.txt"
    converted = cli("convert", *inputs, "-o", target)
    again = f"--config={converted.out.strip()}" if target == "folder" else f"--input={target}"
    expected = cli("score", *inputs, "--format=json").json()["systems"]
    assert cli("score", again, "--format=json").json()["systems"] == expected
    if target == "folder":
        assert "a&b ROUGE-L Eval 1.a&b R:1.00000" in cli("-ad", "folder/config.xml").out
        cli("convert", *inputs, "-o", target).refuses("already exists")


def test_config_keeps_a_whole_see_sentence(cli, write):
    write("p", '<a name="1">[1]</a> <a href="#1" id=1>the <unk> ferry</a>\n')
    write("m", '<a name="1">[1]</a> <a href="#1" id=1>the ferry</a>\n')
    write("run.lst", "p m\n")
    found = cli("score", "--config=run.lst", "--list-format=see", "--format=json").json()
    assert found["systems"]["run"]["rouge1.recall"]["mean"] == 1


@pytest.mark.parametrize(
    ("files", "arguments", "fragments"),
    [
        (
            {"h.txt": "a\n\nb\n"},
            "--hyp h.txt --ref r.txt",
            ["h.txt has 3", "r.txt has 2"],
        ),
        (
            {"h.txt": b"a\nF\xe4hre\n"},
            "--hyp h.txt --ref r.txt",
            ["h.txt, line 2", "0xE4", "--encoding"],
        ),
        (
            {"h.txt": "a\nb".encode("utf-16")},
            "--hyp h.txt --ref r.txt",
            ["--encoding h.txt=utf-16"],
        ),
        (
            {"h.txt": "a\nb".encode("utf-16-le")},
            "--hyp h.txt --ref r.txt",
            ["--encoding h.txt=utf-16-le"],
        ),
        ({"h.gz": b"\x1f\x8b\x08broken"}, "--hyp h.gz --ref r.txt", ["cannot read h.gz"]),
        ({"h.txt": ""}, "--hyp h.txt --ref r.txt", ["h.txt holds no example"]),
        ({}, "--hyp gone.txt --ref r.txt", ["gone.txt", "No such file"]),
        ({}, "--hyp r.txt --ref r.txt --encoding rot13", ["no text encoding"]),
        ({}, "--hyp r.txt", ["needs references"]),
        ({}, "--ref r.txt", ["--hyp"]),
        ({}, "--hyp r.txt --hyp r.txt --ref r.txt", ["two systems"]),
        (
            {"t.jsonl": '{"a": "x"}\n{"a":\n'},
            "--hyp t.jsonl:a --ref r.txt",
            ["line 2", "not valid JSON"],
        ),
        (
            {"t.jsonl": '{"a": "x"}\n{"b": "y"}'},
            "--hyp t.jsonl:a --ref r.txt",
            ["line 2", "'a' is null or absent"],
        ),
        ({"t.jsonl": '{"a": null}'}, "--hyp t.jsonl:a --ref r.txt", ["line 1", "null"]),
        ({"t.jsonl": '{"a": {"b": "x"}}'}, "--hyp t.jsonl:a --ref r.txt", ["'a.b'"]),
        (
            {"t.jsonl": '{"a": "x", "b": []}'},
            "--input t.jsonl --hyp a --ref b",
            ["1 has no reference"],
        ),
        (
            {"t.csv": "text,gold1\nx,y\n"},
            "--input t.csv --hyp txt --ref gold1",
            ["Did you mean 'text'"],
        ),
        ({"t.csv": "a,b\nx,y\n"}, "--input t.csv", ["--hyp", "'a', 'b'"]),
        ({"t.csv": "a,b\nx,y\nx,y,z\n"}, "--input t.csv --hyp a --ref b", ["line 3", "3 cells"]),
        ({"t.csv": 'a,b\nx,"y\nx,y\n'}, "--input t.csv --hyp a --ref b", ["line 2", "quotation"]),
        ({"t.csv": "a,a,b\nx,y,z\n"}, "--input t.csv --hyp a --ref b", ["two columns"]),
        ({"t.csv": "k,a\n1,x\n1,y\n"}, "--hyp t.csv:a --ref t.csv:a --id k", ["line 3", "twice"]),
        ({"t.jsonl": '{"id": 1, "pred": "x"}'}, "--input t.jsonl", ["only the summaries", "--ref"]),
        ({"t.json": '["x", "y"]'}, "--input t.json", ["only the summaries"]),
        (
            {"p.csv": "id,t\n1,a\n2,b\n2,c", "r.csv": "id,t\n2,b\n2,c\n1,a"},
            "--hyp p.csv --ref r.csv",
            ["'2' twice"],
        ),
        ({"h/1": "a", "g/2": "b"}, "--hyp h --ref g", ["h has the example 1", "--id-pattern"]),
        ({"h/1": "a", "h/2": "b"}, "--hyp h --ref r.txt", ["matched by name"]),
    ],
)
def test_bad_input(cli, write, files, arguments, fragments):
    for name, content in {"r.txt": "a\nb\n", **files}.items():
        write(name, content)
    cli("score", *arguments.split()).refuses(*fragments)


def test_large_column_moves_to_disk(write, monkeypatch):
    monkeypatch.setattr(packed, "MOST_IN_MEMORY", 2**20)
    lines = [f"line {number} " + "é" * 200 for number in range(8000)]
    path = write("a.txt", "\r\n".join(lines))
    corpus = rougekit.read(path, path)
    assert list(pickle.loads(pickle.dumps(corpus)).systems["a"]) == lines
    assert corpus.systems["a"][4321] == lines[4321]
