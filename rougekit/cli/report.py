import sys
from typing import Any

import click

from rougekit.api.views import report
from rougekit.cli.measuring import MeasuringCommand, sampling_options
from rougekit.cli.viewing import view_options


@click.command("report", cls=MeasuringCommand)
@click.option("--title", metavar="TEXT", help="Of the page.")
@view_options
@sampling_options
def command(output: str | None, **options: Any) -> None:
    """Write one HTML file with plots, a sortable table of examples, and the marked summaries.

    \b
    rougekit report --hyp a.txt --hyp b.txt --ref reference.txt --stem -o report.html
    rougekit report --scores bertscore.csv --scores ratings.csv -o report.html
    rougekit report --pan annotations/ -o report.html
    """
    if output is None and sys.stdout.isatty():
        raise click.UsageError("Name the HTML file, as in --output report.html.")
    report(
        output=output or "-",
        **{name: value for name, value in options.items() if value is not None},
    )
