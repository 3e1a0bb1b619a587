"""Puzzle apps in mid-game, styled in HTML and CSS and drawn by Chromium: pages that share no code with the rest."""

from __future__ import annotations

import colorsys
import math
import shutil
from dataclasses import dataclass

import cv2
import numpy as np

from training.simulator import fonts
from training.simulator.candidates import pick_candidates, places
from training.simulator.canvas import Rng, chance
from training.simulator.layouts import BLOCKED, Cell, Layout
from training.simulator.notations import Notation
from vision.arrays import Array
from vision.mesh import Mesh

ACROSS = 5  # grids in a row of the one screenshot that holds them all
SIGNS = {"star": "★", "dot": "•", "small cross": "\N{MULTIPLICATION SIGN}", "blob": "●", "none": ""}
MARKERS = (30, 30, 235), (40, 200, 40), (230, 110, 20), (0, 150, 255), (200, 40, 200)  # BGR
LIKE_A_CLUE = 0.19  # cells; one or two dark candidates as tall as this, in a corner, are a shading clue to any eye
DIGIT_HEIGHT = 0.71  # of the font size, in most fonts
RULES = """body{margin:0} div{position:absolute;box-sizing:border-box}
.text{display:flex;align-items:center;justify-content:center;line-height:1;white-space:nowrap}"""


@dataclass(frozen=True)
class Theme:
    """CSS colours."""

    ground: str
    thin: str
    bold: str
    clue: str
    entry: str
    note: str
    tints: tuple[str, ...]  # two mild ones, then a strong one and red
    black: str
    on_black: str


def random_app_notation(rng: Rng) -> Notation:
    black = rng.choice(["fill", "star", "blob"], p=[0.72, 0.2, 0.08])
    return Notation(str(black), str(rng.choice(["none", "dot", "small cross"])))


def screenshots(rng: Rng, games: list[tuple[Layout, Notation]], cell: int, typefaces: str) -> list[tuple[Array, Mesh]]:
    """A BGR picture of each game, in a look of its own, and where its grid lies."""
    from playwright.sync_api import sync_playwright

    side = (max(max(layout.rooms.shape) for layout, _ in games) + 2) * cell
    origins = [(index % ACROSS * side, index // ACROSS * side) for index in range(len(games))]
    apps = [
        _box(x, y, side, side, "", _app(rng, layout, notation, cell, side, typefaces))
        for (x, y), (layout, notation) in zip(origins, games, strict=True)
    ]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": ACROSS * side, "height": origins[-1][1] + side})
        page.set_content(f"<style>{RULES}</style>{''.join(apps)}")
        whole = np.asarray(cv2.imdecode(np.frombuffer(page.screenshot(timeout=0), np.uint8), cv2.IMREAD_COLOR))
    shots = []
    for (x, y), (layout, _) in zip(origins, games, strict=True):
        down, across = (np.arange(1, count + 2) * cell - 0.5 for count in layout.rooms.shape)
        shots.append((whole[y : y + side, x : x + side].copy(), Mesh(np.dstack(np.meshgrid(across, down)))))
    return shots


def annotate(rng: Rng, picture: Array, mesh: Mesh) -> None:
    """Draw arrows and rings over a screenshot, as someone does who asks for help with it."""
    cell, centres = mesh.cell_size, mesh.centres.reshape(-1, 2)
    colour, width = MARKERS[rng.integers(len(MARKERS))], max(1, round(cell * rng.uniform(0.02, 0.07)))
    for _ in range(rng.integers(3, 10)):
        start, end = (rng.choice(centres, 2) + rng.normal(0, 0.12 * cell, (2, 2))).astype(int).tolist()
        if chance(rng, 0.5):
            tip = 0.3 * cell / max(math.dist(start, end), cell)
            cv2.arrowedLine(picture, start, end, colour, width, cv2.LINE_AA, tipLength=tip)
        else:
            radii = (rng.uniform(0.28, 0.5, 2) * cell).astype(int).tolist()
            cv2.ellipse(picture, start, radii, rng.uniform(0, 180), 0, 360, colour, width, cv2.LINE_AA)


def _colour(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation)).hex()


def _theme(rng: Rng) -> Theme:
    hue, other, saturation = rng.random(), rng.random(), rng.choice([0, rng.uniform(0.1, 0.6)])
    pick = rng.uniform
    if chance(rng, 0.62):
        ground = 1.0 if chance(rng, 0.6) else pick(0.72, 0.97)
        bold = pick(0, 0.2) if chance(rng, 0.75) else pick(0.3, 0.55)
        thin = bold if chance(rng, 0.25) else pick(bold, ground - 0.07)
        clue, entry, note, mild, strong, black = (
            pick(0, 0.3),
            pick(0.3, 0.58),
            pick(0.1, 0.6),
            -0.12,
            0.62,
            pick(0, 0.4),
        )
    else:
        ground = pick(0, 0.28)
        bold = pick(0, ground - 0.14) if ground > 0.16 and chance(rng, 0.6) else pick(0.55, 1)
        thin = ground + (bold - ground) * pick(0.15, 0.7)
        if chance(rng, 0.3):  # dim lines, no lighter than the lit cells and told apart by width, or on black
            thin = ground + pick(0.08, 0.25)
            bold = thin if chance(rng, 0.7) else 0
        clue, entry, note, mild, strong, black = pick(0.72, 1), pick(0.58, 0.75), pick(0.55, 0.85), 0.11, 0.36, 0.8
    tints = (
        _colour(hue, ground + mild * pick(0.5, 1.4), saturation),
        _colour(other, ground + mild * pick(0.7, 1.6), pick(0.2, 0.9)),
        _colour(rng.random(), strong + pick(-0.06, 0.12), pick(0.4, 1)),
        _colour(0, strong + pick(-0.1, 0.2), pick(0.4, 0.9)),
    )
    line_hue = hue if chance(rng, 0.6) else other
    return Theme(
        ground=_colour(hue, ground, saturation),
        thin=_colour(line_hue, thin, saturation),
        bold=_colour(line_hue, bold, saturation),
        clue=_colour(hue, clue, saturation),
        entry=_colour(0.6 if chance(rng, 0.5) else other, entry, pick(0, 1)),
        note=_colour(other, note, rng.choice([0, 0.6])),
        tints=tints,
        black=_colour(hue, black, saturation),
        on_black="#fff" if black < 0.5 else "#000",
    )


def _box(x: float, y: float, width: float, height: float, style: str, inside: str = "") -> str:
    place = f"left:{x:.1f}px;top:{y:.1f}px;width:{width:.1f}px;height:{height:.1f}px"
    return f'<div style="{place};{style}">{inside}</div>'


def _text(text: object, x: float, y: float, height: float, style: str) -> str:
    """Text whose digits are `height` pixels tall, centred on (x, y)."""
    place = f"left:{x:.1f}px;top:{y:.1f}px;width:0;height:0"
    return f'<div class=text style="{place};font-size:{height / DIGIT_HEIGHT:.1f}px;{style}">{text}</div>'


def _app(rng: Rng, layout: Layout, notation: Notation, cell: int, side: int, typefaces: str) -> str:
    theme = _theme(rng)
    rows, cols = layout.rooms.shape
    thin = max(1, round(cell * rng.uniform(0.005, 0.045)))
    bold = thin + int(rng.integers(theme.thin == theme.bold or chance(rng, 0.8), max(2, round(cell * 0.09))))
    rounded = f"border-radius:{cell * rng.choice([0, 0, 0, 0.1]):.0f}px"
    parts = [_box(0, 0, cols * cell, rows * cell, f"background:{theme.thin}")]
    for (r, c), ground in _grounds(rng, layout, notation, theme).items():
        x, y = c * cell + thin // 2, r * cell + thin // 2
        parts.append(_box(x, y, cell - thin, cell - thin, f"background:{ground};{rounded}"))
    parts += _borders(layout.rooms, cell, bold, theme.bold)
    parts += _contents(rng, layout, notation, theme, cell)
    if chance(rng, 0.3):  # the cursor
        x, y = int(rng.integers(cols)) * cell, int(rng.integers(rows)) * cell
        parts.append(_box(x + 1, y + 1, cell - 2, cell - 2, f"border:{cell * 0.06:.0f}px solid {theme.entry}"))
    font = f"font-family:'{fonts.family(fonts.pick_font(rng, typefaces))}'"
    page = theme.ground if chance(rng, 0.7) else _colour(rng.random(), rng.random(), 0.3)
    board = _box(cell, cell, cols * cell, rows * cell, font, "".join(parts))
    return _box(0, 0, side, side, f"background:{page}", board)


def _grounds(rng: Rng, layout: Layout, notation: Notation, theme: Theme) -> dict[Cell, str]:
    """Each cell's colour: by room or by clue, with the chosen cell's lines and like digits lit, and errors on red."""
    rows, cols = layout.rooms.shape
    scheme = rng.choice(["plain", "rooms", "clues"], p=[0.6, 0.2, 0.2])
    playing = not layout.shading and chance(rng, 0.7)
    chosen, palette = (rng.integers(rows), rng.integers(cols)), (theme.ground, *theme.tints[: rng.integers(1, 4)])
    by_room = rng.integers(len(palette), size=layout.rooms.max() + 1)
    grounds = {}
    for r, c in np.ndindex(rows, cols):
        ground = palette[by_room[layout.rooms[r, c]]] if scheme == "rooms" else theme.ground
        if scheme == "clues" and (r, c) in layout.clues:
            ground = theme.tints[0]
        if playing and (r == chosen[0] or c == chosen[1]):
            ground = theme.tints[1]
        if playing and ((r, c) == chosen or (((r, c) in layout.clues or (r, c) in layout.marks) and chance(rng, 0.14))):
            ground = theme.tints[3 if chance(rng, 0.3) else 2]
        filled = layout.shading and notation.black == "fill" and layout.marks.get((r, c)) == 1
        grounds[r, c] = theme.black if filled or layout.rooms[r, c] == BLOCKED else ground
    return grounds


def _borders(rooms: Array, cell: int, width: int, colour: str) -> list[str]:
    padded, paint, back = np.pad(rooms, 1, constant_values=BLOCKED - 1), f"background:{colour}", (width + 1) // 2
    upright = np.argwhere(np.diff(padded[1:-1], axis=1)) * cell - back
    level = np.argwhere(np.diff(padded[:, 1:-1], axis=0)) * cell - back
    return [
        *(_box(x, y, width, cell + width, paint) for y, x in upright),
        *(_box(x, y, cell + width, width, paint) for y, x in level),
    ]


def _contents(rng: Rng, layout: Layout, notation: Notation, theme: Theme, cell: int) -> list[str]:
    """Clues, entries, signs and candidates."""
    corner = layout.shading and chance(rng, 0.4)
    height = rng.uniform(0.2, 0.38) if corner else rng.uniform(0.22 if layout.shading else 0.36, 0.68)
    height = max(height, 7 / cell)
    weights = [f"font-weight:{weight}" for weight in rng.choice([200, 300, 400, 400, 500, 700, 700], 3)]
    habit, noting = (
        str(rng.choice(["keypad", "keypad", "keypad", "top", "corners", "middle"])),
        rng.choice([0, 0.8, 0.8]),
    )
    small, inset, sign = rng.uniform(0.13, 0.24), rng.uniform(0.07, 0.13), rng.uniform(0.3, 0.45)
    parts = []
    for r, c in np.ndindex(layout.rooms.shape):
        x, y, mark, clue = (c + 0.5) * cell, (r + 0.5) * cell, layout.marks.get((r, c)), layout.clues.get((r, c))
        if layout.shading and mark is not None and (kind := notation.black if mark else notation.white) != "fill":
            style = f"font-family:'DejaVu Sans';color:{theme.black if mark else theme.entry}"
            parts.append(_text(SIGNS[kind], x, y - 0.03 * cell, (sign + 0.25 * mark) * cell, style))
        if clue is not None:
            on_black = layout.shading and mark == 1 and notation.black != "star"
            tall = min(height, 0.48) if len(str(clue)) > 1 else height
            if corner:
                x, y = (c + inset + tall * 0.4 * len(str(clue))) * cell, (r + inset + tall / 2) * cell
            parts.append(
                _text(clue, x, y, tall * cell, f"{weights[0]};color:{theme.on_black if on_black else theme.clue}")
            )
        elif mark is not None and not layout.shading:
            colour = "#d22" if chance(rng, 0.06) else theme.entry
            parts.append(
                _text(mark, x, y, (min(height, 0.48) if mark > 9 else height) * cell, f"{weights[1]};color:{colour}")
            )
        elif not layout.shading and layout.rooms[r, c] != BLOCKED and chance(rng, noting):
            digits = pick_candidates(rng, habit)
            if small < LIKE_A_CLUE or not _in_one_corner(habit, digits):
                for digit, (across, down) in zip(digits, places(habit, digits, small, inset), strict=True):
                    style = f"{weights[2]};color:{theme.note}"
                    parts.append(_text(digit, x + across * cell, y + down * cell, small * cell, style))
    return parts


def _in_one_corner(habit: str, digits: list[int]) -> bool:
    if habit == "keypad":
        return digits in ([1], [5])
    return len(digits) <= (1 if habit == "corners" else 2)
