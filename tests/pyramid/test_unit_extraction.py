"""Content units from references."""

import csv
import random

import pytest

import rougekit


def units_of(reference, **options):
    matching = rougekit.pyramid_match(hypotheses=[""], references=[reference], **options)
    return list(matching.units[0].texts)


@pytest.mark.parametrize(
    ("reference", "units"),
    [
        (
            "The ferry left Oslo at noon with 40 cars.",
            [
                "The ferry left Oslo.",
                "The ferry left Oslo at noon.",
                "The ferry left Oslo with 40 cars.",
            ],
        ),
        (
            "Ann Lee, 38, won the race. She thanked her coach.",
            ["Ann Lee is 38.", "Ann Lee won the race.", "Ann Lee thanked her coach."],
        ),
        (
            "The storm closed schools, roads and ports.",
            ["The storm closed schools.", "The storm closed roads.", "The storm closed ports."],
        ),
        ("Two doctors came. He ran.", ["Two doctors came.", "He ran."]),
        ("Justin Rose won. Rose smiled.", ["Justin Rose won.", "Rose smiled."]),
        ("Ann and Bo missed the bus.", ["Ann missed the bus.", "Bo missed the bus."]),
        (
            "Police arrested a driver who ignored the signal.",
            ["Police arrested a driver.", "A driver ignored the signal."],
        ),
        (
            "<t> Bo 's ferry carried 1,177 people . </t> <t> Sank twice . </t>",
            ["Bo's ferry carried 1,177 people.", "Bo's ferry sank twice."],
        ),
    ],
)
def test_english_sentences_become_short_statements(reference, units):
    assert units_of(reference) == units


def test_other_languages_are_cut_into_phrases():
    assert units_of("Die neue Fähre verlässt Kiel mit vierzig Autos.", lang="de") == [
        "Die neue Fähre verlässt Kiel.",
        "Die neue Fähre verlässt Kiel mit vierzig Autos.",
    ]
    assert units_of("渡轮今天晚点，公交车也停运了。", lang="zh") == [
        "渡轮今天晚点。",
        "渡轮今天晚点，公交车也停运了。",
    ]
    assert units_of("目的：研究渡轮晚点，分析公交停运。", lang="zh")[0] == "目的，研究渡轮晚点。"


def test_several_references_pool_their_units():
    assert units_of(["Snow fell.", "Buses stopped."]) == ["Buses stopped.", "Snow fell."]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_any_word_salad_keeps_its_content_in_short_units(lang):
    words = "ferry Oslo left is to of and who which she , ; ( ' . - not sailing when der 7".split()  # noqa: SIM905
    draw = random.Random(0)
    for length in [*range(60), 2000]:
        reference = " ".join([*draw.choices(words, k=length), "zebra"])
        units = units_of(reference, lang=lang)
        assert any("zebra" in unit.lower() for unit in units), reference
        assert max(len(unit.split()) for unit in units) < 120, reference


@pytest.fixture
def files(write):
    write("a.txt", "Snow fell on the town.\n")
    write("ref.txt", "Snow fell. The harbour board, after long talks, raised ferry fares again.\n")
    return "pyramid", "auto", "--hyp", "a.txt"


def test_saved_units_give_the_same_score(cli, files):
    first = cli(*files, "--ref", "ref.txt", "--save-units", "units.txt", "--format", "json")
    again = cli(*files, "--units", "units.txt", "--format", "json")
    assert again.json()["systems"] == first.json()["systems"]


def test_doubtful_sentences_come_first(cli, files, tmp_path):
    assert cli(*files, "--ref", "ref.txt", "--save-doubts", "doubts.csv").status == 0
    rows = csv.DictReader((tmp_path / "doubts.csv").read_text().splitlines())
    assert [row["sentence"][:9] for row in rows] == ["The harbo", "Snow fell"]


@pytest.mark.parametrize(
    ("share", "used"), [(0, []), (0.5, ["Fares rose."]), (1, ["There was snow.", "Fares rose."])]
)
def test_human_units_replace_the_most_doubtful_share(files, tmp_path, share, used):
    human = ["Fares rose.", "There was snow."]
    units = units_of((tmp_path / "ref.txt").read_text(), units=[human], human_share=share)
    assert [unit for unit in units if unit in human] == used
    assert ("Snow fell." in units) == (share < 1)
