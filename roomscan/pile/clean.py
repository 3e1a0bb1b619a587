"""Read the clean page: its puzzles in reading order, and what each is worth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from roomscan.batch import NOTHING_THERE
from roomscan.errors import InputError, UsageError
from roomscan.pile.records import Points, Question
from roomscan.pipeline import Task, run_task
from roomscan.request import Request
from roomscan.result import Result
from roomscan.system.inputs import open_inputs
from vision.errors import TesseractError

if TYPE_CHECKING:
    from roomscan.scan import Scan
    from vision.arrays import Array

NUMBER = r"(\d{1,4}(?:[.,]\d\d?)?)"
UNIT = r"(?:(?:points?|pts?|marks?|punkte?|pkt|punt(?:i|os?|en)|pontos?)\b|点)"
WORTH = re.compile(rf"{UNIT}\s*[:=]\s*{NUMBER}|{NUMBER}\s*{UNIT}", re.IGNORECASE)
TYPED = -1  # the page of all typed puzzles, which do not say how they were printed
CLEAN_SIDE = 2400  # pixels along a clean page's picture as it is kept, at most


@dataclass
class Clean:
    questions: list[Question] = field(default_factory=list)
    pictures: dict[int, bytes] = field(default_factory=dict)  # of its pages, as JPEG
    warnings: list[str] = field(default_factory=list)  # that the marker must see before the table is final
    notices: list[str] = field(default_factory=list)


def read_clean(source: Any, request: Request, points: Sequence[Points] | None) -> Clean:
    """A puzzle that is printed twice is one question. Without `points`, each caption gives them, or else it is 1."""
    clean, captions = Clean(), []
    for one in (one for each in as_list(source) for one in open_inputs(each, request.genre)):
        for part in one.parts:
            scans: list[Scan] = []
            report = run_task(Task(part, replace(request, debug=None)), scans.append)
            if report.error and (report.error.code not in NOTHING_THERE or len(one.parts) == 1):
                raise report.error.reworded(f"the clean page {one.name}: {report.error.message}")
            for skipped in report.skipped:
                words = f"a grid on page {skipped.page} of {one.name} has no column in the table: {skipped.message}"
                (clean.warnings if skipped.is_loss or skipped.reason == "cut-off" else clean.notices).append(words)
            known = {question.result.puzzle for question in clean.questions}
            if results := list({r.puzzle: r for r in report.results if r.puzzle not in known}.values()):
                _add_page(clean, results, scans[0].picture if scans else None)
                if points is None:
                    captions += _captions(clean, results, scans[0]) if scans else [r.label or "" for r in results]
    if not clean.questions:
        raise InputError("no-puzzle", "the clean page holds no puzzle; give a sharper picture, or typed puzzles")
    _refuse_unsolved(clean.questions)
    if points is None:
        points = _printed_points(clean, captions)
    elif len(points) != len(clean.questions):
        found = ", ".join(f"{q.result.puzzle.rows} x {q.result.puzzle.cols} {q.result.genre}" for q in clean.questions)
        remedy = clean.warnings[0] if clean.warnings else "give one number for each"
        raise UsageError("usage", f"there are points for {len(points)}, but the clean page has: {found}; {remedy}")
    clean.questions = [replace(question, points=worth) for question, worth in zip(clean.questions, points, strict=True)]
    return clean


def as_list(source: Any) -> Sequence[Any]:
    return source if isinstance(source, list | tuple) else [source]


def as_points(value: object) -> Points:
    """A number of points, whole where it can be."""
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = -1
    if not 0 <= number < 1e9:
        raise UsageError("usage", f"{value!r} is no number of points; give one from 0, such as 20 or 2.5")
    return int(number) if number.is_integer() else number


def _add_page(clean: Clean, results: list[Result], picture: Array | None) -> None:
    page, meshes = TYPED, [result.place.mesh for result in results if result.place]
    if picture is not None:
        from vision.align import upright
        from vision.draw.overlay import encode

        page = len(clean.pictures)
        picture, meshes = upright(picture, meshes, CLEAN_SIDE)
        clean.pictures[page] = encode(picture, ".jpg")
    for result, mesh in zip_longest(results, meshes):
        is_answered = any(mark is not None for row in result.marks or () for mark in row)
        about_print = tuple(doubt for doubt in result.doubts if doubt.kind not in ("mark", "notation"))
        bare = Result(result.puzzle, result.status, result.solution, about_print)
        clean.questions.append(Question(bare, 1, page, mesh, is_answered))


def _refuse_unsolved(questions: list[Question]) -> None:
    for number, question in enumerate(questions, 1):
        if question.result.status in ("none", "timeout"):
            fault = "has no solution" if question.result.status == "none" else "was not solved in the time allowed"
            remedy = "see how it was read with roomscan solve, and give a sharper picture or typed puzzles"
            raise InputError("no-puzzle", f"puzzle {number} of the clean page {fault}; {remedy}")


def _captions(clean: Clean, results: list[Result], scan: Scan) -> list[str]:
    from vision.page.captions import scanned_lettering, typeset_lettering

    meshes = [result.place.mesh for result in results if result.place]
    try:
        lettering = typeset_lettering(scan.page, scan.picture, meshes) or scanned_lettering(scan.picture, meshes, "eng")
    except TesseractError as error:
        clean.warnings.append(f"points in the captions could not be read, so each puzzle counts 1 ({error})")
        return [""] * len(results)
    texts = [[text for text in lettering.texts if text.grid == index] for index in range(len(meshes))]
    for number, own in enumerate(texts, len(clean.questions) - len(results) + 1):
        if (unsure := WORTH.search(" ".join(t.guess for t in own))) and not any(WORTH.search(t.words) for t in own):
            clean.warnings.append(f'the caption of puzzle {number} is unclear, and was taken as "{unsure[0]}"')
    return [" ".join(text.guess for text in own) for own in texts]


def _printed_points(clean: Clean, captions: list[str]) -> list[Points]:
    found = [WORTH.search(caption) for caption in captions]
    for number, match in enumerate(found, 1):
        if any(found) and not match:
            clean.warnings.append(f"puzzle {number} counts 1, as its caption gives no points, though others do")
    return [as_points(match[1] or match[2]) if match else 1 for match in found]
