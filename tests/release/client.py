"""A program written against release 0.1 (commit 743f132). It must run unchanged on every later release.

Usage: client.py SAMPLES FOLDER, with `roomscan` importable and its command line in the module `cli`.
"""

import contextlib
import io
import json
import sys
from pathlib import Path

import cli
import roomscan

NAMES = "InputError Note OutputError Puzzle PuzzleError Result RoomscanError Summary UsageError __version__"
KEYS = "genre rows cols rooms clues page corners label status solution doubts repairs url settled clash covered"
CHECK_KEYS, STEP_KEYS = "marks mistakes broken verdict", "cells values excluded rule because message"
samples, folder = map(Path, sys.argv[1:])
options = {"genre": None, "timeout": 30, "engine": "auto", "ocr": "builtin", "debug": None}


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        code = cli.main([*map(str, words), "--jobs", "1"])
    return code, printed.getvalue()


def report(*words):
    code, printed = command(*words, "--json")
    line = json.loads(printed)
    assert (line["format"], line["input"]) == (1, str(words[1]))
    return code, line


assert {*NAMES.split(), "check", "digitise", "hint", "read", "solve"} <= set(roomscan.__all__)

results = roomscan.solve(samples / "ripple.jpg", puzzle=None, **options)
(solved,) = results
assert isinstance(results, list) and isinstance(solved, roomscan.Result)
assert (solved.genre, solved.status, solved.sure, solved.page, solved.doubts) == ("ripple", "unique", True, 1, ())
assert set(KEYS.split()) <= solved.to_dict().keys()
assert all(hasattr(solved, key) for key in KEYS.split()[5:])
assert len(solved.corners) == 4 and isinstance(solved.solution[0], tuple) and str(solved)
solved.save(folder / "solved.jpg")
assert roomscan.read(solved.url)[0].puzzle == solved.puzzle

(checked,) = roomscan.check(samples / "ripple-filled.jpg", puzzle=solved.puzzle, reveal=True)
assert (checked.verdict, len(checked.mistakes)) == ("mistakes", 1)
assert set(CHECK_KEYS.split()) <= checked.to_dict().keys()

small = roomscan.Puzzle("ripple", rooms=[[0, 0, 0]], clues=[[3, None, 2]], walls=())
(hinted,) = roomscan.hint(small, steps=1)
assert (hinted.steps[0].cells, hinted.steps[0].values, hinted.difficulty) == (((0, 1),), (1,), "easy")
assert all(hasattr(hinted.steps[0], key) for key in STEP_KEYS.split())
assert set(STEP_KEYS.split()) <= hinted.to_dict()["steps"][0].keys()
assert roomscan.Note(((0, 0),), "look here") == roomscan.Note(cells=((0, 0),), message="look here")

book = roomscan.digitise([samples / "suguru.jpg"], folder / "book", pages=None, append=False, jobs=None, progress=False)
assert (book.pages, book.puzzles, book.confirmed, book.timed_out, book.to_review) == (1, 1, 0, 0, 0)
assert (Path(book.folder).name, len(book.inputs), list(book.failures)) == ("book", 1, [])
assert [(entry["format"], entry["genre"]) for entry in book.entries()] == [(1, "suguru")]

try:
    roomscan.solve(folder / "absent.jpg")
except roomscan.InputError as error:
    assert (error.code, error.exit_code, bool(error.message)) == ("not-found", 3, True)
else:
    raise AssertionError("a missing file is an error")

typed = samples / "ripple.json"
code, line = report("solve", typed, "--genre", "ripple", "--timeout", "9", "--engine", "sat", "--ocr", "builtin")
assert (code, line["error"], line["puzzles"][0]["solution"]) == (0, None, [list(row) for row in solved.solution])
code, line = report("hint", typed, "--steps", "2")
assert (code, len(line["puzzles"][0]["steps"])) == (0, 2)
code, line = report("solve", folder / "absent.jpg")
assert (code, sorted(line["error"]), line["puzzles"]) == (3, ["code", "message"], [])
for form in ("text", "json", "url", "pzprv3", "svg"):
    assert command("read", typed, "--to", form)[0] == 0
assert command("solve", typed, "--genre", "chess")[0] == 2
