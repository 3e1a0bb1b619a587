"""A test page of two sample puzzles, and sheets of it as people hand them in."""

import csv

import cv2
import numpy as np

from tests.support import label, printed, puzzle
from training.samples import HAND
from training.simulator.canvas import resized, stamp_centred

CELL = 48
PUZZLES = "ripple", "heyawake"
ORIGINS = (60, 170), (590, 170)  # of each grid's frame
BLUE = np.array([0.65, 0.25, 0.15])
OPEN_CELLS = [(r, c) for r, row in enumerate(label("ripple")["clues"]) for c, clue in enumerate(row) if clue is None]
CELL_IN_PLAY = next(cell for cell in OPEN_CELLS[12:] if label("ripple")["solution"][cell[0]][cell[1]] == 3)


def clean_page(names=PUZZLES, captions=("No. 1 (20 points)", "No. 2 (5 points)")):
    page = np.full((780, 1150, 3), 255, np.uint8)
    _type(page, "Name: ______________", (60, 70))
    for name, caption, (x, y) in zip(names, captions, ORIGINS, strict=False):
        grid = printed(puzzle(name), CELL)[0]
        page[y - CELL // 2 :, x - CELL // 2 :][: grid.shape[0], : grid.shape[1]] = grid
        _type(page, caption, (x, y - 22))
    return page


def sheet(seed, fault=None, names=PUZZLES, signed=True):
    """Right answers, the shading solid black, but for one `fault` in the Ripple Effect's CELL_IN_PLAY."""
    rng, page = np.random.default_rng(seed), clean_page(names).astype(np.float32) / 255

    def write(digit, x, y, height=0.55):
        stamp_centred(page, resized(HAND.write(rng, digit), height * CELL / 56), x, y, BLUE)

    for name, (left, top) in zip(names, ORIGINS, strict=False):
        for (r, c), due in np.ndenumerate(label(name)["solution"]):
            x, y = left + c * CELL, top + r * CELL
            middle = np.array([x, y]) + CELL / 2 + rng.normal(0, 1.5, 2)
            if name == "heyawake":
                page[y : y + CELL, x : x + CELL] *= 0.1 if due else 1
            elif (r, c) == CELL_IN_PLAY and fault:
                _spoil(page, write, fault, *middle)
            elif (r, c) in OPEN_CELLS:
                write(int(due), *middle)
    if signed:
        write(int(rng.integers(1000, 10000)), 260, 52)
    return (page * 255).astype(np.uint8)


def _spoil(page, write, fault, x, y):
    """3 is due."""
    old, new = {"slip": (2, None), "corrected": (2, 3), "miscorrected": (3, 2), "struck": (3, None)}.get(fault, (0, 0))
    if old:
        write(old, x - 3, y + 2)
    if old and fault != "slip":
        for side in (1, -1):
            cv2.line(
                page, (int(x - 14), int(y + 2 - 13 * side)), (int(x + 8), int(y + 2 + 13 * side)), BLUE.tolist(), 2
            )
    if new:
        write(new, x + 14, y - 10, 0.38)
    if fault == "covered":
        cv2.circle(page, (int(x), int(y)), int(CELL * 1.1), (1, 1, 1), -1)


def photographed(page, tilt=40, turns=0):
    height, width = page.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    view = cv2.getPerspectiveTransform(corners, corners + np.float32([[tilt, 25], [-tilt, 5], [-8, -25], [10, -6]]))
    picture = cv2.warpPerspective(page, view, (width, height), borderValue=(70, 80, 90))
    return np.ascontiguousarray(np.rot90((cv2.GaussianBlur(picture, (0, 0), 0.6) * 0.85).astype(np.uint8), turns))


def save(folder, **pictures):
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        cv2.imwrite(str(folder / f"{name}.png"), picture)
    return folder


def table(folder):
    return list(csv.reader((folder / "marks.csv").read_text("utf-8-sig").splitlines()))


def _type(page, text, place):
    cv2.putText(page, text, place, cv2.FONT_HERSHEY_SIMPLEX, 0.9, (20, 20, 20), 2, cv2.LINE_AA)
