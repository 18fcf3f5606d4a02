"""The command, and the files that only it reads. ROUGEKIT_FUZZ sets how many are damaged."""

import os
import random
from pathlib import Path

import pytest

import rougekit

ROUNDS = int(os.environ.get("ROUGEKIT_FUZZ", "40"))
PAIR = "divergence --hyp hyp.txt --source source.txt"
FILES = {
    "hyp.txt": "the river rose\nthe town slept\n",
    "source.txt": "The river rose and the river fell.\nAt night the town slept.\n",
    "counts.txt": "the 60123\nriver 2\nother 1234567\n",
    "df.txt": "100\nthe 99\nriver 4\n",
    "idf.txt": "100\nthe 0.25\nriver 2.5\n",
    "stop.txt": "the\n",
    "docs/a.txt": "The river rose.",
    "docs/b.txt": "It fell.",
    "map.txt": "d1 A docs hyp.txt\nd1 B docs stop.txt\nd2 A source.txt hyp.txt\n",
    "config.txt": "--- words\nperformStemming = N\nstopFilePath = stop.txt\ntopicWordCutoff = 5.0\n"
    "backgroundCorpusFreqCounts = counts.txt\nbackgroundIdfUnstemmed = idf.txt\n",
}
READERS = {
    "counts.txt": f"{PAIR} --metrics topic --word-counts counts.txt",
    "df.txt": f"{PAIR} --metrics tfidf --document-frequencies df.txt",
    "idf.txt": f"{PAIR} --metrics tfidf --idf-table idf.txt",
    "map.txt": "divergence --mappings map.txt",
    "config.txt": f"{PAIR} --simetrix-config config.txt",
}


@pytest.fixture
def run(cli, write):
    for name, content in FILES.items():
        write(name, content)
    return lambda command, *more: cli(*command.split(), "--resamples=0", *more)


def test_the_output_says_which_way_is_better(run):
    document = run(PAIR, "--metrics=js,cosine", "--metrics=NOVEL-2", "--format=json").json()
    assert document["better"] == {"js": "lower", "cosine": "higher", "novel2": "neither"}
    scores = rougekit.divergence(rougekit.read("hyp.txt", source="source.txt"))
    assert document["systems"]["hyp"]["js"]["mean"] == scores.mean("js")
    assert "js ↓" in run(PAIR).out


def test_a_table_gives_the_column_that_the_measures_need(run, write):
    write("t.jsonl", '{"hyp": "a b c d", "article": ["a b", "c d"], "reference": "xxxxx"}\n')
    for options, mean in {"--metrics=js": 0, "--metrics=js --against=ref": 1}.items():
        document = run(f"divergence --input t.jsonl --format json {options}").json()
        assert [it["js"]["mean"] for it in document["systems"].values()] == [mean]


def test_an_unused_input_is_named(run):
    assert "none of these measures uses --ref" in run(PAIR, "--ref=hyp.txt").err
    assert not run(PAIR, "--ref=hyp.txt", "--metrics=js,memog").err


def test_a_signature_reruns_and_notices_another_table(run, write):
    first = run(READERS["df.txt"], "--stem", "--smoothing=0.2", "--format=json").json()
    rerun = (PAIR, f"--signature={first['signature']}", "--format=json")
    assert run(*rerun).json() == first
    write("df.txt", "100\nthe 98\n")
    assert "the signature has df.txt@" in run(*rerun).err


def test_mappings_pool_folders_and_may_lack_summaries(run, monkeypatch):
    lines = run(READERS["map.txt"], "--per-example", "--format=csv").out.splitlines()
    assert [line[:4] for line in lines[1:]] == ["A,d1", "A,d2", "B,d1"]
    monkeypatch.chdir("docs")
    assert rougekit.read_mappings("../map.txt").sources_of(0) == ["The river rose.", "It fell."]


def test_options_override_simetrixs_configuration(run, write):
    write("config.txt", FILES["config.txt"] + "divergence = n\nfrequencyFeatures=N\n")
    document = run(READERS["config.txt"], "--no-stopwords", "--format=json").json()
    assert next(iter(document["systems"]["hyp"])) == "cosineAllWords"
    assert len(document["systems"]["hyp"]) == 4
    for entry in ("stopwords:no", "stem:no", "topic-cutoff:5|", "uses:idf.txt@"):
        assert entry in document["signature"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("counts.txt", '\ufeffWords\r\nword,n\r\nThe,"60,123"\r\n,\r\nriver,2,\r\n"other",1234567'),
        ("counts.txt", "1234567 other\n  60123 the\n      5 ,\n      2 river\n"),
        ("counts.txt", FILES["counts.txt"] + "Total 1294692\n"),
        ("counts.txt", "the\t60.123\nriver\t2.0\n,\t50\nother\t1,234,567\n"),
        ("df.txt", "100;\nword;documents\nthe;99\n\nriver;4\n"),
        ("idf.txt", "100\r  the   0,25\r  river 25e-1 \r"),
        (
            "map.txt",
            "\ufeff\r\nd1\tA\tdocs/\thyp.txt\r\n\r\nd1  B docs stop.txt \nd2 A source.txt hyp.txt",
        ),
        ("config.txt", FILES["config.txt"].replace(" = ", "=").replace("performS", "PERFORM s")),
    ],
)
def test_files_as_people_save_them(run, write, name, content):
    clean = run(READERS[name], "--format=json").json()["systems"]
    write(name, content)
    assert run(READERS[name], "--format=json").json()["systems"] == clean


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("counts.txt", "", "has no line with just a word"),
        ("counts.txt", "a 1\nb\n", "line 2: 'b' is not a word and a number"),
        ("counts.txt", "a -1\n", "line 1: '-1' is no whole number"),
        ("counts.txt", "a 5,000\n", "line 1: '5,000' can be read in two ways"),
        ("counts.txt", "a,5,200\n", "line 1: '5,200' can be read in two ways"),
        ("counts.txt", "a;1\nb;5;20\n", "line 2"),
        ("counts.txt", "a;1\nb;60 000\n", "line 2"),
        ("config.txt", "", "sets nothing"),
        ("df.txt", "the 4\n", "line 1: the number of documents is missing"),
        ("df.txt", "3\nthe 4\n", "line 2: '4' is no whole number from 0 to 3"),
        ("idf.txt", "3\nthe 1e999\n", "line 2: '1e999' is no number"),
        ("map.txt", "\n", "holds no mapping"),
        ("map.txt", "d1 A docs\n", "line 1: four fields are needed"),
        ("map.txt", "d1 A docs lost.txt\n", "line 1: there is no file 'lost.txt'"),
        ("map.txt", "d1 A docs hyp.txt\nd1 A docs df.txt\n", "line 2: A has a summary of d1"),
        ("map.txt", "d1 A docs hyp.txt\nd1 B df.txt hyp.txt\n", "line 2: the input d1 was docs"),
        ("config.txt", "performStem = Y\n", "Did you mean 'performStemming'?"),
        ("config.txt", "divergence = maybe\n", "line 1: divergence must be Y or N"),
        ("config.txt", "topicWordCutoff = ten\n", "line 1: topicWordCutoff must be a number"),
        ("config.txt", "\nstopFilePath = lost\n", "line 2: there is no file 'lost'"),
    ],
)
def test_bad_files(run, write, name, content, message):
    write(name, content)
    run(READERS[name]).refuses(name, message)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("divergence --hyp hyp.txt", "give them with --source or --ref"),
        (f"{PAIR} --against ref", "give them with --ref"),
        (f"{PAIR} --metrics cosin", "Did you mean 'cosine'?"),
        (f"{PAIR} --metrics ,", "no measure is asked for"),
        (f"{PAIR} --metrics tfidf2", "tfidf has no n-gram order"),
        (f"{PAIR} --metrics js0", "must be from 1 to 100"),
        (f"{PAIR} --metrics kl --preset s3", "Known: js"),
        (f"{PAIR} --smoothing 0", "smoothing must be from"),
        (f"{PAIR} --topic-cutoff nan", "topic-cutoff must be from"),
        (f"{PAIR} --graph-window 0", "graph-window must be from"),
        (f"{PAIR} --idf-table idf.txt --document-frequencies df.txt", "not both"),
        ("divergence --mappings map.txt --config config.txt", "--simetrix-config"),
    ],
)
def test_bad_options(run, command, message):
    run(command).refuses(message)


@pytest.mark.parametrize("name", READERS)
def test_damaged_files_give_a_result_or_a_message(run, name):
    rng = random.Random(name)
    scraps = [b"", *(bytes([it]) for it in b'\0\n\r\t ",;|=-./e09#{\xff'), b"9" * 400, b"\xc3\xa9"]
    for _ in range(ROUNDS):
        data = bytearray(FILES[name].encode())
        for _ in range(rng.choice((1, 1, 2, 5))):
            start = rng.randrange(len(data) + 1)
            data[start : start + rng.choice((0, 1, 3, 20))] = rng.choice(scraps)
        Path(name).write_bytes(data)
        outcome = run(READERS[name], "--format=json")
        if outcome.status:
            outcome.refuses()
        else:
            assert outcome.json()["systems"]
