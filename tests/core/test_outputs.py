"""Output formats, signatures, and what happens when writing fails."""

import csv
import io
import os
import signal
import subprocess
import sys

import pytest

import rougekit
from rougekit.io.sheets import restored
from rougekit.writing import write_text

NASTY = "=cmd|<b>_x_\\input{a}&%"
PROGRAM = [sys.executable, "-m", "rougekit"]


@pytest.fixture
def score(cli, write):
    write("a.txt", "ferry late\nthe boats sailed\n")
    write("r.txt", "the ferry is late today\nthe boat\n")
    return lambda *options: cli("score", "--hyp=a.txt", "--ref=r.txt", *options)


def test_table(score):
    lines = score("--metrics=rouge1", "--digits=2").out.splitlines()
    assert lines[:2] == [
        "system  measure             recall          precision                  f",
        "a       rouge1   0.45 [0.40, 0.50]  0.67 [0.33, 1.00]  0.49 [0.40, 0.57]",
    ]
    assert lines[-1].startswith("signature: rougekit:")
    narrow = score("--columns=*.f", "--resamples=0").out.splitlines()
    assert narrow[1].split() == ["a", "0.4857", "0.0000", "0.4857", "0.4857"]


def test_json(score):
    found = score("--format=json", "--metrics=rouge1").json()
    assert list(found) == ["signature", "systems", "matching"]
    assert found["systems"]["a"]["rouge1.recall"] == {"mean": 0.45, "low": 0.4, "high": 0.5}
    rows = score("--format=json", "--columns=rouge1.recall", "--per-example").json()["examples"]
    assert rows[1] == {"system": "a", "example": "2", "rouge1.recall": 0.5}


def test_csv(score):
    outcome = score("--format=csv", "--per-example", "--columns=rouge1.recall")
    assert outcome.out == "system,example,rouge1.recall\na,1,0.4\na,2,0.5\n"
    assert outcome.err.startswith("Examples are matched by position.\nsignature: rougekit:")
    assert "a,rouge1.recall,0.45,0.4,0.5\n" in score("--format=csv").out


def test_format_follows_the_output_name(score, tmp_path):
    for name, style in (("a.json", "json"), ("b/c.tex", "latex"), ("d.md", "markdown")):
        assert score("--output", name).out == ""
        assert (tmp_path / name).read_text() == score("--format", style).out


def test_names_stay_text(cli, write):
    write(f"{NASTY}.txt", "a\n")

    def shown(style):
        return cli("score", "--hyp", f"{NASTY}.txt", "--ref", f"{NASTY}.txt", "--format", style).out

    name = list(csv.reader(io.StringIO(shown("csv"))))[1][0]
    assert (name, restored(name)) == (f"'{NASTY}", NASTY)
    assert r"| =cmd\|\<b\>\_x\_\\input{a}\&% |" in shown("markdown")
    latex = r"=cmd\textbar{}\textless{}b\textgreater{}\_x\_\textbackslash{}input\{a\}\&\% &"
    assert latex in shown("latex")


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--lang=German", "--stem", "--stopwords", "--word-limit=2", "--seed=4", "--confidence=50"],
        ["--preset=rouge-score", "--stem", "--metrics=rouge1,rougeS*", "--sentence-sep= |'@% "],
        ["--preset=rouge155", "--stoplist=my list.txt", "--average=corpus", "--alpha=0.2"],
        ["--lang=sw.yaml", "--stopwords", "--multi-ref=best", "--sentence-sep=none"],
    ],
)
def test_signature_reruns(score, write, options):
    write("my list.txt", "the\n")
    write("sw.yaml", "code: sw\nstopwords: [is]\n")
    first = score(*options, "--format=json").json()
    assert not set(first["signature"]) & set(" '\"")
    again = score("--signature", first["signature"], "--format=json")
    assert (again.json(), again.err) == (first, "")


def test_signature_is_checked(score, write):
    write("stop.txt", "the\n")
    signature = score("--stoplist=stop.txt", "--stem", "--format=json").json()["signature"]
    assert "|stem:" not in score("--signature", signature, "--no-stem").out
    older = signature.replace(f"rougekit:{rougekit.__version__}", "rougekit:0.0.1")
    assert "the signature is of rougekit 0.0.1" in score("--signature", older).err
    score("--signature", signature, "--lang=fr").refuses("another language")
    write("stop.txt", "boat\n")
    score("--signature", signature).refuses("stop list")
    score("--signature", "rouge1").refuses("no rougekit signature")
    score("--signature", signature + "|command:compare").refuses("compare")


def test_failure_leaves_the_old_file(write, tmp_path):
    path = write("out.txt", "old")

    def interrupted():
        yield "new"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_text(path, interrupted())
    assert [(it, it.read_text()) for it in tmp_path.iterdir()] == [(path, "old")]


@pytest.fixture
def long_run(write):
    path = write("a.txt", "the ferry is late\n" * 5000)
    return [*PROGRAM, "score", "--hyp", path, "--ref", path, "--per-example"]


def test_full_disk(long_run, write, tmp_path):
    resource = pytest.importorskip("resource")
    old = write("out/scores.csv", "old")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    done = subprocess.run([*long_run, "-o", old], preexec_fn=small_disk, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert [it.read_text() for it in old.parent.iterdir()] == ["old"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_full_standard_output(long_run):
    with open("/dev/full", "w") as full:
        done = subprocess.run(long_run, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"rougekit: error: cannot write: No space left on device\n"


def test_closed_pipe_is_quiet(long_run):
    with subprocess.Popen(long_run, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_interrupt_is_quiet(long_run):
    with subprocess.Popen(long_run, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, err = process.communicate()
    assert (err.strip(), process.returncode) == (b"", 130)


def test_completion(cli):
    assert "_ROUGEKIT_COMPLETE=bash_complete" in cli("completion", "bash").out
    asked = {
        "_ROUGEKIT_COMPLETE": "bash_complete",
        "COMP_WORDS": "rougekit score --pres",
        "COMP_CWORD": "2",
    }
    done = subprocess.run(PROGRAM, env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout.strip() == "plain,--preset"


def test_progress_bar_only_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr("rougekit.parallel.QUIET_SECONDS", -1)
    rougekit.score(hypotheses=["a"], references=["a"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    rougekit.score(hypotheses=["a"], references=["a"])
    assert "scoring: 100%" in capsys.readouterr().err
