"""Reads numbers in digits, and in the words of any language that ICU can spell them in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rougekit.pyramid.auto.pieces import Phrasebook, is_word, pieces_of

# ICU falls back on a language's plain cardinals where it lacks one of these.
_RULE_SETS = (
    "ordinal",
    "ordinal-masculine",
    "ordinal-feminine",
    "cardinal-masculine",
    "cardinal-feminine",
    "cardinal-neuter",
    "cardinal-masculine-genitive",
    "cardinal-feminine-genitive",
    "cardinal-alternate2",
    "cardinal-native",
    "cardinal-native-attributive",
    "numbering",
)
_SPELLED = (*range(101), *range(200, 1000, 100))
_SCALES = tuple(10**power for power in (2, 3, 4, 5, 6, 7, 8, 9, 12))
_MULTIPLES = (1, 2, 5)  # a scale's name may take another ending after each
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\D+\d{2,3})*\D+\d{3}")
_LONGEST_WORD = 80  # letters; beyond this a word is not tried as a compound of numerals
_MOST_DIGITS = 15  # that a float holds


class Numeral(NamedTuple):
    """A number, and the pieces `start:stop` that state it."""

    value: float
    start: int
    stop: int
    is_ordinal: bool


class _Part(NamedTuple):
    value: float
    is_scale: bool = False  # "thousand", which multiplies what is before it
    is_ordinal: bool = False
    is_joined: bool = False  # "and five", which cannot come first


class NumeralReader:
    def __init__(self, language: str) -> None:
        self._names = _number_words(language)
        self._ordinal_endings = _ordinal_endings(language)
        self._word_parts = cache(self._compound)

    def may_begin(self, piece: str) -> bool:
        is_named = piece in self._names.beginnings or bool(self._word_parts(piece))
        return is_named or piece[0].isdecimal()

    def may_count(self, token: str) -> bool:
        """For a tokenizer's word, which may be several pieces."""
        is_named = self._names.may_begin_with(token) or bool(self._compound(token))
        return is_named or not token.isalpha()

    def numerals(self, pieces: Sequence[str], starts: Iterable[int]) -> Iterator[Numeral]:
        """`starts` are the places of the pieces that `may_begin` one."""
        stop = 0
        for start in starts:
            if start >= stop and (numeral := self._numeral_at(pieces, start)):
                stop = numeral.stop
                yield numeral

    def _numeral_at(self, pieces: Sequence[str], start: int) -> Numeral | None:
        terms: list[_Part] = []
        at = start
        while at < len(pieces) and not (terms and terms[-1].is_ordinal):
            parts, end = self._parts_at(pieces, at)
            is_new_in_digits = terms and pieces[at][0].isdecimal()
            if not parts or is_new_in_digits or not (longer := _continued(terms, parts)):
                break
            terms, at = longer, end
        total = rounded(sum(term.value for term in terms))
        return Numeral(total, start, at, terms[-1].is_ordinal) if terms else None

    def _parts_at(self, pieces: Sequence[str], at: int) -> tuple[Sequence[_Part], int]:
        if pieces[at][0].isdecimal():
            is_ordinal = not self._ordinal_endings.isdisjoint(pieces[at + 1 : at + 2])
            return [_Part(_value_of_digits(pieces[at]), is_ordinal=is_ordinal)], at + 1 + is_ordinal
        if found := self._names.longest_at(pieces, at):
            return [found[0]], found[1]
        return self._word_parts(pieces[at]), at + 1

    def _compound(self, word: str) -> Sequence[_Part]:
        """The parts of a word such as "zweihundertdrei", or none if it is no numeral."""
        parts, at = [], 0
        while at < len(word) <= _LONGEST_WORD and (found := self._names.longest_at(word, at)):
            part, at = found
            parts.append(part)
        is_whole = at == len(word) and any(part.value >= 100 for part in parts)
        return parts if is_whole else ()


def rounded(value: float) -> float:
    """So that 1.1 times a million equals 1,100,000."""
    return float(f"{value:.{_MOST_DIGITS}g}")


def _continued(terms: list[_Part], parts: Sequence[_Part]) -> list[_Part] | None:
    """The terms of a sum with these parts read too, or None if they begin another number."""
    terms = terms.copy()
    for part in parts:
        if not terms:
            if part.is_joined:
                return None
            terms.append(part)
        elif part.is_scale and terms[-1].value < part.value:
            times = 0.0
            while terms and terms[-1].value < part.value:
                times += terms.pop().value
            if terms and terms[-1].value <= times * part.value:
                return None
            terms.append(part._replace(value=times * part.value))
        elif terms[-1].value % max(100, 10 ** len(str(int(part.value)))) == 0 < terms[-1].value:
            terms.append(part)
        else:
            return None
    return terms


def _value_of_digits(digits: str) -> float:
    """A mark before a last group of three parts thousands; any other last mark is the point."""
    groups = re.split(r"\D+", digits)
    if len(groups) == 1 or _THOUSANDS.fullmatch(digits):
        return float("".join(groups))
    return float(f"{''.join(groups[:-1])}.{groups[-1]}")


@cache
def _number_words(language: str) -> Phrasebook[_Part]:
    """The names from which all numbers are made."""
    names: dict[str, _Part] = {}
    for rule_set in _RULE_SETS:
        for number, name in zip(_SPELLED, _spelled(language, rule_set, _SPELLED), strict=True):
            if is_word(name):
                names[name] = _Part(number, is_ordinal=rule_set.startswith("ordinal"))
    names |= _scale_names(language, names)
    if "十" in names:  # after a hundred, "ten" is written "one ten"
        names |= {f"一{name}": part for name, part in names.items() if name.startswith("十")}
    # "twohundred" and "tenthousand" are better read in two, as a larger scale may follow.
    names = {name: part for name, part in names.items() if not _ends_in_scale(name, names)}
    return Phrasebook((_joining_names(language, names) | names).items())


@cache
def _ordinal_endings(language: str) -> frozenset[str]:
    """Such as the "th" of "16th"."""
    from icu4py.messageformat import MessageFormat

    form = MessageFormat("{n,ordinal}", language)
    return frozenset(
        filter(is_word, (pieces_of(form.format({"n": number}))[-1] for number in range(1, 5)))
    )


def _spelled(language: str, rule_set: str, numbers: Iterable[int]) -> list[str]:
    from icu4py.messageformat import MessageFormat

    form = MessageFormat(f"{{n,spellout,%spellout-{rule_set}}}", language)
    return ["".join(pieces_of(form.format({"n": number}))) for number in numbers]


def _scale_names(language: str, names: dict[str, _Part]) -> dict[str, _Part]:
    """What is left of "two million" without its "two"."""
    scales: dict[str, _Part] = {}
    for times in _MULTIPLES:
        factors = [name for name, part in names.items() if part.value == times]
        wholes = _spelled(language, "numbering", (times * scale for scale in _SCALES))
        for scale, whole in zip(_SCALES, wholes, strict=True):
            name = min((whole.removeprefix(factor) for factor in factors), key=len, default=whole)
            if name != whole or times == 1:
                scales.setdefault(name, _Part(scale, is_scale=True))
    return scales


def _joining_names(language: str, names: dict[str, _Part]) -> dict[str, _Part]:
    """The forms inside a longer number: Spanish "ciento" for "cien", or English "and two"."""
    joining: dict[str, _Part] = {}
    for round_number in (100, 200, 1000):
        numbers = (round_number, round_number + 7, 7)
        alone, longer, seven = _spelled(language, "cardinal-verbose", numbers)
        head = longer.removesuffix(seven)
        if head in (longer, alone):
            continue
        if alone in names:
            joining[head] = names[alone]
        if head.startswith(alone):
            joiner = head.removeprefix(alone)
            joining |= {
                joiner + name: part._replace(is_joined=True) for name, part in names.items()
            }
    return joining


def _ends_in_scale(name: str, names: dict[str, _Part]) -> bool:
    splits = ((names.get(name[:at]), names.get(name[at:])) for at in range(1, len(name)))
    value = names[name].value
    return any(
        head and tail and tail.is_scale and head.value * tail.value == value
        for head, tail in splits
    )
