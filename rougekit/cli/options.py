"""The options that the commands share.

No option has a default here: the settings classes hold them, so that Python, YAML and signatures
get the same ones.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FORMATS = ("table", "json", "csv", "markdown", "latex", "xlsx", "parquet")
PATH = click.Path(readable=False)  # only for completion: the readers give better messages


def typed_text(argument: str) -> str:
    """An argument that is text, not a path, is UTF-8 whatever the locale says."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


class OptionSet:
    """A decorator that adds options to a command, and can take their values out again."""

    def __init__(self, *options: click.Option) -> None:
        self.options = options

    def __add__(self, other: "OptionSet") -> "OptionSet":
        return OptionSet(*self.options, *other.options)

    def __call__(self, command: Command) -> Command:
        command.__dict__.setdefault("__click_params__", []).extend(reversed(self.options))
        return command

    def take(self, values: dict[str, Any]) -> dict[str, Any]:
        """Remove these options from `values`, and give those that were set."""
        taken = {str(option.name): values.pop(str(option.name)) for option in self.options}
        return {name: value for name, value in taken.items() if value not in (None, ())}


def option(*names: str, **details: Any) -> click.Option:
    return click.Option(names, **details)


def flag(*names: str, help: str) -> click.Option:
    return click.Option(names, is_flag=True, default=None, help=help)


def names_option(name: str, help: str) -> click.Option:
    """A list, given with commas or by repeating the option. Its value has the commas."""
    return option(
        name,
        multiple=True,
        metavar="NAMES",
        callback=lambda _context, _option, values: ",".join(values) or None,
        help=help,
    )


def choice(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


rouge_options = OptionSet(
    option("--preset", type=choice("rouge155", "rouge-score"), help="Give that tool's scores."),
    option(
        "--multi-ref",
        type=choice("pool", "best", "jackknife", "jackknife-pool"),
        help="How several references count (pool).",
    ),
    option(
        "--average",
        type=choice("example", "corpus"),
        help="Average the examples' scores (default), or pool their counts.",
    ),
    option(
        "--ties",
        type=choice("recall", "first"),
        help="Which of several best references counts (that with most recall; presets: the first).",
    ),
    option("--alpha", type=float, help="The weight of precision in F (0.5)."),
)

sentence_options = OptionSet(
    option("--lang", metavar="LANGUAGE", help="An ISO code, a name or a YAML file."),
    option(
        "--sentence-sep",
        type=typed_text,
        metavar="TEXT",
        help="Ends a sentence. Else they are found automatically.",
    ),
)

language_options = sentence_options + OptionSet(
    flag("--stem/--no-stem", help="Stem, in English unless --lang says otherwise."),
    flag("--stopwords/--no-stopwords", help="Drop stopwords, likewise."),
    option("--stemmer", metavar="NAME", help="Stem with this algorithm."),
    option("--stoplist", type=PATH, metavar="FILE", help="Drop these stopwords."),
    option(
        "--tokenizer",
        metavar="NAME",
        help="unicode (default), icu, character, or whitespace for text that is already tokenized.",
    ),
    option("--word-limit", type=int, metavar="N", help="Cut summaries and references at N words."),
    option("--byte-limit", type=int, metavar="N", help="Or at N bytes."),
    flag(
        "--keep-reasoning/--no-keep-reasoning",
        help="Score <think> blocks and control tokens such as <pad> as words (presets do).",
    ),
    option(
        "--word-rules",
        type=choice("1", "2"),
        help="1 keeps optional marks, and Korean words whole, as rougekit 0.1 did (2).",
    ),
)

device_option = OptionSet(
    option("--device", metavar="NAME", help="cpu, cuda, cuda:1, mps... (a CUDA GPU if any).")
)

signature_option = OptionSet(
    option("--signature", metavar="TEXT", help="Rerun with the settings of this signature.")
)

rerun_options = signature_option + OptionSet(
    option("--jobs", type=int, metavar="N", help="Threads (all cores).")
)

sampling_options = (
    OptionSet(
        option(
            "--resamples", type=int, metavar="N", help="Of the bootstrap (1000); 0 for no interval."
        ),
        option("--confidence", type=float, metavar="PERCENT", help="Of the interval (95)."),
        option("--seed", type=int, metavar="N", help="Of the bootstrap (0)."),
    )
    + rerun_options
)

file_option = OptionSet(
    option("--output", "-o", type=PATH, metavar="FILE", help="Write there, all or nothing.")
)

digits_option = OptionSet(
    option("--digits", type=click.IntRange(0, 17), metavar="N", help="Decimals in tables (4).")
)

columns_option = OptionSet(
    names_option("--columns", "Only these columns, such as '*.f' or rouge1.recall.")
)

format_options = (
    OptionSet(
        option(
            "--format", "style", type=choice(*FORMATS), help="(table, or by --output's extension)"
        )
    )
    + digits_option
    + file_option
)

output_options = (
    format_options
    + OptionSet(flag("--per-example", help="A row for each system and example."))
    + columns_option
)
