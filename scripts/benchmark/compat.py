"""The stand-ins against the packages that they stand in for, and against rouge-score-rs."""

from collections.abc import Iterator
from functools import partial
from operator import eq
from typing import Any

import numpy as np
import rouge
import rouge_score.rouge_scorer
import rouge_score.scoring
import rouge_score_rs.rouge_scorer
import rouge_score_rs.scoring

from rougekit.compat import rouge as our_rouge
from rougekit.compat import rouge_score as ours
from rougekit.compat.scorers import pair_scorer

from .data import Data
from .harness import Case

PEERS = {"rouge-score": rouge_score, "rouge-score-rs": rouge_score_rs}
TARGETS = {"rouge-score": "120×", "rouge-score-rs": "2×"}
TYPES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]

Pairs = list[tuple[str, str]]


def forget_words() -> None:
    """So that each run stems them anew."""
    pair_scorer.cache_clear()
    ours.rouge_scorer._plan.cache_clear()


def one_scorer(package: Any, types: list[str], pairs: Pairs) -> list[float]:
    forget_words()
    scorer = package.rouge_scorer.RougeScorer(types, use_stemmer=True)
    return [scorer.score(*pair)["rougeL"].fmeasure for pair in pairs]


def a_scorer_each(package: Any, pairs: Pairs) -> list[float]:
    forget_words()
    build = partial(package.rouge_scorer.RougeScorer, TYPES, use_stemmer=True)
    return [build().score(*pair)["rougeL"].fmeasure for pair in pairs]


def aggregated(package: Any, results: list[Any]) -> Any:
    aggregator = package.scoring.BootstrapAggregator()
    for result in results:
        aggregator.add_scores(result)
    np.random.seed(0)
    return aggregator.aggregate()


def distinct_scores(package: Any, pairs: Pairs) -> Any:
    forget_words()
    references, hypotheses = zip(*pairs, strict=True)
    return package.Rouge().get_scores(hypotheses, references)


def cases(data: Data) -> Iterator[Case]:
    news, long = (_pairs(data, workload) for workload in ("news", "long"))
    for types in (TYPES, TYPES[:3]):
        for name, peer in PEERS.items():
            yield Case(
                f"`news`, one pair a call, {', '.join(types)}, stemming",
                partial(one_scorer, ours, types, news),
                partial(one_scorer, peer, types, news),
                name,
                eq,
                TARGETS[name],
                len(news),
                slow=peer is rouge_score,
            )
    scorer = ours.rouge_scorer.RougeScorer(TYPES)
    results = [scorer.score(*pair) for pair in news]
    for name, work, given, calls in (
        ("`news`, a new scorer for each pair", a_scorer_each, [news], len(news)),
        ("`long`, one pair a call", one_scorer, [TYPES, long], len(long)),
        ("`news`, `BootstrapAggregator`", aggregated, [results], 1),
    ):
        call: Any = work
        ours_call, peer_call = (partial(call, one, *given) for one in (ours, rouge_score_rs))
        yield Case(name, ours_call, peer_call, "rouge-score-rs", eq, "2×", calls)
    some = [pair for pair in news[:2000] if all(text.strip(".") for text in pair)]
    yield Case(
        "2,000 of `news`, `Rouge().get_scores`",
        partial(distinct_scores, our_rouge, some),
        partial(distinct_scores, rouge, some),
        "rouge",
        eq,
        calls=len(some),
    )


def _pairs(data: Data, workload: str) -> Pairs:
    references, hypotheses = (
        [text.replace(" <n> ", "\n") for text in data.lines(workload, side)]
        for side in ("ref1", "sys1")
    )
    return list(zip(references, hypotheses, strict=True))
