"""What each sentence takes of an oracle's length, and how many extracts fit into that."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.search.extracts import Budget
from rougekit.text.sentence_blocks import SentenceBlock


def costs_in(block: SentenceBlock, corpus: Corpus, budget: Budget) -> list[int]:
    """Of each sentence of the block. One that is past the budget by itself is cut to it."""
    costs = [1] * len(block.sentences)
    for example in range(block.start, block.stop) if budget.unit != "sentences" else ():
        for at in block.span(example, 0, len(corpus.sources)):
            start, size = budget.cut(block.sentences[at], budget.size)
            costs[at] = min(size, budget.size) + budget.gap
            if size > budget.size:
                block.sentences[at] = start.rstrip()
    return costs


def check_count(costs: Sequence[int], budget: Budget, most: int, example: str) -> None:
    if 2 ** min(len(costs), 64) > most and _has_more(tuple(costs), budget.size + budget.gap, most):
        raise RougekitError(
            f"example {example} has more than {most:,} extracts of this length, which is the exact"
            " oracle's limit for this measure; ask for shorter ones, or drop --exact"
        )


@lru_cache
def _has_more(costs: tuple[int, ...], budget: int, most: int) -> bool:
    """Whether more than so many sets of sentences fit the budget."""
    ways = [1] + [0] * min(budget, sum(costs))  # by their cost
    for cost in filter(None, costs):
        ways[cost:] = map(add, ways[cost:], ways[:])
        if sum(ways) > most:
            return True
    return False
