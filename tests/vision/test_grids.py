import cv2
import numpy as np
import pytest

import roomscan
from tests.support import labels, padded, picture, printed, puzzle, with_clues
from training.simulator.generate import generate
from vision.draw.shapes import Label


def read_one(page, **options):
    (result,) = roomscan.read(np.ascontiguousarray(page), **options)
    return result


def tilted(page):
    height, width = page.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = np.float32([[0.18, 0.15], [0.85, 0.2], [1, 0.95], [0, 0.9]]) * np.float32([width, height])
    return cv2.warpPerspective(
        page, cv2.getPerspectiveTransform(corners, seen), (width, height), borderValue=(60, 70, 90)
    )


def curled(page):
    ys, xs = np.indices(page.shape[:2], np.float32)
    depth = np.exp(-xs / 130)
    return cv2.remap(
        page, xs - 50 * depth + 10, ys + (ys - 100) * 0.08 * depth, cv2.INTER_LINEAR, borderValue=(255,) * 3
    )


def shadowed(page):
    ys, xs = np.indices(page.shape[:2])
    return (page * np.where(xs + ys / 2 > 380, 0.3, 0.7)[..., None]).astype(np.uint8)


DAMAGE = {
    "tilt": tilted,
    "curl": curled,
    "hard shadow in dim light": shadowed,
    "blur": lambda page: cv2.GaussianBlur(page, (0, 0), 2.2),
    "16-pixel cells": lambda page: cv2.resize(page, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA),
    "wide cells": lambda page: cv2.resize(page, None, fx=1.4, fy=1),
    "frame past the edge": lambda page: page[67:-67, 67:-67],
    "light on dark": lambda page: 255 - page,
    "sideways": np.rot90,
    "upside down": lambda page: page[::-1, ::-1],
    "small on a large page": lambda page: np.pad(
        page[::2, ::2], ((900, 1300), (2000, 700), (0, 0)), constant_values=255
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["ripple", "heyawake"])
def test_a_damaged_picture_reads_the_same(name, damage):
    page, _ = padded(*printed(puzzle(name)), 40)
    assert read_one(DAMAGE[damage](page)).puzzle == puzzle(name)


@pytest.mark.parametrize(("rows", "cols"), [(4, 4), (4, 11), (50, 31)])
def test_the_size_comes_from_the_picture(rows, cols):
    rooms = [[r // 2 * cols + c // 3 for c in range(cols)] for r in range(rows)]
    clues = [[None] * cols for _ in range(rows)]
    clues[0][0], clues[2][0], clues[0][3] = 47, 2, 4
    original = roomscan.Puzzle("heyawake", rooms, clues)
    assert read_one(printed(original, 28)[0], genre="heyawake").puzzle == original


@pytest.mark.parametrize("turns", [0, 3])
def test_several_puzzles_come_in_reading_order(turns):
    results = roomscan.solve(np.rot90(picture("page"), turns))
    assert [result.to_dict()["solution"] for result in results] == [one["solution"] for one in labels("page")]


def test_grids_that_nearly_touch_are_two():
    left, right = (generate("ripple", 6, 6, seed) for seed in (1, 2))
    page = np.hstack([printed(left)[0][:, :-18], printed(right)[0][:, 18:]])
    assert [result.puzzle for result in roomscan.read(page)] == [left, right]


@pytest.mark.parametrize("shown", [5.3, 5.6, 6.0])
def test_a_grid_that_leaves_the_picture_is_cut_off_not_smaller(shown):
    page, _ = printed(puzzle("ripple"))
    with pytest.raises(roomscan.InputError, match="cut off"):
        roomscan.solve(page[:, : 24 + round(48 * shown) + 3])


def test_half_a_neighbour_is_left_out():
    whole, neighbour = printed(puzzle("ripple"))[0], printed(puzzle("heyawacky"))[0]
    assert read_one(np.hstack([whole, neighbour[:, :240]])).puzzle == puzzle("ripple")


def test_a_small_clue_tight_in_its_corner_is_not_dropped():
    original = puzzle("heyawake")
    tucked = [Label(str(clue), (c + 0.17, r + 0.22), 0.28, (0, 0, 0)) for (r, c), clue in original.clue_cells.items()]
    page, _ = printed(with_clues(original, dict.fromkeys(original.clue_cells)), 64, extra=tucked)
    assert read_one(page).puzzle == original


def test_a_neighbour_one_cell_away_adds_no_rows():
    original = puzzle("ripple")
    page, _ = printed(original)
    neighbour = 255 - (255 - printed(with_clues(original, dict.fromkeys(original.clue_cells)))[0][24:90]) // 3
    assert read_one(np.vstack([page, np.full_like(page[:24], 255), neighbour])).puzzle == original


def test_coloured_clues_are_not_taken_for_answers():
    original = puzzle("ripple")
    pink = [Label(str(clue), (c + 0.5, r + 0.5), 0.5, (170, 0, 200)) for (r, c), clue in original.clue_cells.items()]
    page, _ = printed(with_clues(original, dict.fromkeys(original.clue_cells)), extra=pink)
    assert read_one(page).puzzle == original
