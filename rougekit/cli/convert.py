from typing import Any

import click

from rougekit.cli.inputs import input_options
from rougekit.cli.options import PATH, choice, sentence_options
from rougekit.files import extension, write_text
from rougekit.io.convert import json_lines, write_rouge_folder
from rougekit.io.inputs import read
from rougekit.settings import Settings
from rougekit.text.blocks import analyzer_for


@click.command("convert")
@input_options
@sentence_options
@click.option(
    "--to", type=choice("rouge", "jsonl"), help="(jsonl, unless --output has no extension)"
)
@click.option("--output", "-o", type=PATH, help="The file of JSON Lines, or a new folder.")
def command(to: str | None, output: str | None, **options: Any) -> None:
    """Write any input as JSON Lines, or as a ROUGE config with its files.

    For a ROUGE config, sentences are found as `score` finds them, and the config's path is printed.
    """
    corpus = read(**input_options.take(options))
    if to is None:
        to = "rouge" if output not in (None, "-") and not extension(output or "") else "jsonl"
    if to == "jsonl":
        write_text(output, json_lines(corpus))
    elif output is None:
        raise click.UsageError("--to rouge needs --output FOLDER.")
    else:
        analyzer = analyzer_for(corpus, Settings.create(**options).analysis)
        click.echo(write_rouge_folder(corpus, output, analyzer.sentences))
