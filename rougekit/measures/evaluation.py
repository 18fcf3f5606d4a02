"""The one way from a corpus to its scores, for every command, function and measure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.contract import Computed, Family
from rougekit.measures.request import Request
from rougekit.packed import absent_rows
from rougekit.pooling import joined_pooling
from rougekit.resampling import Floats
from rougekit.scores import Scores, check_size
from rougekit.signature import LONG_RELEASE, count_text

Detail = TypeVar("Detail")


class Evaluated(NamedTuple):
    scores: Scores
    details: list[Any]
    """Of each family that has any"""

    def detail(self, kind: type[Detail]) -> Detail:
        return next(detail for detail in self.details if isinstance(detail, kind))


def evaluate(corpus: Corpus, request: Request) -> Evaluated:
    """Checks all needs before any work, shares tokens among the families, signs and joins."""
    facts = _facts(corpus, request)
    check_size(len(corpus.systems), len(corpus.ids), len(request.outputs))
    if len(request.families) > 1 and corpus.memo is None:
        corpus = corpus._replace(memo={})
    in_use = corpus if "sources" in facts else corpus._replace(sources=())
    families = [family.suited_to(in_use) for family in request.families]
    for family in families:
        family.check(corpus)
    results = _computed(corpus, families)
    for result in results:
        facts |= result.facts
    if corpus.presplit and any(
        one.needs_sentences and one.analysis.find_sentences for one in families
    ):
        facts["sentences"] = "given"
    settled = [
        {**result.settled, **({} if suited is asked else {"tokenizer": suited.tokenizer})}
        for result, suited, asked in zip(results, families, request.families, strict=True)
    ]
    uses = [
        used
        for family, result in zip(families, results, strict=True)
        for used in (*family.uses(corpus.presplit), *result.uses)
    ]
    scores = _joined(corpus, request, results, request.sign(facts, uses, settled))
    return Evaluated(scores, [result.details for result in results if result.details is not None])


def _facts(corpus: Corpus, request: Request) -> dict[str, str]:
    """How many references and sources are in use. It refuses a corpus that lacks any."""
    counts: dict[str, set[int]] = {}
    is_old = request.rerun is not None and request.rerun.release == LONG_RELEASE
    for family in request.families:
        for measure in family.measures:
            parts = measure.parts_in(corpus)
            for part in {"references", "sources"}.intersection(parts) - counts.keys():
                counts[part] = corpus.counts_of(getattr(corpus, part))
            has_several = "references" in parts and max(counts["references"]) > 1
            if has_several and family.multi_ref not in (None, *measure.rules) and not is_old:
                choices = " or ".join(f"{measure.name}(multi-ref={rule})" for rule in measure.rules)
                raise RougekitError(
                    f"{measure.name} cannot follow --multi-ref {family.multi_ref}; "
                    + (f"give it its own rule: {choices}" if choices else "leave that option out")
                )
    return {part: count_text(counts[part]) for part in sorted(counts)}


def _computed(corpus: Corpus, families: Sequence[Family]) -> list[Computed]:
    """Tokens with their sentences also serve those that need none, so such families go first."""
    sharers = Counter(family.analysis for family in families if "tokenizer" in family.declared())
    results = {}
    for number in sorted(range(len(families)), key=lambda at: not families[at].needs_sentences):
        family = families[number]
        keeps_tokens = sharers[family.analysis] > 1 or len(families) == 1
        results[number] = family.compute(corpus if keeps_tokens else corpus._replace(memo=None))
    return [results[number] for number in range(len(families))]


def _joined(
    corpus: Corpus, request: Request, results: Sequence[Computed], signature: str
) -> Scores:
    own_systems = [list(result.systems or corpus.systems) for result in results]
    systems = list(dict.fromkeys(name for own in own_systems for name in own))

    def of_all_systems(values: Floats, own: list[str]) -> Floats:
        if own == systems:
            return values
        padded = np.full((len(systems), *values.shape[1:]), np.nan)
        padded[[systems.index(name) for name in own]] = values
        return padded

    parts = []
    absent = [list(absent_rows(summaries)) for summaries in corpus.systems.values()]
    for result, own in zip(results, own_systems, strict=True):
        values, pooling = result.values, result.pooling
        for row, examples in enumerate(() if result.systems else absent):
            for array in (values, *([pooling.statistics] if pooling else [])):
                array[row, examples] = np.nan
        pooling = pooling and pooling._replace(statistics=of_all_systems(pooling.statistics, own))
        parts.append((of_all_systems(values, own), pooling))
    first = request.families[0]
    places = [
        (at, column) for at, family in enumerate(request.families) for column in family.columns
    ]
    scores = Scores(
        systems,
        corpus.ids,
        [f"{at}/{column}" for at, column in places],
        parts[0][0] if len(parts) == 1 else np.concatenate([values for values, _ in parts], axis=2),
        signature,
        first.bootstrap,
        pooling=joined_pooling(parts),
        jobs=first.jobs,
        matching=corpus.matching,
        fields=corpus.fields,
    )
    order = [places.index((output.family, output.column)) for output in request.outputs]
    titled = replace(scores.at_columns(order), columns=[output.title for output in request.outputs])
    return titled.directed({output.title: output.better for output in request.outputs})
