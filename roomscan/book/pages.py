"""Read one page of a book into its record: the unit of work that a broken run need not repeat."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from roomscan.batch import NOTHING_THERE
from roomscan.book.entries import caption_number, make_entry
from roomscan.errors import RoomscanError
from roomscan.pipeline import Task, run_task
from roomscan.request import Request
from roomscan.result import FORMAT, Result
from roomscan.scan import Scan, Sighting, interpret
from roomscan.system.files import write_atomically
from vision.cells.glyphs import BLANK, SHADED, SYMBOLS, WRITTEN
from vision.draw.overlay import encode
from vision.load import Page
from vision.mesh import Mesh
from vision.page.captions import read_captions
from vision.page.order import split_spread
from vision.reading import Reading

CROP_CELL, CROP_SIDE = 48, 1200  # pixels a cell in a crop, and at most along its longer side
LEGIBLE = np.log(0.98)  # an answer's cell that is less sure than this is not held against a puzzle
ANSWERED = {"shaded": 0.12, "written": 0.4}  # shares of cells from which a grid may be a printed answer
LONGEST_LABEL = 60


@dataclass(frozen=True)
class PageTask:
    page: Page
    name: str  # unique in the collection; the stem of its puzzles' ids
    record: Path
    folder: Path
    request: Request
    captions: bool

    @property
    def settings(self) -> list[Any]:
        """What a record depends on besides its page; a record made with other settings is made again."""
        return [self.request.genre, self.request.ocr, self.request.timeout, self.captions]

    def save(self, grids: list[dict[str, Any]], error: str | None = None) -> None:
        record = {
            "format": FORMAT,
            "page": self.page.number,
            "settings": self.settings,
            "error": error,
            "grids": grids,
        }
        write_atomically(self.record, json.dumps(record).encode())


def read_page(task: PageTask) -> RoomscanError | None:
    """Write the page's crops, then its record; or return why it cannot be read."""
    report = run_task(Task(task.page, task.request, name=task.name), partial(_record, task))
    return next((error for error in report.errors if error.code not in NOTHING_THERE), None)


def _record(task: PageTask, scan: Scan) -> None:
    meshes = [one.reading.mesh for one in scan.sightings]
    captions = read_captions(scan.picture, meshes) if task.captions else [("", "")] * len(meshes)
    grids = [_describe(one, _label(*texts), task) for one, texts in zip(scan.sightings, captions, strict=True)]
    for number, (grid, mesh) in enumerate(zip(grids, meshes, strict=True), 1):
        grid |= {"id": f"{task.name}-{number}", "crop": f"crops/{task.name}-{number}.jpg"}
        crop = mesh.flatten(scan.picture, min(CROP_CELL, CROP_SIDE // max(mesh.rows, mesh.cols)), 0.5)
        write_atomically(task.folder / grid["crop"], encode(crop, ".jpg"))
    task.save([grids[index] for index in _page_order(grids, meshes, scan.picture.shape)])


def _page_order(grids: list[dict[str, Any]], meshes: list[Mesh], shape: tuple[int, ...]) -> list[int]:
    """Captions that count up without a gap give the order. Otherwise a spread's left page comes first."""
    numbers = [number for grid in grids if (number := caption_number(grid["label"])) is not None]
    if numbers and sorted(numbers) == list(range(min(numbers), min(numbers) + len(grids))):
        return sorted(range(len(grids)), key=numbers.__getitem__)
    return split_spread(meshes, shape)


def _describe(sighting: Sighting, label: str | None, task: PageTask) -> dict[str, Any]:
    """A grid as a puzzle, under each genre that comes close, and as an answer if it could be one."""
    reading, found, request = sighting.reading, sighting.outcome, task.request
    if not isinstance(found, Result):
        return {"label": label, "answer": _answer(reading, found.reason == "answer"), "skipped": found.to_dict()}
    others = {genre: interpret(task.page, reading, replace(request, genre=genre)) for genre in sighting.close_genres}
    choices = {
        genre: make_entry(other.outcome, request.timeout)
        for genre, other in others.items()
        if isinstance(other.outcome, Result)
    }
    puzzle = make_entry(found, request.timeout)
    return {"label": label, "answer": _answer(reading, False), "puzzle": puzzle, "choices": choices}


def _answer(reading: Reading, printed_full: bool) -> dict[str, Any] | None:
    glyphs = reading.glyphs
    shaded, kinds = glyphs.shade.argmax(2) == SHADED, glyphs.kind.argmax(2)
    shading = shaded.mean() > ANSWERED["shaded"]
    if not (printed_full or shading or np.mean(kinds == WRITTEN) > ANSWERED["written"]):
        return None
    legible = (np.log1p(-np.exp(glyphs.kind[..., BLANK]).clip(0, 1 - 1e-6)) + glyphs.symbol.max(2) > LEGIBLE) & ~shaded
    digits = np.where(legible, np.array(SYMBOLS, object)[glyphs.symbol.argmax(2)], np.array(None))
    blacks = np.where(glyphs.shade.max(2) > LEGIBLE, shaded.astype(int), np.array(None))
    return {
        "digits": digits.tolist(),
        "blacks": blacks.tolist() if shading else None,
        "right": (reading.right > 0).tolist(),
        "below": (reading.below > 0).tolist(),
    }


def _label(above: str, below: str) -> str | None:
    """The caption up to its number, such as "No. 12" of "No.12 Hard"; failing a number, the title above."""
    for text, longest in ((above, LONGEST_LABEL), (below, LONGEST_LABEL // 2)):
        if len(text) <= longest and "©" not in text and (numbered := re.match(r"\D*\d+", text)):
            return re.sub(r"^\W*N[oO0][.,:]*\s*(?=\d)", "No. ", numbered[0])
    return above if re.search(r"[^\W\d_]{3}", above) and len(above) <= LONGEST_LABEL else None
