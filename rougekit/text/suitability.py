"""Checks, once for each run, that the text options suit the corpus."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, warn
from rougekit.kernels.peek import count_letters, texts_with_tags
from rougekit.packed import ABSENT, END, Column, approximate_bytes, pack, pack_range, unpack
from rougekit.text.analysis import Analysis
from rougekit.text.languages import Language, built_in_languages, read_stop_list
from rougekit.text.preparation import dropped_from, prepared
from rougekit.text.reasoning import Dropped
from rougekit.text.spelling import composed
from rougekit.text.tokenizers import ASCII_TOKENIZERS

UNSEEN_SCRIPT = (
    "most letters of these texts are outside ASCII, so Unicode words are scored; --tokenizer"
    " {tokenizer} gives the original tool's numbers, and --lang suits --stem to the text"
)
CHUNK_BYTES = 112 * 2**10
SAMPLED_TEXTS = 120
SAMPLED_CHARACTERS = 600  # of each
_NARROW = bytes(range(128)) + END + ABSENT
_PAUSE = "[,;:|/.!?()\n]"

# Shares of all words, for the words of a stop list
PLAINLY_ENGLISH = 0.25
LEAST_SHARE = 0.08
LEAST_RATIO = 5  # of the function words that only the other language has to those of English
LEAST_DISTINCT = 4
SHORTEST_PHRASE = 4  # words; "Los Angeles" and "de facto" are English keywords
FEWEST_WORDS = 15  # for a verdict that rests on accents
FEWEST_LETTERS = 15  # for one that rests on the script


def warn_once(corpus: Corpus, message: str) -> None:
    """A corpus with a memo is scored several times in one run."""
    if corpus.memo is None or message not in corpus.memo:
        warn(message)
    if corpus.memo is not None:
        corpus.memo[message] = True


def note_reasoning(corpus: Corpus, analysis: Analysis) -> None:
    """Say how many reasoning blocks and control tokens the analysis leaves out of the corpus."""
    if not analysis.drop_reasoning:
        return
    dropped = Dropped()
    for column in (*corpus.systems.values(), *corpus.references, *corpus.sources):
        if isinstance(column, list | tuple):
            column = texts_with_tags(list(column))
        for chunk in chunks_of([column]):
            if any(found := dropped_from(chunk, analysis)):
                dropped = dropped.plus(found)
    if any(dropped):
        warn_once(corpus, dropped.note())


def chunks_of(columns: Sequence[Column]) -> Iterator[bytes]:
    for column in columns:
        step = max(1, len(column) * CHUNK_BYTES // max(1, approximate_bytes(column)))
        for start in range(0, len(column), step):
            yield pack_range(column, start, min(len(column), start + step))


def foreign_letters(data: bytes) -> int:
    """The letters outside ASCII. A byte that is not UTF-8 is taken for one, as in Latin-1."""
    rest = data.translate(None, _NARROW).decode("utf-8", "replace")
    return sum(map(str.isalpha, rest)) + rest.count("\ufffd")


def is_foreign(packed: bytes) -> bool:
    """Whether most letters are outside ASCII, so that tokens of a-z would be only noise."""
    letters, wide = count_letters(packed)
    return wide > letters and foreign_letters(packed) > letters


def is_unseen(corpus: Corpus, analysis: Analysis) -> bool:
    """Whether the tokenizer is blind to the script of the references, or else of the sources."""
    compared = corpus.references or corpus.sources or list(corpus.systems.values())
    return analysis.tokenizer in ASCII_TOKENIZERS and is_foreign(pack(_sample(compared)))


def require_english(corpus: Corpus, used: str) -> None:
    """Stop if the corpus is clearly in another language. Call it only where no --lang was given.

    `used` names what is about to apply English rules, such as "--stem" or a model.
    """
    texts = _sample([*corpus.references, *corpus.systems.values()] or corpus.sources)
    packed = pack(texts)
    if is_foreign(packed) and foreign_letters(packed) >= FEWEST_LETTERS:
        seems = "these texts are in another script; give their language with --lang"
    elif language := _other_language(texts):
        seems = f"these texts seem to be in {language.name}; give --lang {language.code}"
    else:
        return
    raise RougekitError(f"{used} follows the rules of English, but {seems}, or insist on --lang en")


def _sample(columns: Sequence[Column]) -> list[str]:
    count = sum(map(len, columns))
    step = count / SAMPLED_TEXTS if count > SAMPLED_TEXTS else 1
    places = [int(at * step) for at in range(min(count, SAMPLED_TEXTS))]
    chosen: list[str | None] = []
    for column in columns:
        size = len(column)
        chosen += [column[place] for place in places if place < size]
        places = [place - size for place in places if place >= size]
    # A model may reason in another language than that of its answer.
    answers = unpack(prepared(pack(chosen), Analysis(), by_sentence=False))
    return [composed(answer[:SAMPLED_CHARACTERS]) for answer in answers if answer]


def _other_language(texts: Sequence[str]) -> Language | None:
    phrases = [_words(phrase) for text in texts for phrase in re.split(_PAUSE, text.lower())]
    words = Counter(word for phrase in phrases for word in phrase)
    total, english = words.total(), _stop_list("snowball")
    if _count(words, english) >= PLAINLY_ENGLISH * total:
        return None
    in_prose = Counter(
        word for phrase in phrases if len(phrase) >= SHORTEST_PHRASE for word in phrase
    )
    lists = [
        (language, _stop_list(language.code))
        for language in built_in_languages()
        if language.stopwords and language.code != "en"
    ]
    language, listed = max(lists, key=lambda entry: _count(in_prose, entry[1]))
    only_other, only_english = listed - _stop_list("en"), _count(words, english - listed)
    if _count(in_prose, only_other) < max(LEAST_SHARE * total, LEAST_RATIO * only_english):
        return None
    if len(in_prose.keys() & only_other) >= LEAST_DISTINCT:
        return language
    # Few distinct function words will do where there are accents too, and no sign of English.
    accented = _count(words, [word for word in words if not word.isascii()])
    is_accented = total >= FEWEST_WORDS and accented >= LEAST_SHARE * total
    has_several = len(in_prose.keys() & listed) > 1
    return language if is_accented and has_several and not only_english else None


def _words(phrase: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", phrase)


def _count(words: Counter[str], among: Iterable[str]) -> int:
    return sum(words[word] for word in words.keys() & among)


@cache
def _stop_list(name: str) -> frozenset[str]:
    return read_stop_list(name)
