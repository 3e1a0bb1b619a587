// The scene of the editor: our reading over the flattened photo, and what a tap on it means.

import { drawShapes, label, pathOf, starPoints } from "../board/shapes.js";
import { magnification } from "../board/stage.js";
import { drawingOf, gridBox, paper } from "../board/viewer.js";
import { canToggle, cellsOf, isBlocked, isInside, toggleBorder } from "../puzzle/draft.js";
import { edit } from "../puzzle/item.js";
import { svg } from "../shell/dom.js";
import { state, update } from "../shell/store.js";

const EDGE_REACH = 0.2; // cells from an edge within which a tap means the edge, at most
const MIDDLE = 20; // pixels across the part of a cell that always means the cell: a fingertip's aim
const LEAST_REACH = 2; // pixels; a thinner strip would be hit only by accident
// Over a photo, values sit in tags at a cell's corners, so that the print and the handwriting stay in view.
const TAGGED = {
  radius: 0.21,
  digit: 0.26,
  shade: 0.22,
  dot: 0.08,
  star: 0.18,
  clues: [0.76, 0.24],
  marks: [0.24, 0.76],
};
const PLAIN = { digit: 0.5, shade: 0.94, dot: 0.14, star: 0.38, clues: [0.5, 0.5], marks: [0.5, 0.5] };

/** How near an edge a tap must be to toggle it, in cells. On small cells it is 0, and the border keys serve. */
function edgeReach() {
  const cell = magnification();
  const pixels = Math.min(EDGE_REACH * cell, (cell - MIDDLE) / 2);
  return pixels < LEAST_REACH ? 0 : pixels / cell;
}

export function toggleSide(cell, side) {
  if (canToggle(state.item.draft, cell, side)) edit(toggleBorder(state.item.draft, cell, side));
}

export function editorScene() {
  const { item, cursor } = state;
  const { draft } = item;
  const crop = item.place?.crop;
  const bounds = gridBox(draft);
  const board = svg(
    "g",
    { class: crop ? "over-photo" : "" },
    paper(bounds, crop ? "veil" : "paper"),
    squares(
      draft.doubts.flatMap((doubt) => doubt.cells),
      "doubtful",
    ),
    svg("g", { class: "faint" }, drawShapes(drawingOf(item)?.overlay ?? [])),
    svg("path", { class: "lattice", d: latticePath(draft) }),
    squares(
      cellsOf(draft).filter((cell) => isBlocked(draft, cell)),
      "blocked",
    ),
    svg("path", { class: "borders", d: borderPath(draft) }),
    squares(cursor ? [cursor] : [], "cursor"),
    values(draft, "marks", crop),
    values(draft, "clues", crop),
  );
  return { key: item, bounds, image: crop, nodes: [board], onTap };
}

function onTap([x, y]) {
  const cell = [Math.floor(y), Math.floor(x)];
  const { draft } = state.item;
  if (!isInside(draft, cell)) return update({ cursor: null });
  const gaps = { top: y % 1, bottom: 1 - (y % 1), left: x % 1, right: 1 - (x % 1) };
  const [side, gap] = Object.entries(gaps).sort((a, b) => a[1] - b[1])[0];
  if (gap < edgeReach() && canToggle(draft, cell, side)) toggleSide(cell, side);
  else update({ cursor: cell });
}

const squares = (cells, name) => svg("path", { class: name, d: cells.map(([r, c]) => `M${c} ${r}h1v1h-1z`).join("") });

function latticePath({ rows, cols }) {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");
  return lines(rows, (r) => `M0 ${r}h${cols}`) + lines(cols, (c) => `M${c} 0v${rows}`);
}

export function borderPath({ rows, cols, walls }) {
  const inner = walls.map(([r, c, side]) => (side === "right" ? `M${c + 1} ${r}v1` : `M${c} ${r + 1}h1`));
  return `M0 0h${cols}v${rows}H0z${inner.join("")}`;
}

function values(draft, layer, crop) {
  const { shading, star } = layer === "marks" ? state.about.genres[draft.genre] : {};
  const sizes = crop ? TAGGED : PLAIN;
  const nodes = cellsOf(draft).flatMap(([r, c]) => {
    const value = draft[layer][r][c];
    if (value === null) return [];
    const [x, y] = [c + sizes[layer][0], r + sizes[layer][1]];
    const height = sizes.digit / Math.sqrt(`${value}`.length);
    const tag = crop && svg("circle", { cx: x, cy: y, r: sizes.radius });
    if (star && value) return [tag, svg("path", { class: "shaded star", d: pathOf(starPoints([x, y], sizes.star)) })];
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
