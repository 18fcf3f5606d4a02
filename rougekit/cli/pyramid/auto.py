from typing import Any

import click

from rougekit.api.pyramid import pyramid_match
from rougekit.cli.inputs import force_option, pyramid_input_options, reading_options, text_options
from rougekit.cli.measuring import (
    own_options,
    sampling_options,
    verdicts_option,
    wants_verdicts,
    word_options,
    write_scores,
)
from rougekit.cli.options import (
    PATH,
    HeadedCommand,
    OptionSet,
    option,
    output_options,
    signature_option,
)
from rougekit.inputs.corpora import read
from rougekit.io.output import SheetResult, chosen_style, chunks_of, write_result
from rougekit.pyramid.auto.extraction import extract_sentences
from rougekit.pyramid.auto.family import AutoPyramid
from rougekit.pyramid.files.automatic import annotations_of, doubt_table
from rougekit.pyramid.files.lite import units_text
from rougekit.writing import Chunks, write_editable


@click.command("auto", cls=HeadedCommand)
@text_options
@pyramid_input_options.only("units", "weights")
@own_options(AutoPyramid, "The matcher")
@signature_option
@word_options(AutoPyramid)
@output_options
@verdicts_option
@OptionSet(
    option("--save-units", type=PATH, metavar="FILE", help="Write the units, for --units."),
    option(
        "--save-doubts",
        type=PATH,
        metavar="TABLE",
        help="Write --ref's sentences with their units, the most doubtful first.",
    ),
    option("--save-pan", type=PATH, metavar="DIR", help="Write DIR/SYSTEM/EXAMPLE.pan."),
    heading="Output",
)
@force_option
@sampling_options
@reading_options
def command(
    save_units: str | None,
    save_doubts: str | None,
    save_pan: str | None,
    force: bool | None,
    **options: Any,
) -> None:
    """Score the share of content units that each summary states, with no annotator.

    The units are given, or extracted from the references. Words are stemmed and stopwords dropped
    wherever the language allows.

    \b
    rougekit pyramid auto --hyp system.txt --units units.txt
    rougekit pyramid auto --hyp system.txt --ref reference.txt --matcher hybrid --verdicts
    """
    output, corpus = output_options.take(options), None
    verdicts = wants_verdicts(options, output)
    if save_doubts:  # then the references are of use, even beside --units
        reading = {one.name or "": options[one.name or ""] for one in reading_options.options}
        corpus = read(**text_options.take(options), **reading)
        if not corpus.references:
            raise click.UsageError("--save-doubts needs --ref.")
    matching = pyramid_match(corpus, **options)
    files: list[tuple[str, Chunks]] = []
    if save_pan:
        from rougekit.pyramid.files.folders import annotation_files  # lxml is slow to import

        files += annotation_files(annotations_of(matching), save_pan)
    if save_units:
        files.append((save_units, units_text(example.texts for example in matching.units)))
    if save_doubts:
        sentences = extract_sentences(matching.corpus, matching.settings)
        doubts = SheetResult(doubt_table(matching.corpus, sentences))
        files.append((save_doubts, chunks_of(doubts, chosen_style(None, save_doubts))))
    write_editable(files, bool(force))
    if verdicts:
        write_result(matching, **output)
    else:
        write_scores(matching.scores(), **output)
