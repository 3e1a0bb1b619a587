"""The cell network: what each cell holds, how it is marked, and which way up it is."""

from __future__ import annotations

from dataclasses import dataclass, replace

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
HEADS = {"kind": 3, "shade": 3, "tens": 10, "units": 10 + len(LETTERS), "way": TURNS, "form": len(FORMS)}
FEATURES = 160  # the width of the last hidden layer, which the network gives after its heads
INNER = 24  # pixels; a cell without its lines
TURNED_SHARE = 0.16  # of the training tiles; the rest are upright
NO_INK = 0.13  # of the print's darkness; a clue this faint could not be told from show-through
NO_COLOUR = 0.25  # the same in any one colour, which is noisier; yellow highlighter shows in blue alone
BARE = -12.0  # the log-probability that a cell with neither holds anything
GRAIN, DARK_GRAIN = 0.08, 6.0  # contrast that is only noise: a share of the ground's brightness, plus grey levels
SECOND_LOOK = np.log(0.95)  # a cell read less surely is read four times more, a pixel off, and the logits averaged
SURE = np.log(0.9)
FEWEST_VALUES, DIGITS_A_MARK = 3, 3  # a notation that is misread gives one digit or two, and many sure marks
STRAY_MARK = 0.02  # how much rarer a mark is among handwritten digits than in training
STRAY_STROKE = 0.0002  # and one that looks just like a 1
HEADS_DIFFER = 2.5  # how many times too low the chance of a mark may be, beside the chance of no digit
BATCH = 256  # cells; bounds the memory that a large grid takes


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Log-probabilities, each of shape (rows, cols, choices)."""

    kind: Array  # BLANK, PRINTED or WRITTEN
    shade: Array  # PLAIN, DOTTED or SHADED
    symbol: Array  # over SYMBOLS, given that the cell is not blank
    way: Array  # the likelihood that the cell shows an upright glyph after `turn(..., way)`
    form: Array  # over FORMS: the shape of a shading mark; meaningless beside handwritten digits
    embedding: Array  # no odds, but `FEATURES` numbers that are alike for cells that look alike; 0 for a bare cell


def read_glyphs(board: Board) -> Glyphs:
    """Cells with no ink to speak of, which on a large grid are most, are not shown to the network."""
    inked = has_ink(board)
    outputs = np.zeros((*board.shape, sum(HEADS.values()) + FEATURES), np.float32)
    if inked.any():
        outputs[inked] = _run(cell_layers(board, inked))
    if (unsure := inked & _is_unsure(outputs)).any():
        wider = cell_layers(board, unsure, TILE + 2)
        shifted = [_run(wider[..., y : y + TILE, x : x + TILE]) for y in (0, 2) for x in (0, 2)]
        outputs[unsure] = np.mean([outputs[unsure], *shifted], 0)
    *logits, embedding = np.split(outputs, np.cumsum(list(HEADS.values())), axis=2)
    heads = dict(zip(HEADS, logits, strict=True))
    for name in ("kind", "shade", "form"):
        heads[name][~inked, 1:] = BARE
    kind, shade, tens, units, way, form = map(log_softmax, heads.values())
    prior = np.log([1 - TURNED_SHARE] + [TURNED_SHARE / (TURNS - 1)] * (TURNS - 1))
    way[inked] = log_softmax(way[inked] - prior)
    glyphs = Glyphs(kind, shade, _symbols(tens, units), way, form, embedding)
    return _strokes_as_digits(glyphs) if _is_answered_in_digits(glyphs) else glyphs


def _run(layers: Array) -> Array:
    batches = (with_contrast(layers[start : start + BATCH]) for start in range(0, len(layers), BATCH))
    return np.concatenate([infer("glyphs", batch) for batch in batches])


def _is_unsure(outputs: Array) -> Array:
    """The cells that may hold a glyph, but not surely one of one kind and value."""
    kind, _, tens, units, *_ = map(log_softmax, np.split(outputs, np.cumsum(list(HEADS.values())), axis=2)[:4])
    return np.asarray(np.maximum(kind[..., BLANK], kind.max(2) + tens.max(2) + units.max(2)) < SECOND_LOOK)


def _is_answered_in_digits(glyphs: Glyphs) -> bool:
    """Whether a hand wrote several different digits, and few marks beside them."""
    written = glyphs.symbol.argmax(2)[glyphs.kind[..., WRITTEN] > SURE]
    marks = int(np.count_nonzero(glyphs.shade[..., DOTTED] > SURE))
    return len(set(written.tolist())) >= FEWEST_VALUES and len(written) > DIGITS_A_MARK * marks


def _strokes_as_digits(glyphs: Glyphs) -> Glyphs:
    """The odds on a page where marks are rare. Alone, a cell cannot tell a pencilled 1 from a slash or a line."""
    kind, shade = np.exp(glyphs.kind), glyphs.shade.copy()
    rarity = np.where(glyphs.symbol[..., 1] > np.log(0.99), STRAY_STROKE, STRAY_MARK)
    kind[..., BLANK] -= np.minimum(np.exp(shade[..., DOTTED]) * HEADS_DIFFER, kind[..., BLANK]) * (1 - rarity)
    shade[..., DOTTED] += np.log(rarity)
    return replace(glyphs, kind=log_softmax(np.log(kind + 1e-20)), shade=log_softmax(shade))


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
    return np.asarray((np.maximum(anywhere, middle) >= NO_INK) | (colour >= NO_COLOUR))


def _symbols(tens: Array, units: Array) -> Array:
    numbers = (tens[..., :, None] + units[..., None, :10]).reshape(*tens.shape[:-1], 100)
    return np.concatenate([numbers, tens[..., :1] + units[..., 10:]], axis=-1)
