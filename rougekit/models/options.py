"""The options of everything that may ask a model."""

from dataclasses import dataclass

from rougekit.options import Options, option


@dataclass(frozen=True, kw_only=True)
class ModelOptions(Options):
    model: str | None = option(
        None, "A hub name or a folder. The default depends on the language.", metavar="MODEL"
    )
    device: str = option(
        "auto", "cpu, cuda, cuda:1 or mps; auto takes a CUDA GPU if there is one.", signed=False
    )
    allow_unknown: bool = option(
        False, "Score a text even if the model reads most of it as unknown tokens."
    )
    own_pooling: bool = option(
        True, "Make a sentence model's vectors as its files say, and not by averaging its tokens."
    )
