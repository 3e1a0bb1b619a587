import csv
import json
import shutil
import subprocess
import time

import cv2
import numpy as np
import psutil
import pypdfium2
import pytest

import roomscan
from roomscan.book.collection import Collection
from solver.formats import from_dict, read_text, to_dict, to_pzprv3
from tests.support import COMMAND, SAMPLES, label, labels, needs_tesseract, printed, puzzle, run, with_clues
from training.simulator.generate import generate

BOOK = SAMPLES / "book.pdf"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    return roomscan.digitise(BOOK, folder)


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished.folder, tmp_path / "copy")


def lines(folder):
    return [json.loads(line) for line in (folder / "puzzles.jsonl").read_text().splitlines()]


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != "lock"
    }


def photos(folder, puzzles):
    folder.mkdir(exist_ok=True)
    for name, one in puzzles.items():
        cv2.imwrite(str(folder / name), printed(one)[0])
    return folder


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


@needs_tesseract
def test_captions_become_labels(finished):
    assert [entry["label"] for entry in lines(finished.folder)] == [truth["label"] for truth in labels("book")]


def test_the_reprint_is_vectors_that_read_back(finished):
    reprint = finished.folder / "reprint.pdf"
    assert b"/Subtype /Image" not in reprint.read_bytes()
    texts = [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(reprint)]
    assert ("Answers" in texts[0], "Answers" in texts[-1]) == (False, True)
    first = [result.puzzle for result in roomscan.read(reprint) if result.page == 1]
    assert len(first) >= 4
    assert first == [from_dict(truth).puzzle for truth in labels("book")][: len(first)]


def test_a_killed_run_goes_on_to_the_same_files(finished, tmp_path):
    words = ["digitise", str(BOOK), "-o", str(tmp_path / "out"), "--jobs", "2"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL) as process:
        while not list(tmp_path.glob("out/.roomscan/*-p2.json")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    (done,) = tmp_path.glob("out/.roomscan/*-p2.json")
    stamp = done.stat().st_mtime_ns
    assert "Puzzles: 8" in run(*words).stdout
    assert done.stat().st_mtime_ns == stamp
    assert contents(tmp_path / "out") == contents(finished.folder)


def test_a_page_that_takes_its_worker_down_is_recorded_and_tried_again(tmp_path):
    pages = photos(tmp_path / "pages", {f"{n}.png": puzzle("sudoku" if n % 2 else "ripple") for n in range(2)})
    for n in range(2, 8):
        cv2.imwrite(str(pages / f"{n}.png"), printed(puzzle("sudoku"), 48 + n)[0])
    words = ["digitise", str(pages), "-o", str(tmp_path / "out"), "--jobs", "1"]
    with psutil.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while not list(tmp_path.glob("out/.roomscan/*-p1.json")):
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.03)
        next(child for child in process.children() if "spawn_main" in " ".join(child.cmdline())).kill()
        assert "died" in process.communicate(timeout=60)[1]
    assert (process.returncode, len(lines(tmp_path / "out"))) == (3, 7)
    assert "could not be read" in (tmp_path / "out" / "index.html").read_text("utf-8")
    assert roomscan.digitise(pages, tmp_path / "out").puzzles == 8


def test_corrections_outlive_another_run(copy):
    entries = lines(copy)
    Collection(copy).correct(entries[0]["id"], puzzle("suguru"), "in the editor")
    entries = lines(copy)
    entries[1] |= {key: label("sudoku")[key] for key in ("genre", "rows", "cols", "rooms", "clues")}
    (copy / "pzprv3" / f"{entries[2]['id']}.pzprv3").write_text(to_pzprv3(puzzle("ripple")))
    del entries[3]
    (copy / "puzzles.jsonl").write_text("".join(json.dumps(entry) + "\r\n" for entry in entries))
    (copy / "index.csv").write_text("my notes")
    for _ in range(2):
        roomscan.digitise(BOOK, copy)
        after = lines(copy)
        assert [entry["solution"] for entry in after[:3]] == [
            label(name)["solution"] for name in ("suguru", "sudoku", "ripple")
        ]
        assert [entry["id"] for entry in after] == [entry["id"] for entry in entries]
    assert (copy / "index.edited.csv").read_text() == "my notes"


def test_a_list_broken_by_hand_is_not_replaced(copy):
    (copy / "puzzles.jsonl").write_text((copy / "puzzles.jsonl").read_text()[:-20])
    before = contents(copy)
    with pytest.raises(roomscan.InputError, match="line 8"):
        roomscan.digitise(BOOK, copy)
    assert contents(copy) == before


def test_scanned_text_stays_text_and_gaps_come_first(copy):
    entries = lines(copy)
    for entry, text in zip(entries, ["=1+1 <script>", "No. 12", "No. 15"], strict=False):
        Collection(copy).correct(entry["id"], from_dict(entry).puzzle, text)
    page = (copy / "index.html").read_text("utf-8")
    assert "<script>" not in page
    assert page.index("13 to 14 is missing") < page.index("&lt;script&gt;")
    assert next(csv.DictReader((copy / "index.csv").read_text("utf-8-sig").splitlines()))["label"] == "'=1+1 <script>"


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
    assert roomscan.solve(pages / "1.png")[0].doubts
    assert [(e["genre"], e["doubts"]) for e in roomscan.digitise(pages, tmp_path / "out").entries()] == [
        ("ayeheya", [])
    ] * 3


def test_a_printed_answer_that_differs_is_a_doubt(tmp_path):
    original, solution = puzzle("ripple"), label("ripple")["solution"]
    answer = with_clues(roomscan.Puzzle("ripple", original.rooms, solution), {(1, 1): 7})
    (entry,) = roomscan.digitise(
        photos(tmp_path / "pages", {"1.png": original, "2.png": answer}), tmp_path / "out"
    ).entries()
    assert (entry["confirmed"], [doubt["cells"] for doubt in entry["doubts"]]) == (False, [[[1, 1]]])


def test_without_tesseract_it_says_so_once_and_goes_on(tmp_path):
    done = run("digitize", BOOK, "--pages", "1-2", "-o", tmp_path / "out", "--jobs", 1, env={"PATH": str(tmp_path)})
    assert done.stderr.count("Tesseract") == 1
    assert [entry["label"] for entry in lines(tmp_path / "out")] == [None] * 4


@pytest.mark.parametrize("turns", [0, 1])
def test_a_spread_is_read_left_page_first_even_sideways(tmp_path, turns):
    puzzles = [generate("ripple", 6, 6, seed) for seed in range(4)]
    pages = [np.vstack([printed(one)[0] for one in pair]) for pair in (puzzles[:2], puzzles[2:])]
    spread = np.hstack([np.pad(page, ((0, 0), (70, 70), (0, 0)), constant_values=255) for page in pages])
    assert [from_dict(e).puzzle for e in roomscan.digitise(np.rot90(spread, turns), tmp_path).entries()] == puzzles


def rewrite(folder, entries):
    (folder / "puzzles.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))


def test_edits_to_the_file_and_then_the_list_each_take_effect(copy):
    path = copy / "pzprv3" / f"{lines(copy)[0]['id']}.pzprv3"
    original, first = path.read_text(), from_dict(lines(copy)[0]).puzzle
    path.write_text(to_pzprv3(puzzle("ripple")))
    roomscan.digitise(BOOK, copy)
    rewrite(copy, [lines(copy)[0] | to_dict(puzzle("suguru")), *lines(copy)[1:]])
    assert from_dict(roomscan.digitise(BOOK, copy).entries()[0]).puzzle == puzzle("suguru")
    path.write_text(original)
    assert from_dict(roomscan.digitise(BOOK, copy).entries()[0]).puzzle == first


def test_a_note_on_a_line_keeps_its_doubts(tmp_path):
    (entry,) = roomscan.digitise(SAMPLES / "ayeheya.jpg", tmp_path).entries()
    rewrite(tmp_path, [entry | {"note": "mine"}])
    (after,) = roomscan.digitise(SAMPLES / "ayeheya.jpg", tmp_path).entries()
    assert after["note"] == "mine"
    assert after["doubts"] == entry["doubts"] != []


def test_a_collection_among_its_pages_names_bad_files_and_leaves_the_rest_alone(tmp_path):
    photos(tmp_path, {"1.png": puzzle("ripple"), "3.png": puzzle("ripple")})
    (tmp_path / "2.jpg").touch()
    (tmp_path / ".film.mkv.1.part").touch()
    for _ in range(2):
        summary = roomscan.digitise(tmp_path, tmp_path)
        assert (summary.puzzles, summary.to_review, len(summary.failures)) == (1, 2, 1)
    assert "2.jpg" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / ".film.mkv.1.part").exists()


def test_a_shared_page_does_not_make_two_books_one(tmp_path):
    first = photos(tmp_path / "a", {"1.png": puzzle("ripple"), "2.png": puzzle("suguru")})
    second = photos(tmp_path / "b", {"1.png": puzzle("ripple"), "2.png": puzzle("sudoku")})
    roomscan.digitise(first, tmp_path / "out")
    with pytest.raises(roomscan.UsageError, match="another book"):
        roomscan.digitise(second, tmp_path / "out")
