"""A run of `digitise`: its order, its inputs, and what it survives."""

import subprocess
import time
from pathlib import Path

import cv2
import numpy as np
import psutil
import pytest

import roomscan
from solver.formats import from_dict, read_text
from tests.roomscan.book.support import BOOK, contents, lines, photos, rewrite, small
from tests.support import COMMAND, SAMPLES, labels, printed, puzzle
from training.simulator.generate import generate


def test_the_puzzles_are_listed_in_order_and_confirmed_by_the_printed_answers(finished):
    found, truth = lines(finished.folder), labels("book")
    assert [(from_dict(e).puzzle, e["page"], e["solution"]) for e in found] == [
        (from_dict(t).puzzle, t["page"], t["solution"]) for t in truth
    ]
    assert all(entry["confirmed"] and entry["difficulty"] and entry["url"] for entry in found)
    for entry in found:
        assert (
            read_text((finished.folder / "pzprv3" / f"{entry['id']}.pzprv3").read_bytes())[0].puzzle
            == from_dict(entry).puzzle
        )
        assert entry["crop"] in (finished.folder / "index.html").read_text("utf-8")
    assert len(roomscan.solve(finished.folder / "puzzles.jsonl")) == len(truth)


@pytest.mark.slow
def test_a_killed_run_goes_on_to_the_same_files(finished, tmp_path):
    words = ["digitise", str(BOOK), "-o", str(tmp_path / "out"), "--jobs", "1"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL) as process:
        while not list(tmp_path.glob("out/.roomscan/*-p2.json")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    (done,) = tmp_path.glob("out/.roomscan/*-p2.json")
    stamp = done.stat().st_mtime_ns
    assert "Puzzles: 8" in str(roomscan.digitise(BOOK, tmp_path / "out"))
    assert done.stat().st_mtime_ns == stamp
    assert contents(tmp_path / "out") == contents(finished.folder)


@pytest.mark.slow
def test_a_page_that_takes_its_worker_down_is_recorded_and_tried_again(tmp_path):
    pages = photos(tmp_path / "pages", {f"{n}.png": puzzle("sudoku" if n % 2 else "ripple") for n in range(2)})
    for n in range(2, 4):
        cv2.imwrite(str(pages / f"{n}.png"), printed(small("suguru", n))[0])
    words = ["digitise", str(pages), "-o", str(tmp_path / "out"), "--jobs", "1"]
    with psutil.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while not list(tmp_path.glob("out/.roomscan/*-p1.json")):
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.03)
        next(child for child in process.children() if "spawn_main" in " ".join(child.cmdline())).kill()
        assert "died" in process.communicate(timeout=60)[1]
    assert (process.returncode, len(lines(tmp_path / "out"))) == (3, 3)
    assert "could not be read" in (tmp_path / "out" / "index.html").read_text("utf-8")
    assert roomscan.digitise(pages, tmp_path / "out").puzzles == 4


def test_another_book_goes_in_only_when_asked(copy):
    with pytest.raises(roomscan.UsageError, match="another book"):
        roomscan.digitise(SAMPLES / "sudoku.jpg", copy)
    assert roomscan.digitise(SAMPLES / "sudoku.jpg", copy, append=True).puzzles == 9


def test_photos_come_in_natural_order_and_pages_narrow_the_run(tmp_path):
    names = {"page10.png": "sudoku", "page2.png": "suguru", "page1.png": "ripple"}
    pages = photos(tmp_path / "pages", {file: puzzle(name) for file, name in names.items()})
    assert [e["genre"] for e in roomscan.digitise(pages, tmp_path / "out", pages="2-").entries()] == [
        "suguru",
        "sudoku",
    ]
    assert [e["genre"] for e in roomscan.digitise(pages, tmp_path / "out").entries()] == [
        "ripple",
        "suguru",
        "sudoku",
    ]
    with pytest.raises(roomscan.UsageError, match="5-40"):
        roomscan.digitise(pages, tmp_path / "out", pages="3-1")


def test_neighbours_settle_a_close_genre(tmp_path):
    pages = photos(tmp_path / "pages", {f"{seed}.png": generate("ayeheya", 6, 6, seed) for seed in range(3)})
    assert roomscan.digitise(pages, tmp_path / "out", pages="2").entries()[0]["doubts"]
    assert [(e["genre"], e["doubts"]) for e in roomscan.digitise(pages, tmp_path / "out").entries()] == [
        ("ayeheya", [])
    ] * 3


@pytest.mark.parametrize("turns", [0, 1])
def test_a_spread_is_read_left_page_first_even_sideways(tmp_path, turns):
    puzzles = [generate("ripple", 6, 6, seed) for seed in range(4)]
    pages = [np.vstack([printed(one)[0] for one in pair]) for pair in (puzzles[:2], puzzles[2:])]
    spread = np.hstack([np.pad(page, ((0, 0), (70, 70), (0, 0)), constant_values=255) for page in pages])
    assert [from_dict(e).puzzle for e in roomscan.digitise(np.rot90(spread, turns), tmp_path).entries()] == puzzles


def test_a_collection_among_its_pages_names_bad_files_and_leaves_the_rest_alone(tmp_path):
    photos(tmp_path, {"1.png": puzzle("ripple"), "3.png": puzzle("ripple")})
    (tmp_path / "2.jpg").touch()
    (tmp_path / ".film.mkv.1.part").touch()
    for _ in range(2):
        summary = roomscan.digitise(tmp_path, tmp_path)
        assert (summary.puzzles, summary.to_review, len(summary.failures)) == (1, 2, 1)
    assert [(Path(name).name, one.reason) for name, one in summary.skipped] == [("2.jpg", "file")]
    assert "2.jpg" in summary.review[0]
    assert "2.jpg" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / ".film.mkv.1.part").exists()


def test_a_shared_page_does_not_make_two_books_one(tmp_path):
    first = photos(tmp_path / "a", {"1.png": puzzle("ripple"), "2.png": puzzle("suguru")})
    second = photos(tmp_path / "b", {"1.png": puzzle("ripple"), "2.png": puzzle("sudoku")})
    roomscan.digitise(first, tmp_path / "out")
    with pytest.raises(roomscan.UsageError, match="another book"):
        roomscan.digitise(second, tmp_path / "out")


def test_an_export_that_is_held_open_leaves_no_other_stale(copy, monkeypatch):
    def refuse_the_table(part, target, move=Path.replace):
        if target.name == "index.csv":
            raise PermissionError(13, "Permission denied")  # as Windows does while a spreadsheet has it open
        return move(part, target)

    rewrite(copy, [lines(copy)[0] | {"label": "Renamed"}, *lines(copy)[1:]])
    before = contents(copy)
    with monkeypatch.context() as patch, pytest.raises(roomscan.OutputError, match=r"index\.csv.*close it"):
        patch.setattr(Path, "replace", refuse_the_table)
        roomscan.digitise(BOOK, copy)
    changed = {path.name for path, data in contents(copy).items() if before[path] != data}
    assert changed & {"index.csv", "index.html", "reprint.pdf"} == {"index.html", "reprint.pdf"}
    roomscan.digitise(BOOK, copy)
    assert "Renamed" in (copy / "index.csv").read_text("utf-8")
    assert not list(copy.glob("*.edited*"))
