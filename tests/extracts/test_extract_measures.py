"""Relative utility, rank correlation and the LSA similarities, against their definitions."""

import json
import math
import random

import numpy as np
import pandas
import pytest
from scipy.stats import spearmanr

import rougekit
from rougekit import RougekitError, RougekitWarning

SENTENCES = [
    "Fog lay over the harbour.",
    "The ferry stayed in.",
    "It's cold.",
    "Boats left at noon.",
]
SOURCE = " ".join(SENTENCES)
EXTRACT = f"{SENTENCES[0]} {SENTENCES[3]}"
RATINGS = [[10, 8, 2, 5], [10, 9, 3, 6], [5, 8, 4, 9]]
WORKED = [0.832989, 0.840185, 0.731997, 0.933492]  # Radev and Tam's example
OTHER = [[1, 2, 9, 0], [0, 3, 8, 1]]


def utility(extract=EXTRACT, ratings=RATINGS, source=SOURCE, **options):
    scores = rougekit.score(
        hypotheses=[extract], sources=[source], sentence_ratings=[ratings], **options
    )
    return scores.values[0, 0].tolist()


def test_the_worked_example():
    assert utility() == pytest.approx(WORKED, abs=5e-7)


@pytest.mark.parametrize(
    "extract",
    [
        "boats left at noon . fog lay over the harbour .",
        "Fog lay over the harbour Boats left at noon",
        f"{EXTRACT} {SENTENCES[0]}",
        "Fog lay over the harbour. <n> Boats left at",
        f"{EXTRACT} The fer",
    ],
)
def test_an_extract_is_known_by_its_letters(extract):
    assert utility(extract) == utility()


def test_tokenized_and_other_scripts():
    assert utility("it ’s cold") == utility("It's cold.")
    chinese = utility("港口有雾。中午开船！", source="港口有雾。渡轮停航。天很冷。中午开船！")
    assert chinese == utility()


@pytest.mark.parametrize(("extract", "first"), [("1 4", 1), ("[3, 0]", 0), ("4;1;4", 1)])
def test_numbers_of_sentences_need_no_source(extract, first):
    scores = rougekit.score(hypotheses=[extract], sentence_ratings=[RATINGS], numbered_from=first)
    assert scores.values[0, 0].tolist() == utility()


def test_what_has_no_score():
    assert np.isnan(utility("")).all()
    assert np.isnan(utility(ratings=RATINGS[0])).tolist() == [False, True, False, True]
    assert math.isnan(utility(ratings=[[9, 9, 0, 0], [0, 0, 9, 9]])[3])  # J is below R
    assert utility(ratings=[*RATINGS, [0] * 4, [None] * 4]) == utility()
    with pytest.warns(RougekitWarning, match="not made of its source's sentences.*example 1"):
        assert np.isnan(utility("The ferry waited for the fog.")).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ratings": [[1, 2, 3]]}, "has 4 sentences, but 3 are rated"),
        ({"ratings": [[1, 2, 3, 4], [1, None, 3, 4]]}, "each of its 4 sentences"),
        ({"ratings": [[1, 2, -3, 4]]}, "0 or more"),
        ({"ratings": [[1, 2, "high", 4]]}, "'high' is not a number"),
        ({"extract": "0 3", "numbered_from": 1}, "the numbers 1 to 4"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RougekitError, match=message):
        utility(**arguments)


def test_a_list_of_sentences_is_not_split_again():
    source = ["Fog came. It stayed.", "", "Cold", "Boats left"]
    assert utility("Fog came. It stayed. Boats left", source=source, lists="sentences") == utility()


def long_rows(first=1):
    examples = {"1": RATINGS, "2": OTHER}
    return [
        {"id": name, "sentence": at + first, "judge": f"j{judge}", "rating": rating}
        for name, judges in examples.items()
        for judge, ratings in enumerate(judges)
        for at, rating in enumerate(ratings)
    ]


def tables():
    long, examples = pandas.DataFrame(long_rows()), [RATINGS, OTHER]
    wide = long.pivot(index=["id", "sentence"], columns="judge", values="rating").reset_index()
    named = wide.rename(columns={"j0": "Anna", "j1": "Ben", "j2": "Cleo"})
    by_judge = [{f"j{at}": own for at, own in enumerate(judges)} for judges in examples]
    lines = [{"ratings": judges} for judges in examples]
    return {
        "long.csv": long.to_csv(index=False),
        "shuffled.csv": pandas.DataFrame(long_rows(0)).sample(frac=1, random_state=1).to_csv(),
        "in-order.tsv": long.drop(columns="sentence").to_csv(sep="\t", index=False),
        "wide.csv": "\ufeffJudged in May\r\n\r\n" + wide.to_csv(sep=";", lineterminator="\r\n"),
        "named.csv": named.assign(sentence=SENTENCES * 2).to_csv(index=False),
        "lists.jsonl": "\n".join(map(json.dumps, lines)),
        "lists.csv": pandas.DataFrame(lines).to_csv(index=False),
        "judges.json": json.dumps([{"id": 2 - at, "ratings": by_judge[1 - at]} for at in (0, 1)]),
    }


@pytest.mark.parametrize("name", tables())
def test_each_layout_of_ratings(cli, write, name):
    write("source.txt", f"{SOURCE}\n" * 2)
    write("system.txt", f"{EXTRACT}\n{SENTENCES[2]}\n")
    files = ["--hyp=system.txt", "--source=source.txt", "--sentence-ratings", name]
    write(name, tables()[name])
    first, second = cli("score", *files, "--per-example", "--format=json").json()["examples"]
    assert list(first.values())[2:] == utility()
    assert list(second.values())[2:] == utility(SENTENCES[2], OTHER)


def test_all_in_one_table_and_an_example_without_ratings(cli, write):
    rows = [{"source": SOURCE, "prediction": EXTRACT, "marks": own} for own in (RATINGS, None)]
    write("all.jsonl", "\n".join(map(json.dumps, rows)))
    flags = ["--input=all.jsonl", "--sentence-ratings=marks", "--metrics=utility,rankcorr"]
    outcome = cli("score", *flags, "--format=json")
    means = outcome.json()["systems"]["all"]
    assert (means["utility.normalized"]["mean"], means["rankcorr"]["n"]) == (utility()[3], 1)
    assert "no ratings for example 2" in outcome.err


def test_ratings_as_rows_in_python_and_ids_that_are_no_line_numbers():
    texts = {"hypotheses": [EXTRACT, SENTENCES[2]], "sources": [SOURCE] * 2}
    renamed = [row | {"id": {"1": 551, "2": 549}[row["id"]]} for row in long_rows()]
    from_zero = [row | {"id": int(row["id"]) - 1} for row in reversed(long_rows())]
    for rows in (renamed, from_zero, pandas.DataFrame(long_rows())):
        found = rougekit.score(**texts, sentence_ratings=rows).values[0]
        assert found == pytest.approx(np.array([utility(), utility(SENTENCES[2], OTHER)]))


def test_a_gap_in_the_sentences_numbers(cli, write):
    write("r.csv", "sentence,judge1,judge2\n1,5,5\n2,4,4\n4,3,3\n")
    write("s.txt", "1\n")
    flags = ["--hyp=s.txt", "--sentence-ratings=r.csv", "--numbered-from=1"]
    cli("score", *flags).refuses("line 4", "sentence 4 comes where 3 is due")


@pytest.mark.parametrize("ranked", [False, True])
def test_rank_correlation_equals_scipy(ranked):
    draw = random.Random(1)
    for _ in range(30):
        count = draw.randint(4, 12)
        sentences = [f"Item {at} stands here." for at in range(count)]
        taken, wanted = (draw.sample(range(count), draw.randint(1, count - 1)) for _ in range(2))
        own, theirs = (
            [(-chosen.index(at) if ranked else 0) if at in chosen else -99 for at in range(count)]
            for chosen in (taken, wanted)
        )
        ratings = [[0, 10, *draw.choices(range(4), k=count - 2)] for _ in range(3)]
        texts = {"sources": [" <n> ".join(sentences)], "metrics": "rankcorr", "ranked": ranked}
        texts["hypotheses"] = [" ".join(sentences[at] for at in taken)]
        by_judges = rougekit.score(**texts, sentence_ratings=[ratings]).mean("rankcorr")
        assert by_judges == pytest.approx(np.mean([spearmanr(own, one)[0] for one in ratings]))
        references = [[" ".join(sentences[at] for at in wanted)] * 2]
        by_reference = rougekit.score(**texts, references=references).mean("rankcorr")
        assert by_reference == pytest.approx(spearmanr(own, theirs)[0])


def plain_lsa(summary, target):
    """From whole decompositions. None where tied singular values leave the answer open."""
    words = sorted({word for sentence in target for word in sentence})
    kept = math.ceil(len(target) * sum(map(len, summary)) / sum(map(len, target)))
    topics, lengths = [], []
    for text in (summary, target):
        matrix = np.array([[sentence.count(word) for sentence in text] for word in words], float)
        u, sigma, _ = np.linalg.svd(matrix, full_matrices=False)
        gaps = -np.diff(sigma)
        if not sigma[0] or (gaps[:1] < 1e-6).any() or (gaps[kept - 1 : kept] < 1e-6).any():
            return None
        topics.append(u[:, 0])
        lengths.append(np.linalg.norm(u[:, :kept] * sigma[:kept] ** 2, axis=1))
    norms = np.prod(np.linalg.norm(lengths, axis=1))
    return abs(topics[0] @ topics[1]), lengths[0] @ lengths[1] / norms


def test_lsa_equals_the_whole_decomposition():
    draw, checked = random.Random(2), 0

    def text(most, words):
        return [draw.choices(words, k=draw.randint(1, 9)) for _ in range(draw.randint(1, most))]

    pairs = [(text(4, "abcdefghxy"), text(14, "abcdefghijklmno")) for _ in range(150)]
    summaries, sources = (
        [" <n> ".join(map(" ".join, one)) for one in side] for side in zip(*pairs, strict=True)
    )
    scores = rougekit.score(hypotheses=summaries, sources=sources, metrics="lsa")
    for pair, found in zip(pairs, scores.values[0], strict=True):
        if wanted := plain_lsa(*pair):
            assert found == pytest.approx(wanted, abs=1e-7)
            checked += 1
    assert checked > 100


def test_lsa_of_tied_topics_does_not_depend_on_their_order():
    texts = {"hypotheses": ["a b <n> c d", "c d <n> a b", "a b", "x", ""], "metrics": "lsa"}
    scores = rougekit.score(**texts, references=["a b <n> c d"] * 5)
    assert scores.values[0] == pytest.approx(np.array([[1], [1], [0.5**0.5], [0], [0]]) * [1, 1])


def test_lsa_of_several_texts_and_its_limit():
    def lsa(**texts):
        return rougekit.score(hypotheses=["a b c"], metrics="lsa", **texts).values[0, 0]

    first, second = "a b <n> a d", "c e c <n> b"
    together = lsa(sources=[f"{first} <n> {second}"])
    assert lsa(sources=[[first, second]]) == pytest.approx(together)
    assert lsa(references=[[first, second]], multi_ref="pool") == pytest.approx(together)
    each = lsa(references=[first]), lsa(sources=[first], references=[second], against="ref")
    assert lsa(references=[[first, second]]) == pytest.approx(np.mean(each, axis=0))
    with pytest.raises(RougekitError, match=r"5,001 sentences, and the limit for lsa is 5,000"):
        lsa(sources=["a <n> " * 5001])
