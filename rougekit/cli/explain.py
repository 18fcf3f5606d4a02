import os
import sys
from typing import Any

import click

from rougekit.api.views import explain
from rougekit.cli.measuring import MeasuringCommand
from rougekit.cli.options import choice
from rougekit.cli.viewing import view_options
from rougekit.writing import write_text


@click.command("explain", cls=MeasuringCommand)
@click.option("--example", metavar="ID", help="Which one. In files of lines, the line's number.")
@click.option("--only", multiple=True, metavar="SYSTEM", help="Show this system. Repeatable.")
@click.option(
    "--color",
    type=choice("auto", "always", "never"),
    default="auto",
    help="auto: on a terminal, unless NO_COLOR is set. Otherwise brackets mark the words.",
)
@view_options
def command(color: str, digits: int | None, output: str | None, **options: Any) -> None:
    """Show why one example scores as it does: matched words, LCS and content units.

    \b
    rougekit explain --hyp system.txt --ref reference.txt --example 3 --stem
    rougekit explain --hyp system.txt --units units.txt --example 3
    """
    explanation = explain(**options)
    on_terminal = output in (None, "-") and sys.stdout.isatty() and os.getenv("TERM") != "dumb"
    colored = color == "always" or (color == "auto" and on_terminal and not os.getenv("NO_COLOR"))
    write_text(output, [explanation.text(colored, 4 if digits is None else digits), "\n"])
