from typing import Any

import click

from rougekit.api.agreement import agreement
from rougekit.cli.inputs import pyramid_input_options, score_table_options, table_options
from rougekit.cli.options import (
    PATH,
    HeadedCommand,
    OptionSet,
    format_options,
    names_option,
    option,
    options_of,
    signature_option,
)
from rougekit.io.output import write_result
from rougekit.stats.agreement import AgreementSettings


@click.command("agreement", cls=HeadedCommand)
@click.argument("files", nargs=-1, type=PATH, metavar="FILE[:COLUMNS]...")
@options_of(AgreementSettings, "Alpha")
@OptionSet(
    names_option("--columns", help="Those that hold ratings, such as fluency or 'rater*'."),
    option(
        "--rater",
        metavar="COLUMN",
        help="The column that says who rated, if that is not one such as rater or annotator.",
    ),
    option(
        "--id",
        multiple=True,
        metavar="[FILE=]COLUMN",
        help="A column that says what was rated, if that is not one such as id or item. Repeat it"
        " for several.",
    ),
    heading="Reading scores",
)
@score_table_options.less("mixed_settings")
@table_options.less("id", "shared_only")
@pyramid_input_options.only("name_pattern", "manifest")
@OptionSet(
    option("--preset", metavar="TOOL", help="Score .pan files as duc, ducview or pyreval does."),
    option("--header-pattern", metavar="REGEX", help="As for `rougekit pyramid score`."),
    heading="Pyramids",
)
@format_options
@signature_option
def command(files: tuple[str, ...], **options: Any) -> None:
    """Measure how well people agree: Krippendorff's alpha, with its interval.

    FILEs are tables with a column for each rater or a row for each rating, a table for each rater,
    or several annotators' .pan files and their folders.

    \b
    rougekit agreement ratings.csv --level ordinal
    rougekit agreement annotations/
    """
    output = format_options.take(options)
    write_result(agreement(*files, **options), **output)
