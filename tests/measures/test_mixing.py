"""Options for all measures and for one, the rule for references, signatures, and `Scorer`."""

import inspect
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from conftest import ROOT

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.packed import END
from rougekit.text.analyzer import Analyzer

TEXTS = {
    "hypotheses": ["The boats sailed late. Fog lay on it.", "Snow fell"],
    "references": [["A boat sails.", "Boats sailed in fog."], ["It snows.", "Snow was falling."]],
    "sources": ["Boats sailed late in the thick fog.", "Snow fell on the town."],
}


def score(metrics, **options):
    return rougekit.score(**TEXTS, metrics=metrics, **options)


def test_an_option_in_parentheses_is_for_that_measure_alone():
    mixed = score("rouge1,js(stem=yes),js")
    assert mixed.columns[-2:] == ["js(stem=yes)", "js"]
    np.testing.assert_array_equal(mixed["js(stem=yes)"], score("js", stem=True)["js"])
    np.testing.assert_array_equal(mixed["js"], score("js")["js"])
    np.testing.assert_array_equal(mixed["rouge1.f"], score("rouge1")["rouge1.f"])
    assert mixed.better("js(stem=yes)") == "lower"


def test_a_preset_goes_to_the_measures_that_know_it():
    mixed = score("rouge1,js", preset="rouge155")
    np.testing.assert_array_equal(mixed["js"], score("js")["js"])
    assert "preset:rouge155" in mixed.signature


def test_each_text_is_tokenized_once_for_each_setting(monkeypatch):
    seen, analyze = Counter(), Analyzer.analyze_packed

    def counting(analyzer, packed, *rest):
        seen.update((analyzer.analysis.stemmer, text) for text in packed.split(END)[:-1])
        return analyze(analyzer, packed, *rest)

    monkeypatch.setattr(Analyzer, "analyze_packed", counting)
    score("rouge1,js,rougeLsum,novel(against=ref),rouge2(stem=yes),kl(stem=yes)")
    assert (len(seen), set(seen.values())) == (2 * 8, {1})


@pytest.mark.parametrize("name", ["rouge2.f", "js"])
def test_a_rule_for_references_means_the_same_for_every_measure(name):
    def against(references, **options):
        given = {"hypotheses": TEXTS["hypotheses"], "references": references}
        return rougekit.score(**given, metrics=name.partition(".")[0], **options)

    each = np.array([against(column)[name] for column in zip(*TEXTS["references"], strict=True)])
    best = each.min(axis=0) if name == "js" else each.max(axis=0)
    for rule, wanted in (
        ("mean", each.mean(axis=0)),
        ("best", best),
        ("jackknife", each.mean(axis=0)),
    ):
        np.testing.assert_allclose(against(TEXTS["references"], multi_ref=rule)[name], wanted)


@pytest.mark.parametrize(
    ("metrics", "options", "message"),
    [
        ("rouge1,pyramid.auto", {"multi_ref": "best"}, r"pyramid.auto\(multi-ref=pool\)"),
        ("rouge1,autosummeng", {"multi_ref": "pool"}, "autosummeng cannot follow"),
        ("js(stemm=yes)", {}, "Did you mean 'stem"),
        ("js(stem=yes", {}, "do not close"),
        ("js(seed=1)", {}, "no option 'seed' of its own"),
        ("js(smoothing=-1)", {}, "smoothing must be from"),
        ("jss", {}, "Did you mean 'js'"),
        ("js", {"smothing": 1}, "Did you mean 'smoothing'"),
        (None, {"signature": "rougekit:0.2.0|stemm:yes"}, "Did you mean 'stem"),
        ([len], {}, "@rougekit.measure"),
    ],
)
def test_what_cannot_be_done_is_said(metrics, options, message):
    with pytest.raises(RougekitError, match=message):
        score(metrics, **options)


def test_missing_inputs_are_reported_before_any_work(monkeypatch):
    monkeypatch.setattr(Analyzer, "analyze_packed", lambda *_: pytest.fail("it has begun"))
    with pytest.raises(RougekitError, match="blanc needs sources"):
        rougekit.score(hypotheses=["a"], references=["a"], metrics="rouge1,blanc")


def test_a_table_gives_only_the_columns_that_the_measures_need(cli, write):
    write("t.csv", "a,b,source\nboats sail,fog,boats sail late\nsnow,snow fell,snow fell today\n")
    assert (
        cli("compare", "--input=t.csv", "--hyp", "a", "b", "--metrics=js,autosummeng").status == 0
    )
    outcome = cli(
        "compare", "--input=t.csv", "--hyp", "a", "b", "--metrics=blanc", "--model=./none"
    )
    outcome.refuses("model")
    assert "--ref" not in outcome.err


def test_a_signature_has_only_what_differs():
    assert score(None, stem=False, alpha=0.5, multi_ref="pool").signature.split("|")[1:-1] == [
        "references:2"
    ]
    assert len(score("rouge2", stem=True).signature) < 140


def test_given_sentences_do_not_sign_the_splitter(monkeypatch):
    monkeypatch.chdir(demo := ROOT / "configs/demo")
    assert (
        "sentencex"
        in rougekit.pyramid_auto(hyp=demo / "hasty.txt", ref=demo / "reference.txt").signature
    )
    assert "sentencex" not in rougekit.pyramid_auto(config=demo / "rouge.xml").signature


def test_the_common_options_are_typed_keywords():
    for function in (rougekit.score, rougekit.divergence, rougekit.pyramid_auto):
        assert set(rougekit.Family.declared()) < set(inspect.signature(function).parameters)


def test_a_scorer_takes_any_mix_and_is_pickled():
    metrics = ["rouge1", "js(stem=yes)", "pyramid.auto"]
    scorer = rougekit.Scorer(metrics)
    pair = {
        "hypothesis": TEXTS["hypotheses"][0],
        "reference": TEXTS["references"][0],
        "source": TEXTS["sources"][0],
    }
    wanted = dict(zip(scorer.columns, score(metrics).values[0, 0], strict=True))
    assert (
        scorer.score_pair(**pair) == wanted == pickle.loads(pickle.dumps(scorer)).score_pair(**pair)
    )


def test_an_experiment_names_measures_and_compares_corpus_scores_across_variants(write):
    news = ROOT / "configs/news"
    plan = write(
        "x.yaml",
        f"version: 1\ninputs: {{hyp: {news}/summaries/lead.txt, ref: {news}/reference.txt}}\n"
        "measures: [js, rouge1: {average: corpus}]\ngrid: {stem: [yes, no]}\n"
        "compare: {across: variants, columns: rouge1.f}\n",
    )
    found = rougekit.run(plan)
    means = [found.scores.mean(f"{variant}/rouge1.f") for variant in ("stem", "no-stem")]
    difference = found.comparisons[0].between("stem", "no-stem", "rouge1.f").difference
    assert "stem/js" in found.scores
    assert difference == pytest.approx(means[0] - means[1])


def test_help_has_headings_and_leaves_own_options_to_measures(cli):
    page = cli("score", "--help").out
    assert page.index("Texts:") < page.index("Measures:") < page.index("Reading files:")
    assert "--smoothing" not in page
    assert "--smoothing" in cli("measures", "js").out


def test_a_run_imports_only_the_families_that_it_names():
    code = (
        "import sys, rougekit; rougekit.score(hypotheses=['a'], references=['a'], metrics='js');"
        "print([name for name in sys.modules if '.rouge' in name or '.pyramid' in name])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout == b"[]\n"


def test_lists_of_tokens_are_not_tokenized_again():
    given = {"hypotheses": [["a-b", "c"]], "references": [["a-b", "d"]], "lists": "tokens"}
    assert rougekit.score(**given, metrics="rouge1").mean("rouge1.f") == 0.5


@pytest.mark.parametrize(
    "metrics", ["pyramid.auto", "pyramid.annotate", "bertscore", "blanc", "supert", "shannon"]
)
def test_english_defaults_stop_on_another_language(metrics):
    text = [
        "Die Fähre kommt heute nicht, weil der Nebel über dem Hafen liegt und sie sich verirrt."
    ] * 9
    with pytest.raises(RougekitError, match="--lang"):
        rougekit.score(hypotheses=text, references=text, sources=text, metrics=metrics)


def test_shannon_has_no_default_model_outside_english():
    with pytest.raises(RougekitError, match=r"only for English.*trained on German"):
        rougekit.score(hypotheses=["Nebel"], sources=["Nebel"], metrics="shannon", lang="de")


def test_an_option_of_no_measure_here_is_pointed_out():
    with pytest.warns(RougekitWarning, match="--smoothing has no effect"):
        score("rouge1", smoothing=0.1)
