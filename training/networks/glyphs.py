"""Train the network that reads printed clues and handwritten marks (vision/models/glyphs.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from training.networks import cells, corpus, fitting
from training.networks.cells import IGNORED
from training.networks.fitting import layer
from training.simulator.canvas import Rng
from vision.arrays import Array
from vision.cells.board import TILE
from vision.cells.glyphs import BLANK, HEADS, TURNED_SHARE, WRITTEN
from vision.mesh import TURNS, turn


def glyph_net() -> nn.Module:
    body = layer(2, 32, 2, 6), layer(32, 64, 2), layer(64, 64), layer(64, 96, 2), layer(96, 96, 2)
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(96 * 9, 160), nn.ReLU(), nn.Linear(160, sum(HEADS.values())))


def prepare(rng: Rng, loose: Array, targets: Array) -> Tensor:
    """Turn some of the tiles; of those, the way up is asked for instead of the value."""
    for index in np.flatnonzero(rng.random(len(loose)) < TURNED_SHARE):
        way = int(rng.integers(1, TURNS))
        loose[index] = turn(loose[index].transpose(1, 2, 0), way).transpose(2, 0, 1).copy()
        targets[index, 2:] = IGNORED, IGNORED, IGNORED if targets[index, 0] == BLANK else way
    return cells.warped(loose, torch.from_numpy(np.where(targets[:, 0] == WRITTEN, 0.06, 0.025)).float())


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=20000)
    labelled = cells.labelled_tiles(corpus.build(corpus.board_sample, args.pages, args.cache, args.jobs))
    model = glyph_net()
    cells.train(model, HEADS, labelled, prepare, args.steps)
    fitting.export(model, torch.zeros(2, 2, TILE, TILE), args.out / "glyphs.onnx", (0,))


if __name__ == "__main__":
    main()
