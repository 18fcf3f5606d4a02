from typing import Any

import click

from rougekit.api.pyramid import pyramid_annotate
from rougekit.cli.inputs import force_option, input_options, reading_options, text_options
from rougekit.cli.measuring import own_options, sampling_options, word_options, write_scores
from rougekit.cli.options import (
    PATH,
    HeadedCommand,
    OptionSet,
    files_option,
    flag,
    option,
    output_options,
    signature_option,
)
from rougekit.io.output import write_result
from rougekit.pyramid.built.annotating import AnnotatedPyramid
from rougekit.pyramid.files.built import read_summaries
from rougekit.pyramid.files.folders import annotation_files
from rougekit.writing import write_editable


@click.command("annotate", cls=HeadedCommand)
@click.argument("files", nargs=-1, type=PATH)
@text_options
@OptionSet(
    files_option(
        "--pyramid",
        "PATH...",
        "A .pyr for all examples, or a folder of EXAMPLE.pyr. By default, built from --ref.",
    ),
    heading="Texts",
)
@own_options(AnnotatedPyramid, "Building and matching")
@signature_option
@word_options(AnnotatedPyramid)
@output_options
@OptionSet(
    flag("--verdicts", help="Show each segment's unit, in place of the scores."),
    option("--save-pan", type=PATH, metavar="DIR", help="Write DIR/SYSTEM/EXAMPLE.pan."),
    heading="Output",
)
@force_option
@sampling_options
@reading_options
def command(
    files: tuple[str, ...],
    pyramid: tuple[str, ...],
    verdicts: bool | None,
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
    if not (pyramid or inputs.keys() & {"ref", "input", "config"}):
        raise click.UsageError("Give --pyramid, or --ref to build one from.")
    corpus = read_summaries(files, inputs.get("encoding")) if files else None
    annotations = pyramid_annotate(corpus, pyramids=pyramid, **inputs, **options)
    if save_pan:
        write_editable(annotation_files(annotations, save_pan), bool(force))
    if verdicts:
        write_result(annotations, **output)
    else:
        write_scores(annotations.scores(), **output)
