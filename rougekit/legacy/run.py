"""One run under Perl's flags, from the arguments to the report."""

import sys
from itertools import chain

from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, nearest, some_of, warn
from rougekit.files import shown
from rougekit.io.rouge_config import UTF16_STARTS, ConfigEntry, read_list, read_xml
from rougekit.io.rouge_summaries import SummaryFiles
from rougekit.legacy import scripts
from rougekit.legacy.data_folder import data_folder, folder_exceptions, folder_stopwords
from rougekit.legacy.elements import Elements
from rougekit.legacy.flags import LONG_USAGE, USAGE, Flags, parse_flags, split_arguments
from rougekit.legacy.report import document, gather_peer, report
from rougekit.measures.rouge.engine import Rules, score_corpus
from rougekit.text.analysis import PERL_TEXT, Analysis
from rougekit.text.spelling import variant_letters
from rougekit.text.stemmers import make_stemmer
from rougekit.text.suitability import is_unseen
from rougekit.writing import write_text

# Packed texts keep 0xFE and 0xFF for themselves. To Perl, any byte above 127 is as good as another.
PACKABLE = bytes.maketrans(b"\xfe\xff", b"\xfd\xfd")


def run(arguments: list[str]) -> None:
    given, operands = split_arguments(arguments)
    if given.keys() & {"-h", "-H", "--help"}:
        write_text(None, [USAGE, "" if "-h" in given else LONG_USAGE])
        return
    signed = "--signature" in given or given.get("--format") == "json"
    if signed:
        from rougekit.legacy import signing

        given = signing.flags_of(given.get("--signature")) | given
    flags = parse_flags(given, operands)
    evaluations, names = _evaluations(flags)
    analysis = _analysis(flags)
    if "-3" in given:
        corpus = _element_files(flags, analysis).corpus(evaluations, names, flags.jobs)
        scored = PERL_TEXT
    else:
        files = SummaryFiles(shown(flags.config), _packable, whole_sentences=False)
        corpus = files.corpus(evaluations, names, flags.jobs)
        scored = analysis = _suited(analysis, flags, files, corpus)
    signature = signing.sign(given, analysis, corpus) if signed else ""

    best = given.get("-f") == "B"
    rules = Rules(tuple(flags.measures.values()), best, alpha=flags.alpha, rouge155=True)
    results = score_corpus(corpus, scored, rules, flags.jobs, flags.counting > 0 or "-v" in given)
    if results.empty_references:
        paths = [evaluations[at].model_paths()[model] for at, model in results.empty_references]
        warn(f"a model has no tokens, so it scores 0: {some_of(list(dict.fromkeys(paths)))}")
    if "-v" in given:
        from rougekit.legacy.verbose import diagnostics

        sys.stderr.writelines(diagnostics(corpus, scored, list(flags.measures), results.counts))

    values = memoryview(results.counts if flags.counting else results.scores)
    size = len(values) // len(names)
    peers = [
        gather_peer(name, list(corpus.ids), values[number * size : (number + 1) * size])
        for number, name in enumerate(names)
    ]
    if given.get("--format") == "json":
        from rougekit.io.json_output import json_text

        lines = [json_text(document(peers, flags, signature)), "\n"]
    else:
        lines = list(chain.from_iterable(report(peer, flags) for peer in peers))
    write_text(given.get("--output"), lines)


def _evaluations(flags: Flags) -> tuple[list[ConfigEntry], list[str]]:
    """The evaluations, and the peers to score."""
    config = shown(flags.config)
    if "-z" in flags.given:
        evaluations = read_list(flags.config, flags.given["-z"], flags.system or "")
    else:
        evaluations = read_xml(flags.config)
    wants_elements = "-3" in flags.given
    for evaluation in evaluations:
        if (evaluation.format == "SIMPLE") != wants_elements:
            raise RougekitError(
                f"{config}, line {evaluation.line}: the format is {evaluation.format}, but -3 and"
                " the SIMPLE format need each other; change one"
            )
    peers = sorted({peer for evaluation in evaluations for peer in evaluation.peers})
    if not peers:
        raise RougekitError(f"{config} names no peer; add <P ID=…> elements in <PEERS>")
    if flags.system is not None and flags.system not in peers:
        hint = nearest(flags.system, peers) or f" It has: {some_of(peers, 10)}"
        raise RougekitError(f"{config} has no peer {flags.system!r}.{hint}")
    return evaluations, peers if flags.system is None else [flags.system]


def _analysis(flags: Flags) -> Analysis:
    given = flags.given
    stem, stop = "-m" in given, "-s" in given
    analysis = PERL_TEXT._replace(
        word_limit=flags.word_limit, byte_limit=flags.byte_limit, word_rules=flags.word_rules
    )
    if "--lang" in given or "--tokenizer" in given:
        from rougekit.text.options import with_language

        analysis = with_language(
            analysis, given.get("--lang"), given.get("--tokenizer"), stem, stop
        )
        if analysis.language not in (None, "en"):
            return analysis
    folder = data_folder(given.get("-e"))
    if stop:
        analysis = analysis._replace(stopwords=folder_stopwords(folder))
    if stem and "--no-wordnet" in given:
        return analysis._replace(stemmer="rouge155-no-wordnet")
    if stem:
        return analysis._replace(stemmer="rouge155", exceptions=folder_exceptions(folder))
    return analysis


def _packable(data: bytes, path: str) -> bytes:
    if data.isascii() and 0 not in data:
        return data
    if data.startswith(UTF16_STARTS) or data[:6].count(0) > 2:
        raise RougekitError(f"{path}, line 1: the file is UTF-16; save it as UTF-8")
    return data.translate(PACKABLE)


def _element_files(flags: Flags, analysis: Analysis) -> SummaryFiles:
    if "--lang" in flags.given or "--tokenizer" in flags.given:
        raise RougekitError("Basic Elements are not tokenized; leave out --lang and --tokenizer")
    stem = None
    if analysis.stemmer is not None:
        stem = make_stemmer(analysis.stemmer, analysis.exceptions, any_length=True)
    elements = Elements(flags.given["-3"], stem)

    def prepare(data: bytes, path: str) -> bytes:
        return elements.as_tokens(_packable(data, path), path)

    return SummaryFiles(shown(flags.config), prepare, whole_sentences=False)


def _suited(analysis: Analysis, flags: Flags, files: SummaryFiles, corpus: Corpus) -> Analysis:
    """Switch to Unicode words where Perl's tokens would give only noise."""
    scripts.warn_of_cut_sentences(files)
    if "--lang" not in flags.given and "--tokenizer" not in flags.given:
        if not is_unseen(corpus, analysis):
            scripts.warn_of_lost_letters(files)
            return analysis
        letters = tuple(variant_letters(None, analysis.word_rules).items())
        analysis = analysis._replace(tokenizer="unicode", letters=letters)
        scripts.require_utf8(files)
        warn(
            "most letters of the models are outside ASCII, so Unicode words are scored;"
            " --tokenizer rouge155 gives Perl's numbers, and --lang suits -m and -s to the text"
        )
    elif analysis.tokenizer != "rouge155":
        scripts.require_utf8(files)
    return analysis
