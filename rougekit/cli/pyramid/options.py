"""The options that `pyramid score` and `pyramid describe` share."""

from typing import get_args

from rougekit.cli.inputs import encoding_option
from rougekit.cli.options import PATH, OptionSet, choice, option
from rougekit.pyramid.formulas import PRESETS
from rougekit.pyramid.types import Weighting

file_options = (
    OptionSet(
        option(
            "--name-pattern",
            "--id-pattern",
            metavar="REGEX",
            help="Finds (?P<system>…) and (?P<topic>…) in a file's name, or with a / in its path."
            " An unnamed group is the topic.",
        ),
        option("--manifest", type=PATH, metavar="TABLE", help="Columns: file, system, topic."),
    )
    + encoding_option
)

weight_options = OptionSet(
    option("--preset", type=choice(*PRESETS), help="Follow that tool's rules."),
    option(
        "--weighting",
        type=choice(*get_args(Weighting)),
        help="What a unit's weight counts (distinct references).",
    ),
    option(
        "--header-pattern",
        metavar="REGEX",
        help="Begins each reference in a pyramid's text, if the file does not say.",
    ),
)
