"""What the viewfinder remembers from one frame to the next. It travels as JSON, since an engine keeps nothing."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from roomscan.errors import UsageError
from roomscan.result import Result
from solver import Puzzle, PuzzleError
from solver.formats import from_dict, to_dict
from solver.model import Cell, Grid
from vision.mesh import Mesh

MIN_COMPARED = 0.5  # share of a grid's cells that both readings must show clearly, for them to be compared at all
# Share of clues and borders that two readings of one puzzle have in common. Two sudokus share half: their boxes.
SAME_PUZZLE = 0.8


@dataclass(frozen=True, eq=False)
class Seen:
    """One puzzle as one frame showed it."""

    puzzle: Puzzle
    marks: Grid | None
    mesh: Mesh
    sure: bool
    unclear: frozenset[Cell]  # named in a doubt or a repair
    hidden: frozenset[Cell]  # under glare or an object, which another frame may not have

    @classmethod
    def of(cls, result: Result) -> Seen:
        assert result.place
        unclear = frozenset(cell for note in (*result.doubts, *result.repairs) for cell in note.cells)
        hidden = frozenset(cell for doubt in result.doubts if doubt.kind == "hidden" for cell in doubt.cells)
        return cls(result.puzzle, result.marks, result.place.mesh, result.sure, unclear, hidden - set(result.covered))

    @property
    def is_mostly_unclear(self) -> bool:
        return 1 - len(self.unclear) / (self.puzzle.rows * self.puzzle.cols) < MIN_COMPARED

    def agrees_with(self, other: Seen) -> bool:
        return self.marks == other.marks and self.puzzle.genre == other.puzzle.genre and self._is_printed_as(other)

    def is_same_puzzle(self, other: Seen) -> bool:
        """Two sure readings must be equal. With doubts they may differ a little, even outside the doubts' cells."""
        return self._is_printed_as(other) or (not (self.sure and other.sure) and self.likeness(other) >= SAME_PUZZLE)

    def likeness(self, other: Seen) -> float:
        """The share of clues and borders that the two have in common, in the cells that both show clearly."""
        rows, cols = self.puzzle.rows, self.puzzle.cols
        unclear = self.unclear | other.unclear
        if (rows, cols) != (other.puzzle.rows, other.puzzle.cols) or 1 - len(unclear) / (rows * cols) < MIN_COMPARED:
            return 0.0
        own, others = _print(self.puzzle, unclear), _print(other.puzzle, unclear)
        return len(own & others) / max(1, len(own | others))

    def _is_printed_as(self, other: Seen) -> bool:
        return self.puzzle.clues == other.puzzle.clues and self.puzzle.borders == other.puzzle.borders


@dataclass(frozen=True)
class Memory:
    last: tuple[Seen, ...] = ()  # in the frame before
    spare: tuple[Seen, ...] = ()  # in the earlier frame that is held, to patch hidden cells from
    taken: tuple[tuple[int, Seen], ...] = ()  # each with the number of its photo, from 0
    waited: int = 0  # frames for which a picture was put off, for the sake of another puzzle in view

    def to_json(self) -> str:
        record = {
            "last": [_record(seen) for seen in self.last],
            "spare": [_record(seen) for seen in self.spare],
            "taken": [(photo, _record(seen)) for photo, seen in self.taken],
            "waited": self.waited,
        }
        return json.dumps(record, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Memory:
        try:
            record = json.loads(text)
            taken = tuple((int(photo), _seen(seen)) for photo, seen in record["taken"])
            last, spare = (tuple(map(_seen, record[key])) for key in ("last", "spare"))
            return cls(last, spare, taken, int(record["waited"]))
        except (ValueError, LookupError, TypeError, PuzzleError):
            raise UsageError("usage", "memory takes what the answer to the last frame gave, or nothing") from None


def _print(puzzle: Puzzle, unclear: frozenset[Cell]) -> set[tuple[int, int, int | str]]:
    """The clues and the borders, apart from those in or beside unclear cells."""
    clues = {(r, c, clue) for (r, c), clue in puzzle.clue_cells.items() if (r, c) not in unclear}
    return clues | {
        (r, c, side)
        for r, c, side in puzzle.borders
        if unclear.isdisjoint([(r, c), (r, c + 1) if side == "right" else (r + 1, c)])
    }


def _record(seen: Seen) -> dict[str, Any]:
    return to_dict(seen.puzzle) | {
        "marks": seen.marks,
        "mesh": seen.mesh.points.astype(float).round(1).ravel().tolist(),
        "sure": seen.sure,
        "unclear": sorted(seen.unclear),
        "hidden": sorted(seen.hidden),
    }


def _seen(record: dict[str, Any]) -> Seen:
    entry = from_dict(record)
    mesh = Mesh(np.array(record["mesh"], float).reshape(entry.puzzle.rows + 1, entry.puzzle.cols + 1, 2))
    unclear, hidden = (frozenset((int(r), int(c)) for r, c in record[key]) for key in ("unclear", "hidden"))
    return Seen(entry.puzzle, entry.marks, mesh, bool(record["sure"]), unclear, hidden)
