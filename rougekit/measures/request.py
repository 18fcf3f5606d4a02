"""Which measures are asked for, with which options: `rouge1,js(stem=yes)` and the rest."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, nearest, warn
from rougekit.measures.contract import Better, Family, Measure
from rougekit.measures.registry import all_families, family_of
from rougekit.options import split_list
from rougekit.settings import Sampling
from rougekit.signature import LONG_RELEASE, Signature, read_signature, unescaped, value_text

DEFAULT_METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")

Metrics = str | Callable[..., Any] | Iterable[str | Callable[..., Any]]


class Asked(NamedTuple):
    """One entry of `metrics`."""

    name: str
    options: dict[str, Any]
    family: type[Family]

    @property
    def parentheses(self) -> str:
        if not self.options:
            return ""
        options = self.options.items()
        written = (
            f"{name.replace('_', '-')}={value_text(value, ',()')}" for name, value in options
        )
        return f"({','.join(written)})"


class Output(NamedTuple):
    """A column of the result."""

    title: str
    better: Better
    family: int
    column: str  # as its family calls it


class Request(NamedTuple):
    asked: Sequence[Asked]
    options: Mapping[str, Any]
    """Those that are given for all measures"""
    families: Sequence[Family]
    owners: Sequence[int]
    """For each entry that is asked for, its place among the families"""
    outputs: Sequence[Output]
    rerun: Signature | None = None

    @classmethod
    def create(
        cls,
        metrics: Metrics | None = None,
        signature: str | None = None,
        usual: Sequence[str] = DEFAULT_METRICS,
        implied: Mapping[str, str] = {},
        **options: Any,
    ) -> "Request":
        """None is an option that was not given. The others override the signature's.

        The `usual` measures are those of the command. An `implied` one is added, unless another
        has a use for the input that calls for it.
        """
        given = {name: value for name, value in options.items() if value is not None}
        rerun = None if signature is None else read_signature(signature)
        signed = parse_metrics(rerun.entries.get("metrics", DEFAULT_METRICS)) if rerun else []
        if metrics is None and rerun:
            asked = [_less(entry, given) for entry in signed]
        else:
            asked = parse_metrics(usual if metrics is None else metrics)
        if not asked:
            raise RougekitError("no measure is asked for; name one, such as rouge1")
        if (
            rerun
            and usual != DEFAULT_METRICS
            and family_of(usual[0]) not in (one.family for one in signed)
        ):
            raise RougekitError("the signature is for other measures; give it to `rougekit score`")
        asked += [
            _implied(name, asked, given)
            for name, part in implied.items()
            if not _is_met(name, part, asked)
        ]
        known = {name for entry in asked for name in entry.family.declared()}
        for name in given.keys() - known:
            _note_unused(name, given[name])
        if rerun is not None:
            _check_keys(rerun, signed)
            # What was signed for one model must not go with another.
            is_of_model = re.compile(".*_model|layer|vectors|rescale").fullmatch
            names = {name for name in known if not ("model" in given and is_of_model(name))}
            given = Family.overridden(rerun.options(names), given)
        return cls._of(asked, {name: given[name] for name in given if name in known}, rerun)

    @classmethod
    def _of(cls, asked: list[Asked], options: dict[str, Any], rerun: Signature | None) -> "Request":
        if rerun is not None and rerun.release == LONG_RELEASE and "multi_ref" in options:
            asked = [_with_its_old_rule(entry, options["multi_ref"]) for entry in asked]
        groups: dict[tuple[type[Family], str], list[Asked]] = {}
        for entry in asked:
            groups.setdefault((entry.family, entry.parentheses), []).append(entry)
        families = [
            kind(
                metrics=tuple(entry.name for entry in group),
                **kind.resolved(_meant_for(group[0], asked, options) | group[0].options),
            )
            for (kind, _), group in groups.items()
        ]
        owners = [list(groups).index((entry.family, entry.parentheses)) for entry in asked]
        return cls(asked, options, families, owners, _outputs(asked, owners, families), rerun)

    @property
    def measures(self) -> list[Measure]:
        return [measure for family in self.families for measure in family.measures]

    def less(self, names: Collection[str]) -> "Request":
        return self._of(
            [one for one in self.asked if one.name not in names], dict(self.options), self.rerun
        )

    def option(self, name: str) -> Any:
        """Its value in the first family that has it."""
        return next((getattr(one, name) for one in self.families if name in one.declared()), None)

    def parts(self, corpus: Corpus) -> set[str]:
        """Those of the corpus that are put to use."""
        return {part for measure in self.measures for part in measure.parts_in(corpus)}

    def roles(self, inputs: Collection[str] = ()) -> list[str]:
        """For each need, the choices to look for in a table whose columns are not named.

        Other `inputs`, such as units, may meet a need in their place.
        """
        met = {"units" if name == "pyramids" else name for name in inputs}
        roles = {"references": "ref", "sources": "source"}
        distinct = dict.fromkeys(need for measure in self.measures for need in measure.needs)
        needs = (need.split(" or ") for need in distinct)
        open_needs = (need for need in needs if met.isdisjoint(need))
        choices = (
            " or ".join(roles[part] for part in need if part in roles) for need in open_needs
        )
        return list(filter(None, dict.fromkeys(choices)))

    def sign(
        self,
        facts: Mapping[str, str] = {},
        uses: Iterable[str] = (),
        settled: Sequence[Mapping[str, Any]] = (),
    ) -> str:
        """`settled` has, for each family, the options that the data or the machine decided."""
        asked = list(self.asked)
        entries: dict[str, str] = {}
        changed = [family.changed() for family in self.families] if self.options else []
        for name in self.options:
            shown = [
                changed[owner][name]
                for entry, owner in zip(asked, self.owners, strict=True)
                if name not in entry.options and name in changed[owner]
            ]
            entries |= {name: value_text(shown[0])} if shown else {}
        if settled and len(self.families) == 1:
            entries |= {name: value_text(value) for name, value in settled[0].items()}
        elif settled:
            asked = [
                entry._replace(options={**entry.options, **settled[owner]})
                for entry, owner in zip(asked, self.owners, strict=True)
            ]
        metrics = tuple(entry.name + entry.parentheses for entry in asked)
        listed = {} if metrics == DEFAULT_METRICS else {"metrics": ",".join(metrics)}
        signature = Signature.of("", listed | dict(sorted(entries.items())) | dict(facts), uses)
        if self.rerun is not None:
            signature.check_against(self.rerun, facts)
        return str(signature)


def parse_metrics(metrics: Metrics) -> list[Asked]:
    """Names with any options in parentheses, and functions that `measure` has decorated."""
    listed = (
        list(metrics)
        if isinstance(metrics, Iterable) and not isinstance(metrics, str)
        else [metrics]
    )
    asked: list[Asked] = []
    pending = ""  # YAML's [js(stem=yes,lang=de)] comes in two parts
    for item in listed:
        if isinstance(item, str):
            pending += f",{item}"
            if pending.count("(") == pending.count(")"):
                asked, pending = [*asked, *map(_parsed, split_list(pending))], ""
        elif isinstance(family := getattr(item, "family", item), type) and issubclass(
            family, Family
        ):
            asked += [Asked(name, {}, family) for name in family.names]
        else:
            raise RougekitError(
                f"{item!r:.60} is no measure; give a name, or use @rougekit.measure"
            )
    if pending:
        raise RougekitError(f"the parentheses of {pending[1:]!r} do not close; mend them")
    return asked


def _parsed(text: str) -> Asked:
    match = re.fullmatch(r"([^\s()|@]+)\s*(?:\(([^()]*)\))?", text)
    if match is None:
        raise RougekitError(f"cannot read the measure {text!r}; write it like js(stem=yes,lang=de)")
    family, options = family_of(match[1]), {}
    for setting in split_list(match[2] or ""):
        key, equals, value = map(str.strip, setting.partition("="))
        name = key.replace("-", "_")
        if name not in family.declared() or name in Sampling.declared():
            own = [name for name in family.declared() if name not in Sampling.declared()]
            raise RougekitError(
                f"{match[1]} has no option {key!r} of its own.{nearest(name, own)} See `rougekit"
                f" measures {match[1]}`"
            )
        options[name] = family.converted(name, unescaped(value) if equals else "yes")
    return Asked(match[1], dict(sorted(options.items())), family)


def _check_keys(rerun: Signature, signed: Sequence[Asked]) -> None:
    """An option that was mistyped, or is of a later release, must not be passed over."""
    known = {
        "metrics",
        *(key for entry in signed for key in (*entry.family.declared(), *entry.family.facts)),
    }
    for key in rerun.entries if rerun.release != LONG_RELEASE else ():
        if key.replace("-", "_") not in known:
            raise RougekitError(
                f"the signature's {key!r} is no option of its measures.{nearest(key, known)} Copy"
                f" it again, or rerun it with rougekit {rerun.release}"
            )


def _is_met(name: str, part: str, asked: Sequence[Asked]) -> bool:
    """Whether a measure has a use for the input or the option that would imply this one."""
    return any(
        entry.name.lower() == name or part in (*entry.family.inputs, *entry.family.declared())
        for entry in asked
    )


def _implied(name: str, asked: Sequence[Asked], given: dict[str, Any]) -> Asked:
    """Beside --matcher, --model is the matcher's, even if other measures have a model too."""
    family = family_of(name)
    has_matcher = "matcher" in given and "matcher" in family.declared()
    is_contested = has_matcher and any(one.family.needs_model for one in asked)
    own: dict[str, Any] = {
        key: given.pop(key) for key in ("model", "precision") if is_contested and key in given
    }
    return Asked(name, own, family)


def _less(entry: Asked, given: Collection[str]) -> Asked:
    return entry._replace(
        options={name: entry.options[name] for name in entry.options if name not in given}
    )


def _note_unused(name: str, value: Any) -> None:
    owners = [family for family in all_families() if name in family.declared()]
    if not owners:
        known = (name for family in all_families() for name in family.declared())
        raise RougekitError(f"there is no option {name!r}.{nearest(name, known)}")
    if value is not False:
        measure = owners[0].names[0]
        warn(
            f"--{name.replace('_', '-')} has no effect unless --metrics names one such as {measure}"
        )


def _meant_for(entry: Asked, asked: Sequence[Asked], options: Mapping[str, Any]) -> dict[str, Any]:
    """Of the options for all, those that it takes, and any of its names that nothing takes."""

    def is_taken(name: str, by: Asked) -> bool:
        try:
            by.family.converted(name, options[name])  # a preset is for the measures that know it
        except RougekitError:
            return False
        return by.family.takes(name, {**options, **by.options})

    return {
        name: options[name]
        for name in options.keys() & entry.family.declared().keys()
        if is_taken(name, entry) or not any(is_taken(name, other) for other in asked)
    }


def _with_its_old_rule(entry: Asked, rule: str) -> Asked:
    """In 0.1.0, a measure that could not follow the rule followed the nearest that it had."""
    with suppress(RougekitError):
        for measure in entry.family(metrics=(entry.name,)).measures[:1]:
            if measure.rules and rule not in measure.rules:
                is_jackknife = rule == "jackknife-pool" and measure.rules[0] == "best"
                return entry._replace(
                    options={"multi_ref": "jackknife" if is_jackknife else measure.rules[0]}
                )
    return entry


def _outputs(asked: list[Asked], owners: list[int], families: list[Family]) -> list[Output]:
    """A column keeps its plain name, unless two measures give one of that name."""
    found = [
        (entry, number, measure.name, column, better)
        for entry, number in zip(asked, owners, strict=True)
        for measure in families[number].measures_named(entry.name)
        for column, better in measure.columns.items()
    ]
    givers: dict[str, set[int]] = {}
    for _, number, _, column, _ in found:
        givers.setdefault(column, set()).add(number)
    outputs: dict[str, Output] = {}
    for entry, number, name, column, better in found:
        title = column
        if len(givers[column]) > 1 and column.startswith(name):
            title = name + entry.parentheses + column.removeprefix(name)
        elif len(givers[column]) > 1:
            title = f"{name}{entry.parentheses}/{column}"
        outputs.setdefault(title, Output(title, better, number, column))
    return list(outputs.values())


def differing_option(signature: str, other: str) -> tuple[str, str] | None:
    """The first option or fact that makes the same measure differ, as each signature has it."""
    try:
        requests = [Request.create(signature=text) for text in (signature, other)]
    except RougekitError:  # a measure or a file of another machine: its words must do
        requests = []
    first, second = map(read_signature, (signature, other))
    pairs = [(dict(first.entries), dict(second.entries))] if not requests else []
    for one in requests[0].families if requests else ():
        for two in requests[1].families:
            if type(one) is type(two) and not set(one.columns).isdisjoint(two.columns):
                pairs.append((_written(one), _written(two)))
    for own, others in pairs:
        for key in sorted((own.keys() | others.keys()) - {"metrics", *Sampling.declared()}):
            if own.get(key) != others.get(key):
                return f"{key}:{own.get(key, 'default')}", f"{key}:{others.get(key, 'default')}"
    counts = [side.entries.get("references") for side in (first, second)]
    if None not in counts and counts[0] != counts[1]:
        return f"references:{counts[0]}", f"references:{counts[1]}"
    hashed = {used.partition("@")[0]: used for used in first.uses if "@" in used}
    for used in second.uses:
        if hashed.get(used.partition("@")[0], used) != used:
            return hashed[used.partition("@")[0]], used
    return None


def _written(family: Family) -> dict[str, str]:
    return {name.replace("_", "-"): value_text(value) for name, value in family.changed().items()}
