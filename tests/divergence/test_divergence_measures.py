"""Each measure against scipy or its plain definition, then the properties that all must have."""

import math
import random
import re
from collections import Counter
from functools import partial

import numpy as np
import plain_divergence as plain
import pytest

import rougekit
from rougekit import RougekitError, RougekitWarning, limits
from rougekit.corpus import corpus_of
from rougekit.text import blocks
from rougekit.text.analyzer import Analyzer

pytestmark = pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning", "error::RuntimeWarning")

EVERYTHING = ["all", "js2", "kl3", "relevance2", "cosine2", "novel3"]


def assert_follows(scores, systems, targets, definition):
    for system, summaries in systems.items():
        for at, (summary, texts) in enumerate(zip(summaries, targets, strict=True)):
            found = {
                re.sub("[0-9]", "", column): scores[system, column][at] for column in scores.columns
            }
            assert found == pytest.approx(definition(summary, texts), abs=1e-9, nan_ok=True)


def values_of(summary, target, metrics, role="sources", **options):
    scores = rougekit.divergence(
        hypotheses=[summary], metrics=metrics, **{role: [target]} | options
    )
    return scores.values[0, 0].tolist()


@pytest.mark.parametrize(("order", "smoothing"), [(1, 0.01), (2, 0.01), (3, 0.3)])
def test_counts_match_scipy(order, smoothing):
    systems, sources = plain.random_corpus(order, examples=15)
    names = "js kl entropy redundancy relevance cosine jaccard euclidean retention novel".split()  # noqa: SIM905
    metrics = [f"{name}{order}" for name in names] + ["likelihood", "compression"] * (order == 1)
    scores = rougekit.divergence(
        hypotheses=systems, sources=sources, metrics=metrics, smoothing=smoothing
    )
    definition = partial(plain.count_measures, order=order, smoothing=smoothing)
    assert_follows(scores, systems, sources, definition)


def test_js_matches_scipy_on_real_articles(shared):
    folder = shared / "realsumm"
    paths = folder / "summaries/abs_bart_out.summary", folder / "documents.txt"
    summaries, sources = (
        re.sub("</?t>|[‘’]", " ", it.read_text("utf-8")).splitlines() for it in paths
    )
    scores = rougekit.divergence(hypotheses=summaries, sources=sources, tokenizer="whitespace")
    for at, (summary, source) in enumerate(zip(summaries[:20], sources[:20], strict=True)):
        expected = plain.count_measures(summary.casefold(), [source.casefold()], 1)
        for column in scores.columns:
            assert scores[column][at] == pytest.approx(expected[column], abs=1e-9)


def test_tfidf_counts_each_distinct_source_once():
    systems, sources = plain.random_corpus(4)
    sources[10:20] = sources[:10]
    documents = {text for texts in sources for text in texts}
    holding = Counter(word for text in documents for word in set(text.split()))

    def idf(word):
        return math.log((1 + len(documents)) / (1 + holding[word])) + 1

    scores = rougekit.divergence(hypotheses=systems, sources=sources, metrics=["tfidf"])
    assert_follows(scores, systems, sources, partial(plain.tfidf_measures, idf=idf))


def test_tfidf_from_files(write):
    systems, sources = plain.random_corpus(5, examples=10)
    holding = {"a": 99, "b": 40, "x": 3}
    path = write("df.txt", "100\n" + "".join(f"{word} {n}\n" for word, n in holding.items()))
    for option, idf in {
        "document_frequencies": lambda word: math.log(101 / (1 + holding.get(word, 0))) + 1,
        "idf_table": lambda word: holding.get(word, math.log(100)),
    }.items():
        scores = rougekit.divergence(
            hypotheses=systems, sources=sources, metrics=["tfidf"], **{option: path}
        )
        assert_follows(scores, systems, sources, partial(plain.tfidf_measures, idf=idf))


def test_a_tables_words_are_analysed_like_the_texts(write):
    def cosine(table):
        path = write("df.txt", table)
        options = {"lang": "de", "stem": True, "document_frequencies": path}
        return values_of("Brücke", "Brücken am Fluss", ["tfidf.cosine"], **options)

    assert cosine("9\nBRÜCKEN 8\nBrücke 2\n") == cosine("9\nbrücke 8\n") < cosine("9\nbrücke 2\n")


def test_topic_words_match_scipys_likelihood_ratio(write):
    systems, sources = plain.random_corpus(6, examples=12)
    options = {"hypotheses": systems, "sources": sources, "metrics": ["topic"], "topic_cutoff": 2}
    everything = Counter(word for texts in sources for word in " ".join(texts).split())

    def against_the_others(summary, texts):
        others = everything - Counter(" ".join(texts).split())
        return plain.topic_measures(summary, texts, others, 2)

    scores = rougekit.divergence(**options)
    assert np.nanmax(scores.values) > 0
    assert_follows(scores, systems, sources, against_the_others)
    counts = Counter(a=500, b=20, c=90, other=400)
    path = write("counts.txt", "".join(f"{word}\t{count}\n" for word, count in counts.items()))
    scores = rougekit.divergence(word_counts=path, **options)
    assert_follows(
        scores, systems, sources, partial(plain.topic_measures, background=counts, cutoff=2)
    )


def test_fragments_follow_the_published_procedure():
    systems, sources = plain.random_corpus(7, examples=80)
    scores = rougekit.divergence(hypotheses=systems, sources=sources, metrics=["extractive"])
    assert_follows(scores, systems, sources, plain.fragment_measures)
    # The paper's example: fragments of three and four words, in a summary of ten
    assert values_of("a b c x d e f g y z", "d e f g h a b c", ["extractive"]) == [0.7, 2.5]


@pytest.mark.parametrize(("order", "window"), [(3, 3), (1, 2), (4, 5)])
def test_graphs_follow_their_definition_in_any_script(order, window):
    rng = random.Random(order)
    texts = partial(plain.random_texts, rng, shortest=4, words=["aaaa", "Ab,", *"äя渡𠮷ก"])
    systems = {"one": texts(20), "two": texts(20)}
    references = [texts(rng.randint(1, 4)) for _ in range(20)]
    scores = rougekit.divergence(
        hypotheses=systems,
        references=references,
        metrics=["autosummeng", "memog"],
        graph_order=order,
        graph_window=window,
    )
    definition = partial(plain.graph_measures, order=order, window=window)
    assert_follows(scores, systems, references, definition)


def test_graphs_ignore_markers_spacing_and_composition():
    written = " <t> Die Bru\u0308cke  steht. </t>\n<t> Noch. </t>"
    assert values_of(written, "Die Brücke steht. Noch.", ["autosummeng"], "references") == [1]


def test_sentences_of_an_extract():
    gold = "The ferry was late. Fog covered the bay. Nobody minded. It sailed at noon."
    extract = "Fog covered the bay. fog covered the bay! The ferry was. It sailed at noon. Yes."
    found = values_of(extract, gold, ["sentence"], "references")
    assert found == pytest.approx([2 / 4, 2 / 5, 4 / 9])
    assert values_of("渡轮晚了。雾很大。", "雾很大。", ["sentence"], "references")[:2] == [1, 0.5]


@pytest.mark.parametrize("rule", ["mean", "best", "pool"])
def test_several_references(rule):
    summary, references = "a b c", ["a b d", "c e", ""]
    alone = np.array([values_of(summary, it, ["js", "cosine"]) for it in references[:2]])
    expected = {
        "mean": alone.mean(axis=0),
        "best": [alone[:, 0].min(), alone[:, 1].max()],
        "pool": values_of(summary, "a b d c e", ["js", "cosine"]),
    }
    found = values_of(summary, references, ["js", "cosine"], "references", multi_ref=rule)
    assert found == pytest.approx(expected[rule])


@pytest.mark.parametrize("seed", range(3))
def test_an_empty_or_unrelated_summary_never_beats_a_real_one(seed):
    rng = random.Random(seed)
    systems = {
        "real": plain.random_texts(rng, 150, 200, 1, "xyzjihgfedcba"),
        "empty": [""] * 150,
        "marks": ["?!"] * 150,
        "unrelated": plain.random_texts(rng, 150, 30, 1, ["QQ", "RRR", "SS"]),
    }
    sources = [plain.random_texts(rng, rng.randint(1, 2), 60, 1) for _ in range(150)]
    role = "references" if seed else "sources"
    scores = rougekit.divergence(
        hypotheses=systems, metrics=EVERYTHING, topic_cutoff=1, **{role: sources}
    )
    for column in set(scores.columns) - scores.descriptive:
        sign = -1 if scores.better(column) == "lower" else 1
        real, empty, *others = (sign * scores[system, column] for system in systems)
        assert np.array_equal(np.isnan(real), np.isnan(empty)), column
        assert not (empty > real).any(), column
        assert column.startswith("sentence") or (empty < real).any(), column
        for other in others:
            np.testing.assert_allclose(other, empty, rtol=0, atol=1e-12, err_msg=column)


def test_another_articles_summary_never_wins_by_content_words(shared):
    folder = shared / "realsumm"
    corpus = rougekit.read(sorted(folder.glob("summaries/*")), source=folder / "documents.txt")
    shifted = corpus._replace(sources=[[*it[1:], it[0]] for it in corpus.sources])
    metrics = ["js", "kl", "relevance", "likelihood", "cosine", "jaccard", "tfidf", "retention"]
    real, other = (
        rougekit.divergence(it, metrics=metrics, stopwords=True) for it in (corpus, shifted)
    )
    signs = [-1 if real.better(column) == "lower" else 1 for column in real.columns]
    assert (real.values[:, 1:] * signs > other.values[:, :-1] * signs).all()


def test_bounds_symmetries_and_identity():
    rng = random.Random(0)
    one, other = (plain.random_texts(rng, 300, shortest=4) for _ in range(2))
    there, back, same = (
        rougekit.divergence(hypotheses=a, sources=b, metrics=EVERYTHING, topic_cutoff=1)
        for a, b in ((one, other), (other, one), (one, one))
    )
    for column in ("js", "js2", "cosine", "jaccard", "euclidean", "autosummeng", "sentence.f"):
        np.testing.assert_allclose(there[column], back[column], atol=1e-12)
    np.testing.assert_allclose(there["kl.forward"], back["kl.reverse"], atol=1e-12)
    np.testing.assert_allclose(there["retention"], 1 - back["novel"], atol=1e-12)
    distances = {"js": 1, "kl": math.log2(100), "euclidean": 2**0.5, "tfidf.euclidean": 2**0.5}
    shares = ["*cosine*", "*jaccard", "retention", "sentence", "autosummeng", "memog"]
    for name, most in (distances | dict.fromkeys(shares, 1)).items():
        values = there.select([name]).values
        assert values.min() >= 0 and values.max() <= most, name
        assert (same.select([name]).values == (name in shares)).all(), name
    assert there.select(["relevance", "likelihood"]).values.max() < 0
    assert (there["redundancy"] >= 0).all() and (there["entropy"] >= 0).all()


def test_the_root_of_js_obeys_the_triangle_inequality():
    rng = random.Random(1)
    a, b, c = (plain.random_texts(rng, 300, 9, 1) for _ in range(3))
    ab, bc, ac = (
        rougekit.divergence(hypotheses=x, sources=y)["js"] ** 0.5
        for x, y in ((a, b), (b, c), (a, c))
    )
    assert (ac <= ab + bc + 1e-12).all()


def test_no_digit_depends_on_threads_blocks_or_other_systems(monkeypatch):
    rng = random.Random(2)
    texts = partial(plain.random_texts, rng, words=[f"w{number}" for number in range(300)])
    systems = {"one": texts(90), "two": texts(90)}
    targets = {
        "sources": texts(90, 200),
        "references": [texts(rng.randint(1, 3)) for _ in range(90)],
    }
    call = partial(rougekit.divergence, metrics=EVERYTHING, topic_cutoff=3, **targets)
    whole = call(hypotheses=systems, jobs=1).values
    np.testing.assert_array_equal(call(hypotheses=systems["two"]).values, whole[1:])
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1000)
    np.testing.assert_array_equal(call(hypotheses=systems, jobs=4).values, whole)


def test_a_memo_lets_rouge_and_divergence_share_their_tokens(monkeypatch):
    systems, references = plain.random_corpus(8)
    corpus = corpus_of(systems, references)
    expected = rougekit.divergence(corpus, metrics=["js", "tfidf"]).values
    corpus = corpus._replace(memo={})
    rougekit.score(corpus)
    monkeypatch.delattr(Analyzer, "analyze_packed")
    assert np.array_equal(rougekit.divergence(corpus, metrics=["js", "tfidf"]).values, expected)


def test_a_length_limit_cuts_summaries_and_references_but_not_sources():
    metrics = ["js", "autosummeng"]
    cut = partial(values_of, "a b c d e", "b c a f g h", metrics, word_limit=3)
    assert cut("sources") == values_of("a b c", "b c a f g h", metrics)
    assert cut("references") == values_of("a b c", "b c a", metrics)


def test_each_measure_takes_its_usual_target_unless_told():
    call = partial(values_of, "the ferry", "the ferry", ["js", "memog"], references=["zzzz"])
    assert call() == [0, 0]
    assert call(against="source") == [0, 1]
    assert call(against="ref") == [1, 0]
    assert rougekit.divergence(hypotheses=["a b"], metrics=["entropy"])["entropy"] == [1]


def test_a_target_without_words_is_missing_and_named():
    with pytest.warns(RougekitWarning) as caught:
        scores = rougekit.divergence(
            hypotheses=["a b"] * 3, sources=["a b", "…", "a"], metrics=["js", "js2"]
        )
    np.testing.assert_array_equal(np.isnan(scores.values[0]), [[0, 0], [1, 1], [0, 1]])
    assert scores.mean("js2") == 0
    assert [str(it.message) for it in caught] == [
        "a source has no words, so nothing is scored against it: example 2",
        "js2 is missing for example 3: the source is too short for it",
    ]


@pytest.mark.parametrize("tokenizer", ["unicode", "icu", "character", "s3"])
def test_any_text_gives_finite_values(tokenizer):
    rng = random.Random(tokenizer)
    scraps = [*"ab \n\0\u0301渡。İ\ud800", "<t>", "เรือ", "\U0010ffff"]

    def texts(count):
        return ["".join(rng.choices(scraps, k=rng.randrange(12))) for _ in range(count)]

    sources = [texts(rng.randint(1, 3)) for _ in range(100)]
    for preset, metrics in ((None, EVERYTHING), ("simetrix", None), ("s3", None)):
        options = {"metrics": metrics, "preset": preset, "tokenizer": tokenizer}
        scores = rougekit.divergence(hypotheses=texts(100), sources=sources, **options)
        assert not np.isinf(scores.values).any()
        assert np.isfinite(scores.means[0, 0])


@pytest.mark.parametrize(
    ("limit", "metric"),
    [("EXAMPLE_ITEMS", "js"), ("EXAMPLE_ITEMS", "memog"), ("FRAGMENT_WORD_PAIRS", "extractive")],
)
def test_limits_name_the_example(monkeypatch, limit, metric):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(RougekitError, match=r"example 2: .* limit of 50"):
        rougekit.divergence(hypotheses=["a", "a b"], sources=["a", "b " * 60], metrics=[metric])


def test_the_graphs_take_any_white_space_for_a_space():
    typeset, typed = "Quoi\u202f? 10\xa0km\u3000 à pied", "Quoi ? 10 km à pied"
    scores = rougekit.divergence(hypotheses=[typeset], references=[typed], metrics=["autosummeng"])
    assert scores.mean("autosummeng") == 1
