"""Which tokens a text becomes."""

import random
import re
import sys
import unicodedata

import pytest

import rougekit
from rougekit.settings import Settings
from rougekit.text.analyzer import Analyzer
from rougekit.text.languages import all_languages, read_stop_list, stemmer_of
from rougekit.text.stemmers import stemmer_names


def tokens(text, **options):
    """Sentences are parted by a slash."""
    analyzer = Analyzer(Settings.create(**options).analysis)
    sentences, terms = analyzer.analyze([text]).sentences(0), analyzer.terms()
    return " / ".join(" ".join(terms[term] for term in sentence) for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Well-known U.S. firms don't pay $3.50", "well known u s firms don t pay 3 50"),
        ("Straße STRASSE ｓｔｒａｓｓｅ ﬁn Fähr\xadmann", "strasse strasse strasse fin fährmann"),
        ("ПАРОМ м’ясо мʼясо", "паром м'ясо м'ясо"),
        ("ΟΔΌΣ οδός", "οδόσ οδόσ"),
        ("تَأَخَّرَتِ العبارة، اليوم", "تأخرت العبارة اليوم"),
        ("המעבורת מאחרת, צה״ל", 'המעבורת מאחרת צה"ל'),
        ("नाव देर से आई। படகு தாமதம்", "नाव देर से आई / படகு தாமதம்"),
        ("GPU渡轮，晚点5分钟。好", "gpu 渡 轮 晚 点 5 分 钟 / 好"),
        ("ﾌﾞｰが遅れ", "ブ ー が 遅 れ"),
        (unicodedata.normalize("NFD", "배가 늦었다 が"), "배 가 늦 었 다 が"),
        ("เรือมาช้า น้ำท่วม", "เรือ มา ช้า น้ำ ท่วม"),
        ("ปี2566มีฝน iPhoneรุ่น ๑๐บาท", "ปี 2566 มีฝน iphone รุ่น ๑๐ บาท"),
        ("ខ្ញុំចូលចិត្តអាន", "ខ្ញុំ ចូលចិត្ត អាន"),
        ("👍\ufe0f a\u200bb c\0d ≠ \ud800", "a b c d"),
    ],
)
def test_unicode_words(text, expected):
    assert tokens(text) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("渡轮今天取消", {"tokenizer": "icu"}, "渡轮 今天 取消"),
        ("フェリーは今日", {"lang": "ja", "stopwords": True}, "フェリー 今日"),
        ("배가 ok", {"tokenizer": "character"}, "배 가 o k"),
        (
            "Don't U.S. , 渡轮",
            {"tokenizer": "whitespace", "sentence_sep": "|"},
            "don't u.s. , 渡轮",
        ),
        ("The geese don’t run's", {"stopwords": True, "stem": True}, "goos run"),
        ("L’homme qu'il aime", {"lang": "French", "stopwords": True}, "homme aime"),
        ("DASS die Häuser für", {"lang": "de-AT", "stopwords": True}, "häuser"),
        ("die Häuser", {"lang": "ger", "stem": True}, "die haus"),
        ("Είναι το πλοίο", {"lang": "el", "stopwords": True}, "πλοίο"),
        ("این کشتی", {"lang": "fa", "stopwords": True}, "کشتی"),
        ("ещё паром", {"lang": "ru", "stopwords": True}, "паром"),
        ("книгами", {"lang": "uk", "stem": True}, "книг"),
        ("generously", {"stemmer": "english"}, "generous"),
        ("CAFÉ noir", {"stoplist": ["cafe\u0301"]}, "noir"),
    ],
)
def test_options(text, options, expected):
    assert tokens(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("<t> a . b . </t> <t> c </t>", {}, "a b / c"),
        ("a<n>b<q>c <u> d<", {}, "a / b / c u d"),
        (
            "Dr. Lee paid 3.5 pounds. Then he left! Why?",
            {},
            "dr lee paid 3 5 pounds / then he left / why",
        ),
        ("buses stopped . snow fell .\nroads shut", {}, "buses stopped / snow fell / roads shut"),
        ("他说：“好。”我们走.明天见", {}, "他 说 好 / 我 们 走 / 明 天 见"),
        (
            "One left. Two left.||Three<n>four",
            {"sentence_sep": "||"},
            "one left two left / three / four",
        ),
        (
            "<t> one well-known , </t> <t> three four </t>",
            {"word_limit": 4},
            "one well known / three",
        ),
        ("А. С. Пушкин жил в г. Москве. Да.", {}, "а с пушкин жил в г москве / да"),
        ("ខ្ញុំអាន។ គាត់ទៅ។", {}, "ខ្ញុំ អាន / គាត់ ទៅ"),
        ("Vitamin C\xa0. It helps.", {}, "vitamin c / it helps"),
        ("渡轮，今天晚点", {"word_limit": 3}, "渡 轮 今"),
        ("เรือมาช้า", {"word_limit": 2}, "เรือ มา"),
        ("abc\nдом", {"byte_limit": 8}, "abc / до"),
    ],
)
def test_sentences_and_limits(text, options, expected):
    assert tokens(text, **options) == expected


def test_a_very_long_line_keeps_its_sentences():
    assert tokens("It is so. " * 6000) == " / ".join(["it is so"] * 6000)
    assert tokens("e.g. " * 9000 + "so. It is") == "e g " * 9000 + "so / it is"


def test_scanner_equals_a_regular_expression():
    """Enough distinct words, long and short, for the table to grow and for keys to collide."""
    rng = random.Random(0)
    lengths = (1, 3, 7, 8, 9, 15, 16, 17, 24, 25, 40)
    words = ["".join(rng.choices("aAb", k=rng.choice(lengths))) for _ in range(3000)]
    words += ["a" * 8 + "".join(rng.choices("ab", k=12)) + "a" * 8 for _ in range(300)]
    text = "".join(word + rng.choice([" ", "-", "“", "' ", " \t"]) for word in words * 2)
    assert tokens(text, sentence_sep="|").split() == re.findall("[ab]+", text.lower())


def test_normal_forms_and_case_give_the_same_tokens():
    rng = random.Random(0)
    letters = [it for it in map(chr, range(0x3100)) if unicodedata.category(it)[0] in "LM"]
    for _ in range(30):
        text = " ".join("a" + "".join(rng.choices(letters, k=3)) for _ in range(50))
        forms = {
            tokens(unicodedata.normalize(form, text), sentence_sep="|") for form in ("NFC", "NFD")
        }
        assert len(forms) == 1


def test_every_stop_list_matches_its_own_words():
    listed = [language for language in all_languages() if language.stopwords]
    assert len(listed) >= 30
    for language in listed:
        words = [word for word in read_stop_list(language.stopwords) if word.isalpha()]
        if language.code in ("ja", "th"):  # the dictionary may cut an entry in another place
            words = [word for word in words if " " not in tokens(word, lang=language.code)]
        text = unicodedata.normalize("NFD", " ".join(words))
        assert tokens(text, lang=language.code, stopwords=True) == "", language.name


def test_every_stemmer_runs():
    assert sum(map(bool, map(stemmer_of, all_languages()))) >= 35
    for name in stemmer_names():
        assert len(tokens("walking häuser книгами", stemmer=name).split()) == 3


def test_language_from_yaml(cli, write):
    write("lang/stop.txt", "\ufeff# small words\r\nNA\r\nya, wa\r\n")
    write("lang/sw.yaml", "code: no\nstemmer: english\nstopwords: stop.txt\nletters: {é: e}\n")
    assert (
        cli("tokenize", "--lang=lang/sw.yaml", "--stem", "--stopwords", "na ferriés").out
        == "ferri\n"
    )
    write("bad.yaml", "code: sw\nstemer: english\n")
    cli("tokenize", "--lang=bad.yaml", "a").refuses("bad.yaml, line 2", "'stemmer'")
    write("bad.yaml", "code: !!python/object/apply:os.getcwd []\n")
    cli("tokenize", "--lang=bad.yaml", "a").refuses("line 1", "not allowed")


def test_language_from_an_entry_point(cli, write, tmp_path, monkeypatch):
    write(
        "site/toy.py", "import rougekit\nTOY = rougekit.Language('xtoy', 'Toy', stopwords=['la'])"
    )
    write("site/toy-1.dist-info/METADATA", "Name: toy\nVersion: 1\n")
    write("site/toy-1.dist-info/entry_points.txt", "[rougekit.languages]\ntoy = toy:TOY\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.delitem(sys.modules, "toy", raising=False)
    assert cli("tokenize", "--lang=toy", "--stopwords", "la mer").out == "mer\n"
    assert "xtoy,Toy,unicode,,1" in cli("languages", "--format=csv").out
    options = {"hypotheses": ["la mer"], "references": ["mer"]}
    signature = rougekit.score(**options, lang="Toy", stopwords=True).signature
    assert rougekit.score(**options, signature=signature).mean("rouge1.f") == 1


def test_unknown_language_is_refused(cli):
    cli("tokenize", "--lang=gemran", "a").refuses("'German'")
    cli("tokenize", "--lang=km", "--stopwords", "a").refuses("no stop list for Khmer")


def test_tokenized_output_scores_the_same(cli, write):
    write("a.txt", "The boats sailed. L’homme left.\n\n")
    write("b.txt", "A man left. The boat sails.\nx\n")
    for name in "ab":
        assert cli("tokenize", "--stem", "--file", f"{name}.txt", "-o", f"t/{name}.txt").status == 0
    direct = cli("score", "--hyp=a.txt", "--ref=b.txt", "--stem", "--format=json")
    ready = cli(
        "score", "--hyp=t/a.txt", "--ref=t/b.txt", "--tokenizer=whitespace", "--format=json"
    )
    assert ready.json()["systems"] == direct.json()["systems"]


@pytest.mark.parametrize("tokenizer", ["unicode", "icu", "rouge-score"])
def test_terms_are_equal_with_or_without_a_vocabulary(tokenizer):
    rng = random.Random(0)
    parts = [*"aA' ’İ\u212aﬁﷺ", "fi", "k", "é", "e\u0301", "เรือ", "มา", "渡轮", "今天", "नाव"]
    analysis = Settings.create(tokenizer=tokenizer).analysis
    analyzers = Analyzer(analysis), Analyzer(analysis, keep_terms=False)
    for size in (1, 3, 3000, 50):
        text = "".join(rng.choices(parts, k=size))
        named, unnamed = (analyzer.analyze([text]).tokens(0) for analyzer in analyzers)
        assert len(set(zip(named, unnamed, strict=True))) == len(set(named)) == len(set(unnamed))
