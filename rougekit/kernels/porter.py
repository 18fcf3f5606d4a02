"""Porter's stemmer, in the three dialects that published scores depend on."""

from collections.abc import Callable

import cython

Endings = dict[int, list[tuple[bytes, bytes]]]


def _rules(listing: str) -> Endings:
    """Index 'suffix:replacement' entries by their last letter, longest first."""
    rules: Endings = {}
    entries = [entry.encode().partition(b":") for entry in listing.split()]
    for suffix, _, replacement in sorted(entries, key=lambda entry: -len(entry[0])):
        rules.setdefault(suffix[len(suffix) - 1], []).append((suffix, replacement))
    return rules


_DOUBLE_SUFFIXES = """ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al
    entli:ent eli:e ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful
    ousness:ous aliti:al iviti:ive biliti:ble logi:log"""
_ENDINGS = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"
STEP_2 = _rules(_DOUBLE_SUFFIXES)
STEP_2_NLTK = _rules(_DOUBLE_SUFFIXES + " fulli:ful")
STEP_3 = _rules("icate:ic ative alize:al iciti:ic ical:ic ful ness")
STEP_4 = _rules(_ENDINGS + " ment ent sion:s tion:t")
STEP_4_PASSES = [_rules(_ENDINGS), _rules("ment"), _rules("ent sion:s tion:t")]
NLTK_IRREGULAR = {
    **{word: word for word in b"sky news howe proceed exceed succeed".split()},
    **{word + s: word for word in (b"inning", b"outing", b"canning") for s in (b"", b"s")},
    **{letter + b"ying": letter + b"ie" for letter in (b"d", b"l", b"t")},
    b"skies": b"sky",
}


@cython.final
@cython.cclass
class Porter:
    """A stemmer for lowercase UTF-8 words. Bytes outside a-z count as consonants."""

    nltk: cython.bint
    rouge155: cython.bint
    shortest: cython.int
    exceptions: dict[bytes, bytes]

    def __init__(self, dialect: str, shortest: int, exceptions: dict[bytes, bytes]) -> None:
        """`dialect` is "martin" (Porter's own revision), "rouge155" or "nltk".

        Words of fewer than `shortest` bytes stay as they are; `exceptions` replace the rules.
        """
        self.nltk = dialect == "nltk"
        self.rouge155 = dialect == "rouge155"
        self.shortest = shortest
        self.exceptions = {**NLTK_IRREGULAR, **exceptions} if self.nltk else exceptions

    def stem(self, word: bytes) -> bytes:
        if len(word) < self.shortest:
            return word
        exception = self.exceptions.get(word)
        if exception is not None:
            return exception
        if len(word) < 3:
            return word
        word = self.final_y(self.past_and_gerund(self.plural(word)))
        word = replaced(self.double_suffix(word), STEP_3, 0)
        if self.rouge155:
            for rules in STEP_4_PASSES:
                word = replaced(word, rules, 1)
        else:
            word = replaced(word, STEP_4, 1)
        return self.tidied(word)

    @cython.cfunc
    def plural(self, word: bytes) -> bytes:
        size: cython.Py_ssize_t = len(word)
        if not word.endswith(b"s") or word.endswith(b"ss"):
            return word
        if word.endswith(b"sses") or (word.endswith(b"ies") and not (self.nltk and size == 4)):
            return word[: size - 2]
        return word[: size - 1]

    @cython.cfunc
    def past_and_gerund(self, word: bytes) -> bytes:
        size: cython.Py_ssize_t = len(word)
        if self.nltk and word.endswith(b"ied"):
            return word[: size - (1 if size == 4 else 2)]
        if word.endswith(b"eed"):
            return word[: size - 1] if measure(word, size - 3) else word
        end: cython.Py_ssize_t = size - 2 if word.endswith(b"ed") else size - 3
        if not word.endswith((b"ed", b"ing")) or not has_vowel(word, end):
            return word
        word = word[:end]
        if word.endswith((b"at", b"bl", b"iz")):
            return word + b"e"
        last: cython.uchar = word[end - 1]
        if end > 1 and last == word[end - 2] and last < 0x80 and not is_vowel(word, end - 1):
            kept: cython.bint = last in b"lsz" or (self.rouge155 and last in b"y")
            return word if kept else word[: end - 1]
        return word + b"e" if self.is_short(word, end) else word

    @cython.cfunc
    def final_y(self, word: bytes) -> bytes:
        end: cython.Py_ssize_t = len(word) - 1
        if not word.endswith(b"y"):
            return word
        if (end > 1 and not is_vowel(word, end - 1)) if self.nltk else has_vowel(word, end):
            return word[:end] + b"i"
        return word

    @cython.cfunc
    def double_suffix(self, word: bytes) -> bytes:
        if not self.nltk:
            return replaced(word, STEP_2, 0)
        size: cython.Py_ssize_t = len(word)
        if word.endswith(b"logi"):
            return word[: size - 1] if measure(word, size - 3) else word
        if word.endswith(b"alli") and measure(word, size - 4):
            word = word[: size - 2]
        return replaced(word, STEP_2_NLTK, 0)

    @cython.cfunc
    def tidied(self, word: bytes) -> bytes:
        end: cython.Py_ssize_t = len(word) - 1
        if word.endswith(b"e") and measure(word, end) and not self.is_short(word, end):
            word = word[:end]
            end -= 1
        return word[:end] if word.endswith(b"ll") and measure(word, end) > 1 else word

    @cython.cfunc
    def is_short(self, word: bytes, end: cython.Py_ssize_t) -> cython.bint:
        """Whether `word[:end]` is one syllable that ends consonant, vowel, consonant."""
        if measure(word, end) != 1 or is_vowel(word, end - 1) or not is_vowel(word, end - 2):
            return False
        if end == 2:
            return self.nltk
        last: cython.uchar = word[end - 1]
        return not is_vowel(word, end - 3) and last not in b"wxy"


@cython.final
@cython.cclass
class ByBaseForm:
    """Gives an irregular form the stem of its base form."""

    regular: Callable[[bytes], bytes]
    bases: dict[bytes, bytes]

    def __init__(self, regular: Callable[[bytes], bytes], bases: dict[bytes, bytes]) -> None:
        self.regular = regular
        self.bases = bases

    def stem(self, word: bytes) -> bytes:
        """A base may be a form in turn (laid, lay, lie), and so may a stem (shots, shot, shoot)."""
        path: list[bytes] = []
        while word not in path:
            following = self.bases.get(word, word)
            if following == word:
                following = self.regular(word)
                if following == word or following not in self.bases:
                    return following
            path.append(word)
            word = following
        return min([self.regular(form) for form in path[path.index(word) :]])


@cython.cfunc
def replaced(word: bytes, rules: dict[int, list[tuple[bytes, bytes]]], above: cython.int) -> bytes:
    """Apply the rule of the longest suffix, if the measure of what stays is above `above`."""
    size: cython.Py_ssize_t = len(word)
    suffix: bytes
    replacement: bytes
    for suffix, replacement in rules.get(word[size - 1], ()):
        if word.endswith(suffix):
            end: cython.Py_ssize_t = size - len(suffix)
            # The s or t before -ion belongs to the stem, and counts in its measure.
            measured: cython.Py_ssize_t = end + len(replacement) if above else end
            return word[:end] + replacement if measure(word, measured) > above else word
    return word


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def sounds_vowel(letter: cython.uchar, after_consonant: cython.bint) -> cython.bint:
    return letter in b"aeiou" or (after_consonant and letter in b"y")


@cython.cfunc
def is_vowel(word: bytes, position: cython.Py_ssize_t) -> cython.bint:
    vowel: cython.bint = True
    at: cython.Py_ssize_t
    for at in range(position + 1):
        vowel = sounds_vowel(word[at], not vowel)
    return vowel


@cython.cfunc
def has_vowel(word: bytes, end: cython.Py_ssize_t) -> cython.bint:
    return end > 0 and (is_vowel(word, end - 1) or measure(word, end) > 0)


@cython.cfunc
def measure(word: bytes, end: cython.Py_ssize_t) -> cython.int:
    """How often a consonant follows a vowel in `word[:end]`."""
    count: cython.int = 0
    previous: cython.bint = False
    at: cython.Py_ssize_t
    for at in range(end):
        vowel: cython.bint = sounds_vowel(word[at], at > 0 and not previous)
        count += previous and not vowel
        previous = vowel
    return count
