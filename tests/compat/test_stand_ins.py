"""The stand-ins against the packages that they stand in for, float for float."""

import pickle
import random
import re
from types import SimpleNamespace

import nltk
import numpy as np
import pytest
import rouge
import rouge_chinese
import rouge_score.rouge_scorer
import rouge_score.scoring
import rouge_score.tokenize
import rouge_score.tokenizers

import rougekit.compat.rouge
import rougekit.compat.rouge_chinese
import rougekit.compat.rouge_score as ours
from rougekit import RougekitError, RougekitWarning

pytestmark = pytest.mark.filterwarnings("ignore:a reference has no words")

TYPES = ["rougeLsum", "rouge1", "rouge2", "rougeL", "rouge9"]
WORDS = ["Boats", "boat", "sails", "sailed", "the", "The", "it's", "café", "7", "<n>", "<pad>"]
RNG = random.Random(2)
TEXTS = [
    " ".join(RNG.choices([*WORDS, ".", "!", "\n", "\n\n", "好。"], k=RNG.randrange(30)))
    for _ in range(200)
]
PAIRS = list(zip(TEXTS[::2], TEXTS[1::2], strict=True))
TOKENIZERS = {
    "none": lambda package: None,
    "default": lambda package: package.tokenizers.DefaultTokenizer(True),
    "spaces": lambda package: SimpleNamespace(tokenize=lambda text: text.split(" ")),
    "characters": lambda package: SimpleNamespace(tokenize=str),
    "numbers": lambda package: SimpleNamespace(tokenize=lambda text: [0, *map(len, text.split())]),
}


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_scorer(tokenizer, stem, split, monkeypatch):
    # NLTK's own needs a download.
    monkeypatch.setattr(nltk, "sent_tokenize", lambda text: re.split(r"(?<=[.!]) ", text))

    def results(package):
        scorer = package.rouge_scorer.RougeScorer(
            TYPES, stem, split, TOKENIZERS[tokenizer](package)
        )
        pairs = PAIRS[: 8 if tokenizer == "characters" else 30]
        found = [scorer.score(*pair) for pair in pairs]
        found += [scorer.score_multi([target, *TEXTS[:2]], text) for target, text in pairs[:8]]
        return [list(scores.items()) for scores in found]

    assert results(ours) == results(rouge_score)


def test_the_result_has_the_originals_types():
    scorer = pickle.loads(pickle.dumps(ours.rouge_scorer.RougeScorer(["rouge1"], True)))
    score = scorer.score(b"boats sail far", np.str_("boat sails"))["rouge1"]
    assert repr(score) == "Score(precision=1.0, recall=0.6666666666666666, fmeasure=0.8)"
    assert pickle.loads(pickle.dumps(score))._asdict() == score._asdict()
    scorer.rouge_types.append("rouge2")
    assert list(scorer.score("a b", "a b")) == ["rouge1", "rouge2"]


@pytest.mark.parametrize(
    ("types", "targets", "message"),
    [
        (["rougeW"], ["a"], "no rouge type 'rougeW'"),
        ("rouge1", ["a"], "give a list"),
        (["rouge1"], [], "no targets"),
        (["rouge1"], ["a", None], "not None"),
    ],
)
def test_refusals(types, targets, message):
    with pytest.raises(ValueError, match=message):
        ours.rouge_scorer.RougeScorer(types).score_multi(targets, "a")


def test_a_script_that_the_original_cannot_see():
    pair = "Паром опоздал в 2020", "Кошка спит с 2020"
    with pytest.warns(RougekitWarning, match='tokenizer="rouge-score"'):
        assert ours.rouge_scorer.RougeScorer(["rouge1"]).score(*pair)["rouge1"].fmeasure == 0.25
    for tokenizer in ("rouge-score", ours.tokenizers.DefaultTokenizer()):
        scorer = ours.rouge_scorer.RougeScorer(["rouge1"], tokenizer=tokenizer)
        assert scorer.score(*pair)["rouge1"].fmeasure == 1


@pytest.mark.parametrize("part", ["pattern", "function", "stemmer", "method"])
def test_programs_that_patch_the_tokenizer(part, monkeypatch):
    def result(package):
        if part == "pattern":
            monkeypatch.setattr(package.tokenize, "NON_ALPHANUM_RE", re.compile("[^a-r]+"))
        if part == "function":
            monkeypatch.setattr(package.tokenize, "tokenize", lambda text, _: list(text))
        scorer = package.rouge_scorer.RougeScorer(TYPES)
        if part == "stemmer":
            scorer._tokenizer._stemmer = SimpleNamespace(stem=lambda word: word[:2])
        if part == "method":
            scorer._tokenizer.tokenize = list
        return scorer.score("Boats sail at noon", "the board said no")

    assert result(ours) == result(rouge_score)


def test_several_targets_follow_a_subclass():
    def result(package):
        class FirstWords(package.rouge_scorer.RougeScorer):
            def score(self, target, prediction):
                return super().score(target[:5], prediction[:5])

        return FirstWords(TYPES).score_multi(["a b c d", "a c b e f"], "a c d e")

    assert result(ours) == result(rouge_score)


def test_functions_of_token_lists():
    def results(package):
        module = package.rouge_scorer
        cut = module.RougeScorer(["rougeL"], True)._tokenizer.tokenize
        for first, second in ((cut(first), cut(second)) for first, second in PAIRS):
            yield first, module._score_lcs(first, second), module.lcs_ind(first, second)
            yield module._score_ngrams(*(module._create_ngrams(one, 2) for one in (first, second)))

    assert list(results(ours)) == list(results(rouge_score))


@pytest.mark.parametrize(("examples", "resamples"), [(1, 50), (7, 1), (100, 200), (3000, 60)])
def test_the_bootstrap_takes_the_same_draws(examples, resamples):
    rows = np.random.default_rng(0).random((examples, 3)).tolist()

    def result(package):
        aggregator = package.scoring.BootstrapAggregator(0.9, resamples)
        for row in rows:
            aggregator.add_scores(dict.fromkeys("ab", package.scoring.Score(*row)))
        np.random.seed(5)
        return repr(aggregator.aggregate()), np.random.random()

    assert result(ours) == result(rouge_score)


PACKAGES = [(rougekit.compat.rouge, rouge), (rougekit.compat.rouge_chinese, rouge_chinese)]


@pytest.mark.parametrize("packages", PACKAGES, ids=["rouge", "rouge-chinese"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"exclusive": False},
        {"raw_results": True, "return_lengths": True},
        {"metrics": ["ROUGE-L", "rouge-3"], "stats": ["F"], "return_lengths": True},
    ],
    ids=str,
)
def test_get_scores(packages, options, write):
    hypotheses, references = zip(
        *(pair for pair in PAIRS if all(map(str.strip, pair))), strict=True
    )
    files = write("hyp", "a b\n\nc d e"), write("ref", "a\nb\nc d e")

    def results(package):
        scorer = package.Rouge(**options)
        yield scorer.get_scores(hypotheses, references)
        yield scorer.get_scores("a b a . ", "b . . a")
        yield package.FilesRouge(**options).get_scores(*files, ignore_empty=True)
        if "raw_results" not in options:
            yield scorer.get_scores(hypotheses, references, avg=True)

    found, expected = (repr(list(results(package))) for package in packages)
    assert found == expected


def test_get_scores_refuses():
    scorer = rougekit.compat.rouge.Rouge()
    for arguments, message in (
        (("...", "a"), "Hypothesis is empty"),
        ((["a"], [""]), "Reference is empty"),
        ((["a"], "a"), "two strings"),
        ((["a"], ["a", "b"]), "1 hypotheses but 2"),
        (([], [], True), "no pair"),
    ):
        with pytest.raises(RougekitError, match=message):
            scorer.get_scores(*arguments)
    with pytest.raises(RougekitError, match="no metric 'rouge-w'"):
        rougekit.compat.rouge.Rouge(["rouge-w"])
