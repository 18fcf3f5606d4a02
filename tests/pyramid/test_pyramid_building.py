"""`pyramid build` and `pyramid annotate`, with word vectors in place of a model."""

import random
from collections import Counter
from itertools import combinations, pairwise, permutations
from pathlib import Path

import numpy as np
import pytest

import rougekit
from rougekit import RougekitError
from rougekit.pyramid.built.grouping import Graph, capacity, group_segments
from rougekit.pyramid.built.segments import Segmenter
from rougekit.pyramid.built.settings import BuildSettings

MEANINGS = [
    "fog mist",
    "ferry boat",
    "cancelled stopped",
    "passengers travellers",
    "sailed departed",
    "noon midday",
    "tickets fares",
    "refunded repaid",
    *("harbour", "hall", "crowded", "gulls", "screamed", "captain", "apologised"),
    *("coffee", "sold", "paint", "blue"),
]
REFERENCES = {
    "ann": "Fog cancelled the ferry. Passengers sailed at noon. Tickets were refunded. Gulls screamed.",  # noqa: E501
    "bo": "Mist stopped the boat. Travellers departed at midday. The captain apologised.",
    "cy": "The harbour hall was crowded. Fares were repaid. The fog stopped the boat.",
}
pytestmark = pytest.mark.filterwarnings("ignore:.*has no vector for")


@pytest.fixture
def vectors(write):
    rows = np.eye(len(MEANINGS), dtype=int)
    lines = (
        " ".join([word, *map(str, row)])
        for words, row in zip(MEANINGS, rows, strict=True)
        for word in words.split()
    )
    return write("toy.vec", "\n".join(lines))


@pytest.fixture
def topic(write, vectors):
    return [write(f"{name}.txt", text).name for name, text in REFERENCES.items()]


def random_graph(rng):
    places = [
        (reference, (reference, sentence), cut)
        for reference in range(rng.randint(2, 7))
        for sentence in range(rng.randint(1, 6))
        for cut in range(rng.randint(1, 3))
        for _ in range(cut + 1)
    ]
    references, sentences, cuts = zip(*places, strict=True)
    points = np.array([[rng.gauss(0.5, 1) for _ in range(3)] for _ in places], dtype=np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    numbers = np.array([sentences.index(it) for it in sentences])
    return Graph((points @ points.T).round(2), np.array(references), numbers, np.array(cuts))


@pytest.mark.parametrize("tier_limits", [True, False])
def test_units_keep_eduas_constraints(tier_limits):
    rng, heaviest = random.Random(0), 0
    for _ in range(150):
        graph, threshold = random_graph(rng), rng.choice([0.3, 0.7, 0.9])
        groups = group_segments(graph, threshold, tier_limits)
        used = sorted(at for group in groups for at in group)
        cuts = {graph.sentence[at]: graph.cut[at] for at in used}
        assert cuts.keys() == set(graph.sentence)
        assert used == [at for at, it in enumerate(graph.sentence) if graph.cut[at] == cuts[it]]
        for one, other in (pair for group in groups for pair in combinations(group, 2)):
            assert graph.reference[one] != graph.reference[other]
            assert graph.similarity[one, other] >= np.float32(threshold)
        tiers = sorted(Counter(map(len, groups)).items())
        heaviest = max(heaviest, tiers[-1][0])
        if tier_limits:
            assert all(upper[1] < lower[1] or upper[1] == 1 for lower, upper in pairwise(tiers))
            assert all(n <= capacity(len(graph.cut), w) for w, n in tiers if w > 1)
        else:
            for one, other in combinations([group[0] for group in groups if len(group) == 1], 2):
                is_apart = graph.similarity[one, other] < np.float32(threshold)
                assert is_apart or graph.reference[one] == graph.reference[other]
    assert heaviest > 3


def test_paraphrases_make_one_unit(vectors):
    pyramid = rougekit.pyramid_build(REFERENCES.values(), vectors=vectors)
    assert pyramid.weights() == [3, 2, 2, 1, 1, 1]
    assert {it.label for it in pyramid.units[0].contributors} == {
        "Fog cancelled the ferry.",
        "Mist stopped the boat.",
        "The fog stopped the boat.",
    }


def test_only_pyrevals_tier_limits_split_what_all_references_share(vectors):
    def weights(**options):
        return rougekit.pyramid_build([REFERENCES["ann"]] * 3, vectors=vectors, **options).weights()

    assert weights() == weights(preset="ducview") == [3] * 4
    assert weights(preset="pyreval") == weights(tier_limits=True) == [3, 2, 2, *[1] * 5]
    assert weights(preset="pyreval", tier_limits=False) == [3] * 4


@pytest.mark.parametrize(
    ("lang", "sentence", "finest"),
    [
        ("en", "Fog stopped the early ferry and all tickets will be refunded.", 2),
        ("en", "On Monday, 1,200 men, women and children waited.", 1),
        ("de", "Die Fähre fiel am Morgen aus, weil dichter Nebel im Hafen lag.", 2),
        ("zh", "早班渡轮因大雾停航，乘客中午才出发，船票将全额退款。", 3),
    ],
)
def test_each_cut_covers_its_sentence(lang, sentence, finest):
    text, segments = Segmenter(BuildSettings.create(lang=lang), False).segmented(f"…\n{sentence}")
    sizes = Counter(it.cut for it in segments)
    assert (sizes[0], sizes[max(sizes)]) == (1, finest)
    for cut in sizes:
        pieces = [text[slice(*it.span)] for it in segments if it.cut == cut]
        assert "".join(pieces).replace(" ", "") == sentence.replace(" ", "")


def test_the_order_of_files_changes_no_byte(cli, topic):
    built = {cli("pyramid", "build", *it, "--vectors=toy.vec").out for it in permutations(topic)}
    assert len(built) == 1
    assert "<scu" in built.pop()


def test_ties_do_not_depend_on_any_order(vectors):
    rng, words = random.Random(2), " ".join(MEANINGS[:4]).split()

    def text():
        return "\n".join(" ".join(rng.sample(words, 2)) for _ in range(5))

    for _ in range(15):
        references, summary = [text() for _ in range(4)], text()
        pyramid = rougekit.pyramid_build(references, vectors=vectors)
        assert rougekit.pyramid_build(references[::-1], vectors=vectors) == pyramid
        both = [pyramid, pyramid._replace(units=pyramid.units[::-1])]
        found = rougekit.pyramid_annotate(hypotheses=[summary] * 2, pyramids=both, vectors=vectors)
        np.testing.assert_array_equal(*found.scores().values[0])


def test_one_segment_takes_one_unit(cli, topic, write):
    write("keen.txt", "Mist cancelled the boat. Fog stopped the ferry. Fares were refunded.")
    write("off.txt", "Blue paint."), write("mute.txt", "")
    assert cli("pyramid", "build", *topic, "--vectors=toy.vec", "-o", "t.pyr").status == 0
    assert rougekit.read_pyramid("t.pyr").weights() == [3, 2, 2, 1, 1, 1]
    annotate = ("pyramid", "annotate", "--pyramid=t.pyr", "keen.txt", "off.txt", "mute.txt")
    result = cli(*annotate, "--vectors=toy.vec", "--format=json", "--save-pan=pans").json()
    means = {name: [it["mean"] for it in row.values()] for name, row in result["systems"].items()}
    assert means["keen"] == pytest.approx([5, 5 / 7, 5 / 8, 2 / 3])  # the repeat adds nothing
    assert means["off"] == means["mute"] == [0] * 4
    assert rougekit.pyramid_score("pans/keen").values[0, 0] == pytest.approx(means["keen"])
    assert cli(*annotate, "--signature", result["signature"], "--format=json").json() == result
    rows = cli(*annotate, "--vectors=toy.vec", "--verdicts", "--format=csv").out.splitlines()
    assert [row.split(",")[2] for row in rows[1:]] == ["0", "3", "2", "0"]


def test_a_sentence_that_states_two_units_gets_both(vectors):
    summary = "The fog stopped the ferry at the time, and all the tickets were refunded."
    references = [list(REFERENCES.values())]
    for segments, raw in (("clauses", 5), ("sentences", 3)):
        found = rougekit.pyramid_annotate(
            hypotheses=[summary], references=references, vectors=vectors, segments=segments
        )
        assert found.scores().mean("pyramid.raw") == raw


def test_many_examples_by_folder_and_by_name(cli, write, vectors):
    for example in ("a b", "10", "9"):
        write(f"system/{example}.txt", REFERENCES["bo" if example == "9" else "cy"])
        for name, text in REFERENCES.items():
            write(f"refs/{example}/{name}.txt", text + " Coffee sold." * (example == "9"))
    common = ("--vectors=toy.vec", "--hyp=system", "--per-example", "--format=csv")
    cli("pyramid", "build", "--ref=refs", "--vectors=toy.vec", "-o", "built")
    assert sorted(it.name for it in Path("built").iterdir()) == ["10.pyr", "9.pyr", "a b.pyr"]
    direct = cli("pyramid", "annotate", "--ref=refs", *common)
    assert cli("pyramid", "annotate", "--pyramid=built", *common).out == direct.out != ""
    assert (
        "Left out: 2 with no units"
        in cli("pyramid", "annotate", "--pyramid=built/9.pyr", *common).err
    )


def test_references_from_a_table(cli, write, vectors):
    write("t.jsonl", '{"id": "../x", "references": ["Fog cancelled.", "Mist stopped."]}\n')
    assert cli("pyramid", "build", "--input=t.jsonl", "--vectors=toy.vec", "-o", "out").status == 0
    assert [rougekit.read_pyramid(it).weights() for it in Path("out").iterdir()] == [[2]]


def test_bad_input(cli, topic, write):
    build, annotate = (("pyramid", it, "--vectors=toy.vec") for it in ("build", "annotate"))
    write("two.txt", "Fog.\nMist.\n"), write("dots.txt", "…"), write("blank.txt", "")
    write("empty.pyr", "<pyramid><text><line>Fog.</line></text></pyramid>")
    cli(*build).refuses("FILES")
    cli(*build, "ann.txt", "-o", "t.pyr").refuses("two references")
    cli(*build, "dots.txt", "blank.txt", "-o", "t.pyr").refuses("no words")
    cli(*build, "--ref=two.txt", "--ref=two.txt", "-o", "t.pyr").refuses("folder", "without --ref")
    cli(*build, *topic, "--model=some").refuses("not both")
    cli(*build, *topic, "--link-threshold=83").refuses("from 0 to 1")
    assert not Path("t.pyr").exists()
    assert "left out" in cli(*build, *topic, "blank.txt").err
    cli(*annotate, "--hyp=two.txt").refuses("--pyramid", "--ref")
    cli(*annotate, "--hyp=two.txt", "--pyramid=empty.pyr").refuses("no units")
    cli(*annotate, "empty.pyr", "--pyramid=empty.pyr").refuses("no plain text")
    write("long.txt", "Fog.\n" * 10_001)
    cli(*build, "long.txt", "ann.txt").refuses("limit is 10,000")
    with pytest.raises(RougekitError, match="one for each"):
        rougekit.pyramid_annotate(hypotheses=["Fog."], pyramids=[1, 2])
