"""The summary files that a ROUGE config names, as bytes with one sentence on each line."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, repeat, zip_longest

from rougekit import limits
from rougekit.corpus import Corpus, check_group_size
from rougekit.errors import RougekitError, some_of, warn
from rougekit.files import note_inputs, stored_bytes, unreadable
from rougekit.io.rouge_config import ConfigEntry
from rougekit.packed import ABSENT, END, Column, Texts
from rougekit.parallel import available_cores, run_all

# A sentence runs up to a '<' or through its line feed, which counts towards a limit in bytes.
SEE_SENTENCE = (
    rb'(?m)^<a (?:size="[0-9]+" )?name="[0-9]+">\[[0-9]+\]</a>[ \t\r\f\v]+'
    rb'<a href="#[0-9]+" id=[0-9]+>([^<\n]*)(\n|[^\n]*)'
)
ISI_SENTENCE = rb'(?m)^<S SNTNO="[0-9a-z,]+">([^<\n]+)</S>'
EMPTY_SEE = r'\s*<html>.{0,200}?<body bgcolor="white">\s*</body>\s*</html>\s*'
FILES_IN_A_TASK = 500
READING_THREADS = 2  # one can be in a system call while the other has the GIL

Prepare = Callable[[bytes, str], bytes]
"""From a file's bytes and its path to bytes that are safe to pack."""


def marked_sentences(text: str) -> str | None:
    """The sentences of a SEE or an ISI file, a line for each. None for any other text."""
    if "<a " not in text and "<S " not in text:
        is_empty_see = "<html>" in text and re.fullmatch(EMPTY_SEE, text, re.DOTALL)
        return "" if is_empty_see else None
    data = text.encode("utf-8", "replace")
    see = [(start + rest).partition(b"</a>")[0] for start, rest in re.findall(SEE_SENTENCE, data)]
    sentences = see or re.findall(ISI_SENTENCE, data)
    return b"\n".join(map(bytes.strip, sentences)).decode() if sentences else None


class SummaryFiles:
    """Reads each file once, and remembers what deserves a warning."""

    def __init__(self, config: str, prepare: Prepare, whole_sentences: bool) -> None:
        """ROUGE-1.5.5 ends a SEE sentence at its first '<'; `whole_sentences` reads on to </a>."""
        self.config = config
        self.prepare = prepare
        self.whole_sentences = whole_sentences
        self.cut_sentences: list[str] = []  # the file of each
        self._texts: dict[str, dict[str, bytes]] = {}  # by format and path

    def corpus(
        self, evaluations: Sequence[ConfigEntry], peers: Sequence[str], jobs: int | None = None
    ) -> Corpus:
        models = [evaluation.model_paths() for evaluation in evaluations]
        check_group_size(max(map(len, models)))
        paths: list[Sequence[str]] = [
            [evaluation.peer_path(peer) for evaluation in evaluations] for peer in peers
        ]
        paths += zip_longest(*models, fillvalue="")
        formats = [evaluation.format for evaluation in evaluations]
        for stated in dict.fromkeys(formats):
            chosen = [own == stated for own in formats]
            named_by: dict[str, ConfigEntry] = {}
            for column in paths:
                named_by.update(compress(zip(column, evaluations, strict=True), chosen))
            named_by.pop("", None)
            self._texts[stated] = self._read(stated, named_by, jobs)
        known = [self._texts[stated] for stated in formats]
        columns: list[Column] = [
            Texts([END.join([*map(dict.get, known, column, repeat(ABSENT)), b""])])
            for column in paths
        ]
        for peer in peers:
            if absent := [
                evaluation.id for evaluation in evaluations if peer not in evaluation.peers
            ]:
                warn(f"peer {peer} is left out of evaluation {some_of(absent)}, which lacks it")
        systems = dict(zip(peers, columns, strict=False))
        return Corpus(
            [evaluation.id for evaluation in evaluations],
            systems,
            columns[len(peers) :],
            presplit=True,
        )

    def texts(self) -> Iterator[tuple[str, bytes]]:
        return chain.from_iterable(texts.items() for texts in self._texts.values())

    def _read(
        self, stated: str, named_by: dict[str, ConfigEntry], jobs: int | None
    ) -> dict[str, bytes]:
        paths = list(named_by)
        note_inputs(paths)
        tasks = [paths[at : at + FILES_IN_A_TASK] for at in range(0, len(paths), FILES_IN_A_TASK)]
        threads = min(jobs or available_cores(), READING_THREADS)
        contents = run_all(partial(self._contents, named_by), tasks, threads, "reading")
        texts = list(map(self.prepare, chain.from_iterable(contents), paths))
        if stated == "SEE":
            texts = list(map(self._see_sentences, texts, paths))
        elif stated == "ISI":
            texts = [b"\n".join(re.findall(ISI_SENTENCE, data)) for data in texts]
        if texts and not any(texts):
            raise RougekitError(
                f"{self.config}: no file holds a sentence in the {stated} format, not even"
                f" {paths[0]}; state the format that the files are in"
            )
        return dict(zip(paths, texts, strict=True))

    def _contents(self, named_by: dict[str, ConfigEntry], paths: list[str]) -> list[bytes]:
        contents = []
        for path in paths:
            try:
                data = stored_bytes(path, limits.TEXT_BYTES)
            except (OSError, ValueError) as error:
                place = f"{self.config}, line {named_by[path].line}"
                raise RougekitError(f"{place}: {unreadable(path, error)}") from None
            if data is None:
                raise limits.too_large(path, limits.TEXT_BYTES, "check that it is one summary")
            contents.append(data)
        return contents

    def _see_sentences(self, data: bytes, path: str) -> bytes:
        sentences = []
        for sentence, rest in re.findall(SEE_SENTENCE, data):
            lost = rest.partition(b"</a>")[0]
            if rest == b"\n":
                sentence += b" "
            elif lost and self.whole_sentences:
                sentence += lost
            elif lost:
                self.cut_sentences.append(path)
            sentences.append(sentence)
        return b"\n".join(filter(None, sentences))
