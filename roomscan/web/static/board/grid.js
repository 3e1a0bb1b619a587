// Our own drawing of a draft, in cells: by itself, or as a reading that lies over the flattened photo.

import { cellsOf, isBlocked } from "../puzzle/draft.js";
import { svg } from "../shell/dom.js";
import { state } from "../shell/store.js";
import { label, pathOf, starPoints } from "./shapes.js";

// Over a photo, values sit in tags at a cell's corners, so that the print and the handwriting stay in view.
export const TAGGED = {
  radius: 0.21,
  digit: 0.26,
  shade: 0.22,
  dot: 0.08,
  star: 0.18,
  clues: [0.76, 0.24],
  marks: [0.24, 0.76],
};
const PLAIN = { digit: 0.5, shade: 0.94, dot: 0.14, star: 0.38, clues: [0.5, 0.5], marks: [0.5, 0.5] };
const BESIDE_CLUE = { ...PLAIN, digit: 0.27, marks: [0.77, 0.77] };

export const squaresPath = (cells) => cells.map(([r, c]) => `M${c} ${r}h1v1h-1z`).join("");
export const squares = (cells, name) => svg("path", { class: name, d: squaresPath(cells) });

/** The lines, the marks and the clues, with the `cursor` on a cell. */
export function drawDraft(draft, { cursor, isTagged } = {}) {
  const blocked = cellsOf(draft).filter((cell) => isBlocked(draft, cell));
  return [
    svg("path", { class: "lattice", d: latticePath(draft) }),
    squares(blocked, "blocked"),
    svg("path", { class: "borders", d: borderPath(draft) }),
    values(draft, "marks", isTagged),
    values(draft, "clues", isTagged),
    squares(cursor ? [cursor] : [], "cursor"),
  ];
}

function latticePath({ rows, cols }) {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");
  return lines(rows, (r) => `M0 ${r}h${cols}`) + lines(cols, (c) => `M${c} 0v${rows}`);
}

export function borderPath({ rows, cols, walls }) {
  const inner = walls.map(([r, c, side]) => (side === "right" ? `M${c + 1} ${r}v1` : `M${c} ${r + 1}h1`));
  return `M0 0h${cols}v${rows}H0z${inner.join("")}`;
}

function values(draft, layer, isTagged) {
  const { shading, star } = layer === "marks" ? state.about.genres[draft.genre] : {};
  const nodes = cellsOf(draft).flatMap(([r, c]) => {
    const value = draft[layer][r][c];
    const repeatsClue = layer === "marks" && !shading && value === draft.clues[r][c];
    if (value === null || repeatsClue) return [];
    const wouldHideClue = layer === "marks" && draft.clues[r][c] !== null && !(shading && value);
    const sizes = isTagged ? TAGGED : wouldHideClue ? BESIDE_CLUE : PLAIN;
    const [x, y] = [c + sizes[layer][0], r + sizes[layer][1]];
    const height = sizes.digit / Math.sqrt(`${value}`.length);
    const tag = isTagged && svg("circle", { cx: x, cy: y, r: sizes.radius });
    if (star && value) return [tag, svg("path", { class: "shaded star", d: pathOf(starPoints([x, y], sizes.star)) })];
    return [tag, shading ? shade(value, x, y, sizes) : label(value, [x, y], height)];
  });
  return svg("g", { class: layer }, ...nodes);
}

/** A square for a shaded cell, and a dot for a white one. */
function shade(value, x, y, sizes) {
  const side = value ? sizes.shade : sizes.dot;
  const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
  return svg("rect", { class: value ? "shaded black" : "shaded", rx: value ? 0 : side / 2, ...box });
}
