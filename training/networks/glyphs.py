"""Train the network that reads each cell: clues, answers, marks and the way up (vision/models/glyphs.onnx)."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import corpus, fitting
from training.networks.fitting import layer
from training.networks.labels import accept, targets
from training.simulator.canvas import Rng
from vision.arrays import Array
from vision.cells.board import TILE, board_of
from vision.cells.glyphs import (
    BLANK,
    FEATURES,
    HEADS,
    OUTPUTS,
    TURNED_SHARE,
    WRITTEN,
    cell_layers,
    has_ink,
    with_contrast,
)
from vision.mesh import TURNS, turn

BATCH = 192
CHANNELS = 7
LOOSE = TILE + 6  # tiles are kept larger than the network's, so that each draw can be shifted and warped
INK_LEVELS = 160  # and as uint8, with this many steps to the unit
EASY, HARD = 0.05, 0.6  # a tile is drawn in proportion to its last loss, held between these
HANDWRITTEN = 1.8  # times as often as others are written digits drawn, since they vary the most
STRUCK = 4.0  # likewise those with something struck through, which are few
UNBIAS = 0.5  # at 1, weights would wholly undo the favour shown to hard tiles; at 0, the network doubts clear ones
WEIGHTS = {"kind": 1.0, "shade": 0.6, "tens": 1.0, "units": 1.0, "orientation": 0.4, "form": 0.4, "struck": 0.6}
READING = (
    "kind",
    "shade",
    "tens",
    "units",
    "struck",
)  # the heads by which a tile is hard; the others are often open to any eye
WANDER, WOBBLE = 0.025, 0.075  # of half a tile: how far the whole is warped, and the strokes within it


class GlyphNet(nn.Module):
    """Gives the logits of `HEADS`, and then the features that they were made from."""

    def __init__(self) -> None:
        super().__init__()
        fine = layer(CHANNELS, 32, 2, 4), layer(32, 48, 2), layer(48, 48), layer(48, 48)
        coarse = layer(48, 80, 2), layer(80, 80), layer(80, 96, 2)
        self.features = nn.Sequential(*fine, *coarse, nn.Flatten(), nn.Linear(96 * 9, FEATURES), nn.ReLU())
        self.heads = nn.Linear(FEATURES, sum(HEADS.values()))

    def forward(self, tiles: Tensor) -> Tensor:
        features = self.features(tiles)
        return torch.cat([self.heads(features), features], 1)


def labelled_tiles(samples: list[corpus.BoardSample]) -> tuple[Array, Array]:
    """Loose tiles of the cells that the network would be shown, and the answers accepted for each when upright."""
    loose, accepted = [], []
    for sample in samples:
        board = board_of(sample.flat)
        kept = has_ink(board)
        loose.append((cell_layers(board, kept, LOOSE) * INK_LEVELS + 0.5).astype(np.uint8))
        accepted.append(targets(sample, board)[kept])
    return np.concatenate(loose), np.concatenate(accepted)


def turn_some(rng: Rng, loose: Array, accepted: Array) -> None:
    """Turn some of the tiles in place; of those, the way up is asked for instead of the value."""
    for index in np.flatnonzero(rng.random(len(loose)) < TURNED_SHARE):
        orientation, target = int(rng.integers(1, TURNS)), accepted[index]
        loose[index] = turn(loose[index].transpose(1, 2, 0), orientation).transpose(2, 0, 1).copy()
        accept(target, "tens", None)
        accept(target, "units", None)
        accept(target, "orientation", None if target[OUTPUTS["kind"]][BLANK] else [orientation])


def warped(loose: Array, accepted: Array) -> Tensor:
    """The network's input, shifted, skewed and faded a little.

    What a hand wrote is also bent, but not the lines around it, which would give away that it is not print.
    """
    count = len(loose)
    inside = (1.2 - torch.linspace(-1, 1, TILE).abs() * 1.5).mul(2.5).clamp(0, 1)
    strength = torch.from_numpy(accepted[:, OUTPUTS["kind"]][:, WRITTEN]) * torch.rand(count) * WOBBLE
    knots = torch.randn(count, 2, 5, 5) * strength[:, None, None, None]
    bends = functional.interpolate(knots, TILE, mode="bicubic", align_corners=True) * inside.outer(inside)
    warp = (torch.eye(2, 3) + torch.randn(count, 2, 3) * WANDER) * TILE / LOOSE
    places = functional.affine_grid(warp, [count, 1, TILE, TILE], align_corners=False) + bends.permute(0, 2, 3, 1)
    layers = functional.grid_sample(torch.from_numpy(loose).float(), places, padding_mode="border", align_corners=False)
    layers *= torch.exp(torch.randn(count, 1, 1, 1) * 0.12) / INK_LEVELS
    return torch.from_numpy(with_contrast(layers.numpy()))


def losses(outputs: Tensor, accepted: Tensor) -> dict[str, Tensor]:
    """For each head and tile, how unlikely the accepted answers are."""
    logits = outputs[:, :-FEATURES]
    allowed = logits.masked_fill(~accepted, -torch.inf)
    return {name: logits[:, at].logsumexp(1) - allowed[:, at].logsumexp(1) for name, at in OUTPUTS.items()}


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=30000)
    rng, model = np.random.default_rng(args.seed), GlyphNet()
    loose, labels = labelled_tiles(corpus.mixed_boards(args.pages, args.cache, args.jobs))
    need = np.full(len(loose), HARD / 3)
    favour = np.where(labels[:, OUTPUTS["kind"]][:, WRITTEN], HANDWRITTEN, 1)
    favour *= np.where(labels[:, OUTPUTS["struck"]][:, 0], 1, STRUCK)

    def step_loss() -> Tensor:
        offered = rng.integers(len(loose), size=BATCH * 16)
        odds = need[offered] * favour[offered]
        drawn = rng.choice(offered, BATCH, replace=False, p=odds / odds.sum())
        batch, accepted = loose[drawn], labels[drawn]
        turn_some(rng, batch, accepted)
        loss = losses(fitting.forward(model, warped(batch, accepted)), torch.from_numpy(accepted))
        weight = torch.from_numpy(need[drawn] ** -UNBIAS)
        hardness = torch.stack([loss[name] for name in READING]).sum(0).detach().numpy()
        need[drawn] = np.clip((need[drawn] + 4 * hardness) / 5, EASY, HARD)
        total = torch.stack([WEIGHTS[name] * loss[name] for name in HEADS]).sum(0)
        return (total * weight).sum() / weight.sum()

    def save() -> None:
        fitting.export(model, torch.zeros(2, CHANNELS, TILE, TILE), args.out / "glyphs.onnx", (0,))

    fitting.fit(model, step_loss, args, save)


if __name__ == "__main__":
    main()
