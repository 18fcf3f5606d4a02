"""Options are declared once, as the fields of a class.

The command line, Python's keywords, YAML's keys, signatures and help all derive from those.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, Union, get_args, get_origin

from rougekit import limits
from rougekit.errors import RougekitError, nearest
from rougekit.signature import Signature, read_signature, value_text

_TRUTH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def option(
    default: Any,
    help: str,
    *,
    within: tuple[float, float] | None = None,
    metavar: str | None = None,
    signed: bool = True,
) -> Any:
    """A field. One that is not `signed` changes no result. The metavar FILE marks a path."""
    details = {"help": help, "within": within, "metavar": metavar, "signed": signed}
    return field(default=default, metadata=details)


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Options:
    """Use `create`, which converts and checks the values.

    The classes that every run loads do without an `init`, `eq` and `repr` of their own, which take
    long to make.
    """

    command: ClassVar[str] = ""
    """What its signature is for"""
    without: ClassVar[tuple[str, ...]] = ()
    """Inherited options that it has no use for"""
    rerun: Signature | None = field(default=None, repr=False, compare=False)

    def __init__(self, **values: Any) -> None:
        """A field that is not given keeps its default, which the class holds."""
        if unknown := values.keys() - self.__dataclass_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)}")
        vars(self).update(values)
        self.__post_init__()

    def __post_init__(self) -> None:
        """Refuse values that do not go together."""

    @classmethod
    @cache
    def declared(cls) -> dict[str, Field[Any]]:
        return {
            one.name: one for one in fields(cls) if one.metadata and one.name not in cls.without
        }

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Those that depend on other options, such as a preset or the language."""
        return {}

    @classmethod
    def create(cls, signature: str | None = None, **options: Any) -> Self:
        """None is an option that was not given. The others override the signature's."""
        given = {name: value for name, value in options.items() if value is not None}
        rerun = None if signature is None else read_signature(signature, cls.command)
        if rerun is not None:
            given = cls.overridden(rerun.options(cls.declared()), given)
        return cls(rerun=rerun, **cls.resolved(given))

    @classmethod
    def overridden(cls, signed: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {**signed, **given}

    @classmethod
    def resolved(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        values = {name: cls.converted(name, value) for name, value in given.items()}
        return cls.defaults(values) | values

    @classmethod
    def converted(cls, name: str, value: Any) -> Any:
        if name not in cls.declared():
            raise RougekitError(f"there is no option {name!r}.{nearest(name, cls.declared())}")
        declared, key = cls.declared()[name], name.replace("_", "-")
        value = os.fspath(value) if isinstance(value, os.PathLike) else value
        for kind in kinds_of(declared):
            if (found := _as(value, kind)) is not None:
                if declared.metadata["within"]:
                    limits.check_range(key, found, *declared.metadata["within"])
                return found
        raise RougekitError(f"{key} must be {described(kinds_of(declared)[0])}, not {value!r}")

    def changed(self) -> dict[str, Any]:
        """The options that bear on the result, and differ from this release's defaults."""
        values = {name: getattr(self, name) for name in self.declared()}
        defaults = self.defaults(values)
        return {
            name: values[name]
            for name, declared in self.declared().items()
            if declared.metadata["signed"] and values[name] != defaults.get(name, declared.default)
        }

    def sign(self, uses: Iterable[str] = (), **facts: str) -> str:
        """With facts about the data. On a rerun, it is checked against the one that was given."""
        entries = {name: value_text(value) for name, value in self.changed().items()}
        signature = Signature.of(self.command, entries | facts, uses)
        if self.rerun is not None:
            signature.check_against(self.rerun, facts)
        return str(signature)


def kinds_of(declared: Field[Any]) -> list[Any]:
    is_union = get_origin(declared.type) in (Union, UnionType)
    kinds = get_args(declared.type) if is_union else [declared.type]
    return [kind for kind in kinds if kind is not NoneType]


def split_list(text: str) -> list[str]:
    """At the commas outside parentheses."""
    return [item.strip() for item in re.split(r",(?![^(]*\))", text) if item.strip()]


def _as(value: Any, kind: Any) -> Any:
    """The value as a `kind`, or None if it is not one."""
    origin = get_origin(kind)
    if origin is Literal:
        return {str(choice).lower(): choice for choice in get_args(kind)}.get(str(value).lower())
    if origin is Callable:
        return value if callable(value) else None
    if origin in (tuple, frozenset):
        listed = split_list(value) if isinstance(value, str) else value
        items = list(listed) if isinstance(listed, Iterable) else [listed]
        items = [item.strip() if isinstance(item, str) else item for item in items]
        converted = [_as(item, get_args(kind)[0]) for item in items if item != ""]
        return None if None in converted else origin(converted)
    if kind is bool:
        return _TRUTH.get(str(value).lower())
    if kind in (int, float):
        try:
            return kind(str(value))
        except ValueError:
            return None
    return value if isinstance(value, kind) else None


def described(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(map(str, get_args(kind)))
    names = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}
    return names.get(kind) or f"a list, each item {described(get_args(kind)[0])}"
