"""What the measures that ask a model share: their options, default models and limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, TypeVar

from rougekit import limits
from rougekit.corpus import Corpus
from rougekit.errors import RougekitError
from rougekit.measures.contract import Family
from rougekit.models.model import Model
from rougekit.models.options import ModelOptions
from rougekit.options import option
from rougekit.packed import Column
from rougekit.settings import WORD_OPTIONS
from rougekit.text.languages import find_language
from rougekit.text.plain import PlainText

Step = TypeVar("Step")

CONTINUATION = "##"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"


@dataclass(frozen=True, kw_only=True)
class ModelFamily(ModelOptions, Family):
    needs_model = True
    without = (*WORD_OPTIONS, "own_pooling")

    precision: Literal["float32", "bfloat16"] = option(
        "float32", "bfloat16 is quicker on some hardware, and less exact."
    )

    @property
    def named_model(self) -> str | None:
        """Each measure also has an option of its own for this, such as --blanc-model."""
        own = (getattr(self, name) for name in self.declared() if name.endswith("_model"))
        return next(filter(None, own), self.model)

    def chosen_model(self, english: str, multilingual: str) -> str:
        return self.named_model or (english if self.is_english else multilingual)

    def require_model(self, kind: str) -> None:
        """For a measure that has a default model only for English."""
        if not (self.is_english or self.named_model):
            name = self.measures[0].name
            raise RougekitError(
                f"{name} has a default model only for English; name {kind} that was trained on"
                f" {find_language(str(self.lang)).name}, as in '{name}(model=NAME)'"
            )

    @property
    def loading(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("device", "precision", "allow_unknown")}

    def english_rules(self) -> str | None:
        if self.named_model:
            return super().english_rules()
        return f"the default model of {self.measures[0].name}"

    def check(self, corpus: Corpus) -> None:
        """Refuse what is plainly too long. A model's tokenizer could fill the memory."""
        plain = PlainText(corpus, self.analysis)
        has_references = any("references" in measure.needs for measure in self.measures)
        references = corpus.references if has_references else ()
        for column in (*corpus.systems.values(), *references):
            for example, text in zip(corpus.ids, column, strict=True):
                if text is not None and len(text) > limits.COMPARED_TOKENS:
                    place, kept = f"a text of example {example}", plain.whole(text)
                    check_tokens(len(kept.split()), place)
                    characters = f"the number of characters in {place}"
                    limits.check_range(characters, len(kept), 0, limits.COMPARED_CHARACTERS)

    def check_readable(self, model: Model, corpus: Corpus, compared: Sequence[Column]) -> None:
        """Comes before the model has run. `compared` is the references or the sources."""
        texts = filter(None, chain(*corpus.systems.values(), *compared))
        model.check_readable(map(PlainText(corpus, self.analysis).whole, texts))


def check_tokens(count: int, place: str) -> None:
    if count > limits.COMPARED_TOKENS:
        raise RougekitError(
            f"{place} has {count:,} tokens, and the limit for model-based measures is"
            f" {limits.COMPARED_TOKENS:,}; set a word limit"
        )


def wordpieces(model: Model, measure: str) -> list[str]:
    """Each id's token, for the measures whose rules are about the pieces of BERT's words."""
    pieces: list[str] = model.tokenizer.convert_ids_to_tokens(list(range(len(model.tokenizer))))
    if type(model.tokenizer.backend_tokenizer.model).__name__ != "WordPiece":
        raise RougekitError(
            f"{measure} needs a model of the BERT family, with WordPiece tokens, and"
            f" {model.source.name} is not one; try {MULTILINGUAL_BERT}"
        )
    return pieces


def punkt_sentences(text: str, flag: str) -> list[str]:
    try:
        from nltk.tokenize import sent_tokenize

        return list(sent_tokenize(text))
    except (ImportError, LookupError):
        raise RougekitError(
            f"{flag} nltk needs NLTK and its data; run `pip install nltk` and"
            " `python -m nltk.downloader punkt_tab`"
        ) from None


def with_progress(steps: Iterable[Step], total: int, label: str) -> Iterable[Step]:
    from tqdm import tqdm

    return tqdm(steps, label, total, leave=False, unit="example", disable=None, smoothing=0)
