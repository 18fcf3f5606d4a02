"""Reading and writing .pyr, .pan and LitePyramid files."""

import gzip
import os
import random
import re
import warnings

import pytest
from conftest import ROOT
from lxml import etree

import rougekit
from rougekit import RougekitError, RougekitWarning, read_annotation, read_pyramid
from rougekit.inputs.units import with_units
from rougekit.io.formats import Reading
from rougekit.pyramid.files.lite import units_text
from rougekit.pyramid.types import Annotation, Contributor, Pyramid, Unit

EXAMPLE = ROOT / "configs/pyramids"
PAN = (EXAMPLE / "annotations/hasty/ferry.pan").read_bytes()
PYREVAL_TABLE = b"SCU\t0\t2\tit rained\nSCU\t0\t2\train fell\nSCU\t1\t1\tit was cold\n"
PYREVAL_TREE = b"""<Pyramid><scu uid="0"><contributor label="it rained"/>
<contributor label="rain fell"/></scu><scu uid="1"><contributor label="it was cold"/></scu>
</Pyramid>"""
FUZZ_RUNS = int(os.environ.get("ROUGEKIT_FUZZ_RUNS", "300"))


def scores(path, **options):
    return rougekit.pyramid_score(path, **options).values.ravel().tolist()


def without_pattern(data):
    return re.sub(rb"<startDocumentRegEx>.*</startDocumentRegEx>", b"", data)


def with_pattern(pattern):
    return re.sub(rb"(?<=<startDocumentRegEx>).*(?=</start)", lambda _: pattern, PAN)


def offsets(change):
    return re.sub(rb'(?<=start=")[0-9]+|(?<=end=")[0-9]+', lambda it: change(int(it[0])), PAN)


VARIANTS = {
    "BOM and CRLF": b"\xef\xbb\xbf" + PAN.replace(b"\n", b"\r\n"),
    "empty lines first": b"\n\n" + PAN,
    "a stray byte": PAN.replace(b"painted", b"\x96painted\xc3\xa4\x81"),
    "a control character": PAN.replace(b"painted", b"\x0cpainted"),
    "declared Latin-1": PAN.replace(b"UTF-8", b"ISO-8859-1").replace(b"blue", b"blu\xe9"),
    "offsets too early": offsets(lambda it: b"%d" % max(it - 40, 0)),
    "offsets too late": offsets(lambda it: b"%d" % (it + 40)),
    "no offsets": offsets(lambda _: b""),
    "DUCView's scores": PAN.replace(b"</annotation>", b"</annotation><score><totalscu/></score>"),
    "Java's syntax": with_pattern(rb"<![CDATA[-++\n\p{Upper}\n-++\n|\s*]]>"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_files_as_they_are_really_saved(write, variant):
    assert scores(write("odd.pan", VARIANTS[variant])) == scores(write("clean.pan", PAN))


def test_only_the_stray_bytes_are_windows_1252(write):
    path = write("a.pan", VARIANTS["a stray byte"])
    assert "–paintedä" in read_annotation(path).text
    assert "Windows-1252" in rougekit.pyramid_describe(path)[0].oddities[-1]


def test_compressed_and_utf16(write):
    clean = read_annotation(write("a.pan", PAN))
    assert read_annotation(write("a.pan.gz", gzip.compress(PAN))) == clean
    wide = write("wide.pan", PAN.decode().replace("UTF-8", "UTF-16").encode("utf-16"))
    assert read_annotation(wide, "utf-16") == clean
    with pytest.raises(RougekitError, match=r"--encoding .*wide\.pan=utf-16"):
        read_annotation(wide)


def test_a_file_saved_twice_gives_its_last_document(write):
    with pytest.warns(RougekitWarning, match="2 documents"):
        assert "red" in read_annotation(write("a.pan", PAN + PAN.replace(b"blue", b"red"))).text


def test_a_match_to_an_unknown_unit_is_unmatched(write):
    with pytest.warns(RougekitWarning, match="no unit 9"):
        found = read_annotation(write("a.pan", PAN.replace(b'peerscu uid="2"', b'peerscu uid="9"')))
    assert (found.matches, found.size) == ({}, 3)


@pytest.mark.parametrize(
    ("text", "pattern", "names"),
    [
        ("#4\n-----\n D0716-B.M.100.D.C\n-----\nrain\n----\nD0716.M.250.D.E\n----\nrain", None, 2),
        ("----<a.txt>----\nrain\n----<b.txt>----\nrain", None, 2),
        ("rain\n //////////\nrain\n//////////\n", None, 2),
        ("rain\n//////////\nrain\n//////////\nsun", "/{10}", 3),
        ("rain\n===\nrain", "===", 2),
    ],
)
def test_where_references_begin(write, text, pattern, names):
    found = (Contributor.of_spans(text, [it.span()]) for it in re.finditer("rain", text))
    path = write("a.pyr", "")
    rougekit.write_pyramid(Pyramid((Unit(1, "rain", tuple(found)),), text, (), pattern), path)
    pyramid = read_pyramid(path)
    assert pyramid.reference_texts() == ["rain", "rain", "sun"][:names]
    assert pyramid.weights() == [2]


def test_unmarked_references_give_no_modified_score(cli, write):
    clean, path = scores(write("clean.pan", PAN)), write("a.pan", without_pattern(PAN))
    outcome = cli("pyramid", "score", path, "--format=json")
    (found,) = outcome.json()["systems"].values()
    assert [it["mean"] for it in found.values()] == [*clean[:2], None, None]
    assert "--reference-count" in outcome.err
    assert scores(path, reference_count=3) == scores(path, header_pattern=r"-+\n.\n-+") == clean
    cli("pyramid", "score", path, "--jackknife").refuses("--header-pattern")


@pytest.mark.parametrize("data", [PYREVAL_TABLE, PYREVAL_TREE])
def test_pyreval_pyramids_are_read_and_converted(write, data):
    path = write("a.pyr", data)
    pyramid = read_pyramid(path)
    assert [(unit.uid, unit.label) for unit in pyramid.units] == [
        (0, "it rained"),
        (1, "it was cold"),
    ]
    assert (pyramid.weights(), pyramid.reference_count) == ([2, 1], 2)
    rougekit.write_annotation(
        Annotation(pyramid, "rain", {0: (Contributor("rain"),)}), path, force=True
    )
    etree.parse(path, etree.XMLParser(dtd_validation=True))
    assert read_pyramid(path).reference_texts() == ["it rained\nit was cold", "rain fell"]
    assert scores(path)[:2] == [2, 1]


def random_annotation(rng):
    def text():
        pieces = ["é", "雨", "🙂", "<&\"'>", "]]>", "\n", "\r", "\t", " ", "-" * 10, "<?xml ?>"]
        return "a" + "".join(rng.choices(pieces, k=rng.randrange(12))) + "z"

    def span(of):
        start = rng.randrange(len(of))
        return start, rng.randint(start + 1, len(of))

    texts, summary = [text() for _ in range(rng.randint(1, 4))], text()
    pyramid = Pyramid.of_references(texts)
    units = []
    for uid in range(1, rng.randint(1, 5)):
        holders = rng.choices(range(len(texts)), k=rng.randint(1, 3))
        held = [pyramid.contributor(it, [span(texts[it]), span(texts[it])]) for it in holders]
        units.append(Unit(uid, text(), tuple(held), rng.choice([None, text()])))
    found = (Contributor.of_spans(summary, [span(summary)]),)
    matches = {unit.uid: found * rng.randint(1, 2) for unit in units if rng.random() < 0.5}
    return Annotation(pyramid._replace(units=tuple(units)), summary, matches, found, ((0, text()),))


def test_what_is_written_is_valid_and_reads_back(tmp_path):
    rng, validating = random.Random(3), etree.XMLParser(dtd_validation=True)
    for _ in range(100):
        annotation = random_annotation(rng)
        rougekit.write_annotation(annotation, tmp_path / "a.pan")
        rougekit.write_pyramid(annotation.pyramid, tmp_path / "a.pyr")
        assert read_annotation(tmp_path / "a.pan") == annotation
        assert read_pyramid(tmp_path / "a.pyr") == annotation.pyramid
        etree.parse(tmp_path / "a.pan", validating)
        etree.parse(tmp_path / "a.pyr", validating)


def test_characters_that_xml_cannot_hold_keep_the_offsets(tmp_path):
    pyramid = Pyramid.of_references(["a\0\x0b\ud800 rain"])
    units = (Unit(1, "\x01", (pyramid.contributor(0, [(5, 9)]),)),)
    rougekit.write_pyramid(pyramid._replace(units=units), tmp_path / "a.pyr")
    assert rougekit.pyramid_describe(tmp_path / "a.pyr")[0].oddities == []


def test_written_files_follow_the_dtd_of_real_ones(shared, tmp_path):
    real = shared / "dbs-eval/Pans/MZ/2_DQR.mz.summ_a1.pan"
    annotation = read_annotation(real)
    rougekit.write_annotation(annotation, tmp_path / "a.pan")
    etree.parse(real).docinfo.internalDTD.assertValid(etree.parse(tmp_path / "a.pan"))
    assert read_annotation(tmp_path / "a.pan") == annotation


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"a summary", "line 1: neither XML"),
        (b"<html/>", "<html>"),
        (PAN[:-30], "not well-formed"),
        (PAN.replace(b"annotation>", b"note>"), "needs one <annotation>"),
        (PAN.replace(b'<scu uid="2"', b'<scu uid="1"'), "a second unit has the uid 1"),
        (PAN.replace(b'<scu uid="2"', b'<scu uid="two"'), "whole number"),
        (PAN.replace(b"peerscu", b"peerSCU"), "where <peerscu> belongs"),
        (PAN.replace(b"UTF-8", b"nonesuch"), "nonesuch"),
        (with_pattern(b"("), "header pattern"),
        (with_pattern(b"((a{999}){999}){999}"), "too large"),
    ],
)
def test_bad_files(cli, write, data, message):
    cli("pyramid", "score", write("bad.pan", data)).refuses("bad.pan", message)


def test_outside_entities_are_not_loaded(cli, write):
    entity = b'<!ENTITY x SYSTEM "%s">]>' % write("other.txt", "outside").as_uri().encode()
    data = PAN.replace(b"]>", entity).replace(b"<line>The ferry", b"<line>&x;")
    cli("pyramid", "describe", write("a.pan", data)).refuses("not well-formed")


def test_limits(cli, write, monkeypatch):
    monkeypatch.setattr("rougekit.limits.HEADER_PATTERN_SECONDS", 0.01)
    slow = with_pattern(rb"(?s)(.|..)+\1\1\1\d")
    cli("pyramid", "score", write("a.pan", slow)).refuses("header pattern")
    monkeypatch.setattr("rougekit.limits.LABEL_SEARCH_CHARACTERS", 100)
    cli("pyramid", "score", write("a.pan", VARIANTS["no offsets"])).refuses("mend the offsets")
    monkeypatch.setattr("rougekit.limits.PYRAMID_BYTES", 100)
    cli("pyramid", "score", write("a.pan", PAN)).refuses("larger than the limit")


@pytest.mark.parametrize(
    "labels",
    [
        "1\t0\t1\n0",
        "\ufeff1\t0\t1\r\n0\t\t\r\n\t\t\r\n\r\n",
        "1,0,1\n,,\n0,,\n",
        '"1";"0";"1"\n"0"\n',
        "1 0  1.0\n0\n",
        "TRUE\tFALSE\tYes\n0,0\t\n",
    ],
)
def test_labels_as_they_are_really_saved(write, labels):
    units = write("units.txt", "\ufeffa, b\tc\td\r\ne\t\t\r\n\r\n")
    found = with_units(None, Reading(), units, labels=write("a.label", labels))
    assert [example.texts for example in found.units] == [["a, b", "c", "d"], ["e"]]
    assert found.labels == {"a": [[1, 0, 1], [0]]}


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("1\t0\n", "a.label has 1"),
        ("1\t0\n1\t1\n", "line 2: 2 labels for 1 unit"),
        ("1\t\n1\n", "line 1: 1 label"),
        ("1\t2\n1\n", "line 1: a label must be from 0 to 1"),
        ("1\tnan\n1\n", "line 1: a label must be"),
        ("1\t0\nx\n", "line 2: a label must be"),
    ],
)
def test_bad_labels(cli, write, labels, message):
    files = ("--units", write("units.txt", "a\tb\nc\n"), "--labels", write("a.label", labels))
    cli("pyramid", "score", *files).refuses("a.label", message)


def test_lite_files_read_back(tmp_path):
    units, weights = tmp_path / "units.txt", tmp_path / "weights.txt"
    units.write_text("".join(units_text([["a\tb\nc", '"d" e'], [], ["f"], []])))
    weights.write_text("2\t0.125\n\n1\n\n")
    corpus = rougekit.Corpus(list("abcd"), {"system": list("wxyz")})
    assert with_units(corpus, Reading(), units, weights).units == [
        (["a b c", '"d" e'], [2, 0.125]),
        ([], []),
        (["f"], [1]),
        ([], []),
    ]


def mutated(data, rng):
    tokens = [
        b"<",
        b">",
        b'"',
        b"&",
        b"\t",
        b"\n",
        b"\0",
        b"\xff",
        b"-",
        b"9" * 30,
        b"(",
        b"\\",
        b"?",
    ]
    for _ in range(rng.randint(1, 3)):
        lines = data.splitlines(keepends=True) or [b""]
        at, other = rng.randrange(len(lines)), rng.choice(lines)
        words = re.split(rb"(\W)", lines[at])
        words[rng.randrange(len(words))] = rng.choice([b"", b"0", *tokens, *words])
        lines[at] = rng.choice([b"", other, other + lines[at], *[b"".join(words)] * 4])
        data = b"".join(lines)
    return data


def test_fuzzed_files_give_a_result_or_one_message(write):
    rng = random.Random(4)
    lite = {it: EXAMPLE / f"lite/{it}.txt" for it in ("units", "weights")}
    lite["labels"] = EXAMPLE / "lite/labels/hasty.label"
    manifest = b"file,system,topic\na.pan,a,1\nb.pan,b,1\n"
    write("a.pan", PAN), write("b.pan", PAN)

    def lite_case(name):
        return lite[name].read_bytes(), lambda it: rougekit.pyramid_score(**lite | {name: it})

    def rewrite(path):
        rougekit.pyramid_describe(path)
        rougekit.write_pyramid(read_pyramid(path), path)

    cases = [
        (PAN, lambda it: rougekit.pyramid_score(it, jackknife=True, score_references=True)),
        (PAN, rougekit.pyramid_score),
        *((data, rewrite) for data in (PAN, without_pattern(PAN), PYREVAL_TABLE, PYREVAL_TREE)),
        *map(lite_case, lite),
        (manifest, lambda it: rougekit.pyramid_score(manifest=it)),
    ]
    refused = 0
    for run in range(FUZZ_RUNS):
        data, use = cases[run % len(cases)]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RougekitWarning)
            try:
                use(write("fuzzed", mutated(data, rng)))
            except RougekitError:
                refused += 1
    assert 0 < refused < FUZZ_RUNS
