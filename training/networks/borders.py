"""Train the network that tells bold edges from thin ones (vision/models/borders.onnx)."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import corpus, fitting
from training.simulator.canvas import Rng, chance
from vision.arrays import Array
from vision.cells.board import board_of
from vision.cells.borders import PROFILES, REACH, describe_edges

BATCH = 20  # halves of a grid: its upright edges, or its level ones
WIDTH = 64
EASY, HARD = 0.004, 0.04  # a half is drawn in proportion to its last loss, held between these
KEPT_BACK = 12  # one page in so many is not trained on, and sets the scale of the odds
MOST_WRONG = 2  # edges in a half; with more, the rules refuse the grid whatever its odds
NOISE, DROPOUT = 0.025, 0.15
DRIFT = 0.6  # pixels by which a whole line may be moved


class BorderNet(nn.Module):
    """An edge is seen with the rest of its line, which shows where the line's middle lies, and the whole grid."""

    def __init__(self, measures: int) -> None:
        super().__init__()
        self.own = nn.Sequential(nn.Conv2d(measures, 128, 1), nn.ReLU(), nn.Conv2d(128, WIDTH, 1), nn.ReLU())
        self.overall = nn.ModuleList(
            nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(WIDTH, WIDTH, 1), nn.Tanh()) for _ in range(2)
        )
        self.along = nn.ModuleList(
            nn.Sequential(nn.Conv2d(WIDTH, WIDTH, (3, 1), padding=(1, 0)), nn.ReLU(), nn.Conv2d(WIDTH, WIDTH, 1))
            for _ in range(2)
        )
        self.head = nn.Sequential(nn.Conv2d(WIDTH, 48, 1), nn.ReLU())
        self.odds = nn.Conv2d(48, 1, 1)

    def forward(self, edges: Tensor) -> Tensor:
        seen = functional.dropout(self.own(edges), DROPOUT, self.training)
        for overall, along in zip(self.overall, self.along, strict=True):
            # A product, because OpenCV 5 cannot add a broadcast term to a convolution.
            seen = seen + along(seen * (1 + overall(seen)))
        odds: Tensor = self.odds(self.head(seen))
        return odds


def by_shape(boards: list[corpus.BoardSample]) -> list[tuple[Array, Array]]:
    """The measures of the grids' halves and which of their edges are bold, stacked where the shapes agree."""
    groups: dict[tuple[int, ...], list[tuple[Array, Array]]] = defaultdict(list)
    for board in boards:
        halves = describe_edges(board_of(board.flat))
        for edges, rooms in zip(halves, (board.layout.rooms, board.layout.rooms.T), strict=True):
            groups[edges.shape].append((edges.astype(np.float16), np.diff(rooms) != 0))
    return [(np.stack([e for e, _ in group]), np.stack([bold for _, bold in group])) for group in groups.values()]


def varied(rng: Rng, edges: Tensor, bold: Tensor) -> tuple[Tensor, Tensor]:
    """Halves mirrored, shifted, a little lighter or darker, and noisy, so that none can be learnt by heart."""
    count = PROFILES * 2 * REACH
    profiles, rest = edges[..., :count].reshape(*bold.shape, PROFILES, -1), edges[..., count:]
    if chance(rng, 0.5):
        profiles, rest, bold = profiles.flip(1), rest.flip(1), bold.flip(1)
    if chance(rng, 0.5):
        profiles, rest, bold = profiles.flip(2, 4), rest.flip(2), bold.flip(2)
    moved = torch.cat([profiles[..., :1], profiles[..., :-1]], 4)
    profiles = profiles.lerp(moved, torch.rand(len(edges), 1, bold.shape[2], 1, 1) * DRIFT * chance(rng, 0.3))
    if chance(rng, 0.5):
        profiles, rest, bold = profiles.flip(2, 4), rest.flip(2), bold.flip(2)
    gain = torch.exp(torch.randn(len(edges), 1, 1, 1) * 0.1)
    edges = torch.cat([profiles.flatten(3) * gain, rest], 3)
    return edges + torch.randn(len(edges), 1, 1, edges.shape[3]) * NOISE, bold


@torch.no_grad()
def calibrate(model: BorderNet, groups: list[tuple[Array, Array]]) -> None:
    """Scale the log-odds to those that best explain legible pages which the model has not seen."""
    model.eval()
    legible = []
    for edges, due in groups:
        said, truth = model(torch.from_numpy(edges).float().permute(0, 3, 1, 2))[:, 0], torch.from_numpy(due)
        wrong = ((said > 0) != truth).sum((1, 2))
        kept = wrong <= max(MOST_WRONG, int(wrong.min()))
        legible.append(torch.stack([said[kept].ravel(), truth[kept].float().ravel()]))
    odds, bold = torch.cat(legible, 1)
    scale = min(
        np.arange(0.3, 1.2, 0.02), key=lambda k: functional.binary_cross_entropy_with_logits(odds * k, bold).item()
    )
    loss = functional.binary_cross_entropy_with_logits(odds * scale, bold).item()
    print(f"odds scaled by {scale:.2f}; loss on the pages kept back {loss:.4f}")
    for weights in model.odds.parameters():
        weights.mul_(float(scale))


def main() -> None:
    args = fitting.options(__doc__, pages=11000, steps=30000)
    boards = corpus.mixed_boards(args.pages, args.cache, args.jobs)
    groups = by_shape([board for index, board in enumerate(boards) if index % KEPT_BACK])
    needs = [np.full(len(edges), HARD / 2) for edges, _ in groups]
    sizes = np.array([len(need) for need in needs])
    measures = groups[0][0].shape[-1]
    rng, model = np.random.default_rng(args.seed), BorderNet(measures)

    def step_loss() -> Tensor:
        group = rng.choice(len(groups), p=sizes / sizes.sum())
        need = needs[group]
        drawn = rng.choice(len(need), BATCH, p=need / need.sum())
        edges, bold = varied(rng, *(torch.from_numpy(part[drawn]).float() for part in groups[group]))
        odds = model(edges.permute(0, 3, 1, 2))[:, 0]
        loss = functional.binary_cross_entropy_with_logits(odds, bold, reduction="none").mean((1, 2))
        weight = torch.from_numpy(need.mean() / need[drawn])  # undoes the draw's bias, so that the odds stay true
        need[drawn] = np.clip((need[drawn] + 2 * loss.detach().numpy()) / 3, EASY, HARD)
        return (loss * weight).mean()

    def save() -> None:
        fitting.export(model, torch.zeros(1, measures, 6, 5), args.out / "borders.onnx", (2, 3))

    fitting.fit(model, step_loss, args, save)
    calibrate(model, by_shape(boards[::KEPT_BACK]))
    save()


if __name__ == "__main__":
    main()
