"""A pile as its page shows it. Each choice carries the decision that it stands for, so the page knows no rule."""

from __future__ import annotations

from string import ascii_lowercase

from roomscan.book.storing.folder import Json
from roomscan.pile.decisions import Acceptance, CellChoice, Comparison, Decision, Exclusion, Override
from roomscan.pile.records import Question, Sheet
from roomscan.pile.review import cell_values, name_value
from roomscan.pile.scores import Score
from roomscan.pile.table import Item, Marking, Row
from solver.genres import GENRES
from solver.model import BLACK, WHITE, name_cell

SHADING_KEYS = {BLACK: "b", WHITE: "w"}
LONG_NUMBER_KEYS = [key for key in ascii_lowercase if key not in "rxsu"]  # the page has a use for those four


def overview(marking: Marking, changes: list[Json]) -> Json:
    rows = {sheet.id: row for row in marking.rows for sheet in row.sheets}
    return {
        "name": marking.folder.resolve().name,
        "points": marking.points,
        "solved": marking.solved,
        "rows": list(map(_row, marking.rows)),
        "review": [_card(marking, item, rows) for item in marking.review],
        "changes": changes,
        "notices": [*marking.notices, *(failure.message for failure in marking.failures)],
    }


def answer_card(marking: Marking, row: Row, index: int) -> Json:
    """One answer, whether or not it waits."""
    one, question = row.scores[index], marking.questions[index]
    sheet = one.sheet
    choices = [
        _choice("r", f"Right: {question.points}", Override(sheet.id, index, "full")),
        _choice("x", "Wrong: 0", Override(sheet.id, index, 0)),
    ]
    grid = f"api/pile/sheets/{sheet.id}/grids/{index}"
    message, pictures = one.reason, [{"url": grid, "text": "The answer"}] if one.checked else _scans(sheet)
    if one.unclear and one.checked and one.checked.solution:
        r, c = one.unclear
        due = name_value(question, one.checked.solution[r][c])
        message = f"what stands at {name_cell((r, c))}? The solution has {due}"
        pictures = [
            {"url": f"{grid}?row={r}&col={c}&close=true", "text": "The cell"},
            {"url": f"{grid}?row={r}&col={c}", "text": "The answer"},
        ]
        choices = [*_cell_choices(one, index, question), *choices]
    return {
        "key": Item("answer", "", (sheet,), index).key,
        "title": f"{row.name or sheet.where}, puzzle {index + 1}",
        "message": message,
        "pictures": pictures,
        "choices": choices,
        "override": _posted(Override(sheet.id, index, 0)),
    }


def _row(row: Row) -> Json:
    return {
        "sheets": [
            {"id": one.id, "where": one.where, "scan": bool(one.record), "writing": one.has_writing}
            for one in row.sheets
        ],
        "scores": [{"points": one.points, "reason": one.reason, "solved": one.is_solved} for one in row.scores],
    } | {key: getattr(row, key) for key in ("name", "total", "to_review")}


def _card(marking: Marking, item: Item, rows: dict[str, Row]) -> Json:
    card: Json = {"key": item.key, "message": item.message, "pictures": _scans(*item.sheets)}
    if item.kind == "warning":
        return card | {"title": "The clean page", "choices": [_choice("y", "Let it stand", Acceptance(item.key))]}
    sheet, *others = item.sheets
    if item.kind == "answer" and item.puzzle is not None:
        return answer_card(marking, rows[sheet.id], item.puzzle)
    choices = [_choice("y", "One person: one row", Comparison(sheet.id, other.id, True)) for other in others]
    if item.kind == "twin":
        choices.append(_choice("n", "Two people", Comparison(sheet.id, others[0].id, False)))
    elif item.kind == "sheet":
        choices.append(_choice("h", "Mark it by hand", Acceptance(item.key)))
    else:
        card["naming"] = {"kind": "naming", "sheets": [sheet.id], "name": ""}
        if sheet.has_writing and not others:
            card["pictures"].insert(0, {"url": f"api/pile/sheets/{sheet.id}/writing", "text": "Outside the grids"})
    return card | {"title": sheet.where, "choices": [*choices, _choice("l", "Leave it out", Exclusion(sheet.id))]}


def _cell_choices(one: Score, index: int, question: Question) -> list[Json]:
    assert one.unclear
    values = cell_values(question)
    digits = {None: "0"} | dict(enumerate([*"123456789", *LONG_NUMBER_KEYS], 1))
    keys = SHADING_KEYS if GENRES[question.result.genre].shading else digits
    return [
        _choice(key, name_value(question, value), CellChoice(one.sheet.id, index, *one.unclear, value))
        for value in values
        for key in (key for known, key in keys.items() if known == value)
    ]


def _scans(*sheets: Sheet) -> list[dict[str, str]]:
    return [{"url": f"api/pile/sheets/{sheet.id}/scan", "text": sheet.where} for sheet in sheets if sheet.record]


def _choice(key: str, text: str, decision: Decision) -> Json:
    return {"key": key, "text": text, "decision": _posted(decision)}


def _posted(decision: Decision) -> Json:
    return {"kind": type(decision).__name__.lower(), **vars(decision)}
