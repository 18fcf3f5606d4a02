"""The options that say what to read, and how."""

from rougekit.cli.options import (
    PATH,
    HeadedOption,
    OptionSet,
    choice,
    files_option,
    flag,
    names_option,
    option,
)


def _by_file(name: str, value: str, help: str) -> HeadedOption:
    return option(name, multiple=True, metavar=f"[FILE=]{value}", help=help)


text_options = OptionSet(
    files_option(
        "--hyp",
        "[NAME=]FILE...",
        "Each system's summaries: a file with one on each line, - for standard input, a folder, or"
        " TABLE:COLUMN. Patterns such as out/*.txt work.",
    ),
    files_option(
        "--ref",
        "FILE...",
        "References, in any form that --hyp takes. A folder may hold .pyr or .pan files.",
    ),
    files_option("--source", "FILE...", "Source documents, in any form that --hyp takes."),
    option(
        "--input",
        type=PATH,
        metavar="TABLE",
        help="A table whose columns --hyp, --ref and --source name: CSV, JSON, Excel, Parquet or"
        " a saved dataset.",
    ),
    option(
        "--config", type=PATH, metavar="FILE", help="A ROUGE-1.5.5 config that names the texts."
    ),
    heading="Texts",
)

reading_options = OptionSet(
    _by_file("--encoding", "NAME", "The encoding of one file, or of all. (default: UTF-8)"),
    _by_file(
        "--id",
        "COLUMN",
        "The column that names the examples, if that is not one such as id or doc_id; none pairs"
        " rows by position.",
    ),
    flag("--shared-only", help="Take only the examples and systems that all inputs have."),
    _by_file(
        "--input-format",
        "FORMAT",
        "Where a name does not say: lines, markup, jsonl, json, csv, tsv, xlsx, parquet or arrow.",
    ),
    _by_file("--sheet", "NAME", "A workbook's sheet."),
    flag("--no-header", help="Tables have no header; their columns are 1, 2, 3..."),
    option(
        "--list-format",
        type=choice("SEE", "SPL", "ISI"),
        help="--config is a list of files in this format.",
    ),
    option("--id-pattern", metavar="REGEX", help="Its group is the ID in a folder's file names."),
    option(
        "--lists",
        type=choice("sentences", "references", "tokens"),
        help="What a list in a cell holds, where that is in doubt.",
    ),
    option(
        "--missing",
        type=choice("zero", "skip"),
        help="Score a null or absent summary as an empty one, or leave it out.",
    ),
    heading="Reading files",
)
table_options = reading_options.less("list_format", "id_pattern", "lists", "missing")
input_options = text_options + reading_options

score_table_options = OptionSet(
    option(
        "--grades", metavar="WORD=N,...", help="The values of words, as in correct=1,incorrect=0."
    ),
    _by_file(
        "--system", "COLUMN", "The column that names the systems, if that is not system or model."
    ),
    _by_file(
        "--decimal", "MARK", "point or comma, where a number such as 1.200 leaves that in doubt."
    ),
    flag("--mixed-settings", help="Take saved scores that were made with different settings."),
    heading="Reading scores",
)

pyramid_input_options = OptionSet(
    files_option(
        "--units",
        "PATH...",
        "Content units: a line for each example, with tabs between its units; TABLE:COLUMN; or"
        " EXAMPLE.pyr for each.",
    ),
    option("--weights", type=PATH, metavar="FILE", help="The units' weights, in the same layout."),
    files_option(
        "--labels",
        "[NAME=]FILE...",
        "People's labels for --units: each system's file, or a folder of them.",
    ),
    files_option(
        "--pan",
        "[SYSTEM=]PATH...",
        "People's annotations: .pan files or folders. They bring their own texts.",
    ),
    option(
        "--name-pattern",
        metavar="REGEX",
        help="Finds (?P<system>…) and (?P<topic>…) in a .pan file's name, or with a / in its path."
        " An unnamed group is the topic.",
    ),
    option(
        "--manifest",
        type=PATH,
        metavar="TABLE",
        help="Lists .pan files, in the columns file, system and topic.",
    ),
    heading="Pyramids",
) + OptionSet(
    names_option(
        "--baselines",
        help="Add these as systems, made from --source, as in lead,oracle,lexrank(words=100). See"
        " `rougekit baseline --help`.",
    ),
    option(
        "--sentence-ratings",
        type=PATH,
        metavar="TABLE[:COLUMNS]",
        help="Judges' ratings of each source's sentences, for utility and rankcorr.",
    ),
    heading="Extracts",
)

force_option = OptionSet(
    flag("--force", help="Replace pyramids, annotations or units that a person made or edited."),
    heading="Output",
)
