"""Read one page of a book into its record."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

import numpy as np

from roomscan.book.reading.contents import contents_of, is_filled, is_shaded
from roomscan.book.reading.legends import Legend, chapter_begun, read_legends, read_titles
from roomscan.book.reading.tasks import PageTask
from roomscan.book.reading.texts import PageText, read_texts
from roomscan.book.storing.captions import Topic, set_apart
from roomscan.book.storing.listing import graded
from roomscan.book.storing.outlines import name_grids, overlap
from roomscan.book.storing.records import GridRecord, PageRecord
from roomscan.book.storing.scans import save_scan, without_idle_colour
from roomscan.notes import Note
from roomscan.result import Result, rounded
from roomscan.scan import GridResult, Scan, interpret, set_aside
from roomscan.skipped import Skipped
from roomscan.system.files import write_atomically
from solver.genres import GENRES
from vision.arrays import Array
from vision.draw.overlay import encode
from vision.mesh import Mesh
from vision.page.order import split_spread
from vision.reading import Reading

CROP_CELL, CROP_SIDE = 48, 1200  # pixels a cell in a crop, and at most along its longer side
SHADED = Skipped("answer", "a grid is shaded, like an answer")
UNREAD_CELL = 60  # pixels of a page that stand for a cell in the crop of a grid without cells


def crop_of(picture: Array, mesh: Mesh) -> bytes:
    return encode(mesh.flatten(picture, max(2, min(CROP_CELL, CROP_SIDE // max(mesh.rows, mesh.cols))), 0.5), ".jpg")


@dataclass
class PageReader:
    """Reads a page's text first, since a title tells what its grids are."""

    task: PageTask
    text: PageText | None = None  # if it has been read already
    legends: list[Legend] = field(default_factory=list)
    record: PageRecord = field(init=False)

    def interpret(self, picture: Array, readings: list[Reading]) -> list[GridResult]:
        self._take_text(picture, readings)
        return [self._interpret_grid(*pair) for pair in zip(readings, self.legends, strict=True)]

    def save(self, scan: Scan) -> None:
        folder, meshes = self.task.folder, [one.reading.mesh for one in scan.grid_results]
        scan = replace(scan, picture=without_idle_colour(scan.picture))
        earlier = folder.record(self.task.name)
        outlines = [
            *(rounded(mesh.corners.tolist()) for mesh in meshes),
            *(one.corners or () for one in scan.unread_regions),
        ]
        known = {grid.id: grid.corners for grid in earlier.grids if grid.corners} if earlier else {}
        names = name_grids(self.task.name, outlines, self.task.listed | known)
        grids = [
            self.describe(scan, index, name, f"crops/{name}.jpg") for index, name in enumerate(names[: len(meshes)])
        ]
        in_order = (
            *(grids[index] for index in split_spread(meshes, scan.picture.shape)),
            *(
                self._unread_region(scan.picture, *pair)
                for pair in zip(scan.unread_regions, names[len(meshes) :], strict=True)
            ),
        )
        save_scan(folder, self.task.name, scan.picture)
        folder.save_record(self.task.name, replace(self.record, grids=_with_earlier(in_order, earlier)))

    def describe(self, scan: Scan, index: int, name: str, crop: str) -> GridRecord:
        """Write a grid's crop. It is kept under each genre that comes close, and as an answer if it could be one."""
        grid_result, legend, request = scan.grid_results[index], self.legends[index], self.task.request
        reading, outcome, mesh = grid_result.reading, grid_result.outcome, grid_result.reading.mesh
        write_atomically(self.task.folder.path / crop, crop_of(scan.picture, mesh))
        close = grid_result.close_genres if isinstance(outcome, Result) and outcome.status == "unique" else ()
        others = {genre: self._as(genre, reading).outcome for genre in close}
        return GridRecord(
            name,
            crop,
            graded(outcome, request.timeout) if isinstance(outcome, Result) else outcome,
            rounded(mesh.corners.tolist()),
            (mesh.rows, mesh.cols),
            legend.wording,
            titled=legend.genre is not None,
            titles_above=legend.titles_above,
            guess=legend.guess,
            contents=contents_of(reading, outcome),
            put_off=isinstance(outcome, Skipped) and replace(outcome, page=1, corners=None) == SHADED,
            choices={genre: graded(one, request.timeout) for genre, one in others.items() if isinstance(one, Result)},
        )

    def _unread_region(self, picture: Array, skipped: Skipped, name: str) -> GridRecord:
        """What looks like a grid, but has no cells that can be read."""
        crop, corners, chapter = f"crops/{name}.jpg", skipped.corners, self.record.chapter
        assert corners
        sides = (max(1, round(math.dist(corners[0], corner) / UNREAD_CELL)) for corner in (corners[3], corners[1]))
        write_atomically(self.task.folder.path / crop, crop_of(picture, Mesh.from_corners(np.array(corners), *sides)))
        if chapter and chapter.kind in ("other-genre", "answers", "hints"):
            return GridRecord(name, crop, replace(set_apart(chapter), corners=corners), corners, titled=True)
        return GridRecord(name, crop, skipped, corners, titles_above=len(self.record.titles))

    def _take_text(self, picture: Array, readings: list[Reading]) -> None:
        task = self.task
        text = self.text or read_texts([(task.page, picture, readings)], task.settings.lang)[0]
        record = PageRecord(task.page.number, task.settings, shape=(picture.shape[1], picture.shape[0]))
        self.record = replace(
            record, text=text.source, text_error=text.error, seconds=task.seconds, fleeting=task.fleeting
        )
        self.legends = [Legend()] * len(readings)
        if lettering := text.lettering:
            self.legends, titles = read_legends(lettering), tuple(title for _, title in read_titles(lettering))
            self.record = replace(self.record, chapter=chapter_begun(lettering), titles=titles)

    def _interpret_grid(self, reading: Reading, legend: Legend) -> GridResult:
        page, genre, section = self.task.page, legend.genre, legend.section
        by_hand = self.task.request.outline is not None
        if section and not by_hand and (is_filled(reading) or (section.kind == "hints" and section.firm)):
            return set_aside(page, reading, set_apart(section))
        if genre and genre.kind == "other-genre" and genre.firm and not by_hand:
            return set_aside(page, reading, set_apart(genre))
        corners = rounded(reading.mesh.corners.tolist())
        if is_shaded(reading) and not by_hand and not any(overlap(corners, other) for other in self.task.unclaimed):
            return set_aside(page, reading, SHADED)  # most are printed answers, and shading makes a search long
        is_ours = genre is not None and genre.kind == "genre" and not self.task.request.genre
        grid_result = self._under_title(reading, genre) if genre and is_ours else self._as(None, reading)
        outcome = grid_result.outcome
        if by_hand or (isinstance(outcome, Result) and outcome.status == "unique"):
            return grid_result
        if topic := (section if section and section.firm else None) or (None if is_ours else genre):
            return grid_result if topic.kind == "genre" else set_aside(page, reading, set_apart(topic))
        if genre and genre.firm and isinstance(outcome, Skipped) and outcome.reason == "other-genre":
            message = f"a grid under the title {GENRES[genre.name].title} could not be read as one"
            return set_aside(page, reading, Skipped("unreadable", message))
        return grid_result

    def _under_title(self, reading: Reading, title: Topic) -> GridResult:
        """As the genre that is named. A variant goes under its parent's name too, and a title can be misplaced."""
        named = self._as(title.name, reading)
        if _is_plain(named.outcome) or (isinstance(named.outcome, Result) and named.outcome.status == "timeout"):
            return named
        detected = self._as(None, reading)
        found, is_solved = detected.outcome, isinstance(named.outcome, Result) and named.outcome.status == "unique"
        if not isinstance(found, Result) or found.genre == title.name:
            return named
        if GENRES[found.genre].parent == title.name and found.status == "unique":
            return named if is_solved and not _is_plain(found) else detected
        if not title.firm:
            return named if is_solved and not _is_plain(found) else detected
        if is_solved or not _is_plain(found):
            return named
        titles = GENRES[title.name].title, GENRES[found.genre].title
        doubt = Note((), "the title says {}, but it has exactly one solution only as {}".format(*titles), "genre")
        return GridResult(detected.reading, replace(found, doubts=(doubt,)))

    def _as(self, genre: str | None, reading: Reading) -> GridResult:
        """A shaded grid gets here only once it has turned out to answer no puzzle, so it is solved as one."""
        request = self.task.request
        return interpret(self.task.page, reading, replace(request, genre=genre or request.genre), alone=True)


def _with_earlier(grids: tuple[GridRecord, ...], earlier: PageRecord | None) -> tuple[GridRecord, ...]:
    """Reading a page again loses no label, and no puzzle that is not found this time."""
    before = {grid.id: grid for grid in earlier.grids} if earlier else {}
    kept = []
    for grid in grids:
        old = before.pop(grid.id, None)
        is_unlabelled = old is not None and old.corners is not None and not grid.wording.label
        kept.append(replace(grid, wording=old.wording) if old and is_unlabelled and old.wording.label else grid)
    missed = (old for old in before.values() if not any(overlap(old.corners, grid.corners) for grid in grids))
    return *kept, *(old for old in missed if isinstance(old.outcome, Result))


def _is_plain(outcome: Result | Skipped) -> bool:
    return isinstance(outcome, Result) and outcome.sure and not outcome.repairs
