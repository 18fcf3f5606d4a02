from typing import Any

import click

from rougekit.api.search import nearest
from rougekit.cli.options import HeadedCommand, OptionSet, files_option, format_options
from rougekit.cli.searching import list_options, search_options
from rougekit.inputs.text_lists import read_text_lists
from rougekit.io.formats import Reading
from rougekit.io.output import chosen_style, write_result
from rougekit.search.metric_options import NearestOptions
from rougekit.writing import check_outputs

_sides = OptionSet(
    files_option(
        "--hyp",
        "FILE...",
        "The texts to look up: a file with one on each line, a folder, or TABLE:COLUMN. Several"
        " make one list.",
    ),
    files_option("--ref", "FILE...", "The texts to search, in any form that --hyp takes."),
    heading="Texts",
)


@click.command("nearest", cls=HeadedCommand)
@_sides
@search_options(NearestOptions)
@format_options
@list_options
def command(hyp: tuple[str, ...], ref: tuple[str, ...], **options: Any) -> None:
    """Find the references that each hypothesis scores best with, as a test set's in a training set.

    \b
    rougekit nearest --hyp test.txt --ref train.txt --top 3
    rougekit nearest --hyp test.jsonl:question --ref 'train/*.jsonl:text' --threshold 0.7
    """
    if not (hyp and ref):
        raise click.UsageError("Give both --hyp and --ref.")
    output, reading = format_options.take(options), Reading.take(options)
    chosen_style(output.get("style"), output.get("output"))  # fail before the search, not after
    hypotheses, ids = read_text_lists(hyp, reading)
    references, reference_ids = read_text_lists(ref, reading)
    check_outputs(filter(None, [output.get("output")]))
    found = nearest(
        hypotheses=hypotheses,
        references=references,
        ids=ids,
        reference_ids=reference_ids,
        **options,
    )
    write_result(found, **output)
