"""What a family of measures must say and do. docs/architecture.md has the recipe for a new one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.options import option
from rougekit.pooling import Pooling
from rougekit.resampling import Floats
from rougekit.settings import Settings

Loaded = TypeVar("Loaded")
Better = Literal["higher", "lower", "neither"]
HIGHER: Better = "higher"
Rule = Literal["pool", "mean", "best", "jackknife", "jackknife-pool", "union"]
PairScorer = Callable[[str, Sequence[str]], Sequence[float]]
"""From one summary and its references to its scores, in the columns' order; more may follow"""
OPTIONS_OF_PARTS = {"references": "--ref", "sources": "--source", "units": "--units"}
OPTIONS_OF_PARTS |= {"labels": "--labels", "annotations": "--pan"}
OPTIONS_OF_PARTS |= {"sentence_ratings": "--sentence-ratings"}


class Measure(NamedTuple):
    name: str
    columns: Mapping[str, Better]
    needs: tuple[str, ...] = ()
    """Parts of the corpus besides its summaries, as "references" or "sources or references" """
    rules: tuple[Rule, ...] = ()
    """Those that it can follow for several references, its default first"""
    is_local: bool = True
    """False if an example's score depends on the other examples"""

    def parts_in(self, corpus: Corpus) -> list[str]:
        """For each of its needs, the first choice that the corpus has."""
        parts = []
        for need in self.needs:
            choices = need.split(" or ")
            present = [choice for choice in choices if getattr(corpus, choice)]
            if not present:
                options = " or ".join(OPTIONS_OF_PARTS[choice] for choice in choices)
                keywords = " or ".join(f"{choice}=" for choice in choices).replace(
                    "annotations", "pan"
                )
                raise RougekitError(
                    f"{self.name} needs {need}; give them with {options}, or in Python {keywords}"
                )
            parts.append(present[0])
        return parts


class Computed(NamedTuple):
    values: Floats
    """[system, example, column], with the columns of the family's measures in their order"""
    uses: Sequence[str] = ()
    """Models, files and libraries with their versions, for the signature"""
    facts: Mapping[str, str] = {}
    """About the data, for the signature"""
    settled: Mapping[str, Any] = {}
    """Options that this machine decided, which a rerun must keep"""
    pooling: Pooling | None = None
    """Where a system's score is not the mean of its examples'"""
    details: Any = None
    """What lies behind the values, such as verdicts on units. Views only draw it."""
    systems: Sequence[str] | None = None
    """If they are not the corpus's, as with people's labels"""


class Kept(dict[str, Any]):
    """A `Scorer` gives a family this place for its models. They load once, and are not pickled."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Kept, ()


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Family(Settings):
    """Measures that are computed together, with the values of their options.

    A subclass declares its own options as fields. The first line of its docstring describes it.
    """

    names: ClassVar[tuple[str, ...]]
    """Its measures, or examples of their names"""
    needs_model: ClassVar[bool] = False
    inputs: ClassVar[tuple[str, ...]] = ()
    """Those besides texts that it reads if they are given, such as units"""
    facts: ClassVar[tuple[str, ...]] = ("references", "sources", "sentences")
    """The keys of what a signature may say about the data, with any in `Computed.facts`"""

    metrics: tuple[str, ...] = ()
    multi_ref: Rule | None = option(
        None,
        "How several references count. pool counts them as one, mean and best take each one's"
        " score, a jackknife leaves each out in turn, and union is BLEU's. Each measure has its own"
        " default.",
    )
    kept: Kept | None = field(default=None, repr=False, compare=False)

    def measures_named(self, name: str) -> Sequence[Measure]:
        """What one of the `metrics` stands for. Raises RougekitError for a name that it lacks."""
        raise NotImplementedError

    def compute(self, corpus: Corpus) -> Computed:
        raise NotImplementedError

    def check(self, corpus: Corpus) -> None:
        """Refuse a corpus past its limits. This comes before any family computes."""

    def pair_scorer(self) -> PairScorer | None:
        """A quicker way to score one summary, if it has one."""
        return None

    @classmethod
    def takes(cls, name: str, options: Mapping[str, Any]) -> bool:
        """Whether an option that is given for all measures is meant for this family."""
        return name in cls.declared()

    @classmethod
    def direction_of(cls, column: str) -> Better:
        """For a saved column, of which only the name is known."""
        family = cls(metrics=(column if column in cls.names else column.partition(".")[0],))
        ways = {name: way for one in family.measures for name, way in one.columns.items()}
        return ways.get(column, "higher")

    def loaded(self, name: str, load: Callable[[], Loaded]) -> Loaded:
        if self.kept is not None and name not in self.kept:
            self.kept[name] = load()
        return load() if self.kept is None else self.kept[name]

    @cached_property
    def measures(self) -> list[Measure]:
        found = (measure for name in self.metrics for measure in self.measures_named(name))
        return list({tuple(measure.columns): measure for measure in found}.values())

    @cached_property
    def columns(self) -> list[str]:
        return [column for measure in self.measures for column in measure.columns]

    def rule(self, measure: Measure) -> Rule:
        """With one reference all rules agree, so one that the measure lacks is then no fault."""
        return self.multi_ref if self.multi_ref in measure.rules else measure.rules[0]

    def changed(self) -> dict[str, Any]:
        changed = super().changed()
        if all(measure.rules[:1] in ((), (self.multi_ref,)) for measure in self.measures):
            changed.pop("multi_ref", None)
        return changed
