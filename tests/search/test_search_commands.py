"""`consensus`, `dedupe` and `nearest` on files."""

import csv
import gzip
import io
import json
import subprocess
import sys

import pandas
import pytest

TEXTS = [
    "The ferry was stopped by fog.",
    "The library, at last, stays open.",
    "The ferry was stopped by thick fog.",
    "=Snow fell.",
    "the library at last stays open",
]
KEPT = [0, 1, 3]
FRAME = pandas.DataFrame({"id": list("abcde"), "task": TEXTS, "votes": [1, 2, 3, 4, 5]})
GROUPS = [["fog", "a boat", "a boat sails", "the boat sails"], ["x y", "x y z", "w", "x y"]]


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_dedupe_prints_the_lines_that_it_keeps_and_lists_the_others(cli, write, tmp_path):
    write("texts.txt", lines([*TEXTS, "", ""]))
    done = cli("dedupe", "texts.txt", "--dropped", "dropped.csv")
    assert done.out == lines([*(TEXTS[at] for at in KEPT), "", ""])
    assert "Kept 5 of 7 texts." in done.err
    assert rows_of((tmp_path / "dropped.csv").read_text()) == [
        ["dropped", "kept", "rougeL.f", "dropped_text", "kept_text"],
        ["3", "1", str(2 * (6 / 7) / (1 + 6 / 7)), TEXTS[2], TEXTS[0]],
        ["5", "2", "1.0", TEXTS[4], TEXTS[1]],
    ]
    assert cli("dedupe", "texts.txt", "--threshold", 1).out == lines([*TEXTS, "", ""])


@pytest.mark.parametrize("name", ["t.txt", "t.jsonl", "t.csv"])
def test_dedupe_reads_a_pipe(name):
    given = {
        "t.txt": (lines(TEXTS), ["-"]),
        "t.jsonl": (
            lines(json.dumps({"text": text}) for text in TEXTS),
            ["-", "--input-format=jsonl"],
        ),
        "t.csv": (FRAME.to_csv(index=False), ["--input-format=csv", "--", "-:task"]),
    }
    content, arguments = given[name]
    command = [sys.executable, "-m", "rougekit", "dedupe", *arguments]
    done = subprocess.run(command, input=content, capture_output=True, text=True)
    rows = content.splitlines()
    assert done.stdout == lines([*rows[:-5], *(rows[-5:][at] for at in KEPT)]), done.stderr


def test_dedupe_copies_rows_as_they_are_written(cli, write):
    rows = ['a; "one two\nthree four";007', "b;five;1.50", 'c;"one two three\nfour";x', "d;six;"]
    write(
        "t.csv",
        "\ufeff"
        + lines(["Tasks", "id;task;note", *rows[:2], ";;", *rows[2:]]).replace("\n", "\r\n"),
    )
    assert cli("dedupe", "t.csv:task").out == lines(["Tasks", "id;task;note", *rows[:2], rows[3]])
    records = [f'{{"a": {{"b":  "{text}"}}, "n": 1.50}}' for text in TEXTS]
    write("t.jsonl.gz", gzip.compress(lines(["", *records]).encode()))
    assert cli("dedupe", "t.jsonl.gz:a.b").out == lines(["", *(records[at] for at in KEPT)])


@pytest.mark.parametrize("source", ["csv", "json", "parquet", "xlsx"])
@pytest.mark.parametrize("target", ["jsonl", "json", "parquet", "xlsx"])
def test_dedupe_writes_other_tables_anew(cli, source, target):
    from rougekit.io.formats import Reading, open_table
    from rougekit.io.workbooks import workbook_bytes

    with open(f"t.{source}", "wb") as file:
        if source == "xlsx":
            file.write(workbook_bytes(list(FRAME), FRAME.values.tolist(), {}))
        else:
            how = {"orient": "records"} if source == "json" else {"index": False}
            getattr(FRAME, f"to_{source}")(file, **how)
    assert cli("dedupe", f"t.{source}:task", "-o", f"kept.{target}").status == 0
    found = open_table(f"kept.{target}", Reading()).whole(list(FRAME))
    found["votes"] = list(map(int, found["votes"]))
    assert found == FRAME.iloc[KEPT].to_dict("list")


def test_dedupe_keeps_a_list_of_strings_one(cli, write):
    write("t.json", json.dumps(TEXTS))
    assert cli("dedupe", "t.json").json() == [TEXTS[at] for at in KEPT]


def test_a_null_text_needs_a_decision(cli, write):
    records = ['{"text": "a"}', '{"text": null, "n": 1}', '{"text": "a"}', '{"text": "b"}']
    write("t.jsonl", lines(records))
    cli("dedupe", "t.jsonl").refuses("line 2", "--missing")
    assert cli("dedupe", "t.jsonl", "--missing=skip").out == lines([records[0], records[3]])
    assert cli("dedupe", "t.jsonl", "--missing=zero").out == lines([*records[:2], records[3]])


def test_nearest_names_examples_by_their_ids_and_files(cli, write):
    write("test.csv", FRAME.iloc[[2, 3]].to_csv(index=False))
    write("train/1.txt", lines(TEXTS[1:2]))
    write("train/2.txt", lines(["", TEXTS[0]]))
    arguments = "nearest", "--hyp", "test.csv:task", "--ref", "train/*.txt", "--format=json"
    rows = cli(*arguments, "--top", 2).json()["rows"]
    assert [(row["hypothesis"], row["rank"], row["reference"]) for row in rows] == [
        ("c", 1, "train/2.txt:2"),
        ("c", 2, "train/1.txt:1"),
        ("d", 1, "train/1.txt:1"),
        ("d", 2, "train/2.txt:1"),
    ]
    assert [row["rougeL.f"] for row in rows] == pytest.approx([12 / 13, 2 / 13, 0, 0])
    found = cli(*arguments, "--threshold", 0.7, "--metric", "rouge2.recall").json()
    assert [(row["hypothesis"], row["rouge2.recall"]) for row in found["rows"]] == [("c", 0.8)]
    assert cli(*arguments, "--signature", found["signature"]).json() == found
    table = cli("nearest", "--hyp", "test.csv:task", "--ref", "train", "--threshold", 0.5).out
    assert "above the threshold: 1 of 2" in table


def test_consensus_reads_groups_in_each_layout(cli, write):
    flat = [(name, text) for name, group in zip("pq", GROUPS, strict=True) for text in group]
    write("lists.jsonl", lines(json.dumps({"candidates": group, "n": 1}) for group in GROUPS))
    write("nested.jsonl", lines(json.dumps({"c": [{"t": t} for t in group]}) for group in GROUPS))
    write("lists.csv", pandas.DataFrame({"samples": GROUPS}).to_csv(index=False))
    write("wide.csv", lines(["s1,s2,s3,s4", *map(",".join, GROUPS)]))
    write("long.csv", lines(["prompt,text", *map(",".join, flat[::2] + flat[1::2])]))
    write("flat.txt", lines(text for _, text in flat))
    for number, texts in enumerate(zip(*GROUPS, strict=True)):
        write(f"sample{number}.txt", lines(texts))
    for arguments in (
        ["lists.jsonl"],
        ["nested.jsonl:c.*.t"],
        ["lists.csv"],
        ["wide.csv:s*"],
        ["long.csv", "--group-by", "prompt"],
        ["flat.txt", "--group-size", 4],
        ["sample*.txt"],
    ):
        assert cli("consensus", *arguments).out == "a boat sails\nx y\n", arguments
    write("lists2.jsonl", lines(json.dumps({"candidates": group}) for group in GROUPS))
    cli("consensus", "lists*.jsonl:candidates").refuses("one such table at a time")
    rows = rows_of(cli("consensus", "lists.jsonl", "--format", "csv").out)
    assert [row[:2] for row in rows] == [["example", "choice"], ["1", "2"], ["2", "0"]]


def test_a_chosen_text_stays_on_one_line_and_a_group_may_be_large(cli, write):
    write("t.jsonl", lines([json.dumps({"candidates": [None, "b", *["One.\nTwo."] * 1022]})]))
    assert cli("consensus", "t.jsonl").out == "One. <n> Two.\n"


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        ("dedupe t.txt -o t.txt", "would be lost"),
        ("dedupe t.txt --dropped t.txt", "would be lost"),
        ("dedupe t.txt -o k.txt --dropped ./k.txt", "of its own"),
        ("dedupe t.txt --dropped -", "of its own"),
        ("dedupe t.txt -o k.csv", "end its name in .txt"),
        ("dedupe t.csv:task -o k.tsv", "end its name in .csv"),
        ("dedupe t.csv", "t.csv:COLUMN"),
        ("dedupe t.csv:tsak", "Did you mean 'task'"),
        ("dedupe t.txt --metric js", "cannot search by"),
        ("dedupe empty.txt", "holds no text"),
        ("dedupe absent.txt", "check the path"),
        ("dedupe .", "is a folder"),
        ("nearest --hyp t.txt", "both --hyp and --ref"),
        ("nearest --hyp t.txt --ref t.txt --top 5000", "top must be from 1 to 1,000"),
        ("consensus t.txt", "--group-size"),
        ("consensus t.csv:task", "--group-by"),
        ("consensus t.txt --group-size 2", "whole groups of 2"),
        ("consensus t.txt --group-by id", "needs a table"),
        ("consensus t.txt t.txt --group-size 5", "one input"),
    ],
)
def test_bad_input_is_refused(cli, write, arguments, fragment):
    write("t.txt", lines(TEXTS))
    write("t.csv", FRAME.to_csv(index=False))
    write("empty.txt", "")
    cli(*arguments.split()).refuses(fragment)
