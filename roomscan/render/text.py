"""Results in words, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from roomscan.result import Result, placed_by_steps
from solver.formats import to_text
from solver.genres import GENRES
from solver.model import BLACK, Grid, name_cell

STATUS = {
    "unique": "one solution",
    "multiple": "several solutions",
    "none": "no solution",
    "timeout": "out of time; raise --timeout",
}
VERDICT = {"correct": "Correct.", "unfinished": "Unfinished, but right so far."}


def describe(result: Result, ascii_only: bool = False) -> str:
    puzzle = result.puzzle
    heading = f"{GENRES[result.genre].title}, {puzzle.rows} x {puzzle.cols}"
    if result._command != "convert":
        heading += f": {STATUS[result.status]}"
    lines = [heading, to_text(puzzle, _shown(result), ascii_only).rstrip("\n"), *_outcome(result)]
    lines += [f"Repaired: {note.message}." for note in result.repairs]
    lines += [f"Doubt: {note.message}." for note in result.doubts]
    return "\n".join(lines)


def _shown(result: Result) -> Grid | None:
    """The values in the drawn grid: no more of the solution than the command is asked for."""
    if result._command == "solve":
        return result.solution if result.status == "unique" else result.settled
    if result.marks is None or result._command == "convert":
        return None
    if result._reveal and result.verdict:
        return result.solution
    placed = placed_by_steps(result)
    return tuple(tuple(placed.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(result.marks))


def _outcome(result: Result) -> Iterator[str]:
    if result.settled:
        undecided = sum(result.settled[r][c] is None for room in result.puzzle.room_cells for r, c in room)
        yield f"The cells shown are the same in every solution; blank cells are open ({undecided})."
    if result.clash:
        clues = (f"{result.puzzle.clue_cells[cell]} at {name_cell(cell)}" for cell in result.clash)
        yield f"These clues cannot all hold: {'; '.join(clues)}."
    elif result.status == "none":
        yield "No clue is to blame that could be found: check the rooms and the genre."
    if result._command == "check" and result.verdict:
        doubted = {cell for doubt in result.doubts for cell in doubt.cells}
        if places := "; ".join(name_cell(cell) for cell in result.covered if cell not in doubted):
            yield f"Shading may hide a clue at {places}. The other clues settle that part without it."
        yield from _verdict(result)
    elif result._command == "hint" and result.verdict:
        yield from (f"{number}. {step.message}" for number, step in enumerate(result.steps, 1))
        if not result.steps:
            yield (
                "Nothing is left to do: the answer is correct."
                if result.verdict == "correct"
                else "No further step was found."
            )
        if result.difficulty:
            yield f"Difficulty: {result.difficulty}."


def _verdict(result: Result) -> Iterator[str]:
    assert result.verdict and result.solution
    if not result.mistakes:
        yield ("No mistake was found, but look at the doubts below." if result.doubts else VERDICT[result.verdict])
        return
    yield f"{len(result.mistakes)} mistake{'s' * (len(result.mistakes) > 1)}:"
    for r, c in result.mistakes:
        rule = next((f": {note.message}" for note in result.broken if (r, c) in note.cells), "")
        due = result.solution[r][c]
        value = ("black" if due == BLACK else "white") if GENRES[result.genre].shading else due
        yield f"  {name_cell((r, c))}{rule}" + f" (should be {value})" * result._reveal
