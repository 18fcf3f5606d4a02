"""Input past each limit is refused, in a process that has only 2 GB."""

import gzip

import pytest
from conftest import refused_in_2_gb

import rougekit
from rougekit import limits

PAIR = "score --hyp big --ref big"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def repeated_gzip(block, megabytes):
    """Members may follow one another, which makes a huge file quick to write."""
    return gzip.compress(block * (2**20 // len(block))) * megabytes


def sentences(count):
    return ("word " * 100 + "<n> ") * (count // 100 + 1)


CASES = {
    "tokens in a text": (lambda: sentences(limits.SUMMARY_TOKENS), PAIR, "100,000"),
    "tokens in a sentence": (lambda: "word " * (limits.SENTENCE_TOKENS + 1), PAIR, "a sentence of"),
    "tokens under ROUGE-W": (
        lambda: sentences(limits.WEIGHTED_TOKENS),
        f"{PAIR} --metrics rougeW",
        "20,000",
    ),
    "tokens under Perl's flags": (lambda: "word\n" * 100_001, "-n1 -zSPL list", "100,000"),
    "bytes in a line": (lambda: "a" * (limits.TEXT_BYTES + 2**21), PAIR, "16 MiB"),
    "bytes in a file of a config": (lambda: "a" * (limits.TEXT_BYTES + 1), "-zSPL list", "16 MiB"),
    "a gzip bomb of one line": (
        lambda: repeated_gzip(b"a", 9000),
        "score --hyp big.gz --ref big.gz",
        "16 MiB",
    ),
    "a gzip bomb of lines": (
        lambda: repeated_gzip(b"a" * 255 + b"\n", 9000),
        "score --hyp big.gz --ref big.gz",
        "big.gz",
    ),
    "a gzip bomb of empty lines": (
        lambda: repeated_gzip(b"\n", 9000),
        "score --hyp big.gz --ref big.gz",
        "big.gz",
    ),
    "a gzip bomb of JSON": (
        lambda: repeated_gzip(b" ", 9000),
        "score --input big.gz --input-format json",
        "big.gz",
    ),
    "examples": (lambda: "\n" * (limits.EXAMPLES + 1), PAIR, "examples"),
    "XML depth": (lambda: "<a>" * 300 + "</a>" * 300, "-a big", "depth"),
    "XML entities": (
        lambda: f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e12;</a>',
        "-a big",
        "entity",
    ),
    "JSON depth": (lambda: "[" * 100_000, "score --input big --input-format json", "nested"),
    "references": (
        lambda: '{"hyp": "a", "ref": [' + '"a b",' * 1000 + '"a"]}',
        "score --input big --input-format json",
        "1,000",
    ),
    "resamples": (lambda: "a", f"{PAIR} --resamples 100001", "100,000"),
    "resamples under Perl's flags": (lambda: "a", "-r 100001 -zSPL list", "100,000"),
    "n-gram order": (lambda: "a", "-n 101 -zSPL list", "100"),
}


@pytest.mark.parametrize("name", CASES)
def test_past_the_limit(write, tmp_path, name):
    content, arguments, fragment = CASES[name]
    write("big.gz" if "big.gz" in arguments else "big", content())
    write("list", "big big\n")
    assert fragment in refused_in_2_gb(arguments, tmp_path)


def test_at_the_limit():
    text = " ".join(str(number % 5000) for number in range(limits.SENTENCE_TOKENS))
    assert (rougekit.score(hypotheses=[text], references=[text]).values == 1).all()
