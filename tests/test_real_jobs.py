"""Whole jobs as people type them, with the mistakes that they make."""

import csv
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import rougekit

CONFIGS = Path(__file__).resolve().parent.parent / "configs"
NEWS, PYRAMIDS = CONFIGS / "news", CONFIGS / "pyramids"
SUMMARIES = sorted(NEWS.glob("summaries/*.txt"))
SWEEP = CONFIGS / "short-answers/sweep.yaml"


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    "command", ["score", "divergence", "compare", "pyramid auto", "explain --example=1", "convert"]
)
def test_many_files_follow_one_option(cli, command):
    def output(*hyp):
        result = cli(*command.split(), *hyp, "--ref", NEWS / "reference.txt")
        assert result.status == 0, result.err
        return result.out

    repeated = output(*(f"--hyp={path}" for path in SUMMARIES))
    assert "paraphrase" in repeated
    assert output("--hyp", *SUMMARIES) == output("--hyp", NEWS / "summaries/*.txt") == repeated


def test_patterns_name_annotations_labels_and_scores(cli):
    whole = cli("pyramid", "score", PYRAMIDS / "annotations").out
    assert cli("pyramid", "score", PYRAMIDS / "annotations/*/*.pan").out == whole != ""
    lite = ("pyramid", "score", "--units", PYRAMIDS / "lite/units.txt", "--labels")
    assert cli(*lite, PYRAMIDS / "lite/labels/*").out == cli(*lite, PYRAMIDS / "lite/labels").out
    for path in SUMMARIES:
        saving = ("--per-example", "-o", f"{path.stem}.csv")
        cli("score", "--hyp", path, "--ref", NEWS / "reference.txt", *saving)
    assert len(rougekit.read_scores("*.csv").systems) == len(SUMMARIES)


def test_mistakes_with_files_say_what_would_work(cli, write):
    reference = ("--ref", NEWS / "reference.txt")
    cli("score", "--hyp", "out/*.txt", *reference).refuses("no file matches out/*.txt")
    cli("score", "--hyp", NEWS / "summaries", *reference).refuses("summaries/*")
    cli("score", "--hyp", PYRAMIDS / "summaries", *reference).refuses("summaries/*")
    cli("compare", *SUMMARIES).refuses("--ref")
    cli("compare", *reference, *SUMMARIES).refuses("takes all the files that follow")
    cli("score", "--hyp", write("a.xlsx", b"PK"), *reference).refuses("as a workbook")
    cli("score", "--hyp", SUMMARIES[0], *reference, "-o", "s.docx").refuses(".csv")
    cli("--hyp", SUMMARIES[0], *reference).refuses("such as score")
    for number in "123":
        write(f"decoded/{number}_decoded.txt", "A ferry.\n")
        write(f"reference/{number}_reference.txt", "The ferry.\n")
    cli("score", "--hyp=decoded", "--ref=reference").refuses("--id-pattern '^[0-9]+' fits")
    assert "give their folders" in cli("score", "--hyp=decoded/*", "--ref=reference/*").err


def test_pyramid_files_give_their_texts():
    plain = rougekit.score(rougekit.read(PYRAMIDS / "summaries/*", PYRAMIDS / "references"))
    inside = rougekit.score(rougekit.read(PYRAMIDS / "annotations/*", PYRAMIDS / "pyramids"))
    assert (inside.systems, inside.examples) == (plain.systems, plain.examples)
    assert (inside.values == plain.values).all()
    with pytest.raises(rougekit.RougekitError, match="hold different texts"):
        rougekit.read(ref=PYRAMIDS / "pyramids", id_pattern="pyr", with_systems=False)


def test_pyramids_find_their_examples_in_any_order(cli):
    auto = ("pyramid", "auto", "--hyp", PYRAMIDS / "summaries/*", "--per-example", "--units")
    files = [shutil.copy(it, f"{it.stem}_a1.pyr") for it in sorted(PYRAMIDS.glob("pyramids/*"))]
    assert cli(*auto, *files[::-1]).out == cli(*auto, PYRAMIDS / "pyramids").out != ""


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_ranking_of_realsumm_compiles(cli, write, shared):
    folder = shared / "realsumm"
    options = ("--stem", "--rank", "--percent", "--digits=2", "-o", "ranking.tex")
    cli("compare", *folder.glob("summaries/*"), "--ref", folder / "references.txt", *options)
    assert Path("ranking.tex").read_text("utf-8").count("\\\\\n") == 1 + 25
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    paper = write("paper.tex", start + r"\input{ranking}\end{document}")
    subprocess.run(["pdflatex", "-interaction=nonstopmode", paper], check=True, capture_output=True)


def test_dbs_eval_is_scored_three_ways(cli, shared):
    folder, saving = shared / "dbs-eval", ("--id-pattern=^[0-9]+", "--per-example", "-o")
    texts = ("--hyp", folder / "Automatic_summaries/*", "--ref", folder / "Pyramids", "--lang=de")
    cli("score", *texts, "--stem", *saving, "rouge.csv")
    cli("divergence", *texts, "--stem", "--stopwords", *saving, "js.csv")
    cli("pyramid", "score", folder / "Pans", *saving, "pyramid.csv")
    options = (
        "--gold=pyramid.modified",
        "--level=global",
        "--coefficient=pearson",
        "--format=json",
    )
    result = cli("correlate", "rouge.csv", "js.csv", "pyramid.csv", *options)
    found = {it["column"]: it for it in result.json()["correlations"]}
    assert result.err == ""
    assert {it["n"] for it in found.values()} == {40}
    assert found["js"]["value"] < 0 < found["rouge1.recall"]["value"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_a_sheet_from_excel_is_graded_like_the_clean_one(cli, encoding):
    clean = CONFIGS / "short-answers/answers.csv"
    with open("class.csv", "w", encoding=encoding, newline="") as file:
        sheet = csv.writer(file, delimiter=";")
        sheet.writerows([["Prüfung", *[""] * 4], [""] * 5])
        sheet.writerow(["ID", "Antwort", "Lösung", "Lösung 2", "Punkte"])
        for row in rows(clean):
            points = ["0", "1,125", "2,25"][int(row["grade"])]
            sheet.writerow(
                [f"ü{row['id']}", row["answer"], row["reference"], row["reference2"], points]
            )
    inputs = ("--input=class.csv", "--hyp=Antwort", "--ref=Lösung*", "--encoding=cp1252")
    cli("score", *inputs, "--per-example", "-o", "sheet.csv")
    cli("score", "--input", clean, "--ref=reference*", "--per-example", "-o", "clean.csv")

    def values(*arguments):
        found = cli("correlate", *arguments, "--resamples=0", "--format=json").json()
        return [it["value"] for it in found["correlations"]]

    assert values("sheet.csv", "class.csv", "--encoding=class.csv=cp1252") == pytest.approx(
        values("clean.csv", clean)
    )
    assert cli("run", SWEEP, *inputs, "--set=sweep.gold=Punkte", "--output-dir=.").status == 0
    assert len(rows("results/features.csv")) == len(rows(clean))


@pytest.mark.parametrize("stray", ["inf", "-Infinity", "1e999", "?"])
@pytest.mark.parametrize("at", [0, 2])
def test_no_column_of_scores_is_dropped_in_silence(write, stray, at):
    cells = ["0.5", "0.25", "0.75"]
    cells[at] = stray
    path = write(
        "s.csv", "system,example,a,b\n" + "".join(f"x,{n},1,{it}\n" for n, it in enumerate(cells))
    )
    with pytest.warns(rougekit.RougekitWarning, match=f"line {at + 2}, column 'b'.*left out"):
        assert rougekit.read_scores(path).columns == ["a"]


@pytest.mark.parametrize("change", ["settings.lang=xx", "sweep.top=many", "input=a", "new.key=1"])
def test_an_error_in_an_override_names_that_and_no_line(cli, change):
    result = cli("run", SWEEP, "--set", change, "--output-dir=.")
    result.refuses(f"{change.partition('=')[0].removesuffix('.key')} as overridden")
    assert ", line" not in result.err


def test_the_views_take_grades_in_words(cli, write):
    grades = write("g.csv", "id;mark\n1;good\n")
    texts = ("--hyp", write("g.txt", "boat\n"), "--ref", write("r.txt", "ferry\n"))
    assert "0.7500" in cli("explain", *texts, "--scores", grades, "--grades=good=0.75").out


def test_the_views_compute_model_measures(cli, write):
    write("w.vec", "3 2\nferry 1 0\nboat 0.8 0.6\nlate 0 1\n")
    texts = ("--hyp", write("a.txt", "boat late\n"), "--ref", write("r.txt", "ferry late\n"))
    options = (*texts, "--metrics=rougeWE1", "--vectors=w.vec")
    value = cli("score", *options, "--format=json").json()["systems"]["a"]["rougeWE1.f"]["mean"]
    shown = cli("explain", *options, "--device=cpu").out
    assert value > 0.5 and f"{value:.4f}" in shown and "[late]" in shown
    assert "matcher" not in shown
    assert cli("report", *options, "-o", "r.html").status == 0


WRITERS = {
    "run": ["run", CONFIGS / "paper.yaml", "--output-dir=out"],
    "convert": ["convert", "--hyp", *SUMMARIES, "--ref", NEWS / "reference.txt", "-o", "out/rouge"],
    "pan": [
        "pyramid",
        "auto",
        "--hyp",
        *SUMMARIES,
        "--ref",
        NEWS / "reference.txt",
        "--save-pan=out",
    ],
}


def written():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_or_a_closed_pipe_damages_no_file(cli, name):
    cli(*WRITERS[name])
    whole, command = written(), [sys.executable, "-m", "rougekit", *WRITERS[name]]
    shutil.rmtree("out")
    room = max(map(len, whole.values())) - 1

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    full = subprocess.run(command, preexec_fn=fill_disk, capture_output=True, text=True)
    assert full.returncode == 1 and "cannot write" in full.stderr
    assert written().items() <= (whole.items() if name == "pan" else set())
    reading, writing = os.pipe()
    os.close(reading)
    closed = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert "Traceback" not in closed.stderr and written() == whole


@pytest.mark.parametrize("name", WRITERS)
def test_ctrl_c_damages_no_file(cli, monkeypatch, name):
    cli(*WRITERS[name])
    whole = written()
    shutil.rmtree("out")
    make_folders, calls = os.makedirs, iter(range(3, -1, -1))

    def interrupted(*arguments, **options):
        if next(calls, None) == 0:
            signal.raise_signal(signal.SIGINT)
        make_folders(*arguments, **options)

    monkeypatch.setattr(os, "makedirs", interrupted)
    assert cli(*WRITERS[name]).status == 130
    assert written().items() <= (whole.items() if name == "pan" else set())
