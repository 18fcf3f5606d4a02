from typing import Any

import click

from rougekit.api.score import score, verdicts
from rougekit.cli.inputs import pyramid_input_options, reading_options, text_options
from rougekit.cli.measuring import (
    MeasuringCommand,
    measure_options,
    sampling_options,
    verdicts_option,
    wants_verdicts,
    word_options,
    write_scores,
)
from rougekit.cli.options import output_options
from rougekit.io.output import write_result


@click.command("score", cls=MeasuringCommand)
@text_options
@measure_options
@word_options()
@output_options
@verdicts_option
@sampling_options
@reading_options
@pyramid_input_options
def command(**options: Any) -> None:
    """Score summaries by any measures: ROUGE, unless --metrics names others.

    \b
    rougekit score --hyp summaries/*.txt --ref reference.txt
    rougekit score --input test.jsonl --hyp prediction --ref references --lang de --stem
    rougekit score --hyp system.txt --ref reference.txt --source documents.txt --metrics rouge1,js
    """
    output = output_options.take(options)
    if wants_verdicts(options, output):
        write_result(verdicts(**options), **output)
    else:
        write_scores(score(**options), **output)
