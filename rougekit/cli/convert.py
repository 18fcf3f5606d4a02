from typing import Any

import click

from rougekit.cli.inputs import input_options
from rougekit.cli.options import PATH, HeadedCommand, choice, options_of
from rougekit.files import extension
from rougekit.inputs.corpora import read
from rougekit.io.convert import converted, write_rouge_folder
from rougekit.settings import Settings
from rougekit.text.blocks import analyzer_for
from rougekit.writing import write_text


@click.command("convert", cls=HeadedCommand)
@input_options
@options_of(Settings, "Sentences").only("lang", "sentence_sep")
@click.option(
    "--to",
    type=choice("rouge", "jsonl", "parquet"),
    help="By default as --output's extension says, or rouge if it has none.",
)
@click.option("--output", "-o", type=PATH, help="The file, or for a ROUGE config a new folder.")
def command(to: str | None, output: str | None, **options: Any) -> None:
    """Write any input as JSON Lines or Parquet, or as a ROUGE config with its files.

    For a ROUGE config, sentences are found as `score` finds them, and the config's path is printed.
    """
    corpus = read(**input_options.take(options))
    if to is None:
        ending = "jsonl" if output in (None, "-") else extension(output or "")
        if ending in ("csv", "tsv", "xlsx", "arrow"):
            raise click.UsageError("End the name of --output in .jsonl or .parquet.")
        to = {"": "rouge", "parquet": "parquet"}.get(ending, "jsonl")
    if to != "rouge":
        write_text(output, converted(corpus, to))
    elif output is None:
        raise click.UsageError("--to rouge needs --output FOLDER.")
    else:
        analyzer = analyzer_for(corpus, Settings.create(**options).analysis)
        click.echo(write_rouge_folder(corpus, output, analyzer.sentences))
