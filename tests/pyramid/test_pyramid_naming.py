"""Systems and topics from folders, name patterns and manifests."""

import csv
import io

import pytest
from conftest import ROOT

SYSTEMS, TOPICS = ("careful", "hasty"), ("ferry", "library", "oaks")
PAIRS = [(system, topic) for system in SYSTEMS for topic in TOPICS]


def sample(system, topic):
    return (ROOT / f"configs/pyramids/annotations/{system}/{topic}.pan").read_bytes()


@pytest.fixture
def lay_out(write):
    def call(layout, pairs=PAIRS):
        for system, topic in pairs:
            for annotator in ("a1", "a2"):
                name = layout.format(system=system, topic=topic, annotator=annotator)
                write(f"in/{name}", sample(system, topic))

    return call


@pytest.fixture
def scored(cli):
    def call(*arguments):
        outcome = cli("pyramid", "score", *arguments, "--per-example", "--format=csv")
        assert outcome.status == 0, outcome.err
        return [tuple(row) for row in csv.reader(io.StringIO(outcome.out))][1:]

    return call


@pytest.fixture
def described(cli):
    def call(*arguments):
        outcome = cli("pyramid", "describe", *arguments, "--format=csv")
        assert (outcome.status, outcome.err) == (0, "")
        return {row["example"] for row in csv.DictReader(io.StringIO(outcome.out))}

    return call


@pytest.fixture
def clean(scored):
    return scored(ROOT / "configs/pyramids/annotations")


@pytest.mark.parametrize(
    "layout",
    [
        "{system}/{topic}.PAN",
        "{system}/{topic}.txt.pan",
        "{system}/{topic}_{annotator}.pan",
        "{system}/{topic}_{system}.pan",
        "{system}/{topic}.{system}.summ_{annotator}.pan",
        "{system}/{topic}/{annotator}.pan",
        "{system}/{annotator}/{topic}.pan",
        "{annotator}/{system}/{topic}.pan",
        "{topic}/{system}.pan",
        "{topic}/{topic}_{system}.pan",
        "{topic}/{system}/{annotator}.pan",
        "{topic}.{system}.pan",
        "{system}.{topic}.pan",
        "{topic}_{system}.pan",
        "{system}_{topic}.pan",
        "{system}-{topic}.pan",
        "{annotator}/{topic}-{system}.pan",
    ],
)
def test_layouts_need_no_option(lay_out, scored, described, clean, layout):
    lay_out(layout)
    assert scored("in") == clean
    assert described("in") == set(TOPICS)


@pytest.mark.parametrize(
    ("annotation", "pyramid", "topic"),
    [
        ("D0801-A.M.100.A.{}.pan", "D0801-A-AEFG.pyr", "D0801-A"),
        ("100.D0601.M.250.A.{}.pan", "D0601.pyr", "D0601"),
        ("114.D0601.M.250.A.{}.pan", "114.D0601.M.250.pyr", "D0601"),
    ],
)
def test_names_of_duc_and_tac(write, scored, described, annotation, pyramid, topic):
    for number, system in enumerate(SYSTEMS):
        write(f"in/{annotation.format(number)}", sample(system, "ferry"))
    write(pyramid, (ROOT / "configs/pyramids/pyramids/ferry.pyr").read_bytes())
    assert [row[:2] for row in scored("in")] == [("0", topic), ("1", topic)]
    assert described("in") == described(pyramid) == {topic}


def test_two_annotators_of_duc_2006_are_averaged(write, scored, clean):
    for annotator in (100, 114):
        write(f"in/{annotator}.D0601.M.250.A.7.pan", sample("careful", "ferry"))
    assert scored("in") == [("7", "D0601", *clean[0][2:])]


def test_a_pyramid_has_the_topic_of_its_annotations(lay_out, write, described):
    lay_out("{system}_{topic}.pan")
    write("final version.pyr", (ROOT / "configs/pyramids/pyramids/oaks.pyr").read_bytes())
    assert described("in", "final version.pyr") == set(TOPICS)


def test_annotations_that_name_no_system_are_still_described(lay_out, described):
    lay_out("{topic} by {system}.pan")
    assert len(described("in")) == len(TOPICS)


def test_dbs_evals_pyramids_and_annotations_have_the_same_topics(shared, scored, described):
    pyramids, annotations = shared / "dbs-eval/Pyramids", shared / "dbs-eval/Pans"
    topics = {row[1] for row in scored(annotations)}
    assert len(topics) == 10
    assert described(annotations) == described(pyramids, annotations) == topics


def test_a_misnamed_file_joins_the_topic_of_its_references(lay_out, write, scored, clean):
    lay_out("{system}/{topic}_{annotator}.pan")
    write("in/hasty/final version.pan", sample("hasty", "oaks").replace(b"picnic", b"picnic?"))
    assert scored("in") == scored("in", "--id-pattern", "(.+)_a") == clean


def test_a_file_in_the_wrong_folder_is_refused(lay_out, write, cli):
    lay_out("{system}/{topic}.{annotator}.pan")
    write("in/hasty/oaks.a3.pan", sample("careful", "oaks"))
    cli("pyramid", "score", "in").refuses("oaks.a3.pan", "different summaries")


def test_names_that_say_nothing_need_a_pattern(lay_out, cli, scored, clean):
    lay_out("{system}X{topic}.pan")
    cli("pyramid", "score", "in").refuses("--name-pattern")
    assert scored("in", "--name-pattern", r"(?P<system>\w+)X(?P<topic>\w+)") == clean
    assert scored("in", "--name-pattern", r"in/(?P<system>\w+)X(?P<topic>\w+)") == clean


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(", "not a regular expression"),
        ("(?P<peer>.)", "system or topic"),
        ("(?P<system>ferry)", "does not fit"),
        ("(ferry)", "does not fit"),
        ("nothing", "finds nothing"),
        ("(pan)", "different summaries"),
    ],
)
def test_bad_patterns(lay_out, cli, pattern, message):
    lay_out("{system}/{topic}.pan")
    cli("pyramid", "score", "in", "--name-pattern", pattern).refuses(message)


def test_named_systems_and_files_given_twice(lay_out, scored, clean):
    lay_out("{system}/{topic}.pan")
    assert scored("in", "in/hasty/oaks.pan") == clean
    assert {row[0] for row in scored("new=in/hasty", "in/careful")} == {"new", "careful"}


def test_one_pyramid_may_serve_several_topics(write, scored):
    for system in "ab":
        for topic, summary in zip("12", SYSTEMS, strict=True):
            write(f"in/{system}/{topic}.pan", sample(summary, "ferry"))
    assert [row[:2] for row in scored("in")] == [("a", "1"), ("a", "2"), ("b", "1"), ("b", "2")]


def test_a_lone_folder_says_that_it_averages_copies(lay_out, cli):
    lay_out("{topic}_{annotator}.pan", PAIRS[:3])
    assert "one system, 'in'" in cli("pyramid", "score", "in").err
    assert cli("pyramid", "score", "mine=in").err == ""


def test_a_missing_annotation_is_no_zero(lay_out, cli):
    lay_out("{system}/{topic}.pan", PAIRS[:-1])
    outcome = cli("pyramid", "score", "in", "--format=json")
    assert outcome.json()["systems"]["hasty"]["pyramid.raw"]["mean"] == (3 + 1) / 2
    assert "no annotation for hasty" in outcome.err


def test_manifest(lay_out, write, cli, scored, clean):
    lay_out("pans/{system}X{topic}.pan")
    lines = [f"{topic};pans\\{system}X{topic}.pan;{system}" for system, topic in PAIRS]
    header = "\ufeffOur study\r\n\r\nTopic;File;System"
    write("in/list.csv", "\r\n".join([header, *lines]))
    assert scored("--manifest=in/list.csv") == clean
    assert scored("in/pans/hastyXoaks.pan", "--manifest=in/list.csv") == clean[-1:]
    for line, message in [
        ("oaks;pans/none.pan;hasty", "no file"),
        ("oaks;pans/hastyXoaks.pan;", "'System' is empty"),
        ("oaks;pans/hastyXoaks.pan;other", "listed above"),
    ]:
        write("in/list.csv", "\n".join([header, *lines, line]))
        cli("pyramid", "score", "--manifest=in/list.csv").refuses("line 10", message)
