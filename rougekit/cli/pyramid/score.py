from typing import Any

import click

from rougekit.api.pyramid import take_judgements
from rougekit.cli.inputs import pyramid_input_options, reading_options
from rougekit.cli.measuring import own_options, sampling_options, write_scores
from rougekit.cli.options import PATH, HeadedCommand, choice, output_options, signature_option
from rougekit.errors import RougekitError
from rougekit.io.output import write_result
from rougekit.options import split_list
from rougekit.pyramid.files.tables import scores_by_file, scores_by_topic
from rougekit.pyramid.manual import ManualPyramid, ScoredAnnotations

rule_options = own_options(ManualPyramid, "Rules for .pan files")
file_options = pyramid_input_options.only("name_pattern", "manifest") + reading_options.only(
    "id_pattern", "encoding"
)


@click.command("score", cls=HeadedCommand)
@click.argument("paths", nargs=-1, type=PATH, metavar="[[SYSTEM=]PATH]...")
@click.option(
    "--by", type=choice("system", "topic", "file"), help="What has a row. (default: system)"
)
@signature_option
@rule_options
@pyramid_input_options.only("units", "labels", "weights")
@file_options
@reading_options.only("id", "shared_only", "sheet")
@output_options
@sampling_options
def command(paths: tuple[str, ...], by: str | None, **options: Any) -> None:
    """Score summaries from people's annotations: .pan files or folders, or LitePyramid labels.

    \b
    rougekit pyramid score annotations/
    rougekit pyramid score --units SCUs.txt --labels labels/*.label
    """
    output = output_options.take(options)
    if by in ("topic", "file") and output.pop("per_example", False):
        raise RougekitError(f"give --per-example or --by {by}, not both")
    if by == "file" and (options["units"] or options["labels"] or "columns" in output):
        raise RougekitError("--by file gives all columns of .pan files; use --per-example")
    evaluated = take_judgements(options | {"pan": paths}).evaluated()
    scores = evaluated.scores
    if by == "file":
        write_result(
            scores_by_file(evaluated.detail(ScoredAnnotations).files, scores.signature), **output
        )
    elif by == "topic":
        write_result(
            scores_by_topic(scores.select(split_list(output.pop("columns", "*")))), **output
        )
    else:
        write_scores(scores, **output)
