"""Train the network that reads printed clues and handwritten marks (vision/models/glyphs.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import corpus, fitting
from training.canvas import Rng
from training.fitting import layer
from training.layouts import BLOCKED, Layout
from vision.arrays import Array
from vision.board import TILE, tiles
from vision.glyphs import BLANK, DOTTED, HEADS, LETTERS, PLAIN, PRINTED, SHADED, TURNED_SHARE, WRITTEN
from vision.mesh import TURNS, turn

BATCH = 192
LOOSE = TILE + 8  # tiles are kept larger than the network's, so that each draw can be shifted and warped
IGNORED = -100
EASY, HARD = 0.05, 0.6  # a tile is drawn in proportion to its last loss, held between these


def glyph_net() -> nn.Module:
    body = layer(2, 32, 2, 6), layer(32, 64, 2), layer(64, 64), layer(64, 96, 2), layer(96, 96, 2)
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(96 * 9, 160), nn.ReLU(), nn.Linear(160, sum(HEADS.values())))


def label(layout: Layout, cell: tuple[int, int]) -> list[int]:
    """The cell's target for each of `HEADS`, when upright."""
    mark, symbol = layout.marks.get(cell), layout.clues.get(cell)
    shade = SHADED if layout.rooms[cell] == BLOCKED else PLAIN
    kind = BLANK if symbol is None else PRINTED
    if mark is not None and layout.shading:
        shade = SHADED if mark else DOTTED
    elif mark is not None:
        kind, symbol = WRITTEN, mark
    if symbol is None:
        return [kind, shade, IGNORED, IGNORED, IGNORED]
    tens, units = divmod(symbol, 10) if isinstance(symbol, int) else (0, 10 + LETTERS.index(symbol))
    return [kind, shade, tens, units, 0]


def vary(rng: Rng, loose: Array, targets: Array) -> tuple[Tensor, Tensor]:
    """Turn some of the tiles, and warp and fade all of them a little. Changes its arguments."""
    for index in np.flatnonzero(rng.random(len(loose)) < TURNED_SHARE):
        way = int(rng.integers(1, TURNS))
        loose[index] = turn(loose[index].transpose(1, 2, 0), way).transpose(2, 0, 1).copy()
        targets[index, 2:] = IGNORED, IGNORED, IGNORED if targets[index, 0] == BLANK else way
    count = len(loose)
    wander = torch.from_numpy(np.where(targets[:, 0] == WRITTEN, 0.06, 0.025)).float()[:, None, None]
    warp = (torch.eye(2, 3) + torch.randn(count, 2, 3) * wander) * TILE / LOOSE
    places = functional.affine_grid(warp, [count, 2, TILE, TILE], align_corners=False)
    ink = torch.from_numpy(loose).float() / corpus.INK_LEVELS
    ink = functional.grid_sample(ink, places, padding_mode="border", align_corners=False)
    return ink * torch.exp(torch.randn(count, 1, 1, 1) * 0.12), torch.from_numpy(targets)


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=20000)
    boards = corpus.build(corpus.board_sample, args.pages, args.cache, args.jobs)
    loose = np.concatenate([tiles(board.ink, LOOSE).reshape(-1, 2, LOOSE, LOOSE) for board in boards])
    labels = np.array([label(b.layout, (r, c)) for b in boards for r, c in np.ndindex(b.layout.rooms.shape)])
    del boards
    need = np.where(labels[:, :2].any(1), HARD / 2, EASY * 2)
    rng, model = np.random.default_rng(0), glyph_net()

    def step_loss() -> Tensor:
        offered = rng.integers(len(loose), size=BATCH * 16)
        drawn = rng.choice(offered, BATCH, p=need[offered] / need[offered].sum())
        ink, targets = vary(rng, loose[drawn], labels[drawn])
        heads = torch.split(fitting.forward(model, ink), list(HEADS.values()), 1)
        losses = torch.stack(
            [functional.cross_entropy(h, targets[:, i], reduction="none") for i, h in enumerate(heads)]
        )
        need[drawn] = np.clip((need[drawn] + 2 * losses[:4].sum(0).detach().numpy()) / 3, EASY, HARD)
        return (losses[:4].sum(0) + 0.4 * losses[4]).mean()

    fitting.fit(model, step_loss, args.steps)
    fitting.export(model, torch.zeros(2, 2, TILE, TILE), args.out / "glyphs.onnx", (0,))


if __name__ == "__main__":
    main()
