"""`baseline` on `articles`, the measures of extracts, and `agreement`."""

import inspect
import json
import random
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from .data import Data
from .harness import Case, Command, python, rougekit

SUMY_SHARE = 20  # sumy takes minutes, so it reads one article in so many, and its time is scaled
SUMY_CLASSES = {"lexrank": "lex_rank:LexRank", "textrank": "text_rank:TextRank", "lsa": "lsa:Lsa"}


def plain_presumm(sources: str, references: str) -> None:
    """PreSumm's greedy oracle as people write it. It imports for itself, to run as a process."""
    import re

    def grams(text: str) -> tuple[set[str], set[tuple[str, str]]]:
        words = re.sub("[^a-zA-Z0-9 ]", "", text).split()
        return set(words), {(words[at], words[at + 1]) for at in range(len(words) - 1)}

    def f_score(found: "set[Any]", wanted: "set[Any]") -> float:
        hits = len(found & wanted)
        precision, recall = hits / max(1, len(found)), hits / max(1, len(wanted))
        return 2.0 * ((precision * recall) / (precision + recall + 1e-8))

    with open(sources, encoding="utf-8") as articles, open(references, encoding="utf-8") as wanted:
        for source, reference in zip(articles, wanted, strict=True):
            sentences = [grams(sentence) for sentence in source.split("<n>")]
            words, pairs = grams(reference.replace("<n>", " "))
            taken: list[int] = []
            best = 0.0
            for _ in range(3):
                choice = None
                for number in range(len(sentences)):
                    if number not in taken:
                        own = [sentences[at] for at in (*taken, number)]
                        score = f_score(set().union(*(one[0] for one in own)), words)
                        score += f_score(set().union(*(one[1] for one in own)), pairs)
                        if score > best:
                            best, choice = score, number
                if choice is None:
                    break
                taken.append(choice)
            print(*sorted(taken))


def sumy_extracts(method: str, sources: list[list[str]]) -> list[str]:
    """As sumy's own command runs it, with stems and stopwords, but given the sentences."""
    from importlib import import_module

    from nltk import word_tokenize
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.utils import get_stop_words

    class Words:
        """sumy's words, without the sentence model that its tokenizer would download."""

        def to_words(self, sentence: str) -> tuple[str, ...]:
            return tuple(filter(Tokenizer._is_word, word_tokenize(sentence, preserve_line=True)))

    module, _, name = SUMY_CLASSES[method].partition(":")
    kind = getattr(import_module(f"sumy.summarizers.{module}"), f"{name}Summarizer")
    summarizer = kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    paragraphs = (Paragraph([Sentence(text, Words()) for text in own]) for own in sources)
    return ["\n".join(map(str, summarizer(ObjectDocumentModel([one]), 3))) for one in paragraphs]


def cases(data: Data) -> Iterator[Case]:
    folder = data.workload("articles")
    source, reference = folder / "source.txt", folder / "ref1.txt"

    def oracle(*options: str) -> Command:
        files = "--source", source, "--ref", reference
        return rougekit("baseline", "oracle", *files, *options, "--format=indices")

    call = f"plain_presumm({str(source)!r}, {str(reference)!r})"
    plain = python(inspect.getsource(plain_presumm) + call)
    name = "Shell, greedy oracle, `--preset presumm`"
    yield Case(name, oracle("--preset=presumm"), plain, "plain Python", bytes.__eq__, "25×")
    yield Case("Shell, greedy oracle", oracle())
    yield Case("Shell, exact oracle", oracle("--exact"), target="10 s")
    yield Case("Shell, exact oracle, 5 sentences", oracle("--exact", "--sentences=5"), slow=True)
    yield Case("Shell, greedy oracle, `rougeLsum`", oracle("--metric=rougeLsum"), slow=True)
    for method in SUMY_CLASSES:
        ours = rougekit("baseline", method, "--source", source)
        peer = _sumy_on_a_share(method, source)
        name, label = f"Shell, `{method}`", f"sumy, {SUMY_SHARE} × a {SUMY_SHARE}th"
        yield Case(name, ours, peer, label, target="50×", peer_scale=SUMY_SHARE)
    for method in ("lead", "centroid"):
        yield Case(f"Shell, `{method}`", rougekit("baseline", method, "--source", source))
    files = "--hyp", reference, "--source", source
    yield Case("Shell, the measure `lsa`", rougekit("score", *files, "--metrics=lsa"))
    yield from _agreement(data)


def _sumy_on_a_share(method: str, source: Path) -> Callable[[], list[str]]:
    def run() -> list[str]:
        with source.open(encoding="utf-8") as lines:
            some = islice(lines, 0, None, SUMY_SHARE)
            return sumy_extracts(method, [line.strip().split(" <n> ") for line in some])

    return run


def _agreement(data: Data) -> Iterator[Case]:
    draw = random.Random(data.seed)
    for items in (1_600, 100_000):
        truths = (draw.randint(1, 4) for _ in range(items))
        rows = (",".join(str(truth + draw.randint(0, 1)) for _ in range(5)) for truth in truths)
        path = data.file(f"raters-{items}.csv", ["r1,r2,r3,r4,r5", *rows])
        peer = python(
            "import krippendorff, numpy\n"
            f"ratings = numpy.loadtxt({str(path)!r}, delimiter=',', skiprows=1).T\n"
            "print(krippendorff.alpha(ratings, level_of_measurement='ordinal'))"
        )
        ours = ("agreement", path, "--level=ordinal", "--format=json")
        name = f"Shell, `agreement`, {items:,} items, 5 raters"
        yield Case(
            f"{name}, no interval",
            rougekit(*ours, "--resamples=0"),
            peer,
            "krippendorff",
            _same_alpha,
        )
        yield Case(name, rougekit(*ours))


def _same_alpha(ours: bytes, peer: bytes) -> bool:
    return bool(abs(json.loads(ours)["alphas"][0]["alpha"] - float(peer)) < 1e-12)
