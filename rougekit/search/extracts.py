"""What the baselines share: their options, their length limit, and their result."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, overload

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, warn
from rougekit.io.output import Result
from rougekit.io.sheets import Sheet
from rougekit.options import option
from rougekit.settings import Settings
from rougekit.text.cutting import Cut, cutter
from rougekit.text.languages import find_language, stemmer_of
from rougekit.text.suitability import require_english

Method = Literal["lead", "random", "textrank", "lexrank", "lsa", "centroid", "oracle"]

USUAL_SENTENCES = 3
BY_WORDS = ("textrank", "lexrank", "lsa", "centroid")
METHOD_OF_OPTION = {"metric": "oracle", "exact": "oracle", "preset": "oracle"}
METHOD_OF_OPTION |= {"multi_ref": "oracle", "vectors": "centroid"}


class Extract(NamedTuple):
    numbers: list[int]
    summary: bytes
    """With a line for each sentence"""


class Budget(NamedTuple):
    """The length of an extract."""

    size: int
    unit: Literal["sentences", "words", "bytes"] = "sentences"
    cut: Cut = lambda sentence, _: (sentence, 1)

    @property
    def gap(self) -> int:
        """What the space between two sentences costs."""
        return 1 if self.unit == "bytes" else 0

    def filled(self, ranking: Iterable[int], sentences: Sequence[bytes]) -> Extract:
        """In the source's order, except that a sentence which the limit cuts comes last."""
        left = self.size
        whole: list[int] = []
        for number in ranking:
            start, size = self.cut(sentences[number], left)
            if size > left and start.strip():
                parts = [*(sentences[at] for at in sorted(whole)), start.rstrip()]
                return Extract(sorted([*whole, number]), b"\n".join(parts))
            whole += [number] if size <= left else []
            left -= size + self.gap
            if left <= 0:
                break
        return extract_of(sorted(whole), sentences)


def extract_of(numbers: list[int], sentences: Sequence[bytes]) -> Extract:
    return Extract(numbers, b"\n".join([sentences[number] for number in numbers]))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BaselineSettings(Settings):
    command = "baseline"
    without = ("resamples", "confidence")

    method: Method | None = option(None, "How sentences are chosen.")
    sentences: int | None = option(
        None, "Take so many sentences; by default 3.", within=(1, limits.SUMMARY_TOKENS)
    )
    words: int | None = option(None, "Or so many words.", within=(1, limits.TEXT_BYTES))
    bytes: int | None = option(None, "Or so many bytes.", within=(1, limits.TEXT_BYTES))
    metric: tuple[str, ...] = option(
        ("rouge1.f", "rouge2.f"), "The oracle maximizes the sum of these columns, of any measures."
    )
    exact: bool = option(False, "The oracle finds the best extract, and not a greedy one.")
    preset: Literal["presumm", "rouge155", "rouge-score"] | None = option(
        None, "The oracle picks PreSumm's sentences, or goes by that tool's ROUGE."
    )
    multi_ref: Literal["pool", "mean", "best"] | None = option(
        None, "How the oracle counts several references; by default as its measure does."
    )
    vectors: str | None = option(
        None, "For centroid: word vectors as text, in place of tf-idf.", metavar="FILE"
    )
    of_measures: Mapping[str, Any] = field(default_factory=dict)
    """The options of a run that scores it, which the oracle's measures follow"""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.method is None:
            raise RougekitError("name a baseline, such as lead or oracle")
        if sum(size is not None for size in (self.sentences, self.words, self.bytes)) > 1:
            raise RougekitError("give a length in sentences, words or bytes, but only one of them")
        if not self.metric:
            raise RougekitError("the oracle needs a --metric, such as rouge2.f")
        changed = self.changed().keys()
        for name in sorted(changed & METHOD_OF_OPTION.keys()):
            if METHOD_OF_OPTION[name] != self.method:
                key = name.replace("_", "-")
                raise RougekitError(
                    f"--{key} is for {METHOD_OF_OPTION[name]}, not for {self.method}"
                )
        if self.vectors and self.stemmer_choice():
            raise RougekitError(
                "word vectors are of whole words, so centroid cannot stem with them"
            )
        free = {"method", "preset", "sentences", "lang", "sentence_sep", "keep_reasoning", "seed"}
        for name in sorted(changed - free) if self.preset == "presumm" else ():
            raise RougekitError(f"PreSumm's oracle has no --{name.replace('_', '-')}; drop one")

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Methods that weigh words take the language's stemmer and stop list, if it has them."""
        if given.get("method") not in BY_WORDS:
            return {}
        language = find_language(given.get("lang") or "en")
        has_stems = bool(stemmer_of(language)) and not given.get("vectors")
        return {"stem": has_stems, "stopwords": bool(language.stopwords)}

    def english_rules(self) -> str | None:
        return None if self.method in BY_WORDS else super().english_rules()

    def seeing(self, corpus: Corpus) -> Self:
        """Text in another language, if none is named, must do without the rules of English."""
        if self.method in BY_WORDS and not self.lang and (rules := super().english_rules()):
            try:
                require_english(corpus, rules)
            except RougekitError:
                warn(f"these texts are not in English; {self.method} does better with --lang")
                return replace(self, stem=False, stopwords=False).seeing(corpus)
        return super().seeing(corpus)

    @cached_property
    def budget(self) -> Budget:
        """Without a length of its own, it fills the limit at which summaries are cut."""
        words, size = self.words or 0, self.bytes or 0
        if not (words or size or self.sentences or self.preset == "presumm"):
            words, size = self.word_limit, self.byte_limit
        if not (words or size):
            return Budget(self.sentences or USUAL_SENTENCES)
        cut = cutter(self.analysis._replace(word_limit=words, byte_limit=size))
        return Budget(words or size, "words" if words else "bytes", cut)

    @property
    def roles(self) -> list[str]:
        """The columns to look for in a table."""
        return ["source", "ref"] if self.method == "oracle" else ["source"]

    @property
    def needs_sentences(self) -> bool:
        return True


@dataclass(frozen=True, eq=False, repr=False)
class Extracts(Result, Sequence[str]):
    """Each example's summary, with a line for each sentence. It can be given as `hypotheses=`."""

    ids: Sequence[str]
    summaries: list[str]
    indices: list[list[int]]
    """Of the sentences that each example's summary takes, counted from 0 through all its sources"""
    signature: str
    matching: str
    find_sentences: Callable[[], list[list[str]]]

    @cached_property
    def sentences(self) -> list[list[str]]:
        """Those that the `indices` count."""
        return self.find_sentences()

    def __len__(self) -> int:
        return len(self.summaries)

    def __iter__(self) -> Iterator[str]:
        return iter(self.summaries)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        return self.summaries[index]

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        numbers = (" ".join(map(str, own)) for own in self.indices)
        rows = zip(self.ids, numbers, self.summaries, strict=True)
        return Sheet(["id", "indices", "summary"], rows, (), self.signature, self.matching)

    def document(self) -> list[dict[str, Any]]:
        columns = self.ids, self.indices, self.summaries, self.sentences
        keys = "id", "indices", "summary", "sentences"
        return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]
