"""A check's verdict, in words and as shapes."""

from __future__ import annotations

from collections.abc import Iterator

from roomscan.render.pens import ANSWER, ASIDE, DOUBT, MISTAKE, PAPER, SMALL_DIGIT, Pen, value_shapes
from roomscan.render.view import Shown
from roomscan.result import Notation, Result
from solver.genres import GENRES, Genre
from solver.model import BLACK, WHITE, name_cell
from vision.draw.shapes import Shape

CORRECT = Pen("verdict", (16, 128, 56))


def headline(result: Result) -> tuple[str, Pen]:
    """The verdict in a few words, for the picture, and the pen for them."""
    if result.mistakes:
        return _counted(len(result.mistakes), "mistake"), MISTAKE
    if not result.verdict:
        return "Not judged", DOUBT
    if result.doubts:
        return f"No mistake found, {_counted(len(result.doubts), 'doubt')}", DOUBT
    if result.verdict == "correct":
        return "Correct", CORRECT
    return (f"Unfinished: {len(result.missing)} missing" if _has_marks(result) else "No marks"), ANSWER


def check_lines(result: Result, view: Shown) -> Iterator[str]:
    if not result.verdict:
        return
    genre = GENRES[result.genre]
    doubted = {cell for doubt in result.doubts for cell in doubt.cells}
    if places := "; ".join(name_cell(cell) for cell in result.covered if cell not in doubted):
        yield f"Shading may hide a clue at {places}. The other clues settle that part without it."
    if result.notation and (meanings := list(_meanings(result.notation, genre))):
        yield f"Read as marked: {'; '.join(meanings)}."
    yield _verdict(result)
    for r, c in view.mistakes:
        rules = " ".join(dict.fromkeys(note.message for note in result.broken if (r, c) in note.cells))
        due = f" (should be {genre.word(view.solution[r][c] or 0)})" if view.solution else ""
        yield f"  {name_cell((r, c))}{': ' if rules else ''}{rules}{due}"
    if result.missing and _has_marks(result):
        count = _counted(len(result.missing), genre.symbol.noun if genre.shading else "cell")
        places = "; ".join(map(name_cell, view.missing)) if genre.shading else ""
        yield f"{count} missing{': ' if places else ''}{places}."


def _verdict(result: Result) -> str:
    if result.mistakes:
        return f"{_counted(len(result.mistakes), 'mistake')}:"
    if result.doubts:
        return "No mistake was found, but look at the doubts below."
    if result.verdict == "correct":
        return "Correct."
    if not _has_marks(result):
        return "No marks were found: nothing has been filled in yet."
    return "Not complete, though right so far." if result.request.final else "Unfinished, but right so far."


def _has_marks(result: Result) -> bool:
    return any(mark is not None for row in result.marks or () for mark in row)


def _meanings(notation: Notation, genre: Genre) -> Iterator[str]:
    for kinds, value in ((notation.black, BLACK), (notation.white, WHITE)):
        if kinds:
            yield f"{' or '.join(kinds)} for {genre.word(value)}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def check_shapes(result: Result, view: Shown, pen: Pen) -> Iterator[Shape]:
    """The right values, where they may be shown."""
    if not (view.solution and result.marks):
        return
    shading = GENRES[result.genre].shading
    for r, c in sorted(GENRES[result.genre].cells_to_fill(result.puzzle)):
        due, mark = view.solution[r][c], result.marks[r][c]
        if mark is None or (shading and mark != due == BLACK):
            yield from value_shapes(result.puzzle, (r, c), due, pen)
        elif mark != due:
            corner = r + ASIDE, c + ASIDE
            yield PAPER.circle(corner, 0.23)
            yield pen.circle(corner, 0.08) if shading else pen.text(corner, str(due), SMALL_DIGIT)
