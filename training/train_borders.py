"""Train the network that tells bold edges from thin ones (vision/models/borders.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import corpus, fitting

BATCH = 1024


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=12000)
    boards = corpus.build(corpus.board_sample, args.pages, args.cache, args.jobs)
    edges = torch.from_numpy(np.concatenate([board.edges for board in boards]))
    steps = [np.diff(ids).ravel() for board in boards for ids in (board.layout.rooms, board.layout.rooms.T)]
    bold = torch.from_numpy(np.concatenate(steps) != 0).float()
    model = nn.Sequential(
        *(nn.Linear(edges.shape[1], 128), nn.ReLU(), nn.Linear(128, 96), nn.ReLU()),
        *(nn.Linear(96, 48), nn.ReLU(), nn.Linear(48, 1)),
    )

    def step_loss() -> Tensor:
        drawn = torch.randint(len(edges), (BATCH,))
        return functional.binary_cross_entropy_with_logits(model(edges[drawn].float())[:, 0], bold[drawn])

    fitting.fit(model, step_loss, args.steps)
    fitting.export(model, edges[:2].float(), args.out / "borders.onnx", (0,))


if __name__ == "__main__":
    main()
