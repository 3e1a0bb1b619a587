"""What the cell network should say of each cell: a boolean per output, true for every answer that is accepted."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from training.networks.corpus import NAMELESS, BoardSample
from training.simulator.layouts import BLOCKED, Cell
from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.cells.glyphs import BLANK, DOTTED, ENDS, FORMS, INNER, LETTERS, OUTPUTS, PLAIN, PRINTED, SHADED, WRITTEN

FILLS = "shading", "fill", "scribble", "highlighter", "blob", "tint", "white tint"
FORM_OF = dict.fromkeys(FILLS, "fill") | dict.fromkeys(NAMELESS, "other")
FORM_OF |= {"small doodle": "small other", "letter": "other", "small letter": "small other"}
FORM_OF |= {"crown": "star", "icon": "other"}
FAINTEST_FILL = 0.12  # of the print's darkness; less is left of a wide grey area, which is taken for a shadow
STRONG_TINT = 0.28  # darkness from which a tinted or blotted cell looks like a shaded one


def accept(target: Array, head: str, choices: Iterable[int] | None) -> None:
    """Accept only the `choices` from one head; with None, anything."""
    target[OUTPUTS[head]] = choices is None
    target[OUTPUTS[head]][list(choices or ())] = True


def targets(sample: BoardSample, board: Board) -> Array:
    """Shape (rows, cols, outputs), for the grid held upright."""
    accepted = np.ones((*board.shape, ENDS[-1]), bool)
    tinted = _strongly_tinted(board)
    bare = 1 - tiles(board.colour, INNER).min(2).mean((2, 3)) / 255 < FAINTEST_FILL * board.contrast
    for r, c in np.ndindex(board.shape):
        _accept_glyph(accepted[r, c], sample, (r, c))
        extra = sample.extras.get((r, c))
        if extra != "hidden":
            accept(accepted[r, c], "struck", [int(extra in ("cancelled", "corrected"))])
        if not sample.annotated and extra not in ("cancelled", "corrected", "foreign"):
            _accept_mark(accepted[r, c], sample, (r, c), bool(tinted[r, c]), bool(bare[r, c]))
    return accepted


def _accept_glyph(target: Array, sample: BoardSample, cell: Cell) -> None:
    layout = sample.layout
    kind, symbol = PRINTED, layout.clues.get(cell)
    if not layout.shading and cell in layout.marks:
        kind, symbol = PRINTED if sample.typed else WRITTEN, layout.marks[cell]
    if symbol is None:
        accept(target, "kind", [BLANK, WRITTEN] if _is_letter(sample, cell) else [BLANK])
        return
    for head, choices in {"kind": [kind], "orientation": [0], **digit_heads(symbol)}.items():
        accept(target, head, choices)


def digit_heads(symbol: int | str) -> dict[str, list[int]]:
    """What the two heads of a value should say."""
    tens, units = divmod(symbol, 10) if isinstance(symbol, int) else (0, 10 + LETTERS.index(symbol))
    return {"tens": [tens], "units": [units]}


def forms_at(sample: BoardSample, cell: Cell) -> list[str]:
    """The forms that the mark in a cell may have; "none" if it has no mark."""
    layout, notation = sample.layout, sample.notation
    mark = layout.marks.get(cell) if layout.shading else None
    if layout.rooms[cell] == BLOCKED or (mark == 1 and notation is None):
        return ["fill"]
    if mark is None:
        return ["none"]
    if notation is None:
        return ["dot", "small ring", "small cross"]
    name = notation.black if mark else notation.white
    return ["line", "dash"] if name == "lines" else [FORM_OF.get(name, name)]  # a line that joins no other is a dash


def _accept_mark(target: Array, sample: BoardSample, cell: Cell, tinted: bool, bare: bool) -> None:
    layout, forms = sample.layout, forms_at(sample, cell)
    if forms == ["fill"] and bare:
        forms.append("none")
    if _is_letter(sample, cell) and cell not in layout.clues:
        forms.append("none")
    if tinted:
        forms.append("fill")
    accept(target, "shade", {{"none": PLAIN, "fill": SHADED}.get(form, DOTTED) for form in forms})
    if layout.shading or sample.typed or cell not in layout.marks:  # a pencilled 1 is a fine slash
        accept(target, "form", [FORMS.index(form) for form in forms])


def _is_letter(sample: BoardSample, cell: Cell) -> bool:
    """Whether the cell has a sign that, seen alone, may as well be a written digit or a note."""
    notation, mark = sample.notation, sample.layout.marks.get(cell)
    return notation is not None and mark is not None and (notation.black if mark else notation.white).endswith("letter")


def _strongly_tinted(board: Board) -> Array:
    """Cells that are inked all over and differ from the usual cell: neither a shadow nor a dark theme does both."""
    inked = np.median(tiles(board.ink, INNER)[:, :, 0, ::3, ::3], (2, 3))
    tone = np.median(tiles(board.flat, INNER)[:, :, 1, ::3, ::3], (2, 3))
    return np.asarray((inked > STRONG_TINT) & (np.abs(tone - np.quantile(tone, 0.8)) > STRONG_TINT * tone.max() / 2))
