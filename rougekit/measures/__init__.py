"""The measures: a Corpus and settings in, Scores out."""
