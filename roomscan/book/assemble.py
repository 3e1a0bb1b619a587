"""Put a book's pages together: match printed answers, settle close genres, and notice what is missing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from roomscan.book.entries import Entry, sealed
from solver.genres import GENRES
from solver.model import Cell, name_cell

SAME_ROOMS, SAME_CLUES = 0.92, 0.8  # shares of edges and clues on which an answer agrees with its puzzle
NEIGHBOURS = 4
UNREAD = {
    "cut-off": "A grid is cut off by the edge of the page.",
    "no-rooms": "A grid shows no rooms that could be read.",
    "filled": "A grid is printed full, but is not the answer to any puzzle here.",
}

Record = dict[str, Any]


@dataclass(frozen=True)
class Problem:
    """Something to look at that is not a puzzle of the collection."""

    where: str
    message: str
    crop: str | None = None


@dataclass(frozen=True)
class Book:
    entries: list[Entry]
    problems: list[Problem]
    empty_pages: list[str]


def assemble(records: list[Record]) -> Book:
    """`records` are in page order, each with its `input`."""
    grids = [
        grid | {"input": record["input"], "page": record["page"]} for record in records for grid in record["grids"]
    ]
    puzzles = [grid for grid in grids if "puzzle" in grid]
    _settle_genres(puzzles)
    answers = {grid["id"] for grid in _match_answers(grids)}
    entries = [
        sealed(grid["puzzle"] | {key: grid[key] for key in ("id", "input", "label", "crop")})
        for grid in puzzles
        if grid["id"] not in answers
    ]
    problems = [Problem(place(r), f"The page could not be read: {r['error']}.") for r in records if r["error"]]
    problems += [
        Problem(place(grid), UNREAD[grid["skipped"]], grid["crop"])
        for grid in grids
        if "skipped" in grid and grid["id"] not in answers
    ]
    return Book(entries, problems, [place(r) for r in records if not r["grids"] and not r["error"]])


def place(item: dict[str, Any]) -> str:
    return f"{item.get('input') or 'added by hand'}, page {item['page']}"


def numbering_gaps(entries: list[Entry]) -> Iterator[Problem]:
    """Caption numbers that are skipped or repeated. A count may start again, as in a new chapter."""
    numbered = [
        (int(found[1]), index)
        for index, entry in enumerate(entries)
        if (found := re.search(r"(\d{1,6})\D*$", entry["label"] or ""))
    ]
    present = {number for number, _ in numbered}
    for (before, first), (after, second) in pairwise(numbered):
        missing = [number for number in range(before + 1, after) if number not in present]
        if missing:
            span = f"{missing[0]}" + f" to {missing[-1]}" * (len(missing) > 1)
            unlabelled = " A puzzle in between has no caption that could be read." * (second - first > 1)
            yield Problem(
                place(entries[second]),
                f"The numbering goes from {before} to {after}: {span} is missing.{unlabelled}",
            )
        elif before == after:
            yield Problem(place(entries[second]), f"The number {after} stands on two puzzles.")


def _settle_genres(puzzles: list[dict[str, Any]]) -> None:
    genres = [grid["puzzle"]["genre"] for grid in puzzles]
    for index, grid in enumerate(puzzles):
        near = sorted(
            range(max(0, index - NEIGHBOURS), min(len(puzzles), index + NEIGHBOURS + 1)),
            key=lambda i: abs(i - index),
        )
        votes = Counter(genres[other] for other in near[1 : NEIGHBOURS + 1])
        for genre, choice in grid["choices"].items():
            if votes[genre] >= max(2, 0.75 * votes.total()):
                grid["puzzle"] = choice


def _match_answers(grids: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Yield each grid that is the answer to another, having confirmed or doubted that puzzle by it."""
    puzzles = [(index, grid) for index, grid in enumerate(grids) if "puzzle" in grid]
    for index, grid in enumerate(grids):
        if answer := grid["answer"]:
            # Of two filled-in copies the later is the answer: the earlier was solved by the book's owner.
            others = [other for at, other in puzzles if other is not grid and (at < index or not other["answer"])]
            fits = [(fit, other) for other in others if (fit := _likeness(other["puzzle"], answer))]
            if fits:
                twin = max(fits, key=lambda pair: pair[0])[1]
                twin["puzzle"] = _compared(twin["puzzle"], answer, place(grid))
                yield grid


def _likeness(puzzle: Entry, answer: dict[str, Any]) -> float:
    """Above 0 if the answer shows the puzzle's rooms and clues, and the higher the better it does."""
    rooms, digits, blacks = puzzle["rooms"], answer["digits"], answer["blacks"]
    if (len(digits), len(digits[0]), bool(blacks)) != (
        puzzle["rows"],
        puzzle["cols"],
        GENRES[puzzle["genre"]].shading,
    ):
        return 0.0
    edges = [
        bold == (rooms[r][c] != rooms[r + down][c + across])
        for side, down, across in (("right", 0, 1), ("below", 1, 0))
        for r, row in enumerate(answer[side])
        for c, bold in enumerate(row)
        if not (blacks and (blacks[r][c] or blacks[r + down][c + across]))  # a black cell hides its edges
    ]
    if sum(edges) <= SAME_ROOMS * len(edges):
        return 0.0
    clues = [clue == digits[r][c] for (r, c), clue in _filled(puzzle["clues"]) if digits[r][c] is not None]
    return 0.0 if sum(clues) < SAME_CLUES * len(clues) else sum(edges) / len(edges) + sum(clues) / (len(clues) + 1)


def _compared(puzzle: Entry, answer: dict[str, Any], where: str) -> Entry:
    if puzzle["status"] != "unique":
        return puzzle
    printed = list(_filled(answer["blacks"] or answer["digits"]))
    if differing := [(r, c) for (r, c), value in printed if puzzle["solution"][r][c] not in (value, None)]:
        message = f"the printed answer ({where}) differs from the solution at {name_cell(differing[0])}"
        return puzzle | {
            "confirmed": False,
            "doubts": [*puzzle["doubts"], {"cells": [*map(list, differing)], "message": message}],
        }
    return puzzle | {"confirmed": len(printed) > puzzle["rows"] * puzzle["cols"] * SAME_CLUES}


def _filled(matrix: list[list[Any]]) -> Iterator[tuple[Cell, Any]]:
    return (((r, c), value) for r, row in enumerate(matrix) for c, value in enumerate(row) if value is not None)
