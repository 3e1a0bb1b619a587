"""Read text with the optional Tesseract program. If it does not work, that is a `TesseractError`, never no text."""

from __future__ import annotations

import csv
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vision.errors import TesseractError

if TYPE_CHECKING:
    from vision.arrays import Array

TEXT_HEIGHT, PITCH = 32, 72  # pixels: the height of a line of text, and from one line to the next
MOST_LINES = 400  # in one column; Tesseract takes no picture taller than 32,767 pixels
MOST_SECONDS = 120  # for one call; a page takes about one
PACKAGES = (
    "Debian: apt install tesseract-ocr, macOS: brew install tesseract, "
    "Windows: winget install UB-Mannheim.TesseractOCR and add its folder to PATH"
)
NOT_INSTALLED = f"the Tesseract program is not installed; install it ({PACKAGES})"


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float  # from 0 to 1
    box: tuple[int, int, int, int]  # (x, y, width, height) in pixels


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def require(lang: str = "eng") -> None:
    """Raise unless the program works in each language of `lang`, such as "eng+jpn".

    Each is tried alone, because of several Tesseract passes over those that it lacks.
    """
    import numpy as np

    for language in lang.split("+"):
        _read_words(np.full((PITCH, PITCH), 255, np.uint8), language, ())


def read_lines(lines: Sequence[Array], lang: str = "eng", options: Sequence[str] = ()) -> list[list[Word]]:
    """The words of each grey strip, about `TEXT_HEIGHT` tall, from one call on all. Boxes are in the strip's pixels."""
    import numpy as np

    found: list[list[Word]] = [[] for _ in lines]
    if not any(line.size for line in lines):
        return found
    across = -(-len(lines) // MOST_LINES)
    column = max(line.shape[1] for line in lines) + 2 * PITCH
    sheet = np.full((-(-len(lines) // across) * PITCH, across * column), 255, np.uint8)
    origins = []
    for index, line in enumerate(lines):
        left, top = index % across * column + PITCH, index // across * PITCH + (PITCH - len(line)) // 2
        sheet[top : top + len(line), left : left + line.shape[1]] = line
        origins.append((left, top))
    for word in _read_words(sheet, lang, options):
        x, y, width, height = word.box
        index = (y + height // 2) // PITCH * across + x // column
        if index < len(lines):
            left, top = origins[index]
            found[index].append(Word(word.text, word.confidence, (x - left, y - top, width, height)))
    return found


def _read_words(grey: Array, lang: str, options: Sequence[str]) -> list[Word]:
    """The words of one block of text, in reading order."""
    import pytesseract
    from PIL import Image

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract's threads only contend on pictures this small
    picture = Image.fromarray(grey)
    picture.format = "PPM"  # pytesseract would otherwise compress it
    config = " ".join(["--psm 6 -c tessedit_create_tsv=1", *options])
    try:  # `image_to_data` would first start the program for its version, and exit if a warning precedes that
        table = pytesseract.run_and_get_output(picture, "tsv", lang, config, timeout=MOST_SECONDS)
    except pytesseract.TesseractError as error:
        if "Failed loading language" in error.message:
            raise _no_data(lang) from None
        raise _broken(f"fails ({error.message or f'exit code {error.status}'})") from None
    except pytesseract.TesseractNotFoundError:
        raise (_broken("cannot start") if is_installed() else TesseractError(NOT_INSTALLED, installed=False)) from None
    except FileNotFoundError:
        raise _broken("gave no table of words") from None
    except OSError as error:
        raise _broken(f"cannot start ({error.strerror})") from None
    except RuntimeError:
        raise _broken(f"gave no answer in {MOST_SECONDS} seconds") from None
    rows = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    return [_word(row) for row in rows if row["text"].strip()]


def _word(row: dict[str, str]) -> Word:
    x, y, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
    return Word(row["text"].strip(), float(row["conf"]) / 100, (x, y, width, height))


def _no_data(language: str) -> TesseractError:
    if len(language.replace("-", "_").partition("_")[0]) == 3 and language.islower():
        package = f"tesseract-ocr-{language.replace('_', '-')}"
        remedy = (
            f"install it (Debian: apt install {package}, macOS: brew install tesseract-lang, "
            "Windows: tick it in the installer), or check TESSDATA_PREFIX"
        )
    else:
        remedy = "it names a language by three small letters, such as eng, deu, fra or jpn"
    return TesseractError(f"Tesseract has no language data for {language!r}; {remedy}")


def _broken(cause: str) -> TesseractError:
    return TesseractError(f"the Tesseract program {cause}; install it again ({PACKAGES})")
