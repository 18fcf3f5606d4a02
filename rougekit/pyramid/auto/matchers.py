"""Judges how far each summary supports each unit, by words, by a model or by both."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rougekit.pyramid.auto.claims import ClaimReader, find_contradictions
from rougekit.pyramid.auto.nearest_spans import nearness, spans
from rougekit.pyramid.auto.overlap import Lexicon, overlaps
from rougekit.pyramid.auto.settings import MatcherSettings
from rougekit.resampling import Floats

if TYPE_CHECKING:
    from rougekit.models.embeddings import SentenceEmbedder
    from rougekit.models.model import Model
    from rougekit.models.nli import NliModel

# A unit counts as present from this support on.
THRESHOLD = 0.5


class Case(NamedTuple):
    """One example: its units, and each summary as a list of sentences."""

    units: Sequence[str]
    summaries: Sequence[Sequence[str]]


class Judgement(NamedTuple):
    """Arrays of [summary, unit]. `sentence` is the one that supports a unit best, or -1."""

    support: Floats
    present: NDArray[np.bool_]
    sentence: NDArray[np.intp]


class Matcher:
    """The matcher that the settings name. It judges many cases at once, to fill its batches."""

    def __init__(self, settings: MatcherSettings, extracted: bool) -> None:
        self._model_share = settings.share_of_model(extracted)
        self._settings = settings
        self._lexicon = Lexicon(settings.analysis)

    @property
    def uses(self) -> list[str]:
        return [] if self._settings.matcher == "lexical" else self._model.uses

    @property
    def settled(self) -> dict[str, str]:
        return self._settings.settled(self._nli) if self._settings.uses_nli else {}

    def check_readable(self, texts: Iterable[str]) -> None:
        if self._settings.matcher != "lexical":
            self._model.check_readable(texts)

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        settings = self._settings
        if settings.matcher == "embedding":
            judgements = self._by_embedding(cases)
        else:
            judgements, premises = map(list, zip(*map(self._by_words, cases), strict=True))
        models: Sequence[Judgement | None] = [None] * len(cases)
        if settings.uses_nli:
            models = self._by_nli(cases, judgements, premises)
            judgements = list(map(self._mixed, judgements, models))
        judgements = list(map(self.less_contradicted, cases, judgements, models))
        if settings.uses_nli:
            self._locate_paraphrases(cases, judgements)
        return judgements

    def _by_words(self, case: Case) -> tuple[Judgement, list[str]]:
        """Also the premise that an NLI model would read for each unit, summary by summary."""
        summaries = self.respelled(case)
        support, best = [], []
        premises: list[list[str]] = [[] for _ in summaries]
        wholes = list(map(" ".join, case.summaries))
        for overlap in overlaps(self._lexicon, case.units, summaries):
            support.append(overlap.coverage())
            best.append(overlap.best_sentences())
            for row, unit in np.ndindex(len(summaries) * self._settings.uses_nli, len(overlap)):
                chosen = [] if self._settings.premise == "summary" else overlap.evidence(row, unit)
                evidence = " ".join(case.summaries[row][at] for at in sorted(chosen))
                # With no word in common, a paraphrase could be anywhere.
                premises[row].append(evidence or wholes[row])
        return _thresholded(np.hstack(support), np.hstack(best)), list(chain(*premises))

    def respelled(self, case: Case) -> Sequence[Sequence[str]]:
        """A sentence that has "twelve" also gets the "12" of a unit, and the other way round."""
        if not self._settings.check_claims:
            return case.summaries
        skim = self._claims.skim
        spellings: dict[float, dict[str, None]] = {}
        for unit in map(skim, case.units):
            for numeral in unit.numerals:
                spellings.setdefault(numeral.value, {})[unit.written(numeral)] = None

        def respelled(sentence: str) -> str:
            values = sorted(skim(sentence).values)
            same = (text for value in values for text in spellings.get(value, ()))
            return " ".join([sentence, *same])

        if not spellings:
            return case.summaries
        return [list(map(respelled, summary)) for summary in case.summaries]

    def _mixed(self, words: Judgement, model: Judgement) -> Judgement:
        if self._settings.matcher == "nli":
            return model
        mixed = self._model_share * model.support + (1 - self._model_share) * words.support
        return _thresholded(mixed, words.sentence)

    def less_contradicted(
        self, case: Case, judgement: Judgement, model: Judgement | None = None
    ) -> Judgement:
        if not self._settings.check_claims:
            return judgement
        denied, miscounted = find_contradictions(self._claims, *case)
        if model is not None:
            denied &= ~model.present  # it knows that "failed to win" is "did not win"
        kept = ~(denied | miscounted)
        return Judgement(judgement.support * kept, judgement.present & kept, judgement.sentence)

    def _locate_paraphrases(self, cases: Sequence[Case], judgements: Sequence[Judgement]) -> None:
        """Ask the model for the sentence behind each present unit that no word points to."""
        unplaced = [
            (case.summaries[summary], case.units[unit], judgement.sentence, (summary, unit))
            for case, judgement in zip(cases, judgements, strict=True)
            for summary, unit in np.argwhere(judgement.present & (judgement.sentence < 0))
        ]
        premises = [sentence for sentences, *_ in unplaced for sentence in sentences]
        hypotheses = [unit for sentences, unit, *_ in unplaced for _ in sentences]
        support = iter(entailment(self._nli.logits(premises, hypotheses), "p3c")[0])
        for sentences, _, best, place in unplaced:
            best[place] = np.argmax(list(islice(support, len(sentences))))

    def _by_nli(
        self, cases: Sequence[Case], lexical: Sequence[Judgement], premises: Sequence[list[str]]
    ) -> list[Judgement]:
        texts = list(chain(*premises))
        hypotheses = [unit for case in cases for _ in case.summaries for unit in case.units]
        logits = self._nli.logits(texts, hypotheses)
        # A model finds some support even in an empty premise.
        logits[[not any(map(str.isalnum, text)) for text in texts], 0] = -np.inf
        parts = np.split(logits, np.cumsum(list(map(len, premises)))[:-1])
        judgements = []
        for words, part in zip(lexical, parts, strict=True):
            support, present = entailment(part, self._settings.presence)
            shape = words.support.shape
            judgements.append(
                Judgement(support.reshape(shape), present.reshape(shape), words.sentence)
            )
        return judgements

    def _by_embedding(self, cases: Sequence[Case]) -> list[Judgement]:
        sentences = (
            sentence for case in cases for summary in case.summaries for sentence in summary
        )
        units = (unit for case in cases for unit in case.units)
        texts = list(dict.fromkeys(chain(units, *map(spans, sentences))))
        vectors = dict(zip(texts, self._embedder.embed(texts), strict=True))
        nearest = (nearness(*case, vectors) for case in cases)
        return [_thresholded(np.minimum(support, 1), best) for support, best in nearest]

    @property
    def _model(self) -> "Model":
        return self._nli if self._settings.uses_nli else self._embedder

    @cached_property
    def _claims(self) -> ClaimReader:
        return ClaimReader(self._settings.analysis)

    @cached_property
    def _nli(self) -> "NliModel":
        return self._settings.nli_model()

    @cached_property
    def _embedder(self) -> "SentenceEmbedder":
        from rougekit.models import embeddings

        settings = self._settings
        multilingual = embeddings.multilingual_embedder(settings.analysis.language)
        usual = embeddings.ENGLISH_EMBEDDER if settings.is_english else multilingual
        return embeddings.SentenceEmbedder(
            settings.model or usual,
            device=settings.device,
            precision="float32" if settings.precision == "auto" else settings.precision,
            allow_unknown=settings.allow_unknown,
            own_pooling=settings.own_pooling,
        )


def entailment(logits: Floats, presence: str) -> tuple[Floats, NDArray[np.bool_]]:
    """Zhang and Bansal's probability and label, over three classes or over two."""
    entails, others = logits[..., 0], logits[..., 1:]  # of a model with two labels, one other
    if presence.endswith("2c"):
        rivals = strongest = others.sum(axis=-1)
    else:
        rivals, strongest = np.logaddexp.reduce(others, axis=-1), others.max(axis=-1)
    return np.exp(entails - np.logaddexp(entails, rivals)), entails >= strongest


def _thresholded(support: Floats, sentence: NDArray[np.intp]) -> Judgement:
    return Judgement(support, support >= THRESHOLD, sentence)
