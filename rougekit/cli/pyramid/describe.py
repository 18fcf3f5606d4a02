from typing import Any

import click

from rougekit.api.pyramid import pyramid_describe
from rougekit.cli.options import PATH, choice, format_options
from rougekit.cli.pyramid.options import file_options, weight_options
from rougekit.io.output import FLAT_STYLES, SheetResult, chosen_style, write_result
from rougekit.pyramid.files.tables import (
    description_objects,
    descriptions_by_file,
    descriptions_by_topic,
)


@click.command("describe")
@click.argument("paths", nargs=-1, type=PATH)
@file_options
@weight_options
@click.option(
    "--by", type=choice("file", "topic"), help="A row for each file (default), or for each topic."
)
@format_options
def command(paths: tuple[str, ...], by: str | None, **options: Any) -> None:
    """Show the tiers, mean weight and oddities of .pyr and .pan files, or of folders of them.

    Column w3 is the number of units of weight 3.
    """
    output = format_options.take(options)
    descriptions = pyramid_describe(paths, **options)
    if by == "topic":
        write_result(descriptions_by_topic(descriptions), **output)
        return
    for_people = chosen_style(output.get("style"), output.get("output")) not in (
        *FLAT_STYLES,
        "json",
    )
    document = description_objects(descriptions)
    write_result(SheetResult(descriptions_by_file(descriptions, for_people), document), **output)
