import csv
import io
import warnings

import numpy as np
import pytest
from conftest import ROOT
from scipy import stats

import rougekit
from rougekit import RougekitError, RougekitWarning, Scores, compare
from rougekit.stats import paired_tests
from rougekit.stats.significance import holm

NEWS = ROOT / "configs/news"
TEXTS = (*sorted(NEWS.glob("summaries/*")), "--ref", NEWS / "reference.txt")


def scores_of(values, columns=None):
    systems, examples, width = values.shape
    names = columns or [f"c{at}" for at in range(width)]
    return Scores(list("abcdef"[:systems]), list(map(str, range(examples))), names, values, "")


def pair(count, shift=0.05):
    rng = np.random.default_rng(count)
    first = rng.random(count)
    return first + shift + rng.normal(0, 0.2, count), first


@pytest.mark.parametrize(("count", "tolerance"), [(9, 1e-12), (60, 0.02)])
def test_randomization_equals_scipy(count, tolerance):
    a, b = np.round(pair(count), 1)  # rounding makes ties among the swaps
    theirs = stats.permutation_test((a - b,), np.mean, permutation_type="samples", rng=0)
    ours = compare({"a": a, "b": b}).between("a", "b")
    assert ours.p == pytest.approx(theirs.pvalue, abs=tolerance)
    assert (ours.wins, ours.ties, ours.losses) == ((a > b).sum(), (a == b).sum(), (a < b).sum())


def test_bootstrap_and_wilcoxon_equal_scipy():
    a, b = pair(80)
    ours = compare({"a": a, "b": b}, test="bootstrap").between("a", "b")
    theirs = stats.bootstrap((a - b,), np.mean, method="percentile", rng=0).confidence_interval
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.003)
    assert ours.difference == pytest.approx((a - b).mean())
    assert ours.p == pytest.approx(stats.ttest_rel(a, b).pvalue, abs=0.015)
    ranked = compare({"a": a, "b": b}, test="wilcoxon").between("a", "b")
    assert ranked.p == stats.wilcoxon(a, b).pvalue


def test_wilcoxon_verdict_follows_the_ranks_not_the_mean():
    gaps = np.append(np.linspace(0.01, 0.02, 40), -5)
    found = compare({"a": gaps, "b": 0 * gaps}, test="wilcoxon").between("a", "b")
    assert found.difference < 0
    assert found.verdict == "better"


@pytest.mark.parametrize("test", ["randomization", "bootstrap", "wilcoxon"])
def test_a_true_null_is_rejected_once_in_twenty(test):
    rng = np.random.default_rng(1)
    values = rng.beta(2, 5, (1, 60, 2000)) + rng.beta(2, 5, (2, 60, 2000))
    found = compare(scores_of(values), test=test, resamples=999).differences
    assert 0.04 <= np.mean([it.verdict != "undecided" for it in found]) <= 0.06


def test_holm():
    adjusted = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005, 0.9]))
    np.testing.assert_allclose(adjusted, [0.04, 0.09, np.nan, 0.09, 0.025, 0.9])


def test_results_depend_on_the_seed_alone(monkeypatch):
    scores = scores_of(np.random.default_rng(0).random((3, 1100, 2)))
    first = compare(scores, resamples=200, jobs=1).differences
    assert first != compare(scores, resamples=200, seed=1).differences
    monkeypatch.setattr(paired_tests, "NUMBERS_AT_ONCE", 1)
    assert first == compare(scores, resamples=200, jobs=2).differences


def test_each_pair_uses_the_examples_that_both_have():
    values = np.random.default_rng(2).random((3, 12, 1))
    whole = compare(scores_of(values[:2, 3:].copy())).between("a", "b")
    values[0, :3] = np.nan
    result = compare(scores_of(values))
    assert "Examples by system: a 9, b 12, c 12. Each pair" in str(result)
    found = result.between("a", "b")
    assert (found.difference, found.p) == pytest.approx((whole.difference, whole.p))
    assert sum(result.between("b", "c")[-4:-1]) == 12


def test_lower_is_better_turns_wins_and_ranks(write):
    rows = [
        f"{name},{at},{at + extra},{at + extra}"
        for at in range(9)
        for name, extra in (("a", 0), ("b", 1))
    ]
    saved = write("s.csv", "\n".join(["system,example,js,errors", *rows]))
    result = compare(saved)
    assert result.between("a", "b", "js")[-4:] == (9, 0, 0, "better")
    assert result.between("b", "a", "js")[-4:] == (0, 0, 9, "worse")
    assert result.ranking("js")[0] == ("a", 4, 1, 1, 1)
    assert result.ranking("errors")[0].system == "b"
    assert compare(saved, lower_is_better="errors").ranking("errors")[0].system == "a"


def test_examples_are_matched_by_id(write):
    a = write("a.csv", "id,f\n" + "".join(f"x{at},{at}\n" for at in range(8)))
    b = write("b.csv", "id,f\n" + "".join(f"x{at},{at}\n" for at in reversed(range(8))))
    assert compare(a, b).between("a", "b")[5:] == (0, 0, 0, 1, 1, 0, 8, 0, "undecided")


def test_texts_saved_scores_and_the_signature_agree(cli):
    first = cli("compare", *TEXTS, "--stem", "--baseline=lead", "--seed=3", "--format=json").json()
    assert len(first["differences"]) == 4 * 4
    again = cli("compare", *TEXTS, "--signature", first["signature"], "--format=json")
    assert (again.json(), again.err) == (first, "")
    hyps = [f"--hyp={path}" for path in TEXTS[:-2]]
    cli("score", *hyps, *TEXTS[-2:], "--stem", "--per-example", "-o", "s.json")
    assert cli("compare", "s.json", "--baseline=lead", "--seed=3", "--format=json").json() == first
    rows = csv.DictReader(
        io.StringIO(cli("compare", "s.json", "--baseline=lead", "--format=csv").out)
    )
    assert [float(row["p"]) for row in rows] == [it["p"] for it in first["differences"]]


def test_ranking_tables_mark_significance():
    base = np.linspace(0, 0.1, 20)
    result = {"top_1": base + 0.5, "close": base[::-1] + 0.499, "a&b": base}
    latex = rougekit.tabulate(compare(result, rank=True, percent=True), "latex", 1)
    assert r"1 & 1--2 & top\_1 & \textbf{55.0} \\" in latex
    assert r"2 & 1--2 & close & 54.9\rlap{$^\dagger$} \\" in latex
    assert r"3 & 3 & a\&b & 5.0 \\" in latex
    markdown = rougekit.tabulate(compare(result, rank=True, baseline="close"), "markdown", 2)
    assert "| 1 | top\\_1 | **0.55** |\n| 2 | close | 0.55 |\n| 3 | a\\&b | 0.05§ |" in markdown


def test_many_pairs_get_enough_trials():
    rng = np.random.default_rng(0)
    systems = {str(at): rng.random(30) + at for at in range(34)}
    assert {it.verdict for it in compare(systems).differences} != {"undecided"}
    with pytest.warns(RougekitWarning, match="none of 561 pairs can be significant"):
        compare(systems, resamples=1000)
    with pytest.warns(RougekitWarning, match="too few"):
        compare({"a": [1, 2, 3], "b": [0, 0, 0]})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (TEXTS[:1] + TEXTS[-2:], "two or more"),
        ((*TEXTS, "--baseline=leed"), "Did you mean 'lead'"),
        ((*TEXTS, "--resamples=0"), "needs resamples"),
        ((NEWS / "ratings.csv", "--stem"), "no option 'stem' for saved scores"),
        ((), "no scores"),
    ],
)
def test_refusals(cli, arguments, message):
    cli("compare", *arguments).refuses(message)


@pytest.mark.parametrize("given", [{"a": [1], "b": [1, 2]}, {"a": ["x"]}, {"a": [np.inf]}, {}])
def test_bad_arrays(given):
    with pytest.raises(RougekitError):
        compare(given)


@pytest.mark.parametrize("count", [2, 5, 9, 13, 14])
def test_wilcoxon_on_few_tied_grades_equals_scipy(count):
    first, second = np.random.default_rng(count).integers(0, 4, (2, count))
    first[0] = 5
    with warnings.catch_warnings(action="ignore"):
        (found,) = compare({"a": first, "b": second}, test="wilcoxon").differences
    assert found.p == pytest.approx(stats.wilcoxon(first - second).pvalue, abs=1e-12)


def test_scores_that_differ_only_by_rounding_tie():
    found = compare({"a": [0.1 + 0.2] * 20, "b": [0.3] * 20}, test="wilcoxon").differences[0]
    assert (found.wins, found.ties, found.p, found.verdict) == (0, 20, 1, "undecided")
