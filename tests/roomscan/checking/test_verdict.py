import csv

import cv2
import numpy as np
import pypdfium2

import cli
import roomscan
from tests.roomscan.checking.pages import as_json, cells_of, handwritten, open_cells
from tests.support import label, lists, puzzle

RIPPLE = puzzle("ripple")
ANSWER = {(r, c): label("ripple")["solution"][r][c] for r, c in open_cells(RIPPLE)}
FIRST, *OTHERS = ANSWER


def shaded(cells):
    rows, cols = np.shape(label("heyawake")["solution"])
    return as_json("heyawake", [[1 if (r, c) in cells else None for c in range(cols)] for r in range(rows)])


def saved(result, folder):
    result.save(folder / "out.png")
    return cv2.imread(str(folder / "out.png"))


def test_missing_black_cells_are_counted_and_shown_only_on_request(tmp_path):
    (r, c), *blacks = cells_of("heyawake", 1)
    drawings = set()
    for reveal in (False, True):
        (result,) = roomscan.check(shaded(blacks), reveal=reveal)
        assert (result.missing, "1 black cell missing" in str(result)) == (((r, c),), True)
        assert (f"row {r + 1}, column {c + 1}" in str(result)) == reveal
        drawings.add(saved(result, tmp_path).tobytes())
    assert len(drawings) == 2


def test_the_rule_is_named_when_black_cells_divide_white_ones_that_nobody_marked():
    (result,) = roomscan.check(shaded([(0, 8), (1, 9)]))
    assert result.mistakes
    assert "cut off from the rest" in str(result)


def test_a_cell_in_doubt_is_not_missing():
    marks = lists(label("ripple")["solution"])
    doubt = {"cells": [list(FIRST)], "message": "unclear", "kind": "mark"}
    (result,) = roomscan.check(as_json("ripple", marks, doubts=[doubt]))
    assert (result.verdict, result.missing, len(result.doubts)) == ("unfinished", (), 1)


def test_the_picture_keeps_its_size_and_tells_its_verdict(tmp_path):
    margins = set()
    for marks in (ANSWER, {cell: ANSWER[cell] for cell in OTHERS}, {}):
        page = np.pad(handwritten(RIPPLE, marks), ((40, 0), (0, 0), (0, 0)), constant_values=255)
        (result,) = roomscan.check(page)
        picture = saved(result, tmp_path)
        assert picture.shape == page.shape
        assert (picture[:68] != page[:68]).any()
        margins.add(picture[:68].tobytes())
    assert len(margins) == 3
    assert "No marks were found" in str(result)


def test_solving_a_half_filled_page_leaves_the_right_digits_alone(tmp_path):
    right = {cell: ANSWER[cell] for cell in OTHERS[::2]}
    page = handwritten(RIPPLE, right | {FIRST: ANSWER[FIRST] % 3 + 1})
    changed = (saved(roomscan.solve(page)[0], tmp_path) != page)[32:-32, 32:-32]
    by_cell = changed.reshape(RIPPLE.rows, 64, RIPPLE.cols, -1).any((1, 3))
    assert {(r, c) for r, c in np.argwhere(by_cell).tolist()} == ANSWER.keys() - right.keys()


def test_a_pile_of_answers_gives_one_table_and_one_pdf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blacks = cells_of("heyawake", 1)
    pile = {"=done.json": blacks, "short.json": blacks[2:], "slip.json": [*blacks, cells_of("heyawake", 0)[0]]}
    for name, cells in pile.items():
        (tmp_path / name).write_bytes(shaded(cells))
    assert cli.main(["check", *pile, "--sheet", "marks.csv", "-o", "marked.pdf", "--jobs", "1"]) == 1
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:7] for row in rows] == [
        ["input", "page", "verdict", "right", "wrong", "missing", "unclear"],
        ["'=done.json", "1", "correct", str(len(blacks)), "0", "0", "0"],
        ["short.json", "1", "unfinished", str(len(blacks) - 2), "0", "2", "0"],
        ["slip.json", "1", "mistakes", str(len(blacks)), "1", "0", "0"],
    ]
    assert len(pypdfium2.PdfDocument(tmp_path / "marked.pdf")) == 3
    assert [cli.main(["check", "short.json", *final]) for final in ([], ["--final"])] == [0, 1]
