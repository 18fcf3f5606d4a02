"""From a text's token vectors to one vector, as the model's sentence-transformers files say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rougekit.errors import RougekitError
from rougekit.models.source import ModelSource, Module

if TYPE_CHECKING:
    from torch import Tensor

    # From the vectors [text, token, number] and the mask [text, token, 1], padded on the right
    Mode = Callable[[Tensor, Tensor], Tensor]


def _weighted_mean(states: Tensor, weights: Tensor) -> Tensor:
    return (states * weights).sum(dim=1) / weights.sum(dim=1)


def _last(states: Tensor, mask: Tensor) -> Tensor:
    return states.take_along_dim(mask.sum(dim=1, keepdim=True) - 1, dim=1)[:, 0]


_MODES: dict[str, Mode] = {
    "cls": lambda states, _: states[:, 0],
    "max": lambda states, mask: states.masked_fill(mask == 0, float("-inf")).amax(dim=1),
    "mean": _weighted_mean,
    "mean_sqrt_len_tokens": lambda states, mask: (states * mask).sum(1) / mask.sum(1).sqrt(),
    "weightedmean": lambda states, mask: _weighted_mean(states, mask * mask.cumsum(dim=1)),
    "lasttoken": _last,
}
# Older files have a switch for each mode, and those that are on are joined in this order.
_SWITCHES = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}


class SentencePooling(NamedTuple):
    """The modes, whose vectors are joined, and the layers that follow."""

    modes: Sequence[str] = ("mean",)
    layers: Sequence[Module] = ()

    @classmethod
    def of(cls, source: ModelSource) -> SentencePooling:
        modes, layers = ["mean"], []
        for module in source.modules():
            if module.kind == "Pooling":
                modes = _modes(_settings(source, module))
            elif module.kind in ("Dense", "Normalize"):
                layers.append(module)
            elif module.kind != "Transformer":
                raise _unsupported(source, f"a {module.kind} module")
        for mode in modes:
            if mode not in _MODES:
                raise _unsupported(source, f"the pooling mode {mode!r}")
        if layers and layers[-1].kind == "Normalize":
            layers.pop()  # every vector is given length one in the end
        return cls(modes, layers)

    @classmethod
    def basic(cls, source: ModelSource) -> SentencePooling:
        """The mean, unless the older switch asks for the first token."""
        settings = source.config("1_Pooling/config.json") or {}
        return cls(["cls" if settings.get("pooling_mode_cls_token") else "mean"])

    @property
    def name(self) -> str:
        return "+".join([*self.modes, *(layer.kind.lower() for layer in self.layers)])

    def pooler(self, source: ModelSource) -> Mode:
        """This reads the layers' weights."""
        import torch

        layers = [
            _dense(source, layer) if layer.kind == "Dense" else torch.nn.functional.normalize
            for layer in self.layers
        ]

        def pool(states: Tensor, mask: Tensor) -> Tensor:
            vectors = torch.cat([_MODES[mode](states, mask) for mode in self.modes], dim=1).cpu()
            for layer in layers:
                vectors = layer(vectors)
            return vectors

        return pool


def _modes(settings: dict[str, Any]) -> list[str]:
    if named := settings.get("pooling_mode"):
        return list(map(str, named if isinstance(named, list) else [named]))
    return [mode for switch, mode in _SWITCHES.items() if settings.get(switch)] or ["mean"]


def _dense(source: ModelSource, module: Module) -> Callable[[Tensor], Tensor]:
    import torch
    from safetensors.torch import load_file

    settings = _settings(source, module)
    name = settings.get("activation_function", "Tanh").rpartition(".")[2]
    if name not in ("Identity", "Tanh", "ReLU", "GELU", "SiLU", "Sigmoid"):
        raise _unsupported(source, f"the activation {name}")
    if settings.get("use_residual"):
        raise _unsupported(source, "a residual Dense module")
    if path := source.file(f"{module.folder}/model.safetensors"):
        weights = load_file(path)
    elif path := source.file(f"{module.folder}/pytorch_model.bin"):
        weights = torch.load(path, map_location="cpu", weights_only=True)
    else:
        raise _missing(source, f"the weights in {module.folder}")
    matrix, bias = weights["linear.weight"].float(), weights.get("linear.bias", 0)
    activation: Callable[[Tensor], Tensor] = getattr(torch.nn, name)()
    return lambda vectors: activation(vectors @ matrix.T + bias)


def _settings(source: ModelSource, module: Module) -> dict[str, Any]:
    filename = f"{module.folder}/config.json"
    settings = source.config(filename)
    if not isinstance(settings, dict):
        raise _missing(source, filename)
    return settings


def _missing(source: ModelSource, what: str) -> RougekitError:
    return RougekitError(
        f"cannot find {what} of the model {source.name}; check its files and the network"
    )


def _unsupported(source: ModelSource, what: str) -> RougekitError:
    return RougekitError(
        f"the model {source.name} has {what}, which rougekit cannot follow; choose another model,"
        " or give --no-own-pooling to average its tokens"
    )
