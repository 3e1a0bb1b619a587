"""Train the network for filled-in pages: handwriting, and clues under shading (vision/models/filled.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from training import cells, corpus, fitting
from training.canvas import Rng
from vision.arrays import Array
from vision.board import TILE
from vision.glyphs import FILLED_HEADS, SHADED, with_darkest

SHADED_PAGES = 0.25  # as a share of the ordinary ones


def prepare(_rng: Rng, loose: Array, targets: Array) -> Tensor:
    return torch.from_numpy(with_darkest(cells.warped(loose, targets).numpy()))


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=10000)
    boards = corpus.build(corpus.shaded_sample, round(args.pages * SHADED_PAGES), args.cache, args.jobs)
    boards += corpus.build(corpus.board_sample, args.pages, args.cache, args.jobs)
    boards = [board for board in boards if board.layout.marks]
    loose, labels = cells.labelled_tiles(boards)
    written = np.concatenate([np.full(board.layout.rooms.size, not board.layout.shading) for board in boards])
    asked = written | (labels[:, 1] == SHADED)
    model = cells.glyph_net(4, FILLED_HEADS)
    cells.train(model, FILLED_HEADS, (loose[asked], labels[asked]), prepare, args.steps)
    fitting.export(model, torch.zeros(2, 4, TILE, TILE), args.out / "filled.onnx", (0,))


if __name__ == "__main__":
    main()
