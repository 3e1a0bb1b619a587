"""Match a book's printed answers to its puzzles, and confirm or doubt the puzzles by them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from roomscan.book.entries import Entry, place
from solver.genres import GENRES
from solver.model import Cell, name_cell

SAME_ROOMS, SAME_CLUES = 0.92, 0.8  # shares of edges and clues on which an answer agrees with its puzzle

Matrix = list[list[Any]]


def match_answers(grids: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Yield each grid that is the answer to another, having confirmed or doubted that puzzle by it."""
    puzzles = [
        (index, grid, _bits(a != b for a, b in _neighbours(grid["puzzle"]["rooms"])))
        for index, grid in enumerate(grids)
        if "puzzle" in grid
    ]
    for index, grid in enumerate(grids):
        if not (answer := grid["answer"]):
            continue
        bold = _bits(edge for side in ("right", "below") for row in answer[side] for edge in row)
        blacks = answer["blacks"] or [[0] * len(row) for row in answer["digits"]]
        visible = _bits(not (a or b) for a, b in _neighbours(blacks))  # a black cell hides its edges
        fits = []
        for at, other, borders in puzzles:
            same = 1 - ((bold ^ borders) & visible).bit_count() / max(1, visible.bit_count())
            # Of two filled-in copies the later is the answer: the earlier was solved by the book's owner.
            eligible = other is not grid and (at < index or not other["answer"])
            if eligible and same > SAME_ROOMS and (clues := _shared_clues(other["puzzle"], answer)) is not None:
                fits.append((same + clues, other))
        if fits:
            twin = max(fits, key=lambda fit: fit[0])[1]
            twin["puzzle"] = _compared(twin["puzzle"], answer, place(grid))
            yield grid


def _neighbours(matrix: Matrix) -> Iterator[tuple[Any, Any]]:
    """The values on either side of each inner edge: the upright edges by row, then the level ones."""
    yield from (pair for row in matrix for pair in pairwise(row))
    yield from (pair for upper, lower in pairwise(matrix) for pair in zip(upper, lower, strict=True))


def _bits(flags: Iterable[bool]) -> int:
    """One integer, since every answer is compared with every puzzle."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _shared_clues(puzzle: Entry, answer: dict[str, Any]) -> float | None:
    """How well the answer repeats the puzzle's clues, up to 1; None if it is not this puzzle's."""
    digits, shading = answer["digits"], GENRES[puzzle["genre"]].shading
    if (len(digits), len(digits[0]), bool(answer["blacks"])) != (puzzle["rows"], puzzle["cols"], shading):
        return None
    clues = [clue == digits[r][c] for (r, c), clue in _filled(puzzle["clues"]) if digits[r][c] is not None]
    return None if sum(clues) < SAME_CLUES * len(clues) else sum(clues) / (len(clues) + 1)


def _compared(puzzle: Entry, answer: dict[str, Any], where: str) -> Entry:
    if puzzle["status"] != "unique":
        return puzzle
    printed = list(_filled(answer["blacks"] or answer["digits"]))
    if differing := [(r, c) for (r, c), value in printed if puzzle["solution"][r][c] not in (value, None)]:
        message = f"the printed answer ({where}) differs from the solution at {name_cell(differing[0])}"
        return puzzle | {
            "confirmed": False,
            "doubts": [*puzzle["doubts"], {"cells": [*map(list, differing)], "message": message, "kind": "other"}],
        }
    return puzzle | {"confirmed": len(printed) > puzzle["rows"] * puzzle["cols"] * SAME_CLUES}


def _filled(matrix: Matrix) -> Iterator[tuple[Cell, Any]]:
    return (((r, c), value) for r, row in enumerate(matrix) for c, value in enumerate(row) if value is not None)
