from collections.abc import Iterable
from typing import Any

from rougekit.corpus import Groups, Hypotheses
from rougekit.inputs.arguments import needed_corpus, take_texts
from rougekit.io.formats import Reading
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.measures.scoring import compute_scores
from rougekit.scores import Scores


def score(
    corpus: Any = None,
    *,
    hypotheses: Hypotheses | None = None,
    references: Groups | None = None,
    sources: Groups | None = None,
    ids: Iterable[object] | None = None,
    metrics: Iterable[str] | None = None,
    **options: Any,
) -> Scores:
    """Score summaries against references, as `rougekit score` does.

    Give a corpus from `rougekit.read`, a table with `hyp=` and `ref=` for its columns, or the
    texts: `hypotheses` is a list, or a dict of lists by system, and each entry of `references` or
    `sources` is a string or a list of strings. The options mirror the command's: `lang="de"`,
    `stem=True`, `multi_ref="best"`, `signature="…"` and so on.
    """
    texts = take_texts(
        options, hypotheses=hypotheses, references=references, sources=sources, ids=ids
    )
    reading = Reading.take(options)
    settings = ScoreSettings.create(metrics=metrics, **options)
    corpus = needed_corpus(corpus, texts, reading, settings.needs)
    return compute_scores(corpus, settings).of(corpus)
