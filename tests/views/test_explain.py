"""`rougekit explain`, and the inputs that it shares with `report`."""

import os
import re
import subprocess
import sys

import pytest
from conftest import ROOT

import rougekit
from rougekit import limits

DEMO, PYRAMIDS = ROOT / "configs/demo", ROOT / "configs/pyramids"
CAREFUL, HASTY = (f"--hyp={DEMO / name}.txt" for name in ("careful", "hasty"))
REFERENCE = f"--ref={DEMO / 'reference.txt'}"
TEXTS = (CAREFUL, HASTY, REFERENCE)
UNITS = f"--units={PYRAMIDS / 'lite/units.txt'}"


def test_brackets_mark_the_words(cli):
    out = cli("explain", *TEXTS, "--example=1", "--stem", "--only=careful").out
    assert "{Fog cancelled} [the morning ferry to the island].\n" in out
    assert "Reference: 11 of 18 words matched, 8 on the LCS" in out
    assert re.search(r"rouge1 +0.6111 +0.7857 +0.6875", out)
    assert "hasty" not in out
    assert "\x1b" not in out


def test_scores_are_those_of_score_and_pyramid_auto():
    corpus = rougekit.read([DEMO / "careful.txt", DEMO / "hasty.txt"], DEMO / "reference.txt")
    units = PYRAMIDS / "lite/units.txt"
    rouge, auto = rougekit.score(corpus, stem=True), rougekit.pyramid_auto(corpus, units=units)
    for at, example in enumerate(corpus.ids):
        explanation = rougekit.explain(
            corpus, example=example, signature=rouge.signature, units=units
        )
        for system, summary in explanation.systems.items():
            expected = {it: part[system, it][at] for part in (rouge, auto) for it in part.columns}
            assert summary.scores == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_color_on_a_terminal(no_color, colored):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "rougekit", "explain", CAREFUL, REFERENCE, "--example=1"]
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(command, stdout=theirs, env=environment, check=True)
    out = os.read(ours, 2**16).decode()
    os.close(ours)
    os.close(theirs)
    assert ("\x1b[" in out) == colored
    assert ("[the morning ferry to the island]" in out) != colored


@pytest.mark.parametrize("color", ["always", "never"])
def test_control_characters_never_reach_the_terminal(cli, write, color):
    nasty = r"a\u001b]0;x\u0007 b\u009b2J\r c\u202e\b"
    table = f'{{"id": "{nasty}", "system{nasty}": "{nasty}", "ref": ["{nasty}", "?"]}}\n'
    write("t.jsonl", table)
    name = "system" + nasty.encode().decode("unicode_escape")
    arguments = ["--input=t.jsonl", "--hyp", name, "--ref=ref", "--matcher=lexical"]
    result = cli("explain", *arguments, "--color", color)
    assert result.status == 0
    assert "no words" in result.err
    unstyled = re.sub(r"\x1b\[[0-9;]+m", "", result.out) + result.err
    assert unstyled.replace("\n", "").isprintable()


def test_each_unit_has_its_verdict_and_sentence(cli):
    out = cli("explain", HASTY, UNITS, "--example=1").out
    assert "Units, lexical matcher: 1 of 4 present" in out
    assert re.search(r"present 1.00  There was fog.\n +support: There was fog in the morning.", out)
    assert re.search(r"absent  0.00  Passengers were moved", out)


def test_labels_take_the_matchers_place():
    summary = rougekit.explain(
        rougekit.read(DEMO / "hasty.txt"),
        example=3,
        units=PYRAMIDS / "lite/units.txt",
        labels=PYRAMIDS / "lite/labels/hasty.label",
    ).systems["hasty"]
    row = (PYRAMIDS / "lite/labels/hasty.label").read_text().splitlines()[2].split()
    ((judge, units, _),) = summary.verdicts
    assert (judge, [unit.present for unit in units]) == ("labels", [it == "1" for it in row])
    assert summary.scores == {"pyramid.lite": row.count("1") / len(row)}


def test_annotations_bring_their_texts_and_tiers():
    summary = rougekit.explain(pan=PYRAMIDS / "annotations", example="oaks").systems["hasty"]
    ((_, units, _),) = summary.verdicts
    assert [unit.weight for unit in units] == [3, 2, 2, 2, 1, 1]
    assert sum(unit.weight for unit in units if unit.present) == summary.scores["pyramid.raw"]
    assert units[0].sentence == "Volunteers planted a tree"
    assert [pair.number for pair in summary.pairs] == [1, 2, 3]


def test_saved_scores_are_matched_by_id(cli, write):
    write("people.csv", "system,example,fluency\nhasty,2,4\ncareful,1,3\ncareful,2,5\n")
    result = cli("explain", *TEXTS, "--example=2", "--scores=people.csv", "--columns=fluency")
    assert re.findall(r"fluency +(\S+)", result.out) == ["5.0000", "4.0000"]
    assert "rouge2" not in result.out.partition("signature")[0]


def test_saved_scores_of_other_settings_are_kept_apart(cli):
    cli("score", *TEXTS, "--stem", "--per-example", "-o", "saved.csv")
    same = cli("explain", *TEXTS, "--example=1", "--scores=saved.csv", "--stem")
    assert ("(saved)" in same.out, same.err) == (False, "")
    other = cli("explain", *TEXTS, "--example=1", "--scores=saved.csv")
    assert re.search(r"rouge1.f \(saved\) +0.6875", other.out)
    assert "other values" in other.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (TEXTS, "--example"),
        ((*TEXTS, "--example=7"), "no example '7'"),
        ((*TEXTS, "--example=1", "--only=hastie"), "Did you mean 'hasty'"),
        ((CAREFUL, "--example=1"), "--ref"),
        ((), "--hyp"),
        ((UNITS,), "--hyp"),
        ((*TEXTS, "--example=1", "--labels=x"), "--units"),
        (
            (*TEXTS, "--example=1", "--scores=strangers.csv"),
            "has the system careful, hasty, which strangers lacks",
        ),
        ((*TEXTS, "--example=1", "--scores=elsewhere.csv"), "which elsewhere.csv lacks"),
        (("--scores=strangers.csv",), "no text"),
    ],
)
def test_bad_input(cli, write, arguments, message):
    write("strangers.csv", "system,example,grade\nx,1,1\ny,1,2\n")
    write("elsewhere.csv", "system,example,grade\ncareful,a,1\n")
    cli("explain", *arguments).refuses(message)


def test_limits(cli, write, monkeypatch, tmp_path):
    write("long.txt", "word.\t" * (limits.MARKED_TOKENS + 1))
    write("short.txt", "word")
    arguments = ["--hyp=long.txt", "--ref=short.txt", "--metrics=rouge1"]
    cli("explain", *arguments).refuses("20,001 tokens", "word limit")
    assert "cut at 5 words" in cli("explain", *arguments, "--word-limit=5").out
    monkeypatch.setattr(limits, "REPORT_BYTES", 1000)
    cli("report", *TEXTS, "-o", "report.html").refuses("limit", "fewer systems")
    assert not (tmp_path / "report.html").exists()


def test_units_and_labels_from_python():
    explanation = rougekit.explain(
        hypotheses={"a": ["Fog.", "Oaks were planted."], "b": ["Sun.", "A picnic."]},
        ids=["ferry", "oaks"],
        example="oaks",
        units=[["There was fog."], ["It was Sunday.", "They planted oaks."]],
        weights=[[1], [1, 3]],
        labels={"a": [[1], [0, 1]], "b": [[0], [0, 0]]},
        matcher="lexical",
    )
    labels, matcher = explanation.systems["a"].verdicts
    assert [it.present for it in labels.units] == [it.present for it in matcher.units]
    assert matcher.units[0].sentence == "Oaks were planted."
    assert explanation.systems["a"].scores["pyramid.lite"] == 0.75
