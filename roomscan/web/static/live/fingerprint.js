// Whether a tracked grid still shows the print that was read. Another puzzle of the same size tracks just as well,
// so the ruled lines and a sudoku's boxes are taken away, and the borders and clues that are left must match everywhere.

import { throughMesh } from "../board/shapes.js";
import { COARSEST } from "./pyramid.js";
import { valuesAt } from "./tracker.js";

const SIDE = 6; // points across and down a cell, the first on its edge
const SPOTS = SIDE ** 2;
const MIN_CELL = 6; // pixels of the level that is compared; a finer one would not forgive a smear
const BLOCK = 3; // cells across and down a part; each row and each column is a part too
const MIN_PART_CELLS = 4; // fewer say too little
const MIN_PART_MATCH = 0.5; // correlation
// The same print has 0.9, or 0.8 under glare. Another has up to 0.3, or 0.7 if its digits stand in the very same cells.
const MIN_WHOLE_MATCH = 0.75;
const WASHED_OUT = 0.3; // share of its contrast under which a cell shows nothing, as under glare
const MIN_VISIBLE = 0.5; // share of the cells
// A level and two slopes, which are taken out of each cell: that is how the rim of glare or of a shadow lies on it.
const offMiddle = (index) => index - (SIDE - 1) / 2;
const TRENDS = [() => 1, (spot) => offMiddle(spot % SIDE), (spot) => offMiddle(Math.floor(spot / SIDE))].map((shape) =>
  Array.from({ length: SPOTS }, (_, spot) => shape(spot)),
);

export class Fingerprint {
  constructor(pyramid, mesh) {
    const [rows, cols] = [mesh.length - 1, mesh[0].length - 1];
    const cell = Math.hypot(...mesh[1][1].map((value, axis) => value - mesh[1][0][axis]));
    this.level = Math.min(Math.max(Math.floor(Math.log2(cell / pyramid.step(0) / MIN_CELL)), 0), COARSEST);
    // Each cell holds its top and left edge. The first row and column would hold the frame, so they look the other way.
    const along = (line, spot) => (line === 0 ? 1 - spot / SIDE : line + spot / SIDE);
    this.cells = Array.from({ length: rows * cols }, (_, index) => {
      const [row, col] = [Math.floor(index / cols), index % cols];
      const points = Array.from({ length: SPOTS }, (__, spot) => {
        const [x, y] = throughMesh(mesh, [along(col, spot % SIDE), along(row, Math.floor(spot / SIDE))]);
        return { x, y };
      });
      const parts = [`row ${row}`, `column ${col}`, `block ${Math.floor(row / BLOCK)} ${Math.floor(col / BLOCK)}`];
      return { row, col, points, parts, before: this.#sample(pyramid, points, new DOMMatrix()) };
    });
  }

  matches(pyramid, motion) {
    const sampled = this.cells.map((cell) => ({ ...cell, now: this.#sample(pyramid, cell.points, motion) }));
    const cells = visible(sampled);
    if (cells.length < MIN_VISIBLE * sampled.length) return false;
    const [before, now] = ["before", "now"].map((time) => ownPrint(cells, time));
    const products = cells.map((_, at) => [
      dot(before[at], before[at]),
      dot(now[at], now[at]),
      dot(before[at], now[at]),
    ]);
    const parts = {};
    cells.forEach((cell, at) => cell.parts.forEach((name) => (parts[name] ??= []).push(products[at])));
    const differs = (part) => part.length >= MIN_PART_CELLS && !(correlation(part) > MIN_PART_MATCH);
    return correlation(products) > MIN_WHOLE_MATCH && !Object.values(parts).some(differs);
  }

  #sample(pyramid, points, motion) {
    const values = valuesAt(pyramid, this.level, points, motion);
    for (const trend of TRENDS) {
      const amount = dot(values, trend) / dot(trend, trend);
      trend.forEach((value, spot) => (values[spot] -= amount * value));
    }
    return values;
  }
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const meanOf = (rows) => rows[0].map((_, at) => rows.reduce((sum, row) => sum + row[at], 0) / rows.length);

/** Each cell's values at a `time`, less the mean of its row and then of its column. That takes out every long line. */
function ownPrint(cells, time) {
  let values = cells.map((cell) => cell[time]);
  for (const line of ["row", "col"]) {
    const lines = [];
    cells.forEach((cell, at) => (lines[cell[line]] ??= []).push(values[at]));
    const means = lines.map(meanOf);
    values = values.map((own, at) => own.map((value, spot) => value - means[cells[at][line]][spot]));
  }
  return values;
}

/** From each cell's sums of before², now² and before × now. */
function correlation(products) {
  const [before, now, both] = meanOf(products);
  return both / Math.sqrt(before * now);
}

/** How much a cell's two edges stand out from the paper just inside them. */
function lineContrast(values) {
  let sum = 0;
  for (let at = 1; at < SIDE; at++) sum += values[at * SIDE + 1] - values[at * SIDE] + values[SIDE + at] - values[at];
  return Math.abs(sum);
}

/**
 * The cells that are in view and not washed out, either now or when the grid was read.
 * Glare takes a cell's lines with its digit. Where only the digit has come or gone, it is another print.
 */
function visible(cells) {
  const inView = cells.filter((cell) => Math.hypot(...cell.now) / Math.hypot(...cell.before) >= 0);
  const [keepsInk, keepsLines] = [(values) => Math.hypot(...values), lineContrast].map((contrast) => {
    const ratios = inView.map((cell) => contrast(cell.now) / contrast(cell.before));
    const usual = ratios.toSorted((a, b) => a - b)[ratios.length >> 1];
    return ratios.map((ratio) => ratio > WASHED_OUT * usual && ratio < usual / WASHED_OUT);
  });
  return inView.filter((_, at) => keepsInk[at] || keepsLines[at]);
}
