"""Signatures for runs under Perl's flags."""

from rougekit.corpus import Corpus
from rougekit.legacy.flags import SIGNED, signed_flags, split_arguments
from rougekit.signature import Signature, count_text, read_signature, unescaped, value_text
from rougekit.text.analysis import Analysis
from rougekit.text.options import used_by

COMMAND = "rouge155"


def flags_of(signature: str | None) -> dict[str, str]:
    if signature is None:
        return {}
    entries = read_signature(signature, COMMAND).entries
    words = [unescaped(word) for word in entries.get("flags", "").split(",") if word]
    flags = {flag: value for flag, value in split_arguments(words)[0].items() if flag in SIGNED}
    return flags | ({"--word-rules": entries["word-rules"]} if "word-rules" in entries else {})


def sign(given: dict[str, str], analysis: Analysis, corpus: Corpus) -> str:
    """Perl seeds each resample with its number, so there is no seed to name."""
    facts = {"tokenizer": analysis.tokenizer} if analysis.tokenizer != COMMAND else {}
    facts |= {"stemmer": analysis.stemmer} if analysis.stemmer else {}
    facts["references"] = count_text(corpus.counts_of(corpus.references))
    entries = {"flags": value_text(signed_flags(given)), **facts}
    entries |= {"word-rules": "1"} if analysis.word_rules == 1 else {}
    signature = Signature.of(COMMAND, entries, used_by(analysis, True, False))
    if "--signature" in given:
        signature.check_against(read_signature(given["--signature"], COMMAND), facts)
    return str(signature)
