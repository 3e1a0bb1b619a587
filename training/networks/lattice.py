"""Train the network that finds crossings, cell middles and grids (vision/models/lattice.onnx)."""

from __future__ import annotations

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import corpus, fitting
from training.networks.fitting import layer
from training.simulator.canvas import Rng, chance, log_uniform
from vision.arrays import Array
from vision.grid.crossings import LARGEST_CELL, SMALLEST_CELL, STRIDE, even_light
from vision.mesh import TURNS, Mesh, turn

CROP = 160
SIDE = CROP // STRIDE
BATCH = 12


class LatticeNet(nn.Module):
    """Seven maps: logits of vertex, middle and grid, then (x, y) to the nearest vertex and middle."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(layer(1, 16, 2, 4), layer(16, 16, 2, 4))
        self.eighth = nn.Sequential(layer(16, 32, 2, 4), layer(32, 32))
        self.sixteenth = nn.Sequential(layer(32, 48, 2, 4), layer(48, 48), layer(48, 32))
        self.back_to_eighth = nn.Sequential(layer(32, 32), layer(32, 16, size=1))
        self.head = nn.Sequential(layer(16, 16), layer(16, 16), nn.Conv2d(16, 7, 1))

    def forward(self, picture: Tensor) -> Tensor:
        quarter = self.quarter(picture)
        eighth = self.eighth(quarter)
        eighth = self.back_to_eighth(eighth + functional.interpolate(self.sixteenth(eighth), scale_factor=2))
        maps: Tensor = self.head(quarter + functional.interpolate(eighth, scale_factor=2))
        return maps


def example(rng: Rng, grey: Array, meshes: list[Mesh]) -> tuple[Array, Array, Array]:
    """A crop at a random scale, its seven target maps, and how much each target pixel counts."""
    own = meshes[0].cell_size
    wanted = log_uniform(rng, 3.5, 9) if chance(rng, 0.1) else log_uniform(rng, SMALLEST_CELL, LARGEST_CELL * 0.8)
    scale = 1.0 if chance(rng, 0.2) else min(wanted / own, 1.4)
    size = np.maximum(np.round(np.array(grey.shape[::-1]) * scale).astype(int), 8)
    factor = size / grey.shape[::-1]
    grey = cv2.resize(grey, tuple(size), interpolation=cv2.INTER_AREA if scale < 0.9 else cv2.INTER_LINEAR)
    corner = np.array([rng.integers(min(0, n - CROP) - 12, max(0, n - CROP) + 13) for n in size])
    shift = np.array([[1.0, 0, -corner[0]], [0, 1, -corner[1]]])
    crop = cv2.warpAffine(grey, shift, (CROP, CROP), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    way = int(rng.integers(TURNS))
    places = turn(np.dstack(np.meshgrid(np.arange(CROP), np.arange(CROP))), way).astype(float)
    origin, axes = places[0, 0] + corner, np.array([places[0, 1], places[1, 0]]) - places[0, 0]
    targets, weights = np.zeros((7, SIDE, SIDE), np.float32), np.zeros((7, SIDE, SIDE), np.float32)
    weights[:3] = 1
    for mesh in meshes:
        _paint(Mesh((mesh.scaled(factor).points - origin) @ axes.T).scaled(1 / STRIDE), targets, weights)
    return even_light(np.ascontiguousarray(turn(crop, way)))[None], targets, weights


def _paint(mesh: Mesh, targets: Array, weights: Array) -> None:
    inside = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [(mesh.outline * 8).astype(np.int32)], (1,), shift=3)
    targets[2] = np.maximum(targets[2], inside)
    cell = mesh.cell_size * STRIDE
    if not SMALLEST_CELL * 0.9 <= cell <= LARGEST_CELL:
        if cell > SMALLEST_CELL * 0.7:  # just out of range, either answer will do
            weights[:2] *= 1 - cv2.dilate(inside, np.ones((5, 5), np.uint8))
        return
    window = np.dstack(np.meshgrid(np.arange(-4, 5), np.arange(-4, 5))).reshape(-1, 2)
    for kind, points, spread in ((0, mesh.points, 0.07), (1, mesh.centres, 0.12)):
        points = points.reshape(-1, 1, 2)
        pixels = np.round(points).astype(int) + window
        offsets = points - pixels
        distance = np.linalg.norm(offsets, axis=2)
        keep = ((pixels >= 0) & (pixels < SIDE)).all(2) & (distance < mesh.cell_size / 2)
        heat = np.exp(-0.5 * (distance / max(0.6, spread * mesh.cell_size)) ** 2)
        heat = (heat / heat.max(1, keepdims=True))[keep]
        xs, ys = pixels[keep].T
        targets[kind, ys, xs] = np.maximum(targets[kind, ys, xs], heat)
        targets[3 + 2 * kind : 5 + 2 * kind, ys, xs] = offsets[keep].T
        weights[3 + 2 * kind : 5 + 2 * kind, ys, xs] = heat * (heat > 0.3) * (1.0, 0.3)[kind]


def main() -> None:
    args = fitting.options(__doc__, pages=3000, steps=12000)
    pages = corpus.build(corpus.page_sample, args.pages, args.cache, args.jobs)
    rng, model = np.random.default_rng(args.seed), LatticeNet()

    def step_loss() -> Tensor:
        drawn = [example(rng, *pages[index]) for index in rng.integers(len(pages), size=BATCH)]
        crops, targets, weights = (torch.from_numpy(np.stack(part)) for part in zip(*drawn, strict=True))
        maps = fitting.forward(model, crops)
        heat = functional.binary_cross_entropy_with_logits(
            maps[:, :3], targets[:, :3], weights[:, :3], reduction="none"
        )
        shift = (maps[:, 3:] - targets[:, 3:]).abs() * weights[:, 3:]
        return heat[:, :2].mean() * 10 + heat[:, 2].mean() + shift.mean() * 15

    def save() -> None:
        fitting.export(model, torch.zeros(1, 1, CROP, CROP), args.out / "lattice.onnx", (2, 3))

    fitting.fit(model, step_loss, args, save)


if __name__ == "__main__":
    main()
