"""What the one driver gives every caller alike."""

import json

import cv2
import numpy as np
import pytest

import cli
import roomscan
from roomscan import scan
from tests.support import SAMPLES, label, printed, puzzle


def command(capsys, *words):
    code = cli.main([*map(str, words), "--jobs", "1"])
    return code, *capsys.readouterr()


@pytest.fixture
def puzzle_and_answer(tmp_path):
    original = puzzle("ripple")
    answer = roomscan.Puzzle("ripple", original.rooms, label("ripple")["solution"])
    cv2.imwrite(str(tmp_path / "page.png"), np.hstack([printed(original)[0], printed(answer)[0]]))
    return tmp_path / "page.png"


def test_a_skipped_grid_reaches_python_json_and_the_terminal(puzzle_and_answer, tmp_path, capsys):
    (skipped,) = roomscan.solve(puzzle_and_answer).skipped
    assert (skipped.reason, skipped.page, len(skipped.corners)) == ("answer", 1, 4)
    code, out, err = command(capsys, "solve", puzzle_and_answer, "--json")
    assert (code, json.loads(out)["skipped"]) == (0, [skipped.to_dict()])
    assert skipped.message in err


def test_doubts_survive_a_round_trip(tmp_path, capsys):
    code, first, _ = command(capsys, "solve", SAMPLES / "ayeheya.jpg", "--json")
    (tmp_path / "a.json").write_text(first)
    again, second, _ = command(capsys, "solve", tmp_path / "a.json", "--json")
    doubts = [json.loads(out)["puzzles"][0]["doubts"] for out in (first, second)]
    assert (code, again, doubts[1]) == (1, 1, doubts[0])
    assert [doubt["kind"] for doubt in doubts[0]] == ["genre"]
    assert command(capsys, "solve", tmp_path / "a.json", "--genre", "ayeheya")[0] == 0


def test_the_terminal_names_the_option_that_settles_a_doubt(tmp_path, capsys):
    doubt = {"cells": [], "message": "this may be another genre", "kind": "genre"}
    (tmp_path / "a.json").write_text(json.dumps(label("ripple") | {"doubts": [doubt]}))
    assert "--genre NAME" in command(capsys, "solve", tmp_path / "a.json")[1]


def test_an_internal_error_is_called_a_bug_and_shows_its_traceback_on_request(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(scan, "scan_page", lambda *_: 1 / 0)
    code, _, err = command(capsys, "solve", SAMPLES / "ripple.jpg", "--json")
    assert (code, "bug" in err, "--debug" in err, "Traceback" in err) == (3, True, True, False)
    assert "Traceback" in command(capsys, "solve", SAMPLES / "ripple.jpg", "--json", "--debug", tmp_path)[2]


def test_the_library_prints_nothing(puzzle_and_answer, tmp_path, capfd):
    roomscan.solve(puzzle_and_answer)[0].save(tmp_path / "out.png")
    roomscan.digitise(puzzle_and_answer, tmp_path / "book")
    assert capfd.readouterr() == ("", "")


def test_a_result_names_its_file_and_has_each_key_of_its_json():
    (result,) = roomscan.hint(SAMPLES / "ripple.json")
    assert result.input == str(SAMPLES / "ripple.json")
    assert all(hasattr(result, key) for key in (*result.to_dict(), "walls", "stars"))
    assert (result.rows, result.clues) == (8, puzzle("ripple").clues)


def test_a_result_its_dict_and_its_pzprv3_are_sources_and_a_dict_passes_marks():
    (solved,) = roomscan.solve(puzzle("ripple"))
    for source in (solved, solved.to_dict(), solved.to_pzprv3().encode()):
        assert roomscan.solve(source)[0].solution == solved.solution
    r, c = next((r, c) for r in range(8) for c in range(8) if solved.clues[r][c] is None)
    marks = np.array(solved.solution)
    marks[r, c] += 1
    (checked,) = roomscan.check(solved.to_dict() | {"marks": marks})
    assert checked.mistakes == ((r, c),)
    assert roomscan.check(checked.to_pzprv3().encode())[0].mistakes == ((r, c),)
