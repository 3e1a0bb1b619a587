"""A puzzle drawn for a terminal."""

from __future__ import annotations

from solver.genres import GENRES
from solver.model import BLACK, Grid, Puzzle

# Indexed by the bold lines that meet at a corner: up 1, right 2, down 4, left 8.
JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
ACROSS, DOWN, SHADE, HATCH, DOT, STAR = "─", "│", "█", "░", "∙", "★"
TO_ASCII = str.maketrans(
    dict.fromkeys(JOINTS, "+") | {JOINTS[0]: " ", ACROSS: "-", DOWN: "|", SHADE: "#", HATCH: "/", DOT: ".", STAR: "*"}
)


def to_text(puzzle: Puzzle, grid: Grid | None = None, ascii_only: bool = False) -> str:
    """Draw the borders, the clues and the values of `grid`, with no final newline."""
    rows, cols = puzzle.rows, puzzle.cols
    shown = [*puzzle.clue_cells.values(), *(value for row in grid or () for value in row if value)]
    width = 2 + max((len(str(item)) for item in shown), default=1)
    bold = puzzle.borders.union(
        ((r, c, "right") for r in range(rows) for c in (-1, cols - 1)),
        ((r, c, "below") for r in (-1, rows - 1) for c in range(cols)),
    )

    def joint(r: int, c: int) -> str:
        arms = ((r, c, "right"), (r, c + 1, "below"), (r + 1, c, "right"), (r, c, "below"))
        return JOINTS[sum(1 << bit for bit, arm in enumerate(arms) if arm in bold)]

    def rule(r: int) -> str:
        edges = ((ACROSS if (r, c, "below") in bold else " ") * width + joint(r, c) for c in range(cols))
        return joint(r, -1) + "".join(edges)

    lines = [rule(-1)]
    for r in range(rows):
        cells = (_cell(puzzle, grid, r, c, width) + (DOWN if (r, c, "right") in bold else " ") for c in range(cols))
        lines += [DOWN + "".join(cells), rule(r)]
    text = "\n".join(lines)
    return text.translate(TO_ASCII) if ascii_only else text


def _cell(puzzle: Puzzle, grid: Grid | None, r: int, c: int, width: int) -> str:
    clue, value = puzzle.clues[r][c], grid[r][c] if grid else None
    printed = "" if clue is None else str(clue)
    if puzzle.rooms[r][c] is None:
        return HATCH * width
    if value is None:
        return printed.center(width)
    genre = GENRES[puzzle.genre]
    if not genre.shading:
        return str(value).center(width)
    if value == BLACK and genre.symbol.shape == "star":
        return STAR.center(width)
    return printed.center(width, SHADE) if value == BLACK else (printed or DOT).center(width)
