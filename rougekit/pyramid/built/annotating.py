"""Annotates each summary against its example's pyramid, and scores the annotations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.parallel import run_all
from rougekit.pyramid.built.assignment import UNMATCHED, assign
from rougekit.pyramid.built.building import build_pyramids, check_topics, topics_of
from rougekit.pyramid.built.segments import Segmented, Segmenter, check_size
from rougekit.pyramid.built.settings import AnnotateSettings
from rougekit.pyramid.built.similarity import Similarity
from rougekit.pyramid.formulas import pyramid_score
from rougekit.pyramid.types import Annotation, Contributor, Pyramid, Unit
from rougekit.scores import Scores
from rougekit.signature import count_text
from rougekit.text.suitability import note_reasoning

COLUMNS = ("pyramid.raw", "pyramid.quality", "pyramid.coverage", "pyramid.comprehensive")
_SUMMARIES_AT_ONCE = 250

Place = tuple[str, int]  # a system and an example


@dataclass(frozen=True)
class Annotations:
    """`by_system` has an annotation for each example, or None where the summary is missing."""

    examples: Sequence[str]
    by_system: dict[str, list[Annotation | None]]
    settings: AnnotateSettings
    signature: str

    def __iter__(self) -> Iterator[tuple[str, str, Annotation]]:
        """Each system and example that has a summary, with its annotation."""
        for system, annotations in self.by_system.items():
            for example, annotation in zip(self.examples, annotations, strict=True):
                if annotation is not None:
                    yield system, example, annotation

    def scores(self) -> Scores:
        rules = self.settings.rules
        values = np.full((len(self.by_system), len(self.examples), len(COLUMNS)), np.nan)
        for row, annotations in zip(values, self.by_system.values(), strict=True):
            for example, annotation in enumerate(annotations):
                if annotation is not None:
                    pyramid = annotation.pyramid
                    weights = {unit.uid: unit.weight(rules.weighting) for unit in pyramid.units}
                    raw = sum(weights[uid] for uid in annotation.matches)
                    row[example] = pyramid_score(
                        list(weights.values()), pyramid.reference_count, raw, annotation.size, rules
                    )
        return Scores(
            systems=list(self.by_system),
            examples=self.examples,
            columns=COLUMNS,
            values=values,
            signature=self.signature,
            bootstrap=self.settings.bootstrap,
            jobs=self.settings.jobs,
        )


def annotate(
    corpus: Corpus, settings: AnnotateSettings, pyramids: Sequence[Pyramid] | None = None
) -> Annotations:
    """Against a pyramid for each example, or else against those built from the references."""
    note_reasoning(corpus, settings.analysis)
    segmenter = Segmenter(settings, corpus.presplit)
    if pyramids is not None:
        _check_pyramids(pyramids, corpus.ids)
    elif corpus.references:
        check_topics(topics_of(corpus), segmenter)
    else:
        raise RougekitError("give a pyramid with --pyramid, or references to build one with --ref")
    for name, column in corpus.systems.items():
        for example, text in zip(corpus.ids, column, strict=True):
            segmenter.check([text or ""], f"the summary by {name} of example {example}")
    similarity = Similarity(settings, _all_texts(corpus, pyramids or ()))
    origin = "built" if pyramids is None else "given"
    chosen = pyramids or build_pyramids(topics_of(corpus), segmenter, similarity, settings)
    by_system: dict[str, list[Annotation | None]] = {
        name: [None] * len(corpus.ids) for name in corpus.systems
    }

    def annotate_some(places: Sequence[Place]) -> None:
        summaries = [segmenter.segmented(corpus.systems[name][at] or "") for name, at in places]
        found = _annotations(chosen[places[0][1]], summaries, similarity, settings.threshold)
        for (name, at), annotation in zip(places, found, strict=True):
            by_system[name][at] = annotation

    run_all(annotate_some, _batches(corpus, chosen), 1, "annotating")
    counts = count_text({pyramid.reference_count for pyramid in chosen})
    signature = settings.sign(**similarity.facts, pyramids=origin, references=counts)
    return Annotations(corpus.ids, by_system, settings, signature)


def _batches(corpus: Corpus, pyramids: Sequence[Pyramid]) -> list[list[Place]]:
    """The summaries of a batch have the same pyramid."""
    groups: dict[int, list[Place]] = {}
    for name, column in corpus.systems.items():
        for at, (text, pyramid) in enumerate(zip(column, pyramids, strict=True)):
            if text is not None:
                groups.setdefault(id(pyramid), []).append((name, at))
    step = _SUMMARIES_AT_ONCE
    return [it[at : at + step] for it in groups.values() for at in range(0, len(it), step)]


def _check_pyramids(pyramids: Sequence[Pyramid], ids: Sequence[str]) -> None:
    distinct = {id(it): (it, name) for it, name in zip(pyramids, ids, strict=True)}.values()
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
    for pyramid in {id(it): it for it in pyramids}.values():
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
