from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rougekit.by_file import ByFile
from rougekit.errors import RougekitError
from rougekit.files import FilePath, is_path
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.io.places import Places
from rougekit.pyramid.description import Description, annotation_oddities, describe
from rougekit.pyramid.files.inputs import read_annotated, read_descriptions
from rougekit.pyramid.manual import Annotated, annotation_scores, lite_scores
from rougekit.pyramid.settings import LiteSettings, PyramidSettings
from rougekit.pyramid.types import Annotation, Pyramid, Weighting
from rougekit.scores import Scores

Rows = Sequence[Sequence[float]]
Annotations = Sequence[Annotation] | Mapping[str, Sequence[Annotation]]


def pyramid_score(
    annotations: Places | Annotation | Annotations = (),
    *,
    units: FilePath | Sequence[Sequence[str]] | None = None,
    labels: Places | Rows | Mapping[str, FilePath | Rows] | None = None,
    weights: FilePath | Rows | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    **options: Any,
) -> Scores:
    """Score from people's annotations or labels, as `rougekit pyramid score` does.

    `annotations` is .pan files and folders, or `Annotation`s: a list with one for each example, or
    a dict of such lists by system. For LitePyramid, `units`, `labels` and `weights` are each a
    file or a list with a row for each example, and `labels` may be a dict by system. The options
    mirror the command's: `preset="ducview"`, `jackknife=True` and so on.
    """
    reading = Reading.take(options)
    if units is None and labels is None and weights is None:
        settings = PyramidSettings.create(**options)
        summaries = given_annotations(
            annotations, settings.header_pattern, manifest, name_pattern, reading.encoding
        )
        return annotation_scores(summaries, settings)
    others = {"manifest": manifest, "name_pattern": name_pattern, ".pan files": annotations or None}
    only_for_pan = set(PyramidSettings.option_names()) - set(LiteSettings.option_names())
    for name, value in (others | {name: options.pop(name, None) for name in only_for_pan}).items():
        if value is not None:
            raise RougekitError(f"LitePyramid has no use for {name.replace('_', '-')}; drop it")
    if units is None or labels is None:
        raise RougekitError("LitePyramid needs units and labels; give --units and --labels")
    corpus = with_units(None, reading, units, weights, labels)
    return lite_scores(corpus, LiteSettings.create(**options)).of(corpus)


def pyramid_describe(
    pyramids: Places | Pyramid | Annotation = (),
    *,
    weighting: Weighting | None = None,
    preset: str | None = None,
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: ByFile = None,
) -> list[Description]:
    """The tiers, mean weight and oddities of each file, as `rougekit pyramid describe` gives."""
    weighting = PyramidSettings.create(preset=preset, weighting=weighting).rules.weighting
    if isinstance(pyramids, Pyramid):
        return [describe("", "", pyramids, weighting)]
    if isinstance(pyramids, Annotation):
        return [describe("", "", pyramids.pyramid, weighting, annotation_oddities(pyramids))]
    paths = _paths(pyramids)
    return read_descriptions(paths, weighting, header_pattern, manifest, name_pattern, encoding)


def given_annotations(given: Any, *reading: Any) -> list[Annotated]:
    """Annotations as they are, or from their files, for which `reading` goes to the reader."""
    return _in_memory(given) or read_annotated(_paths(given), *reading)


def _listed(values: Any) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise RougekitError(f"a list is needed here, not {values!r:.40}")
    return list(values)


def _paths(given: Any) -> list[FilePath]:
    if isinstance(given, Mapping):
        return [f"{name}={path}" for name, paths in given.items() for path in _paths(paths)]
    paths = [given] if is_path(given) else _listed(given)
    for path in paths:
        if not is_path(path):
            raise RougekitError(f"a path is needed here, not a {type(path).__name__}")
    return paths


def _in_memory(given: Any) -> list[Annotated]:
    """Nothing, unless `given` holds only annotations."""
    systems = given if isinstance(given, Mapping) else {"system": given}
    summaries = []
    for system, group in systems.items():
        group = [group] if isinstance(group, Annotation) else group
        if not isinstance(group, Sequence) or not all(isinstance(it, Annotation) for it in group):
            return []
        for number, annotation in enumerate(group, 1):
            summaries.append(Annotated(f"example {number}", str(system), str(number), annotation))
    return summaries
