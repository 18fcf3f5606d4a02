"""A transformer model that is loaded when needed and run in cached batches."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from rougekit.errors import RougekitError, printable
from rougekit.models.batches import Tokens, in_portions, length_sorted_batches
from rougekit.models.cache import OutputCache
from rougekit.models.coverage import unknown_share
from rougekit.models.deberta import trim_relative_positions
from rougekit.models.extra import require_models_extra
from rougekit.models.hardware import choose_device, choose_precision
from rougekit.models.onednn import use_onednn
from rougekit.models.source import ModelSource
from rougekit.text.spelling import composed

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from torch import Tensor

    # Given the network and a padded batch, the output for each row of the batch.
    Forward = Callable[[Any, dict[str, Tensor]], Iterable[Tensor]]

_USUAL_TOKEN_LIMIT = 512
_MOSTLY = 0.5
_SAMPLE_CHARACTERS = 200_000  # a source may be far longer than a tokenizer can take


class Model:
    """A model by hub name or folder. `head` names the transformers class that loads it."""

    wider_model: str | None = None
    """A model that does the same job, and reads more scripts"""
    # A CPU is quickest while a batch fits in its caches; a GPU needs more to keep it busy.
    cpu_batch_tokens, gpu_batch_tokens = 1536, 16384

    def __init__(
        self,
        name: str,
        head: str = "AutoModel",
        *,
        device: str = "auto",
        precision: str = "float32",
        allow_unknown: bool = False,
    ) -> None:
        require_models_extra()
        self.head = head
        self.allow_unknown = allow_unknown
        self.device = choose_device(device)
        self.precision = choose_precision(precision, self.device)
        self.source = ModelSource.find(name)
        self._cache = OutputCache(f"{self.source.version}-{self.precision}")

    @property
    def uses(self) -> list[str]:
        """What decides its outputs, for the signature."""
        return [self.source.identity]

    @cached_property
    def config(self) -> Any:
        """The model's transformers configuration."""
        return self._load("AutoConfig")

    @cached_property
    def tokenizer(self) -> Any:
        """The model's transformers tokenizer."""
        return self._load("AutoTokenizer")

    @cached_property
    def network(self) -> Any:
        """The weights on the device. A run that is wholly cached never loads them."""
        import torch
        import transformers

        renamed = int(transformers.__version__.split(".")[0]) >= 5
        dtype = {"dtype" if renamed else "torch_dtype": getattr(torch, self.precision)}
        network, report = self._load(self.head, output_loading_info=True, **dtype)
        # transformers fills missing weights with random numbers. Encoders often lack a pooler.
        if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise RougekitError(
                f"the model {self.source.name} has no weights for {missing[0]}; "
                "choose one that was trained for this task"
            )
        trim_relative_positions(network)
        if self.device.type == "cpu":
            use_onednn(network)
        return network.to(self.device).eval()

    @cached_property
    def token_limit(self) -> int:
        """The most tokens in one input, special ones included."""
        positions = int(getattr(self.config, "max_position_embeddings", _USUAL_TOKEN_LIMIT))
        if positions < 0:  # XLNet has no limit of its own
            return _USUAL_TOKEN_LIMIT
        stated = int(self.tokenizer.model_max_length)
        # Where the tokenizer states no limit, allow for the two positions that RoBERTa reserves.
        return stated if stated <= positions else positions - 2

    def ids(self, text: str) -> list[int]:
        """Of all of a text, with no special token added."""
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def unreadable(self, texts: Iterable[str]) -> Iterator[tuple[int, str, float]]:
        """The place, text and lost share of each text that becomes mostly unknown tokens."""
        if self.allow_unknown:
            return
        for portion in in_portions(enumerate(map(_sample, texts)), lambda entry: len(entry[1])):
            samples = [sample for _, sample in portion]
            encoded = self.tokenizer(samples, add_special_tokens=False, verbose=False)
            for (at, sample), ids in zip(portion, encoded["input_ids"], strict=True):
                if (share := unknown_share(self.tokenizer, sample, ids)) > _MOSTLY:
                    yield at, sample, share

    def check_readable(self, texts: Iterable[str]) -> None:
        """All unknown tokens look alike, so two unrelated texts of them would match in full."""
        for _, text, share in self.unreadable(texts):
            is_widest = self.wider_model in (None, self.source.name)
            other = "one for this script" if is_widest else self.wider_model
            raise RougekitError(
                f'the model {self.source.name} cannot read "{printable(text[:40])}", of which'
                f" {share:.0%} becomes unknown tokens; give the texts' --lang, or a --model such as"
                f" {other}. For a stray text, --allow-unknown scores it all the same"
            )

    def windows(
        self,
        texts: Sequence[str],
        pairs: Sequence[str] | None = None,
        *,
        overlap: int = 0,
        limit: int | None = None,
    ) -> tuple[list[Tokens], list[int]]:
        """Inputs that cover all of each text, and the index of the text that each comes from.

        A text over the limit becomes several windows, each with the whole of its pair, if any.
        """
        windows: list[Tokens] = []
        owners: list[int] = []
        cut = self._windows_at_once if self.tokenizer.is_fast else self._windows_one_by_one
        for places in in_portions(range(len(texts)), lambda at: len(texts[at])):
            some_pairs = None if pairs is None else [pairs[at] for at in places]
            some = [texts[at] for at in places]
            for window, owner in cut(some, some_pairs, overlap, limit or self.token_limit):
                windows.append(window)
                owners.append(places[owner])
        return windows, owners

    def _windows_at_once(
        self, texts: list[str], pairs: list[str] | None, overlap: int, limit: int
    ) -> Iterator[tuple[Tokens, int]]:
        encoded = self.tokenizer(
            texts,
            pairs,
            truncation="only_first",
            max_length=limit,
            stride=overlap,
            return_overflowing_tokens=True,
            return_attention_mask=False,
        )
        ids = encoded["input_ids"]
        types = encoded.get("token_type_ids") or [()] * len(ids)
        return zip(map(Tokens, ids, types), encoded["overflow_to_sample_mapping"], strict=True)

    def _windows_one_by_one(
        self, texts: list[str], pairs: list[str] | None, overlap: int, limit: int
    ) -> Iterator[tuple[Tokens, int]]:
        """For the tokenizers written in Python, such as BERTweet's, which make no windows."""
        encode = partial(self.tokenizer.encode, add_special_tokens=False, verbose=False)
        for at, text in enumerate(texts):
            ids, pair = encode(text), None if pairs is None else encode(pairs[at])
            frame = self.tokenizer.num_special_tokens_to_add(pair is not None)
            room = limit - frame - len(pair or ())
            for start in range(0, max(1, len(ids) - overlap), room - overlap):
                window = self.tokenizer.prepare_for_model(ids[start : start + room], pair)
                yield Tokens(window["input_ids"], window.get("token_type_ids", ())), at

    def run(
        self, task: str, inputs: Sequence[Tokens], forward: Forward, store: bool = True
    ) -> list[NDArray[Any]]:
        """The output for each input, computing only those distinct inputs that are not cached.

        `task` must name all that `forward` depends on; up to any colon, it labels the progress bar.
        Outputs too large to keep can do without `store`.
        """
        from tqdm import tqdm

        keys = [tokens.digest(task) for tokens in inputs]
        distinct = dict(zip(keys, inputs, strict=True))
        outputs = self._cache.read(distinct)
        pending = {key: tokens for key, tokens in distinct.items() if key not in outputs}
        budget = self.cpu_batch_tokens if self.device.type == "cpu" else self.gpu_batch_tokens
        total = sum(len(tokens.ids) for tokens in pending.values())
        label = task.partition(":")[0]
        with tqdm(
            total=total, desc=label, unit="token", unit_scale=True, leave=False, disable=None
        ) as progress:
            for batch in length_sorted_batches(pending, budget):
                rows = [pending[key] for key in batch]
                computed = dict(zip(batch, self._compute(rows, forward), strict=True))
                if store:
                    self._cache.write(computed)
                outputs.update(computed)
                progress.update(sum(len(tokens.ids) for tokens in rows))
        return [outputs[key] for key in keys]

    def _compute(self, rows: Sequence[Tokens], forward: Forward) -> list[NDArray[Any]]:
        import torch

        width = max(len(row.ids) for row in rows)

        def padded(sequences: Iterable[Sequence[int]], filler: int = 0) -> Tensor:
            table = [[*numbers, *[filler] * (width - len(numbers))] for numbers in sequences]
            return torch.tensor(table, device=self.device)

        batch = {
            "input_ids": padded((row.ids for row in rows), self.tokenizer.pad_token_id or 0),
            "attention_mask": padded([1] * len(row.ids) for row in rows),
        }
        if any(row.types for row in rows):
            batch["token_type_ids"] = padded(row.types for row in rows)
        try:
            network = self.network
            with torch.inference_mode():
                return [
                    (output.float() if output.is_floating_point() else output).cpu().numpy()
                    for output in forward(network, batch)
                ]
        except torch.cuda.OutOfMemoryError as error:
            raise RougekitError(
                f"{self.device} has too little memory for {self.source.name}; "
                "choose a smaller model or the device 'cpu'"
            ) from error

    def _load(self, loader: str, **options: Any) -> Any:
        import transformers

        try:
            with _quiet_transformers():
                return getattr(transformers, loader).from_pretrained(
                    self.source.name,
                    revision=self.source.revision,
                    trust_remote_code=False,
                    **options,
                )
        except Exception as error:  # Each file format and back end has errors of its own.
            reason = next(iter(str(error).strip().splitlines()), type(error).__name__)
            raise RougekitError(f"cannot load the model {self.source.name}: {reason}") from error


def _sample(text: str) -> str:
    return composed(text[:_SAMPLE_CHARACTERS].encode("utf-8", "replace").decode())


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    """Hide the loading reports, whose one important finding `Model.network` checks itself."""
    from transformers.utils import logging

    controls: Any = logging
    verbosity, had_bars = controls.get_verbosity(), controls.is_progress_bar_enabled()
    controls.set_verbosity_error()
    if not sys.stderr.isatty():
        controls.disable_progress_bar()
    try:
        yield
    finally:
        controls.set_verbosity(verbosity)
        if had_bars:
            controls.enable_progress_bar()
