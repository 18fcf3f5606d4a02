"""Scripts that a model cannot read, sentence models' pooling, and the packages' variants."""

import json
import re
import signal
import threading
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from test_model_measures import needs_transformers_4

import rougekit
from rougekit import RougekitError
from rougekit.measures.model_based.bertscore_layers import tuned_layer
from rougekit.measures.model_based.family import MULTILINGUAL_BERT
from rougekit.models.embeddings import ENGLISH_EMBEDDER, SentenceEmbedder, multilingual_embedder
from rougekit.models.model import Model
from rougekit.models.nli import NliModel
from rougekit.pyramid.built.settings import BuildSettings

pytestmark = pytest.mark.models

TINY_BERT = "google/bert_uncased_L-2_H-128_A-2"
SMALL_NLI = "cross-encoder/nli-deberta-v3-xsmall"
TWO_LABELS = "MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33"
AMHARIC = "መርከቡ ዘግይቶ ደረሰ", "የቡና ዋጋ ጨመረ"  # two unrelated sentences
THAI = "เรือมาช้า", "หุ้นตกหนัก"
TEXTS = ["Fog.", "The morning ferry was cancelled in thick fog."]


@pytest.fixture(autouse=True)
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUGEKIT_CACHE", str(tmp_path / "cache"))


def score(metric, summary, other, **options):
    texts = {"hypotheses": [summary], "references": [other], "sources": [other]}
    return rougekit.score(**texts, metrics=metric, **options)


def test_bertscore_refuses_a_script_that_its_model_lacks():
    with pytest.raises(RougekitError, match=r"cannot read .*100%.*xlm-roberta-base"):
        score("bertscore", *AMHARIC, lang="am", model=MULTILINGUAL_BERT)


def test_a_language_brings_a_model_that_reads_it():
    unrelated = score("bertscore", *AMHARIC, lang="am")
    related = score("bertscore", AMHARIC[0], "መርከቡ ዛሬ ደረሰ", lang="am")
    assert "xlm-roberta-base" in unrelated.signature
    assert unrelated.mean("bertscore.f") < related.mean("bertscore.f") < 0.99


@pytest.mark.parametrize(
    ("lang", "model"), [(None, "MiniLM"), ("nb", "MiniLM"), ("amh_Ethi", "LaBSE"), ("eu", "LaBSE")]
)
def test_the_sentence_model_is_one_that_was_trained_on_the_language(lang, model):
    assert model in multilingual_embedder(BuildSettings.create(lang=lang).analysis.language)


def test_moverscore_refuses_thai_under_its_english_model():
    with pytest.raises(RougekitError, match=r"cannot read.*LaBSE"):
        score("moverscore", *THAI)


@pytest.mark.parametrize("metric", ["bertscore", "moverscore", "rougeWE1", "blanc", "supert"])
@pytest.mark.parametrize("unreadable", [AMHARIC[0], f"{THAI[0] * 2} in 2020 .", "😀😀"])
def test_every_measure_refuses_an_unreadable_text_on_either_side(metric, unreadable):
    for texts in ((unreadable, TEXTS[1]), (TEXTS[1], unreadable)):
        with pytest.raises(RougekitError, match="unknown tokens"):
            score(metric, *texts, model=TINY_BERT)


def test_an_unreadable_text_is_scored_on_demand():
    scores = score("bertscore", *AMHARIC, model=TINY_BERT, allow_unknown=True)
    assert scores.mean("bertscore.f") == pytest.approx(1, abs=1e-4)
    assert score("bertscore", *AMHARIC, signature=scores.signature).signature == scores.signature


def test_a_few_unknown_words_are_no_match_for_each_other():
    texts = "thick fog came መርከቡ", "thick fog came የቡና"
    assert score("rougeWE1", *texts, model=TINY_BERT).mean("rougeWE1.f") == 0.75
    assert score("rougeWE1", *texts, model=TINY_BERT, allow_unknown=True).mean("rougeWE1.f") == 1


@pytest.mark.parametrize(
    ("matcher", "model"), [("embedding", None), ("nli", SMALL_NLI), ("hybrid", SMALL_NLI)]
)
def test_every_matcher_refuses_an_unreadable_text(matcher, model):
    cherokee = "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ"
    for summary, unit in ((cherokee, "Fog."), ("Fog.", cherokee)):
        with pytest.raises(RougekitError, match="unknown tokens"):
            rougekit.pyramid_auto(
                hypotheses=[summary], units=[[unit]], matcher=matcher, model=model
            )


def test_built_pyramids_refuse_an_unreadable_text():
    with pytest.raises(RougekitError, match="unknown tokens"):
        rougekit.pyramid_build(AMHARIC, model=TINY_BERT, lang="am")
    with pytest.raises(RougekitError, match="unknown tokens"):
        rougekit.pyramid_annotate(
            hypotheses=AMHARIC[:1], references=[TEXTS], model=TINY_BERT, lang="en"
        )


@pytest.mark.parametrize(
    ("matcher", "model"),
    [("embedding", None), ("nli", SMALL_NLI), ("hybrid", SMALL_NLI), ("nli", TWO_LABELS)],
)
def test_a_contradicted_unit_is_absent_under_every_matcher(matcher, model):
    cancelled, hurt = "The ferry was cancelled.", "12 people were hurt."
    cases = [
        ("The ferry was not cancelled.", cancelled, False),
        ("Forty people were hurt.", hurt, False),
        ("40 people were hurt.", hurt, False),
        (cancelled, cancelled, True),
        ("Twelve people were hurt.", hurt, True),
    ]
    summaries, units, expected = zip(*cases, strict=True)
    scores = rougekit.pyramid_auto(
        hypotheses=summaries, units=[[unit] for unit in units], matcher=matcher, model=model
    )
    assert tuple(scores["pyramid.auto"] >= 0.5) == expected
    assert not scores["pyramid.auto"][:3].any()


def test_an_nli_model_may_overrule_a_denial_that_is_put_another_way():
    texts = {"hypotheses": ["Ann was too ill to attend the wedding."]}
    texts["units"] = [["Ann did not attend the wedding."]]
    assert rougekit.pyramid_auto(**texts).mean("pyramid.auto") == 0
    assert rougekit.pyramid_auto(**texts, matcher="hybrid", model=SMALL_NLI).values > 0.5


@pytest.mark.parametrize("presence", ["p3c", "p2c"])
def test_two_labels_give_the_models_own_probability(presence):
    model, pair = NliModel(TWO_LABELS, precision="float32"), ("Fog came.", "The weather is bad.")
    logits = model.network(**model.tokenizer(*pair, return_tensors="pt")).logits[0]
    scores = rougekit.pyramid_auto(
        hypotheses=[pair[0]],
        units=[[pair[1]]],
        matcher="nli",
        model=TWO_LABELS,
        precision="float32",
        presence=presence,
    )
    expected = logits.softmax(dim=0)[model.config.label2id["entailment"]].item()
    assert scores.mean("pyramid.auto") == pytest.approx(expected, abs=1e-4)


class SentenceModel:
    """A folder as sentence-transformers writes it, around a tiny encoder."""

    def __init__(self, folder):
        self.folder, self.encoder = folder, Model(TINY_BERT)
        self.encoder.tokenizer.save_pretrained(folder)
        self.encoder.network.save_pretrained(folder)

    def configure(self, **modules):
        listed = [{"path": "", "type": "sentence_transformers.models.Transformer"}]
        for number, (kind, settings) in enumerate(modules.items(), 1):
            listed.append({"path": f"{number}_{kind}", "type": f"models.{kind}"})
            (self.folder / listed[-1]["path"]).mkdir(exist_ok=True)
            (self.folder / listed[-1]["path"] / "config.json").write_text(json.dumps(settings))
        (self.folder / "modules.json").write_text(json.dumps(listed))

    def embedder(self, **options):
        return SentenceEmbedder(str(self.folder), **options)

    def expect(self, pool, **options):
        """`pool` makes one vector of an unpadded text's [token, number]."""
        for text, vector in zip(TEXTS, self.embedder(**options).embed(TEXTS), strict=True):
            inputs = self.encoder.tokenizer(text, return_tensors="pt")
            pooled = pool(self.encoder.network(**inputs).last_hidden_state[0].detach().numpy())
            np.testing.assert_allclose(vector, pooled / np.linalg.norm(pooled), atol=1e-5)


@pytest.fixture
def sentence_model(tmp_path):
    return SentenceModel(tmp_path / "model")


def test_each_pooling_is_followed_and_has_its_own_version(sentence_model):
    poolings = [
        ({"pooling_mode": "cls"}, lambda states: states[0]),
        ({"pooling_mode": "max"}, lambda states: states.max(axis=0)),
        ({"pooling_mode": "lasttoken"}, lambda states: states[-1]),
        ({"pooling_mode_lasttoken": True}, lambda states: states[-1]),
        ({"pooling_mode": "weightedmean"}, lambda states: np.arange(1, len(states) + 1) @ states),
        (
            {"pooling_mode": ["mean_sqrt_len_tokens", "cls"]},
            lambda states: np.hstack([states.sum(axis=0) / len(states) ** 0.5, states[0]]),
        ),
        (
            {"pooling_mode_mean_tokens": True, "pooling_mode_max_tokens": True},
            lambda states: np.hstack([states.max(axis=0), states.mean(axis=0)]),
        ),
    ]
    versions = set()
    for settings, pool in poolings:
        sentence_model.configure(Pooling=settings)
        sentence_model.expect(pool)
        versions.add(sentence_model.embedder().uses[0])
    assert len(versions) == len(poolings)
    sentence_model.expect(lambda states: states.mean(axis=0), own_pooling=False)


def test_a_dense_layer_is_followed(sentence_model):
    from safetensors.numpy import save_file

    activation = {"activation_function": "torch.nn.modules.activation.Tanh"}
    sentence_model.configure(Pooling={"pooling_mode": "cls"}, Dense=activation, Normalize={})
    with pytest.raises(RougekitError, match="the weights in 2_Dense"):
        sentence_model.embedder().embed(TEXTS)
    for seed in (0, 1):
        matrix = np.random.default_rng(seed).normal(0, 0.1, (8, 128)).astype(np.float32)
        weights = {"linear.weight": matrix, "linear.bias": matrix[:, 0].copy()}
        save_file(weights, sentence_model.folder / "2_Dense/model.safetensors")
        sentence_model.expect(
            lambda states, matrix=matrix: np.tanh(matrix @ states[0] + matrix[:, 0])
        )


def test_a_pooling_that_cannot_be_followed_is_refused(sentence_model):
    for modules in ({"Pooling": {"pooling_mode": "median"}}, {"LSTM": {}}):
        sentence_model.configure(**modules)
        with pytest.raises(RougekitError, match="--no-own-pooling"):
            sentence_model.embedder()


def test_the_signature_names_the_pooling():
    assert "pooling@mean" in score("rougeWE1", *TEXTS, model=ENGLISH_EMBEDDER).signature


def test_every_layer_of_bert_score_is_known():
    from bert_score.utils import model2layers

    assert {name: tuned_layer(name) for name in model2layers} == model2layers
    assert tuned_layer("google-t5/t5-small") == 6


def test_a_tokenizer_written_in_python_makes_the_same_windows():
    import transformers

    fast, slow = Model(TINY_BERT), Model(TINY_BERT)
    slow.tokenizer = transformers.AutoTokenizer.from_pretrained(TINY_BERT, use_fast=False)
    texts = [*TEXTS, "", TEXTS[1] * 9]
    assert slow.windows(texts, limit=20) == fast.windows(texts, limit=20)
    assert slow.windows(texts, ["A b."] * 4, overlap=3, limit=20) == fast.windows(
        texts, ["A b."] * 4, overlap=3, limit=20
    )


def test_rescaling_equals_bert_scores(write):
    needs_transformers_4()
    import bert_score

    path = write("base.tsv", "LAYER,P,R,F\n0,.1,.1,.1\n1,.3,.4,.5\n2,.6,.6,.6\n")
    options = {"lang": "en", "rescale_with_baseline": True, "baseline_path": str(path)}
    precision, recall, f = bert_score.score(TEXTS[:1], TEXTS[1:], TINY_BERT, **options)
    scores = score("bertscore", *TEXTS, model=TINY_BERT, rescale=path)
    assert scores.values[0, 0] == pytest.approx(
        [recall.item(), precision.item(), f.item()], abs=1e-4
    )
    again = score("bertscore", *TEXTS, signature=scores.signature)
    np.testing.assert_array_equal(again.values, scores.values)


def test_a_wrong_baseline_is_refused(write):
    shipped = Path(find_spec("bert_score").origin).parent / "rescale_baseline/en/roberta-large.tsv"
    with pytest.raises(RougekitError, match="a model of 24 layers"):
        score("bertscore", *TEXTS, model=TINY_BERT, rescale=shipped)
    for content in ("", "0.8\n", "LAYER,P,R,F\n2,.1,.1,.1", "LAYER,P,R,F\n1,1,1,nan", "LAYER\n1"):
        with pytest.raises(RougekitError, match="no baseline for layer 1"):
            score("bertscore", *TEXTS, model=TINY_BERT, rescale=write("base.tsv", content))


def test_moverscores_later_form_is_taken_before_the_references_are_averaged():
    def moverscore(references, **options):
        texts = {"hypotheses": ["Fog came."], "references": [references]}
        return rougekit.score(
            **texts, metrics="moverscore", model=TINY_BERT, **options
        ).values.item()

    references = ["Mist rose.", "Tax went up"]  # no word in common, so their idf changes nothing
    costs = np.array([1 - moverscore([reference]) for reference in references])
    assert moverscore(references, moverscore_form="inverse") == pytest.approx(
        np.mean(1 / (1 + costs))
    )


def test_ctrl_c_does_not_wait_for_a_long_comparison(monkeypatch):
    released, finished = threading.Event(), threading.Event()

    def transport(*_):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        assert threading.current_thread() is not threading.main_thread()
        released.wait()
        finished.set()
        return 0

    monkeypatch.setattr("rougekit.measures.model_based.moverscore._cost", transport)
    with pytest.raises(KeyboardInterrupt):
        score("moverscore", "fog " * 600, "mist " * 600, model=TINY_BERT)
    assert not finished.is_set()
    released.set()


def test_a_signature_of_the_first_release_reruns_as_it_ran(sentence_model):
    sentence_model.configure(Pooling={"pooling_mode": "cls"})
    old = {"allow_unknown": True, "own_pooling": False, "check_claims": False}
    texts = {"hypotheses": ["Fog did not come.", AMHARIC[0]], "units": [["Fog came today."]] * 2}
    first = rougekit.pyramid_auto(**texts, matcher="embedding", model=sentence_model.folder, **old)
    unsaid = r"\|(allow-unknown|own-pooling|check-claims):[^|]*"
    signature = re.sub(unsaid, "", first.signature).replace(rougekit.__version__, "0.1.0", 1)
    with pytest.warns(rougekit.RougekitWarning) as notes:
        again = rougekit.pyramid_auto(**texts, signature=signature)
    np.testing.assert_array_equal(again.values, first.values)
    assert all("rougekit 0.1.0" in str(note.message) for note in notes)
