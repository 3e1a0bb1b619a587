import os
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

import roomscan
from tests.support import SAMPLES, needs_tesseract, printed, puzzle, run
from vision import tesseract
from vision.cells.glyphs import SYMBOLS
from vision.cells.ocr import reread_clues
from vision.errors import TesseractError
from vision.reading import read_grid

pytestmark = [needs_tesseract, pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")]
REAL = shutil.which("tesseract")
BROKEN = {
    "no interpreter": ("#!/no/such/shell", "cannot start"),
    "a library is gone": ("#!/bin/sh\necho 'liblept.so.5: cannot open' >&2; exit 127", "liblept"),
    "crashes": ("#!/bin/sh\nexit 139", "exit code 139"),
    "says nothing": ("#!/bin/sh", "no table"),
    "no language data": (f'#!/bin/sh\nTESSDATA_PREFIX=/no/such/folder exec {REAL} "$@"', "tesseract-ocr-eng"),
}


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Put a script in Tesseract's place."""

    def install(script):
        (tmp_path / "tesseract").write_text(script + "\n")
        (tmp_path / "tesseract").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def strip(text):
    grey = np.full((40, 300), 255, np.uint8)
    return cv2.putText(grey, text, (4, 32), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (0,), 2, cv2.LINE_AA)


def test_lines_are_read_though_the_program_prints_a_warning_first(stand_in):
    stand_in(f'#!/bin/sh\necho "Warning: old locale"; echo "Warning: old locale" >&2\nexec {REAL} "$@"')
    tesseract.require()
    lines = tesseract.read_lines([strip("Night Owl"), np.zeros((0, 0), np.uint8), strip("Hard")])
    assert [[word.text for word in line] for line in lines] == [["Night", "Owl"], [], ["Hard"]]
    assert lines[2][0].confidence > 0.5
    assert max(lines[2][0].box[:2]) < 20


def test_one_start_reads_many_captions(stand_in, tmp_path):
    stand_in(f'#!/bin/sh\necho $$ >> {tmp_path}/starts\nexec {REAL} "$@"')
    lines = tesseract.read_lines([strip(f"No. {number}") for number in range(20, 40)])
    assert [line[-1].text for line in lines] == [str(number) for number in range(20, 40)]
    assert len((tmp_path / "starts").read_text().split()) == 1


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_program_is_an_error_with_its_cause(stand_in, fault, tmp_path, monkeypatch):
    script, cause = BROKEN[fault]
    stand_in(script)
    monkeypatch.setenv("PATH", str(tmp_path))  # or a program that cannot start is passed over for the real one
    with pytest.raises(TesseractError, match=f"{cause}.*install"):
        tesseract.read_lines([strip("Hard")])


def test_one_missing_language_of_two_is_named():
    with pytest.raises(TesseractError, match="'xyz'"):
        tesseract.require("eng+xyz")


@pytest.mark.parametrize("lang", ["en", "en-GB", "English"])
def test_a_language_by_another_name_gets_no_advice_to_install_it(lang):
    with pytest.raises(TesseractError, match="three small letters, such as eng") as caught:
        tesseract.require(lang)
    assert "install" not in str(caught.value)


def test_the_command_stops_at_once_and_does_not_blame_the_picture(stand_in):
    stand_in(BROKEN["no language data"][0])
    done = run("solve", SAMPLES / "sudoku.jpg", SAMPLES / "ripple.jpg", "--ocr", "tesseract", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("roomscan: Tesseract has no language data")
    assert len(done.stderr.splitlines()) == 1


def test_tesseract_reads_clues_of_which_the_network_knows_nothing():
    sudoku = puzzle("sudoku")
    reading = read_grid(*printed(sudoku))
    even_odds = np.full_like(reading.glyphs.symbol, -np.log(len(SYMBOLS)))
    best = reread_clues(reading.board, replace(reading.glyphs, symbol=even_odds)).symbol.argmax(2)
    right = [SYMBOLS[best[r, c]] == clue for r, row in enumerate(sudoku.clues) for c, clue in enumerate(row) if clue]
    assert np.mean(right) > 0.9


def test_what_tesseract_says_reaches_the_result(stand_in):
    sudoku = puzzle("sudoku")
    page, _ = printed(sudoku)
    (honest,) = roomscan.solve(page, ocr="tesseract")
    assert (honest.puzzle, honest.sure, honest.repairs) == (sudoku, True, ())
    stand_in(f'#!/bin/sh\n{REAL} "$@" && sed -i.bak "s/333$/888/" "$2.tsv"')
    (misled,) = roomscan.solve(page, ocr="tesseract")
    assert misled.repairs or not misled.sure
