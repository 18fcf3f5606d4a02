"""The options that say what to read."""

from rougekit.cli.options import PATH, OptionSet, choice, flag, option

encoding_option = OptionSet(
    option("--encoding", metavar="NAME", help="Of the input files (UTF-8).")
)

input_options = (
    OptionSet(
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
            help="References, likewise. A folder may hold .pyr or .pan files.",
        ),
        option("--source", multiple=True, type=PATH, metavar="FILE...", help="Sources, likewise."),
        option(
            "--input",
            type=PATH,
            metavar="TABLE",
            help="JSON, JSON Lines, CSV or TSV, whose columns --hyp, --ref and --source name.",
        ),
        option(
            "--id", metavar="COLUMN", help="Match examples by this column (id, if there is one)."
        ),
        option(
            "--id-pattern", metavar="REGEX", help="Its group is the ID in a folder's file names."
        ),
        option(
            "--input-format",
            type=choice("lines", "jsonl", "json", "csv", "tsv"),
            help="If a file's name does not say.",
        ),
        flag("--no-header", help="The CSV or TSV has no header; columns are 1, 2, 3..."),
        option(
            "--config",
            type=PATH,
            metavar="FILE",
            help="A ROUGE-1.5.5 config, in place of the above.",
        ),
        option(
            "--list-format", type=choice("SEE", "SPL", "ISI"), help="--config lists such files."
        ),
    )
    + encoding_option
)
