"""What holds for every measure: those in the registry, and another package's."""

import json
import re
import sys
import zlib

import numpy as np
import pytest
import yaml
from conftest import ROOT

import rougekit
from rougekit.measures import registry

pytestmark = pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")

SMALL_BERT = "google/bert_uncased_L-2_H-128_A-2"
# What a measure cannot do without. Any other needs no line here.
OWN_OPTIONS = {
    "rougeWE1": "(vectors=words.vec)",
    "rougeWE2": "(vectors=words.vec)",
    "pyramid.annotate": "(vectors=words.vec)",
    "bertscore": f"(model={SMALL_BERT})",
    "moverscore": f"(model={SMALL_BERT})",
    "blanc": f"(model={SMALL_BERT})",
    "supert": f"(model={SMALL_BERT})",
    "shannon": "(model=distilbert/distilgpt2)",
    "qaeval": "(model=deepset/tinyroberta-squad2)",
    "qags": "(model=deepset/tinyroberta-squad2)",
}
STRANGER = '''
import rougekit

@rougekit.measure(needs="reference", better="lower")
def missed(summary, reference, least=4):
    """The share of a reference's long words that a summary lacks."""
    words = {word for word in reference.lower().split() if len(word) >= least}
    return len(words - set(summary.lower().split())) / len(words)
'''
NAMES = [name for place in registry.FAMILIES.values() for name in registry._load(place).names]
MEASURES = [
    pytest.param(name, marks=[pytest.mark.models] * ("model=" in OWN_OPTIONS.get(name, "")))
    for name in [*NAMES, "missed"]
]


def lines(name):
    return (ROOT / "configs/demo" / name).read_text(encoding="utf-8").splitlines()


@pytest.fixture
def given(cli, write, tmp_path, monkeypatch):
    """From a measure's name to its entry in `metrics`, and its inputs as keywords."""
    references, others = lines("reference.txt"), lines("careful.txt")
    # Each summary of `good` says what a reference says, and none of `poor` does.
    texts = {"good": references, "poor": ["", *lines("hasty.txt")[2:], lines("hasty.txt")[0]]}
    texts |= {"first": references, "second": others, "source": lines("source.txt")}
    texts["units"] = [text.replace(". ", ".\t") for text in references]
    for system, label in (("good", "1"), ("poor", "0")):
        rows = ("\t".join(label * len(units.split("\t"))) for units in texts["units"])
        write(f"labels/{system}.label", "\n".join(rows) + "\n")
    for name, column in texts.items():
        write(f"{name}.txt", "\n".join(column) + "\n")
    words = sorted(set(re.findall(r"\w+", " ".join(map(" ".join, texts.values())).lower())))
    vectors = (np.random.default_rng(zlib.crc32(word.encode())).normal(size=40) for word in words)
    rows = (" ".join(map(str, [word, *row])) for word, row in zip(words, vectors, strict=True))
    write("words.vec", "\n".join(rows))
    write("site/stranger.py", STRANGER)
    write("site/stranger-1.dist-info/METADATA", "Name: stranger\nVersion: 1\n")
    write(
        "site/stranger-1.dist-info/entry_points.txt",
        "[rougekit.measures]\nmissed = stranger:missed\n",
    )
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.delitem(sys.modules, "stranger", raising=False)

    def call(name):
        inputs = {"hyp": ["good.txt", "poor.txt"], "ref": ["first.txt", "second.txt"]}
        inputs["source"] = ["source.txt"]
        if name == "pyramid.lite":
            inputs |= {"units": ["units.txt"], "labels": ["labels"]}
        if name == "pyramid.manual":
            made = cli(
                "pyramid", "auto", "--hyp", *inputs["hyp"], "--units=units.txt", "--save-pan=pan"
            )
            assert made.status == 0, made.err
            inputs["pan"] = ["pan"]
        if name in ("utility", "rankcorr"):  # these need extracts, and ratings of all sentences
            sentences = [re.split(r"(?<=\.) ", text) for text in texts["source"]]
            write("good.txt", "".join(f"{own[1]}\n" for own in sentences))
            write("poor.txt", "\n" + "".join(f"{own[3]}\n" for own in sentences[1:]))
            judges = ([[at % 2, 9, 5, 0, 2][: len(own)] for at in (0, 1)] for own in sentences)
            write("ratings.jsonl", "\n".join(json.dumps({"ratings": own}) for own in judges))
            inputs["sentence_ratings"] = ["ratings.jsonl"]
        return name + OWN_OPTIONS.get(name, ""), inputs

    return call


def same(scores, wanted):
    chosen = scores.select(wanted.columns)
    assert (list(chosen.systems), list(chosen.columns)) == (
        list(wanted.systems),
        list(wanted.columns),
    )
    # A model rounds by the texts that share its batch.
    np.testing.assert_allclose(
        chosen.values, wanted.values, atol=1e-5 if "model=" in wanted.signature else 1e-12
    )
    np.testing.assert_allclose(
        chosen.means, wanted.means, atol=1e-5 if "model=" in wanted.signature else 1e-12
    )


@pytest.mark.parametrize("name", MEASURES)
def test_the_same_values_through_every_door_alone_and_mixed(given, cli, write, name):
    metric, inputs = given(name)
    alone = rougekit.score(metrics=[metric], **inputs)
    assert np.isfinite(alone.values[0]).any(axis=0).all()
    flags = [
        f"--{key.replace('_', '-')}={value}" for key, values in inputs.items() for value in values
    ]
    for metrics in ([metric], ["rougeLsum", "js", metric, "pyramid.auto"]):
        same(rougekit.score(metrics=metrics, **inputs), alone)
        same(rougekit.Scorer(metrics).score(**inputs), alone)

        saved = cli(
            "score", *flags, "--metrics", ",".join(metrics), "--per-example", "-o", "s.json"
        )
        assert saved.status == 0, saved.err
        read = rougekit.read_scores("s.json").select(alone.columns)
        kept = [list(alone.examples).index(example) for example in read.examples]
        np.testing.assert_allclose(read.values, alone.values[:, kept], atol=1e-5)
        assert read.counts.tolist() == alone.counts.tolist()

        texts = {key: inputs[key] for key in ("hyp", "ref", "source")}
        own = {key.replace("pan", "annotations"): inputs[key] for key in inputs.keys() - texts}
        plan = {"version": 1, "inputs": texts, "measures": {"score": {"metrics": metrics, **own}}}
        same(rougekit.run(write("run.yaml", yaml.safe_dump(plan))).scores, alone)


@pytest.mark.parametrize("name", MEASURES)
def test_threads_and_the_order_of_references_make_no_difference(given, monkeypatch, name):
    metric, inputs = given(name)
    wanted = rougekit.score(metrics=[metric], jobs=1, **inputs)
    same(rougekit.score(metrics=[metric], **inputs | {"ref": inputs["ref"][::-1]}), wanted)
    for module in ("blocks", "plain"):
        monkeypatch.setattr(f"rougekit.text.{module}.BLOCK_BYTES", 1)
    monkeypatch.setattr("rougekit.parallel.TASKS_PER_THREAD", 1)
    same(rougekit.score(metrics=[metric], jobs=3, **inputs), wanted)


@pytest.mark.parametrize("name", MEASURES)
def test_its_direction_and_an_empty_summary(given, cli, name):
    metric, inputs = given(name)
    scores = rougekit.score(metrics=[metric], **inputs)
    assert not np.isinf(scores.values).any()
    for column in scores.columns:
        sign = {"higher": 1, "lower": -1, "neither": 0}[scores.better(column)]
        assert scores.better(column) == registry.better_by_name(column)
        if registry.family_of(name)(metrics=(name,)).measures[0].needs and name != "divergence":
            lead = scores.mean(column, "good") - scores.mean(column, "poor")
            assert sign * lead > 0 or not sign, column
            # An empty summary has no score, or none better than a good one's.
            assert not sign * (scores["poor", column][0] - scores["good", column][0]) > 0, column


@pytest.mark.parametrize("name", MEASURES)
def test_empty_references_and_sources_give_scores_or_one_message(given, cli, write, name):
    metric, inputs = given(name)
    for file in ("first.txt", "second.txt", "source.txt"):
        write(file, "\n" + "Boats sail.\n" * 5)
    flags = [
        f"--{key.replace('_', '-')}={value}" for key, values in inputs.items() for value in values
    ]
    outcome = cli("score", *flags, "--metrics", metric, "--format=json")
    if outcome.status:
        outcome.refuses("example 1")
    else:
        json.loads(outcome.out, parse_constant=pytest.fail)


@pytest.mark.parametrize("name", MEASURES)
def test_its_signature_reruns_it(given, cli, name):
    metric, inputs = given(name)
    first = rougekit.score(metrics=[metric, "rouge1(stem=yes)"], word_limit=15, seed=3, **inputs)
    again = rougekit.score(signature=first.signature, **inputs)
    same(again, first)
    assert again.signature == first.signature
    assert again.interval(first.columns[0], "good") == pytest.approx(
        first.interval(first.columns[0], "good")
    )
    assert first.columns[0].split("(")[0] in cli("measures", name).out


@pytest.mark.parametrize("name", MEASURES)
def test_compare_explain_and_report_take_it(given, tmp_path, name):
    metric, inputs = given(name)
    scores = rougekit.score(metrics=[metric], **inputs)
    column = scores.columns[0]
    difference = rougekit.compare(metrics=[metric], columns=[column], resamples=100, **inputs)
    found = difference.between("good", "poor", column)
    if not np.isnan(scores["poor", column]).any():
        assert found.difference == pytest.approx(
            scores.mean(column, "good") - scores.mean(column, "poor"), abs=1e-5
        )
    explained = rougekit.explain(metrics=[metric], example=2, **inputs).systems["poor"].scores
    assert explained[column] == pytest.approx(scores["poor", column][1], abs=1e-5)
    rougekit.report(metrics=[metric], output="report.html", **inputs)
    assert json.dumps(column) in (tmp_path / "report.html").read_text(encoding="utf-8")
