"""The click group, which imports a subcommand only when it is called."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from rougekit.cli.commands import COMMANDS
from rougekit.compilation import are_compiled
from rougekit.errors import nearest
from rougekit.version import __version__


class LazyGroup(click.Group):
    """Each name in `summaries` is the `command` of the module of `package` with that name."""

    member = "command"

    def __init__(self, package: str, summaries: Mapping[str, str], **details: Any) -> None:
        super().__init__(**details)
        self.package, self.summaries = package, summaries

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.summaries:
            module = import_module(f"{self.package}.{cmd_name.replace('-', '_')}")
            command: click.Command = module.command
            return command
        if not ctx.resilient_parsing:
            ctx.fail(f"There is no {self.member} {cmd_name!r}.{nearest(cmd_name, self.summaries)}")
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return name, command, list(_one_file_each(rest, command)) if command else rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self.summaries.items()))


def _one_file_each(words: list[str], command: click.Command) -> Iterator[str]:
    """Click gives an option one value, so `--hyp a b` becomes `--hyp a --hyp b`."""
    of_files = [one for one in command.params if one.multiple and isinstance(one.type, click.Path)]
    names = {name for option in of_files for name in option.opts}
    option = previous = ""
    for word in words:
        if word.startswith("-") and word != "-":
            option = word
        elif option in names and previous != option:
            yield option
        yield word
        previous = word


class _MainGroup(LazyGroup):
    member = "command or config"

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from rougekit.legacy.flags import LONG_USAGE, USAGE

        super().format_commands(ctx, formatter)
        formatter.write(f"\nOr: {USAGE}{LONG_USAGE}")


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        kernels = "compiled" if are_compiled() else "interpreted"
        click.echo(f"rougekit {__version__} ({kernels} kernels)")
        context.exit()


@click.group(
    cls=_MainGroup,
    package="rougekit.cli",
    summaries=COMMANDS,
    context_settings={"max_content_width": 100},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the kernels are compiled.",
)
def group() -> None:
    """Evaluate summaries in any language, with a subcommand or with ROUGE-1.5.5's own flags."""


def run_subcommand(arguments: list[str]) -> int:
    try:
        return group.main(arguments, "rougekit", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 130
