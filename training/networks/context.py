"""Train the network that reads each cell beside the rest of its grid (vision/models/context.onnx).

It learns from the outputs of the cell encoder that ships, so train it again whenever that changes.
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.networks import corpus, fitting
from training.networks.verdicts import NO_STYLE, VERDICT_OUTPUTS, verdict_targets
from training.simulator.canvas import Rng, chance
from vision.arrays import Array
from vision.cells.board import board_of
from vision.cells.borders import read_borders
from vision.cells.context import INPUTS, SAME_STYLE, STYLE_AXES, VERDICT_HEADS, Ink, context_inputs
from vision.cells.glyphs import BLANK, ENDS, FEATURES, OUTPUTS, PRINTED, WRITTEN, encode_cells
from vision.cells.measures import COLOUR_RUNS, INK_MEASURES, MEASURES, PAGE_MEASURES
from vision.mesh import TURNS, turn

WIDTH, BLOCKS, HEADS, KEY = 96, 3, 4, 12
BATCH, CELLS = 24, 56  # boards a step, and cells drawn from each
TURNED = 0.1  # the share of boards that are turned or mirrored, as they are until the way up is known
THINNED, RECOLOURED = 0.25, 0.6  # the shares of boards that lose cells of one role, and whose colours are swapped
DROPOUT = 0.25  # of the encoder's features
SHIFT, NOISE = 0.12, 0.04  # on the measures: for a whole board, and for each cell
DECAY = 0.25  # of the weights
LEAST_ODDS = -16.0  # an encoder's log-probability under this says no more
# Inks that are often open to any eye. Telling them apart counts for less than telling them from the others.
KINDRED = (Ink.CLUE, Ink.ENTRY), (Ink.NOTHING, Ink.NOTE, Ink.SHOW_THROUGH)
WEIGHTS = {"ink": 0.15, "kind": 1.0, "tens": 1.0, "units": 1.0, "form": 0.3, "hidden": 0.3, "marked": 1.0, "style": 0.3}


class Block(nn.Module):
    """Attention by distance: each cell takes the mean of the others that are near it, in each of a few learnt spaces.

    A cell with none near it takes nothing, so it can tell that it is alone, which softmax attention cannot.
    """

    def __init__(self) -> None:
        super().__init__()
        self.before, self.between = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.query, self.shift = nn.Linear(WIDTH, HEADS * KEY), nn.Linear(WIDTH, HEADS * KEY)
        self.gate, self.value = nn.Linear(WIDTH, HEADS), nn.Linear(WIDTH, WIDTH)
        self.mix = nn.Linear(WIDTH + 2 * HEADS, WIDTH)
        self.think = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.sharpness = nn.Parameter(torch.linspace(0.1, 0.6, HEADS))
        nn.init.zeros_(self.shift.weight)

    def forward(self, cells: Tensor, counts: Tensor) -> Tensor:
        boards, normal = len(cells), self.before(cells)

        def by_head(values: Tensor, width: int) -> Tensor:
            return values.float().reshape(boards, -1, HEADS, width).transpose(1, 2)

        sharpness = self.sharpness.reshape(1, HEADS, 1, 1)
        query = by_head(self.query(normal), KEY) * sharpness
        shift = by_head(self.shift(normal), KEY) * sharpness
        key, weight = query + shift, by_head(torch.sigmoid(self.gate(normal)) * counts, 1)
        value = torch.cat([by_head(self.value(normal), WIDTH // HEADS) * weight, weight], 3)
        with torch.autocast("cpu", enabled=False):
            near = torch.exp(2 * query @ key.transpose(2, 3) - _square(query) - _square(key).transpose(2, 3))
            others = near @ value - torch.exp(-_square(shift)) * value
            count = others[..., -1:]
            share = count / (weight.sum(2, keepdim=True) + 1)
            found = torch.cat([others / (count + 0.5), 4 * share], 3)
        cells = cells + self.mix(found.transpose(1, 2).reshape(boards, -1, WIDTH + 2 * HEADS))
        result: Tensor = cells + self.think(self.between(cells))
        return result


def _square(vectors: Tensor) -> Tensor:
    return (vectors * vectors).sum(3, keepdim=True)


class ContextNet(nn.Module):
    """From (boards, 1, cells, INPUTS) to the logits of `VERDICT_HEADS` and a style for each cell.

    It adds to the encoder's log-probabilities, so that it starts out as good as the encoder.
    """

    carry: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(INPUTS + ENDS[-1], 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.heads = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, sum(VERDICT_HEADS.values()) + STYLE_AXES))
        self.trust = nn.Parameter(torch.full((sum(VERDICT_HEADS.values()) + STYLE_AXES,), 0.9))
        self.register_buffer("carry", _carry())

    def forward(self, inputs: Tensor, counts: Tensor | None = None) -> Tensor:
        """In training, each cell stands for `counts` of its like, so that a small board teaches large ones."""
        inputs = inputs.reshape(len(inputs), -1, INPUTS)
        odds = inputs[..., : ENDS[-1]].clamp(min=LEAST_ODDS)
        features = inputs[..., ENDS[-1] : ENDS[-1] + FEATURES]
        cells = self.embed(torch.cat([odds / 8 + 1, odds.exp(), features / 4, inputs[..., ENDS[-1] + FEATURES :]], 2))
        for block in self.blocks:
            cells = block(cells.float(), torch.ones(1) if counts is None else counts)
        added: Tensor = self.heads(cells.float())
        with torch.autocast("cpu", enabled=False):
            return added.float() + odds @ self.carry * self.trust


def _carry() -> Tensor:
    """The matrix that takes each of the encoder's log-probabilities to the outputs that mean the same."""
    carry = torch.zeros(ENDS[-1], sum(VERDICT_HEADS.values()) + STYLE_AXES)
    for name in ("tens", "units", "form"):
        carry[OUTPUTS[name], VERDICT_OUTPUTS[name]] = torch.eye(VERDICT_HEADS[name])
    for ink in Ink:
        carry[{Ink.CLUE: PRINTED, Ink.ENTRY: PRINTED, Ink.WRITTEN: WRITTEN}.get(ink, BLANK), ink] = 0.7
    carry[OUTPUTS["struck"].stop - 1, Ink.CANCELLED] = 0.5
    return carry


@dataclass(frozen=True, eq=False)
class Example:
    """One board, a row for each cell."""

    inputs: Array
    accepted: Array  # a boolean for each logit
    styles: Array  # an id for cells that are set alike, or NO_STYLE


def example_of(rng: Rng, sample: corpus.BoardSample) -> Example:
    accepted, styles = verdict_targets(sample)
    orientation = int(rng.integers(1, TURNS)) if chance(rng, TURNED) else 0
    if orientation:
        accepted[..., VERDICT_OUTPUTS["tens"]] = accepted[..., VERDICT_OUTPUTS["units"]] = True
    board = board_of(np.ascontiguousarray(turn(sample.flat, orientation)))
    inputs = context_inputs(board, encode_cells(board, second_look=False), *read_borders(board))
    accepted = turn(accepted, orientation).reshape(styles.size, -1)
    return Example(inputs.reshape(-1, INPUTS).astype(np.float16), accepted, turn(styles, orientation).ravel())


def draw_batch(rng: Rng, examples: list[Example]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Inputs, counts, accepted answers and styles. A board with fewer cells is padded with some that count for 0."""
    inputs, counts = np.zeros((len(examples), 1, CELLS, INPUTS), np.float32), np.zeros((len(examples), CELLS, 1))
    accepted = np.ones((len(examples), CELLS, sum(VERDICT_HEADS.values())), bool)
    styles = np.full((len(examples), CELLS), NO_STYLE)
    for index, example in enumerate(examples):
        drawn = _draw_cells(rng, example)
        at = index, slice(len(drawn))
        inputs[:, 0][at] = _disguised(rng, example.inputs[drawn].astype(np.float32))
        accepted[at], styles[at] = example.accepted[drawn], example.styles[drawn]
        empty = accepted[at][:, Ink.NOTHING] & accepted[at][:, VERDICT_OUTPUTS["form"].start]
        counts[(*at, 0)] = rng.choice([1, 1, 1, 2, 4]) * np.where(empty, rng.choice([1, 1, 3]), 1)
    return torch.from_numpy(inputs), torch.tensor(counts).float(), torch.tensor(accepted), torch.tensor(styles)


def _draw_cells(rng: Rng, example: Example) -> Array:
    """Some of a board's cells; at times with most of its clues or of its answers left out."""
    kept = rng.permutation(len(example.inputs))
    if chance(rng, THINNED):
        thinned = example.accepted[kept][:, [Ink.CLUE] if chance(rng, 0.5) else [Ink.WRITTEN, Ink.ENTRY]].any(1)
        kept = kept[~thinned | (rng.random(len(kept)) < rng.uniform(0.05, 0.5))]
    return kept[:CELLS]


def _disguised(rng: Rng, inputs: Array) -> Array:
    """A board changed as a whole, which keeps how its cells compare. The network would else learn boards by heart."""
    features, measures = inputs[:, ENDS[-1] : -MEASURES], inputs[:, -MEASURES:]
    features *= (rng.random(FEATURES) > DROPOUT) / np.float32(1 - DROPOUT)
    if chance(rng, RECOLOURED):
        runs = np.array(COLOUR_RUNS)[:, None]
        measures[:, runs + np.arange(3)] = measures[:, runs + rng.permutation(3)]
    measures[features.any(1), :INK_MEASURES] += rng.normal(0, SHIFT, INK_MEASURES)
    measures[:, -PAGE_MEASURES:] += rng.normal(0, 2 * SHIFT, PAGE_MEASURES)
    measures += NOISE * rng.standard_normal(measures.shape, np.float32)
    return inputs


def losses(outputs: Tensor, accepted: Tensor, styles: Tensor) -> dict[str, Tensor]:
    """For each head, how unlikely the accepted answers are; and how badly distances tell which cells are set alike."""
    logits, style = outputs[..., :-STYLE_AXES], outputs[..., -STYLE_AXES:]

    def loss(scores: Tensor, allowed: Tensor) -> Tensor:
        return (scores.logsumexp(2) - scores.masked_fill(~allowed, -torch.inf).logsumexp(2)).mean()

    parts = {name: loss(logits[..., at], accepted[..., at]) for name, at in VERDICT_OUTPUTS.items()}
    form, forms = logits[..., VERDICT_OUTPUTS["form"]], accepted[..., VERDICT_OUTPUTS["form"]]
    parts["marked"] = loss(form, torch.cat([forms[..., :1], forms[..., 1:].any(2, True).expand_as(forms[..., 1:])], 2))
    inks = accepted[..., VERDICT_OUTPUTS["ink"]].clone()
    for kindred in map(list, KINDRED):
        inks[..., kindred] = inks[..., kindred].any(2, True)
    parts["kind"] = loss(logits[..., VERDICT_OUTPUTS["ink"]], inks)
    lengths = style.square().sum(2)
    likeness = SAME_STYLE - lengths[:, None] - lengths[..., None] + 2 * style @ style.transpose(1, 2)
    known, same = (styles[:, None] != NO_STYLE) & (styles[..., None] != NO_STYLE), styles[:, None] == styles[..., None]
    by_pair = functional.softplus(torch.where(same, -likeness, likeness))
    # A cell is judged on its like and on its unlike apart, or a few givens among many entries would not count.
    pairs = known & same, known & ~same
    parts["style"] = torch.stack([((by_pair * mask).sum(2) / (mask.sum(2) + 2)).mean() for mask in pairs]).sum()
    return parts


def train(examples: list[Example], args: argparse.Namespace) -> ContextNet:
    rng, model = np.random.default_rng(args.seed), ContextNet()

    def step_loss() -> Tensor:
        inputs, counts, accepted, styles = draw_batch(
            rng, [examples[i] for i in rng.integers(len(examples), size=BATCH)]
        )
        parts = losses(fitting.forward(lambda cells: model(cells, counts), inputs), accepted, styles)
        return torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()

    def save() -> None:
        fitting.export(model, torch.zeros(1, 1, CELLS, INPUTS), args.out / "context.onnx", (2,))

    fitting.fit(model, step_loss, args, save, DECAY)
    return model


def main() -> None:
    args = fitting.options(__doc__, pages=13000, steps=9000)
    if args.start:
        raise SystemExit("the context network is always trained afresh; leave out --start")
    rng = np.random.default_rng(args.seed)
    train([example_of(rng, sample) for sample in corpus.mixed_boards(args.pages, args.cache, args.jobs)], args)


if __name__ == "__main__":
    main()
