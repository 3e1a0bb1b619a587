"""Train the network that reads printed clues and handwritten marks (vision/models/glyphs.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from training import cells, corpus, fitting
from training.canvas import Rng
from training.cells import IGNORED
from vision.arrays import Array
from vision.board import TILE
from vision.glyphs import BLANK, HEADS, TURNED_SHARE
from vision.mesh import TURNS, turn


def prepare(rng: Rng, loose: Array, targets: Array) -> Tensor:
    """Turn some of the tiles; of those, the way up is asked for instead of the value."""
    for index in np.flatnonzero(rng.random(len(loose)) < TURNED_SHARE):
        way = int(rng.integers(1, TURNS))
        loose[index] = turn(loose[index].transpose(1, 2, 0), way).transpose(2, 0, 1).copy()
        targets[index, 2:] = IGNORED, IGNORED, IGNORED if targets[index, 0] == BLANK else way
    return cells.warped(loose, targets)


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=20000)
    labelled = cells.labelled_tiles(corpus.build(corpus.board_sample, args.pages, args.cache, args.jobs))
    model = cells.glyph_net(2, HEADS)
    cells.train(model, HEADS, labelled, prepare, args.steps)
    fitting.export(model, torch.zeros(2, 2, TILE, TILE), args.out / "glyphs.onnx", (0,))


if __name__ == "__main__":
    main()
