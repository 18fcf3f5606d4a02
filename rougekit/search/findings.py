"""What `consensus`, `dedupe` and `nearest` give back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rougekit.io.output import FLAT_STYLES, Result
from rougekit.io.sheets import Cell, Sheet
from rougekit.packed import Column
from rougekit.resampling import Floats
from rougekit.search.finders import TextPositions

SHOWN_CHARACTERS = 50  # of a text in a table for people


@dataclass(frozen=True, repr=False, eq=False)
class Findings(Result):
    metric: str
    signature: str

    def document(self) -> Any:
        sheet = self.sheet("csv")
        rows = [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows]
        return {"signature": self.signature, "rows": rows}


@dataclass(frozen=True, repr=False, eq=False)
class Consensus(Findings):
    candidates: Sequence[Column]
    ids: Sequence[Cell]
    scores: list[Floats]
    """For each group, each candidate's mean score against the group"""

    @property
    def choices(self) -> list[int]:
        """For each group, the position of its best candidate; of equals, the first."""
        return [int(np.nanargmax(scores)) for scores in self.scores]

    @property
    def texts(self) -> list[str]:
        return [group[at] or "" for group, at in zip(self.candidates, self.choices, strict=True)]

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        chosen = zip(self.ids, self.choices, self.scores, self.texts, strict=True)
        rows = (
            [name, at, float(scores[at]), _shown(text, style)] for name, at, scores, text in chosen
        )
        return Sheet(["example", "choice", self.metric, "text"], rows, signature=self.signature)


@dataclass(frozen=True, repr=False, eq=False)
class Duplicates(Findings):
    texts: Column
    ids: Sequence[Cell]
    matches: TextPositions
    """For each text, the position of the kept one that it scores best with, or -1 if it is kept"""
    scores: Floats
    """With that match, or NaN"""

    @property
    def kept(self) -> list[int]:
        return list(np.flatnonzero(self.matches < 0).tolist())

    @property
    def dropped(self) -> list[int]:
        return list(np.flatnonzero(self.matches >= 0).tolist())

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        def row(at: int) -> list[Cell]:
            match = int(self.matches[at])
            texts = (_shown(self.texts[one], style) for one in (at, match))
            return [self.ids[at], self.ids[match], float(self.scores[at]), *texts]

        header = ["dropped", "kept", self.metric, "dropped_text", "kept_text"]
        note = f"Kept {len(self.kept):,} of {len(self.texts):,} texts."
        return Sheet(header, map(row, self.dropped), [note], self.signature)


@dataclass(frozen=True, repr=False, eq=False)
class Neighbours(Findings):
    texts: tuple[Column, Column]
    ids: tuple[Sequence[Cell], Sequence[Cell]]
    """Of the hypotheses, and of the references"""
    threshold: float | None
    positions: TextPositions
    """[hypothesis, rank] among the references, the best first; -1 where the threshold left none"""
    scores: Floats
    """[hypothesis, rank], or NaN"""

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        def row(at: int, rank: int) -> list[Cell]:
            pair = at, int(self.positions[at, rank])
            names = [ids[one] for ids, one in zip(self.ids, pair, strict=True)]
            texts = [_shown(side[one], style) for side, one in zip(self.texts, pair, strict=True)]
            return [names[0], rank + 1, names[1], float(self.scores[at, rank]), *texts]

        header = ["hypothesis", "rank", "reference", self.metric]
        header += ["hypothesis_text", "reference_text"]
        rows = (row(int(at), int(rank)) for at, rank in np.argwhere(self.positions >= 0))
        share = f"{(self.positions[:, 0] >= 0).sum():,} of {len(self.positions):,}"
        notes = [] if self.threshold is None else [f"Hypotheses above the threshold: {share}."]
        return Sheet(header, rows, notes, self.signature)


def _shown(text: str | None, style: str) -> str | None:
    if text is None or style in FLAT_STYLES or len(text) <= SHOWN_CHARACTERS:
        return text
    return text[: SHOWN_CHARACTERS - 1] + "…"
