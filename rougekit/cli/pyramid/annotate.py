from typing import Any

import click

from rougekit.cli.inputs import force_option, input_options
from rougekit.cli.options import PATH, output_options, sampling_options
from rougekit.cli.output import write_scores
from rougekit.cli.pyramid.build import build_options
from rougekit.inputs.corpora import read
from rougekit.inputs.units import with_pyramids
from rougekit.io.formats import Reading
from rougekit.io.output import write_result
from rougekit.pyramid.built.annotating import annotate
from rougekit.pyramid.built.settings import AnnotateSettings
from rougekit.pyramid.files.built import (
    read_summaries,
    segment_table,
)
from rougekit.pyramid.files.folders import annotation_files
from rougekit.writing import write_editable


@click.command("annotate")
@click.argument("files", nargs=-1, type=PATH)
@input_options
@click.option(
    "--pyramid",
    multiple=True,
    type=PATH,
    metavar="PATH...",
    help="A .pyr for all examples, or a folder of EXAMPLE.pyr. Else built from --ref.",
)
@build_options
@click.option(
    "--threshold",
    type=float,
    metavar="SIMILARITY",
    help=f"The least between a segment and its unit ({AnnotateSettings.threshold}).",
)
@click.option("--verdicts", is_flag=True, help="Show each segment's unit, in place of the scores.")
@click.option("--save-pan", type=PATH, metavar="DIR", help="Write DIR/SYSTEM/EXAMPLE.pan.")
@force_option
@sampling_options
@output_options
def command(
    files: tuple[str, ...],
    pyramid: tuple[str, ...],
    verdicts: bool,
    save_pan: str | None,
    force: bool | None,
    **options: Any,
) -> None:
    """Match summaries with a pyramid, one segment to one unit, and score them.

    Each of FILES is one whole summary of the same example. For many examples, use --hyp.

    \b
    rougekit pyramid annotate summaries/*.txt --pyramid topic.pyr
    rougekit pyramid annotate --hyp system/ --ref references/ --lang de
    """
    inputs, output = input_options.take(options), output_options.take(options)
    if not (files or inputs.keys() & {"hyp", "input", "config"}):
        raise click.UsageError("Give the summaries as FILES, before the options, or with --hyp.")
    if files and (inputs.keys() - {"encoding"} or not pyramid):
        raise click.UsageError("FILES go with --pyramid alone; otherwise use --hyp.")
    if verdicts and output.keys() & {"per_example", "columns"}:
        raise click.UsageError("--verdicts has its own rows and columns.")
    if pyramid and "ref" in inputs:
        raise click.UsageError("Give --pyramid or --ref, not both.")
    settings, encoding = AnnotateSettings.create(**options), inputs.get("encoding")
    if files:
        corpus = read_summaries(files, encoding)
    else:
        corpus = read(**inputs, needs=None if pyramid else "ref")
    corpus = with_pyramids(corpus, Reading.take(inputs), pyramid)
    annotations = annotate(corpus, settings, corpus.units)
    if save_pan:
        write_editable(annotation_files(annotations, save_pan), bool(force))
    if verdicts:
        write_result(segment_table(annotations), **output)
    else:
        write_scores(annotations.scores().of(corpus), **output)
