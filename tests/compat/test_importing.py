"""`python -m rougekit.compat` and `install()`, each in a process of its own."""

import json
import subprocess
import sys

import pytest

WHOSE = """
def whose(_=None):
    from rouge_score.rouge_scorer import RougeScorer
    from rouge import Rouge
    from rouge_chinese import FilesRouge
    return [one.__module__.partition(".")[0] for one in (RougeScorer, Rouge, FilesRouge)]
"""
OURS = ["rougekit"] * 3


@pytest.fixture
def python(tmp_path):
    def call(*arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return call


@pytest.mark.parametrize("start", [["app/main.py"], ["-m", "app.main"]])
def test_a_program_and_its_workers_get_ours(python, write, start):
    write("app/beside.py", WHOSE)
    write(
        "app/main.py",
        f"""
import json, multiprocessing, subprocess, sys
from {"app." * ("-m" in start)}beside import whose

def work(_):
    return whose()

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        worker, = pool.map(work, [0])
    child = subprocess.check_output([sys.executable, "-c", "import rouge; print(rouge)"])
    print(json.dumps([whose(), worker, b"compat" in child, sys.argv[1:]]))
    sys.exit(7)
""",
    )
    done = python("-m", "rougekit.compat", *start, "-m", "--help")
    assert (done.returncode, done.stderr) == (7, "")
    assert json.loads(done.stdout) == [OURS, OURS, True, ["-m", "--help"]]


def test_nothing_is_shadowed_before_install(python):
    program = f"{WHOSE}\nimport rougekit.compat as c\nprint(whose())\nc.install()\nprint(whose())"
    done = python("-c", f"{program}\nc.install()\nprint(whose())")
    originals = ["rouge_score", "rouge", "rouge_chinese"]
    assert done.stdout.splitlines() == [str(originals), str(OURS), str(OURS)]
    assert done.stderr.count("call install() first") == 3


def test_a_programs_own_rouge_stays(python, write):
    write("rouge.py", "print('own')")
    done = python("-m", "rougekit.compat", write("main.py", "import rouge"))
    assert (done.stdout, done.stderr) == ("own\n", "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [([], "usage:"), (["lm_eval"], "add -m"), (["-m", "absent"], "no module")],
)
def test_misuse(python, arguments, words):
    done = python("-m", "rougekit.compat", *arguments)
    assert done.returncode
    assert (done.stdout, words in done.stderr, "Traceback" in done.stderr) == ("", True, False)


# The package ships its tests without their data, so those that check its figures cannot pass.
OWN_TESTS = """
import unittest
import nltk
from absl import flags
from rouge_score import rouge_scorer, test_util

flags.FLAGS.mark_as_parsed()
nltk.sent_tokenize = lambda text: text.split(". ")  # NLTK's own needs a download
for name in dir(test_util):
    if name.endswith("_FILE"):
        setattr(test_util, name, "fields" if name == "DELIMITED_FILE" else "lines")
parts = "io", "rouge_scorer", "scoring", "tokenize", "tokenizers"
tests = unittest.TestLoader().loadTestsFromNames([f"rouge_score.{part}_test" for part in parts])
tests.run(result := unittest.TestResult())
print(rouge_scorer.__name__, result.testsRun)
for test, _ in result.errors + result.failures:
    print(test.id())
"""


def test_rouge_scores_own_tests(python, write):
    write("lines", "one two\nthree\n")
    write("fields", "a:b:c:d:")
    done = python("-m", "rougekit.compat", write("main.py", OWN_TESTS))
    summary, *failed = done.stdout.splitlines()
    assert summary == "rougekit.compat.rouge_score.rouge_scorer 45", done.stderr
    assert [name for name in failed if "AgainstRouge155" not in name and "Large" not in name] == []
    assert len(failed) == 10
