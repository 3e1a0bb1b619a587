"""The puzzle in a Penpa+ link. Its genre comes from the link's tags, source or title, and else from the rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from solver.formats import pzpr
from solver.formats.entry import Entry
from solver.formats.penpa.drawing import Contents, not_understood, read_drawing
from solver.formats.penpa.packing import expand, unpack
from solver.formats.url import take_flags
from solver.genres import GENRES, Genre, genre_named
from solver.guessing import Guess, guess_genre
from solver.model import BLACK, Grid, Puzzle, PuzzleError, quote

SOURCE_QUERY = re.compile(r"\?(?P<genre>[a-z]+)/(?P<flags>(?:v:[^/]*/)?(?:[a-z]+/)?)[0-9]")


def from_penpa(packed: str, genre: str | None = None) -> Entry:
    """Read the value of a link's `p`. What is uncertain goes to `extra["doubts"]`, as a JSON puzzle holds it."""
    drawing = read_drawing(expand(unpack(packed)))
    linked, flag_doubts = _source_link(drawing.source)
    stated = _stated_genre(drawing, linked)
    if genre:
        choices = [genre_named(genre)]
    else:
        choices = [other for other in GENRES.values() if not stated or stated.name in (other.name, other.parent)]
    puzzles = [_puzzle(drawing, choice) for choice in choices if _can_draw(drawing, choice)]
    if not puzzles:
        raise not_understood("corner numbers, or clues on shaded cells")
    guess = guess_genre(puzzles)
    doubts = [*flag_doubts, *_shading_doubts(drawing, guess)]
    if not genre:
        doubts += _genre_doubts(drawing, guess, stated)
    return Entry(guess.puzzle, _marks(drawing, guess.puzzle), {"doubts": doubts} if doubts else {})


def _source_link(source: str) -> tuple[Genre | None, list[dict[str, Any]]]:
    """The genre of the puzz.link URL that the drawing was made from, and the doubts that its flags raise."""
    query = SOURCE_QUERY.search(source)
    try:
        genre = pzpr.linked_genre(query["genre"] if query else "")[0]
    except PuzzleError:
        return None, []
    assert query is not None
    return genre, take_flags(genre, query["flags"].split("/")).get("doubts", [])


def _stated_genre(drawing: Contents, linked: Genre | None) -> Genre | None:
    tagged = [genre for genre in GENRES.values() if set(genre.penpa_tags) & set(drawing.tags)]
    if tagged:
        return max(tagged, key=lambda genre: genre.parent is not None)
    if linked:
        return linked
    in_title = [
        (len(title), genre.name)
        for genre in GENRES.values()
        for title in genre.titles
        if re.search(rf"(?<![a-z]){re.escape(title)}(?![a-z])", drawing.title, re.IGNORECASE)
    ]
    return GENRES[max(in_title)[1]] if in_title else None


def _can_draw(drawing: Contents, genre: Genre) -> bool:
    if drawing.corner_clues and (genre.clues != "room" or drawing.corner_clues.keys() & drawing.clues):
        return False
    return genre.shading or not any(drawing.given_shades.get(cell) == BLACK for cell in drawing.clues)


def _puzzle(drawing: Contents, genre: Genre) -> Puzzle:
    clues = drawing.clues | drawing.corner_clues
    table = [[clues.get((r, c)) for c in range(drawing.cols)] for r in range(drawing.rows)]
    black = [] if genre.shading else [cell for cell, shade in drawing.given_shades.items() if shade == BLACK]
    return Puzzle.from_borders(genre.name, table, drawing.borders, drawing.holes.union(black), drawing.stars)


def _marks(drawing: Contents, puzzle: Puzzle) -> Grid | None:
    drawn = drawing.answer_shades | drawing.given_shades if GENRES[puzzle.genre].shading else drawing.answer_numbers
    marks = {cell: drawn[cell] for room in puzzle.room_cells for cell in room if cell in drawn}
    return tuple(tuple(marks.get((r, c)) for c in range(puzzle.cols)) for r in range(puzzle.rows)) if marks else None


def _shading_doubts(drawing: Contents, guess: Guess) -> Iterator[dict[str, Any]]:
    """A puzzle here has no given shades. That is no loss only if its one solution has them anyway."""
    givens, outcome = drawing.given_shades, guess.outcome
    if GENRES[guess.puzzle.genre].shading and givens:
        solution = outcome.solution if outcome.status == "unique" else None
        if solution is None or any(solution[r][c] != shade for (r, c), shade in givens.items()):
            message = "the cells that the link shades are taken as marks, not as clues"
            yield {"cells": [list(cell) for cell in sorted(givens)], "message": message, "kind": "clue"}


def _genre_doubts(drawing: Contents, guess: Guess, stated: Genre | None) -> list[dict[str, Any]]:
    title = GENRES[guess.puzzle.genre].title
    known = {tag for genre in GENRES.values() for tag in genre.penpa_tags}
    messages = [f"this may be {GENRES[name].title} rather than {title}" for name in guess.rivals]
    messages += [f"the link is tagged {quote(tag)}, but is read as {title}" for tag in drawing.tags if tag not in known]
    if not stated and guess.outcome.status != "unique":
        messages.append(f"the link names no genre, and none is found to give it one solution; it is read as {title}")
    return [{"cells": [], "message": f"{text}; name the genre to be sure", "kind": "genre"} for text in messages]
