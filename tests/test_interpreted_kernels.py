"""An install with no compiler runs the kernels' source, which the other tests never import."""

import os
import runpy
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

KERNELS = sorted((ROOT / "rougekit/kernels").glob("[!_]*.py"))


@pytest.mark.parametrize("path", KERNELS, ids=lambda path: path.stem)
def test_the_source_loads(path):
    assert runpy.run_path(str(path))["cython"].compiled is False


@pytest.mark.parametrize(
    "call",
    ["score_pair(hypothesis='a b', reference='b')", "score(hypotheses=['a b'], references=['b'])"],
)
def test_an_uncompiled_clone_says_so_once_it_is_slow(call, tmp_path):
    skipped = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(ROOT / "rougekit", tmp_path / "rougekit", ignore=skipped)
    shutil.copytree(ROOT / "data", tmp_path / "data")
    program = f"""
import sys, rougekit, rougekit.compilation
scorer = rougekit.Scorer("rouge1")
rougekit.compilation.NOTICEABLE_SECONDS = 60
scorer.{call}
print("long", file=sys.stderr)
rougekit.compilation.NOTICEABLE_SECONDS = 0
scorer.{call}, scorer.{call}
"""
    environment = os.environ | {"PYTHONWARNINGS": "always::UserWarning"}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.startswith(b"long")
    assert done.stderr.count(b"are not compiled") == done.stderr.count(b"--editable") == 1
