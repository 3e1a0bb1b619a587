// Follow a flat part of one frame through the later ones: inverse compositional Lucas-Kanade alignment of a
// homography, from coarse to fine. Homographies are DOMMatrix objects, which CSS takes as they are.

import { COARSEST } from "./pyramid.js";

const LEVELS = [COARSEST, COARSEST - 1, COARSEST - 2];
const PATCHES = 22; // across and down the box; each gives the point with its steepest slope
const TRIED = [1 / 6, 3 / 6, 5 / 6]; // places across and down a patch
const ROUNDS = 6; // at most, on each level
const SETTLED = 0.05; // pixels of a level by which a last round moves the box
const DAMPING = 0.002; // keeps a step small along a direction that the picture says little about
const SEARCH = 10; // pixels of the coarsest level, each way: an eighth of the frame
const SEARCHED_POINTS = 4; // every so many
const CLOSE = 0.8; // correlation from which no wider search is made
const LOCKED = 0.5; // correlation from which the box has been found
const MIN_IN_VIEW = 0.25; // of its points

export class Tracker {
  isLocked = false;

  /** `box` lies in the frame of `pyramid`, and `motion` is a guess of how that has moved since. */
  constructor(pyramid, box, motion = new DOMMatrix()) {
    const [left, top, width, height] = box;
    this.radius = Math.max(width, height) / 2;
    this.home = new DOMMatrix().translate(left + width / 2, top + height / 2).scale(this.radius);
    this.pose = motion.multiply(this.home); // from the box, about -1 to 1, to the latest frame
    this.points = Object.fromEntries(LEVELS.map((level) => [level, choosePoints(pyramid, level, box, this.radius)]));
  }

  /** From the first frame's pixels to the latest one's. */
  get motion() {
    return this.pose.multiply(this.home.inverse());
  }

  /** A box that is not found keeps its last pose, and is looked for there in the next frame. */
  follow(pyramid) {
    let found = this.#align(pyramid, this.pose);
    if (found.correlation < CLOSE) {
      const searched = this.#align(pyramid, this.#search(pyramid));
      if (searched.correlation > found.correlation) found = searched;
    }
    this.isLocked = found.correlation >= LOCKED;
    if (this.isLocked) this.pose = found.pose;
  }

  #align(pyramid, pose) {
    for (const level of LEVELS) {
      for (let round = 0; round < ROUNDS; round++) {
        const step = bestStep(this.points[level], valuesAt(pyramid, level, this.points[level], pose));
        pose = pose.multiply(homography(step).inverse());
        if (!(Math.hypot(...step) * this.radius > SETTLED * pyramid.step(level))) break;
      }
    }
    const points = this.points[LEVELS.at(-1)];
    return { pose, correlation: correlation(points, valuesAt(pyramid, LEVELS.at(-1), points, pose)) };
  }

  /** The best of all shifts near the last pose, for a jerk that alignment alone would not follow. */
  #search(pyramid) {
    const points = this.points[COARSEST].filter((_, index) => index % SEARCHED_POINTS === 0);
    const step = pyramid.step(COARSEST);
    let best = { pose: this.pose, score: 0 };
    for (let down = -SEARCH; down <= SEARCH; down++) {
      for (let across = -SEARCH; across <= SEARCH; across++) {
        const pose = new DOMMatrix().translate(across * step, down * step).multiply(this.pose);
        const score = correlation(points, valuesAt(pyramid, COARSEST, points, pose));
        if (score > best.score) best = { pose, score };
      }
    }
    return best.pose;
  }
}

/** The detail at each { x, y } after a homography. */
export function valuesAt(pyramid, level, points, { m11, m12, m14, m21, m22, m24, m41, m42, m44 }) {
  return points.map(({ x, y }) => {
    const depth = m14 * x + m24 * y + m44;
    return pyramid.detail(level, (m11 * x + m21 * y + m41) / depth, (m12 * x + m22 * y + m42) / depth);
  });
}

const homography = ([a, b, c, d, e, f, g, h]) =>
  new DOMMatrix([1 + a, d, 0, g, b, 1 + e, 0, h, 0, 0, 1, 0, c, f, 0, 1]);

/** Each with its value, and in `slopes` how that changes with each of a homography's eight numbers. */
function choosePoints(pyramid, level, [left, top, width, height], radius) {
  const step = pyramid.step(level);
  const pointAt = (across, down) => {
    const detail = (right, below) => pyramid.detail(level, across + right * step, down + below * step);
    const [dx, dy] = [detail(1, 0) - detail(-1, 0), detail(0, 1) - detail(0, -1)].map((d) => (d * radius) / step / 2);
    const [x, y] = [(across - left - width / 2) / radius, (down - top - height / 2) / radius];
    const outward = dx * x + dy * y;
    const slopes = [dx * x, dx * y, dx, dy * x, dy * y, dy, -x * outward, -y * outward];
    return { x, y, value: detail(0, 0), slopes, steepness: Math.hypot(dx, dy) || 0 };
  };
  const steepest = Array.from({ length: PATCHES ** 2 }, (_, index) => {
    const [row, col] = [Math.floor(index / PATCHES), index % PATCHES];
    const tried = TRIED.flatMap((v) =>
      TRIED.map((u) => pointAt(left + ((col + u) * width) / PATCHES, top + ((row + v) * height) / PATCHES)),
    );
    return tried.reduce((a, b) => (b.steepness > a.steepness ? b : a));
  });
  return steepest.filter(({ steepness }) => steepness > 0);
}

/** Sums of squares and products over the points that are in view. */
function moments(points, values) {
  const sums = { count: 0, before: 0, now: 0, both: 0 };
  points.forEach(({ value }, index) => {
    if (Number.isNaN(values[index])) return;
    sums.count += 1;
    sums.before += value ** 2;
    sums.now += values[index] ** 2;
    sums.both += value * values[index];
  });
  return sums;
}

function correlation(points, values) {
  const { count, before, now, both } = moments(points, values);
  return (count > MIN_IN_VIEW * points.length && both / Math.sqrt(before * now)) || 0;
}

/** One Gauss-Newton step. Points that differ much, as under glare or a finger, weigh little. */
function bestStep(points, values) {
  const { count, before, now } = moments(points, values);
  const [gain, spread] = [Math.sqrt(before / now), before / count];
  const equations = Array.from({ length: 8 }, () => new Float64Array(9));
  points.forEach(({ value, slopes }, index) => {
    const error = gain * values[index] - value;
    if (Number.isNaN(error)) return;
    const weight = 1 / (1 + error ** 2 / spread);
    for (let row = 0; row < 8; row++) {
      for (let col = 0; col < 8; col++) equations[row][col] += weight * slopes[row] * slopes[col];
      equations[row][8] += weight * slopes[row] * error;
    }
  });
  equations.forEach((equation, row) => (equation[row] *= 1 + DAMPING));
  return solved(equations);
}

/** Gauss-Jordan elimination, in place. Normal equations need no pivoting. */
function solved(equations) {
  equations.forEach((pivot, index) => {
    for (const other of equations) {
      const factor = other === pivot ? 0 : other[index] / pivot[index];
      for (let col = 0; col < other.length; col++) other[col] -= factor * pivot[col];
    }
  });
  return equations.map((equation, index) => equation.at(-1) / equation[index] || 0);
}
