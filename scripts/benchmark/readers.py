"""Reading texts and scores in each format, and Parquet beside files of lines."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas
import pyarrow
from pyarrow.parquet import ParquetWriter

import rougekit as kit

from .data import Data
from .harness import Case, python, rougekit

SYSTEMS, COLUMNS = 25, 12
MILLION_COPIES = 88
Save = Callable[[Any, Path], object]
FORMATS: dict[str, Save] = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "tsv": lambda frame, path: frame.to_csv(path, index=False, sep="\t"),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "json": lambda frame, path: frame.to_json(path, orient="records"),
    "xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "arrow": lambda frame, path: frame.to_feather(path),
}


def cases(data: Data) -> Iterator[Case]:
    news = data.workload("news")
    texts = pandas.DataFrame(
        {"prediction": data.lines("news", "sys1"), "reference": data.lines("news", "ref1")}
    )
    lines = news / "sys1.txt", news / "ref1.txt"
    yield Case("Python, `news`, lines", partial(kit.read, *lines))
    for ending, save in FORMATS.items():
        table = _saved(data, f"news.{ending}", partial(save, texts))
        yield Case(f"Python, `news`, `.{ending}`", partial(kit.read, input=table))
    yield Case("Python, `news`, pandas", partial(kit.read, input=texts))
    shuffled = texts.rename_axis("id").reset_index().sample(frac=1, random_state=data.seed)
    other = _saved(data, "shuffled.jsonl", partial(FORMATS["jsonl"], shuffled))
    by_id = partial(kit.read, f"{other}:prediction", shuffled.sort_index()[["id", "reference"]])
    yield Case("Python, `news`, two tables in different orders", by_id)
    folders = [_saved(data, f"news-{name}", partial(_save_files, texts[name])) for name in texts]
    yield Case("Python, `news`, folders", partial(kit.read, *folders))
    config = rougekit("convert", "--config=config.xml", "--to=jsonl", "-o", "-", folder=news)
    yield Case("Shell, `convert` of `news` from a ROUGE config", config)
    yield from _scores(data, len(texts))

    score = partial(rougekit, "score", "--format=json")
    parquet = score("--input", data.scratch / "readers-news.parquet")
    as_lines = score("--hyp", lines[0], "--ref", lines[1])
    target = "as lines, plus the import"
    yield Case("Shell, `score` of `news`, Parquet", parquet, as_lines, "lines", _same_means, target)
    imports = python("import numpy, pyarrow.parquet"), python("import numpy")
    yield Case("Shell, importing numpy and pyarrow", *imports, "numpy alone")
    million = _saved(data, "million.parquet", partial(_save_copies, texts))
    name = f"Shell, `score` of {len(texts) * MILLION_COPIES:,} pairs, Parquet"
    yield Case(name, score("--input", million), target="500 MB", slow=True)


def _scores(data: Data, examples: int) -> Iterator[Case]:
    rng = random.Random(data.seed)
    keys = [(f"s{system}", example) for system in range(SYSTEMS) for example in range(examples)]
    scores = pandas.DataFrame(keys, columns=["system", "example"])
    for column in range(COLUMNS):
        scores[f"m{column}"] = [rng.random() for _ in keys]
    formats = {ending: FORMATS[ending] for ending in ("csv", "jsonl", "parquet")}
    formats["de.csv"] = lambda frame, path: frame.to_csv(path, index=False, sep=";", decimal=",")
    for ending, save in formats.items():
        path = _saved(data, f"scores.{ending}", partial(save, scores))
        kind = "CSV with decimal commas" if ending == "de.csv" else f"`.{ending}`"
        name = f"Python, {len(keys):,} rows of {COLUMNS} scores, {kind}"
        yield Case(name, partial(kit.read_scores, path))


def _saved(data: Data, name: str, save: Callable[[Path], object]) -> Path:
    """A scratch file or folder, made once."""
    path, unfinished = (data.scratch / f"{prefix}-{name}" for prefix in ("readers", "partial"))
    if not path.exists():
        save(unfinished)
        unfinished.rename(path)
    return path


def _save_files(texts: Any, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


def _save_copies(texts: Any, path: Path) -> None:
    table = pyarrow.Table.from_pandas(texts)
    with ParquetWriter(path, table.schema, use_dictionary=False) as writer:
        writer.write_table(pyarrow.concat_tables([table] * MILLION_COPIES))


def _same_means(ours: bytes, peer: bytes) -> bool:
    own, others = (list(json.loads(output)["systems"].values()) for output in (ours, peer))
    return own == others
