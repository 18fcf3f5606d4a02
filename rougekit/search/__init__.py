"""ROUGE as a search: all pairs, near duplicates, oracles and baselines."""
