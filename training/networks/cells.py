"""What the two glyph networks share: their labels, and training on the tiles they get wrong."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import corpus, fitting
from training.simulator.canvas import Rng
from training.simulator.layouts import BLOCKED, Layout
from vision.arrays import Array
from vision.cells.board import TILE, tiles
from vision.cells.glyphs import BLANK, DOTTED, HEADS, LETTERS, PLAIN, PRINTED, SHADED, WRITTEN

BATCH = 192
LOOSE = TILE + 8  # tiles are kept larger than the network's, so that each draw can be shifted and warped
IGNORED = -100
EASY, HARD = 0.05, 0.6  # a tile is drawn in proportion to its last loss, held between these
WAY_WEIGHT = 0.4


def labelled_tiles(boards: list[corpus.BoardSample]) -> tuple[Array, Array]:
    """Every cell's loose tile, and its target for each of `HEADS` when upright."""
    loose = np.concatenate([tiles(board.ink, LOOSE).reshape(-1, 2, LOOSE, LOOSE) for board in boards])
    return loose, np.array([_label(b.layout, (r, c)) for b in boards for r, c in np.ndindex(b.layout.rooms.shape)])


def warped(loose: Array, wander: Tensor, bends: Tensor | float = 0.0) -> Tensor:
    """The network's tiles, faded a little, each shifted and skewed by its `wander`, and then displaced by `bends`."""
    count = len(loose)
    warp = (torch.eye(2, 3) + torch.randn(count, 2, 3) * wander[:, None, None]) * TILE / LOOSE
    places = functional.affine_grid(warp, [count, 2, TILE, TILE], align_corners=False) + bends
    ink = torch.from_numpy(loose).float() / corpus.INK_LEVELS
    ink = functional.grid_sample(ink, places, padding_mode="border", align_corners=False)
    return ink * torch.exp(torch.randn(count, 1, 1, 1) * 0.12)


def train(
    model: nn.Module,
    heads: dict[str, int],
    labelled: tuple[Array, Array],
    prepare: Callable[[Rng, Array, Array], Tensor],
    steps: int,
) -> None:
    """`prepare` turns drawn tiles into the model's input, and may change their targets to match."""
    loose, labels = labelled
    need = np.where(labels[:, :2].any(1), HARD / 2, EASY * 2)
    rng = np.random.default_rng(0)

    def step_loss() -> Tensor:
        offered = rng.integers(len(loose), size=BATCH * 16)
        drawn = rng.choice(offered, BATCH, p=need[offered] / need[offered].sum())
        targets = labels[drawn]
        outputs = torch.split(fitting.forward(model, prepare(rng, loose[drawn], targets)), list(heads.values()), 1)
        due = dict(zip(HEADS, torch.from_numpy(targets).T, strict=True))
        losses = {
            name: functional.cross_entropy(output, due[name], reduction="none")
            for name, output in zip(heads, outputs, strict=True)
        }
        way = losses.pop("way", 0.0)
        loss = torch.stack(list(losses.values())).sum(0)
        need[drawn] = np.clip((need[drawn] + 2 * loss.detach().numpy()) / 3, EASY, HARD)
        return (loss + WAY_WEIGHT * way).mean()

    fitting.fit(model, step_loss, steps)


def _label(layout: Layout, cell: tuple[int, int]) -> list[int]:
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
