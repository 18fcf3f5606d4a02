"""What the commands that compute measures share: their options, and writing their scores."""

from typing import Any

import click

from rougekit.cli.options import (
    HeadedCommand,
    OptionSet,
    declared_option,
    flag,
    names_option,
    option,
    options_of,
    signature_option,
)
from rougekit.io.output import write_result
from rougekit.measures.contract import Family
from rougekit.measures.registry import options_covering
from rougekit.options import split_list
from rougekit.scores import Scores
from rougekit.settings import Sampling, Settings


class MeasuringCommand(HeadedCommand):
    """It also takes each measure's own options, and imports a measure only to find one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = {name for one in self.get_params(ctx) for name in (*one.opts, *one.secondary_opts)}
        flags = {word.partition("=")[0] for word in args if word.startswith("--")} - known
        wanted = {flag[2:].removeprefix("no-").replace("-", "_") for flag in flags} - {""}
        for name, declared in options_covering(wanted).items() if wanted else ():
            if f"--{name.replace('_', '-')}" not in known:
                self.params.append(declared_option(declared, hidden=True))
        return super().parse_args(ctx, args)


def word_options(owner: type[Settings] = Settings) -> OptionSet:
    """With the defaults that the `owner` has."""
    return options_of(owner, "Words and sentences", Sampling.declared()).only(*Settings.declared())


def own_options(owner: type[Settings], heading: str) -> OptionSet:
    return options_of(owner, heading, Family.declared())


sampling_options = options_of(Sampling, "Intervals and threads")
multi_ref_option = options_of(Family, "Measures", Settings.declared())

measure_options = (
    OptionSet(
        names_option(
            "--metrics",
            help="With commas, and any options of one measure in parentheses, as in"
            " rouge2,chrf,js(stem=yes)."
            " `rougekit measures` lists them, and `rougekit measures NAME` shows one's own options."
            " (default: rouge1,rouge2,rougeL,rougeLsum)",
        ),
        option(
            "--preset",
            metavar="TOOL",
            help="Give the scores of a tool, such as rouge155 or rouge-score.",
        ),
        *multi_ref_option.options,
        heading="Measures",
    )
    + signature_option
)

verdicts_option = OptionSet(
    flag("--verdicts", help="List each unit's or claim's verdict, in place of the scores."),
    heading="Output",
)


def wants_verdicts(options: dict[str, Any], output: dict[str, Any]) -> bool:
    wanted = bool(options.pop("verdicts"))
    if wanted and output.keys() & {"per_example", "columns"}:
        raise click.UsageError("--verdicts has its own rows and columns.")
    return wanted


def write_scores(
    scores: Scores, per_example: bool = False, columns: str | None = None, **output: Any
) -> None:
    scores = scores.select(split_list(columns)) if columns else scores
    write_result(scores.per_example() if per_example else scores, **output)
