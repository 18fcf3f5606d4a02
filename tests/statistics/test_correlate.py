import warnings
from contextlib import nullcontext

import numpy as np
import pytest
from conftest import ROOT
from nlpstats import correlations as nlpstats
from scipy import stats

import rougekit
from rougekit import RougekitError, RougekitWarning, correlate
from rougekit.resampling import Bootstrap, draw_counts, draw_swaps
from rougekit.stats.levels import SYSTEM_DRAWS, Resampling, bootstrapped, permuted

RATINGS = ROOT / "configs/news/ratings.csv"
LEVELS = {"system": "system", "summary": "input", "global": "global"}
COEFFICIENTS = ["pearson", "spearman", "kendall"]

pytestmark = pytest.mark.filterwarnings("ignore::scipy.stats.ConstantInputWarning")


def oracle(x, z, level):
    return [nlpstats.correlate(x, z, LEVELS[level], name) for name in COEFFICIENTS]


def matrices(count, seed=0):
    """Cells tie, but systems' means do not; one is missing, and one example is constant."""
    rng = np.random.default_rng(seed)
    found = rng.integers(0, 4, (1, 7, 6)) + rng.integers(0, 3, (count, 7, 6)).astype(float)
    found[:, :, 0] += rng.random((count, 7))
    found[:, :, 1] *= np.pi
    found[-1, :, 2] = 3
    found[:, 1, 3] = np.nan
    return found


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("scale", [1, 1e-200, 1e90])
def test_correlations_equal_nlpstats(level, scale):
    x, z = matrices(2)
    found = correlate(x * scale, z * scale, level=level, resamples=0).correlations
    assert [it.value for it in found] == pytest.approx(oracle(x, z, level), abs=1e-12)
    assert found[0][-2:] == {"system": (7, 0), "summary": (5, 1), "global": (41, 0)}[level]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("units", ["both", "systems", "examples"])
def test_each_resample_equals_nlpstats_on_the_same_draw(level, units):
    x, z = matrices(2)
    if level == "system":  # rounding decides whether two means tie
        x, z = np.random.default_rng(1).random((2, 7, 6)) + 0 * x
    ours = bootstrapped(level, x, z, COEFFICIENTS, Resampling(units, Bootstrap(4, seed=5)))
    systems = draw_counts(7, 5, SYSTEM_DRAWS, 4) if units != "examples" else [1] * 4
    examples = draw_counts(6, 5, 0, 4) if units != "systems" else [1] * 4
    for row, down, across in zip(ours, systems, examples, strict=True):
        drawn = (it.repeat(down, axis=0).repeat(across, axis=1) for it in (x, z))
        assert row == pytest.approx(oracle(*drawn, level), abs=1e-9)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("units", ["both", "systems", "examples"])
def test_each_trial_equals_nlpstats_on_the_same_swap(level, units):
    x, y, z = matrices(3)
    ours = permuted(level, x, y, z, COEFFICIENTS, Resampling(units, Bootstrap(2, seed=5)))
    if (level, units) == ("system", "systems"):
        x, y, z = (np.nanmean(it, axis=1, keepdims=True) for it in (x, y, z))
    x, y = ((it - np.nanmean(it)) / np.nanstd(it) for it in (x, y))
    systems = draw_swaps(7, 5, SYSTEM_DRAWS, 2) * (units != "examples")
    examples = draw_swaps(x.shape[1], 5, 0, 2) * (units != "systems")
    for row, down, across in zip(ours, systems, examples, strict=True):
        swap = down[:, None] ^ across
        sides = [oracle(np.where(swap, a, b), z, level) for a, b in ((y, x), (x, y))]
        assert row == pytest.approx(np.subtract(*sides), abs=1e-9)


@pytest.mark.parametrize("level", LEVELS)
def test_williams_equals_nlpstats_whatever_the_direction(level):
    x, y, z = matrices(3, seed=1)
    theirs = nlpstats.williams_test(x, y, z, LEVELS[level], "pearson").pvalue
    test = "williams-unsigned" if level == "summary" else "williams"
    for sign in (1, -1):
        with pytest.warns(match="often too small") if level == "global" else nullcontext():
            (found,) = correlate(x, sign * y, z, level=level, test=test, resamples=0).tests
        assert found.p == pytest.approx(theirs, abs=1e-12)


def test_williams_is_by_default_only_where_it_holds():
    x, y, z = matrices(3)
    assert [it.level for it in correlate(x, y, z, test="williams").tests] == ["system"]
    assert [it.level for it in correlate(x[0], y[0], z[0], test="williams").tests] == ["global"]


@pytest.mark.parametrize("level", LEVELS)
def test_the_permutation_test_does_not_depend_on_scale(level):
    x, y, z = matrices(3)
    usual, tiny = (
        correlate(x * it, y, z, level=level, test="permutation").tests[0].p for it in (1, 2.0**-700)
    )
    assert usual == tiny < 1


@pytest.mark.parametrize("count", [2, 16, 17, 256, 257, 4097])
def test_kendall_equals_scipy_at_each_depth_of_its_tree(count):
    x, z = np.random.default_rng(count).random((2, count))
    found = correlate(x, z, coefficient="kendall", resamples=0).of()
    assert found.value == pytest.approx(stats.kendalltau(x, z)[0], abs=1e-12)


def test_williams_keeps_the_sign_between_the_measures():
    x, y, noise = np.random.default_rng(0).normal(size=(3, 40))
    y -= 0.8 * x
    z = 1.3 * x + y + noise
    theirs = nlpstats.williams_test(x[None], y[None], z[None], "global", "pearson").pvalue
    unsigned, signed = (
        correlate(x, y, z, test=it).tests[0].p for it in ("williams-unsigned", "williams")
    )
    assert unsigned == pytest.approx(theirs)
    assert signed > unsigned


def test_corpora_equal_nlpstats(shared):
    folder, table = shared / "realsumm", shared / "summeval/summeval.jsonl"
    realsumm = rougekit.read(sorted(folder.glob("summaries/*")), folder / "references.txt")
    summeval = rougekit.read("sys_summs.*.sys_summ", "ref_summs", input=table)
    lite = rougekit.pyramid_score(units=folder / "SCUs.txt", labels=folder / "labels")
    for corpus, gold in (
        (summeval, rougekit.read_scores(table).select(["consistency"])),
        (realsumm, lite),
    ):
        scores = rougekit.score(corpus, metrics="rouge1,rouge2", stem=True).select(["*.recall"])
        result = correlate(
            scores, gold, test="williams-unsigned", coefficient=COEFFICIENTS, resamples=0
        )
        (signed,) = correlate(scores, gold, test="williams", resamples=0).tests
        assert signed.p == result.tests[0].p
        x, y = scores.values.transpose(2, 0, 1)
        z = np.array([gold[system, gold.columns[0]] for system in scores.systems])
        for level, theirs in LEVELS.items():
            ours = [result.of("rouge1.recall", level, name).value for name in COEFFICIENTS]
            assert ours == pytest.approx(oracle(x, z, level), abs=1e-12)
            test = next(it for it in result.tests if it.level == level)
            assert test.p == pytest.approx(
                nlpstats.williams_test(x, y, z, theirs, "pearson").pvalue
            )
    assert result.of("rouge1.recall", "summary", "pearson").value == pytest.approx(0.53, abs=0.01)
    assert result.of("rouge1.recall", "system", "pearson").value == pytest.approx(0.91, abs=0.01)


def test_results_do_not_depend_on_threads():
    x, y, z = np.random.default_rng(0).random((3, 10, 200))
    first, second = (
        correlate(x, y, z, test="permutation", resamples=600, jobs=it) for it in (1, 2)
    )
    assert (first.correlations, first.tests) == (second.correlations, second.tests)


def test_rows_are_matched_by_name_and_the_rest_is_reported(cli, write):
    header, *rows = RATINGS.read_text().splitlines()
    kept = [row for row in reversed(rows) if not row.startswith("lead") and ",10," not in row]
    write("copy.csv", "\n".join([header.replace("content,fluency", "copy,other"), *kept]))
    outcome = cli("correlate", "copy.csv", RATINGS, "--gold=Content", "--format=json")
    found = [it for it in outcome.json()["correlations"] if it["column"] == "copy"]
    assert [it["value"] for it in found] == pytest.approx([1] * 9)
    assert {it["column"] for it in outcome.json()["correlations"]} == {"copy", "other"}
    assert outcome.json()["matching"] == (
        "Examples are matched by example. Left out: 1 with no score. Systems on one side only,"
        " left out: lead."
    )
    again = cli(
        "correlate",
        "copy.csv",
        RATINGS,
        "--signature",
        outcome.json()["signature"],
        "--format=json",
    )
    assert again.json() == outcome.json()


def test_names_match_as_a_spreadsheet_respells_them(write):
    rows = [row.split(",") for row in RATINGS.read_text().splitlines()[1:]]
    text = "".join(f"{row[0].upper()},{row[1]}.0,{row[2]}\n" for row in rows)
    found = correlate(RATINGS, write("gold.csv", f"system,id,copy\n{text}"), resamples=0)
    assert found.of("content", "global", "kendall")[4::3] == (1, 50)


def test_gold_for_whole_systems(write):
    scores = rougekit.read_scores(RATINGS, "content")
    means = [f"{name},{-scores.mean('content', name)}" for name in scores.systems]
    gold = write("gold.csv", "\n".join(["system,score", *means]))
    assert correlate(scores, gold, coefficient="pearson").of().value == pytest.approx(-1)
    with pytest.raises(RougekitError, match="none by example"):
        correlate(scores, gold, level="summary")


def test_a_constant_measure_has_no_correlation():
    with pytest.warns(RougekitWarning, match="constant"):
        result = correlate(
            {"flat": [0.1] * 5, "up": [1, 2, 3, 5, 4]}, [1, 2, 3, 4, 5], baseline="up"
        )
    assert np.isnan([*result.of("flat")[4:7], result.tests[0].p]).all()
    assert result.tests[0].verdict == "undecided"


@pytest.mark.parametrize("seed", range(30))
def test_sparse_input_gives_results_or_our_error(seed):
    rng = np.random.default_rng(seed)
    values = rng.choice([0, 1, 2, np.nan], (3, *rng.integers(1, 5, 2)))
    with warnings.catch_warnings(action="error"):
        warnings.simplefilter("ignore", RougekitWarning)
        result = correlate(*values, test=["williams", "permutation"][seed % 2], resamples=20)
    assert not any(abs(it.value) > 1 or it.low > it.high for it in result.correlations)
    assert rougekit.tabulate(result, "latex").endswith("\\end{tabular}\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((RATINGS,), "say which column is the gold"),
        ((RATINGS, "--gold=contnet"), "Did you mean 'content'"),
        ((RATINGS, "--gold=content", "--test=williams"), "needs two measures"),
        ((RATINGS, "--test=williams", "--level=system,summary"), "--test permutation"),
        ((RATINGS, "--test=williams", "--coefficient=kendall"), "--test permutation"),
        ((RATINGS, "--test=williams", "--coefficient=spearman"), "--test permutation"),
        ((RATINGS, "--gold=content", "--level=document"), "system, summary, global"),
        (("sheet.csv", "--gold=grade", "--level=system"), "take --level global"),
        (("sheet.csv", "--gold=label"), "line 2, column 'label'"),
        ((RATINGS, "sheet.csv", "--gold=grade"), "which sheet.csv lacks"),
    ],
)
def test_refusals(cli, write, arguments, message):
    write("sheet.csv", "id,f,grade,label\na,1,1,right\nb,2,3,wrong\nc,3,2,right\n")
    cli("correlate", *arguments).refuses(message)
