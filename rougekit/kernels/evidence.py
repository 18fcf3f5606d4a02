"""For each claim of a summary, how much of its wording its source has, and in which sentences.

Here each sentence is a text of its own. An example's claims come first, then its source.
"""

from array import array

import cython

from rougekit.kernels import IntArray
from rougekit.parallel import STEPS_BETWEEN_CHECKS, check_interrupt

if cython.compiled:
    Ints = cython.typedef(cython.int[::1])
    Doubles = cython.typedef(cython.double[::1])
else:
    from rougekit.kernels import Doubles, Ints

MOST_EVIDENCE = 5  # sentences
COUNTS = 5  # the numbers in a claim's row before its evidence
# Of two sentences with the same content words, the one with more of the claim's pairs is better.
TIE_BREAK = cython.declare(cython.double, 1e-6)


@cython.final
@cython.cclass
class Occurrences:
    """Where each term stands in one source."""

    cells: Ints
    first_of_term: Ints  # a position in the cells, or 0
    next_same: Ints
    sentence_at: Ints

    def __init__(self, cells: Ints, terms: cython.int) -> None:
        self.cells = cells
        self.first_of_term = array("i", [0]) * (terms + 1)
        self.next_same = array("i", [0]) * len(cells)
        self.sentence_at = array("i", [0]) * len(cells)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def start(self, text: cython.int) -> cython.int:
        return self.cells[self.cells[text]]

    @cython.cfunc
    @cython.exceptval(check=False)
    def link(self, first: cython.int, stop: cython.int) -> cython.void:
        sentence: cython.int
        at: cython.int
        for sentence in range(first, stop):
            for at in range(self.start(sentence), self.start(sentence + 1)):
                self.next_same[at] = self.first_of_term[self.cells[at]]
                self.first_of_term[self.cells[at]] = at
                self.sentence_at[at] = sentence

    @cython.cfunc
    @cython.exceptval(check=False)
    def unlink(self, first: cython.int, stop: cython.int) -> cython.void:
        at: cython.int
        for at in range(self.start(first), self.start(stop)):
            self.first_of_term[self.cells[at]] = 0


@cython.final
@cython.cclass
class EvidenceFinder:
    """Takes the same sentences twice: with all their `words`, and with only their `content`."""

    words: Occurrences
    content: Occurrences
    letters: Ints  # of each content term
    first: cython.int  # the source at hand is the sentences `first:stop`
    stop: cython.int
    pairs: Ints  # by sentence, for the claim at hand
    gains: Doubles  # likewise
    wanted: Ints  # its content words that the source has, and the evidence so far has not
    last_claim_of_term: Ints
    steps: cython.longlong

    def __init__(self, words: Occurrences, content: Occurrences, letters: Ints) -> None:
        self.letters = letters
        self.words = words
        self.content = content
        self.pairs = array("i", [0]) * words.cells[0]
        self.gains = array("d", [0]) * words.cells[0]
        self.wanted = array("i", [0]) * len(content.first_of_term)
        self.last_claim_of_term = array("i", [-1]) * len(content.first_of_term)
        self.steps = 0

    def find(self, first_claim: cython.int, first: cython.int, stop: cython.int) -> IntArray:
        """A row for each claim in `first_claim:first`, whose source is in `first:stop`.

        It holds the claim's content words; their letters, and those of the different ones that the
        source has; its pairs of words, and the most that one sentence has; then the evidence, and
        at least one -1.
        """
        width: cython.int = COUNTS + MOST_EVIDENCE + 1
        store = array("i", [-1]) * (width * (first - first_claim))
        rows: Ints = store
        self.first, self.stop = first, stop
        self.words.link(first, stop)
        self.content.link(first, stop)
        claim: cython.int
        place: cython.int
        for claim in range(first_claim, first):
            row: cython.int = width * (claim - first_claim)
            left: cython.int = self.list_wanted(claim)
            start: cython.int = self.content.start(claim)
            rows[row] = self.content.start(claim + 1) - start
            rows[row + 1] = self.count_letters(self.content.cells, start, start + rows[row])
            rows[row + 2] = self.count_letters(self.wanted, 0, left)
            rows[row + 3] = self.words.start(claim + 1) - self.words.start(claim) + 1
            rows[row + 4] = self.count_pairs(claim)
            for place in range(row + COUNTS, row + width - 1):
                if left:
                    rows[place] = self.best_sentence(left)
                    left = self.drop_wanted(left, rows[place])
            if self.steps > STEPS_BETWEEN_CHECKS:
                self.steps = 0
                check_interrupt()
        self.words.unlink(first, stop)
        self.content.unlink(first, stop)
        return store

    @cython.cfunc
    @cython.exceptval(check=False)
    def count_letters(self, terms: Ints, start: cython.int, stop: cython.int) -> cython.int:
        total: cython.int = 0
        at: cython.int
        for at in range(start, stop):
            total += self.letters[terms[at]]
        return total

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_wanted(self, claim: cython.int) -> cython.int:
        content: Occurrences = self.content
        count: cython.int = 0
        at: cython.int
        for at in range(content.start(claim), content.start(claim + 1)):
            term: cython.int = content.cells[at]
            if content.first_of_term[term] and self.last_claim_of_term[term] != claim:
                self.last_claim_of_term[term] = claim
                self.wanted[count] = term
                count += 1
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def count_pairs(self, claim: cython.int) -> cython.int:
        """A sentence's start and its end pair with a word too, so a cut one is not a copy."""
        words: Occurrences = self.words
        start: cython.int = words.start(claim)
        end: cython.int = words.start(claim + 1)
        most: cython.int = 0
        sentence: cython.int
        at: cython.int
        for sentence in range(self.first, self.stop):
            at = words.start(sentence)
            have_words: cython.bint = at < words.start(sentence + 1) and start < end
            self.pairs[sentence] = have_words and words.cells[at] == words.cells[start]
        for at in range(start, end):
            counted: cython.int = -1
            match: cython.int = words.first_of_term[words.cells[at]]
            while match:
                sentence = words.sentence_at[match]
                is_last: cython.bint = match + 1 == words.start(sentence + 1)
                if (
                    sentence != counted
                    and is_last == (at + 1 == end)
                    and (is_last or words.cells[match + 1] == words.cells[at + 1])
                ):
                    self.pairs[sentence] += 1
                    counted = sentence
                match = words.next_same[match]
                self.steps += 1
        for sentence in range(self.first, self.stop):
            most = max(most, self.pairs[sentence])
        self.steps += self.stop - self.first
        return most

    @cython.cfunc
    @cython.exceptval(check=False)
    def best_sentence(self, count: cython.int) -> cython.int:
        """The first with the most of the wanted words. The rarer one is, the more it weighs."""
        content: Occurrences = self.content
        sentence: cython.int
        at: cython.int
        for sentence in range(self.first, self.stop):
            self.gains[sentence] = TIE_BREAK * self.pairs[sentence]
        for at in range(count):
            frequency: cython.double = 0
            match: cython.int = content.first_of_term[self.wanted[at]]
            while match:
                frequency += 1
                match = content.next_same[match]
            weight: cython.double = frequency**-0.5
            sentence = -1
            match = content.first_of_term[self.wanted[at]]
            while match:
                if content.sentence_at[match] != sentence:
                    sentence = content.sentence_at[match]
                    self.gains[sentence] += weight
                match = content.next_same[match]
        best: cython.int = self.first
        for sentence in range(self.first, self.stop):
            if self.gains[sentence] > self.gains[best]:
                best = sentence
        return best

    @cython.cfunc
    @cython.exceptval(check=False)
    def drop_wanted(self, count: cython.int, sentence: cython.int) -> cython.int:
        """Keep those that the sentence lacks, and count them."""
        content: Occurrences = self.content
        kept: cython.int = 0
        at: cython.int
        for at in range(count):
            match: cython.int = content.first_of_term[self.wanted[at]]
            while match and content.sentence_at[match] != sentence:
                match = content.next_same[match]
            if not match:
                self.wanted[kept] = self.wanted[at]
                kept += 1
        return kept
