"""BLANC-help (Vasilyev et al. 2020): does a summary help a model guess the source's hidden words?

Each sentence of the source is shown with some words hidden, once after the summary and once after
as many full stops. The score is the share of hidden words that the summary gains, less those lost.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.measures.contract import Computed, Measure
from rougekit.measures.model_based.family import (
    CONTINUATION,
    MULTILINGUAL_BERT,
    ModelFamily,
    punkt_sentences,
    with_progress,
    wordpieces,
)
from rougekit.models.batches import Tokens
from rougekit.models.masked import MaskedModel
from rougekit.options import option
from rougekit.text.plain import PlainText
from rougekit.text.spelling import composed

ENGLISH_MODEL = "google-bert/bert-base-uncased"
SHORTEST_WORD = 4
SHORTEST_FIRST_PIECE = 2
SYLLABIC_LANGUAGES = ("zh", "ja", "ko")  # where nearly every token is one or two characters
BLOCK_TOKENS = 400_000
_NOT_ASKED = -1


class _Cloze(NamedTuple):
    """One masking of a sentence, after each window of a summary and after each one's filler."""

    at: tuple[int, int]  # system, example
    answers: NDArray[np.int64]  # for each mask token of the sentence
    inputs: list[Tokens]  # with the summary and with the filler, in turn


@dataclass(frozen=True, kw_only=True)
class Blanc(ModelFamily):
    """How much a summary helps a model to guess the hidden words of its source."""

    names = ("blanc",)
    without = (*ModelFamily.without, "multi_ref")

    blanc_model: str | None = option(None, "The model, for this measure alone.", metavar="MODEL")
    blanc_gap: int = option(2, "Hide every Nth token at once.", within=(1, limits.BLANC_GAP))
    blanc_sentences: Literal["rougekit", "nltk"] = option(
        "rougekit", "nltk splits a source exactly as the blanc package does."
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure("blanc", {"blanc": "higher"}, ("sources",))]

    @property
    def needs_sentences(self) -> bool:
        return self.blanc_sentences == "rougekit"

    def compute(self, corpus: Corpus) -> Computed:
        name = self.chosen_model(ENGLISH_MODEL, MULTILINGUAL_BERT)
        model = self.loaded("model", partial(MaskedModel, name, **self.loading))
        model.wider_model = MULTILINGUAL_BERT
        self.check_readable(model, corpus, corpus.sources)
        shape = len(corpus.systems), len(corpus.ids)
        gained, asked = np.zeros(shape), np.zeros(shape)
        for block in _blocks(_Examiner(corpus, self, model).questions()):
            guesses = iter(
                model.guesses([tokens for question in block for tokens in question.inputs])
            )
            for at, answers, inputs in block:
                right = np.array([next(guesses)[-len(answers) :] == answers for _ in inputs])
                gained[at] += right[::2].any(axis=0).sum() - right[1::2].any(axis=0).sum()
                asked[at] += np.count_nonzero(answers != _NOT_ASKED)
        present = np.array(
            [[text is not None for text in texts] for texts in corpus.systems.values()]
        )
        if unasked := np.flatnonzero((present & (asked == 0)).any(axis=0)).tolist():
            examples = some_of([corpus.ids[example] for example in unasked])
            warn(f"a source has no word long enough to hide, so blanc is 0: example {examples}")
        return Computed((gained / np.maximum(asked, 1))[:, :, None], model.uses)


def _blocks(questions: Iterator[_Cloze]) -> Iterator[list[_Cloze]]:
    block, size = [], 0
    for question in questions:
        block.append(question)
        size += sum(len(tokens.ids) for tokens in question.inputs)
        if size > BLOCK_TOKENS:
            yield block
            block, size = [], 0
    yield block


def _punkt_sentences(source: str) -> list[str]:
    text = composed(source.encode("utf-8", "replace").decode())
    return punkt_sentences(normalize("NFKD", text), "--blanc-sentences")


class _Examiner:
    def __init__(self, corpus: Corpus, settings: Blanc, model: MaskedModel) -> None:
        self._corpus, self._plain = corpus, PlainText(corpus, settings.analysis)
        self._pieces = wordpieces(model, "BLANC")
        self._model = model
        self._open, self._close = model.tokenizer.cls_token_id, model.tokenizer.sep_token_id
        self._mask = model.tokenizer.mask_token_id
        self._filler = model.tokenizer.convert_tokens_to_ids(".")
        self._room = model.token_limit - 2
        self._gap = settings.blanc_gap
        self._sentences = (
            _punkt_sentences if settings.blanc_sentences == "nltk" else self._plain.source_sentences
        )
        self._shortest = 1 if settings.analysis.language in SYLLABIC_LANGUAGES else SHORTEST_WORD

    def questions(self) -> Iterator[_Cloze]:
        corpus = self._corpus
        for example in with_progress(range(len(corpus.ids)), len(corpus.ids), "blanc"):
            texts = enumerate(column[example] for column in corpus.systems.values())
            summaries = {
                at: self._ids(self._plain.whole(text)) for at, text in texts if text is not None
            }
            for source in corpus.sources_of(example):
                for sentence in map(self._ids, self._sentences(source)):
                    maskings = list(self._maskings(sentence))
                    for system, summary in summaries.items():
                        for hidden in maskings:
                            yield from self._ask((system, example), summary, sentence, hidden)

    def _ids(self, text: str) -> list[int]:
        return self._model.ids(normalize("NFKC", composed(text)))

    def _maskings(self, sentence: Sequence[int]) -> Iterator[set[int]]:
        """The positions to hide in each pass: of every `gap`-th token, those long enough."""
        pieces = [*(self._pieces[id] for id in sentence), ""]
        continues = [piece.startswith(CONTINUATION) for piece in pieces]
        shortest = self._shortest, min(self._shortest, SHORTEST_FIRST_PIECE)
        for start in range(min(self._gap, len(sentence))):
            yield {
                at
                for at in range(start, len(sentence), self._gap)
                if not continues[at] and len(pieces[at]) >= shortest[continues[at + 1]]
            }

    def _ask(
        self, at: tuple[int, int], summary: list[int], sentence: list[int], hidden: set[int]
    ) -> Iterator[_Cloze]:
        """What is too long for the model is shown in parts, and any part of a summary may help."""
        step = max(self._room - len(summary), self._room // 4)
        for start in range(0, len(sentence), step):
            part = list(enumerate(sentence[start : start + step], start))
            if hidden.isdisjoint(range(start, start + step)):
                continue
            shown = [self._mask if place in hidden else id for place, id in part]
            answers = [
                id if place in hidden else _NOT_ASKED
                for place, id in part
                if place in hidden or id == self._mask
            ]
            width = self._room - len(part)
            windows = [
                summary[first : first + width] for first in range(0, len(summary), width or 1)
            ]
            inputs = [
                Tokens([self._open, *help, *shown, self._close])
                for window in windows or [[]]
                for help in (window, [self._filler] * len(window))
            ]
            yield _Cloze(at, np.array(answers), inputs)
