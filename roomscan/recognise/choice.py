"""Choose the genre: search the leading genres and the secondary ones apart, and weigh what each search found.

Each has its own budget, so a further genre takes nothing from the repair of a Ripple Effect or a Heyawake.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from roomscan.deadline import Deadline
from roomscan.recognise.evidence import weigh
from roomscan.recognise.filling import fill_hidden
from roomscan.recognise.recognition import CLOSE, Hypothesis, Recognition
from roomscan.recognise.search import MOST_COST, Search
from roomscan.request import Request
from solver import Puzzle, solve, violations
from solver.genres import GENRES, Genre
from vision.reading import Reading

HEAD_START = CLOSE  # of the leading genres, where there are clues and no genre gives one solution
SIDELINE = 0.2  # the secondary genres' share of a budget, where the print looks like a leading one
RIVAL_CELLS = 100  # a larger grid does not have one solution under two sets of rules by luck
RIVAL_CELLS_WITH_CLUES = 49  # nor does a larger one under a genre with clues: no published puzzle does
RIVAL_EFFORT = 0.08  # for each other genre; it proves most published puzzles of that size


def recognise(reading: Reading, request: Request, deadline: Deadline) -> Recognition:
    """The likeliest puzzle in a reading, of the genre that the request names or of any."""
    found = _choose(reading, request, deadline)
    chosen = found.chosen
    if found.outcome.status == "multiple" and (filling := fill_hidden(chosen.puzzle, chosen.evidence.hidden, deadline)):
        chosen = replace(chosen, changes=chosen.changes | {filling.change}, puzzle=filling.puzzle)
        return replace(found, chosen=chosen, outcome=filling.outcome)
    return found


def _choose(reading: Reading, request: Request, deadline: Deadline) -> Recognition:
    search = partial(Search, reading, request, deadline, cache(partial(weigh, reading, request.reads_marks)))
    if request.genre:
        named = search([GENRES[request.genre]])
        return named.best() or named.likeliest()
    leading = search([genre for genre in GENRES.values() if not genre.secondary])
    likeliest = min(leading.first)
    ordinary = likeliest.puzzle.clue_cells and not likeliest.misfits
    secondary = search([genre for genre in GENRES.values() if genre.secondary], SIDELINE if ordinary else 1.0)
    first, second = (
        (leading, secondary) if ordinary or likeliest.cost <= min(secondary.first).cost else (secondary, leading)
    )

    found = first.best()
    proved = found if found and found.outcome.status == "unique" else None
    explained = found if ordinary else proved  # hidden clues explain several solutions, if the rest looks right
    other = None
    if proved is None or proved.chosen.changes:  # as it is printed, `_also_unique` covers it
        other = second.best(_cost(explained) + CLOSE if explained else MOST_COST, patient=False)
    unique = sorted((one for one in (found, other) if one and one.outcome.status == "unique"), key=_cost)
    if not unique:
        by_search = {first: found, second: other}
        return _unproved(leading, by_search[leading], secondary, by_search[secondary])

    best = unique[0]
    rivals = [one.chosen for one in unique[1:] if _cost(one) < _cost(best) + CLOSE]
    rivals += _also_unique(best, first.solved_as(best.chosen), request, deadline)
    if best.chosen.genre.secondary:
        rivals += _perhaps_misread(leading.first, best.chosen)
    return replace(best, rivals=(*best.rivals, *rivals))


def _cost(found: Recognition) -> float:
    return found.chosen.cost


def _unproved(
    leading: Search, by_leading: Recognition | None, secondary: Search, by_secondary: Recognition | None
) -> Recognition:
    """No genre gives one solution, so only the look of the print, and of any shading, can tell."""
    ours = by_leading.chosen if by_leading else min(leading.first)
    theirs = by_secondary.chosen if by_secondary else min(secondary.first)
    head_start = HEAD_START if ours.puzzle.clue_cells else 0
    if not theirs.misfits and theirs.cost + head_start < ours.cost:
        return by_secondary or secondary.likeliest()
    return by_leading or leading.likeliest()


def _also_unique(found: Recognition, excluded: set[str], request: Request, deadline: Deadline) -> Iterator[Hypothesis]:
    """The very same print under each other genre, or number of stars, that gives it one solution, and another."""
    chosen = found.chosen
    cells = chosen.puzzle.rows * chosen.puzzle.cols
    for genre in GENRES.values():
        if cells > (RIVAL_CELLS_WITH_CLUES if genre.has_clues else RIVAL_CELLS):
            continue
        if genre.name in excluded or (genre is not chosen.genre and _family(genre) == _family(chosen.genre)):
            continue
        puzzle = replace(chosen.puzzle, genre=genre.name, stars=None)
        if genre.parent or not genre.fits(puzzle):
            continue
        for setting in genre.settings(puzzle):
            if setting != chosen.puzzle and not _admits(setting, found):
                outcome = solve(setting, deadline.seconds_left, request.engine, RIVAL_EFFORT)
                if outcome.status == "unique" and outcome.solution != found.outcome.solution:
                    yield replace(chosen, genre=genre, puzzle=setting)


def _admits(puzzle: Puzzle, found: Recognition) -> bool:
    """Whether the solution that was found is one of this puzzle too, which then has no other as its only one."""
    alike = GENRES[puzzle.genre].shading == found.chosen.genre.shading
    return alike and found.outcome.solution is not None and not violations(puzzle, found.outcome.solution)


def _family(genre: Genre) -> str:
    return genre.parent or genre.name


def _perhaps_misread(leading: list[Hypothesis], chosen: Hypothesis) -> list[Hypothesis]:
    """The leading genre that the print looks most like, if it looks no less like that than like the chosen one.

    The rules have refused it, but so they would after one misread clue. A number puzzle with no number at all is
    too rare to count.
    """
    likely = [one for one in leading if one.cost <= chosen.cost and not one.genre.parent]
    likely = [one for one in likely if one.genre.shading or one.puzzle.clue_cells]
    return [replace(chosen, genre=one.genre, puzzle=one.puzzle) for one in sorted(likely)[:1]]
