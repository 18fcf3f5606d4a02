"""What `pyramid auto` saves: the doubts on its units, and annotations."""

from collections.abc import Iterator, Sequence

from rougekit.corpus import Corpus
from rougekit.io.sheets import Cell, Sheet
from rougekit.pyramid.auto.annotations import annotation_of, pyramid_of
from rougekit.pyramid.auto.extraction import Sentence, most_doubtful_first
from rougekit.pyramid.auto.family import Matching
from rougekit.pyramid.types import Annotation, Pyramid


def doubt_table(corpus: Corpus, sentences: Sequence[Sentence]) -> Sheet:
    ranked = (sentences[at] for at in most_doubtful_first(sentences))
    rows: list[list[Cell]] = [
        [corpus.ids[one.example], one.doubt, one.text, " | ".join(one.units)] for one in ranked
    ]
    return Sheet(["example", "doubt", "sentence", "units"], rows)


def annotations_of(matching: Matching) -> Iterator[tuple[str, str, Annotation]]:
    """With its system and example, for each summary that had units to match."""
    given = matching.corpus.units
    kept = given if given and matching.settings.human_share is None else matching.units
    pyramids = [units if isinstance(units, Pyramid) else pyramid_of(units) for units in kept]
    for system, summaries in matching.corpus.systems.items():
        for example, (name, pyramid) in enumerate(zip(matching.corpus.ids, pyramids, strict=True)):
            if summaries[example] is not None and pyramid.units:
                yield system, name, annotation_of(matching, system, example, pyramid)
