"""The other side of `pyramid.auto`: how much of a summary's content the references hold."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from rougekit.corpus import Corpus
from rougekit.measures.contract import Computed, Measure, Rule
from rougekit.measures.verdicts import Judged, Verdict, Verdicts, VerdictWords
from rougekit.pyramid.auto.extraction import extract_sentences, extraction_uses
from rougekit.pyramid.auto.family import AutoPyramid
from rougekit.pyramid.auto.matchers import THRESHOLD, Case, Judgement, Matcher
from rougekit.pyramid.auto.overlap import Lexicon, best_rows, trigrams
from rougekit.pyramid.auto.sizes import check_texts
from rougekit.resampling import Floats
from rougekit.text.blocks import analyzer_for

PRECISION, F_SCORE = "pyramid.precision", "pyramid.f"
_RULES: tuple[Rule, ...] = ("mean", "pool")
_EXAMPLES_AT_ONCE = 100  # for a model
_SENTENCES = VerdictWords("The summary's sentences", "held", "not held", has_weights=False)
_UNITS = _SENTENCES._replace(items="The summary's units")


class Held(NamedTuple):
    """The parts of one summary, judged against each reference."""

    case: Case
    weights: Sequence[float]
    judgement: Judgement

    def share(self, by_label: bool) -> float:
        if not self.case.summaries:
            return np.nan
        presence = self.judgement.present if by_label else self.judgement.support
        return float(presence.mean(axis=0) @ self.weights) / (sum(self.weights) or 1)

    def verdicts(self) -> Iterator[Verdict]:
        support, _, sentence = self.judgement
        for at, part in enumerate(self.case.units if self.case.summaries else ()):
            best, mean = int(support[:, at].argmax()), float(support[:, at].mean())
            nearest = (
                self.case.summaries[best][sentence[best, at]] if sentence[best, at] >= 0 else None
            )
            yield Verdict(part, self.weights[at], mean, mean >= THRESHOLD, nearest)


@dataclass(frozen=True, kw_only=True)
class ContentPrecision(AutoPyramid):
    """The share of a summary's content that the references hold, and its F with pyramid.auto."""

    names = (PRECISION, F_SCORE)

    def measures_named(self, name: str) -> Sequence[Measure]:
        name, is_mixed = name.lower(), self.human_share is not None
        needs = ("units", "references") if is_mixed else ("references",)
        return [Measure(name, {name: "higher"}, needs, _RULES, not is_mixed)]

    def check(self, corpus: Corpus) -> None:
        check_texts(corpus, [*corpus.systems.values(), *corpus.references], self.analysis)

    def compute(self, corpus: Corpus) -> Computed:
        judge = _PrecisionJudge(corpus, self)
        precision = judge.precision()
        found, facts = {PRECISION: precision}, {}
        if F_SCORE in self.columns:
            recalled = super().compute(corpus)
            recall, facts = recalled.values[..., 0], dict(recalled.facts)
            found[F_SCORE] = 2 * precision * recall / np.maximum(precision + recall, 1e-300)
        values = np.stack([found[column] for column in self.columns], axis=2)
        extracts = self.matcher != "lexical" or facts.get("units") not in (None, "given")
        uses = [*judge.matcher.uses, *(extraction_uses(self) if extracts else ())]
        return Computed(
            values, uses, facts, judge.matcher.settled, details=Judged(judge.verdicts_on)
        )


class _PrecisionJudge:
    """Words judge the summary's sentences. A model judges its units, as it does a reference's."""

    def __init__(self, corpus: Corpus, settings: ContentPrecision) -> None:
        self._corpus, self._settings = corpus, settings
        self._analyzer = analyzer_for(corpus, settings.analysis)
        self._lexicon = Lexicon(settings.analysis)
        self._share = settings.share_of_model(extracted=True)
        alone = (
            replace(settings, matcher="nli", model_share=None) if settings.uses_nli else settings
        )
        self.matcher = settings.loaded("precision", partial(Matcher, alone, extracted=True))
        self._by_model: dict[str, list[Held]] = {}
        self._lock = threading.Lock()  # a report asks for verdicts on several threads

    def precision(self) -> Floats:
        """[system, example]"""
        corpus, by_label = self._corpus, self._settings.presence.startswith("l")
        values = np.zeros((len(corpus.systems), len(corpus.ids)))
        for example in range(len(corpus.ids)) if self._share < 1 else ():
            held = self._by_words(example, list(corpus.systems))
            values[:, example] = [(1 - self._share) * one.share(by_label) for one in held]
        for row, system in enumerate(corpus.systems if self._settings.matcher != "lexical" else ()):
            self._by_model[system] = list(self._by_units(system))
            values[row] += [self._share * one.share(by_label) for one in self._by_model[system]]
        return values

    def verdicts_on(self, system: str, example: int) -> list[Verdicts]:
        found = []
        if system in self._corpus.systems and self._share < 1:
            with self._lock:
                (held,) = self._by_words(example, [system])
            found.append(Verdicts("precision by words", list(held.verdicts()), _SENTENCES))
        if system in self._by_model:
            held = self._by_model[system][example]
            found.append(Verdicts("precision by the model", list(held.verdicts()), _UNITS))
        return [verdicts for verdicts in found if verdicts.units]

    def _references(self, example: int) -> list[list[str]]:
        texts = sorted(self._corpus.references_of(example))
        references = list(filter(None, map(self._analyzer.sentences, texts)))
        is_pooled = references and self._settings.multi_ref == "pool"
        return [[*chain(*references)]] if is_pooled else references

    def _by_words(self, example: int, systems: Sequence[str]) -> Iterator[Held]:
        references = self._references(example)
        for system in systems:
            case = Case(
                self._analyzer.sentences(self._corpus.systems[system][example] or ""), references
            )
            terms = self._lexicon.terms(case.units)
            support, nearest = np.zeros((2, len(references), len(terms)))
            for row, sentences in enumerate(self.matcher.respelled(case)):
                given = self._lexicon.terms(sentences)
                support[row] = held_shares(terms, [*chain(*given)])
                shared = [[len(set(own).intersection(one)) for own in terms] for one in given]
                nearest[row] = best_rows(np.array(shared, float))
            judgement = Judgement(support, support >= THRESHOLD, nearest.astype(np.intp))
            yield Held(case, list(map(len, terms)), self.matcher.less_contradicted(case, judgement))

    def _by_units(self, system: str) -> Iterator[Held]:
        corpus = self._corpus
        units: list[list[str]] = [[] for _ in corpus.ids]
        swapped = corpus._replace(references=[corpus.systems[system]])
        for sentence in extract_sentences(swapped, self._settings, english_layout=True):
            units[sentence.example] += sentence.units
        for start in range(0, len(units), _EXAMPLES_AT_ONCE):
            some = enumerate(units[start : start + _EXAMPLES_AT_ONCE], start)
            cases = [Case(own, self._references(example)) for example, own in some]
            # The matcher needs a reference, even where there is none.
            filled = [case._replace(summaries=case.summaries or [[]]) for case in cases]
            self.matcher.check_readable(
                text for case in cases for text in chain(case.units, *case.summaries)
            )
            for case, judgement in zip(cases, self.matcher.judge(filled), strict=True):
                yield Held(case, [1] * len(case.units), judgement)


def held_shares(sentences: Sequence[Sequence[str]], reference: Sequence[str]) -> list[float]:
    """For each sentence, the mean share of a word's letter trigrams that the reference has.

    A trigram of the reference serves once, so a summary gains nothing by saying a thing again. Any
    word has a few trigrams by chance, so each share is squared.
    """
    left = Counter(chain.from_iterable(map(trigrams, reference)))

    def spend(word: str) -> float:
        parts, held = trigrams(word), 0
        for part in parts:
            if left.get(part):
                left[part] -= 1
                held += 1
        return (held / len(parts)) ** 2

    return [sum(map(spend, words)) / (len(words) or 1) for words in sentences]
