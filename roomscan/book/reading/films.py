"""A film as pages: its stills are found once and kept as pictures, which are then read like any photo.

Each still has two page numbers, one for its best frame and one for a spare that is read only if that leaves doubts.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.folder import Json
from roomscan.book.storing.resume import Progress
from roomscan.book.storing.sources import Source
from roomscan.errors import InputError
from roomscan.system.files import write_atomically
from vision.errors import PictureError
from vision.load import Page
from vision.load.limits import check_pages

TAKES = 2


@dataclass(frozen=True)
class Take:
    """A frame that is kept."""

    path: Path
    number: int  # of its page
    seconds: float
    fleeting: bool

    @property
    def page(self) -> Page:
        return Page(self.path, "JPEG", self.number)


def scan_film(folder: BookFolder, source: Source, film: Page, progress: Progress | None) -> InputError | None:
    """Go on from the last rest that was saved. What comes before a failure is kept."""
    stored = folder.read(f"{source.name}-film") or {"stills": []}
    if stored.get("done") and all(take.path.exists() for takes in film_takes(folder, source) for take in takes):
        return None
    from vision.load.film import Film, Frame
    from vision.page.stills import find_stills

    stills: list[Json] = [] if stored.get("done") else stored["stills"]
    while stills and stills[-1]["fleeting"]:
        stills.pop()
    start = stills.pop()["start"] if stills else 0
    failures: list[PictureError] = []

    def frames() -> Iterator[Frame]:
        try:
            opened = Film(film)
            for frame in opened.frames(start):
                if progress:
                    progress(int(frame.seconds), math.ceil(max(opened.seconds, frame.seconds)), "second")
                yield frame
        except PictureError as error:
            failures.append(error)

    try:
        for still in find_stills(frames()):
            check_pages(len(stills) + 1)
            for index, data in enumerate(still.takes):
                write_atomically(_frame_path(folder, source, TAKES * len(stills) + index + 1), data)
            stills.append(vars(still) | {"takes": len(still.takes)})
            folder.write(f"{source.name}-film", {"stills": stills})
    except PictureError as error:
        failures.append(error)
    folder.write(f"{source.name}-film", {"stills": stills, "done": not failures})
    return InputError(failures[0].code, str(failures[0])) if failures else None


def film_takes(folder: BookFolder, source: Source) -> list[list[Take]]:
    """The frames of each still, the best first."""
    stills = (folder.read(f"{source.name}-film") or {"stills": []})["stills"]
    return [
        [
            Take(_frame_path(folder, source, number), number, still["seconds"], still["fleeting"])
            for number in range(TAKES * index + 1, TAKES * index + 1 + still["takes"])
        ]
        for index, still in enumerate(stills)
    ]


def _frame_path(folder: BookFolder, source: Source, number: int) -> Path:
    return folder.work.absolute() / f"{source.page_name(number)}-frame.jpg"
