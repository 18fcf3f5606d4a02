"""The files and tables of `pyramid build` and `pyramid annotate`."""

import os
from collections.abc import Sequence

from rougekit.by_file import ByFile
from rougekit.corpus import Corpus, Numbering
from rougekit.errors import RougekitError
from rougekit.files import extension, read_text
from rougekit.io.folders import visible_files
from rougekit.io.places import Place, matches, system_names
from rougekit.pyramid.built.building import Topic
from rougekit.pyramid.files.folders import file_name
from rougekit.pyramid.files.writing import pyramid_xml
from rougekit.pyramid.types import Pyramid
from rougekit.writing import write_editable, write_text


def read_topic(paths: Sequence[str], encoding: ByFile) -> Topic:
    """One example, with a whole file for each reference."""
    texts = _whole_files(paths, encoding)
    return Topic("1", list(texts.values()), list(texts))


def read_summaries(paths: Sequence[str], encoding: ByFile) -> Corpus:
    """One example, with a whole file for each system's summary."""
    return Corpus(
        Numbering(1), {name: [text] for name, text in _whole_files(paths, encoding).items()}
    )


def _whole_files(paths: Sequence[str], encoding: ByFile) -> dict[str, str]:
    found = [match for path in paths for match in matches(path)]
    files = [
        file for path in found for file in (visible_files(path) if os.path.isdir(path) else [path])
    ]
    files = list({os.path.abspath(file): file for file in files}.values())
    for file in files:
        if extension(file) in ("pyr", "pan"):
            raise RougekitError(f"{file} is no plain text; give a pyramid with --pyramid")
    if not files:
        raise RougekitError(f"{paths[0]} holds no file; for a folder of folders use --ref or --hyp")
    names = system_names(list(map(Place, files)))
    return {name: read_text(file, encoding) for name, file in zip(names, files, strict=True)}


def pyramid_paths(topics: Sequence[Topic], output: str | None) -> list[str | None]:
    """A .pyr file or standard output takes one pyramid; anything else is a folder."""
    if output not in (None, "-") and (os.path.isdir(output) or extension(output) != "pyr"):
        return [os.path.join(output, f"{file_name(topic.name)}.pyr") for topic in topics]
    if len(topics) > 1:
        raise RougekitError(
            f"there are {len(topics):,} examples, so --output must name a folder. If each file is"
            " one reference, list the files without --ref"
        )
    return [output]


def write_pyramids(pyramids: Sequence[Pyramid], paths: Sequence[str | None], force: bool) -> None:
    if paths[0] in (None, "-"):
        write_text(None, pyramid_xml(pyramids[0]))
    else:
        write_editable(zip(map(str, paths), map(pyramid_xml, pyramids), strict=True), force)
