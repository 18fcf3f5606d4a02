from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import click

from rougekit.by_file import ByFile
from rougekit.cli.inputs import reading_options
from rougekit.cli.measuring import own_options, word_options
from rougekit.cli.options import (
    PATH,
    HeadedCommand,
    choice,
    output_options,
    signature_option,
    typed_text,
)
from rougekit.corpus import Corpus, Numbering
from rougekit.files import lines_of
from rougekit.io.json_output import json_text
from rougekit.measures.request import Request
from rougekit.measures.rouge.family import Rouge, marking
from rougekit.packed import TEXTS_AT_ONCE, Texts, pack
from rougekit.text.analyzer import Analyzer
from rougekit.writing import write_text


@click.command("tokenize", cls=HeadedCommand)
@click.argument("texts", nargs=-1, type=typed_text)
@click.option("--file", "path", type=PATH, metavar="FILE", help="One text on each line.")
@reading_options.only("encoding")
@word_options()
@own_options(Rouge, "Words and sentences").only("preset")
@signature_option
@click.option(
    "--format", "style", type=choice("text", "json"), help="JSON: a list for each sentence."
)
@output_options.only("output")
def command(
    texts: tuple[str, ...],
    path: str | None,
    encoding: ByFile,
    style: str | None,
    output: str | None,
    **options: Any,
) -> None:
    """Show the tokens of each TEXT, or of each line of standard input.

    Sentences are joined by <n>, so the output can be scored with --tokenizer whitespace.
    """
    settings = marking(Request.create(**options).families)
    if texts and path:
        raise click.UsageError("Give TEXTS or --file, not both.")
    lines = iter(texts or lines_of(path or "-", encoding))
    # All is read first, so that a bad line leaves no output.
    column = Texts(iter(lambda: pack(islice(lines, TEXTS_AT_ONCE)), b""))
    corpus = Corpus(Numbering(len(column)), {"text": column})
    tokenized = _tokenized(Analyzer(settings.suited_to(corpus).analysis), column.chunks())
    if style == "json":
        write_text(output, (json_text(sentences, None) + "\n" for sentences in tokenized))
    else:
        write_text(output, (" <n> ".join(map(" ".join, text)) + "\n" for text in tokenized))


def _tokenized(analyzer: Analyzer, chunks: Iterable[bytes]) -> Iterator[list[list[str]]]:
    terms: list[str] = []
    for chunk in chunks:
        batch = analyzer.analyze_packed(chunk)
        terms += analyzer.terms(len(terms))
        for text in range(len(batch)):
            yield [[terms[term] for term in sentence] for sentence in batch.sentences(text)]
