"""EDUA (Gao, Sun and Passonneau 2019): groups segments into units, the heaviest tier first.

A unit's segments come from different references, and each two of them are linked. A segment is in
one unit, and a sentence takes part through one of its cuts. Under the tier limits, a tier has a
capacity that falls with its weight, and fewer units than the next tier below that has any. A tier
may always have one unit, or short references could never share their main point.
"""

import heapq
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Group = tuple[int, ...]
CAPACITY_OFFSET = 10
CAPACITY_EXPONENT = 2.5


class Graph(NamedTuple):
    """Each array has an entry for each segment of all references, in the order of the texts."""

    similarity: NDArray[np.float32]  # [segment, segment]
    reference: NDArray[np.intp]
    sentence: NDArray[np.intp]  # counted across the references
    cut: NDArray[np.intp]


def capacity(segments: int, weight: int) -> int:
    return max(1, int((segments + CAPACITY_OFFSET) / weight**CAPACITY_EXPONENT))


def group_segments(graph: Graph, threshold: float, tier_limits: bool) -> list[Group]:
    """Units that together cover each sentence once."""
    size = len(graph.reference)
    is_linked = (graph.similarity >= threshold) & (graph.similarity > 0)
    is_linked &= graph.reference[:, None] != graph.reference
    grower = _Grower(graph, is_linked)
    weights = range(len(set(graph.reference.tolist())), 1, -1)
    room = {weight: capacity(size, weight) if tier_limits else size for weight in weights}
    while True:
        groups = grower.groups(room)
        tiers = sorted(Counter(map(len, groups)).items(), reverse=True)
        crowded = [
            (upper, lower) for upper, lower in pairwise(tiers) if upper[1] >= max(2, lower[1])
        ]
        if not (tier_limits and crowded):
            return groups
        # The tier's weakest units give up a segment, and so join the tiers below.
        (weight, count), (_, count_below) = crowded[0]
        room[weight] = min(count - 1, (count + count_below) // 2)


class _Chain(NamedTuple):
    """A clique in the order of its growth, and the sum of its similarities at each size."""

    members: NDArray[np.intp]
    totals: list[float]


class _Grower:
    """Listing all cliques takes exponential time, so each segment grows one, greedily."""

    def __init__(self, graph: Graph, is_linked: NDArray[np.bool_]) -> None:
        self._graph = graph
        self._links = np.where(is_linked, graph.similarity, -np.inf)
        self._neighbours = [np.flatnonzero(row) for row in is_linked]
        self._reach = np.array([1 + len(set(graph.reference[near])) for near in self._neighbours])
        self._free = np.ones(len(is_linked), dtype=bool)
        self._first_chains = self._chains = list(map(self._chain, range(len(is_linked))))

    def groups(self, room: dict[int, int]) -> list[Group]:
        self._free[:] = True
        self._chains = self._first_chains.copy()
        groups = [group for weight, most in room.items() for group in self._tier(weight, most)]
        sentence, cut = self._graph.sentence, self._graph.cut
        # What is left of a sentence stays in its cut; an untouched one takes its finest.
        finest = dict(zip(sentence[self._free].tolist(), cut[self._free].tolist(), strict=True))
        left = np.flatnonzero(self._free).tolist()
        return groups + [(at,) for at in left if cut[at] == finest[sentence[at]]]

    def _tier(self, weight: int, most: int) -> list[Group]:
        seeds = np.flatnonzero(self._free & (self._reach >= weight)).tolist() if most else []
        waiting = [found for seed in seeds if (found := self._grown(seed, weight))]
        heapq.heapify(waiting)
        tier: list[Group] = []
        while waiting and len(tier) < most:
            _, group, seed = heapq.heappop(waiting)
            if self._free[list(group)].all():
                tier.append(group)
                self._take(group)
            elif self._free[seed] and (found := self._grown(seed, weight)):
                heapq.heappush(waiting, found)
        return tier

    def _grown(self, seed: int, weight: int) -> tuple[float, Group, int] | None:
        """The negated sum of a clique's similarities, its segments and its seed."""
        chain = self._chains[seed]
        if not self._free[chain.members].all():  # else it would only grow the same way again
            chain = self._chains[seed] = self._chain(seed)
        if len(chain.members) < weight:
            return None
        return -chain.totals[weight - 1], tuple(sorted(chain.members[:weight].tolist())), seed

    def _chain(self, seed: int) -> _Chain:
        near = self._neighbours[seed]
        near = near[self._free[near]]
        members, totals = [seed], [0.0]
        pull = self._links[seed, near].astype(np.float64)
        while len(near) and pull[best := pull.argmax()] > -np.inf:
            members.append(near[best])
            totals.append(totals[-1] + float(pull[best]))
            pull += self._links[near[best], near]
        return _Chain(np.array(members), totals)

    def _take(self, group: Group) -> None:
        sentence, cut = self._graph.sentence, self._graph.cut
        for at in group:
            self._free[(sentence == sentence[at]) & (cut != cut[at])] = False
            self._free[at] = False
