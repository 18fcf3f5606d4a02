"""From the counts of each (summary, reference) pair to each summary's recall, precision and F."""

from array import array

import cython

from rougekit.kernels import DoubleArray

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Doubles, Ints

NAN = cython.declare(cython.double, float("nan"))
ROUNDING = cython.declare(cython.double, 1e-14)  # equal scores can differ by this as doubles


@cython.final
@cython.cclass
class Combiner:
    counts: Doubles
    weights: Doubles
    subsequences: Ints
    best: cython.bint
    first_of_ties: cython.bint
    mean: cython.bint
    in_folds: cython.bint
    rouge155: cython.bint
    alpha: cython.double
    damping: cython.double
    hits: cython.double
    model_count: cython.double
    peer_count: cython.double

    def __init__(
        self,
        weights: list[float],
        subsequences: list[bool],
        best: bool,
        first_of_ties: bool,
        jackknife: bool,
        mean: bool,
        rouge155: bool,
        alpha: float,
        damping: float,
    ) -> None:
        """For each measure: its LCS weight or 0, and whether it is an LCS at all.

        `rouge155` rounds to five decimals, weights the model count a second time, and takes the
        best reference by recall, not F. Among equally good references the one with the highest
        recall counts, and then the shortest, unless it is to be the `first_of_ties`.
        `damping` is added to F's divisor.
        """
        self.weights = array("d", weights)
        self.subsequences = array("i", subsequences)
        self.best = best
        self.first_of_ties = first_of_ties
        self.mean = mean
        self.in_folds = jackknife or mean
        self.rouge155 = rouge155
        self.alpha = alpha
        self.damping = damping

    def attach(self, counts: Doubles) -> None:
        self.counts = counts

    def combine(
        self,
        cells: Ints,
        examples: cython.int,
        systems: cython.int,
        references: cython.int,
        results: Doubles,
    ) -> None:
        """Fill two zeroed halves of `results`, each [summary, measure, 3]: scores, then counts.

        An absent summary gets NaN.
        """
        counts: Doubles = self.counts
        measures: cython.int = len(self.weights)
        half: cython.Py_ssize_t = len(results) // 2
        peer: cython.Py_ssize_t
        measure: cython.int
        left_out: cython.int
        part: cython.int
        with cython.nogil:
            for peer in range(systems * examples):
                model: cython.int = systems * examples + peer % examples
                folds: cython.int = 0
                for left_out in range(references if self.in_folds else 0):
                    folds += is_present(cells, model + left_out * examples)
                for measure in range(measures):
                    at: cython.Py_ssize_t = 3 * (peer * measures + measure)
                    first: cython.Py_ssize_t = 3 * (peer * references * measures + measure)
                    if folds < 2:
                        self.gather(cells, model, examples, references, -1, counts, first, measure)
                        self.add(results, at, half, measure)
                    for left_out in range(references if folds >= 2 else 0):
                        if is_present(cells, model + left_out * examples):
                            self.gather(
                                cells, model, examples, references, left_out, counts, first, measure
                            )
                            self.add(results, at, half, measure)
                    divisor: cython.double = max(1, folds) if is_present(cells, peer) else NAN
                    for part in range(0 if divisor == 1 else 3):
                        results[at + part] /= divisor
                        results[half + at + part] /= divisor

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gather(
        self,
        cells: Ints,
        model: cython.int,
        examples: cython.int,
        references: cython.int,
        left_out: cython.int,
        counts: Doubles,
        first: cython.Py_ssize_t,
        measure: cython.int,
    ) -> cython.void:
        """Pool the counts of all references but `left_out`, or take the best.

        For the `mean`, a fold has only that reference instead.
        """
        self.hits = self.model_count = self.peer_count = 0
        highest: cython.double = -1
        taken: cython.Py_ssize_t = first
        reference: cython.int
        for reference in range(references):
            is_skipped: cython.bint = left_out >= 0 and (reference == left_out) != self.mean
            if is_skipped or not is_present(cells, model + reference * examples):
                continue
            at: cython.Py_ssize_t = first + 3 * reference * len(self.weights)
            if self.best and references > 1:
                merit: cython.double = self.merit(
                    counts[at], counts[at + 1], counts[at + 2], measure
                )
                if self.first_of_ties or not -ROUNDING < merit - highest < ROUNDING:
                    if merit <= highest:
                        continue
                elif not wins_tie(counts[at], counts[at + 1], counts[taken], counts[taken + 1]):
                    continue
                taken = at
                highest = merit
                self.hits = self.model_count = self.peer_count = 0
            self.hits += counts[at]
            if self.rouge155 and self.weights[measure]:
                self.model_count += counts[at + 1] ** self.weights[measure]
            else:
                self.model_count += counts[at + 1]
            self.peer_count += counts[at + 2]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def merit(
        self,
        hits: cython.double,
        model_count: cython.double,
        peer_count: cython.double,
        measure: cython.int,
    ) -> cython.double:
        recall: cython.double = share(hits, model_count, self.weights[measure])
        if self.rouge155:
            return recall if self.subsequences[measure] else five_decimals(recall)
        return f_measure(recall, share(hits, peer_count, self.weights[measure]), self.alpha, 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add(
        self, results: Doubles, at: cython.Py_ssize_t, half: cython.Py_ssize_t, measure: cython.int
    ) -> cython.void:
        recall: cython.double = share(self.hits, self.model_count, self.weights[measure])
        precision: cython.double = share(self.hits, self.peer_count, self.weights[measure])
        if self.rouge155:
            recall = five_decimals(recall)
            precision = five_decimals(precision)
        f: cython.double = f_measure(recall, precision, self.alpha, self.damping)
        results[at] += recall
        results[at + 1] += precision
        results[at + 2] += five_decimals(f) if self.rouge155 else f
        results[half + at] += self.hits
        results[half + at + 1] += self.model_count
        results[half + at + 2] += self.peer_count


def scores_of_totals(totals: Doubles, weights: list[float], alpha: cython.double) -> DoubleArray:
    """Recall, precision and F for rows of [measure, (hits, model count, peer count)]."""
    store = array("d", [0]) * len(totals)
    scores: Doubles = store
    weight_of: Doubles = array("d", weights)
    triple: cython.Py_ssize_t
    for triple in range(len(totals) // 3):
        at: cython.Py_ssize_t = 3 * triple
        weight: cython.double = weight_of[triple % len(weight_of)]
        scores[at] = share(totals[at], totals[at + 1], weight)
        scores[at + 1] = share(totals[at], totals[at + 2], weight)
        scores[at + 2] = f_measure(scores[at], scores[at + 1], alpha, 0)
    return store


def score_all_pairs(
    hits: Doubles,
    model_counts: Doubles,
    peer_counts: Doubles,
    part: cython.int,
    weight: cython.double,
    rouge155: cython.bint,
    alpha: cython.double,
    damping: cython.double,
    scores: Doubles,
) -> None:
    """Fill `scores[peer, model]` with what `Combiner` gives for one reference.

    `part` is 0 for recall, 1 for precision and 2 for F.
    """
    width: cython.Py_ssize_t = len(model_counts)
    peer: cython.Py_ssize_t
    model: cython.Py_ssize_t
    with cython.nogil:
        for peer in range(len(peer_counts)):
            for model in range(width):
                model_count: cython.double = model_counts[model]
                if rouge155 and weight:
                    model_count **= weight
                found: cython.double = hits[peer * width + model]
                recall: cython.double = share(found, model_count, weight)
                precision: cython.double = share(found, peer_counts[peer], weight)
                if rouge155:
                    recall, precision = five_decimals(recall), five_decimals(precision)
                score: cython.double = precision if part else recall
                if part == 2:
                    score = f_measure(recall, precision, alpha, damping)
                scores[peer * width + model] = five_decimals(score) if rouge155 else score


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_present(cells: Ints, text: cython.Py_ssize_t) -> cython.bint:
    return cells[text + 1] > cells[text]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def wins_tie(
    hits: cython.double, count: cython.double, other_hits: cython.double, other_count: cython.double
) -> cython.bint:
    """By recall, then by size: even a reference with no hits adds to a corpus's totals."""
    recall: cython.double = share(hits, count, 0)
    other_recall: cython.double = share(other_hits, other_count, 0)
    return recall > other_recall or (recall == other_recall and count < other_count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def share(hits: cython.double, count: cython.double, weight: cython.double) -> cython.double:
    ratio: cython.double = hits / count if count else 0
    if weight:
        ratio **= 1 / weight
    return ratio


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def f_measure(
    recall: cython.double, precision: cython.double, alpha: cython.double, damping: cython.double
) -> cython.double:
    mean: cython.double = (1 - alpha) * precision + alpha * recall + damping
    return precision * recall / (mean + (mean == 0))  # 0 for 0 / 0, with no branch to mispredict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def five_decimals(value: cython.double) -> cython.double:
    """The value that `%.5f` prints."""
    scaled: cython.double = value * 1e5
    if scaled < 1e9:
        whole: cython.longlong = cython.cast(cython.longlong, scaled)
        if not -1e-6 < scaled - whole - 0.5 < 1e-6:
            return (whole + (scaled - whole > 0.5)) / 1e5
    with cython.gil:  # so near a tie that only exact decimal rounding can tell
        return float(f"{value:.5f}")
