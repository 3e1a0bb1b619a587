"""Which kinds of mark mean black, and which white.

The look of a kind gives the odds, and the rules correct them for the kind as a whole: the right meaning breaks far
fewer rules than the same marks would in cells picked at random. The solution plays no part.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np

from solver import Puzzle, violations
from solver.genres import GENRES
from solver.model import BLACK, WHITE
from vision.arrays import Array
from vision.cells.signs import Kind, Signs

# Log-odds that a form means black where it is the boldest on the page. Any other form is a light one.
BOLDEST = {"fill": 14.0, "star": 8.0, "slash": 5.0, "other": 1.5, "cross": 0.5, "ring": 0.5}
LIGHT = {"line": -9.0, "dash": -7.0, "dot": -5.5, "small cross": -6.0, "small ring": -4.0, "small other": -4.0}
STROKES_BESIDE_FILLS, PALE_FILL = (
    -5.0,
    0.0,
)  # the same for strokes on a page with fills, and for a fill paler than another
MAX_PALE_DARKNESS = 0.6  # of the darkest fill's darkness
STAR_GENRE_BONUS = (
    4.0  # added for the light forms in a genre with stars, which people mark as they like, and taken from crosses
)
SECOND_BLACK_COST = 3.0  # the cost of each further kind that means black
SLIPS = 0.2  # the rules that a person's marks break, as a share of those that random marks would
SHUFFLES = 4
MAX_RULE_ODDS = 12.0  # log-odds; a wrong answer must not turn a fill white
MAX_KINDS_WEIGHED = 4  # kinds whose meaning the rules are asked about, the largest; the rest go by their look
MIN_LEAD = 3.5  # log-odds within which another meaning is a doubt


@dataclass(frozen=True)
class Meaning:
    black: tuple[bool, ...]  # for each kind
    open: tuple[int, ...] = ()  # the kinds that may as well mean the opposite


def told_meaning(signs: Signs, form: str) -> Meaning | None:
    """Only marks of this form are black; None if the page has none. Of two sizes or two fills, the bolder is meant."""
    for name in (form, f"small {form}"):
        if named := [kind for kind in signs.kinds if kind.form == name]:
            return Meaning(tuple(kind in named and not _is_pale(kind, signs) for kind in signs.kinds))
    return None


def learn_meaning(signs: Signs, puzzle: Puzzle) -> Meaning:
    seen = signs.chances.argmax(2)
    looks = np.array([_by_look(kind, signs, puzzle) for kind in signs.kinds])
    counts = np.bincount(seen.ravel(), minlength=len(looks))[: len(looks)]
    weighed = set(np.argsort(-counts)[:MAX_KINDS_WEIGHED].tolist())
    choices = [(False, True) if index in weighed else (look > 0,) for index, look in enumerate(looks.tolist())]
    priors = {black: looks @ black - SECOND_BLACK_COST * max(sum(black) - 1, 0) for black in product(*choices)}
    scores = {
        black: prior + _by_rules(seen, black, puzzle)
        for black, prior in priors.items()
        if prior > max(priors.values()) - MAX_RULE_ODDS
    }
    best = max(scores, key=scores.__getitem__)
    close = [black for black, score in scores.items() if score > scores[best] - MIN_LEAD]
    return Meaning(best, tuple(index for index in range(len(best)) if any(c[index] != best[index] for c in close)))


def _is_pale(kind: Kind, signs: Signs) -> bool:
    darkest = max(other.darkness for other in signs.kinds if other.form == kind.form)
    return kind.form == "fill" and kind.darkness < MAX_PALE_DARKNESS * darkest


def _by_look(kind: Kind, signs: Signs, puzzle: Puzzle) -> float:
    stars = GENRES[puzzle.genre].symbol.shape == "star"
    if kind.form in LIGHT:
        return LIGHT[kind.form] + STAR_GENRE_BONUS * (stars and kind.form in ("small ring", "small other"))
    if kind.form == "fill":
        return PALE_FILL if _is_pale(kind, signs) else BOLDEST["fill"]
    if any(other.form == "fill" for other in signs.kinds) and not (stars and kind.form == "star"):
        return BOLDEST[kind.form] / 2 + STROKES_BESIDE_FILLS
    return BOLDEST[kind.form] - STAR_GENRE_BONUS * (stars and kind.form == "cross")


def _by_rules(seen: Array, black: tuple[bool, ...], puzzle: Puzzle) -> float:
    """The log-ratio of two Poisson likelihoods of the rules broken: by a person, and by chance."""
    values = np.array([*(BLACK if one else WHITE for one in black), None, None])[seen]
    cells = tuple(np.array([cell for room in puzzle.room_cells for cell in room]).T)

    def broken(marks: Array) -> int:
        grid = np.full(values.shape, None)
        grid[cells] = marks
        return len(violations(puzzle, tuple(map(tuple, grid.tolist()))))

    shuffle = np.random.default_rng(0).permutation
    by_chance = np.mean([broken(shuffle(values[cells])) for _ in range(SHUFFLES)])
    ratio = broken(values[cells]) * np.log(SLIPS) + (1 - SLIPS) * by_chance
    return float(np.clip(ratio, -MAX_RULE_ODDS, MAX_RULE_ODDS))
