"""Run the optional Tesseract program. If it does not work, that is a `TesseractError`, never an empty text."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vision.errors import TesseractError
from vision.resident import Resident

if TYPE_CHECKING:
    from vision.arrays import Array

TEXT_HEIGHT, PITCH = 32, 72  # pixels: the height of a line of text, and from one line to the next
MOST_LINES = 400  # in one column; Tesseract takes no picture taller than 32,767 pixels
MOST_SECONDS = 120  # for one call; a page takes about one
PACKAGES = "Debian: apt install tesseract-ocr, macOS: brew install tesseract"
WORD_LEVEL = "5"  # in the first column of its table
TABLE_HEAD = "level\tpage_num\t"  # whatever the program prints before this is a warning

_residents: dict[tuple[str, ...], Resident | None] = {}  # by command; None for one that cannot be kept running
_lock = threading.Lock()


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float  # from 0 to 1
    box: tuple[int, int, int, int]  # (x, y, width, height) in pixels


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def require(lang: str = "eng") -> None:
    """Raise unless the program starts, and has data for each language in `lang`, such as "eng+jpn"."""
    known = _run(["--list-langs"]).splitlines()
    for language in lang.split("+"):
        if language not in known:
            raise _no_data(language)


def read_words(
    grey: Array, lang: str = "eng", options: Sequence[str] = ("--psm", "6"), stay: bool = False
) -> list[Word]:
    """The words in a grey picture, in reading order. With `stay`, the program is kept running until `dismiss`."""
    import cv2

    arguments = ["stdin", "stdout", "-l", lang, *options, "-c", "tessedit_create_tsv=1"]
    picture = cv2.imencode(".pgm", grey)[1].tobytes()
    table = _ask_resident(arguments, picture) if stay else None
    if table is None:
        _, head, table = _run(arguments, picture).partition(TABLE_HEAD)
        if not head:
            raise _broken("gave no table of words")
    words = []
    for row in table.splitlines():
        columns = row.split("\t")
        if len(columns) == 12 and columns[0] == WORD_LEVEL and (text := columns[11].strip()):
            x, y, width, height = map(int, columns[6:10])
            words.append(Word(text, float(columns[10]) / 100, (x, y, width, height)))
    return words


def read_lines(
    lines: Sequence[Array], lang: str = "eng", options: Sequence[str] = (), stay: bool = False
) -> list[list[Word]]:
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
    for word in read_words(sheet, lang, ("--psm", "6", *options), stay):
        x, y, width, height = word.box
        index = (y + height // 2) // PITCH * across + x // column
        if index < len(lines):
            left, top = origins[index]
            found[index].append(Word(word.text, word.confidence, (x - left, y - top, width, height)))
    return found


def dismiss() -> None:
    """End the programs that were kept running."""
    with _lock:
        while _residents:
            if resident := _residents.popitem()[1]:
                resident.stop()


def _ask_resident(arguments: list[str], picture: bytes) -> str | None:
    """None on any trouble: a run of its own then does the work, or names the cause."""
    command = (shutil.which("tesseract") or "tesseract", *arguments)
    with _lock:
        try:
            if command not in _residents:
                _residents[command] = Resident(command, _environment(), TABLE_HEAD)
            resident = _residents[command]
            return resident.table(picture, MOST_SECONDS) if resident else None
        except OSError:
            if failed := _residents.get(command):
                failed.stop()
            _residents[command] = None
            return None


def _environment() -> dict[str, str]:
    return {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads only contend on pictures this small


def _run(arguments: list[str], picture: bytes = b"") -> str:
    """What the program prints on stdout."""
    program = shutil.which("tesseract")
    if program is None:
        raise TesseractError(f"the Tesseract program is not installed; install it ({PACKAGES})", installed=False)
    try:
        done = subprocess.run(
            [program, *arguments], input=picture, capture_output=True, env=_environment(), timeout=MOST_SECONDS
        )
    except OSError as error:
        raise _broken(f"cannot start ({error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise _broken(f"gave no answer in {MOST_SECONDS} seconds") from None
    complaints = done.stderr.decode(errors="replace").strip()
    if missing := re.search(r"Failed loading language '(.*)'", complaints):  # of several, it goes on with the others
        raise _no_data(missing[1])
    if done.returncode:
        last_words = complaints.splitlines()[-1] if complaints else f"exit code {done.returncode}"
        raise _broken(f"fails ({last_words})")
    return done.stdout.decode(errors="replace")


def _no_data(language: str) -> TesseractError:
    package = f"tesseract-ocr-{language.replace('_', '-').lower()}"
    remedy = f"install it (Debian: apt install {package}, macOS: brew install tesseract-lang), or check TESSDATA_PREFIX"
    return TesseractError(f"Tesseract has no language data for {language!r}; {remedy}")


def _broken(cause: str) -> TesseractError:
    return TesseractError(f"the Tesseract program {cause}; install it again ({PACKAGES})")
