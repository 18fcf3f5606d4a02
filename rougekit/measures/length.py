"""How long a summary is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rougekit.corpus import Corpus
from rougekit.measures.contract import Computed, Family, Measure
from rougekit.resampling import Floats
from rougekit.settings import SWITCHES
from rougekit.text.blocks import Block, analyzer_for, map_blocks


@dataclass(frozen=True, kw_only=True)
class Length(Family):
    """The number of a summary's words, as ROUGE counts them, and of its sentences."""

    names = ("words", "sentences")
    without = (*SWITCHES, *SWITCHES.values(), "multi_ref")

    def measures_named(self, name: str) -> Sequence[Measure]:
        return [Measure(name.lower(), {name.lower(): "neither"})]

    @property
    def needs_sentences(self) -> bool:
        return "sentences" in self.columns

    def compute(self, corpus: Corpus) -> Computed:
        def lengths(block: Block) -> Floats:
            cells = np.frombuffer(block.batch.cells, np.intc)
            firsts = cells[: len(block.batch) + 1]  # of each text's sentences
            has_words = np.diff(cells[firsts[0] : firsts[-1] + 1]) > 0
            sentences_so_far = np.append(0, has_words.cumsum())[firsts - firsts[0]]
            counts = {"words": np.diff(cells[firsts]), "sentences": np.diff(sentences_so_far)}
            chosen = np.stack([counts[column] for column in self.columns], axis=1, dtype=float)
            return chosen.reshape(len(corpus.systems), block.stop - block.start, -1)

        analyzer = analyzer_for(corpus, self.analysis, keep_terms=False)
        blocks = map_blocks(lengths, corpus, (), analyzer, self.needs_sentences, self.jobs)
        return Computed(np.concatenate(blocks, axis=1))
