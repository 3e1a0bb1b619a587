"""The cell encoder: what each cell holds when it is seen alone, how it is marked, and which way up it is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, TILE, Board, tiles
from vision.mesh import TURNS
from vision.network import infer, log_softmax

BLANK, PRINTED, WRITTEN = range(3)  # candidates and shading marks are blank; all type is printed, an app's entries too
PLAIN, DOTTED, SHADED = range(3)  # no mark, a mark of strokes, and a fill
SMALL_FORMS = "dot", "dash", "small ring", "small cross", "small other"  # they span under half a cell
FORMS = ("none", *SMALL_FORMS, "line", "ring", "cross", "slash", "star", "fill", "other")
LETTERS = ("?", "S", "A")
SYMBOLS: tuple[int | str, ...] = (*range(100), *LETTERS)
HEADS = {"kind": 3, "shade": 3, "tens": 10, "units": 10 + len(LETTERS), "orientation": TURNS, "form": len(FORMS)}
HEADS |= {"struck": 2}  # whether something in the cell is struck through
ENDS = np.cumsum(list(HEADS.values())).tolist()
OUTPUTS = {name: slice(end - count, end) for (name, count), end in zip(HEADS.items(), ENDS, strict=True)}
FEATURES = 160  # the width of the last hidden layer, which the network gives after its heads
INNER = 24  # pixels; a cell without its lines
TURNED_SHARE = 0.16  # of the training tiles; the rest are upright
ORIENTATION_PRIOR = np.log([1 - TURNED_SHARE] + [TURNED_SHARE / (TURNS - 1)] * (TURNS - 1))
MIN_INK = 0.13  # of the print's darkness; a clue this faint could not be told from show-through
MIN_COLOUR = 0.25  # the same in any one colour, which is noisier; yellow highlighter shows in blue alone
BARE = -12.0  # the log-probability that a cell with neither holds anything
GRAIN, DARK_GRAIN = 0.08, 6.0  # contrast that is only noise: a share of the ground's brightness, plus grey levels
SECOND_LOOK = np.log(0.95)  # a cell read less surely is read four times more, a pixel off, and the logits averaged
BATCH = 256  # cells; bounds the memory that a large grid takes


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Log-probabilities, each of shape (rows, cols, choices)."""

    kind: Array  # BLANK, PRINTED or WRITTEN
    shade: Array  # PLAIN, DOTTED or SHADED
    symbol: Array  # over SYMBOLS, given that the cell is not blank
    orientation: Array  # the likelihood that the cell shows an upright glyph after `turn(..., orientation)`
    form: Array  # over FORMS: the shape of a shading mark; meaningless beside handwritten digits


def read_glyphs(board: Board) -> Glyphs:
    """Each cell as it reads alone."""
    return glyphs_of(encode_cells(board))


def encode_cells(board: Board, second_look: bool = True) -> Array:
    """The encoder's logits and features, of shape (rows, cols, ENDS[-1] + FEATURES).

    Cells with no ink to speak of, which on a large grid are most, are not shown to it; their features are 0.
    """
    inked = has_ink(board)
    outputs = np.zeros((*board.shape, ENDS[-1] + FEATURES), np.float32)
    for name in ("kind", "shade", "form", "struck"):
        outputs[..., OUTPUTS[name]][..., 1:] = BARE
    outputs[..., OUTPUTS["orientation"]] = ORIENTATION_PRIOR
    if inked.any():
        outputs[inked] = _run(cell_layers(board, inked))
    if second_look and (unsure := inked & _is_unsure(outputs)).any():
        wider = cell_layers(board, unsure, TILE + 2)
        shifted = [_run(wider[..., y : y + TILE, x : x + TILE]) for y in (0, 2) for x in (0, 2)]
        outputs[unsure] = np.mean([outputs[unsure], *shifted], 0)
    return outputs


def glyphs_of(encoded: Array) -> Glyphs:
    kind, shade, tens, units, orientation, form, _ = (log_softmax(encoded[..., at]) for at in OUTPUTS.values())
    return Glyphs(kind, shade, symbol_odds(tens, units), log_softmax(orientation - ORIENTATION_PRIOR), form)


def _run(layers: Array) -> Array:
    batches = (with_contrast(layers[start : start + BATCH]) for start in range(0, len(layers), BATCH))
    return np.concatenate([infer("glyphs", batch) for batch in batches])


def _is_unsure(outputs: Array) -> Array:
    """The cells that may hold a glyph, but not surely one of one kind and value."""
    kind, _, tens, units, *_ = (log_softmax(outputs[..., at]) for at in OUTPUTS.values())
    return np.asarray(np.maximum(kind[..., BLANK], kind.max(2) + tens.max(2) + units.max(2)) < SECOND_LOOK)


def cell_layers(board: Board, cells: Array, size: int = TILE) -> Array:
    """For the cells of a boolean mask, (count, 4, size, size).

    The layers are the board's two of ink, the ink in the darkest colour, and the contrast with the cell's own ground.
    """
    darkest = (1 - tiles(board.colour, size)[cells].min(1).astype(np.float32) / 255) / board.contrast
    added = np.stack([darkest, _against_ground(tiles(board.flat, size)[cells].astype(np.float32))], 1)
    return np.concatenate([tiles(board.ink, size)[cells], np.minimum(added, 1.5)], 1)


def _against_ground(colour: Array) -> Array:
    """How far each pixel is from its cell's usual colour: alike for white on black, black on red and pale print."""
    sample = _inner(colour)[..., 1::3, 1::3].reshape(len(colour), 3, (INNER // 3) ** 2)
    ground = np.sort(sample)[..., sample.shape[2] // 2, None, None]
    distance = np.abs(colour - ground).mean(1)
    noise = GRAIN * ground.mean(1) + DARK_GRAIN
    return np.asarray(distance / (_inner(distance).max((1, 2), keepdims=True) + noise))


def with_contrast(layers: Array) -> Array:
    """The network's input: `cell_layers`, with two more channels for print under shading and one for faint pencil."""
    ink = layers[:, :2]
    darkest, lightest = _inner(ink).max((2, 3), keepdims=True), _inner(ink[:, :1]).min((2, 3), keepdims=True)
    peaks = np.exp(np.minimum(5 * (ink / (darkest + 0.05) - 1), 0.3))
    stretched = np.clip((ink[:, :1] - lightest) / (darkest[:, :1] - lightest + 0.08), 0, 1.2)
    return np.concatenate([ink, peaks, stretched, layers[:, 2:]], 1)


def _inner(squares: Array) -> Array:
    rim = (squares.shape[-1] - INNER) // 2
    return squares[..., rim:-rim, rim:-rim]


def has_ink(board: Board) -> Array:
    """A boolean per cell: there is ink in its middle, or anywhere else that is not a straight line along a side."""
    middle = tiles(board.ink, CELL - 12)[:, :, 0].max((2, 3))
    colour = (1 - tiles(board.colour, CELL - 12)[..., ::4, ::4].min((2, 3, 4)) / 255) / board.contrast
    anywhere = board.contents[:, :, 2:-2, 2:-2].max((2, 3))  # the rim holds what is left of the crossings
    return np.asarray((np.maximum(anywhere, middle) >= MIN_INK) | (colour >= MIN_COLOUR))


def symbol_odds(tens: Array, units: Array) -> Array:
    """The log-probabilities of `SYMBOLS`, from those of the two heads."""
    numbers = (tens[..., :, None] + units[..., None, :10]).reshape(*tens.shape[:-1], 100)
    return np.concatenate([numbers, tens[..., :1] + units[..., 10:]], axis=-1)
