"""A puzzle of the collection, its line in puzzles.jsonl, and the seal that tells whether a person has edited that."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property

from roomscan.book.storing.book_folder import digest_of
from roomscan.book.storing.captions import Wording, label_number
from roomscan.book.storing.records import READING, Json, parse_corners, parse_result, parse_wording, result_dict
from roomscan.jobs.run import run_on_transcript
from roomscan.result import FORMAT, Result
from roomscan.skipped import Corners
from roomscan.transcript import Transcript
from solver import Puzzle
from solver.formats import to_penpa
from solver.hints import difficulty

PUZZLE_KEYS = "genre", "rows", "cols", "rooms", "clues", "walls"
WORDING_KEYS = tuple(part.name for part in fields(Wording))
LINK_KEYS = "url", "penpa"
WORKED_OUT = "status", "solution", "repairs", "settled", "clash", "covered", "confirmed", "duplicate_of", "answer_crop"
BOOKKEEPING = "format", "id", "crop", "corners", "corrected", "seal"


@dataclass(frozen=True)
class PrintedAnswer:
    where: str
    crop: str
    cells: tuple[tuple[int, int], ...] = ()  # in which it differs


@dataclass(frozen=True)
class Listing:
    id: str
    result: Result  # with the doubts that still stand
    wording: Wording = field(default_factory=Wording)
    input: str | None = None
    page: int = 1
    leaf: str | None = None  # the name of its page in the collection
    corners: Corners | None = None
    crop: str | None = None
    where: str = "added by hand"
    answer: PrintedAnswer | None = None
    confirmed: bool = False  # by the printed answer
    corrected: bool = False  # a person has changed it
    duplicate_of: str | None = None
    own: Json = field(default_factory=dict)  # keys that a person added, or gave a value of their own

    @property
    def name(self) -> str:
        """What a message calls it."""
        label = self.wording.label
        return label if label and label_number(label) is not None else f"{label or 'the puzzle'} ({self.where})"

    @property
    def heading(self) -> str | None:
        """The caption as printed; with the label before it, if a person has made that another."""
        label, caption = self.wording.label, self.wording.caption
        if label and caption and label.replace(" ", "") not in caption.replace(" ", ""):
            return f"{label} · {caption}" if self.corrected else caption
        return caption or label

    @cached_property
    def line(self) -> Json:
        result, wording = self.result, self.wording
        solution = result.solution if result.status == "unique" else None
        return sealed(
            {"format": FORMAT, **result_dict(result), **asdict(wording)}
            | {"page": self.page, "corners": self.corners and [list(corner) for corner in self.corners]}
            | {"penpa": to_penpa(result.puzzle, solution, wording.label or "", wording.author or "")}
            | {"answer_crop": self.answer and self.answer.crop}
            | {key: getattr(self, key) for key in ("confirmed", "corrected", "duplicate_of", "id", "input", "crop")}
            | self.own
        )

    @classmethod
    def of_line(cls, line: Json) -> Listing:
        """A puzzle that is on none of the pages, from a line that this program wrote."""
        name, source, page = line["id"], line.get("input"), line.get("page")
        return cls(
            name,
            parse_result(line),
            parse_wording(line),
            source if isinstance(source, str) else None,
            page if isinstance(page, int) else 1,
            corners=parse_corners(line.get("corners")),
            crop=line["crop"] if str(line.get("crop")).startswith(f"crops/{name}") else None,
            where=f"{source}, page {page}" if source else cls.where,
            confirmed=line.get("confirmed") is True,
            corrected=line.get("corrected") is True,
        )


def graded(result: Result, timeout: float) -> Result:
    """The result as a collection keeps it: with a grade, and without the picture."""
    grade = difficulty(result.puzzle, timeout, result.solution) if result.status == "unique" else None
    return replace(result, difficulty=grade, place=None)


def solved(puzzle: Puzzle) -> Result:
    """A person's puzzle, solved afresh."""
    return graded(run_on_transcript(Transcript(puzzle), READING), READING.timeout)


def sealed(line: Json) -> Json:
    """The seal has a digest of the puzzle, and one of the rest but for the corners, which editors reformat."""
    printed = [line.get(key) for key in PUZZLE_KEYS]
    rest = {key: value for key, value in line.items() if key not in (*PUZZLE_KEYS, "seal", "corners")}
    return line | {"seal": f"{digest_of(printed)}-{digest_of(rest)}"}


def is_intact(line: Json) -> bool:
    return bool(sealed(line)["seal"] == line.get("seal"))
