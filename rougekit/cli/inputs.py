"""The options that say what to read, and how."""

from rougekit.cli.options import PATH, OptionSet, choice, flag, option

encoding_option = OptionSet(
    option(
        "--encoding",
        multiple=True,
        metavar="[FILE=]NAME",
        help="The encoding of one file, or of all (UTF-8).",
    )
)

table_options = encoding_option + OptionSet(
    option(
        "--id",
        multiple=True,
        metavar="[FILE=]COLUMN",
        help="The column that names the examples (one such as id or doc_id); none pairs rows by"
        " position.",
    ),
    flag("--shared-only", help="Take only the examples and systems that all inputs have."),
    option(
        "--input-format",
        multiple=True,
        metavar="[FILE=]FORMAT",
        help="Where a name does not say: lines, markup, jsonl, json, csv, tsv, xlsx, parquet or"
        " arrow.",
    ),
    option("--sheet", multiple=True, metavar="[FILE=]NAME", help="A workbook's sheet."),
    flag("--no-header", help="Tables have no header; their columns are 1, 2, 3..."),
)

text_options = OptionSet(
    option(
        "--hyp",
        multiple=True,
        type=PATH,
        metavar="[NAME=]FILE...",
        help="Each system's summaries: a file with one on each line, - for standard input,"
        " a folder, or TABLE:COLUMN. Patterns such as out/*.txt work.",
    ),
    option(
        "--ref",
        multiple=True,
        type=PATH,
        metavar="FILE...",
        help="References, in any form that --hyp takes. A folder may hold .pyr or .pan files.",
    ),
    option(
        "--source",
        multiple=True,
        type=PATH,
        metavar="FILE...",
        help="Source documents, in any form that --hyp takes.",
    ),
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
)

input_options = text_options + table_options

grades_option = OptionSet(
    option(
        "--grades", metavar="WORD=N,...", help="The values of words, as in correct=1,incorrect=0."
    )
)

score_table_options = grades_option + OptionSet(
    option(
        "--system",
        multiple=True,
        metavar="[FILE=]COLUMN",
        help="The column that names the systems in a table of scores (system, model).",
    ),
    option(
        "--decimal",
        multiple=True,
        metavar="[FILE=]MARK",
        help="point or comma, where a number such as 1.200 leaves that in doubt.",
    ),
    flag("--mixed-settings", help="Take saved scores that were made with different settings."),
)

force_option = OptionSet(
    flag("--force", help="Replace pyramids, annotations or units that a person made or edited.")
)
