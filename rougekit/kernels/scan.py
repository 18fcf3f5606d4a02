"""Turns packed UTF-8 texts into cells of term numbers.

A pass without branches finds the runs between ASCII separators. Most runs are a known piece; the
others are cut into pieces by a table of character kinds. Each piece that is new is normalized,
stopped and stemmed once, and a last pass writes every piece's terms.
"""

from array import array
from collections.abc import Callable
from typing import Any

import cython

from rougekit.kernels import IntArray

if cython.compiled:
    from cython.cimports.libc.string import memcpy

    Ints = cython.typedef(cython.int[::1])
    Bits = cython.typedef(cython.ulonglong[::1])
    Bytes = cython.typedef(cython.uchar[::1])
    Data = cython.typedef(cython.const[cython.uchar][::1])
else:
    from rougekit.kernels import Bits, Bytes, Data, Ints

_SEPARATOR = cython.declare(cython.int, 1)
_LETTER = cython.declare(cython.int, 2)
_ALONE = cython.declare(cython.int, 4)
_MARK = cython.declare(cython.int, 8)
_JOINER = cython.declare(cython.int, 16)
_PLAIN = cython.declare(cython.int, 32)
SEPARATOR = _SEPARATOR
LETTER = _LETTER
ALONE = _ALONE  # a piece by itself, with the marks that follow it
MARK = _MARK  # continues a piece but starts none
JOINER = _JOINER  # continues a piece if a letter follows
PLAIN = _PLAIN  # added to a kind: a piece of such characters is a word as it stands

# Among the piece numbers of the first pass
SENTENCE_END = cython.declare(cython.int, -1)
TEXT_END = cython.declare(cython.int, -2)
ABSENT_TEXT = cython.declare(cython.int, -3)
# In place of a piece's term. Lower values point into the list of pieces with several terms.
NO_TERM = cython.declare(cython.int, -1)

ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
OUTER_BITS = cython.declare(cython.ulonglong, 0x8000000000000001)
SPREAD = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
MOST_SPELLING_BYTES = cython.declare(cython.int, 1 << 25)
ZERO = array("i", [0])
KEY_BYTES = cython.declare(cython.int, 16)


@cython.final
@cython.cclass
class Scanner:
    """One thread's tokenizer. Scanners may share a vocabulary, under its lock."""

    lowercase: Bytes
    kinds: Bytes
    classify: Callable[[int], int]
    split: Callable[[list[bytes]], list[list[bytes]]]
    stopwords: frozenset[bytes]
    stem: Callable[[bytes], bytes] | None
    vocabulary: dict[bytes, int] | None
    lock: Any
    failure: Any  # what `classify` raised, such as Ctrl-C

    lowered: Bytes
    edges: Ints  # where each run starts and ends
    items: Ints
    item_count: cython.int
    text_count: cython.int
    break_count: cython.int

    slots: Ints
    shift: cython.int
    piece_count: cython.int
    resolved: cython.int
    keys: Bits  # two for each piece: its first 16 bytes, or 8 and a hash if it has more
    masks: Bits  # by length: the bits of those two that a piece fills
    starts: Ints
    terms: Ints  # until a piece is resolved: whether it needs `split`
    spelling: Bytes
    spelling_store: bytearray
    several: Ints  # for each piece with several terms: their count, then the terms
    several_used: cython.int
    longest_text: cython.int
    longest_sentence: cython.int
    empty_count: cython.int

    def __init__(
        self,
        lowercase: bytearray,
        kinds: bytearray,
        classify: Callable[[int], int],
        split: Callable[[list[bytes]], list[list[bytes]]],
        stopwords: frozenset[bytes],
        stem: Callable[[bytes], bytes] | None,
        vocabulary: dict[bytes, int] | None,
        lock: Any,
    ) -> None:
        """`lowercase` maps ASCII separators to 0 and capitals to small letters.

        `kinds` has an entry for each code point; where it is 0, `classify` fills it in.
        `split` gives the words of each piece that is not plain. With no `vocabulary`, and so no
        stopwords or stems, a word's term is the number of the piece that is spelled like it.
        """
        self.lowercase = lowercase
        self.kinds = kinds
        self.classify = classify
        self.split = split
        self.stopwords = stopwords
        self.stem = stem
        self.vocabulary = vocabulary
        self.lock = lock
        self.failure = None
        self.items = ZERO * 0
        self.lowered = bytearray()
        filled = [(b"\xff" * length).ljust(KEY_BYTES, b"\0") for length in range(KEY_BYTES + 1)]
        self.masks = array("Q", b"".join(filled))
        self.forget_pieces()

    def scan(self, data: Data) -> tuple[IntArray, int, int, int, int]:
        """Give the cells, the most tokens in a text and in a sentence, and how many empty texts
        and terms there are.

        In `data`, 0xFF ends each text, a line feed ends a sentence, and 0xFE is an absent text.
        """
        size: cython.int = len(data)
        if size and data[size - 1] != 0xFF:
            raise ValueError("packed texts must end in 0xFF")
        if self.starts[self.piece_count] > MOST_SPELLING_BYTES:
            self.forget_pieces()  # in scripts without spaces, pieces hardly ever repeat
        if len(self.items) <= size:
            self.edges = ZERO * (size + size // 4 + 1)
            self.items = ZERO * len(self.edges)
        self.make_room(size)
        with cython.nogil:
            self.cut(self.find_runs(data))
        if self.failure is not None:
            failure, self.failure = self.failure, None
            self.forget_pieces()
            raise failure
        while self.resolved < self.piece_count:  # with no vocabulary, words become pieces in turn
            with self.lock:
                self.resolve()
        surplus: cython.int = self.surplus() if self.several_used else 0
        store = ZERO * (self.item_count + self.text_count + 3 + surplus)
        cells: Ints = store
        with cython.nogil:
            self.write(cells)
        terms = self.piece_count if self.vocabulary is None else len(self.vocabulary)
        return store, self.longest_text, self.longest_sentence, self.empty_count, terms

    def locate(self, data: Data, places: Callable[[bytes, int], list[int]]) -> IntArray:
        """The start and end in `data` of each of its tokens.

        `places` gives them within a piece that is not all ASCII letters and has so many tokens.
        """
        cells: Ints = self.scan(data)[0]
        store = ZERO * (2 * (cells[cells[self.text_count]] - cells[cells[0]]))
        bounds: Ints = store
        count: cython.Py_ssize_t = 0
        at: cython.int = 0
        index: cython.int
        offset: cython.int
        for index in range(self.item_count):
            piece: cython.int = self.items[index]
            if piece < 0:
                continue
            size: cython.int = self.starts[piece + 1] - self.starts[piece]
            simple: cython.bint = True
            offset = 0
            while offset < size:  # no character between two pieces can start one
                byte: cython.uchar = self.lowered[at + offset]
                if byte == self.spelling[self.starts[piece] + offset]:
                    simple &= byte < 0x80 and self.kinds[byte] != _JOINER
                    offset += 1
                else:
                    at, offset, simple = at + 1, 0, True
            term: cython.int = self.terms[piece]
            if term >= 0 and simple:
                bounds[count], bounds[count + 1] = at, at + size
                count += 2
            elif term != NO_TERM:
                tokens: cython.int = 1 if term >= 0 else self.several[-2 - term]
                for offset in places(self.spelled(piece), tokens):
                    bounds[count] = at + offset
                    count += 1
            at += size
        return store

    @cython.cfunc
    def spelled(self, piece: cython.int) -> bytes:
        return bytes(self.spelling_store[self.starts[piece] : self.starts[piece + 1]])

    @cython.cfunc
    def make_room(self, size: cython.int) -> None:
        """For so many bytes of text."""
        if len(self.lowered) < size + KEY_BYTES:
            self.lowered = bytearray(size + size // 4 + KEY_BYTES)
        if len(self.spelling) < self.starts[self.piece_count] + size:
            self.spelling_store = self.spelling_store + bytes(size + len(self.spelling) // 2)
            self.spelling = self.spelling_store

    @cython.cfunc
    def forget_pieces(self) -> None:
        self.piece_count = self.resolved = self.several_used = 0
        self.shift = 64 - 10
        self.keys = array("Q")
        self.starts = ZERO * 1
        self.terms = ZERO * 0
        self.several = ZERO * 0
        self.spelling_store = bytearray()
        self.spelling = self.spelling_store
        self.grow()

    @cython.cfunc
    def grow(self) -> None:
        """Make room for twice the pieces, in a table that stays at most a quarter full."""
        self.shift -= 1
        size: cython.int = 1 << (64 - self.shift)
        keys: Bits = array("Q", [0]) * (size // 2)
        self.slots = ZERO * size
        self.starts = enlarged(self.starts, size // 4 + 1)
        self.terms = enlarged(self.terms, size // 4)
        piece: cython.int
        for piece in range(self.piece_count):
            keys[2 * piece] = self.keys[2 * piece]
            keys[2 * piece + 1] = self.keys[2 * piece + 1]
            slot: cython.int = spread(keys[2 * piece], keys[2 * piece + 1]) >> self.shift
            while self.slots[slot]:
                slot = (slot + 1) & (size - 1)
            self.slots[slot] = piece + 1
        self.keys = keys

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_runs(self, data: Data) -> cython.Py_ssize_t:
        """Fill `lowered` and `edges`, and give the number of runs."""
        lowercase: Bytes = self.lowercase
        lowered: Bytes = self.lowered
        edges: Ints = self.edges
        count: cython.Py_ssize_t = 0
        was_inside: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(len(data)):
            byte: cython.uchar = lowercase[data[at]]
            inside: cython.Py_ssize_t = byte != 0
            lowered[at] = byte
            edges[count] = at
            count += inside ^ was_inside
            was_inside = inside
        lowered[len(data)] = 0
        edges[count] = len(data)
        return (count + 1) // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cut(self, runs: cython.Py_ssize_t) -> cython.void:
        self.text_count = self.break_count = 0
        count: cython.int = 0
        run: cython.Py_ssize_t
        for run in range(runs):
            piece: cython.int = self.find(self.edges[2 * run], self.edges[2 * run + 1], -1)
            if piece >= 0:
                self.items[count] = piece
                count += 1
            else:
                count = self.cut_run(self.edges[2 * run], self.edges[2 * run + 1], count)
        self.item_count = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cut_run(
        self, at: cython.Py_ssize_t, end: cython.Py_ssize_t, count: cython.int
    ) -> cython.int:
        """Add the run's pieces and breaks to the `count` items so far."""
        width: cython.int = self.width_at(at)
        kind: cython.int = self.kind_at(at, width)
        while at < end:
            start: cython.Py_ssize_t = at
            first: cython.int = kind
            plain: cython.int = _PLAIN
            continuing: cython.int = _LETTER | _MARK if first & _LETTER else _MARK
            while True:
                plain &= kind
                at += width
                width = self.width_at(at)
                kind = self.kind_at(at, width)
                if not first & (_LETTER | _ALONE):
                    break
                if kind & _JOINER and first & _LETTER:
                    if not self.kind_at(at + width, self.width_at(at + width)) & _LETTER:
                        break
                elif not kind & continuing:
                    break
            if first & (_LETTER | _ALONE):
                self.items[count] = self.find(start, at, not plain)
            elif self.lowered[start] == 10:
                self.items[count] = SENTENCE_END
                self.break_count += 1
            elif self.lowered[start] == 0xFF:
                absent: cython.bint = start > 0 and self.lowered[start - 1] == 0xFE
                self.items[count] = ABSENT_TEXT if absent else TEXT_END
                self.text_count += 1
            else:
                continue
            count += 1
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def width_at(self, at: cython.Py_ssize_t) -> cython.int:
        """The number of bytes in the character at `at`."""
        width: cython.int = 1
        if 0xC0 <= self.lowered[at] < 0xF8:
            while width < 4 and self.lowered[at + width] & 0xC0 == 0x80:
                width += 1
        return width

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def kind_at(self, at: cython.Py_ssize_t, width: cython.int) -> cython.int:
        code: cython.int = self.lowered[at]
        if code >= 0x80:
            if width == 1:
                return _SEPARATOR  # not UTF-8
            code &= 0x7F >> width
            offset: cython.int
            for offset in range(1, width):
                code = code << 6 | self.lowered[at + offset] & 0x3F
            if code < 0x80 or code > 0x10FFFF:
                return _SEPARATOR
        return self.kinds[code] or self.learn(code)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def learn(self, code: cython.int) -> cython.int:
        with cython.gil:
            try:
                self.kinds[code] = self.classify(code)
            except BaseException as error:  # the loops above this one cannot pass it on
                self.failure = error
        return self.kinds[code] or _SEPARATOR

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def eight_bytes(self, at: cython.Py_ssize_t) -> cython.ulonglong:
        if cython.compiled:
            word: cython.ulonglong = 0
            memcpy(cython.address(word), cython.address(self.lowered[at]), 8)
            return word
        else:  # noqa: RET505 (Cython drops this branch only if it is one)
            return array("Q", self.lowered[at : at + 8])[0]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, odd: cython.int) -> cython.int:
        """A piece's number. A new one is added, as needing `split` if `odd`, unless `odd` is -1."""
        length: cython.Py_ssize_t = min(end - start, KEY_BYTES)
        first: cython.ulonglong = self.eight_bytes(start) & self.masks[2 * length]
        second: cython.ulonglong = self.eight_bytes(start + 8) & self.masks[2 * length + 1]
        is_long: cython.bint = end - start >= KEY_BYTES
        if is_long:
            second = self.long_key(start, end)
        slot: cython.Py_ssize_t = spread(first, second) >> self.shift
        while self.slots[slot]:
            piece: cython.Py_ssize_t = self.slots[slot] - 1
            same: cython.bint = self.keys[2 * piece] == first and self.keys[2 * piece + 1] == second
            if same and (not is_long or self.is_spelled(piece, start, end)):
                return piece
            slot = (slot + 1) & (len(self.slots) - 1)
        return -1 if odd < 0 else self.add(slot, first, second, start, end, odd)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def long_key(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.ulonglong:
        """A hash that no short piece's key equals, since that has a zero as its last byte."""
        key: cython.ulonglong = self.eight_bytes(end - 8)
        at: cython.Py_ssize_t
        for at in range(start + 8, end - 8, 8):
            key = spread(key >> 29 ^ key, self.eight_bytes(at))
        return key | OUTER_BITS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_spelled(self, piece: cython.int, start: cython.int, end: cython.int) -> cython.bint:
        known: cython.int = self.starts[piece]
        if self.starts[piece + 1] - known != end - start:
            return False
        differences: cython.uchar = 0
        at: cython.Py_ssize_t
        for at in range(end - start):
            differences |= self.spelling[known + at] ^ self.lowered[start + at]
        return differences == 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(
        self,
        slot: cython.int,
        first: cython.ulonglong,
        second: cython.ulonglong,
        start: cython.int,
        end: cython.int,
        odd: cython.int,
    ) -> cython.int:
        piece: cython.int = self.piece_count
        self.piece_count += 1
        self.slots[slot] = piece + 1
        self.keys[2 * piece] = first
        self.keys[2 * piece + 1] = second
        self.terms[piece] = odd
        self.starts[piece + 1] = self.starts[piece] + end - start
        at: cython.Py_ssize_t
        for at in range(end - start):
            self.spelling[self.starts[piece] + at] = self.lowered[start + at]
        if self.piece_count == len(self.terms):
            with cython.gil:
                self.grow()
        return piece

    @cython.cfunc
    def resolve(self) -> None:
        base: cython.int = self.starts[self.resolved]
        new: bytes = bytes(self.spelling_store[base : self.starts[self.piece_count]])
        piece: cython.int
        odd: list[bytes] = []
        for piece in range(self.resolved, self.piece_count):
            if self.terms[piece]:
                odd.append(new[self.starts[piece] - base : self.starts[piece + 1] - base])
        words = iter(self.split(odd) if odd else ())
        for piece in range(self.resolved, self.piece_count):
            if self.terms[piece]:
                terms = [self.term_of(word) for word in next(words)]
                self.terms[piece] = self.keep([term for term in terms if term != NO_TERM])
            elif self.vocabulary is None:
                self.terms[piece] = piece
            else:
                word: bytes = new[self.starts[piece] - base : self.starts[piece + 1] - base]
                self.terms[piece] = self.term_of(word)
            self.resolved += 1

    @cython.cfunc
    def term_of(self, word: bytes) -> cython.int:
        at: cython.int
        if self.vocabulary is None:
            self.make_room(len(word))
            for at in range(len(word)):
                self.lowered[at] = word[at]
            return self.find(0, len(word), 1)  # as a piece of a text, it may be more than one word
        if self.stopwords and word in self.stopwords:
            return NO_TERM
        if self.stem is not None:
            word = self.stem(word)
        return self.vocabulary.setdefault(word, len(self.vocabulary))

    @cython.cfunc
    def keep(self, terms: list[int]) -> cython.int:
        count: cython.int = len(terms)
        if count <= 1:
            return terms[0] if count else NO_TERM
        at: cython.int = self.several_used
        self.several_used += count + 1
        if self.several_used > len(self.several):
            self.several = enlarged(self.several, 2 * self.several_used)
        self.several[at] = count
        index: cython.int
        for index in range(count):
            self.several[at + 1 + index] = terms[index]
        return -2 - at

    @cython.cfunc
    def surplus(self) -> cython.int:
        """How many more tokens than pieces there can be."""
        extra: cython.int = 0
        index: cython.int
        with cython.nogil:
            for index in range(self.item_count):
                if self.items[index] >= 0 and self.terms[self.items[index]] < NO_TERM:
                    extra += self.several[-2 - self.terms[self.items[index]]] - 1
        return extra

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write(self, cells: Ints) -> cython.void:
        text: cython.int = 0
        sentence: cython.int = self.text_count + 1
        token: cython.int = sentence + self.text_count + self.break_count + 1
        cells[0] = sentence
        cells[sentence] = token
        self.longest_text = self.longest_sentence = self.empty_count = 0
        index: cython.int
        offset: cython.int
        for index in range(self.item_count):
            item: cython.int = self.items[index]
            if item >= 0:
                term: cython.int = self.terms[item]
                if term >= NO_TERM:
                    cells[token] = term
                    token += term >= 0
                else:
                    for offset in range(self.several[-2 - term]):
                        cells[token] = self.several[-1 - term + offset]
                        token += 1
                continue
            empty: cython.bint = item == TEXT_END and token == cells[cells[text]]
            if token > cells[sentence] or empty:
                self.longest_sentence = max(self.longest_sentence, token - cells[sentence])
                self.empty_count += empty
                sentence += 1
                cells[sentence] = token
            if item != SENTENCE_END:
                self.longest_text = max(self.longest_text, token - cells[cells[text]])
                text += 1
                cells[text] = sentence


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread(first: cython.ulonglong, second: cython.ulonglong) -> cython.ulonglong:
    """A hash whose high bits depend on all the bits of both."""
    return ((first + second * SPREAD) * SPREAD) & ALL_BITS


@cython.cfunc
def enlarged(values: Ints, size: cython.int) -> Ints:
    larger: Ints = ZERO * size
    index: cython.int
    for index in range(len(values)):
        larger[index] = values[index]
    return larger
