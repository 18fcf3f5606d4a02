from typing import Any, get_args

import click

from rougekit.api.pyramid import pyramid_score
from rougekit.cli.inputs import table_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    choice,
    flag,
    option,
    output_options,
    sampling_options,
)
from rougekit.cli.output import write_scores
from rougekit.cli.pyramid.options import file_options, weight_options
from rougekit.errors import RougekitError
from rougekit.io.output import write_result
from rougekit.pyramid.files.inputs import read_annotated
from rougekit.pyramid.files.tables import scores_by_file, scores_by_topic
from rougekit.pyramid.formulas import Mean, Rounding
from rougekit.pyramid.manual import score_each, sign
from rougekit.pyramid.settings import PyramidSettings

lite_options = OptionSet(
    option("--units", type=PATH, metavar="FILE", help="LitePyramid's units, a line an example."),
    option(
        "--labels",
        multiple=True,
        type=PATH,
        metavar="[NAME=]FILE...",
        help="Each system's labels for those units, or a folder of such files.",
    ),
    option("--weights", type=PATH, metavar="FILE", help="The weights of those units (1)."),
    *(one for one in table_options.options if one.name in ("id", "shared_only", "sheet")),
)

rule_options = OptionSet(
    option("--rounding", type=choice(*get_args(Rounding)), help="Of a reference's mean size (up)."),
    flag("--cap/--no-cap", help="Keep the modified score from exceeding 1."),
    option("--mean", type=choice(*get_args(Mean)), help="In the comprehensive score (harmonic)."),
    flag("--jackknife/--no-jackknife", help="Leave out each reference in turn, and average."),
    flag("--score-references", help="With --jackknife, also score the references as a system."),
    option("--reference-count", type=int, metavar="N", help="If a file does not mark them."),
)


@click.command("score")
@click.argument("paths", nargs=-1, type=PATH, metavar="[[SYSTEM=]PATH]...")
@file_options
@lite_options
@weight_options
@rule_options
@sampling_options
@click.option(
    "--by",
    type=choice("system", "topic", "file"),
    help="A row for each system (default), for each topic, or for each .pan file.",
)
@output_options
def command(paths: tuple[str, ...], by: str | None, **options: Any) -> None:
    """Score summaries from people's annotations: .pan files or folders, or LitePyramid labels.

    \b
    rougekit pyramid score annotations/
    rougekit pyramid score --units SCUs.txt --labels labels/*.label
    """
    lite, output = lite_options.take(options), output_options.take(options)
    if by in ("topic", "file") and output.pop("per_example", False):
        raise RougekitError(f"give --per-example or --by {by}, not both")
    if by == "file":
        if lite or "columns" in output:
            raise RougekitError("--by file gives all columns of .pan files; use --per-example")
        inputs, settings = file_options.take(options), PyramidSettings.create(**options)
        summaries = read_annotated(paths, settings.header_pattern, **inputs)
        scores = score_each(summaries, settings)
        write_result(scores_by_file(summaries, scores, sign(summaries, settings)), **output)
        return
    result = pyramid_score(paths, **lite, **options)
    if by == "topic":
        columns = output.pop("columns", "*").split(",")
        write_result(scores_by_topic(result.select(map(str.strip, columns))), **output)
    else:
        write_scores(result, **output)
