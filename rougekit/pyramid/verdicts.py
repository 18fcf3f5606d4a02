"""An annotation as verdicts, for `explain` and `report`."""

from rougekit.measures.verdicts import Verdict, Verdicts, by_weight
from rougekit.pyramid.types import Annotation


def annotated_verdicts(judge: str, annotation: Annotation) -> list[Verdicts]:
    verdicts = []
    for unit in annotation.pyramid.units:
        labels = [words.label.strip() for words in annotation.matches.get(unit.uid, ())]
        said = " | ".join(labels) or None
        verdicts.append(
            Verdict(unit.label.strip(), unit.weight(), float(bool(labels)), bool(labels), said)
        )
    return by_weight(judge, verdicts)
