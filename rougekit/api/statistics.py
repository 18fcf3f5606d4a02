from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus, StandIn
from rougekit.errors import RougekitError, nearest
from rougekit.files import is_path
from rougekit.inputs.merging import measures_and_gold, merged
from rougekit.inputs.saved_scores import read_score_inputs
from rougekit.inputs.score_tables import Positions, ScoreInput, scores_of_columns
from rougekit.io.formats import Reading
from rougekit.io.output import Result
from rougekit.io.table import is_frame
from rougekit.resampling import Floats
from rougekit.scores import Scores
from rougekit.signature import signatures_in
from rougekit.stats.comparing import compare_systems
from rougekit.stats.comparison import CompareSettings, Comparison
from rougekit.stats.correlating import correlate_columns
from rougekit.stats.correlation import CorrelateSettings, Correlations

TEXT_STYLES = ("table", "json", "csv", "markdown", "latex")
_TEXT_KEYWORDS = (
    "hypotheses",
    "hyp",
    "ref",
    "source",
    "input",
    "config",
    "pan",
    "labels",
    "baselines",
)


def compare(*sources: Any, signature: str | None = None, **options: Any) -> Comparison:
    """Test whether systems differ, as `rougekit compare` does.

    A source is `Scores`, a file or a frame of scores, or a dict with each system's list of scores.
    Or give texts and options as for `rougekit.score`. The other options mirror the command's:
    `baseline="lead3"`, `test="bootstrap"` and so on.
    """
    own = {name: options.pop(name, None) for name in CompareSettings.declared()}
    settings = CompareSettings.create(signature, **own)
    has_texts = any(options.get(name) is not None for name in _TEXT_KEYWORDS)
    if has_texts or any(isinstance(source, Corpus) for source in sources):
        from rougekit.api.score import score  # saved scores need none of what it imports

        if len(sources) > 1:
            raise RougekitError("give one corpus or table of texts, with a column for each system")
        of_scores = next(iter(signatures_in(signature or "")[1:]), None)
        scores = score(*sources, signature=of_scores, jobs=settings.jobs, **options)
        return compare_systems(scores, settings)
    reading = Reading.take(options)
    for name in (name for name, value in options.items() if value is not None):
        hint = nearest(name, [*own, *Reading._fields]) or " It may be one for scoring texts."
        raise RougekitError(f"there is no option {name!r} for saved scores.{hint}")
    inputs = _inputs(sources, "system", settings.columns, reading)
    return compare_systems(merged(inputs, reading), settings)


def correlate(*sources: Any, signature: str | None = None, **options: Any) -> Correlations:
    """Correlate measures with people's scores, as `rougekit correlate` does.

    A source is `Scores`, a file or a frame of scores, or a dict with each column's array, which is
    [system, example] or [example]. `gold=` names the people's column; without it, the last source
    is the gold, and may be a bare array. The options mirror the command's, as `level="system"`.
    """
    reading = Reading.take(options)
    settings = CorrelateSettings.create(signature, **options)
    inputs = _inputs(sources, "column", settings.gold + settings.columns, reading)
    scores, gold = measures_and_gold(inputs, settings.gold, settings.named_measures, reading)
    return correlate_columns(scores, gold, settings)


def tabulate(result: Result, format: str = "table", digits: int = 4) -> str:
    """A result as the commands print it: "table", "json", "csv", "markdown" or "latex"."""
    if format not in TEXT_STYLES:
        raise RougekitError(f"the format must be one of {', '.join(TEXT_STYLES)}, not {format!r}")
    if not isinstance(result, Result):
        raise RougekitError(
            f"pass a result of rougekit, such as Scores, not a {type(result).__name__}"
        )
    limits.check_range("digits", digits, 0, 17)
    return "".join(result.rendered(format, digits))


def _inputs(
    sources: Sequence[Any], keys: str, needs: Iterable[str], reading: Reading
) -> list[ScoreInput]:
    """`keys` says what a dict's keys name: a "system" or a "column"."""
    layout = next((source for source in sources if isinstance(source, Scores)), None)
    converted = []
    for number, source in enumerate(sources, 1):
        if not (isinstance(source, Scores) or is_path(source) or is_frame(source)):
            if not isinstance(source, Mapping):
                source = {"gold" if number == len(sources) else f"measure{number}": source}
            arrays = {str(name): _array(name, values) for name, values in source.items()}
            source = _of_systems(arrays) if keys == "system" else _of_columns(arrays, layout)
            layout = layout or source
        converted.append(source)
    return read_score_inputs(converted, reading, needs=list(needs))


def _array(name: object, values: Any) -> Floats:
    try:
        array = np.atleast_2d(np.asarray(values, np.float64))
    except (ValueError, TypeError, OverflowError):
        array = np.empty(0)
    if array.ndim != 2 or not array.size or (np.abs(array) > limits.LARGEST_SCORE).any():
        raise RougekitError(f"{name} must be finite numbers, by example or by system and example")
    return array


def _stacked(arrays: dict[str, Floats]) -> Floats:
    if len({array.shape for array in arrays.values()}) != 1:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise RougekitError(f"the arrays must have one shape, but there are: {shapes or 'none'}")
    return np.stack(list(arrays.values()), axis=2)


def _of_systems(arrays: dict[str, Floats]) -> Scores:
    values = _stacked(arrays).transpose(2, 1, 0)
    if values.shape[2] != 1:
        raise RougekitError("each system needs one list, with a score for each example")
    return Scores(list(arrays), Positions(values.shape[1]), ["score"], values, "")


def _of_columns(arrays: dict[str, Floats], layout: Scores | None) -> Scores:
    """Arrays have no names of their own, so they follow the first `Scores` beside them."""
    values = _stacked(arrays)
    systems = [StandIn(number) for number in range(1, len(values) + 1)]
    scores = scores_of_columns(systems, Positions(values.shape[1]), list(arrays), values)
    if layout is None:
        return scores
    if values.shape[:2] != layout.values.shape[:2]:
        raise RougekitError(
            f"{next(iter(arrays))} has the shape {values.shape[:2]}, but the scores have"
            f" {len(layout.systems):,} systems and {len(layout.examples):,} examples"
        )
    return replace(scores, systems=layout.systems, examples=layout.examples)
