"""Turn a flat page into a screenshot, a scan or a photograph."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np
from skimage.transform import ProjectiveTransform

from training.simulator.canvas import Rng, chance, clouds, log_uniform, tint
from training.simulator.sheet import Sheet
from vision.arrays import Array
from vision.mesh import Mesh

Shot = tuple[Array, list[Mesh]]  # a BGR picture, and where the sheet's grids lie in it
STEEPEST = np.radians(35)
DESK = np.array([0.8, 0.83, 0.85]), (0.2, 0.29, 0.4)  # the colours of paper and wood in a well-lit photo


def screenshot(rng: Rng, sheet: Sheet, scale: float) -> Shot:
    size = np.round(np.array(sheet.canvas.shape[1::-1]) * scale).astype(int)
    picture = cv2.resize(sheet.canvas, tuple(size), interpolation=cv2.INTER_AREA)
    if chance(rng, 0.25):
        picture = rng.uniform(0.75, 1) - picture * rng.uniform(0.65, 0.75)
    meshes = [mesh.scaled(size / sheet.canvas.shape[1::-1]) for mesh in sheet.meshes]
    picture = np.clip(picture * 255, 0, 255).astype(np.uint8)
    return (_compressed(rng, picture) if chance(rng, 0.3) else picture), meshes


def photograph(rng: Rng, sheet: Sheet, scale: float, medium: str, detail: float, harsh: bool) -> Shot:
    """Take the page at about `scale` picture pixels to a page pixel.

    Blur is bounded by `detail`, the smallest print's height in cells; `harsh` allows more blur and noise.
    """
    flatbed, kind_light = medium == "scan", medium != "photo"
    height, width = sheet.canvas.shape[:2]
    cell = sheet.meshes[0].cell_size * scale
    view, size = _viewpoint(rng, width, height, scale, flatbed)
    bend = _bend(rng, width, height, sheet.meshes[0].cell_size, 0.25 if flatbed else 1.0)
    step = 8
    coarse = np.dstack(np.meshgrid(*((np.arange(-(-n // step) + 2) - 0.5) * step - 0.5 for n in size)))
    flat = view.inverse(coarse.reshape(-1, 2)).reshape(coarse.shape)
    places = cv2.resize((flat + bend(flat)).astype(np.float32), None, fx=step, fy=step)
    places = np.ascontiguousarray(places[step : step + size[1], step : step + size[0]])
    paper = tint(rng, rng.uniform(0, 0.2)) * rng.uniform(0.85, 1)
    page = cv2.GaussianBlur(sheet.canvas, (0, 0), max(0.3, 0.38 / scale))
    table = tuple(tint(rng, 0.4) * rng.uniform(0.05, 0.9)) if not flatbed else (1, 1, 1)
    if medium == "desk":
        paper, table = DESK
    picture: Array = cv2.remap(page, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderValue=table)
    picture *= cv2.merge([_light(rng, picture.shape, cell, kind_light)] * 3) * paper.astype(np.float32)
    meshes = []
    for mesh in sheet.meshes:
        points = mesh.points
        for _ in range(25):  # the bend is mild enough for plain iteration to invert it
            points = (points + mesh.points - bend(points)) / 2
        meshes.append(Mesh(view(points.reshape(-1, 2)).reshape(points.shape)))
    return _sensor(rng, picture, cell * min(detail, 0.55), kind_light, harsh), meshes


def _viewpoint(rng: Rng, width: int, height: int, scale: float, flatbed: bool) -> tuple[ProjectiveTransform, Array]:
    tilt, axis = (0.0 if flatbed else STEEPEST * rng.random() ** 1.4), rng.uniform(0, 2 * np.pi)
    spin = rng.normal(0, 0.02 if flatbed else 0.1) if flatbed or chance(rng, 0.85) else rng.uniform(-0.7, 0.7)
    pose = cv2.Rodrigues(np.array([0, 0, spin]))[0] @ cv2.Rodrigues(tilt * np.array([np.cos(axis), np.sin(axis), 0]))[0]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], float)
    space = (corners - corners.mean(0)) @ pose[:, :2].T
    distance = max(width, height) * rng.uniform(1.3, 2.5)
    seen = space[:, :2] * scale * distance / (distance + space[:, 2:])
    border = 0 if flatbed else rng.uniform(0, 0.04) * max(width, height) * scale
    seen += border - seen.min(0)
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    return ProjectiveTransform(matrix), np.ceil(seen.max(0) + border).astype(int)


def _bend(rng: Rng, width: int, height: int, cell: float, strength: float) -> Callable[[Array], Array]:
    """How far the page is displaced at given points: a curl into the spine, and gentle waves."""
    curl = strength * rng.uniform(0.2, 1) * chance(rng, 0.55)
    span, side, eye = width * rng.uniform(0.12, 0.35), rng.choice([-1, 1]), height * rng.uniform(-0.3, 1.3)
    waves = rng.normal(0, 2.5 / max(width, height, 10 * cell), (3, 2)), rng.uniform(0, 6.3, 3)
    sway = rng.normal(0, 0.07 * cell * strength, (3, 2))

    def displace(points: Array) -> Array:
        depth = curl * np.exp(-np.maximum(points[..., 0] if side > 0 else width - points[..., 0], 0) / span)
        into_spine = np.dstack([-side * 0.55 * span * depth, (points[..., 1] - eye) / height * 0.4 * span * depth])
        return np.asarray(into_spine + np.sin(points @ waves[0].T + waves[1]) @ sway)

    return displace


def _light(rng: Rng, shape: tuple[int, ...], cell: float, even: bool) -> Array:
    small = (shape[0] // 2 + 1, shape[1] // 2 + 1)
    light = np.exp(clouds(rng, small, max(small) / 2) * rng.uniform(0, 0.04 if even else 0.18))
    light *= 1 + clouds(rng, small, rng.uniform(1, 4)) * rng.uniform(0, 0.025)
    if even:
        return cv2.resize(light * rng.uniform(0.95, 1.25), shape[1::-1])
    if chance(rng, 0.4):
        shadow = (clouds(rng, small, max(small) / rng.uniform(1, 2.5)) > 0.3).astype(np.float32)
        light *= 1 - rng.uniform(0.2, 0.62) * cv2.GaussianBlur(shadow, (0, 0), cell * log_uniform(rng, 0.02, 0.25))
    return cv2.resize(light * rng.uniform(0.42, 1.1), shape[1::-1])


def _sensor(rng: Rng, picture: Array, detail: float, steady: bool, harsh: bool) -> Array:
    blur = max(0.3, detail * rng.uniform(0, 0.04 if steady else 0.15 if harsh and chance(rng, 0.45) else 0.07))
    linear = chance(rng, 0.5)  # lenses blur light, not its encoding, which thins dark strokes
    picture = picture * picture if linear else picture
    picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.7, 1), sigmaY=blur * rng.uniform(0.7, 1))
    if not steady and chance(rng, 0.15):
        shake = rng.normal(0, detail * (0.06 if harsh else 0.035), 2).clip(-6, 6)
        kernel = _smear(shake)
        picture = cv2.filter2D(picture, -1, kernel)
    picture = cv2.sqrt(np.maximum(picture, 0)) if linear else picture
    noise = rng.uniform(0, 0.03 if harsh else 0.022) * rng.uniform(0.4, 1)
    picture += clouds(rng, picture.shape, rng.uniform(1, 2))[..., None] * noise * (picture + 0.1)
    if chance(rng, 0.35):
        gain = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + gain, cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2.5)), -gain, 0)
    if steady and detail > 16 and chance(rng, 0.2):
        paper = float(np.median(picture[::8, ::8]))  # a scanner app whitens it; harshly, faint ink goes too
        picture = (picture - 0.75 * paper) * 5 + 0.3 if harsh else (picture - paper) * 1.5 + 1
    haze = rng.uniform(0, 0.12)
    return _compressed(rng, np.clip((picture * (1 - haze) + haze * 0.6) * 255, 0, 255).astype(np.uint8))


def _smear(shake: Array) -> Array:
    """The smear of a camera that moved from -shake to shake, in (x, y) pixels."""
    kernel = np.zeros((15, 15), np.float32)
    for x, y in np.round(7 + np.linspace(-shake, shake, 15)).astype(int):
        kernel[y, x] += 1 / 15
    return kernel


def _compressed(rng: Rng, picture: Array) -> Array:
    data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 95))])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
