"""Which languages the multilingual models can read, and how much of a text a tokenizer reads."""

from typing import Any
from unicodedata import category, normalize

XLM_ROBERTA = "FacebookAI/xlm-roberta-base"
LABSE = "sentence-transformers/LaBSE"
# Multilingual BERT lacks their scripts, or letters that most of their words have.
BEYOND_MULTILINGUAL_BERT = frozenset(
    ["am", "bo", "ckb", "dz", "km", "lo", "or", "ps", "sd", "si", "ti", "ug"]
)
BEYOND_XLM_ROBERTA = frozenset(["bo", "dz"])  # LaBSE has the Tibetan script
# From the card of the multilingual MiniLM. It can spell others, but finds their words all alike.
_MINILM = """
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms
    my nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
"""
KNOWN_TO_MINILM = frozenset(_MINILM.split())


def unknown_share(tokenizer: Any, text: str, ids: list[int]) -> float:
    """The share of a text that its `ids` have lost.

    Letters are counted, not tokens, because one unknown token can stand for a whole sentence. A
    text with no letters is judged by its digits and symbols.
    """
    if tokenizer.unk_token_id not in ids:
        return 0
    kept = tokenizer.decode([id for id in ids if id != tokenizer.unk_token_id])
    for kinds in ("L", "NS"):
        if written := _count(kinds, text):
            return max(0, 1 - _count(kinds, kept) / written)
    return 0


def _count(kinds: str, text: str) -> int:
    # Decomposed, since a tokenizer may take Korean syllables apart.
    parts = (part for character in text for part in normalize("NFKD", character))
    return sum(category(part)[0] in kinds for part in parts)
