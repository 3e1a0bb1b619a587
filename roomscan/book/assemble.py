"""Put a book's pages together: match printed answers, settle close genres, and notice what is missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from roomscan.book.answers import match_answers
from roomscan.book.entries import Entry, caption_number, place, sealed
from roomscan.skipped import Skipped

NEIGHBOURS = 4
FIRST_RELEASE_SKIPS = {  # its records hold only a word
    "cut-off": Skipped("cut-off", "a grid is cut off by the edge of the page"),
    "no-rooms": Skipped("not-a-puzzle", "a grid shows no rooms that could be read"),
    "filled": Skipped("answer", "a grid is printed full, like an answer or a table"),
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
    skipped: list[tuple[str, Skipped]]  # each with its input


def assemble(records: list[Record]) -> Book:
    """`records` are in page order, each with its `input`."""
    grids = [
        grid | {"input": record["input"], "page": record["page"]} for record in records for grid in record["grids"]
    ]
    puzzles = [grid for grid in grids if "puzzle" in grid]
    _settle_genres(puzzles)
    answers = {grid["id"] for grid in match_answers(grids)}
    entries = [
        sealed(grid["puzzle"] | {key: grid[key] for key in ("id", "input", "label", "crop")})
        for grid in puzzles
        if grid["id"] not in answers
    ]
    problems = [Problem(place(r), f"The page could not be read: {r['error']}.") for r in records if r["error"]]
    problems += [
        Problem(place(grid), f"Skipped: {_skipped(grid).message}.", grid["crop"])
        for grid in grids
        if "skipped" in grid and grid["id"] not in answers
    ]
    skipped = [(grid["input"], _skipped(grid)) for grid in grids if "skipped" in grid]
    return Book(entries, problems, [place(r) for r in records if not r["grids"] and not r["error"]], skipped)


def _skipped(grid: dict[str, Any]) -> Skipped:
    if isinstance(stored := grid["skipped"], str):
        return replace(FIRST_RELEASE_SKIPS[stored], page=grid["page"])
    return Skipped(stored["reason"], stored["message"], stored["page"], tuple(map(tuple, stored["corners"])))


def numbering_gaps(entries: list[Entry]) -> Iterator[Problem]:
    """Caption numbers that are skipped or repeated. A count may start again, as in a new chapter."""
    numbers = (caption_number(entry["label"]) for entry in entries)
    numbered = [(number, index) for index, number in enumerate(numbers) if number is not None]
    present = {number for number, _ in numbered}
    for (before, first), (after, second) in pairwise(numbered):
        if before + 1 < after and before + 1 not in present:
            last = min(number for number in present if number > before) - 1
            span = f"{before + 1}" + f" to {last}" * (last > before + 1)
            unlabelled = " A puzzle in between has no caption that could be read." * (second - first > 1)
            message = f"The numbering goes from {before} to {after}: {span} is missing.{unlabelled}"
            yield Problem(place(entries[second]), message)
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
