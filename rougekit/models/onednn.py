"""Faster matrix products on a CPU, with the same float32 results but for rounding."""

from functools import partial
from typing import Any


def use_onednn(network: Any) -> None:
    """Run the linear layers of a float32 network through oneDNN, where the CPU has AVX-512.

    PyTorch gives them to MKL, which uses those instructions only on Intel's processors, and so
    takes twice as long on AMD's.
    """
    import torch
    from transformers.pytorch_utils import Conv1D

    if torch.backends.cpu.get_cpu_capability() != "AVX512":
        return
    if not torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        return
    for module in network.modules():
        if type(module) in (torch.nn.Linear, Conv1D) and module.weight.dtype == torch.float32:
            if type(module) is Conv1D:  # GPT-2's linear layer, whose weights lie the other way
                module.weight.data = module.weight.T.contiguous()
            module.forward = partial(_linear, module.weight, module.bias)


def _linear(weight: Any, bias: Any, inputs: Any) -> Any:
    import torch

    return torch.ops.mkldnn._linear_pointwise(inputs.contiguous(), weight, bias, "none", [], "")
