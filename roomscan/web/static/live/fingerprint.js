// Whether a tracked grid still shows the print that was read. Another puzzle of the same size tracks just as well,
// so what all cells have in common is taken away, and the borders and clues that are left must match in every part.

import { throughMesh } from "../board/shapes.js";
import { COARSEST } from "./pyramid.js";
import { valuesAt } from "./tracker.js";

const SIDE = 6; // points across and down a cell, the first on its edge
const SPOTS = SIDE ** 2;
const MIN_CELL = 8; // pixels of the level that is compared
const BLOCK = 3; // cells across and down a part; each row and each column is a part too
const MIN_PART_CELLS = 4; // fewer say too little
const MIN_PART_MATCH = 0.55; // correlation
const MIN_WHOLE_MATCH = 0.8;
const WASHED_OUT = 0.3; // share of its contrast under which a cell shows nothing, as under glare
const MIN_VISIBLE = 0.5; // share of the cells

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
      return { points, parts, before: valuesAt(pyramid, this.level, points, new DOMMatrix()) };
    });
  }

  matches(pyramid, motion) {
    const cells = visible(
      this.cells.map((cell) => ({ ...cell, now: valuesAt(pyramid, this.level, cell.points, motion) })),
    );
    if (cells.length < MIN_VISIBLE * this.cells.length) return false;
    const [usualBefore, usualNow] = ["before", "now"].map((time) => meanCell(cells.map((cell) => cell[time])));
    const sums = new Map();
    for (const { parts, before, now } of cells) {
      const [a, b] = [
        before.map((value, spot) => value - usualBefore[spot]),
        now.map((value, spot) => value - usualNow[spot]),
      ];
      const own = [1, dot(a, a), dot(b, b), dot(a, b)];
      for (const part of ["whole", ...parts])
        sums.set(
          part,
          own.map((sum, at) => sum + (sums.get(part)?.[at] ?? 0)),
        );
    }
    return [...sums].every(
      ([part, [count, before, now, both]]) =>
        count < MIN_PART_CELLS ||
        both > (part === "whole" ? MIN_WHOLE_MATCH : MIN_PART_MATCH) * Math.sqrt(before * now),
    );
  }
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const meanCell = (cells) => cells[0].map((_, spot) => cells.reduce((sum, cell) => sum + cell[spot], 0) / cells.length);

function contrast(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0));
}

/** The cells that are in view and not washed out, either now or when the grid was read. */
function visible(cells) {
  const inView = cells
    .map((cell) => ({ cell, ratio: contrast(cell.now) / contrast(cell.before) }))
    .filter(({ ratio }) => ratio >= 0);
  const usual = inView.map(({ ratio }) => ratio).sort((a, b) => a - b)[inView.length >> 1];
  return inView.filter(({ ratio }) => ratio > WASHED_OUT * usual && ratio < usual / WASHED_OUT).map(({ cell }) => cell);
}
