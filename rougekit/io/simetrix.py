"""Reads SIMetrix's two files: the mappings, and the configuration."""

import os
import re
from typing import Any

from rougekit.by_file import ByFile
from rougekit.corpus import Corpus, columns_of
from rougekit.errors import RougekitError, nearest
from rougekit.files import FilePath, lines_of, read_text, shown
from rougekit.io.folders import visible_files
from rougekit.packed import Column

FEATURES = {
    "divergence": ("KLInputSummary", "KLSummaryInput", "unsmoothedJSD", "smoothedJSD"),
    "cosineOverlap": ("cosineAllWords",),
    "topicWordFeatures": ("percentTopicTokens", "fractionTopicWords", "topicWordOverlap"),
    "frequencyFeatures": ("unigramProb", "multinomialProb"),
}
SWITCHES = ("performStemming", "removeStopWords", *FEATURES)
FILES = (
    "stopFilePath",
    "backgroundCorpusFreqCounts",
    "backgroundIdfUnstemmed",
    "backgroundIdfStemmed",
)
KEYS = (*SWITCHES, *FILES, "topicWordCutoff")
_TRUTH = {"y": True, "yes": True, "true": True, "n": False, "no": False, "false": False}


def read_mappings(path: FilePath, encoding: ByFile = None) -> Corpus:
    """Each line has an input's ID, a system's ID, the input's file or folder, and the summary's."""
    inputs: dict[str, str] = {}
    summaries: dict[str, dict[str, str]] = {}
    for number, line in enumerate(lines_of(path, encoding), 1):
        place = f"{shown(path)}, line {number}"
        fields = line.split()
        if len(fields) > 4:  # tabs let a path have spaces
            fields = [field.strip() for field in line.split("\t") if field.strip()]
        if not fields or fields[0].startswith("#"):
            continue
        if len(fields) != 4:
            raise RougekitError(
                f"{place}: four fields are needed, apart by spaces or tabs: the input's ID, the"
                " system's ID, the input's path and the summary's path"
            )
        example, system = fields[:2]
        source, summary = (_located(written, path, place) for written in fields[2:])
        if inputs.setdefault(example, source) != source:
            raise RougekitError(
                f"{place}: the input {example} was {inputs[example]} above; give each input an ID"
                " of its own"
            )
        if summaries.setdefault(system, {}).setdefault(example, summary) != summary:
            raise RougekitError(f"{place}: {system} has a summary of {example} above; remove one")
    if not inputs:
        raise RougekitError(f"{shown(path)} holds no mapping; check the path")
    systems: dict[str, Column] = {
        system: [read_text(paths[name], encoding) if name in paths else None for name in inputs]
        for system, paths in summaries.items()
    }
    sources = columns_of(_documents(source, encoding) for source in inputs.values())
    return Corpus(list(inputs), systems, sources=sources)


def read_configuration(path: FilePath, stem: bool | None, stop: bool | None) -> dict[str, Any]:
    """The options of `divergence` that stand for the file. `stem` and `stop` override it."""
    values: dict[str, Any] = dict.fromkeys(SWITCHES, True)
    places: dict[str, str] = {}
    for number, line in enumerate(lines_of(path), 1):
        place = f"{shown(path)}, line {number}"
        written, _, value = (part.strip() for part in line.partition("="))
        if not written or written[0] in "-#":
            continue
        key = next(
            (known for known in KEYS if known.lower() == re.sub(r"\s", "", written).lower()), None
        )
        if key is None:
            hint = nearest(written, KEYS) or f" Known: {', '.join(KEYS)}"
            raise RougekitError(f"{place}: there is no key {written[:40]!r}.{hint}")
        if key in SWITCHES and value.lower() not in _TRUTH:
            raise RougekitError(f"{place}: {key} must be Y or N, not {value[:40]!r}")
        if key == "topicWordCutoff" and not re.fullmatch(r"[0-9]+\.?[0-9]*", value):
            raise RougekitError(f"{place}: {key} must be a number such as 10.0, not {value[:40]!r}")
        values[key], places[key] = _TRUTH[value.lower()] if key in SWITCHES else value, place
    if not places:
        raise RougekitError(f"{shown(path)} sets nothing; check the path")

    def file(key: str, needed: bool) -> str | None:
        return _located(values[key], path, places[key]) if needed and values.get(key) else None

    stem = values["performStemming"] if stem is None else stem
    stop = values["removeStopWords"] if stop is None else stop
    topics = values["topicWordFeatures"]
    idf = "backgroundIdfStemmed" if stem else "backgroundIdfUnstemmed"
    return {
        "metrics": [name for key, names in FEATURES.items() if values[key] for name in names],
        "stem": stem,
        "stopwords": stop,
        "stoplist": file("stopFilePath", stop),
        "word_counts": file("backgroundCorpusFreqCounts", topics),
        "idf_table": file(idf, topics or values["cosineOverlap"]),
        "topic_cutoff": values.get("topicWordCutoff"),
    }


def _located(written: str, named_in: FilePath, place: str) -> str:
    """From the working folder, as for SIMetrix, or else from that of the file that names it."""
    for path in (written, os.path.join(os.path.dirname(named_in), written)):
        if os.path.exists(path):
            return os.path.normpath(path)
    raise RougekitError(f"{place}: there is no file {written[:200]!r}; check the path")


def _documents(path: str, encoding: ByFile) -> list[str]:
    files = visible_files(path) if os.path.isdir(path) else [path]
    if not files:
        raise RougekitError(f"{path} holds no file; put the input's documents in it")
    return [read_text(file, encoding) for file in files]
