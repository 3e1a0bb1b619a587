// The scene of the editor: our reading over the flattened photo, and what a tap on it means.

import { svg } from "./dom.js";
import { canToggle, cellsOf, includes, isBlocked, isInside, toggleBorder } from "./draft.js";
import { edit } from "./session.js";
import { drawShapes, label } from "./shapes.js";
import { state, update } from "./store.js";
import { gridBox, sheet } from "./viewer.js";

const EDGE_REACH = 0.2; // cells from an edge within which a tap means the edge
// Over a photo, values sit in tags at a cell's corners, so that the print and the handwriting stay in view.
const TAGGED = {
  radius: 0.21,
  digit: 0.26,
  shade: 0.22,
  dot: 0.08,
  clues: [0.76, 0.24],
  marks: [0.24, 0.76],
};
const PLAIN = { digit: 0.5, shade: 0.94, dot: 0.14, clues: [0.5, 0.5], marks: [0.5, 0.5] };

export function openEditor(cursor = null) {
  update({ screen: "edit", cursor, layer: isAboutMarks(cursor) ? "marks" : "clues" });
}

/** Whether someone who opens the editor at this cell more likely means its mark than its clue. */
function isAboutMarks(cell) {
  const { entry, draft, result } = state.item;
  if (entry || state.job === "solve") return false;
  if (!cell) return state.job === "check";
  return includes(result.mistakes ?? [], cell) || draft.clues[cell[0]][cell[1]] === null;
}

export function toggleSide(cell, side) {
  if (canToggle(state.item.draft, cell, side)) edit(toggleBorder(state.item.draft, cell, side));
}

export function editorScene() {
  const { item, cursor } = state;
  const { draft, crop, result } = item;
  const bounds = gridBox(draft);
  const board = svg(
    "g",
    { class: crop ? "over-photo" : "" },
    sheet(bounds, crop ? "veil" : "paper"),
    squares(
      draft.doubts.flatMap((doubt) => doubt.cells),
      "doubtful",
    ),
    svg("g", { class: "faint" }, drawShapes(result.overlay)),
    svg("path", { class: "lattice", d: latticePath(draft) }),
    squares(
      cellsOf(draft).filter((cell) => isBlocked(draft, cell)),
      "blocked",
    ),
    svg("path", { class: "borders", d: borderPath(draft) }),
    squares(cursor ? [cursor] : [], "cursor"),
    values(item, "marks"),
    values(item, "clues"),
  );
  return { key: item, bounds, focus: bounds, image: crop, nodes: [board], onTap };
}

function onTap([x, y]) {
  const cell = [Math.floor(y), Math.floor(x)];
  const { draft } = state.item;
  if (!isInside(draft, cell)) return update({ cursor: null });
  const gaps = { top: y % 1, bottom: 1 - (y % 1), left: x % 1, right: 1 - (x % 1) };
  const [side, gap] = Object.entries(gaps).sort((a, b) => a[1] - b[1])[0];
  if (gap < EDGE_REACH && canToggle(draft, cell, side)) toggleSide(cell, side);
  else update({ cursor: cell });
}

const squares = (cells, name) =>
  svg("path", { class: name, d: cells.map(([r, c]) => `M${c} ${r}h1v1h-1z`).join("") });

function latticePath({ rows, cols }) {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");
  return lines(rows, (r) => `M0 ${r}h${cols}`) + lines(cols, (c) => `M${c} 0v${rows}`);
}

function borderPath({ rows, cols, walls }) {
  const inner = walls.map(([r, c, side]) => (side === "right" ? `M${c + 1} ${r}v1` : `M${c} ${r + 1}h1`));
  return `M0 0h${cols}v${rows}H0z${inner.join("")}`;
}

function values({ draft, crop }, layer) {
  const shading = layer === "marks" && state.about.genres[draft.genre].shading;
  const sizes = crop ? TAGGED : PLAIN;
  const nodes = cellsOf(draft).flatMap(([r, c]) => {
    const value = draft[layer][r][c];
    if (value === null) return [];
    const [x, y] = [c + sizes[layer][0], r + sizes[layer][1]];
    const height = sizes.digit / Math.sqrt(`${value}`.length);
    const tag = crop && svg("circle", { cx: x, cy: y, r: sizes.radius });
    return [tag, shading ? shade(value, x, y, sizes) : label(value, [x, y], height)];
  });
  return svg("g", { class: layer }, ...nodes);
}

/** A square for a shaded cell, and a dot for a white one. */
function shade(value, x, y, sizes) {
  const side = value ? sizes.shade : sizes.dot;
  const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
  return svg("rect", { class: "shaded", rx: value ? 0 : side / 2, ...box });
}
