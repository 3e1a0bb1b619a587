"""What a Penpa+ link draws, as cells and edges. Anything else that it draws is refused, since it may be a rule."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from solver.formats.penpa.packing import damaged
from solver.formats.penpa.points import Points
from solver.model import BLACK, LETTERS, SIDES, UNKNOWN_CLUE, WHITE, Cell, Clue, PuzzleError, Wall, check_size, quote

PenpaLayer = dict[str, Any]

SQUARE_GRIDS = ("square", "sudoku", "kakuro")
TITLE, SOURCE = 15, 17  # fields of the header
HEADER, PUZZLE_LAYER, ANSWER_LAYER, CELLS, TAGS = 0, 3, 4, 5, 17  # lines
BOLD_EDGES, THIN_EDGE = (2, 21), 80
SURFACES = {1: BLACK, 3: BLACK, 4: BLACK, 8: BLACK, 2: WHITE}  # greys and black, and green
PLAIN_SIZES = ("1", "10", "6", "5")  # the others are arrows, candidates and long text
STAR_STYLES = (1, 2, 3)  # the others in that set are crosses and dots
UNDERSTOOD = ("surface", "number", "numberS", "lineE", "deletelineE", "symbol")
SHAPE_NAMES = {
    "thermo": "thermometers",
    "nobulbthermo": "thermometers",
    "cage": "cages",
    "killercages": "cages",
    "line": "lines through cells",
    "freeline": "lines through cells",
    "freelineE": "free lines",
    "wall": "bars in cells",
    "direction": "arrows",
    "squareframe": "frames",
    "polygon": "polygons",
}
NUMBER = re.compile(r"[0-9]{1,4}")
STARS_IN_TITLE = re.compile(r"\b([1-9][0-9]?)[ -]?(?:★|☆|stars?\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Contents:
    rows: int
    cols: int
    holes: frozenset[Cell]
    borders: list[Wall]
    clues: dict[Cell, Clue]
    corner_clues: dict[Cell, Clue]
    given_shades: dict[Cell, int]
    stars: int | None
    answer_shades: dict[Cell, int]  # a star is black
    answer_numbers: dict[Cell, int]
    title: str
    source: str
    tags: list[str]


def read_drawing(text: str) -> Contents:
    """The drawing in the expanded text of a link's `p`."""
    if text[:1].isdigit():
        raise PuzzleError("this link is from version 1 of Penpa; open it in Penpa+ and share it again")
    try:
        return _drawing(text.split("\n"))
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):  # a part has another shape
        raise damaged() from None


def not_understood(what: str) -> PuzzleError:
    return PuzzleError(f"the Penpa+ link draws {what}, which no genre of roomscan has; it is not solved without them")


def _drawing(lines: list[str]) -> Contents:
    header = lines[HEADER].split(",")
    if header[0] not in SQUARE_GRIDS:
        raise PuzzleError(f"the Penpa+ link has a {quote(header[0])} grid; roomscan reads square cells only")
    sheet = Points(rows=int(header[2]), cols=int(header[1]))
    if min(sheet.rows, sheet.cols) < 1:
        raise damaged()
    indices = list(accumulate(map(_whole, json.loads(lines[CELLS]))))
    down, across = zip(*map(sheet.cell, indices), strict=True)
    rows, cols = max(down) - min(down) + 1, max(across) - min(across) + 1
    check_size(rows, cols)
    points = Points(sheet.rows, sheet.cols, origin=(min(down), min(across)))
    board = set(map(points.cell, indices))

    layer, answer = json.loads(lines[PUZZLE_LAYER]), json.loads(lines[ANSWER_LAYER] or "{}") or {}
    for key, shapes in layer.items():
        if shapes and key not in UNDERSTOOD and not key.startswith("command_"):
            raise not_understood(SHAPE_NAMES.get(key, quote(key)))
    numbers = {points.cell(int(key)): entry for key, entry in layer.get("number", {}).items() if _text(entry)}
    quarters = layer.get("numberS", {}).items()
    corners = {points.quartered_cell(int(key)): entry for key, entry in quarters if _text(entry)}
    stars = _take_star_count(layer, numbers, points, board)
    if not board.issuperset([*numbers, *corners]):
        raise not_understood("numbers or text outside the cells")
    if any(entry[2] not in PLAIN_SIZES for entry in numbers.values()):
        raise not_understood("numbers with arrows, candidates or long text")

    title, _, source = [*header[TITLE : SOURCE + 1], "", "", ""][:3]
    title = title.removeprefix("Title:").replace("%2C", ",").strip()
    in_title = STARS_IN_TITLE.search(title)
    tags = json.loads(lines[TAGS]) if len(lines) > TAGS and lines[TAGS].startswith("[") else []
    return Contents(
        rows,
        cols,
        holes=frozenset((r, c) for r in range(rows) for c in range(cols) if (r, c) not in board),
        borders=_borders(layer, points, board),
        clues={cell: _clue(_text(entry)) for cell, entry in numbers.items()},
        corner_clues={cell: _clue(_text(entry)) for cell, entry in corners.items()},
        given_shades=_given_shades(layer, points, board),
        stars=stars or (int(in_title[1]) if in_title else None),
        answer_shades=_shades(answer, points) | dict.fromkeys(_star_cells(answer, points), BLACK),
        answer_numbers={
            points.cell(int(key)): int(_text(entry))
            for key, entry in answer.get("number", {}).items()
            if entry[2] in PLAIN_SIZES and NUMBER.fullmatch(_text(entry))
        },
        title=title,
        source=source,
        tags=[tag.lower() for tag in tags],
    )


def _whole(number: Any) -> int:
    if not isinstance(number, int):
        raise damaged()
    return number


def _text(entry: list[Any]) -> str:
    return str(entry[0]).strip()


def _clue(text: str) -> Clue:
    if NUMBER.fullmatch(text):
        return int(text)
    if text.upper() in (UNKNOWN_CLUE, *LETTERS):
        return text.upper()
    raise not_understood(f"clues such as {quote(text)}")


def _star_cells(layer: PenpaLayer, points: Points) -> list[Cell]:
    symbols = layer.get("symbol", {}).items()
    return [points.cell(int(key)) for key, (style, name, *_) in symbols if name == "star" and style in STAR_STYLES]


def _take_star_count(layer: PenpaLayer, numbers: dict[Cell, Any], points: Points, board: Container[Cell]) -> int | None:
    """Take out of `numbers` the one that stands before a star in the margin. No other symbol is understood."""
    if not layer.get("symbol"):
        return None
    match _star_cells(layer, points):
        case [(r, c)] if len(layer["symbol"]) == 1 and (r, c) not in board and (r, c - 1) not in board:
            if (r, c - 1) in numbers and NUMBER.fullmatch(count := _text(numbers.pop((r, c - 1)))):
                return int(count)
    raise not_understood("symbols")


def _borders(layer: PenpaLayer, points: Points, board: Container[Cell]) -> list[Wall]:
    def sides_on_board(wall: Wall | None) -> int:
        if wall is None:
            raise not_understood("diagonals, crosses or long lines")
        r, c, side = wall
        dr, dc = SIDES[side]
        return ((r, c) in board) + ((r + dr, c + dc) in board)

    if any(sides_on_board(points.wall(key)) == 2 for key in layer.get("deletelineE", {})):
        raise not_understood("cells that are merged")
    borders = []
    for key, style in layer.get("lineE", {}).items():
        wall = points.wall(key)
        if sides_on_board(wall) == 2 and wall and style != THIN_EDGE:
            if style not in BOLD_EDGES:
                raise not_understood("coloured, dotted or double edges")
            borders.append(wall)
    return borders


def _shades(layer: PenpaLayer, points: Points) -> dict[Cell, int]:
    single = {key: colour for key, colour in layer.get("surface", {}).items() if isinstance(colour, int)}
    return {points.cell(int(key)): SURFACES[colour] for key, colour in single.items() if colour in SURFACES}


def _given_shades(layer: PenpaLayer, points: Points, board: Container[Cell]) -> dict[Cell, int]:
    shades = _shades(layer, points)
    if len(shades) < len(layer.get("surface", {})):
        raise not_understood("coloured cells")
    return {cell: shade for cell, shade in shades.items() if cell in board}
