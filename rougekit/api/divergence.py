from collections.abc import Iterable
from typing import Any

from rougekit.corpus import Groups, Hypotheses
from rougekit.files import FilePath
from rougekit.inputs.arguments import needed_corpus, take_texts
from rougekit.io.formats import Reading
from rougekit.measures.divergence.scoring import divergence_scores
from rougekit.measures.divergence.settings import DivergenceSettings
from rougekit.scores import Scores


def divergence(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    sources: Groups | None = None,
    references: Groups | None = None,
    ids: Iterable[object] | None = None,
    metrics: Iterable[str] | None = None,
    **options: Any,
) -> Scores:
    """Compare summaries with their sources or references, as `rougekit divergence` does.

    Give a corpus from `rougekit.read`, or the texts: `hypotheses` is a list, or a dict of lists by
    system, and each entry of `sources` or `references` is a string or a list of strings. The
    options mirror the command's: `metrics=["js", "novel2"]`, `lang="de"`, `stem=True` and so on.
    """
    texts = take_texts(
        options, hypotheses=hypotheses, references=references, sources=sources, ids=ids
    )
    reading = Reading.take(options)
    settings = divergence_settings(metrics=metrics, **options)
    corpus = needed_corpus(corpus, texts, reading, settings.role_for(settings.measures[0]))
    return divergence_scores(corpus, settings).of(corpus)


def divergence_settings(
    simetrix_config: FilePath | None = None, **options: Any
) -> DivergenceSettings:
    """SIMetrix's configuration implies its preset, and the options override it."""
    if simetrix_config is None:
        return DivergenceSettings.create(**options)
    from rougekit.io.simetrix import read_configuration

    given = {name: value for name, value in options.items() if value is not None}
    configured = read_configuration(simetrix_config, given.get("stem"), given.get("stopwords"))
    return DivergenceSettings.create(**{"preset": "simetrix"} | configured | given)
