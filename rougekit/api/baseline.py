from collections.abc import Iterable
from typing import Any

from rougekit.corpus import TextGroups
from rougekit.errors import RougekitError
from rougekit.inputs.arguments import given_corpus, is_given, take_texts
from rougekit.io.formats import Reading
from rougekit.search.baselines import extracts_of
from rougekit.search.extracts import BaselineSettings, Extracts


def baseline(
    method: str | None = None,
    corpus: Any = None,
    *,
    sources: TextGroups | None = None,
    references: TextGroups | None = None,
    ids: Iterable[object] | None = None,
    sentences: int | None = None,
    words: int | None = None,
    bytes: int | None = None,
    **options: Any,
) -> Extracts:
    """Extract summaries from sources, as `rougekit baseline` does.

    `method` is "lead", "random", "textrank", "lexrank", "lsa", "centroid" or "oracle". Give the
    texts as for `rougekit.score`, with references only for the oracle. The result is a sequence of
    summaries, which also has their `indices`. The options mirror the command's: `lang="de"`,
    `metric="rouge2.recall"`, `exact=True` and so on.
    """
    texts = take_texts(options, sources=sources, references=references, ids=ids)
    reading = Reading.take(options)
    options.update(method=method, sentences=sentences, words=words, bytes=bytes)
    settings = BaselineSettings.create(**options)
    if is_given(texts["hyp"]) or texts["hypotheses"] is not None:
        raise RougekitError("a baseline makes its own summaries; give it only their sources")
    found = given_corpus(corpus, texts, reading, settings.roles, with_systems=False)
    if found is None:
        raise RougekitError(
            "there is nothing to summarize; give --source FILE or --input TABLE, or in Python"
            " sources="
        )
    found = found._replace(systems={})
    return extracts_of(found, settings.suited_to(found))
