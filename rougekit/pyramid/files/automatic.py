"""The files and tables of `pyramid auto`: units in; verdicts, doubts and annotations out."""

from collections.abc import Iterator, Sequence

from rougekit.corpus import Corpus
from rougekit.io.sheets import Cell, Sheet
from rougekit.pyramid.auto.annotations import annotation_of, pyramid_of
from rougekit.pyramid.auto.extraction import Sentence, most_doubtful_first
from rougekit.pyramid.auto.scoring import Matching
from rougekit.pyramid.auto.units import GivenUnits
from rougekit.pyramid.types import Annotation, Pyramid


def verdict_table(matching: Matching) -> Sheet:
    def rows() -> Iterator[list[Cell]]:
        for system in matching.corpus.systems:
            for example, name in enumerate(matching.corpus.ids):
                for unit, weight, support, present, sentence in matching.verdicts(system, example):
                    shown_weight = int(weight) if weight == int(weight) else weight
                    yield [system, name, shown_weight, support, int(present), unit, sentence]

    header = ["system", "example", "weight", "support", "present", "unit", "sentence"]
    return Sheet(header, rows(), signature=matching.signature)


def doubt_table(corpus: Corpus, sentences: Sequence[Sentence]) -> Sheet:
    ranked = (sentences[at] for at in most_doubtful_first(sentences))
    rows: list[list[Cell]] = [
        [corpus.ids[it.example], it.doubt, it.text, " | ".join(it.units)] for it in ranked
    ]
    return Sheet(["example", "doubt", "sentence", "units"], rows)


def annotations_of(
    matching: Matching, given: GivenUnits | None
) -> Iterator[tuple[str, str, Annotation]]:
    """With its system and example, for each summary that had units to match."""
    kept = given if given and matching.settings.human_share is None else matching.units
    pyramids = [it if isinstance(it, Pyramid) else pyramid_of(it) for it in kept]
    for system, summaries in matching.corpus.systems.items():
        for example, (name, pyramid) in enumerate(zip(matching.corpus.ids, pyramids, strict=True)):
            if summaries[example] is not None and pyramid.units:
                yield system, name, annotation_of(matching, system, example, pyramid)
