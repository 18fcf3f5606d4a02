import csv
import json
import os
import random
import shutil
import subprocess
import sys
import warnings

import numpy as np
import pytest
from conftest import ROOT
from scipy.stats import kendalltau

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.packed import END
from rougekit.text.analyzer import Analyzer

CONFIGS = ROOT / "configs"
SWEEP = CONFIGS / "short-answers/sweep.yaml"
START = "version: 1\ninputs:\n  hyp: news/summaries/*.txt\n  ref: news/reference.txt\n"


@pytest.fixture
def folder(tmp_path):
    """A copy of the examples, which is not the working directory."""
    ignored = shutil.ignore_patterns("results")
    return shutil.copytree(CONFIGS, tmp_path / "ex [1]", ignore=ignored)


@pytest.fixture
def experiment(folder, write):
    return lambda text: write(f"{folder.name}/x.yaml", text)


def news(**more):
    folder = CONFIGS / "news"
    return rougekit.read(sorted(folder.glob("summaries/*")), folder / "reference.txt", **more)


def test_every_command_gives_its_own_scores(folder):
    results = rougekit.run(folder / "paper.yaml")
    corpus, shared = news(source=CONFIGS / "news/source.txt"), {"lang": "en", "stem": True}
    parts = [
        rougekit.score(corpus, metrics="rouge1,rouge2,rougeLsum", **shared),
        rougekit.divergence(corpus, metrics="js", stopwords=True, **shared),
        rougekit.pyramid_auto(corpus, **shared),
    ]
    saved = rougekit.read_scores(folder / "results/scores.csv")
    np.testing.assert_array_equal(saved.values, np.dstack([it.values for it in parts]))
    assert results.comparisons[0].differences == rougekit.compare(saved).differences
    alone = rougekit.correlate(saved, CONFIGS / "news/ratings.csv", gold="content", columns="js")
    assert results.correlations[0].of("js", "summary", "kendall") == alone.of(
        "js", "summary", "kendall"
    )
    assert "pyramid.auto" in (folder / "results/report.html").read_text()
    assert sorted(results.files) == sorted(map(str, (folder / "results").iterdir()))


@pytest.mark.parametrize("name", ["duc2004", "tac", "cnndm", "ablation"])
def test_examples_run_cleanly(cli, name):
    outcome = cli("run", CONFIGS / f"{name}.yaml")
    assert (outcome.status, outcome.err) == (0, "")
    assert "rouge2" in outcome.out


def test_pyramid_labels_and_pooled_scores(experiment):
    text = "version: 1\nmeasures:\n  pyramid score:\n    units: pyramids/lite/units.txt\n"
    found = rougekit.run(experiment(text + "    labels: pyramids/lite/labels/*\n")).scores
    lite = CONFIGS / "pyramids/lite"
    wanted = rougekit.pyramid_score(units=lite / "units.txt", labels=lite / "labels")
    np.testing.assert_array_equal(found.values, wanted.values)
    found = rougekit.run(experiment(START + "grid:\n  average: [example, corpus]\n")).scores
    for average in ("example", "corpus"):
        wanted = rougekit.score(news(), average=average).mean("rouge1.f", "lead")
        assert found.mean(f"average={average}/rouge1.f", "lead") == wanted


def test_text_is_tokenized_once_for_each_distinct_setting(experiment, monkeypatch):
    calls, analyze = [], Analyzer.analyze_packed
    monkeypatch.setattr(Analyzer, "analyze_packed", lambda *it: calls.append(it[1]) or analyze(*it))
    grid = "grid:\n  stem: [yes, no]\n  multi_ref: [pool, best]\n"
    scores = rougekit.run(experiment(START + grid + "measures: [score, divergence]\n")).scores
    texts = [text for column in (*news().systems.values(), *news().references) for text in column]
    assert sum(packed.count(END) for packed in calls) == 2 * len(texts)
    wanted = rougekit.score(news(), stem=True, multi_ref="best")["lead", "rouge2.f"]
    np.testing.assert_array_equal(scores["lead", "stem+multi-ref=best/rouge2.f"], wanted)


def test_a_variant_turns_off_a_named_stop_list(experiment, folder):
    (folder / "stop.txt").write_text("the\n")
    text = START + "settings: {stoplist: stop.txt}\ngrid: {stopwords: [yes, no]}\n"
    scores = rougekit.run(experiment(text)).scores
    for variant, options in (("no-stopwords", {}), ("stopwords", {"stoplist": ["the"]})):
        wanted = rougekit.score(news(), **options)["lead", "rouge1.f"]
        np.testing.assert_array_equal(scores["lead", f"{variant}/rouge1.f"], wanted)


def test_the_ablation_compares_variants():
    found = (
        rougekit.run(CONFIGS / "ablation.yaml")
        .comparisons[0]
        .between("neither", "full", "rouge1.recall")
    )
    full, neither = (
        rougekit.score(news(), lang="en", stem=it, stopwords=it) for it in (True, False)
    )
    means = [it.mean("rouge1.recall", "wordy") for it in (neither, full)]
    assert [found.system_mean, found.baseline_mean] == means


def answers():
    with open(CONFIGS / "short-answers/answers.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sweep_chooses_on_one_part_and_reports_on_the_other(tmp_path):
    rows = answers()
    held_out = {"by": "question", "value": [rows[0]["question"], rows[8]["question"]]}
    results = rougekit.run(SWEEP, {"sweep.held-out": held_out}, tmp_path)
    grades, scores = [int(row["grade"]) for row in rows], results.scores
    taus = {it: kendalltau(scores[it][16:], grades[16:])[0] for it in scores.columns}
    assert len(taus) == 8 * 8 * 3
    sweep = results.sweep
    assert taus[sweep.winner] == pytest.approx(np.nanmax(list(taus.values())))
    assert sweep.held_out.value == pytest.approx(
        kendalltau(scores[sweep.winner][:16], grades[:16])[0]
    )
    by_question = rougekit.run(SWEEP, {"sweep.held-out": {"by": "question"}}, tmp_path).sweep
    assert (by_question.held_out.n, by_question.candidates[0].n) == (16, 32)


def test_the_sweep_takes_a_sheet_from_excel(cli, write, tmp_path):
    marks = {"0": "0", "1": "0,5", "2": "richtig"}
    lines = ["Test 3;;;;;", "", "ID;Model;Grader;Antwort;Referenz 1;Referenz 2;Punkte"]
    lines += [
        ";".join(
            [
                it["id"],
                "x",
                "y",
                it["answer"],
                it["reference"],
                it["reference2"],
                marks[it["grade"]],
            ]
        )
        for it in reversed(answers())
    ]
    write("Klasse.csv", "\ufeff" + "\r\n".join(lines))
    changes = ["inputs.input=Klasse.csv", "inputs.hyp=Antwort", "sweep.gold=punkte"]
    changes += ["human.grades=richtig=1", "sweep.output=mine.json"]
    outcome = cli("run", SWEEP, "--output-dir=.", *(f"--set={it}" for it in changes))
    assert outcome.status == 0, outcome.err
    wanted = rougekit.run(SWEEP, output_dir=tmp_path).sweep.held_out
    found = json.loads((tmp_path / "mine.json").read_text())["held_out"]
    assert (found["column"], found["value"]) == (wanted.column, pytest.approx(wanted.value))


def test_the_sweep_on_beetle(shared, tmp_path):
    train, test = (shared / f"short-answers/beetle-{it}.jsonl" for it in ("train", "test"))
    changes = {"inputs.input": train, "sweep.held-out": test, "sweep.gold": "correct"}
    with pytest.warns(RougekitWarning, match="no words") as caught:
        sweep = rougekit.run(SWEEP, changes | {"scores": None}, tmp_path).sweep
    assert len(caught) == len({str(it.message) for it in caught})
    with warnings.catch_warnings(action="ignore"):
        scores = rougekit.score(rougekit.read(input=test), signature=sweep.signature.split()[1])
    grades = [json.loads(line)["correct"] for line in test.read_text().splitlines()]
    tau = kendalltau(scores[sweep.winner.partition("/")[2]], grades)[0]
    assert sweep.held_out.value == pytest.approx(tau)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("setings: {}", "line 5: unknown key 'setings'. Did you mean 'settings'?"),
        (
            "measures:\n  score:\n    stemm: yes",
            "line 7: unknown key 'stemm'. Did you mean 'stem'?",
        ),
        (
            "measures:\n  pyramid-auto:",
            "line 6: unknown key 'pyramid-auto'. Did you mean 'pyramid.a",
        ),
        ("settings:\n  stem: yes\n  alpha: 2", "line 7: alpha must be"),
        ("settings:\n  stem: yes\n  metrics: [rogue1]", "line 7: there is no measure"),
        ("grid:\n  smoothing: [1, 2]", "line 6: smoothing would change nothing"),
        ("grid:\n  stem: [yes, true]", "line 6: two values of stem are alike"),
        (f"grid:\n  seed: {[*range(40)]}\n  alpha: {[*range(40)]}", "number of variants"),
        ("measures: [score, score]", "give one of them a label"),
        ("compare:\n  test: t", "line 6: test must be one of"),
        ("compare: {across: variants}", "no variants"),
        ("correlate: {gold: grade}", "no column 'grade'"),
        ("scores: {output: news/reference.txt}", "is an input"),
        ("scores: {output: news/summaries/new.txt}", "would be an input"),
        ("scores: {output: a.csv}\ncompare: {output: ./a.csv}", "another step's output"),
        ("  source: nothing/*", "line 5: no file matches"),
        ("report:", "name the report's file"),
    ],
)
def test_mistakes_name_their_line(cli, experiment, text, message):
    cli("run", experiment(f"{START}{text}\n")).refuses(message)


def test_the_version_is_checked(cli, experiment):
    cli("run", experiment("version: 2\nnovelty: 1\n")).refuses("line 1", "upgrade")
    cli("run", experiment(START.removeprefix("version: 1\n"))).refuses("version: 1")


@pytest.mark.parametrize("step", ["{baseline: nobody}", "{output: x.yaml/table.md}"])
def test_a_failure_writes_nothing(cli, experiment, folder, step):
    path = experiment(f"{START}scores: {{output: old.csv}}\ncompare: {step}\n")
    (folder / "old.csv").write_text("old")
    before = sorted(folder.iterdir())
    cli("run", path).refuses()
    assert ((folder / "old.csv").read_text(), sorted(folder.iterdir())) == ("old", before)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_reruns_only_after_a_change(folder):
    def make(*options):
        command = ["make", "-C", folder, f"ROUGEKIT={sys.executable} -m rougekit", *options]
        return subprocess.run(command, capture_output=True).returncode

    assert (make(), make("--question")) == (0, 0)
    later = (folder / "results/ranking.tex").stat().st_mtime + 5
    os.utime(folder / "news/summaries/lead.txt", (later, later))
    assert make("--question") == 1


def test_fuzzed_experiments_give_results_or_our_error(folder, rounds=100):
    rng = random.Random(rounds)
    names = ["paper.yaml", "tac.yaml", "ablation.yaml", "short-answers/sweep.yaml"]
    values = [
        "",
        "[]",
        "{}",
        "[[a]]",
        "{a: b}",
        "[{a: [b]}]",
        "[~]",
        "0",
        "-1",
        "no",
        "nan",
        "x",
        "'*'",
        '"\\0"',
        '"\\ud800"',
    ]
    keys = [
        "grid",
        "label",
        "columns",
        "held-out",
        "by",
        "gold",
        "grades",
        "file",
        "units",
        "id",
        "sweep",
        "report",
        "human",
        "stoplist",
        "level",
    ]
    refused = 0
    for _ in range(rounds):
        source = folder / rng.choice(names)
        lines = source.read_text().splitlines()
        for _ in range(rng.randint(1, 2)):
            at = rng.choice([at for at, line in enumerate(lines) if ":" in line and line[0] != "#"])
            key, _, value = lines[at].partition(":")
            other = key.removesuffix(key.strip()) + rng.choice(keys)
            choices = ["", f"{key}: {rng.choice(values)}", f"{other}:{value}"]
            lines[at] = rng.choice([*choices, f"{other}: {rng.choice(values)}\n{lines[at]}"])
        path = source.with_name("fuzzed.yaml")
        path.write_text("\n".join(lines))
        with warnings.catch_warnings(action="ignore"):
            try:
                assert rougekit.run(path).scores.columns
            except RougekitError:
                refused += 1
    assert 0 < refused < rounds
