from typing import Any

import click

from rougekit.api.statistics import correlate
from rougekit.cli.inputs import score_table_options, table_options
from rougekit.cli.options import PATH, HeadedCommand, format_options, options_of, signature_option
from rougekit.io.output import write_result
from rougekit.stats.correlation import CorrelateSettings


@click.command("correlate", cls=HeadedCommand)
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE[:COLUMN]...")
@options_of(CorrelateSettings, "The correlations")
@format_options
@table_options
@score_table_options
@signature_option
def command(files: tuple[str, ...], **options: Any) -> None:
    """Correlate measures with people's scores or grades.

    FILEs are scores saved with --per-example, and tables of ratings or grades. Their rows are
    matched by system and example.

    \b
    rougekit correlate scores.csv human.csv --gold relevance
    rougekit correlate scores.csv human.csv --gold relevance --level system --test williams
    """
    output = format_options.take(options)
    write_result(correlate(*files, **options), **output)
