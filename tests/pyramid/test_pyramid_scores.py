"""The formulas and the scoring commands, against worked examples and published figures."""

import csv
import io
import random
from itertools import combinations
from statistics import fmean

import pytest
from conftest import ROOT

import rougekit
from rougekit.pyramid.formulas import PRESETS, ScoringRules, best_total, pyramid_score
from rougekit.pyramid.types import Annotation, Contributor, Pyramid, Unit

EXAMPLE = ROOT / "configs/pyramids"
LITE = ("--units", EXAMPLE / "lite/units.txt", "--labels", EXAMPLE / "lite/labels")
WORDS = Contributor("words")


def rows(outcome):
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


def expected(shared, name):
    with open(shared / "dbs-eval" / name, encoding="utf-8") as file:
        table = csv.DictReader(file, delimiter="\t")
        return {str(shared / "dbs-eval" / row["file"]): row for row in table}


def column(table, name):
    return [float(row[name]) for row in table]


@pytest.mark.parametrize(("rounding", "best"), [("up", 26), ("down", 24), ("exact", 25.5)])
def test_worked_example(rounding, best):
    score = pyramid_score(
        [4, 4, 4, 4, 3, 3, 2, 2, 2, 1, 1, 1], 4, 4, 3, ScoringRules(rounding=rounding)
    )
    assert score[:3] == (4, 4 / 12, 4 / best)
    assert score.comprehensive == pytest.approx(2 / (12 / 4 + best / 4))


@pytest.mark.parametrize(("singles", "best"), [(1, 8), (2, 9), (3, 9), (6, 10)])
def test_nist_rounds_a_half_up_and_has_no_cap(singles, best):
    """A reference has 2.25, 2.5, 2.75 or 3.5 units."""
    score = pyramid_score([4, 4, *[1] * singles], 4, 9, 3, PRESETS["duc"])
    assert score.modified == 9 / best


def test_cap_and_mean():
    assert pyramid_score([2, 1, 1], 2, 4, 3).modified == 4 / 3
    assert pyramid_score([2, 1, 1], 2, 4, 3, PRESETS["ducview"]).modified == 1
    assert (
        pyramid_score([2, 1, 1], 2, 2, 3, PRESETS["pyreval"]).comprehensive == (2 / 4 + 2 / 3) / 2
    )


def test_an_empty_summary_or_pyramid_scores_zero():
    assert pyramid_score([2, 1], 2, 0, 0) == pyramid_score([], 2, 0, 3) == (0, 0, 0, 0)


def test_best_total_is_the_best_choice_of_units():
    rng = random.Random(1)
    for _ in range(200):
        weights, size = rng.choices(range(1, 6), k=rng.randrange(7)), rng.randrange(9)
        choices = combinations(weights, min(size, len(weights)))
        assert best_total(weights, size) == max(map(sum, choices))


def pyramid_of(holders, count):
    units = (
        Unit(uid, "unit", tuple(WORDS._replace(reference=it) for it in held))
        for uid, held in holders.items()
        if held
    )
    return Pyramid.of_references(["words"] * count)._replace(units=tuple(units))


def plain_score(holders, count, repeats, unmatched, **options):
    kept = {uid: (WORDS,) * times for uid, times in repeats.items() if holders[uid]}
    lost = sum(repeats.values()) - sum(map(len, kept.values()))
    annotation = Annotation(pyramid_of(holders, count), "", kept, (WORDS,) * (unmatched + lost))
    return rougekit.pyramid_score(annotation, **options).values


@pytest.mark.parametrize("preset", [None, "ducview"])
def test_jackknife_is_the_mean_over_pyramids_that_lack_a_reference(preset):
    rng = random.Random(2)
    for _ in range(40):
        count = rng.randint(2, 5)
        holders = {uid: rng.choices(range(count), k=rng.randint(1, 5)) for uid in range(1, 9)}
        repeats = {uid: rng.randint(1, 2) for uid in rng.sample(range(1, 9), rng.randrange(6))}
        folds, own = [], []
        for out in range(count):
            rest = {uid: [it - (it > out) for it in of if it != out] for uid, of in holders.items()}
            held = {uid: of.count(out) for uid, of in holders.items() if out in of}
            folds.append(plain_score(rest, count - 1, repeats, 2, preset=preset)[0])
            own.append(plain_score(rest, count - 1, held, 0, preset=preset)[0])
        options = {"preset": preset, "jackknife": True, "score_references": True}
        system, references = plain_score(holders, count, repeats, 2, **options)
        assert system == pytest.approx(sum(folds) / count)
        assert references == pytest.approx(sum(own) / count)
        assert 0 <= system[0, 1] <= 1


def test_the_example(cli):
    table = rows(cli("pyramid", "score", EXAMPLE, "--per-example", "--format=csv"))
    # Weights 3 3 2 1 1 1 of three references; one unit of weight 3 twice, and one unmatched.
    hasty = next(row for row in table if (row["system"], row["example"]) == ("hasty", "ferry"))
    assert [float(hasty[f"pyramid.{it}"]) for it in ("raw", "original", "modified")] == [
        3,
        3 / 8,
        3 / 9,
    ]


@pytest.mark.parametrize(
    "options",
    [(EXAMPLE, "--preset=ducview", "--rounding=exact", "--jackknife"), (*LITE, "--seed=3")],
)
def test_a_signature_repeats_the_run(cli, options):
    first = cli("pyramid", "score", *options, "--format=json").json()
    inputs = [it for it in options if it in (EXAMPLE, *LITE)]
    again = cli("pyramid", "score", *inputs, "--signature", first["signature"], "--format=json")
    assert (again.json(), again.err) == (first, "")


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        (
            (),
            {
                "raw": "distinct_raw",
                "original": "distinct_original",
                "modified": "distinct_modified",
            },
        ),
        (
            ("--preset=ducview",),
            {
                "raw": "raw",
                "original": "original",
                "modified": "ducview_coverage",
                "comprehensive": "ducview_comprehensive",
            },
        ),
        (("--weighting=contributors", "--rounding=exact"), {"modified": "modified_fractional"}),
    ],
)
def test_dbs_eval_annotations(cli, shared, options, columns):
    table = expected(shared, "expected-pans.tsv")
    found = rows(
        cli("pyramid", "score", shared / "dbs-eval", "--by=file", "--format=csv", *options)
    )
    assert sorted(row["file"] for row in found) == sorted(table)
    assert len({row["example"] for row in found}) == 10
    for row in found:
        wanted = table[row["file"]]
        assert (row["system"], row["example"].split("_")[0]) == (wanted["system"], wanted["topic"])
        assert [row["matched"], row["repeats"], row["unmatched"]] == [
            wanted[it] for it in ("matched_scus", "repeats", "unmatched")
        ]
        for ours, theirs in columns.items():
            assert float(row[f"pyramid.{ours}"]) == pytest.approx(float(wanted[theirs]), abs=1e-6)


@pytest.mark.parametrize(("preset", "prefix"), [(None, "distinct_"), ("ducview", "")])
def test_dbs_eval_pyramids(shared, preset, prefix):
    table = expected(shared, "expected-pyramids.tsv")
    found = rougekit.pyramid_describe(shared / "dbs-eval/Pyramids", preset=preset)
    assert len(found) == len(table) == 30
    for description in found:
        wanted = table[description.file]
        assert (description.references, description.units) == (
            int(wanted["models"]),
            int(wanted["scus"]),
        )
        tiers = {weight: int(wanted.get(f"{prefix}w{weight}", 0)) for weight in range(1, 7)}
        assert description.tiers == {weight: count for weight, count in tiers.items() if count}
        mean = float(wanted[f"{prefix}mean_weight"])
        assert description.mean_weight == pytest.approx(mean, abs=1e-6)
        doubled = next(it for it in description.oddities if it.startswith("several"))
        assert doubled.count(",") + 1 == int(wanted["scus_with_duplicate_model"])


def test_table_1_of_tauchmann_and_mieskes(cli, shared):
    options = ("--preset=ducview", "--by=topic", "--format=csv")
    pyramids = rows(cli("pyramid", "describe", shared / "dbs-eval/Pyramids", *options))
    assert column(pyramids, "mean_weight") == pytest.approx(
        [1.1917, 1.3218, 1.2323, 1.4658, 1.1306, 1.2846, 1.3869, 1.5187, 1.4818, 1.4463], abs=5e-5
    )
    systems = [shared / "dbs-eval/Pans" / it for it in ("LSA", "Lexrank", "Textrank")]
    assert column(rows(cli("pyramid", "score", *systems, *options)), "pyramid.original") == (
        pytest.approx(
            [0.3217, 0.4349, 0.1908, 0.3476, 0.1876, 0.2256, 0.3135, 0.5372, 0.3247, 0.3663],
            abs=5e-5,
        )
    )


def test_dbs_eval_examples_are_those_of_the_summaries(shared):
    scores = rougekit.pyramid_score({"MZ": shared / "dbs-eval/Pans/MZ"})
    folder = shared / "dbs-eval/Automatic_summaries/MZ"
    corpus = rougekit.read(folder, id_pattern="^[^.]+", encoding="latin-1")
    assert (scores.systems, scores.examples) == (["MZ"], corpus.ids)
    table = expected(shared, "expected-pans.tsv").values()
    ninth = [row for row in table if (row["system"], row["topic"]) == ("MZ", "9")]
    mean = fmean(column(ninth, "distinct_modified"))
    assert scores["pyramid.modified"][8] == pytest.approx(mean, abs=1e-6)


def test_realsumm(cli, shared):
    folder = shared / "realsumm"
    labels = sorted((folder / "labels").iterdir())
    arguments = ("--units", folder / "SCUs.txt", "--labels", *labels, "--format=json")
    systems = cli("pyramid", "score", *arguments).json()["systems"]
    assert len(systems) == 25
    assert systems["abs_bart_out"]["pyramid.lite"]["mean"] == pytest.approx(0.483495, abs=5e-7)


def test_lite_weights_from_files_and_from_lists(cli):
    weights = ("--weights", EXAMPLE / "lite/weights.txt")
    table = rows(cli("pyramid", "score", *LITE, *weights, "--per-example", "--format=csv"))
    assert [row["example"] for row in table] == list("123456") * 2
    assert column(table, "pyramid.lite")[6:9] == [1 / 5, 0, 3 / 6]
    labels = {"a": [[True, False]], "b": [[0.5, 1]]}
    scores = rougekit.pyramid_score(units=[["x", "y"]], labels=labels, weights=[[3, 1]])
    assert scores.values.ravel().tolist() == [3 / 4, 2.5 / 4]


def test_describe(cli):
    path = EXAMPLE / "annotations/hasty/ferry.pan"
    (found,) = cli("pyramid", "describe", path, "--format=json").json()
    assert found["tiers"] == {"3": 2, "2": 1, "1": 3}
    assert (found["mean_weight"], found["mean_size"]) == (11 / 6, 11 / 3)
    assert found["oddities"] == ["matched more than once: unit 2"]
    assert "matched more than once" in cli("pyramid", "describe", path).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give .pan files"),
        (("missing.pan",), "cannot read missing.pan"),
        ((EXAMPLE / "pyramids",), "holds no .pan file"),
        ((EXAMPLE / "pyramids/ferry.pyr",), "pyramid auto"),
        ((EXAMPLE, "--score-references"), "--jackknife"),
        ((EXAMPLE, "--by=topic", "--per-example"), "not both"),
        ((EXAMPLE, "--reference-count=0"), "from 1 to"),
        (LITE[:2], "--labels"),
        ((*LITE, "--jackknife"), "no use for jackknife"),
        ((*LITE, "--by=file"), "--per-example"),
    ],
)
def test_bad_usage(cli, arguments, message):
    cli("pyramid", "score", *arguments).refuses(message)


@pytest.mark.parametrize(
    "arguments",
    [
        {"annotations": [1]},
        {"annotations": Pyramid(())},
        {"annotations": EXAMPLE, "jacknife": True},
        {"units": [["a"]], "labels": [[1, 0]]},
        {"units": [["a"]], "labels": [[2]]},
        {"units": [["a"]], "labels": [[None]]},
        {"units": [["a"]], "labels": [[[1]]]},
        {"units": ["a"], "labels": [[1]]},
        {"units": [], "labels": {"a": []}},
    ],
)
def test_bad_python_arguments(arguments):
    with pytest.raises(rougekit.RougekitError):
        rougekit.pyramid_score(**arguments)
