"""The options of `pairwise`, `consensus`, `dedupe` and `nearest`, and their signatures."""

import re
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rougekit import limits
from rougekit.corpus import Corpus, Numbering
from rougekit.errors import RougekitError
from rougekit.measures.chrf import Chrf
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import Rouge
from rougekit.options import Options, option
from rougekit.packed import Column
from rougekit.search.pair_metrics import ChrfMetric, PairMetric, RougeMetric
from rougekit.settings import Settings
from rougekit.signature import read_signature, value_text


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MetricOptions(Options):
    command = "consensus"

    metric: str = option(
        "rougeL.f", "A ROUGE measure with .f, .recall or .precision; or chrf or chrf++."
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DedupeOptions(MetricOptions):
    command = "dedupe"

    threshold: float = option(0.7, "Drop a text that scores above this.", within=(0, 1))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NearestOptions(MetricOptions):
    command = "nearest"

    top: int = option(1, "How many neighbours each text gets.", within=(1, limits.NEIGHBOURS))
    threshold: float | None = option(None, "List only those that score above this.", within=(0, 1))


Own = TypeVar("Own", bound=MetricOptions)


class Search(NamedTuple, Generic[Own]):
    """A command's own options, and the measure with its options."""

    options: Own
    family: Rouge | Chrf
    part: str

    def metric_for(self, hypotheses: Column, references: Column | None = None) -> PairMetric:
        """It warns about these texts, and may refuse them, as `score` would."""
        compared = () if references is None or references is hypotheses else [references]
        corpus = Corpus(Numbering(len(hypotheses)), {"": hypotheses}, compared)
        return self._replace(family=self.family.suited_to(corpus)).metric()

    def metric(self) -> PairMetric:
        family = self.family
        return RougeMetric(family, self.part) if isinstance(family, Rouge) else ChrfMetric(family)

    def sign(self, metric: PairMetric) -> str:
        changed = {name: value_text(value) for name, value in metric.family.changed().items()}
        return self.options.sign(metric.family.uses(), **changed)


def search_of(kind: type[Own], given: dict[str, Any]) -> Search[Own]:
    """None is an option that was not given. The others override the signature's."""
    options = {name: value for name, value in given.items() if value is not None}
    rerun = None
    if "signature" in options:
        rerun = read_signature(options.pop("signature"), kind.command)
        signed = rerun.options([key.replace("-", "_") for key in rerun.entries])
        options = Settings.overridden(signed, options)
    own = {name: options.pop(name) for name in kind.declared() if name in options}
    settings = kind(rerun=rerun, **kind.resolved(own))
    if "metrics" in options:
        raise RougekitError("a search goes by one score; name it with metric=, as in 'rougeL.f'")
    name, *part = re.split(r"(?i)\.(f|recall|precision)$", settings.metric.strip())
    request = Request.create([name], **options)
    family = request.families[0]
    is_rouge = type(family) is Rouge
    if len(request.measures) > 1 or not (is_rouge or (type(family) is Chrf and not part)):
        raise RougekitError(
            f"cannot search by {settings.metric!r}; name one part of a ROUGE measure, such as"
            " rougeL.f or rouge2.recall, or chrf or chrf++"
        )
    assert isinstance(family, Rouge | Chrf)
    return Search(settings, family, part[0].lower() if part else "f")
