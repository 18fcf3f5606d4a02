"""Ordinary files that once gave a wrong number. The advice of each message is followed."""

import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rougekit

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
SCORES = "system,example,m / s,1,.1 / s,2,.2 / s,3,.3 / s,4,.4"
SEE = '<html>\n<head>\n<title>t</title>\n</head>\n<body bgcolor="white">\n{}\n</body>\n</html>'
SENTENCE = '<a name="1">[1]</a> <a href="#1" id=1>{}</a>'
CHAT = [{"role": "user", "content": "Sum up."}, {"role": "assistant", "content": "the boat"}]
TWO = ["A cat sat.", "A dog ran."]


def records(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def keyed(key, order):
    return records(*({key: name, "summary": f"text {name}{name}"} for name in order))


@pytest.fixture
def run(cli, write):
    """Write the files, in which / parts lines, and run a command for JSON."""

    def call(files, command):
        for name, content in files.items():
            is_lines = isinstance(content, str) and " / " in content
            write(name, content.replace(" / ", "\n") + "\n" if is_lines else content)
        return cli(*shlex.split(command), "--format=json")

    return call


def value(outcome):
    """ROUGE-1 F, the global Pearson's r, or the first difference's wins, ties and losses."""
    found = outcome.json()
    if "correlations" in found:
        return next(row["value"] for row in found["correlations"] if row["level"] == "global")
    if "differences" in found:
        return [
            (row["column"], row["wins"], row["ties"], row["losses"]) for row in found["differences"]
        ]
    return next(iter(found["systems"].values()))["rouge1.f"]["mean"]


RIGHT = {
    "gold by doc_id": (
        {"s.csv": SCORES, "g.csv": "doc_id,grade / 4,4 / 3,3 / 2,2 / 1,1"},
        "correlate s.csv g.csv --gold grade",
        1,
    ),
    "rivals by doc_id": (
        {"a.csv": "doc_id,f / 1,.1 / 2,.2 / 3,.3", "b.csv": "doc_id,f / 3,.3 / 2,.2 / 1,.1"},
        "compare a.csv b.csv",
        [("f", 0, 3, 0)],
    ),
    "texts by doc_id": (
        {"h.jsonl": keyed("doc_id", "abc"), "r.jsonl": keyed("doc_id", "cba")},
        "score --hyp h.jsonl:summary --ref r.jsonl:summary",
        1,
    ),
    "gold for a subset": (
        {"s.csv": SCORES, "g.csv": "id,grade / 2,2 / 3,3 / 4,4"},
        "correlate s.csv g.csv",
        1,
    ),
    "leading zeros": (
        {
            "a.csv": "id,f\n" + "".join(f"{number:02},1\n" for number in range(1, 13)),
            "b.csv": "id,f\n" + "".join(f"{number},0\n" for number in range(1, 13)),
        },
        "compare a.csv b.csv",
        [("f", 12, 0, 0)],
    ),
    "blank scores": (
        {"a.csv": "f\n0.1\n\n0.3\n0.4\n", "b.csv": "f\n0.1\n0.2\n0.3\n\n"},
        "compare a.csv b.csv",
        [("f", 0, 2, 0)],
    ),
    "no header": (
        {"a.csv": "0 / 1 / 1 / 1", "b.csv": "0 / 0 / 0 / 1"},
        "compare a.csv b.csv",
        [("score", 2, 2, 0)],
    ),
    "one column with decimal commas": (
        {"a.csv": "f / 0,5 / 0,25 / 0,75", "b.csv": "f / 0.5 / 0.25 / 0.5"},
        "compare a.csv b.csv",
        [("f", 1, 2, 0)],
    ),
    "the user's columns": (
        {"a.csv": "system,example,f,novel,entropy / a,1,1,1,1 / b,1,0,0,0"},
        "compare a.csv",
        [("f", 1, 0, 0), ("novel", 1, 0, 0), ("entropy", 1, 0, 0)],
    ),
    "a blank last line": ({"h": "a b\nc d\ne f\n\n"}, "score --hyp h --ref h", 1),
    "a blank line in both": ({"h": "a b\n\nc\n", "r": "a b\n \nc\n"}, "score --hyp h --ref r", 1),
    "blank lines past the end": ({"h": "a\nb\n\n\n", "r": "a\nb\n"}, "score --hyp h --ref r", 1),
    "an empty last summary": ({"h": "a\n\n", "r": "a\nb\n"}, "score --hyp h --ref r", 0.5),
    **{
        f"an absent reference as {cell}": (
            {"t.csv": f"prediction,ref1,ref2 / a b,a b,{cell}"},
            "score --input t.csv --ref ref*",
            1,
        )
        for cell in ("NA", "nan", "#N/A", "\"['a b', None]\"", "\"['a b' nan]\"")
    },
    "absent in another column": (
        {"t.csv": "prediction,one,two / a b,NA,a b"},
        "score --input t.csv --ref one two",
        1,
    ),
    "a lone None": ({"t.csv": "prediction,reference / none,None"}, "score --input t.csv", 1),
    "the last of a list": (
        {"t.jsonl": records({"m": ["x", "y", "a b"], "r": "a b"})},
        "score --input t.jsonl --hyp m.-1 --ref r",
        1,
    ),
    "a chat": (
        {"t.jsonl": records({"prediction": CHAT, "reference": "the boat"})},
        "score --input t.jsonl",
        1,
    ),
    "a chat in parts": (
        {
            "t.json": json.dumps(
                {
                    "prediction": [{"role": "assistant", "content": [{"text": "the boat"}]}],
                    "reference": [{"from": "gpt", "value": "the boat"}],
                }
            )
        },
        "score --input t.json",
        1,
    ),
    "SEE folders": (
        {
            "h/1.html": SEE.format(SENTENCE.format("cats purr")),
            "r/1.html": SEE.format(SENTENCE.format("dogs bark")),
        },
        "score --hyp h --ref r",
        0,
    ),
    "a quoted TSV cell": (
        {"t.tsv": 'prediction\treference\r\na b c d\t"a b\nc\td"\r\n'},
        "score --input t.tsv",
        1,
    ),
    "a quoted TSV cell with no header": (
        {"t.tsv": 'a b c d\t"a b\nc\td"\r\n'},
        "score --input t.tsv --no-header --hyp 1 --ref 2",
        1,
    ),
    "SEE with CR": (
        {
            "p": SEE.format(SENTENCE.format("cats purr")).replace("\n", "\r"),
            "m": SEE.format(SENTENCE.format("cats purr")),
            "list": "p m\n",
        },
        "score --config list --list-format SEE",
        1,
    ),
    "CSV with CR": (
        {"t.csv": 'prediction,reference\r"a\nb",a b\rc,c\r'},
        "score --input t.csv",
        1,
    ),
    "a subset of folders": ({"h/1": "a", "r/1": "a", "r/2": "b"}, "score --hyp h --ref r", 1),
    "gold for the first examples": (
        {"s.csv": SCORES, "g.csv": "id,grade / 1,1 / 2,2 / 3,3"},
        "correlate s.csv g.csv",
        1,
    ),
    "summaries of the first examples": (
        {"h.csv": "id,src,t / 1,x,a / 2,y,b", "r.csv": "id,src,t / 1,x,a / 2,y,b / 3,z,c"},
        "score --hyp h.csv:t --ref r.csv:t",
        1,
    ),
    "ranks as the only scores": (
        {"s.csv": "m / .1 / .4 / .2 / .3", "g.csv": "answer,rank / p,1 / q,4 / r,2 / s,3"},
        "correlate s.csv g.csv",
        1,
    ),
    "the index of a filtered frame": (
        {"h.csv": ",t / 0,a / 1,b / 2,c", "r.csv": ",t / 0,a / 2,b / 3,c"},
        "score --hyp h.csv --ref r.csv",
        1,
    ),
    "a usual name as a text": (
        {"h.csv": "text / x / y / answer / z", "r.csv": "text / x / q / target / z"},
        "score --hyp h.csv --ref r.csv",
        0.5,
    ),
    "a usual name as a label": (
        {"a.csv": "name,f / model,1 / x,2", "b.csv": "name,f / model,0 / x,2"},
        "compare a.csv b.csv",
        [("f", 1, 1, 0)],
    ),
    "a title right above one column": (
        {"h.csv": "Spring / prediction / a", "r": "a\n"},
        "score --hyp h.csv --ref r",
        1,
    ),
    "a repeated header": (
        {"t.csv": "prediction,reference / a,a / prediction,reference / b,b"},
        "score --input t.csv",
        1,
    ),
    "an average with no IDs": (
        {"a.csv": "name,f / x,1 / y,2 / Average,1.5", "b.csv": "name,f / x,0 / y,1"},
        "compare a.csv b.csv",
        [("f", 2, 0, 0)],
    ),
    "a sentence that starts with a usual name": (
        {"h": "Gold, silver and bronze went to Kenya.\n"},
        "score --hyp h --ref h",
        1,
    ),
    "marks of sentences": ({"h": "<t> a </t>\n", "r": "a\n"}, "score --hyp h --ref r", 1),
    "failed generations in CSV": (
        {"t.csv": "prediction,reference / a,a / ,b / NA,c / None,none"},
        "score --input t.csv --missing skip",
        1,
    ),
    **{
        f"a chat in CSV as {cell[:3]}": (
            {"t.csv": f'prediction,reference\n"{cell}",the boat\n'},
            "score --input t.csv",
            1,
        )
        for cell in (f"[{CHAT[0]}\n {CHAT[1]}]", str(CHAT[1]))
    },
    "a spacer row": (
        {"s.csv": SCORES, "g.csv": "answer,grade / a,1 / b,2 / , / c,3 / d,4"},
        "correlate s.csv g.csv",
        1,
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_with_no_option(run, name):
    files, command, expected = RIGHT[name]
    found = value(run(files, command))
    assert found == (expected if isinstance(expected, list) else pytest.approx(expected))


FAILED = records(
    {"custom_id": "a", "response": {"body": {"choices": [{"message": {"content": "x"}}]}}},
    {"custom_id": "b", "response": None, "error": {"code": "timeout"}},
)
BATCH = "score --hyp out.jsonl:response.body.choices.0.message.content --ref r.csv"
LISTS = {"t.jsonl": records({"prediction": TWO, "reference": TWO})}
GROUPED = {"a.csv": "id;f / 1;950,5 / 2;1.200", "b.csv": "id,f / 1,950.5 / 2,1200"}
ADVISED = {
    "a key of another name": (
        {"h.jsonl": keyed("key", "abc"), "r.jsonl": keyed("nr", "cba")},
        "score --hyp h.jsonl:summary --ref r.jsonl:summary",
        "--id h.jsonl=key --id r.jsonl=nr",
        1,
    ),
    "a key of another name in the gold": (
        {"s.csv": SCORES, "g.csv": "nr,grade / 4,4 / 3,3 / 2,2 / 1,1"},
        "correlate s.csv g.csv --gold grade",
        "--id g.csv=nr",
        1,
    ),
    "a key behind row numbers": (
        {"h.csv": "id,key,t / 1,x,a / 2,y,b", "r.csv": "id,key,t / 1,y,b / 2,x,a"},
        "score --hyp h.csv:t --ref r.csv:t",
        "--id h.csv=key --id r.csv=key",
        1,
    ),
    "a subset that was numbered anew": (
        {"h.csv": "id,src,t / 1,x,a / 2,z,c", "r.csv": "id,src,t / 1,x,a / 2,y,b / 3,z,c"},
        "score --hyp h.csv:t --ref r.csv:t",
        "--id h.csv=src --id r.csv=src",
        1,
    ),
    "a key behind the numbers of several systems' rows": (
        {
            "s.csv": "system,id,key,m / s,1,x,1 / s,2,y,2 / t,1,x,3 / t,2,y,5",
            "g.csv": "system,id,key,grade / s,1,y,2 / s,2,x,1 / t,1,y,5 / t,2,x,3",
        },
        "correlate s.csv g.csv",
        "--id s.csv=key --id g.csv=key",
        1,
    ),
    "a column that disagrees by chance": (
        {"h.csv": "id,best,t / 1,x,a / 2,y,b", "r.csv": "id,best,t / 1,y,a / 2,x,b / 3,z,c"},
        "score --hyp h.csv:t --ref r.csv:t",
        "--id h.csv=id --id r.csv=id",
        1,
    ),
    "a nested key": (
        {
            name: records(*({"meta": {"id": key}, "t": key} for key in order))
            for name, order in (("h.jsonl", "ab"), ("r.jsonl", "ba"))
        },
        "score --hyp h.jsonl:t --ref r.jsonl:t",
        "--id h.jsonl=meta.id --id r.jsonl=meta.id",
        1,
    ),
    "a nested key in the gold": (
        {
            "s.csv": SCORES,
            "g.jsonl": records(*({"meta": {"nr": nr}, "grade": nr / 2} for nr in (4, 3, 2, 1))),
        },
        "correlate s.csv g.jsonl",
        "--id g.jsonl=meta.nr",
        1,
    ),
    "keys like fractions": (
        {"h.csv": "task,t / 1.1,a / 1.2,b / 2.1,c", "r.csv": "task,t / 2.1,c / 1.2,b / 1.1,a"},
        "score --hyp h.csv:t --ref r.csv:t",
        "--id h.csv=task --id r.csv=task",
        1,
    ),
    "numbered requests beside lines": (
        {"h.csv": "custom_id,t / request-2,b / request-1,a", "r": "b / a"},
        "score --hyp h.csv --ref r",
        "--id none",
        1,
    ),
    "IDs in two orders beside lines": (
        {"a.csv": "id,t / x,a / y,b", "b.csv": "id,t / y,a / x,b", "r": "a / b"},
        "score --hyp a.csv b.csv --ref r",
        "--id none",
        1,
    ),
    "what raters rated": (
        {"s.csv": SCORES, "g.csv": "topic,doc_id,rater,grade / 1,1,k,1 / 1,2,k,2 / 2,3,k,3"},
        "correlate s.csv g.csv",
        "--id g.csv=doc_id",
        1,
    ),
    "thousands in another column": (
        {"a.tsv": "id\tf\tg / 1\t9,5\t1.200", "b.csv": "id,f,g / 1,9.5,1200"},
        "compare a.tsv b.csv",
        "--decimal a.tsv=comma",
        [("f", 0, 1, 0), ("g", 0, 1, 0)],
    ),
    "a JSON list named as lines": (
        {"t.jsonl": json.dumps([{"prediction": "a", "reference": "a"}], indent=1)},
        "score --input t.jsonl",
        "--input-format t.jsonl=json",
        1,
    ),
    "a table with no ending": (
        {"t.txt": "prediction,reference / a,a"},
        "score --input t.txt",
        "--input-format csv",
        1,
    ),
    "paragraphs": (
        {"h": "<p>cats purr</p>\n", "r": "cats purr\n"},
        "score --hyp h --ref r",
        "--input-format h=markup",
        1,
    ),
    "tags that are the text": (
        {"h/1": "<b>a</b>", "r/1": "b a b"},
        "score --hyp h --ref r",
        "--input-format h=lines",
        1,
    ),
    "markup in a subfolder": (
        {"h/1": "a", "r/1/A": "<p>a</p>", "r/1/B": "<p>a</p>"},
        "score --hyp h --ref r",
        "--input-format r=markup",
        1,
    ),
    "two ID columns": (
        {"s.csv": SCORES, "g.csv": "id,doc_id,grade / 1,4,4 / 2,3,3 / 3,2,2 / 4,1,1"},
        "correlate s.csv g.csv",
        "--id g.csv=doc_id",
        1,
    ),
    "shuffled numbers beside lines": (
        {"h": "b / a", "r.csv": "id,t / 2,b / 1,a"},
        "score --hyp h --ref r.csv",
        "--id none",
        1,
    ),
    "other IDs in the same order": (
        {"s.csv": SCORES, "g.csv": "id,grade / a,1 / b,2 / c,3 / d,4"},
        "correlate s.csv g.csv",
        "--id none",
        1,
    ),
    "IDs that overlap": (
        {"s.csv": SCORES, "g.csv": "id,grade / 0,9 / 1,1 / 2,2 / 3,3"},
        "correlate s.csv g.csv",
        "--shared-only",
        1,
    ),
    "systems that overlap": (
        {
            "s.csv": SCORES + " / t,1,0",
            "g.csv": SCORES.replace(",m", ",grade") + " / u,1,9",
        },
        "correlate s.csv g.csv",
        "--shared-only",
        1,
    ),
    "thousands": (GROUPED, "compare a.csv b.csv", "--decimal a.csv=comma", [("f", 0, 2, 0)]),
    "three decimals": (
        {"a.csv": "id;f / 1;1.125 / 2;2", "b.csv": "id,f / 1,1.125 / 2,2"},
        "compare a.csv b.csv",
        "--decimal a.csv=point",
        [("f", 0, 2, 0)],
    ),
    "numbers for a header": (
        {"a.csv": "1,0 / 0,1 / 1,1", "b.csv": "1,0 / 0,1 / 1,1"},
        "compare a.csv b.csv",
        "--no-header",
        [("1", 0, 3, 0), ("2", 0, 3, 0)],
    ),
    "sentences": (LISTS, "score --input t.jsonl", "--lists sentences", 1),
    "references": (LISTS, "score --input t.jsonl", "--lists references", 2 / 3),
    "tokens": (
        {"t.jsonl": records({"prediction": "a cat sat", "reference": ["a", "cat", "sat"]})},
        "score --input t.jsonl",
        "--lists tokens",
        1,
    ),
    "a null scored": (
        {"out.jsonl": FAILED, "r.csv": "id,t / b,y / a,x"},
        BATCH,
        "--missing zero",
        0.5,
    ),
    "a null skipped": (
        {"out.jsonl": FAILED, "r.csv": "id,t / b,y / a,x"},
        BATCH,
        "--missing skip",
        1,
    ),
    "JSON Lines as text": (
        {"h.txt": records({"text": "a"}), "r.txt": "a\n"},
        "score --hyp h.txt --ref r.txt",
        "--input-format h.txt=jsonl",
        1,
    ),
    "JSON that is the text": (
        {"h.txt": records({"a": "b"}), "r.txt": "a b\n"},
        "score --hyp h.txt --ref r.txt",
        "--input-format h.txt=lines",
        1,
    ),
    "a table as text": (
        {"h.txt": "id,prediction / 1,a", "r.txt": "a\n"},
        "score --hyp h.txt --ref r.txt",
        "--input-format h.txt=csv",
        1,
    ),
    "HTML files": (
        {"h/1": "<html><head><title>x</title></head><p>a <b>b</b>oat</p></html>", "r/1": "a boat"},
        "score --hyp h --ref r",
        "--input-format h=markup",
        1,
    ),
    "lines of HTML": (
        {"h": "<html><p>a boat</p></html>\n", "r": "a boat\n"},
        "score --hyp h --ref r",
        "--input-format h=markup",
        1,
    ),
    "one file in cp1252": (
        {"old one.txt": "Die Fähre kommt spät".encode("cp1252"), "r": "Die Fähre kommt spät"},
        "score --hyp 'old one.txt' --ref r",
        "--encoding 'old one.txt=cp1252'",
        1,
    ),
    "a part of the names": (
        {"h/1_decoded": "a", "r/1_reference": "a"},
        "score --hyp h --ref r",
        "--id-pattern '^[0-9]+'",
        1,
    ),
    "one example": (
        {f"{side}{number}": "a" for side in "hr" for number in "123"},
        "score --hyp h? --ref r?",
        "--id none",
        1,
    ),
    "grades in words": (
        {"s.csv": SCORES, "g.csv": "id,grade / 1,incorrect / 4,correct / 2,"},
        "correlate s.csv g.csv",
        "--grades correct=1,incorrect=0",
        1,
    ),
}


@pytest.mark.parametrize("name", ADVISED)
def test_the_advice_gives_the_right_value(run, name):
    files, command, advice, expected = ADVISED[name]
    run(files, command).refuses(advice)
    found = value(run(files, f"{command} {advice}"))
    assert found == (expected if isinstance(expected, list) else pytest.approx(expected))


@pytest.mark.parametrize(
    ("gold", "fragment"),
    [
        ("id,grade / 4,4 / 3,3 / 3,2 / 1,1", "'3' twice"),
        ("id,grade / 4,4 / 3,3 / ,2 / 1,1", "line 4 names no example"),
        ("id,grade / 1,1 / 2,2 / 3,3 / ,2", "line 5 names no example"),
        ("grade / 1 / 2 / 3", "no IDs to match them by"),
        (",grade / 3,4 / 2,3 / 1,2 / 0,1", "the index of g.csv"),
        ("answer,grade / a,1 / , / c,3 / d,4 / e,5", None),
    ],
)
def test_gold_that_cannot_be_paired(run, gold, fragment):
    outcome = run({"s.csv": SCORES, "g.csv": gold}, "correlate s.csv g.csv --gold grade")
    if fragment is None:  # the empty row can only be a gap
        assert outcome.json()["correlations"][0]["n"] == 4
    else:
        outcome.refuses(fragment)


REWORDED = {
    "a folder of line files": (
        {"h/a.txt": "a / b", "r": "a / b"},
        "score --hyp h --ref r",
        "give h/*",
        "score --hyp h/* --ref r",
    ),
    "a subfolder for each system": (
        {"h/a/1": "a", "h/a/2": "b", "r/1": "a", "r/2": "b"},
        "score --hyp h --ref r",
        "give h/*",
        "score --hyp h/* --ref r",
    ),
    "a file for each example": (
        {"h/1": "a\nb", "h/2": "c", "r/1": "a\nb", "r/2": "c"},
        "score --hyp h/* --ref r/*",
        "give their folders",
        "score --hyp h --ref r",
    ),
    "two systems of one name": (
        {"h": "a\n"},
        "score --hyp h h --ref h",
        "NAME=h",
        "score --hyp h other=h --ref h",
    ),
    "lists in lists": (
        {"t.jsonl": records({"resps": [["a"]], "target": "a"})},
        "score --input t.jsonl --hyp resps",
        "'resps.*.0'",
        "score --input t.jsonl --hyp resps.*.0",
    ),
    "a path that goes too far": (
        {"t.jsonl": records({"out": "a", "target": "a"})},
        "score --input t.jsonl --hyp out.text",
        "it ends before 'text'",
        "score --input t.jsonl --hyp out",
    ),
    "examples under another name": (
        {"s.csv": SCORES, "g.csv": "system,nr,grade / s,2,2 / s,1,1 / s,3,3"},
        "correlate s.csv g.csv",
        "(--id, --system)",
        "correlate s.csv g.csv --id nr",
    ),
    "several ratings": (
        {
            "s.csv": SCORES,
            "g.csv": "system,id,grade / s,1,0 / s,1,2 / s,2,2 / s,3,3",
            "rated.csv": "system,id,rater,grade / s,1,k,0 / s,1,l,2 / s,2,k,2 / s,3,k,3",
        },
        "correlate s.csv g.csv",
        "add a column 'rater'",
        "correlate s.csv rated.csv",
    ),
}


@pytest.mark.parametrize("name", REWORDED)
def test_a_command_reworded_as_advised_gives_the_right_value(run, name):
    files, command, advice, reworded = REWORDED[name]
    run(files, command).refuses(advice)
    assert value(run(files, reworded)) == pytest.approx(1)


def test_units_in_the_columns_of_a_csv_file(cli, write):
    write("h", "ferry late\nsnow\n"), write("u.csv", "unit1,unit2\nferry,late\nsnow,buses\n")
    cli("pyramid", "auto", "--hyp=h", "--units=u.csv").refuses("'u.csv:unit*'")
    assert rougekit.pyramid_auto(hyp="h", units="u.csv:unit*")["pyramid.auto"].tolist() == [1, 0.5]


@pytest.mark.parametrize(
    "keys",
    [("abcd", "cdef"), (range(10, 22), range(11, 23)), ("112233", "123123")],
    ids=["half shared", "numbers shifted", "repeated"],
)
def test_keys_that_speak_against_the_order(run, keys):
    titles = ("id", "doc_id") if len(set(keys[0])) < len(keys[0]) else ("key", "key")
    files = {
        name: " / ".join([f"{title},t", *(f"{key},w{key}" for key in own)])
        for name, title, own in zip(("h.csv", "r.csv"), titles, keys, strict=True)
    }
    run(files, "score --hyp h.csv:t --ref r.csv:t").refuses("different orders")


@pytest.mark.parametrize(
    "files",
    [
        {"t.csv": "prediction,gold\na,\"{'text': array(['a'], dtype=object), 'start': [3]}\"\n"},
        {"t.jsonl": records({"prediction": "a", "gold": {"language": "en", "text": "a"}})},
    ],
)
def test_a_mapping_around_a_text_is_no_text(run, files):
    command = f"score --input {next(iter(files))}"
    run(files, command).refuses("'gold.text'")
    assert value(run(files, f"{command} --ref gold.text")) == 1


def test_a_long_header_may_be_the_first_text(run):
    files = {
        "h.csv": "the ferry is late again today / a",
        "r.csv": "the ferry is late today too / b",
    }
    assert "--no-header" in run(files, "score --hyp h.csv --ref r.csv").err
    assert value(run(files, "score --hyp h.csv --ref r.csv --no-header")) == pytest.approx(5 / 12)


def test_units_in_another_order_than_the_texts(write, cli):
    write("t.csv", "key,prediction\nb,snow fell\na,ferry late\n")
    write("u.csv", "key,units\na,ferry late\nb,snow fell\n")
    command = "pyramid", "auto", "--input=t.csv", "--units=u.csv:units", "--format=json"
    cli(*command).refuses("--id key --id u.csv=key")
    found = cli(*command, "--id=key", "--id=u.csv=key").json()
    assert found["systems"]["t"]["pyramid.auto"]["mean"] == 1


def test_gold_in_another_order_than_the_texts_that_were_scored(cli, write):
    write("t.csv", "key,prediction,reference\na,a,a\nb,b c d,b\nc,x,y\n")
    write("g.csv", "key,grade\nc,0\nb,1\na,2\n")

    def pearson(**options):
        scores = rougekit.score("t.csv", metrics=["rouge1"], **options)
        found = rougekit.correlate(scores, "g.csv", gold="grade", resamples=0, **options)
        return found.of("rouge1.f", "global", "pearson").value

    with pytest.raises(rougekit.RougekitError, match="--id key"):
        pearson()
    assert pearson(id="key") == pytest.approx(1)


def test_ranks_beside_the_texts_are_no_row_numbers(cli, write):
    table = write("t.csv", "prediction,reference,rank\na,a,3\nx,y,1\nb c d,b,2\n")
    scores = rougekit.score(table, metrics=["rouge1"])
    found = rougekit.correlate(scores, table, gold="rank", resamples=0)
    assert found.of("rouge1.f", "global", "pearson").value == pytest.approx(1)


@pytest.mark.filterwarnings("ignore")
def test_scores_outlive_the_file_of_their_texts(cli, write):
    def scored(name, rows):
        return rougekit.score(write(name, f"key,prediction,reference\n{rows}"))

    first = scored("t.csv", "a,a,a\nb,x,b\n")
    with pytest.raises(rougekit.RougekitError, match="different orders"):
        rougekit.compare(first, scored("u.csv", "b,b,b\na,a,a\n"))
    again = scored("t.csv", "a,a a,a a\nb,b,b\n")
    assert rougekit.compare(first, again, columns="rouge1.f").differences[0].ties == 1


def test_a_read_only_file_is_not_replaced(cli, write, monkeypatch):
    kept = write("kept.csv", "mine\n")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    cli("score", "--hyp", write("h", "a\n"), "--ref=h", "-o", kept).refuses("read-only")
    assert kept.read_text() == "mine\n"


def test_an_empty_row_that_could_be_either_stops(run):
    files = {"a.csv": "f,g / 1,1 / , / 3,3", "b.csv": "f,g / 1,1 / 2,2 / ,"}
    run(files, "compare a.csv b.csv").refuses("an empty row", "'id'")


def test_another_system_stops_until_it_is_named(run):
    files = {"s.csv": SCORES, "g.csv": SCORES.replace("s,", "other,").replace(",m", ",grade")}
    run(files, "correlate s.csv g.csv").refuses("system s", "other", "NAME=FILE")
    assert value(run(files, "correlate s.csv s=g.csv")) == pytest.approx(1)


def test_json_lines_on_standard_input(run, monkeypatch):
    def piped(command):
        monkeypatch.setattr(sys, "stdin", open("h.jsonl"))  # noqa: SIM115
        with sys.stdin:
            return run({}, command)

    run({"h.jsonl": keyed("id", "ab"), "r.jsonl": keyed("id", "ba")}, "languages")
    piped("score --hyp - --ref r.jsonl").refuses("--input-format -=jsonl")
    assert value(piped("score --hyp - --ref r.jsonl --input-format -=jsonl")) == 1


@pytest.mark.parametrize("ending", ["json", "xlsx", "parquet"])
def test_scores_made_with_other_settings(run, cli, ending):
    run({"x": "boats / ferries", "y": "boats / ferry", "r": "boat / ferry"}, "languages")
    cli("score", "--hyp=x", "--ref=r", "--per-example", "-o", f"x.{ending}", "--stem")
    cli("score", "--hyp=y", "--ref=r", "--per-example", "-o", f"y.{ending}", "--seed=7")
    command = f"compare x.{ending} y.{ending} --columns rouge1.f"
    run({}, command).refuses("stem", "--mixed-settings")
    assert value(run({}, f"{command} --mixed-settings")) == [("rouge1.f", 1, 1, 0)]


def test_a_ranking_is_on_the_shared_examples(cli, write):
    rows = [f"a,{number},.9\nb,{number},.95\nb,{number + 10},.1\n" for number in range(10)]
    write("s.csv", "system,example,f\n" + "".join(rows))
    for options in (["--rank"], []):
        ranking = cli("compare", "s.csv", *options, "--format=json").json()["ranking"]["f"]
        assert [(row["system"], row["mean"]) for row in ranking] == [("b", 0.95), ("a", 0.9)]
    assert (
        "a 10, b 20. They are ranked on the 10 that all have"
        in cli("compare", "s.csv", "--rank").out
    )
    page = cli("report", "--scores=s.csv").out
    overview = json.loads(page.partition('id="report">')[2].partition("</script>")[0])
    assert [mean for mean, _, _ in overview["columns"][0]["estimates"]] == [0.9, 0.95]
    assert "a 10, b 20" in overview["matching"]


def test_each_systems_count_is_in_every_format(cli, write):
    write("a.csv", "id,t\n1,x\n2,y\n"), write("b.csv", "id,t\n1,x\n")

    def shown(style):
        texts = "--hyp", "a.csv", "b.csv", "--ref", "a.csv:t", "--columns=rouge1.f", "--resamples=0"
        return cli("score", *texts, "--format", style).out

    systems = json.loads(shown("json"))["systems"]
    assert [systems[name]["rouge1.f"]["n"] for name in "ab"] == [2, 1]
    assert [row["n"] for row in csv.DictReader(io.StringIO(shown("csv")))] == ["2", "1"]
    assert "b         1.0000  1\n" in shown("table")
    assert "Mean of n of 2 examples" in shown("table")
    assert "| b | 1.0000 | 1 |" in shown("markdown")
    assert "b & 1.0000 & 1 \\\\" in shown("latex")
    assert all("matched by id" in shown(style) for style in ("json", "table", "markdown", "latex"))


@pytest.mark.parametrize(
    "output",
    ["class.csv", "./sub/../class.csv", "gone/../class.csv", "class.csv/", "soft.csv", "hard.csv"],
)
def test_no_output_replaces_an_input(cli, write, output):
    sheet = write("class.csv", "prediction,reference\na,b\n")
    os.mkdir("sub"), os.symlink("class.csv", "soft.csv"), os.link("class.csv", "hard.csv")
    for command in ("score --per-example", "report", "explain", "divergence --against ref"):
        cli(*command.split(), "--input=class.csv", "-o", output).refuses("would be lost")
    with pytest.raises(rougekit.RougekitError, match="would be lost"):
        rougekit.report(rougekit.read(input=sheet), output=output)
    assert sheet.read_text() == "prediction,reference\na,b\n"


def test_every_kind_of_input_is_protected(cli, write):
    write("h/1", "a"), write("r/1", "a"), write("stop", "the"), write("list", "h/1 r/1\n")
    write("s.csv", SCORES.replace(" / ", "\n") + "\nt,1,0")
    write("e.yaml", "version: 1\ninputs: {config: list, list-format: SPL}\nscores: {output: h/1}")
    for command in (
        "score --hyp h --ref r -o r/1",
        "score --hyp h --ref r --stoplist stop -o stop",
        "-n 1 -z SPL --output h/1 list",
        "compare s.csv -o s.csv",
        "tokenize --file stop -o stop",
        "convert --hyp h --ref r --to jsonl -o h/1",
        "pyramid auto --hyp h --ref r --save-units h/1 --force",
        "run e.yaml",
    ):
        cli(*command.split()).refuses("would be lost")


def test_peoples_annotations_are_replaced_only_by_force(cli):
    shutil.copytree(CONFIGS / "pyramids", "p")
    texts = "--hyp", "p/summaries/careful", "p/summaries/hasty", "--units", "p/pyramids"
    ferry = Path("p/annotations/hasty/ferry.pan")
    Path("p/annotations/careful/ferry.pan").unlink()
    before = ferry.read_bytes()
    cli("pyramid", "auto", *texts, "--save-pan=p/annotations").refuses("--force")
    assert ferry.read_bytes() == before
    assert not Path("p/annotations/careful/ferry.pan").exists()
    assert cli("pyramid", "auto", *texts, "--save-pan=p/annotations", "--force").status == 0
    Path("p/summaries/hasty/ferry.txt").write_text("Another summary.")
    assert cli("pyramid", "auto", *texts, "--save-pan=p/annotations").status == 0
    ferry.write_text(ferry.read_text().replace("Another", "An edited"))
    cli("pyramid", "auto", *texts, "--save-pan=p/annotations").refuses("ferry.pan", "--force")


def test_saved_units_are_replaced_until_they_are_edited(cli, write):
    saving = "pyramid", "auto", "--hyp", write("h", "x\n"), "--ref=r", "--save-units=units.txt"
    for reference in ("The ferry is late.", "Snow fell overnight."):
        write("r", reference)
        assert cli(*saving).status == 0
    write("units.txt", "It snowed.\n")
    cli(*saving).refuses("--force")


def test_a_unit_stays_text_in_a_spreadsheet(cli, write):
    write("given.txt", '=SUM(A1) is late\t"""Late"" boats sail"\n')
    scoring = "pyramid", "auto", "--hyp", write("h", "late\n"), "--verdicts", "--format=json"
    first = cli(*scoring, "--units=given.txt", "--save-units=saved.txt").json()
    assert Path("saved.txt").read_text().startswith("'=SUM")
    assert [row["unit"] for row in first] == ["=SUM(A1) is late", '"Late" boats sail']
    assert cli(*scoring, "--units=saved.txt").json() == first


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_standard_output_is_appended_to_or_missed(write, tmp_path):
    def shell(redirection):
        command = f"{shlex.quote(sys.executable)} -m rougekit score --hyp h --ref h {redirection}"
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)

    log = write("log", "earlier\n")
    write("h", "a\n")
    assert shell("-o /dev/stdout >> log").returncode == 0
    assert log.read_text().startswith("earlier\nsystem")
    closed = shell(">&-")
    assert (closed.returncode, closed.stderr.count("\n")) == (1, 1)
    assert "--output" in closed.stderr
    assert shell("-o out.txt >&-").returncode == 0


def test_units_and_labels_are_joined_by_id(cli, write):
    write("h.csv", "id,t\nb,snow fell\na,the ferry is late\n")
    write(
        "u.jsonl",
        records({"id": "a", "units": ["ferry late"]}, {"id": "b", "units": ["snow", "buses"]}),
    )
    write("l.jsonl", records({"doc_id": "b", "labels": [1, 0]}, {"doc_id": "a", "labels": [1]}))
    automatic = rougekit.pyramid_auto(hyp="h.csv", units="u.jsonl")
    manual = rougekit.pyramid_score(units="u.jsonl", labels="l.jsonl")
    assert dict(zip(automatic.examples, automatic["pyramid.auto"], strict=True)) == {
        "b": 0.5,
        "a": 1,
    }
    assert dict(zip(manual.examples, manual["pyramid.lite"], strict=True)) == {"a": 1, "b": 0.5}


def test_annotations_meet_their_pyramids_under_any_names(write):
    for number, topic in enumerate(["ferry", "library", "oaks"]):
        annotation = (CONFIGS / f"pyramids/annotations/hasty/{topic}.pan").read_bytes()
        write(f"hasty/{topic}.txt_a1.pan", annotation)
        folder = write(
            f"pyramids/{9 - number}.pyr", (CONFIGS / f"pyramids/pyramids/{topic}.pyr").read_bytes()
        ).parent
    found = rougekit.score(hyp=folder.parent / "hasty", ref=folder)
    plain = rougekit.score(
        hyp=CONFIGS / "pyramids/summaries/hasty", ref=CONFIGS / "pyramids/references"
    )
    assert list(found.examples) == list(plain.examples)
    assert (found.values == plain.values).all()
