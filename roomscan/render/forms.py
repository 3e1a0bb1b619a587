"""Puzzles, unsolved, in the forms that `read --to` offers."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from roomscan.errors import InputError, RoomscanError
from roomscan.render.shapes import grid_shapes
from roomscan.render.text import describe_print
from roomscan.request import Request
from roomscan.result import FORMAT, Result
from roomscan.transcript import Transcript
from solver import solve
from solver.formats import to_dict, to_pzprv3, to_url
from solver.genres import GENRES
from solver.model import Grid
from vision.draw.shapes import Caption

FORMS = {  # with file endings
    "text": ".txt",
    "json": ".json",
    "url": ".url.txt",
    "pzprv3": ".pzprv3",
    "penpa": ".penpa.txt",
    "svg": ".svg",
}
HOLD_MARKS = "text", "json", "pzprv3"


class Converted(NamedTuple):
    documents: list[str]  # only pzprv3 needs one for each puzzle
    errors: list[RoomscanError]  # one for each puzzle that the form cannot hold
    notices: list[str]


def convert(puzzles: Sequence[Result | Transcript], form: str, request: Request, ascii_only: bool) -> Converted:
    notices = []
    if request.marks and form not in HOLD_MARKS and any(one.marks for one in puzzles):
        notices.append(f"the {form} form has no place for marks; {' and '.join(HOLD_MARKS[1:])} keep them")
    if form == "svg":
        from roomscan.render.svg import to_svg

        grids = [(one.puzzle, grid_shapes(one.puzzle), Caption()) for one in puzzles]
        return Converted([to_svg(grids)] if grids else [], [], notices)
    texts, errors = [], list[RoomscanError]()
    for one in puzzles:
        title = GENRES[one.puzzle.genre].title
        if form == "penpa":
            from solver.formats import to_penpa

            solution = _only_solution(one, request)
            texts.append(to_penpa(one.puzzle, solution, one.label or "") + "\n")
            if solution is None:
                notices.append(f"the link has no answer check, as this {title} was not shown to have just one solution")
        elif (text := _written(one, form, ascii_only, request.marks)) is None:
            message = f"puzz.link has no form for this {title} puzzle; use --to penpa or --to json"
            errors.append(InputError("no-form", message))
        else:
            texts.append(text.rstrip("\n") + "\n")
    return Converted(texts if form == "pzprv3" or not texts else ["".join(texts)], errors, notices)


def _only_solution(one: Result | Transcript, request: Request) -> Grid | None:
    outcome = one if isinstance(one, Result) else solve(one.puzzle, request.timeout, request.engine)
    return outcome.solution if outcome.status == "unique" else None


def _written(result: Result | Transcript, form: str, ascii_only: bool, marks: bool) -> str | None:
    if form == "text":
        return describe_print(result, ascii_only, marks)
    if form == "json":
        extra = {key: value for key in ("label", "marks") if (value := getattr(result, key))}
        notes = {
            key: [note.to_dict() for note in told] for key in ("doubts", "repairs") if (told := getattr(result, key))
        }
        return json.dumps({"format": FORMAT, **to_dict(result.puzzle), **extra, **notes})
    return to_url(result.puzzle) if form == "url" else to_pzprv3(result.puzzle, result.marks)
