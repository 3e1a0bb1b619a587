"""What only the whole book tells: printed answers, duplicates, gaps, and a puzzle on two pages."""

import numpy as np
import pytest

import roomscan
from roomscan.render.pens import PENCIL, answer_shapes
from solver import solve
from solver.formats import from_dict
from tests.roomscan.book.support import answered, lines, photos, save, small, typeset
from tests.support import needs_tesseract, printed, puzzle, with_clues


def test_a_printed_answer_that_differs_is_shown_with_all_its_cells(tmp_path):
    original = small("ripple")
    blank = [(r, c) for r in range(6) for c in range(6) if original.clues[r][c] is None]
    wrong = with_clues(roomscan.Puzzle("ripple", original.rooms, solve(original).solution), {blank[0]: 7, blank[-1]: 8})
    summary = roomscan.digitise(photos(tmp_path / "pages", {"1.png": original, "2.png": wrong}), tmp_path / "out")
    (entry,) = summary.entries()
    assert (entry["confirmed"], [doubt["cells"] for doubt in entry["doubts"]]) == (False, [[[*blank[0]], [*blank[-1]]]])
    assert "(printed: 7)" in summary.review[0] and "(printed: 8)" in summary.review[0]
    assert f'<image href="{entry["answer_crop"]}"' in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_answers_that_carry_each_others_numbers_are_one_item(tmp_path):
    first, second = small("ripple"), small("suguru")
    pages = ("", ("No. 9", first), ("No. 10", second)), ("Answers", ("10", answered(first)), ("9", answered(second)))
    summary = roomscan.digitise(typeset(tmp_path / "book.pdf", *pages), tmp_path / "out")
    assert summary.review == (
        "A misnumbered answer (book.pdf, page 2): the answers to 9 and 10 carry each other's numbers",
    )


def test_the_further_genres_are_digitised_and_confirmed(tmp_path):
    puzzles = [small(genre) for genre in ("norinori", "lits", "star-battle", "aqre")]
    book = typeset(
        tmp_path / "book.pdf",
        ("", *((f"No. {number}", one) for number, one in enumerate(puzzles, 1))),
        ("Solutions", *((f"No. {number}", answered(one)) for number, one in enumerate(puzzles, 1))),
    )
    summary = roomscan.digitise(book, tmp_path / "out")
    assert [from_dict(entry).puzzle for entry in summary.entries()] == puzzles
    assert (summary.confirmed, summary.review, summary.apart) == (4, (), 0)
    assert [roomscan.read(entry["penpa"])[0].puzzle for entry in summary.entries()] == puzzles
    assert len(list(tmp_path.glob("out/pzprv3/*"))) == 4


def test_a_shaded_grid_is_an_answer_or_else_a_puzzle(tmp_path):
    solved, other = small("heyawake"), small("heyawake", 2)
    marked = printed(other, extra=answer_shapes(other, solve(other).solution, PENCIL))[0]
    pages = photos(tmp_path / "pages", {"1.png": solved, "2.png": np.hstack([answered(solved), marked])})
    entries = roomscan.digitise(pages, tmp_path / "out").entries()
    assert [(from_dict(entry).puzzle.rooms, entry["confirmed"]) for entry in entries] == [
        (solved.rooms, True),
        (other.rooms, False),
    ]


@needs_tesseract
def test_a_duplicate_is_flagged_even_mirrored_and_so_is_a_gap(copy):
    first, second, third = lines(copy)[:3]
    original = from_dict(first).puzzle
    mirrored = roomscan.Puzzle(
        original.genre, *([row[::-1] for row in part] for part in (original.rooms, original.clues))
    )
    assert save(copy, second, mirrored, label="No. 12")["duplicate_of"] == first["id"]
    save(copy, third, from_dict(third).puzzle, label="No. 15")
    page = (copy / "index.html").read_text("utf-8")
    assert page.index("13 to 14 is missing") < page.index('id="puzzles"')
    assert "A duplicate of No. 1 " in page
    assert "It repeats" not in page  # the book prints it twice, which needs no look
    save(copy, lines(copy)[1], mirrored, label="No. 1")
    assert "It repeats No. 1" in (copy / "index.html").read_text("utf-8")


@pytest.mark.parametrize(("name", "axis", "cells"), [("ripple", 1, 4), ("sudoku", 0, 5)])
def test_a_puzzle_across_two_pages_is_joined(tmp_path, name, axis, cells):
    whole, mesh = printed(puzzle(name))
    seam = round(mesh.points[cells, cells, 1 - axis])
    halves = whole.take(range(seam + 3), axis), whole.take(range(seam - 2, whole.shape[axis]), axis)
    pages = {
        f"{n}.png": np.pad(half, ((90, 90), (90, 90), (0, 0)), constant_values=255) for n, half in enumerate(halves)
    }
    for _ in range(2):
        summary = roomscan.digitise(photos(tmp_path / "pages", pages), tmp_path / "out")
        assert ([from_dict(entry).puzzle for entry in summary.entries()], summary.review) == ([puzzle(name)], ())
