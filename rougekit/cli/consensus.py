from typing import Any

import click

from rougekit.api.search import consensus
from rougekit.cli.inputs import reading_options
from rougekit.cli.options import PATH, HeadedCommand, format_options
from rougekit.cli.searching import search_options
from rougekit.inputs.text_lists import read_groups
from rougekit.io.formats import Reading
from rougekit.io.output import chosen_style, write_result
from rougekit.search.metric_options import MetricOptions
from rougekit.writing import write_text


@click.command("consensus", cls=HeadedCommand)
@click.argument("candidates", nargs=-1, required=True, type=PATH)
@click.option(
    "--group-size", type=click.IntRange(2), metavar="N", help="Each N lines or rows are a group."
)
@click.option("--group-by", metavar="COLUMN", help="The rows with one value there are a group.")
@search_options(MetricOptions)
@format_options
@reading_options.less("list_format")
def command(
    candidates: tuple[str, ...], group_size: int | None, group_by: str | None, **options: Any
) -> None:
    """Print the candidate of each example that scores best against all its candidates.

    That is the choice of minimum Bayes risk decoding. With --format, or an --output such as
    chosen.csv, it writes a table with each choice's position and score.

    \b
    rougekit consensus samples.jsonl:candidates --metric chrf
    rougekit consensus samples.txt --group-size 256
    rougekit consensus first.txt second.txt third.txt
    """
    output = format_options.take(options)
    is_table = "style" in output or chosen_style(None, output.get("output")) != "table"
    groups = read_groups(candidates, Reading.take(options), group_size, group_by)
    chosen = consensus(groups.candidates, ids=groups.ids, **options)
    if is_table:
        write_result(chosen, **output)
    else:
        lines = (" <n> ".join(text.strip("\r\n").splitlines()) + "\n" for text in chosen.texts)
        write_text(output.get("output"), lines)
