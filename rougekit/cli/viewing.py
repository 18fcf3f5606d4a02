"""The options that `explain` and `report` share."""

from rougekit.cli.inputs import (
    pyramid_input_options,
    reading_options,
    score_table_options,
    text_options,
)
from rougekit.cli.measuring import measure_options, word_options
from rougekit.cli.options import OptionSet, files_option, output_options

view_options = (
    text_options
    + OptionSet(
        files_option(
            "--scores", "FILE[:COLUMN]...", "Saved scores by example, of any measure, or ratings."
        ),
        heading="Measures",
    )
    + measure_options
    + word_options()
    + output_options.only("output", "digits", "columns")
    + pyramid_input_options
    + reading_options
    + score_table_options
)
