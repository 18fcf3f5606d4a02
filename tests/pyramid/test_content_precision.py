"""`pyramid.precision` and `pyramid.f` with no model."""

import random

import numpy as np
import pytest

import rougekit

ALL = "pyramid.auto,pyramid.precision,pyramid.f"
REFERENCE = "The ferry to Oslo is late. Twelve people were hurt."


def scored(summary, references=REFERENCE, **options):
    scores = rougekit.score(hypotheses=[summary], references=[references], metrics=ALL, **options)
    return scores.values[0, 0].tolist()


def test_an_invented_sentence_costs_precision_and_no_recall():
    assert scored(REFERENCE) == pytest.approx([1, 1, 1])
    recall, precision, f = scored(f"{REFERENCE} Aliens dug in six gardens.")
    assert (recall, precision) == pytest.approx((1, 6 / 10))  # of the content words
    assert f == pytest.approx(2 * precision / (1 + precision))


def test_leaving_out_costs_no_precision_and_saying_it_twice_does():
    assert scored("The ferry to Oslo is late.")[1] == 1
    assert scored("The ferry to Oslo is late. " * 2)[1] == pytest.approx(0.5)


def test_a_word_matches_by_the_square_of_its_trigrams():
    # Of " ka", "kat", "atz", "tze" and "ze ", the reference has the first two.
    assert scored("katze", "kater", lang="xx")[1] == pytest.approx((2 / 5) ** 2)


def test_denials_and_numbers_count_as_for_recall():
    assert scored("The ferry to Oslo is not late.")[1] == 0
    assert scored("Forty people were hurt.")[1] == 0
    assert scored("12 people were hurt.")[1] == 1


def test_content_counts_by_the_share_of_references_that_hold_it_unless_they_are_pooled():
    references = ["The ferry sank.", "Buses stopped."]
    assert scored("The ferry sank.", references)[1] == pytest.approx(0.5)
    assert scored("The ferry sank. Buses stopped.", references, multi_ref="pool")[1] == 1
    assert scored("The ferry sank.", ["The ferry sank.", ""])[1] == 1


def test_an_empty_summary_scores_0_and_an_empty_reference_nothing():
    assert scored("") == [0, 0, 0]
    with pytest.warns(rougekit.RougekitWarning):
        scores = rougekit.score(
            hypotheses=["Boats sank."] * 2, references=["Boats sank.", ""], metrics=ALL
        )
    assert np.isnan(scores.values[0, 1]).all()


def test_f_takes_its_recall_from_given_units():
    recall, precision, f = scored("The ferry is late.", units=[["The ferry is late.", "It snows."]])
    assert (recall, precision, f) == pytest.approx((0.5, 1, 2 / 3))


def test_the_verdicts_add_up_to_the_score():
    draw = random.Random(1)
    words = [
        "ferry",
        "ferries",
        "harbour",
        "harbours",
        "storm",
        "stormy",
        "late",
        "later",
        "boats",
        "sank",
        "the",
        "of",
    ]

    def text():
        return "\n".join(" ".join(draw.choices(words, k=5)) for _ in range(3))

    found = rougekit.verdicts(
        hypotheses=[text() for _ in range(20)],
        references=[[text(), text()] for _ in range(20)],
        metrics="pyramid.precision",
    )
    for example, value in enumerate(found.scores()["system", "pyramid.precision"]):
        weights, supports = zip(
            *(one[1:3] for one in found.verdicts("system", example)), strict=True
        )
        assert 0 < value < 1
        assert value == pytest.approx(np.average(supports, weights=weights))
