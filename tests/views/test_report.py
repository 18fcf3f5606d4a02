"""The report, as headless Chromium shows it."""

import json
import os
import random
import shutil

import pytest
from conftest import ROOT
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import rougekit

DEMO = ROOT / "configs/demo"
OFFLINE = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
MARKUP = '</script><script>window.ran = 1</script><img src="x.png" onerror="window.ran = 1"> <!--'


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in OFFLINE + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        chrome.get("about:blank")
        yield chrome


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def show(self, corpus=None, link="", width=1200, **arguments):
        rougekit.report(corpus, output=self.path, **arguments)
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.get(self.path.as_uri() + link)
        self.settle()

    def settle(self):
        WebDriverWait(self.browser, 30, 0.01).until(
            lambda _: self.value("document.body.ariaBusy") == "false"
        )

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def each(self, selector, expression="it.textContent"):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(it => {expression})")

    def click(self, selector):
        self.browser.find_element("css selector", selector).click()
        self.settle()

    def press(self, *keys):
        ActionChains(self.browser, duration=0).send_keys(*keys).perform()
        self.settle()

    def choose(self, select, label):
        self.click(f"{select} option:nth-child({self.each(f'{select} option').index(label) + 1})")

    @property
    def ids(self):
        return self.each("#examples tbody th")


@pytest.fixture
def page(browser, tmp_path):
    """After each test, the console is empty and nothing but the file was asked for."""
    browser.get_log("performance")
    page = Page(browser, tmp_path / "report.html")
    yield page
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = [it["params"] for it in events if it["method"] == "Network.requestWillBeSent"]
    assert {it["request"]["url"] for it in requests} - {"data:,"} == {page.path.as_uri()}


@pytest.fixture(scope="module")
def demo():
    return rougekit.read([DEMO / "careful.txt", DEMO / "hasty.txt"], DEMO / "reference.txt")


def test_plots_sorting_and_opening(page, demo):
    page.show(demo, stem=True)
    scores = rougekit.score(demo, stem=True)
    assert page.each("#intervals .figure") == [
        "{:.4f} [{:.4f}, {:.4f}]".format(*scores.estimate("rouge1.f", it)) for it in scores.systems
    ]
    assert sum(int(it.split()[-2]) for it in page.each("#distributions title")) == 12
    ascending = sorted(demo.ids, key=lambda it: scores["hasty", "rouge1.f"][int(it) - 1])
    page.click("#sort-system-1")
    assert page.ids == ascending
    page.click("#sort-system-1")
    assert page.ids == ascending[::-1]
    page.click('[data-example="2"]')
    assert page.each("#example-title") == ["Example 3"]
    assert page.each("article:last-child .lcs") == [
        *("Volunteers", "the river", "tree"),
        *("Volunteers", "the river", "trees"),
    ]


def test_the_keyboard_is_enough(page, demo):
    page.show(demo)
    page.press("/", "WILD  geese")
    assert page.ids == ["6"]
    page.press(Keys.TAB * 7, Keys.ENTER)
    assert page.value("document.activeElement.textContent") == "Example 6"
    page.press("/", Keys.ESCAPE)
    page.press(Keys.TAB, "p", "p", "n")
    page.press(Keys.ESCAPE)
    assert page.value("document.activeElement.textContent") == "5"


def test_markup_is_shown_as_text(page):
    page.show(
        hypotheses={MARKUP: [MARKUP]},
        references=["run the script"],
        sources=[MARKUP],
        ids=[MARKUP],
        units=[[MARKUP]],
        title=MARKUP + " $data",
        sentence_sep="|",
    )
    for selector in "h3", "#examples tbody th", ".sides .text", "details .text", "li .text":
        assert page.each(selector)[0] == MARKUP
    assert page.browser.title == MARKUP + " $data"
    assert page.value("[window.ran ?? 0, document.images.length]") == [0, 0]


def test_a_large_report_has_the_marks_of_explain(page):
    rng = random.Random(1)
    words = [*"abcdefghij", "é", "河", "𠀋", "שלום", "the", "x" * 300, ".\n", "😀"]

    def text():
        return "a " + " ".join(rng.choices(words, k=rng.randint(1, 40)))

    texts = {
        "hypotheses": {name: [text() for _ in range(500)] for name in ("a", "b", "c")},
        "references": [[text(), text()] if at % 2 else [text()] for at in range(500)],
        "stoplist": ["the"],
    }
    page.show(link="#example=432", **texts)
    assert len(page.each("script[id^=texts]", "it.id")) > 3
    assert page.each("#range") == ["431–440 of 500"]
    page.choose("#reference", "Reference 2")
    for measure in "rougeL", "rougeLsum":
        page.choose("#measure", f"{measure}.f")
        explanation = rougekit.explain(example=432, metrics=[measure], **texts)
        sides = [side for it in explanation.systems.values() for side in it.pairs[1][1:]]
        assert [it.split() for it in page.each(".sides .text")] == [it.text.split() for it in sides]
        for mark in "lcs", "word":
            marks = f"[...it.querySelectorAll('.{mark}')].map(it => it.textContent).join('')"
            shown = ["".join(filter(str.isalpha, it)) for it in page.each(".sides .text", marks)]
            assert shown == ["".join(side.words(mark)) for side in sides]


def test_saved_scores_alone(page, write):
    saved = write(
        "js.csv", "system,example,js\na,x,0.5\na,y,\na,z,0.7\nb,x,0.2\nb,y,0.1\nb,z,0.3\n"
    )
    page.show(scores=saved)
    assert page.each("#direction") == ["js, lower is better"]
    assert page.each("#intervals bdi") == ["b", "a"]
    for order in ["x", "z", "y"], ["z", "x", "y"]:
        page.click("#sort-system-0")
        assert page.ids == order


def test_tiers_of_annotations(page):
    page.show(pan=ROOT / "configs/pyramids/annotations", link="#example=oaks")
    hasty = "article:last-child"
    assert page.each(f"{hasty} .tiers .note") == [
        *("Weight 3", "1 of 1", "Weight 2", "0 of 3", "Weight 1", "1 of 2")
    ]
    assert page.each(f"{hasty} li.hit .evidence", "it.lastChild.data") == [
        *("Volunteers planted a tree", "on Sunday")
    ]


def test_other_scripts_on_a_narrow_screen(page):
    corpus = rougekit.read("summary", "reference", input=ROOT / "configs/report/languages.jsonl")
    page.show(corpus, width=340, matcher="lexical", word_rules=1)  # which take any mix
    assert page.each(".sides .text", "it.dir") == ["rtl", "rtl"]
    assert page.value("document.body.scrollWidth - document.body.clientWidth") == 0
    page.press("nn")
    assert page.each(".sides .text", "it.dir + it.lang") == ["ltrzh", "ltrzh"]
    assert page.each(".sides .word") == ["防止洪水", "防止洪水"]


def test_the_command_writes_what_python_does(cli, demo, tmp_path):
    rougekit.report(demo, output="python.html", stem=True, jobs=1)
    texts = [f"--hyp={DEMO / name}.txt" for name in demo.systems]
    result = cli("report", *texts, f"--ref={DEMO / 'reference.txt'}", "--stem")
    assert result.out == (tmp_path / "python.html").read_text(encoding="utf-8")


def test_a_doubtful_claim_stands_beside_its_evidence(page):
    page.show(
        hypotheses=["The ferry sank. Jones won in Bergen."],
        sources=["Jones won in Oslo. The ferry sank."],
        metrics="faithfulness",
    )
    assert page.each(".pyramid li", "it.className") == ["hit", ""]
    assert page.each(".pyramid li:not(.hit) p") == [
        "Jones won in Bergen.",
        "not in the source: Bergen",
        "nearestJones won in Oslo.",
    ]


def test_precision_is_shown_with_the_sentences_in_their_order(page):
    sentences = ["Boats sank.", "The ferry to Oslo is late.", "Snow fell."]
    page.show(
        hypotheses=[" ".join(sentences)],
        references=["Boats sank."],
        metrics="words,pyramid.precision",
    )
    assert page.each(".pyramid li div p") == sentences
    assert page.each(".scores bdi") == ["words", "pyramid.precision"]
