"""Roles belong to groups: sort the ink of one grid into its few kinds, and say what each is there for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.candidates import STEADY, odds_of_candidate
from vision.cells.erasing import without_pen
from vision.cells.glyphs import BLANK, DOTTED, PLAIN, PRINTED, SHADED, WRITTEN, Glyphs
from vision.cells.hand import follow_hand
from vision.cells.pen import odds_of_pen
from vision.cells.pieces import Pieces, among_the_most, describe, is_screen
from vision.cells.repeats import MAY_BE_DIGIT, as_signs
from vision.cells.typefaces import clue_choices
from vision.network import log_softmax

SETTLED = 12.0  # log-odds of a role that a whole group has; the search never overturns so much
STRUCK = 6.0  # log-odds of one digit against another under a stroke, at most
VISIBLE = 0.25  # of the print's darkness; weaker ink needs no explanation
FAINT = 0.3  # of the type's strength; show-through is no stronger
FEWEST_BEHIND = 3  # faint digits that make a group
# Their least mean chance of being upright if they are. A pencilled 1 looks alike in four of the ways.
UPRIGHT_TYPE, UPRIGHT_HAND = 0.45, 0.19
BY_HAND = 0.6  # their share that looks written, from which they count as that
FOREIGN_HEIGHT, FOREIGN_STRENGTH = 0.5, 0.4  # in cells, and of the type's; notes are lower, rubbings-out fainter
TALLEST_NOTE = 0.6  # cells, for one that keeps to the top or the foot of its cell
MAY_BE_PLAIN = np.log(0.2)  # the log-probability from which a cell may have no mark after all
DEEP = 0.45  # of the print's darkness; show-through, a crease or the rim of a shadow is weaker


class Role(IntEnum):
    NOTHING = 0
    CLUE = 1
    ANSWER = 2  # a digit, handwritten or typed
    NOTE = 3  # candidates, or what was rubbed out
    MARK = 4  # of a shading puzzle; whether it means black or white depends on the rules
    SHOW_THROUGH = 5
    FOREIGN = 6  # ink that is none of these


@dataclass(frozen=True, eq=False)
class Roles:
    """One way to understand a grid's ink."""

    glyphs: Glyphs  # the network's odds, with `kind` following the roles: an answer is WRITTEN and a note BLANK
    role: Array  # (rows, cols); a clue under a mark is a CLUE
    pieces: Pieces  # of the cells that have a role, in reading order
    entries: Array  # (rows, cols), boolean: typed digits that are set unlike the clues, and taken as answers
    shading: bool = False  # what looks like digits is taken as marks, which only a shading puzzle has
    others: tuple[Roles, ...] = ()  # where a group's role is open: the other ways, likeliest first

    def suits(self, shading: bool) -> bool:
        """Whether this way makes sense for a shading puzzle, or for one of numbers."""
        return not self.entries.any() if shading else not self.shading


def assign_roles(board: Board, seen: Glyphs) -> Roles:
    """The likeliest roles of the ink that the network has `seen`, with the others that the picture leaves open."""
    seen = _open_under_strokes(without_pen(board, seen))
    signs = as_signs(seen, board)
    ways = [replace(way, shading=True) for way in _ways(board, signs) if not way.entries.any()] if signs else []
    first, *others = *ways, *_ways(board, seen)
    return replace(first, others=tuple(others))


def _open_under_strokes(glyphs: Glyphs) -> Glyphs:
    """A stroke through a clue can make it another digit to any eye, so the rules may still ask for each."""
    cells = (glyphs.shade.argmax(2) == DOTTED) & (glyphs.kind.argmax(2) == PRINTED)
    symbol = glyphs.symbol.copy()
    symbol[cells, :10] = np.maximum(symbol[cells, :10], -STRUCK)
    return replace(glyphs, symbol=symbol)


def _ways(board: Board, seen: Glyphs) -> list[Roles]:
    shade, screen, depth = seen.shade.argmax(2), is_screen(board), board.contents.max((2, 3))
    inked = (shade != PLAIN) | (seen.kind[..., BLANK] < MAY_BE_DIGIT) | (depth > VISIBLE)
    # A mark spoils the measures of a digit under it, which keeps the network's odds. An app's even fill does not.
    faint_stroke = (seen.shade[..., PLAIN] > MAY_BE_PLAIN) & (depth < DEEP)  # as a 1 that shows through
    measurable = inked & ((shade == PLAIN) | faint_stroke | (screen & (shade == SHADED)))
    all_pieces = describe(board, inked)
    pieces, kind = all_pieces[measurable[inked]], seen.kind[measurable]
    behind = _shows_through(pieces, kind, seen.way[measurable], depth[measurable])
    rest = _spread(np.where(behind, Role.SHOW_THROUGH, _other_ink(pieces, kind)), measurable, np.zeros_like(shade))
    rest[(rest == Role.FOREIGN) & (depth < DEEP)] = Role.NOTE
    rest[shade != PLAIN] = Role.MARK

    def way(kind: Array, entries: Array) -> Roles:
        glyphs = replace(seen, kind=_spread(_recast(kind, entries, WRITTEN), measurable, seen.kind))
        kinds = glyphs.kind.argmax(2)
        role = np.select([kinds == PRINTED, kinds == WRITTEN], [Role.CLUE, Role.ANSWER], rest)
        return Roles(follow_hand(board, glyphs), role, all_pieces, _spread(entries, measurable, np.zeros_like(inked)))

    sorted_ = _with_pen(pieces, _without_candidates(pieces, _recast(kind, behind, BLANK)))
    typed = sorted_.argmax(1) == PRINTED
    choices = clue_choices(board, measurable, pieces, sorted_, seen.symbol[measurable].argmax(1))
    ways = [way(sorted_, typed & ~clues) for clues in choices]
    if ((kind.argmax(1) == PRINTED) & (sorted_.argmax(1) == BLANK)).any():  # the small or faint type may be clues too
        ways.append(way(_with_pen(pieces, kind), np.zeros_like(typed)))
    return ways


def _type_strength(pieces: Pieces, kind: Array) -> float:
    typed = kind.argmax(1) == PRINTED
    return among_the_most(pieces.strength[typed]) if typed.any() else float(pieces.strength.max(initial=0))


def _other_ink(pieces: Pieces, kind: Array) -> Array:
    """The role of each piece, should it be neither a digit nor a mark."""
    large = (pieces.height > FOREIGN_HEIGHT) & (pieces.strength > FOREIGN_STRENGTH * _type_strength(pieces, kind))
    tucked_away = (pieces.offset > STEADY) & (pieces.height < TALLEST_NOTE)
    return np.where(large & ~tucked_away, Role.FOREIGN, Role.NOTE)


def _shows_through(pieces: Pieces, kind: Array, ways: Array, depth: Array) -> Array:
    """The faint digits, if as a group they are not upright. Faded clues and light pencil are."""
    faint = (kind[:, BLANK] < MAY_BE_DIGIT) & (pieces.strength < FAINT * _type_strength(pieces, kind))
    faint &= depth < DEEP  # the rim of a shadow spoils the strength of a dark digit
    digit, upright = 1 - np.exp(kind[:, BLANK]), np.exp(ways[:, 0])
    if faint.sum() < FEWEST_BEHIND:
        return np.zeros(faint.shape, bool)
    by_hand = np.exp(kind[faint, WRITTEN]).sum() > BY_HAND * digit[faint].sum()
    if np.average(upright[faint], weights=digit[faint]) > (UPRIGHT_HAND if by_hand else UPRIGHT_TYPE):
        return np.zeros(faint.shape, bool)
    plain = faint & (kind.argmax(1) != BLANK)
    lone = plain & (upright > UPRIGHT_HAND) & (plain.sum() < FEWEST_BEHIND)  # may be a faded 1, 0 or 8
    return np.asarray(faint & ~lone)


def _without_candidates(pieces: Pieces, kind: Array) -> Array:
    kind = kind.copy()
    kind[:, BLANK] += odds_of_candidate(pieces, kind)
    return log_softmax(kind)


def _with_pen(pieces: Pieces, kind: Array) -> Array:
    """The odds of each kind, with those of PRINTED against WRITTEN taken from the groups."""
    digits = kind.argmax(1) != BLANK
    if not digits.any():
        return kind
    kind = kind.copy()
    written = odds_of_pen(pieces[digits], kind[digits, WRITTEN] - kind[digits, PRINTED])
    either = np.logaddexp(kind[digits, PRINTED], kind[digits, WRITTEN])
    kind[digits, PRINTED], kind[digits, WRITTEN] = either - np.logaddexp(0, [written, -written])
    return kind


def _recast(kind: Array, chosen: Array, as_kind: int) -> Array:
    """The odds of each kind, with the chosen pieces surely of one."""
    return np.where(chosen[:, None], log_softmax(SETTLED * np.eye(kind.shape[1])[as_kind]), kind)


def _spread(values: Array, cells: Array, elsewhere: Array) -> Array:
    """A value for each cell of the grid, from those of the cells in a mask."""
    grid = elsewhere.copy()
    grid[cells] = values
    return grid
