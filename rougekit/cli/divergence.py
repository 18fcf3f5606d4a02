from typing import Any

import click

from rougekit.api.divergence import divergence_settings
from rougekit.cli.inputs import input_options
from rougekit.cli.options import (
    PATH,
    OptionSet,
    choice,
    language_options,
    names_option,
    output_options,
    sampling_options,
)
from rougekit.cli.output import write_scores
from rougekit.errors import RougekitError, warn
from rougekit.inputs.corpora import read
from rougekit.io.simetrix import read_mappings
from rougekit.measures.divergence.names import Trait
from rougekit.measures.divergence.scoring import divergence_scores, roles_of


@click.command("divergence")
@input_options
@OptionSet(
    names_option(
        "--metrics",
        "With commas: js, kl, entropy, redundancy, relevance, cosine, jaccard, euclidean,"
        " retention, novel, each also over n-grams as in js2; likelihood, tfidf, topic,"
        " compression, extractive, sentence, autosummeng, memog; or all (js,kl).",
    )
)
@click.option(
    "--against",
    type=choice("source", "ref"),
    help="Where there are both (ref for sentence and the graphs, else source).",
)
@click.option(
    "--multi-ref",
    type=choice("mean", "pool", "best"),
    help="How several references count (mean). Sources are pooled.",
)
@click.option("--smoothing", type=float, help="Of kl, relevance and likelihood (0.01).")
@click.option(
    "--document-frequencies",
    type=PATH,
    metavar="FILE",
    help="For tfidf: the number of documents, then lines of a word and how many have it.",
)
@click.option("--idf-table", type=PATH, metavar="FILE", help="Or likewise, with each term's idf.")
@click.option(
    "--word-counts", type=PATH, metavar="FILE", help="For topic: lines of a word and its count."
)
@click.option("--topic-cutoff", type=float, metavar="G2", help="For a topic word (10.83).")
@click.option("--graph-order", type=int, metavar="N", help="Characters in a graph's n-grams (3).")
@click.option("--graph-window", type=int, metavar="N", help="How far apart they are joined (3).")
@click.option("--preset", type=choice("simetrix", "s3"), help="Give that tool's scores.")
@click.option(
    "--mappings", type=PATH, metavar="FILE", help="SIMetrix's list of inputs and summaries."
)
@click.option("--simetrix-config", type=PATH, metavar="FILE", help="SIMetrix's configuration.")
@language_options
@sampling_options
@output_options
def command(mappings: str | None, **options: Any) -> None:
    """Compare summaries with their sources or references, by their words or letters.

    \b
    rougekit divergence --hyp system.txt --source documents.txt
    rougekit divergence --hyp system.txt --ref reference.txt --metrics js2,autosummeng
    rougekit divergence --preset simetrix --mappings mappings.txt --simetrix-config config.txt
    """
    inputs, output = input_options.take(options), output_options.take(options)
    settings = divergence_settings(**options)
    if mappings is None:
        compared = [it for it in settings.measures if Trait.ALONE not in it.traits]
        corpus = read(**inputs, needs=settings.role_for(compared[0]) if compared else None)
    elif inputs.keys() <= {"encoding"}:
        corpus = read_mappings(mappings, **inputs)
    else:
        raise RougekitError(
            "the mappings name all the texts, so give no other input; SIMetrix's configuration"
            " goes after --simetrix-config"
        )
    for role in sorted(inputs.keys() & {"source", "ref"} - {*roles_of(corpus, settings).values()}):
        warn(f"none of these measures uses --{role}; --against chooses what they compare with")
    write_scores(divergence_scores(corpus, settings).of(corpus), **output)
