"""Results in words, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from roomscan.render.check import check_lines
from roomscan.render.view import Shown, view_of
from roomscan.result import Result
from roomscan.transcript import Transcript
from solver import Puzzle
from solver.formats import to_text
from solver.genres import GENRES
from solver.model import Grid, name_cell

STATUS = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "timeout": "out of time; raise --timeout",
}


def describe(result: Result, ascii_only: bool = False) -> str:
    view = view_of(result)
    lines = [
        f"{_heading(result.puzzle)}: {_status(result)}",
        to_text(result.puzzle, _values(result, view), ascii_only).rstrip("\n"),
        *_open_cells(result, view),
        *_clash(result),
    ]
    if result.request.command == "check":
        lines += check_lines(result, view)
    elif result.request.command == "hint":
        from roomscan.render.hint_text import hint_lines

        lines += hint_lines(result)
    return "\n".join([*lines, *_notes(result)])


def describe_print(one: Result | Transcript, ascii_only: bool = False, marks: bool = False) -> str:
    """The puzzle as it was read, with no values in it but, if asked, its marks."""
    grid = to_text(one.puzzle, one.marks if marks else None, ascii_only).rstrip("\n")
    clash = _clash(one) if isinstance(one, Result) else ()
    return "\n".join([_heading(one.puzzle), grid, *clash, *_notes(one)])


def _heading(puzzle: Puzzle) -> str:
    stars = f", {puzzle.stars} {'star' if puzzle.stars == 1 else 'stars'}" if puzzle.stars else ""
    return f"{GENRES[puzzle.genre].title}, {puzzle.rows} x {puzzle.cols}{stars}"


def _status(result: Result) -> str:
    return "too large to search" if result.too_large else STATUS[result.status]


def _notes(one: Result | Transcript) -> Iterator[str]:
    yield from (f"Repaired: {note.message}." for note in one.repairs)
    yield from (f"Doubt: {note.message}." for note in one.doubts)


def _values(result: Result, view: Shown) -> Grid | None:
    """What stands in the drawn grid: the solution where it may be shown, else the marks and the hinted values."""
    if result.marks is None:
        return view.solution if result.status == "unique" else view.settled
    if view.solution:
        return view.solution
    placed = view.hinted
    return tuple(tuple(placed.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(result.marks))


def _open_cells(result: Result, view: Shown) -> Iterator[str]:
    if view.settled:
        undecided = sum(view.settled[r][c] is None for r, c in GENRES[result.genre].cells_to_fill(result.puzzle))
        yield f"The cells shown are the same in every solution; blank cells are open ({undecided})."


def _clash(result: Result) -> Iterator[str]:
    if result.clash:
        clues = (f"{result.puzzle.clue_cells[cell]} at {name_cell(cell)}" for cell in result.clash)
        yield f"These clues cannot all hold: {'; '.join(clues)}."
    elif result.status == "none":
        yield "No clue is to blame that could be found: check the rooms and the genre."
