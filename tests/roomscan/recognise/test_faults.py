"""Pictures whose visible part makes a good puzzle, though not the one that was printed."""

import colorsys

import cv2
import numpy as np
import pytest

import roomscan
from benchmarks.score import score
from roomscan import Puzzle
from solver import solve
from tests.support import SAMPLES, lists, padded, printed, puzzle, with_clues
from vision.draw.overlay import draw
from vision.draw.shapes import Label

RIPPLE, HEYAWAKE, SUDOKU, STARS = map(puzzle, ("ripple", "heyawake", "sudoku", "star-battle"))
CELL = 40


def page_of(original):
    return padded(*printed(original, CELL), CELL)


def doubted(result):
    return {cell for doubt in result.doubts for cell in doubt.cells}


def skipped_as(page):
    with pytest.raises(roomscan.InputError) as refusal:
        roomscan.solve(np.ascontiguousarray(page))
    return [one.reason for one in refusal.value.skipped]


def paint(page, mesh, cell, colour):
    x, y = mesh.points[cell].astype(int) + 1
    page[y : y + CELL, x : x + CELL] = np.minimum(page[y : y + CELL, x : x + CELL], colour)


@pytest.mark.parametrize(("shown", "turns"), [(0.2, 0), (0.45, 1), (0.7, 2)])
def test_a_border_that_the_lines_run_past_is_no_frame(shown, turns):
    rooms = [[*row, 100 + r // 2, 100 + r // 2] for r, row in enumerate(RIPPLE.rooms)]
    page, mesh = page_of(Puzzle("ripple", rooms, [[*row, None, None] for row in RIPPLE.clues]))
    assert skipped_as(np.rot90(page[:, : round(mesh.points[0, RIPPLE.cols, 0] + shown * CELL)], turns)) == ["cut-off"]


def test_a_side_without_a_frame_at_the_edge_of_the_picture_is_a_doubt():
    page, mesh = page_of(RIPPLE)
    (result,) = roomscan.solve(page[:, : round(mesh.points[0, -1, 0]) - 4].copy())
    assert (result.puzzle, [doubt.kind for doubt in result.doubts]) == (RIPPLE, ["frame"])


@pytest.mark.parametrize("slant", [0, 12])
def test_a_pale_streak_is_a_doubt_in_its_column(slant):
    page, mesh = page_of(RIPPLE)
    x = int(mesh.centres[0, 2, 0])
    cv2.line(page, (x - slant // 2, 0), (x + slant // 2, len(page)), (255, 255, 255), 7)
    (result,) = roomscan.solve(page)
    assert {cell for cell in RIPPLE.clue_cells if result.puzzle.clue_cells.get(cell) is None} <= doubted(result)
    assert {c for _, c in doubted(result)} == {2}


def test_correction_fluid_a_shade_whiter_than_the_paper_is_a_doubt():
    page, mesh = page_of(SUDOKU)
    page = (page * 0.95).astype(np.uint8)
    cell = list(SUDOKU.clue_cells)[10]
    cv2.circle(page, mesh.centres[cell].astype(int), CELL * 2 // 5, (255, 255, 255), -1)
    assert cell in doubted(roomscan.solve(page)[0])


@pytest.mark.parametrize("line", [0, 255])
def test_rooms_are_told_by_colour_alone(line):
    count = len(STARS.room_cells)
    palette = np.array([colorsys.hls_to_rgb(room / count, 0.72, 0.7) for room in range(count)]) * 255
    page = palette[np.array(STARS.rooms)].astype(np.uint8).repeat(CELL, 0).repeat(CELL, 1)
    page = np.pad(page, ((CELL, CELL), (CELL, CELL), (0, 0)), constant_values=255)
    for at in range(CELL, len(page), CELL):
        page[at - 1 : at + 1, CELL:-CELL] = page[CELL:-CELL, at - 1 : at + 1] = line
    (result,) = roomscan.solve(page)
    assert (result.puzzle, result.sure) == (STARS, True)


@pytest.mark.parametrize("cell", [(2, 3), (8, 9)])
def test_the_ring_round_a_chosen_cell_is_no_border(cell):
    page, mesh = page_of(HEYAWAKE)
    corner = mesh.points[cell].astype(int)
    cv2.rectangle(page, corner + 1, corner + CELL, (200, 90, 0), 4)
    assert roomscan.solve(page)[0].puzzle == HEYAWAKE


def test_a_heyawake_that_lost_a_border_is_no_sure_heyawacky(shared):
    result, _ = roomscan.solve(shared / "faults/lost-border.png")
    assert [(doubt.kind, doubt.cells[0]) for doubt in result.doubts] == [("room", (4, 0))]
    assert roomscan.solve(shared / "faults/lost-border.png", genre="heyawacky")[0].sure


def test_the_one_room_that_is_no_rectangle_is_a_doubt():
    first, second = next(
        (one, other)
        for one in HEYAWAKE.room_cells
        for other in HEYAWAKE.room_cells
        if (one[0][0], one[-1][1] + 1) == other[0]
        and one[-1][0] != other[-1][0]
        and other[0] not in HEYAWAKE.clue_cells
    )
    rooms = lists(HEYAWAKE.rooms)
    for r, c in second:
        rooms[r][c] = rooms[first[0][0]][first[0][1]]
    (result,) = roomscan.solve(page_of(Puzzle("heyawacky", rooms, HEYAWAKE.clues))[0])
    assert sorted(first + second) in [sorted(doubt.cells) for doubt in result.doubts]


def test_three_misprints_leave_a_ripple_effect_with_no_solution():
    misprinted = with_clues(RIPPLE, dict.fromkeys(list(RIPPLE.clue_cells)[::6][:3], 9))
    (result,) = roomscan.solve(page_of(misprinted)[0])
    assert (result.puzzle, result.status) == (misprinted, "none")


def test_sums_too_small_to_read_make_another_genre():
    page, mesh = padded(*printed(with_clues(RIPPLE, dict.fromkeys(RIPPLE.clue_cells)), 64), CELL)
    heads = [room[0] for room in RIPPLE.room_cells]
    draw(page, mesh, [Label("12+", (c + 0.3, r + 0.2), 0.11, (110, 110, 110)) for r, c in heads])
    assert skipped_as(page) == ["other-genre"]


def test_a_real_kenken_is_another_genre(shared):
    with pytest.raises(roomscan.InputError, match="sums"):
        roomscan.solve(shared / "faults/kendoku-p38.pdf")


def test_a_table_of_long_numbers_is_no_puzzle():
    rooms = [[r // 2 * 3 + c // 2 for c in range(6)] for r in range(6)]
    page, mesh = padded(*printed(Puzzle("heyawake", rooms, [[None] * 6] * 6), 64), CELL)
    draw(
        page,
        mesh,
        [Label(f"{2048 + 173 * (6 * r + c)}", (c + 0.5, r + 0.5), 0.24, (0, 0, 0)) for r, c in np.ndindex(6, 6)],
    )
    assert skipped_as(page) in (["not-a-puzzle"], ["answer"])


def answer_to(original):
    page, mesh = page_of(original)
    for cell in np.argwhere(np.array(solve(original).solution) == 1):
        paint(page, mesh, tuple(cell), 0)
    return page


def test_a_printed_heyawake_answer_is_skipped_beside_a_puzzle_and_read_on_its_own():
    results = roomscan.solve(np.hstack([page_of(HEYAWAKE)[0], answer_to(HEYAWAKE)]))
    assert ([result.puzzle for result in results], [one.reason for one in results.skipped]) == ([HEYAWAKE], ["answer"])
    assert roomscan.solve(answer_to(HEYAWAKE))[0].genre == "heyawake"


@pytest.mark.slow
def test_the_answers_of_the_sample_book_are_called_answers():
    results = roomscan.solve(SAMPLES / "book.pdf")
    assert ([result.sure for result in results], [one.reason for one in results.skipped]) == (
        [True] * 8,
        ["answer"] * 8,
    )


@pytest.mark.parametrize("shift", [(30, 75), (0, 7 * CELL)], ids=["over it", "in line with it"])
def test_a_larger_grid_that_shows_through_does_not_take_the_place_of_a_real_one(shift):
    front = np.pad(page_of(RIPPLE)[0], ((0, 4 * CELL), (0, 10 * CELL), (0, 0)), constant_values=255)
    back = cv2.GaussianBlur(page_of(HEYAWAKE)[0][:, ::-1], (0, 0), 1)
    area = front[shift[0] :, shift[1] :][: back.shape[0], : back.shape[1]]
    area[:] = area * (1 - 0.12 * (1 - back / 255))
    results = roomscan.solve(front)
    assert ([result.puzzle for result in results], results.skipped) == ([RIPPLE], ())


def test_a_page_with_nothing_but_show_through_has_no_grid():
    back = page_of(SUDOKU)[0][:, ::-1]
    assert skipped_as(255 - (255 - back) // 8) == []


def test_a_gutter_as_wide_as_a_cell_is_no_column():
    page, mesh = page_of(HEYAWAKE)
    at = round(mesh.points[0, 5, 0]) + 14
    spread = np.hstack([page[:, :at], np.full_like(page[:, : CELL - 2], 255), page[:, at:]])
    assert roomscan.read(spread)[0].puzzle == HEYAWAKE


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["cut-off", "show-through", "streaked"])
def test_the_labelled_faults_are_never_silent(shared, folder):
    totals = score([shared / "simulated" / folder], options=["--jobs", "1"])
    assert (totals.silent, totals.dropped) == (0, 0)
    assert folder == "streaked" or totals.right == totals.puzzles
