"""The model-based measures and built pyramids with real small models, against their oracles."""

import math
import string
from collections import Counter
from unicodedata import normalize

import numpy as np
import pytest
from conftest import ROOT

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.measures.model_based.family import MULTILINGUAL_BERT

pytestmark = pytest.mark.models

TINY_BERT = "google/bert_uncased_L-2_H-128_A-2"
BERT = "google-bert/bert-base-uncased"  # the tiny one is too weak to gain from a summary
ROBERTA = "distilbert/distilroberta-base"
CONFIGS = ROOT / "configs"
SUMMARIES = [
    "The council will reopen the old library in March.",
    "Fog stopped the ferry.\nPassengers  waited, unhelpfully, until noon!",
    "Zoë's café costs £3.50 [MASK] per naïve visitor.",
    "",
]
REFERENCES = [
    ["The town library opens again in March.", "After repairs the council reopens its library."],
    ["The morning ferry was cancelled in thick fog."],
    ["A visit to the café is cheap.", "Visitors pay little.", "Zoë runs a café."],
    ["Volunteers planted two hundred oaks."],
]
SOURCES = [
    "The council voted on Monday to reopen the old library. <n> Readers can return in March.",
    "Thick fog stopped the morning ferry. <n> Passengers waited unhappily until noon. <n> No.",
    "Every visitor pays at Zoë's café. <n> A [MASK] costs extra for each naïve visitor there.",
    "Volunteers planted two hundred oaks along the river.",
]


@pytest.fixture(autouse=True)
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUGEKIT_CACHE", str(tmp_path / "cache"))


def score(metrics, hypotheses=SUMMARIES, references=REFERENCES, model=TINY_BERT, **options):
    return rougekit.score(
        hypotheses=hypotheses, references=references, metrics=metrics, model=model, **options
    )


def needs_transformers_4():
    if not pytest.importorskip("transformers").__version__.startswith("4."):
        pytest.skip("the oracle is wrong or does not run under this version of transformers")


@pytest.mark.parametrize(("model", "layer"), [(TINY_BERT, 1), (ROBERTA, 5)])
@pytest.mark.parametrize("idf", [False, True])
def test_bertscore_equals_its_package(model, layer, idf):
    needs_transformers_4()
    import bert_score

    precision, recall, f = bert_score.score(
        SUMMARIES, REFERENCES, model, layer, idf=idf, nthreads=0
    )
    scores = score("bertscore", model=model, idf=idf)
    assert scores.signature.endswith(f"layer@{layer}")
    np.testing.assert_allclose(scores.values[0].T, [recall, precision, f], rtol=0, atol=1e-4)


def test_bertscore_reads_the_encoder_of_a_model_with_a_decoder():
    needs_transformers_4()
    import bert_score

    model, texts = "google-t5/t5-small", (SUMMARIES[:2], REFERENCES[:2])
    f = score("bertscore", *texts, model, layer=3)["bertscore.f"]
    np.testing.assert_allclose(f, bert_score.score(*texts, model, 3)[2], rtol=0, atol=1e-4)


def test_bertscore_keeps_its_value_under_any_version_of_transformers():
    pair = ["The cat sat on the mat."], ["A cat was sitting on the mat."]
    values = score("bertscore", *pair, model=ROBERTA).values[0, 0]
    assert values == pytest.approx([0.9803, 0.9881, 0.9842], abs=1e-4)  # from bert-score 0.3.13


@pytest.mark.parametrize("gap", [2, 6])
def test_blanc_equals_its_package(monkeypatch, gap):
    needs_transformers_4()
    import blanc

    monkeypatch.setattr("blanc.blanc.sent_tokenize", lambda text: text.split(" <n> "))
    expected = blanc.BlancHelp(BERT, gap=gap).eval_pairs(SOURCES, SUMMARIES)
    assert any(expected)
    scores = score("blanc", references=None, sources=SOURCES, model=BERT, blanc_gap=gap)
    assert scores["blanc"].tolist() == pytest.approx(expected)


def test_blanc_gives_the_value_in_its_packages_readme():
    source = "Jack drove his minivan to the bazaar to purchase milk and honey for his large family."
    scores = score("blanc", ["Jack bought milk and honey."], None, None, sources=[source])
    assert scores.mean("blanc") == pytest.approx(2 / 9)


def test_portuguese_blanc_equals_its_package(monkeypatch):
    needs_transformers_4()
    import blanc
    import nltk

    splitter = nltk.tokenize.PunktSentenceTokenizer().tokenize  # untrained, so it needs no data
    monkeypatch.setattr("blanc.blanc.sent_tokenize", splitter)
    monkeypatch.setattr("nltk.tokenize.sent_tokenize", splitter)
    source = "A população não terá acesso à biblioteca até março. As obras começam amanhã."
    summary = "A população fica sem acesso à biblioteca até março, e as obras começam amanhã."
    expected = blanc.BlancHelp(MULTILINGUAL_BERT).eval_once(source, summary)
    assert expected > 0
    for way in ("rougekit", "nltk"):
        scores = score(
            "blanc", [summary], None, None, sources=[source], lang="pt", blanc_sentences=way
        )
        assert scores.mean("blanc") == pytest.approx(expected)


def test_moverscore_is_the_cheapest_transport():
    import torch
    import transformers
    from scipy.optimize import linprog

    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY_BERT)
    network = transformers.AutoModel.from_pretrained(TINY_BERT)

    def cloud(text, corpus):
        having = Counter(id for it in corpus for id in set(tokenizer.encode(it)))
        ids = tokenizer.encode(text)
        weights = [
            0
            if piece.startswith("##") or piece in set(string.punctuation)
            else math.log((len(corpus) + 1) / (having[id] + 1))
            for id, piece in zip(ids, tokenizer.convert_ids_to_tokens(ids), strict=True)
        ]
        states = network(torch.tensor([ids])).last_hidden_state[0].detach().double()
        return torch.nn.functional.normalize(states), np.array(weights) / sum(weights)

    def mover(summary, reference):
        (a, p), (b, q) = cloud(summary, SUMMARIES), cloud(reference, sum(REFERENCES, []))  # noqa: RUF017
        sums = np.vstack([np.kron(np.eye(len(p)), [1] * len(q)), np.tile(np.eye(len(q)), len(p))])
        return 1 - linprog(torch.cdist(a, b).ravel().numpy(), A_eq=sums, b_eq=[*p, *q]).fun

    each = [[mover(SUMMARIES[at], it) for it in REFERENCES[at]] for at in range(3)]
    folds = [np.mean([max(np.delete(it, at)) for at in range(len(it))]) for it in each[::2]]
    assert score("moverscore")["moverscore"] == pytest.approx([*map(np.mean, each), 0], abs=1e-4)
    best, jackknife = (score("moverscore", multi_ref=it) for it in ("best", "jackknife"))
    assert best["moverscore"][:3] == pytest.approx(list(map(max, each)), abs=1e-4)
    assert jackknife["moverscore"][:3] == pytest.approx([folds[0], *each[1], folds[1]], abs=1e-4)


def test_one_example_has_no_idf_but_still_scores():
    scores = score("bertscore,moverscore", ["Fog came."], ["Fog came."], idf=True)
    assert scores.values[0, 0] == pytest.approx([1] * 4, abs=1e-5)


def test_the_end_of_a_long_text_counts():
    filler, news = "It rained and then it rained again. " * 70, "Thick fog stopped the ferry."
    texts = {"tells": [filler + news], "silent": [filler + SOURCES[3]]}
    metrics, model = "bertscore,moverscore,blanc", "distilbert/distilbert-base-uncased"
    scores = score(metrics, texts, [news], sources=[news], blanc_model=model)
    for column in ("bertscore.recall", "moverscore", "blanc"):
        assert scores.mean(column, "tells") > scores.mean(column, "silent")
    assert score("blanc", [news], None, model, sources=["a b c d " * 130 + news]).mean("blanc") > 0
    for text in ("word " * 10_001, "a," * 5001):  # only the tokenizer finds the second too long
        with pytest.raises(RougekitError, match="limit for model-based measures is 10,000"):
            score("bertscore", [text], ["word"])


def test_markers_and_decomposed_accents_change_nothing():
    marked = [f"<t> {normalize('NFD', it)} </t>" for it in SUMMARIES]
    plain, other = (score("bertscore,blanc", it, sources=SOURCES) for it in (SUMMARIES, marked))
    np.testing.assert_array_equal(plain.values, other.values)


def test_a_mix_reruns_from_its_signature_without_the_network(cli, write, monkeypatch):
    for name, texts in (("hyp", SUMMARIES), ("ref", SOURCES[::-1]), ("doc", SOURCES)):
        write(f"{name}.txt", "".join(it.replace("\n", " ") + "\n" for it in texts))
    files = ("score", "--hyp=hyp.txt", "--ref=ref.txt", "--source=doc.txt", "--format=json")
    metrics = "--metrics=blanc,rouge1,BERTScore,rouge-we,moverscore"
    first = cli(*files, metrics, "--model", TINY_BERT, "--idf", "--layer=2", "--blanc-gap=3").json()
    measures = dict.fromkeys(column.partition(".")[0] for column in first["systems"]["hyp"])
    assert list(measures) == ["blanc", "rouge1", "bertscore", "rougeWE1", "moverscore"]
    monkeypatch.setattr("rougekit.models.model.Model.network", None)
    again = cli(*files, "--signature", first["signature"])
    assert (again.json(), again.err) == (first, "")


def test_missing_summaries_have_no_score():
    corpus = rougekit.Corpus(["a", "b"], {"s": [None, "Fog."]}, [SOURCES[:2]], [SOURCES[:2]])
    values = rougekit.score(corpus, metrics="bertscore,moverscore,blanc", model=TINY_BERT).values
    assert np.isnan(values[0, 0]).all()
    assert np.isfinite(values[0, 1]).all()


def test_unfit_models_and_texts():
    with pytest.raises(RougekitError, match="from 0 to 2"):
        score("bertscore", layer=3)
    with pytest.raises(RougekitError, match="WordPiece"):
        score("blanc", model=ROBERTA, sources=SOURCES)
    with pytest.warns(RougekitWarning, match="a reference has no words"):
        assert score("bertscore", ["Fog."], [" "]).mean("bertscore.f") == 0
    with pytest.warns(RougekitWarning, match="no word long enough"):
        score("blanc", ["Fog."], None, sources=["It is so."])


def test_built_and_written_pyramids_rank_the_systems_alike(cli):
    folder = CONFIGS / "pyramids"
    systems = [f"--hyp={folder}/summaries/{name}" for name in ("careful", "hasty")]
    model = "--model=sentence-transformers/all-MiniLM-L6-v2"
    assert cli("pyramid", "build", f"--ref={folder}/references", model, "-o", "built").status == 0
    heaviest = rougekit.read_pyramid("built/ferry.pyr").units[0]
    assert [("fog" in it.label.lower()) for it in heaviest.contributors] == [True] * 3
    for pyramids in ("built", folder / "pyramids"):
        result = cli("pyramid", "annotate", *systems, "--pyramid", pyramids, model, "--format=json")
        careful, hasty = (
            it["pyramid.coverage"]["mean"] for it in result.json()["systems"].values()
        )
        assert careful > hasty
