"""Group a grid's typed digits by how they are set: an app shows clues, entries and errors each in its own way."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.glyphs import PRINTED, WRITTEN
from vision.cells.pieces import Pieces, grounds, group_alike, is_screen

ONE_TINT = 0.27  # the distance in tint within which digits have one colour, also on different grounds
FEW_TINTED = 0.3  # of the type in a photograph; so few in another colour may be clues under a stain or colour noise
FEWEST = 3  # digits on each side of a split that is not by colour
# For a split by strength, weight or height: the largest ratio of the two groups' means, and of their nearest members.
APART, GAP = 0.85, 0.93
FEWEST_BACKED = 8  # digits on a ground of their own, from which that ground may mark the clues
OWN_GROUND = 8.0  # levels of 255 by which it differs from the ground of every other cell


def clue_choices(board: Board, cells: Array, pieces: Pieces, kind: Array, values: Array) -> list[Array]:
    """Masks of the pieces, which stand in `cells`, that may be the clues, likeliest first.

    They are the group most like plain print, all the type, and the largest other group.
    """
    typed = kind.argmax(1) == PRINTED
    if typed.sum() < 2 or np.count_nonzero(kind.argmax(1) == WRITTEN) > typed.sum() / 2:  # answered by hand
        return [typed]
    plain, *others = _by_colour(pieces.tint, typed)
    if is_screen(board):  # light and focus vary over a photograph, so there only colour splits the type
        for measure in (pieces.strength, pieces.stroke, pieces.height):
            if (lesser := _lesser(measure, values, plain)).any():
                plain, others = plain & ~lesser, [lesser, *others]
                break
        if not others and (backed := _on_own_ground(grounds(board), cells, typed, values)).any():
            return [typed, backed]
    elif others and np.count_nonzero(typed & ~plain) < max(FEWEST, FEW_TINTED * typed.sum()):
        return [typed, plain]
    return [plain, typed, max(others, key=np.sum)] if others else [typed]


def _by_colour(tints: Array, typed: Array) -> list[Array]:
    """The groups of one colour, the greyest first."""
    groups = [np.isin(np.arange(len(typed)), np.flatnonzero(typed)[own]) for own in group_alike(tints[typed], ONE_TINT)]
    return sorted(groups, key=lambda group: np.linalg.norm(tints[group].mean(0)) + (group.sum() == 1))


def _lesser(measure: Array, values: Array, group: Array) -> Array:
    """The members of a group below the widest gap in a measure, unless their values explain it, as with thin 1s."""
    ranked, none = np.sort(measure[group]), np.zeros_like(group)
    if len(ranked) < 2 * FEWEST or ranked[0] <= 0:
        return none
    ratios = (ranked[:-1] / ranked[1:])[FEWEST - 1 : len(ranked) - FEWEST]
    lesser = group & (measure <= ranked[FEWEST - 1 + ratios.argmin()])
    greater = group & ~lesser
    if ratios.min() > GAP or measure[lesser].mean() > APART * measure[greater].mean():
        return none
    in_both = set(values[lesser].tolist()) & set(values[greater].tolist())
    return lesser if len(in_both) >= 2 else none


def _on_own_ground(colours: Array, cells: Array, typed: Array, values: Array) -> Array:
    """The digits that stand on a tint which no empty cell has, or in a full grid not on the palest ground."""
    under = colours[cells]
    empty = np.concatenate([colours[~cells], under[~typed]])
    if not len(empty):
        empty = under[under.sum(1).argmax(), None]
    backed = typed & (np.abs(under[:, None] - empty).max(2).min(1) > OWN_GROUND)
    varied = len(set(values[backed].tolist())) > 2  # a highlight is on all the digits of one value
    return np.asarray(backed & (varied and FEWEST_BACKED <= backed.sum() <= typed.sum() - FEWEST))
