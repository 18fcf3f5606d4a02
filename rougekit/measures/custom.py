"""A measure from one function."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from itertools import islice
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args

import numpy as np

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.contract import Better, Computed, Family, Measure
from rougekit.measures.references import RULES_OVER_SCORES, over_references
from rougekit.measures.registry import register
from rougekit.options import option
from rougekit.parallel import run_all
from rougekit.settings import WORD_OPTIONS
from rougekit.signature import escaped
from rougekit.text.plain import PlainText

Function = TypeVar("Function", bound=Callable[..., Any])

NEEDS = {"references": "references", "reference": "references", "sources": "sources"}
NEEDS["source"] = "sources"
USUAL_BATCH = 64


class Definition(NamedTuple):
    function: Callable[..., Any]
    name: str
    needs: tuple[str, ...]
    columns: Mapping[str, Better]  # by the keys of the function's result; "" for a lone number
    batch: int
    version: str | None


def measure(
    function: Callable[..., Any] | None = None,
    *,
    needs: str | Iterable[str] = "references",
    better: Better | Mapping[str, Better] = "higher",
    name: str | None = None,
    batch: bool | int = False,
    version: str | None = None,
) -> Any:
    """Make a function a measure, which `metrics=` takes by its name or as it is.

    It is called with a summary, then what it `needs`: "references" or "sources" as a list,
    "source" as one text, or "reference" for a call with each one. It gives a number, or None for
    no score. For several columns, `better` is a dict by column, and so is its result. With `batch`,
    each argument and the result is a list, of that many examples. Its further parameters, which
    need defaults, become options. The signature names the `version`.
    """

    def decorate(function: Function) -> Function:
        definition = Definition(
            function,
            name or function.__name__,
            (needs,) if isinstance(needs, str) else tuple(needs),
            better if isinstance(better, Mapping) else {"": better},
            USUAL_BATCH if batch is True else int(batch),
            version,
        )
        function.family = register(_family(definition))  # type: ignore[attr-defined]
        return function

    return decorate if function is None else decorate(function)


@dataclass(frozen=True, kw_only=True)
class FunctionFamily(Family):
    without = WORD_OPTIONS
    definition: ClassVar[Definition]

    def measures_named(self, name: str) -> Sequence[Measure]:
        _, name, needs, columns, *_ = self.definition
        titles = {f"{name}.{key}" if key else name: better for key, better in columns.items()}
        is_ranked = "neither" not in columns.values()
        rules = RULES_OVER_SCORES[: None if is_ranked else 1] if "reference" in needs else ()
        return [Measure(name, titles, tuple(NEEDS[need] for need in needs), rules)]

    def compute(self, corpus: Corpus) -> Computed:
        _, name, needs, columns, batch, version = self.definition
        count = len(corpus.references) if "reference" in needs else 1
        values = np.full((count, len(corpus.systems), len(corpus.ids), len(columns)), np.nan)
        calls = self._calls(corpus)

        def answer(_: int) -> None:
            if some := list(islice(calls, batch or 1)):
                places, arguments = zip(*some, strict=True)
                example = f"{name}, from example {corpus.ids[places[0][2]]}"
                for place, result in zip(places, self._results(arguments, example), strict=True):
                    values[place] = _numbers(
                        result, columns, f"{name}, example {corpus.ids[place[2]]}"
                    )

        # On one thread, since the function may not be safe on several.
        run_all(answer, range(math.ceil(values[..., 0].size / (batch or 1))), 1, name)
        rule = self.rule(self.measures[0]) if count > 1 else "mean"
        found = [
            over_references(values[..., at], rule, way) for at, way in enumerate(columns.values())
        ]
        return Computed(
            np.stack(found, axis=2), [f"{name}@{escaped(version, ',')}"] if version else []
        )

    def _calls(self, corpus: Corpus) -> Iterator[tuple[tuple[int, int, int], list[Any]]]:
        """The reference, system and example of each call, and its arguments."""
        plain, needs = PlainText(corpus, self.analysis), self.definition.needs
        for example in range(len(corpus.ids)):
            references = [plain.whole(text) for text in corpus.references_of(example)]
            sources = list(map(plain.uncut, corpus.sources_of(example)))
            given = {"references": references, "sources": sources, "source": "\n\n".join(sources)}
            for system, summaries in enumerate(corpus.systems.values()):
                if (summary := summaries[example]) is None:
                    continue
                for at, reference in enumerate(references if "reference" in needs else [""]):
                    arguments = [given.get(need, reference) for need in needs]
                    yield (at, system, example), [plain.whole(summary), *arguments]

    def _results(self, calls: Sequence[list[Any]], place: str) -> list[Any]:
        function, batch = self.definition.function, self.definition.batch
        options = {name: getattr(self, name) for name in _parameters(self.definition)}
        try:
            if not batch:
                return [function(*calls[0], **options)]
            results = list(function(*map(list, zip(*calls, strict=True)), **options))
        except Exception as error:  # whatever another package raises
            raise RougekitError(f"{place}: it raised {error!r}") from error
        if len(results) != len(calls):
            raise RougekitError(f"{place}: {len(results)} results for {len(calls)} summaries")
        return results


def _parameters(definition: Definition) -> dict[str, inspect.Parameter]:
    """Those after the texts."""
    parameters = inspect.signature(definition.function).parameters
    return dict(list(parameters.items())[1 + len(definition.needs) :])


def _family(definition: Definition) -> type[Family]:
    function, name, needs, columns, *_ = definition
    if not re.fullmatch(r"\w[\w+-]*", name):
        raise RougekitError(f"{name!r} cannot name a measure; give name= with letters and digits")
    if not NEEDS.keys() >= set(needs) or not set(get_args(Better)) >= set(columns.values()):
        raise RougekitError(
            f"{name}: needs= takes {', '.join(NEEDS)}, and better= {', '.join(get_args(Better))}"
        )
    fields = []
    for key, parameter in _parameters(definition).items():
        default = parameter.default
        if default is parameter.empty:
            raise RougekitError(f"{name}: give {key} a default, or name it in needs=")
        if key not in Family.declared():  # a parameter such as `lang` gets the common option
            kind = type(default) if isinstance(default, bool | int | float) else str
            fields.append((key, kind, option(default, f"A parameter of {name}.")))
    summary = inspect.getdoc(function) or "A measure of another package."
    namespace = {"definition": definition, "names": (name,), "__doc__": summary}
    family = make_dataclass(
        name, fields, bases=(FunctionFamily,), namespace=namespace, frozen=True, kw_only=True
    )
    # So that a pickle finds the class through its function
    family.__module__, family.__qualname__ = function.__module__, f"{function.__qualname__}.family"
    return family


def _numbers(result: Any, columns: Mapping[str, Better], place: str) -> list[float]:
    try:
        found = [result if result is None or not key else result[key] for key in columns]
        numbers = [math.nan if number is None else float(number) for number in found]
    except (TypeError, ValueError, KeyError, IndexError):
        numbers = [math.inf]
    if any(abs(number) > limits.LARGEST_SCORE for number in numbers):
        wanted = "a number" if "" in columns else f"a dict with {', '.join(columns)}"
        raise RougekitError(f"{place}: it gave {result!r:.40}; give {wanted}, or None for no score")
    return numbers
