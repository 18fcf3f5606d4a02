"""`pyramid score` and `pyramid describe`, and how they grow."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import rougekit as kit

from .data import Data
from .harness import Case, rougekit

EXAMPLE = Path(__file__).resolve().parents[2] / "configs/pyramids"


def cases(data: Data) -> Iterator[Case]:
    dbs = data.corpora / "dbs-eval"
    yield Case("Shell, 6 annotations", rougekit("pyramid", "score", EXAMPLE))
    yield Case("Python, 6 annotations", partial(kit.pyramid_score, EXAMPLE))
    yield Case("Shell, DBS-eval", rougekit("pyramid", "score", dbs), target="2 s")
    yield Case("Shell, DBS-eval, jackknife", rougekit("pyramid", "score", dbs, "--jackknife"))
    yield Case("Python, DBS-eval", partial(kit.pyramid_score, dbs))
    yield Case("Shell, `describe` of DBS-eval", rougekit("pyramid", "describe", dbs))
    yield Case("Python, `describe` of DBS-eval", partial(kit.pyramid_describe, dbs))
    for copies in (10, 100):
        command = rougekit("pyramid", "score", _more_systems(data, copies))
        yield Case(f"Shell, DBS-eval's systems {copies} times", command, slow=copies > 10)
    yield from _files(data)
    yield from _lite(data)


def _files(data: Data) -> Iterator[Case]:
    path = min((data.corpora / "dbs-eval/Pans").glob("*/*.pan"))
    annotation = kit.read_annotation(path)
    yield Case("Python, reading a `.pan` of DBS-eval", partial(kit.read_annotation, path))
    write = partial(kit.write_annotation, annotation, data.scratch / "written.pan")
    yield Case("Python, writing it", write)
    write = partial(kit.write_pyramid, annotation.pyramid, data.scratch / "written.pyr")
    yield Case("Python, writing its `.pyr`", write)


def _more_systems(data: Data, copies: int) -> Path:
    folder = data.scratch / f"pans-{copies}"
    for path in (data.corpora / "dbs-eval/Pans").glob("*/*.pan"):
        for copy in range(copies):
            link = folder / f"{path.parent.name}-{copy}" / path.name
            if not link.exists():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path)
    return folder


def _lite(data: Data) -> Iterator[Case]:
    units, labels = data.corpora / "realsumm/SCUs.txt", data.corpora / "realsumm/labels"
    yield Case(
        "Shell, LitePyramid, REALSumm",
        rougekit("pyramid", "score", "--units", units, "--labels", labels),
    )
    yield Case(
        "Python, LitePyramid, REALSumm", partial(kit.pyramid_score, units=units, labels=labels)
    )
    lines, rng = units.read_text(encoding="utf-8").splitlines(), random.Random(data.seed)
    for copies in (100, 1000):
        rows = ("\t".join(rng.choice("01") for _ in line.split("\t")) for line in lines * copies)
        files = data.file(f"{copies}.units", lines * copies), data.file(f"{copies}.label", rows)
        command = rougekit("pyramid", "score", "--units", files[0], "--labels", files[1])
        yield Case(f"Shell, LitePyramid, {len(lines) * copies:,} examples", command)
