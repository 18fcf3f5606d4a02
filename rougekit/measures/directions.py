"""Which way each of rougekit's columns is better, for files that keep only the column's name."""

import re


def better_by_name(column: str) -> str:
    """ "higher", "lower" or "neither". A variant's name and an n-gram order make no difference."""
    name = re.sub(r"^.*/|(?<=[a-z])[0-9]+(?=\.|$)", "", column.lower())
    if name.startswith(("rouge", "pyramid.")):  # the usual case, which need not import the others
        return "higher"
    from rougekit.measures.divergence.names import MEASURES, SIMETRIX_MEASURES

    ways = (it.better for it in (*MEASURES, *SIMETRIX_MEASURES) if it.column.lower() == name)
    return next(ways, "higher")
