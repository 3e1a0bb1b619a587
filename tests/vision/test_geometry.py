"""Where grids are found, and how they end, on pages that are damaged in one way each."""

import cv2
import numpy as np
import pytest

import roomscan
from tests.support import padded, printed, puzzle
from vision.grid.counting import suggest_size
from vision.grid.lattice import find_grids, grid_at, outermost
from vision.grid.sides import Lattice
from vision.grid.view import view_of
from vision.mesh import TURNS, Gutter, Mesh, turn

CELL, FRAME = 40, 80  # pixels a cell, and from the page's edge to the frame
CLOSED = ("closed",) * 4


def page_of(original=None):
    """A clean page of the 10 x 10 Heyawake, or of another puzzle, and its mesh."""
    return padded(*printed(original or puzzle("heyawake"), CELL), FRAME - CELL // 2)


def px(cells):
    return FRAME + round(cells * CELL)


def sizes(page):
    return sorted((grid.mesh.rows, grid.mesh.cols) for grid in find_grids(np.ascontiguousarray(page)).grids)


def only_grid(page):
    detections = find_grids(np.ascontiguousarray(page))
    assert len(detections.grids) == 1
    assert not detections.unread_regions
    return detections.grids[0]


def assert_whole(page, mesh, within=0.15):
    grid = only_grid(page)
    assert grid.mesh.points.shape == mesh.points.shape
    assert np.linalg.norm(grid.mesh.points - mesh.points, axis=2).max() < within * CELL
    assert grid.framing.sides == CLOSED


def faded(page, share):
    return (255 - (255 - page) * share).astype(np.uint8)


def blocks(rows, cols, tall=2, wide=2):
    rooms = [[r // tall * cols + c // wide for c in range(cols)] for r in range(rows)]
    return roomscan.Puzzle("heyawake", rooms, [[None] * cols for _ in range(rows)])


@pytest.mark.parametrize(("x", "y", "radius"), [(5, 5, 3.8), (0, 4, 3), (9, 1, 3.2)])
def test_glare_takes_no_rows_away(x, y, radius):
    page, mesh = page_of()
    cv2.circle(page, (px(x), px(y)), round(radius * CELL), (255, 255, 255), -1)
    assert_whole(page, mesh, within=0.3)


def test_a_band_of_glare_does_not_make_two_grids():
    page, mesh = page_of()
    page[px(4.3) : px(6.7)] = 255
    assert_whole(page, mesh)


def test_the_mesh_follows_a_crumpled_corner():
    page, mesh = page_of()

    def crumple(points):
        x, y = np.moveaxis((points - FRAME) / CELL, 2, 0)
        return np.dstack([np.sin(1.6 * y), np.cos(1.5 * x)]) * (0.24 * CELL * np.exp(-(x**2 + y**2) / 30))[..., None]

    pixels = np.dstack(np.indices(page.shape[:2])[::-1])
    moved = mesh.points
    for _ in range(20):
        moved = mesh.points - crumple(moved)
    assert_whole(cv2.remap(page, np.float32(pixels + crumple(pixels)), None, cv2.INTER_LINEAR), Mesh(moved), 0.21)


def test_thin_lines_that_fade_out_leave_a_whole_grid():
    page, mesh = page_of()
    half = page[:, px(6) :]
    half[cv2.dilate(np.uint8(half[..., 0] < 60), np.ones((3, 3))) == 0] = 255
    assert_whole(page, mesh)


def test_paths_drawn_through_the_cells_do_not_halve_them():
    page, mesh = page_of()
    for r, c, down in np.argwhere(np.random.default_rng(2).random((10, 9, 2)) < 0.5):
        ends = np.array([[px(c + 0.5), px(r + 0.5)], [px(c + 1.5), px(r + 0.5)]])
        cv2.line(page, *(ends[:, ::-1] if down else ends).tolist(), (120, 50, 30), 2)
    assert_whole(page, mesh)


@pytest.mark.parametrize("shift", [(2, 0), (-1, 1)])
def test_show_through_adds_no_rows(shift):
    page, mesh = page_of()
    assert_whole(np.minimum(page, faded(np.roll(page, np.multiply(shift, CELL), (0, 1)), 0.3)), mesh)


def test_a_whole_grid_that_shows_through_is_none():
    page, mesh = page_of()
    assert_whole(np.hstack([page, faded(page[:, ::-1], 0.12)]), mesh)


def keys(page, top, left, rows, cols):
    for r, c in np.ndindex(rows, cols):
        x, y = px(left + c), px(top + r)
        cv2.rectangle(page, (x, y), (x + CELL, y + CELL), (0, 0, 0), 1)
        cv2.putText(page, str((r * cols + c) % 9 + 1), (x + 12, y + 29), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2)


@pytest.mark.parametrize("dark", [False, True])
def test_a_row_of_keys_is_no_row_of_the_grid(dark):
    page, mesh = page_of()
    keys(page, 10.2, 0, 1, 10)
    assert_whole(255 - page if dark else page, mesh)


def test_a_keypad_is_no_lost_puzzle():
    page = np.pad(page_of(blocks(6, 6))[0], ((0, 4 * CELL), (0, 0), (0, 0)), constant_values=255)
    keys(page, 7.5, 1, 3, 4)
    page[px(10.4) :] = 255  # its lower edge is out of sight
    assert [unread_region.cause for unread_region in find_grids(page).unread_regions] == ["too-few"]


def test_a_title_in_a_box_on_the_frame_is_no_row():
    page, mesh = page_of()
    cv2.rectangle(page, (px(0), px(-1)), (px(10), px(0)), (0, 0, 0), 3)
    cv2.putText(
        page, "No. 1584 Class: Hard Rating: 81", (px(0.2), px(-0.2)), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 2
    )
    assert_whole(page, mesh)


@pytest.mark.parametrize(
    "crop", [np.s_[FRAME + 3 : px(10) - 3, FRAME + 3 : px(10) - 3], np.s_[:, FRAME + 2 : px(10) - 2]]
)
def test_a_picture_that_ends_at_the_frame_is_not_cut_off(crop):
    grid = only_grid(page_of()[0][crop])
    assert (grid.mesh.rows, grid.mesh.cols, grid.framing.sides) == (10, 10, CLOSED)


@pytest.mark.parametrize(("way", "shown"), [(0, 0.05), (1, 0.4), (2, 1.5), (3, 1.05)])
def test_a_row_under_a_sheet_is_counted_and_called_hidden(way, shown):
    page, _ = page_of()
    turn(page, way)[: px(1 - shown % 1 if shown < 1 else shown)] = 250
    grid = only_grid(page)
    assert (grid.mesh.rows, grid.mesh.cols) == (10, 10)
    assert grid.framing.sides == tuple("hidden" if side == way else "closed" for side in range(4))


def test_a_covered_side_is_a_doubt_at_its_cells():
    page, _ = page_of()
    page[px(9.1) :] = 250
    (result,) = roomscan.solve(page)
    assert [doubt.cells for doubt in result.doubts if doubt.kind == "frame"] == [tuple((9, c) for c in range(10))]


@pytest.mark.parametrize(("at", "width", "turns"), [(5.05, 1.6, 0), (4.85, 3, 1), (3.6, 0.7, 2)])
def test_a_grid_across_a_gutter_is_one_puzzle(at, width, turns):
    page, _ = page_of()
    spread = np.hstack(
        [page[:, : px(at)], np.full_like(page[:, : round(width * CELL)], 255), np.roll(page[:, px(at) :], 5, 0)]
    )
    (result,) = roomscan.read(np.ascontiguousarray(np.rot90(spread, turns)))
    assert result.puzzle == puzzle("heyawake")


def test_a_covered_grid_is_not_joined_to_the_whole_one_beside_it():
    page, _ = page_of()
    covered = page[:, px(0) - CELL // 2 :].copy()
    covered[:, : CELL // 2 + CELL - 3] = 255
    assert sizes(np.hstack([page[:, : px(10.5)], covered])) == [(10, 10), (10, 10)]


@pytest.mark.parametrize("way", range(TURNS))
def test_a_gutter_and_a_framing_turn_with_their_mesh(way):
    page, whole = page_of()
    points = whole.block(0, 7, 0, 9).points
    points[:, 4:, 0] += 25
    mesh = Mesh(points, Gutter(1, 3.25, np.tile([25.0, 0], (8, 1))))
    assert (
        np.abs(mesh.turned(way).flatten(page, CELL, 0).astype(int) - turn(mesh.flatten(page, CELL, 0), way)).max() < 12
    )
    part = whole.block(0, 10, 0, 7)
    assert grid_at(page, part).turned(way).framing.sides == grid_at(page, part.turned(way)).framing.sides != CLOSED


def skipped_beside_a_puzzle(other):
    page, _ = page_of(puzzle("ripple"))
    page = np.pad(page, ((0, len(other) - len(page)), (0, 0), (0, 0)), constant_values=255)
    with pytest.warns(UserWarning, match="grid"):
        results = roomscan.solve(np.hstack([page, other]))
    assert len(results) == 1
    (skipped,) = results.skipped
    return skipped, np.array(skipped.corners) - (page.shape[1], 0)


def test_a_grid_that_is_mostly_gone_is_reported_with_its_place():
    page, _ = page_of()
    page[px(3.2) :] = 255
    page[:, px(7.5) :] = 255
    skipped, corners = skipped_beside_a_puzzle(page)
    assert skipped.reason == "unreadable"
    assert np.abs(corners[0] - FRAME).max() < CELL


def test_a_three_by_three_is_not_told_to_come_closer():
    with pytest.raises(roomscan.InputError, match="too few rows or columns"):
        roomscan.solve(page_of(blocks(3, 3, 3, 1))[0])


def test_a_grid_that_is_tiny_in_the_picture_is_found():
    page = np.full((3000, 4000, 3), 255, np.uint8)
    page[2000:2198, 2500:2698] = cv2.resize(page_of(blocks(7, 7))[0], (198, 198), interpolation=cv2.INTER_AREA)
    assert sizes(page) == [(7, 7)]


@pytest.mark.parametrize(("rows", "cols"), [(4, 4), (7, 12), (24, 14)])
def test_four_rough_corners_give_the_size(rows, cols):
    page, mesh = page_of(blocks(rows, cols, 2, 3))
    rough = mesh.corners + np.array([[8, -9], [-7, 5], [10, 6], [-4, -10]])
    assert suggest_size(page, rough) == (rows, cols)


def test_corners_around_no_grid_give_no_size():
    noise = cv2.blur(np.random.default_rng(0).integers(0, 256, (560, 560, 3), np.uint8), (5, 5))
    assert suggest_size(noise, page_of()[1].corners) is None


def test_stubs_beside_a_sheet_show_a_hidden_row_beyond_a_bold_line():
    page, _ = page_of(blocks(7, 7, 3, 2))
    page[px(6.35) :] = 250
    grid = only_grid(page)
    assert (grid.mesh.rows, grid.framing.sides[2]) == (7, "hidden")


def test_a_screenshot_gives_straight_lines_under_a_thick_frame():
    page, mesh = page_of()
    cv2.rectangle(page, (px(0) - 5, px(0) - 5), (px(10) + 5, px(10) + 5), (0, 0, 0), 8)
    assert_whole(page, mesh, within=0.03)


def test_a_long_border_is_no_frame_where_the_picture_ends_at_the_real_one():
    rooms = [[0, 0, 1, 1, 1, 1], *([2, 2, 3, 3, 3, 1] for _ in range(2)), *([4, 4, 4, 5, 5, 5] for _ in range(3))]
    page, _ = page_of(roomscan.Puzzle("heyawacky", rooms, [[None] * 6] * 6))
    assert sizes(page[FRAME + 3 : px(6) - 3, FRAME + 3 : px(6) - 3]) == [(6, 6)]


def test_fragments_of_show_through_are_not_reported():
    page, mesh = page_of()
    reverse = faded(page[:, ::-1], 0.12)
    reverse[px(3.2) :] = 255
    assert_whole(np.hstack([page, reverse]), mesh)


def test_two_patches_that_grow_into_the_same_grid_give_it_once():
    page, mesh = page_of()
    cv2.line(page, (px(1), px(-1)), (px(9), px(11)), (255, 255, 255), round(2.2 * CELL))
    assert_whole(page, mesh, within=0.3)


@pytest.mark.parametrize("gap", [1, 1.4])
def test_a_whole_grid_is_not_joined_to_a_fragment_in_line_with_it(gap):
    page, _ = page_of()
    fragment = page[px(7) - 2 :]
    page = np.vstack([page[: px(10 + gap)], fragment])
    for x in (px(0), px(10)):  # a caption's letters, which seem to carry the frame on
        cv2.line(page, (x, px(10)), (x, px(10.5)), (0, 0, 0), 4)
    assert (10, 10) in sizes(page)


def test_a_thin_side_adds_no_row_to_a_grid_of_a_usual_size():
    page, _ = page_of(blocks(7, 10, 4, 2))
    page[px(6) + 2 :] = 255
    grid = only_grid(page)
    assert (grid.mesh.rows, grid.mesh.cols, grid.framing.sides[2]) == (6, 10, "open")


def test_a_faded_grid_that_faces_us_is_no_show_through():
    page, _ = page_of()
    assert sizes(np.hstack([page, faded(page, 0.15)])) == [(10, 10), (10, 10)]


def test_a_grid_out_of_focus_is_no_show_through():
    skipped, _ = skipped_beside_a_puzzle(cv2.GaussianBlur(page_of()[0], (0, 0), 6))
    assert skipped.reason == "unreadable"


def test_a_mesh_that_took_in_a_fragment_gives_way_to_the_whole_grid():
    page, mesh = page_of()
    grey = cv2.cvtColor(page, cv2.COLOR_BGR2GRAY)
    whole, overgrown = (Lattice(view_of(grey, one)) for one in (mesh, mesh.block(-1, 10, 0, 10)))
    assert outermost([overgrown, whole]) == [whole]
