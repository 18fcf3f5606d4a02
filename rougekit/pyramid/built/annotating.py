"""Annotates each summary against its example's pyramid, and scores the annotations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.io.output import Result
from rougekit.io.sheets import Cell, Sheet
from rougekit.measures.contract import HIGHER, Computed, Family, Measure
from rougekit.measures.verdicts import Verdicts
from rougekit.options import option
from rougekit.parallel import run_all
from rougekit.pyramid.built.assignment import UNMATCHED, assign
from rougekit.pyramid.built.building import build_pyramids, check_topics, topics_of
from rougekit.pyramid.built.segments import Segmented, Segmenter, check_size
from rougekit.pyramid.built.settings import BuildSettings
from rougekit.pyramid.built.similarity import Similarity
from rougekit.pyramid.formulas import DEFAULT_RULES, PRESETS, pyramid_score
from rougekit.pyramid.types import Annotation, Contributor, Pyramid, Unit, Weighting
from rougekit.pyramid.verdicts import annotated_verdicts
from rougekit.scores import Scores
from rougekit.signature import count_text

COLUMNS = ("pyramid.raw", "pyramid.quality", "pyramid.coverage", "pyramid.comprehensive")
_SUMMARIES_AT_ONCE = 250

SummaryPlace = tuple[str, int]  # a system and an example


@dataclass(frozen=True, repr=False)
class Annotations(Result):
    """`by_system` has an annotation for each example, or None where the summary is missing.

    As a table it is each summary's segments in order, with the unit that each one matches.
    """

    examples: Sequence[str]
    by_system: dict[str, list[Annotation | None]]
    weighting: Weighting
    scored: Scores | None = None

    def __iter__(self) -> Iterator[tuple[str, str, Annotation]]:
        """Each system and example that has a summary, with its annotation."""
        for system, annotations in self.by_system.items():
            for example, annotation in zip(self.examples, annotations, strict=True):
                if annotation is not None:
                    yield system, example, annotation

    def scores(self) -> Scores:
        assert self.scored is not None
        return self.scored

    @property
    def signature(self) -> str:
        return self.scores().signature

    def verdicts_on(self, system: str, example: int) -> list[Verdicts]:
        annotation = self.by_system[system][example] if system in self.by_system else None
        return annotated_verdicts("pyramid.annotate", annotation) if annotation else []

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        header = ["system", "example", "weight", "unit", "segment"]
        return Sheet(header, self._rows(), (), self.signature, self.scores().matching)

    def _rows(self) -> Iterator[list[Cell]]:
        for system, example, annotation in self:
            units = {unit.uid: unit for unit in annotation.pyramid.units}
            said = [
                (words, units[uid]) for uid, group in annotation.matches.items() for words in group
            ]
            everything = [*said, *((words, None) for words in annotation.unmatched)]
            for segment, unit in sorted(everything, key=lambda pair: pair[0].parts[0].start):
                weight, label = (
                    (unit.weight(self.weighting), unit.label.strip()) if unit else (0, None)
                )
                yield [system, example, weight, label, segment.label]


@dataclass(frozen=True, kw_only=True)
class AnnotatedPyramid(BuildSettings, Family):
    """Pyramid scores by matching segments with a given pyramid, or one built from references."""

    names = ("pyramid.annotate",)
    inputs = ("units",)
    facts = (*Family.facts, "pyramids")
    needs_model = True

    threshold: float = option(0.5, "The least similarity of a segment and its unit.", within=(0, 1))

    def measures_named(self, name: str) -> Sequence[Measure]:
        columns = dict.fromkeys(COLUMNS, HIGHER)
        return [Measure("pyramid.annotate", columns, ("units or references",), ("pool",))]

    def check(self, corpus: Corpus) -> None:
        segmenter = Segmenter(self, corpus.presplit)
        if corpus.units:
            _check_pyramids(corpus.units, corpus.ids)
        else:
            check_topics(topics_of(corpus), segmenter)
        for name, column in corpus.systems.items():
            for example, text in zip(corpus.ids, column, strict=True):
                segmenter.check([text or ""], f"the summary by {name} of example {example}")

    def compute(self, corpus: Corpus) -> Computed:
        segmenter, rules = Segmenter(self, corpus.presplit), PRESETS.get(self.preset, DEFAULT_RULES)
        similarity = Similarity(self, _all_texts(corpus, corpus.units or ()))
        pyramids = corpus.units or build_pyramids(topics_of(corpus), segmenter, similarity, self)
        by_system: dict[str, list[Annotation | None]] = {
            name: [None] * len(corpus.ids) for name in corpus.systems
        }
        values = np.full((len(by_system), len(corpus.ids), len(COLUMNS)), np.nan)

        def annotate_some(places: Sequence[SummaryPlace]) -> None:
            pyramid = pyramids[places[0][1]]
            weights = {unit.uid: unit.weight(rules.weighting) for unit in pyramid.units}
            texts = [segmenter.segmented(corpus.systems[name][at] or "") for name, at in places]
            found = _annotations(pyramid, texts, similarity, self.threshold)
            for (name, at), annotation in zip(places, found, strict=True):
                by_system[name][at] = annotation
                raw = sum(weights[uid] for uid in annotation.matches)
                values[list(by_system).index(name), at] = pyramid_score(
                    list(weights.values()), pyramid.reference_count, raw, annotation.size, rules
                )

        run_all(annotate_some, _batches(corpus, pyramids), 1, "annotating")
        facts = {"pyramids": "given" if corpus.units else "built"}
        facts["references"] = count_text({pyramid.reference_count for pyramid in pyramids})
        details = Annotations(corpus.ids, by_system, rules.weighting)
        return Computed(values, similarity.uses, facts, details=details)


def _batches(corpus: Corpus, pyramids: Sequence[Pyramid]) -> list[list[SummaryPlace]]:
    """The summaries of a batch have the same pyramid."""
    groups: dict[int, list[SummaryPlace]] = {}
    for name, column in corpus.systems.items():
        for at, (text, pyramid) in enumerate(zip(column, pyramids, strict=True)):
            if text is not None:
                groups.setdefault(id(pyramid), []).append((name, at))
    step = _SUMMARIES_AT_ONCE
    return [own[at : at + step] for own in groups.values() for at in range(0, len(own), step)]


def _check_pyramids(pyramids: Sequence[Pyramid], ids: Sequence[str]) -> None:
    if not all(isinstance(pyramid, Pyramid) for pyramid in pyramids):
        raise RougekitError("pyramid.annotate needs pyramids for its units; give .pyr files")
    distinct = {
        id(pyramid): (pyramid, name) for pyramid, name in zip(pyramids, ids, strict=True)
    }.values()
    for pyramid, name in distinct:
        check_size(len(pyramid.units), f"the pyramid of example {name}")
        if not pyramid.reference_count or not any(pyramid.weights()):
            raise RougekitError(f"the pyramid of example {name} has no units; check its file")
    if unknown := [name for pyramid, name in distinct if not pyramid.references]:
        warn(
            f"the pyramid of example {some_of(unknown)} does not mark its references, so coverage"
            " takes the greatest weight for their number"
        )


def _all_texts(corpus: Corpus, pyramids: Sequence[Pyramid]) -> Iterator[str]:
    yield from filter(None, chain(*corpus.systems.values(), *corpus.references))
    for pyramid in {id(pyramid): pyramid for pyramid in pyramids}.values():
        yield from (text for unit in pyramid.units for text in _wordings(unit))


def _wordings(unit: Unit) -> list[str]:
    """A person's contributors are often fragments, which the label completes."""
    labels = [unit.label, *(contributor.label for contributor in unit.contributors)]
    return sorted({" ".join(label.replace("...", " ").split()) for label in labels} - {""}) or [""]


def _annotations(
    pyramid: Pyramid, summaries: Sequence[Segmented], similarity: Similarity, threshold: float
) -> Iterator[Annotation]:
    # Ties go to the heavier unit, and never by the order of a file.
    units = [unit for unit in pyramid.units if unit.contributors]
    units.sort(key=lambda unit: (-unit.weight(), -len(unit.contributors), _wordings(unit)))
    texts = [segment.text for summary in summaries for segment in summary.segments]
    ends = np.cumsum([len(summary.segments) for summary in summaries])
    likeness = similarity.between(texts, list(map(_wordings, units)))
    similarity.drop_contradictions(likeness, texts, [unit.label for unit in units], threshold)
    parts = np.split(likeness, ends[:-1])
    for (text, segments), rows in zip(summaries, parts, strict=False):
        found = assign(segments, rows, threshold)
        said = [
            (unit, Contributor.of_spans(text, [segments[at].span])) for at, unit in found.items()
        ]
        matches: dict[int, tuple[Contributor, ...]] = {
            units[unit].uid: (words,) for unit, words in said if unit != UNMATCHED
        }
        unmatched = tuple(words for unit, words in said if unit == UNMATCHED)
        yield Annotation(pyramid, text, matches, unmatched)
