"""Print that cannot be seen, and grids that are no puzzle of ours."""

import cv2
import numpy as np
import pytest

import roomscan
from roomscan import Puzzle
from solver import solve
from tests.support import lists, padded, printed, puzzle, with_clues
from vision.draw.overlay import draw
from vision.draw.shapes import Label

RIPPLE, HEYAWAKE, SUDOKU = puzzle("ripple"), puzzle("heyawake"), puzzle("sudoku")
CELL = 48


def page_of(original):
    return padded(*printed(original, CELL), 2 * CELL)


def blot(page, mesh, cell):
    cv2.circle(page, mesh.centres[cell].astype(int), CELL * 9 // 20, (20, 25, 50), -1, cv2.LINE_AA)


def scribble(page, mesh, cell):
    zigzag = [((step % 2 - 0.5) * 34, step * 2.2 - 17) for step in range(17)]
    cv2.polylines(page, [(mesh.centres[cell] + zigzag).astype(np.int32)], False, (90, 20, 20), 4, cv2.LINE_AA)


def glare(page, mesh, cell):
    cv2.circle(page, mesh.centres[cell].astype(int), CELL * 4 // 5, (255, 255, 255), -1)


def sticker(page, mesh, cell):
    cv2.circle(page, mesh.centres[cell].astype(int), CELL * 2 // 5, (190, 250, 255), -1)


def thumb(page, mesh, cell):
    x, y = mesh.centres[cell].astype(int)
    cv2.line(page, (x, y), (0, y), (110, 140, 200), CELL + 10)


def hidden_cells(result):
    return {cell for doubt in result.doubts if doubt.kind == "hidden" for cell in doubt.cells}


@pytest.mark.parametrize(
    ("original", "damage", "cell"),
    [
        (RIPPLE, blot, (4, 4)),
        (RIPPLE, scribble, (2, 5)),
        (SUDOKU, glare, (4, 4)),
        (SUDOKU, sticker, (2, 6)),
        (HEYAWAKE, thumb, (3, 0)),
    ],
)
def test_a_doubt_names_the_cell_that_is_covered(original, damage, cell):
    page, mesh = page_of(original)
    damage(page, mesh, cell)
    (result,) = roomscan.solve(page)
    assert cell in hidden_cells(result)
    assert len(hidden_cells(result)) <= 9
    assert None not in {room for row in result.puzzle.rooms for room in row}


def test_a_blot_on_an_empty_cell_is_solved_around():
    cell = next((r, 3) for r in range(2, RIPPLE.rows) if RIPPLE.clues[r][3] is None)
    page, mesh = page_of(RIPPLE)
    blot(page, mesh, cell)
    (result,) = roomscan.solve(page)
    assert (result.puzzle, result.status, result.sure) == (RIPPLE, "unique", False)
    assert f"something covers row {cell[0] + 1}, column 4" in result.doubts[0].message


def test_a_hidden_clue_that_the_rules_tell_is_a_repair_with_a_doubt():
    def only_value(cell):
        others = (with_clues(HEYAWAKE, {cell: value}) for value in (None, *range(9)))
        statuses = [solve(one).status for one in others]
        return statuses[0] == "multiple" and statuses.count("unique") == 1

    cell = next(filter(only_value, HEYAWAKE.clue_cells))
    page, mesh = page_of(HEYAWAKE)
    blot(page, mesh, cell)
    (result,) = roomscan.solve(page)
    assert (result.puzzle, [repair.cells for repair in result.repairs]) == (HEYAWAKE, [(cell,)])
    assert hidden_cells(result) == {cell}


def test_a_printed_block_is_a_blocked_cell():
    cell = next(room[0] for room in RIPPLE.room_cells if len(room) == 1)
    rooms = lists(RIPPLE.rooms)
    rooms[cell[0]][cell[1]] = None
    blocked = Puzzle("ripple", rooms, with_clues(RIPPLE, {cell: None}).clues)
    (result,) = roomscan.read(page_of(blocked)[0])
    assert (result.puzzle, hidden_cells(result)) == (blocked, set())


def test_clues_set_white_on_black_are_not_hidden():
    page, mesh = page_of(SUDOKU)
    for cell in SUDOKU.clue_cells:
        x, y = mesh.points[cell].astype(int)
        inside = page[y + 4 : y + CELL - 3, x + 4 : x + CELL - 3]
        inside[:] = 255 - inside
    (result,) = roomscan.solve(page)
    assert (result.puzzle, hidden_cells(result)) == (SUDOKU, set())


def test_one_digit_in_another_colour_is_never_dropped_in_silence():
    r, c = next((r, 3) for r in range(RIPPLE.rows) if RIPPLE.clues[r][3] is None)
    page, mesh = page_of(RIPPLE)
    draw(page, mesh, [Label(str(solve(RIPPLE).solution[r][c]), (c + 0.5, r + 0.5), 0.5, (20, 60, 220))])
    (result,) = roomscan.solve(page)
    assert (result.puzzle, [doubt.cells for doubt in result.doubts]) == (RIPPLE, [((r, c),)])


def test_a_heyawake_with_its_last_row_under_a_sheet_is_not_sure():
    page, mesh = page_of(HEYAWAKE)
    page[int(mesh.points[-2, 0, 1]) + 5 :] = 245
    assert not any(result.sure for result in roomscan.solve(page))


def test_a_grid_under_glare_beside_a_clear_one_is_skipped_with_a_warning():
    (clear, _), (washed, mesh) = page_of(RIPPLE), page_of(RIPPLE)
    cv2.circle(washed, mesh.corners.mean(0).astype(int), 3 * CELL, (255, 255, 255), -1)
    with pytest.warns(UserWarning, match="covers"):
        results = roomscan.solve(np.hstack([clear, washed]))
    assert ([result.sure for result in results], [one.reason for one in results.skipped]) == ([True], ["unreadable"])


def skipped_as(page):
    with pytest.raises(roomscan.InputError) as refusal:
        roomscan.solve(page)
    return [one.reason for one in refusal.value.skipped]


def roomless(clues):
    return Puzzle("suguru", [[0] * len(clues)] * len(clues), clues)


def test_a_small_grid_without_rooms_is_not_repaired_into_a_sudoku():
    clues = [[None, 4, None, None], [None, None, None, 1], [3, None, None, None], [None, None, 2, None]]
    assert solve(Puzzle("sudoku", [[0, 0, 1, 1]] * 2 + [[2, 2, 3, 3]] * 2, clues)).status == "unique"
    assert skipped_as(page_of(roomless(clues))[0]) == ["not-a-puzzle"]


DIAGONALS = {(r, c) for r in range(5) for c in (r, 4 - r)}


@pytest.mark.parametrize("tinted", [[(0, 1), (1, 3), (2, 0), (3, 2), (4, 4)], DIAGONALS], ids=["some", "cross"])
def test_tinted_cells_are_no_rooms(tinted):
    clues = [[(r + 2 * c) % 5 + 1 if (r + c) % 3 == 0 else None for c in range(5)] for r in range(5)]
    page, mesh = page_of(roomless(clues))
    for cell in tinted:
        x, y = mesh.points[cell].astype(int)
        page[y : y + CELL, x : x + CELL] = page[y : y + CELL, x : x + CELL] * 0.65
    assert skipped_as(page) == ["not-a-puzzle"]


def test_a_grid_of_sums_is_of_another_genre():
    page, mesh = page_of(with_clues(RIPPLE, dict.fromkeys(RIPPLE.clue_cells)))
    sums = [(room[0], f"{3 * len(room)}{'+x'[len(room) % 2]}") for room in RIPPLE.room_cells]
    draw(page, mesh, [Label(text, (c + 0.42, r + 0.27), 0.24, (0, 0, 0)) for (r, c), text in sums])
    assert skipped_as(page) == ["other-genre"]


def test_many_clues_that_break_the_rules_make_another_genre_unless_one_is_named():
    sizes = {cell: len(room) for room in RIPPLE.room_cells if 1 < len(room) < 5 for cell in room[:2]}
    page, _ = page_of(with_clues(RIPPLE, sizes))
    assert skipped_as(page) == ["other-genre"]
    assert roomscan.solve(page, genre="ripple")[0].status == "none"


@pytest.mark.parametrize("reach", [1.9, 2.3, 2.7])
def test_a_torn_corner_is_hidden_although_its_rim_looks_like_a_border(reach):
    page, mesh = page_of(RIPPLE)
    x, y = mesh.points[0, 0]
    far = int(x + y + reach * CELL)
    cv2.fillPoly(page, [np.array([[0, 0], [far, 0], [0, far]])], (110, 130, 160))
    cv2.line(page, (far, 0), (0, far), (60, 60, 60), 5)
    assert (0, 0) in hidden_cells(roomscan.solve(page)[0])
