"""Faithfulness with no model."""

import csv
import io
import math
import random
from itertools import pairwise

import numpy as np
import pytest

import rougekit
from rougekit import limits

SOURCE = (
    "Jones won the race in Oslo on Monday. The ferry was not cancelled. In the harbour, 12 people"
    " were hurt and 14 boats sank. The mayor resigned. There are 40 cats. The UK pays 1,200,000"
    " pounds. The dividend rose to 3.5 cents. The storm lasted 38 hours in Ukraine."
)


def verdicts(summary, source=SOURCE, **options):
    found = rougekit.verdicts(
        hypotheses=[summary], sources=[source], metrics="faithfulness", **options
    )
    return found.verdicts("system", 0)


def columns(summary, source=SOURCE, **options):
    scores = rougekit.score(
        hypotheses=[summary], sources=[source], metrics="faithfulness", **options
    )
    return scores.values[0, 0].tolist()


def test_an_invented_sentence_shows_in_each_column():
    assert columns("The mayor resigned.") == [1, 1, 0]
    mean, weakest, unsupported = columns("The mayor resigned. Aliens landed in the harbour.")
    # Of the stems "alien", "land" and "harbour", the source has the last.
    assert (mean, weakest, unsupported) == pytest.approx(((1 + 7 / 16) / 2, 7 / 16, 1 / 2))


@pytest.mark.parametrize(
    ("claim", "note"),
    [
        ("Jones won the race in Bergen.", "not in the source: Bergen"),
        ("Smith won the race in Oslo.", "not in the source: Smith"),
        ("The race was won by Ann Lee on Tuesday.", "not in the source: Ann Lee, Tuesday"),
        ("jones won the race in oslo on tuesday .", "not in the source: tuesday"),
        ("In the harbour, 15 people were hurt.", "not in the source: 15"),
        ("In the harbour, 4 boats sank.", "not in the source: 4"),
        ("In the harbour, fifty boats sank.", "not in the source: fifty"),
        ("The dividend rose to 5.3 cents.", "not in the source: 5.3"),
        ("The dividend rose to 5 cents.", "not in the source: 5"),
        ("The UK pays 1.2 billion pounds.", "not in the source: 1.2 billion"),
        ("The US pays 1,200,000 pounds.", "not in the source: US"),
        ("40 boats sank.", "the evidence has another number"),
        ("The ferry was cancelled.", "only one of claim and evidence has a denial"),
        ("The mayor did not resign.", "only one of claim and evidence has a denial"),
        ("The mayor didn't resign.", "only one of claim and evidence has a denial"),
        ("The mayor refused to resign.", "only one of claim and evidence has a denial"),
    ],
)
def test_a_fault_makes_a_claim_doubtful_and_is_named(claim, note):
    (verdict,) = verdicts(claim)
    assert (verdict.present, verdict.note) == (False, note)


@pytest.mark.parametrize(
    "claim",
    [
        "Twelve people were hurt in the harbour.",
        "The UK pays 1.2 million pounds.",
        "The storm lasted nearly 40 hours.",
        "The ferry wasn't cancelled.",
        "Jones won the race in Oslo, and the ferry was not cancelled.",
        "The Ukrainian storm lasted 38 hours.",
        "Meanwhile Jones won the race.",
        "Reportedly the mayor resigned.",
        "One of the boats sank in the harbour.",
        "JONES WON THE BIG RACE IN OSLO.",
        "**Race Results:** Jones won the race in Oslo.",
        "7. Jones won the race in Oslo.",
    ],
)
def test_another_way_to_write_it_is_no_fault(claim):
    (verdict,) = verdicts(claim)
    assert (verdict.present, verdict.note) == (True, "")


@pytest.mark.parametrize(
    ("lang", "source", "sound", "false", "note"),
    [
        (
            "es",
            "Ana ganó la carrera el lunes.",
            "Ana ganó el lunes.",
            "Ana ganó el martes.",
            "martes",
        ),
        (
            "es",
            "Ana ganó la carrera.",
            "La carrera la ganó Ana.",
            "Ana no ganó la carrera.",
            "denial",
        ),
        ("de", "Zwölf Boote sanken im Hafen.", "Im Hafen sanken 12 Boote.", "9 Boote sanken.", "9"),
        (
            "de",
            "Der Minister traf gestern Merkel.",
            "Der Minister traf gestern die Kanzlerin.",
            "Der Minister traf gestern die SPD.",
            "SPD",
        ),
        ("zh", "港口有12人受伤。市长辞职了。", "港口有十二人受伤。", "港口有30人受伤。", "30"),
        ("zh", "港口有12人受伤。市长辞职了。", "市长辞职。", "市长没有辞职。", "denial"),
        (
            "uk",
            "Президент відвідав Варшаву.",
            "Президенти у Варшаві.",
            "Президент відвідав Берлін.",
            "Берлін",
        ),
        ("ru", "Паром не отменили.", "Не отменили паром.", "Паром отменили.", "denial"),
        ("ja", "市長は辞任しました。", "市長は辞任した。", "市長は辞任しません。", "denial"),
    ],
)
def test_other_languages(lang, source, sound, false, note):
    (good,), (bad,) = (verdicts(claim, source, lang=lang) for claim in (sound, false))
    assert (good.present, good.note) == (True, "")
    assert not bad.present
    assert note in bad.note


def test_what_states_nothing_is_no_claim_unless_it_brings_a_name():
    summary = (
        "## Summary\nHere is a short summary:\n1. The mayor resigned.\n- There are 40 cats.\n"
        "Would you like more?\nThe reasons why Smith left:\n# Aliens land in force"
    )
    assert [(verdict.unit, verdict.present) for verdict in verdicts(summary)] == [
        ("The mayor resigned.", True),
        ("There are 40 cats.", True),
        ("The reasons why Smith left:", False),
        ("# Aliens land in force", False),
    ]


def test_the_evidence_may_lie_in_several_sources_and_is_shown_in_their_order():
    sources = ["Snow fell. The ferry left Oslo.", "It rained. Captain Lee steered the ferry."]
    (verdict,) = verdicts("Captain Lee steered the ferry from Oslo.", sources)
    assert verdict.sentence == "The ferry left Oslo. Captain Lee steered the ferry."


def test_a_word_limit_cuts_the_summary_and_not_the_source():
    assert columns("The mayor resigned. Aliens landed.", word_limit=3) == [1, 1, 0]


def test_no_check_claims_still_lists_what_is_lacking():
    assert verdicts("The ferry was cancelled.", check_claims=False)[0].present
    assert verdicts("The ferry was cancelled by Lee.", check_claims=False)[0].note.endswith("Lee")


def test_an_empty_summary_scores_0_and_an_empty_source_nothing():
    assert columns("") == columns("It was.") == [0, 0, 1]
    with pytest.warns(rougekit.RougekitWarning, match="no source.*example 2"):
        scores = rougekit.score(
            hypotheses=["Boats sank."] * 2, sources=[SOURCE, " . "], metrics="faithfulness"
        )
    assert np.isnan(scores.values[0, 1]).all()
    assert scores.counts.tolist() == [[1, 1, 1]]


@pytest.mark.parametrize(("filler", "lang"), [("boats sail home ", "en"), ("船开回港口", "zh")])
def test_text_without_stops_is_cut_into_parts(filler, lang):
    (verdict,) = verdicts(
        "mayor resigned", f"{filler * 5000} mayor resigned {filler * 900}", lang=lang
    )
    assert verdict.present
    assert len(verdict.sentence.encode()) <= 900
    parts = verdicts(filler * 200, filler, lang=lang)
    assert "".join(part.unit for part in parts).replace(" ", "") == (filler * 200).replace(" ", "")


def test_past_the_limit_it_refuses(monkeypatch):
    monkeypatch.setattr(limits, "FRAGMENT_WORD_PAIRS", 100)
    with pytest.raises(rougekit.RougekitError, match=r"example 1: .* limit of 100"):
        columns("The mayor resigned.")


def plain_verdict(claim, source):
    """The definition, on sentences that are lists of content words."""
    pairs = list(pairwise(["^", *claim, "$"]))
    shared = [sum(pair in pairwise(["^", *words, "$"]) for pair in pairs) for words in source]
    everything = [word for words in source for word in words]
    left = set(claim) & set(everything)
    found, evidence = len("".join(left)) / len("".join(claim)), []
    while left and len(evidence) < 5:
        gains = [
            (
                round(math.fsum(everything.count(word) ** -0.5 for word in left & set(words)), 9),
                count,
            )
            for words, count in zip(source, shared, strict=True)
        ]
        evidence.append(gains.index(max(gains)))
        left -= set(source[evidence[-1]])
    copied = max(shared) / len(pairs)
    support = 1 if copied == 1 else found - 0.75 * (1 - copied) * max(0, found - 0.5)
    return support, {word for at in evidence for word in source[at]} & set(claim)


@pytest.mark.parametrize("seed", range(3))
def test_the_kernel_equals_the_definition(seed, monkeypatch):
    monkeypatch.setattr("rougekit.faithfulness.family.BLOCK_BYTES", 2000)
    draw = random.Random(seed)
    words = [f"k{first}{second}x" for first in "aeiou" for second in ("b", "dz", "gzz")]

    def text(most):
        return [draw.choices(words, k=draw.randint(1, 6)) for _ in range(draw.randint(1, most))]

    def written(texts):
        return ["\n".join(map(" ".join, sentences)) for sentences in texts]

    sources = [text(8) for _ in range(60)]
    systems = {name: [text(3) for _ in sources] for name in "ab"}
    found = rougekit.verdicts(
        hypotheses={name: written(texts) for name, texts in systems.items()},
        sources=written(sources),
        metrics="faithfulness",
        lang="en",
    )
    for name, texts in systems.items():
        for example, (claims, source) in enumerate(zip(texts, sources, strict=True)):
            own = found.verdicts(name, example)
            for claim, verdict in zip(claims, own, strict=True):
                support, covered = plain_verdict(claim, source)
                assert verdict.support == pytest.approx(support)
                assert set((verdict.sentence or "").split()) & set(claim) == covered
            mean = np.mean([verdict.support for verdict in own])
            assert found.scores()[name, "faithfulness"][example] == pytest.approx(mean)


def test_the_shell_lists_and_explains_the_verdicts(cli, write):
    write("lee.txt", "The mayor resigned. Jones won the race in Bergen.\n")
    write("source.txt", f"{SOURCE}\n")
    inputs = "--hyp=lee.txt", "--source=source.txt", "--metrics=faithfulness"
    listed = cli("score", *inputs, "--verdicts", "--format=csv", "--matcher=lexical")
    rows = list(csv.DictReader(io.StringIO(listed.out)))
    assert [(row["present"], row["note"]) for row in rows] == [
        ("1", ""),
        ("0", "not in the source: Bergen"),
    ]
    lines = [line.strip() for line in cli("explain", *inputs).out.splitlines()]
    at = lines.index("not in the source: Bergen")
    assert lines[at - 1].startswith("doubtful")
    assert lines[at + 1] == "nearest: Jones won the race in Oslo on Monday."
    cli("score", "--hyp=lee.txt", "--ref=source.txt", "--verdicts").refuses("gives verdicts")
    cli("score", "--hyp=lee.txt", "--metrics=faithfulness").refuses("needs sources", "--source")
