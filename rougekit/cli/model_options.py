"""The options that the commands with a model share."""

from rougekit.cli.options import OptionSet, device_option, flag

model_use_options = device_option + OptionSet(
    flag(
        "--allow-unknown/--no-allow-unknown",
        help="Score a text even if the model reads most of it as unknown tokens (no).",
    ),
    flag(
        "--own-pooling/--no-own-pooling",
        help="Make a sentence model's vectors as its files say (yes), or average its tokens.",
    ),
)

matching_options = model_use_options + OptionSet(
    flag(
        "--check-claims/--no-check-claims",
        help="A sentence that denies a unit, or gives another number, does not match it (yes).",
    )
)
