"""The examples that a sweep's winner is judged on, after the others have chosen it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from rougekit.errors import RougekitError, some_of
from rougekit.experiment.dataset import INPUT_KEYS, Dataset
from rougekit.experiment.paths import Paths
from rougekit.experiment.sections import checked, options_in, section
from rougekit.options import Options, option
from rougekit.scores import Scores
from rougekit.yamlfile import Fields

KEY = "held-out"
USUAL_SHARE = 0.3


@dataclass(frozen=True, kw_only=True)
class Split(Options):
    """A `share` at random, keeping together those alike `by` a column; or those with a `value`."""

    command = KEY

    share: float | None = option(None, "Of the examples, or of the groups.")
    by: str | None = option(None, "The column that groups the examples.")
    value: tuple[str, ...] = option((), "Those of that column that are held out.")

    def __post_init__(self) -> None:
        if self.share is not None and not 0 < self.share < 1:
            raise RougekitError(f"the held-out share must be between 0 and 1, not {self.share:g}")
        if self.value and (self.by is None or self.share is not None):
            raise RougekitError(
                "a held-out value goes with by, which names its column, and no share"
            )

    def parts(self, gold: Scores, dataset: Dataset, seed: int) -> tuple[Scores, Scores]:
        """The gold to choose with, and the gold held out."""
        graded = np.flatnonzero(~np.isnan(gold.values).all(axis=(0, 2)))
        names = [gold.examples[at] for at in graded.tolist()]
        if self.by is not None:
            groups = dataset.groups(self.by)
            names = [groups.get(name, name) for name in names]
        distinct = list(dict.fromkeys(names))
        if self.value:
            held = {name for name in distinct if name.casefold() in map(str.casefold, self.value)}
        else:  # by a hash of the names, so that the order of the rows makes no difference
            distinct.sort(
                key=lambda name: sha256(f"{seed}:{name}".encode(errors="replace")).digest()
            )
            held = set(distinct[: max(1, round((self.share or USUAL_SHARE) * len(distinct)))])
        if not 0 < len(held) < len(distinct):
            raise RougekitError(
                f"that holds out {'all' if held else 'none'} of {some_of(distinct)}; choose another"
                " share, column or value"
            )
        is_held = np.array([name in held for name in names])
        return _only(gold, graded[~is_held].tolist()), _only(gold, graded[is_held].tolist())


def _only(gold: Scores, examples: Sequence[int]) -> Scores:
    values = np.full_like(gold.values, np.nan)
    values[:, examples] = gold.values[:, examples]
    return replace(gold, values=values)


def plan_held_out(
    sweep: Fields, inputs: Fields, human: Fields, dataset: Dataset, paths: Paths
) -> Split | Dataset:
    """A number is a share, and another word a table with the same columns as the input."""
    word = sweep.get(KEY)
    if isinstance(word, str):
        fields = checked(None, sweep, KEY, None)
        fields["share" if word.replace(".", "").isdigit() else "input"] = word
    else:
        fields = section(sweep, KEY, [*Split.declared(), *INPUT_KEYS, "human"])
    if fields.keys() <= {*Split.declared()}:
        return options_in(fields, Split)
    if fields.keys() & {*Split.declared()}:
        raise RougekitError(f"{fields.place()}: hold out other inputs or a part of these, not both")
    if ("file" in human) != ("human" in fields):
        raise RougekitError(
            f"{fields.place()}: name a file of human scores both here (human) and at the top, or"
            " in neither place"
        )
    return Dataset(
        _over(inputs, fields, {key: key for key in INPUT_KEYS}),
        _over(human, fields, {"human": "file"}),
        dataset.jobs,
        paths,
    )


def _over(base: Fields, fields: Fields, keys: dict[str, str]) -> Fields:
    result = Fields(fields.path, fields.line)
    result.update(base | {keys[key]: value for key, value in fields.items() if key in keys})
    return result
