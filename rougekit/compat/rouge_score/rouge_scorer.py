"""`RougeScorer`, over the preset `rouge-score`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from rougekit.compat.rouge_score import scoring, tokenize, tokenizers
from rougekit.compat.rouge_score.scoring import Score
from rougekit.compat.rouge_score.token_lists import (  # noqa: F401 (the original has them here)
    _backtrack_norec,
    _create_ngrams,
    _find_union,
    _lcs_table,
    _score_lcs,
    _score_ngrams,
    _summary_level_lcs,
    _union_lcs,
    best_scores,
    lcs_ind,
)
from rougekit.compat.rouge_score.tokenizers import DefaultTokenizer, NltkPorter
from rougekit.compat.scorers import as_text, pair_scorer
from rougekit.corpus import check_group_size
from rougekit.errors import RougekitError
from rougekit.measures.contract import PairScorer

ROUGE_TYPES = (*(f"rouge{n}" for n in range(1, 10)), "rougeL", "rougeLsum")
_new_tuple = tuple.__new__  # `Score(...)` takes twice as long


class RougeScorer(scoring.BaseScorer):
    """`tokenizer` is an object with a method `tokenize`, or the name of one of rougekit's.

    Without one, a reference that is mostly outside ASCII gets Unicode words, with a warning.
    """

    def __init__(
        self,
        rouge_types: Sequence[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Any = None,
    ) -> None:
        self.rouge_types = rouge_types
        self._split_summaries = split_summaries
        if isinstance(tokenizer, str | None):
            self._tokenizer_name, self._tokenizer = tokenizer, DefaultTokenizer(use_stemmer)
        else:
            self._tokenizer_name, self._tokenizer = "rouge-score", tokenizer
        self._is_patched = _patchable() != _UNPATCHED

    def score(self, target: str, prediction: str) -> dict[str, Score]:
        if type(target) is not str or type(prediction) is not str:
            target, prediction = as_text(target), as_text(prediction)
        return self._best(prediction, (target,))

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, Score]:
        """For each type, the score against the first target with the best F."""
        references = list(map(as_text, targets))
        if not references:
            raise RougekitError("there are no targets; give at least one")
        if type(self).score is not RougeScorer.score:  # a subclass has its own rule for a pair
            each = [self.score(reference, prediction) for reference in references]
            by_f = attrgetter("fmeasure")
            return {name: max((one[name] for one in each), key=by_f) for name in self.rouge_types}
        check_group_size(len(references))
        return self._best(as_text(prediction), references)

    def _best(self, prediction: str, targets: Sequence[str]) -> dict[str, Score]:
        tokenizer = self._tokenizer
        if (
            type(tokenizer) is not DefaultTokenizer
            or (tokenizer._stemmer is not None and type(tokenizer._stemmer) is not NltkPorter)
            or "tokenize" in tokenizer.__dict__
            or self._is_patched
        ):
            return self._best_by_own_tokens(prediction, targets)
        if self._split_summaries and "rougeLsum" in self.rouge_types:
            prediction, *targets = (
                "\n".join(sentence.replace("\n", " ") for sentence in self._sentences(text))
                for text in (prediction, *targets)
            )
        stem = tokenizer._stemmer is not None
        score, places = _plan(self._tokenizer_name, stem, *self.rouge_types)
        values, scores = score(prediction, targets), {}
        for name, recall, precision, f in places:
            scores[name] = _new_tuple(Score, (values[precision], values[recall], values[f]))
        return scores

    def _best_by_own_tokens(self, prediction: str, targets: Sequence[str]) -> dict[str, Score]:
        """Only rougeLsum gives the tokenizer a sentence at a time, which can change its tokens."""
        names = _checked(self.rouge_types)
        cut, texts = self._tokenizer.tokenize, (prediction, *targets)
        scores: dict[str, Score] = {}
        if of_whole_texts := tuple(name for name in names if name != "rougeLsum"):
            summary, *references = ([cut(text)] for text in texts)
            scores |= best_scores(of_whole_texts, summary, references)
        if "rougeLsum" in names:
            summary, *references = (list(map(cut, self._sentences(text))) for text in texts)
            scores |= best_scores(("rougeLsum",), summary, references)
        return {name: scores[name] for name in names}

    def _sentences(self, text: str) -> Iterable[str]:
        if not self._split_summaries:
            return filter(None, text.split("\n"))
        import nltk  # only its sentences give the original's numbers

        return filter(None, nltk.sent_tokenize(text))


@lru_cache(64)
def _plan(
    tokenizer: str | None, stem: bool, *types: str
) -> tuple[PairScorer, list[tuple[str, int, int, int]]]:
    """The scorer, and where it puts each type's three values."""
    names = _checked(types)
    places = [(name, 3 * at, 3 * at + 1, 3 * at + 2) for at, name in enumerate(names)]
    return pair_scorer(names, "rouge-score", tokenizer, stem), places


def _checked(types: Sequence[str]) -> tuple[str, ...]:
    for name in types:
        if name not in ROUGE_TYPES:
            raise RougekitError(
                f"there is no rouge type {name!r}; give a list of rouge1 to rouge9, rougeL or"
                " rougeLsum"
            )
    return tuple(dict.fromkeys(types))


def _patchable() -> tuple[object, ...]:
    """What programs replace so that the package sees their language. The kernels would miss it."""
    patterns = tokenize.NON_ALPHANUM_RE, tokenize.SPACES_RE, tokenize.VALID_TOKEN_RE
    return patterns, tokenize.tokenize, tokenizers.DefaultTokenizer, DefaultTokenizer.tokenize


_UNPATCHED = _patchable()
