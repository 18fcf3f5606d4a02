from collections.abc import Iterable
from typing import Any

from rougekit.corpus import Groups, Hypotheses
from rougekit.files import FilePath
from rougekit.inputs.arguments import needed_corpus, take_texts
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.pyramid.auto.scoring import Matching, match_units
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.types import LiteUnits, Pyramid
from rougekit.scores import Scores

Units = FilePath | Iterable[Iterable[str] | LiteUnits | Pyramid]
Weights = FilePath | Iterable[Iterable[float]]


def pyramid_auto(corpus: Any = None, **arguments: Any) -> Scores:
    """The scores of `rougekit pyramid auto`. It takes what `pyramid_match` takes."""
    matching = pyramid_match(corpus, **arguments)
    return matching.scores().of(matching.corpus)


def pyramid_match(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: Groups | None = None,
    ids: Iterable[object] | None = None,
    units: Units | None = None,
    weights: Weights | None = None,
    **options: Any,
) -> Matching:
    """Look for content units in summaries. The result has `units`, `verdicts()` and `scores()`.

    `units` and `weights` are files, or hold a list for each example. Without `units`, they are
    extracted from the references. The options mirror the command's: `matcher="hybrid"` and so on.
    """
    texts = take_texts(options, hypotheses=hypotheses, references=references, ids=ids)
    reading = Reading.take(options)
    settings = AutoPyramidSettings.create(**options)
    needs_references = units is None or settings.human_share is not None
    corpus = needed_corpus(corpus, texts, reading, "ref" if needs_references else None)
    corpus = with_units(corpus, reading, units, weights)
    return match_units(corpus, settings, corpus.units)
