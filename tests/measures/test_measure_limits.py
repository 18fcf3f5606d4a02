"""Input past each limit of the measures and statistics is refused, in a process with 2 GB."""

import json

import pytest
from conftest import refused_in_2_gb

from rougekit import limits

DIVERGENCE = "divergence --hyp small --source"
AGAINST_PYRAMID = "pyramid annotate --hyp big --ref small --ref small"


def words(count):
    return "a " * count


def sentences(count):
    return "A cat sat. " * count


def table(rows):
    return "\n".join(["system,id,score", *rows])


def pyramid(pattern, text=""):
    return (
        f"<pyramid><startDocumentRegEx>{pattern}</startDocumentRegEx>"
        f"<text><line>{text}</line></text></pyramid>"
    )


CASES = {
    "words of an example": (
        lambda: words(limits.EXAMPLE_ITEMS // 3 + 1),
        f"{DIVERGENCE} big --source big --source big",
        "20,000,000",
    ),
    "graph edges": (
        lambda: words(limits.EXAMPLE_ITEMS // 6 + 1),
        f"{DIVERGENCE} big --metrics memog",
        "20,000,000",
    ),
    "pairs of words for fragments": (
        lambda: words(71_000),
        "divergence --hyp big --source big --metrics extractive",
        "5,000,000,000",
    ),
    "n-gram order": (str, f"{DIVERGENCE} small --metrics js101", "100"),
    "graph order": (str, f"{DIVERGENCE} small --graph-order 21", "20"),
    "graph window": (str, f"{DIVERGENCE} small --graph-window 21", "20"),
    "smoothing": (str, f"{DIVERGENCE} small --smoothing 0", "1e-12"),
    "topic cutoff": (str, f"{DIVERGENCE} small --topic-cutoff 1000001", "1,000,000"),
    "lines of a background": (
        lambda: "a 1\n" * (limits.TABLE_WORDS + 1),
        f"{DIVERGENCE} small --metrics topic --word-counts big",
        "5,000,000",
    ),
    "a number in a background": (
        lambda: f"a {limits.TABLE_NUMBER + 1}",
        f"{DIVERGENCE} small --metrics topic --word-counts big",
        "1,000,000,000,000,000",
    ),
    "tokens for BERTScore": (
        lambda: words(limits.COMPARED_TOKENS + 1),
        "score --hyp big --ref small --metrics bertscore",
        "10,000",
    ),
    "tokens for MoverScore": (
        lambda: words(limits.TEXT_BYTES // 2 - 1),
        "score --hyp small --ref big --metrics moverscore",
        "10,000",
    ),
    "characters for BLANC": (
        lambda: "!" * (limits.COMPARED_CHARACTERS + 1),
        "score --hyp big --source small --metrics blanc",
        "200,000",
    ),
    "tokens for ROUGE-WE": (
        lambda: words(limits.COMPARED_TOKENS + 1),
        "score --hyp big --ref small --metrics rougeWE1",
        "10,000",
    ),
    "size of a vector": (
        lambda: "a" + " 1" * (limits.VECTOR_SIZE + 1),
        "score --hyp small --ref small --metrics rougeWE1 --vectors big",
        "16,384",
    ),
    "BLANC's gap": (str, "score --hyp small --source small --metrics blanc --blanc-gap 101", "100"),
    "tokens of a summary for units": (
        lambda: words(limits.SUMMARY_TOKENS + 1),
        "pyramid auto --hyp big --ref small",
        "100,000",
    ),
    "tokens of a reference for units": (
        lambda: words(limits.TEXT_BYTES // 2 - 1),
        "pyramid auto --hyp small --ref big --matcher nli",
        "100,000",
    ),
    "tokens of a unit": (
        lambda: words(limits.UNIT_TOKENS + 1),
        "pyramid auto --hyp small --units big",
        "1,000",
    ),
    "tokens of an example's units": (
        lambda: "a\t" * limits.SUMMARY_TOKENS + "a",
        "pyramid auto --hyp small --units big",
        "100,000",
    ),
    "references of a built pyramid": (
        lambda: json.dumps([{"ref": ["a b"] * (limits.BUILT_REFERENCES + 1)}]),
        "pyramid build --input big --input-format json --ref ref",
        "100",
    ),
    "segments of references": (lambda: sentences(1_500_000), "pyramid build big small", "10,000"),
    "segments of a summary": (lambda: sentences(limits.SEGMENTS + 1), AGAINST_PYRAMID, "10,000"),
    "bytes of a pyramid": (
        lambda: pyramid("-", "a" * limits.PYRAMID_BYTES),
        "pyramid describe big",
        "32 MiB",
    ),
    "references of a pyramid": (
        lambda: pyramid("-", "-a" * (limits.REFERENCES + 1)),
        "pyramid describe big",
        "1,000",
    ),
    "length of a header pattern": (
        lambda: pyramid("a" * (limits.HEADER_PATTERN_LENGTH + 1)),
        "pyramid describe big",
        "too large",
    ),
    "repeats of a header pattern": (
        lambda: pyramid("(a{1000}){101}"),
        "pyramid describe big",
        "too large",
    ),
    "a unit's weight": (
        lambda: str(limits.UNIT_WEIGHT + 1),
        "pyramid score --units small --labels one --weights big",
        "1,000,000,000",
    ),
    "saved scores": (
        lambda: table(f"s{at},e{at},1" for at in range(16_000)),
        "compare big",
        "250,000,000",
    ),
    "the size of a score": (
        lambda: table(["a,1,1", "a,2,1", "b,1,1", "b,2,1e101"]),
        "compare big --columns score",
        "1e101",
    ),
    "pairs": (lambda: table(f"s{at},1,1" for at in range(201)), "compare big", "20,000"),
    "pairs with a baseline": (
        lambda: table(f"s{at},1,1" for at in range(limits.PAIRS + 2)),
        "compare big --baseline s0",
        "20,000",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_past_the_limit(write, tmp_path, name):
    content, arguments, fragment = CASES[name]
    write("big", content())
    write("small", "A cat sat.")
    write("one", "1")
    assert fragment in refused_in_2_gb(arguments, tmp_path)
