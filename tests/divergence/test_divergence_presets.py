"""SIMetrix's and S3's numbers, and SIMetrix's files."""

import csv
import io
import math
import re
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

import rougekit

pytestmark = pytest.mark.filterwarnings("ignore::rougekit.RougekitWarning")


@pytest.mark.parametrize("name", ["plain", "stemstop"])
def test_the_simetrix_fixture(cli, shared, name):
    stem = shared / "simetrix" / name
    files = (f"--mappings={stem}.map", f"--simetrix-config={stem}.config")
    outcome = cli("divergence", "--preset=simetrix", *files, "--per-example", "--format=csv")
    header, *rows = csv.reader(io.StringIO(outcome.out))
    titles, *expected = map(
        str.split, stem.with_suffix(".map.ieval.micro").read_text().splitlines()
    )
    assert header[2:] == titles[2:]
    assert [[row[1], row[0], *(round(float(it), 5) for it in row[2:])] for row in rows] == [
        [*row[:2], *map(float, row[2:])] for row in expected
    ]


def test_simetrix_scores_an_empty_summary_well_and_we_say_so(shared):
    folder = shared / "simetrix"
    sources = [rougekit.read_mappings(folder / "stemstop.map").sources_of(0)]
    with pytest.warns(rougekit.RougekitWarning, match="empty summary can beat"):
        scores = rougekit.divergence(
            hypotheses=[""], sources=sources, simetrix_config=folder / "stemstop.config"
        )
    assert scores.values[0, 0, 1:4].round(5).tolist() == [-0.1973, 0.34657, 0.03978]


def test_simetrix_counts_lines_without_words():
    summaries = ["---", "é\n\n \t\n", "a\n***", "\n"]
    scores = rougekit.divergence(hypotheses=summaries, sources=["?"] * 4, preset="simetrix")
    assert scores["unsmoothedJSD"].tolist() == [0, 0, 0, pytest.approx(math.log(2) / 2)]


def test_the_s3_fixture(shared):
    folder = shared / "simetrix"
    references, summaries, expected = zip(
        *map(str.split, (folder / "js2.tsv").read_text().splitlines()[1:]), strict=True
    )
    scores = rougekit.divergence(
        hypotheses=[(folder / it).read_text() for it in summaries],
        references=[(folder / it).read_text() for it in references],
        preset="s3",
    )
    np.testing.assert_allclose(scores["js2"], np.array(expected, float), atol=5e-7)


@pytest.mark.parametrize("order", [1, 2])
def test_s3_drops_only_ngrams_of_stopped_stems_and_averages(order):
    summary = "It is very_cold, and it was VERY cold in the city."
    references = ["It was very cold in the cities.", "The city was cold, very_cold it is."]
    stems, stopped = {"very": "veri", "city": "citi", "cities": "citi"}, "it is and was in the"

    def bag(text):
        tokens = [stems.get(it, it) for it in re.findall(r"\w+", text.lower())]
        grams = zip(*(tokens[at:] for at in range(order)), strict=False)
        return Counter(gram for gram in grams if set(gram) - set(stopped.split()))

    def js(one, other):
        return jensenshannon(*([it[gram] for gram in one | other] for it in (one, other))) ** 2

    scores = rougekit.divergence(
        hypotheses=[summary], references=[references], preset="s3", metrics=[f"js{order}"]
    )
    expected = np.mean([js(bag(summary), bag(it)) for it in references])
    assert scores.values.item() == pytest.approx(expected)


@pytest.mark.parametrize("preset", ["simetrix", "s3"])
@pytest.mark.parametrize("options", [{}, {"stem": False}, {"stopwords": False}, {"lang": "de"}])
def test_a_presets_signature_reruns_it(preset, options):
    texts = {"hypotheses": ["Die rivers are rising"], "sources": ["die river and it rises"]}
    first = rougekit.divergence(preset=preset, **options, **texts)
    again = rougekit.divergence(signature=first.signature, **texts)
    assert again.signature == first.signature
    assert np.array_equal(again.values, first.values)
    assert ("stem:no" in first.signature) == ("stem" in options)
    assert ("stopwords:no" in first.signature) == ("stopwords" in options)
