"""Which way is up: by a grid's glyphs, else by the page's other grids, else by its text."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from vision.arrays import Array
from vision.cells.board import cut_board
from vision.cells.glyphs import BLANK, SHADED, Glyphs, read_glyphs
from vision.cells.repeats import as_signs
from vision.mesh import Mesh, undo
from vision.page.lettering import text_votes

# Log-prior of each way: the picture's own is likeliest, and a mirror image is rare.
PRIOR = np.array([1.5, 0, 0, 0, -7, -8, -8, -8])
STRONGEST_VOTE = 6.0  # log-odds; one glyph cannot outvote several
MOST_FROM_PAGE = 6.0  # log-odds that the other grids on the page can lend
DECIDED = 3.0
FEWEST_READ = 4  # glyphs; how well fewer read says little
FEW = 30  # glyphs; if fewer vote for a turn, the text around the grid is asked too
CLEAR_TEXT, AS_LEGIBLE = 4.5, 0.03  # it wins with this lead in log-odds, if they read nearly as well its way
LEGIBLE = -0.25  # mean log-probability of a grid's digits from which no other way is tried
EITHER_WAY_UP = 0, 1, 6, 8, 9  # digits that are still digits when upside down

Reader = Callable[[int], Array]  # from a way up to the odds of each legible glyph's value, read that way


def ways_up(picture: Array, meshes: list[Mesh], glyphs: list[Glyphs]) -> list[int]:
    """For each grid, the way in which it appears turned; see `vision.mesh.turn`."""
    votes = [_votes(cells) for cells in glyphs]
    return [
        _way_up(picture, mesh, cells, own, np.sum(votes, axis=0) - own)
        for mesh, cells, own in zip(meshes, glyphs, votes, strict=True)
    ]


def _way_up(picture: Array, mesh: Mesh, first: Glyphs, own: Array, others: Array) -> int:
    @cache
    def read(way: int) -> Array:
        glyphs = read_glyphs(cut_board(picture, mesh.turned(undo(way)))) if way else first
        return np.asarray(glyphs.symbol[_inked(glyphs) & (glyphs.shade.argmax(2) != SHADED)])

    ask_text = cache(partial(text_votes, picture, mesh))
    page = np.maximum(others - others.max(), -MOST_FROM_PAGE) + PRIOR
    score, text = own + page, np.zeros(len(PRIOR))
    few = _inked(first).sum() < (FEW if score.argmax() else FEWEST_READ)
    if few or np.diff(np.sort(score)[-2:])[0] < DECIDED:
        text[:4] = ask_text()
    way = _checked(read, score + text, text)
    if way < 4 and len(read(way)) and np.isin(read(way).argmax(1), EITHER_WAY_UP).all():
        # Such glyphs may have voted only by the corner that they stand in, which is one fact however many they are.
        around, opposite = page[:4] + ask_text(), (way + 2) % 4
        if around[opposite] - around[way] > DECIDED:
            return opposite
    return way


def _checked(read: Reader, score: Array, text: Array) -> int:
    """The way with the best score, unless another reads much better: clues in an unusual corner all vote wrong."""
    best = int(score.argmax())
    symbols = slice(None if best < 4 else 100)  # a mirrored 2 makes a fine S, so then only numbers count

    def legibility(way: int) -> Array:
        """The log-probability of each glyph's likeliest value."""
        return np.asarray(read(way)[:, symbols].max(1).clip(-3))

    def fluency(way: int) -> float:
        return float(legibility(way).sum() / (len(legibility(way)) or 1))

    by_text = int(text.argmax())
    if text[by_text] - text[best] > CLEAR_TEXT and fluency(by_text) > fluency(best) - AS_LEGIBLE:
        best = by_text
    if best < 4 and (len(legibility(best)) < FEWEST_READ or fluency(best) >= LEGIBLE):
        return best
    lead = {best: DECIDED if best < 4 else -DECIDED}
    ways = dict.fromkeys([best, *np.argsort(-score[:4], kind="stable").tolist()])
    count = len(legibility(best))
    return max(
        ways, key=lambda way: (legibility(way).sum() - 1) * count / (len(legibility(way)) + 0.5) + lead.get(way, 0)
    )


def _inked(glyphs: Glyphs) -> Array:
    """The cells that surely hold a glyph; a stain has no way up, and a solver's signs say nothing of it."""
    return np.asarray((as_signs(glyphs) or glyphs).kind[..., BLANK] < np.log(0.1))


def _votes(glyphs: Glyphs) -> Array:
    ways = glyphs.way[_inked(glyphs)]
    return np.asarray(np.maximum(ways - ways.max(1, keepdims=True), -STRONGEST_VOTE).sum(0))
