import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import roomscan
from roomscan.system.inputs import open_inputs
from tests.support import COMMAND, SAMPLES, puzzle, run

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and signals")


@pytest.fixture
def folder(tmp_path):
    """A good picture, four that cannot be opened, and files that are no pictures."""
    shutil.copy(SAMPLES / "ripple.jpg", tmp_path / "1.jpg")
    (tmp_path / "2.jpg").write_bytes((SAMPLES / "ripple.jpg").read_bytes()[:5000])
    (tmp_path / "3").write_bytes(b"\xff\x0a" + bytes(range(50)))
    (tmp_path / "4.png").write_bytes(b"")
    (tmp_path / "5.jpg").symlink_to("nowhere")
    (tmp_path / "notes.txt").write_text("from the attic")
    with zipfile.ZipFile(tmp_path / "letters.zip", "w") as archive:
        archive.writestr("letter.txt", "Dear")
    return tmp_path


def names(skipped):
    assert {one["reason"] for one in skipped} == {"file"}
    return [one["message"].split(":")[0] for one in skipped]


@posix
def test_a_picture_in_a_folder_that_cannot_be_opened_is_skipped_with_a_warning(folder):
    with pytest.warns(UserWarning) as warned:
        results = roomscan.solve(folder)
    assert [result.puzzle for result in results] == [puzzle("ripple")]
    assert names([one.to_dict() for one in results.skipped]) == ["2.jpg", "3", "4.png", "5.jpg"]
    assert len(warned) == 4
    assert "JPEG XL" in str(warned[1].message)


@posix
def test_the_command_names_each_such_picture_once(folder):
    (folder / "1.jpg").unlink()
    done = run("solve", folder, "--json", "--jobs", 1)
    skipped = [one for line in done.stdout.splitlines() for one in json.loads(line)["skipped"]]
    assert names(skipped) == ["2.jpg", "3", "4.png", "5.jpg"]
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 4)


def test_a_pattern_is_expanded_in_natural_order(tmp_path):
    (scans := tmp_path / "scans [old]").mkdir()
    for name in ("p10.json", "p9.json", "p1.txt"):
        shutil.copy(SAMPLES / "ripple.json", scans / name)
    assert [one.path.name for one in open_inputs(str(scans / "*.json"))] == ["p9.json", "p10.json"]
    assert [one.path.name for one in open_inputs(scans / "p?.*")] == ["p1.txt", "p9.json"]
    with pytest.raises(roomscan.InputError, match="no such file"):
        roomscan.solve(scans / "*.jpg")


def test_a_file_that_a_pattern_names_is_not_overwritten(tmp_path):
    given = shutil.copy(SAMPLES / "ripple.jpg", tmp_path / "clean.jpg")
    done = run("solve", SAMPLES / "ripple.jpg", "--puzzle", tmp_path / "*.jpg", "-o", given)
    assert done.returncode == 2
    assert given.read_bytes() == (SAMPLES / "ripple.jpg").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
@pytest.mark.parametrize("source", [SAMPLES / "ripple.json", "-"])
def test_a_small_text_is_read_in_little_memory(source):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (400_000 * 1024,) * 2)

    done = run("solve", source, input=(SAMPLES / "ripple.json").read_text(), preexec_fn=limit)
    assert (done.returncode, done.stderr) == (0, "")


@posix
def test_ctrl_c_during_start_up_shows_no_traceback(tmp_path):
    (tmp_path / "argparse.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([*COMMAND, "--help"], env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "roomscan: interrupted\n")
