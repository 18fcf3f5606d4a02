"""From the inputs of `pyramid score` and `pyramid describe` to what is scored or described."""

from collections.abc import Iterable

from rougekit.by_file import ByFile
from rougekit.files import FilePath
from rougekit.io.folders import natural_order
from rougekit.parallel import run_all
from rougekit.pyramid.description import Description, annotation_oddities, describe
from rougekit.pyramid.files.listing import list_files
from rougekit.pyramid.files.naming import name_annotations, name_topics
from rougekit.pyramid.files.reading import Reader
from rougekit.pyramid.types import Annotated, Weighting


def read_annotated(
    paths: Iterable[FilePath],
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: ByFile = None,
) -> list[Annotated]:
    """In the order of their systems and topics."""
    files = list_files(paths, ["pan"], manifest, name_pattern, encoding)
    reader = Reader(encoding, header_pattern)
    annotations = run_all(reader.annotation, [file.path for file in files], 1, "reading")
    named = zip(files, name_annotations(files, annotations), annotations, strict=True)
    summaries = [Annotated(file.path, *names, annotation) for file, names, annotation in named]
    return sorted(
        summaries, key=lambda summary: (natural_order(summary.system), natural_order(summary.topic))
    )


def read_descriptions(
    paths: Iterable[FilePath],
    weighting: Weighting,
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: ByFile = None,
) -> list[Description]:
    files = list_files(paths, ["pyr", "pan"], manifest, name_pattern, encoding)
    reader = Reader(encoding, header_pattern)
    documents = run_all(reader.read, [file.path for file in files], 1, "reading")
    topics = name_topics(files, documents)
    descriptions = []
    for file, topic, (pyramid, annotation, repairs) in zip(files, topics, documents, strict=True):
        oddities = [*(annotation_oddities(annotation) if annotation else ()), *repairs]
        descriptions.append(describe(file.path, topic, pyramid, weighting, oddities))
    return descriptions
