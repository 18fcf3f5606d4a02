"""Scores for texts that a caller has cut into tokens of any kind."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count

from rougekit.compat.rouge_score.scoring import Score, fmeasure
from rougekit.compat.scorers import pair_scorer

TokenList = Sequence[Hashable]
Ngrams = Counter[tuple[Hashable, ...]]


def best_scores(
    names: tuple[str, ...], prediction: Iterable[TokenList], targets: Iterable[Iterable[TokenList]]
) -> dict[str, Score]:
    """A text is its sentences. Tokens go to the kernels as numbers, so only equal ones match."""
    number = defaultdict[Hashable, str](map(str, count()).__next__).__getitem__
    summary, *references = (
        "\n".join([" ".join(map(number, sentence)) for sentence in text])
        for text in (prediction, *targets)
    )
    values = pair_scorer(names, "rouge-score", "verbatim")(summary, references)
    return {
        name: Score(values[3 * at + 1], values[3 * at], values[3 * at + 2])
        for at, name in enumerate(names)
    }


# The rest is not in the package's manual, but data generators and its own tests call it.


def _score_lcs(target_tokens: TokenList, prediction_tokens: TokenList) -> Score:
    return best_scores(("rougeL",), [prediction_tokens], [[target_tokens]])["rougeL"]


def _summary_level_lcs(ref_sent: Iterable[TokenList], can_sent: Iterable[TokenList]) -> Score:
    return best_scores(("rougeLsum",), can_sent, [ref_sent])["rougeLsum"]


def _create_ngrams(tokens: TokenList, n: int) -> Ngrams:
    return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))


def _score_ngrams(target_ngrams: Ngrams, prediction_ngrams: Ngrams) -> Score:
    hits = (target_ngrams & prediction_ngrams).total()
    precision, recall = (hits / max(1, side.total()) for side in (prediction_ngrams, target_ngrams))
    return Score(precision, recall, fmeasure(precision, recall))


def _lcs_table(ref: TokenList, can: TokenList) -> list[list[int]]:
    table = [[0] * (len(can) + 1)]
    for wanted in ref:
        above, row = table[-1], [0]
        for at, token in enumerate(can):
            row.append(above[at] + 1 if token == wanted else max(above[at + 1], row[at]))
        table.append(row)
    return table


def _backtrack_norec(table: list[list[int]], ref: TokenList, can: TokenList) -> list[int]:
    places, left = [], len(can)
    for place in reversed(range(len(ref))):
        while left and can[left - 1] != ref[place] and table[place + 1][left] > table[place][left]:
            left -= 1
        if left and can[left - 1] == ref[place]:
            places.append(place)
            left -= 1
    return places[::-1]


def lcs_ind(ref: TokenList, can: TokenList) -> list[int]:
    """The places in `ref` of a longest common subsequence."""
    return _backtrack_norec(_lcs_table(ref, can), ref, can)


def _find_union(lcs_list: Iterable[Iterable[int]]) -> list[int]:
    return sorted({place for places in lcs_list for place in places})


def _union_lcs(ref: TokenList, c_list: Iterable[TokenList]) -> list[Hashable]:
    return [ref[place] for place in _find_union(lcs_ind(ref, sentence) for sentence in c_list)]
