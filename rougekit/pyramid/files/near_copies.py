"""Tells copies of one text from other texts. Annotators' copies differ in a letter or a space."""

from collections import Counter
from collections.abc import Iterable

# The share of phrases that copies have in common. In DBS-eval, copies of a summary share at least
# 0.85 and two systems' summaries at most 0.32. Topics may follow a template, so they need more.
SAME_SUMMARY = 0.7
SAME_REFERENCES = 0.9
_PHRASE_WORDS = 3
_RECENT_HOLDERS = 8  # a stock phrase is in every text, and would make the time quadratic


def kinds_of(texts: Iterable[str], share: float) -> list[int]:
    """A number for each text, which its near copies share."""
    texts = list(texts)
    kinds: dict[str, int] = {}
    sizes: list[int] = []
    holders: dict[int, list[int]] = {}
    for text in dict.fromkeys(texts):
        phrases = _phrases(text)
        shared = Counter(
            kind for phrase in phrases for kind in holders.get(phrase, ())[-_RECENT_HOLDERS:]
        )
        count, kind = max(((count, kind) for kind, count in shared.items()), default=(0, -1))
        if not shared or count < share * max(len(phrases), sizes[kind]):
            kind = len(sizes)
            sizes.append(len(phrases))
            for phrase in phrases:
                holders.setdefault(phrase, []).append(kind)
        kinds[text] = kind
    return [kinds[text] for text in texts]


def _phrases(text: str) -> set[int]:
    words = text.split()
    runs = zip(*(words[at:] for at in range(_PHRASE_WORDS)), strict=False)
    return set(map(hash, runs)) or {hash(tuple(words))}
