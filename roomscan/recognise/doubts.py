"""Say what the rules changed in a reading, and what a person should look at before trusting it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from roomscan.deadline import Deadline
from roomscan.jobs.solve import SETTLE_SECONDS
from roomscan.notes import Note
from roomscan.recognise.causes import picture_fault
from roomscan.recognise.changes import Change, ClueChange
from roomscan.recognise.framing import doubt_framing
from roomscan.recognise.recognition import CLOSE, Hypothesis, Recognition
from roomscan.request import Request
from solver import settled, violations
from solver.genres import GENRES
from solver.genres.conventions import rooms_are_rectangles
from solver.model import Cell, Clue, Grid, name_cell
from vision.reading import Reading

MOST_NAMED = 8  # places given a doubt of their own
FEW = 3  # unclear places that are worth naming when a reading fails; more have a common cause
MAX_ODD_ROOMS = 0.125  # share of the rooms that are no rectangles; 24 of 25 published Heyawacky have more
MIN_ROOMS = 5  # with fewer, an odd one is the setter's design
TOSS_UP = 1.0  # a cost within which a glyph may as well be a mark as a clue


def list_repairs(found: Recognition) -> tuple[Note, ...]:
    changes = _in_order(found.chosen.changes)
    edges = [change for change in changes if change.kind == "edge"]
    notes = []
    if len(edges) > MOST_NAMED:
        changes = [change for change in changes if change not in edges]
        notes.append(
            Note(_cells(edges), f"{len(edges)} edges were made bold or thin so that the rooms fit the rules", "edge")
        )
    for change in changes:
        old, new = change.words
        seen = "is hidden" if _is_hidden(change, found.chosen) else f"looked {old}"
        notes.append(Note(change.cells, f"{change.where} {seen}, but the rules need {new}", change.kind))
    return tuple(notes)


def list_doubts(
    found: Recognition, reading: Reading, request: Request, solution: Grid | None, deadline: Deadline
) -> tuple[Note, ...]:
    """When an answer is checked against `solution`, only that matters, and not every detail of the print."""
    chosen, checking = found.chosen, request.command == "check"
    if checking and solution:
        found = replace(found, rivals=tuple(rival for rival in found.rivals if _matters(rival, chosen, solution)))
    doubts = [
        Note(
            (cell,), f"shading may hide a clue at {name_cell(cell)}, so its room's count is taken as unknown", "hidden"
        )
        for cell in (_covered_and_open(found, deadline) if checking else chosen.covered)
    ]
    doubts += _hidden(chosen.evidence.hidden)
    doubts += _unexplained(chosen)
    if not request.genre:
        doubts += _odd_rooms(chosen)
    if not request.reads_marks:
        doubts += _lone_entries(reading)
    if reading.orientation_unsure and not checking:
        doubts.append(Note((), "it is unclear which way is up, so rows and columns may be turned", "frame"))
    doubts += doubt_framing(reading.framing, chosen.puzzle)
    if found.outcome.status == "unique" or (found.outcome.status == "multiple" and chosen.evidence.lacks_clues):
        return (*doubts, *_close_calls(found))
    return (*doubts, *_failure(found, reading, request))


def _matters(rival: Hypothesis, chosen: Hypothesis, solution: Grid) -> bool:
    """Whether another reading would refuse the solution, or it is a toss-up whether a digit is a clue or a mark."""
    clues = any(change.kind == "clue" for change in rival.changes ^ chosen.changes)
    if rival.genre.shading != chosen.genre.shading or violations(rival.puzzle, solution):
        return True
    return clues and not rival.genre.shading and rival.cost < chosen.cost + TOSS_UP


def _covered_and_open(found: Recognition, deadline: Deadline) -> list[Cell]:
    """The hidden clues that could matter: those in rooms which the other clues do not settle."""
    puzzle, covered = found.chosen.puzzle, found.chosen.covered
    if not covered or found.outcome.status == "unique":
        return []
    known = settled(puzzle, min(deadline.seconds_left, SETTLE_SECONDS))
    undecided = {cell for room in puzzle.room_cells if any(known[r][c] is None for r, c in room) for cell in room}
    return [cell for cell in covered if cell in undecided] or list(covered)


def _hidden(cells: tuple[Cell, ...]) -> list[Note]:
    if not cells:
        return []
    more = {1: "", 2: f" and {name_cell(cells[-1])}"}.get(len(cells), f" and {len(cells) - 1} more cells")
    advice = "compare the reading with the page there, or take the picture again with it in view"
    return [Note(cells, f"something covers {name_cell(cells[0])}{more}; {advice}", "hidden")]


def _is_hidden(change: Change, chosen: Hypothesis) -> bool:
    return any(cell in chosen.evidence.hidden for cell in change.cells)


def _unexplained(chosen: Hypothesis) -> list[Note]:
    cells = tuple((r, c) for r, c in chosen.evidence.unexplained if chosen.puzzle.clues[r][c] is None)
    if not cells:
        return []
    more = f" and {len(cells) - 1} more" if len(cells) > 1 else ""
    return [Note(cells, f"there is ink at {name_cell(cells[0])}{more} that was not read; check it for a clue", "ink")]


def _odd_rooms(chosen: Hypothesis) -> list[Note]:
    """The room or two that alone keep a variant from being its parent. A border may have been lost there."""
    parent = GENRES[chosen.genre.parent or chosen.genre.name]
    if parent is chosen.genre or rooms_are_rectangles not in parent.conventions or chosen.genre.rules != parent.rules:
        return []
    cells = set(rooms_are_rectangles(chosen.puzzle))
    odd = [room for room in chosen.puzzle.room_cells if room[0] in cells]
    rooms = len(chosen.puzzle.room_cells)
    if rooms < MIN_ROOMS or len(odd) > max(1, MAX_ODD_ROOMS * rooms):
        return []
    advice = f"check it for a lost border, or name the genre if this is {chosen.genre.title}"
    return [Note(room, f"the room at {name_cell(room[0])} is no rectangle; {advice}", "room") for room in odd]


def _lone_entries(reading: Reading) -> list[Note]:
    """One or two digits that are set unlike the rest are too few to be surely a player's."""
    cells = [(r, c) for r, c in np.argwhere(reading.roles.entries).tolist()]
    if len(cells) >= FEW:
        return []
    return [
        Note((cell,), f"the digit at {name_cell(cell)} was taken as an entry; check that it is no clue", "clue")
        for cell in cells
    ]


def _in_order(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (change.place, change.cost))


def _unclear(changes: Iterable[Change], chosen: Hypothesis) -> Iterator[Note]:
    """A note for each of the first few places, and one for all the rest."""
    changes = _in_order(changes)
    places = list({change.place: change for change in reversed(changes)}.values())[::-1]
    named = MOST_NAMED if len(places) > MOST_NAMED + 1 else len(places)
    for change in places[:named]:
        yield Note(
            change.cells,
            f"{change.where} is unclear: {' or '.join(change.words)}",
            change.kind,
            _options(change, changes, chosen),
        )
    if rest := places[named:]:
        yield Note(_cells(rest), f"{len(rest)} more places are unclear", rest[0].kind)


def _options(change: Change, changes: list[Change], chosen: Hypothesis) -> tuple[Clue, ...]:
    """What an unclear cell may hold, with the chosen reading first."""
    if not isinstance(change, ClueChange):
        return ()
    r, c = change.place
    others = [one.new for one in changes if isinstance(one, ClueChange) and one.place == change.place]
    return tuple(dict.fromkeys([chosen.puzzle.clues[r][c], change.old, *others]))


def _cells(changes: Iterable[Change]) -> tuple[Cell, ...]:
    return tuple(sorted({cell for change in changes for cell in change.cells}))


def _close_calls(found: Recognition) -> Iterator[Note]:
    chosen = found.chosen
    open_changes = {change for rival in found.rivals for change in rival.changes ^ chosen.changes}
    yield from _unclear((change for change in open_changes if not _is_hidden(change, chosen)), chosen)
    for title in dict.fromkeys(rival.genre.title for rival in found.rivals if rival.genre != chosen.genre):
        yield Note((), f"this may be {title} rather than {chosen.genre.title}; name the genre to be sure", "genre")
    for rival in found.rivals:
        if rival.genre == chosen.genre and rival.puzzle.stars not in (None, chosen.puzzle.stars):
            yield Note((), f"the number of stars may be {rival.puzzle.stars} and not {chosen.puzzle.stars}", "genre")
    if found.strain > CLOSE and chosen.changes:
        cells = _cells(chosen.changes)
        yield Note(
            cells,
            f"the repair at {name_cell(cells[0])} goes against what the picture seems to show",
            _in_order(chosen.changes)[0].kind,
        )
    if found.stricter:
        yield Note(
            (),
            f"only the extra rule of {chosen.genre.title} gives one solution; look for a missed clue or name the genre",
            "genre",
        )
    if chosen.misfits:
        cells = tuple(sorted(chosen.misfits))
        yield Note(
            cells,
            f"the room at {name_cell(cells[0])} is unusual for {chosen.genre.title}; check its borders and clue",
            "room",
        )
    for r, c, _ in sorted(chosen.puzzle.walls)[:MOST_NAMED]:
        yield Note(
            ((r, c),), f"a bold edge ends inside the room at {name_cell((r, c))}; check that it is printed so", "edge"
        )


def _failure(found: Recognition, reading: Reading, request: Request) -> Iterator[Note]:
    """The one likeliest cause with its remedy. Hidden print is that cause, and has been named already."""
    chosen = found.chosen
    unclear = [
        change
        for change in chosen.evidence.changes
        if change.cost < CLOSE and change not in chosen.changes and not _is_hidden(change, chosen)
    ]
    if len({change.place for change in unclear}) > FEW:
        if not chosen.evidence.hidden:
            yield Note(_cells(unclear), picture_fault(reading), "picture")
        return
    yield from _unclear(unclear, chosen)
    if chosen.evidence.hidden or found.outcome.status == "timeout":
        return
    missing = "a clue" if chosen.genre.has_clues else "a border"
    cause = f"{missing} may be missing" if found.outcome.status == "multiple" else "it may be misprinted"
    compare = f"compare this reading with the page: {cause} or misread"
    if request.genre:
        yield Note((), f"{compare}, or it is not {chosen.genre.title}", "puzzle")
    else:
        yield Note((), f"{compare}; if it is exact, the puzzle may be of a genre that roomscan does not know", "genre")
