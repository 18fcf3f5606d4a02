"""Texts from a file of lines or a folder of files."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import compress, count
from typing import NamedTuple

from rougekit.by_file import values_for_all
from rougekit.corpus import columns_of
from rougekit.errors import RougekitError
from rougekit.files import advice, extension, line_chunks, read_text, shown
from rougekit.io.folders import advice_on_subfolders, files_by_id, visible_files
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.sides import Side
from rougekit.io.table import ID_NAMES, TEXT_NAMES, check_size, plain
from rougekit.packed import Column, Texts, pack

_HEADER_WORDS = {plain(name) for names in (*TEXT_NAMES.values(), ID_NAMES) for name in names}
# The start of a document, or a common element of HTML. A model's own tags are for the tokenizer.
_MARKUP = (
    r'(?is)<(\?xml|!doctype|html|body|doc[\s>]|a (size|name)="|s sntno='
    r"|(?P<tag>p|div|span|h[1-6]|[ou]l|table|section|article|b|strong)(\s[^<>]*)?>.*</(?P=tag)>)"
)
_PYRAMID_ENDINGS = (".pyr", ".pan", ".pyr.gz", ".pan.gz")
_NOT_LINES = {
    "xml": "XML is read only as a ROUGE config, with --config",
    **dict.fromkeys(("pyr", "pan"), "give the folder that holds such files"),
}


class FileTexts(NamedTuple):
    side: Side
    columns: list[Column]
    presplit: bool = False


def read_lines(path: str, reading: Reading) -> FileTexts:
    origin, stated = shown(path), reading.stated_format(path)
    if stated is None and (remedy := _NOT_LINES.get(extension(path))):
        raise RougekitError(f"{path} does not hold one text on each line; {remedy}")
    texts = Texts()
    blank: list[int] = []
    for chunk in line_chunks(path, reading.encoding):
        if not texts and stated is None:
            _check_plain(chunk.decode().lstrip(), path)
        lines = chunk.split(b"\n")[:-1]
        if not all(lines) or any(map(bytes.isspace, lines)):
            blank += compress(count(len(texts)), (not line.strip() for line in lines))
        texts.extend_with(lines)
        check_size(len(texts), origin)
    if stated == "markup":
        texts = Texts([pack(_without_markup(text or "") for text in texts)])
    is_stated = NO_COLUMN in values_for_all(reading.id)
    return FileTexts(Side(origin, len(texts), blank=blank, is_stated=is_stated), [texts])


def annotated_topics(sources: Sequence[object], reading: Reading) -> dict[str, str]:
    """Where all inputs are folders of annotations and pyramids, each file's topic is its ID."""
    folders = [source for source in sources if isinstance(source, str) and os.path.isdir(source)]
    if len(folders) < len(sources) or not all(map(_starts_with_pyramid, folders)):
        return {}
    from rougekit.pyramid.files.texts import topics_in  # lxml is slow to import

    paths = [path for folder in folders for path in visible_files(folder)]
    return topics_in(paths, reading.encoding)


def _starts_with_pyramid(folder: str) -> bool:
    with os.scandir(folder) as entries:
        first = next((entry.name for entry in entries if entry.name[0] != "."), "")
    return extension(first) in ("pyr", "pan")


def read_folder(
    folder: str, reading: Reading, are_summaries: bool, topics: Mapping[str, str]
) -> FileTexts:
    groups = files_by_id(folder, reading.id_pattern, topics)
    stated = reading.stated_format(folder)
    texts, is_marked = [], []
    for name, paths in groups.items():
        pyramids = [path for path in paths if path.lower().endswith(_PYRAMID_ENDINGS)]
        found = [
            _file_text(path, folder, reading, stated) for path in paths if path not in pyramids
        ]
        own = [text for text, _ in found]
        is_marked += [*(marked for _, marked in found), *[False] * len(pyramids)]
        if pyramids:
            from rougekit.pyramid.files.texts import texts_inside  # lxml is slow to import

            own += texts_inside(pyramids, reading.encoding, are_summaries)
        if are_summaries and len(own) != 1:
            raise RougekitError(
                f"{folder} has {len(own)} summaries for the ID {name!r}; give each system a"
                " folder of its own, with one file for each example" + advice_on_subfolders(folder)
            )
        texts.append(own)
    side = Side(folder, len(groups), {"file name": list(groups)}, is_ordered=False)
    return FileTexts(side, [Texts([pack(column)]) for column in columns_of(texts)], all(is_marked))


def _file_text(path: str, folder: str, reading: Reading, stated: str | None) -> tuple[str, bool]:
    """And whether ROUGE-1.5.5's markup gave its sentences."""
    text = read_text(path, reading.encoding).rstrip("\n")
    if stated == "lines":
        return text, False
    if "<" in text:
        from rougekit.io.rouge_summaries import marked_sentences

        if (sentences := marked_sentences(text)) is not None:
            return sentences, True
    if stated == "markup":
        return _without_markup(text), False
    if _is_markup(text.lstrip()):
        raise _not_plain(path, "HTML or XML, whose tags would count as words", folder, "markup")
    if _is_json(text):
        raise RougekitError(
            f"{path} is JSON, whose keys would count as words; put the texts in plain files or in"
            f" one table, or score it as it is with {advice('--input-format', folder, 'lines')}"
        )
    return text, False


def _check_plain(start: str, path: str) -> None:
    """The keys, tags or titles of a file that is no plain text would count as words."""
    first = start.partition("\n")[0].strip()
    if _is_json(first) or (first in ("{", "[") and re.match(r'[\[{\s]+"', start)):
        stated = "jsonl" if first[0] == "{" and _is_json(first) else "json"
        raise _not_plain(shown(path), "JSON", path, stated)
    if _is_header(first):
        raise _not_plain(shown(path), "a table", path, "csv")
    if _is_markup(first):
        kind = "HTML or XML (if all of it is one text, give its folder)"
        raise _not_plain(shown(path), kind, path, "markup")


def _not_plain(origin: str, kind: str, path: str, stated: str) -> RougekitError:
    return RougekitError(
        f"{origin} seems to be {kind}; add {advice('--input-format', path, stated)}, or"
        f" {advice('--input-format', path, 'lines')} to score it as it is"
    )


def _is_header(line: str) -> bool:
    """Half of its cells are usual names, and none is a part of a sentence."""
    titles = [title.strip('" ') for title in line.replace(";", ",").replace("\t", ",").split(",")]
    usual = [not _HEADER_WORDS.isdisjoint((name, name[:-1])) for name in map(plain, titles)]
    are_short = all(title.count(" ") < 3 for title in titles)
    return len(titles) > 1 and are_short and 2 * sum(usual) >= len(titles)


def _is_markup(text: str) -> bool:
    return text.startswith("<") and re.match(_MARKUP, text) is not None


def _is_json(text: str) -> bool:
    if text[:1] + text[-1:] in ("{}", "[]") and '"' in text:
        import json

        with suppress(ValueError, RecursionError):
            return json.loads(text) is not None
    return False


def _without_markup(text: str) -> str:
    """A line for each block of HTML or element of XML."""
    from lxml import etree

    content = text.encode("utf-8", "replace") or b" "
    root = etree.fromstring(content, etree.HTMLParser(encoding="utf-8"))
    if root is None:
        return ""
    etree.strip_elements(root, "head", "script", "style", "docno", etree.Comment, with_tail=False)
    etree.strip_tags(root, "a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "font")
    return "\n".join(filter(None, (" ".join(str(run).split()) for run in root.itertext())))
