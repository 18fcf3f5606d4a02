"""`score` against rouge-score-rs, the fastest peer, and against rouge-score and chrF's tools."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import fastchrf
import numpy as np
from rouge_score_rs import rouge_scorer, scoring, tokenizers
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

import rougekit as kit

from .data import Data
from .harness import Case, python, rougekit

RUST = "rouge-score-rs"
DEFAULT = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
ROUGE_SCORE_SCRIPT = f"""
from rouge_score import rouge_scorer, scoring
scorer, aggregator = rouge_scorer.RougeScorer({DEFAULT}), scoring.BootstrapAggregator()
for pair in zip(open("ref1.txt", encoding="utf-8"), open("sys1.txt", encoding="utf-8")):
    aggregator.add_scores(scorer.score(*(text.replace(" <n> ", "\\n") for text in pair)))
print(aggregator.aggregate())
"""

_READING = """
hypotheses, references = (
    [line.replace(" <n> ", "\\n") for line in open(name, encoding="utf-8")]
    for name in ("sys1.txt", "ref1.txt")
)"""
OUR_SCRIPT = f"""{_READING}
import rougekit
options = dict(metrics={{metrics}}, preset="rouge-score", stem={{stem}})
scores = rougekit.score(hypotheses=hypotheses, references=references, **options)
print(round(scores.mean("rouge1.f"), 9))
"""
RUST_SCRIPT = f"""{_READING}
from rouge_score_rs.rouge_scorer import RougeScorer
results = RougeScorer({{metrics}}, use_stemmer={{stem}}).score_batch(references, hypotheses)
print(round(sum(result["rouge1"].fmeasure for result in results) / len(results), 9))
"""


def ours(hypotheses: list[str], references: list[str], metrics: list[str], **options: Any) -> Any:
    return kit.score(hypotheses=hypotheses, references=references, metrics=metrics, **options)


def theirs(hypotheses: list[str], references: list[str], metrics: list[str], **options: Any) -> Any:
    return rouge_scorer.RougeScorer(metrics, **options).score_batch(references, hypotheses)


def same_scores(scores: kit.Scores, results: list[dict[str, Any]]) -> bool:
    expected = [
        [(score.recall, score.precision, score.fmeasure) for score in row.values()]
        for row in results
    ]
    return bool(np.allclose(scores.values.ravel(), np.ravel(expected), rtol=0, atol=1e-12))


def cases(data: Data) -> Iterator[Case]:
    texts = {
        name: [
            [line.replace(" <n> ", "\n") for line in data.lines(name, side)]
            for side in ("sys1", "ref1")
        ]
        for name in ("news", "long")
    }
    for metrics, stem, target in (
        (["rouge1", "rouge2", "rougeLsum"], True, "4×"),
        (["rouge1", "rouge2", "rougeL"], False, "2×"),
    ):
        for name, (hypotheses, references) in texts.items():
            yield Case(
                f"Python, `{name}`, {', '.join(metrics)}, {'' if stem else 'no '}stemming",
                partial(ours, hypotheses, references, metrics, preset="rouge-score", stem=stem),
                partial(theirs, hypotheses, references, metrics, use_stemmer=stem),
                RUST,
                same_scores,
                target,
            )
            yield Case(
                f"Shell, a script with only that call: `{name}`, {'' if stem else 'no '}stemming",
                python(OUR_SCRIPT.format(metrics=metrics, stem=stem), data.workload(name)),
                python(RUST_SCRIPT.format(metrics=metrics, stem=stem), data.workload(name)),
                RUST,
                operator.eq,
            )
    yield from _unicode_cases(data, *texts["news"])
    yield from _pair_cases(*texts["news"])
    yield _bootstrap_case(*texts["news"])
    yield from _translation_cases(*texts["news"])
    yield Case(
        "Shell, `news`, default settings",
        rougekit("score", "--hyp=sys1.txt", "--ref=ref1.txt", folder=data.workload("news")),
        python(ROUGE_SCORE_SCRIPT, data.workload("news")),
        "rouge-score",
        target="80×",
        slow=True,
    )


def _translation_cases(hypotheses: list[str], references: list[str]) -> Iterator[Case]:
    summaries, wanted = ([[text] for text in side] for side in (hypotheses, references))
    yield Case(
        "Python, `news`, `chrf`",
        partial(ours, hypotheses, references, ["chrf"]),
        partial(fastchrf.pairwise_chrf, summaries, wanted),
        "fastchrf",
        lambda scores, theirs: bool(np.allclose(100 * scores["chrf"], np.ravel(theirs), atol=1e-3)),
        "5×",
    )
    for name, peer in (("chrf++", CHRF(word_order=2)), ("bleu", BLEU(force=True))):
        yield Case(
            f"Python, `news`, `{name}`",
            partial(ours, hypotheses, references, [name]),
            partial(peer.corpus_score, hypotheses, [references]),
            "sacrebleu",
            lambda scores, theirs: bool(np.isclose(100 * scores.means.item(), theirs.score)),
            slow=True,
        )


def _unicode_cases(data: Data, hypotheses: list[str], references: list[str]) -> Iterator[Case]:
    """The peer cannot find sentences, so it gets them ready-made wherever the data has them."""
    rows = (data.corpora / "csl/ts-test.tsv").read_text(encoding="utf-8").splitlines()
    _, abstracts, titles = map(list, zip(*(row.split("\t") for row in rows), strict=True))
    marked = data.lines("news", "sys1"), data.lines("news", "ref1")
    unmarked = [[text.replace("\n", " ") for text in side] for side in (hypotheses, references)]
    for name, given, split in (
        ("`news`", marked, (hypotheses, references)),
        ("`news` with no sentence markers", unmarked, (hypotheses, references)),
        ("`csl` (Chinese)", (abstracts, titles), (abstracts, titles)),
    ):
        yield Case(
            f"Python, {name}, default settings",
            partial(ours, given[0], given[1], DEFAULT),
            partial(theirs, split[0], split[1], DEFAULT, tokenizer=tokenizers.UnicodeTokenizer()),
            f"{RUST}, Unicode",
            target="2×",
        )


def _pair_cases(hypotheses: list[str], references: list[str]) -> Iterator[Case]:
    def one_by_one(metrics: list[str], stem: bool) -> list[float]:
        score = kit.Scorer(metrics, preset="rouge-score", stem=stem).score_pair
        pairs = zip(hypotheses, references, strict=True)
        return [score(hypothesis=ours, reference=gold)["rouge2.f"] for ours, gold in pairs]

    def peer_one_by_one(metrics: list[str], stem: bool) -> list[float]:
        score: Any = rouge_scorer.RougeScorer(metrics, use_stemmer=stem).score
        pairs = zip(hypotheses, references, strict=True)
        return [score(gold, ours)["rouge2"].fmeasure for ours, gold in pairs]

    for metrics, stem in ((DEFAULT[:3], False), (DEFAULT, True)):
        yield Case(
            f"`Scorer`, one pair a call, {', '.join(metrics)}, {'' if stem else 'no '}stemming",
            partial(one_by_one, metrics, stem),
            partial(peer_one_by_one, metrics, stem),
            RUST,
            np.allclose,
            "no slower",
            calls=len(hypotheses),
        )


def _bootstrap_case(hypotheses: list[str], references: list[str]) -> Case:
    scores = ours(hypotheses, references, DEFAULT[:3])
    aggregator = scoring.BootstrapAggregator()
    for result in theirs(hypotheses, references, DEFAULT[:3]):
        aggregator.add_scores(result)
    return Case(
        "Python, 1,000 resamples of `news`",
        lambda: replace(scores).interval("rouge1.f"),  # a copy has no interval cached
        aggregator.aggregate,
        RUST,
        target="20×",
    )
