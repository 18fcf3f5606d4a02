"""What the model-based measures share: their texts, their default models and their results."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError, warn
from rougekit.measures.rouge.settings import ScoreSettings
from rougekit.models.model import Model
from rougekit.packed import Column
from rougekit.resampling import Floats
from rougekit.scores import Pooling
from rougekit.text.analyzer import Analyzer
from rougekit.text.spelling import composed

Step = TypeVar("Step")

CONTINUATION = "##"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
# They make up about 14% of English prose, and next to nothing of another language.
_COMMONEST_ENGLISH = frozenset(["the", "of", "and", "to", "is", "with"])


class Part(NamedTuple):
    """Some columns of a `Scores`, and what they add to its signature."""

    columns: Sequence[str]
    values: Floats  # [system, example, column]
    facts: Mapping[str, str]
    pooling: Pooling | None = None


class PlainText:
    """Gives a model a text as it is written, less sentence markers and within any length limit."""

    def __init__(self, corpus: Corpus, settings: ScoreSettings) -> None:
        self._presplit = corpus.presplit
        analysis = settings.analysis._replace(markers=True, find_sentences=False)
        self._cutter = Analyzer(analysis)
        finds = not (corpus.presplit or settings.sentence_sep)
        self._splitter = Analyzer(
            analysis._replace(find_sentences=finds, word_limit=0, byte_limit=0)
        )

    def whole(self, text: str) -> str:
        # Tokenizers refuse a lone surrogate, and a cased BERT knows no word with a loose accent.
        text = composed(text.encode("utf-8", "replace").decode())
        joined = " ".join(self._cutter.sentences(text))
        is_untouched = joined.split() == text.split() and not self._presplit
        return text.strip() if is_untouched else joined

    def source_sentences(self, source: str) -> list[str]:
        return self._splitter.sentences(source)


def check_tokens(count: int, place: str) -> None:
    if count > limits.COMPARED_TOKENS:
        raise RougekitError(
            f"{place} has {count:,} tokens, and the limit for model-based measures is"
            f" {limits.COMPARED_TOKENS:,}; set a word limit"
        )


def check_lengths(corpus: Corpus, settings: ScoreSettings) -> None:
    """Refuse what is plainly too long before a model loads. Its tokenizer could fill the memory."""
    plain = PlainText(corpus, settings)
    references = corpus.references if set(settings.model_measures) != {"blanc"} else ()
    for column in (*corpus.systems.values(), *references):
        for example, text in zip(corpus.ids, column, strict=True):
            if text is not None and len(text) > limits.COMPARED_TOKENS:
                place, kept = f"a text of example {example}", plain.whole(text)
                check_tokens(len(kept.split()), place)
                limits.check_range(
                    f"the number of characters in {place}", len(kept), 0, limits.COMPARED_CHARACTERS
                )


def model_options(settings: ScoreSettings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in ("device", "precision", "allow_unknown")}


def check_readable(
    model: Model, corpus: Corpus, compared: Sequence[Column], settings: ScoreSettings
) -> None:
    """Comes before the model has run. `compared` is the references or the sources."""
    texts = filter(None, chain(*corpus.systems.values(), *compared))
    model.check_readable(map(PlainText(corpus, settings).whole, texts))


def default_model(corpus: Corpus, settings: ScoreSettings, english: str, multilingual: str) -> str:
    if settings.lang:
        return english if settings.analysis.language == "en" else multilingual
    texts = islice(filter(None, (corpus.references or corpus.sources)[0]), 100)
    sample = " ".join(text[:1000] for text in texts).lower()
    words = sample.split()
    if len(sample) > 500 and sum(it in _COMMONEST_ENGLISH for it in words) < 0.02 * len(words):
        warn(f"{english} is for English, which these texts seem not to be; give --lang")
    return english


def wordpieces(model: Model, measure: str) -> list[str]:
    """Each id's token, for the measures whose rules are about the pieces of BERT's words."""
    pieces: list[str] = model.tokenizer.convert_ids_to_tokens(list(range(len(model.tokenizer))))
    if type(model.tokenizer.backend_tokenizer.model).__name__ != "WordPiece":
        raise RougekitError(
            f"{measure} needs a model of the BERT family, with WordPiece tokens, and"
            f" {model.source.name} is not one; try {MULTILINGUAL_BERT}"
        )
    return pieces


def with_progress(steps: Iterable[Step], total: int, label: str) -> Iterable[Step]:
    from tqdm import tqdm

    return tqdm(steps, label, total, leave=False, unit="example", disable=None, smoothing=0)
