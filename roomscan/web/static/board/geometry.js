// Places in a picture. Points are [x, y], boxes [x, y, width, height], and corners go clockwise from the top left.
// A turn is the matrix [a, b, c, d] that shows a picture upright: a quarter turn or a mirroring, so nothing blurs.

export const NO_TURN = [1, 0, 0, 1];

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const turned = ([a, b, c, d], [x, y]) => [a * x + c * y, b * x + d * y];
export const turnedBack = ([a, b, c, d], point) => turned([a, c, b, d], point);
export const turnedBox = (turn, box) => boxAround(boxCorners(box).map((point) => turned(turn, point)));
export const pictureBox = ({ width, height }) => [-0.5, -0.5, width, height]; // pixel centres are whole numbers

export const boxCorners = ([x, y, width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

export const cornersOf = (mesh) => [mesh[0][0], mesh[0].at(-1), mesh.at(-1).at(-1), mesh.at(-1)[0]];
export const middleOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** Twice the area of a triangle; above 0 if it goes clockwise. */
export const signedArea = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export function contains(corners, point) {
  const sides = corners.map((corner, index) => Math.sign(signedArea(corner, corners.at(index - 1), point)));
  return sides.every((side) => side === sides[0]);
}

/** Whether two outlines are of one grid, wherever they start. */
export const overlap = (a, b) => contains(a, middleOf(b)) || contains(b, middleOf(a));

/** The turn that brings a grid with these corners nearest to upright. */
export function turnOf([topLeft, topRight, bottomRight]) {
  const [x, y] = [topRight[0] - topLeft[0], topRight[1] - topLeft[1]];
  const [cos, sin] = Math.abs(x) >= Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)];
  const flip = Math.sign(signedArea(topLeft, topRight, bottomRight));
  return [cos, -sin * flip, sin, cos * flip];
}

/** The same corners, clockwise from the one that is shown at the top left. */
export function asShown(corners, turn) {
  const shown = corners.map((corner) => turned(turn, corner));
  const ring = signedArea(...shown) > 0 ? shown : shown.toReversed();
  const sums = ring.map(([x, y]) => x + y);
  const first = sums.indexOf(Math.min(...sums));
  return [...ring.slice(first), ...ring.slice(0, first)].map((corner) => turnedBack(turn, corner));
}
