"""A sheet beside its clean page: where the page lies in the sheet's picture, and what ink was added to it."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.transform import ProjectiveTransform, estimate_transform

from vision.arrays import Array
from vision.cells.board import Board, cut_board, tiles
from vision.cells.lines import half_edges, sharpness
from vision.mesh import TURNS, Mesh, turn

INNER = 24  # pixels of a board's cell that are clear of its lines
MIN_LINE_SHARE = 0.3  # of a thin line's usual sharpness; light and focus alone take away less
PRINT_SPREAD = 5  # pixels of a board by which print may be blurred or displaced in a sheet


def fit_page(clean: Sequence[Mesh], seen: Sequence[Mesh]) -> ProjectiveTransform:
    """The view that takes the clean page's (x, y) to the sheet's, from grids that were found in both."""
    source, target = (np.vstack([mesh.points.reshape(-1, 2) for mesh in meshes]) for meshes in (clean, seen))
    return estimate_transform("projective", source, target)


def carried(mesh: Mesh, view: ProjectiveTransform) -> Mesh:
    """Where a grid of the clean page should lie in the sheet."""
    return Mesh(view(mesh.points.reshape(-1, 2)).reshape(mesh.points.shape))


def added_ink(picture: Array, mesh: Mesh, clean: tuple[Array, Mesh] | None) -> Array:
    """The darkness in each cell that the `clean` picture and grid lack: (rows, cols, INNER, INNER), 0 to 1."""
    ink = _board_darkness(picture, mesh)
    if clean:
        ink -= cv2.dilate(_board_darkness(*clean), np.ones((PRINT_SPREAD, PRINT_SPREAD), np.uint8))
    return np.asarray(tiles(np.maximum(ink, 0)[..., None], INNER)[:, :, 0])


def _board_darkness(picture: Array, mesh: Mesh) -> Array:
    """In the darkest colour, where a highlighter shows too."""
    return np.asarray(1 - cut_board(picture, mesh).colour.min(2).astype(np.float32) / 255)


def lacks_lines(board: Board, shaded: Array) -> Array:
    """The cells where some of the lines around are gone, so that the writing may be too: under glare, a thumb or paper.

    No line is looked for between two cells of the mask `shaded`.
    """
    gone = []
    for ink, black in ((board.ink[..., 0], shaded), (board.ink[..., 0].T, shaded.T)):
        seen = sharpness(half_edges(ink))
        halves = (seen < MIN_LINE_SHARE * np.quantile(seen, 0.25)).sum(1)
        halves[:, 1:-1] *= ~(black[:, :-1] & black[:, 1:])
        gone.append(halves[:, :-1] + halves[:, 1:])
    return np.asarray(gone[0] + gone[1].T >= 2)


def is_mirrored(mesh: Mesh) -> bool:
    return cv2.contourArea(mesh.outline, oriented=True) < 0


def reduced(picture: Array, side: int) -> tuple[Array, float]:
    """The picture with at most `side` pixels along its longer side, and the factor that this took."""
    scale = min(1, side / max(picture.shape[:2]))
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA), scale


def upright(picture: Array, meshes: Sequence[Mesh], side: int) -> tuple[Array, list[Mesh]]:
    """The picture `reduced`, and turned so that the first of its grids stands upright; and the grids in it."""
    small, scale = reduced(picture, side)
    if not meshes:
        return small, []
    size = np.array(small.shape[1::-1])
    turned = [
        [_turned(mesh.scaled(scale).points, orientation, size) for mesh in meshes] for orientation in range(TURNS)
    ]
    orientation = max(
        range(TURNS),
        key=lambda orientation: (Mesh(turned[orientation][0]).corners * [[-1, -1], [1, -1], [1, 1], [-1, 1]]).sum(),
    )
    return np.ascontiguousarray(turn(small, orientation)), list(map(Mesh, turned[orientation]))


def _turned(points: Array, orientation: int, size: Array) -> Array:
    """Where (x, y) points of a picture of `size` (width, height) lie after `turn(picture, orientation)`."""
    (x, y), (width, height) = np.moveaxis(points, -1, 0), size
    x = width - 1 - x if orientation >= 4 else x
    for _ in range(orientation % 4):
        x, y, width, height = y, width - 1 - x, height, width
    return np.stack([x, y], -1)
