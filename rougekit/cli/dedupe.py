import os
from typing import Any

import click

from rougekit.api.search import dedupe
from rougekit.cli.options import PATH, HeadedCommand
from rougekit.cli.searching import list_options, search_options
from rougekit.errors import RougekitError
from rougekit.inputs.text_lists import read_text_list
from rougekit.io.formats import Reading
from rougekit.io.kept_rows import kept_rows, rows_format
from rougekit.io.output import chosen_style, chunks_of
from rougekit.io.places import split_column
from rougekit.search.metric_options import DedupeOptions
from rougekit.writing import check_outputs, write_text, write_together


@click.command("dedupe", cls=HeadedCommand)
@click.argument("texts", type=PATH)
@click.option("--output", "-o", type=PATH, metavar="FILE", help="Write what is kept there.")
@click.option(
    "--dropped",
    type=PATH,
    metavar="FILE",
    help="List each dropped text there, with its best match and their score: .csv, .json, .txt...",
)
@search_options(DedupeOptions)
@list_options.less("id_pattern")
def command(texts: str, output: str | None, dropped: str | None, **options: Any) -> None:
    """Print each line or row that scores no more than the threshold with any kept before it.

    TEXTS is a file with one on each line, - for standard input, or TABLE:COLUMN.

    \b
    rougekit dedupe texts.txt --metric rougeL.f --threshold 0.7
    rougekit dedupe tasks.jsonl:instruction -o kept.jsonl --dropped dropped.csv
    """
    reading, path = Reading.take(options), split_column(texts)[0]
    if os.path.isdir(path) and not reading.table_format(path):
        raise RougekitError(f"{path} is a folder; give a file of lines or a table")
    output = None if output == "-" else output
    if dropped and os.path.realpath(dropped) in ("-", os.path.realpath(output or "-")):
        raise click.UsageError("--dropped needs a file of its own.")
    styles = rows_format(path, output, reading), chosen_style(None, dropped)
    listed = read_text_list(texts, reading)
    check_outputs(filter(None, [output, dropped]))  # before the search, which may be long
    found = dedupe(listed.texts, ids=listed.ids, **options)
    kept = kept_rows(listed.source, {listed.rows[at] for at in found.kept}, styles[0], reading)
    files = [(output, kept)] if output else []
    write_together([*files, *([(dropped, chunks_of(found, styles[1]))] if dropped else [])])
    if not output:
        write_text(None, kept)
    click.echo("\n".join(found.sheet().footer), err=True)
