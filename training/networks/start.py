"""Take a model's first weights from an exported network, in order to fine-tune it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

USUAL_WEIGHT = 0.12  # the root mean square at which Muon's steps and the decay leave a filter


@torch.no_grad()
def load_weights(model: nn.Module, path: Path, run: Callable[[], object]) -> None:
    """Make the model compute what the file does. `run` passes one typical batch through it.

    The model may have more inputs and outputs than the file; their weights start at 0. An export has folded each
    batch normalisation into its convolution, so they are parted again by the statistics of that batch.
    """
    stored = _stored_layers(path)
    folded: list[tuple[Tensor, Tensor]] = []  # of the convolution just run: each filter's enlargement, and its bias

    def load(module: nn.Conv2d | nn.Linear, _inputs: tuple[Tensor]) -> None:
        weight, bias = next(stored)
        module.weight.zero_()[: weight.shape[0], : weight.shape[1]] = weight
        if module.bias is not None:
            module.bias.zero_()[: len(bias)] = bias
            return
        scale = USUAL_WEIGHT / weight.square().mean((1, 2, 3)).sqrt().clamp(1e-3)
        module.weight.mul_(scale[:, None, None, None])
        folded.append((scale, bias))

    def unfold(module: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        scale, bias = folded.pop()
        variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3))
        module.weight.copy_((variance + module.eps).sqrt() / scale)
        module.bias.copy_(mean / scale + bias)

    hooks = [
        part.register_forward_pre_hook(load) for part in model.modules() if isinstance(part, nn.Conv2d | nn.Linear)
    ]
    hooks += [part.register_forward_pre_hook(unfold) for part in model.modules() if isinstance(part, nn.BatchNorm2d)]
    run()
    for hook in hooks:
        hook.remove()


def _stored_layers(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """The weights and bias of each layer, in the order in which they run."""
    graph = onnx.load(path).graph
    values = {value.name: torch.tensor(to_array(value)) for value in graph.initializer}
    return ((values[node.input[1]], values[node.input[2]]) for node in graph.node if node.op_type in ("Conv", "Gemm"))
