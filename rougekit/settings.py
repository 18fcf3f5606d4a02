"""The options that every scoring command has. Each command adds its own in a subclass."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, Union, get_args, get_origin

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, nearest
from rougekit.resampling import Bootstrap
from rougekit.signature import (
    NONE,
    check_rerun,
    escaped,
    read_signature,
    unescaped,
    value_text,
    write_signature,
)
from rougekit.text.analysis import Analysis
from rougekit.text.languages import find_language
from rougekit.text.options import GIVEN, describe_stemmer, describe_tokenizer, digest, with_language
from rougekit.text.own_tokenizer import Tokenize
from rougekit.text.suitability import (
    UNSEEN_SCRIPT,
    is_unseen,
    note_reasoning,
    require_english,
    warn_once,
)
from rougekit.version import library_version

UNSIGNED = {"signed": False}
"""The metadata of a field that does not affect the result, or that another entry stands for."""
_TRUTH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclass(frozen=True, kw_only=True)
class Options:
    """Values that come alike from Python, the shell, YAML and signatures. Use `create`."""

    command: ClassVar[str]
    rerun: tuple[tuple[str, str], ...] = field(default=(), repr=False, metadata=UNSIGNED)

    @classmethod
    def option_names(cls) -> list[str]:
        return [option.name for option in fields(cls) if option.name != "rerun"]

    @classmethod
    def create(cls, signature: str | None = None, **options: Any) -> Self:
        """Check and convert the options; None is one not given. They override the signature."""
        given = {name: value for name, value in options.items() if value is not None}
        for name in given.keys() - cls.option_names():
            raise RougekitError(f"there is no option {name!r}.{nearest(name, cls.option_names())}")
        keys = [name.replace("_", "-") for name in cls.option_names()]
        entries = read_signature(signature, cls.command, keys) if signature is not None else {}
        entries = cls._standing(entries, given)
        for key, text in entries.items():
            name, value = key.replace("-", "_"), text.partition("@")[0]
            if name in cls.option_names() and value != NONE:
                given[name] = unescaped(value)
        kinds = {option.name: option.type for option in fields(cls)}
        values = {name: _converted(name, value, kinds[name]) for name, value in given.items()}
        return cls(rerun=tuple(entries.items()), **values)

    @classmethod
    def _standing(cls, entries: dict[str, str], given: Mapping[str, Any]) -> dict[str, str]:
        """The entries of a signature that the options given beside it leave as they are."""
        return {key: text for key, text in entries.items() if not cls._overrides(given, key)}

    @classmethod
    def _overrides(cls, given: Mapping[str, Any], key: str) -> bool:
        return key.replace("-", "_") in given

    def entries(self) -> dict[str, str]:
        """The signature's entries, the subclass's own first."""
        signed = [option.name for option in fields(self) if option.metadata != UNSIGNED]
        signed.sort(key=lambda name: name in Sampling.__dataclass_fields__)
        signed.sort(key=lambda name: name in Settings.__dataclass_fields__)
        return {name.replace("_", "-"): value_text(getattr(self, name)) for name in signed}

    def sign(self, **facts: str) -> str:
        """The signature, with facts about the data. On a rerun, check it against the given one."""
        named = {key.replace("_", "-"): value for key, value in facts.items()}
        signature = write_signature(self.command, self.entries() | named)
        check_rerun(dict(self.rerun), signature)
        return signature


@dataclass(frozen=True, kw_only=True)
class Sampling(Options):
    """For a command that gives intervals but analyses no text."""

    resamples: int = 1000
    confidence: float = 95.0
    seed: int = 0
    jobs: int | None = field(default=None, metadata=UNSIGNED)

    def __post_init__(self) -> None:
        limits.check_range("jobs", self.jobs or 1, 1, limits.JOBS)
        self.bootstrap.check()

    @property
    def bootstrap(self) -> Bootstrap:
        return Bootstrap(self.resamples, self.confidence, self.seed)


@dataclass(frozen=True, kw_only=True)
class Settings(Sampling):
    lang: str | None = None
    tokenizer: str | Tokenize | None = None
    stem: bool = field(default=False, metadata=UNSIGNED)
    stemmer: str | None = None
    stopwords: bool = field(default=False, metadata=UNSIGNED)
    stoplist: str | frozenset[str] | None = None
    sentence_sep: str | None = None
    word_limit: int | None = None
    byte_limit: int | None = None
    keep_reasoning: bool | None = None  # presets do
    word_rules: Literal[1, 2] = 2

    def __post_init__(self) -> None:
        if self.word_limit and self.byte_limit:
            raise RougekitError("give a word limit or a byte limit, not both")
        limits.check_range("the word limit", self.word_limit or 0, 0, limits.TEXT_BYTES)
        limits.check_range("the byte limit", self.byte_limit or 0, 0, limits.TEXT_BYTES)
        super().__post_init__()
        if self.stoplist == GIVEN and self.rerun:
            raise RougekitError(
                "the signature's stop list was given as words; pass stoplist= again"
            )
        if self.tokenizer == GIVEN and self.rerun:
            raise RougekitError("the signature's tokenizer was a function; pass tokenizer= again")

    @classmethod
    def _standing(cls, entries: dict[str, str], given: Mapping[str, Any]) -> dict[str, str]:
        standing = super()._standing(entries, given)
        for key, switch in (("stemmer", "stem"), ("stoplist", "stopwords")):
            # Turning a part off overrides the signature; turning it on leaves its choice standing.
            if given.get(switch) is False:
                standing.pop(key, None)
            if standing.get(key, NONE) != NONE and "lang" in given:
                was = entries.get("lang", NONE).rpartition("@")[2].partition("-")[0]
                if find_language(str(given["lang"])).code != ("en" if was == NONE else was):
                    raise RougekitError(
                        f"the signature's {key} is for another language than {given['lang']};"
                        " leave out the signature or the language"
                    )
        return standing

    def base_analysis(self) -> Analysis:
        """What the options start from. A preset overrides this, and `stemmer_choice`."""
        return Analysis()

    def stemmer_choice(self) -> bool | str:
        return self.stemmer or self.stem

    @cached_property
    def analysis(self) -> Analysis:
        base = self.base_analysis()._replace(word_rules=self.word_rules)
        if self.keep_reasoning is not None:
            base = base._replace(drop_reasoning=not self.keep_reasoning)
        stopwords = self.stoplist or self.stopwords
        analysis = with_language(base, self.lang, self.tokenizer, self.stemmer_choice(), stopwords)
        return analysis._replace(
            separator=self.sentence_sep or None,
            find_sentences=base.find_sentences and not self.sentence_sep,
            word_limit=self.word_limit or 0,
            byte_limit=self.byte_limit or 0,
        )

    def suited_to(self, corpus: Corpus) -> Self:
        """The settings to score a corpus with. Call it once a run: it warns, and may refuse."""
        named = {"--stem": self.stem and not self.stemmer}
        named["--stopwords"] = self.stopwords and not self.stoplist
        used = [option for option, is_english in named.items() if is_english]
        # A preset is there to give its tool's numbers, which are those of English rules.
        if used and not self.lang and self.base_analysis() == Analysis():
            require_english(corpus, used[0])
        note_reasoning(corpus, self.analysis)
        seeing = self.seeing(corpus)
        if seeing is not self:
            warn_once(corpus, UNSEEN_SCRIPT.format(tokenizer=self.analysis.tokenizer))
        return seeing

    def seeing(self, corpus: Corpus) -> Self:
        """With Unicode words if a preset's own tokens would miss most letters of the corpus."""
        if self.tokenizer is None and is_unseen(corpus, self.analysis):
            return replace(self, tokenizer="unicode")
        return self

    def sentence_facts(self, presplit: bool) -> dict[str, str]:
        """For the signature: the input's own sentences were used where these would find them."""
        return {"sentences": "given"} if presplit and self.analysis.find_sentences else {}

    def entries(self) -> dict[str, str]:
        analysis = self.analysis
        entries = super().entries()
        entries["lang"] = value_text(analysis.language)
        if self.lang and self.lang.lower().endswith((".yaml", ".yml")):
            letters = digest(map("".join, analysis.letters))
            entries["lang"] = f"{escaped(self.lang)}@{analysis.language}-{letters}"
        entries["tokenizer"] = describe_tokenizer(analysis)
        entries["keep-reasoning"] = value_text(not analysis.drop_reasoning)
        if analysis.find_sentences:
            entries["sentence-sep"] += f"@{library_version('sentencex')}"
        entries["stoplist"] = NONE
        entries["stemmer"] = describe_stemmer(analysis) or NONE
        if analysis.stopwords:
            source = self.stoplist or find_language(self.lang or "en").stopwords
            if self.stoplist or isinstance(source, str):
                name = escaped(source) if isinstance(source, str) else GIVEN
            else:
                name = NONE
                entries["stopwords"] = "yes"  # the plugin's own words, which have no other name
            entries["stoplist"] = f"{name}@{digest(analysis.stopwords)}"
        return entries


def _converted(name: str, value: Any, kind: Any) -> Any:
    choices = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    for choice in choices:
        if choice is not NoneType and (converted := _as(value, choice)) is not None:
            return converted
    raise RougekitError(f"{name.replace('_', '-')} must be {_wanted(choices[0])}, not {value!r}")


def _as(value: Any, kind: Any) -> Any:
    """The value as a `kind`, or None if it is not one."""
    origin = get_origin(kind)
    if origin is Literal:
        return {str(choice).lower(): choice for choice in get_args(kind)}.get(str(value).lower())
    if origin is Callable:
        return value if callable(value) else None
    if origin in (tuple, frozenset):
        listed = value.split(",") if isinstance(value, str) else value
        items = list(listed) if isinstance(listed, Iterable) else [listed]
        items = [item.strip() if isinstance(item, str) else item for item in items]
        converted = [_as(item, get_args(kind)[0]) for item in items if item != ""]
        return None if None in converted else origin(converted)
    if kind is bool:
        return _TRUTH.get(str(value).lower())
    if kind in (int, float):
        try:
            return kind(str(value))
        except ValueError:
            return None
    return value if isinstance(value, kind) else None


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(map(str, get_args(kind)))
    names = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}
    return names.get(kind) or f"a list, each item {_wanted(get_args(kind)[0])}"
