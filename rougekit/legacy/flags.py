"""ROUGE-1.5.5's command line. It is getopt's, and parsed without click, which is slow to load."""

import getopt
import re
from typing import NamedTuple

from rougekit import limits
from rougekit.errors import RougekitError
from rougekit.io.rouge_config import checked_format
from rougekit.legacy.elements import MODES
from rougekit.measures.rouge.names import ANY_GAP, RougeMeasure

SHORT = "ab:c:de:f:hHl:mn:p:r:st:uUvw:xz:2:3:"
LONG = ["lang=", "tokenizer=", "no-wordnet", "format=", "signature=", "jobs=", "output=", "help"]
LONG += ["word-rules="]
SIGNED = [
    "-n",
    "-x",
    "-w",
    "-2",
    "-u",
    "-U",
    "-3",
    "-m",
    "-s",
    "-l",
    "-b",
    "-f",
    "-p",
    "-t",
    "-c",
    "-r",
]
SIGNED += ["--lang", "--tokenizer", "--no-wordnet"]

USAGE = """\
rougekit [flags] CONFIG [SYSTEM-ID]     ROUGE-1.5.5's flags and report

  -a          every peer in CONFIG, not just SYSTEM-ID
  -n N        ROUGE-1 to ROUGE-N
  -x          no ROUGE-L
  -w W        ROUGE-W with weight W, usually 1.2
  -2 G        ROUGE-S with at most G words between the two; -1 for any gap
  -u, -U      with -2: ROUGE-SU instead of ROUGE-S, or both
  -3 MODE     Basic Elements: H, HM, HMR, HM1, HMR1 or HMR2
  -m, -s      stem; drop stopwords
  -l N, -b N  cut peers and models at N words, or at N bytes
  -f A|B      pool the models (default), or take the best
  -p ALPHA    the weight of precision in F, from 0 to 1 (0.5)
  -t 0|1|2    average the scores (default), pool the counts, or print the counts
  -c C, -r R  confidence level (95) and resamples (1000)
  -d          also print each evaluation
  -z FORMAT   CONFIG lists files, 'peer model1 model2 ...', in SEE, SPL, ISI or SIMPLE
  -e DIR      a data folder, as do ROUGE_EVAL_HOME and RED_EVAL_HOME; none is needed
  -v          tokens and counts on standard error
  -h, -H      this text; with -H, also the options below
"""
LONG_USAGE = """
  --no-wordnet      stem as an installation with an empty WordNet table does
  --lang LANGUAGE   Unicode words, and that language for -m and -s
  --tokenizer NAME  unicode, icu, character, whitespace or rouge155
  --word-rules 1    Unicode words as in rougekit 0.1
  --format json     the scores and their signature in place of the report
  --signature TEXT  rerun with the settings of such a signature
  --output FILE     write there, all or nothing
  --jobs N          threads (all cores)
"""


class UsageError(RougekitError):
    pass


class Flags(NamedTuple):
    given: dict[str, str]
    """Each flag with its last value as typed, or "" if it takes none"""
    config: str
    system: str | None
    measures: dict[str, RougeMeasure]
    """By the name that the report gives them"""
    word_limit: int
    byte_limit: int
    alpha: float
    counting: int
    confidence: float
    resamples: int
    jobs: int | None
    word_rules: int


def split_arguments(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    try:
        pairs, operands = getopt.gnu_getopt(arguments, SHORT, LONG)
    except getopt.GetoptError as error:
        raise UsageError(error.msg) from None
    return dict(pairs), operands


def signed_flags(given: dict[str, str]) -> list[str]:
    """The flags that affect scores, each as one argument."""
    glue = {flag: "=" if flag.startswith("--") and given.get(flag) else "" for flag in SIGNED}
    return [f"{flag}{glue[flag]}{given[flag]}" for flag in SIGNED if flag in given]


def parse_flags(given: dict[str, str], operands: list[str]) -> Flags:
    try:
        return _checked(given, operands)
    except RougekitError as error:
        raise UsageError(str(error)) from None


def _checked(given: dict[str, str], operands: list[str]) -> Flags:
    if not operands:
        raise RougekitError("no CONFIG file is named")
    if len(operands) > 2:
        raise RougekitError(f"unexpected argument {operands[2]!r} after CONFIG and SYSTEM-ID")
    system = operands[1] if len(operands) > 1 else None
    if "-z" in given:
        given["-z"] = checked_format(given["-z"])
        system = system or "X"
    elif "-a" in given:
        system = None
    elif system is None:
        raise RougekitError("name a SYSTEM-ID after CONFIG, or give -a for all peers")
    for flag, choices in (("-f", ("A", "B")), ("-3", MODES), ("--format", ("json", "report"))):
        if flag in given and given[flag] not in choices:
            raise RougekitError(f"{flag} takes one of {', '.join(choices)}, not {given[flag]!r}")
    flags = Flags(
        given,
        config=operands[0],
        system=system,
        measures=_measures(given),
        word_limit=_whole(given, "-l", 0, 0, 2**31),
        byte_limit=_whole(given, "-b", 0, 0, 2**31),
        alpha=_number(given, "-p", 0.5, 0, 1),
        counting=_whole(given, "-t", 0, 0, 2),
        confidence=_number(given, "-c", 95, 0, 100),
        resamples=_whole(given, "-r", 1000, 1, limits.RESAMPLES),
        jobs=_whole(given, "--jobs", 0, 1, limits.JOBS) or None,
        word_rules=_whole(given, "--word-rules", 2, 1, 2),
    )
    if flags.word_limit and flags.byte_limit:
        raise RougekitError("give -l or -b, not both")
    return flags


def _measures(given: dict[str, str]) -> dict[str, RougeMeasure]:
    orders = range(1, _whole(given, "-n", 0, 0, limits.NGRAM_ORDER) + 1)
    measures = {f"ROUGE-{order}": RougeMeasure(f"rouge{order}", "N", order) for order in orders}
    if "-x" not in given and "-3" not in given:
        measures["ROUGE-L"] = RougeMeasure("rougeLsum", "Lsum")
    if "-w" in given:
        weight = _number(given, "-w", 0, *limits.LCS_WEIGHTS)
        name = "rougeW" if weight == 1.2 else f"rougeW{weight:g}"
        measures[f"ROUGE-W-{given['-w']}"] = RougeMeasure(name, "W", weight=weight)
    if "-2" in given:
        gap = _whole(given, "-2", 0, -ANY_GAP, ANY_GAP)
        label, size = ("*", ANY_GAP) if gap < 0 else (given["-2"], gap)
        if "-u" not in given:
            measures[f"ROUGE-S{label}"] = RougeMeasure(f"rougeS{label}", "S", size)
        if "-u" in given or "-U" in given:
            measures[f"ROUGE-SU{label}"] = RougeMeasure(f"rougeSU{label}", "SU", size)
    if "-3" in given:
        if measures:
            raise RougekitError("-3 reads Basic Elements, not text; leave out -n, -w and -2")
        measures[f"ROUGE-BE-{given['-3']}"] = RougeMeasure(f"rougeBE{given['-3']}", "N", 1)
    if not measures:
        raise RougekitError("no measure is asked for; leave out -x, or add -n 2")
    return measures


def _whole(given: dict[str, str], flag: str, default: int, low: int, high: int) -> int:
    value = _number(given, flag, default, low, high)
    if value != int(value):
        raise RougekitError(f"{flag} takes a whole number, not {given[flag]!r}")
    return int(value)


def _number(given: dict[str, str], flag: str, default: float, low: float, high: float) -> float:
    if flag not in given:
        return default
    if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", given[flag].strip()):
        raise RougekitError(f"{flag} takes a number, not {given[flag]!r}")
    value = float(given[flag])
    limits.check_range(flag, int(value) if value.is_integer() else value, low, high)
    return value
