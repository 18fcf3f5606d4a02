"""A stand-in for the package `rouge` 1.0.1, over the preset of that name."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add
from typing import Any, ClassVar

from rougekit.compat.scorers import as_text, pair_scorer
from rougekit.errors import RougekitError
from rougekit.files import FilePath
from rougekit.text.tool_sentences import BLANK, sentences_by

__all__ = ["FilesRouge", "Rouge", "__version__"]
__version__ = "1.0.1"

PairScores = dict[str, dict[str, float]]


class Rouge:
    """With `exclusive`, what a text repeats counts once. `raw_results` gives counts."""

    PRESET = "rouge"
    AVAILABLE_METRICS: ClassVar = {f"rouge-{kind}": f"rouge{kind.upper()}" for kind in "12345l"}
    DEFAULT_METRICS: ClassVar = ["rouge-1", "rouge-2", "rouge-l"]
    AVAILABLE_STATS: ClassVar = ["r", "p", "f"]
    DEFAULT_STATS: ClassVar = ["r", "p", "f"]

    def __init__(
        self,
        metrics: Iterable[str] | None = None,
        stats: Iterable[str] | None = None,
        return_lengths: bool = False,
        raw_results: bool = False,
        exclusive: bool = True,
    ) -> None:
        self.metrics = _chosen("metric", metrics, self.DEFAULT_METRICS, self.AVAILABLE_METRICS)
        self.stats = ["hyp", "ref", "overlap"]
        if not raw_results:
            self.stats = _chosen("stat", stats, self.DEFAULT_STATS, self.AVAILABLE_STATS)
        self.return_lengths, self.raw_results = return_lengths, raw_results
        self.exclusive = exclusive

    def get_scores(
        self, hyps: Any, refs: Any, avg: bool = False, ignore_empty: bool = False
    ) -> list[PairScores] | PairScores:
        """For two strings or two lists: each pair's scores, or with `avg` their means."""
        if isinstance(hyps, str) != isinstance(refs, str):
            raise RougekitError("give two strings, or two lists of strings")
        if isinstance(hyps, str):
            hyps, refs = [hyps], [refs]
        if len(hyps) != len(refs):
            raise RougekitError(f"there are {len(hyps):,} hypotheses but {len(refs):,} references")
        pairs = zip(map(as_text, hyps), map(as_text, refs), strict=True)
        results = [self._result(*pair) for pair in pairs if all(pair) or not ignore_empty]
        if not results and (avg or ignore_empty):
            raise RougekitError("there is no pair of texts to score")
        return _means(results) if avg else results

    def _result(self, hypothesis: str, reference: str) -> PairScores:
        ours, theirs = sentences_by(self.PRESET, hypothesis), sentences_by(self.PRESET, reference)
        if not (ours and theirs):  # callers catch this, and some look at its words
            raise RougekitError(f"{'Reference' if ours else 'Hypothesis'} is empty.")
        names = tuple(self.AVAILABLE_METRICS[metric] for metric in self.metrics)
        if self.exclusive:
            values = pair_scorer(names, self.PRESET)(hypothesis, (reference,))
        else:
            values = _with_repeats(names, " ".join(ours), " ".join(theirs))
        result: PairScores = {}
        for at, metric in enumerate(self.metrics, len(names)):
            hits, wanted, found = values[3 * at : 3 * at + 3]
            if metric == "rouge-l" and self.PRESET == "rouge" and not self.exclusive:
                # It sums the LCS of every two sentences, so a score can pass 1.
                hits = sum(_with_repeats(("rougeL",), a, b)[3] for a in ours for b in theirs)
            result[metric] = self._stats(int(hits), int(wanted), int(found))
        if self.return_lengths:
            result["lengths"] = {"hyp": _length(ours), "ref": _length(theirs)}
        return result

    def _stats(self, hits: int, wanted: int, found: int) -> dict[str, float]:
        if self.raw_results:
            return {"hyp": found, "ref": wanted, "overlap": hits}
        recall, precision = hits / (wanted or 1), hits / (found or 1)
        f = 2 * precision * recall / (precision + recall + 1e-8)
        stats = {"r": recall, "p": precision, "f": f}
        return {name: stats[name] for name in self.stats}


class FilesRouge:
    """For two files with a text on each line. It takes the arguments of `Rouge`."""

    SCORER = Rouge

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self.rouge = self.SCORER(*arguments, **keywords)

    def get_scores(
        self, hyp_path: FilePath, ref_path: FilePath, avg: bool = False, ignore_empty: bool = False
    ) -> list[PairScores] | PairScores:
        return self.rouge.get_scores(_lines(hyp_path), _lines(ref_path), avg, ignore_empty)


def _chosen(
    kind: str, given: Iterable[str] | None, default: list[str], known: Iterable[str]
) -> list[str]:
    names = default if given is None else list(dict.fromkeys(name.lower() for name in given))
    for name in set(names).difference(known):
        raise RougekitError(f"there is no {kind} {name!r}; choose from {', '.join(known)}")
    return names


def _with_repeats(names: tuple[str, ...], hypothesis: str, reference: str) -> Sequence[float]:
    return pair_scorer(names, "rouge-score", "verbatim")(hypothesis, (reference,))


def _length(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences if sentence != BLANK)


def _means(results: list[PairScores]) -> PairScores:
    """Added in order, as the original does. From Python 3.12 on, `sum` rounds otherwise."""
    return {
        name: {
            stat: reduce(add, (result[name][stat] for result in results)) / len(results)
            for stat in stats
        }
        for name, stats in results[0].items()
    }


def _lines(path: FilePath) -> list[str]:
    """As in the original, a last line with no line feed loses its last character."""
    with open(path, encoding="utf-8") as file:
        return [line[:-1] for line in file]
