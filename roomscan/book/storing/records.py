"""What was read on each page, as it is kept in `.roomscan/`. The first release's records lack the later keys."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal

from roomscan.book.storing.captions import Topic, Wording
from roomscan.notes import parse_notes
from roomscan.request import Request
from roomscan.result import FORMAT, Result
from roomscan.skipped import Corners, Skipped
from solver.formats import from_dict
from solver.model import Cell, Grid

Json = dict[str, Any]
Matrix = list[list[Any]]
TextSource = Literal["layer", "tesseract", "absent", "failed"]  # "absent": Tesseract was needed, and not installed

READING = Request("read")
FIRST_RELEASE_SKIPS = {  # its records hold only a word
    "cut-off": Skipped("cut-off", "a grid is cut off by the edge of the page"),
    "no-rooms": Skipped("unreadable", "a grid shows no rooms that could be read"),
    "filled": Skipped("answer", "a grid is printed full, like an answer or a table"),
}


@dataclass(frozen=True)
class Contents:
    """What stands in the cells of a grid that may be a printed answer. None is an illegible cell."""

    digits: Matrix
    blacks: Matrix | None  # None unless many cells are shaded
    right: Matrix  # whether each edge is bold
    below: Matrix
    inked: Matrix | None = None  # whether a cell holds anything, such as a star


@dataclass(frozen=True)
class GridRecord:
    id: str
    crop: str
    outcome: Result | Skipped
    corners: Corners | None = None
    size: tuple[int, int] | None = None  # rows and columns
    wording: Wording = field(default_factory=Wording)
    titled: bool = False  # its own page names its genre
    guess: Wording | None = None  # with the words that were left out for low confidence, if any
    filling: Contents | None = None
    put_off: bool = False  # it may be a shaded puzzle, but has not been solved as one
    choices: dict[str, Result] = field(default_factory=dict)  # as each genre that comes close

    def to_dict(self) -> Json:
        outcome = self.outcome
        return {
            **{name: getattr(self, name) for name in ("id", "crop", "corners", "size", "titled", "put_off")},
            "guess": self.guess and asdict(self.guess),
            **asdict(self.wording),
            **({"puzzle": result_dict(outcome)} if isinstance(outcome, Result) else {"skipped": outcome.to_dict()}),
            "answer": self.filling and vars(self.filling),
            "choices": {genre: result_dict(result) for genre, result in self.choices.items()},
        }

    @classmethod
    def from_dict(cls, record: Json, page: int) -> GridRecord:
        outcome = parse_result(record["puzzle"]) if "puzzle" in record else _skipped(record["skipped"], page)
        size = (outcome.puzzle.rows, outcome.puzzle.cols) if isinstance(outcome, Result) else record.get("size")
        return cls(
            record["id"],
            record["crop"],
            outcome,
            parse_corners(record.get("corners") or record.get("puzzle", {}).get("corners")),
            (size[0], size[1]) if size else None,
            parse_wording(record),
            record.get("titled", False),
            parse_wording(record["guess"]) if record.get("guess") else None,
            Contents(**record["answer"]) if record["answer"] else None,
            record.get("put_off", False),
            {genre: parse_result(choice) for genre, choice in record.get("choices", {}).items()},
        )


@dataclass(frozen=True)
class Settings:
    """What a record depends on besides its page."""

    genre: str | None
    ocr: str
    timeout: float
    lang: str


@dataclass(frozen=True)
class PageRecord:
    page: int
    settings: Settings | None  # None from the first release
    grids: tuple[GridRecord, ...] = ()
    error: str | None = None
    shape: tuple[int, int] | None = None  # the picture's width and height, to which the corners refer
    text: TextSource = "layer"
    text_error: str | None = None  # why Tesseract failed
    chapter: Topic | None = None  # what its last title announces

    def to_dict(self) -> Json:
        return {
            "format": FORMAT,
            **{name: getattr(self, name) for name in ("page", "error", "shape", "text", "text_error")},
            "settings": self.settings and asdict(self.settings),
            "chapter": self.chapter and asdict(self.chapter),
            "grids": [grid.to_dict() for grid in self.grids],
        }

    @classmethod
    def from_dict(cls, record: Json) -> PageRecord:
        settings, shape, chapter = (record.get(key) for key in ("settings", "shape", "chapter"))
        return cls(
            record["page"],
            Settings(**settings) if isinstance(settings, dict) else None,
            tuple(GridRecord.from_dict(grid, record["page"]) for grid in record["grids"]),
            record["error"],
            (shape[0], shape[1]) if shape else None,
            record.get("text", "layer"),
            record.get("text_error"),
            Topic(**chapter) if chapter else None,
        )


@dataclass(frozen=True)
class Leaf:
    """A page of the collection that has been read."""

    name: str  # unique in the collection; the stem of its files and of its grids' ids
    input: str
    record: PageRecord
    where: str  # for a person, such as "book.pdf, page 3"


def result_dict(result: Result) -> Json:
    return result.to_dict() | {"difficulty": result.difficulty}


def parse_result(record: Json) -> Result:
    """A result that this program wrote. It is not solved again."""
    puzzle = from_dict(record).puzzle
    if record["status"] not in ("unique", "multiple", "none", "timeout"):
        raise ValueError('its "status" is unknown')
    return Result(
        puzzle,
        record["status"],
        _grid(record["solution"]),
        parse_notes(record["doubts"], puzzle),
        parse_notes(record["repairs"], puzzle),
        settled=_grid(record.get("settled")),
        clash=_cells(record.get("clash", ())),
        covered=_cells(record.get("covered", ())),
        difficulty=record.get("difficulty"),
        request=READING,
    )


def parse_wording(record: Json) -> Wording:
    return Wording(*(None if (text := record.get(part.name)) is None else str(text) for part in fields(Wording)))


def parse_corners(corners: Any) -> Corners | None:
    match corners:
        case [_, _, _, _] if all(_is_point(corner) for corner in corners):
            return tuple((x, y) for x, y in corners)
    return None


def _is_point(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(type(part) in (int, float) for part in value)


def _skipped(stored: Json | str, page: int) -> Skipped:
    if isinstance(stored, str):
        return replace(FIRST_RELEASE_SKIPS[stored], page=page)
    return Skipped(stored["reason"], stored["message"], page, parse_corners(stored["corners"]))


def _grid(rows: Matrix | None) -> Grid | None:
    return None if rows is None else tuple(map(tuple, rows))


def _cells(cells: Matrix) -> tuple[Cell, ...]:
    return tuple((r, c) for r, c in cells)
