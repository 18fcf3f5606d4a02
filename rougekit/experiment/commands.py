"""The commands whose measures an experiment can take."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.measures.divergence.scoring import divergence_scores
from rougekit.measures.divergence.settings import DivergenceSettings
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.measures.scoring import compute_scores
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.settings import LiteSettings, PyramidSettings
from rougekit.settings import Sampling
from rougekit.views.measured import Measured, by_annotations, by_labels, by_matcher


class Command(NamedTuple):
    settings: type[Sampling]
    measure: Callable[..., Measured]
    """Takes the corpus, the settings, how to read, and the keys below as keywords"""
    lists: tuple[str, ...] = ()  # keys that name several files
    files: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    needs_corpus: bool = True


def _score(corpus: Corpus, settings: ScoreSettings, reading: Reading) -> Measured:
    return Measured(compute_scores(corpus, settings))


def _divergence(corpus: Corpus, settings: DivergenceSettings, reading: Reading) -> Measured:
    return Measured(divergence_scores(corpus, settings))


def _pyramid_auto(
    corpus: Corpus,
    settings: AutoPyramidSettings,
    reading: Reading,
    units: list[str],
    weights: str | None = None,
) -> Measured:
    return by_matcher(with_units(corpus, reading, units, weights), settings)


def _annotations(
    corpus: Corpus | None,
    settings: PyramidSettings,
    reading: Reading,
    annotations: list[str],
    **naming: Any,
) -> Measured:
    from rougekit.pyramid.files.inputs import read_annotated  # lxml is slow to import

    if not (annotations or naming):
        raise RougekitError("pyramid score needs annotations, or units and labels")
    summaries = read_annotated(
        annotations, settings.header_pattern, encoding=reading.encoding, **naming
    )
    return by_annotations(summaries, settings)


def _labels(
    corpus: Corpus | None,
    settings: LiteSettings,
    reading: Reading,
    labels: list[str],
    units: str | None = None,
    weights: str | None = None,
) -> Measured:
    if units is None or not labels:
        raise RougekitError("LitePyramid needs both units and labels")
    return by_labels(with_units(corpus, reading, units, weights, labels), settings)


COMMANDS = {
    "score": Command(ScoreSettings, _score),
    "divergence": Command(DivergenceSettings, _divergence),
    "pyramid auto": Command(AutoPyramidSettings, _pyramid_auto, ("units",), ("weights",)),
    "pyramid score": Command(
        PyramidSettings, _annotations, ("annotations",), ("manifest",), ("name-pattern",), False
    ),
}
LITE_PYRAMID = Command(LiteSettings, _labels, ("labels",), ("units", "weights"), (), False)


def command_for(name: str, keys: Any) -> Command:
    """`pyramid score` reads annotations, or else LitePyramid's labels."""
    is_lite = name == "pyramid score" and isinstance(keys, dict) and {"units", "labels"} & {*keys}
    return LITE_PYRAMID if is_lite else COMMANDS[name]
