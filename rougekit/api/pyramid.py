"""The functions of the `pyramid` commands. Those that score are short ways into `score`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rougekit.api.intake import Intake, take_in
from rougekit.api.score import score, with_keywords_of
from rougekit.by_file import ByFile
from rougekit.corpus import group_of
from rougekit.errors import RougekitError
from rougekit.files import FilePath
from rougekit.inputs.arguments import is_given
from rougekit.io.places import Places
from rougekit.pyramid.types import Annotation, Pyramid, Weighting
from rougekit.scores import Scores

if TYPE_CHECKING:  # each is imported only by the function that needs it
    from rougekit.pyramid.auto.family import Matching
    from rougekit.pyramid.built.annotating import Annotations
    from rougekit.pyramid.files.tables import Descriptions

NumberRows = Sequence[Sequence[float]]


def pyramid_score(
    annotations: Places
    | Annotation
    | Sequence[Annotation]
    | Mapping[str, Sequence[Annotation]] = (),
    *,
    units: FilePath | Sequence[Sequence[str]] | None = None,
    labels: Places | NumberRows | Mapping[str, FilePath | NumberRows] | None = None,
    weights: FilePath | NumberRows | None = None,
    **options: Any,
) -> Scores:
    """Score from people's annotations or labels, as `rougekit pyramid score` does.

    `annotations` is .pan files and folders, or `Annotation`s: a list with one for each example, or
    a dict of such lists by system. For LitePyramid, `units`, `labels` and `weights` are each a
    file or a list with a row for each example, and `labels` may be a dict by system. The options
    mirror the command's: `preset="ducview"`, `jackknife=True` and so on.
    """
    inputs = {"pan": annotations, "units": units, "labels": labels, "weights": weights}
    return take_judgements(options | inputs).evaluated().scores


def take_judgements(arguments: dict[str, Any]) -> Intake:
    """People's labels if there are any, or else their annotations."""
    given = {name for name, value in arguments.items() if is_given(value)}
    if given.isdisjoint({"units", "labels", "weights"}):
        if given.isdisjoint({"pan", "manifest"}):
            raise RougekitError("give .pan files or a folder of them, or --units and --labels")
        return take_in(None, arguments, ["pyramid.manual"])
    from rougekit.pyramid.manual import LitePyramid, ManualPyramid

    only_for_pan = ManualPyramid.declared().keys() - LitePyramid.declared().keys()
    for name in sorted(given & {*only_for_pan, "manifest", "name_pattern", "pan"}):
        unused = ".pan files" if name == "pan" else name.replace("_", "-")
        raise RougekitError(f"LitePyramid has no use for {unused}; drop it")
    if not given >= {"units", "labels"}:
        raise RougekitError("LitePyramid needs units and labels; give --units and --labels")
    return take_in(None, arguments, ["pyramid.lite"])


@with_keywords_of(score)
def pyramid_auto(corpus: Any = None, **arguments: Any) -> Scores:
    """The scores of `rougekit pyramid auto`. It takes what `pyramid_match` takes."""
    return pyramid_match(corpus, **arguments).scores()


@with_keywords_of(score)
def pyramid_match(corpus: Any = None, **arguments: Any) -> "Matching":
    """Look for content units in summaries. The result has `units`, `verdicts()` and `scores()`.

    `units=` and `weights=` are files, or hold a list for each example. Without `units`, they are
    extracted from the references. The options mirror the command's: `matcher="hybrid"` and so on.
    """
    from rougekit.pyramid.auto.family import Matching

    evaluated = take_in(corpus, arguments, ["pyramid.auto"]).evaluated()
    return replace(evaluated.detail(Matching), scored=evaluated.scores)


@with_keywords_of(score)
def pyramid_annotate(corpus: Any = None, **arguments: Any) -> "Annotations":
    """Match summaries with pyramids, as `rougekit pyramid annotate` does. Ask it for `scores()`.

    `pyramids=` is one for all examples or one for each, as `Pyramid`s, files or a folder. Without
    it, they are built from the references.
    """
    from rougekit.pyramid.built.annotating import Annotations

    evaluated = take_in(corpus, arguments, ["pyramid.annotate"]).evaluated()
    return replace(evaluated.detail(Annotations), scored=evaluated.scores)


def pyramid_build(references: Iterable[str], **options: Any) -> Pyramid:
    """The pyramid of one example's references, as `rougekit pyramid build` makes it.

    The options mirror the command's: `lang="de"`, `vectors="cc.de.300.vec"` and so on.
    """
    from rougekit.pyramid.built.building import Topic, build
    from rougekit.pyramid.built.settings import BuildSettings

    settings, texts = BuildSettings.create(**options), group_of(references, "references")
    return build([Topic("1", texts)], settings).pyramids[0]


def pyramid_describe(
    pyramids: Places | Pyramid | Annotation = (),
    *,
    weighting: Weighting | None = None,
    preset: str | None = None,
    header_pattern: str | None = None,
    manifest: FilePath | None = None,
    name_pattern: str | None = None,
    encoding: ByFile = None,
) -> "Descriptions":
    """A list of each file's tiers, mean weight and oddities, like `rougekit pyramid describe`."""
    from rougekit.inputs.annotations import paths_of
    from rougekit.pyramid.description import annotation_oddities, describe
    from rougekit.pyramid.files.inputs import read_descriptions
    from rougekit.pyramid.files.tables import Descriptions
    from rougekit.pyramid.manual import ManualPyramid

    weighting = ManualPyramid.create(preset=preset, weighting=weighting).weighting
    if isinstance(pyramids, Pyramid):
        return Descriptions([describe("", "", pyramids, weighting)])
    if isinstance(pyramids, Annotation):
        return Descriptions(
            [describe("", "", pyramids.pyramid, weighting, annotation_oddities(pyramids))]
        )
    paths = paths_of(pyramids)
    return Descriptions(
        read_descriptions(paths, weighting, header_pattern, manifest, name_pattern, encoding)
    )
