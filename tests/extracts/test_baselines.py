"""The baselines, against brute force and plain versions of their papers' formulas."""

import json
import math
import random
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from conftest import ROOT

import rougekit
from rougekit import RougekitError, RougekitWarning

pytestmark = pytest.mark.filterwarnings("ignore:a reference has no words")

DEMO = ROOT / "configs/demo"
SOURCE, REFERENCE = DEMO / "source.txt", DEMO / "reference.txt"
METHODS = ["lead", "random", "textrank", "lexrank", "lsa", "centroid", "oracle"]


def random_text(draw, most, words="abcdef", longest=6):
    sizes = [draw.randint(1, longest) for _ in range(draw.randint(1, most))]
    return [" ".join(draw.choices(words, k=size)) for size in sizes]


def marked(texts):
    return [" <n> ".join([*sentences, ""]) for sentences in texts]


def objective(metric, options):
    """From an example's candidates, as texts, to the sum of their scores."""
    names = [name.split(".")[0] for name in metric.split(",")]
    scorer = rougekit.Scorer(names, resamples=0, **options)

    def scores(candidates, references):
        found = scorer.score(hypotheses=candidates, references=[references] * len(candidates))
        return sum(found[column] * (-1 if column == "js" else 1) for column in metric.split(","))

    return scores


def size_of(sentences, unit):
    line = " ".join(sentences)
    return len({"sentences": sentences, "words": line.split(), "bytes": line}[unit])


def first_best(extracts, scores):
    best = np.nanmax(scores)
    return next(one for one, score in zip(extracts, scores, strict=True) if score > best - 1e-12)


@pytest.mark.parametrize("length", [{"sentences": 3}, {"words": 9}, {"bytes": 16}])
@pytest.mark.parametrize(
    ("metric", "options"),
    [
        ("rouge1.f,rouge2.f", {}),
        ("rouge2.recall", {}),
        ("rouge4.f,rouge1.precision", {}),
        ("rouge2.f", {"multi_ref": "best"}),
        ("rouge1.f", {"word_limit": 9, "stem": True}),
        ("rougeLsum.f", {}),
        ("js", {}),
    ],
)
def test_oracles_equal_brute_force(metric, options, length):
    draw = random.Random(f"{metric}{length}")
    count = 12 if options or metric in ("rougeLsum.f", "js") else 40
    sources = [random_text(draw, 7, longest=draw.choice([2, 6])) for _ in range(count)]
    references = [marked(random_text(draw, 3) for _ in range(draw.randint(1, 3))) for _ in sources]
    given = {"sources": marked(sources), "references": references, **options, **length}
    given["metric"] = metric.replace("js", "js(against=ref)")
    greedy, exact = (rougekit.baseline("oracle", **given, exact=way) for way in (False, True))
    scores = objective(metric, options)
    ((unit, most),) = length.items()
    for at, sentences in enumerate(sources):
        numbers = range(len(sentences))
        sizes = (combinations(numbers, size) for size in range(len(sentences) + 1))
        texts = {one: " <n> ".join(sentences[at] for at in one) for size in sizes for one in size}
        fitting = [one for one in texts if size_of([sentences[at] for at in one], unit) <= most]
        found = scores([texts[one] for one in fitting], references[at])
        score_of = dict(zip(fitting, np.nan_to_num(found, nan=-9), strict=True))
        assert tuple(exact.indices[at]) == first_best(fitting, list(score_of.values()))
        taken, before = (), None
        while taken != before:
            longer = (tuple(sorted({*taken, number})) for number in numbers)
            steps = [taken, *filter(score_of.__contains__, longer)]
            taken, before = first_best(steps, [score_of[one] for one in steps]), taken
        assert tuple(greedy.indices[at]) == taken


def plain_presumm(sentences, reference, most):
    def grams(text):
        words = re.sub("[^a-zA-Z0-9 ]", "", text).split()
        return set(words), set(zip(words, words[1:], strict=False))  # noqa: RUF007

    def f_score(found, wanted):
        hits = len(found & wanted)
        precision, recall = hits / max(1, len(found)), hits / max(1, len(wanted))
        return 2.0 * ((precision * recall) / (precision + recall + 1e-8))

    def score(numbers):
        own = zip(*(grams(sentences[number]) for number in numbers), strict=True)
        return sum(map(f_score, (set().union(*order) for order in own), grams(reference)))

    taken, best = [], 0
    for _ in range(min(most, len(sentences))):
        steps = [[*taken, number] for number in range(len(sentences)) if number not in taken]
        if score(step := max(steps, key=score)) <= best:
            break
        taken, best = step, score(step)
    return sorted(taken)


def test_the_preset_picks_presumms_sentences():
    draw, words = random.Random(5), ["a", "A", "b", "b's", "bs", "c-d", "cd", "é", "née", "1", "."]
    sources = [random_text(draw, 9, words) for _ in range(600)]
    references = [random_text(draw, 3, words) for _ in sources]
    texts = {"sources": marked(sources), "references": marked(references), "preset": "presumm"}
    for most in (3, 5):
        pairs = zip(sources, map(" ".join, references), strict=True)
        wanted = [plain_presumm(*pair, most) for pair in pairs]
        assert rougekit.baseline("oracle", **texts, sentences=most).indices == wanted


def plain_scores(method, sentences):
    """By the power method, on whole vectors."""
    bags, size = [Counter(sentence.split()) for sentence in sentences], len(sentences)
    words = sorted(set().union(*bags))
    counts = np.array([[bag[word] for word in words] for bag in bags], float)
    weights = counts * np.log((1 + size) / (counts > 0).sum(axis=0))
    units = weights / np.linalg.norm(weights, axis=1, keepdims=True)
    if method == "lsa":
        return np.abs(np.linalg.svd(units.T)[2])
    if method == "centroid":
        totals = weights.sum(axis=0)
        return [units @ (totals * (totals > 0.3 * totals.max()))] * size
    links = units @ units.T
    for one, other in np.ndindex(size, size) if method == "textrank" else ():
        logs = math.log(bags[one].total() * bags[other].total())
        links[one, other] = (one != other) * len(bags[one].keys() & bags[other].keys()) / logs
    ranks = np.ones(size)
    for _ in range(200):
        ranks = 0.15 + 0.85 * links @ (ranks / np.maximum(links.sum(axis=0), 1e-300))
    return [ranks] * size


@pytest.mark.parametrize("method", METHODS[2:6])
def test_rankings_follow_their_formulas(method):
    draw = random.Random(method)
    sources = [
        [" ".join([f"w{at}", "all", *random_text(draw, 1, "bcdefghjk", 9)]) for at in range(9)]
        for _ in range(40)
    ]
    found = rougekit.baseline(method, sources=marked(sources), stem=False, stopwords=False)
    for sentences, numbers in zip(sources, found.indices, strict=True):
        taken = []
        for scores in plain_scores(method, sentences)[:3]:
            left = [at for at in range(9) if at not in taken]
            taken.append(first_best(left, scores[left]))
        assert numbers == sorted(taken)


def test_the_centroid_of_word_vectors(write):
    vectors = write("words.vec", "boat 1 0 0\nship 1 .1 0\nferry .9 .5 0\ntax 0 0 1\nfog .3 1 0\n")
    source = "Tax <n> Boat ship <n> Ship boat boat <n> Ferry fog"
    found = rougekit.baseline("centroid", sources=[source], vectors=vectors, sentences=2)
    assert found.indices == [[1, 3]]  # the third sentence would repeat the second
    assert "words.vec@" in found.signature


def test_lengths():
    source = "One two three. Four five. * * * <n> Six seven eight nine."

    def lead(**length):
        found = rougekit.baseline("lead", sources=[source.replace(". ", ". <n> ")], **length)
        return found[0], found.indices[0]

    assert lead(sentences=9) == ("One two three.\nFour five.\nSix seven eight nine.", [0, 1, 3])
    assert lead(words=5) == ("One two three.\nFour five.", [0, 1])
    assert lead(words=4) == lead(bytes=20) == lead(word_limit=4) == ("One two three.\nFour", [0, 1])
    assert lead(bytes=15) == ("One two three.", [0])
    chinese = {"sources": ["港口有雾。渡轮停航。"], "lang": "zh"}
    assert rougekit.baseline("lead", **chinese, words=6)[0] == "港口有雾。\n渡轮"
    assert rougekit.baseline("lead", **chinese, bytes=8)[0] == "港口"
    assert rougekit.baseline("oracle", **chinese, references=["渡轮"], bytes=8)[0] == "渡轮"


def test_several_sources_and_lists_of_sentences():
    sources = [["A one. <n> A two.", "B one. <n> B two."], ["C one. <n> C two."]]
    assert rougekit.baseline("lead", sources=sources).indices == [[0, 1, 2], [0, 1]]
    assert rougekit.baseline("lead", sources=sources, sentences=2).indices == [[0, 2], [0, 1]]
    sentences = ["Fog came at dawn. Nobody sailed.", "It was cold.", "The ferry left."]
    found = rougekit.baseline("oracle", sources=[sentences], references=[["ferry", "a ferry"]])
    assert (found.indices, found.sentences) == ([[2]], [sentences])
    for lists in (None, "sentences"):
        broken = {"sources": [["Fog\ncame", *sentences[1:]]], "lists": lists}
        assert rougekit.baseline("oracle", **broken, references=["ferry"]).indices == [[2]]
    listed = ["Fog came at dawn. Nobody sailed.", "", "The ferry left"]
    texts = {"sources": [listed], "references": ["ferry"], "lists": "sentences"}
    found = rougekit.baseline("oracle", **texts)
    assert (found.indices, found.sentences) == ([[2]], [listed])


@pytest.mark.parametrize("method", METHODS)
def test_odd_sources_threads_and_the_signature(method, monkeypatch):
    sources = ["", "...", "Fog.", "Fog came. <n> " * 4, *SOURCE.read_text().splitlines()]
    texts = {"sources": sources, "references": ["Fog came.", *sources[1:]]}
    found = rougekit.baseline(method, **texts, sentences=2, seed=4, jobs=1)
    assert found[:3] == ["", "", "Fog."]
    assert len(found.indices[3]) == (2 if method in ("lead", "random", "oracle") else 1)
    monkeypatch.setattr("rougekit.text.blocks.BLOCK_BYTES", 1)
    again = rougekit.baseline(signature=found.signature, **texts, jobs=3)
    assert (again.indices, again.signature) == (found.indices, found.signature)


def test_random_is_even_and_follows_its_seed():
    sources = ["a <n> b <n> c <n> d"] * 2000
    found = rougekit.baseline("random", sources=sources, sentences=1)
    assert all(440 < count < 560 for count in Counter(found).values())
    assert list(found) != list(rougekit.baseline("random", sources=sources, sentences=1, seed=1))


def test_another_language_needs_no_option():
    sources = ["Туман лежал над гаванью. Паром не вышел из-за тумана. Паром ушёл в полдень."]
    with pytest.warns(RougekitWarning, match="does better with --lang"):
        assert "stem:no" in rougekit.baseline("lexrank", sources=sources).signature
    assert rougekit.baseline("lexrank", sources=sources, lang="ru", sentences=1).indices == [[1]]


def test_outputs(cli, write):
    write("s.txt", "Fog came. Nobody sailed. It lifted.\n\nGeese are back.\n")
    write("r.txt", "Nobody sailed until it lifted\n\nTaxes\n")
    oracle = ["baseline", "oracle", "--source=s.txt", "--ref=r.txt"]
    assert cli(*oracle).out == "Nobody sailed. It lifted.\n\n\n"
    assert cli(*oracle, "--join= <n> ").out == "Nobody sailed. <n> It lifted.\n\n\n"
    assert cli(*oracle, "--format=indices").out == "1 2\n\n\n"
    assert cli(*oracle, "--format=csv").out.splitlines()[-1] == "3,,"
    first = json.loads(cli(*oracle, "--format=jsonl").out.splitlines()[0])
    assert [first["sentences"][at] for at in first["indices"]] == first["summary"].split("\n")
    cli(*oracle, "-o", "s.txt").refuses("would be lost")


def test_lines_follow_the_sources_rows(cli, write):
    write("s.csv", "id,source\na,Fog came. Boats left.\nb,Geese came. Ice left.\n")
    oracle = ["baseline", "oracle", "--source=s.csv", "--ref=r.csv", "--format=indices"]
    write("r.csv", "id,reference\nb,Geese came\na,Boats left\n")
    assert cli(*oracle).out == "1\n0\n"
    write("r.csv", "id,reference\nb,Geese came\n")
    cli(*oracle).refuses("--format jsonl")
    assert json.loads(cli(*oracle, "--format=jsonl").out)["id"] == "b"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lead --sentences 2 --words 9", "only one of them"),
        ("lead --exact", "--exact is for oracle"),
        ("oracle", "needs references"),
        ("oracle --ref s.txt --preset presumm --stem", "has no --stem"),
        ("oracle --ref s.txt s.txt --preset presumm", "one reference"),
        ("oracle --ref s.txt s.txt --metric bleu --multi-ref pool", "cannot follow"),
        ("oracle --ref s.txt --metric words", "better direction"),
        ("oracle --ref s.txt --metric rouge1.g", "rouge1.recall"),
        ("oracle --ref s.txt --exact --sentences 9", "more than 10,000,000,000 extracts"),
        ("oracle --ref s.txt --exact --metric rougeL", "more than 1,000,000 extracts"),
        ("lsa", "limit for lsa is 5,000"),
        ("lexrank", "limit for lexrank is 10,000"),
        ("", "name a baseline"),
    ],
)
def test_refusals(cli, write, arguments, message):
    write("s.txt", "Fog came <n> " * 10_001)
    cli("baseline", *arguments.split(), "--source=s.txt").refuses(message)


def test_rows_of_score_compare_and_run(cli, write):
    texts = {"source": SOURCE, "ref": REFERENCE}
    names = ["lead", "lexrank(words=20)", "oracle(metric=rouge2.recall,exact)"]
    own = [{}, {"words": 20}, {"metric": "rouge2.recall", "exact": True, "stem": True}]
    made = {
        name: rougekit.baseline(name.split("(")[0], **texts, **options)
        for name, options in zip(names, own, strict=True)
    }
    wanted = rougekit.score(
        hypotheses=made, references=REFERENCE.read_text().splitlines(), stem=True
    )
    scores = rougekit.score(**texts, baselines=names, stem=True)
    assert (scores.systems, scores.values.tolist()) == (names, wanted.values.tolist())

    flags = ["--source", SOURCE, "--ref", REFERENCE, "--stem", "--baselines", ",".join(names)]
    compared = cli("compare", DEMO / "careful.txt", *flags, "--baseline=lead", "--format=json")
    assert {row["system"] for row in compared.json()["differences"]} == {"careful", *names[1:]}

    inputs = f"{{source: {SOURCE}, ref: {REFERENCE}, baselines: [{', '.join(names)}]}}"
    plan = write("run.yaml", f"version: 1\ninputs: {inputs}\nsettings: {{stem: true}}\n")
    assert rougekit.run(plan).scores.values.tolist() == wanted.values.tolist()


def test_rows_beside_a_table_with_or_without_summaries():
    row = {"article": "Fog came. Nobody sailed.", "highlights": "Fog came."}
    assert rougekit.score([row], baselines="oracle").mean("rouge2.f", "oracle") == 1
    scores = rougekit.score([row | {"prediction": "Fog"}], baselines="lead")
    assert scores.systems == ["system", "lead"]
    with pytest.raises(RougekitError, match="as is a baseline"):
        rougekit.score([row | {"lead": "Fog"}], hyp="lead", baselines="lead")
