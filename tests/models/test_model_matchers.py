"""`pyramid auto` and the model runtime, with real small models."""

import numpy as np
import pytest

import rougekit
from rougekit import RougekitError
from rougekit.models import model as runtime
from rougekit.models.embeddings import ENGLISH_EMBEDDER, SentenceEmbedder
from rougekit.models.nli import NliModel

pytestmark = pytest.mark.models

SMALL_NLI = "cross-encoder/nli-deberta-v3-xsmall"  # its first label is contradiction
SUMMARY = "Snow fell overnight. The ferry to Oslo is late."
FILLER = "The committee discussed its budget at length. " * 150


@pytest.fixture(autouse=True)
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUGEKIT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def computed(monkeypatch):
    """The number of inputs in each batch that reaches a network."""
    sizes, compute = [], runtime.Model._compute

    def counting(self, rows, forward):
        sizes.append(len(rows))
        return compute(self, rows, forward)

    monkeypatch.setattr(runtime.Model, "_compute", counting)
    return sizes


def verdicts(summary, units, **options):
    matching = rougekit.pyramid_match(hypotheses=[summary], units=[units], **options)
    return matching.verdicts("system", 0)


@pytest.mark.parametrize("presence", ["p3c", "p2c", "l3c", "l2c"])
def test_nli_sees_paraphrase_and_negation(presence):
    units = ["A boat is delayed.", "The ferry to Oslo is not late."]
    found = verdicts(SUMMARY, units, matcher="nli", model=SMALL_NLI, presence=presence)
    assert [verdict.present for verdict in found] == [True, False]


def test_a_paraphrase_is_shown_with_its_sentence():
    (verdict,) = verdicts(SUMMARY, ["A boat is delayed."], matcher="nli", model=SMALL_NLI)
    assert verdict.sentence == "The ferry to Oslo is late."


def test_hybrid_lies_between_words_and_model():
    units = ["The boat to Oslo is delayed."]
    (words,), (model,), (both,) = (
        verdicts(SUMMARY, units),
        verdicts(SUMMARY, units, matcher="nli", model=SMALL_NLI),
        verdicts(SUMMARY, units, matcher="hybrid", model=SMALL_NLI),
    )
    assert words.support < model.support
    assert both.support == pytest.approx((words.support + model.support) / 2)
    assert both.present


def test_the_model_counts_less_for_extracted_units():
    options = {"hypotheses": [SUMMARY], "matcher": "hybrid", "model": SMALL_NLI}
    extracted = rougekit.pyramid_match(references=["The boat to Oslo is delayed."], **options)
    saved = rougekit.pyramid_auto(units=extracted.units, model_share=0.25, **options)
    assert saved.values == extracted.scores().values


def test_embeddings_find_the_nearest_sentence():
    units = ["The boat to Oslo is delayed.", "Taxes rose."]
    stated, absent = verdicts(SUMMARY, units, matcher="embedding")
    assert (stated.present, stated.sentence) == (True, "The ferry to Oslo is late.")
    assert not absent.present


@pytest.mark.parametrize("matcher", ["embedding", "nli"])
def test_a_language_brings_a_multilingual_model(matcher):
    matching = rougekit.pyramid_match(
        hypotheses=["Die Fähre nach Oslo hat Verspätung."],
        units=[["Das Schiff nach Oslo kommt zu spät.", "Die Steuern steigen."]],
        matcher=matcher,
        lang="de",
    )
    assert "multilingual" in matching.signature
    assert [verdict.present for verdict in matching.verdicts("system", 0)] == [True, False]


@pytest.mark.parametrize(("matcher", "model"), [("hybrid", SMALL_NLI), ("embedding", None)])
def test_empty_summaries_score_zero(matcher, model):
    with pytest.warns(rougekit.RougekitWarning, match="no units"):
        scores = rougekit.pyramid_auto(
            hypotheses=["", "Rain."], units=[["It is."], []], matcher=matcher, model=model
        )
    assert scores.mean("pyramid.auto") == 0


def test_the_end_of_a_long_premise_is_read():
    model, fact = NliModel(SMALL_NLI), "The ferry to Oslo is late."
    windows, _ = model.windows([FILLER + fact], ["It snowed."])
    assert max(len(window.ids) for window in windows) == model.token_limit
    assert fact in model.tokenizer.decode(windows[-1].ids)
    with_fact, without = model.logits([FILLER + fact, FILLER], [fact] * 2) @ [1, -1, -1]
    assert with_fact > without


def test_the_end_of_a_long_text_is_embedded():
    ferry = "The ferry to Oslo is late. " * 100
    plain, longer, topic = SentenceEmbedder(ENGLISH_EMBEDDER).embed([FILLER, FILLER + ferry, ferry])
    assert longer @ topic > plain @ topic + 0.1


def test_a_unit_over_the_limit_is_refused():
    with pytest.raises(RougekitError, match="shorter units"):
        NliModel(SMALL_NLI).logits(["Rain."], [FILLER])


def test_logits_are_those_of_plain_transformers():
    import transformers

    premises, hypotheses = [SUMMARY, "Rain.", FILLER[:1500]], ["It snowed.", "It is dry.", "Talk."]
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL_NLI)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(SMALL_NLI)
    model = NliModel(SMALL_NLI, precision="float32")
    for premise, hypothesis in zip(premises, hypotheses, strict=True):
        plain = network(**tokenizer(premise, hypothesis, return_tensors="pt")).logits[0].tolist()
        assert model.logits([premise], [hypothesis])[0] == pytest.approx(
            [plain[1], plain[2], plain[0]], abs=1e-4
        )


def test_repeats_are_computed_once_and_precisions_apart(computed):
    pairs = [SUMMARY] * 3, ["It snowed.", "It snowed.", "It rained."]
    first = NliModel(SMALL_NLI, precision="float32").logits(*pairs)
    np.testing.assert_array_equal(NliModel(SMALL_NLI, precision="float32").logits(*pairs), first)
    assert computed == [2]
    reduced = NliModel(SMALL_NLI, precision="bfloat16").logits(*pairs)
    assert computed == [2, 2]
    np.testing.assert_allclose(reduced, first, atol=0.3)


def test_an_interrupted_run_resumes(computed, monkeypatch):
    monkeypatch.setattr(runtime.Model, "cpu_batch_tokens", 1)
    model = runtime.Model(ENGLISH_EMBEDDER, device="cpu")
    inputs, _ = model.windows(["one", "two", "three"])

    def forward(network, batch):
        if len(computed) == 3:
            raise KeyboardInterrupt
        return batch["input_ids"]

    with pytest.raises(KeyboardInterrupt):
        model.run("ids", inputs, forward)
    assert [ids.tolist() for ids in model.run("ids", inputs, forward)] == [it.ids for it in inputs]
    assert len(computed) == 4


def test_a_folder_is_known_by_its_content(tmp_path):
    hub, folder = NliModel(SMALL_NLI, precision="float32"), tmp_path / "my model"
    hub.tokenizer.save_pretrained(folder)
    hub.network.save_pretrained(folder)
    texts = {"hypotheses": [SUMMARY], "units": [["It snowed."]]}
    first = rougekit.pyramid_auto(**texts, matcher="nli", model=folder, precision="float32")
    by_name = rougekit.pyramid_auto(**texts, matcher="nli", model=SMALL_NLI, precision="float32")
    assert first.values == pytest.approx(by_name.values, abs=1e-5)
    assert rougekit.pyramid_auto(**texts, signature=first.signature).signature == first.signature
    with (folder / "config.json").open("a") as config:
        config.write("\n")
    with pytest.warns(rougekit.RougekitWarning, match="the signature has .*@"):
        rougekit.pyramid_auto(**texts, signature=first.signature)


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (("--model", ENGLISH_EMBEDDER), "not an NLI model"),
        (("--model", "."), "no config.json"),
        (("--model", "./no/such/folder"), "cannot find the model"),
        (("--model", SMALL_NLI, "--device", "cuda:99"), "cannot use the device"),
        (("--model", SMALL_NLI, "--device", "abacus"), "cannot use the device"),
    ],
)
def test_a_wrong_model_or_device_is_refused(cli, write, arguments, fragment):
    write("a.txt", SUMMARY)
    command = "pyramid", "auto", "--hyp", "a.txt", "--ref", "a.txt", "--matcher", "nli"
    cli(*command, *arguments).refuses(fragment)


def claims(summary, source, **options):
    found = rougekit.verdicts(
        hypotheses=[summary], sources=[source], metrics="faithfulness", **options
    )
    return found.verdicts("system", 0)


def test_a_model_sees_an_unfaithful_claim_that_has_the_sources_words():
    source = f"{FILLER} The police arrested the driver. Prices rose sharply in May. {FILLER}"
    summary = "Prices fell sharply in May. The driver was arrested by the police. Aliens landed."
    words, model, mixed = (
        claims(summary, source, **options)
        for options in ({}, *({"matcher": name, "model": SMALL_NLI} for name in ("nli", "hybrid")))
    )
    assert [claim.present for claim in words] == [True, True, False]
    assert [claim.present for claim in model] == [False, True, False]
    assert [claim.present for claim in mixed] == [False, True, False]
    for by_words, by_model, by_both in zip(words, model, mixed, strict=True):
        assert by_both.support == pytest.approx((by_words.support + by_model.support) / 2)


def test_a_claim_without_a_stop_is_not_too_long_for_the_model():
    assert len(claims("boats sail home " * 300, "Boats sail.", matcher="nli", model=SMALL_NLI)) > 1


@pytest.mark.parametrize("matcher", ["nli", "hybrid", "embedding"])
def test_precision_by_a_model_falls_with_an_invented_sentence(matcher):
    scores = rougekit.score(
        hypotheses=[SUMMARY, f"{SUMMARY} Aliens dug up six gardens.", ""],
        references=[SUMMARY] * 3,
        metrics="pyramid.precision,pyramid.f",
        matcher=matcher,
        model=None if matcher == "embedding" else SMALL_NLI,
    )
    assert scores.columns == ["pyramid.precision", "pyramid.f"]
    whole, padded, empty = scores["system", "pyramid.precision"]
    assert whole > 0.9 > 0.8 > padded > 0.4 > empty == 0
