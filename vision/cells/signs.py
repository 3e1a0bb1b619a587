"""Group the marks of a shading puzzle into the few kinds that one person uses. What each means is not decided here.

The network gives a mark that it never met now this name and now that, but describes it alike each time. So the marks
clear of any clue are grouped by that description, the groups are named, and then every cell is compared with them.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles
from vision.cells.fills import by_colour, filled_alike, filled_areas, highlighted, odds_by_cover
from vision.cells.glyphs import FORMS, PLAIN, SHADED, SMALL_FORMS, WRITTEN, Glyphs
from vision.cells.pieces import group_alike, unit_rows
from vision.network import log_softmax

NONE, FILL, OTHER, SMALL_OTHER = (FORMS.index(form) for form in ("none", "fill", "other", "small other"))
IS_LIGHT = np.isin(FORMS, (*SMALL_FORMS, "line"))  # forms that take little of their cell
IS_HEAVY = ~IS_LIGHT & (np.arange(len(FORMS)) != NONE)
FEWEST = 3  # marks of one look that make a kind, on a page that has another of their weight
ALIKE = 0.55  # the likeness, up to 1, from which two marks are of one kind
PLAINLY = 0.9  # the chance from which a cell is plainly filled, or plainly bare
NAMED = 0.7  # the mean chance of one form from which a kind takes its name
HIGHLIGHT = 12.0  # log-odds of a fill that a highlighter's colour adds
LIKE_A_FILL = 6.0  # and those of a cell that goes with other fills, whatever the network made of it
ON_CLUES = 0.8  # the share of the fills that are under clues, and the other way round, from which they are print
RUBBED_OUT, BY_FAINTNESS = 0.45, 50.0  # of a kind's darkness, and the log-odds lost for each unit below that
MIDDLE = 12  # pixels; the part of a cell that any fill covers
LARGE, RIM = 0.42, 2  # cells that a large mark spans both ways, and pixels at the sides that are left out of that
EXAMPLES = 16  # marks of a kind that are looked for around a clue
# Log-odds that a cell has a kind of mark, beside those of its form: for each unit of likeness to the kind beyond
# ALIKE, within limits; and on a clue, for each unit of likeness, and of the kind's strokes that are there.
BY_LOOK, LOOK_LIMITS = 25.0, (-0.25, 0.3)
ON_CLUE_LOOK, ON_CLUE_STROKES, ON_CLUE = 10.0, 16.0, -15.0
UNLIKELY, STRANGE = 0.002, -4.5  # the least chance that a form leaves any kind, and the log-odds of being of none
NEVER_SURE = 0.0001  # the least chance of no mark that the network alone can leave


@dataclass(frozen=True)
class Kind:
    """Marks that look alike."""

    form: str  # of `FORMS`
    darkness: float  # in the middle of their cells, from 0 to about 1 for solid print


@dataclass(frozen=True, eq=False)
class Signs:
    kinds: tuple[Kind, ...]
    chances: Array  # (rows, cols, kinds + 2): of each kind, then of no mark, then of ink that is none of the kinds


def heavily_marked(glyphs: Glyphs) -> Array:
    """The cells with a fill or a large sign, which nobody puts in a puzzle of numbers."""
    strokes = IS_HEAVY[glyphs.form.argmax(2)] & (glyphs.shade.argmax(2) != PLAIN) & (glyphs.kind.argmax(2) != WRITTEN)
    return np.asarray(strokes | (glyphs.shade.argmax(2) == SHADED))


def group_signs(board: Board, glyphs: Glyphs, rooms: Array, clues: Array, drawn: Array) -> Signs:
    """The kinds of mark on a grid. `rooms` has an id per cell; `clues`, and `drawn` for large ink, are masks."""
    coloured = highlighted(board, rooms, glyphs.form[..., FILL] > np.log(PLAINLY))
    filled = glyphs.form.argmax(2) == FILL
    filled_too = filled_alike(board, filled) | filled_areas(board, filled)
    forms = _form_chances(glyphs, coloured, filled_too, clues).reshape(-1, len(FORMS))
    on_clue = clues.ravel()
    looks = unit_rows(glyphs.embedding.reshape(len(forms), -1))
    looks[(forms[:, NONE] > 1 / 2) & ~(drawn | clues).ravel()] = 0  # bare paper is much like an even fill
    darkness, depth = tiles(board.ink, MIDDLE)[:, :, 0].mean((2, 3)).ravel(), board.contents.max((2, 3)).ravel()
    kinds, scores, rubbed_out = [], [], []
    for form, members in _in_use(_named_groups(board, looks, forms, ~on_clue, drawn.ravel()), forms):
        score = _by_form(form, members, forms)
        if form == FILL:
            cover = odds_by_cover(board, members.reshape(board.shape), clues).ravel()
            score += np.where(forms[:, NONE] > PLAINLY, np.minimum(cover, 0), cover)  # a narrow tinted room is as dark
            colours = [odds.ravel() for odds in by_colour(board, members.reshape(board.shape))]
        else:
            rubbed_out.append(BY_FAINTNESS * np.maximum(RUBBED_OUT - depth / max(np.median(depth[members]), 0.01), 0))
            score += _by_look(board, members & ~on_clue, looks, on_clue) - rubbed_out[-1]
            colours = [np.zeros(len(forms))]
        for odds in colours:
            kinds.append(Kind(FORMS[form], float(np.average(darkness, weights=members * np.exp(odds)))))
            scores.append(score + odds)
    bare = np.log(forms[:, NONE] + NEVER_SURE)
    if rubbed_out:
        bare += np.min(rubbed_out, 0) * (forms.argmax(1) != FILL)
    strange = np.log(forms[:, IS_HEAVY].sum(1) + UNLIKELY * forms[:, IS_LIGHT].sum(1)) + STRANGE
    chances = np.exp(log_softmax(np.column_stack([*scores, bare, strange])))
    return Signs(tuple(kinds), chances.reshape(*board.shape, -1))


def _form_chances(glyphs: Glyphs, coloured: Array, filled_too: Array, clues: Array) -> Array:
    """The network's chance of each form, with what only the whole grid can tell."""
    odds = glyphs.form.astype(float)
    odds[coloured, FILL] += HIGHLIGHT
    odds[filled_too, FILL] = LIKE_A_FILL
    filled = odds.argmax(2) == FILL
    if clues.sum() >= FEWEST and (filled & clues).sum() > ON_CLUES * max(clues.sum(), filled.sum()):
        odds[clues] = -HIGHLIGHT * (np.arange(len(FORMS)) != NONE)  # the clues are set on a ground of their own
    return np.asarray(np.exp(log_softmax(odds)))


def _named_groups(board: Board, looks: Array, forms: Array, free: Array, drawn: Array) -> list[tuple[int, Array]]:
    """A form and a mask for each look among the `free` cells. Those of one name are joined."""
    inked = np.flatnonzero(free & looks.any(1))
    named: dict[tuple[int, int], Array] = {}
    for number, own in enumerate(group_alike(looks[inked], np.sqrt(2 - 2 * ALIKE))):
        members = np.isin(np.arange(len(forms)), inked[own])
        mean = forms[members].mean(0)
        form = int(mean.argmax())
        if form == NONE and (own.sum() < FEWEST or drawn[members].mean() < 1 / 2):
            continue
        if form in (NONE, OTHER) or mean[form] < NAMED * (1 - mean[NONE]):
            form = OTHER if _are_large(board, members) else SMALL_OTHER
        key = form, number if form == OTHER else 0
        named[key] = members | named.get(key, False)
    return [(form, members) for (form, _), members in named.items()]


def _in_use(groups: list[tuple[int, Array]], forms: Array) -> list[tuple[int, Array]]:
    """The groups with a few marks; failing those, the commonest light form and the commonest other one."""
    used = [(form, members) for form, members in groups if members.sum() >= FEWEST]
    seen = forms.argmax(1)
    for light in (True, False):
        counts = np.bincount(seen[(seen != NONE) & (IS_LIGHT[seen] == light)], minlength=1)
        if counts.any() and not any(IS_LIGHT[form] == light for form, _ in used):
            others = np.any([members for _, members in used], 0)
            if (members := (seen == counts.argmax()) & ~others).any():
                used.append((int(counts.argmax()), members))
    return used


def _by_form(form: int, members: Array, forms: Array) -> Array:
    """For each cell, the log-chance of any form that the network gives to the `members`."""
    called = np.minimum(FEWEST * forms[members].mean(0), 1)
    called[NONE], called[form] = 0, 1
    return np.asarray(np.log(forms @ called + UNLIKELY))


def _by_look(board: Board, examples: Array, looks: Array, on_clue: Array) -> Array:
    """For each cell, the log-odds that it has a mark like the `examples`."""
    if examples.sum() < FEWEST:
        return np.zeros(len(looks))
    likeness = _likeness(looks, examples)
    odds = BY_LOOK * np.clip(likeness - ALIKE, *LOOK_LIMITS) * ~on_clue
    if on_clue.any() and _are_large(board, examples):  # a digit has the strokes of any small mark
        strokes = _strokes_found(board, examples, on_clue)
        odds[on_clue] = ON_CLUE_LOOK * likeness[on_clue] + ON_CLUE_STROKES * strokes + ON_CLUE
    return np.asarray(odds)


def _are_large(board: Board, members: Array) -> bool:
    marks = board.contents.reshape(-1, *board.contents.shape[2:])[members, RIM:-RIM, RIM:-RIM]
    strokes = marks > marks.max((1, 2), keepdims=True) / 2
    return bool(np.median(np.minimum(strokes.any(1).sum(1), strokes.any(2).sum(1))) > LARGE * CELL)


def _likeness(looks: Array, members: Array) -> Array:
    """Of each cell to the few members, other than itself, that it is most like."""
    likeness = looks @ looks[members].T
    likeness[np.flatnonzero(members), np.arange(members.sum())] = 0
    return np.asarray(np.sort(likeness)[:, 1 - FEWEST :].sum(1) / (FEWEST - 1))


def _strokes_found(board: Board, examples: Array, cells: Array) -> Array:
    """For each of the `cells`, the largest share of an example's strokes that it has too."""
    contents = board.contents.reshape(-1, *board.contents.shape[2:])
    marks = contents[examples][:EXAMPLES].reshape(min(examples.sum(), EXAMPLES), -1)
    depth = np.quantile(marks, 0.97, axis=1, keepdims=True)
    strokes = marks > depth / 2
    spread = np.array([cv2.dilate(ink, np.ones((3, 3), np.uint8)).ravel() for ink in contents[cells]])
    return np.asarray(((spread > np.median(depth) / 2) @ (strokes / np.maximum(strokes.sum(1), 1)[:, None]).T).max(1))
