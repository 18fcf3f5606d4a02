"""The texts inside .pyr and .pan files, for the measures that need no units."""

from collections.abc import Sequence

from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import extension
from rougekit.pyramid.files.listing import Listed
from rougekit.pyramid.files.naming import name_topics
from rougekit.pyramid.files.near_copies import SAME_REFERENCES, SAME_SUMMARY, kinds_of
from rougekit.pyramid.files.reading import Reader


def topics_in(paths: Sequence[str], encoding: ByFile) -> dict[str, str]:
    """The topic of each .pyr or .pan file among the paths, if any of them is an annotation."""
    files = [Listed(path) for path in paths if extension(path) in ("pyr", "pan")]
    if all(extension(file.path) == "pyr" for file in files):
        return {}
    reader = Reader(encoding)
    topics = name_topics(files, [reader.read(file.path) for file in files])
    return {file.path: topic for file, topic in zip(files, topics, strict=True)}


def texts_inside(paths: Sequence[str], encoding: ByFile, are_summaries: bool) -> list[str]:
    """One example's summary or references. Each annotator's file repeats them; the first serves."""
    reader = Reader(encoding)
    if are_summaries:
        found = [[reader.annotation(path).text] for path in paths]
    else:
        found = [reader.read(path).pyramid.reference_texts() for path in paths]
    for path, texts in zip(paths, found, strict=True):
        if not texts:
            raise RougekitError(f"{path} does not mark its references; give them as text files")
    kinds = kinds_of(map("\n".join, found), SAME_SUMMARY if are_summaries else SAME_REFERENCES)
    if 1 in kinds:
        raise RougekitError(
            f"{paths[0]} and {paths[kinds.index(1)]} have one ID, but hold different texts; say"
            " which part of a name is the ID (--id-pattern)"
        )
    return found[0]
