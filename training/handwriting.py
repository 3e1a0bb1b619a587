"""Build the handwriting file from local copies of its public sources.

python -m training.handwriting [--qmnist FOLDER] [--numbers FOLDER] [--bhmsds FOLDER] [--out FILE]

Each folder is a clone: of facebookresearch/qmnist, which is MNIST with its writers, of kensanata/numbers, or of
wblachowski/bhmsds. The file holds `images` (28 x 28, ink bright), `labels`, `writer`, `source` and `sources`.
"""

from __future__ import annotations

import argparse
import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps

from training.data import HANDWRITING
from vision.arrays import Array

SIDE, DIGIT_SIDE = 28, 20  # pixels of an image and of the digit in it, as in MNIST
UNKNOWN_WRITER = -1
FIRST_SWISS_WRITER = 10000  # past all of NIST's writers
FAINTEST_INK = 40  # grey levels under the paper's; a scan with nothing darker is an empty box


class Digit(NamedTuple):
    image: Array
    label: int
    writer: int


def qmnist(folder: Path) -> Iterator[Digit]:
    """The training digits. Of their eight labels, the first is the digit and the third its writer."""
    images = gzip.decompress((folder / "qmnist-train-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((folder / "qmnist-train-labels-idx2-int.gz").read_bytes())
    pixels = np.frombuffer(images, np.uint8, offset=16).reshape(-1, SIDE, SIDE)
    for image, row in zip(pixels, np.frombuffer(labels, ">i4", offset=12).reshape(-1, 8), strict=True):
        yield Digit(image, int(row[0]), int(row[2]))


def numbers(folder: Path) -> Iterator[Digit]:
    """Scans named like 0001_CH4M/7/any.png, where the first four digits are the writer."""
    for path in sorted(folder.glob("[0-9][0-9][0-9][0-9]_*/[0-9]/*.png")):
        yield Digit(_as_in_mnist(path), int(path.parent.name), FIRST_SWISS_WRITER + int(path.parts[-3][:4]))


def bhmsds(folder: Path) -> Iterator[Digit]:
    """Scans named like symbols/7-0123.png. The other symbols are no digits."""
    for path in sorted(folder.glob("symbols/[0-9]-*.png")):
        yield Digit(_as_in_mnist(path), int(path.name[0]), UNKNOWN_WRITER)


SOURCES = {"qmnist": qmnist, "numbers": numbers, "bhmsds": bhmsds}


def _as_in_mnist(path: Path) -> Array:
    """A scan of dark ink on paper, made bright on black, cropped, scaled and centred. All black if it is empty."""
    with Image.open(path) as scan:
        grey = np.asarray(scan.convert("L"), np.float32)
    ink = np.maximum(np.median(grey) - grey, 0)
    image = Image.new("L", (SIDE, SIDE))
    if ink.max() >= FAINTEST_INK:
        x, y, width, height = cv2.boundingRect((ink > ink.max() / 3).astype(np.uint8))
        digit = Image.fromarray((ink[y : y + height, x : x + width] * (255 / ink.max())).astype(np.uint8))
        digit = ImageOps.contain(digit, (DIGIT_SIDE, DIGIT_SIDE))
        image.paste(digit, ((SIDE - digit.width) // 2, (SIDE - digit.height) // 2))
    return np.asarray(image)


def build(folders: dict[str, Path], out: Path) -> None:
    """Write the digits of each of `SOURCES` that has a folder."""
    digits: list[Digit] = []
    source: list[int] = []
    for index, (name, folder) in enumerate(folders.items()):
        scans = list(SOURCES[name](folder))
        inked = [digit for digit in scans if digit.image.any()]
        if not inked:
            raise FileNotFoundError(f"{folder} holds no digits; is it a clone of {name}?")
        print(f"{name}: {len(inked)} digits, and {len(scans) - len(inked)} empty scans left out")
        digits += inked
        source += [index] * len(inked)
    out.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        out,
        images=np.stack([digit.image for digit in digits]),
        labels=np.array([digit.label for digit in digits], np.uint8),
        writer=np.array([digit.writer for digit in digits], np.int16),
        source=np.array(source, np.uint8),
        sources=np.array(list(folders)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in SOURCES:
        parser.add_argument(f"--{name}", type=Path, metavar="FOLDER")
    parser.add_argument("--out", type=Path, default=HANDWRITING, metavar="FILE")
    args = parser.parse_args()
    folders = {name: folder for name in SOURCES if (folder := getattr(args, name))}
    if not folders:
        parser.error("name the folder of at least one source")
    if args.out.exists():
        parser.error(f"{args.out} exists; remove it, or choose another file with --out")
    try:
        build(folders, args.out)
    except OSError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
