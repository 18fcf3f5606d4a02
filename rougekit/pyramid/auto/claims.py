"""What a sentence denies and which numbers it gives, and so whether it contradicts another.

Words and embeddings see "was cancelled" and "was not cancelled" as nearly the same. These rules
need no parser, and where they are in doubt they find no contradiction.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.pyramid.auto.numerals import Numeral, NumeralReader, rounded
from rougekit.pyramid.auto.overlap import Lexicon
from rougekit.pyramid.auto.pieces import Phrasebook, is_word, pieces_of
from rougekit.text.analysis import Analysis
from rougekit.text.word_classes import Kind, read_word_classes
from rougekit.text.wordlists import DATA

# A sentence speaks of a unit if it has this share of the unit's content words.
LEAST_SHARE = 0.75

# What a text must have for the pattern to be worth trying, the pattern, and what it stands for
_RESPELLINGS: dict[str, list[tuple[tuple[str, ...], str, str]]] = {
    "en": [
        (("'", "’", "cannot"), r"(?i)(?:\b(?:wo|ca|sha))?n ?['’] ?t\b|(?<=\bcan)not\b", " not"),
        (
            ("fail", "refus", "unable"),
            r"(?i)\b(?:fail(?:s|ed|ing)?|refus(?:es?|ed|ing)|unable) to\b",
            "not",
        ),
        (("no",), r"(?i)\bno ?\.? ?(?=\d)", "number "),
    ],
    "ja": [(("ません",), "ません", "ない")],
}
_RESPELLED_TOKENS = {
    "en": {"t", "cannot", "unable", "fail", "fails", "failed", "refuse", "refuses", "refused"},
    "ja": {"ません", "せん", "ん"},
}
# The negation follows what it denies.
_VERB_LAST = frozenset(["bn", "fa", "gu", "hi", "ja", "ko", "mr", "ne", "ta", "te", "tr", "ur"])
# What makes a word its own opposite
_NEGATIVE_AFFIXES = {
    **dict.fromkeys(["en", "de"], r"^un(?=\w{4})"),
    **dict.fromkeys(["cs", "lt", "lv", "sk"], r"^ne(?=\w{3})"),
    "fa": r"^ن(?=\w{2})",
    "tr": r"(?<=\w\w)m[ae](?=d[ıi]|m[ıi]ş)",
}
_FARTHEST = 12  # pieces from a negation or a number to the word that it bears on
_MOST_CANDIDATES = 200  # sentences for one unit; without a bound the time would be quadratic
_HEDGE = re.compile("about|around|roughly|approximately|nearly|almost|over|under|than|least")
_ROUGHLY = 1.5  # a hedged number agrees with those within this factor of it
_VERBS = (Kind.VERB, Kind.INFINITIVE, Kind.GERUND)
_CLAUSE_OPENERS = (Kind.CONJUNCTION, Kind.RELATIVE)
_SHORTEST_NOUN = 3  # letters; "m" or "bn" after digits may be a scale
_HANGUL_STEM = 2  # syllables; endings follow with no space


class Neighbour(NamedTuple):
    """Two numbers answer one question if they have this in common."""

    word: str
    is_before: bool
    of_ordinal: bool


class Number(NamedTuple):
    readings: tuple[float, ...]  # its value first; the 23 of "£23m" may also be 23 million
    neighbours: frozenset[Neighbour]
    is_rough: bool  # "nearly 40"

    def agrees_with(self, other: "Number") -> bool:
        return not set(self.readings).isdisjoint(other.readings) or self.is_near(other)

    def is_near(self, other: "Number") -> bool:
        low, high = sorted((self.readings[0], other.readings[0]))
        return (self.is_rough or other.is_rough) and high <= _ROUGHLY * low


class Claim(NamedTuple):
    """A text's content words, less its numbers and negations."""

    words: frozenset[str]
    affirmed: frozenset[str]  # in a clause with no negation
    denied: frozenset[str]
    objects: frozenset[tuple[str, str]]  # each verb, with the content word after it
    numbers: tuple[Number, ...]
    values: frozenset[float]  # each reading of each number

    def denies(self, other: "Claim") -> bool:
        """Whether either denies a word that the other affirms."""
        return self._is_denied_by(other) or other._is_denied_by(self)

    def miscounts(self, other: "Claim") -> bool:
        """Whether each has a number that the other lacks, beside the same word."""
        if not (self.numbers and other.numbers):
            return False
        return bool(self._differently_counted(other) & other._differently_counted(self))

    def contradicts(self, other: "Claim") -> bool:
        """As `find_contradictions` would judge this sentence alone against the unit `other`."""
        is_opposed = self.denies(other) or self.miscounts(other)
        return is_opposed and len(self.words & other.words) >= _fewest_shared(other)

    def _is_denied_by(self, other: "Claim") -> bool:
        opposed = self.affirmed & other.denied
        # A verb that the other lacks may be a negation too: "lost their water", "had no water".
        doubtful = (word for verb, word in self.objects if verb not in other.words)
        return bool(opposed and opposed.difference(doubtful))

    def _differently_counted(self, other: "Claim") -> set[Neighbour]:
        unequal = (number for number in self.numbers if other.values.isdisjoint(number.readings))
        own = (number for number in unequal if not any(map(number.is_near, other.numbers)))
        return {neighbour for number in own for neighbour in number.neighbours}


class Gist(NamedTuple):
    """What a quick look at a text shows. It spares most texts a full reading."""

    pieces: list[str]
    words: frozenset[str]  # those of its `Claim`, and maybe more
    numerals: list[Numeral]
    may_deny: bool

    @property
    def values(self) -> set[float]:
        return {numeral.value for numeral in self.numerals}

    def written(self, numeral: Numeral) -> str:
        return " ".join(self.pieces[numeral.start : numeral.stop])

    def may_contradict(self, other: Claim) -> bool:
        if self.may_deny or other.denied:
            return True
        values = self.values
        return bool(values) and any(values.isdisjoint(one.readings) for one in other.numbers)


class ClaimReader:
    """For one thread."""

    def __init__(self, analysis: Analysis, remembered: int = 2**16) -> None:
        """So many texts are `remembered`, and need not be read again."""
        self._language = analysis.language or "en"
        self._lexicon = Lexicon(analysis)
        self._numerals = NumeralReader(self._language)
        self._negations = _negations(self._language)
        self._classes = read_word_classes("en").kinds if self._language == "en" else {}
        affix = _NEGATIVE_AFFIXES.get(self._language)
        self._affix = re.compile(affix) if affix else None
        self._terms: dict[str, str | None] = {}  # of each piece so far
        self._opposites: dict[str, str] = {}  # for those with a negative affix
        self._numeric: set[str] = set()  # those that may begin a number
        self._negative: set[str] = set()  # and a negation
        self.skim = lru_cache(remembered)(self._skim)
        self.read = lru_cache(remembered)(self._read)

    def has_negation(self, gist: Gist) -> bool:
        """Whether a word such as "not" is in it. An affix does not count."""
        places = _places(self._negative, gist.pieces) if gist.may_deny else []
        return any(self._negation_at(gist.pieces, at)[0] for at in places)

    def may_count(self, token: str) -> bool:
        return self._numerals.may_count(token)

    def may_negate(self, token: str) -> bool:
        is_respelled = token in _RESPELLED_TOKENS.get(self._language, ())
        return is_respelled or self._negations.may_begin_with(token)

    def may_be_name(self, word: str) -> bool:
        """Whether a word that opens a sentence is not one of those that are known to be common."""
        lowercase = word.lower()
        return lowercase not in self._classes and bool(self.skim(lowercase).words)

    def _skim(self, text: str) -> Gist:
        lowercase = text.lower()
        for hints, pattern, replacement in _RESPELLINGS.get(self._language, ()):
            if any(map(lowercase.__contains__, hints)):
                text = re.sub(pattern, replacement, text)
        pieces = pieces_of(text)
        distinct, terms = set(pieces), self._terms
        if new := distinct.difference(terms):
            self._learn(list(new))
        opposites = [self._opposites[piece] for piece in self._opposites.keys() & distinct]
        words = frozenset(filter(None, map(terms.__getitem__, [*distinct, *opposites])))
        starts = [] if self._numeric.isdisjoint(distinct) else _places(self._numeric, pieces)
        # Where "one" is a function word, it is also the article.
        numerals = [
            numeral
            for numeral in self._numerals.numerals(pieces, starts)
            if numeral.value != 1 or terms[first := pieces[numeral.start]] or not is_word(first)
        ]
        may_deny = bool(opposites) or not self._negative.isdisjoint(distinct)
        return Gist(pieces, words, numerals, may_deny)

    def _learn(self, pieces: list[str]) -> None:
        for piece, terms in zip(pieces, self._lexicon.terms(pieces), strict=True):
            self._terms[piece] = term = _content_term(piece, terms)
            if self._numerals.may_begin(piece):
                self._numeric.add(piece)
            if piece in self._negations.beginnings or self._negation_at([piece], 0)[0]:
                self._negative.add(piece)
            if term and self._affix and self._affix.search(piece):
                self._opposites[piece] = opposite = self._affix.sub("", piece, count=1)
                self._learn([opposite])

    def _read(self, text: str) -> Claim:
        pieces, _, numerals, _ = self.skim(text)
        terms = [self._terms[piece] for piece in pieces]
        for _, start, stop, _ in numerals:
            terms[start:stop] = [None] * (stop - start)
        affirmed: set[str] = set()
        denied: set[str] = set()
        objects: set[tuple[str, str]] = set()
        for clause in self._clauses(pieces):
            own_pieces, own_terms = pieces[clause], terms[clause]
            opposites, negations = self._negated(own_pieces, own_terms)
            terms[clause] = own_terms
            if opposites or negations:
                denied.update(
                    opposites, *(self._scope(own_pieces, own_terms, at) for at in negations)
                )
            else:
                affirmed.update(filter(None, own_terms), map(_exactly, own_pieces))
                objects.update(self._objects(own_pieces, own_terms))
        numbers = tuple(_number(numeral, pieces, terms) for numeral in numerals)
        weighty = (
            term
            for piece, term in zip(pieces, terms, strict=True)
            if term in denied or not self._is_adverb(piece)
        )
        words = frozenset(filter(None, weighty))
        values = frozenset(value for number in numbers for value in number.readings)
        return Claim(
            words,
            frozenset(affirmed),
            frozenset(denied - affirmed),
            frozenset(objects),
            numbers,
            values,
        )

    def _clauses(self, pieces: Sequence[str]) -> Iterable[slice]:
        start = 0
        for at, piece in enumerate(pieces):
            is_mark = not (is_word(piece) or piece[0].isdecimal())
            if is_mark or self._classes.get(piece) in _CLAUSE_OPENERS:
                yield slice(start, at)
                start = at
        yield slice(start, len(pieces))

    def _negated(
        self, pieces: Sequence[str], terms: list[str | None]
    ) -> tuple[list[str], list[int]]:
        """The words that an affix denies, and the places of negations, which leave `terms`."""
        opposites, places, stop = [], [], 0
        for at, piece in enumerate(pieces):
            if at < stop:
                continue
            is_negation, stop = self._negation_at(pieces, at)
            if not is_negation and terms[at] and (opposite := self._opposites.get(piece)):
                terms[at] = self._terms[opposite]
                opposites.append(_exactly(opposite))
                is_negation = terms[at] is None  # as Czech "nebyla" is, of the function word "byla"
            if is_negation:
                places.append(at)
                terms[at:stop] = [None] * (stop - at)
        return opposites, places

    def _negation_at(self, pieces: Sequence[str], at: int) -> tuple[bool, int]:
        if _is_hangul(pieces[at]):
            return self._negations.longest_at(pieces[at], 0) is not None, at + 1
        is_known = pieces[at] in self._negations.beginnings
        return (is_known and self._negations.longest_at(pieces, at)) or (False, at + 1)

    def _scope(self, pieces: Sequence[str], terms: Sequence[str | None], at: int) -> list[str]:
        """The nearest content word on the language's usual side, or else on the other."""
        sides = [range(at + 1, len(terms)), range(at - 1, -1, -1)]
        for side in reversed(sides) if self._language in _VERB_LAST else sides:
            near = side[:_FARTHEST]
            past_adverbs = (place for place in near if not self._is_adverb(pieces[place]))
            if scope := _nearest(terms, past_adverbs) or _nearest(terms, near):
                return scope
        return []

    def _objects(self, pieces: Sequence[str], terms: Sequence[str | None]) -> list[tuple[str, str]]:
        content = [(piece, term) for piece, term in zip(pieces, terms, strict=True) if term]
        return [
            (verb, word)
            for (piece, verb), (_, word) in pairwise(content)
            if self._classes.get(piece) in _VERBS
        ]

    def _is_adverb(self, piece: str) -> bool:
        return self._classes.get(piece) is Kind.ADVERB


class Contradictions(NamedTuple):
    """Arrays of [summary, unit]."""

    denied: NDArray[np.bool_]
    miscounted: NDArray[np.bool_]


def find_contradictions(
    reader: ClaimReader, units: Sequence[str], summaries: Sequence[Sequence[str]]
) -> Contradictions:
    """A summary contradicts a unit if each sentence that has the most of its words does."""
    denied, miscounted = np.zeros((2, len(summaries), len(units)), dtype=bool)
    claims = list(map(reader.read, units))
    for row, sentences in enumerate(summaries):
        gists = {sentence: reader.skim(sentence) for sentence in sentences}
        holders = defaultdict(list)
        for sentence, gist in gists.items():
            for word in gist.words:
                holders[word].append(sentence)
        may_deny = any(gist.may_deny for gist in gists.values())
        for column, unit in enumerate(claims):
            if not (may_deny or unit.numbers or unit.denied):
                continue
            fewest = math.ceil(_fewest_shared(unit))
            near = [
                sentence
                for sentence in _candidates(unit, fewest, holders)
                if len(gists[sentence].words & unit.words) >= fewest
            ]
            if any(gists[sentence].may_contradict(unit) for sentence in near):
                nearest = _nearest_claims(unit, fewest, map(reader.read, near))
                if nearest and all(map(unit.miscounts, nearest)):
                    miscounted[row, column] = True
                elif nearest and all(unit.denies(one) or unit.miscounts(one) for one in nearest):
                    denied[row, column] = True
    return Contradictions(denied, miscounted)


def _candidates(unit: Claim, fewest: int, holders: Mapping[str, list[str]]) -> set[str]:
    """A sentence that lacks so few of the words must have one of the rarest."""
    held = [holders[word] for word in unit.words if word in holders]
    rarest = sorted(held, key=len)[: max(0, len(held) - fewest + 1)]
    return set().union(*rarest) if sum(map(len, rarest)) <= _MOST_CANDIDATES else set()


def _nearest_claims(unit: Claim, fewest: int, claims: Iterable[Claim]) -> list[Claim]:
    """Those with the most of the unit's words, if that is enough."""
    shared = [(len(claim.words & unit.words), claim) for claim in claims]
    most = max([fewest, *(count for count, _ in shared)])
    return [claim for count, claim in shared if count == most]


def _fewest_shared(unit: Claim) -> float:
    """A short unit may lack one word, unless it is negative: those are often put another way."""
    size = len(unit.words)
    return max(1, min(LEAST_SHARE * size, size if unit.denied else size - 1))


def _number(numeral: Numeral, pieces: Sequence[str], terms: Sequence[str | None]) -> Number:
    value, start, stop, is_ordinal = numeral
    # What a number counts follows it at once, but a comma may part an age from its name.
    after = takewhile(lambda at: is_word(pieces[at]), range(stop, len(terms)))
    sides: dict[bool, Iterable[int]] = {True: range(start - 1, -1, -1), False: after}
    neighbours = frozenset(
        Neighbour(word, is_before, is_ordinal)
        for is_before, side in sides.items()
        for word in _nearest(terms, side)
    )
    following = "".join(pieces[stop : stop + 1])
    is_short = following.isascii() and following.isalpha() and len(following) < _SHORTEST_NOUN
    scales = (1, 1e3, 1e6, 1e9) if is_short and terms[stop] else (1,)
    readings = tuple(rounded(value * scale) for scale in scales)
    is_rough = start > 0 and _HEDGE.fullmatch(pieces[start - 1]) is not None
    return Number(readings, neighbours, is_rough)


def _nearest(terms: Sequence[str | None], places: Iterable[int]) -> list[str]:
    """The first content word in those places, if one is near. A second would often be wrong."""
    near = islice(places, _FARTHEST)
    return list(islice(filter(None, map(terms.__getitem__, near)), 1))


def _places(wanted: set[str], pieces: Sequence[str]) -> list[int]:
    return [at for at, piece in enumerate(pieces) if piece in wanted]


def _content_term(piece: str, terms: Sequence[str]) -> str | None:
    """What a content word is compared by. Other pieces have nothing."""
    if not is_word(piece) or "ぁ" <= piece[0] <= "ゟ":  # hiragana spell Japanese grammar
        return None
    return piece[:_HANGUL_STEM] if _is_hangul(piece) else next(iter(terms), None)


def _exactly(piece: str) -> str:
    """A word as it is spelled, apart from all stems: "unwilling" does not deny "will"."""
    return f"={piece}"


def _is_hangul(piece: str) -> bool:
    return "가" <= piece[0] <= "힣"


@cache
def _negations(language: str) -> Phrasebook[bool]:
    """Each phrase that begins with a negation, and whether it denies, as "not only" does not."""
    table = Path(DATA, "negations", "negations.txt").read_text(encoding="utf-8")
    phrases: dict[str, bool] = {}
    for code, words in (line.split(maxsplit=1) for line in table.splitlines()):
        if code == language:
            denying, _, others = words.partition("|")
            phrases |= dict.fromkeys(denying.split(), True) | dict.fromkeys(others.split(), False)
    return Phrasebook(phrases.items())
