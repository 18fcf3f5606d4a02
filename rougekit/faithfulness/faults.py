"""What a claim gets wrong in a way that rules can see: names, numbers, dates and denials."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from rougekit.measures.evidence import Compared, ComparedExample, Sentences
from rougekit.pyramid.auto.claims import Claim, ClaimReader, Gist
from rougekit.pyramid.auto.numerals import Numeral
from rougekit.pyramid.auto.pieces import is_word, pieces_of
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer

_WORD = r"\p{Lu}[\p{Lu}\p{Ll}\p{M}]+"
_NAME = regex.compile(rf"(?<![\p{{Lu}}\p{{Ll}}\p{{M}}\d]){_WORD}(?:[ -]{_WORD})*")
_OPENING = regex.compile(r"""(?r)(?:^[\W_]*|[:.!?]\W*|["“„«‘(]|\s['`] ?)""")
_TITLE = regex.compile(r"#.*|\*\*[^*]*(?::\*\*|\*\*:|\*\*$)")  # which capitalizes any word
_NOUNS_ARE_CAPITALIZED = ("de", "lb")
# A name may change its ending, if it keeps this share of its letters, and this many.
_ROOT_SHARE, _SHORTEST_ROOT = 0.7, 4
_VERBS_LIKE_MONTHS = {"en": ("may", "march")}


class Faults(NamedTuple):
    lacking: Sequence[str] = ()
    """Names, numbers and dates that the source does not have"""
    miscounted: bool = False
    denied: bool = False

    def __str__(self) -> str:
        notes = [f"not in the source: {', '.join(self.lacking)}"] if self.lacking else []
        if self.miscounted:
            notes.append("the evidence has another number")
        if self.denied:
            notes.append("only one of claim and evidence has a denial")
        return "; ".join(notes)


_NO_FAULTS = Faults()


class SourceWords:
    """A source's text, in which words are looked up whatever their case."""

    def __init__(self, example: ComparedExample) -> None:
        self.example, self.sentences = example, example.sentences

    @cached_property
    def _text(self) -> str:
        return f"  {self.sentences.whole(self.example.source).casefold()}  "

    def has_name(self, word: str) -> bool:
        folded = word.casefold()
        if f" {folded} " in self._text:
            return True
        if word.isupper() and ".".join(folded) in self._text:  # U.K.
            return True
        root = folded[: max(_SHORTEST_ROOT, round(len(folded) * _ROOT_SHARE))]
        is_short = len(root) < _SHORTEST_ROOT
        return any(
            not _is_cased(before[-1]) and not (is_short and _is_cased(after[0]))
            for before, after in self._around(root)
        )

    def has_number(self, written: str) -> bool:
        """As it is written: the 5 of "15" or "2.5" will not do."""
        joins = str.isdecimal if written[0].isdecimal() else _is_cased
        return any(
            not (joins(before[1]) or (before[1] in ".," and before[0].isdecimal()))
            and not (joins(after[0]) or (after[0] in ".," and after[1].isdecimal()))
            for spelling in {written, written.replace(" ", "")}
            for before, after in self._around(spelling)
        )

    def _around(self, part: str) -> Iterator[tuple[str, str]]:
        """Two characters on each side, wherever the text has this part."""
        text, at = self._text, 1
        while (at := text.find(part, at + 1)) > 0:
            yield text[at - 2 : at], text[at + len(part) : at + len(part) + 2]


class FaultFinder:
    """Reading is slow, so the words' numbers first show which sentences are worth it."""

    def __init__(self, analysis: Analysis, words: Analyzer, check_claims: bool) -> None:
        self._language = analysis.language or "en"
        self._reader = ClaimReader(analysis, remembered=256)
        self._words, self._check_claims = words, check_claims
        self._known = 0  # of the words
        self._numeric: set[int] = set()
        self._negative: set[int] = set()
        self._dates: dict[int, str] = {}

    def source_of(self, example: ComparedExample) -> SourceWords:
        dates = _date_words(self._language)
        for number, word in enumerate(self._words.terms(self._known), self._known):
            self._known += 1
            if word in dates:
                self._dates[number] = word
            if self._reader.may_count(word):
                self._numeric.add(number)
            if self._reader.may_negate(word):
                self._negative.add(number)
        return SourceWords(example)

    def faults(self, claim: Compared, source: SourceWords) -> Faults:
        sentences, evidence = source.sentences, claim.evidence
        words = sentences.words(claim.sentence)
        best = sentences.words(evidence[0]) if evidence else ()
        if words == best:
            return _NO_FAULTS
        lacking: list[str] = []
        if claim.found < 1:
            lacking += self._lacking_names(claim, source)
            for date in (self._dates[word] for word in words if word in self._dates):
                if date not in " ".join(lacking).lower() and not source.has_name(date):
                    lacking.append(date)
        miscounted = False
        if not self._numeric.isdisjoint(words) and self._counts(words) - self._counts(best):
            numbers = self._lacking_numbers(claim, source)
            lacking += numbers
            miscounted = self._check_claims and not numbers and self._miscounts(claim, sentences)
        if not self._check_claims:
            denied = False
        elif not self._negative.isdisjoint(words):
            denied = self._denies_alone(claim, sentences)
        else:
            denied = not self._negative.isdisjoint(best) and self._is_denied(claim, sentences)
        if not (lacking or miscounted or denied):
            return _NO_FAULTS
        return Faults(list(dict.fromkeys(lacking)), miscounted, denied)

    def _counts(self, words: Sequence[int]) -> set[tuple[int, ...]]:
        """Each run of words that may be a number, as the two of "3.5" are."""
        runs = groupby(words, self._numeric.__contains__)
        return {tuple(run) for is_numeric, run in runs if is_numeric}

    def _lacking_names(self, claim: Compared, source: SourceWords) -> Iterator[str]:
        text = source.sentences.text(claim.sentence)
        if text.islower() or text.isupper():
            return
        title = _TITLE.match(text)
        for match in _NAME.finditer(text, title.end() if title else 0):
            words = match[0].replace("-", " ").split()
            is_opening = _OPENING.match(text, 0, match.start()) is not None
            is_plain = is_opening or self._language in _NOUNS_ARE_CAPITALIZED
            if is_plain and len(words) == 1 and not words[0].isupper():
                # Its capital says nothing, unless it stands where the evidence has another name.
                best = "".join(map(source.sentences.text, claim.evidence[:1]))
                if not _follows_capital(text[match.end() :].split()[:1], best.split()):
                    continue
            if is_opening and not self._reader.may_be_name(words[0]):
                words = words[1:]
            if not all(map(source.has_name, words)):
                yield match[0][match[0].index(words[0]) :]

    def _lacking_numbers(self, claim: Compared, source: SourceWords) -> list[str]:
        """Another spelling, or a number that the claim rounds, counts only in the evidence."""
        reader, text = self._reader, source.sentences.text(claim.sentence)
        gist = reader.skim(text)
        doubtful = [
            at
            for at, numeral in enumerate(gist.numerals)
            if not (_is_one(gist, numeral) or source.has_number(gist.written(numeral)))
        ]
        for sentence in claim.evidence:
            if doubtful and not self._numeric.isdisjoint(source.sentences.words(sentence)):
                own, given = reader.read(text), reader.read(source.sentences.text(sentence))
                doubtful = [
                    at
                    for at in doubtful
                    if not any(map(own.numbers[at].agrees_with, given.numbers))
                ]
        return [gist.written(gist.numerals[at]) for at in doubtful]

    def _miscounts(self, claim: Compared, sentences: Sentences) -> bool:
        if not claim.evidence or self._numeric.isdisjoint(sentences.words(claim.evidence[0])):
            return False
        texts = sentences.text(claim.sentence), sentences.text(claim.evidence[0])
        own, given = (
            {numeral.value for numeral in gist.numerals if not _is_one(gist, numeral)}
            for gist in map(self._reader.skim, texts)
        )
        return bool(own - given and given - own) and Claim.miscounts(*map(self._reader.read, texts))

    def _denies_alone(self, claim: Compared, sentences: Sentences) -> bool:
        """Whether the claim denies something, the best sentence nothing, and no other the same."""
        reader, text = self._reader, sentences.text(claim.sentence)
        denying = [
            at for at in claim.evidence if not self._negative.isdisjoint(sentences.words(at))
        ]
        if denying[:1] == claim.evidence[:1] or not reader.has_negation(reader.skim(text)):
            return False
        others = (reader.read(sentences.text(at)).denied for at in denying)
        return all(denied.isdisjoint(reader.read(text).denied) for denied in others)

    def _is_denied(self, claim: Compared, sentences: Sentences) -> bool:
        """Whether the best sentence is nearly the claim, and denies one of its words."""
        words = set(sentences.words(claim.sentence))
        if 2 * len(words.intersection(sentences.words(claim.evidence[0]))) < len(words):
            return False
        given = self._reader.read(sentences.text(claim.evidence[0]))
        text = sentences.text(claim.sentence)
        if given.denied.isdisjoint(self._reader.skim(text).words):
            return False
        own = self._reader.read(text)
        return given.denies(own) and given.contradicts(own)


def _is_one(gist: Gist, numeral: Numeral) -> bool:
    """Spelled out, it seldom counts anything: "one of them", "at first"."""
    return numeral.value == 1 and is_word(gist.pieces[numeral.start])


def _follows_capital(following: list[str], words: list[str]) -> bool:
    return any([word] == following and before[0].isupper() for before, word in pairwise(words))


def _is_cased(character: str) -> bool:
    return character.lower() != character.upper()


@cache
def _date_words(language: str) -> frozenset[str]:
    """The names of months and weekdays, which most languages do not capitalize."""
    from icu4py.messageformat import MessageFormat

    forms = [MessageFormat(f"{{day,date,{field}}}", language) for field in ("EEEE", "MMMM", "LLLL")]
    days = [datetime(2001, month, day, 12) for month in range(1, 13) for day in (10, 11, 12)]
    names = (pieces_of(form.format({"day": day})) for form in forms for day in days)
    words = {pieces[0] for pieces in names if len(pieces) == 1 and is_word(pieces[0])}
    return frozenset(words.difference(_VERBS_LIKE_MONTHS.get(language, ())))
