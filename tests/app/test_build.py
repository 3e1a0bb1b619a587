"""What the build refuses. None of this needs a download."""

import subprocess
import sys
from pathlib import Path

import pytest

from app import downloads
from app.downloads import BuildError, Package, digest, fetch
from tests.support import ROOT

PACKAGE = Package("npm", "example", "1.0.0", digest(b"the real one"))


@pytest.fixture
def registry(monkeypatch):
    """What the next downloads will hold."""
    contents = []
    monkeypatch.setattr(downloads, "run", lambda _, folder: Path(folder, "example.tgz").write_bytes(contents.pop(0)))
    return contents


def test_a_download_with_another_digest_is_refused_and_not_kept(registry, tmp_path):
    registry.append(b"another one")
    with pytest.raises(BuildError, match=r"example 1\.0\.0 does not have the expected digest"):
        fetch(PACKAGE, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_download_is_made_once_unless_its_copy_is_damaged(registry, tmp_path):
    registry.extend([b"the real one"] * 2)
    assert fetch(PACKAGE, tmp_path) == fetch(PACKAGE, tmp_path)
    assert len(registry) == 1
    fetch(PACKAGE, tmp_path).write_bytes(b"the real")
    assert fetch(PACKAGE, tmp_path).read_bytes() == b"the real one"


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match="npm is not on the PATH"):
        fetch(PACKAGE, tmp_path)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = subprocess.run([sys.executable, "-m", "app.build", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "name a new or empty folder" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
