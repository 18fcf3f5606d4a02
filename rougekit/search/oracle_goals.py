"""What an oracle maximizes: columns of any measures, as the user names them."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, some_of
from rougekit.measures.contract import Family, Kept
from rougekit.measures.registry import family_of, find_family
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import Rouge
from rougekit.search.extracts import BaselineSettings

LONGEST_GRAM = 9  # the kernel lists the n-grams of every order up to its own
_SHARED_OPTIONS = ("preset", *Family.declared())


class Goal(NamedTuple):
    """A column to raise, or with a `sign` of -1 to lower."""

    family: Family
    column: str
    sign: int

    def as_f_score(self, references: int) -> tuple[int, float] | None:
        """The n and the alpha of a ROUGE-N that the kernel can search by."""
        family = self.family
        if type(family) is not Rouge or (counted := family.rules.measures[0]).kind != "N":
            return None
        if family.rules.distinct or counted.size > LONGEST_GRAM:
            return None
        if references > 1 and family.rule(family.measures[0]) != "pool":
            return None
        alphas = {"recall": 0.0, "precision": 1.0, "f": family.alpha}
        return counted.size, alphas[self.column.rpartition(".")[2]]


def goal_named(text: str, corpus: Corpus, settings: BaselineSettings) -> Goal:
    """`text` is a column or a measure, with any options: rouge2.recall, rougeL(stem=yes), js."""
    name, opening, own = map(str.strip, text.partition("("))
    head, _, part = name.rpartition(".")
    measure, part = (head, part) if part.isalpha() and head and find_family(head) else (name, "")
    kind, options = family_of(measure), {}
    shared = {key: value for key, value in settings.changed().items() if key in _SHARED_OPTIONS}
    for key, value in {**settings.of_measures, **shared}.items():
        with suppress(RougekitError):  # it is for other measures
            options[key] = kind.converted(key, value)
    options["jobs"] = settings.jobs
    request = Request.create([measure + opening + own], **options)
    columns = {output.column: output.better for output in request.outputs}
    fitting = [column for column in columns if column.lower().endswith(f".{part or 'f'}".lower())]
    fitting = fitting or ([] if part else list(columns))
    if len(fitting) != 1 or columns[fitting[0]] == "neither":
        directed = [column for column, better in columns.items() if better != "neither"]
        advice = f"name one of {some_of(directed, 12)}" if directed else "name another measure"
        raise RougekitError(f"the oracle needs one column with a better direction; {advice}")
    family = replace(request.families[0], kept=Kept()).seeing(corpus)
    for one in family.measures:
        has_several = "references" in one.parts_in(corpus) and len(corpus.references) > 1
        if has_several and settings.multi_ref not in (None, *one.rules):
            raise RougekitError(f"{name} cannot follow --multi-ref {settings.multi_ref}; drop that")
        if not one.is_local:
            raise RougekitError(f"{name} depends on the other examples, so it has no oracle")
    return Goal(family, fitting[0], 1 if columns[fitting[0]] == "higher" else -1)
