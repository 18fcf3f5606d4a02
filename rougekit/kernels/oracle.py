"""Finds the sentences of a source that score best by a sum of ROUGE-N scores.

The references' n-grams are numbered, and each sentence becomes a list of those that it has. Taking
a sentence adds its list to a tally, so that trying one more costs only its own list. An order
counts from 0: it is n less 1.
"""

from array import array

import cython

from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Longs = cython.typedef(cython.longlong[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Doubles, Ints, Longs

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
TERM_BITS = cython.declare(cython.longlong, 0xFFFFFFFF)
ROUNDING = cython.declare(cython.double, 1e-12)  # equal scores can differ by this as doubles
INT, LONG = array("i", [0]), array("q", [0])


@cython.final
@cython.cclass
class GramNumbers:
    """Numbers one example's n-grams from 1. An unknown one has the number 0."""

    count: cython.int
    of_term: Ints
    keys: Longs  # by gram: the shorter gram that it starts with, and its last term
    slots: Ints
    shift: cython.int

    def __init__(self, terms: int, most_grams: int) -> None:
        self.of_term = INT * (terms + 1)
        self.keys = LONG * (most_grams + 2)
        self.slots = INT * (8 * most_grams + 2)
        self.count = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def restart(self, longer_grams: cython.longlong) -> cython.void:
        """Forget all, and expect at most so many grams of two or more terms."""
        at: cython.Py_ssize_t
        for at in range(1, self.count + 1):
            self.of_term[self.keys[at] & TERM_BITS] = 0
        self.count = 0
        self.shift = 63
        while ALL_BITS >> self.shift < 4 * longer_grams:
            self.shift -= 1
        for at in range((ALL_BITS >> self.shift) + 1):
            self.slots[at] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word(self, term: cython.int, may_add: cython.bint) -> cython.int:
        gram: cython.int = self.of_term[term]
        if may_add:
            self.keys[self.count + 1] = term
            self.count += gram == 0
            gram |= self.count * (gram == 0)
            self.of_term[term] = gram
        return gram

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def longer(self, gram: cython.longlong, term: cython.int, may_add: cython.bint) -> cython.int:
        key: cython.ulonglong = gram << 32 | term
        slot: cython.Py_ssize_t = ((key * SPREAD) & ALL_BITS) >> self.shift
        self.keys[0] = key  # gram 0 stands for an empty slot
        while self.keys[self.slots[slot]] != self.keys[0]:
            slot = (slot + 1) & (ALL_BITS >> self.shift)
        if may_add and not self.slots[slot]:
            self.count += 1
            self.keys[self.count] = key
            self.slots[slot] = self.count
        return self.slots[slot]


@cython.final
@cython.cclass
class OracleSearch:
    """For a block in whose cells each sentence is a text."""

    cells: Ints
    starts: Ints  # in `cells`, of each sentence of the block
    firsts: Ints
    sources: cython.int
    references: cython.int
    costs: Ints
    part_orders: Ints
    part_alphas: Doubles
    orders: cython.int
    is_presumm: cython.bint
    steps_left: cython.longlong

    # The example in hand
    first: cython.int
    size: cython.int
    present_references: cython.int
    numbers: GramNumbers
    gram_at: Ints  # by position: the gram that starts there, of the order last listed
    room: Ints  # by gram: how often the references have it
    place: Ints  # by gram: where its `room` lies in `worth`
    worth: Ints  # of a gram's first copy, its second and so on: how many references have so many
    worth_used: cython.int
    reference_counts: Longs  # by order
    list_starts: Ints  # by order and sentence
    listed: Ints
    copies: Ints  # beside each listed gram: how often its sentence had it before
    lone_hits: Longs  # by order and sentence
    most_hits_after: Longs  # likewise, among the sentences that follow it

    # The sentences that are taken, in the source's order, less the grams across their breaks
    taken: Ints
    taken_count: cython.int
    tokens: cython.longlong
    tally: Ints
    hits: Longs  # by order
    distinct: Longs

    # The same with one more sentence
    tried: Ints
    tried_hits: Longs
    tried_counts: Longs
    crossing: Ints

    best: Ints
    best_count: cython.int
    best_score: cython.double

    def __init__(
        self,
        cells: Ints,
        terms: int,
        firsts: list[int],
        sources: int,
        references: int,
        parts: list[tuple[int, float]],
        is_presumm: bool,
    ) -> None:
        """Text t has the sentences `firsts[t]:firsts[t + 1]`. An example's texts are so many
        `sources`, and then its `references`.

        The score is a sum of F scores against the pooled references, one for each (n, alpha) of
        `parts`. PreSumm's takes n-grams as sets, and none across the breaks of an extract.
        """
        self.cells, self.firsts = cells, array("i", firsts)
        self.sources, self.references = sources, references
        self.part_orders = array("i", [n - 1 for n, _ in parts])
        self.part_alphas = array("d", [alpha for _, alpha in parts])
        self.orders = max([n for n, _ in parts])
        self.is_presumm = is_presumm
        self.steps_left = STEPS_BETWEEN_CHECKS
        self.starts = INT * cells[0]
        at: cython.int
        for at in range(cells[0]):
            self.starts[at] = cells[cells[at]]
        self.reserve(terms)

    def choose(
        self, costs: list[int], budget: cython.longlong, is_exact: cython.bint
    ) -> list[list[int]]:
        """For each example, sentences whose `costs` are within the `budget`."""
        self.costs = array("i", [*costs, 0])
        width: cython.int = self.sources + self.references
        examples: cython.int = (len(self.firsts) - 1) // width
        chosen: Ints = INT * len(self.costs)  # each example's in the place of its first sentences
        counts: Ints = INT * examples
        example: cython.int
        at: cython.int
        with cython.nogil:
            for example in range(examples):
                self.load(example * width)
                if is_exact:
                    self.search_all(budget)
                else:
                    self.search_greedily(budget)
                counts[example] = self.best_count
                for at in range(self.best_count):
                    chosen[self.first + at] = self.best[at]
        return [
            [chosen[self.firsts[example * width] + at] for at in range(counts[example])]
            for example in range(examples)
        ]

    @cython.cfunc
    def reserve(self, terms: int) -> None:
        """Room for the largest example."""
        width: cython.int = self.sources + self.references
        tokens: cython.Py_ssize_t = 1
        sentences: cython.Py_ssize_t = 1
        text: cython.int
        for text in range(0, len(self.firsts) - 1, width):
            tokens = max(tokens, self.text_start(text + width) - self.text_start(text))
            sentences = max(sentences, self.firsts[text + self.sources] - self.firsts[text])
        grams: cython.Py_ssize_t = self.orders * tokens + 1
        self.numbers = GramNumbers(terms, grams)
        self.gram_at = INT * tokens
        self.room, self.place, self.worth = INT * grams, INT * grams, INT * grams
        self.listed, self.copies = INT * grams, INT * grams
        self.tally, self.crossing = INT * grams, INT * grams
        self.list_starts = INT * (self.orders * sentences + 1)
        self.lone_hits = LONG * (self.orders * sentences)
        self.most_hits_after = LONG * (self.orders * sentences)
        self.taken, self.tried, self.best = INT * sentences, INT * sentences, INT * sentences
        self.reference_counts = LONG * self.orders
        self.hits, self.distinct = LONG * self.orders, LONG * self.orders
        self.tried_hits, self.tried_counts = LONG * self.orders, LONG * self.orders

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def text_start(self, text: cython.int) -> cython.int:
        return self.starts[self.firsts[text]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def length(self, sentence: cython.int) -> cython.int:
        return self.starts[self.first + sentence + 1] - self.starts[self.first + sentence]

    # Listing an example's n-grams

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def load(self, text: cython.int) -> cython.void:
        reference: cython.int = text + self.sources
        stop: cython.int = reference + self.references
        self.first = self.firsts[text]
        self.size = self.firsts[reference] - self.first
        self.taken_count = self.best_count = self.worth_used = self.present_references = 0
        self.tokens = 0
        self.best_score = 0
        at: cython.int
        for at in range(reference, stop):
            self.present_references += self.firsts[at + 1] > self.firsts[at]
        for at in range(self.numbers.count + 1):
            self.room[at] = self.tally[at] = 0
        numbered: cython.longlong = self.text_start(stop)
        numbered -= self.text_start(text if self.is_presumm else reference)
        self.numbers.restart((self.orders - 1) * numbered)
        order: cython.int
        for order in range(self.orders):
            self.hits[order] = self.distinct[order] = self.reference_counts[order] = 0
            self.make_room(reference, stop, order)
            for at in range(reference, stop):
                self.count_reference(at, order)
            for at in range(self.size):
                self.list_sentence(at, order)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def number(
        self, start: cython.int, end: cython.int, order: cython.int, may_add: cython.bint
    ) -> cython.void:
        """Lengthen the grams of the tokens `start:end` to this order."""
        base: cython.int = self.starts[self.first]
        at: cython.Py_ssize_t
        for at in range(start, end - order):
            if order:
                shorter: cython.int = self.gram_at[at - base]
                self.gram_at[at - base] = self.numbers.longer(
                    shorter, self.cells[at + order], may_add
                )
            else:
                self.gram_at[at - base] = self.numbers.word(self.cells[at], may_add)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make_room(self, text: cython.int, stop: cython.int, order: cython.int) -> cython.void:
        base: cython.int = self.starts[self.first]
        known: cython.int = self.numbers.count
        reference: cython.int
        at: cython.Py_ssize_t
        for reference in range(text, stop):
            self.number(self.text_start(reference), self.text_start(reference + 1), order, True)
            for at in range(self.text_start(reference), self.text_start(reference + 1) - order):
                self.room[self.gram_at[at - base]] += 1
        used: cython.int = self.worth_used
        for at in range(known + 1, self.numbers.count + 1):
            self.place[at] = self.worth_used
            self.worth_used += self.room[at]
        for at in range(used, self.worth_used):
            self.worth[at] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_reference(self, text: cython.int, order: cython.int) -> cython.void:
        start: cython.int = self.text_start(text) - self.starts[self.first]
        end: cython.int = self.text_start(text + 1) - self.starts[self.first] - order
        at: cython.Py_ssize_t
        for at in range(start, end):
            gram: cython.int = self.gram_at[at]
            counts: cython.int = not (self.is_presumm and self.tally[gram])
            self.worth[self.place[gram] + self.tally[gram]] += counts
            self.reference_counts[order] += counts
            self.tally[gram] += 1
        for at in range(start, end):
            self.tally[self.gram_at[at]] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_sentence(self, sentence: cython.int, order: cython.int) -> cython.void:
        """Only the grams that can be hits. For PreSumm all, but each once."""
        base: cython.int = self.starts[self.first]
        start: cython.int = self.starts[self.first + sentence]
        end: cython.int = self.starts[self.first + sentence + 1]
        self.number(start, end, order, self.is_presumm)
        first: cython.int = self.list_starts[order * self.size + sentence]
        count: cython.int = first
        at: cython.Py_ssize_t
        for at in range(start - base, end - base - order):
            gram: cython.int = self.gram_at[at]
            is_listed: cython.int = self.tally[gram] < (1 if self.is_presumm else self.room[gram])
            self.listed[count] = gram
            self.copies[count] = self.tally[gram]
            self.tally[gram] += is_listed
            count += is_listed
        self.list_starts[order * self.size + sentence + 1] = count
        for at in range(first, count):
            self.tally[self.listed[at]] = 0

    # Scoring extracts

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def worth_of(self, gram: cython.int, copy: cython.int) -> cython.int:
        is_wanted: cython.int = copy < self.room[gram]
        return self.worth[(self.place[gram] + copy) * is_wanted] * is_wanted

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gains(self, sentence: cython.int, order: cython.int) -> tuple[cython.int, cython.int]:
        """The hits that a sentence would add, and how many of its listed grams are new."""
        hits: cython.int = 0
        new: cython.int = 0
        row: cython.int = order * self.size + sentence
        at: cython.Py_ssize_t
        for at in range(self.list_starts[row], self.list_starts[row + 1]):
            copy: cython.int = self.tally[self.listed[at]] + self.copies[at]
            hits += self.worth_of(self.listed[at], copy)
            new += copy == 0
        return hits, new

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_in(self, sentence: cython.int, sign: cython.int) -> cython.void:
        """Add a sentence to the tally, or with a `sign` of -1 take it out."""
        self.tokens += sign * self.length(sentence)
        order: cython.int
        at: cython.Py_ssize_t
        for order in range(self.orders):
            row: cython.int = order * self.size + sentence
            for at in range(self.list_starts[row], self.list_starts[row + 1]):
                gram: cython.int = self.listed[at]
                copy: cython.int = self.tally[gram] - (sign < 0)
                self.hits[order] += sign * self.worth_of(gram, copy)
                self.distinct[order] += sign * (copy == 0)
                self.tally[gram] += sign

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count_crossing(self, tried_count: cython.int) -> cython.int:
        """Add the grams across the breaks of `tried` to the tally, and give how many there are."""
        count: cython.int = 0
        index: cython.int
        back: cython.int
        order: cython.int
        for index in range(tried_count - 1):
            for back in range(1, min(self.length(self.tried[index]), self.orders - 1) + 1):
                within: cython.int = index
                at: cython.int = self.starts[self.first + self.tried[index] + 1] - back
                gram: cython.int = self.numbers.word(self.cells[at], False)
                for order in range(1, self.orders):
                    at += 1
                    if at == self.starts[self.first + self.tried[within] + 1]:
                        within += 1
                        if within == tried_count:
                            break
                        at = self.starts[self.first + self.tried[within]]
                    gram = self.numbers.longer(gram, self.cells[at], False)
                    if gram and within > index:
                        self.tried_hits[order] += self.worth_of(gram, self.tally[gram])
                        self.tally[gram] += 1
                        self.crossing[count] = gram
                        count += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_adding(self, sentence: cython.int) -> cython.void:
        """Keep the taken sentences and this one as the best, if they are."""
        at: cython.int
        before: cython.int = 0
        for at in range(self.taken_count):
            self.tried[at + (self.taken[at] > sentence)] = self.taken[at]
            before += self.taken[at] < sentence
        self.tried[before] = sentence
        order: cython.int
        for order in range(self.orders):
            self.tried_hits[order] = self.hits[order]
        crossing: cython.int = 0 if self.is_presumm else self.count_crossing(self.taken_count + 1)
        hits: cython.int
        new: cython.int
        for order in range(self.orders):
            hits, new = self.gains(sentence, order)
            self.tried_hits[order] += hits
            self.tried_counts[order] = self.distinct[order] + new
        for at in range(crossing):
            self.tally[self.crossing[at]] -= 1
        tokens: cython.longlong = self.tokens + self.length(sentence)
        score: cython.double = self.presumm_score() if self.is_presumm else self.score(tokens)
        if score > self.best_score + (0 if self.is_presumm else ROUNDING):
            self.best_score = score
            self.best_count = self.taken_count + 1
            for at in range(self.best_count):
                self.best[at] = self.tried[at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, tokens: cython.longlong) -> cython.double:
        """Of `tried_hits` in an extract of so many tokens."""
        total: cython.double = 0
        part: cython.int
        for part in range(len(self.part_orders)):
            order: cython.int = self.part_orders[part]
            own: cython.double = max(0, tokens - order) * self.present_references
            mean: cython.double = (1 - self.part_alphas[part]) * self.reference_counts[order]
            mean += self.part_alphas[part] * own
            total += self.tried_hits[order] / max(mean, ROUNDING)
        return total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def presumm_score(self) -> cython.double:
        """Each step rounds as PreSumm's does, since that decides between equal scores."""
        total: cython.double = 0
        order: cython.int
        for order in range(self.orders):
            hits: cython.double = self.tried_hits[order]
            precision: cython.double = hits / max(1, self.tried_counts[order])
            recall: cython.double = hits / max(1, self.reference_counts[order])
            total += 2.0 * ((precision * recall) / (precision + recall + 1e-8))
        return total

    # Searching

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fits(self, sentence: cython.int, budget: cython.longlong) -> cython.bint:
        return self.length(sentence) > 0 and self.costs[self.first + sentence] <= budget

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
    @cython.nogil
    @cython.exceptval(-1)
    def search_greedily(self, budget: cython.longlong) -> cython.int:
        sentence: cython.int
        at: cython.int
        while True:
            at = 0
            for sentence in range(self.size):
                if at < self.taken_count and self.taken[at] == sentence:
                    at += 1
                elif self.fits(sentence, budget):
                    self.try_adding(sentence)
            self.pace(self.size * (self.taken_count + 50))
            if self.best_count == self.taken_count:
                return 0
            at = 0
            while at < self.taken_count and self.taken[at] == self.best[at]:
                at += 1
            self.count_in(self.best[at], 1)
            budget -= self.costs[self.first + self.best[at]]
            self.taken_count = self.best_count
            for at in range(self.best_count):
                self.taken[at] = self.best[at]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_all(self, budget: cython.longlong) -> cython.int:
        """Smaller extracts come first, and then earlier ones, so that they win ties."""
        order: cython.int
        sentence: cython.int
        for order in range(self.orders):
            most: cython.longlong = 0
            for sentence in range(self.size - 1, -1, -1):
                row: cython.int = order * self.size + sentence
                self.lone_hits[row] = self.gains(sentence, order)[0]
                self.most_hits_after[row] = most
                most = max(most, self.lone_hits[row])
        cheapest: cython.longlong = budget + 1
        for sentence in range(self.size):
            if self.fits(sentence, budget):
                cheapest = min(cheapest, self.costs[self.first + sentence])
        more: cython.int
        for more in range(min(self.size, budget // max(1, cheapest))):
            self.search_from(0, more, budget, cheapest)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search_from(
        self,
        start: cython.int,
        more: cython.int,
        budget: cython.longlong,
        cheapest: cython.longlong,
    ) -> cython.int:
        """Add one sentence from `start` on, and then so many `more`."""
        self.pace(10 * self.size)
        sentence: cython.int
        for sentence in range(start, self.size - more):
            if not self.fits(sentence, budget - more * cheapest):
                continue
            if self.ceiling(sentence, more) <= self.best_score:
                continue
            if not more:
                self.try_adding(sentence)
                continue
            self.count_in(sentence, 1)
            self.taken[self.taken_count] = sentence
            self.taken_count += 1
            left: cython.longlong = budget - self.costs[self.first + sentence]
            self.search_from(sentence + 1, more - 1, left, cheapest)
            self.taken_count -= 1
            self.count_in(sentence, -1)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ceiling(self, sentence: cython.int, more: cython.int) -> cython.double:
        """No extract scores more that adds this sentence, and so many `more` after it."""
        breaks: cython.longlong = self.taken_count + more
        order: cython.int
        for order in range(self.orders):
            row: cython.int = order * self.size + sentence
            hits: cython.longlong = self.hits[order] + self.lone_hits[row]
            hits += more * self.most_hits_after[row] + breaks * order * self.present_references
            self.tried_hits[order] = min(hits, self.reference_counts[order])
        return self.score(self.tokens + self.length(sentence) + more)
