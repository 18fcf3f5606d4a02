from typing import Any

import click

from rougekit.cli.inputs import force_option, input_options
from rougekit.cli.model_options import matching_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    choice,
    language_options,
    option,
    output_options,
    sampling_options,
)
from rougekit.cli.output import write_scores
from rougekit.errors import warn
from rougekit.inputs.corpora import read
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.io.output import SheetResult, chosen_style, chunks_of, write_result
from rougekit.pyramid.auto.extraction import extract_sentences
from rougekit.pyramid.auto.scoring import match_units
from rougekit.pyramid.auto.settings import AutoPyramidSettings
from rougekit.pyramid.files.automatic import (
    annotations_of,
    doubt_table,
    verdict_table,
)
from rougekit.pyramid.files.lite import units_text
from rougekit.writing import Chunks, write_editable

unit_options = OptionSet(
    option(
        "--units",
        multiple=True,
        type=PATH,
        metavar="PATH...",
        help="A line for each example, with tabs between its units; TABLE:COLUMN; or EXAMPLE.pyr"
        " for each.",
    ),
    option("--weights", type=PATH, metavar="FILE", help="The units' weights, laid out likewise."),
)

matcher_options = matching_options + OptionSet(
    option(
        "--matcher",
        type=choice("lexical", "embedding", "nli", "hybrid"),
        help="lexical (default) needs no model; hybrid agrees best with people.",
    ),
    option(
        "--presence",
        type=choice("p3c", "p2c", "l3c", "l2c"),
        help="Count a unit by its support (p) or as 0 or 1 (l), over 3 or 2 NLI classes (p3c).",
    ),
    option("--model", metavar="NAME", help="A hub name or a folder (by matcher and language)."),
    option(
        "--premise",
        type=choice("evidence", "summary"),
        help="The NLI model reads the sentences that have the unit's words (default), or all.",
    ),
    option(
        "--model-share",
        type=float,
        metavar="SHARE",
        help="The model's part in hybrid (0.5, or 0.25 with extracted units).",
    ),
    option(
        "--precision",
        type=choice("auto", "float32", "bfloat16"),
        help="For NLI, auto: bfloat16 on a CPU that has instructions for it.",
    ),
)


@click.command("auto")
@input_options
@unit_options
@click.option(
    "--human-share",
    type=float,
    metavar="SHARE",
    help="From 0 to 1: use --units for this share of --ref's sentences, the most doubtful.",
)
@matcher_options
@click.option("--verdicts", is_flag=True, help="Show each unit's verdict, in place of the scores.")
@click.option("--save-units", type=PATH, metavar="FILE", help="Write the units, for --units.")
@click.option(
    "--save-doubts",
    type=PATH,
    metavar="TABLE",
    help="Write --ref's sentences with their units, the most doubtful first.",
)
@click.option("--save-pan", type=PATH, metavar="DIR", help="Write DIR/SYSTEM/EXAMPLE.pan.")
@force_option
@language_options
@sampling_options
@output_options
def command(
    units: tuple[str, ...],
    weights: str | None,
    verdicts: bool,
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
    inputs, output = input_options.take(options), output_options.take(options)
    if verdicts and output.keys() & {"per_example", "columns"}:
        raise click.UsageError("--verdicts has its own rows and columns.")
    settings = AutoPyramidSettings.create(**options)
    from_references = not units or settings.human_share is not None
    corpus = read(**inputs, needs="ref" if from_references or save_doubts else None)
    if save_doubts and not corpus.references:
        raise click.UsageError("--save-doubts needs --ref.")
    if "ref" in inputs and not (from_references or save_doubts):
        warn("--units are used and --ref is not; --human-share mixes the two")

    corpus = with_units(corpus, Reading.take(inputs), units, weights)
    matching = match_units(corpus, settings, corpus.units)
    files: list[tuple[str, Chunks]] = []
    if save_pan:
        from rougekit.pyramid.files.folders import annotation_files  # lxml is slow to import

        files += annotation_files(annotations_of(matching, corpus.units), save_pan)
    if save_units:
        files.append((save_units, units_text(example.texts for example in matching.units)))
    if save_doubts:
        doubts = SheetResult(doubt_table(corpus, extract_sentences(corpus, settings)))
        files.append((save_doubts, chunks_of(doubts, chosen_style(None, save_doubts))))
    write_editable(files, bool(force))
    if verdicts:
        write_result(verdict_table(matching), **output)
    else:
        write_scores(matching.scores().of(corpus), **output)
