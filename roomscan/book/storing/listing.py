"""A puzzle of the collection, its line in puzzles.jsonl, and the seal that tells whether a person has edited that."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property

from roomscan.book.storing.captions import Wording, label_number
from roomscan.book.storing.changes import point_key
from roomscan.book.storing.folder import Json, digest_of
from roomscan.book.storing.pzprv3 import pzprv3_file
from roomscan.book.storing.records import READING, parse_corners, parse_result, parse_wording, result_dict
from roomscan.jobs.run import run_on_transcript
from roomscan.notes import Note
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
    page_name: str
    number: int | None
    cells: tuple[tuple[int, int], ...] = ()  # in which it differs


@dataclass(frozen=True)
class Listing:
    id: str
    result: Result  # with the doubts that still stand
    wording: Wording = field(default_factory=Wording)
    input: str | None = None
    page: int = 1
    page_name: str | None = None  # in the collection
    corners: Corners | None = None
    crop: str | None = None
    where: str = "added by hand"
    answer: PrintedAnswer | None = None
    confirmed: bool = False  # by the printed answer
    corrected: bool = False  # a person has changed it
    duplicate_of: str | None = None
    own: Json = field(default_factory=dict)  # keys that a person added, or gave a value of their own
    read: Listing | None = None  # as it was before any edit
    misfits: tuple[str, ...] = ()  # the sizes of corrections that were made when it had another

    @property
    def name(self) -> str:
        """What a message calls it."""
        label = self.wording.label
        return label if label and label_number(label) is not None else f"{label or 'the puzzle'} ({self.where})"

    @property
    def heading(self) -> str | None:
        """The caption, with the number, the author and the grade as a person has corrected them."""
        label, caption = self.wording.label, self.wording.caption
        if not caption or not self.corrected:
            return caption or label
        printed = (self.read or self).wording
        for key in ("label", "author", "printed_grade"):
            if (old := getattr(printed, key)) and old != (new := getattr(self.wording, key)):
                caption = _with_replaced(caption, old, new)
        return caption if not label or _pattern(label).search(caption) else " · ".join(filter(None, (label, caption)))

    @cached_property
    def number(self) -> int | None:
        return label_number(self.wording.label)

    @cached_property
    def pzprv3(self) -> bytes | None:
        return pzprv3_file(self.result.puzzle, replace(self.wording, caption=self.wording.caption and self.heading))

    def doubt_key(self, doubt: Note) -> str:
        """A doubt of the reading stays settled whichever corrections are made or undone."""
        basis = self.read if self.read and doubt in self.read.result.doubts else self
        return point_key(self.id, basis.result.puzzle, doubt.message)

    @cached_property
    def text(self) -> bytes:
        """Its line as written."""
        return f"{json.dumps(self.line)}\n".encode()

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
            crop=line["crop"] if str(line.get("crop")).startswith("crops/") else None,
            where=f"{source}, page {page}" if source else cls.where,
            confirmed=line.get("confirmed") is True,
            corrected=line.get("corrected") is True,
        )


def _pattern(words: str) -> re.Pattern[str]:
    """Finds them however they are spaced, but not "No. 1" in "No. 12"."""
    return re.compile(r"(?<![0-9A-Za-z])" + r"\s*".join(map(re.escape, "".join(words.split()))) + r"(?![0-9A-Za-z])")


def _with_replaced(caption: str, old: str, new: str | None) -> str:
    if not (found := _pattern(old).search(caption)):
        return caption
    before = caption[: found.start()] if new else re.sub(r"\bby\s*$", "", caption[: found.start()], flags=re.IGNORECASE)
    return " ".join(f"{before}{new or ''}{caption[found.end() :]}".split())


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
