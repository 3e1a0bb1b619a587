"""Say what each cell's ink is there for, from the context network's verdicts.

Where digits are typed in two styles, the picture cannot prove which are the clues. Each choice is then offered, and the
rules decide.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from vision.arrays import Array
from vision.cells.context import Ink, Verdicts, likeness, style_groups
from vision.cells.glyphs import BLANK, FORMS, PLAIN, PRINTED, WRITTEN, Glyphs

SETTLED = 12.0  # log-odds of a role that a whole group has; the search never overturns so much
LEAN = 3.0  # log-odds towards an entry, since the rules notice a missing clue and not a spare one
MIN_STYLE_CELLS = 3  # digits of one style that may be the clues by themselves
FINISHED = 0.9  # the share of typed cells from which even fewer may be
MAX_STYLES = 3  # clues, entries and errors
PLAINLY_CLUE = 3.0  # log-odds of a clue against an entry; if every style has them, all the type is tried first


class Role(IntEnum):
    NOTHING = 0
    CLUE = 1
    ANSWER = 2  # a digit, handwritten or typed
    NOTE = 3  # candidates
    MARK = 4  # of a shading puzzle; whether it means black or white depends on the rules
    SHOW_THROUGH = 5
    FOREIGN = 6  # ink that is none of these
    CANCELLED = 7  # a digit or a mark that was struck through


NO_DIGIT = {Ink[role.name]: role for role in (Role.NOTHING, Role.NOTE, Role.SHOW_THROUGH, Role.FOREIGN, Role.CANCELLED)}


@dataclass(frozen=True, eq=False)
class Roles:
    """One understanding of a grid's ink."""

    glyphs: Glyphs  # the odds in context, with `kind` following the roles: an answer is WRITTEN and a note BLANK
    role: Array  # (rows, cols); a clue under a mark is a CLUE
    entries: Array  # (rows, cols), boolean: typed digits that are set unlike the clues, and taken as answers
    others: tuple[Roles, ...] = ()  # where a style's role is open: the other choices, likeliest first

    def suits(self, shading: bool) -> bool:
        """Whether this makes sense for a shading puzzle, in which nobody enters digits, or for one of numbers."""
        return not (shading and self.entries.any())


def assign_roles(alone: Glyphs, verdicts: Verdicts) -> Roles:
    """The likeliest roles, with the others that the picture leaves open. `alone` is each cell as it reads alone."""
    glyphs = _in_context(alone, verdicts)
    typed = glyphs.kind.argmax(2) == PRINTED
    choices = [_roles(glyphs, verdicts, typed & ~clues) for clues in _clue_choices(verdicts, typed)]
    # A network can be wrong about a whole grid at once, as by taking small clues for notes.
    if (dismissed := (alone.kind.argmax(2) == PRINTED) & (glyphs.kind.argmax(2) == BLANK)).any():
        restored = replace(glyphs, kind=np.where(dismissed[..., None], alone.kind, glyphs.kind))
        choices.append(_roles(restored, verdicts, np.zeros_like(typed)))
    return replace(choices[0], others=tuple(choices[1:]))


def _in_context(alone: Glyphs, verdicts: Verdicts) -> Glyphs:
    def sums(odds: Array, *groups: list[int]) -> Array:
        return np.dstack([np.logaddexp.reduce(odds[..., group], 2) for group in groups])

    none, fill = FORMS.index("none"), FORMS.index("fill")
    strokes = [form for form in range(len(FORMS)) if form not in (none, fill)]
    kind = sums(verdicts.ink, [*NO_DIGIT], [Ink.CLUE, Ink.ENTRY], [Ink.WRITTEN])
    shade = sums(verdicts.form, [none], strokes, [fill])
    return replace(alone, kind=kind, shade=shade, symbol=verdicts.symbol, form=verdicts.form)


def _clue_choices(verdicts: Verdicts, typed: Array) -> list[Array]:
    """Masks of the `typed` cells that may be the clues, in the order in which to try them.

    Of two styles the smaller goes first, since a player's many entries often have one solution too.
    """
    odds = verdicts.ink[..., Ink.CLUE] - verdicts.ink[..., Ink.ENTRY]
    styles = style_groups(verdicts.style, typed)
    if len(styles) < 2:
        return [typed]
    least = 1 if typed.mean() > FINISHED else MIN_STYLE_CELLS
    main = [style for style in styles[:MAX_STYLES] if style is styles[0] or style.sum() >= least]
    strays = typed & ~np.any(main, 0) & (odds > PLAINLY_CLUE)
    choices = [clues for style in reversed(main) if not np.array_equal(clues := style | strays, typed)]
    # One or two odd digits may only lie on the rim of a shadow, so for them it is enough to look more like clues.
    bar = PLAINLY_CLUE if np.count_nonzero(typed & ~styles[0]) >= MIN_STYLE_CELLS else 0
    return [typed, *choices] if min(odds[style].mean() for style in styles) > bar else [*choices, typed]


def _odds_of_entry(style: Array, clues: Array, entries: Array) -> Array:
    """For each typed cell, the log-odds that it goes with the `entries`. A digit on a highlight may look like both."""
    styles = style[clues | entries]
    as_entry = np.max([likeness(styles, style[group]).mean(1) for group in style_groups(style, entries)], 0)
    return np.asarray(np.clip(2 * (as_entry - likeness(styles, style[clues]).mean(1)) + LEAN, -SETTLED, SETTLED))


def _roles(glyphs: Glyphs, verdicts: Verdicts, entries: Array) -> Roles:
    kind, typed = glyphs.kind.copy(), glyphs.kind.argmax(2) == PRINTED
    if entries.any():
        odds = _odds_of_entry(verdicts.style, typed & ~entries, entries)
        kind[typed, WRITTEN] = np.logaddexp(kind[typed, WRITTEN], kind[typed, PRINTED] - np.logaddexp(0, -odds))
        kind[typed, PRINTED] -= np.logaddexp(0, odds)
        entries = typed & (kind.argmax(2) == WRITTEN)
    other_ink = np.array([*NO_DIGIT.values()])[verdicts.ink[..., [*NO_DIGIT]].argmax(2)]
    marked = (glyphs.shade.argmax(2) != PLAIN) & ~np.isin(other_ink, (Role.FOREIGN, Role.CANCELLED))
    conditions = [kind.argmax(2) == PRINTED, kind.argmax(2) == WRITTEN, marked]
    return Roles(
        replace(glyphs, kind=kind), np.select(conditions, [Role.CLUE, Role.ANSWER, Role.MARK], other_ink), entries
    )
