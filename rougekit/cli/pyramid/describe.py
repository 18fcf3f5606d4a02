from typing import Any

import click

from rougekit.api.pyramid import pyramid_describe
from rougekit.cli.options import PATH, HeadedCommand, choice, format_options
from rougekit.cli.pyramid.score import file_options, rule_options
from rougekit.io.output import write_result
from rougekit.pyramid.files.tables import descriptions_by_topic


@click.command("describe", cls=HeadedCommand)
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--by", type=choice("file", "topic"), help="What has a row. (default: file)")
@rule_options.only("preset", "weighting", "header_pattern")
@file_options
@format_options
def command(paths: tuple[str, ...], by: str | None, id_pattern: str | None, **options: Any) -> None:
    """Show the tiers, mean weight and oddities of .pyr and .pan files, or of folders of them.

    Column w3 is the number of units of weight 3.
    """
    output = format_options.take(options)
    options["name_pattern"] = options["name_pattern"] or id_pattern
    descriptions = pyramid_describe(paths, **options)
    write_result(descriptions_by_topic(descriptions) if by == "topic" else descriptions, **output)
