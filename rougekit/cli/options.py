"""Click's options: made from declared ones, gathered in sets, and shown under headings.

No option has a default here: the declarations hold them, so that Python, YAML and signatures get
the same ones.
"""

from collections.abc import Callable, Collection
from dataclasses import Field
from typing import Any, Literal, TypeVar, get_args, get_origin

import click

from rougekit.options import Options, kinds_of
from rougekit.signature import unescaped, value_text

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

FORMATS = ("table", "json", "csv", "markdown", "latex", "xlsx", "parquet")
PATH = click.Path(readable=False)  # only for completion: the readers give better messages


class HeadedOption(click.Option):
    heading = "Options"


class HeadedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                groups.setdefault(getattr(parameter, "heading", "Options"), []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records)


class OptionSet:
    """A decorator that adds options to a command, and can take their values out again."""

    def __init__(self, *options: HeadedOption, heading: str | None = None) -> None:
        self.options = options
        for one in options if heading else ():
            one.heading = heading or ""

    def __add__(self, other: "OptionSet") -> "OptionSet":
        return OptionSet(*self.options, *other.options)

    def __call__(self, command: Decorated) -> Decorated:
        command.__dict__.setdefault("__click_params__", []).extend(reversed(self.options))
        return command

    def only(self, *names: str) -> "OptionSet":
        return OptionSet(*(one for one in self.options if one.name in names))

    def less(self, *names: str) -> "OptionSet":
        return OptionSet(*(one for one in self.options if one.name not in names))

    def take(self, values: dict[str, Any]) -> dict[str, Any]:
        """Remove these options from `values`, and give those that were set."""
        taken = {str(one.name): values.pop(str(one.name), None) for one in self.options}
        return {name: value for name, value in taken.items() if value not in (None, ())}


def option(*names: str, **details: Any) -> HeadedOption:
    return HeadedOption(names, **details)


def flag(*names: str, **details: Any) -> HeadedOption:
    return option(*names, is_flag=True, default=None, **details)


def files_option(name: str, metavar: str, help: str) -> HeadedOption:
    """It takes all the words that follow it."""
    return option(name, multiple=True, type=PATH, metavar=metavar, help=help)


def names_option(name: str, **details: Any) -> HeadedOption:
    """A list, given with commas or by repeating the option. Its value has the commas."""
    return option(
        name,
        multiple=True,
        metavar="NAMES",
        callback=lambda _context, _option, values: ",".join(values) or None,
        **details,
    )


def choice(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def typed_text(argument: str) -> str:
    """An argument that is text, not a path, is UTF-8 whatever the locale says."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def declared_option(
    declared: Field[Any], default: Any = None, hidden: bool = False
) -> HeadedOption:
    """A hidden one takes any word, since each measure that has it may have other choices."""
    name, kind = "--" + declared.name.replace("_", "-"), kinds_of(declared)[0]
    default = declared.default if default is None else default
    shown = f" (default: {unescaped(value_text(default))})" if default else ""
    details = {"help": declared.metadata["help"] + shown, "hidden": hidden}
    if kind is bool:
        return flag(f"{name}/--no-{name[2:]}", **details)
    if get_origin(kind) is tuple:
        return names_option(name, **details)
    if get_origin(kind) is Literal and not hidden:
        return option(name, type=choice(*map(str, get_args(kind))), **details)
    metavar = declared.metadata["metavar"] or {int: "N", float: "NUMBER"}.get(kind, "NAME")
    read_as = {"FILE": PATH, "TEXT": typed_text}.get(metavar, kind if kind in (int, float) else str)
    return option(name, type=read_as, metavar=metavar, **details)


def options_of(owner: type[Options], heading: str, less: Collection[str] = ()) -> OptionSet:
    defaults = owner.defaults({})
    chosen = (declared for name, declared in owner.declared().items() if name not in less)
    return OptionSet(
        *(declared_option(one, defaults.get(one.name)) for one in chosen), heading=heading
    )


signature_option = OptionSet(
    option("--signature", metavar="TEXT", help="Rerun with the options of this signature."),
    heading="Rerunning",
)

output_options = OptionSet(
    option("--output", "-o", type=PATH, metavar="FILE", help="Write there, all or nothing."),
    option(
        "--format",
        "style",
        type=choice(*FORMATS),
        help="By default a table, or as --output's extension says.",
    ),
    option(
        "--digits", type=click.IntRange(0, 17), metavar="N", help="Decimals in tables. (default: 4)"
    ),
    flag("--per-example", help="A row for each system and example."),
    names_option("--columns", help="Only these columns, such as '*.f' or rouge1.recall."),
    heading="Output",
)
format_options = output_options.only("output", "style", "digits")
