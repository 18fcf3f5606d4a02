"""Writes a corpus as JSON Lines or Parquet, or as a ROUGE config with its files."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.io.json_output import json_text
from rougekit.writing import Chunks

SentenceFinder = Callable[[str], list[str]]
CONFIG = "config.xml"


def converted(corpus: Corpus, style: str) -> Chunks:
    """JSON Lines or Parquet that `--input` reads back with no other option."""
    if style == "jsonl":
        return (json_text(row, None) + "\n" for row in _rows(corpus))
    from rougekit.io.arrow import parquet_bytes

    rows = ([*row.values()] for row in _rows(corpus))
    return [parquet_bytes(list(next(_rows(corpus))), rows, {})]


def _rows(corpus: Corpus) -> Iterator[dict[str, Any]]:
    for example, name in enumerate(corpus.ids):
        row: dict[str, Any] = {"id": name}
        row["systems"] = {system: texts[example] for system, texts in corpus.systems.items()}
        if corpus.references:
            row["references"] = corpus.references_of(example)
        if corpus.sources:
            row["sources"] = corpus.sources_of(example)
        yield row


def write_rouge_folder(corpus: Corpus, folder: str, sentences: SentenceFinder) -> str:
    """Write a new folder of SPL files, all or nothing, and give the path of its config."""
    if not corpus.references:
        raise RougekitError("a ROUGE config needs references; give them with --ref")
    folder = os.path.abspath(folder)
    if os.path.lexists(folder) and not (os.path.isdir(folder) and not os.listdir(folder)):
        raise RougekitError(f"{folder} already exists; name a new or an empty folder")
    try:
        os.makedirs(os.path.dirname(folder), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=os.path.dirname(folder)) as scratch:
            staged = os.path.join(scratch, "rouge")
            _fill(corpus, staged, folder, sentences)
            if os.path.isdir(folder):
                for name in os.listdir(staged):
                    shutil.move(os.path.join(staged, name), folder)
            else:
                os.rename(staged, folder)
    except OSError as error:
        raise RougekitError(f"cannot write {folder}: {error.strerror}") from None
    return os.path.join(folder, CONFIG)


def _fill(corpus: Corpus, staged: str, folder: str, sentences: SentenceFinder) -> None:
    def add(
        parent: etree._Element, tag: str, text: str | None = None, **attributes: str
    ) -> etree._Element:
        try:
            element = etree.SubElement(parent, tag, attributes)
            element.text = text
        except ValueError:
            raise RougekitError(f"XML cannot hold {attributes or text!r}; rename it") from None
        return element

    def write(kind: str, name: str, text: str) -> str:
        with open(os.path.join(staged, kind, name), "wb") as file:
            file.write("".join(f"{line}\n" for line in sentences(text)).encode())
        return name

    for kind in ("peers", "models"):
        os.makedirs(os.path.join(staged, kind))
    root = etree.Element("ROUGE-EVAL", version="1.55")
    for example, name in enumerate(corpus.ids):  # files go by number: an ID may hold anything
        evaluation = add(root, "EVAL", ID=name)
        add(evaluation, "PEER-ROOT", os.path.join(folder, "peers"))
        add(evaluation, "MODEL-ROOT", os.path.join(folder, "models"))
        add(evaluation, "INPUT-FORMAT", TYPE="SPL")
        peers, models = add(evaluation, "PEERS"), add(evaluation, "MODELS")
        for number, (system, texts) in enumerate(corpus.systems.items(), 1):
            if (text := texts[example]) is not None:
                add(peers, "P", write("peers", f"{example + 1}.{number}.txt", text), ID=system)
        for number, text in enumerate(corpus.references_of(example), 1):
            add(models, "M", write("models", f"{example + 1}.{number}.txt", text), ID=str(number))
    with open(os.path.join(staged, CONFIG), "wb") as file:
        file.write(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))
