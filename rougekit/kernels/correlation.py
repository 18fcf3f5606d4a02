"""Correlations of weighted pairs. A resample changes only the weights, so needs no sorting."""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Doubles = cython.typedef(cython.double[::1])
    Bytes = cython.typedef(cython.uchar[::1])
else:
    from rougekit.kernels import Bytes, Doubles, Ints

NAN = cython.declare(cython.double, float("nan"))


@cython.final
@cython.cclass
class Correlator:
    starts: Ints
    x: Doubles
    z: Doubles
    z_levels: Ints
    level_counts: Ints
    # The pairs of one group that have any weight
    size: cython.Py_ssize_t
    drawn: Ints
    weights: Doubles
    at_level: Doubles
    ranks: Doubles
    tree: Ints
    later: Ints

    def __init__(
        self, starts: Ints, x: Doubles, z: Doubles, z_levels: Ints, level_counts: Ints, most: int
    ) -> None:
        """Group g is the pairs `starts[g]:starts[g + 1]`, at `most` so many, in the order of x.

        `z_levels` numbers the distinct z of each group in order; it has `level_counts[g]` of them.
        """
        self.starts = starts
        self.x = x
        self.z = z
        self.z_levels = z_levels
        self.level_counts = level_counts
        self.drawn = array("i", [0]) * (most + 1)
        self.weights = array("d", [0]) * (most + 1)
        self.at_level = array("d", [0]) * (most + 1)
        self.ranks = array("d", [0]) * (most + 1)
        self.tree = array("i", [0]) * (most + most // 15 + 128)
        self.later = array("i", [0] * 16 + [-1] * 16)

    def correlate(
        self,
        rows: Ints,
        columns: Ints,
        row_weights: Bytes,
        column_weights: Bytes,
        resamples: cython.Py_ssize_t,
        exclusive: cython.bint,
        coefficients: Ints,
        results: Doubles,
    ) -> None:
        """Fill [resample, group, coefficient], with NaN where x or z is constant.

        Pair p weighs the product of its row's and its column's weight in the resample, or their
        `exclusive` or. The coefficients are 0 for Pearson's, 1 for Spearman's, 2 for Kendall's.
        """
        row_count: cython.Py_ssize_t = len(row_weights) // resamples
        column_count: cython.Py_ssize_t = len(column_weights) // resamples
        out: cython.Py_ssize_t = 0
        resample: cython.Py_ssize_t
        group: cython.Py_ssize_t
        pair: cython.int
        wanted: cython.Py_ssize_t
        # A resample takes some steps for each pair and coefficient.
        stride: cython.Py_ssize_t = 1 + STEPS_BETWEEN_CHECKS // (16 * len(rows) + 1)
        with cython.nogil:
            for resample in range(resamples):
                if resample % stride == stride - 1:
                    with cython.gil:
                        check_interrupt()
                for group in range(len(self.level_counts)):
                    size: cython.Py_ssize_t = 0
                    for pair in range(self.starts[group], self.starts[group + 1]):
                        row: cython.int = row_weights[resample * row_count + rows[pair]]
                        column: cython.int = column_weights[resample * column_count + columns[pair]]
                        weight: cython.int = row ^ column if exclusive else row * column
                        self.drawn[size] = pair
                        self.weights[size] = weight
                        size += weight > 0
                    self.size = size
                    varies: cython.bint = size > 1 and self.varies()
                    for wanted in range(len(coefficients)):
                        if not varies:
                            results[out] = NAN
                        elif coefficients[wanted] == 0:
                            results[out] = self.pearson()
                        elif coefficients[wanted] == 1:
                            results[out] = self.spearman(self.level_counts[group])
                        else:
                            results[out] = self.kendall(self.level_counts[group])
                        out += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def varies(self) -> cython.bint:
        at: cython.Py_ssize_t
        if self.x[self.drawn[0]] != self.x[self.drawn[self.size - 1]]:
            for at in range(1, self.size):
                if self.z_levels[self.drawn[at]] != self.z_levels[self.drawn[0]]:
                    return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pearson(self) -> cython.double:
        at: cython.Py_ssize_t
        total: cython.double = 0
        x_sum: cython.double = 0
        z_sum: cython.double = 0
        for at in range(self.size):
            total += self.weights[at]
            x_sum += self.weights[at] * self.x[self.drawn[at]]
            z_sum += self.weights[at] * self.z[self.drawn[at]]
        x_mean: cython.double = x_sum / total
        z_mean: cython.double = z_sum / total
        xx: cython.double = 0
        zz: cython.double = 0
        xz: cython.double = 0
        for at in range(self.size):
            x: cython.double = self.x[self.drawn[at]] - x_mean
            z: cython.double = self.z[self.drawn[at]] - z_mean
            xx += self.weights[at] * x * x
            zz += self.weights[at] * z * z
            xz += self.weights[at] * x * z
        return normalized(xz, xx, zz)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spearman(self, levels: cython.int) -> cython.double:
        """Tied values share their mean rank. Ranks are counted from the middle."""
        at: cython.Py_ssize_t
        level: cython.int
        total: cython.double = 0
        for level in range(levels):
            self.at_level[level] = 0
        for at in range(self.size):
            self.at_level[self.z_levels[self.drawn[at]]] += self.weights[at]
            total += self.weights[at]
        zz: cython.double = 0
        below: cython.double = -total / 2
        for level in range(levels):
            rank: cython.double = below + self.at_level[level] / 2
            self.ranks[level] = rank
            zz += self.at_level[level] * rank * rank
            below += self.at_level[level]
        xx: cython.double = 0
        xz: cython.double = 0
        tied: cython.double = 0
        z_ranks: cython.double = 0
        below = -total / 2
        for at in range(self.size):
            tied += self.weights[at]
            z_ranks += self.weights[at] * self.ranks[self.z_levels[self.drawn[at]]]
            if self.ends_tie(at):
                rank = below + tied / 2
                xx += tied * rank * rank
                xz += rank * z_ranks
                below += tied
                tied = z_ranks = 0
        return normalized(xz, xx, zz)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def kendall(self, levels: cython.int) -> cython.double:
        """Tau-b. `tree` holds the weights of the pairs with a smaller x, by their level of z.

        It has a tier for each hexadecimal digit of a level. An entry sums those before it in its
        run of 16, so a level's entries add up to all that lies below. Unlike a Fenwick tree's, the
        loops have fixed lengths, and the processor can fetch ahead.
        """
        at: cython.Py_ssize_t
        member: cython.Py_ssize_t
        level: cython.int
        sibling: cython.Py_ssize_t
        siblings: cython.Py_ssize_t = len(self.later) // 2  # a literal 16 is not vectorized
        tier: cython.int = 0
        width: cython.int = levels
        while width > 1:
            tier += (width + 15) & -16
            width = (width + 15) >> 4
        for level in range(tier):
            self.tree[level] = 0
        for level in range(levels):
            self.at_level[level] = 0
        agreement: cython.double = 0
        x_untied: cython.double = 0
        passed: cython.double = 0
        first: cython.Py_ssize_t = 0
        for at in range(self.size):
            level = self.z_levels[self.drawn[at]]
            balance: cython.double = self.at_level[level] - passed
            tier, width = 0, levels
            while width > 1:
                balance += 2.0 * self.tree[tier + level]
                tier += (width + 15) & -16
                level, width = level >> 4, (width + 15) >> 4
            agreement += self.weights[at] * balance
            x_untied += self.weights[at] * passed
            if self.ends_tie(at):
                for member in range(first, at + 1):
                    weight: cython.int = cython.cast(cython.int, self.weights[member])
                    level = self.z_levels[self.drawn[member]]
                    self.at_level[level] += weight
                    passed += weight
                    tier, width = 0, levels
                    while width > 1:
                        run: cython.Py_ssize_t = tier + (level & -16)
                        mask: cython.Py_ssize_t = 15 - (level & 15)
                        for sibling in range(siblings):
                            self.tree[run + sibling] += weight & self.later[mask + sibling]
                        tier += (width + 15) & -16
                        level, width = level >> 4, (width + 15) >> 4
                first = at + 1
        z_untied: cython.double = 0
        for level in range(levels):
            passed -= self.at_level[level]
            z_untied += self.at_level[level] * passed
        return normalized(agreement, x_untied, z_untied)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ends_tie(self, at: cython.Py_ssize_t) -> cython.bint:
        return at + 1 == self.size or self.x[self.drawn[at]] != self.x[self.drawn[at + 1]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def normalized(both: cython.double, first: cython.double, second: cython.double) -> cython.double:
    scale: cython.double = (first * second) ** 0.5
    return max(-1.0, min(1.0, both / scale)) if scale > 0 else NAN
