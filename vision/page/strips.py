"""Find the letters of a scanned page, and cut its lines out for Tesseract."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh
from vision.page.lines import Line
from vision.tesseract import TEXT_HEIGHT

PAPER_STEP, PAPER_SPAN = 8, 9  # the paper's tone is the brightest of so many samples, so many pixels apart
INK = 0.66  # of the paper's tone; print that shows through from the back is lighter
TALLEST = 0.09  # of the page's longer side, for a letter
MOST_LETTERS = 4000  # bounds the work on a noisy page
SMALLEST_TEXT = 7  # pixels
FRAME = 0.24  # cells; the width of a grid's frame with its blur
SHORT = 4  # heights; a line up to this long may be a stain, or a piece of an edge
EVEN_PAPER, FIRM_INK = 0.88, 0.55  # of the brightest tone beside such a line: the dimmest there, and its darkest
LONGEST_SPACE = 0.8  # of a line's height; Tesseract loses confidence in the word before a longer one
RIM = 0.2  # line heights cut out around a line, for the dots and accents that did not join it
HOLLOW = 0.35  # share of ink in a long blot's box, below which it may be a frame
BANNER_TONE = 0.5  # of the paper's, at most
BADGE_INK, BADGE_ROUND = 0.6, 0.96  # a solid disc or box with white letters: its ink, and its share of its convex hull


def without_banners(page: Array, meshes: Sequence[Mesh]) -> Array:
    """An upright grey page on which each dark band with white lettering has become black lettering on the paper."""
    samples = np.ascontiguousarray(page[::PAPER_STEP, ::PAPER_STEP])
    paper = int(np.percentile(samples, 90))
    dark = (samples < BANNER_TONE * paper).astype(np.uint8)
    for mesh in meshes:
        cv2.fillPoly(dark, [(mesh.outline / PAPER_STEP).round().astype(np.int32)], (0,))
    for outline in cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull, (_, _, width, height) = cv2.convexHull(outline), cv2.boundingRect(outline)
        thickness = min(cv2.minAreaRect(hull)[1])
        if width > 2 * height and PAPER_SPAN / 2 < thickness < TALLEST * max(samples.shape):
            inside = cv2.fillConvexPoly(np.zeros_like(dark), hull, (1,)) > 0
            if dark[inside].mean() > BADGE_INK:
                _turn_banner(page, hull * PAPER_STEP, float(np.median(samples[inside])), paper)
    return page


def _turn_banner(page: Array, hull: Array, tone: float, paper: int) -> None:
    band = cv2.fillConvexPoly(np.zeros_like(page), hull, (1,))
    kernel = np.ones((PAPER_STEP, PAPER_STEP), np.uint8)
    core = cv2.erode(band, kernel) > 0
    lettering = np.interp(page[core], [tone, paper], [paper, 0])
    page[cv2.dilate(band, kernel, iterations=3) > 0] = paper
    page[core] = lettering


def find_letters(page: Array, meshes: Sequence[Mesh]) -> Array:
    """The (left, top, right, bottom) of each blot outside the grids of an upright grey page."""
    samples = np.ascontiguousarray(page[::PAPER_STEP, ::PAPER_STEP])
    paper = cv2.morphologyEx(samples, cv2.MORPH_CLOSE, np.ones((PAPER_SPAN, PAPER_SPAN), np.uint8))
    limit = cv2.resize(cv2.convertScaleAbs(paper, alpha=INK), page.shape[::-1], interpolation=cv2.INTER_LINEAR)
    ink = cv2.compare(page, limit, cv2.CMP_LT)
    for mesh in meshes:
        frame = [mesh.outline.round().astype(np.int32)]
        cv2.polylines(cv2.fillPoly(ink, frame, (0,)), frame, True, (0,), max(2, round(FRAME * mesh.cell_size)))
    outlines, nesting = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.reshape([cv2.boundingRect(one) for i, one in enumerate(outlines) if nesting[0, i, 3] < 0], (-1, 4))
    width, height = boxes[:, 2], boxes[:, 3]
    tallest = TALLEST * max(page.shape)
    is_rule = (width > 12 * height + 20) | (height > 12 * width + 20)
    for index in np.flatnonzero((width > 3 * height) & (height > 2 * SMALLEST_TEXT)):
        x, y = boxes[index, :2]
        blot = ink[y : y + height[index], x : x + width[index]] > 0
        is_rule[index] |= blot.mean() < HOLLOW and blot[: len(blot) // 3].any(0).all()  # a box around words
    boxes = boxes[(height < tallest) & (width < 6 * tallest) & (width * height > 3) & ~is_rule]
    boxes = boxes[np.argsort(-boxes[:, 3], kind="stable")[:MOST_LETTERS]]
    return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]).astype(float)


def legible_lines(lines: Sequence[Line], page: Array) -> list[Line]:
    """Without the specks, the strokes that lie within another line, and the bits of a page's edge or of the table."""

    def lies_in(line: Line, other: Line) -> bool:
        middle, slack = sum(line.level) / 2, other.height / 4
        across = other.left - slack <= line.left and line.right <= other.right + slack
        return across and other.height > line.height and other.box[1] - slack < middle < other.box[3] + slack

    tall = [line for line in lines if line.height >= SMALLEST_TEXT and line.width >= line.height / 6]
    on_paper = [line for line in tall if line.width > SHORT * line.height or _stands_on_paper(line, page)]
    return [line for line in on_paper if not any(lies_in(line, other) for other in on_paper)]


def _stands_on_paper(line: Line, page: Array) -> bool:
    """Whether it is clear on both sides, in one bright tone."""
    left, top, right, bottom = (round(side) for side in line.box)
    reach = max(4, (bottom - top) // 3)
    flanks = np.hstack(
        [page[top:bottom, max(0, left - reach) : max(0, left - 1)], page[top:bottom, right + 1 : right + reach]]
    )
    if not flanks.size:
        return False
    dim, bright = np.percentile(flanks, [15, 90])
    return bool(dim > EVEN_PAPER * bright and page[top:bottom, left:right].min() < FIRM_INK * bright)


def cut_strip(grey: Array, to_picture: Array, line: Line) -> Array:
    """A line from the picture itself: level, black on white, and `TEXT_HEIGHT` tall.

    `to_picture` is the 3 x 3 matrix that takes the upright page's pixels to the picture's.
    """
    rim = RIM * line.height
    detail = float(np.linalg.norm(to_picture[:2, 0]))  # sampled as finely as the picture, and only then resized
    left, top = line.left - 2 * rim, line.level[0] - rim - line.slope * (line.width / 2 + 2 * rim)
    to_page = np.array([[1 / detail, 0, left], [line.slope / detail, 1 / detail, top], [0, 0, 1]])
    size = round((line.width + 4 * rim) * detail), round((line.height + 2 * rim) * detail)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(grey, (to_picture @ to_page)[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    scale = TEXT_HEIGHT / (line.height * detail)
    strip = cv2.resize(strip, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    darkest, usual, lightest = np.percentile(strip, [2, 50, 98])
    if usual - darkest < (lightest - usual) / 4 and np.median(strip[[0, -1]]) < (darkest + lightest) / 2:  # on a banner
        strip = 255 - strip
    paper = cv2.blur(cv2.dilate(strip.max(0, keepdims=True), np.ones((1, 9), np.uint8)), (TEXT_HEIGHT, 1))
    tone = strip / np.maximum(paper, 1).astype(np.float32)
    ink = float(tone.min())
    strip = np.clip((tone - ink) / max(0.05, 0.88 - ink) * 255, 0, 255).astype(np.uint8)
    return _closed_up(_without_badges(_without_neighbours(strip)))


def _closed_up(strip: Array) -> Array:
    """With its long spaces shortened."""
    inked = (strip.min(0, keepdims=True) < 160).astype(np.uint8)
    return (
        strip[:, cv2.dilate(inked, np.ones((1, round(LONGEST_SPACE * TEXT_HEIGHT) | 1), np.uint8))[0] > 0]
        if inked.any()
        else strip
    )


def _without_neighbours(strip: Array) -> Array:
    """Whiten what reaches in over the strip's top or foot: the grid's frame, or the next line."""
    count, parts, stats, _ = cv2.connectedComponentsWithStats((strip < 160).astype(np.uint8))
    top, height = stats[:, 1], stats[:, 3]
    foreign = ((top == 0) | (top + height == len(strip))) & (height < len(strip) / 4) & (np.arange(count) > 0)
    strip[cv2.dilate(foreign[parts].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 255
    return strip


def _without_badges(strip: Array) -> Array:
    """Turn white letters on a solid disc or box into black ones on the paper."""
    ink = (strip < 128).astype(np.uint8)
    for outline in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(outline)
        if height < 0.9 * TEXT_HEIGHT or width < 0.9 * height:
            continue
        inside = cv2.drawContours(np.zeros_like(ink), [outline], 0, (1,), cv2.FILLED)
        is_round = cv2.contourArea(outline) > BADGE_ROUND * cv2.contourArea(cv2.convexHull(outline))
        middle = cv2.erode(inside, np.ones((TEXT_HEIGHT // 2,) * 2, np.uint8)) > 0
        if is_round and BADGE_INK < ink[inside > 0].mean() < 0.97 and ink[middle].sum() > 0.35 * middle.sum():
            core = cv2.erode(inside, np.ones((5, 5), np.uint8)) > 0
            lettering = 255 - strip[core]
            strip[cv2.dilate(inside, np.ones((5, 5), np.uint8)) > 0] = 255
            strip[core] = lettering
    return strip
