"""Each measure and preset of `divergence`, and JS beside a plain loop over scipy."""

import inspect
import json
import math
import random
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import rougekit as kit
from rougekit.measures.divergence.names import MEASURES

from .data import Data
from .harness import Case, Command, python, rougekit
from .score import language_pairs, long_pairs

SOURCE_WORDS = 800
LOOP = "`Counter` and scipy"
_RUN_LOOP = """
print(plain_js(open({hyp!r}, encoding="utf-8"), open({source!r}, encoding="utf-8")))
"""


def plain_js(summaries: "Iterable[str]", sources: "Iterable[str]") -> float:
    """It imports for itself, so that a process of its own can run its source."""
    import re
    from collections import Counter

    from scipy.spatial.distance import jensenshannon

    values = []
    for pair in zip(summaries, sources, strict=True):
        one, other = (Counter(re.findall(r"[^\W_]+", text.lower())) for text in pair)
        words = one.keys() | other.keys()
        values.append(jensenshannon([one[w] for w in words], [other[w] for w in words], 2) ** 2)
    return float(sum(values)) / len(values)


def cases(data: Data) -> Iterator[Case]:
    def js(workload: str, scale: int = 1) -> tuple[Command, Command]:
        hyp, source = map(str, _files(data, workload, scale))
        inputs = ("--hyp", hyp, "--source", source)
        ours = rougekit("divergence", *inputs, "--metrics=js", "--format=json")
        return ours, python(inspect.getsource(plain_js) + _RUN_LOOP.format(hyp=hyp, source=source))

    target = "2 s, 500 MB, 20×"
    yield Case("Shell, `js`, 11,490 sources of 800 words", *js("news"), LOOP, _same_mean, target)
    yield Case("Shell, `js`, 10 sources", *js("tiny"), LOOP, _same_mean)
    yield Case("Shell, `js`, 114,900 sources", js("news", 10)[0], slow=True)
    yield from _commands(data)
    yield from _functions(data)
    yield from _other_texts(data)
    yield from _readers(data)


def _same_mean(ours: bytes, peer: bytes) -> bool:
    (system,) = json.loads(ours)["systems"].values()
    return _close(system["js"]["mean"], float(peer))


def _close(ours: float, peer: float) -> bool:
    return math.isclose(ours, peer, abs_tol=1e-5)  # the tokenizers differ on a few characters


def _files(data: Data, workload: str, scale: int = 1) -> tuple[Path, Path]:
    """Summaries, and sources that begin with the reference and go on with those of others."""
    summaries = [text.replace(" <n> ", " ") for text in data.lines(workload, "sys1")] * scale

    def sources() -> Iterator[str]:
        rng = random.Random(data.seed)
        passages = [text.replace(" <n> ", " ").split() for text in data.lines(workload, "ref1")]
        for passage in passages * scale:
            words = list(passage)
            while len(words) < SOURCE_WORDS:
                words += rng.choice(passages)
            yield " ".join(words[:SOURCE_WORDS])

    name = f"divergence-{workload}-{scale}"
    return data.file(f"{name}-hyp.txt", summaries), data.file(f"{name}-source.txt", sources())


def _commands(data: Data) -> Iterator[Case]:
    hyp, source = _files(data, "news")
    both = partial(rougekit, "divergence", "--hyp", hyp, "--source", source)
    references = f"--ref={data.workload('news') / 'ref1.txt'}"
    yield Case("Shell, 11,490 sources, default measures", both())
    yield Case("Shell, 11,490 sources and references, `all`", both(references, "--metrics=all"))
    yield Case("Shell, 11,490 sources, `--preset simetrix`", both("--preset=simetrix"))
    s3 = rougekit("divergence", "--hyp", hyp, references, "--preset=s3")
    yield Case("Shell, `news`, `--preset s3`", s3)
    duc = [f"--hyp=sys{number}.txt" for number in range(1, 36)]
    duc += [f"--ref=ref{number}.txt" for number in range(1, 5)]
    for metrics in ("js", "autosummeng,memog"):
        command = rougekit("divergence", *duc, f"--metrics={metrics}", folder=data.workload("duc"))
        yield Case(f"Shell, `duc`, `{metrics}`", command)


def _functions(data: Data) -> Iterator[Case]:
    hypotheses, sources = (
        path.read_text(encoding="utf-8").split("\n")[:-1] for path in _files(data, "news")
    )

    def mean_js(summaries: list[str], texts: list[str]) -> float:
        return kit.divergence(hypotheses=summaries, sources=texts, metrics=["js"]).mean("js")

    for size, name, target in ((None, "11,490 sources", "20×"), (1, "one source", "")):
        ours, peer = (
            partial(function, hypotheses[:size], sources[:size]) for function in (mean_js, plain_js)
        )
        yield Case(f"Python, {name}, `js`", ours, peer, LOOP, _close, target)
    references = data.lines("news", "ref1")
    call = partial(kit.divergence, hypotheses=hypotheses, sources=sources, references=references)
    families = {measure.family: measure.prefers_references for measure in MEASURES[1:]}
    for metric, by_reference in (families | {"js2": False, "novel4": False}).items():
        name = f"Python, 11,490 {'references' if by_reference else 'sources'}, `{metric}`"
        yield Case(name, partial(call, metrics=[metric]))
    graphs = partial(call, metrics=["autosummeng"], against="source")
    yield Case("Python, 11,490 sources, `autosummeng`", graphs)


def _other_texts(data: Data) -> Iterator[Case]:
    every = partial(rougekit, "divergence", "--metrics=all")
    for name, options in language_pairs(data):
        yield Case(f"Shell, 11,490 pairs, {name}, `all`", every(*options))
    table = data.corpora / "summeval/summeval.jsonl"
    command = every("--input", table, "--hyp=sys_summs.*.sys_summ", "--ref=ref_summs")
    yield Case("Shell, SummEval: 16 systems, 11 references, `all`", command)
    hypotheses, references = long_pairs(data)
    call = partial(kit.divergence, hypotheses=hypotheses, references=references, metrics=["all"])
    yield Case("Python, 50 pairs of 5,000 words, `all`", call)


def _readers(data: Data) -> Iterator[Case]:
    hyp, source = _files(data, "tiny")
    for count in (50_000, 500_000):
        table = data.file(f"{count}-counts.txt", (f"word{at} {at}" for at in range(count)))
        inputs = ("--hyp", hyp, "--source", source, "--word-counts", table)
        command = rougekit("divergence", *inputs, "--metrics=topic")
        yield Case(f"Shell, reading a background of {count:,} words", command)
    mappings = data.file("mappings.txt", (f"{at} system {source} {hyp}" for at in range(1000)))
    yield Case("Shell, reading 1,000 mappings", rougekit("divergence", "--mappings", mappings))
