"""Train the network for filled-in pages: handwriting, shading and the clues under it (vision/models/filled.onnx)."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import cells, corpus, fitting
from training.networks.fitting import layer
from training.simulator.canvas import Rng
from vision.arrays import Array
from vision.cells.board import TILE
from vision.cells.glyphs import FILLED_HEADS, PRINTED, with_contrast

WANDER, WOBBLE = 0.025, 0.075  # of half a tile: how far the whole is warped, and the strokes within it


def filled_net() -> nn.Module:
    fine = layer(5, 32, 2, 4), layer(32, 48, 2), layer(48, 48), layer(48, 48)
    coarse = layer(48, 80, 2), layer(80, 80), layer(80, 96, 2)
    head = nn.Flatten(), nn.Linear(96 * 9, 160), nn.ReLU(), nn.Linear(160, sum(FILLED_HEADS.values()))
    return nn.Sequential(*fine, *coarse, *head)


def prepare(_rng: Rng, loose: Array, targets: Array) -> Tensor:
    """Bend what a hand wrote, but not the lines around it, which would give away that it is not print."""
    count = len(loose)
    inside = (1.2 - torch.linspace(-1, 1, TILE).abs() * 1.5).mul(2.5).clamp(0, 1)
    strength = torch.from_numpy(targets[:, 0] != PRINTED) * torch.rand(count) * WOBBLE
    knots = torch.randn(count, 2, 5, 5) * strength[:, None, None, None]
    bends = functional.interpolate(knots, TILE, mode="bicubic", align_corners=True) * inside.outer(inside)
    ink = cells.warped(loose, torch.full((count,), WANDER), bends.permute(0, 2, 3, 1))
    return torch.from_numpy(with_contrast(ink.numpy()))


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=18000)
    boards = corpus.mixed_boards(args.pages, args.cache, args.jobs)
    model = filled_net()
    cells.train(model, FILLED_HEADS, cells.labelled_tiles([b for b in boards if b.layout.marks]), prepare, args.steps)
    fitting.export(model, torch.zeros(2, 5, TILE, TILE), args.out / "filled.onnx", (0,))


if __name__ == "__main__":
    main()
