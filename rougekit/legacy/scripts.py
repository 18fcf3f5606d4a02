"""Notices the text that ROUGE-1.5.5's a-z tokens would lose."""

from rougekit.errors import RougekitError, some_of, warn
from rougekit.io.rouge_summaries import SummaryFiles
from rougekit.text.suitability import foreign_letters


def require_utf8(files: SummaryFiles) -> None:
    for path, text in files.texts():
        try:
            text.decode()
        except UnicodeDecodeError as error:
            sentence = text.count(b"\n", 0, error.start) + 1
            raise RougekitError(
                f"{path}, sentence {sentence}: not UTF-8, which Unicode words need; convert the"
                " file, or give --tokenizer rouge155 for Perl's numbers"
            ) from None


def warn_of_lost_letters(files: SummaryFiles) -> None:
    foreign = {path: text for path, text in files.texts() if not text.isascii()}
    count = foreign_letters(b"".join(foreign.values()))
    if count:
        example = next(path for path, text in foreign.items() if foreign_letters(text))
        warn(
            f"words are cut apart at letters outside a-z, as in Perl: {count:,} in all, the first"
            f" in {example}; --tokenizer unicode or --lang keeps such words whole"
        )


def warn_of_cut_sentences(files: SummaryFiles) -> None:
    if files.cut_sentences:
        count, paths = len(files.cut_sentences), list(dict.fromkeys(files.cut_sentences))
        warn(
            f"{count:,} SEE sentence{'s' * (count > 1)} ended early at a '<', as in Perl (see"
            f" {some_of(paths, 1)}); remove tags such as <unk>, or use the SPL format"
        )
