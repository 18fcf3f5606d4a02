"""The units to look for: those given, those of the references, or some of each."""

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.pyramid.auto.extraction import extract_sentences, with_human_units
from rougekit.pyramid.auto.settings import MatcherSettings
from rougekit.pyramid.auto.sizes import check_units
from rougekit.pyramid.types import LiteUnits, as_lite_units


def choose_units(corpus: Corpus, settings: MatcherSettings) -> list[LiteUnits]:
    given, mixing = corpus.units, settings.human_share is not None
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
