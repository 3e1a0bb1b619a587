"""Simulated training pages, made on all cores. Page `seed` is always the same page."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from training.cores import map_on_cores
from training.data import HANDWRITING
from training.simulator import damage, fonts, screens
from training.simulator.canvas import Rng, chance, log_uniform
from training.simulator.hands import pick_hand
from training.simulator.layouts import (
    Cell,
    Extra,
    Layout,
    number_layout,
    random_count,
    random_layout,
    room_count_layout,
    shaded_layout,
)
from training.simulator.notations import Notation, random_notation
from training.simulator.sheet import Sheet
from training.simulator.simulate import Conditions, crop_to_frame, random_medium, shoot, simulate, typeset
from vision.arrays import Array
from vision.cells.board import CELL, PAD
from vision.mesh import Mesh

Sample = TypeVar("Sample")
SOURCES = [Path(__file__), *sorted(Path(fonts.__file__).parent.glob("*.py")), HANDWRITING]  # what decides a page
APPS_A_SCREENSHOT = 64
NAMELESS = "doodle", "doodle", "doodle", "square", "framed", "framed", "framed", "strokes"  # signs for black
CRUMPLED = 0.1  # the share of pages on which the mesh misses some crossings by far more
OVERWRITTEN = 0.015  # the share of answers over another digit, from which the network learns to be unsure of both
WORN, HIDDEN = 0.3, 0.07  # the shares of pages with damage that leaves the print legible, and that hides some
LOST, SHOWS_THROUGH = 0.7, 0.08  # the share of a cell's middle that damage hides; the darkness of print from overleaf


@dataclass(frozen=True, eq=False)
class BoardSample:
    """One grid, flattened with the slightly wrong mesh that grid finding would give."""

    layout: Layout
    flat: Array
    notation: Notation | None = None  # if it is known how the black and white cells were marked
    typed: bool = False  # whether the answers are in type
    annotated: bool = False  # whether arrows and rings were drawn over it, which no label describes
    extras: dict[Cell, Extra] = field(default_factory=dict)


def ordinary(seed: int) -> list[BoardSample]:
    rng = np.random.default_rng([1, seed])
    layout = random_layout(rng, int(rng.integers(6, 11)), int(rng.integers(7, 11)), filled=chance(rng, 0.3))
    return [_photographed(rng, layout, _conditions(rng, layout))]


def unusual(seed: int) -> list[BoardSample]:
    rng = np.random.default_rng([9, seed])
    layout = random_layout(rng, int(rng.integers(6, 10)), int(rng.integers(7, 10)), filled=chance(rng, 0.12))
    return [_photographed(rng, layout, replace(_conditions(rng, layout), unusual=True))]


def roomless(seed: int) -> list[BoardSample]:
    """A grid of another genre, whose lines are all alike."""
    rng = np.random.default_rng([14, seed])
    layout = random_layout(rng, int(rng.integers(4, 10)), int(rng.integers(4, 10)), filled=False)
    layout = replace(layout, rooms=np.zeros_like(layout.rooms))
    return [_photographed(rng, layout, replace(_conditions(rng, layout), unusual=chance(rng, 0.3)))]


def shaded(seed: int) -> list[BoardSample]:
    """A grid that is shaded all over, so as to show many clues under shading."""
    rng = np.random.default_rng([6, seed])
    layout = random_layout(rng, 8, 9, filled=False)
    cells = [(r, c) for r, c in np.ndindex(layout.rooms.shape)]
    clues = {cell: random_count(rng) for cell in cells if chance(rng, 0.6)}
    marks = {(r, c): 1 for r, c in cells if (r + c) % 2 or chance(rng, 0.5)}
    layout = Layout(np.abs(layout.rooms), clues, True, marks)
    return [_photographed(rng, layout, _conditions(rng, layout))]


def blackened(seed: int) -> list[BoardSample]:
    """A Heyawake's answer, mostly in solid black, which hides all but one side of the lines around it."""
    rng = np.random.default_rng([15, seed])
    while not (layout := random_layout(rng, 9, 9, filled=True)).shading:
        pass
    return [_photographed(rng, layout, replace(_conditions(rng, layout), printed_answers=chance(rng, 0.6)))]


def notated(seed: int) -> list[BoardSample]:
    """A shading answer in any notation."""
    rng = np.random.default_rng([7, seed])
    return _notated(rng, random_notation(rng))


def doodled(seed: int) -> list[BoardSample]:
    """The same with marks that have no name, so that a notation which nobody listed is still seen as marks."""
    rng = np.random.default_rng([11, seed])
    black, white = rng.choice(NAMELESS), rng.choice(["small doodle", "small doodle", "dot", "none"])
    return _notated(rng, Notation(str(black), str(white)))


def lettered(seed: int) -> list[BoardSample]:
    """The same with signs like digits, so that they are not taken for print, nor hide the print under them."""
    rng = np.random.default_rng([17, seed])
    return _notated(rng, Notation("letter", str(rng.choice(["small letter", "dot", "none"]))))


def two_signs(seed: int) -> list[BoardSample]:
    """A shading answer in which both black and white have a large sign, at least one of them nameless."""
    rng = np.random.default_rng([26, seed])
    black = str(rng.choice([*NAMELESS, "letter", "letter", "letter", "letter"]))
    white = str(rng.choice([sign for sign in ("letter", "doodle", "cross", "ring", "dot", "none") if sign != black]))
    layout = room_count_layout(rng, 7, 8, rng.uniform(0.3, 0.6), float(white != "none"), False)
    conditions = replace(_conditions(rng, layout), notation=Notation(black, white))
    return [_photographed(rng, layout, replace(conditions, medium="screen") if chance(rng, 0.3) else conditions)]


def _notated(rng: Rng, notation: Notation) -> list[BoardSample]:
    layout = shaded_layout(rng, 8, 8, dotted=notation.white != "none")
    conditions = replace(_conditions(rng, layout), notation=notation, unusual=chance(rng, 0.15))
    return [_photographed(rng, layout, conditions)]


def written(seed: int) -> list[BoardSample]:
    """An answer in digits, by a hand stretched and slanted further than usual, to stand for writers not in the data."""
    rng = np.random.default_rng([8, seed])
    while (layout := random_layout(rng, 9, 9, filled=True)).shading:
        pass
    hand = replace(pick_hand(rng, held_out=False), slant=rng.normal(0.02, 0.16), stretch=log_uniform(rng, 0.7, 1.4))
    if candidates := chance(rng, 0.4):
        layout = replace(layout, marks={cell: mark for cell, mark in layout.marks.items() if chance(rng, 0.6)})
    conditions = replace(_conditions(rng, layout), hand=hand, candidates=candidates, overwriting=OVERWRITTEN)
    return [_photographed(rng, layout, conditions)]


def noted(seed: int) -> list[BoardSample]:
    """A number puzzle just begun: candidates in most cells, and few answers."""
    rng = np.random.default_rng([13, seed])
    while (layout := random_layout(rng, 8, 8, filled=True)).shading:
        pass
    layout = replace(layout, marks={cell: mark for cell, mark in layout.marks.items() if chance(rng, 0.3)})
    return [_photographed(rng, layout, replace(_conditions(rng, layout), candidates=True))]


def in_progress(seed: int) -> list[BoardSample]:
    """A number puzzle at any stage, from one answer to all, with corrections and doodles, or neat as print."""
    rng = np.random.default_rng([18, seed])
    layout = number_layout(rng, 7, 8, done=rng.choice([0.04, 0.15, 0.5, 0.8, 0.95, 1]))
    hand = replace(pick_hand(rng, held_out=False), slant=rng.normal(0.02, 0.12), stretch=log_uniform(rng, 0.75, 1.3))
    conditions = replace(_conditions(rng, layout), hand=hand, messy=chance(rng, 0.25), neat=chance(rng, 0.15))
    conditions = replace(conditions, striking=rng.choice([0, 0.03, 0.2]), candidates=chance(rng, 0.15))
    return [_photographed(rng, layout, conditions)]


def typed_in(seed: int) -> list[BoardSample]:
    """A form filled in on a screen, or a printed answer; at times all its digits are set as clues."""
    rng = np.random.default_rng([19, seed])
    layout = number_layout(rng, 6, 7, done=rng.choice([0, 0.3, 0.3, 0.7, 1, 1]))
    if chance(rng, 0.15):
        layout = replace(layout, clues=layout.clues | layout.marks, marks={})
    conditions = replace(_conditions(rng, layout), typed=True, candidates=chance(rng, 0.5))
    if chance(rng, 0.5):
        conditions = replace(conditions, medium="screen", backed=bool(layout.clues) and chance(rng, 0.35))
    return [_photographed(rng, layout, replace(conditions, colourful=chance(rng, 0.12)))]


def corrected(seed: int) -> list[BoardSample]:
    """A shading answer by hand, with marks that are cancelled or rubbed out, and doodles."""
    rng = np.random.default_rng([24, seed])
    black = str(rng.choice(["scribble", "scribble", "scribble", "cross", "slash", "ring", "blob", "star"]))
    layout = room_count_layout(rng, 8, 8, rng.uniform(0.15, 0.5), rng.choice([0, 0, 0.6]), False)
    conditions = replace(_conditions(rng, layout), notation=Notation(black, "dot"), messy=True)
    return [_photographed(rng, layout, conditions)]


def neatly_written(seed: int) -> list[BoardSample]:
    """A few answers that imitate the print."""
    rng = np.random.default_rng([25, seed])
    layout = number_layout(rng, 7, 7, done=rng.choice([0.05, 0.1, 0.2, 0.5]))
    return [_photographed(rng, layout, replace(_conditions(rng, layout), neat=True))]


def published(seed: int) -> list[BoardSample]:
    """A blank puzzle with as few clues as real ones have."""
    rng = np.random.default_rng([20, seed])
    layout = room_count_layout(rng, 8, 9, 0, 0, False) if chance(rng, 0.5) else number_layout(rng, 8, 8, done=0)
    conditions = replace(_conditions(rng, layout), unusual=chance(rng, 0.3), colourful=chance(rng, 0.12))
    return [_photographed(rng, layout, conditions)]


def solved_rooms(seed: int) -> list[BoardSample]:
    """A shading puzzle as published, at any stage and in any notation."""
    rng = np.random.default_rng([21, seed])
    notation = random_notation(rng)
    if chance(rng, 0.5):
        black = str(rng.choice(["fill", "fill", "shading", "tint", "star", "crown", "doodle", "framed", "letter"]))
        notation = Notation(black, str(rng.choice(["none", "none", "dot", "small cross", "small doodle", "cross"])))
    whites = 0 if notation.white == "none" else rng.choice([0.1, 0.6, 1, 1])
    layout = room_count_layout(rng, 8, 8, rng.choice([0.06, 0.2, 0.45, 0.6]), whites, chance(rng, 0.33))
    colourful = notation.black not in ("tint", "highlighter") and chance(rng, 0.15)
    conditions = replace(_conditions(rng, layout), notation=notation, messy=chance(rng, 0.35), colourful=colourful)
    if notation.black == "fill":  # printed answers are small
        conditions = replace(conditions, cell=log_uniform(rng, 13, 45))
    return [_photographed(rng, layout, conditions)]


def printed_answer(seed: int) -> list[BoardSample]:
    """A shading answer as a publisher prints it, in black, grey or pale colours; or a blank grid of coloured rooms."""
    rng = np.random.default_rng([22, seed])
    black, blank = str(rng.choice(["tint", "tint", "fill"])), chance(rng, 0.2)
    layout = room_count_layout(rng, 7, 7, 0 if blank else rng.uniform(0.35, 0.65), 0, chance(rng, 0.65))
    medium = str(rng.choice(["screen", "screen", "scan", "photo"]))
    conditions = replace(_conditions(rng, layout), medium=medium, notation=Notation(black, "none"), colourful=blank)
    return [_photographed(rng, layout, conditions)]


def highlighted(seed: int) -> list[BoardSample]:
    """A photograph of black cells in a pale colour, which must be told from shadows and from tinted rooms."""
    rng = np.random.default_rng([23, seed])
    notation = Notation(str(rng.choice(["highlighter", "tint"])), str(rng.choice(["none", "dot", "small cross"])))
    layout = room_count_layout(rng, 8, 8, rng.uniform(0.2, 0.6), 0.9 * (notation.white != "none"), chance(rng, 0.15))
    return [_photographed(rng, layout, replace(_conditions(rng, layout), medium="photo", notation=notation))]


def apps(seed: int) -> list[BoardSample]:
    """Screenshots of games under way, some of them compressed."""
    rng = np.random.default_rng([10, seed])
    cell, games = round(log_uniform(rng, 24, 60)), []
    for _ in range(APPS_A_SCREENSHOT):
        notation, draw = screens.random_app_notation(rng), rng.random()
        if draw < 0.1:
            layout = random_layout(rng, 7, 7, filled=False)
        elif draw < 0.55:
            layout = number_layout(rng, 7, 7, done=rng.choice([0, 0.05, 0.3, 0.6, 1, 1]))
        else:
            whites = 0 if notation.white == "none" else rng.choice([0.1, 0.6, 1])
            blacks = rng.choice([0, 0.06, 0.2, 0.5, 0.6] if notation.black in screens.FILLS else [0, 0.05, 0.15, 0.25])
            layout = room_count_layout(rng, 7, 7, blacks, whites * (blacks > 0), chance(rng, 0.45))
        if layout.shading and not layout.marks:
            notation = Notation("fill", "none")
        games.append(screens.random_game(rng, layout, notation, cell, f"{fonts.TRAINING} {fonts.COMMON}"))
    samples = []
    for game, (picture, mesh) in zip(games, screens.screenshots(games, cell), strict=True):
        if annotated := not game.layout.shading and chance(rng, 0.1):
            screens.annotate(rng, picture, mesh)
        if chance(rng, 0.4):
            data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 95))])[1]
            picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
        flat = _flattened(rng, picture, mesh)
        samples.append(BoardSample(game.layout, flat, game.notation, True, annotated, game.extras))
    return samples


def _conditions(rng: Rng, layout: Layout) -> Conditions:
    return Conditions(log_uniform(rng, 22 if layout.marks else 15, 56), random_medium(rng), 0.1, False, True)


def _photographed(rng: Rng, layout: Layout, conditions: Conditions) -> BoardSample:
    sheet = typeset(rng, [layout], conditions)
    for kinds, share in (
        (damage.LEGIBLE, WORN / 2 if layout.marks else WORN),
        ((*damage.HIDING, damage.sticker), HIDDEN),
    ):
        if conditions.medium != "screen" and chance(rng, share):
            _damage(rng, sheet, kinds[rng.integers(len(kinds))])
    picture, meshes = shoot(rng, sheet, conditions)
    if chance(rng, 0.08):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    flat = _flattened(rng, picture, meshes[0])
    return BoardSample(layout, flat, conditions.notation, conditions.typed, extras=sheet.extras)


def _damage(rng: Rng, sheet: Sheet, kind: damage.Damage) -> None:
    """Damage the sheet, and add to its extras the cells whose middle is hidden or has print from overleaf."""
    mesh, before = sheet.meshes[0], sheet.canvas[..., 1].copy()
    lost = kind(rng, sheet).astype(np.float32)

    def middles(layer: Array) -> Array:
        return mesh.flatten(layer, 8, 0).reshape(mesh.rows, 8, mesh.cols, 8)[:, 2:6, :, 2:6]

    if kind is damage.overleaf:
        for r, c in np.argwhere(middles(before - sheet.canvas[..., 1]).max((1, 3)) > SHOWS_THROUGH).tolist():
            sheet.extras.setdefault((r, c), "show-through")
    for r, c in np.argwhere(middles(lost).mean((1, 3)) > LOST).tolist():
        sheet.extras[r, c] = "hidden"


def _flattened(rng: Rng, picture: Array, mesh: Mesh) -> Array:
    error = rng.normal(0, rng.uniform(0.003, 0.022) * mesh.cell_size, mesh.points.shape)
    if chance(rng, CRUMPLED):
        error += (rng.random((*error.shape[:2], 1)) < 0.15) * rng.normal(0, 0.05 * mesh.cell_size, error.shape)
    return Mesh(mesh.points + error).flatten(picture, CELL, PAD / CELL)


def page_sample(seed: int) -> tuple[Array, list[Mesh]]:
    """A grey picture of a cluttered page, with every lattice on it."""
    rng = np.random.default_rng([2, seed])
    cell = log_uniform(rng, 15, 64)
    several, large = chance(rng, 0.1) and cell < 35, chance(rng, 0.15) and cell < 30
    layouts = []
    for _ in range(2 if several else 1):
        rows, cols = rng.integers(4, 17 if large else 10, 2).tolist()
        layouts.append(random_layout(rng, rows, cols, filled=chance(rng, 0.35)))
    picture, meshes = simulate(rng, layouts, Conditions(cell, random_medium(rng), rng.uniform(0.3, 3.5), True, True))
    if chance(rng, 0.12):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), meshes


def fingerprint(sources: Iterable[Path]) -> str:
    """A short name that changes with the content of any of the files, and when one comes or goes."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources if path.exists())).hexdigest()[:12]


def build(make: Callable[[int], Sample], count: int, cache: Path | None, jobs: int) -> list[Sample]:
    """`count` samples. A `cache` folder keeps them for later runs, for as long as `SOURCES` stay the same."""
    store = cache / fingerprint(SOURCES) / f"{make.__name__}.pickle" if cache else None
    samples: list[Sample] = pickle.loads(store.read_bytes()) if store and store.exists() else []
    if len(samples) < count:
        samples += map_on_cores(make, range(len(samples), count), jobs)
        if store:
            store.parent.mkdir(parents=True, exist_ok=True)
            store.write_bytes(pickle.dumps(samples))
    return samples[:count]


def mixed_boards(pages: int, cache: Path | None, jobs: int) -> list[BoardSample]:
    """About `pages` boards of all kinds."""
    shares = {ordinary: 0.055, unusual: 0.05, published: 0.06, roomless: 0.005}
    shares |= {written: 0.055, noted: 0.015, in_progress: 0.125, neatly_written: 0.025, typed_in: 0.065}
    shares |= {shaded: 0.005, blackened: 0.02, notated: 0.05, doodled: 0.025, lettered: 0.03, solved_rooms: 0.105}
    shares |= {printed_answer: 0.05, highlighted: 0.03, corrected: 0.02, two_signs: 0.05}
    shares[apps] = 0.205 / APPS_A_SCREENSHOT
    batches = (build(make, max(1, round(pages * share)), cache, jobs) for make, share in shares.items())
    return [sample for batch in batches for samples in batch for sample in samples]
