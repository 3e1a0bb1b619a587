"""Judge an answer. An unclear mark is a doubt, never a mistake."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from roomscan.jobs.misreadings import doubted_prints, excused
from roomscan.notes import Note
from roomscan.result import Notation, Result, Verdict
from roomscan.transcript import Transcript
from solver import Puzzle, nearest, violations
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell, Grid, name_cell

ACCUSE = 0.999  # how sure it must be that a cell holds something wrong before it is called a mistake
LET_PASS = 0.6  # how sure that a cell holds what it seems to, when that is right: most marks are
LEFT_BLANK = 0.9  # how sure that a cell which needs a mark has none
WORTH_OFFERING, MOST_OPTIONS = 0.0005, 4  # the least chance of another reading of an unclear mark, and how many
FEW_SLIPS = 3  # wrong or missing cells in an answer that can still vouch for the print
MOST_EXPLAINED = 12  # mistakes; with more, a rule is named only where it is broken in the mistake's own cell
# Doubts of these kinds leave the whole answer in question, so that no one is accused.
UNSAFE = {"match": "this may not be the given puzzle", "notation": "it is not known which marks mean black"}
ABOUT_PRINT = "clue", "edge", "room", "hidden", "frame", "picture", "puzzle", "genre"
MISREAD = "the print may be misread; give a clean picture of the puzzle too"


@dataclass(frozen=True)
class Marks:
    """The likeliest mark per cell, and for marks read from a picture, the chance of each possible one."""

    grid: Grid
    chances: dict[Cell, dict[int | None, float]] = field(default_factory=dict)
    other_prints: tuple[Puzzle, ...] = ()  # close readings of the puzzle under the marks
    notation: Notation | None = None
    doubts: tuple[Note, ...] = ()  # about the notation, and about ink that was not understood

    def chance(self, cell: Cell, *values: int | None) -> float:
        """How likely it is that the cell holds one of `values`."""
        chances = self._chances(cell)
        return sum(chances.get(value, 0.0) for value in set(values))

    def surely_wrong(self, cell: Cell, due: int | None) -> bool:
        """Whether the cell holds neither `due` nor nothing."""
        return 1 - self.chance(cell, due, None) >= ACCUSE

    def options(self, cell: Cell) -> tuple[int | None, ...]:
        """What the cell may hold, likeliest first."""
        chances = self._chances(cell)
        ranked = sorted(chances, key=lambda value: -chances[value])[:MOST_OPTIONS]
        return tuple(value for place, value in enumerate(ranked) if place < 2 or chances[value] >= WORTH_OFFERING)

    def _chances(self, cell: Cell) -> dict[int | None, float]:
        return self.chances.get(cell, {self.grid[cell[0]][cell[1]]: 1.0})


def typed_marks(transcript: Transcript) -> Marks:
    """The answer in a text, without the marks that its doubts call unclear."""
    puzzle = transcript.puzzle
    unclear = [cell for doubt in transcript.doubts if doubt.kind == "mark" for cell in doubt.cells]
    grid = without(transcript.marks or ((None,) * puzzle.cols,) * puzzle.rows, unclear)
    return Marks(grid, other_prints=doubted_prints(puzzle, transcript.doubts))


def judge(result: Result, marks: Marks, timeout: float) -> Result:
    """The result with its marks, mistakes and verdict. Without a solution there is no verdict."""
    puzzle, solution, proved = result.puzzle, result.solution, True
    if result.status == "multiple":
        closest = _nearest(result, marks.grid, timeout)
        solution, proved = closest or solution, closest is not None
    result = replace(result, marks=marks.grid, solution=solution, notation=marks.notation)
    if solution is None or result.status == "timeout":
        return result
    if not proved:  # a mark that differs from just any solution may still be right
        return replace(result, status="timeout")
    wrong, blank, unclear = _compare(puzzle, solution, marks)
    doubts = [*result.doubts, *marks.doubts]
    in_question = {cell for doubt in doubts if doubt.kind in ("mark", "ink") for cell in doubt.cells}
    doubts += [_unclear(cell, marks, puzzle) for cell in unclear if cell not in in_question]
    in_question.update(unclear)
    mistakes = [cell for cell in wrong if cell not in in_question]
    unsafe = next((UNSAFE[doubt.kind] for doubt in doubts if doubt.kind in UNSAFE), None)
    withheld = mistakes if unsafe else excused(mistakes, marks.grid, puzzle, marks.other_prints, timeout)
    if withheld:
        doubts.append(_not_judged(withheld, marks, unsafe or MISREAD))
        mistakes = [cell for cell in mistakes if cell not in withheld]
    verdict: Verdict = "mistakes" if mistakes else "unfinished" if wrong or blank else "correct"
    return replace(
        result,
        mistakes=tuple(mistakes),
        broken=tuple(_broken(puzzle, without(marks.grid, in_question), mistakes)),
        verdict=verdict,
        missing=tuple(cell for cell in blank if cell not in in_question),
        doubts=tuple(doubts),
    )


def bears_out_the_print(result: Result) -> bool:
    """Whether the whole answer is the one solution. The reading was chosen without it, so that is no coincidence."""
    return result.status == "unique" and result.verdict == "correct"


def speaks_against(result: Result, other: Puzzle) -> bool:
    """Whether a nearly right shading breaks more rules in another reading of the print. Slips are rare."""
    if result.status != "unique" or not result.marks or not result.solution or len(result.mistakes) > FEW_SLIPS:
        return False
    marks = result.marks
    if len(result.missing) <= FEW_SLIPS:  # it is finished, so a blank is white
        blanks = [(r, c) for r, c in GENRES[result.genre].cells_to_fill(result.puzzle) if marks[r][c] is None]
        marks = _with(marks, {(r, c): WHITE for r, c in blanks if result.solution[r][c] == WHITE})
    return len(violations(other, marks)) > len(violations(result.puzzle, marks))


def without(grid: Grid, cells: Iterable[Cell]) -> Grid:
    return _with(grid, dict.fromkeys(cells))


def _with(grid: Grid, values: dict[Cell, int | None]) -> Grid:
    return tuple(tuple(values.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(grid))


def _compare(puzzle: Puzzle, solution: Grid, marks: Marks) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """The cells that seem wrong, those that seem to lack their mark, and those of all that are not clear enough."""
    shading = GENRES[puzzle.genre].shading
    wrong, blank, unclear = [], [], []
    for cell in sorted(GENRES[puzzle.genre].cells_to_fill(puzzle)):
        mark, due = marks.grid[cell[0]][cell[1]], solution[cell[0]][cell[1]]
        optional = due == WHITE if shading else isinstance(puzzle.clue_cells.get(cell), int)
        if mark == due or (mark is None and optional):
            clear = marks.chance(cell, due, None if optional else due) >= LET_PASS
        elif mark is None:
            blank.append(cell)
            clear = marks.chance(cell, None) >= LEFT_BLANK
        else:
            wrong.append(cell)
            clear = marks.surely_wrong(cell, due)
        if not clear:
            unclear.append(cell)
    return wrong, blank, unclear


def _unclear(cell: Cell, marks: Marks, puzzle: Puzzle) -> Note:
    options = marks.options(cell)
    words = " or ".join("nothing" if value is None else GENRES[puzzle.genre].word(value) for value in options[:2])
    return Note((cell,), f"the mark at {name_cell(cell)} is unclear ({words}), so it was not judged", "mark", options)


def _not_judged(cells: list[Cell], marks: Marks, reason: str) -> Note:
    first = name_cell(cells[0])
    if len(cells) == 1:
        return Note(tuple(cells), f"the mark at {first} was not judged, as {reason}", "mark", marks.options(cells[0]))
    return Note(tuple(cells), f"{len(cells)} marks, from {first}, were not judged, as {reason}", "mark")


def waits_for(doubt: Note, doubts: Iterable[Note]) -> list[Note]:
    """Those of the `doubts` about the print for which `doubt` holds marks back."""
    return [other for other in doubts if other.kind in ABOUT_PRINT] if doubt.message.endswith(MISREAD) else []


def _broken(puzzle: Puzzle, grid: Grid, mistakes: list[Cell]) -> Iterator[Note]:
    """The rules that the mistakes break already.

    A black cell can also break one elsewhere, by cutting off white cells that nobody bothered to mark.
    """
    if not mistakes:
        return
    plain = [one for one in violations(puzzle, grid) if not set(one.cells).isdisjoint(mistakes)]
    yield from (Note(one.cells, one.message, "rule") for one in plain)
    if not GENRES[puzzle.genre].shading or len(mistakes) > MOST_EXPLAINED:
        return
    cells = (cell for room in puzzle.room_cells for cell in room)
    whitened = _with(grid, {(r, c): WHITE for r, c in cells if grid[r][c] is None})
    before = violations(puzzle, whitened)
    causes: dict[int, list[Cell]] = {}
    for r, c in (cell for cell in mistakes if grid[cell[0]][cell[1]] == BLACK):
        after = violations(puzzle, _with(whitened, {(r, c): WHITE}))
        mended = Counter(one.rule for one in before) - Counter(one.rule for one in after)
        for index, one in enumerate(before):
            among_whites = all(whitened[row][col] == WHITE for row, col in one.cells)
            if among_whites and one.rule in mended and one not in after:
                causes.setdefault(index, []).append((r, c))
    yield from (Note((*cause, *before[index].cells), before[index].message, "rule") for index, cause in causes.items())


def _nearest(result: Result, marks: Grid, timeout: float) -> Grid | None:
    """Of several solutions, the answer itself if it keeps the rules, else the one nearest to it."""
    if GENRES[result.genre].shading:
        finished = tuple(
            tuple(None if room is None else BLACK if mark == BLACK else WHITE for mark, room in zip(*rows, strict=True))
            for rows in zip(marks, result.puzzle.rooms, strict=True)
        )
        if not violations(result.puzzle, finished):
            return finished
    return nearest(result.puzzle, marks, timeout)
