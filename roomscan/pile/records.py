"""What was read: the clean page's puzzles, and each sheet's answers. The marker's decisions are kept apart."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roomscan.book.storing.folder import Json
from roomscan.book.storing.records import parse_result, result_dict
from roomscan.notes import parse_notes
from roomscan.result import Result
from vision.arrays import Array
from vision.mesh import Mesh

Points = int | float
Absence = Literal["cut-off", "missing", "unmatched", "twice"]


@dataclass(frozen=True)
class Question:
    """One puzzle of the clean page."""

    result: Result  # the puzzle, its solution, and any doubts about its print
    points: Points
    page: int = 0  # which of the clean pages has it, from 0; typed puzzles count as one page
    mesh: Mesh | None = None  # in that page's picture, if there is one
    is_answered: bool = False  # that picture is the key, so what a sheet adds to it tells nothing

    def to_dict(self) -> Json:
        return vars(self) | {"result": result_dict(self.result), "mesh": _stored(self.mesh)}

    @classmethod
    def from_dict(cls, record: Json) -> Question:
        result, mesh = parse_result(record["result"]), _mesh(record["mesh"])
        return cls(result, record["points"], record["page"], mesh, record["is_answered"])


@dataclass(frozen=True, eq=False)
class Answer:
    """One puzzle on one sheet: `check`'s result for it, or why there is none."""

    checked: Result | Absence
    mesh: Mesh | None = None  # in the sheet's picture
    label_box: list[int] | None = None  # bare paper beside the grid: left, top, right and bottom
    jitter: Array | None = None  # by which two pictures of one answer are known

    def to_dict(self) -> Json:
        if not isinstance(self.checked, Result):
            return vars(self)
        found = {key: getattr(self.checked, key) for key in ("verdict", "marks", "mistakes", "missing")}
        found["doubts"] = [doubt.to_dict() for doubt in self.checked.doubts]
        jitter = None if self.jitter is None else self.jitter.tolist()
        return {"checked": found, "mesh": _stored(self.mesh), "label_box": self.label_box, "jitter": jitter}

    @classmethod
    def from_dict(cls, record: Json, question: Question) -> Answer:
        if isinstance(found := record["checked"], dict):
            tables: Json = {key: tuple(map(tuple, found[key])) for key in ("marks", "mistakes", "missing")}
            doubts = parse_notes(found["doubts"], question.result.puzzle)
            found = replace(question.result, verdict=found["verdict"], doubts=doubts, **tables)
        jitter = record["jitter"] and np.array(record["jitter"], np.int8)
        return cls(found, _mesh(record["mesh"]), record["label_box"], jitter)


@dataclass(frozen=True)
class SheetRecord:
    """One picture. It has no answers if it is blank, or shows none of the puzzles."""

    settings: str  # a digest of what it was read against
    shape: tuple[int, int]  # the width and height of its upright picture, to which the meshes refer
    answers: dict[int, Answer]  # by the index of the question, for every puzzle of the pages that it shows
    pixels: str  # a digest, the same for a page that was saved again in another file
    has_writing: bool = False  # outside the grids; there is then a crop of it
    is_blank: bool = False

    def to_dict(self) -> Json:
        return vars(self) | {"answers": {index: answer.to_dict() for index, answer in self.answers.items()}}

    @classmethod
    def from_dict(cls, record: Json, questions: list[Question]) -> SheetRecord:
        answers = {int(at): Answer.from_dict(one, questions[int(at)]) for at, one in record["answers"].items()}
        flags = record["has_writing"], record["is_blank"]
        return cls(record["settings"], tuple(record["shape"]), answers, record["pixels"], *flags)


@dataclass(frozen=True)
class Sheet:
    """A page of an input, with what was read on it."""

    id: str
    input: str  # as typed
    page: int
    where: str  # for a person, such as "scan.pdf, page 3"
    record: SheetRecord | None
    error: str | None = None  # why there is no record

    @property
    def answers(self) -> dict[int, Answer]:
        return self.record.answers if self.record else {}

    @property
    def judged(self) -> set[int]:
        """The questions whose answers were read."""
        return {index for index, answer in self.answers.items() if isinstance(answer.checked, Result)}

    @property
    def is_blank(self) -> bool:
        return bool(self.record and self.record.is_blank)

    @property
    def has_writing(self) -> bool:
        return bool(self.record and self.record.has_writing)


def _stored(mesh: Mesh | None) -> object:
    return mesh and mesh.points.astype(float).round(2).tolist()


def _mesh(points: object) -> Mesh | None:
    return None if points is None else Mesh(np.array(points, np.float32))
