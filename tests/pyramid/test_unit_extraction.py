"""Content units from references."""

import csv
import random

import pytest

import rougekit
from rougekit.pyramid.auto.extraction import extract_sentences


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


@pytest.mark.parametrize(
    ("lang", "reference", "units"),
    [
        (
            "es",
            "Ana Ruiz, capitana del equipo, ganó la carrera. Ella agradeció el apoyo.",
            "Ana Ruiz es capitana del equipo|Ana Ruiz ganó la carrera|Ana Ruiz agradeció el apoyo",
        ),
        (
            "es",
            "Cerró el puerto, mientras que los vuelos a Madrid siguen.",
            "Cerró el puerto|Los vuelos a Madrid siguen",
        ),
        ("es", "Ana Ruiz ganó. Se cerraron las calles.", "Ana Ruiz ganó|Se cerraron las calles"),
        (
            "es",
            "La policía detuvo al conductor, el cual ignoró la señal.",
            "La policía detuvo al conductor|Conductor ignoró la señal",
        ),
        (
            "fr",
            "L’orage a fermé l’école de Brest. Il dit qu'Anne n'a pas fui.",
            "L’orage a fermé l’école|L’orage a fermé l’école de Brest|Il dit|Anne n'a pas fui",
        ),
        (
            "de",
            "Die Fähre hat vierzig Autos in den neuen Hafen gebracht.",
            "Die Fähre hat vierzig Autos gebracht"
            "|Die Fähre hat vierzig Autos in den neuen Hafen gebracht",
        ),
        (
            "de",
            "Der Bus fährt am frühen Montag wegen des starken Sturms nicht ab.",
            "Der Bus fährt am frühen Montag nicht ab"
            "|Der Bus fährt am frühen Montag wegen des starken Sturms nicht ab",
        ),
        (
            "de",
            "Die Schule schließt, weil der Sturm das Dach zerstört hat.",
            "Die Schule schließt|Der Sturm hat das Dach zerstört",
        ),
        (
            "de",
            "Die Polizei sucht einen Fahrer, der das Signal übersehen hat.",
            "Die Polizei sucht einen Fahrer|Einen Fahrer hat das Signal übersehen",
        ),
        (
            "eu",
            "Merinok 92. minutuan sartu du.",
            "Merinok 92. minutuan sartu du",
        ),
        (
            "eu",
            "Realak irabazi du Mallorcaren aurka, zalerik gabe jokatu du.",
            "Realak irabazi du|Realak irabazi du Mallorcaren aurka"
            "|Realak irabazi du zalerik gabe jokatu du",
        ),
    ],
)
def test_other_languages_become_short_statements(lang, reference, units):
    assert units_of(reference, lang=lang) == [f"{unit}." for unit in units.split("|")]


def test_without_word_classes_only_a_whole_clause_stands_alone():
    assert units_of("渡轮今天晚点，公交车也停运了。", lang="zh") == [
        "渡轮今天晚点。",
        "渡轮今天晚点，公交车也停运了。",
    ]
    assert units_of("开往海岛的渡轮今天早晨晚点，市区公交车下午全部停止运营。", lang="zh") == [
        "开往海岛的渡轮今天早晨晚点。",
        "市区公交车下午全部停止运营。",
    ]
    assert units_of("目的：研究渡轮晚点，分析公交停运。", lang="zh")[0] == "目的: 研究渡轮晚点。"


def test_the_first_word_rules_know_no_clauses_or_lists_outside_english():
    reference = "- Die neue Fähre hat Kiel mit vierzig Autos verlassen."
    assert units_of(reference, lang="de", word_rules=1) == [
        "- Die neue Fähre hat Kiel.",
        "- Die neue Fähre hat Kiel mit vierzig Autos verlassen.",
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "## Resumen\n\nPuntos clave:\n1. {}\n2. {}",
        "**Resumen**\n- {}\n  * **{}**",
        "• **Qué:** {}\n• **Por qué**: {}",
        "a) {}\n---\n> (2) {}",
    ],
)
def test_headings_and_the_marks_of_lists_make_no_units(layout):
    sentences = ["La nieve cerró el puerto.", "Los autobuses pararon."]
    assert units_of(layout.format(*sentences), lang="es") == sentences


def test_a_number_before_a_small_letter_is_an_ordinal_unless_in_a_list():
    assert units_of("92. minutuan sartu du.", lang="eu") == ["92. minutuan sartu du."]
    assert units_of("1. elurra\n2. haizea", lang="eu") == ["Elurra.", "Haizea."]


def test_a_label_or_heading_that_may_say_something_is_kept():
    assert units_of("Ruiz: el puerto cerró.", lang="es") == ["Ruiz: El puerto cerró."]
    assert units_of("# Llegó Ruiz", lang="es") == ["Llegó Ruiz."]
    assert units_of("Ruiz llegó a las 9:30.", lang="es") == ["Ruiz llegó a las 9:30."]


def test_english_lists_are_read_on_request():
    matching = rougekit.pyramid_match(
        hypotheses=[""], references=["Key points:\n1. **Snow** fell."]
    )
    sentences = extract_sentences(matching.corpus, matching.settings, english_layout=True)
    assert [sentence.units for sentence in sentences] == [["Snow fell."]]


ITALIAN = "Anna, una dottoressa, salvò l'uomo."
CLASSES = {"verb": ["-ò"], "copula": ["È"], "determiner": ["una", "l'"]}


@pytest.mark.parametrize(
    "classes", ['{verb: -ò, copula: [È], determiner: "una l\'"}', "classes.txt"]
)
def test_a_yaml_file_brings_word_classes(write, tmp_path, classes):
    write("it/classes.txt", "\ufeff# Italian\r\nVerb: -ò\r\n\r\ncopula È\r\ndeterminer una, l'\r\n")
    write("it/it.yaml", f"code: it\nword_classes: {classes}\n")
    units = units_of(ITALIAN, lang=str(tmp_path / "it/it.yaml"))
    assert units == ["Anna è una dottoressa.", "Anna salvò l'uomo."]


def test_an_entry_point_brings_word_classes(monkeypatch):
    language = rougekit.Language("xx", "Example", word_classes=CLASSES)
    monkeypatch.setattr("rougekit.text.languages._plugged_in", lambda: [language])
    assert units_of(ITALIAN, lang="xx") == ["Anna è una dottoressa.", "Anna salvò l'uomo."]


def test_the_signature_names_the_word_classes_that_made_units(write, tmp_path):
    def named(classes, **texts):
        write("es.yaml", f"code: es\n{classes}")
        scores = rougekit.pyramid_auto(hypotheses=["a"], lang=str(tmp_path / "es.yaml"), **texts)
        return scores.signature.partition("word-classes@")[2]

    built_in = named("", references=["Ana ganó."])
    assert built_in == named("word_classes: es", references=["Ana ganó."]) != ""
    assert named("word_classes: {verb: ganó}", references=["Ana ganó."]) not in (built_in, "")
    assert named("word_classes: {}", references=["Ana ganó."]) == ""
    assert named("", units=[["Ana ganó."]]) == ""


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ("\n  verbs: [ha]", "it.yaml, line 3: there is no word class 'verbs'. Did you mean 'verb'"),
        ("\n  verb: [[ha]]", "it.yaml, line 3: verb takes a list of words"),
        ("\n  traits: [verb-first]", "it.yaml, line 3: there is no trait 'verb-first'"),
        ("[ha, hanno]", "it.yaml, line 2: word_classes must be"),
        ("bad.txt", "bad.txt, line 2: there is no word class 'hanno'"),
        ("empty.txt", "empty.txt holds no word"),
        ("missing.txt", "missing.txt"),
    ],
)
def test_bad_word_classes_are_refused(cli, files, write, classes, message):
    write("it.yaml", f"code: it\nword_classes: {classes}\n")
    write("bad.txt", "verb ha\nhanno\n")
    write("empty.txt", "# nothing yet\n")
    cli(*files, "--ref", "ref.txt", "--lang", "it.yaml").refuses(message)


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


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("de", "der die und dass mit von zu nicht ist hat fahren gefahren anzubieten neue ab er"),
        ("es", "el la que y de en a no se es ha dijo ganar ganado ella quien ya"),
        ("fr", "l' l'île qu'il d'un s’est ' que qui et de à ne pas a été elle"),
        ("eu", "eta du da bat gola 渡轮 ，"),
    ],
)
def test_no_language_loses_a_word_of_a_salad(lang, words):
    draw = random.Random(0)
    choices = [*words.split(), "Oslo", ",", ",", "(", "-", "7"]
    salads = [draw.choices(choices, k=length) for length in [*range(25)] * 8 + [2000]]
    for salad in salads:
        salad.insert(draw.randint(0, len(salad)), "Zebra")
    references = list(map(" ".join, salads))
    matching = rougekit.pyramid_match(
        hypotheses=[""] * len(salads), references=references, lang=lang
    )
    for reference, (units, _) in zip(references, matching.units, strict=True):
        assert any("Zebra" in unit for unit in units), reference
        assert max(len(unit.split()) for unit in units) < 120, reference


@pytest.mark.parametrize(
    ("lang", "reference"),
    [("es", "Ana vio " + "el que " * 500 + "ganó."), ("de", "Bo hat in Oslo" + " gesagt" * 500)],
    ids=["relatives", "closing verbs"],
)
def test_endless_runs_of_words_make_short_units(lang, reference):
    assert max(len(unit.split()) for unit in units_of(reference, lang=lang)) < 120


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
