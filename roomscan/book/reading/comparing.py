"""Look at the crops where the readings cannot tell whether a picture is a retake, or which retake is the best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import cv2
import numpy as np

from roomscan.book.assembling.context import PlacedGrid, by_page
from roomscan.book.assembling.items import may_be_puzzle
from roomscan.book.assembling.retakes import Retakes
from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.records import Comparisons
from roomscan.skipped import Skipped
from vision.arrays import Array

NEAR = 3  # pages before and after one, among which its retake is sought
SIDE, SLACK = 112, 8  # pixels: a crop when it is compared, and how far its outline may be off
FINE, COARSE = 1.6, 5.0  # pixels: the band of detail that a blurred picture still has, without its shading
ALIKE, LEAD = 0.75, 0.12  # the correlation of two pictures of one grid, and its lead over that with any other grid


def with_alike_grids(
    folder: BookFolder, grids: Sequence[PlacedGrid], retakes: Retakes, known: Comparisons
) -> Comparisons:
    """Compare each page that needs a look, and gave no sure puzzle, with the pages around it."""
    pages, linked = by_page(grids), {name for pair in retakes.links for name in pair}
    alike, detail = dict(known.alike), cache(partial(_detail, folder))
    for index, page in enumerate(pages):
        own = page[0].page
        if own.name in linked or any(one.grid.is_sure for one in page) or not any(map(_needs_look, page)):
            continue
        near = [one for other in pages[max(0, index - NEAR) : index + NEAR + 1] if other is not page for one in other]
        near = [one for one in near if own.source != one.page.source or own.record.text != "layer"]
        key = " ".join(dict.fromkeys(one.page.name for one in (*page, *near)))
        if near and key not in alike:
            alike[key] = list(_alike(page, near, detail))
    return Comparisons(known.sharpness, alike)


def with_sharpness(folder: BookFolder, retakes: Retakes, known: Comparisons) -> Comparisons:
    measured = dict(known.sharpness)
    for grid in (one.grid for group in retakes.groups for one in group if one.grid.id not in measured):
        from vision.page.stills import sharpness

        measured[grid.id] = 0 if (grey := _crop(folder, grid.crop)) is None else round(sharpness(grey), 4)
    return Comparisons(measured, known.alike)


def _alike(
    page: Sequence[PlacedGrid], near: Sequence[PlacedGrid], detail: Callable[[str], Array]
) -> Iterator[tuple[str, str]]:
    """A rival is another grid on the page of the best match, or on this page: other pages may be further retakes."""
    for one in page:
        middle = detail(one.grid.crop)[SLACK:-SLACK, SLACK:-SLACK]
        turns = [np.ascontiguousarray(np.rot90(middle, turn)) for turn in range(4)]
        scores = {
            other: max(cv2.matchTemplate(detail(other.grid.crop), turn, cv2.TM_CCOEFF_NORMED).max() for turn in turns)
            for other in (*near, *page)
            if other is not one
        }
        best = max(near, key=scores.__getitem__)
        rivals = [score for other, score in scores.items() if other is not best and other.page in (best.page, one.page)]
        if scores[best] > (max(ALIKE, max(rivals) + LEAD) if rivals else ALIKE + LEAD):
            yield one.grid.id, best.grid.id


def _needs_look(one: PlacedGrid) -> bool:
    return not isinstance(one.grid.outcome, Skipped) or may_be_puzzle(one, one.grid.outcome)


def _detail(folder: BookFolder, crop: str) -> Array:
    if (grey := _crop(folder, crop)) is None:
        return np.zeros((SIDE, SIDE), np.float32)
    small = cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small, (0, 0), FINE) - cv2.GaussianBlur(small, (0, 0), COARSE)


def _crop(folder: BookFolder, name: str) -> Array | None:
    data = folder.content(name)
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE) if data else None
