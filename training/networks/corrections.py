"""Train the network that reads crossed-out digits and what stands beside them (vision/models/corrections.onnx)."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.cores import map_on_cores
from training.networks import fitting
from training.networks.fitting import layer
from training.simulator import camera, fonts
from training.simulator.canvas import Rng, chance, log_uniform
from training.simulator.corrections import Writer
from training.simulator.hands import pick_hand
from training.simulator.layouts import Cell, random_layout
from training.simulator.marking import random_pen
from training.simulator.printing import print_grid, random_style
from training.simulator.sheet import set_page, show_through
from vision.arrays import Array
from vision.corrections import CORRECTED, LONG_NUMBER, NO_DIGIT, PLAIN, TILE, VALUES, darkness_tiles, with_contrast

BATCH = 128
SIDE = 7  # cells along a simulated grid
LOOSE = TILE + 6  # tiles are kept larger than the network's, so that each draw can be shifted and warped
WANDER = 0.04  # of half a tile
DIGIT_SHARES = np.array([1, 5, 5, 5, 5, 4, 4, 3, 3, 3]) / 38  # puzzles ask for small numbers most, and never for 0


class CorrectionNet(nn.Module):
    """The strongest response anywhere in the tile counts, so a small digit is the same in every corner."""

    def __init__(self) -> None:
        super().__init__()
        fine = layer(3, 48, 3, 5), layer(48, 48), layer(48, 64, 2), layer(64, 64)
        self.features = nn.Sequential(*fine, layer(64, 96, 2), layer(96, 128), nn.MaxPool2d(TILE // 12))
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(128, 2 * VALUES))

    def forward(self, tiles: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(tiles))
        return logits


def labelled_tiles(seed: int) -> tuple[Array, Array]:
    """The loose uint8 tiles of one photographed grid without clues, and the class of each."""
    rng = np.random.default_rng([5, seed])
    cell, font = log_uniform(rng, 32, 60), fonts.pick_font(rng, fonts.COMMON)
    layout = replace(random_layout(rng, SIDE, SIDE, filled=True), clues={})
    style = random_style(rng, font, False, cell, harsh=False)
    grid = print_grid(rng, layout, style, round(max(44, cell)))
    writer = Writer.at(rng, grid, pick_hand(rng, held_out=False), random_pen(rng))
    classes = np.array([_fill(rng, writer, (r, c)) for r, c in np.ndindex(SIDE, SIDE)])
    sheet = set_page(rng, [grid], [""], style, 0.1, clutter=False)
    if chance(rng, 0.4):
        show_through(rng, sheet, font)
    medium = "photo" if chance(rng, 0.75) else "scan"
    picture, meshes = camera.photograph(rng, sheet, cell / sheet.meshes[0].cell_shape[0], medium, 0.45, harsh=False)
    tiles = darkness_tiles(picture, meshes[0], LOOSE).reshape(-1, 2, LOOSE, LOOSE)
    return (tiles * 255).astype(np.uint8), classes


def _fill(rng: Rng, writer: Writer, cell: Cell) -> int:
    old, new = rng.choice(10, 2, replace=False, p=DIGIT_SHARES).tolist()
    draw = rng.random()
    if draw < 0.5:
        if draw < 0.04:
            writer.write_over(cell, old, new)
        else:
            writer.cross_out(cell, old, new if draw < 0.39 else None)
        return CORRECTED * VALUES + int(new if draw < 0.39 else NO_DIGIT)
    if chance(rng, 0.12):
        writer.rub_out(cell, old)
    if chance(rng, 0.15):
        writer.note(cell)
    if draw < 0.53:
        return PLAIN * VALUES + NO_DIGIT
    writer.write(cell, new if draw > 0.54 else 10 + new)
    return PLAIN * VALUES + int(new if draw > 0.54 else LONG_NUMBER)


def warped(loose: Array) -> Tensor:
    """The network's input, shifted, skewed and faded a little."""
    count = len(loose)
    warp = (torch.eye(2, 3) + torch.randn(count, 2, 3) * WANDER) * TILE / LOOSE
    places = functional.affine_grid(warp, [count, 1, TILE, TILE], align_corners=False)
    tiles = functional.grid_sample(torch.from_numpy(loose).float(), places, padding_mode="border", align_corners=False)
    tiles *= torch.exp(torch.randn(count, 1, 1, 1) * 0.12) / 255
    return torch.from_numpy(with_contrast(tiles.numpy()))


def main() -> None:
    args = fitting.options(__doc__, pages=3100, steps=6500)
    rng, model = np.random.default_rng(args.seed), CorrectionNet()
    grids = map_on_cores(labelled_tiles, range(args.seed * args.pages, (args.seed + 1) * args.pages), args.jobs)
    loose, classes = map(np.concatenate, zip(*grids, strict=True))
    del grids

    def step_loss() -> Tensor:
        drawn = rng.integers(len(loose), size=BATCH)
        return functional.cross_entropy(fitting.forward(model, warped(loose[drawn])), torch.from_numpy(classes[drawn]))

    def save() -> None:
        fitting.export(model, torch.zeros(2, 3, TILE, TILE), args.out / "corrections.onnx", (0,))

    fitting.fit(model, step_loss, args, save)


if __name__ == "__main__":
    main()
