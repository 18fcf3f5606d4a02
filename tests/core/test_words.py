"""Right words with no options, in every language and for a model's raw output."""

import json
import pickle
import random
import signal
import threading
import unicodedata
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from test_text import tokens

import rougekit
from rougekit import parallel
from rougekit.corpus import corpus_of
from rougekit.errors import RougekitError, RougekitWarning
from rougekit.text.languages import find_language
from rougekit.text.spelling import composed
from rougekit.text.stemmers import ENGLISH, make_stemmer
from rougekit.text.suitability import require_english
from rougekit.text.wordlists import wordnet_exceptions

quietly = pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")

LATE = "the boat is late"
EXTENSION_H = "\U00031350\U00031351"
# The hypothesis, the reference, the options, rouge1.f, and what 0.1.0 gave
CHANGED = [
    ("carried tried died geese", "carry tries die goose", {"stem": True}, 1, 0),
    ("وَصَلَ القِطَارُ", "وصل القطار", {}, 1, 0),
    ("وصـــل القطار", "وصل القطار", {}, 1, 0.5),
    ("كتاب علي", "کتاب علی", {"lang": "fa"}, 1, 0),
    ("كتاب علي", "کتاب علی", {}, 1, 0),
    ("خانهٔ ١٢", "خانه ۱۲", {"lang": "fa"}, 1, 0),
    ("שָׁלוֹם עֲלֵיכֶם", "שלום עליכם", {}, 1, 0),
    ("паро\u0301м опозда\u0301л", "паром опоздал", {}, 1, 0),
    ("ёлка", "елка", {"lang": "ru"}, 1, 0),
    ("I\u0307stanbul", "İstanbul", {}, 1, 0),
    ("배가 안개 때문에 늦었다", "배는 안개로 늦게 왔다", {}, 10 / 19, 0),
    (f"<pad> {LATE}</s><pad><pad>", LATE, {}, 1, 2 / 3),
    (f"<think>a ferry, maybe</think>{LATE}", LATE, {}, 1, 8 / 13),
    (f"a ferry, maybe</think>{LATE}", LATE, {}, 1, 2 / 3),
    ("Паром опоздал в 2020", "Кошка спит с 2020", {"preset": "rouge155"}, 0.25, 1),
    ("Паром опоздал в 2020", "Кошка спит с 2020", {"preset": "rouge-score"}, 0.25, 1),
]


@pytest.fixture(autouse=True)
def no_other_warnings(request, recwarn):
    yield
    if not request.node.get_closest_marker("filterwarnings"):
        assert [str(warning.message) for warning in recwarn] == []


def f_score(hypothesis, reference, **options):
    scores = rougekit.score(hypotheses=[hypothesis], references=[reference], **options)
    return scores.mean("rouge1.f")


def signature_of_first_release(lang="none", preset="none", stem=False, multi_ref="pool"):
    return (
        f"rougekit:0.1.0|command:score|metrics:rouge1|preset:{preset}|multi-ref:{multi_ref}"
        f"|lang:{lang}|tokenizer:{'unicode' if preset == 'none' else preset}"
        f"|stemmer:{'rouge155@rougekit-0.1.0' if stem else 'none'}|stoplist:none"
    )


@quietly
@pytest.mark.parametrize(("hypothesis", "reference", "options", "new", "old"), CHANGED)
def test_new_numbers_and_the_ways_to_the_old(hypothesis, reference, options, new, old):
    scores = rougekit.score(hypotheses=[hypothesis], references=[reference], **options)
    assert scores.mean("rouge1.f") == pytest.approx(new)
    assert f_score(hypothesis, reference, signature=scores.signature) == pytest.approx(new)
    scorer = pickle.loads(pickle.dumps(rougekit.Scorer(**options)))
    pair = scorer.score_pair(hypothesis=hypothesis, reference=reference)
    assert pair["rouge1.f"] == pytest.approx(new)

    signature = signature_of_first_release(**options)
    assert f_score(hypothesis, reference, signature=signature) == pytest.approx(old)
    named = {"word_rules": 1, "keep_reasoning": True, "tokenizer": options.get("preset")}
    named["stemmer"] = "rouge155" if options.get("stem") else None
    assert f_score(hypothesis, reference, **options, **named) == pytest.approx(old)


@quietly
def test_perls_flags_rerun_with_the_old_words(cli, write):
    write("peer", "배가 안개 때문에 늦었다\n")
    write("model", "배는 안개로 늦게 왔다\n")
    write("list", "peer model\n")
    old = "rougekit:0.1.0|command:rouge155|flags:-n1,-x"
    assert "Average_F: 0.52632" in cli("-n", "1", "-x", "-z", "SPL", "list").out
    assert "Average_F: 0.00000" in cli("--signature", old, "-z", "SPL", "list").out
    flags = "-n", "1", "-x", "--word-rules", "1", "--format", "json", "-z", "SPL", "list"
    signature = cli(*flags).json()["signature"]
    assert "Average_F: 0.00000" in cli("--signature", signature, "-z", "SPL", "list").out


# Stems


def test_each_irregular_form_has_the_stem_of_its_base():
    stem, table = make_stemmer(ENGLISH), wordnet_exceptions()
    assert len(table) == 5930
    assert [form for form, base in table if stem(form) != stem(base)] == []


@pytest.mark.parametrize(
    "forms",
    [
        "die dies died dying",
        "use uses used using",
        "go goes went gone going",
        "run runs ran running",
        "shoot shoots shot shots",
        "be is are was were been being",
    ],
)
def test_a_word_and_its_inflections_have_one_stem(forms):
    assert len(set(tokens(forms, stem=True).split())) == 1


def test_the_preset_keeps_perls_stems():
    assert f_score("carried geese", "carry goose", preset="rouge155", stem=True) == 0


# Marks and characters


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("má", "mà"),
        ("कम", "काम"),
        ("мой", "мои"),
        ("ѓ", "г"),
        ("ѝ", "и"),
        ("всё", "все"),
        ("سأل", "سال"),
        ("が", "か"),
        ("ไม่", "ไม้"),
    ],
)
def test_marks_that_distinguish_words_stay(one, other):
    for form in ("NFC", "NFD"):
        assert f_score(unicodedata.normalize(form, one), other) == 0


@pytest.mark.parametrize(
    "options",
    [{}, {"lang": "tr"}, {"lang": "fa"}, {"byte_limit": 45}, {"word_limit": 7}]
    + [{"tokenizer": name} for name in ("icu", "character", "whitespace", list)],
    ids=str,
)
def test_composed_and_decomposed_text_are_equal(options):
    text = "É. Zola écrit. Était-ce İstanbul, IĞDIR? Việt й が 늦었다. آب مسئول ۀ. ক়ো Ἀθῆναι"
    forms = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert len({tokens(form, **options) for form in forms}) == 1


def test_characters_newer_than_python_make_words():
    assert f_score(EXTENSION_H, EXTENSION_H) == 1
    assert tokens(EXTENSION_H * 2, word_limit=3).split() == [*EXTENSION_H, EXTENSION_H[0]]
    nag_mundari, kannada = "\U0001e4d0\U0001e4d1", "ಕ\u0cf3ಕ"  # both from Unicode 15
    assert tokens(f"{nag_mundari} {kannada} \U0001fae8") == f"{nag_mundari} {kannada}"


def test_long_runs_of_marks_compose_as_short_ones_do():
    rng = random.Random(0)
    text = "a" + "".join(rng.choices("\u0301\u0323\u0344\u0f73\u0f71\u05b0\u093e-", k=900)) + "e"
    assert composed(text) == unicodedata.normalize("NFC", text)


def test_python_never_has_to_order_a_long_run_of_marks(monkeypatch):
    disorder = []

    def normalize(form, text):
        classes = list(map(unicodedata.combining, text))
        disorder.append(sum(a > b > 0 for a, b in pairwise(classes)))
        return unicodedata.normalize(form, text)

    monkeypatch.setattr("rougekit.text.spelling.normalize", normalize)
    for marks in ("\u0301\u0323", "\u0301\uff9e"):
        assert f_score("a" + marks * 2000, "a" + marks[::-1] * 2000) == 1
    assert max(disorder) <= 1


# Stop lists and codes


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("zh", "我们的目的是因为会议", "目 的 会 议"),
        ("ko", "그리고 그림이 있다", "그 림 이"),
        ("he", "אֲבָל הספינה", "הספינה"),
        ("vi", "của tàu và biển", "tàu biển"),
        ("ur", "یہ کشتی ہے", "کشتی"),
        ("ta", "இந்த படகு", "படகு"),
        ("sr", "али брод ali brod", "брод brod"),
    ],
)
def test_stop_lists_match_words_not_their_characters(lang, text, expected):
    assert tokens(text, lang=lang, stopwords=True) == expected


def test_marks_fall_on_the_characters_of_the_words_that_stay():
    texts = {"hypotheses": ["我们的GPU目的是会议"], "references": ["目的 gpu 会议"]}
    shown = rougekit.explain(**texts, lang="zh", stopwords=True).systems["system"]
    assert shown.pairs[0].summary.words("lcs", "word") == ["GPU", "目", "的", "会", "议"]


def test_a_list_of_single_characters_matches_each():
    assert tokens("我的目的", stoplist=["的"]) == "我 目"


@pytest.mark.parametrize(
    ("code", "short"),
    {
        "arb_Arab": "ar",
        "pes_Arab": "fa",
        "npi_Deva": "ne",
        "lvs_Latn": "lv",
        "ydd_Hebr": "yi",
        "azj_Latn": "az",
        "ekk": "et",
        "yue_Hant": "zh",
        "swh_Latn": "sw",
    }.items(),
)
def test_an_individual_language_is_its_macrolanguage(code, short):
    assert find_language(code) == find_language(short)
    assert find_language(code).stemmer or find_language(code).stopwords
    assert find_language(code, word_rules=1).code == code[:3]


# Model output


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>x\ny</think>a<think>z</think>b", "a b"),
        ("<think>never closed", ""),
        ("x <pad> y</think>a</think>b", "a b"),
        ("<think>x</think><answer>a</answer>", "a"),
        ("[THINK]x[/THINK]a[SEP] [PAD]", "a"),
        ("<|im_start|>assistant\na<|im_end|><|endoftext|>", "a"),
        ("<|start_header_id|>assistant<|end_header_id|>a<|eot_id|>", "a"),
        (
            "<|channel|>analysis<|message|>x<|end|><|start|>assistant<|channel|>final<|message|>a",
            "a",
        ),
        ("<start_of_turn>model\na<end_of_turn>b<｜end▁of▁sentence｜>", "a b"),
        ("<s>a</s>b<extra_id_0>", "a b"),
        ("a<s>", "a"),
        ("a <unk> [CNN] b<c <b> think", "a unk cnn b c b think"),
    ],
)
def test_reasoning_and_control_tokens_are_left_out(text, expected):
    assert tokens(text) == expected


def test_numpy_strings_are_counted_too():
    with pytest.warns(RougekitWarning, match="left out 2 control tokens"):
        rougekit.score(hypotheses=np.array(["a</s>", "b"]), references=[["a", "[PAD]a"], ["b"]])


def test_a_control_token_can_end_sentences():
    assert tokens("a</s>b", sentence_sep="</s>") == "a / b"
    assert f_score("a</s>b", "a b", sentence_sep="</s>") == 1


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize(
    "command", ["score", "divergence --metrics js,autosummeng", "pyramid auto"]
)
def test_one_note_counts_what_was_left_out(command, jobs, cli, write):
    raw = f"<think>{'today ' * 300}</think>{LATE}<|im_end|>\n" * 400 + "<think>well\n"
    write("raw/a.txt", raw)
    write("clean/a.txt", f"{LATE}\n" * 400 + "\n")
    write("ref.txt", "a boat is late today\n" * 401)
    options = *command.split(), "--ref=ref.txt", f"--jobs={jobs}", "--format=json"
    done = cli(*options, "--hyp=raw/a.txt")
    assert done.json()["systems"] == cli(*options, "--hyp=clean/a.txt").json()["systems"]
    assert done.err.count("left out") == 1
    assert "401 reasoning blocks and 400 control tokens; 1 of the blocks never closed" in done.err
    kept = cli(*options, "--hyp=raw/a.txt", "--keep-reasoning")
    assert "left out" not in kept.err
    assert kept.json()["systems"] != done.json()["systems"]


@pytest.mark.parametrize("preset", ["rouge155", "rouge-score"])
def test_presets_take_text_as_it_is(preset):
    assert f_score("<pad> a", "a", preset=preset) == pytest.approx(2 / 3, abs=1e-5)
    with pytest.warns(RougekitWarning, match="1 control token;"):
        assert f_score("<pad> a", "a", preset=preset, keep_reasoning=False) == 1


def test_models_get_the_answer_alone():
    from rougekit.settings import Settings
    from rougekit.text.plain import PlainText

    plain = PlainText(corpus_of(["a"], ["a"]), Settings().analysis)
    assert plain.whole("<think>Hm.</think>\nIt is late.</s>") == "It is late."


# Presets and scripts


def test_a_preset_says_when_it_takes_unicode_words():
    texts = {"hypothesis": "Паром опоздал", "reference": "Паром ушёл"}
    with pytest.warns(RougekitWarning, match="--tokenizer rouge-score gives"):
        assert f_score(*texts.values(), preset="rouge-score") == 0.5
    with pytest.warns(RougekitWarning, match='tokenizer="rouge-score" gives'):
        assert rougekit.Scorer(preset="rouge-score").score_pair(**texts)["rouge1.f"] == 0.5
    with pytest.warns(RougekitWarning) as caught:
        shown = rougekit.explain(
            hypotheses=["Паром опоздал"], references=["Паром ушёл"], preset="rouge155"
        )
    assert len(caught) == 1
    assert shown.systems["system"].pairs[0].summary.words("lcs") == ["Паром"]
    with pytest.warns(RougekitWarning, match="Unicode words"):
        scores = rougekit.divergence(
            hypotheses=["паром"], sources=["паром"], preset="simetrix", metrics=["smoothedJSD"]
        )
    assert "tokenizer:unicode" in scores.signature


def test_a_preset_keeps_its_tokens_on_accented_latin():
    assert f_score("Fähre", "F hre", preset="rouge-score") == 1


# English rules

GERMAN = ["Die Häuser stehen am Fluss"] * 5


@pytest.mark.parametrize("option", ["stem", "stopwords"])
def test_english_rules_stop_on_another_language(option):
    texts = {"hypotheses": GERMAN, "references": GERMAN}
    for measure in (rougekit.score, rougekit.divergence, rougekit.Scorer(**{option: True}).score):
        given = {option: True} if measure in (rougekit.score, rougekit.divergence) else {}
        with pytest.raises(RougekitError, match=f"--{option} .* German; give --lang de"):
            measure(**texts, **given)
    for named in ({"lang": "de"}, {"lang": "en"}, {"preset": "rouge-score"}):
        assert rougekit.score(**texts, **named, **{option: True}).mean("rouge1.f") == 1
    assert rougekit.score(**texts, stemmer="german").mean("rouge1.f") == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Le bateau est en retard parce que la mer est mauvaise.", "--lang fr"),
        ("De veerboot is te laat omdat het niet veilig was op het water.", "--lang nl"),
        ("Паром опоздал из-за тумана.", "another script"),
        ("渡轮因为大雾晚点了两个小时，乘客都很着急。", "another script"),
    ],
)
def test_one_sentence_can_show_another_language(text, message):
    with pytest.raises(RougekitError, match=message):
        require_english(corpus_of([text], [text]), "--stem")


@pytest.mark.parametrize(
    "texts",
    [
        ["die", "war", "hat", "man", "also", "den", "mit", "des"],
        ["Los Angeles, Las Vegas, El Paso, La Jolla, Del Mar, de facto, El Niño"],
        ["Die Hard", "La La Land", "Café au lait", "Déjà vu", "Son of Man", "Les Misérables"],
        ["a b c d e f g", "do re mi fa so la ti", "π", "α β"],
        ["Der Ring des Nibelungen und die Walküre will open in the city"],
        ["<think>渡轮因为大雾晚点了两个小时，乘客都很着急。</think>late"],
        ["", "12"],
    ],
)
def test_english_rules_never_stop_on_english(texts):
    assert require_english(corpus_of(texts * 20, texts * 20), "--stem") is None


def test_real_titles_keywords_and_words_are_english(shared):
    lines = (shared / "scitldr/dev.jsonl").read_text("utf-8").splitlines()
    titles = [json.loads(line)["title"] for line in lines]
    news = (shared / "realsumm/references.txt").read_text("utf-8").splitlines()
    keywords = [tokens(text, stopwords=True) for text in titles[:200] + news]
    words = " ".join(keywords).split()[::10]
    for texts in (titles, keywords, words):
        for size in (1, 10, len(texts)):
            for start in range(0, len(texts), size):
                some = texts[start : start + size]
                assert require_english(corpus_of(some, some), "--stem") is None


# A function as the tokenizer


@pytest.mark.parametrize(
    "function",
    [
        lambda text: text.split("+"),
        lambda text: (part for part in text.replace("+", "+ +").split("+")),
        lambda text: [SimpleNamespace(form=part) for part in text.split("+")],
        lambda text: np.array([sum(part.encode()) for part in text.split("+")]),
    ],
)
def test_a_function_gives_the_tokens(function):
    assert f_score("new york+is", "is+new+york", tokenizer=function) == pytest.approx(0.4)
    scorer = rougekit.Scorer(tokenizer=function, preset="rouge-score")
    assert scorer.score_pair(hypothesis="я+b", reference="я+c")["rouge1.f"] == 0.5


def test_a_function_gets_sentences_and_is_followed_by_the_options():
    text = "<think>x</think>The geese flew. Two left"
    assert tokens(text, tokenizer=str.split, stem=True, stoplist=["the"], word_limit=4) == (
        "goos flew. / two"
    )


@pytest.mark.parametrize("result", [None, {"input_ids": [1]}, [("a", 0, 1)], [1.5], {"a"}])
def test_a_function_must_give_tokens(result):
    with pytest.raises(RougekitError, match=r"the tokenizer .*lambda"):
        f_score("a", "a", tokenizer=lambda _: result)


def test_a_signature_asks_for_the_function_again():
    signature = rougekit.Scorer(tokenizer=str.split).signature
    assert "|tokenizer:given|uses:tokenizer@str.split" in signature
    with pytest.raises(RougekitError, match="pass tokenizer= again"):
        f_score("a", "a", signature=signature)
    assert f_score("a-b", "a-b c", signature=signature, tokenizer=str.split) == pytest.approx(2 / 3)


# The best reference


@quietly
def test_a_tie_does_not_follow_the_order_of_references():
    def recalls(**options):
        orders = [["a b", "a b c d e f g h"], ["a b c d e f g h", "a b"]]
        scores = rougekit.score(hypotheses=["a b c d"] * 2, references=orders, **options)
        return scores["rouge1.recall"].tolist()

    assert recalls(multi_ref="best") == [1, 1]
    assert recalls(multi_ref="best", ties="first") == [1, 0.5]
    assert recalls(preset="rouge-score") == [1, 0.5]
    assert recalls(signature=signature_of_first_release(multi_ref="best")) == [1, 0.5]


@pytest.mark.parametrize("rule", ["best", "jackknife"])
@pytest.mark.parametrize("average", ["example", "corpus"])
def test_no_result_follows_the_order_of_references(rule, average):
    rng = random.Random(0)
    texts = [" ".join(rng.choices("abcde", k=rng.randint(1, 6))) for _ in range(2000)]
    groups = [rng.sample(texts, 4) for _ in texts]
    options = {"multi_ref": rule, "average": average, "metrics": "rouge1,rouge2,rougeW,rougeSU4"}
    one, other = (
        rougekit.score(hypotheses=texts, references=references, **options)
        for references in (groups, [group[::-1] for group in groups])
    )
    assert np.allclose(one.values, other.values, rtol=0, atol=1e-12)
    assert list(map(one.mean, one.columns)) == pytest.approx(list(map(other.mean, one.columns)))


# Ctrl-C


@pytest.mark.parametrize(
    ("kernel", "metric"),
    [("ngrams", "rougeS*"), ("lcs", "rougeL"), ("lcs", "rougeLsum"), ("lcs", "rougeW")],
)
def test_a_kernel_stops_midway_and_the_scorer_stays_right(kernel, metric, monkeypatch):
    rng = random.Random(0)
    words = [*"abcdefgh", "\n"]
    pair = {role: " ".join(rng.choices(words, k=400)) for role in ("hypothesis", "reference")}
    expected = rougekit.Scorer([metric]).score_pair(**pair)
    checks = []

    def press_at_second_check():
        checks.append(True)
        if len(checks) == 2:
            signal.raise_signal(signal.SIGINT)
        parallel.check_interrupt()

    monkeypatch.setattr(f"rougekit.kernels.{kernel}.STEPS_BETWEEN_CHECKS", 100)
    monkeypatch.setattr(f"rougekit.kernels.{kernel}.check_interrupt", press_at_second_check)
    scorer = rougekit.Scorer([metric])
    with pytest.raises(KeyboardInterrupt):
        scorer.score_pair(**pair)
    assert len(checks) == 2
    assert scorer.score_pair(**pair) == expected


@pytest.mark.parametrize(
    ("kernel", "metric"), [("fragments", "extractive"), ("bags", "autosummeng")]
)
def test_divergence_kernels_stop_midway(kernel, metric, monkeypatch):
    monkeypatch.setattr(f"rougekit.kernels.{kernel}.STEPS_BETWEEN_CHECKS", 10)
    monkeypatch.setattr(
        f"rougekit.kernels.{kernel}.check_interrupt", lambda: signal.raise_signal(signal.SIGINT)
    )
    with pytest.raises(KeyboardInterrupt):
        rougekit.divergence(hypotheses=["a b " * 50], sources=["b a " * 50], metrics=[metric])


def test_ctrl_c_stops_the_other_threads_too():
    started, stopped = threading.Event(), threading.Event()

    def work(_):
        if threading.current_thread() is threading.main_thread():
            started.wait()
            signal.raise_signal(signal.SIGINT)
        started.set()
        try:
            while not stopped.wait(0.001):
                parallel.check_interrupt()
        finally:
            stopped.set()

    with pytest.raises(KeyboardInterrupt):
        parallel.run_all(work, range(4), 2, "working")
    assert stopped.wait(60)
