"""Denials and numbers, which decide whether a sentence contradicts a unit. All model-labelled."""

import random

import numpy as np
import pytest
from icu4py.messageformat import MessageFormat

import rougekit
from rougekit import limits
from rougekit.pyramid.auto import overlap
from rougekit.pyramid.auto.numerals import NumeralReader
from rougekit.pyramid.auto.pieces import pieces_of

# A language, a sentence, and the same denied
DENIALS = [
    ("en", "The ferry was cancelled.", "The ferry was not cancelled."),
    ("en", "The ferry was cancelled.", "The ferry wasn’t actually cancelled."),
    ("en", "The ferry was cancelled.", "The ferry was n't cancelled."),
    ("en", "The ferry was cancelled.", "No ferry was cancelled."),
    ("en", "The ferry can sail.", "The ferry cannot sail."),
    ("en", "Ann won the race.", "Ann never won the race."),
    ("en", "Ann wins the race.", "Ann failed to win the race."),
    ("en", "The passengers were hurt.", "The passengers were unhurt."),
    ("de", "Die Fähre wurde abgesagt.", "Die Fähre wurde nicht abgesagt."),
    ("de", "Die Fähre fährt.", "Die Fähre fährt nicht."),
    ("de", "Es gab Verletzte.", "Es gab keine Verletzten."),
    ("fr", "Le ferry a été annulé.", "Le ferry n'a jamais été annulé."),
    ("es", "El ferry fue cancelado.", "El ferry no fue cancelado."),
    ("pt", "A balsa foi cancelada.", "A balsa não foi cancelada."),
    ("it", "Il traghetto è stato cancellato.", "Il traghetto non è stato cancellato."),
    ("nl", "De veerboot werd geannuleerd.", "De veerboot werd niet geannuleerd."),
    ("ru", "Паром был отменён.", "Паром не был отменён."),
    ("pl", "Prom został odwołany.", "Prom nie został odwołany."),
    ("cs", "Trajekt odplul včas.", "Trajekt neodplul včas."),
    ("cs", "Plavba byla zrušena.", "Plavba nebyla zrušena."),
    ("tr", "Feribot iptal edildi.", "Feribot iptal edilmedi."),
    ("ar", "القطار يصل اليوم.", "القطار لَنْ يصل اليوم."),
    ("he", "המעבורת בוטלה.", "המעבורת לא בוטלה."),
    ("fa", "کشتی لغو شد.", "کشتی لغو نشد."),
    ("hi", "नाव रद्द हुई।", "नाव रद्द नहीं हुई।"),
    ("id", "Feri itu dibatalkan.", "Feri itu tidak dibatalkan."),
    ("vi", "Chuyến phà bị hủy.", "Chuyến phà không bị hủy."),
    ("th", "เรือถูกยกเลิก", "เรือไม่ถูกยกเลิก"),
    ("zh", "渡轮取消了。", "渡轮没有取消。"),
    ("ja", "フェリーは欠航した。", "フェリーは欠航しなかった。"),
    ("ja", "フェリーは欠航しました。", "フェリーは欠航しませんでした。"),
    ("ko", "여객선이 취소되었다.", "여객선이 취소되지 않았다."),
]
# A language, a unit, the same in other numerals, and with another number
NUMBERS = [
    ("en", "12 people were hurt.", "Twelve people were hurt.", "Forty people were hurt."),
    ("en", "Twelve people were hurt.", "12 people were hurt.", "40 people were hurt."),
    ("en", "105 people were hurt.", "A hundred and five people were hurt.", "5 people were hurt."),
    ("en", "It cost £1,100,000.", "It cost £1.1 million.", "It cost £1.1 billion."),
    ("en", "It cost £23 million.", "It cost £23m.", "It cost £32m."),
    ("en", "It cost 7,500 euros.", "It cost 7 , 500 euros .", "It cost 7.5 euros."),
    ("en", "Ann finished 3rd.", "Ann finished third.", "Ann finished second."),
    ("en", "Ann Lee is 38.", "Ann Lee, thirty-eight, won.", "Ann Lee, 39, won."),
    ("de", "243 Gäste kamen.", "Zweihundertdreiundvierzig Gäste kamen.", "Zwölf Gäste kamen."),
    (
        "fr",
        "91 marins sont morts.",
        "Quatre-vingt-onze marins sont morts.",
        "1 200 marins sont morts.",
    ),
    ("es", "Hubo 131 heridos.", "Hubo ciento treinta y uno heridos.", "Hubo cuarenta heridos."),
    ("ru", "Ранены 2 женщины.", "Ранены две женщины.", "Ранены четыре женщины."),
    ("ar", "أصيب 40 شخصا.", "أصيب ٤٠ شخصا.", "أصيب عشرون شخصا."),
    ("hi", "12 लोग घायल हुए।", "बारह लोग घायल हुए।", "चालीस लोग घायल हुए।"),
    ("zh", "12人受伤。", "十二人受伤。", "四十人受伤。"),
    ("zh", "3万人参加。", "三万人参加。", "两万人参加。"),
    ("ja", "12人が負傷した。", "十二人が負傷した。", "４０人が負傷した。"),
    ("ko", "12명이 다쳤다.", "열두 명이 다쳤다.", "40명이 다쳤다."),
]


def verdict(summary, unit, **options):
    matching = rougekit.pyramid_match(hypotheses=[summary], units=[[unit]], **options)
    return matching.verdicts("system", 0)[0]


@pytest.mark.parametrize(("lang", "stated", "denied"), DENIALS)
def test_a_denied_unit_is_absent(lang, stated, denied):
    for summary, unit in ((denied, stated), (stated, denied)):
        assert verdict(unit, unit, lang=lang).support == pytest.approx(1)
        assert verdict(summary, unit, lang=lang)[2:4] == (0, False)
    assert verdict(denied, stated, lang=lang, check_claims=False).support > 0


@pytest.mark.parametrize(("lang", "unit", "same", "other"), NUMBERS)
def test_a_unit_with_another_number_is_absent(lang, unit, same, other):
    assert verdict(same, unit, lang=lang).support > 0.7
    assert verdict(other, unit, lang=lang)[2:4] == (0, False)
    assert verdict(other, unit, lang=lang, check_claims=False).support > 0


@pytest.mark.parametrize(
    ("summary", "unit"),
    [
        ("The boat was not cancelled.", "The ferry was cancelled."),
        ("The ferry was not cancelled. The bus was cancelled.", "The ferry was cancelled."),
        ("The ferry was cancelled and the bus did not run.", "The ferry was not cancelled."),
        ("40 people were hurt. 12 people died.", "12 people were hurt."),
        ("Nearly 40 people were hurt.", "12 people were hurt."),
        ("One sailor was hurt.", "12 sailors were hurt."),
    ],
)
def test_other_sentences_and_clauses_hide_no_contradiction(summary, unit):
    assert verdict(summary, unit, check_claims=False).present
    assert not verdict(summary, unit).present


@pytest.mark.parametrize(
    ("lang", "summary", "unit"),
    [
        ("en", "The ferry was cancelled, but the bus was not delayed.", "The ferry was cancelled."),
        ("en", "The ferry was not only cancelled but sold.", "The ferry was cancelled."),
        (
            "en",
            "The ferry was not cancelled. Later the ferry was cancelled.",
            "A ferry was cancelled.",
        ),
        ("en", "The ferry was not early, and left.", "The ferry left."),
        ("en", "Thirty homes lost their water.", "Thirty homes had no water."),
        ("en", "120 people came to the harbour.", "Over 100 people came to the harbour."),
        ("en", "No passengers were hurt.", "The passengers were not hurt."),
        ("en", "The passengers were unhurt.", "The passengers were not hurt."),
        ("en", "Ann failed to win the race.", "Ann did not win the race."),
        ("en", "The world No. 1 won.", "The world champion won."),
        ("en", "40 people were hurt, 12 of them badly.", "12 people were badly hurt."),
        ("en", "Sailors were hurt on Pier 4 in Oslo.", "12 sailors were hurt in Oslo."),
        ("en", "Rose finished second at the Masters.", "Rose finished at the Masters 2015."),
        ("de", "Ein Matrose wurde im Hafen verletzt.", "Zwei Matrosen wurden im Hafen verletzt."),
        ("zh", "渡轮不仅取消了，还被出售。", "渡轮取消了。"),
    ],
)
def test_what_contradicts_nothing_stays_present(lang, summary, unit):
    assert verdict(summary, unit, lang=lang).present


@pytest.mark.parametrize("lang", "en de es pt nl ru uk pl cs tr el sv zh ja ko hi th id".split())  # noqa: SIM905
def test_what_icu_spells_is_read_back(lang):
    rng, reader = random.Random(0), NumeralReader(lang)
    large = [rng.randrange(10**digits) for digits in range(3, 11) for _ in range(20)]
    for number in [*range(130), *large]:
        pieces = pieces_of(MessageFormat("{n,spellout}", lang).format({"n": number}))
        assert [numeral.value for numeral in reader.numerals(pieces, range(len(pieces)))] == [
            number
        ]


def test_numbers_side_by_side_stay_apart():
    pieces = pieces_of("In 2014 300 men won 2-1, and two three-day races " + "9" * 400)
    values = [numeral.value for numeral in NumeralReader("en").numerals(pieces, range(len(pieces)))]
    assert values[:-1] == [2014, 300, 2, 1, 2, 3]


def test_built_pyramids_keep_contradictions_apart(write):
    vectors = write("toy.vec", "ferry 1 0 0\ncancelled 0 1 0\npeople 0 0 1\nhurt 0 1 1\n")
    stated, opposed = (
        "The ferry was cancelled. 12 people were hurt.",
        "The ferry was not cancelled. Forty people were hurt.",
    )

    def weights(**options):
        return rougekit.pyramid_build([stated, opposed], vectors=vectors, **options).weights()

    assert (weights(), weights(check_claims=False)) == ([1] * 4, [2, 2])
    annotations = rougekit.pyramid_annotate(
        hypotheses=[stated, opposed], references=[[stated] * 2] * 2, vectors=vectors
    )
    assert annotations.scores()["pyramid.raw"].tolist() == [4, 0]


def test_a_large_example_is_matched_in_parts_with_the_same_result(monkeypatch):
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfg", k=5)) for _ in range(60)]
    units, sentences = ([" ".join(rng.sample(words, 5)) for _ in range(40)] for _ in range(2))
    texts = {"hypotheses": ["\n".join(sentences)], "units": [units]}
    (whole,) = rougekit.pyramid_match(**texts).judgements
    monkeypatch.setattr(overlap, "CELLS_AT_ONCE", 900)
    (parted,) = rougekit.pyramid_match(**texts).judgements
    np.testing.assert_allclose(parted.support, whole.support)
    np.testing.assert_array_equal(parted.sentence, whole.sentence)


def test_a_word_limit_brings_a_text_within_the_limit_on_tokens():
    texts = {"hypotheses": ["Snow fell. " * limits.SUMMARY_TOKENS], "units": [["Snow fell."]]}
    assert rougekit.pyramid_auto(**texts, word_limit=9).mean("pyramid.auto") == 1
