"""The Shannon game (Egan et al. 2022): how much likelier does a summary make its source?

A language model reads each sentence of the source after nothing (base), after the summary (help)
and after that very sentence (full). The score is (help - base) / (full - base). As in the
authors' code, the first token of a sentence does not count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import some_of, warn
from rougekit.measures.contract import HIGHER, Computed, Measure
from rougekit.measures.model_based.family import ModelFamily, punkt_sentences, with_progress
from rougekit.models.causal import CausalModel
from rougekit.options import option
from rougekit.text.plain import PlainText

ENGLISH_MODEL = "openai-community/gpt2"


@dataclass(frozen=True, kw_only=True)
class Shannon(ModelFamily):
    """How much of its source's information a summary gives a language model."""

    names = ("shannon",)
    without = (*ModelFamily.without, "multi_ref")

    shannon_model: str | None = option(None, "The model, for this measure alone.", metavar="MODEL")
    shannon_sentences: Literal["rougekit", "nltk"] = option(
        "rougekit", "nltk splits a source exactly as the blanc package does."
    )

    def measures_named(self, name: str) -> Sequence[Measure]:
        columns = dict.fromkeys(("shannon", "shannon.difference"), HIGHER)
        return [Measure("shannon", columns, ("sources",))]

    @property
    def needs_sentences(self) -> bool:
        return self.shannon_sentences == "rougekit"

    def check(self, corpus: Corpus) -> None:
        self.require_model("a left-to-right language model")
        super().check(corpus)

    def compute(self, corpus: Corpus) -> Computed:
        name = self.named_model or ENGLISH_MODEL
        model = self.loaded("model", partial(CausalModel, name, **self.loading))
        self.check_readable(model, corpus, corpus.sources)
        plain = PlainText(corpus, self.analysis)
        split = plain.source_sentences if self.needs_sentences else partial(_by_nltk, plain)
        values = np.full((len(corpus.systems), len(corpus.ids), 2), np.nan)
        unscored = []
        for example in with_progress(range(len(corpus.ids)), len(corpus.ids), "shannon"):
            sources = corpus.sources_of(example)
            game = _Game(model, [sentence for source in sources for sentence in split(source)])
            if game.full <= game.base:
                unscored.append(corpus.ids[example])
                continue
            for system, summaries in enumerate(corpus.systems.values()):
                if (summary := summaries[example]) is not None:
                    gain = game.gain(plain.whole(summary))
                    values[system, example] = gain / (game.full - game.base), gain
        if unscored:
            warn(
                "a source is too short for its own words to help the model, so shannon has no"
                f" score: example {some_of(unscored)}"
            )
        return Computed(values, model.uses)


def _by_nltk(plain: PlainText, source: str) -> list[str]:
    return punkt_sentences(plain.uncut(source), "--shannon-sentences")


class _Game:
    """One example's sentences. What is too long for the model is shown to it in parts."""

    def __init__(self, model: CausalModel, sentences: Sequence[str]) -> None:
        self._model = model
        room = model.token_limit - 1
        parts = (part for text in sentences for part in self._parts(text, room // 2))
        self._sentences = [part for part in parts if len(part) > 1]
        self._summary_room = room - max(map(len, self._sentences), default=0)
        # Of a sentence that is said twice, the first half follows nothing.
        twice = model.log_probabilities([], [sentence * 2 for sentence in self._sentences])
        self.base = sum(row[: len(row) // 2].sum(dtype=float) for row in twice)
        self.full = sum(row[len(row) // 2 + 1 :].sum(dtype=float) for row in twice)

    def gain(self, summary: str) -> float:
        """In nats. Each sentence follows the part of the summary that helps it most."""
        helped = [
            [row.sum(dtype=float) for row in self._model.log_probabilities(part, self._sentences)]
            for part in self._parts(summary, self._summary_room)
        ]
        return float(np.max(helped, axis=0).sum() - self.base) if helped else 0

    def _parts(self, text: str, most: int) -> list[list[int]]:
        ids = self._model.ids(text)
        return [ids[start : start + most] for start in range(0, len(ids), most)]
