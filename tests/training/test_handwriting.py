"""The handwriting file, built from small stand-ins for its three sources."""

import gzip

import numpy as np
import pytest
from PIL import Image, ImageDraw

from training import handwriting


def scan(path, stroke=True):
    """A tall dark stroke, off centre on grey paper."""
    path.parent.mkdir(parents=True, exist_ok=True)
    picture = Image.new("L", (90, 90), 210)
    if stroke:
        ImageDraw.Draw(picture).rectangle((10, 5, 17, 44), 30)
    picture.save(path)


def test_each_source_gives_its_digits_and_writers(tmp_path):
    labels = np.array([[7, 0, 326, 0, 37, 0, 0, 0]], ">i4")
    (tmp_path / "qmnist-train-images-idx3-ubyte.gz").write_bytes(gzip.compress(bytes(16) + bytes([9]) * 784))
    (tmp_path / "qmnist-train-labels-idx2-int.gz").write_bytes(gzip.compress(bytes(12) + labels.tobytes()))
    scan(tmp_path / "0012_CH4M/1/a.png")
    scan(tmp_path / "0012_CH4M/2/empty.png", stroke=False)
    scan(tmp_path / "symbols/4-0001.png")
    scan(tmp_path / "symbols/slash-0001.png")

    handwriting.build(dict.fromkeys(handwriting.SOURCES, tmp_path), tmp_path / "out.npz")

    built = np.load(tmp_path / "out.npz")
    assert built["labels"].tolist() == [7, 1, 4]
    assert built["writer"].tolist() == [326, 10012, -1]
    assert built["sources"][built["source"]].tolist() == ["qmnist", "numbers", "bhmsds"]
    ink = np.argwhere(built["images"][1] > 200)
    assert (ink.min(0).tolist(), ink.max(0).tolist()) == ([4, 12], [23, 15])


def test_a_folder_with_no_digits_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="holds no digits"):
        handwriting.build({"numbers": tmp_path}, tmp_path / "out.npz")
    assert not (tmp_path / "out.npz").exists()
