"""Which way is up: the best of one score over the four quarter turns and their mirror images.

    score = prior + the grid's glyphs + the glyphs of the page's other grids + the text around the grid

Each term is in log-odds.
"""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.glyphs import BLANK, PLAIN, Glyphs, read_glyphs
from vision.mesh import TURNS, Mesh
from vision.network import against_best
from vision.page.lettering import text_votes
from vision.page.specimens import corner_clues, specimen_board

PRIOR = np.array([2.5, 0, 0, 0, -5, -6, -6, -6])  # the picture's own way is likeliest, and a mirror image is rare
MAX_VOTE = 6.0  # one glyph cannot outvote several
FIRST_GLYPH = 1.25  # the weight of one; glyphs of one type err alike, so n of them weigh only sqrt(n) times as much
MARKED_WEIGHT = 0.25  # the weight of a glyph with a mark on it, which may be all that the network sees
USUAL_CORNER = 2.0  # that corner clues stand top left: one fact, however many they are
MAX_SPECIMENS = 10
MAX_FROM_PAGE = 6.0  # what the other grids can lend
FULL = 0.9  # the share of its cells with glyphs from which a grid may be an answer, which is often printed upside down
TEXT_BY_CHANCE = 2.5  # the lead that numerals below a grid, taken for a caption above it, give a wrong way
DECIDED = 8.0  # a lead that no text overturns, so that it need not be looked at


def find_orientations(picture: Array, meshes: list[Mesh], boards: list[Board], glyphs: list[Glyphs]) -> list[int]:
    """For each grid, the way in which it appears turned; see `vision.mesh.turn`."""
    inked = [_inked(cells) for cells in glyphs]
    own = [_glyph_score(*grid) for grid in zip(boards, glyphs, inked, strict=True)]
    lent = [score if mask.mean() < FULL else np.zeros(TURNS) for score, mask in zip(own, inked, strict=True)]
    orientations = []
    for index, mesh in enumerate(meshes):
        score = PRIOR + own[index] + against_best(np.sum(lent, axis=0) - lent[index], MAX_FROM_PAGE)
        second, first = np.sort(score)[-2:]
        if first - second < DECIDED:
            score[:4] += _text_score(picture, mesh)
        orientations.append(int(score.argmax()))
    return orientations


def _glyph_score(board: Board, glyphs: Glyphs, inked: Array) -> Array:
    corners = corner_clues(board, inked)
    cells = [(r, c) for r, c in np.argwhere(inked).tolist() if (r, c) not in corners]
    shapes = [glyphs.orientation[cell] for cell in cells]
    trust = [1.0 if glyphs.shade[cell].argmax() == PLAIN else MARKED_WEIGHT for cell in cells]
    score = np.zeros(TURNS)
    if corners:
        shapes.extend(read_glyphs(specimen_board(list(corners.values())[:MAX_SPECIMENS])).orientation[0])
        places = against_best(np.array([glyphs.orientation[cell] for cell in corners]), MAX_VOTE)
        score += places.mean(0) * USUAL_CORNER / MAX_VOTE
    if shapes:
        weights = np.r_[trust, np.ones(len(shapes) - len(trust))]
        score += weights @ against_best(np.array(shapes), MAX_VOTE) * FIRST_GLYPH / np.sqrt(len(shapes))
    return score


def _text_score(picture: Array, mesh: Mesh) -> Array:
    """The lead of each quarter turn over the picture's own way, less what chance can give."""
    votes = text_votes(picture, mesh)
    lead = votes - votes[0]
    return np.asarray(lead - lead.clip(0, TEXT_BY_CHANCE))


def _inked(glyphs: Glyphs) -> Array:
    """The cells that surely hold a glyph; a stain has no way up, and a solver's signs say nothing of it."""
    return np.asarray(glyphs.kind[..., BLANK] < np.log(0.1))
