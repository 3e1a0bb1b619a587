"""Describe the ink in cells: its colour against the cell's own ground, its size and its place."""

from __future__ import annotations

from dataclasses import dataclass, fields

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles

INNER = 26  # pixels; a cell without most of its lines
PATCH = 24  # pixels; a piece centred on its ink
RIM = 4  # pixels at each side of that, where a bold border may still reach in
CORE = 10  # pixels; a piece's strongest, which show the ink's own colour however thin the stroke
JOINED = 0.38  # of the core; enough for a hairline to hold a digit together
FEW_GROUNDS = 0.25  # distinct colours of ground for each cell; light and noise give a photograph far more


@dataclass(frozen=True, eq=False)
class Pieces:
    """What stands in each of some cells, a row each. Lengths are in cells."""

    ink: Array  # (count, INNER, INNER): 0 on the ground, 1 on the piece's core
    strength: Array  # how far the core lies from the ground towards black, or towards white if it is lighter: 0 to 1
    tint: Array  # (count, 2): how much bluer and redder than green it is; 0 for black, grey or white on any ground
    height: Array  # of its tallest connected part
    baseline: Array  # that part's lower end, from the cell's top
    stroke: Array  # the width of its strokes
    span: Array  # the height of all its parts together, since a pencil's stroke may break
    middle: Array  # of all its ink, from the cell's top

    def __getitem__(self, chosen: Array) -> Pieces:
        return Pieces(*(getattr(self, part.name)[chosen] for part in fields(self)))

    @property
    def offset(self) -> Array:
        """How far the middle of the tallest part lies above or below the cell's."""
        return np.asarray(np.abs(self.baseline - self.height / 2 - 0.5))


def describe(board: Board, cells: Array) -> Pieces:
    """The pieces in the cells of a boolean mask, in reading order."""
    # In a photograph the rim of a shadow would pass for ink. A screen has none, and its colours are exact.
    colours = tiles(board.flat if is_screen(board) else board.colour, INNER)[cells].astype(np.float32)
    ground = _median(colours[:, :, ::3, ::3])
    away = colours - ground[..., None, None]
    ink = _without_lines(np.sqrt(np.einsum("ncij,ncij->nij", away, away)))
    flat_ink = ink.reshape(-1, INNER**2)
    core = np.argpartition(flat_ink, -CORE, axis=1)[:, -CORE:]
    ink /= np.take_along_axis(flat_ink, core, 1).mean(1)[:, None, None] + 1
    step = np.take_along_axis(away.reshape(-1, 3, INNER**2), core[:, None], 2).mean(2)
    return Pieces(ink, *_colour(ground, step), *_tallest_part(ink > JOINED), _stroke(ink), *_span(ink > JOINED))


def grounds(board: Board) -> Array:
    """The BGR colour of most of each cell, as photographed: shape (rows, cols, 3)."""
    return _median(tiles(board.flat, INNER - RIM)[..., ::3, ::3].astype(np.float32))


def is_screen(board: Board) -> bool:
    """Whether the picture seems drawn by a program, and not photographed."""
    colours = grounds(board).reshape(-1, 3).tolist()
    return len({tuple(colour) for colour in colours}) < FEW_GROUNDS * len(colours)


def among_the_most(measure: Array) -> float:
    """A value near the top that a stray or two do not raise."""
    return float(np.sort(measure)[-min(len(measure) // 4 + 1, 5)])


def group_alike(points: Array, reach: float) -> list[Array]:
    """Masks of groups among the rows: the point with the most others within `reach`, and those; then the rest alike."""
    squares = (points**2).sum(1)
    near = squares[:, None] + squares - 2 * points @ points.T < reach**2
    left, groups = np.ones(len(points), bool), []
    while left.any():
        groups.append(near[(near[:, left].sum(1) * left).argmax()] & left)
        left = left & ~groups[-1]
    return groups


def centred_shapes(board: Board, cells: Array) -> Array:
    """The ink in the cells of a mask, centred and blurred, as rows whose product is their likeness, up to 1."""
    return unit_rows(np.array([_centred(ink) for ink in tiles(board.ink, INNER)[cells][:, 0]]).reshape(-1, PATCH**2))


def unit_rows(rows: Array) -> Array:
    """Each row less its mean, at length 1."""
    rows = rows - rows.mean(1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _centred(ink: Array) -> Array:
    ink = np.pad(np.clip(ink - np.median(ink), 0, None), 8)
    moments = cv2.moments(ink**2)
    middle = moments["m10"] / (moments["m00"] + 1e-6), moments["m01"] / (moments["m00"] + 1e-6)
    return cv2.GaussianBlur(cv2.getRectSubPix(ink, (PATCH, PATCH), middle), (0, 0), 1.2).ravel()


def _median(squares: Array) -> Array:
    values = np.sort(squares.reshape(*squares.shape[:-2], squares.shape[-1] ** 2))
    return values[..., values.shape[-1] // 2]


def _without_lines(ink: Array) -> Array:
    """Take out what runs along nearly a whole side."""
    rim = np.r_[:RIM, -RIM:0]
    for view in (ink, ink.transpose(0, 2, 1)):
        view[:, rim] -= np.sort(view[:, rim], 2)[..., INNER // 4, None]
    return np.maximum(ink, 0)


def _colour(ground: Array, step: Array) -> tuple[Array, Array]:
    """Split the step from ground to ink into its share of the way to black or white, and the colour that is left."""
    neutral = np.where(step.sum(1, keepdims=True) > 0, 256 - ground, -1 - ground)
    strength = (step * neutral).sum(1) / (neutral**2).sum(1)
    rest = (step - strength[:, None] * neutral) / (np.abs(step).max(1, keepdims=True) + 1)
    return strength, rest[:, [0, 2]] - rest[:, [1]]


def _tallest_part(bodies: Array) -> tuple[Array, Array]:
    """The height and the baseline. Parts that lie wholly in the rim are left over from the lines."""
    column = np.pad(bodies, ((0, 1), (0, 1), (0, 0))).reshape(-1, INNER).astype(np.uint8)  # never empty
    left, top, width, height, _ = cv2.connectedComponentsWithStats(column)[2][1:].T
    piece, top = np.divmod(top, INNER + 1)
    inside = (np.minimum(left + width, top + height) > RIM - 1) & (np.maximum(left, top) < INNER - RIM + 1)
    order = np.flatnonzero(inside)[np.argsort(height[inside], kind="stable")]
    tallest, lowest = np.ones(len(bodies)), np.full(len(bodies), INNER / 2)
    tallest[piece[order]], lowest[piece[order]] = height[order], (top + height)[order]
    return tallest / CELL, (lowest + (CELL - INNER) / 2) / CELL


def _span(bodies: Array) -> tuple[Array, Array]:
    """How many rows have ink away from the sides, and the middle of those."""
    rows = bodies[:, :, RIM // 2 : -RIM // 2].any(2)
    count = np.maximum(rows.sum(1), 1)
    return count / CELL, (rows @ (np.arange(INNER) + 0.5) / count + (CELL - INNER) / 2) / CELL


def _stroke(ink: Array) -> Array:
    """Twice the area over the length of the outline."""
    body = np.clip(2 * ink - 0.5, 0, 1)
    outline = np.hypot(np.diff(body, axis=1)[:, :, 1:], np.diff(body, axis=2)[:, 1:]).sum((1, 2))
    return np.asarray(2 * body.sum((1, 2)) / (outline + 1) / CELL)
