"""Which way is up: by a grid's glyphs, else by the page's other grids, else by its text."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.board import cut_board
from vision.glyphs import BLANK, Glyphs, read_glyphs
from vision.mesh import Mesh, turn, undo

# Log-prior of each way: the picture's own is likeliest, and a mirror image is rare.
PRIOR = np.array([1.5, 0, 0, 0, -7, -8, -8, -8])
STRONGEST_VOTE = 6.0  # log-odds; one glyph cannot outvote several
MOST_FROM_PAGE = 6.0  # log-odds that the other grids on the page can lend
DECIDED = 3.0
TEXT_CELL, TEXT_REACH = 40, 3  # pixels a cell, and cells around the frame, in which text is sought


def ways_up(picture: Array, meshes: list[Mesh], glyphs: list[Glyphs]) -> list[int]:
    """For each grid, the way in which it appears turned; see `vision.mesh.turn`."""
    votes = [_votes(cells) for cells in glyphs]
    ways = []
    for mesh, own in zip(meshes, votes, strict=True):
        page = np.sum(votes, axis=0) - own
        score = own + np.maximum(page - page.max(), -MOST_FROM_PAGE) + PRIOR
        if np.diff(np.sort(score)[-2:])[0] < DECIDED:
            score = score + _text_votes(picture, mesh)
        best, unmirrored = int(score.argmax()), int(score[:4].argmax())
        # Clues in the top right corner all vote for a mirror image, so that must also read better.
        if best != unmirrored and _legibility(picture, mesh, best) < _legibility(picture, mesh, unmirrored) + DECIDED:
            best = unmirrored
        ways.append(best)
    return ways


def _legibility(picture: Array, mesh: Mesh, way: int) -> float:
    """The log-probability of the likeliest numbers, with the turn `way` taken back."""
    glyphs = read_glyphs(cut_board(picture, mesh.turned(undo(way))))
    return float(glyphs.symbol[glyphs.kind.argmax(2) != BLANK][:, :100].max(1).clip(-3).sum())


def _votes(glyphs: Glyphs) -> Array:
    ways = glyphs.way[glyphs.kind[..., BLANK] < np.log(0.2)]
    return np.asarray(np.maximum(ways - ways.max(1, keepdims=True), -STRONGEST_VOTE).sum(0))


def _text_votes(picture: Array, mesh: Mesh) -> Array:
    """Lines of text run across, and Latin letters stick up from a line more often than they hang from it."""
    grey = cv2.cvtColor(mesh.flatten(picture, TEXT_CELL, TEXT_REACH), cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, TEXT_CELL + 1, 20)
    rim = TEXT_REACH * TEXT_CELL - TEXT_CELL // 6
    ink[rim:-rim, rim:-rim] = 0
    lengths, lean = np.zeros(2), np.zeros(2)
    for axis in (0, 1):
        view = np.ascontiguousarray(turn(ink, -axis % 4))
        words = cv2.morphologyEx(view, cv2.MORPH_CLOSE, np.ones((1, TEXT_CELL // 5), np.uint8))
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:]:
            word = view[y : y + height, x : x + width]
            if TEXT_CELL / 6 < height < min(TEXT_CELL, width / 2) and 0.15 < word.mean() < 0.6:
                lengths[axis] += width
                lean[axis] += width * (np.average(np.linspace(-1, 1, height), weights=word.sum(1)))
    votes = np.zeros(len(PRIOR))
    axis = int(lengths.argmax())
    if lengths[axis] > 2 * max(lengths[1 - axis], TEXT_CELL):
        votes[[axis, axis + 2]] = 2 + np.array([1, -1]) * np.clip(lean[axis] / lengths[axis] * 40, -2, 2)
    return votes
