"""ROUGE homes, with the wrappers that really use them."""

import importlib
import os
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import rouge_metric
from rouge_metric import PerlRouge, perl_cmd

DEMO = Path(__file__).resolve().parents[2] / "configs/demo"
ORIGINAL = Path(rouge_metric.__file__).with_name("RELEASE-1.5.5")
SCRIPT = "ROUGE-1.5.5.pl"
HYPOTHESES = (DEMO / "hasty.txt").read_text().splitlines()
REFERENCES = (DEMO / "reference.txt").read_text().replace(". ", ".\t").splitlines()


@pytest.fixture
def homes(cli, perl, shared, tmp_path):
    """The original script with the table of 2005, and a generated home."""
    perl("-z", "SPL", os.devnull)  # installs what the script needs
    original = shutil.copytree(ORIGINAL, tmp_path / "original")
    shutil.copy(shared / "wordnet-db/berkeley-9/WordNet-2.0.exc.db", original / "data")
    (original / SCRIPT).chmod(0o755)
    assert cli("legacy-home", tmp_path / "generated").status == 0
    return original, tmp_path / "generated"


def test_pyrouge(homes, write, tmp_path, monkeypatch):
    from pyrouge import Rouge155

    monkeypatch.setenv("HOME", str(tmp_path))  # pyrouge saves its settings there
    monkeypatch.setenv("PERL5LIB", str(ORIGINAL))
    for number, (ours, gold) in enumerate(zip(HYPOTHESES, REFERENCES, strict=True)):
        write(f"system/text.{number}.txt", ours)
        write(f"model/text.A.{number}.txt", gold.replace("\t", "\n"))

    def evaluate(home):
        rouge = Rouge155(str(home))
        rouge.system_dir, rouge.model_dir = str(tmp_path / "system"), str(tmp_path / "model")
        rouge.system_filename_pattern = r"text.(\d+).txt"
        rouge.model_filename_pattern = "text.[A-Z].#ID#.txt"
        return rouge.output_to_dict(rouge.convert_and_evaluate())

    expected, found = map(evaluate, homes)
    assert found == expected
    assert found["rouge_su*_f_score"] > 0


def test_rouge_metric(homes, tmp_path, monkeypatch):
    def evaluate(home):
        monkeypatch.setattr(perl_cmd, "ROUGE_EXEC", str(home / SCRIPT))
        monkeypatch.setattr(perl_cmd, "ROUGE_DATA_HOME", str(home / "data"))
        monkeypatch.setattr(perl_cmd, "ROUGE_DB", str(home / "data/WordNet-2.0.exc.db"))
        options = {"rouge_w": True, "rouge_su": True, "stemming": True, "temp_dir": tmp_path / "t"}
        references = [[text.replace("\t", "\n")] for text in REFERENCES]
        return PerlRouge(**options).evaluate(HYPOTHESES, references)

    expected, found = map(evaluate, homes)
    assert found == expected
    assert found["rouge-w-1.2"]["f"] > 0


@pytest.mark.parametrize("start", ["", "sh", "perl", "perl -w", "perl -I lib", "perl -Ilib"])
def test_odd_paths_and_no_environment(cli, tmp_path, monkeypatch, start):
    program, *options = start.split() or [None]
    if program and not shutil.which(program):
        pytest.skip(f"needs {program}")
    environment = tmp_path / 'my "perl" env\'s $HOME \\'
    environment.symlink_to(sys.prefix)
    inside = Path(sys.executable).relative_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(environment / inside))
    home = tmp_path / 'it\'s a "home"'
    assert cli("legacy-home", home).status == 0
    flags = ["-e", home / "data", "-n2", "-m", "-s", "-a", "-m", "rouge.xml"]
    command = [*([shutil.which(program), *options] if program else []), home / SCRIPT]
    run = partial(subprocess.run, cwd=DEMO, env={"PATH": "/none"}, capture_output=True, text=True)
    done = run([*command, *flags])
    monkeypatch.chdir(DEMO)
    assert (done.stdout, done.stderr) == (cli("-n2", "-msa", "rouge.xml").out, "")
    assert run([*command, "-n", "x"]).returncode == 2


def test_a_script_of_the_first_release_is_renewed(cli, write, tmp_path):
    command = f'exec {shlex.quote(sys.executable)} -P -m rougekit "$@"'
    script = write(f"home/{SCRIPT}", f"#!/bin/sh\n# Written by rougekit legacy-home.\n{command}\n")
    assert cli("legacy-home", "home").status == 0
    assert "perl" in script.read_text().splitlines()[0]
    assert not list(tmp_path.glob("home/*.orig*"))


@pytest.fixture
def user(tmp_path, monkeypatch):
    """A new user's folder. Packages in its `site` come before the installed ones."""
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("ROUGE_HOME", "SACREROUGE_DATA_ROOT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delitem(sys.modules, "rouge_metric")
    monkeypatch.syspath_prepend(tmp_path / "user/site")
    return tmp_path / "user"


def has_wordnet(home):
    assert "rougekit" in (home / SCRIPT).read_text()
    return "geese goose" in (home / "data/WordNet-2.0.exc.db").read_text()


def test_pyrouge_by_name(cli, user, write):
    from pyrouge import Rouge155

    assert cli("legacy-home", "pyrouge").status == 0
    assert has_wordnet(Path(Rouge155().bin_path).parent)
    script = write(f"own/{SCRIPT}", "old")
    write("user/.pyrouge/settings.ini", f"[pyrouge settings]\nhome_dir = {script.parent}\n")
    assert cli("legacy-home", "PreSumm").status == 0
    assert has_wordnet(script.parent)
    write("user/.pyrouge/settings.ini", "home_dir")
    cli("legacy-home", "pyrouge").refuses("settings.ini is damaged")


def test_files2rouge_by_name(cli, user, write):
    cli("legacy-home", "files2rouge").refuses("setup_rouge.py first")
    assert not user.exists()
    for folder in (".files2rouge", "chosen"):
        script = write(f"user/{folder}/{SCRIPT}", "old")
        write(f"user/{folder}/data/WordNet-2.0.exc.db", "theirs")
        assert cli("legacy-home", "files2rouge").status == 0
        assert not has_wordnet(script.parent)
        assert script.with_suffix(".pl.orig").read_text() == "old"
        write("user/site/files2rouge/__init__.py", "")
        write("user/site/files2rouge/settings.json", f'{{"ROUGE_path": "{user}/chosen/{SCRIPT}"}}')
        importlib.invalidate_caches()


def test_sacrerouge_by_name(cli, user, monkeypatch):
    assert cli("legacy-home", "sacrerouge").status == 0
    assert has_wordnet(user / ".sacrerouge/metrics/ROUGE-1.5.5")
    monkeypatch.setenv("SACREROUGE_DATA_ROOT", str(user / "root"))
    assert cli("legacy-home", "sacrerouge", "--no-wordnet").status == 0
    assert not has_wordnet(user / "root/metrics/ROUGE-1.5.5")


def test_summeval_by_name(cli, user, write, monkeypatch):
    home = write("user/site/summ_eval/__init__.py", "").with_name("ROUGE-1.5.5")
    assert f"export ROUGE_HOME={home}" in cli("legacy-home", "SummEval").err
    monkeypatch.setenv("ROUGE_HOME", str(user / "named"))
    assert [cli("legacy-home", "summ_eval").status for _ in range(2)] == [0, 0]
    assert not has_wordnet(home)
    assert not has_wordnet(user / "named")


def test_wrappers_with_a_home_inside(cli, user, write):
    cli("legacy-home", "pythonrouge").refuses("not installed", "--force")
    for package in ("pythonrouge", "rouge_metric"):
        home = write(f"user/site/{package}/__init__.py", "").with_name("RELEASE-1.5.5")
        write(home / SCRIPT, "old")
        write(home / "data/smart_common_words.txt", "a")
        importlib.invalidate_caches()
        assert cli("legacy-home", package).status == 0
        assert "rougekit" in (home / SCRIPT).read_text()
    assert not has_wordnet(home)


def test_a_home_with_a_wrappers_name_stays_a_folder(cli, user, tmp_path):
    for name in ("./sacrerouge", "sacrerouge"):
        assert cli("legacy-home", name).status == 0
    assert has_wordnet(tmp_path / "sacrerouge")
    assert not user.exists()


def test_existing_home_keeps_its_data_and_script(cli, write, tmp_path):
    script, stop_list = (
        write(f"home/{SCRIPT}", "old"),
        write("home/data/smart_common_words.txt", "a"),
    )
    cli("legacy-home", "home").refuses("--force")
    assert script.read_text() == "old"
    for _ in range(2):
        assert cli("legacy-home", "home", "--force").status == 0
    assert "rougekit" in script.read_text()
    assert [it.read_text() for it in tmp_path.glob("home/*.orig*")] == ["old"]
    assert list(stop_list.parent.iterdir()) == [stop_list]


@pytest.mark.parametrize(("table", "hits"), [("went go\n", "1"), ("", "0")])
def test_home_of_format_1_opens(cli, write, table, hits):
    write("data/WordNet-2.0.exc.db", f"rougekit WordNet exceptions, format 1\n{table}")
    write("list", f"{write('peer', 'went').name} {write('model', 'go').name}")
    outcome = cli("-e", "data", "-n1", "-xmt2", "-zSPL", "list")
    assert (outcome.out.split()[-1], outcome.err) == (hits, "")
