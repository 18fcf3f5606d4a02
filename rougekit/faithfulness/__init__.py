"""Whether a summary is true to its source: its claims, their evidence, and what is amiss."""
