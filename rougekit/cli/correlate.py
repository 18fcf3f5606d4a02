from typing import Any

import click

from rougekit.api.statistics import correlate
from rougekit.cli.inputs import score_table_options, table_options
from rougekit.cli.options import PATH, OptionSet, choice, format_options, names_option
from rougekit.cli.statistics import significance_options
from rougekit.io.output import write_result

choice_options = OptionSet(
    names_option("--gold", "The people's columns (the last file's only one)."),
    names_option("--columns", "The measures, such as '*.recall'."),
    names_option("--level", "system, summary, global (all)."),
    names_option("--coefficient", "pearson, spearman, kendall (all; in a test, pearson)."),
)


@click.command("correlate")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE[:COLUMN]...")
@choice_options
@click.option(
    "--test",
    type=choice("permutation", "williams", "williams-unsigned"),
    help="Test which measure agrees better.",
)
@click.option("--baseline", metavar="COLUMN", help="Test each measure against it, not all pairs.")
@click.option(
    "--over",
    type=choice("both", "systems", "examples"),
    help="What is resampled (both) and swapped (at system level systems, else examples).",
)
@click.option("--resamples", type=int, metavar="N", help="(1000); 0 for no interval.")
@significance_options
@table_options
@score_table_options
@format_options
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
