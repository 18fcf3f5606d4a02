"""The units to look for: those given, those of the references, or some of each."""

from collections.abc import Sequence

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.pyramid.auto.extraction import extract_sentences, with_human_units
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.auto.sizes import check_units
from rougekit.pyramid.types import LiteUnits, Pyramid, as_lite_units

GivenUnits = Sequence[LiteUnits | Pyramid]
"""For each example, its units or its pyramid."""


def choose_units(
    corpus: Corpus, given: GivenUnits | None, settings: AutoPyramidSettings
) -> list[LiteUnits]:
    mixing = settings.human_share is not None
    if mixing and (given is None or not corpus.references):
        raise RougekitError("a human share needs both --units and --ref")
    if given is None and not corpus.references:
        raise RougekitError("there is nothing to look for; give --units FILE, or --ref FILE")
    if given is not None and len(given) != len(corpus.ids):
        raise RougekitError(
            f"there are units for {len(given):,} examples, but {len(corpus.ids):,} examples;"
            " give each example one line of units, or one pyramid"
        )
    units = list(map(as_lite_units, given or ()))
    if given is not None:
        check_units(corpus.ids, (example.texts for example in units), settings.analysis)
    if given is not None and not mixing:
        return units
    sentences = extract_sentences(corpus, settings)
    if mixing:
        if any(weight != 1 for example in units for weight in example.weights):
            raise RougekitError("weighted units cannot be mixed with extracted ones; drop either")
        sentences = with_human_units(sentences, [example.texts for example in units], settings)
    texts: list[list[str]] = [[] for _ in corpus.ids]
    for sentence in sentences:
        texts[sentence.example] += sentence.units
    return list(map(LiteUnits.unweighted, texts))
