from typing import Any

import click

from rougekit.api.score import score
from rougekit.cli.inputs import input_options
from rougekit.cli.model_options import model_use_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    choice,
    flag,
    language_options,
    names_option,
    option,
    output_options,
    rouge_options,
    sampling_options,
)
from rougekit.cli.output import write_scores

measure_options = (
    OptionSet(
        names_option(
            "--metrics",
            "With commas: rougeN, rougeL, rougeLsum, rougeW, rougeS*, rougeSU4 and kin"
            " (rouge1,rouge2,rougeL,rougeLsum); with a model, bertscore, moverscore, rougeWE1"
            " and blanc.",
        )
    )
    + rouge_options
)

model_measure_options = OptionSet(
    *(
        option(f"--{measure}-model", metavar="NAME", help=f"Likewise, for {measure} alone.")
        for measure in ("bertscore", "moverscore", "rougewe", "blanc")
    ),
    option("--vectors", type=PATH, metavar="FILE", help="A .vec file for rougeWE, not a model."),
    option("--layer", type=int, metavar="N", help="For bertscore (the model's best)."),
    flag("--idf/--no-idf", help="In bertscore, weigh tokens by their rarity in the references."),
    option(
        "--rescale",
        type=PATH,
        metavar="FILE",
        help="Rescale bertscore by the baseline in one of bert-score's files.",
    ),
    option(
        "--moverscore-form",
        type=choice("linear", "inverse"),
        help="1 - cost (default), or 1 / (1 + cost) as in MoverScore's later code.",
    ),
    option("--blanc-gap", type=int, metavar="N", help="Hide every Nth token at once (2)."),
    option(
        "--blanc-sentences",
        type=choice("rougekit", "nltk"),
        help="nltk splits a source exactly as the blanc package does.",
    ),
)

model_options = (
    model_measure_options
    + model_use_options
    + OptionSet(
        option("--model", metavar="NAME", help="A hub name or a folder (by measure and language)."),
        option(
            "--precision",
            type=choice("float32", "bfloat16"),
            help="bfloat16 is quicker on some hardware, and less exact (float32).",
        ),
    )
)


@click.command("score")
@input_options
@measure_options
@model_options
@language_options
@sampling_options
@output_options
def command(**options: Any) -> None:
    """Score summaries against references.

    \b
    rougekit score --hyp summaries/*.txt --ref reference.txt
    rougekit score --input test.jsonl --hyp prediction --ref references --lang de --stem
    rougekit score --hyp system.txt --source documents.txt --metrics blanc
    """
    output = output_options.take(options)
    write_scores(score(**options), **output)
