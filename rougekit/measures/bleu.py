"""BLEU (Papineni and others 2002) from sacrebleu, on a scale of 0 to 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import regex

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.contract import Computed, Family, Measure
from rougekit.options import option
from rougekit.pooling import Pooling
from rougekit.resampling import Floats
from rougekit.settings import WORD_OPTIONS
from rougekit.text.languages import find_language
from rougekit.text.plain import WrittenBlock, map_written
from rougekit.version import library_version

ORDERS = 4
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
TOKENIZERS = {"zh": "zh", **dict.fromkeys(("ja", "th", "lo", "km", "my"), "char")}
SAMPLED_TEXTS = 100


@dataclass(frozen=True, kw_only=True)
class Bleu(Family):
    """The precision of word n-grams, with a penalty for brevity. It sums over a corpus."""

    names = ("bleu",)
    without = WORD_OPTIONS

    bleu_tokenizer: Literal["13a", "intl", "zh", "char", "none", "ja-mecab", "ko-mecab"] | None = (
        option(
            None,
            "One of sacrebleu's: 13a, or by --lang zh or char if words have no spaces.",
        )
    )

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        code = find_language(given["lang"]).code if given.get("lang") else None
        return {"bleu_tokenizer": TOKENIZERS.get(code, "13a")} if code else {}

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure("bleu", {"bleu": "higher"}, ("references",), ("union",))]

    def check(self, corpus: Corpus) -> None:
        column = corpus.references[0]
        sample = " ".join(filter(None, column[:: 1 + len(column) // SAMPLED_TEXTS]))
        is_unspaced = len(regex.findall(UNSPACED, sample)) > 2 * len(sample.split())
        if is_unspaced and not (self.bleu_tokenizer or corpus.tokenized):
            raise RougekitError(
                "bleu parts words at spaces, and these texts have few; give their language with"
                " --lang, or insist on --bleu-tokenizer 13a"
            )

    def compute(self, corpus: Corpus) -> Computed:
        from sacrebleu.metrics.bleu import BLEU  # slow to import

        tokenizer = "none" if corpus.tokenized else self.bleu_tokenizer
        try:
            bleu = BLEU(tokenize=tokenizer, effective_order=True)
        except RuntimeError:
            raise RougekitError(
                f"{tokenizer} needs pip install 'sacrebleu[{str(tokenizer)[:2]}]'"
            ) from None
        systems = len(corpus.systems)
        found = np.full((systems, len(corpus.ids), 3 + 2 * ORDERS), np.nan)

        def count(block: WrittenBlock) -> None:
            size = block.stop - block.start
            for example in range(size):
                texts = block.texts[example::size]
                references = [text for text in texts[systems:] if text is not None]
                for system, summary in enumerate(texts[:systems]):
                    if summary is not None and references:
                        one = bleu.sentence_score(summary, references)
                        row = [one.score, one.sys_len, one.ref_len, *one.counts, *one.totals]
                        found[system, block.start + example] = row

        map_written(count, corpus, self.analysis, 1)  # threads would only pass the GIL about
        values = np.minimum(found[..., :1] / 100, 1)
        pooling = Pooling(found[..., 1:], _corpus_scores)
        return Computed(values, [library_version("sacrebleu")], pooling=pooling)


def _corpus_scores(means: Floats, sizes: Floats) -> Floats:
    from sacrebleu.metrics.bleu import BLEU

    def score(means: Floats, sizes: Floats) -> float:
        length, wanted, *counts = map(round, means * sizes)
        bleu = BLEU.compute_bleu(counts[:ORDERS], counts[ORDERS:], length, wanted, "exp")
        return min(1, bleu.score / 100)

    rows = zip(means, sizes, strict=True)
    return np.array([[np.nan if np.isnan(row[0]) else score(row, size)] for row, size in rows])
