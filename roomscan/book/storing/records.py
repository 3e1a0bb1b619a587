"""What was read on each page, as it is kept in `.roomscan/`. The first release's records lack the later keys."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from roomscan.book.storing.captions import Title, Topic, Wording
from roomscan.book.storing.folder import Json
from roomscan.notes import parse_notes
from roomscan.request import Request
from roomscan.result import Result
from roomscan.skipped import Corners, Skipped
from solver.formats import from_dict
from solver.model import Cell, Grid

Matrix = list[list[Any]]
TextSource = Literal["layer", "tesseract", "absent", "failed"]  # "absent": Tesseract was needed, and not installed

READING = Request("read")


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
    contents: Contents | None = None
    put_off: bool = False  # it may be a shaded puzzle, but has not been solved as one
    choices: dict[str, Result] = field(default_factory=dict)  # as each genre that comes close
    titles_above: int = 0  # how many of its page's titles stand higher

    @property
    def is_solved(self) -> bool:
        return isinstance(self.outcome, Result) and self.outcome.status == "unique"

    @property
    def is_sure(self) -> bool:
        return isinstance(self.outcome, Result) and self.outcome.sure

    def to_dict(self) -> Json:
        outcome = self.outcome
        return {
            **{
                name: getattr(self, name)
                for name in ("id", "crop", "corners", "size", "titled", "put_off", "titles_above")
            },
            "guess": self.guess and asdict(self.guess),
            **asdict(self.wording),
            **({"puzzle": result_dict(outcome)} if isinstance(outcome, Result) else {"skipped": outcome.to_dict()}),
            "answer": self.contents and vars(self.contents),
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
            record.get("titles_above", 0),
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
    seconds: float | None = None  # into the film from which it is taken
    fleeting: bool = False  # the film never rests on it
    titles: tuple[Title, ...] = ()  # from the top

    @property
    def has_puzzles(self) -> bool:
        return any(isinstance(grid.outcome, Result) for grid in self.grids)

    @property
    def place(self) -> str:
        """In its file, for a person."""
        if self.seconds is None:
            return f"page {self.page}"
        return f"at {int(self.seconds // 60)}:{self.seconds % 60:04.1f}"

    def to_dict(self) -> Json:
        return {
            **{
                name: getattr(self, name)
                for name in ("page", "error", "shape", "text", "text_error", "seconds", "fleeting")
            },
            "settings": self.settings and asdict(self.settings),
            "chapter": self.chapter and asdict(self.chapter),
            "titles": [asdict(title) for title in self.titles],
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
            record.get("seconds"),
            record.get("fleeting", False),
            tuple(Title(**title) for title in record.get("titles", ())),
        )


@dataclass(frozen=True)
class BookPage:
    """A page of the collection that has been read."""

    name: str  # unique in the collection; the stem of its files and of its grids' ids
    input: str
    record: PageRecord
    where: str  # for a person, such as "book.pdf, page 3"
    source: str  # the name of its file in the collection


@dataclass(frozen=True)
class Comparisons:
    """What the crops of grids that may be retakes of each other have shown."""

    sharpness: dict[str, float]  # by id; from 0 to 1
    alike: dict[str, list[tuple[str, str]]]  # by the names of two pages: the ids of the grids that look the same


@dataclass(frozen=True)
class Readings:
    """All that was read."""

    pages: tuple[BookPage, ...]  # in the order of the inputs
    joins: dict[str, GridRecord | None]
    comparisons: Comparisons
    unread: dict[str, str]  # the inputs that were left out, and why
    recovering: list[str]  # the pages of a copy without records that are still to be read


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


def _skipped(stored: Json, page: int) -> Skipped:
    return Skipped(stored["reason"], stored["message"], page, parse_corners(stored["corners"]))


def _grid(rows: Matrix | None) -> Grid | None:
    return None if rows is None else tuple(map(tuple, rows))


def _cells(cells: Matrix) -> tuple[Cell, ...]:
    return tuple((r, c) for r, c in cells)
