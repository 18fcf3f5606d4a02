"""Score each DBS summary against the others of its topic, beside the published "R-1 man"."""

from pathlib import Path

from lxml import etree

import rougekit

SUMMARIES = Path(__file__).resolve().parents[2] / "shared/data/dbs/dbs-summary.xml"
# Topics 1 to 10 of Tauchmann and Mieskes (2020), Table 1: the ID in DBS, and their figure
PUBLISHED = {
    10: 0.45,
    8: 0.49,
    6: 0.46,
    4: 0.42,
    2: 0.39,
    9: 0.36,
    7: 0.42,
    5: 0.58,
    11: 0.55,
    3: 0.42,
}


def main() -> None:
    corpus = etree.parse(SUMMARIES)
    print("| Topic | Summaries | Published | rougekit |\n|--:|--:|--:|--:|")
    for number, (topic, published) in enumerate(PUBLISHED.items(), 1):
        texts = [
            element.text or "" for element in corpus.iterfind(f"topic[@id='{topic}']/summary/text")
        ]
        others = [texts[:at] + texts[at + 1 :] for at in range(len(texts))]
        scores = rougekit.score(
            hypotheses=texts, references=others, preset="rouge155", word_limit=500
        )
        print(f"| {number} | {len(texts)} | {published} | {scores.mean('rouge1.recall'):.4f} |")


if __name__ == "__main__":
    main()
