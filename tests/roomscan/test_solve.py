import cv2
import numpy as np
import pytest

import roomscan
from benchmarks.score import score
from solver.genres import GENRES
from tests.support import (
    SAMPLES,
    label,
    lists,
    picture,
    printed,
    puzzle,
    with_clues,
)
from vision.draw.overlay import draw
from vision.draw.shapes import Label, Stroke


@pytest.mark.parametrize("name", [name for name in GENRES if name != "ayeheya"])
def test_each_genre_is_detected_read_and_solved(name):
    (result,) = roomscan.solve(SAMPLES / f"{name}.jpg")
    assert result.puzzle == puzzle(name)
    assert lists(result.solution) == label(name)["solution"]
    assert result.sure
    assert np.allclose(result.corners, label(name)["corners"], atol=5)


def test_a_variant_that_only_uniqueness_suggests_is_a_doubt_until_it_is_named():
    (guessed,) = roomscan.solve(SAMPLES / "ayeheya.jpg")
    (named,) = roomscan.solve(SAMPLES / "ayeheya.jpg", genre="AYEHEYA")
    assert guessed.puzzle == named.puzzle == puzzle("ayeheya")
    assert "extra rule" in guessed.doubts[0].message
    assert named.sure


def test_every_kind_of_source_gives_the_same_solution():
    url = roomscan.read(puzzle("ripple"))[0].url
    files = SAMPLES / "ripple.jpg", str(SAMPLES / "ripple.json")
    for source in (
        *files,
        files[0].read_bytes(),
        picture("ripple"),
        picture("ripple")[..., 1] / 255,
        url,
        puzzle("ripple"),
    ):
        assert [lists(result.solution) for result in roomscan.solve(source)] == [label("ripple")["solution"]]


def test_the_overlay_draws_in_the_empty_cells_and_nowhere_else(tmp_path):
    page, mesh = printed(puzzle("ripple"))
    roomscan.solve(page)[0].save(tmp_path / "out.png")
    changed = (cv2.imread(str(tmp_path / "out.png")) != page).any(2)
    for (r, c), _ in np.ndenumerate(mesh.centres[..., 0]):
        x, y = mesh.points[r, c].astype(int)
        assert changed[y : y + 48, x : x + 48].any() == (puzzle("ripple").clues[r][c] is None)
    assert changed.sum() == changed[24:-24, 24:-24].sum()


def test_a_misprint_stays_a_misprint_and_the_clash_is_named():
    original = puzzle("sudoku")
    (row, _), clue = next(iter(original.clue_cells.items()))
    spot = row, original.clues[row].index(None)
    (result,) = roomscan.solve(printed(with_clues(original, {spot: clue}))[0])
    assert result.puzzle == with_clues(original, {spot: clue})
    assert (result.status, result.repairs) == ("none", ())
    assert spot in result.clash


@pytest.mark.parametrize("grey", [255, 235, 215, 190])
def test_a_clue_that_fades_away_never_passes_as_sure(grey):
    original = puzzle("suguru")
    for (r, c), clue in list(original.clue_cells.items())[:3]:
        faint = Label(str(clue), (c + 0.5, r + 0.5), 0.5, (grey,) * 3)
        (result,) = roomscan.solve(printed(with_clues(original, {(r, c): None}), extra=[faint])[0])
        assert result.puzzle == original or not result.sure


def test_a_clue_that_the_rules_do_not_need_is_not_dropped_in_silence():
    original, solution = puzzle("suguru"), label("suguru")["solution"]
    col = original.clues[3].index(None)
    faint = Label(str(solution[3][col]), (col + 0.5, 3.5), 0.5, (185,) * 3)
    (result,) = roomscan.solve(printed(original, extra=[faint])[0])
    assert result.puzzle.clues[3][col] == solution[3][col] or any((3, col) in doubt.cells for doubt in result.doubts)


def test_a_worn_border_is_repaired_openly():
    original = puzzle("sudoku")
    r, c, _ = min(wall for wall in original.borders if wall[2] == "right" and wall[0] == 4)
    page, mesh = printed(original)
    line = (c + 1, r + 0.12), (c + 1, r + 0.88)
    draw(page, mesh, [Stroke(line, (255, 255, 255), 0.16), Stroke(line, (110, 110, 110), 0.025)])
    (result,) = roomscan.solve(page)
    assert result.puzzle == original
    assert [repair.cells for repair in result.repairs] == [((r, c), (r, c + 1))]


def test_blocked_cells_unknown_clues_and_inner_walls_are_read():
    rooms = [[0, 0, 1, 1, 1], [0, None, 2, 2, 1], [3, 3, 2, 4, 4], [3, 3, 2, 4, 4], [5, 5, 5, 6, 6]]
    clues = [[None] * 5 for _ in range(5)]
    clues[0][0], clues[3][3], clues[4][1] = 2, "?", 3
    original = roomscan.Puzzle("ripple", rooms, clues, [(2, 0, "right")])
    assert roomscan.read(printed(original)[0], genre="ripple")[0].puzzle == original


def test_an_edited_reading_is_solved_on_the_photo():
    original = puzzle("ripple")
    page, _ = printed(with_clues(original, dict.fromkeys(list(original.clue_cells)[:12])))
    assert roomscan.solve(page)[0].status == "multiple"
    (result,) = roomscan.solve(np.rot90(page), puzzle=SAMPLES / "ripple.json")
    assert lists(result.solution) == label("ripple")["solution"]
    assert np.allclose(result.corners[0], (24, page.shape[1] - 25), atol=2)
    with pytest.raises(roomscan.InputError, match="matches"):
        roomscan.solve(page, puzzle=puzzle("heyawacky"))


def test_a_search_that_would_fill_the_memory_gives_up_and_asks_for_no_more_time():
    huge = roomscan.Puzzle("heyawake", [[0] * 100] * 100, [[3000, *[None] * 99], *[[None] * 100] * 99])
    (result,) = roomscan.solve(huge, timeout=100)
    assert (result.status, [doubt.kind for doubt in result.doubts]) == ("timeout", ["size"])
    assert "too large" in str(result) and "timeout" not in str(result)


def test_a_printed_answer_is_not_a_puzzle():
    original, solution = puzzle("ripple"), label("ripple")["solution"]
    answer = roomscan.Puzzle("ripple", original.rooms, solution)
    page = np.hstack([printed(answer)[0], printed(original)[0]])
    assert [result.puzzle for result in roomscan.solve(page)] == [original]


@pytest.mark.parametrize("folder", ["real/published", "real/negatives", "simulated/saved-as"])
def test_the_labelled_pictures_are_right_and_none_is_silently_wrong(shared, folder):
    totals = score([shared / folder], options=["--jobs", "1"])
    assert (totals.right, totals.silent, totals.dropped, totals.unanswered) == (totals.puzzles, 0, 0, 0)


def test_a_sudoku_whose_boxes_are_not_bold_gets_them_openly():
    boxes = [[r // 3 * 3 + c // 3 for c in range(9)] for r in range(9)]
    clues = [[(3 * r + r // 3 + c) % 9 + 1 if (r + 2 * c) % 3 else None for c in range(9)] for r in range(9)]
    (result,) = roomscan.solve(printed(roomscan.Puzzle("sudoku", [[0] * 9] * 9, clues))[0])
    assert (result.puzzle, result.status) == (roomscan.Puzzle("sudoku", boxes, clues), "unique")
    assert "edges were made bold or thin" in result.repairs[0].message


def test_several_given_puzzles_each_find_their_grid():
    results = roomscan.solve(SAMPLES / "page.jpg", puzzle=SAMPLES / "page.jsonl")
    assert [result.genre for result in results] == ["ripple", "heyawacky", "suguru"]
