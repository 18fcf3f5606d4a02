import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import click

from rougekit.api.baseline import baseline
from rougekit.cli.inputs import reading_options, text_options
from rougekit.cli.options import (
    FORMATS,
    HeadedCommand,
    OptionSet,
    choice,
    option,
    options_of,
    output_options,
    signature_option,
    typed_text,
)
from rougekit.errors import RougekitError
from rougekit.files import extension
from rougekit.io.formats import Reading
from rougekit.io.json_output import json_text
from rougekit.io.output import chosen_style, write_result
from rougekit.search.extracts import BaselineSettings, Method
from rougekit.settings import Settings
from rougekit.writing import write_text

_options = options_of(BaselineSettings, "The extracts", ["method"])


@click.command("baseline", cls=HeadedCommand)
@click.argument("method", required=False, type=choice(*get_args(Method)))
@text_options.only("source", "ref", "input")
@_options.less(*Settings.declared()) + _options.only("seed", "jobs")
@options_of(BaselineSettings, "Words and sentences", ["seed", "jobs"]).only(*Settings.declared())
@output_options.only("output")
@OptionSet(
    option(
        "--format",
        "style",
        type=choice("text", "indices", "jsonl", *FORMATS),
        help="By default text, with a line for each example, or as --output's extension says."
        " indices count from 0, and jsonl has them beside the source's sentences.",
    ),
    option(
        "--join",
        type=typed_text,
        metavar="TEXT",
        help="Stands between two sentences on a line, such as ' <n> '. (default: a space)",
    ),
    heading="Output",
)
@reading_options.less("list_format", "missing")
@signature_option
def command(output: str | None, style: str | None, join: str | None, **options: Any) -> None:
    """Extract summaries from sources: the floor and the ceiling of a table of results.

    textrank, lexrank, lsa and centroid stem and drop stopwords by default, where the language has
    the means. The oracle also needs --ref.

    \b
    rougekit baseline lead --source documents.txt --sentences 3
    rougekit baseline lexrank --source documents.txt --lang de --words 100 -o lexrank.txt
    rougekit baseline oracle --source documents.txt --ref reference.txt --format indices
    """
    if style is None:
        style = "jsonl" if extension(output or "") == "jsonl" else chosen_style(None, output)
        style = "text" if style == "table" else style
    if join is not None and (style != "text" or "\n" in join):
        raise click.UsageError("--join is for --format text, and must keep a summary on one line.")
    extracts = baseline(**options)
    if style in FORMATS:
        write_result(extracts, output, style)
        return
    if style == "jsonl":
        write_text(output, (json_text(row, None) + "\n" for row in extracts.document()))
    elif "with no reference" in extracts.matching:
        raise RougekitError(
            "some sources have no reference, so lines would not match their rows; take a format"
            " that has IDs, such as --format jsonl"
        )
    else:
        lines = (
            [summary.replace("\n", " " if join is None else join) for summary in extracts]
            if style == "text"
            else [" ".join(map(str, numbers)) for numbers in extracts.indices]
        )
        write_text(output, _lined_up(lines, extracts.ids, _are_lines(options)))
    print(*extracts.sheet().footer, sep="\n", file=sys.stderr)


def _are_lines(options: dict[str, Any]) -> bool:
    reading = Reading.create(input_format=options["input_format"])
    paths = [*options["source"], *options["ref"]]
    are_files = (path == "-" or os.path.isfile(path) for path in paths)
    return not options["input"] and all(are_files) and not any(map(reading.table_format, paths))


def _lined_up(lines: Sequence[str], ids: Sequence[str], are_lines: bool) -> Iterator[str]:
    """A line that is blank in all inputs is no example, but the output must have it too."""
    if are_lines and ids[-1] != str(len(ids)):
        line_of = dict(zip(map(int, ids), lines, strict=True))
        lines = [line_of.get(number, "") for number in range(1, int(ids[-1]) + 1)]
    return (f"{line}\n" for line in lines)
