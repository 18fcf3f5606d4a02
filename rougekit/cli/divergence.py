from typing import Any

import click

from rougekit.api.score import divergence
from rougekit.cli.inputs import input_options, reading_options, text_options
from rougekit.cli.measuring import (
    multi_ref_option,
    own_options,
    sampling_options,
    word_options,
    write_scores,
)
from rougekit.cli.options import (
    PATH,
    HeadedCommand,
    OptionSet,
    names_option,
    option,
    output_options,
    signature_option,
)
from rougekit.errors import RougekitError
from rougekit.io.simetrix import read_mappings
from rougekit.measures.divergence.family import Divergence


@click.command("divergence", cls=HeadedCommand)
@text_options
@OptionSet(
    names_option(
        "--metrics",
        help=f"With commas: {', '.join(Divergence.names[1:])}, or all. Many also take n-grams, as"
        " js2 does. (default: js,kl)",
    ),
    option(
        "--mappings", type=PATH, metavar="FILE", help="SIMetrix's list of inputs and summaries."
    ),
    option("--simetrix-config", type=PATH, metavar="FILE", help="SIMetrix's configuration."),
    heading="Measures",
)
@own_options(Divergence, "Measures")
@multi_ref_option
@signature_option
@word_options()
@output_options
@sampling_options
@reading_options
def command(mappings: str | None, **options: Any) -> None:
    """Compare summaries with their sources or references, by their words or letters.

    \b
    rougekit divergence --hyp system.txt --source documents.txt
    rougekit divergence --hyp system.txt --ref reference.txt --metrics js2,autosummeng
    rougekit divergence --preset simetrix --mappings mappings.txt --simetrix-config config.txt
    """
    inputs, output = input_options.take(options), output_options.take(options)
    if mappings is not None and inputs.keys() - {"encoding"}:
        raise RougekitError(
            "the mappings name all the texts, so give no other input; SIMetrix's configuration"
            " goes after --simetrix-config"
        )
    corpus = None if mappings is None else read_mappings(mappings, **inputs)
    write_scores(divergence(corpus, **inputs, **options), **output)
