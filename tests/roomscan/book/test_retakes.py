"""Several pictures of one page are one set of puzzles, and numbers settle the order."""

import json
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pytest

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.review import commands
from roomscan.notes import Note
from tests.roomscan.book.support import edit_records, lines, photos, puzzle_in, save, small, spread, typeset
from tests.support import with_clues

FIRST, SECOND = (small("ripple"), small("suguru")), (small("ripple", 1), small("suguru", 1))


def blurred(picture, sigma):
    return cv2.GaussianBlur(np.roll(picture, (9, -14), (0, 1)), (0, 0), sigma)


def found(summary):
    return [(puzzle_in(line), Path(line["input"]).name) for line in summary.entries()]


@pytest.mark.parametrize("sigma", [1.2, pytest.param(7, marks=pytest.mark.slow)], ids=["soft", "illegible"])
def test_a_retake_gives_its_puzzles_once_from_the_sharper_picture(tmp_path, sigma):
    shots = {"1.png": blurred(spread(FIRST), sigma), "2.png": spread(FIRST), "3.png": spread(SECOND)}
    summary = roomscan.digitise(photos(tmp_path / "pages", shots), tmp_path / "out")
    assert found(summary) == [(one, "2.png") for one in FIRST] + [(one, "3.png") for one in SECOND]
    assert (summary.review, summary.apart) == ((), 0)


@pytest.mark.slow
def test_a_blurred_picture_of_another_page_is_no_retake(tmp_path):
    shots = {"1.png": blurred(spread(SECOND), 4.5), "2.png": spread(FIRST)}
    summary = roomscan.digitise(photos(tmp_path / "pages", shots), tmp_path / "out")
    assert summary.to_review + sum(not line["doubts"] for line in summary.entries()) >= 4


def test_changes_outlive_a_rescan_under_the_same_name_and_another_page_displaces_none(tmp_path):
    pages, out = (
        photos(tmp_path / "pages", {"1.png": blurred(spread(FIRST), 1.2), "2.png": small("heyawake")}),
        tmp_path / "out",
    )
    kept, gone, _ = roomscan.digitise(pages, out).entries()
    save(out, kept, puzzle_in(kept), author="Kit")
    Collection(out).publish(partial(commands.remove, gone["id"]))
    summary = roomscan.digitise(photos(pages, {"1.png": spread(FIRST)}), out)
    line = lines(out)[0]
    assert (summary.puzzles, summary.changes, line["id"], line["author"]) == (2, (), kept["id"], "Kit")
    assert line["crop"] != kept["crop"]
    summary = roomscan.digitise(photos(pages, {"1.png": spread(SECOND)}), out)
    assert ([one for one, _ in found(summary)], summary.review) == ([FIRST[0], *SECOND, small("heyawake")], ())


def test_two_volumes_of_one_name_both_stay(tmp_path):
    book, out = tmp_path / "book.pdf", tmp_path / "out"
    roomscan.digitise(typeset(book, ("", ("No. 1", FIRST[0]))), out)
    roomscan.digitise(typeset(book, ("", ("No. 2", SECOND[0]))), out, append=True)
    assert [one for one, _ in found(roomscan.digitise(book, out, title="Both"))] == [FIRST[0], SECOND[0]]


@pytest.mark.slow
def test_a_puzzle_that_the_book_prints_twice_is_a_duplicate(tmp_path):
    shots = {"1.png": spread(FIRST), "2.png": spread((SECOND[0], FIRST[1]))}
    entries = roomscan.digitise(photos(tmp_path / "pages", shots), tmp_path / "out").entries()
    assert [entry["duplicate_of"] for entry in entries] == [None, None, None, entries[1]["id"]]


def test_a_second_picture_settles_the_doubts_that_it_does_not_share_and_doubts_what_it_reads_otherwise(tmp_path):
    pages, out = (
        photos(tmp_path / "pages", {"1.png": spread(FIRST), "2.png": blurred(spread(FIRST), 0.5)}),
        tmp_path / "out",
    )
    roomscan.digitise(pages, out)
    notes = [Note(((0, c),), f"look at column {c + 1}", "clue").to_dict() for c in range(3)]
    edit_records(out, lambda grids: grids[0]["puzzle"].update(doubts=notes[:2]), "1-*")
    edit_records(out, lambda grids: grids[0]["puzzle"].update(doubts=notes[1:]), "2-*")
    cell = next((r, c) for r in range(6) for c in range(6) if FIRST[1].clues[r][c] is None)
    other = json.loads(json.dumps(with_clues(FIRST[1], {cell: 1}).clues))
    edit_records(out, lambda grids: [grid.update(label="No. 2") for grid in grids[1:]])
    edit_records(out, lambda grids: grids[1]["puzzle"].update(clues=other), "2-*")
    first, second = roomscan.digitise(pages, out).entries()
    assert first["doubts"] == notes[1:2]
    assert [(doubt["cells"], "another picture" in doubt["message"]) for doubt in second["doubts"]] == [
        ([[*cell]], True)
    ]


@pytest.mark.slow
def test_numbers_settle_the_order_of_pages_and_of_a_page_whose_own_are_illegible(tmp_path):
    """Each page runs in columns from the right."""
    puzzles = [small("ripple", seed) for seed in range(12)]

    def page(first, numbered=(0, 1, 2, 3)):
        return "", *((f"No. {first + at + 1}" if at in numbered else "", puzzles[first + at]) for at in (2, 0, 3, 1))

    book = typeset(tmp_path / "book.pdf", page(4), page(0), page(8, numbered=[0]))
    summary = roomscan.digitise(book, tmp_path / "out")
    assert ([one for one, _ in found(summary)], summary.review) == (puzzles, ())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "confirmed"), [("retakes", 15), ("right-to-left", 15), ("film.mp4", 0)])
def test_a_captured_book_gives_each_puzzle_once_and_in_order(shared, tmp_path, name, confirmed):
    folder = shared / "simulated/captured"
    summary, truths = roomscan.digitise(folder / name, tmp_path), json.loads((folder / "truth.json").read_text())
    assert [(puzzle_in(line), line["label"]) for line in summary.entries()] == [
        (puzzle_in(truth), f"No. {number}") for number, truth in enumerate(truths, 1)
    ]
    assert summary.to_review <= 1
    assert summary.confirmed >= confirmed
