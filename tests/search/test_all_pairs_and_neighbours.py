"""Matrices and searches must equal `Scorer`'s scores of one pair at a time, to the last bit."""

import pickle
import random
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas
import pytest

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.search import finders, pair_metrics

pytestmark = pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")

WORDS = ["the", "a", "of", "Boats", "boat", "sail", "sailed", "fog", "Fähre", "港", "it's", "7"]
CASES = [
    *((f"{name}.f", {}) for name in ("rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum")),
    *((f"{name}.f", {}) for name in ("rougeW", "rougeS*", "rougeSU4")),
    *((name, {}) for name in ("rouge1.recall", "rouge2.precision", "chrf", "chrf++")),
    *((name, {}) for name in ("rougeL.recall", "rougeL.precision", "rougeLsum.recall")),
    ("rougeL.f", {"alpha": 0.2, "stem": True, "stopwords": True, "lang": "en"}),
    ("rouge1.f", {"alpha": 1, "word_limit": 6}),
    ("rouge2.f", {"tokenizer": "character"}),
    ("rougeL.f", {"tokenizer": str.split}),
    ("rougeL.f", {"preset": "rouge-score", "stem": True}),
    ("chrf", {"byte_limit": 20}),
    *((f"{name}.f", {"preset": "rouge155"}) for name in ("rouge1", "rougeL", "rougeW", "rougeSU4")),
    ("rougeLsum.f", {"preset": "rouge155", "byte_limit": 30}),
    *((name, {"preset": "rouge"}) for name in ("rouge2.f", "rougeL.f")),
    ("rougeL.f", {"preset": "rouge-chinese"}),
]
every_case = pytest.mark.parametrize(("metric", "options"), CASES, ids=str)


@pytest.fixture(autouse=True)
def small_tiles(monkeypatch):
    """So that a few texts take every path that many do."""
    monkeypatch.setattr(pair_metrics, "TILE_TEXTS", 18)
    monkeypatch.setattr(pair_metrics, "SLOW_TILE_TEXTS", 11)
    monkeypatch.setattr(pair_metrics.PairMetric, "tile_texts", 13)
    monkeypatch.setattr(pair_metrics, "BLOCK_BYTES", 3000)
    monkeypatch.setattr(finders, "SPARE_CANDIDATES", (1, 6))


def some_texts(seed, count, sizes=(0, 1, 2, 4, 5, 5, 8, 10, 10, 20, 62, 63, 64, 65, 130)):
    """With few words, so that ties are common, and many near copies."""
    rng = random.Random(seed)
    words = [*WORDS, *(f"w{number}" for number in range(rng.choice([0, 30, 300]))), ".", "<n>"]
    texts = []
    for _ in range(count):
        if texts and rng.random() < 0.4:
            texts.append([word for word in rng.choice(texts) if rng.random() > 0.15])
        else:
            weights = [1 / rank for rank in range(1, len(words) + 1)]
            texts.append(rng.choices(words, weights, k=rng.choice(sizes)))
    return [" ".join(text) for text in texts]


def one_by_one(hypotheses, references, metric, options):
    scores = rougekit.score(
        hypotheses=[text for text in hypotheses for _ in references],
        references=references * len(hypotheses),
        metrics=metric.partition(".")[0],
        **options,
    )
    return scores[metric].reshape(len(hypotheses), len(references))


def plainly_deduped(scores, threshold):
    kept, matches = [], []
    for text, row in enumerate(scores):
        best = max(kept, key=row.__getitem__, default=None)
        matches.append(-1 if best is None or row[best] <= threshold else best)
        if matches[-1] < 0:
            kept.append(text)
    return matches


def thresholds_in(scores, seed):
    """Scores that occur, so that some pairs tie with the threshold, and the next lower number."""
    tied = random.Random(seed).choice(scores[(scores > 0.3) & (scores < 1)].tolist() or [0.5])
    return [0, tied, float(np.nextafter(tied, 0)), 1]


@every_case
def test_a_matrix_equals_its_pairs(metric, options):
    texts = some_texts(metric, 40)
    expected = one_by_one(texts, texts, metric, options)
    assert np.array_equal(rougekit.pairwise(hypotheses=texts, metric=metric, **options), expected)
    part = rougekit.pairwise(hypotheses=texts[:25], references=texts[5:], metric=metric, **options)
    assert np.array_equal(part, expected[:25, 5:])


@every_case
def test_searches_equal_their_pairs(metric, options):
    texts = some_texts(f"{metric}{len(options)}", 45, (0, 1, 3, 4, 5, 5, 8, 10, 10, 20, 70))
    scores = one_by_one(texts, texts, metric, options)
    for threshold in thresholds_in(scores, metric):
        found = rougekit.dedupe(texts, metric=metric, threshold=threshold, **options)
        assert found.matches.tolist() == plainly_deduped(scores, threshold)
        assert found.scores[found.dropped].tolist() == [
            scores[text, found.matches[text]] for text in found.dropped
        ]
    scores = scores[:15, 8:]
    for top, threshold in zip(
        (1, 3, 2, 50), (None, *thresholds_in(scores, 0)[1:3], None), strict=True
    ):
        found = rougekit.nearest(
            hypotheses=texts[:15],
            references=texts[8:],
            metric=metric,
            top=top,
            threshold=threshold,
            **options,
        )
        order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
        best = np.take_along_axis(scores, order, 1)
        passes = best > (-1 if threshold is None else threshold)
        assert np.array_equal(found.positions, np.where(passes, order, -1))
        assert np.array_equal(found.scores, np.where(passes, best, np.nan), equal_nan=True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("metric", ["rougeL.f", "rouge1.recall", "rouge2.f"])
def test_an_index_that_has_grown_often_is_still_exact(metric, seed, monkeypatch):
    monkeypatch.setattr(finders, "READS_PER_REORDER", [0, 50][seed % 2])
    texts = some_texts(seed, 400)
    scores = rougekit.pairwise(hypotheses=texts, metric=metric)
    threshold = thresholds_in(scores, seed)[1]
    found = rougekit.dedupe(texts, metric=metric, threshold=threshold, jobs=1 + seed)
    assert found.matches.tolist() == plainly_deduped(scores, threshold)


@pytest.mark.parametrize("metric", ["rougeL.f", "rouge2.precision", "rougeLsum.f", "chrf"])
def test_an_index_grows_one_text_at_a_time(metric):
    texts = some_texts(1, 40, (3, 5, 10, 20))
    scores = one_by_one(texts, texts, metric, {})
    index = rougekit.Index(metric=metric)
    assert index.nearest(texts[0]) == []
    kept = [at for at, text in enumerate(texts) if index.add_if_new(text, 0.5)]
    assert kept == [at for at, match in enumerate(plainly_deduped(scores, 0.5)) if match < 0]
    assert list(index) == [texts[at] for at in kept]
    for one in (index, pickle.loads(pickle.dumps(index))):
        best = sorted(range(len(kept)), key=lambda at: -scores[7, kept[at]])[:3]
        assert one.nearest(texts[7], top=3) == [
            (at, scores[7, kept[at]], texts[kept[at]]) for at in best
        ]


def test_a_text_past_the_limits_leaves_an_index_as_it_was():
    index = rougekit.Index(["a b"])
    with pytest.raises(RougekitError, match="100,001 tokens"):
        index.extend(["c", "b " * 100_001])
    assert index.nearest("a b", top=5) == [(0, 1.0, "a b")]


def test_threads_that_share_an_index_add_each_text_once():
    index, texts = rougekit.Index(), [f"a{number} b{number}" for number in range(50)]
    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(index.add_if_new, texts * 4)) == 50
    assert sorted(index) == sorted(texts)


def test_dedupe_is_the_filter_of_self_instruct():
    from rouge_score.rouge_scorer import RougeScorer

    score, kept = RougeScorer(["rougeL"]).score, []
    texts = some_texts(2, 60, (8, 10, 12))
    for text in texts:
        if all(score(text, other)["rougeL"].fmeasure <= 0.7 for other in kept):
            kept.append(text)
    assert [texts[at] for at in rougekit.dedupe(texts, preset="rouge-score").kept] == kept
    assert 20 < len(kept) < 55


def test_chrf_equals_fastchrf():
    import fastchrf

    texts = [text.replace("<n>", "and") for text in some_texts(3, 20, (5, 10, 30))]
    expected = np.array(fastchrf.pairwise_chrf([texts], [texts])[0]) / 100
    assert np.allclose(rougekit.pairwise(hypotheses=texts, metric="chrf"), expected, atol=1e-5)


@pytest.mark.parametrize("metric", ["rougeL.f", "rouge2.recall", "chrf"])
def test_the_consensus_has_the_best_mean(metric):
    groups = [some_texts(seed, size) for seed, size in enumerate([1, 2, 5, 30, 9])]
    chosen = rougekit.consensus(groups, metric=metric)
    for group, choice, scores in zip(groups, chosen.choices, chosen.scores, strict=True):
        means = one_by_one(group, group, metric, {}).mean(axis=1)
        assert (choice, scores.tolist()) == (means.argmax(), means.tolist())
    assert chosen.texts == [group[at] for group, at in zip(groups, chosen.choices, strict=True)]


def test_a_missing_candidate_keeps_the_others_positions():
    chosen = rougekit.consensus([[None, "fog", "a boat", "a boat sails", "the boat sails"]])
    assert (chosen.choices, chosen.texts) == ([3], ["a boat sails"])
    assert np.isnan(chosen.scores[0][0])


def test_options_apply_in_parentheses_and_through_a_signature():
    texts = ["The boats sailed.", "the boat sails"]
    first = rougekit.dedupe(texts, metric="rouge2(stem=yes).recall", threshold=0.9)
    assert (first.kept, rougekit.dedupe(texts, metric="rouge2").kept) == ([0], [0, 1])
    second = rougekit.dedupe(texts, threshold=0.9, stem=True, metric="rouge2.recall")
    for found in (first, second):
        again = rougekit.dedupe(texts, signature=found.signature)
        assert (again.kept, again.signature) == ([0], found.signature)


def test_columns_of_frames_go_by_position():
    frame = pandas.DataFrame({"text": ["a b c", "d", "a b c"]}, index=[7, 8, 9])
    found = rougekit.dedupe(frame["text"], ids=frame.index)
    assert found.kept == [0, 1]
    assert found.to_pandas().values.tolist() == [[9, 7, 1.0, "a b c", "a b c"]]
    assert rougekit.pairwise(hypotheses=frame["text"], references=frame["text"][:2]).shape == (3, 2)


def test_empty_lists_give_an_empty_matrix():
    assert rougekit.pairwise(hypotheses=[], references=["a"]).shape == (0, 1)
    assert rougekit.pairwise(hypotheses=["a"], references=[]).shape == (1, 0)


def test_texts_that_cannot_match_are_pointed_out():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(RougekitWarning, match=r"fewer than 3 words.*: 2"):
            rougekit.dedupe(["a b", "a b", "a b c"], metric="rouge3")
        with pytest.raises(RougekitWarning, match="Unicode words"):
            rougekit.dedupe(["渡轮晚点了"] * 2, preset="rouge-score")
    assert rougekit.dedupe(["渡轮晚点了"] * 2, preset="rouge-score").kept == [0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rougekit.pairwise(hypotheses="a b"), "must be a list"),
        (lambda: rougekit.pairwise(hypotheses=["a", None]), r"hypotheses\[1\] must be a string"),
        (lambda: rougekit.pairwise(hypotheses=["a"], metric="bleu"), "cannot search by 'bleu'"),
        (lambda: rougekit.pairwise(hypotheses=["a"], metric="chrf.f"), "cannot search by"),
        (lambda: rougekit.pairwise(hypotheses=["a"], metric="rouge1,rouge2"), "cannot search by"),
        (lambda: rougekit.pairwise(hypotheses=["a"], metrics="rouge1"), "metric="),
        (lambda: rougekit.pairwise(hypotheses=["a"] * 20_000), "limit of 250,000,000"),
        (lambda: rougekit.consensus(["a b", "a c"]), r"candidates\[0\] must be a list"),
        (lambda: rougekit.consensus([["a"], []]), r"candidates\[1\] holds no text"),
        (lambda: rougekit.dedupe(["a"], threshold=70), "threshold must be from 0 to 1"),
        (lambda: rougekit.dedupe(["a"], ids=[1, 2]), "2 IDs for 1"),
        (lambda: rougekit.dedupe(["a", "b " * 100_001]), "text 2 has 100,001 tokens"),
        (lambda: rougekit.nearest(hypotheses=["a"], references=[]), "number of references"),
        (lambda: rougekit.Index(["a"]).nearest("a", top=0), "top must be from 1"),
        (lambda: rougekit.Index().add(["a"]), "must be a string"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(RougekitError, match=message):
        call()
