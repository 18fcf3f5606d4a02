"""`faithfulness`, with each reference of `articles` as the summary, and content precision."""

from collections.abc import Iterator
from functools import partial

import rougekit as kit

from .data import Data
from .harness import Case, python, rougekit
from .model_measures import cold

FOR_THE_MODEL = 8  # examples
# As SummaC reads them, but with our own batches and shortcuts, so that only the choice differs
_EVERY_PAIR = """
import pathlib
from rougekit.models.nli import ENGLISH_NLI, NliModel
lines = lambda path: pathlib.Path(path).read_text(encoding="utf-8").splitlines()
pairs = [
    (sentence, claim)
    for summary, source in zip(lines({summaries!r}), lines({sources!r}))
    for claim in summary.split(" <n> ")
    for sentence in source.split(" <n> ")
]
NliModel(ENGLISH_NLI).logits(*zip(*pairs))
"""


def cases(data: Data) -> Iterator[Case]:
    command = ["score", "--metrics=faithfulness"]
    for scale, name in ((1, "`articles`"), (0.1, "a tenth of it")):
        folder = data.workload("articles", scale)
        texts = [f"--hyp={folder / 'ref1.txt'}", f"--source={folder / 'source.txt'}"]
        yield Case(
            f"Shell, {name}", rougekit(*command, *texts), target="3 s, 500 MB" * (scale == 1)
        )
    summaries, sources = (data.lines("articles", column) for column in ("ref1", "source"))
    score = partial(kit.score, metrics="faithfulness")
    yield Case("Python, one summary", partial(score, hypotheses=summaries[:1], sources=sources[:1]))
    yield Case(
        "Python, 1,000 words against a million",
        partial(score, hypotheses=[" ".join(summaries[:17])], sources=[" ".join(sources[:1270])]),
    )
    few = {
        name: str(data.file(f"{FOR_THE_MODEL}-{name}.txt", lines[:FOR_THE_MODEL]))
        for name, lines in (("summaries", summaries), ("sources", sources))
    }
    texts = [f"--hyp={few['summaries']}", f"--source={few['sources']}"]
    yield Case(
        f"Shell, `hybrid`, {FOR_THE_MODEL} examples",
        cold(data, rougekit(*command, "--matcher=hybrid", *texts)),
        cold(data, python(_EVERY_PAIR.format(**few))),
        "every pair of sentences",
        target="5×",
        slow=True,
    )
    folder = data.corpora / "realsumm"
    systems = [f"--hyp={path}" for path in sorted((folder / "summaries").iterdir())]
    yield Case(
        "Shell, `pyramid.precision`, REALSumm",
        rougekit(
            "score", "--metrics=pyramid.precision", *systems, "--ref", folder / "references.txt"
        ),
    )
