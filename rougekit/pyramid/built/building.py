"""A pyramid from the references of one example."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of, warn
from rougekit.parallel import run_all
from rougekit.pyramid.built.grouping import Graph, Group, group_segments
from rougekit.pyramid.built.segments import Segmented, Segmenter
from rougekit.pyramid.built.settings import BuildSettings
from rougekit.pyramid.built.similarity import Similarity
from rougekit.pyramid.types import Pyramid, Unit
from rougekit.signature import count_text


class Topic(NamedTuple):
    name: str
    references: Sequence[str]
    authors: Sequence[str] = ()  # a name for each reference, if they have names


class Built(NamedTuple):
    pyramids: list[Pyramid]
    signature: str


def topics_of(corpus: Corpus) -> list[Topic]:
    return [Topic(name, corpus.references_of(at)) for at, name in enumerate(corpus.ids)]


def build(topics: Sequence[Topic], settings: BuildSettings, presplit: bool = False) -> Built:
    references = [text for topic in topics for text in topic.references]
    settings = settings.suited_to(Corpus((), {}, [references]))
    segmenter = Segmenter(settings, presplit)
    check_topics(topics, segmenter)
    similarity = Similarity(settings, references)
    pyramids = build_pyramids(topics, segmenter, similarity, settings)
    counts = count_text({pyramid.reference_count for pyramid in pyramids})
    return Built(pyramids, settings.sign([*settings.uses(), *similarity.uses], references=counts))


def build_pyramids(
    topics: Sequence[Topic], segmenter: Segmenter, similarity: Similarity, settings: BuildSettings
) -> list[Pyramid]:
    build_one = partial(_build, segmenter=segmenter, similarity=similarity, settings=settings)
    return run_all(build_one, topics, 1, "building")


def check_topics(topics: Sequence[Topic], segmenter: Segmenter) -> None:
    """Comes before a model or vectors are loaded."""
    if lonely := [topic.name for topic in topics if len(topic.references) < 2]:
        raise RougekitError(
            f"a pyramid needs two references or more, and example {some_of(lonely)} has not;"
            " give more, or use rougekit pyramid auto --ref"
        )
    most = max(len(topic.references) for topic in topics)
    limits.check_range("the number of a pyramid's references", most, 2, limits.BUILT_REFERENCES)
    for topic in topics:
        segmenter.check(topic.references, f"example {topic.name}")


def _build(
    topic: Topic, segmenter: Segmenter, similarity: Similarity, settings: BuildSettings
) -> Pyramid:
    references, authors = _in_order(topic, segmenter)
    placed = [
        (at, segment) for at, reference in enumerate(references) for segment in reference.segments
    ]
    texts = [segment.text for _, segment in placed]
    likeness = similarity.between(texts, [[text] for text in texts])
    similarity.drop_contradictions(likeness, texts, texts, settings.link_threshold)
    likeness = np.minimum(likeness, likeness.T)
    places = np.array([(at, segment.sentence, segment.cut) for at, segment in placed])
    sentences = np.unique(places[:, :2], axis=0, return_inverse=True)[1].reshape(-1)
    graph = Graph(likeness, places[:, 0], sentences, places[:, 2])
    groups = group_segments(graph, settings.link_threshold, settings.tier_limits)
    pyramid = Pyramid.of_references([reference.text for reference in references], authors)

    def unit(uid: int, group: Group) -> Unit:
        central = group[graph.similarity[np.ix_(group, group)].sum(axis=1).argmax()]
        members = (pyramid.contributor(placed[at][0], [placed[at][1].span]) for at in group)
        return Unit(uid, placed[central][1].text, tuple(members))

    groups.sort(key=lambda group: (-len(group), group))
    units = tuple(unit(uid, group) for uid, group in enumerate(groups, 1))
    return pyramid._replace(units=units)


def _in_order(topic: Topic, segmenter: Segmenter) -> tuple[list[Segmented], list[str]]:
    """Sorted by their text, so that no tie is broken by the order of the files."""
    authors = topic.authors or [""] * len(topic.references)
    named = sorted(zip(map(segmenter.segmented, topic.references), authors, strict=True))
    kept = [(reference, author) for reference, author in named if reference.segments]
    if not kept:
        raise RougekitError(f"the references of example {topic.name} have no words; check them")
    if len(kept) < len(named):
        warn(f"example {topic.name} has a reference with no words, which is left out")
    return [reference for reference, _ in kept], [author for _, author in kept if topic.authors]
