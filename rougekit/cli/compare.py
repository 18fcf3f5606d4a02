from typing import Any

import click

from rougekit.api.statistics import compare
from rougekit.cli.inputs import input_options, score_table_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    choice,
    format_options,
    language_options,
    names_option,
)
from rougekit.cli.score import measure_options, model_options
from rougekit.cli.statistics import significance_options
from rougekit.io.output import write_result


@click.command("compare")
@click.argument("files", nargs=-1, type=PATH, metavar="[[NAME=]FILE]...")
@click.option("--baseline", metavar="SYSTEM", help="Test each system against it, not all pairs.")
@OptionSet(names_option("--columns", "Such as rouge2.recall (all; of ROUGE, F)."))
@click.option(
    "--test", type=choice("randomization", "bootstrap", "wilcoxon"), help="(randomization)"
)
@click.option(
    "--resamples", "--trials", type=int, metavar="N", help="(10000, or 100 for each pair)"
)
@significance_options
@click.option("--rank", is_flag=True, help="A row for each system, with significance marks.")
@click.option("--percent", is_flag=True, help="In tables, multiply scores by 100.")
@format_options
@score_table_options
@input_options
@measure_options
@model_options
@language_options
def command(files: tuple[str, ...], **options: Any) -> None:
    """Test whether one system is better than another, or rank many.

    FILEs are scores saved with --per-example, or with --ref, the systems' summaries.

    \b
    rougekit compare new.txt old.txt --ref reference.txt --stem
    rougekit compare scores.csv --baseline lead3 --test bootstrap
    rougekit compare summaries/*.txt --ref reference.txt --rank --format latex
    """
    inputs, output = input_options.take(options), format_options.take(options)
    if inputs.keys() & {"hyp", "ref", "source", "input", "config"}:
        if score_table_options.take(options):
            raise click.UsageError("--system, --grades and their kin are for saved scores.")
        inputs["hyp"] = [*inputs.get("hyp", ()), *files]
        write_result(compare(**inputs, **options), **output)
    else:
        write_result(compare(*files, **inputs, **options), **output)
