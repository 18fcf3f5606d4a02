"""Signatures for runs under Perl's flags."""

from rougekit.corpus import Corpus
from rougekit.legacy.flags import SIGNED, signed_flags, split_arguments
from rougekit.packed import absent_rows
from rougekit.signature import (
    NONE,
    check_rerun,
    count_text,
    read_signature,
    unescaped,
    value_text,
    write_signature,
)
from rougekit.text.analysis import Analysis
from rougekit.text.options import describe_stemmer, describe_tokenizer, digest

COMMAND = "rouge155"


def flags_of(signature: str | None) -> dict[str, str]:
    if signature is None:
        return {}
    entries = read_signature(signature, COMMAND, ["word-rules"])
    words = entries.get("flags", NONE).split(",")
    given, _ = split_arguments([unescaped(word) for word in words])
    flags = {flag: value for flag, value in given.items() if flag in SIGNED}
    return flags | ({"--word-rules": entries["word-rules"]} if "word-rules" in entries else {})


def sign(given: dict[str, str], analysis: Analysis, corpus: Corpus) -> str:
    """Perl seeds each resample with its number, so there is no seed to name."""
    counts = [len(corpus.references)] * len(corpus.ids)
    for column in corpus.references:
        for example in absent_rows(column):
            counts[example] -= 1
    entries = {
        "flags": value_text(signed_flags(given)),
        "lang": value_text(analysis.language),
        "tokenizer": describe_tokenizer(analysis),
        "word-rules": value_text(analysis.word_rules),
        "stemmer": describe_stemmer(analysis) or NONE,
        "stoplist": f"@{digest(analysis.stopwords)}" if analysis.stopwords else NONE,
        "references": count_text(counts),
    }
    signature = write_signature(COMMAND, entries)
    if "--signature" in given:
        check_rerun(read_signature(given["--signature"], COMMAND), signature)
    return signature
