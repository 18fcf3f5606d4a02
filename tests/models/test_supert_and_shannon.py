"""SUPERT against its definition, and the Shannon game against the blanc package."""

import numpy as np
import pytest
from test_model_measures import SOURCES, SUMMARIES, TINY_BERT, needs_transformers_4

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.text.languages import read_stop_list

pytestmark = pytest.mark.models

SMALL_GPT = "distilbert/distilgpt2"


@pytest.fixture(autouse=True)
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUGEKIT_CACHE", str(tmp_path / "cache"))


def shannon(summaries, sources, model=SMALL_GPT, **options):
    options |= {"metrics": "shannon", "model": model}
    return rougekit.score(hypotheses=summaries, sources=sources, **options).values[0]


def supert(summaries, sources, model=TINY_BERT, **options):
    options |= {"metrics": "supert", "model": model}
    return rougekit.score(hypotheses=summaries, sources=sources, **options)["supert"]


def test_shannon_equals_the_blanc_package(monkeypatch):
    needs_transformers_4()
    import blanc.shannon
    import nltk
    import transformers

    network = transformers.AutoModelForCausalLM.from_pretrained(SMALL_GPT, return_dict=False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL_GPT)
    splitter = nltk.tokenize.PunktSentenceTokenizer().tokenize  # untrained, so it needs no data
    monkeypatch.setattr("blanc.shannon.get_model", lambda *_: (network, tokenizer, 50256, 1024))
    monkeypatch.setattr("blanc.shannon.sent_tokenize", splitter)
    monkeypatch.setattr("nltk.tokenize.sent_tokenize", splitter)
    sources = [source.replace(" <n>", "") for source in SOURCES[:3]]
    sources[1] += " Yes"  # one token
    games = map(blanc.shannon.Shannon().go, sources, SUMMARIES)
    expected = [[(help - base) / (full - base), help - base] for base, help, full, *_ in games]
    for way in ("rougekit", "nltk"):
        found = shannon(SUMMARIES[:3], sources, shannon_sentences=way)
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-3)


@pytest.mark.parametrize("kind", ["gpt2", "llama", "opt"])
def test_a_shared_prompt_gives_what_reading_each_text_whole_does(kind, tmp_path):
    import torch
    import transformers

    from rougekit.models.causal import CausalModel

    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=50257, initializer_range=0.5, init_std=0.5, **sizes
    )
    torch.manual_seed(0)
    network = transformers.AutoModelForCausalLM.from_config(config).eval()
    network.save_pretrained(tmp_path / kind)
    transformers.AutoTokenizer.from_pretrained(SMALL_GPT).save_pretrained(tmp_path / kind)
    prompt, texts = [5, 6, 7], [[8, 9], [10, 11, 12, 13], list(range(20, 170)), [7, 7, 7]]
    found = CausalModel(str(tmp_path / kind)).log_probabilities(prompt, texts)
    for text, row in zip(texts, found, strict=True):
        logits = network(torch.tensor([[50256, *prompt, *text]])).logits[0, len(prompt) + 1 : -1]
        expected = logits.log_softmax(-1)[range(len(text) - 1), text[1:]]
        np.testing.assert_allclose(row, expected.detach(), atol=1e-3)


def test_shannon_runs_from_nothing_to_the_sentence_itself():
    with pytest.warns(RougekitWarning, match="too short.*example 3"):
        found = shannon(["", SOURCES[3], "Fog."], [SOURCES[3], SOURCES[3], ""])
    np.testing.assert_allclose(found[:, 0], [0, 1, np.nan], atol=1e-4)


def test_shannon_pools_sources_and_cuts_no_text(monkeypatch):
    both = shannon(SUMMARIES[:1] * 2, [SOURCES[:2], " <n> ".join(SOURCES[:2])])
    np.testing.assert_array_equal(*both)
    monkeypatch.setattr("rougekit.models.causal.CausalModel.token_limit", 41)
    filler, news = "it rained and then it rained again, " * 8, SOURCES[3]
    for summaries, source in (([filler + news, filler], news), ([news, "Fog."], filler + news)):
        tells, silent = shannon(summaries, [source] * 2)[:, 1]
        assert tells > silent + 5


@pytest.mark.parametrize("model", [TINY_BERT, "distilbert/distilroberta-base"])
def test_shannon_refuses_a_model_that_sees_both_ways(model):
    with pytest.raises(RougekitError, match="from left to right"):
        shannon(SUMMARIES, SOURCES, model)


def test_supert_follows_its_definition():
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY_BERT)
    network = transformers.AutoModel.from_pretrained(TINY_BERT)
    stopwords = read_stop_list("en")

    def vectors(sentences):
        kept = []
        for ids in map(tokenizer.encode, sentences):
            states = network(torch.tensor([ids])).last_hidden_state[0].detach()
            pieces = [piece.removeprefix("##") for piece in tokenizer.convert_ids_to_tokens(ids)]
            kept += [
                state
                for state, piece in zip(states, pieces, strict=True)
                if piece.isalnum() and piece not in stopwords
            ]
        return torch.nn.functional.normalize(torch.stack(kept))

    def f(summary, opening):
        cosines = vectors(summary) @ vectors(opening).T
        return float(2 / (1 / cosines.amax(0).mean() + 1 / cosines.amax(1).mean()))

    summary, (first, second) = SUMMARIES[1].split("\n"), (it.split(" <n> ") for it in SOURCES[:2])
    texts = [SUMMARIES[1], ""], [SOURCES[:2], SOURCES[0]]
    assert supert(*texts) == pytest.approx([f(summary, first + second), 0], abs=1e-4)
    each = f(summary, first[:1]), f(summary, second[:1])
    assert supert(*texts, supert_sentences=1)[0] == pytest.approx(np.mean(each), abs=1e-4)


def test_supert_limits_only_the_sentences_that_it_takes():
    assert supert(["Fog came."], ["Fog came. " * 30_000])[0] == pytest.approx(1, abs=1e-4)
    for source in ("fog " * 10_001, "fog " * 60_000):
        with pytest.raises(RougekitError, match="limit of 10,000 tokens"):
            supert(["Fog came."], [source])


@pytest.mark.parametrize(
    ("lang", "source", "near", "far"),
    [
        ("de", "Die Fähre fällt wegen Nebels aus.", "Das Schiff fährt nicht.", "Er mag Eichen."),
        ("zh", "渡轮因为大雾停航了。", "船今天不开。", "志愿者种了橡树。"),
        ("ka", "ბორანი ნისლის გამო გაჩერდა.", "გემი გაჩერდა.", "მოხალისეებმა ხეები დარგეს."),
    ],
)
def test_supert_outside_english(lang, source, near, far):
    same, similar, other = supert([source, near, far], [source] * 3, None, lang=lang)
    assert same == pytest.approx(1, abs=1e-4)
    assert same > similar > other
