"""Measures that ask a model or word vectors, such as BERTScore and BLANC."""
