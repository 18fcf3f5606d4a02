from typing import Any

import click

from rougekit.api.statistics import compare
from rougekit.cli.inputs import (
    pyramid_input_options,
    reading_options,
    score_table_options,
    text_options,
)
from rougekit.cli.measuring import MeasuringCommand, measure_options, word_options
from rougekit.cli.options import PATH, OptionSet, format_options, option, options_of
from rougekit.io.output import write_result
from rougekit.stats.comparison import CompareSettings


@click.command("compare", cls=MeasuringCommand)
@click.argument("files", nargs=-1, type=PATH, metavar="[[NAME=]FILE]...")
@options_of(CompareSettings, "The test")
@OptionSet(option("--trials", type=int, hidden=True))
@format_options
@text_options
@measure_options
@word_options()
@reading_options
@score_table_options
@pyramid_input_options
def command(files: tuple[str, ...], trials: int | None, **options: Any) -> None:
    """Test whether one system is better than another, or rank many.

    FILEs are scores saved with --per-example, or beside other texts, the systems' summaries.

    \b
    rougekit compare new.txt old.txt --ref reference.txt --stem
    rougekit compare scores.csv --baseline lead3 --test bootstrap
    rougekit compare summaries/*.txt --ref reference.txt --rank --format latex
    """
    texts, output = (
        (text_options + pyramid_input_options).take(options),
        format_options.take(options),
    )
    options |= {} if trials is None else {"resamples": trials}
    if texts:
        if score_table_options.take(options):
            raise click.UsageError("--system, --grades and their kin are for saved scores.")
        texts["hyp"], files = [*texts.get("hyp", ()), *files], ()
    write_result(compare(*files, **texts, **options), **output)
