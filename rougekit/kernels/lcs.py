"""Longest common subsequences, plain and weighted, for each pair of a block.

The plain LCS is bit-parallel over 64 model tokens at a time. Both kinds record one bit for each
cell of their table, set where stepping back in the model loses nothing, and share the traceback.
"""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Bits = cython.typedef(cython.ulonglong[::1])
    Bytes = cython.typedef(cython.uchar[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Bits, Bytes, Doubles, Ints

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
ONE = cython.declare(cython.ulonglong, 1)
NO_COLUMN = cython.declare(cython.int, 2**31 - 1)


@cython.final
@cython.cclass
class LcsCounter:
    """One thread's scratch space for one measure."""

    counts: Doubles
    by_sentence: cython.bint
    weight: cython.double
    measure: cython.int
    stride: cython.int
    cells: Ints
    masks: Bits  # by term: where the current 64 model tokens have it
    budget: Ints  # by term
    unspent: Ints
    carries: Bits
    table: Bits  # by 64 model tokens, then by peer token
    marks: Bits
    powers: Doubles
    lengths: Doubles
    runs: Ints
    matching_rows: Ints
    first_columns: Ints  # by term: its first position in the model
    next_columns: Ints
    steps_left: cython.longlong

    def __init__(self, by_sentence: bool, weight: float, measure: int, measures: int) -> None:
        """Compare whole texts, or unite the LCS of each two sentences as ROUGE-1.5.5 does.

        A `weight` of 0 gives the plain LCS. `measure` is a place among a pair's `measures`.
        """
        self.by_sentence = by_sentence
        self.weight = weight
        self.measure = measure
        self.stride = 3 * measures
        self.masks = self.carries = self.table = array("Q")
        self.steps_left = STEPS_BETWEEN_CHECKS

    def attach(self, counts: Doubles) -> None:
        self.counts = counts

    def count(
        self,
        cells: Ints,
        shorter: "Ints | None",
        terms: cython.int,
        longest: cython.int,
        longest_sentence: cython.int,
        examples: cython.int,
        systems: cython.int,
        references: cython.int,
    ) -> None:
        """Write hits, model count and peer count into `counts[pair, measure]`.

        By sentence, a word is a hit only as often as both texts have it, in their `shorter` form
        if there is one, and the weighted model count is the sum of the sentences' weights.
        """
        counts: Doubles = self.counts
        budget_cells: Ints = cells if shorter is None else shorter
        self.cells = cells
        self.reserve(terms, longest + 1, longest_sentence if self.by_sentence else 0)
        pair: cython.Py_ssize_t
        sentence: cython.int
        with cython.nogil:
            for pair in range(systems * examples * references):
                peer: cython.int = pair // references
                model: cython.int = (systems + pair % references) * examples + peer % examples
                at: cython.Py_ssize_t = pair * self.stride + 3 * self.measure
                peer_size: cython.int = size_of(budget_cells, peer)
                counts[at + 2] = self.weighted(peer_size)
                if not self.by_sentence:
                    model_size: cython.int = size_of(cells, model)
                    counts[at + 1] = self.weighted(model_size)
                    counts[at] = self.whole(
                        cells[cells[peer]], peer_size, cells[cells[model]], model_size
                    )
                    continue
                self.fund(budget_cells, peer, model, 1)
                counts[at] = counts[at + 1] = 0
                for sentence in range(cells[model], cells[model + 1]):
                    self.mark(cells[peer], cells[peer + 1], sentence)
                    counts[at] = self.spend(sentence, counts[at])
                    counts[at + 1] += self.weighted(cells[sentence + 1] - cells[sentence])
                self.fund(budget_cells, peer, model, 0)

    def positions(
        self,
        cells: Ints,
        terms: cython.int,
        longest_sentence: cython.int,
        pairs: Ints,
        found: Bytes,
    ) -> None:
        """Set `found` to 1 at the model tokens that `count` takes as hits by sentence, and at the
        peer tokens that they are matched with.

        `pairs` holds a peer's text, then a model's, and so on; `found` has their tokens in turn.
        """
        self.cells = cells
        self.reserve(terms, longest_sentence + 1, longest_sentence)
        partners: Ints = array("i", [0]) * (longest_sentence + 1)
        lengths: Ints = array("i", [0]) * (longest_sentence + 1)
        done: cython.Py_ssize_t = 0
        pair: cython.Py_ssize_t
        sentence: cython.int
        at: cython.int
        with cython.nogil:
            for pair in range(len(pairs) // 2):
                peer: cython.int = pairs[2 * pair]
                model: cython.int = pairs[2 * pair + 1]
                to_peer: cython.Py_ssize_t = done - cells[cells[peer]]
                done += size_of(cells, peer)
                self.fund(cells, peer, model, 1)
                for sentence in range(cells[model], cells[model + 1]):
                    self.find_partners(peer, sentence, partners, lengths)
                    for at in range(cells[sentence + 1] - cells[sentence]):
                        term: cython.int = cells[cells[sentence] + at]
                        if lengths[at] and self.budget[term]:
                            self.budget[term] -= 1
                            found[done] = found[to_peer + partners[at]] = 1
                        done += 1
                self.fund(cells, peer, model, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_partners(
        self, peer: cython.int, model_sentence: cython.int, partners: Ints, lengths: Ints
    ) -> cython.int:
        """For each model token: the longest LCS that it lies on, or 0, and its partner there."""
        model: cython.int = self.cells[model_sentence]
        size: cython.int = self.cells[model_sentence + 1] - model
        sentence: cython.int
        at: cython.int
        for at in range(size):
            lengths[at] = 0
        for sentence in range(self.cells[peer], self.cells[peer + 1]):
            self.mark(sentence, sentence + 1, model_sentence)
            length: cython.int = 0
            for at in range(size):
                length += self.is_marked(at)
            partner: cython.int = self.cells[sentence + 1]
            for at in range(size - 1, -1, -1):
                if self.is_marked(at):
                    partner -= 1
                    while self.cells[partner] != self.cells[model + at]:
                        partner -= 1
                    if length > lengths[at]:
                        lengths[at] = length
                        partners[at] = partner
            self.pace(size)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def pace(self, steps: cython.longlong) -> cython.int:
        """Count work, so as to heed Ctrl-C now and then."""
        self.steps_left -= steps
        if self.steps_left < 0:
            with cython.gil:
                self.steps_left = STEPS_BETWEEN_CHECKS
                check_interrupt()
        return 0

    @cython.cfunc
    def reserve(self, terms: cython.int, size: cython.int, traced: cython.Py_ssize_t) -> None:
        if len(self.masks) < terms:
            self.masks = array("Q", [0]) * (2 * terms)
            self.budget = array("i", [0]) * (2 * terms)
            self.unspent = array("i", [0]) * (2 * terms)
            self.first_columns = array("i", [NO_COLUMN]) * (2 * terms if self.weight else 0)
        if len(self.carries) < size:
            size *= 2
            self.carries = array("Q", [0]) * size
            self.marks = array("Q", [0]) * (size // 64 + 1)
            self.matching_rows = array("i", [0]) * size
            if self.weight:
                self.powers = array("d", [run**self.weight for run in range(size + 1)])
                self.lengths = array("d", [0]) * size
                self.runs = array("i", [0]) * size
                self.next_columns = array("i", [0]) * size
        if len(self.table) < traced * (traced // 64 + 1):
            self.table = array("Q", [0]) * (traced * (traced // 64 + 1))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def weighted(self, length: cython.int) -> cython.double:
        return self.powers[length] if self.weight else length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def whole(
        self, peer: cython.int, peer_size: cython.int, model: cython.int, model_size: cython.int
    ) -> cython.double:
        if self.weight:
            self.link(model, model_size, True)
            weighted: cython.double = self.fill_weighted(peer, peer_size, model_size, False)
            self.link(model, model_size, False)
            return weighted
        length: cython.int = 0
        word: cython.int
        for word in range((model_size + 63) // 64):
            self.set_masks(model, model_size, word, ONE)
            gains: cython.ulonglong = self.fill(peer, peer_size, word, False) ^ ALL_BITS
            self.set_masks(model, model_size, word, 0)
            while gains:
                gains &= gains - 1
                length += 1
            self.pace(peer_size + 64)
        return length

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def set_masks(
        self, model: cython.int, model_size: cython.int, word: cython.int, on: cython.ulonglong
    ) -> cython.void:
        bit: cython.int
        for bit in range(min(64, model_size - 64 * word)):
            term: cython.int = self.cells[model + 64 * word + bit]
            self.masks[term] = self.masks[term] | on << bit if on else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(
        self, peer: cython.int, peer_size: cython.int, word: cython.int, record: cython.bint
    ) -> cython.ulonglong:
        """Run the peer past one word of model bits; the words before it left their carries."""
        row: cython.ulonglong = ALL_BITS
        at: cython.Py_ssize_t
        for at in range(peer_size):
            matched: cython.ulonglong = row & self.masks[self.cells[peer + at]]
            carry: cython.ulonglong = self.carries[at] if word else 0
            total: cython.ulonglong = (row + carry + matched) & ALL_BITS
            self.carries[at] = (matched | (row & (total ^ ALL_BITS))) >> 63
            row = total | (row ^ matched)
            if record:
                self.table[word * peer_size + at] = row
        return row

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def link(self, model: cython.int, model_size: cython.int, on: cython.bint) -> cython.void:
        """Chain the model's positions of each term, or clear that again."""
        column: cython.Py_ssize_t
        for column in range(model_size - 1, -1, -1):
            term: cython.int = self.cells[model + column]
            self.next_columns[column] = self.first_columns[term]
            self.first_columns[term] = column if on else NO_COLUMN

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def fill_weighted(
        self, peer: cython.int, peer_size: cython.int, model_size: cython.int, record: cython.bint
    ) -> cython.double:
        """Run the peer past a model that is linked.

        A row can differ from the one above only where either has a match, or to the right of a
        cell that differs. All other cells, and their bits, stay as they are.
        """
        column: cython.Py_ssize_t
        row: cython.Py_ssize_t
        word: cython.Py_ssize_t
        for column in range(model_size):
            self.lengths[column] = 0
            self.runs[column] = 0
        for row in range(peer_size):
            for word in range((model_size + 63) // 64 if record else 0):
                self.table[word * peer_size + row] = (
                    self.table[word * peer_size + row - 1] if row else ALL_BITS
                )
            match: cython.int = self.first_columns[self.cells[peer + row]]
            match_above: cython.int = (
                self.first_columns[self.cells[peer + row - 1]] if row else NO_COLUMN
            )
            steps: cython.int = 1
            column = min(match, match_above)
            while column < model_size:
                length: cython.double = self.lengths[column - 1] if column else 0
                diagonal: cython.double = length
                diagonal_run: cython.int = 0
                goes_on: cython.bint = True
                while goes_on:
                    above: cython.double = self.lengths[column]
                    is_level: cython.ulonglong = length >= above
                    run: cython.int = 0
                    if column == match:
                        match, run = self.next_columns[column], diagonal_run + 1
                        if record:  # ROUGE-1.5.5's order of operations decides its ties
                            length = diagonal + self.powers[run] - self.powers[run - 1]
                        else:  # this order is exact for one unbroken run
                            length = diagonal - self.powers[run - 1] + self.powers[run]
                    else:
                        length = max(length, above)
                    if column == match_above:
                        match_above = self.next_columns[column]
                    if record:
                        word = (column >> 6) * peer_size + row
                        self.table[word] = self.table[word] & ~(
                            ONE << (column & 63)
                        ) | is_level << (column & 63)
                    diagonal, diagonal_run = above, self.runs[column]
                    self.lengths[column], self.runs[column] = length, run
                    column += 1
                    steps += 1
                    goes_on = column < model_size and (length != above or diagonal_run != 0)
                column = min(match, match_above)
            self.pace(steps)
        return self.lengths[model_size - 1] if model_size else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def mark(self, first: cython.int, end: cython.int, model_sentence: cython.int) -> cython.int:
        """Mark the union of a model sentence's LCS with each peer sentence from first to end."""
        model: cython.int = self.cells[model_sentence]
        model_size: cython.int = self.cells[model_sentence + 1] - model
        words: cython.int = (model_size + 63) // 64
        several: cython.bint = words > 1  # else one set of masks serves all the peer's sentences
        word: cython.int
        sentence: cython.int
        if not words:
            return 0
        for word in range(words):
            self.marks[word] = 0
        if self.weight:
            self.link(model, model_size, True)
        if not several:
            self.set_masks(model, model_size, 0, ONE)
        for sentence in range(first, end):
            peer: cython.int = self.cells[sentence]
            peer_size: cython.int = self.cells[sentence + 1] - peer
            if self.weight:
                self.fill_weighted(peer, peer_size, model_size, True)
            elif several:
                for word in range(words):
                    self.set_masks(model, model_size, word, ONE)
                    self.fill(peer, peer_size, word, True)
                    self.set_masks(model, model_size, word, 0)
            else:
                self.mark_in_one_word(peer, peer_size)
                continue
            row: cython.int = peer_size - 1
            for word in range(words - 1, -1, -1):
                if several:
                    self.set_masks(model, model_size, word, ONE)
                row = self.trace(peer, peer_size, word, min(64, model_size - 64 * word), row)
                if several:
                    self.set_masks(model, model_size, word, 0)
            if several:
                self.pace(words * (peer_size + 256))
        if not several:
            self.set_masks(model, model_size, 0, 0)
        if self.weight:
            self.link(model, model_size, False)
        return self.pace(4 * (self.cells[end] - self.cells[first]))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def mark_in_one_word(self, peer: cython.int, peer_size: cython.int) -> cython.void:
        """`fill` and `trace` for the usual case, over only the third of the rows that have a match.

        A row without one repeats the row above, and moves the path back to a loss. So in the row
        above it, only a match that is also a loss can be taken.
        """
        count: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(peer, peer + peer_size):
            self.matching_rows[count] = at
            count += self.masks[self.cells[at]] != 0
        self.matching_rows[count] = peer + peer_size
        row: cython.ulonglong = ALL_BITS
        for at in range(count):
            matched: cython.ulonglong = row & self.masks[self.cells[self.matching_rows[at]]]
            row = ((row + matched) & ALL_BITS) | (row ^ matched)
            self.table[at] = row
        ahead: cython.ulonglong = ALL_BITS
        marks: cython.ulonglong = self.marks[0]
        for at in range(count - 1, -1, -1):
            losses: cython.ulonglong = self.table[at] ^ ALL_BITS
            is_next_too: cython.ulonglong = self.matching_rows[at + 1] == self.matching_rows[at] + 1
            matches: cython.ulonglong = self.masks[self.cells[self.matching_rows[at]]] & (
                losses | is_next_too * ALL_BITS
            )
            ahead = from_highest(ahead & (matches | losses))
            taken: cython.ulonglong = (ahead ^ ahead >> 1) & matches
            marks |= taken
            ahead ^= taken
        self.marks[0] = marks

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def trace(
        self,
        peer: cython.int,
        peer_size: cython.int,
        word: cython.int,
        width: cython.int,
        row: cython.int,
    ) -> cython.int:
        """Walk back through one word of model bits, and give the peer row where the path leaves."""
        ahead: cython.ulonglong = ALL_BITS >> (64 - width)
        marks: cython.ulonglong = self.marks[word]
        while row >= 0:
            matches: cython.ulonglong = self.masks[self.cells[peer + row]]
            losses: cython.ulonglong = self.table[word * peer_size + row] ^ ALL_BITS
            ahead &= matches | losses
            if not ahead:
                break
            ahead = from_highest(ahead)
            taken: cython.ulonglong = (ahead ^ ahead >> 1) & matches
            marks |= taken
            ahead ^= taken
            row -= 1
        self.marks[word] = marks
        return row

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_marked(self, position: cython.int) -> cython.bint:
        return self.marks[position >> 6] >> (position & 63) & 1 != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fund(self, cells: Ints, peer: cython.int, model: cython.int, on: cython.int) -> cython.void:
        """Let each word be a hit as often as both texts have it, or clear that again."""
        at: cython.Py_ssize_t
        for at in range(cells[cells[peer]], cells[cells[peer + 1]]):
            self.unspent[cells[at]] = (self.unspent[cells[at]] + 1) * on
        for at in range(cells[cells[model]], cells[cells[model + 1]]):
            self.budget[cells[at]] = min(self.budget[cells[at]] + 1, self.unspent[cells[at]])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spend(self, sentence: cython.int, hits: cython.double) -> cython.double:
        """Add the marked tokens that are within budget, weighted by their runs."""
        start: cython.int = self.cells[sentence]
        size: cython.int = self.cells[sentence + 1] - start
        run: cython.int = 0
        at: cython.int
        for at in range(size):
            hit: cython.bint = self.is_marked(at) & (self.budget[self.cells[start + at]] > 0)
            self.budget[self.cells[start + at]] -= hit
            run += hit
            if self.weight and hit and (at + 1 == size or not self.is_marked(at + 1)):
                hits += self.powers[run]
                run = 0
        return hits if self.weight else hits + run


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def size_of(cells: Ints, text: cython.int) -> cython.int:
    return cells[cells[text + 1]] - cells[cells[text]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def from_highest(bits: cython.ulonglong) -> cython.ulonglong:
    """The highest bit that is set, and all below it."""
    bits |= bits >> 1
    bits |= bits >> 2
    bits |= bits >> 4
    bits |= bits >> 8
    bits |= bits >> 16
    return bits | bits >> 32
