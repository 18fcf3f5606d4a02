"""Measures that ask a model or word vectors: BERTScore, MoverScore, ROUGE-WE and BLANC."""
