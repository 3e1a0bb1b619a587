"""Which way is up: by a grid's glyphs, else by the page's other grids, else by its text."""

from __future__ import annotations

from functools import cache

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
FEWEST_READ = 4  # glyphs; how well fewer read says little
LEGIBLE = -0.25  # mean log-probability of a grid's digits from which no other way is tried
TEXT_CELL, TEXT_REACH = 40, 3  # pixels a cell, and cells around the frame, in which text is sought


def ways_up(picture: Array, meshes: list[Mesh], glyphs: list[Glyphs]) -> list[int]:
    """For each grid, the way in which it appears turned; see `vision.mesh.turn`."""
    votes = [_votes(cells) for cells in glyphs]
    ways = []
    for mesh, cells, own in zip(meshes, glyphs, votes, strict=True):
        page = np.sum(votes, axis=0) - own
        score = own + np.maximum(page - page.max(), -MOST_FROM_PAGE) + PRIOR
        if np.diff(np.sort(score)[-2:])[0] < DECIDED:
            score = score + _text_votes(picture, mesh)
        ways.append(_checked(picture, mesh, cells, score))
    return ways


def _checked(picture: Array, mesh: Mesh, first: Glyphs, score: Array) -> int:
    """The way with the best score, unless another reads much better: clues in an unusual corner all vote wrong."""

    best = int(score.argmax())
    symbols = slice(None if best < 4 else 100)  # a mirrored 2 makes a fine S, so then only numbers count

    @cache
    def legibility(way: int) -> Array:
        """The log-probability of each glyph's likeliest value, with the turn `way` taken back."""
        glyphs = read_glyphs(cut_board(picture, mesh.turned(undo(way)))) if way else first
        return np.asarray(glyphs.symbol[_inked(glyphs)][:, symbols].max(1).clip(-3))

    if best < 4 and (len(legibility(best)) < FEWEST_READ or legibility(best).mean() >= LEGIBLE):
        return best
    lead = {best: DECIDED if best < 4 else -DECIDED}
    ways = dict.fromkeys([best, *np.argsort(-score[:4], kind="stable").tolist()])
    count = len(legibility(best))
    return max(
        ways, key=lambda way: (legibility(way).sum() - 1) * count / (len(legibility(way)) + 0.5) + lead.get(way, 0)
    )


def _inked(glyphs: Glyphs) -> Array:
    """The cells that surely hold a glyph; a stain has no way up."""
    return np.asarray(glyphs.kind[..., BLANK] < np.log(0.1))


def _votes(glyphs: Glyphs) -> Array:
    ways = glyphs.way[_inked(glyphs)]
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
