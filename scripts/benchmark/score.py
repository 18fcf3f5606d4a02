"""Each measure, language, reader and writer of `score`, and how it grows."""

import csv
import gzip
import io
import json
import random
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from lxml import etree

import rougekit as kit
from rougekit.text.languages import read_stop_list

from .data import Data
from .harness import Case, python, rougekit


def cases(data: Data) -> Iterator[Case]:
    yield Case("Start-up, `--version`", rougekit("--version"))
    yield Case("Start-up, `import rougekit`", python("import rougekit"))
    pair = ("score", "--hyp=sys1.txt", "--ref=ref1.txt")
    yield Case("Shell, `tiny`", rougekit(*pair, folder=data.workload("tiny")))
    yield from _measures(data)
    yield from _languages(data)
    yield from _files(data)
    yield from _growth(data)


def long_pairs(data: Data) -> tuple[list[str], list[str]]:
    """50 pairs of 5,000 words"""

    def joined(column: str) -> list[str]:
        texts = data.lines("long", column)
        return [" <n> ".join(texts[at : at + 9]) for at in range(0, 450, 9)]

    return joined("sys1"), joined("ref1")


def _measures(data: Data) -> Iterator[Case]:
    inputs = {
        "`news`": (data.lines("news", "sys1"), data.lines("news", "ref1")),
        "50 pairs of 5,000 words": long_pairs(data),
    }
    for name, (hypotheses, references) in inputs.items():
        for metric in ("rouge4", "rougeL", "rougeLsum", "rougeW", "rougeSU4", "rougeS*"):
            call = partial(
                kit.score, hypotheses=hypotheses, references=references, metrics=[metric]
            )
            yield Case(f"Python, {name}, `{metric}`", call)
    table = data.corpora / "summeval/summeval.jsonl"
    columns = ("--hyp=sys_summs.*.sys_summ", "--ref=ref_summs")
    yield Case(
        "Shell, SummEval: 16 systems, 11 references", rougekit("score", "--input", table, *columns)
    )


def _languages(data: Data) -> Iterator[Case]:
    for name, options in language_pairs(data):
        yield Case(f"Shell, 11,490 pairs, {name}", rougekit("score", *options))


def language_pairs(data: Data) -> Iterator[tuple[str, list[object]]]:
    """Real words in random order, as many pairs and words as `news` has."""
    german = " ".join(etree.parse(data.corpora / "dbs/dbs-summary.xml").xpath("//text/text()"))  # type: ignore[arg-type]
    chinese = (data.corpora / "csl/ts-test.tsv").read_text(encoding="utf-8")
    vocabularies = {
        "German, stemmed": (german.split(), " ", ["--lang=de", "--stem", "--stopwords"]),
        "Chinese": ([text for text in chinese if not text.isascii()], "", []),
        "Thai": ([*sorted(read_stop_list("th")), *" " * 12], "", []),
    }
    for name, (words, space, options) in vocabularies.items():
        rng = random.Random(data.seed)
        hypotheses, references = (
            data.file(f"{name}-{side}.txt", _random_texts(words, space, rng))
            for side in ("sys", "ref")
        )
        yield name, ["--hyp", hypotheses, "--ref", references, *options]


def _random_texts(words: list[str], space: str, rng: random.Random) -> Iterator[str]:
    for _ in range(11_490):
        yield space.join(rng.choices(words, k=60))


def _files(data: Data) -> Iterator[Case]:
    news = data.workload("news")
    pairs = list(zip(data.lines("news", "sys1"), data.lines("news", "ref1"), strict=True))
    records = [{"prediction": ours, "reference": gold} for ours, gold in pairs]

    def delimited(delimiter: str) -> Iterator[str]:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter).writerows([list(records[0]), *pairs])
        yield buffer.getvalue()

    tables = [
        data.file("news.jsonl", map(json.dumps, records)),
        data.file("news.json", map(json.dumps, [records])),
        data.file("news.csv", delimited(",")),
        data.file("news.tsv", delimited("\t")),
        data.scratch / "news.jsonl.gz",
    ]
    folders = [data.scratch / "predictions", data.scratch / "references"]
    if not tables[-1].exists():
        for side, folder in enumerate(folders):
            folder.mkdir(exist_ok=True)
            for number, pair in enumerate(pairs):
                (folder / f"{number}.txt").write_text(pair[side], encoding="utf-8")
        tables[-1].write_bytes(gzip.compress(tables[0].read_bytes()))
    for table in tables:
        yield Case(f"Shell, reading `{table.name}`", rougekit("score", "--input", table))
    yield Case(
        "Shell, reading `news` as folders",
        rougekit("score", "--hyp", folders[0], "--ref", folders[1]),
    )
    yield Case(
        "Shell, reading `news` as a ROUGE config",
        rougekit("score", "--config=config.xml", folder=news),
    )
    pair_files = ("--hyp=sys1.txt", "--ref=ref1.txt")
    for style in ("table", "json", "csv", "markdown", "latex"):
        command = rougekit("score", *pair_files, "--per-example", "--format", style, folder=news)
        yield Case(f"Shell, writing `news` per example as {style}", command)
    yield Case(
        "Shell, `convert` of `news` to JSON Lines", rougekit("convert", *pair_files, folder=news)
    )
    yield Case("Shell, `tokenize` of `news`", rougekit("tokenize", "--file=sys1.txt", folder=news))


def _growth(data: Data) -> Iterator[Case]:
    for count, target in ((100_000, ""), (1_000_000, "12 times the row above, 1 GB")):
        hypotheses, references = (
            data.file(f"{count}-{side}.txt", islice(cycle(data.lines("news", side)), count))
            for side in ("sys1", "ref1")
        )
        command = rougekit("score", "--hyp", hypotheses, "--ref", references)
        yield Case(f"Shell, {count:,} pairs, `news` repeated", command, target=target, slow=True)
