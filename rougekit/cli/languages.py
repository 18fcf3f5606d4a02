from typing import Any

import click

from rougekit.cli.options import format_options
from rougekit.io.output import write_result
from rougekit.io.sheets import Cell, Sheet
from rougekit.text.languages import all_languages, read_stop_list, stemmer_of
from rougekit.text.stemmers import stemmer_names


@click.command("languages")
@format_options
def command(**options: Any) -> None:
    """List the languages, with their stemmers and the sizes of their stop lists."""
    languages = sorted(all_languages(), key=lambda language: language.code)
    rows: list[list[Cell]] = [
        [
            language.code,
            language.name,
            language.tokenizer,
            stemmer_of(language),
            len(read_stop_list(language.stopwords)) if language.stopwords else None,
        ]
        for language in languages
    ]
    others = [name for name in stemmer_names() if name not in map(stemmer_of, languages)]
    notes = [
        "Any other ISO code gives Unicode words, with no stemmer or stop list.",
        f"Also for --stemmer: {', '.join(others)}.",
    ]
    table = Sheet(["code", "name", "tokenizer", "stemmer", "stopwords"], rows, notes)
    write_result(table, **format_options.take(options))
