"""Where a grid's print cannot be seen.

No kind of damage is learned here. Every grid has lines all over it, so where they are gone, other print may be
too. And a printer fills whole cells, so a patch with any other outline lies on top of the print.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Array
from vision.cells.board import PAD, Board, tiles
from vision.cells.lines import half_edges, sharpness
from vision.cells.streaks import find_streaks

GONE, FADED = 0.25, 0.5  # of a line's usual sharpness; light and focus alone seldom take away more than half
LEAST_GONE = 3  # half edges in one area, counted from each cell; a dash or a speck takes out fewer
FRAME_EDGE_COUNT = 4  # what both halves of one edge of the frame count for
MIN_BORDER_SHARPNESS = 2.0  # of a thin line's
MIN_BORDER_SHARE = 0.2  # of the edges in an area; its fringe alone has fewer
ABOVE_GRAIN = 3.0  # how much sharper than bare paper the thin lines must be for their absence to tell anything
MIN_PLAIN_LINES = 0.12  # share of the thin lines that show very plainly, from which the grid is known to have them
LEAST_GRAIN = 0.005  # a share of brightness; a screenshot has no grain, but its lines are rounded to pixels
FLARE = 40.0  # grey levels added before taking ratios, so that noise in the dark is not magnified
STEP = 0.12  # the share of brightness by which the two sides of an edge differ where one is tinted or shaded
PALE = 0.07  # the share of brightness by which a patch outshines the paper; paper itself varies by half that
MIN_PALE = 0.015  # the same on perfectly even paper
MIN_HUE = 0.04  # likewise for the difference between two colours of the light that it gives back
STROKE = 11  # pixels; a third of a cell, and wider than the boldest border or digit
PATCH = 0.3  # of the print's darkness; a lighter patch lets the print show through
SHADOW = 0.4  # likewise; the edge of a hard shadow or a fold leaves no more once the light is divided out
BLURRED = 1.6  # blur fills in a digit's loops; a patch is this much darker than what that leaves of the digits
MIN_INVERTED_DIGITS = 3  # digits on a dark ground; so many are set white on black, and are no blots
INSIDE = 22  # pixels; a cell without its borders
TO_CORNERS, CORNER = 28, 5  # pixels; a cell up to its thin lines, and the part of that which no round patch reaches
MIN_UNEVEN_INK = 0.05  # the mean over a cell
EVEN = 0.8  # the corners of a printed fill are at least this share of its darkness


@dataclass(frozen=True, eq=False)
class Visibility:
    """Masks. `right` and `below` are shaped like the odds of the borders, and the rest have an entry per cell."""

    washed: Array  # its lines are gone, and not under shading: glare, a tear, a sheet of paper, a thumb
    patched: Array  # something lies on it: a blot, a sticker, a thumb, or a solver's shading
    filled: Array  # it is dark from corner to corner and evenly so, as a printer or an app fills a cell
    uneven: Array  # it has ink besides an even tint, as a scribble has and a printed tint or a highlight has not
    streaked: Array  # a pale streak runs through it
    right: Array  # the edge right of a cell is gone or much faded
    below: Array
    contrast: float  # of the print against the paper


def judge_visibility(board: Board, right: Array, below: Array, digits: Array) -> Visibility:
    """`right` and `below` are the log-odds of the borders, and `digits` is a mask of the cells that show one."""
    light = np.log(cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY) + np.float32(FLARE))
    upright, level = _presence(light, right < 0), _presence(light.T, below.T < 0)
    gone = _halves_per_cell(upright < GONE, level < GONE, frame_counts=2)  # an inner edge counts from both its cells
    lost = _lost(gone, _halves_per_cell(upright < FADED, level < FADED))
    reached = _reaching_in(light, upright) | _reaching_in(light.T, level).T
    if lost.any():  # one side of the frame alone may have slipped off the mesh, or out of the picture
        inner_faded = _halves_per_cell(upright < FADED, level < FADED, frame_counts=0) > 0
        unlike = _stands_out(board, 2 * STEP) | _outshines(light)
        lost = _spread(lost & (inner_faded | (gone > FRAME_EDGE_COUNT) | unlike), lost)
        lost &= ~_borders_show(lost, upright, level) | _spread(reached, lost)  # the rim of a tear looks like a border
    bodies = _bodies(board)
    outlines = cv2.morphologyEx(bodies, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    darkest, steepest = (tiles(layer[..., None], INSIDE).max((2, 3, 4)) for layer in (bodies, outlines))
    filled = (darkest > PATCH) & _reaches_corners(board)
    on_black = digits & (np.median(tiles(board.ink, INSIDE)[:, :, 0, ::3, ::3], (2, 3)) > 2 * PATCH)
    if on_black.sum() >= MIN_INVERTED_DIGITS:
        filled |= on_black
    blurred = BLURRED * np.quantile(darkest[digits & ~filled], 0.8) if (digits & ~filled).sum() > 5 else 0.0
    solid = (steepest > PATCH / 2) & (darkest > SHADOW) | (darkest > 2 * PATCH)  # a shadow comes on gradually
    patched = ~filled & (darkest > np.where(digits, max(2 * PATCH, blurred), PATCH)) & (solid | lost)
    if patched.any():
        patched &= _stands_out(board, STEP)
    patched |= ~filled & ~digits & _pale_patches(board)
    spilt = _spread(patched & ~digits, (patched | filled) & ~digits)
    patched, filled = patched | spilt, filled & ~spilt
    # No solver shades over the frame, so a patch that takes it away is a thumb or the like.
    over_frame = _spread(reached, patched | filled)
    patched, filled = patched | over_frame, filled & ~over_frame
    washed = (lost & ~patched & ~filled) | over_frame
    uneven = board.contents.mean((2, 3)) > MIN_UNEVEN_INK
    (down, right_streaked), (across, below_streaked) = (
        find_streaks(ink) for ink in (board.ink[..., 0], board.ink[..., 0].T)
    )
    right_unseen, below_unseen = _unseen(upright, lost) | right_streaked, _unseen(level, lost.T) | below_streaked
    return Visibility(washed, patched, filled, uneven, down | across.T, right_unseen, below_unseen.T, board.contrast)


def _presence(light: Array, thin: Array) -> Array:
    """How plainly each half of each upright edge shows, where 1 is usual: (rows, 2, cols + 1)."""
    profiles = half_edges(light)
    seen = sharpness(profiles)
    grain = max(float(np.quantile(sharpness(half_edges(light, PAD))[..., :-1], 0.3)), LEAST_GRAIN)
    stepped = (np.abs(profiles[..., 0] - profiles[..., -1]) > STEP).any(1)[:, 1:-1]
    thin_lines = seen[..., 1:-1].min(1)[thin & ~stepped]
    plain = thin_lines[thin_lines > ABOVE_GRAIN * grain]
    most_show = len(plain) > len(thin_lines) / 2
    some_stand_out = np.count_nonzero(plain > 2 * ABOVE_GRAIN * grain) > MIN_PLAIN_LINES * len(thin_lines)
    presence = seen / np.quantile(plain, 0.25) if most_show or some_stand_out else np.ones_like(seen)
    frame = np.median(seen[..., [0, -1]], axis=(0, 1))
    # Without a frame on both sides, the picture is cropped to the grid or the grid is drawn so.
    presence[..., [0, -1]] = seen[..., [0, -1]] / frame if frame.min() > ABOVE_GRAIN * grain else 1
    return np.asarray(presence)


def _reaches_corners(board: Board) -> Array:
    """Whether each cell's corners are as dark as most of it. A clue may stand in one of them."""
    cells = tiles(cv2.blur(board.ink, (2, 2)), TO_CORNERS)[:, :, 0]
    ends = slice(CORNER), slice(-CORNER, None)
    corners = np.sort([cells[..., down, across].min((2, 3)) for down in ends for across in ends], 0)
    return np.asarray(corners[1] > np.maximum(EVEN * np.median(cells[..., ::3, ::3], (2, 3)), PATCH))


def _stands_out(board: Board, step: float) -> Array:
    """Whether some of each cell, as photographed, is unlike the ground; beside light digits, ground seems ink."""
    smooth = cv2.medianBlur(cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY), STROKE + 4)
    cells = np.log(tiles(smooth[..., None], INSIDE)[:, :, 0] + np.float32(FLARE))
    ground = cv2.medianBlur(np.median(cells, (2, 3)), 5)
    return np.asarray(np.abs(cells - ground[..., None, None]).max((2, 3)) > step)


def _outshines(light: Array) -> Array:
    """Whether each cell is brighter than nearly all the others, as under glare."""
    cells = np.median(tiles(light[..., None], INSIDE)[:, :, 0, ::3, ::3], (2, 3))
    return np.asarray(cells > np.quantile(cells, 0.85) + PALE)


def _pale_patches(board: Board) -> Array:
    """The cells whose middle is lighter in some colour, or of another hue, than their corners and their neighbours.

    That is correction fluid, a sticker or a spot of glare. A tint fills the corners too.
    """
    colours = np.log(tiles(cv2.medianBlur(board.flat, 5), TO_CORNERS - 2) + np.float32(FLARE))
    samples = colours[..., 8:-8:3, 8:-8:3]
    middle, smooth = np.median(samples, (3, 4)), np.ptp(samples, axis=(3, 4)).max(2) < 2 * PALE
    corners = colours[..., [1, 1, -2, -2], [1, -2, 1, -2]]
    around = np.pad(middle, ((1, 1), (1, 1), (0, 0)), "reflect")
    neighbours = np.delete(sliding_window_view(around, (3, 3), (0, 1)).reshape(*middle.shape, 9), 4, 3)
    steps = middle[..., None] - np.concatenate([corners, neighbours], 3)
    over_corners, over_neighbours = steps.mean(2)[..., :4].min(2), np.sort(steps.mean(2)[..., 4:])
    unevenness = max(np.quantile(np.ptp(corners.mean(2), axis=2), 0.75), 2 * np.quantile(over_corners, 0.9))
    lighter = np.minimum(over_corners, over_neighbours[..., 0]) > PALE
    lighter |= np.minimum(over_corners, over_neighbours[..., 2]) > MIN_PALE + unevenness
    hue = np.ptp(steps, axis=2).min(2)
    return np.asarray(smooth & (lighter | (hue > min(2 * PALE, MIN_HUE + 3 * np.quantile(hue, 0.9)))))


def _bodies(board: Board) -> Array:
    """The ink that is left once lines and glyphs are taken out."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (STROKE, STROKE))
    return cv2.morphologyEx(np.ascontiguousarray(board.ink[..., 0]), cv2.MORPH_OPEN, disc)


def _halves_per_cell(upright: Array, level: Array, frame_counts: int = 1) -> Array:
    """How many of each cell's eight half edges are among those chosen."""
    across, down = upright.sum(1), level.sum(1).T
    across[:, [0, -1]] *= frame_counts
    down[[0, -1]] *= frame_counts
    return np.asarray(across[:, :-1] + across[:, 1:] + down[:-1] + down[1:])


def _lost(gone: Array, faded: Array) -> Array:
    """The areas of faded lines in which enough are wholly gone. Both arrays count half edges per cell."""
    areas: Array = cv2.connectedComponents((faded >= 2).astype(np.uint8), connectivity=4)[1]
    lost = (areas > 0) & (np.bincount(areas.ravel(), gone.ravel())[areas] >= LEAST_GONE)
    return np.asarray(lost | (faded > 0) & (cv2.dilate(lost.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0))


def _reaching_in(light: Array, upright: Array) -> Array:
    """The cells of the first and last column where the frame is gone and the margin beside it has changed too."""
    profiles = half_edges(light)
    margin = np.stack([profiles[:, :, 0, 0], profiles[:, :, -1, -1]], 2)
    changed = np.abs(margin - np.median(margin, (0, 1))) > STEP
    cells = np.zeros((len(upright), upright.shape[2] - 1), bool)
    cells[:, [0, -1]] = (changed & (upright[..., [0, -1]] < GONE)).any(1)
    return cells


def _borders_show(lost: Array, upright: Array, level: Array) -> Array:
    """The areas within which borders still stand out. Strong light has taken only their thin lines."""
    count, areas = cv2.connectedComponents(lost.astype(np.uint8), connectivity=4)
    edges, plain = np.zeros(count), np.zeros(count)
    for cells, presence in ((np.asarray(areas), upright), (areas.T, level)):
        within = (cells[:, :-1] == cells[:, 1:]) & (cells[:, 1:] > 0)
        edges += np.bincount(cells[:, 1:][within], minlength=count)
        plain += np.bincount(
            cells[:, 1:][within & (presence[..., 1:-1].min(1) > MIN_BORDER_SHARPNESS)], minlength=count
        )
    return np.asarray((plain > MIN_BORDER_SHARE * edges)[np.asarray(areas, int)])


def _spread(seeds: Array, within: Array) -> Array:
    """The parts of `within` that are joined to a seed."""
    _, parts = cv2.connectedComponents(within.astype(np.uint8), connectivity=4)
    return np.asarray(within & np.isin(parts, parts[seeds]))


def _unseen(presence: Array, lost: Array) -> Array:
    return np.asarray((presence[..., 1:-1].min(1) < FADED) & (lost[:, :-1] | lost[:, 1:]) | lost[:, :-1] & lost[:, 1:])
