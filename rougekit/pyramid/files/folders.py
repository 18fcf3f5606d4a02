"""Folders with a file for each example: EXAMPLE.pyr, and SYSTEM/EXAMPLE.pan."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from rougekit.by_file import ByFile
from rougekit.corpus import Numbering
from rougekit.errors import RougekitError
from rougekit.files import FilePath, base_name
from rougekit.pyramid.files.listing import list_files
from rougekit.pyramid.files.reading import read_pyramid
from rougekit.pyramid.files.writing import annotation_xml
from rougekit.pyramid.types import Annotation, Pyramid


def pyramids_by_example(
    paths: Sequence[FilePath], ids: Sequence[str], encoding: ByFile
) -> tuple[Sequence[str] | None, list[Pyramid]]:
    """The pyramids, after the IDs that their names give; None if they are to be taken in turn.

    A name may go on after the example's ID, as in ferry_annotator1.pyr. A lone pyramid that is
    named after no example serves all.
    """
    files = [file.path for file in list_files(paths, ["pyr"])]
    id_of = {file_name(example): example for example in ids} | {example: example for example in ids}
    named: dict[str, str] = {}
    for file in files:
        name = base_name(file)
        starts = [name, *reversed([name[: gap.start()] for gap in re.finditer("[-_. ]", name)])]
        example = next((id_of[start] for start in starts if start in id_of), name)
        if named.setdefault(example, file) != file:
            raise RougekitError(
                f"example {example} needs one pyramid, but has {named[example]} and {file}; give"
                " only one of them"
            )
    pyramids = [read_pyramid(file, encoding) for file in files]
    if named.keys().isdisjoint(ids):
        if len(files) == 1:
            return ids, pyramids * len(ids)
        if isinstance(ids, Numbering) and not any(map(os.path.isdir, paths)):
            return None, pyramids
    return list(named), pyramids


def annotation_files(
    annotations: Iterable[tuple[str, str, Annotation]], folder: FilePath
) -> Iterator[tuple[str, list[bytes]]]:
    """Each annotation comes with its system and its example."""
    for system, example, annotation in annotations:
        path = os.path.join(folder, file_name(system), f"{file_name(example)}.pan")
        yield path, annotation_xml(annotation)


def file_name(name: str) -> str:
    """Names come from the data, so they may hold slashes or be ".."."""
    safe = "".join(
        sign if sign.isalnum() else quote(sign, safe=" ", errors="replace") for sign in name
    )
    return f"%2E{safe[1:]}" if safe.startswith(".") else safe or "%"
