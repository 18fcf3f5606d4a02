"""Texts from a file of lines or a folder of files."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import compress, count
from typing import NamedTuple

from rougekit.corpus import columns_of
from rougekit.errors import RougekitError
from rougekit.files import advice, extension, line_chunks, read_text, shown
from rougekit.io.folders import advice_on_subfolders, files_by_id, visible_files
from rougekit.io.formats import Reading
from rougekit.io.join import Side
from rougekit.io.rouge_summaries import marked_sentences
from rougekit.io.table import ID_NAMES, check_size, plain
from rougekit.packed import Column, Texts, pack

USUAL_NAMES = {
    "hyp": ("systems", "hypothesis", "hyp", "prediction", "pred", "candidate", "answer"),
    "ref": ("reference", "ref", "target", "gold", "highlights"),
    "source": ("source", "document", "article"),
}
_HEADER_WORDS = {plain(name) for names in (*USUAL_NAMES.values(), ID_NAMES) for name in names}
_MARKUP = re.compile(r'\s*<(\?xml|!doctype|html|body|doc[\s>]|a (size|name)="|s sntno=)', re.I)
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
    return FileTexts(Side(origin, len(texts), blank=blank), [texts])


def annotated_topics(sources: Sequence[object], reading: Reading) -> dict[str, str]:
    """Where all inputs are folders of annotations and pyramids, each file's topic is its ID."""
    folders = [source for source in sources if isinstance(source, str) and os.path.isdir(source)]
    if len(folders) < len(sources) or not all(map(_starts_with_pyramid, folders)):
        return {}
    from rougekit.pyramid.files.texts import topics_in  # lxml is slow to import

    return topics_in(
        [path for folder in folders for path in visible_files(folder)], reading.encoding
    )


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
        pyramids = [path for path in paths if extension(path) in ("pyr", "pan")]
        found = [_file_text(path, reading, stated) for path in paths if path not in pyramids]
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


def _file_text(path: str, reading: Reading, stated: str | None) -> tuple[str, bool]:
    """And whether ROUGE-1.5.5's markup gave its sentences."""
    text = read_text(path, reading.encoding).rstrip("\n")
    if stated == "lines":
        return text, False
    if (sentences := marked_sentences(text)) is not None:
        return sentences, True
    if stated == "markup":
        return _without_markup(text), False
    folder = os.path.dirname(path)
    if _MARKUP.match(text):
        raise RougekitError(
            f"{path} is HTML or XML, whose tags would count as words; to score the text between"
            f" them, add {advice('--input-format', folder, 'markup')}"
        )
    if _is_json(text):
        raise RougekitError(
            f"{path} is JSON, whose keys would count as words; put the texts in plain files or in"
            f" one table, or score it as it is with {advice('--input-format', folder, 'lines')}"
        )
    return text, False


def _check_plain(start: str, path: str) -> None:
    """The keys, tags or titles of a file that is no plain text would count as words."""
    first = start.partition("\n")[0].strip()
    titles = [plain(title.strip('"')).rstrip("s") for title in re.split("[,;\t]", first)]
    if _is_json(first) or (first in ("{", "[") and re.match(r'[\[{\s]+"', start)):
        kind, stated = "JSON", "jsonl" if _is_json(first) and first[0] == "{" else "json"
    elif len(titles) > 1 and 2 * sum(title in _HEADER_WORDS for title in titles) >= len(titles):
        kind, stated = "a table", "csv"
    elif not _MARKUP.match(first):
        return
    else:
        raise RougekitError(
            f"{shown(path)} is HTML or XML, whose tags would count as words; if it is one example's"
            f" text, give its folder, and if each line is one, add"
            f" {advice('--input-format', path, 'markup')}"
        )
    raise RougekitError(
        f"{shown(path)} seems to be {kind}; add {advice('--input-format', path, stated)}, or"
        f" {advice('--input-format', path, 'lines')} if each line is a text"
    )


def _is_json(text: str) -> bool:
    if text[:1] + text[-1:] in ("{}", "[]") and '"' in text:
        with suppress(ValueError, RecursionError):
            return json.loads(text) is not None
    return False


def _without_markup(text: str) -> str:
    """A line for each block of HTML or element of XML."""
    from lxml import etree

    root = etree.fromstring(
        text.encode("utf-8", "replace") or b" ", etree.HTMLParser(encoding="utf-8")
    )
    if root is None:
        return ""
    etree.strip_elements(root, "head", "script", "style", "docno", etree.Comment, with_tail=False)
    etree.strip_tags(root, "a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "font")
    return "\n".join(filter(None, (" ".join(str(run).split()) for run in root.itertext())))
