"""Files of word vectors, ROUGE-WE, and its mix with ROUGE. None of this needs a model."""

import gzip
import random
import subprocess
import sys
import warnings
from collections import Counter

import numpy as np
import pytest

import rougekit
from rougekit import RougekitError, RougekitWarning
from rougekit.text.analysis import Analysis
from rougekit.text.vectors import read_vectors

CLEAN = "4 3\ncat 1 0 0\nKitten 0.9 0.1 0\nStraße 0 1 0\nkitten 0 0 1\n"
WORDS = ["kitten", "strasse", "cat", "unknown"]
ROWS = [[0.9, 0.1, 0], [0, 1, 0], [1, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.vec", CLEAN),
        ("glove.txt", CLEAN.partition("\n")[2]),
        ("windows.vec", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("fasttext.vec", CLEAN.replace("\n", " \n")),
        ("tabs.vec", CLEAN.replace(" ", "\t")),
        ("blank.vec", "\n" + CLEAN.replace("\n", "\n\n").strip()),
        ("head.vec", CLEAN.replace("4 3", "2000000 3")),
        ("phrase.vec", CLEAN.replace("\nStraße", "\nStraße des 17. 5 5 5\nStraße")),
        ("decomposed.vec", CLEAN + "a\xa0b 1 1 1\n"),
        ("broken-word.vec", CLEAN.encode() + b"\xc3 1 1 1\n"),
        ("packed.vec.gz", gzip.compress(CLEAN.encode(), mtime=0)),
    ],
)
def test_files_as_they_are_saved(write, name, content):
    found = read_vectors(str(write(name, content)), WORDS, Analysis())
    np.testing.assert_allclose(found.rows, ROWS)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("", 1),
        ("4 3\n", 2),
        ("just some words\n", 1),
        (CLEAN.replace("0.9", "0,9"), 3),
        (CLEAN.replace("0.9", "nan"), 3),
        (CLEAN.replace("0.9 ", ""), 3),
        (CLEAN.replace("0.9 ", "0.9 0.9 "), 3),
        (CLEAN.replace("Straße 0 1 0", "Straße 0 1 0 0"), 4),
        (CLEAN.encode("utf-16"), 1),
        (b"\xba\x16O/\x0c\x00\x00\x00,\x01\x00\x00\n\x05", 1),
        ("1 999999999\ncat 1 2\n", 2),
    ],
)
def test_bad_files_name_the_line(write, content, line):
    with pytest.raises(RougekitError, match=rf"bad\.vec, line {line}: .*fastText"):
        read_vectors(str(write("bad.vec", content)), WORDS, Analysis())


def test_fuzzed_files_give_finite_vectors_or_one_error(write):
    rng, outcomes = random.Random(0), Counter()
    pieces = [b" ", b"\n", b"\r", b"\0", b"\xff", b"1e400", b"-", b"inf", b"9" * 30, b"cat", b""]
    for _ in range(2000):
        data = bytearray(CLEAN.encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 5)] = rng.choice(pieces)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", RougekitWarning)
                found = read_vectors(str(write("fuzz.vec", bytes(data))), WORDS, Analysis(), 2)
            assert np.isfinite(found.rows).all()
            outcomes["read"] += 1
        except RougekitError:
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 100


def test_another_languages_vectors_get_a_warning(write):
    with pytest.warns(RougekitWarning, match="no vector for 2 of the 3 words"):
        read_vectors(str(write("en.vec", CLEAN)), ["cat", "gato", "rua"], Analysis())


def soft_hits(summary, reference, order, vectors):
    """The definition, one pair of n-grams at a time."""

    def ngrams(words):
        return Counter(tuple(words[at : at + order]) for at in range(len(words) - order + 1))

    def similarity(one, other):
        if one == other:
            return 2
        if not all(word in vectors for word in one + other):
            return 0
        a, b = (sum(vectors[word] for word in ngram) for ngram in (one, other))
        return round(a @ b / np.linalg.norm(a) / np.linalg.norm(b), 5)

    left, hits = ngrams(reference), 0
    for ngram, count in ngrams(summary).items():
        best = max(+left, key=lambda it: similarity(ngram, it), default=None)
        if best and similarity(ngram, best) >= 0.8:
            hits += min(count, left[best])
            left[best] -= min(count, left[best])
    return hits


@pytest.fixture
def random_corpus(write):
    rng = np.random.default_rng(1)
    vectors = {word: rng.normal(size=3).round(3) for word in "abcdefghij"}
    path = write("r.vec", "".join(f"{w} {x} {y} {z}\n" for w, (x, y, z) in vectors.items()))

    def text():
        return " ".join(rng.choice(list("abcdefghijkl"), rng.integers(3, 14)))

    references = [[text() for _ in range(rng.integers(1, 4))] for _ in range(60)]
    return vectors, path, [text() for _ in references], references


@pytest.mark.parametrize("order", [1, 2, 3])
def test_rouge_we_follows_its_definition(random_corpus, order):
    vectors, path, summaries, references = random_corpus
    name = f"rougeWE{order}"
    scores = rougekit.score(
        hypotheses=summaries, references=references, metrics=[name], vectors=path
    )
    for at, (summary, group) in enumerate(zip(summaries, references, strict=True)):
        hits = sum(soft_hits(summary.split(), it.split(), order, vectors) for it in group)
        size = sum(len(it.split()) - order + 1 for it in group)
        assert scores[f"{name}.recall"][at] == pytest.approx(hits / size)
        size = len(group) * (len(summary.split()) - order + 1)
        assert scores[f"{name}.precision"][at] == pytest.approx(hits / size)


@pytest.mark.parametrize("options", [{"multi_ref": "jackknife"}, {"average": "corpus"}])
def test_unrelated_vectors_give_rouge_n(random_corpus, write, options):
    _, _, summaries, references = random_corpus
    rows = (" ".join([word, *("01"[word == it] for it in "abcdefghij")]) for word in "abcdefghij")
    path = write("apart.vec", "\n".join(rows))
    texts = {"hypotheses": {"a": summaries, "b": summaries[::-1]}, "references": references}
    mixed = rougekit.score(**texts, metrics="ROUGE-WE,rouge2,rouge1", vectors=path, **options)
    plain = rougekit.score(**texts, metrics="rouge1,rouge2", **options)
    assert mixed.columns[::3] == ["rougeWE1.recall", "rouge2.recall", "rouge1.recall"]
    np.testing.assert_array_equal(mixed.values[:, :, :6], plain.values)
    assert mixed.estimate("rougeWE1.f", "b") == pytest.approx(plain.estimate("rouge1.f", "b"))
    assert mixed.estimate("rouge2.f", "a") == pytest.approx(plain.estimate("rouge2.f", "a"))


def test_the_signature_names_the_vectors_and_reruns(cli, write):
    write("v.vec", CLEAN), write("hyp.txt", "Kittens and a kitten\n"), write("ref.txt", "a cat\n")
    files = ("score", "--hyp=hyp.txt", "--ref=ref.txt", "--format=json")
    first = cli(*files, "--metrics=rouge1,rougeWE1", "--vectors=v.vec", "--stem").json()
    assert first["systems"]["hyp"]["rouge1.recall"]["mean"] == 0.5
    assert first["systems"]["hyp"]["rougeWE1.recall"]["mean"] == 1
    assert cli(*files, "--signature", first["signature"]).json() == first
    write("v.vec", CLEAN + "a 1 1 1\n")
    assert "but this run has v.vec@" in cli(*files, "--signature", first["signature"]).err
    plain = cli(*files).json()["signature"]
    assert not any(word in plain for word in ("model", "vectors", "layer", "idf", "precision"))


def test_what_cannot_be_scored_is_refused_before_a_model_is_sought(cli, write):
    write("a.txt", "one two\n")
    both = ("score", "--hyp=a.txt", "--ref=a.txt")
    cli(*both, "--metrics=bertscore,blanc").refuses("--source")
    cli("score", "--hyp=a.txt", "--source=a.txt", "--metrics=blanc,bertscore").refuses("--ref")
    cli(*both, "--metrics=bertscor").refuses("Did you mean 'bertscore'")
    cli(*both, "--metrics=blanc", "--blanc-gap=0").refuses("gap")
    cli(*both, "--metrics=rougeWE1", "--vectors=none.vec").refuses("none.vec")
    assert "--idf has no effect" in cli(*both, "--idf").err


def test_plain_rouge_loads_nothing_of_the_models():
    code = (
        "import sys, rougekit, rougekit.cli.score;"
        "rougekit.score(hypotheses=['a'], references=['a']);"
        "print([it for it in sys.modules if it.startswith('rougekit') and 'model' in it])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout == b"[]\n"
