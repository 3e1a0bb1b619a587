"""Read a page's captions and headings: from a PDF's text layer where it has them, else with Tesseract."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from vision import tesseract
from vision.arrays import Array
from vision.load import Page
from vision.mesh import TURNS, Mesh, halved
from vision.page.accents import with_accents
from vision.page.layer import read_layer
from vision.page.layout import CaptionSide, Slot, choose_lines, frame_box, usual_height
from vision.page.lines import Box, Line, join_letters
from vision.page.strips import cut_strip, find_letters, legible_lines, without_banners

ILLEGIBLE = "\N{REPLACEMENT CHARACTER}"  # stands for a word that was read with too little confidence
PAGE_SIDE = 1700  # pixels along the upright page, at most; 7-point type on A4 is then 10 pixels tall
SURE_WORD, SURE_LINE = 0.55, 0.6  # Tesseract's confidence in one word, and its mean over a line's letters
MOST_SCANNED, MOST_TYPESET = 3, 12  # headings that are read on a page
OPTIONS = "-c", "tessedit_do_invert=0"  # the strips are black on white already
WIDE_SETTING = 2.5  # line heights between two words, at most
SPACE = 0.22  # of a line's height: the gap that parts two words
WIDE_SPACE, NARROW = 0.36, 0.6  # of a Japanese letter: the gap that parts two words, and the width of a digit


@dataclass(frozen=True)
class Text:
    words: str
    guess: str  # the same with every word as it was read, however unsure
    box: Box  # on the upright page
    height: float
    grid: int | None  # the index of the grid whose caption it may be; None for a heading
    side: CaptionSide


@dataclass(frozen=True)
class Lettering:
    texts: tuple[Text, ...]
    frames: tuple[Box, ...]  # of the grids, on the upright page
    usual: float  # the height of most of the page's text
    stamps: tuple[Box, ...] = ()  # the letters of a text layer, in the picture, if there are scanned captions too


@dataclass(frozen=True, eq=False)
class Cuttings:
    """A scanned page's lines of text, before they are read."""

    strips: list[Array]  # one for each slot
    slots: list[Slot]
    upright: list[Mesh]
    lines: list[Line]


def typeset_lettering(page: Page, picture: Array, meshes: Sequence[Mesh]) -> Lettering | None:
    """None unless the page has a text layer that holds its captions: a scan's may hold just a stamp."""
    layer = read_layer(page, picture)
    matrix, _ = _to_upright(picture.shape, meshes)
    upright = [_moved(mesh, matrix) for mesh in meshes]
    corners = layer.corners @ matrix[:2, :2].T + matrix[:2, 2]
    boxes = np.hstack([corners.min(1), corners.max(1)])
    shown = [
        index
        for index, middle in enumerate(corners.mean(1))
        if boxes[index, 3] > boxes[index, 1] and not any(mesh.contains(middle) for mesh in upright)
    ]
    lines = join_letters(boxes[shown], [*map(frame_box, upright)])
    slots = choose_lines(lines, upright, MOST_TYPESET)
    words = [_typeset_words(slot.line, [layer.letters[shown[at]] for at in slot.line.members]) for slot in slots]
    telling = [text for slot, text in zip(slots, words, strict=True) if slot.grid is not None or not meshes]
    has_typeset_clues = len(shown) < len(boxes) and not any(ILLEGIBLE in text for text in words)
    if any(ILLEGIBLE not in text for text in telling) or (words and has_typeset_clues):
        lettering = _lettering(slots, words, words, upright, lines)
        stamps = tuple(map(tuple, np.hstack([layer.corners.min(1), layer.corners.max(1)])[shown].tolist()))
        scanned = _scanned_lines(_grey(picture, stamps), meshes) if layer.has_images else []
        has_more = any(slot.grid is not None for slot in choose_lines(scanned, upright, 0))
        return replace(lettering, stamps=stamps) if has_more else lettering
    return None


def scanned_lettering(picture: Array, meshes: Sequence[Mesh], lang: str) -> Lettering:
    """Of one page. Raises `TesseractError`."""
    return read_captions([cut_captions(picture, meshes)], lang)[0]


def cut_captions(picture: Array, meshes: Sequence[Mesh], stamps: Sequence[Box] = ()) -> Cuttings:
    """Only the lines that may be captions or headings."""
    grey = _grey(picture, stamps)
    matrix, _ = _to_upright(picture.shape, meshes)
    lines, upright = _scanned_lines(grey, meshes), [_moved(mesh, matrix) for mesh in meshes]
    slots = choose_lines(lines, upright, MOST_SCANNED)
    return Cuttings([cut_strip(grey, np.linalg.inv(matrix), slot.line) for slot in slots], slots, upright, lines)


def read_captions(pages: Sequence[Cuttings], lang: str) -> list[Lettering]:
    """All in one call. Raises `TesseractError`."""
    every = map(_with_ones, _read_strips([strip for page in pages for strip in page.strips], lang))
    letterings = []
    for page in pages:
        read = [([with_accents(word, strip) for word in next(every)], strip) for strip in page.strips]
        guesses = [_joined([word.text for word in words], words, strip) for words, strip in read]
        sure = [_joined(_sure_texts(words), words, strip) for words, strip in read]
        letterings.append(_lettering(page.slots, sure, guesses, page.upright, page.lines))
    return letterings


def _grey(picture: Array, stamps: Sequence[Box]) -> Array:
    """With the `stamps` painted over in the paper's tone."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    for box in stamps:
        left, top, right, bottom = (max(0, round(side)) for side in np.add(box, [-2, -2, 2, 2]))
        grey[top:bottom, left:right] = grey[top:bottom, left:right].max(initial=0)
    return grey


def _scanned_lines(grey: Array, meshes: Sequence[Mesh]) -> list[Line]:
    matrix, size = _to_upright(grey.shape, meshes)
    upright = [_moved(mesh, matrix) for mesh in meshes]
    page = without_banners(_upright_page(grey, matrix, size), upright)
    return legible_lines(join_letters(find_letters(page, upright), [*map(frame_box, upright)]), page)


def _read_strips(strips: list[Array], lang: str) -> list[list[tesseract.Word]]:
    """With English among the languages, a kanji is often taken for Latin letters; such lines are read without it."""
    read = tesseract.read_lines(strips, lang, OPTIONS)
    others = "+".join(language for language in lang.split("+") if language != "eng")
    mixed = [index for index, words in enumerate(read) if any(_is_wide(word.text[0]) for word in words)]
    if others and others != lang:
        again = tesseract.read_lines([strips[index] for index in mixed], others, OPTIONS)
        for index, words in zip(mixed, again, strict=True):
            read[index] = words
    return read


def _with_ones(words: list[tesseract.Word]) -> list[tesseract.Word]:
    """In a line with no digit, a stroke that stands alone after the first word may well be a 1."""
    if len(words) > 1 and words[1].text in ("|", "l", "I") and not any(re.search(r"\d", word.text) for word in words):
        return [words[0], replace(words[1], text="1", confidence=0), *words[2:]]
    return words


def _lettering(
    slots: list[Slot], words: list[str], guesses: list[str], upright: list[Mesh], lines: list[Line]
) -> Lettering:
    texts = (
        Text(text, guess, slot.line.box, slot.line.height, slot.grid, slot.side)
        for slot, text, guess in zip(slots, words, guesses, strict=True)
        if text
    )
    joined: list[Text] = []
    for text in texts:
        if joined and _goes_on_below(joined[-1], text):
            first = joined.pop()
            text = replace(first, words=first.words + text.words, guess=first.guess + text.guess)
        elif joined and _follows(joined[-1], text):
            first = joined.pop()
            box = first.box[0], min(first.box[1], text.box[1]), text.box[2], max(first.box[3], text.box[3])
            text = replace(first, words=f"{first.words} {text.words}", guess=f"{first.guess} {text.guess}", box=box)
        joined.append(text)
    return Lettering(tuple(joined), tuple(map(frame_box, upright)), usual_height(lines))


def _goes_on_below(first: Text, text: Text) -> bool:
    """Whether a line of a caption ends in a hyphen, and `text` is the next."""
    is_one_caption = text.grid is not None and (text.grid, text.side) == (first.grid, first.side)
    return is_one_caption and bool(re.search(r"\w-$", first.guess)) and text.box[1] > first.box[3] - first.height / 2


def _follows(first: Text, text: Text) -> bool:
    """Whether two pieces of a caption are one widely spaced line."""
    is_level = text.box[1] < (first.box[1] + first.box[3]) / 2 < text.box[3]
    is_near = 0 < text.box[0] - first.box[2] < WIDE_SETTING * min(first.height, text.height)
    return text.grid is not None and (text.grid, text.side) == (first.grid, first.side) and is_level and is_near


def _to_upright(shape: tuple[int, ...], meshes: Sequence[Mesh]) -> tuple[Array, tuple[int, int]]:
    """The 3 x 3 matrix that turns a picture as its grids are turned, and the (width, height) that it then has."""
    axes = np.eye(2)
    if meshes:
        steps = [sum(np.diff(mesh.points, axis=axis).sum((0, 1)) for mesh in meshes) for axis in (1, 0)]
        across = steps[0] / np.linalg.norm(steps[0])
        down = np.array([-across[1], across[0]])
        axes = np.array([across, down if down @ steps[1] > 0 else -down])
    axes = axes * min(1, PAGE_SIDE / max(shape[:2]))
    corners = np.array([[0, 0], [shape[1], 0], shape[1::-1], [0, shape[0]]]) @ axes.T
    width, height = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
    return np.vstack([np.column_stack([axes, -corners.min(0)]), [0, 0, 1]]), (max(width, 1), max(height, 1))


def _moved(mesh: Mesh, matrix: Array) -> Mesh:
    """The mesh on the upright page, with its first row at the top whichever way its own print stands."""
    moved = Mesh(mesh.points @ matrix[:2, :2].T + matrix[:2, 2])
    turned = (moved.turned(orientation) for orientation in range(TURNS))
    return max(turned, key=lambda one: float((one.corners * [[-1, -1], [1, -1], [1, 1], [-1, 1]]).sum()))


def _upright_page(grey: Array, matrix: Array, size: tuple[int, int]) -> Array:
    while np.linalg.norm(matrix[0, :2]) < 0.6 and min(grey.shape) > 1:  # or thin strokes would fall between samples
        grey, matrix = halved(grey), matrix @ np.diag([2, 2, 1])
    return cv2.warpAffine(grey, matrix[:2], size, borderMode=cv2.BORDER_REPLICATE)


def _typeset_words(line: Line, letters: list[str]) -> str:
    gaps = [0.0, *(line.boxes[1:, 0] - line.boxes[:-1, 2])]
    spaced = (f" {letter}" if gap > SPACE * line.height else letter for letter, gap in zip(letters, gaps, strict=True))
    return " ".join("".join(spaced).split())


def _sure_texts(words: list[tesseract.Word]) -> list[str]:
    letters = sum(len(word.text) for word in words)
    is_noise = sum(word.confidence * len(word.text) for word in words) < SURE_LINE * letters
    return [ILLEGIBLE if is_noise or word.confidence < SURE_WORD else word.text for word in words]


def _joined(texts: list[str], words: list[tesseract.Word], strip: Array) -> str:
    if not any(_is_wide(letter) for word in words for letter in word.text):
        return " ".join(texts)
    spaced = _printed_spaces(words, strip)
    for index, (before, word) in enumerate(pairwise(words)):
        if not _is_wide(before.text[-1]) and not _is_wide(word.text[0]):
            spaced.add(index)
    text = "".join(text + (" " if index in spaced else "") for index, text in enumerate(texts))
    text = re.sub(r"(?<=[ぁ-ヿ]) (?=[ぁ-ヿ])|(?<=第) (?=\d)|(?<=\d) (?=[問間])", "", text)  # these letters are narrow
    text = re.sub(r"(?<=第)(\d+)間", r"\1問", text)
    return re.sub(r"(?<=[^\x00-\xff]) ?: ?", "\N{FULLWIDTH COLON}", text)


def _printed_spaces(words: list[tesseract.Word], strip: Array) -> set[int]:
    """The words that a space follows. Tesseract parts Japanese at will, and its boxes slide, so the paper decides."""
    inked = np.flatnonzero(strip.min(0) < 128)
    steps = np.diff(inked)
    gaps = np.flatnonzero(steps > WIDE_SPACE * tesseract.TEXT_HEIGHT)
    if len(words) < 2 or not len(gaps):
        return set()
    advances = np.cumsum(np.minimum(steps, WIDE_SPACE * tesseract.TEXT_HEIGHT))
    ends = np.cumsum([sum(1 if _is_wide(letter) else NARROW for letter in word.text) for word in words])
    return {int(np.abs(ends[:-1] / ends[-1] - advances[gap] / advances[-1]).argmin()) for gap in gaps}


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")
