"""Damaged files give a result or a message, never a crash. ROUGEKIT_FUZZ says how many to try."""

import contextlib
import os
import random
import struct

import pytest

import rougekit
from rougekit.legacy.berkeley import UnreadableDatabase, read_hash_file

ROUNDS = int(os.environ.get("ROUGEKIT_FUZZ", "60"))
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\n\r\t <>|\"',;:@%*.#&[]{}-09\x80\xc3\xe3\xf4\xfe\xff"),
    *(it.encode() for it in ("<t>", "</a>", "\ufeff", "渡。", "เรือ", "İ", "\u0301", "’", "9" * 30)),
    b"null",
    b"\\ud800",
    b"[" * 2000,
]
SEE = b'<html>\n<a name="1">[1]</a> <a href="#1" id=1>The geese went north.</a>\n</html>\n'
XML = (
    b'<R><EVAL ID="1"><PEER-ROOT>.</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="SEE"/>'
    b'<PEERS><P ID="A">good</P></PEERS><MODELS><M ID="B">good</M></MODELS></EVAL></R>'
)
ALL_FLAGS = "-n3 -w1.2 -2 4 -U -ms -r3 -d -v"
ALL_METRICS = "--metrics=rouge1,rouge3,rougeL,rougeLsum,rougeW,rougeSU* --resamples=3"
TARGETS = {
    "see": (SEE, f"{ALL_FLAGS} -b20 -zSEE pair"),
    "isi": (
        b'<S SNTNO="1">The geese went.</S>\n<S SNTNO="2,a">North.</S>\n',
        f"{ALL_FLAGS} -zISI pair",
    ),
    "spl": (b"The geese went.\nDon't stay.\n", f"{ALL_FLAGS} -l4 --lang=tr -zSPL pair"),
    "be": (b"geese|wild ones|adj\nwent|NIL|NIL\n", "-3 HM -m -r3 -zSIMPLE pair"),
    "list": (b"# files\ngood good\ngood good good\n", "-n1 -r3 -zSEE file"),
    "xml": (XML, "-n1 -r3 -a file"),
    "txt": (
        "Dr. Lee went. L’île <n> is far!\n渡轮。เรือมาช้า\n".encode(),
        f"score --hyp file --ref file {ALL_METRICS} --stem --stopwords --word-limit=9",
    ),
    "csv": (
        b'id;hyp;ref\n1;"a; b";"[""c"", ""d""]"\n2;e;f\n',
        "score --input file --input-format csv",
    ),
    "tsv": (b'hyp\tref\n"a\nb"\tc\n"d\te\n', "convert --input file --input-format tsv"),
    "json": (
        b'[{"id": 1, "s": {"a": ["x"]}, "r": [{"t": "y"}]}]',
        "score --input file --input-format json --hyp s.* --ref r.*.t",
    ),
    "yaml": (
        b"code: sw\nstemmer: english\nstopwords: [a, b]\nletters: {I: i}\n",
        "tokenize --stem --stopwords --lang file.yaml It",
    ),
}


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 5))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 0, 1, 3, 20))
        data[start:end] = rng.choice(
            (b"", rng.choice(SCRAPS), rng.choice(SCRAPS), data[start // 2 : end])
        )
    return bytes(data)


def assert_handled(outcome):
    if outcome.status:
        outcome.refuses()


@pytest.mark.parametrize("target", TARGETS)
def test_files(cli, write, target):
    sample, arguments = TARGETS[target]
    write("good", SEE)
    write("pair", "file file\n")
    rng = random.Random(target)
    for attempt in range(ROUNDS):
        write(
            "file.yaml" if target == "yaml" else "file", damaged(sample, rng) if attempt else sample
        )
        outcome = cli(*arguments.split())
        assert attempt or outcome.status == 0
        assert_handled(outcome)


@pytest.mark.parametrize(
    "start", ["score --hyp good --ref good --lang de --stem --stopwords", "-n2 -m -zSEE pair"]
)
def test_signatures(cli, write, start):
    write("good", SEE if "SEE" in start else "Die Fähre kommt spät.")
    write("pair", "good good\n")
    signature = cli(*start.split(), "--format=json").json()["signature"].encode()
    rng = random.Random(start)
    for _ in range(ROUNDS):
        text = os.fsdecode(damaged(signature, rng).replace(b"\0", b"%00"))
        assert_handled(cli(*start.split(), f"--signature={text}"))


def small_databases():
    """One pair, "geese" and "goose", in each layout."""
    old = struct.pack(">16I", 0x061561, 2, 1234, 256, *[0] * 10, 1, 1).ljust(256, b"\0")
    old += struct.pack("<3H", 2, 251, 246).ljust(246, b"\0") + b"goosegeese"
    new = struct.pack("<12x3I8xI", 0x061561, 9, 256, 1).ljust(256, b"\0")
    new += struct.pack("<20x2H2B2H", 2, 0, 0, 13, 250, 244).ljust(244, b"\0") + b"\1goose\1geese"
    return [old, new]


@pytest.mark.parametrize("sample", small_databases(), ids=["1.85", "9"])
def test_berkeley_files(sample):
    assert read_hash_file(sample) == [(b"geese", b"goose")]
    rng = random.Random(0)
    for _ in range(10 * ROUNDS):
        data = bytearray(sample[: rng.choice((512, 512, rng.randrange(1, 512)))])
        for _ in range(rng.randint(1, 4)):
            data[(rng.choice((0, 256)) + rng.randrange(72)) % len(data)] = rng.choice(
                (0, 1, 2, 255, rng.randrange(256))
            )
        with contextlib.suppress(UnreadableDatabase):
            assert all(
                len(word) + len(base) <= len(data) for word, base in read_hash_file(bytes(data))
            )


@pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")
@pytest.mark.parametrize("tokenizer", ["unicode", "icu", "character", "whitespace", "rouge-score"])
def test_any_text_scores_within_bounds(tokenizer):
    rng = random.Random(tokenizer)
    scraps = [it.decode("utf-8", "surrogateescape") for it in SCRAPS[:-1]] + [*"abcAB  .\xa0\u2009"]

    def text():
        parts = (
            rng.choice((*scraps, chr(rng.randrange(0x110000)))) for _ in range(rng.randrange(40))
        )
        return "".join(parts)

    scores = rougekit.score(
        hypotheses=[text() for _ in range(ROUNDS)],
        references=[[text() for _ in range(rng.randint(1, 3))] for _ in range(ROUNDS)],
        metrics=["rouge1", "rouge3", "rougeL", "rougeLsum", "rougeW", "rougeSU4"],
        tokenizer=tokenizer,
        stem=True,
        stopwords=True,
    )
    assert ((scores.values >= 0) & (scores.values <= 1 + 1e-12)).all()
