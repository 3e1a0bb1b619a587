"""The signs of an explanation as shapes, with a key to those that were used."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from roomscan.render.pens import INK, MISTAKE, PAPER, PENCIL, Pen, value_shapes
from solver import Puzzle
from solver.deductions import Meaning, repertoire_named
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell
from vision.draw.shapes import Label, Point, Shape

AREA = Pen("reason", (255, 200, 0))
RIVAL = Pen("rival", (0, 190, 220))
RUN = {BLACK: Pen("run", (0, 170, 70)), WHITE: Pen("run", (255, 70, 160))}  # by the value that it needs
WALL = Pen("wall", MISTAKE.colour)
BROKEN = Pen("broken", MISTAKE.colour)
EXCLUDED = Pen("excluded", MISTAKE.colour)
OPTION = Pen("option", (0, 120, 60))
SUPPOSED = Pen("supposed", (120, 40, 220))
FORCED = Pen("forced", (232, 104, 0))
LETTER = Pen("letter", INK.colour)

TINTS = {AREA: "where to look", RIVAL: "also in play"}
TINT = 0.3  # opacity
NOTE, NOTE_DOWN = 0.24, 0.8  # cells: the height of small digits, and how far down their cell they stand
RAISED_DIGIT, RAISED = 0.42, 0.1  # cells: a number that makes room for small ones under it
LETTER_HEIGHT = 0.3  # cells, unless the view is wide
LETTER_WIDTH, LETTER_PADDING = 0.8, 0.08  # of its height; a wider patch would hide a clue in the middle of the cell
ANY_NUMBER = "n"  # in the key, where a real digit would be taken for part of the answer
SAMPLE = (0, 0)


class Drawing:
    """Shapes in layers, so that no tint hides a line and nothing hides a letter."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.genre = puzzle, GENRES[puzzle.genre]
        self._key: dict[str, tuple[Shape, ...]] = {}
        self._plainly = repertoire_named(self.genre.deductions).plainly
        self._one_cell = Puzzle(puzzle.genre, [[0]], [[None]])
        self._tints: dict[Cell, Pen] = {}
        self._values: dict[tuple[Cell, Pen], int] = {}
        self._lines: list[Shape] = []
        self._notes: dict[Cell, dict[int, Pen]] = {}
        self._letters: dict[Cell, str] = {}
        self._filled: set[Cell] = set()  # a tint would change their colour

    @property
    def key(self) -> tuple[tuple[tuple[Shape, ...], str], ...]:
        shown = {pen for cell, pen in self._tints.items() if cell not in self._filled}
        tints = [((pen.square(SAMPLE, 0, opacity=TINT),), meaning) for pen, meaning in TINTS.items() if pen in shown]
        return *tints, *((sample, meaning) for meaning, sample in self._key.items())

    def shapes(self, letter_height: float = LETTER_HEIGHT) -> tuple[Shape, ...]:
        tints = [pen.square(cell, 0, opacity=TINT) for cell, pen in self._tints.items() if cell not in self._filled]
        notes = [shape for cell, digits in self._notes.items() for shape in _notes(cell, digits)]
        values = [shape for (cell, pen), value in self._values.items() for shape in self._value(cell, value, pen)]
        letters = [shape for cell, letter in self._letters.items() for shape in _badge(cell, letter, letter_height)]
        return tuple(dict.fromkeys([*tints, *values, *self._lines, *notes, *letters]))

    def write(self, values: dict[Cell, int], pen: Pen) -> None:
        """Values that are settled."""
        for cell, value in values.items():
            self._put(cell, value, pen)
        for value in sorted(set(values.values())) if self.genre.shading else ():
            self.explain(self.genre.word(value), self._sample(value, pen))

    def conclude(self, cells: Sequence[Cell], excluded: Iterable[tuple[int, int, int]], pen: Pen) -> None:
        """Frame the cells that a deduction settles, and strike out what it rules out."""
        self._lines += [pen.square(cell, 0.07, 0.06) for cell in cells]
        for row, col, number in excluded:
            self._note([(row, col)], number, EXCLUDED, "ruled out")
        if cells:
            self.explain("settled now", [pen.square(SAMPLE, 0.07, 0.08)])

    def ring(self, mistakes: Iterable[Cell]) -> None:
        self._lines += [MISTAKE.circle(cell, 0.45, 0.07) for cell in mistakes]

    def name(self, labels: Iterable[tuple[str, Cell]]) -> None:
        self._letters |= {cell: letter for letter, cell in labels}

    def add(self, meaning: Meaning, cells: Sequence[Cell], value: int = 0) -> None:
        symbol = self.genre.symbol
        match meaning:
            case Meaning.AREA:
                self._tint(cells, AREA)
            case Meaning.RIVAL:
                self._tint(cells, RIVAL)
            case Meaning.KNOWN:
                self._plain(cells, PENCIL, f"{symbol.zero}: {self._plainly}")
            case Meaning.IMPLIED:
                self._plain(cells, FORCED, f"then {symbol.zero}: {self._plainly}")
            case Meaning.RUN:
                self._lines.append(RUN[value].line([_middle(min(cells)), _middle(max(cells))], 0.2, 0.45))
                needed = symbol.noun if value == BLACK else f"{symbol.zero} cell"
                self.explain(f"a line that needs a {needed}", [RUN[value].line([(0.1, 0.5), (0.9, 0.5)], 0.25, 0.45)])
            case Meaning.WALL:
                self._lines += _wall(self.puzzle, cells)
                sample = WALL.line([(0.1, 0.9), (0.9, 0.1)], 0.07), WALL.circle(SAMPLE, 0.13)
                self.explain("a wall that would split the white area", sample)
            case Meaning.SIGHT:
                self._lines += _sight(*cells)
                self._note(cells[1:], value, EXCLUDED, "ruled out")
                self.explain("by this number", [EXCLUDED.circle(SAMPLE, 0.38, 0.05)])
            case Meaning.OUT:
                self._note(cells, value, EXCLUDED, "ruled out")
            case Meaning.OPTION:
                self._note(cells, value, OPTION, "still possible")
            case Meaning.WAY | Meaning.FLAWED_WAY:
                pass  # each has a small picture of its own; see `hint_ways`
            case Meaning.SUPPOSED:
                self._ghost(cells, value, SUPPOSED, "supposed")
                self._lines += [SUPPOSED.square(cell, 0.07, 0.06) for cell in cells]
            case Meaning.FORCED:
                self._ghost(cells, value, FORCED, "forced")
            case Meaning.BROKEN:
                self._lines += _outline(cells)
                self.explain("where it breaks", [BROKEN.square(SAMPLE, 0.07, 0.1)])

    def explain(self, meaning: str, sample: Iterable[Shape]) -> None:
        self._key.setdefault(meaning, tuple(sample))

    def _sample(self, value: int, pen: Pen) -> Iterator[Shape]:
        return value_shapes(self._one_cell, SAMPLE, value, pen, dots=True)

    def _value(self, cell: Cell, value: int, pen: Pen) -> Iterable[Shape]:
        if not self.genre.shading and cell in self._notes:
            return [pen.text((cell[0] - RAISED, cell[1]), value, RAISED_DIGIT)]
        return value_shapes(self.puzzle, cell, value, pen, dots=True)

    def _put(self, cell: Cell, value: int, pen: Pen) -> None:
        self._values[cell, pen] = value
        if self.genre.shading and self.genre.symbol.shape == "fill" and value == BLACK:
            self._filled.add(cell)

    def _tint(self, cells: Iterable[Cell], pen: Pen) -> None:
        self._tints = dict.fromkeys(cells, pen) | self._tints

    def _plain(self, cells: Iterable[Cell], pen: Pen, meaning: str) -> None:
        for cell in cells:
            self._put(cell, WHITE, pen)
        self.explain(meaning, self._sample(WHITE, pen))

    def _note(self, cells: Iterable[Cell], number: int, pen: Pen, meaning: str) -> None:
        for cell in cells:
            digits = self._notes.setdefault(cell, {})
            if digits.get(number) != EXCLUDED:
                digits[number] = pen
        self.explain(meaning, _digit(ANY_NUMBER, (0.5, 0.5), 0.6, pen))

    def _ghost(self, cells: Iterable[Cell], value: int, pen: Pen, meaning: str) -> None:
        is_white = self.genre.shading and value == WHITE
        for cell in cells:
            if is_white:
                self._lines.append(pen.circle(cell, 0.3, 0.06))
            else:
                self._put(cell, value, pen)
        if self.genre.shading:
            sample = [pen.circle(SAMPLE, 0.3, 0.08)] if is_white else self._sample(value, pen)
            self.explain(f"{meaning}: {self.genre.word(value)}", sample)
        else:
            self.explain(meaning, [pen.text(SAMPLE, ANY_NUMBER, 0.6)])


def _middle(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def _wall(puzzle: Puzzle, cells: Sequence[Cell]) -> Iterator[Shape]:
    """Join the cells that touch at a corner, and take each to the frame or a blocked cell that it touches."""
    for a, b in combinations(cells, 2):
        if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1:
            yield WALL.line([_middle(min(a, b)), _middle(max(a, b))], 0.05)
    ends = []
    for row, col in cells:
        yield WALL.circle((row, col), 0.08)
        for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0)):
            r, c = row + down, col + across
            if not (0 <= r < puzzle.rows and 0 <= c < puzzle.cols) or puzzle.rooms[r][c] is None:
                ends.append(WALL.line([_middle((row, col)), (col + 0.5 + across / 2, row + 0.5 + down / 2)], 0.05))
    if len(ends) > 1:  # a ring may pass the frame once by chance
        yield from ends


def _sight(source: Cell, target: Cell) -> Iterator[Shape]:
    """A ring round a number, and an arrow from there to a cell that it is ruled out of."""
    (x0, y0), (x1, y1) = _middle(source), _middle(target)
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    x, y = x1 - 0.4 * dx, y1 - 0.4 * dy
    yield EXCLUDED.circle(source, 0.38, 0.03)
    yield EXCLUDED.line([(x0 + 0.38 * dx, y0 + 0.38 * dy), (x, y)], 0.03, 0.7)
    back = [(x - 0.14 * dx + side * dy, y - 0.14 * dy - side * dx) for side in (-0.08, 0.08)]
    yield EXCLUDED.line([back[0], (x, y), back[1]], 0)


def _outline(cells: Sequence[Cell]) -> Iterator[Shape]:
    inside = set(cells)
    for r, c in cells:
        sides = {
            (r - 1, c): ((c, r), (c + 1, r)),
            (r + 1, c): ((c, r + 1), (c + 1, r + 1)),
            (r, c - 1): ((c, r), (c, r + 1)),
            (r, c + 1): ((c + 1, r), (c + 1, r + 1)),
        }
        yield from (BROKEN.line(side, 0.06) for other, side in sides.items() if other not in inside)


def _notes(cell: Cell, digits: dict[int, Pen]) -> Iterator[Shape]:
    """Small digits in a row along the bottom of a cell."""
    pitch = min(NOTE * 1.1, 0.86 / len(digits)) if max(digits) < 10 else min(NOTE * 1.8, 0.86 / len(digits))
    height = min(NOTE, pitch * (1.15 if max(digits) < 10 else 0.6))
    for index, (number, pen) in enumerate(sorted(digits.items())):
        across = cell[1] + 0.5 + (index - (len(digits) - 1) / 2) * pitch
        yield from _digit(number, (across, cell[0] + NOTE_DOWN), height, pen)


def _digit(number: int | str, middle: Point, height: float, pen: Pen) -> Iterator[Shape]:
    yield Label(str(number), middle, height, pen.colour, pen.role)
    if pen == EXCLUDED:
        x, y = middle
        yield pen.line([(x - 0.45 * height, y + 0.5 * height), (x + 0.45 * height, y - 0.5 * height)], height / 10)


def _badge(cell: Cell, letter: str, height: float) -> Iterator[Shape]:
    """A letter on a patch of paper in the cell's top right corner, which is clear of most printed clues."""
    right, top, padding = cell[1] + 0.96, cell[0] + 0.05, LETTER_PADDING * height
    left, bottom = right - LETTER_WIDTH * height * len(letter) - 2 * padding, top + height + 2 * padding
    yield PAPER.line([(left, top), (right, top), (right, bottom), (left, bottom)], 0)
    yield Label(letter, ((left + right) / 2, (top + bottom) / 2), height, LETTER.colour, LETTER.role)
