"""A scorer to keep and call often."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from rougekit.corpus import Corpus, Groups, Hypotheses, check_group_size, corpus_of, group_of
from rougekit.errors import RougekitError, warn
from rougekit.kernels.peek import has_tags
from rougekit.measures.rouge.engine import Kernels
from rougekit.measures.rouge.scoring import empty_reference_message, rouge_scores
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.packed import END, pack
from rougekit.scores import Scores
from rougekit.text.analyzer import Analyzer
from rougekit.text.preparation import dropped_from
from rougekit.text.suitability import UNSEEN_SCRIPT, is_foreign
from rougekit.text.tokenizers import ASCII_TOKENIZERS

MOST_TERMS = 1_000_000  # then a long training run starts its vocabulary anew
# With no counts, so that Python shows it once in a training run
_REASONING_NOTE = (
    "score_pair leaves out reasoning blocks and control tokens; keep_reasoning=True scores them"
)


class Scorer:
    """ROUGE with fixed settings. It takes the options of `rougekit.score`.

    A scorer can be shared by threads, inherited by a fork, and pickled. The pickle holds the stop
    list itself, so a worker on another machine needs no file.
    """

    def __init__(self, metrics: Iterable[str] | None = None, **options: Any) -> None:
        self.__setstate__(ScoreSettings.create(metrics=metrics, **options))

    def score(
        self,
        corpus: Corpus | None = None,
        *,
        hypotheses: Hypotheses | None = None,
        references: Groups | None = None,
        ids: Iterable[object] | None = None,
    ) -> Scores:
        """Score many examples, on all cores."""
        corpus = corpus_of(corpus, hypotheses, references, ids=ids)
        return rouge_scores(corpus, self.settings.suited_to(corpus))

    def score_pair(self, *, hypothesis: str, reference: str | Iterable[str]) -> dict[str, float]:
        """One summary's scores against one reference or several, by column."""
        if not isinstance(hypothesis, str):
            raise RougekitError(f"hypothesis must be a string, not {type(hypothesis).__name__}")
        if isinstance(reference, str):
            texts = [hypothesis, reference]
        else:
            texts = [hypothesis, *group_of(reference, "reference")]
            check_group_size(len(texts) - 1)
        packed = pack(texts)
        if self._may_be_blind and is_foreign(packed.partition(END)[2]):
            warn(UNSEEN_SCRIPT.format(tokenizer=self.settings.analysis.tokenizer))
            return self._with_unicode_words.score_pair(hypothesis=hypothesis, reference=texts[1:])
        if has_tags(packed) and any(dropped_from(packed, self.settings.analysis)):
            warn(_REASONING_NOTE)
        try:
            analyzer, kernels = self._local.tools
        except AttributeError:  # each thread has its own, so no lock can be held across a fork
            analyzer = Analyzer(self.settings.analysis, keep_terms=False)
            kernels = Kernels(self.settings.rules)
            self._local.tools = analyzer, kernels
        batch = analyzer.analyze_packed(packed, self._by_sentence)
        if batch.empty_texts and not all(map(batch.size, range(1, len(texts)))):
            warn(empty_reference_message("in score_pair", self.settings))
        try:
            results = kernels.run(batch, 1, 1, len(texts) - 1, _name_text)
        except BaseException:  # a kernel that Ctrl-C stopped has left its scratch space in use
            del self._local.tools
            raise
        if batch.terms > MOST_TERMS:
            del self._local.tools
        return dict(zip(self.columns, results))  # noqa: B905 (the counts follow the scores)

    @cached_property
    def _with_unicode_words(self) -> "Scorer":
        scorer = Scorer.__new__(Scorer)
        settings = replace(self.settings, tokenizer="unicode")
        # The stop list's file may be gone by now.
        vars(settings)["analysis"] = self.settings.analysis._replace(tokenizer="unicode")
        scorer.__setstate__(settings)
        return scorer

    @property
    def signature(self) -> str:
        return self.settings.sign()

    def __getstate__(self) -> ScoreSettings:
        return self.settings

    def __setstate__(self, settings: ScoreSettings) -> None:
        self.settings = settings
        self.columns = [name for measure in settings.rules.measures for name in measure.columns]
        self._by_sentence = settings.rules.need_sentences
        self._may_be_blind = (
            settings.tokenizer is None and settings.analysis.tokenizer in ASCII_TOKENIZERS
        )
        self._local = threading.local()
        settings.sign()  # reads the word lists now, and checks a signature that was given


def _name_text(text: int) -> str:
    return f"reference {text}" if text else "the hypothesis"
