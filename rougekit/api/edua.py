from collections.abc import Iterable
from typing import Any

from rougekit.corpus import Groups, Hypotheses, group_of
from rougekit.files import FilePath
from rougekit.inputs.arguments import needed_corpus, take_texts
from rougekit.inputs.units import with_pyramids
from rougekit.io.formats import Reading
from rougekit.pyramid.built.annotating import Annotations, annotate
from rougekit.pyramid.built.building import Topic, build
from rougekit.pyramid.built.settings import AnnotateSettings, BuildSettings
from rougekit.pyramid.types import Pyramid

Pyramids = FilePath | Pyramid | Iterable[FilePath] | Iterable[Pyramid]


def pyramid_build(references: Iterable[str], **options: Any) -> Pyramid:
    """The pyramid of one example's references, as `rougekit pyramid build` makes it.

    The options mirror the command's: `lang="de"`, `vectors="cc.de.300.vec"` and so on.
    """
    settings, texts = BuildSettings.create(**options), group_of(references, "references")
    return build([Topic("1", texts)], settings).pyramids[0]


def pyramid_annotate(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: Groups | None = None,
    ids: Iterable[object] | None = None,
    pyramids: Pyramids | None = None,
    **options: Any,
) -> Annotations:
    """Match summaries with pyramids, as `rougekit pyramid annotate` does. Ask it for `scores()`.

    `pyramids` is one for all examples or one for each, as `Pyramid`s, files or a folder. Without
    it, they are built from the references.
    """
    texts = take_texts(options, hypotheses=hypotheses, references=references, ids=ids)
    reading = Reading.take(options)
    settings = AnnotateSettings.create(**options)
    corpus = needed_corpus(corpus, texts, reading, "ref" if pyramids is None else None)
    corpus = with_pyramids(corpus, reading, pyramids)
    return annotate(corpus, settings, corpus.units)
