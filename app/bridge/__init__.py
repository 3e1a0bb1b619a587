"""The part of `cv2` that reading a picture uses, over OpenCV.js. The app installs this package under that name.

Names and defaults are those of `cv2`. `tests/app/test_bridge.py` compares each function with the real one, and fails
when the reader calls one that is not here.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import dnn as dnn
from .constants import *  # noqa: F403
from .constants import BORDER_CONSTANT, BORDER_DEFAULT, CV_32F, INTER_LINEAR, NORM_L2, RANSAC
from .crossing import OUT, OUT_LIST, Array, Arrays, InOut, call
from .crossing import error as error

Pair = Sequence[float]
Box = tuple[Pair, Pair, float]  # middle, size and angle


def _written(name: str, *arguments: Any) -> Array:
    """The one array that a function writes."""
    result: Array = call(name, *arguments)[1]
    return result


def _size(pair: Pair | None) -> dict[str, float]:
    width, height = (0, 0) if pair is None else pair
    return {"width": width, "height": height}


def _point(pair: Pair) -> dict[str, float]:
    return {"x": pair[0], "y": pair[1]}


def _scalar(value: float | Sequence[float]) -> list[float]:
    return [*np.ravel(value), 0, 0, 0][:4]


def _points(array: Array) -> Array:
    """Points as a column with two channels, which all of OpenCV.js takes."""
    return array.reshape(-1, 1, 2)


# Pixel by pixel


def cvtColor(src: Array, code: int) -> Array:
    return _written("cvtColor", src, OUT, code)


def convertScaleAbs(src: Array, *, alpha: float = 1, beta: float = 0) -> Array:
    return _written("convertScaleAbs", src, OUT, alpha, beta)


def compare(src1: Array, src2: Array, cmpop: int) -> Array:
    return _written("compare", src1, src2, OUT, cmpop)


def divide(src1: Array, src2: Array, *, scale: float = 1) -> Array:
    return _written("divide", src1, src2, OUT, scale)


def multiply(src1: Array, src2: Array, *, scale: float = 1) -> Array:
    return _written("multiply", src1, src2, OUT, scale)


def max(src1: Array, src2: Array) -> Array:
    return np.asarray(np.maximum(src1, src2))


def split(m: Array) -> tuple[Array, ...]:
    return tuple(np.moveaxis(np.atleast_3d(m), 2, 0).copy())


def merge(mv: Sequence[Array]) -> Array:
    return np.dstack(mv)


def transpose(src: Array) -> Array:
    return _written("transpose", src, OUT)


def flip(src: Array, flipCode: int, dst: Array | None = None) -> Array:
    dst = np.empty_like(src) if dst is None else dst
    dst[:] = _written("flip", src, OUT, flipCode)
    return dst


# Filters


def blur(src: Array, ksize: Pair, *, borderType: int = BORDER_DEFAULT) -> Array:
    return _written("blur", src, OUT, _size(ksize), _point((-1, -1)), borderType)


def GaussianBlur(src: Array, ksize: Pair, sigmaX: float, *, borderType: int = BORDER_DEFAULT) -> Array:
    return _written("GaussianBlur", src, OUT, _size(ksize), sigmaX, 0, borderType)


def medianBlur(src: Array, ksize: int) -> Array:
    return _written("medianBlur", src, OUT, ksize)


def Sobel(src: Array, ddepth: int, dx: int, dy: int, *, ksize: int = 3) -> Array:
    return _written("Sobel", src, OUT, ddepth, dx, dy, ksize)


def adaptiveThreshold(
    src: Array, maxValue: float, adaptiveMethod: int, thresholdType: int, blockSize: int, C: float
) -> Array:
    return _written("adaptiveThreshold", src, OUT, maxValue, adaptiveMethod, thresholdType, blockSize, C)


def getStructuringElement(shape: int, ksize: Pair) -> Array:
    element: Array = call("getStructuringElement", shape, _size(ksize))[0]
    return element


def dilate(src: Array, kernel: Array, *, iterations: int = 1) -> Array:
    return _written("dilate", src, OUT, kernel, _point((-1, -1)), iterations)


def erode(src: Array, kernel: Array, *, iterations: int = 1) -> Array:
    return _written("erode", src, OUT, kernel, _point((-1, -1)), iterations)


def morphologyEx(src: Array, op: int, kernel: Array) -> Array:
    return _written("morphologyEx", src, OUT, op, kernel)


# Resampling


def resize(src: Array, dsize: Pair | None, *, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> Array:
    return _written("resize", src, OUT, _size(dsize), fx, fy, interpolation)


def remap(
    src: Array, map1: Array, map2: Array | None, interpolation: int, *, borderMode: int = BORDER_CONSTANT
) -> Array:
    return _written("remap", src, OUT, map1, np.empty((0, 0)) if map2 is None else map2, interpolation, borderMode)


def warpPerspective(
    src: Array, M: Array, dsize: Pair, *, flags: int = INTER_LINEAR, borderMode: int = BORDER_CONSTANT
) -> Array:
    return _written("warpPerspective", src, OUT, M, _size(dsize), flags, borderMode)


def getRectSubPix(image: Array, patchSize: Pair, center: Pair) -> Array:
    return _written("getRectSubPix", image, _size(patchSize), _point(center), OUT)


# Geometry


def getPerspectiveTransform(src: Array, dst: Array) -> Array:
    matrix: Array = call("getPerspectiveTransform", _points(src), _points(dst))[0]
    return matrix


def perspectiveTransform(src: Array, m: Array) -> Array:
    return _written("perspectiveTransform", src, OUT, m)


def transform(src: Array, m: Array) -> Array:
    return _written("transform", src, OUT, m)


def findHomography(
    srcPoints: Array, dstPoints: Array, method: int = 0, ransacReprojThreshold: float = 3
) -> tuple[Array | None, Array | None]:
    matrix, inliers = call("findHomography", _points(srcPoints), _points(dstPoints), method, ransacReprojThreshold, OUT)
    return matrix, inliers


def estimateAffine2D(
    from_: Array, to: Array, *, method: int = RANSAC, ransacReprojThreshold: float = 3, maxIters: int = 2000
) -> tuple[Array | None, Array | None]:
    points = _points(from_), _points(to)
    matrix, inliers = call("estimateAffine2D", *points, OUT, method, ransacReprojThreshold, maxIters)
    return matrix, inliers


def batchDistance(src1: Array, src2: Array, dtype: int, *, normType: int = NORM_L2, K: int) -> tuple[Array, Array]:
    """The distances and indices of the K rows of `src2` that lie nearest to each row of `src1`. OpenCV.js lacks it."""
    if (dtype, normType) != (CV_32F, NORM_L2):
        raise error("batchDistance gives only Euclidean distances, as float32")
    distances = np.sqrt(sum((own[:, None] - other) ** 2 for own, other in zip(src1.T, src2.T, strict=True)))
    rows, found, nearest = np.arange(len(src1)), [], []
    for _ in range(min(K, len(src2))):
        nearest.append(distances.argmin(1))
        found.append(distances[rows, nearest[-1]])
        distances[rows, nearest[-1]] = np.inf
    return np.stack(found, 1), np.stack(nearest, 1).astype(np.int32)


# Shapes


def connectedComponents(image: Array, *, connectivity: int = 8) -> tuple[int, Array]:
    count, labels = call("connectedComponents", image, OUT, connectivity)
    return count, labels


def connectedComponentsWithStats(image: Array, *, connectivity: int = 8) -> tuple[int, Array, Array, Array]:
    count, labels, stats, middles = call("connectedComponentsWithStats", image, OUT, OUT, OUT, connectivity)
    return count, labels, stats, middles


def findContours(image: Array, mode: int, method: int) -> tuple[tuple[Array, ...], Array | None]:
    _, contours, hierarchy = call("findContours", image, OUT_LIST, OUT, mode, method)
    return tuple(map(_points, contours)), hierarchy


def convexHull(points: Array) -> Array:
    return _points(_written("convexHull", _points(points), OUT))


def approxPolyDP(curve: Array, epsilon: float, closed: bool) -> Array:
    return _points(_written("approxPolyDP", _points(curve), OUT, epsilon, closed))


def arcLength(curve: Array, closed: bool) -> float:
    return float(call("arcLength", _points(curve), closed)[0])


def contourArea(contour: Array, oriented: bool = False) -> float:
    return float(call("contourArea", _points(contour), oriented)[0])


def isContourConvex(contour: Array) -> bool:
    return bool(call("isContourConvex", _points(contour))[0])


def pointPolygonTest(contour: Array, pt: Pair, measureDist: bool) -> float:
    return float(call("pointPolygonTest", _points(contour), _point(pt), measureDist)[0])


def boundingRect(array: Array) -> tuple[int, int, int, int]:
    box = call("boundingRect", array)[0]
    return box["x"], box["y"], box["width"], box["height"]


def minAreaRect(points: Array) -> Box:
    box = call("minAreaRect", _points(points))[0]
    x, y, width, height = (float(value) for part in ("center", "size") for value in box[part].values())
    return (x, y), (width, height), float(box["angle"])


def boxPoints(box: Box) -> Array:
    corners = call("boxPoints", {"center": _point(box[0]), "size": _size(box[1]), "angle": box[2]})[0]
    return np.array([(corner["x"], corner["y"]) for corner in corners], np.float32)


def moments(array: Array) -> dict[str, float]:
    return {name: float(value) for name, value in call("moments", array)[0].items()}


def fillPoly(img: Array, pts: Sequence[Array], color: float | Sequence[float]) -> Array:
    img[:] = _written("fillPoly", InOut(img), Arrays([_points(one) for one in pts]), _scalar(color))
    return img


def fillConvexPoly(img: Array, points: Array, color: float | Sequence[float]) -> Array:
    img[:] = _written("fillConvexPoly", InOut(img), _points(points), _scalar(color))
    return img
