"""A puzzle as a link that opens in Penpa+ for solving."""

from __future__ import annotations

import json
from itertools import pairwise
from typing import NamedTuple

from solver.formats.penpa.packing import escape, pack
from solver.formats.penpa.points import Points
from solver.genres import GENRES, Genre
from solver.model import BLACK, Grid, Puzzle
from solver.solving import with_stars

PREFIX = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="
VERSION = [3, 2, 3]
CELL_PIXELS = 38
GRID_STYLE = ["1", "2", "1"]  # solid lines, no dots, a bold frame
BOLD_EDGE, BLACK_SURFACE, BLACK_INK, NORMAL_SIZE = 2, 4, 1, "1"
EMPTY_MAPS = ("numberS", "symbol", "line", "wall", "cage", "deletelineE")
EMPTY_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
ANSWER_LISTS = ("shading", "lines", "edges", "walls", "numbers", "symbols")
RULES_ESCAPES = str.maketrans({",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"})


class Tool(NamedTuple):
    """What a person solves with, and how the answer check lists what it draws."""

    name: str
    settings: list[object]
    check: str
    answer_list: str
    entry: str


NUMBER = Tool("number", ["1", 2], "sol_number", "numbers", "{index},{value}")
SHADING_TOOLS = {
    "fill": Tool("surface", ["", 1], "sol_surface", "shading", "{index}"),
    "star": Tool("symbol", ["star", 2], "sol_star", "symbols", "{index},1E"),
}


def to_penpa(puzzle: Puzzle, solution: Grid | None = None, title: str = "", author: str = "") -> str:
    """The link. With a `solution`, Penpa+ tells the solver when the answer is right."""
    puzzle = with_stars(puzzle)
    genre, points = GENRES[puzzle.genre], Points(puzzle.rows, puzzle.cols)
    tool = SHADING_TOOLS[genre.symbol.shape] if genre.shading else NUMBER
    # A blocked cell is drawn black, but where black cells are the answer it is left off the board.
    cells = [
        points.index((r, c))
        for r, row in enumerate(puzzle.rooms)
        for c, room in enumerate(row)
        if room is not None or not genre.shading
    ]
    lines = {
        0: _header(puzzle, points, title or genre.title, author),
        1: _json([0, 0, 0, 0]),  # margins
        2: "~".join(map(_json, (GRID_STYLE, tool.name, tool.settings))),
        3: _json(_layer(puzzle, genre, points)),
        5: _json([after - before for before, after in pairwise([0, *cells])]),
        6: "[]",  # tools on the Tab key
        7: _json({tool.check: True}),
        8: '"x"',  # timer
        9: '"x"',  # contest
        10: _json(VERSION),
        12: '"x"',  # theme
        13: "0",  # custom colours
        16: "{}",  # either-or checks
        17: _json(genre.penpa_tags[:1]),
        18: "false",  # message on success
    }
    link = PREFIX + pack(escape("\n".join(lines.get(number, "") for number in range(max(lines) + 1))))
    return f"{link}&a={pack(_answer(puzzle, solution, tool, points))}" if solution else link


def _header(puzzle: Puzzle, points: Points, title: str, author: str) -> str:
    genre = GENRES[puzzle.genre]
    if puzzle.stars:
        title = f"{title} ({puzzle.stars}★)"
    canvas = CELL_PIXELS * (puzzle.cols + 1), CELL_PIXELS * (puzzle.rows + 1)
    geometry = ["square", puzzle.cols, puzzle.rows, CELL_PIXELS, 0, 1, 1, *canvas, points.middle(), points.middle()]
    title, author = (" ".join(text.split()).replace(",", "%2C") for text in (title, author))
    rules = f"{genre.title}. {genre.statement}".translate(RULES_ESCAPES)
    return ",".join(
        map(str, [*geometry, 0, 0, 0, 0, f"Title: {title}", f"Author: {author}", "", rules, "OFF", "false"])
    )


def _layer(puzzle: Puzzle, genre: Genre, points: Points) -> dict[str, object]:
    blocked = [(r, c) for r, row in enumerate(puzzle.rooms) for c, room in enumerate(row) if room is None]
    return {
        "surface": {} if genre.shading else {points.index(cell): BLACK_SURFACE for cell in blocked},
        "number": {points.index(cell): [str(clue), BLACK_INK, NORMAL_SIZE] for cell, clue in puzzle.clue_cells.items()},
        "lineE": {points.edge_key(wall): BOLD_EDGE for wall in sorted(puzzle.borders)},
        **{key: {} for key in EMPTY_MAPS},
        **{key: [] for key in EMPTY_LISTS},
    }


def _answer(puzzle: Puzzle, solution: Grid, tool: Tool, points: Points) -> str:
    """Penpa+ compares this text, character by character, with the one that it builds from the solver's marks."""
    entries = [
        tool.entry.format(index=points.index((r, c)), value=value)
        for r, row in enumerate(solution)
        for c, value in enumerate(row)
        if (value is not None and puzzle.clues[r][c] is None if tool is NUMBER else value == BLACK)
    ]
    return _json([sorted(entries) if name == tool.answer_list else [] for name in ANSWER_LISTS])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
