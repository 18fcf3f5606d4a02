import sys
from typing import Any

import click

from rougekit.cli.inputs import force_option, input_options
from rougekit.cli.measuring import own_options, word_options
from rougekit.cli.options import PATH, HeadedCommand, signature_option
from rougekit.inputs.corpora import read
from rougekit.pyramid.built.building import build, topics_of
from rougekit.pyramid.built.settings import BuildSettings
from rougekit.pyramid.files.built import pyramid_paths, read_topic, write_pyramids

reference_options = input_options.less("hyp", "source", "missing")


@click.command("build", cls=HeadedCommand)
@click.argument("files", nargs=-1, type=PATH)
@reference_options
@own_options(BuildSettings, "Building")
@word_options(BuildSettings)
@signature_option
@force_option
@click.option(
    "--output", "-o", type=PATH, metavar="PATH", help="A .pyr file, or a folder for EXAMPLE.pyr."
)
def command(files: tuple[str, ...], output: str | None, force: bool | None, **options: Any) -> None:
    """Group the sentences and clauses of several references into weighted content units.

    Each of FILES is one whole reference. For many examples, use --ref as in the other commands.

    \b
    rougekit pyramid build first.txt second.txt third.txt -o topic.pyr
    rougekit pyramid build --ref references/ --lang de -o pyramids/
    """
    inputs = reference_options.take(options)
    if bool(files) == bool(inputs.keys() & {"ref", "input", "config"}):
        raise click.UsageError("Give the references either as FILES, or with --ref or --input.")
    settings = BuildSettings.create(**options)
    if files:
        topics, presplit = [read_topic(files, inputs.get("encoding"))], False
    else:
        corpus = read(**inputs, with_systems=False)
        topics, presplit = topics_of(corpus), corpus.presplit
    paths = pyramid_paths(topics, output)
    pyramids, signature = build(topics, settings, presplit)
    write_pyramids(pyramids, paths, bool(force))
    print(f"signature: {signature}", file=sys.stderr)
