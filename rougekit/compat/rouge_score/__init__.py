"""A stand-in for Google's package rouge-score 0.1.2."""

from rougekit.compat.rouge_score import rouge_scorer, scoring, tokenize, tokenizers

__all__ = ["rouge_scorer", "scoring", "tokenize", "tokenizers"]
