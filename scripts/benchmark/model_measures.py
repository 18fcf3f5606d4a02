"""The model-based measures of `score`, each with a cold cache, beside bert-score and blanc."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import rougekit as kit
from rougekit.text.analysis import Analysis
from rougekit.text.analyzer import Analyzer

from .data import Data
from .harness import Case, Command, python, rougekit

SMALL_ENCODER = "distilbert/distilbert-base-uncased"
BERT = "google-bert/bert-base-uncased"
GPT = "openai-community/gpt2"
PER_EXAMPLE = ("--per-example", "--format=csv", "--resamples=0")

_READ = """
import json, pathlib
lines = lambda path: pathlib.Path(path).read_text(encoding="utf-8").split("\\n")[:-1]
systems = [lines(path) for path in {systems!r}]
others = lines({others!r})
"""
# One call for all systems is its quickest use: it then encodes each reference once.
_BERT_SCORE = f"""
import bert_score
scores = bert_score.score(sum(systems, []), others * len(systems), {SMALL_ENCODER!r}, 5)
print(json.dumps(scores[2].tolist()))
"""
_BLANC = f"""
import blanc
blanc.blanc.sent_tokenize = lambda text: text.split(" <n> ")
scores = blanc.BlancHelp({BERT!r}).eval_summaries_for_docs(others, list(zip(*systems)))
print(json.dumps([score for system in zip(*scores) for score in system]))
"""
_SHANNON = f"""
import blanc.shannon, transformers
network = transformers.GPT2LMHeadModel.from_pretrained({GPT!r}, return_dict=False)
tokenizer = transformers.GPT2Tokenizer.from_pretrained({GPT!r})
blanc.shannon.get_model = lambda *_: (network, tokenizer, 50256, 1024)
blanc.shannon.sent_tokenize = lambda text: text.split(" <n> ")
games = (blanc.shannon.Shannon(device="cpu").go(others[0], system[0]) for system in systems)
print(json.dumps([(help - base) / (full - base) for base, help, full, *_ in games]))
"""
_PYTHON = """
import rougekit
named = dict(enumerate(systems))
rougekit.score(hypotheses=named, references=others, sources=others, **{options!r})
"""


def cases(data: Data) -> Iterator[Case]:
    yield from _bertscore_and_moverscore(data)
    yield from _blanc(data)
    yield from _shannon(data)
    yield from _supert_and_questions(data)
    yield from _rouge_we(data)


def cold(data: Data, command: Command) -> Command:
    """With no model output cached yet."""
    script = 'rm -rf "$0" && ROUGEKIT_CACHE="$0" exec "$@"'
    return Command(["sh", "-c", script, data.scratch / "model-cache", *command.arguments])


def warm(data: Data, command: Command) -> Command:
    """With the cache that the last cold run left."""
    return Command(["env", f"ROUGEKIT_CACHE={data.scratch / 'model-cache'}", *command.arguments])


def random_vectors(data: Data, name: str, words: list[str], size: int = 300) -> Path:
    def lines() -> Iterator[str]:
        rng = random.Random(data.seed)
        numbers = [f"{rng.gauss(0, 1):.4f}" for _ in range(10_000)]
        yield f"{len(words)} {size}"
        yield from (" ".join([word, *rng.choices(numbers, k=size)]) for word in words)

    return data.file(name, lines())


def _bertscore_and_moverscore(data: Data) -> Iterator[Case]:
    for examples, size in ((1, "1 example"), (30, "30 examples")):
        systems, references = _systems(data, examples), _sample(data, "references.txt", examples)
        read = _READ.format(systems=systems, others=references)
        inputs = [*(f"--hyp={path}" for path in systems), f"--ref={references}", *PER_EXAMPLE]
        ours = rougekit("score", *inputs, "--metrics=bertscore", f"--model={SMALL_ENCODER}")
        name, slow = f"25 systems, {size}", examples > 1
        peer = python(read + _BERT_SCORE), "bert-score", partial(_agree, 1e-4), "2×" * slow
        yield Case(f"Shell, BERTScore, {name}", cold(data, ours), *peer, slow=slow)
        yield Case(f"Shell, BERTScore, {name}, cached", warm(data, ours), slow=slow)
        options = {"metrics": ["bertscore"], "model": SMALL_ENCODER}
        call = python(read + _PYTHON.format(options=options))
        yield Case(f"Python, BERTScore, {name}", cold(data, call), slow=slow)
        mover = rougekit("score", *inputs, "--metrics=moverscore")
        yield Case(f"Shell, MoverScore, {name}", cold(data, mover), slow=slow)


def _short_source(data: Data) -> Path:
    document = (data.corpora / "realsumm/documents.txt").read_text(encoding="utf-8").split("\n")[0]
    return data.file("source.txt", [" <n> ".join(Analyzer(Analysis()).sentences(document)[:4])])


def _blanc(data: Data) -> Iterator[Case]:
    source, systems = _short_source(data), _systems(data, 1)
    read = _READ.format(systems=systems, others=str(source))
    inputs = [*(f"--hyp={path}" for path in systems), f"--source={source}", *PER_EXAMPLE]
    ours = cold(data, rougekit("score", *inputs, "--metrics=blanc"))
    peer = python(read + _BLANC), "blanc", partial(_agree, 1e-9), "2×"
    yield Case("Shell, BLANC, 25 systems, a source of 4 sentences", ours, *peer, slow=True)
    call = python(read + "systems = systems[:1]" + _PYTHON.format(options={"metrics": ["blanc"]}))
    yield Case("Python, BLANC, 1 system, a source of 4 sentences", cold(data, call))


def _shannon(data: Data) -> Iterator[Case]:
    source, systems = _short_source(data), _systems(data, 1)[:10]
    inputs = [*(f"--hyp={path}" for path in systems), f"--source={source}", *PER_EXAMPLE]
    ours = cold(data, rougekit("score", *inputs, "--metrics=shannon", "--columns=shannon"))
    read = _READ.format(systems=systems, others=str(source))
    peer = python(read + _SHANNON), "blanc.shannon", partial(_agree, 1e-3), "10×"
    yield Case("Shell, Shannon game, 10 systems, a source of 4 sentences", ours, *peer, slow=True)


def _supert_and_questions(data: Data) -> Iterator[Case]:
    for metric, examples in (("supert", 30), ("qaeval", 1), ("qags", 1)):
        role, name = ("ref", "references") if metric == "qaeval" else ("source", "documents")
        inputs = [f"--hyp={path}" for path in _systems(data, examples)]
        inputs += [f"--{role}={_sample(data, f'{name}.txt', examples)}", *PER_EXAMPLE]
        ours = cold(data, rougekit("score", *inputs, f"--metrics={metric}"))
        size = "1 example" if examples == 1 else f"{examples} examples"
        yield Case(f"Shell, `{metric}`, 25 systems, {size}", ours, slow=True)


def _rouge_we(data: Data) -> Iterator[Case]:
    hypotheses, references = data.lines("news", "sys1"), data.lines("news", "ref1")
    words = sorted({word for text in hypotheses + references for word in text.lower().split()})
    words += [f"rare{number}" for number in range(200_000 - len(words))]
    vectors = random_vectors(data, "news.vec", words)
    pair = ("score", "--hyp=sys1.txt", "--ref=ref1.txt", "--metrics=rougeWE1,rougeWE2")
    for name in ("tiny", "news"):
        command = rougekit(*pair, "--vectors", vectors, folder=data.workload(name))
        yield Case(f"Shell, ROUGE-WE-1 and -2, `{name}`, 200,000 vectors", command)
    options = {"metrics": ["rougeWE1", "rougeWE2"], "vectors": vectors}
    call = partial(kit.score, hypotheses=hypotheses, references=references, **options)  # type: ignore[arg-type]
    yield Case("Python, ROUGE-WE-1 and -2, `news`, 200,000 vectors", call)


def _systems(data: Data, examples: int) -> list[str]:
    names = sorted(path.name for path in (data.corpora / "realsumm/summaries").iterdir())
    return [_sample(data, f"summaries/{name}", examples) for name in names]


def _sample(data: Data, name: str, examples: int) -> str:
    """Without the sentence markers, which the packages would take for words."""
    text = (data.corpora / "realsumm" / name).read_text(encoding="utf-8")
    lines = text.replace("<t>", "").replace("</t>", "").split("\n")[:examples]
    return str(
        data.file(f"{examples}-{Path(name).name}", (" ".join(line.split()) for line in lines))
    )


def _agree(tolerance: float, table: bytes, listed: bytes) -> bool:
    ours = [float(row.rpartition(b",")[2]) for row in table.splitlines()[1:]]
    return bool(np.allclose(ours, json.loads(listed), rtol=0, atol=tolerance))
