"""The options of the commands that read saved scores, or test them."""

from rougekit.cli.options import OptionSet, choice, names_option, option, rerun_options

significance_options = (
    OptionSet(
        names_option("--lower-is-better", "Of columns that are not rougekit's."),
        option("--correction", type=choice("holm", "none"), help="For testing many pairs (holm)."),
        option("--confidence", type=float, metavar="PERCENT", help="Of intervals and tests (95)."),
        option("--seed", type=int, metavar="N", help="Of all random draws (0)."),
    )
    + rerun_options
)
