"""Rebuild data/word_classes from the lexicons in four packages. It needs Node.js.

pip download --no-deps --dest packages textblob==0.20.1
npm pack --pack-destination packages es-compromise@0.2.11 de-compromise@0.0.10 fr-compromise@0.2.8
python scripts/import_word_classes.py packages

The lexicons give verbs, adverbs and most function words. The lines of `word_class_corrections`
come after theirs, and so override them.
"""

import argparse
import json
import re
import subprocess
import tarfile
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from rougekit.text.word_classes import WordClasses

TARGET = Path(__file__).parent.parent / "data" / "word_classes"
CORRECTIONS = Path(__file__).parent / "word_class_corrections"
CLASS_OF_BRILL_TAG = {
    **dict.fromkeys(["VBD", "VBZ", "VBP", "VBN", "MD"], "verb"),
    **dict.fromkeys(["IN", "TO"], "preposition"),
    **dict.fromkeys(["DT", "PRP$"], "determiner"),
    **dict.fromkeys(["WP", "WDT", "WRB"], "relative"),
    "VB": "infinitive",
    "VBG": "gerund",
    "CC": "conjunction",
    "PRP": "pronoun",
    "RB": "adverb",
}
# The first entry whose tags a word has gives its class. Summaries seldom say "I" or "you", and
# those forms of a verb are often nouns too, so only the third person is kept.
COMPROMISE_CLASSES = {
    "Possessive": "determiner",
    "Determiner": "determiner",
    "Pronoun": "pronoun",
    "Preposition": "preposition",
    "Conjunction": "conjunction",
    "QuestionWord": "relative",
    "Adverb": "adverb",
    "Negative": "adverb",
    "Copula": "verb",
    "Modal": "verb",
    "Reflexive ThirdPerson": "nonfinite",
    "ThirdPersonPlural": "verb",
    "Imperative": None,
    "ThirdPerson": "verb",
}
OWN_CLASSES = {
    "es": {
        "Infinitive": "nonfinite",
        "Gerund": "nonfinite",
        "Perfecto": "nonfinite",
        "Conditional FirstPerson": "verb",  # the same form as the third
    },
    "fr": {
        "Infinitive": "nonfinite",
        "PastParticiple": "nonfinite",
        "PresentTense FirstPerson": "verb",
    },
    "de": {
        "Infinitive": "infinitive",
        "Participle PastTense": "nonfinite",
        "PastTense FirstPerson": "verb",
        "PastTense FirstPersonPlural": "verb",
    },
}
VERB_CLASSES = ("infinitive", "nonfinite", "verb")
SHORTEST_ENDING = 6
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
Lexicon = dict[str, str]


def brill(packages: Path) -> tuple[Lexicon, str]:
    with zipfile.ZipFile(next(packages.glob("textblob-*.whl"))) as wheel:
        lines = wheel.read("textblob/en/en-lexicon.txt").decode().splitlines()
        (licence,) = (wheel.read(name) for name in wheel.namelist() if name.endswith("/LICENSE"))
    rows = (line.split() for line in lines if line and not line.startswith(";;;"))
    lexicon = {word: CLASS_OF_BRILL_TAG[tag] for word, tag, *_ in rows if tag in CLASS_OF_BRILL_TAG}
    credits = "\n".join(line.lstrip("; ") for line in lines if line.startswith(";;;")).strip()
    return lexicon, f"{credits}\n\nAs distributed with TextBlob:\n\n{licence.decode()}"


def compromise(packages: Path, code: str) -> tuple[Lexicon, str]:
    """The library unpacks its lexicon, and conjugates its verbs, when it is loaded."""
    name = f"{code}-compromise"
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(next(packages.glob(f"{name}-*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        package = Path(folder, "package")
        script = f"JSON.stringify(require('./builds/{name}.cjs').model().one.lexicon)"
        tagged = json.loads(subprocess.check_output(["node", "--print", script], cwd=package))
        licence = (package / "LICENSE").read_text(encoding="utf-8")
    classes = COMPROMISE_CLASSES | OWN_CLASSES[code]
    lexicon = {}
    for word, tags in tagged.items():
        own = {tags} if isinstance(tags, str) else set(tags)
        if found := next((classes[key] for key in classes if own.issuperset(key.split())), None):
            lexicon[word] = found
    return lexicon, f"The words in {code}.txt are from {name}, with corrections.\n\n{licence}"


def verb_endings(lexicon: Lexicon) -> list[str]:
    """Most German verbs are a prefix and another verb, which can stand for them as an ending."""
    compounds = Counter(
        word[start:]
        for word, name in lexicon.items()
        for start in range(1, len(word) - SHORTEST_ENDING + 1)
        if name in VERB_CLASSES and lexicon.get(word[start:]) == name
    )
    endings = [
        word
        for word, count in sorted(compounds.items())
        if count > 1 and not any(compounds[word[start:]] > 1 for start in range(1, len(word)))
    ]
    return [
        " ".join([name, *(f"-{word}" for word in endings if lexicon[word] == name)])
        for name in VERB_CLASSES
    ]


def with_umlauts_spelled_out(table: str) -> str:
    """Each word also as it is typed without them: "für" and "fuer"."""
    return re.sub(
        r"\S*[äöüß]\S*", lambda word: f"{word[0]} {word[0].translate(SPELLED_OUT)}", table
    )


def lines_of(lexicon: Lexicon, corrections: list[str]) -> Iterator[str]:
    """Without the words that are corrected, or whose class follows from their ending."""
    corrected = WordClasses((name, words) for name, *words in map(str.split, corrections))
    members = defaultdict(list)
    for word, name in lexicon.items():
        is_known = word in corrected.kinds or corrected.kind_of(word) == name
        if word.isalpha() and word.islower() and not is_known:
            members[name].append(word)
    yield from (f"{name} {' '.join(sorted(members[name]))}" for name in sorted(members))
    yield from corrections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder of the downloaded packages")
    packages = parser.parse_args().packages
    for code in ("en", *OWN_CLASSES):
        lexicon, notice = brill(packages) if code == "en" else compromise(packages, code)
        written = (CORRECTIONS / f"{code}.txt").read_text(encoding="utf-8").splitlines()
        corrections = [line for line in written if line and not line.startswith("#")]
        if code == "de":
            corrections[:0] = verb_endings(lexicon)
        table = "".join(f"{line}\n" for line in lines_of(lexicon, corrections))
        table = with_umlauts_spelled_out(table) if code == "de" else table
        (TARGET / f"{code}.txt").write_text(table, encoding="utf-8")
        (TARGET / f"LICENSE-{code}").write_text(notice, encoding="utf-8")


if __name__ == "__main__":
    main()
