"""Puzzle apps in mid-game, styled in HTML and CSS and drawn by Chromium: pages that share no code with the rest."""

from __future__ import annotations

import colorsys
import math
import shutil
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from training.simulator import fonts
from training.simulator.candidates import pick_candidates, places
from training.simulator.canvas import Rng, chance
from training.simulator.layouts import BLOCKED, Cell, Extra, Layout
from training.simulator.notations import Notation
from vision.arrays import Array
from vision.mesh import Mesh

ACROSS = 8  # grids in a row of the one screenshot that holds them all
SIGNS = {"star": "★★☆☆✪✯", "crown": "♛♕♚", "icon": "♣♠◆■✿☀⚑☂", "blob": "●", "dot": "•·", "cross": "✕✖"}
SIGNS |= {"small cross": "\N{MULTIPLICATION SIGN}"}
FILLS = "fill", "tint", "white tint"  # the notations that colour a whole cell
# What the cells' colours follow: nothing, the rooms mildly or strongly, or the clues, on a tint or light on dark.
SCHEMES = {"plain": 0.42, "rooms": 0.14, "colours": 0.26, "clues": 0.12, "inverted": 0.06}
MARKERS = (30, 30, 235), (40, 200, 40), (230, 110, 20), (0, 150, 255), (200, 40, 200)  # BGR
DIGIT_HEIGHT = 0.71  # of the font size, in most fonts
RULES = """body{margin:0} div{position:absolute;box-sizing:border-box}
.text{display:flex;align-items:center;justify-content:center;line-height:1;white-space:nowrap}"""


@dataclass(frozen=True)
class Theme:
    """CSS colours."""

    light: bool
    ground: str
    thin: str
    bold: str
    clue: str
    entry: str
    note: str
    tints: tuple[str, ...]  # two mild ones, then a strong one and red
    black: str
    on_black: str


@dataclass(frozen=True, eq=False)
class Game:
    """One app's screen, with a margin of one cell around its grid."""

    layout: Layout
    notation: Notation
    html: str
    extras: dict[Cell, Extra] = field(default_factory=dict)


def random_app_notation(rng: Rng) -> Notation:
    black = rng.choice(["fill", "tint", "star", "crown", "icon", "blob"], p=[0.36, 0.14, 0.26, 0.14, 0.05, 0.05])
    white = rng.choice(["none", "none", "dot", "small cross", "white tint" if black == "fill" else "cross"])
    return Notation(str(black), str(white))


def screenshots(games: list[Game], cell: int) -> list[tuple[Array, Mesh]]:
    """A BGR picture of each game, whose cells are `cell` pixels wide, and where its grid lies."""
    from playwright.sync_api import sync_playwright

    side = (max(max(game.layout.rooms.shape) for game in games) + 2) * cell
    origins = [(index % ACROSS * side, index // ACROSS * side) for index in range(len(games))]
    apps = [box(x, y, side, side, "", game.html) for (x, y), game in zip(origins, games, strict=True)]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": min(ACROSS, len(games)) * side, "height": origins[-1][1] + side})
        page.set_content(f"<style>{RULES}</style>{''.join(apps)}")
        whole = np.asarray(cv2.imdecode(np.frombuffer(page.screenshot(timeout=0), np.uint8), cv2.IMREAD_COLOR))
    shots = []
    for (x, y), game in zip(origins, games, strict=True):
        down, across = (np.arange(1, count + 2) * cell - 0.5 for count in game.layout.rooms.shape)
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


def _theme(rng: Rng, light: bool = False) -> Theme:
    hue, other, saturation = rng.random(), rng.random(), rng.choice([0, rng.uniform(0.1, 0.6)])
    pick = rng.uniform
    if light := light or chance(rng, 0.62):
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
    inks = [_colour(hue, clue, saturation), _colour(0.62 if chance(rng, 0.5) else other, entry, pick(0, 1))]
    if light and chance(rng, 0.25):  # navy beside black or dark grey
        inks = [_colour(hue, pick(0, 0.3), 0), _colour(0.66 if chance(rng, 0.6) else other, pick(0.2, 0.35), 0.9)]
    if chance(rng, 0.3):  # the plainer ink is not always the clues'
        inks.reverse()
    return Theme(
        light=light,
        ground=_colour(hue, ground, saturation),
        thin=_colour(line_hue, thin, saturation),
        bold=_colour(line_hue, bold, saturation),
        clue=inks[0],
        entry=inks[1],
        note=_colour(other, note, rng.choice([0, 0.6])),
        tints=tints,
        black=_colour(hue, black, saturation),
        on_black="#fff" if black < 0.5 else "#000",
    )


def box(x: float, y: float, width: float, height: float, style: str, inside: str = "") -> str:
    place = f"left:{x:.1f}px;top:{y:.1f}px;width:{width:.1f}px;height:{height:.1f}px"
    return f'<div style="{place};{style}">{inside}</div>'


def text_at(text: object, x: float, y: float, height: float, style: str) -> str:
    """Text whose digits are `height` pixels tall, centred on (x, y)."""
    place = f"left:{x:.1f}px;top:{y:.1f}px;width:0;height:0"
    return f'<div class=text style="{place};font-size:{height / DIGIT_HEIGHT:.1f}px;{style}">{text}</div>'


def random_game(rng: Rng, layout: Layout, notation: Notation, cell: int, typefaces: str) -> Game:
    """A game in a look of its own."""
    theme = _theme(rng)
    rows, cols = layout.rooms.shape
    extras: dict[Cell, Extra] = {}
    thin = max(1, round(cell * rng.uniform(0.005, 0.045)))
    bold = thin + int(rng.integers(theme.thin == theme.bold or chance(rng, 0.8), max(2, round(cell * 0.09))))
    rounded = f"border-radius:{cell * rng.choice([0, 0, 0, 0.1]):.0f}px"
    scheme = str(rng.choice(list(SCHEMES), p=list(SCHEMES.values())))
    if notation.black == "tint" or notation.white == "white tint" or (scheme == "inverted" and layout.shading):
        scheme = "plain"
    elif scheme == "colours":
        theme = _theme(rng, light=True)
        bold = thin if chance(rng, 0.25) else bold
    parts = [box(0, 0, cols * cell, rows * cell, f"background:{theme.thin}")]
    for (r, c), ground in _grounds(rng, layout, notation, theme, scheme).items():
        x, y = c * cell + thin // 2, r * cell + thin // 2
        parts.append(box(x, y, cell - thin, cell - thin, f"background:{ground};{rounded}"))
    parts += borders(layout.rooms, cell, bold, theme.bold)
    parts += _contents(rng, layout, notation, theme, cell, scheme, extras)
    if chance(rng, 0.3):  # the cursor
        x, y = int(rng.integers(cols)) * cell, int(rng.integers(rows)) * cell
        parts.append(box(x + 1, y + 1, cell - 2, cell - 2, f"border:{cell * 0.06:.0f}px solid {theme.entry}"))
    font = f"font-family:'{fonts.family(fonts.pick_font(rng, typefaces))}'"
    page = theme.ground if chance(rng, 0.7) else _colour(rng.random(), rng.random(), 0.3)
    board = box(cell, cell, cols * cell, rows * cell, font, "".join(parts))
    side = (max(rows, cols) + 2) * cell
    return Game(layout, notation, box(0, 0, side, side, f"background:{page}", board), extras)


def _grounds(rng: Rng, layout: Layout, notation: Notation, theme: Theme, scheme: str) -> dict[Cell, str]:
    """Each cell's colour: by room or by clue, with the chosen cell's lines and like digits lit, and errors on red."""
    rows, cols = layout.rooms.shape
    playing, hovering = not layout.shading and chance(rng, 0.55), layout.shading and chance(rng, 0.45)
    chosen = rng.integers(rows), rng.integers(cols)
    palette = [theme.ground, *theme.tints[: rng.integers(1, 4)]] if scheme == "rooms" else [theme.ground]
    if scheme == "colours":
        darkest = rng.uniform(0.52, 0.85)
        palette = [_colour(rng.random(), rng.uniform(darkest, 0.9), rng.random() ** 0.5) for _ in range(9)]
    by_room = rng.integers(len(palette), size=layout.rooms.max() + 1)
    pale = [_colour(rng.random(), rng.uniform(0.7, 0.87) if theme.light else 0.45, rng.random()) for _ in range(4)]
    pale = pale[: rng.choice([1, 4])] if notation.black == "tint" else pale[:1]
    grounds = {}
    for r, c in np.ndindex(rows, cols):
        ground, room = palette[by_room[layout.rooms[r, c]]], layout.rooms[r, c]
        if scheme == "clues" and (r, c) in layout.clues:
            ground = theme.tints[0]
        if playing and scheme != "colours" and (r == chosen[0] or c == chosen[1]):
            ground = theme.tints[1]
        if playing and ((r, c) == chosen or (((r, c) in layout.clues or (r, c) in layout.marks) and chance(rng, 0.1))):
            ground = theme.tints[3 if chance(rng, 0.3) else 2]
        if hovering and (r, c) == chosen:
            ground = f"color-mix(in srgb,{ground},{rng.choice([theme.black, theme.tints[2]])} {rng.integers(12, 45)}%)"
        if scheme == "inverted" and (r, c) in layout.clues:
            ground = theme.black
        kind = _mark_at(layout, notation, (r, c))
        if kind in FILLS or room == BLOCKED:
            ground = pale[room % len(pale)] if kind.endswith("tint") else theme.black
        grounds[r, c] = ground
    return grounds


def _mark_at(layout: Layout, notation: Notation, cell: Cell) -> str:
    mark = layout.marks.get(cell) if layout.shading else None
    return "none" if mark is None else notation.black if mark else notation.white


def borders(rooms: Array, cell: int, width: int, colour: str) -> list[str]:
    padded, paint, back = np.pad(rooms, 1, constant_values=BLOCKED - 1), f"background:{colour}", (width + 1) // 2
    upright = np.argwhere(np.diff(padded[1:-1], axis=1)) * cell - back
    level = np.argwhere(np.diff(padded[:, 1:-1], axis=0)) * cell - back
    return [
        *(box(x, y, width, cell + width, paint) for y, x in upright),
        *(box(x, y, cell + width, width, paint) for y, x in level),
    ]


def _contents(
    rng: Rng, layout: Layout, notation: Notation, theme: Theme, cell: int, scheme: str, extras: dict[Cell, Extra]
) -> list[str]:
    """Clues, entries, signs and candidates. The cells of errors and of candidates are added to `extras`."""
    corner = layout.shading and chance(rng, 0.4)
    height = rng.uniform(0.2, 0.38) if corner else rng.uniform(0.22 if layout.shading else 0.36, 0.68)
    height = entry_height = max(height, 7 / cell)
    weights = [f"font-weight:{weight}" for weight in rng.choice([200, 300, 400, 400, 500, 700, 700], 3)]
    if chance(rng, 0.15):
        entry_height = max(height * rng.uniform(0.7, 0.88), 0.32)
    if chance(rng, 0.1):  # one ink, so that the weight or the ground alone tells the clues
        theme = replace(theme, entry=theme.clue)
        weights[:2] = weights[:2] if scheme in ("clues", "inverted") else ["font-weight:700", "font-weight:300"]
    habit, noting = str(rng.choice(["keypad", "keypad", "keypad", "top", "corners", "middle"])), rng.choice([0, 0, 0.8])
    small, inset, erring = rng.uniform(0.13, 0.26), rng.uniform(0.07, 0.13), rng.choice([0, 0.08])
    signs = {kind: _sign(rng, kind, theme) for kind in (notation.black, notation.white) if kind in SIGNS}
    parts = []
    for r, c in np.ndindex(layout.rooms.shape):
        x, y, mark, clue = (c + 0.5) * cell, (r + 0.5) * cell, layout.marks.get((r, c)), layout.clues.get((r, c))
        if (kind := _mark_at(layout, notation, (r, c))) in signs:
            sign, size, style = signs[kind]
            parts.append(text_at(sign, x, y - 0.03 * cell, size * cell, style))
        if clue is not None:
            colour = theme.on_black if kind in ("fill", "blob") or scheme == "inverted" else theme.clue
            tall = min(height, 0.48) if len(str(clue)) > 1 else height
            if corner:
                x, y = (c + inset + tall * 0.4 * len(str(clue))) * cell, (r + inset + tall / 2) * cell
            parts.append(text_at(clue, x, y, tall * cell, f"{weights[0]};color:{colour}"))
        elif mark is not None and not layout.shading:
            colour, tall = theme.entry, min(entry_height, 0.48) if mark > 9 else entry_height
            if chance(rng, erring):
                colour, extras[r, c] = "#d22", "recoloured"
            parts.append(text_at(mark, x, y, tall * cell, f"{weights[1]};color:{colour}"))
        elif not layout.shading and layout.rooms[r, c] != BLOCKED and chance(rng, noting):
            digits, extras[r, c] = pick_candidates(rng, habit), "note"
            tall = min(small, 0.55 * entry_height)
            for digit, (across, down) in zip(digits, places(habit, digits, tall, inset), strict=True):
                style = f"{weights[2]};color:{theme.note}"
                parts.append(text_at(digit, x + across * cell, y + down * cell, tall * cell, style))
    return parts


def _sign(rng: Rng, kind: str, theme: Theme) -> tuple[str, float, str]:
    """A character, its height in cells and its CSS."""
    size = rng.uniform(0.25, 0.45) if kind in ("dot", "small cross") else rng.uniform(0.42, 0.72)
    style = f"font-family:'DejaVu Sans';color:{rng.choice([theme.black, theme.black, theme.entry, theme.note])}"
    if kind in ("star", "crown", "icon") and chance(rng, 0.35):
        style += f";color:{rng.choice(['gold', 'orange', 'white'])};-webkit-text-stroke:0.03em #333"
    return str(rng.choice(list(SIGNS[kind]))), size, style
