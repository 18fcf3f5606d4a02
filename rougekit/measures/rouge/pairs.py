"""ROUGE for one summary at a time, as a training loop asks for it."""

import threading
from collections.abc import Sequence
from functools import cached_property

from rougekit.errors import warn
from rougekit.kernels import DoubleArray
from rougekit.kernels.peek import has_tags
from rougekit.measures.rouge.engine import Kernels, Rules
from rougekit.packed import END, pack
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer
from rougekit.text.preparation import dropped_from
from rougekit.text.suitability import is_foreign
from rougekit.text.tokenizers import ASCII_TOKENIZERS

MOST_TERMS = 1_000_000  # then a long training run starts its vocabulary anew
# With no counts, so that Python shows it once in a training run
_REASONING_NOTE = (
    "score_pair leaves out reasoning blocks and control tokens; keep_reasoning=True scores them"
)
_UNSEEN_NOTE = (
    "most letters of a reference are outside ASCII, so Unicode words are scored for such pairs;"
    ' tokenizer="{tokenizer}" gives the original tool\'s numbers'
)


class RougePairs:
    def __init__(self, analysis: Analysis, rules: Rules, may_fall_back: bool) -> None:
        """It `may_fall_back` on Unicode words for a script that its tokenizer cannot see."""
        self._analysis, self._rules = analysis, rules
        self._by_sentence = rules.need_sentences
        self._may_be_blind = may_fall_back and analysis.tokenizer in ASCII_TOKENIZERS
        self._drops_reasoning = analysis.drop_reasoning
        self._local = threading.local()

    def score(self, hypothesis: str, references: Sequence[str]) -> DoubleArray:
        """Its scores, followed by its counts."""
        if len(references) == 1:  # `pack` would take a tenth of the whole call
            wanted = references[0].encode("utf-8", "replace") + END
        else:
            wanted = pack(references)
        if self._may_be_blind and not "".join(references).isascii() and is_foreign(wanted):
            warn(_UNSEEN_NOTE.format(tokenizer=self._analysis.tokenizer))
            return self._with_unicode_words.score(hypothesis, references)
        packed = hypothesis.encode("utf-8", "replace") + END + wanted
        if self._drops_reasoning and has_tags(packed) and any(dropped_from(packed, self._analysis)):
            warn(_REASONING_NOTE)
        try:
            analyze, kernels = self._local.tools
        except AttributeError:  # each thread has its own, so no lock can be held across a fork
            analyze = Analyzer(self._analysis, keep_terms=False).for_this_thread(self._by_sentence)
            kernels = Kernels(self._rules)
            self._local.tools = analyze, kernels
        batch = analyze(packed)
        if batch.empty_texts and not all(map(batch.size, range(1, len(batch)))):
            warn(empty_reference_message("in a pair", self._analysis))
        try:
            results: DoubleArray = kernels.run(batch, 1, 1, len(references), _name_text)
        except BaseException:  # a kernel that Ctrl-C stopped has left its scratch space in use
            del self._local.tools
            raise
        if batch.terms > MOST_TERMS:
            del self._local.tools
        return results

    @cached_property
    def _with_unicode_words(self) -> "RougePairs":
        return RougePairs(self._analysis._replace(tokenizer="unicode"), self._rules, False)


def empty_reference_message(place: str, analysis: Analysis) -> str:
    message = f"a reference has no words, so it scores 0: {place}"
    if analysis.tokenizer in ASCII_TOKENIZERS:
        message += ". This preset sees only a-z and 0-9; for other scripts add --tokenizer unicode"
    return message


def _name_text(text: int) -> str:
    return f"reference {text}" if text else "the hypothesis"
