"""The scorers behind the stand-ins. They are kept, as callers may build one for each pair."""

from functools import lru_cache

from rougekit.api.scorer import Scorer
from rougekit.errors import RougekitError
from rougekit.measures.contract import PairScorer


@lru_cache(64)
def pair_scorer(
    metrics: tuple[str, ...], preset: str, tokenizer: str | None = None, stem: bool = False
) -> PairScorer:
    """It gives each measure's recall, precision and F, then each one's three counts."""
    quick = Scorer(metrics, preset=preset, tokenizer=tokenizer, stem=stem).quick
    assert quick is not None
    return quick


def as_text(text: object) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, bytes):
        return text.decode()
    raise RougekitError(f"a text to score must be a string, not {text!r:.40}")
