"""What a release's manual showed still runs, and what the release stored still opens.

scripts/record_release.py made each folder here, with that release. The ROUGE home's table is cut
to the words that its test needs.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path

import numpy as np
import pytest

import rougekit

RELEASE = Path(__file__).parent / "0.1.0"
MANUAL = json.loads((RELEASE / "manual.json").read_text("utf-8"))
COMMANDS = json.loads((RELEASE / "commands.json").read_text("utf-8"))
# English is stemmed in a new way, unless the old stemmer is named.
OLD_STEMS = [
    (r"--stem\b(?!mer)", "--stemmer rouge155"),
    (r'(?<!lang="de",\n    )stem=True', 'stemmer="rouge155"'),
    (r"run configs/paper.yaml", r"\g<0> --set settings.stemmer=rouge155"),
    (
        r"run configs/ablation.yaml",
        r"\g<0> --set variants.full.stemmer=rouge155 --set variants.no-stopwords.stemmer=rouge155",
    ),
    (
        r"rougekit run (configs/short-answers/sweep.yaml)",
        r"sed -i.old 's/stem: .true, false./stemmer: [rouge155, null]/' \1\n\g<0>",
    ),
]
# The changelog's upgrade steps, as replacements in the programs of each page.
UPGRADES: dict[str, list[tuple[str, str]]] = {
    page: [*OLD_STEMS] for page in ("README", "divergence", "experiments", "measures", "statistics")
}


def numbers(printed):
    """The decimals, less those of signatures, which name versions."""
    return re.findall(r"-?[0-9]+\.[0-9]+", re.sub(r"rougekit:[0-9]\S*", "", printed))


def stored_values(path):
    rows = json.loads(path.read_text("utf-8"))["examples"]
    return {(row.pop("system"), row.pop("example")): row for row in rows}


@pytest.fixture
def release(tmp_path):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize("page", MANUAL)
def test_the_manuals_programs_print_the_same_numbers(page, release):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for program in MANUAL[page]:
        code = program["code"]
        for old, new in UPGRADES.get(page, ()):
            code = re.sub(old, new, code)
        command = ["bash", "-euo", "pipefail"] if program["kind"] == "sh" else [sys.executable]
        done = subprocess.run(
            [*command, "-c", code],
            cwd=release,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        assert numbers(done.stdout) == numbers(program["printed"]), code


@pytest.mark.parametrize("name", COMMANDS)
def test_signatures_rerun(name, release, cli):
    stored = release / f"scores/{name}.json"
    words = [found for word in COMMANDS[name].split() for found in sorted(glob(word)) or [word]]
    signature = json.loads(stored.read_text("utf-8"))["signature"]
    done = cli(*words, "--signature", signature, "--per-example", "-o", "again.json")
    assert done.status == 0, done.err
    assert stored_values(release / "again.json") == stored_values(stored)


@pytest.mark.parametrize("path", sorted(RELEASE.glob("scores/*")), ids=lambda path: path.name)
def test_score_files_open_whole(path):
    scores = rougekit.read_scores(path)
    for (system, example), row in stored_values(path.with_suffix(".json")).items():
        for column, value in row.items():
            if value is not None:
                assert scores[system, column][list(scores.examples).index(example)] == value
    better = json.loads(path.with_suffix(".json").read_text("utf-8")).get("better", {})
    assert all(scores.better(column) == better[column] for column in better if column in scores)


def test_saved_units_and_annotations_open(release, cli):
    texts = "--hyp", "configs/demo/careful.txt"
    done = cli("pyramid", "auto", *texts, "--units=units.txt", "--per-example", "-o", "again.json")
    assert done.status == 0, done.err
    assert stored_values(release / "again.json") == stored_values(
        release / "scores/saved-units.json"
    )
    scores = rougekit.pyramid_score("annotations")
    assert scores.values.shape[:2] == (1, 6)
    assert not np.isnan(scores["pyramid.raw"]).any()


def test_rouge_home_opens(release, cli, write):
    write("peer", "geese went north\n")
    write("model", "goose goes north\n")
    write("list", "peer model\n")
    done = cli("-e", "home/data", "-n", "1", "-m", "-z", "SPL", "list")
    assert "ROUGE-1 Average_F: 0.66667" in done.out
