"""Take the marker's decisions: check each against the table, put it in the history, and write marks.csv again."""

from __future__ import annotations

from dataclasses import replace

from roomscan.book.storing.history import History
from roomscan.errors import InputError, UsageError
from roomscan.pile.clean import as_points
from roomscan.pile.decisions import Acceptance, CellChoice, Comparison, Decision, Exclusion, Naming, Override
from roomscan.pile.records import Question, Sheet
from roomscan.pile.store import Pile
from roomscan.pile.table import Marking
from solver.genres import GENRES
from solver.model import BLACK, WHITE, name_cell

LONGEST_NAME = 200  # letters


def decide(pile: Pile, decision: Decision) -> Marking:
    if isinstance(decision, Override) and decision.points != "full":
        decision = replace(decision, points=as_points(decision.points))
    with pile.folder.locked("publishing"):
        history = pile.history()
        history.add(decision, _summary(decision, pile.marking(history)), "review")
        return _publish(pile, history)


def undo(pile: Pile, number: int) -> Marking:
    with pile.folder.locked("publishing"):
        history = pile.history()
        history.undo(number, "review")
        return _publish(pile, history)


def find_sheet(marking: Marking, name: str) -> Sheet:
    for sheet in (sheet for row in marking.rows for sheet in row.sheets):
        if sheet.id == name:
            return sheet
    raise InputError("not-found", "that sheet is not in the table; load the page again")


def find_question(marking: Marking, index: int) -> Question:
    if not 0 <= index < len(marking.questions):
        raise InputError("not-found", f"the clean page has no puzzle {index + 1}")
    return marking.questions[index]


def cell_values(question: Question) -> list[int | None]:
    """What a marker may say that a cell holds."""
    puzzle = question.result.puzzle
    return [BLACK, WHITE] if GENRES[puzzle.genre].shading else [*range(1, max(map(len, puzzle.room_cells)) + 1), None]


def name_value(question: Question, value: int | None) -> str:
    return "nothing" if value is None else GENRES[question.result.genre].word(value)


def _publish(pile: Pile, history: History[Decision]) -> Marking:
    """The decision is kept even if the table cannot be written, as while a spreadsheet has it open."""
    history.save()
    marking = pile.marking(history)
    written = pile.write_table(marking)
    return replace(marking, notices=tuple(written.notices), failures=tuple(written.failures))


def _summary(decision: Decision, marking: Marking) -> str:
    """The decision in words. One that names something which is not there is refused."""
    match decision:
        case Naming(sheets, name):
            if not sheets or len(name) > LONGEST_NAME:
                raise UsageError("usage", f"a name goes with a sheet, and has at most {LONGEST_NAME} letters")
            where = " and ".join(find_sheet(marking, sheet).where for sheet in sheets)
            return f"named {where} {name}" if name.strip() else f"took the name off {where}"
        case CellChoice(sheet, index, row, col, value):
            question = find_question(marking, index)
            puzzle = question.result.puzzle
            if not (0 <= row < puzzle.rows and 0 <= col < puzzle.cols and value in cell_values(question)):
                raise UsageError("usage", f"puzzle {index + 1} has no such cell or value")
            place = f"{name_cell((row, col))} of puzzle {index + 1} in {find_sheet(marking, sheet).where}"
            return f"read {name_value(question, value)} at {place}"
        case Override(sheet, index, points):
            worth = find_question(marking, index).points
            given = worth if points == "full" else points
            return f"gave {given} of {worth} for puzzle {index + 1} in {find_sheet(marking, sheet).where}"
        case Comparison(sheet, other, same):
            pair = f"{find_sheet(marking, sheet).where} and {find_sheet(marking, other).where}"
            return f"put {pair} in one row" if same else f"kept {pair} apart"
        case Exclusion(sheet):
            return f"left out {find_sheet(marking, sheet).where}"
        case Acceptance(key):
            if item := next((item for item in marking.review if item.key == key), None):
                return f"accepted: {item}"
    raise InputError("not-found", "that is no longer waiting; load the page again")
