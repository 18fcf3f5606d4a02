"""The inputs that `explain` and `report` share."""

from typing import Any

from rougekit.cli.inputs import input_options, score_table_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    columns_option,
    digits_option,
    file_option,
    language_options,
    option,
)
from rougekit.cli.pyramid.auto import matcher_options, unit_options
from rougekit.cli.score import measure_options, model_measure_options

view_options = (
    input_options
    + OptionSet(
        option(
            "--scores",
            multiple=True,
            type=PATH,
            metavar="FILE[:COLUMN]...",
            help="Saved scores by example, of any measure, or ratings.",
        ),
    )
    + score_table_options
    + measure_options
    + model_measure_options
    + language_options
    + unit_options
    + matcher_options
    + OptionSet(
        option(
            "--labels",
            multiple=True,
            type=PATH,
            metavar="[NAME=]FILE...",
            help="People's labels for --units: each system's file, or a folder of them.",
        ),
        option(
            "--pan",
            multiple=True,
            type=PATH,
            metavar="[SYSTEM=]PATH...",
            help="People's annotations: a .pan file or a folder. They bring their own texts.",
        ),
        option("--name-pattern", metavar="REGEX", help="For --pan, as in pyramid score."),
        option("--manifest", type=PATH, metavar="TABLE", help="Likewise."),
        option("--header-pattern", metavar="REGEX", help="Likewise."),
    )
    + columns_option
    + digits_option
    + file_option
)


def view_arguments(options: dict[str, Any]) -> dict[str, Any]:
    """The arguments of the Python function."""
    arguments = {name: value for name, value in options.items() if value not in (None, ())}
    if "pan" in arguments and "id_pattern" in arguments:  # one part of a name is the ID in both
        arguments.setdefault("name_pattern", arguments["id_pattern"])
    return arguments
