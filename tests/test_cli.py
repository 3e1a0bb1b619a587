import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from solver.formats import read_text
from tests.support import COMMAND, SAMPLES, label, lists, run

RIPPLE, RIPPLE_JSON = SAMPLES / "ripple.jpg", SAMPLES / "ripple.json"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(folder):
    return sorted(path.name for path in folder.iterdir())


def one_line(done):
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def endless(tmp_path):
    """A Heyawake that neither engine finishes: one large room, asked to be almost as black as can be."""
    clues = [[None] * 30 for _ in range(30)]
    clues[0][0] = 300
    path = tmp_path / "hard.json"
    path.write_text(json.dumps({"genre": "heyawake", "rooms": [[0] * 30] * 30, "clues": clues}))
    return path


def test_solve_prints_the_grid_and_writes_the_overlay_and_stages(tmp_path):
    done = run("solve", RIPPLE, "--debug", "stages", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "Ripple Effect, 8 x 8: one solution" in done.stdout
    assert "\\" not in done.stdout
    assert written(tmp_path) == ["ripple.solved.jpg", "stages"]
    assert len(written(tmp_path / "stages")) == 7


def test_many_inputs_give_a_line_each_in_order_and_a_bad_one_stops_nothing(tmp_path):
    (tmp_path / "bad.jpg").write_bytes(b"\xff\xd8\xff junk")
    names = [RIPPLE, "bad.jpg", SAMPLES / "suguru.jpg", "missing.png", SAMPLES / "sudoku.jpg", RIPPLE_JSON]
    done = run("solve", "--json", "--jobs", 2, *names)
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 3
    assert [report["input"] for report in reports] == list(map(str, names))
    assert [report["error"] and report["error"]["code"] for report in reports] == [
        None,
        "unreadable",
        None,
        "not-found",
        None,
        None,
    ]
    assert reports[4]["puzzles"][0]["solution"] == label("sudoku")["solution"]
    assert written(tmp_path) == ["bad.jpg"]
    again = run("solve", "--json", "-", input=done.stdout)
    assert [p["solution"] for p in json.loads(again.stdout)["puzzles"]] == [
        p["solution"] for r in reports for p in r["puzzles"]
    ]


def test_outputs_get_distinct_names_and_never_replace_an_input(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("a.jpg", "more/a.jpg", "a.solved.jpg"):
        shutil.copy(RIPPLE, tmp_path / name)
    assert run("solve", "a.jpg", "more", "a.solved.jpg", "--jobs", 1).returncode == 0
    assert len(written(tmp_path)) == 6
    done = run("solve", "a.jpg", "-o", "more/../a.jpg")
    assert done.returncode == 2
    assert "input" in one_line(done)
    assert (tmp_path / "a.jpg").read_bytes() == (tmp_path / "a.solved.jpg").read_bytes() == RIPPLE.read_bytes()


@pytest.mark.parametrize("form", ["json", "url", "pzprv3"])
def test_what_read_prints_is_an_input(form):
    text = run("read", RIPPLE_JSON, "--to", form).stdout
    done = run("solve", "--json", text if form == "url" else "-", input=text)
    assert json.loads(done.stdout)["puzzles"][0]["solution"] == label("ripple")["solution"]


def test_a_puzzle_without_a_picture_is_drawn_only_on_request(tmp_path):
    assert run("solve", RIPPLE_JSON).returncode == 0
    assert written(tmp_path) == []
    run("solve", RIPPLE_JSON, "-o", "solved.svg")
    run("read", RIPPLE_JSON, "--to", "svg", "-o", "clean.svg")
    run("hint", RIPPLE_JSON, "-o", "hint.png")
    assert (tmp_path / "solved.svg").read_text().count("<text") == 64
    assert (tmp_path / "clean.svg").read_text().count("<text") == sum(
        bool(c) for row in label("ripple")["clues"] for c in row
    )
    assert (tmp_path / "hint.png").read_bytes().startswith(b"\x89PNG")


def test_outcomes_other_than_one_solution_are_explained_and_exit_1():
    several = run("solve", "-", input='{"genre": "ripple", "rooms": [[0, 0, 0]], "clues": [[null, null, 3]]}')
    none = run("solve", "-", input='{"genre": "ripple", "rooms": [[0, 0, 0]], "clues": [[2, 2, null]]}')
    assert (several.returncode, none.returncode) == (1, 1)
    assert "open" in several.stdout
    assert "2 at row 1, column 1; 2 at row 1, column 2" in none.stdout


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["solve"], 2, "INPUT"),
        (["solve", RIPPLE_JSON, "--genre", "kakuro"], 2, "unknown genre"),
        (["solve", RIPPLE_JSON, "--timeout", "nan"], 2, "timeout"),
        (["solve", RIPPLE_JSON, "-o", "out.doc"], 2, ".png"),
        (["solve", RIPPLE_JSON, "-o", RIPPLE / "out.svg"], 2, "cannot write"),
        (["solve", "https://puzz.link/p?nurikabe/5/5/g"], 3, "nurikabe"),
        (["solve", "https://puzz.link/p?ripple/99999/99999/"], 3, "100"),
        (["read", SAMPLES / "symmetry-heyawake.json", "--to", "url"], 3, "--to json"),
    ],
)
def test_a_wrong_request_gets_one_line_and_its_exit_code(words, code, cause):
    done = run(*words)
    assert done.returncode == code
    assert cause in one_line(done)


def test_a_missing_tesseract_is_named_with_its_remedy(tmp_path):
    done = run("solve", RIPPLE, "--ocr", "tesseract", env={"PATH": str(tmp_path)})
    assert done.returncode == 2
    assert all(advice in one_line(done) for advice in ("tesseract-ocr", "brew", "winget"))


def test_running_out_of_time_exits_4(tmp_path):
    done = run("solve", endless(tmp_path), "--timeout", 0.3, "--json")
    assert (done.returncode, json.loads(done.stdout)["puzzles"][0]["status"]) == (4, "timeout")


@posix
@pytest.mark.parametrize("engine", ["backtrack", "sat"])
def test_ctrl_c_stops_a_search(tmp_path, engine):
    words = ["solve", RIPPLE_JSON, endless(tmp_path), "--json", "--engine", engine, "--timeout", "100"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        time.sleep(0.4)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[1] == "roomscan: interrupted\n"
    assert process.returncode == 130


@posix
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("solve", RIPPLE_JSON, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@posix
def test_a_full_disk_leaves_the_old_file_and_no_part_of_the_new(tmp_path):
    import resource

    (tmp_path / "out.svg").write_text("old")
    done = run(
        "solve",
        RIPPLE_JSON,
        "-o",
        "out.svg",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 2
    assert "cannot write" in one_line(done)
    assert (written(tmp_path), (tmp_path / "out.svg").read_text()) == (["out.svg"], "old")


def test_solving_a_photo_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", RIPPLE],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "cv2" in imported
    assert not imported & {"skimage", "scipy", "pytesseract", "pypdfium2", "fastapi", "reportlab", "pebble"}


@pytest.mark.parametrize("command", ["solve", "read", "check", "hint", "digitise", "serve"])
def test_help_has_an_example(command):
    assert f"example:\n  roomscan {command} " in run(command, "--help").stdout


def test_a_file_on_standard_input_is_not_overwritten(tmp_path):
    with shutil.copy(RIPPLE, tmp_path / "in.jpg").open("rb") as file:
        assert run("solve", "-", "-o", "in.jpg", stdin=file).returncode == 2
    assert (tmp_path / "in.jpg").read_bytes() == RIPPLE.read_bytes()


def test_several_pzprv3_files_in_one_stream_are_all_read():
    text = run("read", SAMPLES / "page.jsonl", "--to", "pzprv3").stdout
    assert len(run("read", "-", "--to", "url", input=text).stdout.splitlines()) == 3


@posix
def test_control_codes_in_a_name_or_a_doubt_do_not_reach_the_terminal(tmp_path):
    doubt = {"cells": [], "message": "\x1b]0;title\x07\x9b2J\rall is well"}
    (tmp_path / "a\x1b[2J.json").write_text(json.dumps(label("ripple") | {"doubts": [doubt]}))
    done = run("solve", "a\x1b[2J.json", "b\x1b[2J.json")
    assert r"a\x1b[2J.json" in done.stdout and r"\x07\x9b2J\rall is well" in done.stdout
    assert r"b\x1b[2J.json" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("form", ["json", "pzprv3"])
def test_read_keeps_the_marks_if_asked(form):
    filled = SAMPLES / "ripple-filled.jpg"
    done = run("read", filled, "--marks", "--to", form)
    (entry,) = read_text(done.stdout)
    assert (done.returncode, lists(entry.marks)) == (0, label("ripple-filled")["marks"])


def test_read_says_where_marks_have_no_place():
    assert "no place for marks" in one_line(run("read", SAMPLES / "ripple-filled.json", "--marks", "--to", "url"))


def test_a_hint_leads_to_a_cell_counted_from_one():
    r, c = max((r, c) for r, row in enumerate(label("ripple")["clues"]) for c, clue in enumerate(row) if clue is None)
    done = run("hint", RIPPLE_JSON, "--cell", f"{r + 1},{c + 1}", "--steps", 99, "--json")
    steps = json.loads(done.stdout)["puzzles"][0]["steps"]
    assert [r, c] in steps[-1]["cells"]
    assert run("hint", RIPPLE_JSON, "--cell", "9,1").returncode == 2
