"""The quick reading of a plain ROUGE config must equal the XML parser's, or leave it to that."""

import random

from conftest import ROOT

from rougekit.io.rouge_config import ConfigEntry, parsed_entries, plain_entries

PARTS = [
    "<PEER-ROOT>\n  /a/peers\n</PEER-ROOT>",
    "<MODEL-ROOT>models</MODEL-ROOT>",
    '<INPUT-FORMAT TYPE="SEE">\n</INPUT-FORMAT>',
    '<PEERS><P ID="1">p.txt</P>\n<P ID="b"> q </P></PEERS>',
    '<MODELS>\n<M ID="A">m.A</M><M ID="B">m.B</M><M ID="A">m.C</M></MODELS>',
]
DAMAGE = [*' \t\r\n<>"/&é\0', "", "\r\n", "&amp;", "]]>", "<!-- -->", "</P>", "2", *PARTS]


def fields(entries):
    return [[getattr(entry, name) for name in ConfigEntry.__slots__] for entry in entries]


def test_a_damaged_config_is_read_alike_or_not_at_all():
    rng, taken = random.Random(1), 0
    for _ in range(3000):
        bodies = ("\n".join(rng.sample(PARTS, 5)) for _ in range(2))
        text = "".join(f'<EVAL ID="{at}">\n{body}\n</EVAL>\n' for at, body in enumerate(bodies, 1))
        text = f'<?xml version="1.0"?>\n<ROUGE-EVAL version="1.55">\n{text}</ROUGE-EVAL>\n'
        at = rng.randrange(len(text))
        data = (text[:at] + rng.choice(DAMAGE) + text[at + rng.randrange(2) :]).encode()
        if entries := plain_entries(data):
            assert fields(entries) == fields(parsed_entries(data, "")), data
            taken += 1
    assert 100 < taken < 2000


def test_the_usual_config_is_plain():
    data = (ROOT / "configs/demo/rouge.xml").read_bytes()
    assert fields(plain_entries(data)) == fields(parsed_entries(data, ""))
