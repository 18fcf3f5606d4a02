import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rougekit import limits
from rougekit.corpus import as_list
from rougekit.errors import RougekitError
from rougekit.files import extension, is_path
from rougekit.inputs.raters import ONLY_CRITERION, read_ratings
from rougekit.io.formats import Reading
from rougekit.io.places import split_name
from rougekit.io.table import is_frame
from rougekit.options import split_list
from rougekit.signature import signatures_in
from rougekit.stats.agreement import Agreement, AgreementSettings, Ratings, agreement_of

_OF_ANNOTATIONS = ("manifest", "name_pattern", "header_pattern", "preset")


def agreement(
    *sources: Any,
    columns: str | Iterable[str] | None = None,
    rater: str | None = None,
    signature: str | None = None,
    **options: Any,
) -> Agreement:
    """Krippendorff's alpha with its interval, as `rougekit agreement` gives it.

    A source is a file or a frame of ratings, a dict with each rater's list, an array [rater, item],
    or .pan files and their folders. None and NaN are missing ratings. The options mirror the
    command's: `level="ordinal"`, `id="document"` and so on.
    """
    reading = Reading.take(options)
    of_files = {name: value for name in _OF_ANNOTATIONS if (value := options.pop(name, None))}
    own_signature, *others = [*signatures_in(signature or ""), None]
    settings = AgreementSettings.create(own_signature, **options)
    sources = tuple(one for source in sources for one in _each(source))
    are_annotations = [_holds_annotations(source, reading) for source in sources]
    if "manifest" in of_files or any(are_annotations):
        if not all(are_annotations):
            raise RougekitError("give tables of ratings or .pan files, not both")
        of_files |= {"pan": sources, "encoding": reading.encoding, "signature": [*others, None][0]}
        return _of_annotations(of_files, settings)
    for name in of_files:
        raise RougekitError(f"--{name.replace('_', '-')} is for .pan files; drop it")
    if not sources:
        raise RougekitError("there are no ratings; give a table of them, or .pan files")
    patterns = split_list(columns) if isinstance(columns, str) else list(map(str, columns or ()))
    if len(sources) == 1 and not patterns and (found := _of_numbers(sources[0])):
        return agreement_of([found], [], settings)
    if len(sources) == 1 and (by_rater := _by_rater(sources[0])):
        sources, patterns = (by_rater,), patterns or ["*"]
    are_codes = settings.level == ("nominal",)
    return agreement_of(*read_ratings(sources, reading, patterns, rater, are_codes), settings)


def _each(source: Any) -> Iterable[Any]:
    return source if isinstance(source, list | tuple) and all(map(is_path, source)) else [source]


def _holds_annotations(source: Any, reading: Reading) -> bool:
    if not is_path(source):
        return False
    path = split_name(os.fspath(source))[1]
    return not reading.table_format(path) if os.path.isdir(path) else extension(path) == "pan"


def _of_numbers(source: Any) -> Ratings | None:
    """A sound array [rater, item] needs no reading."""
    if not (type(source) is np.ndarray and source.ndim == 2 and source.dtype.kind in "iuf"):
        return None
    if (np.abs(source) > limits.LARGEST_SCORE).any():
        return None
    items = np.tile(np.arange(source.shape[1]), len(source))
    return Ratings(ONLY_CRITERION, items, source.astype(np.float64).reshape(-1), len(source))


def _by_rater(source: Any) -> list[dict[str, Any]] | None:
    """A dict of lists or an array [rater, item], as a table with a row for each item."""
    if is_path(source) or is_frame(source) or not isinstance(source, Iterable):
        return None
    rows = source if isinstance(source, Mapping) else dict(enumerate(source, 1))
    if any(isinstance(row, Mapping) or hasattr(row, "iloc") for row in rows.values()):
        return None
    columns = [as_list(row, "a rater's ratings") for row in rows.values()]
    if len(set(map(len, columns))) > 1:
        raise RougekitError("each rater needs a list with an entry for each item; None is a gap")
    names = list(map(str, rows))
    return [dict(zip(names, item, strict=True)) for item in zip(*columns, strict=True)]


def _of_annotations(arguments: dict[str, Any], settings: AgreementSettings) -> Agreement:
    from rougekit.api.pyramid import take_judgements
    from rougekit.pyramid.annotators import ratings_in
    from rougekit.pyramid.manual import ScoredAnnotations

    evaluated = take_judgements(arguments).evaluated()
    found = agreement_of(*ratings_in(evaluated.detail(ScoredAnnotations).files), settings)
    return replace(found, signature=f"{found.signature} {evaluated.scores.signature}")
