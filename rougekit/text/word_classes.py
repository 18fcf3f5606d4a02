"""What a language tells the reader of clauses: its words' classes, and a little of its grammar."""

import os
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from functools import cache

from rougekit.errors import RougekitError, nearest
from rougekit.files import read_text
from rougekit.text.spelling import composed
from rougekit.text.wordlists import DATA

Listing = Mapping[str, Iterable[str]]
"""The words of each class"""


class Kind(StrEnum):
    CONTENT = auto()
    BINDING = auto()  # a function word that opens no phrase, such as "of"
    DETERMINER = auto()
    PRONOUN = auto()
    ADVERB = auto()
    VERB = auto()
    INFINITIVE = auto()  # also a plural verb, if it follows a noun
    GERUND = auto()  # takes an object, but no subject
    NONFINITE = auto()  # a participle, or an infinitive that has a form of its own
    PREPOSITION = auto()
    CONJUNCTION = auto()
    RELATIVE = auto()


# Classes whose words are of a kind, and have a further use.
_ROLES = {
    "copula": Kind.VERB,
    "subordinator": Kind.PREPOSITION,
    "infinitive-marker": Kind.PREPOSITION,
    "singular": Kind.PRONOUN,
    "plural": Kind.PRONOUN,
}
_KIND_OF_CLASS = {kind.value: kind for kind in Kind} | _ROLES
_TRAITS = ("verb-second", "carries-subject", "fixed-phrases")


class WordClasses:
    def __init__(self, rows: Iterable[tuple[str, list[str]]]) -> None:
        """A word belongs to the last class that lists it. "-ing" stands for an ending."""
        self.kinds: dict[str, Kind] = {}
        self._endings: dict[str, Kind] = {}
        self._lists: dict[str, list[str]] = {name: [] for name in (*_ROLES, "traits")}
        self.rows = list(rows)
        for name, words in self.rows:
            if name in self._lists:
                self._lists[name] += words
            if kind := _KIND_OF_CLASS.get(name):
                self.kinds |= dict.fromkeys(words, kind)
                self._endings |= {word[1:]: kind for word in words if word[0] == "-"}
        self._ending_sizes = sorted(set(map(len, self._endings)) - {0}, reverse=True)
        self.copula = self._lists["copula"][:1]
        self.subordinators = frozenset(self._lists["subordinator"])
        self.infinitive_markers = frozenset(self._lists["infinitive-marker"])
        self.singular_pronouns = self._lists["singular"]
        self.plural_pronouns = self._lists["plural"]
        self.has_fixed_phrases = "fixed-phrases" in self._lists["traits"]
        self.is_verb_second = "verb-second" in self._lists["traits"]
        self.carries_subject = "carries-subject" in self._lists["traits"]

    def kind_of(self, word: str) -> Kind:
        """Of a word that is `folded`."""
        if word in self.kinds:
            return self.kinds[word]
        for size in self._ending_sizes:
            if word[-size:] in self._endings:
                return self._endings[word[-size:]]
        return Kind.CONTENT


def folded(text: str) -> str:
    return text.lower() if text.isascii() else composed(text).lower().replace("’", "'")


def has_word_classes(code: str) -> bool:
    return code.isalnum() and os.path.exists(_built_in_path(code))


def read_word_classes(source: str | Listing) -> WordClasses:
    """From the words of each class, a file, or the code of a built-in language."""
    if not isinstance(source, str):
        return WordClasses(checked_row(name, words) for name, words in source.items())
    classes = _built_in(source) if has_word_classes(source) else WordClasses(_rows_in(source))
    if not classes.kinds:
        raise RougekitError(f"{source} holds no word; write lines such as 'verb is was'")
    return classes


def checked_row(name: str, words: object) -> tuple[str, list[str]]:
    """The words may be a list, or one string with spaces between them."""
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    texts = [text for text in listed if isinstance(text, str)]
    if name != "traits" and name not in _KIND_OF_CLASS:
        hint = nearest(name, _KIND_OF_CLASS) or f" Known classes: {', '.join(_KIND_OF_CLASS)}"
        raise RougekitError(f"there is no word class {name!r}.{hint}")
    if len(texts) < len(listed) or isinstance(words, Mapping):
        raise RougekitError(f"{name} takes a list of words; quote any that YAML reads as null")
    members = folded(" ".join(texts)).replace(",", " ").split()
    if name == "traits" and (unknown := sorted(set(members).difference(_TRAITS))):
        raise RougekitError(f"there is no trait {unknown[0]!r}. Known traits: {', '.join(_TRAITS)}")
    return name, members


def _built_in_path(code: str) -> str:
    return os.path.join(DATA, "word_classes", f"{code}.txt")


@cache
def _built_in(code: str) -> WordClasses:
    rows = map(str.split, read_text(_built_in_path(code)).splitlines())
    return WordClasses((name, words) for name, *words in rows)


def _rows_in(path: str) -> Iterator[tuple[str, list[str]]]:
    """Each line is a class and some of its words; # begins a comment."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if fields := line.partition("#")[0].split():
            try:
                yield checked_row(fields[0].rstrip(":").lower(), fields[1:])
            except RougekitError as error:
                raise RougekitError(f"{path}, line {number}: {error}") from None
