"""What the training scripts share: options, layers, the optimiser loop and the export."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn

from training.networks.start import load_weights
from vision.network import MODELS

RATE, WARM_UP = 4e-3, 60  # the learning rate at its peak, and the steps taken to reach it
SAVE_EVERY = 250  # steps
MOMENTUM, DECAY = 0.95, 0.06


def options(description: str | None, pages: int, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--pages", type=int, default=pages, help="how many pages to simulate")
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--jobs", type=int, default=2, help="cores to use")
    parser.add_argument("--cache", type=Path, help="a folder that keeps simulated pages between runs")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the ONNX file")
    parser.add_argument("--start", type=Path, metavar="ONNX", help="fine-tune this network instead of starting afresh")
    parser.add_argument("--rate", type=float, default=RATE, help="the peak learning rate; lower it with --start")
    parser.add_argument("--seed", type=int, default=0, help="for the first weights and the order of the examples")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.jobs)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    return args


def layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def fit(
    model: nn.Module,
    step_loss: Callable[[], Tensor],
    args: argparse.Namespace,
    save: Callable[[], None],
    decay: float = DECAY,
) -> None:
    """Muon on the inner weight matrices and Adam on the rest, with a warm-up and a linear decay.

    It saves now and then, so that `--start` can take up a run that was cut short.
    """
    model.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    if args.start:
        load_weights(model, args.start, step_loss)
    steps, peak = args.steps, args.rate
    matrices = [weight for weight in model.parameters() if weight.ndim > 1]
    inner = matrices[1:-1]
    rest = [weight for weight in model.parameters() if all(weight is not other for other in inner)]
    momenta = [torch.zeros_like(weight) for weight in inner]
    adam = torch.optim.Adam(rest)
    began, recent = time.monotonic(), 0.0
    for step in range(1, steps + 1):
        model.zero_grad()
        loss = step_loss()
        loss.backward()  # type: ignore[no-untyped-call]
        rate = adam.param_groups[0]["lr"] = peak * min(step / WARM_UP, 1 - (step - 1) / steps)
        adam.step()
        for weight, momentum in zip(inner, momenta, strict=True):
            _muon_step(weight, momentum, rate)
        for weight in matrices:
            weight.detach().mul_(1 - rate * decay)
        recent += loss.item()
        if step % SAVE_EVERY == 0:
            print(f"step {step}  loss {recent / SAVE_EVERY:.4f}  {time.monotonic() - began:.0f} s", flush=True)
            recent = 0.0
        if step % SAVE_EVERY == 0 or step == steps:
            save()
            model.train()


def forward(model: Callable[[Tensor], Tensor], batch: Tensor) -> Tensor:
    """Run in bfloat16 where the processor has it, which halves the time."""
    if batch.ndim == 4:
        batch = batch.contiguous(memory_format=torch.channels_last)
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        output: Tensor = model(batch)
    return output.float()


def export(model: nn.Module, example: Tensor, path: Path, free_axes: tuple[int, ...]) -> None:
    """Write the older kind of ONNX export, the one that both OpenCV 4 and 5 load."""
    path.parent.mkdir(parents=True, exist_ok=True)
    axes = {"input": {axis: f"axis{axis}" for axis in free_axes}}
    model.eval()
    torch.onnx.export(model, (example,), path, dynamo=False, opset_version=13, input_names=["input"], dynamic_axes=axes)


def _muon_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Move along the momentum with its singular values evened out.

    PyTorch's own Muon works in bfloat16, which on a processor without it takes longer than the rest of the step.
    """
    assert weight.grad is not None
    push = weight.grad.lerp(momentum.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
    push /= push.norm() + 1e-7
    for _ in range(5):  # Newton-Schulz rounds, with the coefficients published for Muon
        square = push @ push.T
        push = 3.4445 * push + (2.0315 * square @ square - 4.775 * square) @ push
    size = 0.2 * max(push.shape) ** 0.5  # makes the step as long as Adam's
    weight.detach().sub_(push.view(weight.shape), alpha=rate * size)
