"""The presets and stemmers against the programs that they reproduce."""

import json
import os
import random
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import rouge
import rouge_chinese
import rouge_metric
from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer

import rougekit
from rougekit.text.stemmers import make_stemmer

# Every example takes the oracles minutes, so CI asks for that and `make test` takes a sample.
STEP = 1 if os.environ.get("ROUGEKIT_ALL_EXAMPLES") else 40
CORPORA = ["realsumm", "summeval", "scitldr", "squality"]
GOOGLE_MEASURES = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]


def rows(folder):
    lines = (
        line for path in sorted(folder.glob("*.jsonl")) for line in path.open(encoding="utf-8")
    )
    return map(json.loads, lines)


def examples(shared, corpus):
    """Each summary with its references."""
    folder = shared / corpus
    if corpus == "realsumm":
        references = (folder / "references.txt").read_text(encoding="utf-8").split("\n")
        for path in sorted((folder / "summaries").iterdir()):
            summaries = path.read_text(encoding="utf-8").split("\n")[:100]
            yield from ((ours, [gold]) for ours, gold in zip(summaries, references, strict=False))
    for row in rows(folder):
        if corpus == "summeval":
            yield from ((it["sys_summ"], row["ref_summs"]) for it in row["sys_summs"].values())
        elif corpus == "scitldr":
            yield "\n".join(row["source"]), row["target"]
        else:
            for question in row["questions"]:
                first, *others = (it["response_text"] for it in question["responses"])
                yield first, others


def sample(shared, corpus):
    """With a line for each sentence, since the oracles do not look for them."""
    chosen = list(examples(shared, corpus))[::STEP]
    hypotheses = [ours.replace(". ", ".\n") for ours, _ in chosen]
    return hypotheses, [[text.replace(". ", ".\n") for text in gold] for _, gold in chosen]


def assert_equals_google(hypotheses, references, stem):
    scores = rougekit.score(
        hypotheses=hypotheses,
        references=references,
        metrics=GOOGLE_MEASURES,
        preset="rouge-score",
        stem=stem,
    )
    google = rouge_scorer.RougeScorer(GOOGLE_MEASURES, use_stemmer=stem)
    results = map(google.score_multi, references, hypotheses)
    expected = [[(it.recall, it.precision, it.fmeasure) for it in row.values()] for row in results]
    np.testing.assert_allclose(scores.values.ravel(), np.ravel(expected), rtol=0, atol=1e-12)


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize("corpus", CORPORA)
def test_preset_equals_rouge_score(shared, corpus, stem):
    assert_equals_google(*sample(shared, corpus), stem)


@pytest.mark.parametrize("stem", [False, True])
def test_preset_equals_rouge_score_on_odd_text(stem):
    texts = [
        "İstanbul 3\u212a <t> café_au lait",
        "a\n\nb <n> don't\r\nskies",
        "lying i stanbul 3k t",
    ]
    assert_equals_google(texts * 3, [[it] for it in texts for _ in texts], stem)


PACKAGES = {"rouge": rouge, "rouge-chinese": rouge_chinese}


def assert_equals_package(package, pairs):
    """Float for float. It refuses an empty text, and runs out of stack on a long sentence."""
    theirs = PACKAGES[package].Rouge(["rouge-1", "rouge-2", "rouge-4", "rouge-l"])
    scored, expected = [], []
    for pair in pairs:
        with suppress(ValueError, RecursionError):
            expected.append([[*row.values()] for row in theirs.get_scores(*pair)[0].values()])
            scored.append(pair)
    assert len(scored) > 0.8 * len(pairs)
    hypotheses, references = zip(*scored, strict=True)
    metrics = "rouge1,rouge2,rouge4,rougeL,rougeLsum"
    scores = rougekit.score(
        hypotheses=hypotheses, references=references, metrics=metrics, preset=package
    )
    assert (
        scores.values.ravel().tolist() == np.ravel([[*row, row[-1]] for row in expected]).tolist()
    )


@pytest.mark.parametrize("corpus", CORPORA)
def test_preset_equals_rouge(shared, corpus):
    chosen = list(examples(shared, corpus))[:: STEP * 2 - 1]
    # The references take turns, since the package is slow.
    assert_equals_package("rouge", [(ours, gold[len(ours) % len(gold)]) for ours, gold in chosen])


def test_preset_equals_rouge_chinese(shared):
    lines = (shared / "csl/ts-test.tsv").read_text("utf-8").splitlines()[::STEP]
    pairs = [[" ".join(text) for text in line.split("\t")[1:]] for line in lines]
    assert_equals_package("rouge-chinese", pairs)


@pytest.mark.filterwarnings("ignore:a reference has no words")
@pytest.mark.parametrize("package", PACKAGES)
def test_presets_equal_the_packages_on_odd_text(package):
    rng = random.Random(1)
    parts = [
        *"aAbcd好éİ",
        *" " * 9,
        *"..。！？?”’，…\n\r\0\x1c\xa0'",
        "e\u0301",
        "...",
        "……",
        "<n>",
    ]
    texts = ["".join(rng.choices(parts, k=rng.randrange(60))) for _ in range(1200)]
    assert_equals_package(package, list(zip(texts[::2], texts[1::2], strict=True)))


@pytest.mark.parametrize("package", PACKAGES)
def test_the_packages_presets_with_several_systems_and_references(package):
    systems = {"one": ["a b a. c", None, ""], "two": ["c c a", "d. e d", "e"]}
    references = [["a c. a", "b b"], ["d e"], ["e e", "f"]]
    scorer = rougekit.Scorer(preset=package, multi_ref="best")
    scores = scorer.score(hypotheses=systems, references=references, missing="skip")
    for texts, rows in zip(systems.values(), scores.values, strict=True):
        for text, gold, row in zip(texts, references, rows, strict=True):
            if text is not None:
                each = [scorer.score_pair(hypothesis=text, reference=one) for one in gold]
                assert (
                    row[2::3].tolist()
                    == np.max([[*one.values()] for one in each], 0)[2::3].tolist()
                )
    with pytest.raises(rougekit.RougekitError, match="has no rougeW"):
        rougekit.Scorer("rougeW", preset=package)


@pytest.mark.parametrize("corpus", CORPORA)
def test_preset_equals_perl(shared, perl, write, tmp_path, corpus):
    hypotheses, references = sample(shared, corpus)
    listing = [
        " ".join(write(f"{at}.{n}", text).name for n, text in enumerate([ours, *gold]))
        for at, (ours, gold) in enumerate(zip(hypotheses, references, strict=True))
    ]
    write("list", "\n".join(listing))
    report = perl("-n2", "-w1.2", "-24", "-u", "-m", "-d", "-r2", "-zSPL", "list", cwd=tmp_path)
    expected = np.array(re.findall(r"R:(\S+) P:(\S+) F:(\S+)", report), float)
    metrics = ["rouge1", "rouge2", "rougeLsum", "rougeW", "rougeSU4"]
    scores = rougekit.score(
        hypotheses=hypotheses, references=references, metrics=metrics, preset="rouge155", stem=True
    )
    ours = scores.values[0].reshape(-1, len(metrics), 3).transpose(1, 0, 2)
    assert np.array_equal(ours.reshape(-1, 3), expected)


@pytest.fixture(scope="module")
def words(shared):
    found = set()
    for path in shared.rglob("*"):
        if path.is_file():
            found.update(re.findall(rb"[a-z0-9]+", path.read_bytes().lower()))
    return sorted(found)


def test_stemmer_equals_perls_on_every_word(perl, words):
    script = Path(rouge_metric.__file__).with_name("RELEASE-1.5.5") / "ROUGE-1.5.5.pl"
    perl("-z", "SPL", os.devnull)  # installs what the script needs
    # With no arguments the script stops at its usage text, and leaves its subroutines defined.
    program = 'do $ENV{SCRIPT}; initialise(); chomp, print stem($_), "\\n" while <STDIN>'
    stems = subprocess.run(
        ["perl", "-I", script.parent, "-e", program],
        input=b"\n".join(words),
        env=os.environ | {"SCRIPT": str(script)},
        capture_output=True,
        check=True,
    ).stdout.split()
    stem = make_stemmer("rouge155-no-wordnet", any_length=True)
    assert len(words) > 50_000
    assert [(word, it) for word, it in zip(words, stems, strict=True) if stem(word) != it] == []


@pytest.mark.parametrize(
    ("name", "mode"), [("nltk", "NLTK_EXTENSIONS"), ("martin", "MARTIN_EXTENSIONS")]
)
def test_stemmer_equals_nltks(words, name, mode):
    ours, theirs = make_stemmer(name, any_length=True), PorterStemmer(mode).stem
    assert [it for it in words[:: STEP // 8 or 1] if ours(it).decode() != theirs(it.decode())] == []
