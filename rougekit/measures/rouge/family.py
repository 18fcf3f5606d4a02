"""ROUGE's options, and its scores of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Literal

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.kernels.combine import scores_of_totals
from rougekit.measures.contract import HIGHER, Computed, Family, Measure, PairScorer, Rule
from rougekit.measures.rouge.engine import Recount, Rules, score_corpus
from rougekit.measures.rouge.names import EXAMPLES, RougeMeasure, parse_measure
from rougekit.measures.rouge.pairs import RougePairs, empty_reference_message
from rougekit.options import option
from rougekit.pooling import Pooling
from rougekit.resampling import Floats
from rougekit.text.analysis import PERL_TEXT, Analysis, as_it_is

PRESET_ANALYSES = {None: Analysis(), "rouge155": PERL_TEXT, "rouge-score": as_it_is("rouge-score")}
LCS_OF_PACKAGES: dict[str | None, Literal["L", "Lsum"]] = {"rouge": "Lsum", "rouge-chinese": "L"}
"""Those that count distinct n-grams. Each has one kind of LCS, which both our names then give."""
PRESET_ANALYSES |= {
    package: as_it_is("verbatim")._replace(sentence_tool=package) for package in LCS_OF_PACKAGES
}
RULES: tuple[Rule, ...] = ("pool", "best", "mean", "jackknife", "jackknife-pool")


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Rouge(Family):
    """Words, word pairs and subsequences that a summary shares with its references."""

    names: ClassVar[tuple[str, ...]] = EXAMPLES

    preset: Literal["rouge155", "rouge-score", "rouge", "rouge-chinese"] | None = option(
        None, "Give that tool's scores."
    )
    average: Literal["example", "corpus"] = option(
        "example", "Average the examples' scores, or sum their counts first."
    )
    alpha: float = option(0.5, "The weight of precision in F.", within=(0, 1))
    ties: Literal["recall", "first"] = option(
        "recall", "Which of several best references counts. The presets take the first."
    )

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"ties": "first", "keep_reasoning": True} if given.get("preset") else {}

    def counted_as(self, name: str) -> RougeMeasure:
        measure = parse_measure(name)
        if self.preset not in LCS_OF_PACKAGES or measure.kind == "N":
            return measure
        if measure.kind not in ("L", "Lsum"):
            raise RougekitError(
                f"the package {self.preset} has no {measure.name}; leave out that or the preset"
            )
        return measure._replace(kind=LCS_OF_PACKAGES[self.preset])

    def measures_named(self, name: str) -> Sequence[Measure]:
        counted = self.counted_as(name)
        rules = ("best", *RULES[:1], *RULES[2:]) if self.preset == "rouge-score" else RULES
        columns = dict.fromkeys(counted.columns, HIGHER)
        return [Measure(counted.name, columns, ("references",), rules)]

    def base_analysis(self) -> Analysis:
        return PRESET_ANALYSES[self.preset]

    def stemmer_choice(self) -> bool | str:
        choice = super().stemmer_choice()
        is_googles = choice is True and self.preset == "rouge-score" and self.is_english
        return "nltk" if is_googles else choice

    @property
    def needs_sentences(self) -> bool:
        return self.rules.need_sentences

    @cached_property
    def rules(self) -> Rules:
        rule = self.rule(self.measures[0])
        return Rules(
            tuple(dict.fromkeys(map(self.counted_as, self.metrics))),
            best=rule in ("best", "jackknife"),
            mean=rule == "mean",
            jackknife=rule.startswith("jackknife"),
            alpha=self.alpha,
            rouge155=self.preset == "rouge155",
            first_of_ties=self.ties == "first",
            distinct=self.preset in LCS_OF_PACKAGES,
        )

    def compute(self, corpus: Corpus, recount: Recount | None = None) -> Computed:
        rules, is_pooled = self.rules._replace(recount=recount), self.average == "corpus"
        found = score_corpus(corpus, self.analysis, rules, self.jobs, keep_counts=is_pooled)
        if found.empty_references:
            examples = dict.fromkeys(corpus.ids[example] for example, _ in found.empty_references)
            warn(empty_reference_message(f"example {some_of(list(examples))}", self.analysis))
        shape = len(corpus.systems), len(corpus.ids), 3 * len(rules.measures)
        pooling = None
        if is_pooled:
            pooling = Pooling(np.frombuffer(found.counts).reshape(shape), partial(_pooled, rules))
        return Computed(np.frombuffer(found.scores).reshape(shape), pooling=pooling)

    def pair_scorer(self) -> PairScorer | None:
        return RougePairs(self.analysis, self.rules, may_fall_back=self.tokenizer is None).score


def marking(families: Sequence[Family]) -> Rouge:
    """The settings of the marks in views, which show ROUGE's hits whatever else is scored."""
    for family in families:
        if type(family) is Rouge:
            return family
    first = next((family for family in families if "lang" in family.declared()), Rouge())
    shared = {name: getattr(first, name) for name in Family.declared() if name != "multi_ref"}
    return replace(Rouge(metrics=("rougeL",)), **shared)


def _pooled(rules: Rules, totals: Floats, sizes: Floats) -> Floats:
    # ROUGE-1.5.5 does not undo ROUGE-W's weighting when it pools examples.
    weights = [0.0 if rules.rouge155 else measure.weight for measure in rules.measures]
    flat = np.ascontiguousarray(totals).reshape(-1).data
    scores = scores_of_totals(flat, weights, rules.alpha)  # type: ignore[arg-type]
    return np.array(scores).reshape(totals.shape)
