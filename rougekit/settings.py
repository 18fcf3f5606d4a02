"""The options that many commands and measures share: of intervals, and of words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.options import Options, option
from rougekit.signature import GIVEN
from rougekit.text.analysis import Analysis
from rougekit.text.languages import find_language
from rougekit.text.options import used_by, with_language
from rougekit.text.own_tokenizer import Tokenize
from rougekit.text.suitability import (
    UNSEEN_SCRIPT,
    is_unseen,
    note_reasoning,
    require_english,
    warn_once,
)

if TYPE_CHECKING:
    from rougekit.resampling import Bootstrap

SWITCHES = {"stem": "stemmer", "stopwords": "stoplist"}
"""Each option that turns a step on, with the one that names its own way to take that step"""
WORD_OPTIONS = ("tokenizer", *SWITCHES, *SWITCHES.values())
"""Those of no use to a measure that reads texts as they are written"""


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Sampling(Options):
    """Intervals and threads."""

    resamples: int = option(
        1000, "Draws of the bootstrap; 0 gives no interval.", within=(0, limits.RESAMPLES)
    )
    confidence: float = option(95.0, "Of the interval.", within=(1, 100), metavar="PERCENT")
    seed: int = option(0, "Of all random draws.", within=(0, 2**63 - 1))
    jobs: int | None = option(
        None, "Threads; by default one for each core.", within=(1, limits.JOBS), signed=False
    )

    @property
    def bootstrap(self) -> "Bootstrap":
        from rougekit.resampling import Bootstrap  # numpy is slow to import

        return Bootstrap(self.resamples, self.confidence, self.seed)


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Settings(Sampling):
    """Those, and how texts become words and sentences."""

    lang: str | None = option(None, "An ISO code, a name or a YAML file.", metavar="LANGUAGE")
    stem: bool = option(False, "Stem words, by English rules unless --lang says otherwise.")
    stopwords: bool = option(
        False, "Drop stopwords, those of English unless --lang says otherwise."
    )
    stemmer: str | None = option(None, "Stem with this algorithm.", metavar="NAME")
    stoplist: str | frozenset[str] | None = option(None, "Drop these stopwords.", metavar="FILE")
    tokenizer: str | Tokenize | None = option(
        None,
        "unicode (the default), icu, character, or whitespace for text that is already tokenized.",
        metavar="NAME",
    )
    sentence_sep: str | None = option(
        None, "This ends a sentence. Without it, sentences are found by rules.", metavar="TEXT"
    )
    word_limit: int = option(
        0, "Cut summaries and references at N words.", within=(0, limits.TEXT_BYTES)
    )
    byte_limit: int = option(
        0, "Cut summaries and references at N bytes.", within=(0, limits.TEXT_BYTES)
    )
    keep_reasoning: bool = option(
        False, "Score <think> blocks and control tokens such as <pad>, as the presets do."
    )
    word_rules: Literal[1, 2] = option(
        2, "1 finds words, and content units outside English, as rougekit 0.1 did."
    )

    def __post_init__(self) -> None:
        if self.word_limit and self.byte_limit:
            raise RougekitError("give a word limit or a byte limit, not both")

    @classmethod
    def overridden(cls, signed: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        options = {**signed, **given}
        for switch, choice in SWITCHES.items():
            # Turning a step off overrides the signature; turning it on leaves its choice standing.
            if given.get(switch) is False and choice not in given:
                options.pop(choice, None)
            elif choice in signed.keys() - given.keys() and "lang" in given:
                before, now = (
                    find_language(str(side.get("lang", "en"))) for side in (signed, given)
                )
                if before.code != now.code:
                    raise RougekitError(
                        f"the signature's {choice} is for another language than {given['lang']};"
                        " leave out the signature or the language"
                    )
        for name in ("stoplist", "tokenizer"):
            if options.get(name) == GIVEN:
                raise RougekitError(f"the signature's {name} came from Python; pass {name}= again")
        return options

    def base_analysis(self) -> Analysis:
        """What the options start from. A preset overrides this, and `stemmer_choice`."""
        return Analysis()

    def stemmer_choice(self) -> bool | str:
        return self.stemmer or self.stem

    @cached_property
    def analysis(self) -> Analysis:
        base = self.base_analysis()._replace(word_rules=self.word_rules)
        stopwords = self.stoplist or self.stopwords
        analysis = with_language(base, self.lang, self.tokenizer, self.stemmer_choice(), stopwords)
        return analysis._replace(
            separator=self.sentence_sep or None,
            find_sentences=base.find_sentences and not self.sentence_sep,
            drop_reasoning=not self.keep_reasoning,
            word_limit=self.word_limit,
            byte_limit=self.byte_limit,
        )

    @property
    def is_english(self) -> bool:
        return find_language(self.lang or "en").code == "en"

    @property
    def needs_sentences(self) -> bool:
        return False

    def english_rules(self) -> str | None:
        """What would follow the rules of English if no language were named."""
        if self.base_analysis() != Analysis():
            return None  # a preset is there to give its tool's numbers
        switches = (name for name in SWITCHES if getattr(self, name))
        return next((f"--{name}" for name in switches if not getattr(self, SWITCHES[name])), None)

    def suited_to(self, corpus: Corpus) -> Self:
        """The settings to score a corpus with. Call it once a run: it warns, and may refuse."""
        if not self.lang and self.word_rules > 1 and (rules := self.english_rules()):
            require_english(corpus, rules)
        if "keep_reasoning" in self.declared():
            note_reasoning(corpus, self.analysis)
        seeing = self.seeing(corpus)
        if seeing.tokenizer != self.tokenizer and not corpus.tokenized:
            warn_once(corpus, UNSEEN_SCRIPT.format(tokenizer=self.analysis.tokenizer))
        return seeing

    def seeing(self, corpus: Corpus) -> Self:
        """With the corpus's own tokens, or Unicode words where a preset's would miss its script."""
        if self.tokenizer is not None or "tokenizer" not in self.declared():
            return self
        if corpus.tokenized:
            return self._with_tokenizer("whitespace")
        return self._with_tokenizer("unicode") if is_unseen(corpus, self.analysis) else self

    def _with_tokenizer(self, name: str) -> Self:
        changed = replace(self, tokenizer=name)
        # In a pickled Scorer, the stop list's file may be gone by now.
        vars(changed)["analysis"] = self.analysis._replace(tokenizer=name)
        return changed

    def uses(self, presplit: bool = False) -> list[str]:
        """The libraries and word lists that decide the result, for its signature."""
        is_cut = self.analysis.word_limit or self.analysis.byte_limit
        by_sentence = (
            self.analysis.find_sentences and not presplit and (self.needs_sentences or is_cut)
        )
        return used_by(self.analysis, "tokenizer" in self.declared(), bool(by_sentence))
