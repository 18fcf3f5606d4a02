"""From the inputs of `pyramid score` and `pyramid describe` to what is scored or described."""

import os
from collections.abc import Iterable, Mapping, Sequence

from rougekit.errors import RougekitError
from rougekit.files import FilePath, extension
from rougekit.io.file_parts import natural_order, visible_files
from rougekit.io.inputs import Place, named_paths, system_names
from rougekit.io.pyramid.listing import list_files
from rougekit.io.pyramid.lite import read_labels
from rougekit.io.pyramid.naming import name_annotations, name_topics
from rougekit.io.pyramid.reading import Reader
from rougekit.metrics.pyramid.description import Description, annotation_oddities, describe
from rougekit.metrics.pyramid.scoring import Annotated
from rougekit.metrics.pyramid.types import LiteUnits, Weighting
from rougekit.parallel import run_all


def read_annotated(
    paths: Iterable[FilePath],
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: str | None = None,
) -> list[Annotated]:
    """In the order of their systems and topics."""
    files = list_files(paths, ["pan"], manifest, name_pattern, encoding)
    reader = Reader(encoding, header_pattern)
    annotations = run_all(reader.annotation, [file.path for file in files], 1, "reading")
    named = zip(files, name_annotations(files, annotations), annotations, strict=True)
    summaries = [Annotated(file.path, *names, annotation) for file, names, annotation in named]
    return sorted(summaries, key=lambda it: (natural_order(it.system), natural_order(it.topic)))


def read_descriptions(
    paths: Iterable[FilePath],
    weighting: Weighting,
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: str | None = None,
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


def read_systems_labels(
    paths: Iterable[FilePath], units: Sequence[LiteUnits], encoding: str | None
) -> Mapping[str, list[list[float]]]:
    """Each path is a system's file, perhaps as NAME=FILE, or a folder of such files."""
    places = list(
        dict.fromkeys(
            Place("hyp", file, None, name)
            for name, path in named_paths(paths)
            for file in (_label_files(path) if os.path.isdir(path) else [path])
        )
    )
    labels = {}
    for place, name in system_names(places).items():
        if name in labels:
            raise RougekitError(
                f"two systems are named {name!r}; name one, as in NAME={place.path}"
            )
        labels[name] = read_labels(place.path, units, encoding)
    return labels


def _label_files(folder: str) -> list[str]:
    files = visible_files(folder)
    if not files:
        raise RougekitError(f"{folder} holds no file; check the path")
    return [file for file in files if extension(file) in ("label", "labels")] or files
