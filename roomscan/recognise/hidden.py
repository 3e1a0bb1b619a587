"""What is hidden is unknown, not blank or thin: open the odds where the print cannot be seen or is not explained."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.glyphs import BLANK, SHADED
from vision.cells.roles import Role
from vision.mesh import Mesh
from vision.network import log_softmax
from vision.reading import Reading

MOST_BLOTS = 2  # separate dark patches on a shading puzzle; more are a solver's black cells
FEWEST_MARKS = 6  # on a page that someone is solving; fewer may be small zeros taken for dots
FEWEST_PAIRS = 3  # notes wider than a digit, from which one more is no clue, however it is set
LEGIBLE = np.log(0.99)  # the log-probability of a digit from which its cell is not hidden, whatever lies near
MARKED_AREA = 0.5  # share of an area's cells with a pen mark, from which nothing covers it; its fringe has fewer
FEWEST_SHOWING = 8  # digits in an area without lines, from which they may show that nothing covers it
MIN_DIGIT_DENSITY = 0.7  # and their density beside that of the rest
SPLIT = 0.15  # cells from a line; a gutter further from it runs through where clues stand
FAINT_EDGE = 0.25, 2.5  # the share of its log-odds that a faded edge keeps, and the most that it keeps
ODD_EDGE = 3.0  # log-odds that an edge loses where its ink speaks against it, and the most that it keeps
NEAR_DAMAGE = 6.0  # the most that another reading costs beside damage; it may be a repair, but is no rival


@dataclass(frozen=True, eq=False)
class Damage:
    """Booleans per cell."""

    hidden: Array  # what is printed there cannot be seen
    touched: Array  # those, and the cells whose digit shows although something lies on them


def find_damage(reading: Reading, shading: bool, marked: bool) -> Damage:
    """In a `shading` genre dark patches are the solver's own, if there are many or the page is known to be `marked`."""
    sight, glyphs = reading.visibility, reading.glyphs
    digit = np.log1p(-np.exp(glyphs.kind[..., BLANK]).clip(max=1 - 1e-6)) + glyphs.symbol.max(2) > LEGIBLE
    shaded = glyphs.shade.argmax(2) == SHADED
    patched = sight.patched | (shaded & sight.uneven & ~sight.filled & ~digit)
    washed = sight.washed
    if shading and (marked or _count_patches(patched | shaded) > MOST_BLOTS):
        # The clues under shading are looked after where they are weighed. Those under anything else are not.
        patched = patched & (not marked) & ~shaded & (reading.roles.role != Role.MARK)
        washed = washed & (sight.patched | ~shaded)
    if shading:
        washed = _without_marked_areas(washed, (reading.roles.role == Role.MARK) & ~sight.patched & ~shaded)
    patched = (
        patched
        | sight.streaked
        | (_split_by_gutter(reading.mesh) & (reading.mismatch.inked | (glyphs.kind.argmax(2) != BLANK)))
    )
    touched = washed | patched
    if _only_lines_are_lost(reading, washed, digit):
        return Damage(patched & ~digit, touched)
    return Damage(touched & ~digit, touched)


def _split_by_gutter(mesh: Mesh) -> Array:
    """A mask of the cells that lie partly on each page of a spread."""
    split = np.zeros((mesh.rows, mesh.cols), bool)
    if mesh.gutter and SPLIT < mesh.gutter.at % 1 < 1 - SPLIT:
        split[np.indices(split.shape)[mesh.gutter.axis] == int(mesh.gutter.at)] = True
    return split


def _only_lines_are_lost(reading: Reading, washed: Array, digit: Array) -> bool:
    """Whether an area of a screen shows as many digits as the rest, as on an app's tiles in the colour of its lines."""
    if np.count_nonzero(digit & washed) < FEWEST_SHOWING or washed.all():
        return False
    return bool(digit[washed].mean() > MIN_DIGIT_DENSITY * digit[~washed].mean()) and reading.on_screen


def find_strays(reading: Reading, shading: bool, marked: bool) -> Array:
    """The cells where something is set like a clue, or could hide one, and no group of ink accounts for it."""
    role, mismatch = reading.roles.role, reading.mismatch
    marks = np.isin(role, (Role.MARK, Role.FOREIGN))
    if shading and (marked or marks.sum() >= FEWEST_MARKS):
        return np.asarray(mismatch.stray & ~marks)
    pairs = (role == Role.NOTE) & mismatch.signed  # candidates side by side
    accounted = pairs & (np.count_nonzero(pairs & ~mismatch.stray) >= FEWEST_PAIRS)
    return np.asarray(mismatch.stray & ~accounted | (mismatch.heavy & marks))


def edge_odds(reading: Reading, damage: Damage) -> tuple[Array, Array]:
    """The log-odds of a bold edge right of each cell and below it, less the confidence that has no ground."""
    sight, mismatch = reading.visibility, reading.mismatch
    right = _opened(reading.right, sight.right, mismatch.right, damage.touched)
    return right, _opened(reading.below.T, sight.below.T, mismatch.below.T, damage.touched.T).T


def open_clues(odds: Array, damage: Damage, stray: Array) -> Array:
    """The log-probabilities of each cell's clues, the first being none, with the doubtful cells opened."""
    odds = odds.copy()
    odds[stray, 1:] = log_softmax(odds[stray, 1:]) + np.maximum(odds[stray, 1:].max(1, keepdims=True), -ODD_EDGE)
    floor = odds[damage.touched].max(1, keepdims=True) - NEAR_DAMAGE
    odds[damage.touched, :11] = np.maximum(odds[damage.touched, :11], floor)  # none, and the single digits
    return odds


def _opened(odds: Array, unseen: Array, odd: Array, touched: Array) -> Array:
    beside = touched[:, :-1] | touched[:, 1:]
    share, most = FAINT_EDGE
    odds = np.where(beside, np.clip(odds, -NEAR_DAMAGE, NEAR_DAMAGE), odds)
    odds = np.where(odd, np.clip(odds - np.sign(odds) * ODD_EDGE, -ODD_EDGE, ODD_EDGE), odds)
    return np.where(beside & unseen, np.clip(odds * share, -most, most), odds)


def _without_marked_areas(washed: Array, marks: Array) -> Array:
    """Beside bold pen strokes, thin lines can seem gone. But glare or a cover would have taken the strokes too."""
    areas: Array = cv2.connectedComponents(washed.astype(np.uint8), connectivity=4)[1]
    share = np.bincount(areas.ravel(), marks.ravel()) / np.maximum(np.bincount(areas.ravel()), 1)
    return np.asarray(washed & (share[areas] < MARKED_AREA))


def _count_patches(cells: Array) -> int:
    return int(cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[0]) - 1
