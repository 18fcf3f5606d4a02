"""Measures of extracts: by the sentences that they take, and by latent semantic analysis."""
