"""Read one sheet into its record: find the clean page's puzzles on it, and check each answer."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from roomscan.book.storing.folder import Folder, digest
from roomscan.book.storing.scans import save_scan
from roomscan.errors import InputError
from roomscan.pile.answers import check_answer
from roomscan.pile.records import Absence, Answer, Question, SheetRecord
from roomscan.pile.store import clean_name, writing_name
from roomscan.pile.twins import jitter_of
from roomscan.recognise.matching import Pairing, match_given
from roomscan.request import Request
from roomscan.transcript import Transcript
from vision import align, margins
from vision.arrays import Array
from vision.grid.lattice import find_grids, snap_to_lines
from vision.mesh import Mesh
from vision.reading import Reading, read_grid, read_grids

KEPT_SIDE = 2400  # pixels along a sheet's picture as it is kept and handed back, at most
MAX_OVERHANG = 0.15  # cells by which a frame may lie outside the picture
MAX_ASTRAY = 1.5  # cells by which a page's curl may move a grid from where the others put it
MIN_MIRRORED_CONTRAST = 0.3  # of the paper's brightness; a fainter mirror image is the other side showing through


@dataclass(frozen=True)
class SheetReader:
    folder: Folder
    questions: list[Question]
    request: Request
    settings: str

    def read(self, name: str, picture: Array) -> None:
        """Write the sheet's upright picture and the crop of its name, and then its record."""
        readings = read_grids(picture, find_grids(picture).grids, self.request.ocr)
        found, absent = self._match(picture, readings, range(len(self.questions)))
        writings = []
        for page in sorted({self.questions[index].page for index in (*found, *absent)}):
            writings.append(self._align(picture, page, found, absent))
        answers = {index: Answer(absence) for index, absence in absent.items()}
        answers |= {index: self._answer(picture, index, pairing) for index, pairing in found.items()}
        kept, meshes = align.upright(picture, [pairing.reading.mesh for pairing in found.values()], KEPT_SIDE)
        for index, mesh, box in zip(found, meshes, margins.bare_boxes(kept, meshes), strict=True):
            answers[index] = replace(answers[index], mesh=mesh, label_box=box)
        save_scan(self.folder, name, kept)
        if writing := [crop for crop in writings if crop is not None]:
            save_scan(self.folder, writing_name(name), writing[0])
        is_blank = not answers and margins.is_blank(picture)
        pixels = digest(picture[::2, ::2].tobytes())
        record = SheetRecord(self.settings, (kept.shape[1], kept.shape[0]), answers, pixels, bool(writing), is_blank)
        self.folder.write(name, record.to_dict())

    def _match(
        self, picture: Array, readings: list[Reading], wanted: range
    ) -> tuple[dict[int, Pairing], dict[int, Absence]]:
        """The grid of each wanted question that is there, and why some that are there cannot be marked."""
        indices = {self.questions[index].result.puzzle: index for index in wanted}
        pairings = [one for one in match_given(readings, tuple(map(Transcript, indices)), self.request) if one]
        real = [one for one in pairings if not align.is_mirrored(one.reading.mesh)]
        real = real or [one for one in pairings if one.reading.board.contrast > MIN_MIRRORED_CONTRAST]
        copies = Counter(one.transcript.puzzle for one in real)
        found: dict[int, Pairing] = {}
        absent: dict[int, Absence] = {}
        for one in real:
            index = indices[one.transcript.puzzle]
            if copies[one.transcript.puzzle] > 1:
                absent[index] = "twice"
            elif _is_cut_off(one.reading.mesh, picture):
                absent[index] = "cut-off"
            else:
                found[index] = one
        return found, absent

    def _align(self, picture: Array, page: int, found: dict[int, Pairing], absent: dict[int, Absence]) -> Array | None:
        """Look for a page's other puzzles where the clean page has them, and return what was written around them."""
        own = {index: question for index, question in enumerate(self.questions) if question.page == page}
        grids = {index: question.mesh for index, question in own.items() if question.mesh}
        seen = {index: found[index].reading.mesh for index in own if index in found}
        lacking = [index for index in own if index not in found and index not in absent]
        absent.update(dict.fromkeys(lacking, "missing"))
        if not (grids and seen):
            return margins.heading(picture, list(seen.values())) if seen else None
        view = align.fit_page([grids[index] for index in seen], list(seen.values()))
        if sure := [index for index in seen if not found[index].transcript.doubts]:
            by_sure = align.fit_page([grids[index] for index in sure], [seen[index] for index in sure])
            for index, mesh in seen.items():
                astray = np.abs(align.carried(grids[index], by_sure).corners - mesh.corners).max() / mesh.cell_size
                if astray < MAX_ASTRAY:  # marks that hide many clues leave a match in doubt, but its place does not
                    found[index] = replace(found[index], transcript=Transcript(own[index].result.puzzle))
        for index in lacking:
            mesh = align.carried(grids[index], view)
            if _is_cut_off(mesh, picture):
                absent[index] = "cut-off"
                continue
            reading = read_grid(picture, snap_to_lines(picture, mesh), self.request.ocr)
            there, fault = self._match(picture, [reading], range(index, index + 1))
            found.update(there)
            absent[index] = fault.get(index, "unmatched")
        return margins.writing_outside(picture, self._clean_picture(page), list(grids.values()), view)

    def _answer(self, picture: Array, index: int, pairing: Pairing) -> Answer:
        question, clean = self.questions[index], None
        if question.mesh and not question.is_answered:
            clean = self._clean_picture(question.page), question.mesh
        added = align.added_ink(picture, pairing.reading.mesh, clean)
        solved = replace(question.result, doubts=pairing.transcript.doubts)
        checked = check_answer(picture, pairing.reading, added if clean else None, solved, self.request)
        return Answer(checked, jitter=jitter_of(added, checked))

    def _clean_picture(self, page: int) -> Array:
        data = self.folder.content(self.folder.scan_path(clean_name(page)).relative_to(self.folder.path))
        if not data or (picture := cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)) is None:
            raise InputError("unreadable", "the copy of the clean page has gone from the folder; run it again")
        return picture


def _is_cut_off(mesh: Mesh, picture: Array) -> bool:
    beyond = np.maximum(-mesh.outline, mesh.outline - picture.shape[1::-1])
    return bool(beyond.max() > MAX_OVERHANG * mesh.cell_size)
