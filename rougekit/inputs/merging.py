"""Makes one Scores of several, or the measures' and the gold's on the same summaries."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np

from rougekit.by_file import values_for_all
from rougekit.corpus import Numbering, OtherColumns, StandIn
from rougekit.errors import RougekitError
from rougekit.inputs.score_tables import Positions, ScoreInput
from rougekit.io.formats import NO_COLUMN, Reading
from rougekit.io.join import LACKING, Side, join, matching_note
from rougekit.io.table import no_such_column, plain, table_of
from rougekit.pooling import joined_pooling
from rougekit.scores import WHOLE_SYSTEM, Scores, unknown_values
from rougekit.signature import signatures_in


def merged(inputs: Sequence[ScoreInput], reading: Reading) -> Scores:
    """All the systems, examples and columns of the inputs, with NaN for what none of them has."""
    return combined(aligned(inputs, reading)[0], reading)


def aligned(
    inputs: Sequence[ScoreInput], reading: Reading
) -> tuple[list[ScoreInput], list[Sequence[int]]]:
    """Each with the same examples, and the row that each of those had in it."""
    are_counted = len(inputs) > 1 and all(
        isinstance(one.scores.examples, Numbering) for one in inputs
    )
    sides = [one.side or _side(one, inputs, are_counted, reading) for one in inputs]
    joined = join(sides, reading.shared_only)
    has_ids = any(side.keys for side in sides) or not isinstance(
        inputs[0].scores.examples, Positions
    )
    examples = joined.ids if has_ids else Positions(len(joined.ids))
    found = []
    for one, rows in zip(inputs, joined.rows, strict=True):
        scores = replace(
            one.scores.at(rows),
            examples=examples,
            matching=matching_note(joined.how, {}) or one.scores.matching,
        )
        kept = [name for name in scores.columns if name not in joined.key_columns]
        found.append(
            ScoreInput(
                one.name, scores.select(kept) if 0 < len(kept) < len(scores.columns) else scores
            )
        )
    return found, joined.rows


def measures_and_gold(
    inputs: Sequence[ScoreInput], gold: Sequence[str], measures: Sequence[str], reading: Reading
) -> tuple[Scores, Scores]:
    """Both in one shape, with only the systems and examples that both have.

    Without `gold` columns, the last input is the gold. The other columns of the gold's inputs are
    measures only if they are among the `measures`, or if there are no others.
    """
    names = list(dict.fromkeys(name for wanted in gold for name in _gold_columns(wanted, inputs)))
    numbers = range(len(inputs))
    of_gold = [at for at in numbers if {*names} & {*inputs[at].scores.columns}] or [numbers[-1]]
    of_measures = [at for at in numbers if at not in of_gold]
    if not all(
        any(columns_like(name, inputs[at].scores) for at in of_measures) for name in measures
    ):
        of_measures = [] if gold else of_measures
    of_measures = of_measures or list(numbers)
    parts = list(inputs)
    by_example = [at for at in numbers if inputs[at].scores.examples[0] != WHOLE_SYSTEM] or numbers
    found = aligned([inputs[at] for at in by_example], reading)
    own_rows = dict(zip(by_example, found[1], strict=True))
    for at, part in zip(by_example, found[0], strict=True):
        parts[at] = part
    scores, people = (
        _of_one_kind([parts[at] for at in group], reading) for group in (of_measures, of_gold)
    )
    if not gold and (len(people.columns) > 1 or len(inputs) == 1):
        raise RougekitError(
            f"say which column is the gold (--gold): {', '.join(people.columns[:12])}"
        )
    people = people.select(names or people.columns)
    kept = [name for name in scores.columns if name not in names]
    if not kept:
        raise RougekitError("there is no column besides the gold; add a file of scores")
    count = len(found[0][0].scores.examples)
    lacking = {
        f"no {noun}": {
            at
            for at in range(count)
            if all(one in own_rows and own_rows[one][at] == LACKING for one in group)
        }
        for noun, group in (("score", of_measures), ("gold", of_gold))
    }
    examples = [at for at in range(count) if not any(at in gaps for gaps in lacking.values())]
    note = matching_note("", {reason: len(gaps) for reason, gaps in lacking.items()})
    return _on_shared_systems(scores.select(kept), people, examples, note, reading)


def columns_like(wanted: str, scores: Scores) -> list[str]:
    """As `Scores.select` finds them, or by a path's last step."""
    with suppress(RougekitError):
        return list(scores.select([wanted]).columns)
    return [name for name in scores.columns if f".{plain(name)}".endswith(f".{plain(wanted)}")]


def _gold_columns(wanted: str, inputs: Sequence[ScoreInput]) -> list[str]:
    found = [name for one in inputs for name in columns_like(wanted, one.scores)]
    if not found:
        known = list(dict.fromkeys(name for one in inputs[::-1] for name in one.scores.columns))
        raise no_such_column(" with ".join(one.name for one in inputs), wanted, known)
    return found


def _side(
    one: ScoreInput, inputs: Sequence[ScoreInput], are_counted: bool, reading: Reading
) -> Side:
    """A column of the texts that were scored tells their order, if another input has it too."""
    examples, by_position = one.scores.examples, NO_COLUMN in values_for_all(reading.id)
    has_ids = not (by_position or are_counted or isinstance(examples, Positions))
    others = (other for other in inputs if other.scores.examples is not examples)
    elsewhere = {plain(name) for other in others for name in _titles(other)}
    fields, shared = one.scores.fields, {}
    with suppress(RougekitError):  # their file may have changed since
        shared = {name: fields[name] for name in fields if plain(name) in elsewhere}
    keys = {"example": examples} if has_ids else {}
    table = table_of(one.name, shared, len(examples)) if shared else None
    return Side(one.name, len(examples), keys, table=table, is_stated=by_position or has_ids)


def _titles(one: ScoreInput) -> Collection[str]:
    if one.side and one.side.table:
        return {*one.side.table.names} - {*one.side.in_use}
    return one.scores.fields


def _on_shared_systems(
    scores: Scores, gold: Scores, examples: list[int], note: str, reading: Reading
) -> tuple[Scores, Scores]:
    matching = f"{scores.matching or gold.matching} {note}".strip()
    if len(scores.systems) == len(gold.systems) == 1 and any(
        isinstance(side.systems[0], StandIn) for side in (scores, gold)
    ):
        gold = replace(gold, systems=scores.systems)
    sides = [
        _systems_side("the measures' side", scores.systems),
        _systems_side("the gold", gold.systems),
    ]
    joined = join(sides, reading.shared_only, "system")
    shared = [pair for pair in zip(*joined.rows, strict=True) if LACKING not in pair]
    systems = [scores.systems[own] for own, _ in shared]
    if alone := [name for name in joined.ids if name not in systems]:
        matching += f" Systems on one side only, left out: {', '.join(alone)}."

    def part(side: Scores, rows: Sequence[int]) -> Scores:
        is_whole = side.examples[0] == WHOLE_SYSTEM
        side = replace(side, pooling=None).at([0] * len(examples) if is_whole else examples)
        return replace(
            side, systems=systems, values=side.values[list(rows)], matching=matching.strip()
        )

    own_rows, gold_rows = zip(*shared, strict=True)
    return part(scores, own_rows), part(gold, gold_rows)


def _systems_side(origin: str, systems: Sequence[str]) -> Side:
    return Side(origin, len(systems), {"system": systems}, is_stated=True)


def _of_one_kind(inputs: Sequence[ScoreInput], reading: Reading) -> Scores:
    """Inputs that are aligned already, or that have a score for each system and no examples."""
    if len({one.scores.examples[0] == WHOLE_SYSTEM for one in inputs}) > 1:
        return merged(inputs, reading)
    return combined(inputs, reading)


def combined(inputs: Sequence[ScoreInput], reading: Reading) -> Scores:
    """Inputs that are aligned."""
    if len(inputs) == 1:
        return inputs[0].scores
    if not reading.mixed_settings:
        _check_settings(inputs)
    parts = _with_their_systems(inputs, reading)
    systems = list(dict.fromkeys(name for part in parts for name in part.systems))
    columns = list(dict.fromkeys(name for part in parts for name in part.columns))
    values = unknown_values(len(systems), len(parts[0].examples), len(columns))
    for part, one in zip(parts, inputs, strict=True):
        own_systems = np.array([systems.index(name) for name in part.systems])[:, None]
        own_columns = np.array([columns.index(name) for name in part.columns], np.intp)
        own, before = part.values.transpose(0, 2, 1), values[own_systems, :, own_columns]
        for system, column, example in np.argwhere(np.abs(before - own) > 0)[:1]:
            raise RougekitError(
                f"{one.name} and an earlier input differ on {part.columns[column]} of"
                f" {part.systems[system]}, example {part.examples[example]}; rename the system or"
                " the column in one"
            )
        values[own_systems, :, own_columns] = np.where(np.isnan(own), before, own)
    side_by_side = len(columns) == sum(len(part.columns) for part in parts)
    pooling = None
    if side_by_side and all(list(part.systems) == systems for part in parts):
        pooling = joined_pooling([(part.values, part.pooling) for part in parts])
    everything = range(len(parts[0].examples))
    whole = replace(
        parts[0],
        systems=systems,
        columns=columns,
        values=values,
        signature=" ".join(dict.fromkeys(" ".join(part.signature for part in parts).split())),
        pooling=pooling,
        fields=OtherColumns([(part.fields, everything) for part in parts]),
    )
    return whole.directed({name: part.better(name) for part in parts for name in part.columns})


def _check_settings(inputs: Sequence[ScoreInput]) -> None:
    """Systems that stand in one column must have been scored in one way."""
    signed = {one.scores.signature: one for one in inputs if one.scores.signature}
    for one, other in combinations(signed.values(), 2):
        if set(one.scores.columns).isdisjoint(other.scores.columns):
            continue
        from rougekit.measures.request import differing_option  # most inputs need none of this

        own, others = (signatures_in(side.scores.signature) for side in (one, other))
        for difference in filter(None, map(differing_option, own, others)):
            raise RougekitError(
                f"{one.name} was scored with {difference[0]} and {other.name} with {difference[1]},"
                " so their scores differ for that reason too; score both in one way, or add"
                " --mixed-settings if that is what you compare"
            )


def _with_their_systems(inputs: Sequence[ScoreInput], reading: Reading) -> list[Scores]:
    """Inputs that share a column hold rival systems. Others must hold the same systems."""
    parts = [one.scores for one in inputs]
    claims = [(part.systems[0], name) for part in parts for name in part.columns]
    if all(len(part.systems) == 1 for part in parts) and len(set(claims)) < len(claims):
        parts = [replace(one.scores, systems=[one.name]) for one in inputs]
    groups: list[list[int]] = []
    for at, part in enumerate(parts):
        rivals = [
            group
            for group in groups
            if any({*part.columns} & {*parts[one].columns} for one in group)
        ]
        groups = [group for group in groups if group not in rivals] + [sorted(sum(rivals, [at]))]
    groups.sort()
    names = [
        list(dict.fromkeys(name for at in group for name in parts[at].systems)) for group in groups
    ]
    spelled = [list(own) for own in names]
    if all(len(own) == 1 for own in names):
        stated = next((own for own in names if not isinstance(own[0], StandIn)), names[0])
        spelled = [stated if isinstance(own[0], StandIn) else own for own in names]
    sides = [
        _systems_side(inputs[group[0]].name, own)
        for group, own in zip(groups, spelled, strict=True)
    ]
    joined = join(sides, reading.shared_only, "system")
    for group, own, rows in zip(groups, names, joined.rows, strict=True):
        new = {own[row]: name for name, row in zip(joined.ids, rows, strict=True) if row != LACKING}
        for at in group:
            part = parts[at]
            kept = [row for row, name in enumerate(part.systems) if name in new]
            parts[at] = replace(part, systems=[new[part.systems[row]] for row in kept])
            if len(kept) < len(part.systems):
                parts[at] = replace(parts[at], values=part.values[kept], pooling=None)
    return parts
