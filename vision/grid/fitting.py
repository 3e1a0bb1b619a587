"""Fit a page through the vertices that were seen.

The model is a homography, plus a smooth warp, plus a local correction. The warp is a sum of Legendre polynomials
in the two grid coordinates, whose coefficients c minimise

    sum of weight * |residual|^2  +  penalty * sum of (order / 3)^4 * |c|^2

by iteratively reweighted least squares. The weights fall off with the residual, so that outliers drop out.

Where an affine map alone fits the inner vertices, it is the model: the crossings on a frame are the least exact.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

FEWEST_VERTICES = 6
MOST_DEGREE = 7  # of the warp along one axis; it gains a degree for every three cells
PENALTIES = 1.0, 1.0, 0.3, 0.1, 0.03  # annealed, so that outliers are dropped before the warp can bend to meet them
EXACT, NEARLY_ALL = 0.03, 0.85  # cells by which the network misses a crossing on a screen, and how seldom by more
OUTLIER = 0.08  # cells; the residual at which a vertex has half its weight in the warp
CREASE = 0.14  # cells; likewise in the local correction
CREASE_SIGMA = 0.55  # cells over which that correction is smoothed


def fit_mesh(places: Array, points: Array, rows: int, cols: int) -> Mesh | None:
    """The mesh through vertices at (col, row) `places` that were seen at (x, y) `points`."""
    if len(places) < FEWEST_VERTICES or np.ptp(places, axis=0).min() < 1:
        return None
    homography = cv2.findHomography(places.astype(np.float32), points.astype(np.float32))[0]
    if homography is None:
        return None
    lattice = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0)))
    flat = Mesh(cv2.perspectiveTransform(lattice, homography))
    cell = flat.cell_size
    if not cv2.isContourConvex(flat.corners.astype(np.float32)) or cell < 2:
        return None
    inner = ((places > 0) & (places < (cols, rows))).all(1)
    if (affine := _fit_affine(places[inner], points[inner], cell)) is not None:
        return Mesh(cv2.transform(lattice, affine))
    seen = places[:, 1], places[:, 0]
    offsets = (points - flat.points[seen]) / cell
    warp = _fit_warp(lattice, seen, offsets)
    # Creases, uneven ruling and the last turn into a spine are real, but no polynomial has them.
    residuals, weights = np.zeros_like(warp), np.zeros_like(warp[..., :1])
    residuals[seen] = offsets - warp[seen]
    weights[seen] = _robust_weights(residuals[seen], CREASE)
    return Mesh(flat.points + (warp + local_mean(residuals, weights, CREASE_SIGMA)) * cell)


def _fit_affine(places: Array, points: Array, cell: float) -> Array | None:
    """The matrix that puts nearly all the places on their points, as in a screenshot; None if there is none."""
    if len(places) < FEWEST_VERTICES:
        return None
    matrix, inliers = cv2.estimateAffine2D(
        places.astype(np.float32), points.astype(np.float32), ransacReprojThreshold=EXACT * cell, maxIters=20
    )
    return matrix if matrix is not None and inliers.mean() >= NEARLY_ALL else None


def _fit_warp(lattice: Array, seen: tuple[Array, Array], offsets: Array) -> Array:
    """The smooth (x, y) offset of every vertex, from the `offsets` of those `seen`."""
    size = lattice[-1, -1]
    degrees = [min(int(cells) // 3 + 1, MOST_DEGREE) for cells in size]
    across, down = np.moveaxis(lattice * 2 / size - 1, 2, 0)
    basis = np.polynomial.legendre.legvander2d(across, down, degrees)
    order = np.add.outer(np.arange(degrees[0] + 1), np.arange(degrees[1] + 1)).ravel()
    roughness = np.diag((order / 3) ** 4 + 0.01)
    design, weights = basis[seen], np.ones((len(offsets), 1))
    for penalty in PENALTIES:
        coefficients = np.linalg.solve(
            design.T @ (design * weights) + penalty * roughness, design.T @ (offsets * weights)
        )
        weights = _robust_weights(offsets - design @ coefficients, OUTLIER)
    return np.asarray(basis @ coefficients)


def _robust_weights(residuals: Array, scale: float) -> Array:
    """1 / (1 + (|residual| / scale)^4) for (x, y) residuals, with a last axis of length 1."""
    return np.asarray(1 / (1 + (np.linalg.norm(residuals, axis=-1, keepdims=True) / scale) ** 4))


def local_mean(residuals: Array, weights: Array, sigma: float) -> Array:
    """A weighted Gaussian mean over neighbouring vertices, which shrinks to 0 where few have weight."""
    sums = cv2.GaussianBlur(np.dstack([residuals * weights, weights]), (3, 3), sigma, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(sums[..., :2] / (sums[..., 2:] + 0.1))
